//! The part of the tool that needs the ranker's private features. With `GEOLECT_REFIT` set, the
//! library compiles it as a module of `translate::ranked`.
#![allow(missing_docs)]

use std::fmt;

use super::{Ranker, weights::CALIBRATION};
pub use super::{
    features::{FEATURES, Features},
    weights::Weights,
};
use crate::translate::{GoldName, Target, sighting::Sighting};

/// One gold name as the ranker sees it.
#[derive(Clone, Debug)]
pub struct Example {
    pub name: String,
    pub is_answerable: bool,
    pub candidates: Vec<Choice>,
    pub none: Features,
}

#[derive(Clone, Debug)]
pub struct Choice {
    pub text: String,
    pub features: Features,
    pub is_right: bool,
}

/// One example for each gold name. `weights` decide which translations the regions take.
pub fn examples(target: &Target, gold: &[GoldName], weights: &Weights) -> Vec<Example> {
    let scope = &*target.scope;
    let ranker = Ranker::new(scope, weights.clone());
    let example = |gold: &GoldName| {
        let name = &gold.place.name;
        let tag = target.find(name).filter(|tag| !ranker.needs_no_translation(scope, name, tag));
        let described = tag.map(|tag| {
            let sighting =
                &Sighting::near(scope.tags(), tag, gold.place.location, scope.is_region(&tag));
            let standing = ranker.blacklist.standing(tag.id);
            ranker.describe(&ranker.subject(scope, sighting, standing), f64::INFINITY)
        });
        let (described, none) = described.unwrap_or((Vec::new(), Features::with([])));
        let choices = described.into_iter().map(|(tag, _, features)| {
            let text = scope.any_spelling(&tag).to_owned();
            Choice { is_right: gold.accepts(&text), text, features }
        });
        let (name, is_answerable) = (gold.place.name.clone(), !gold.accepted.is_empty());
        Example { name, is_answerable, candidates: choices.collect(), none }
    };
    gold.iter().map(example).collect()
}

/// In the form of `data/weights.txt`.
impl fmt::Display for Weights {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let features =
            FEATURES.iter().zip(self.features.0).map(|((name, _), w)| (*name, f64::from(w)));
        let mut all = features.chain(CALIBRATION.into_iter().zip(self.calibration));
        all.try_for_each(|(name, weight)| writeln!(out, "{name} {weight:.3}"))
    }
}
