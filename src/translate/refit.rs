//! What `tools/refit` and `tools/tables` need of the translator.

pub use super::{
    atlas::{AtlasFeatures, AtlasQuery},
    composed::{Composer, KnownPair, RerankerFeatures, RuleFeatures},
    photos::{Margins, RankerFeatures, RankerWeights},
    spelling::language::{BUCKETS, COST_PER_NAT, LANGUAGES, for_each_bucket},
};
use super::{photos::Ranker, tag_view::LocalTag};
use crate::{Feature, GoldName, Target};

/// A feature with its known translation.
pub fn known_pair(feature: &Feature, translation: &str) -> KnownPair {
    KnownPair { kind: feature.kind, ..KnownPair::new(&feature.name, translation, feature.location) }
}

/// A name's candidates, each with whether it is right, and the features of none.
pub type RankerExample = (Vec<(RankerFeatures, bool)>, RankerFeatures);

/// How the ranker sees each gold name. `weights` decide which translations the regions take.
pub fn ranker_examples(
    target: &Target,
    gold: &[GoldName],
    weights: RankerWeights,
) -> Vec<RankerExample> {
    let view = &*target.0.view;
    let ranker = Ranker::new(view, weights);
    let example = |gold: &GoldName| {
        let name = &gold.place.name;
        let tag =
            view.tags().named(name).filter(|tag| !ranker.needs_no_translation(view, name, tag))?;
        let local = LocalTag::near(view, tag, gold.place.location);
        let (candidates, none) = ranker.describe_all(view, &local);
        let checked = candidates
            .iter()
            .map(|((tag, _), features)| (*features, gold.accepts(view.any_spelling(tag))));
        Some((checked.collect(), none))
    };
    gold.iter().map(|gold| example(gold).unwrap_or_default()).collect()
}
