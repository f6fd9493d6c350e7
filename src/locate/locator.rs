//! A loaded model, and the path from a text to its answer: terms and places, a region, its posterior,
//! an estimate.

use std::sync::OnceLock;

use super::{
    Estimate, Limits, ModelInfo, NamedPlace, Unplaced,
    estimate::Guess,
    familiarity::least_level,
    mixture::Words,
    naming::Names,
    region::{Region, Scorer},
    root::{Choice, Root},
    surfaces::Ground,
    terms::Terms,
};
use crate::{Bounds, format::ModelFile, names::table::StoredTable, text::Rules};

/// A name is far sharper than the words if their radius is this many times its own.
const SHARPER: f64 = 4.0;

#[derive(Clone)]
pub(crate) struct Locator {
    pub file: ModelFile,
    pub rules: Rules,
    pub info: ModelInfo,
    pub root: Option<Root>,
    /// There are none in a model made from places alone.
    pub regions: Vec<Region>,
    pub places: Option<StoredTable>,
    /// The largest of the regions' own limits.
    pub default_max_error_km: f64,
    /// Where the caller says that posts are from.
    pub within: Option<Bounds>,
    /// Only surfaces need it, so the first answer does not wait for it.
    pub ground: OnceLock<Ground>,
}

/// An answer, before any limit is applied to it.
pub(super) struct Verdict {
    pub estimate: Estimate,
    /// Whether it is within the model's own limit on the expected error.
    pub is_precise: bool,
    /// The region whose words it draws on. Without one, it rests on names alone.
    pub region: Option<usize>,
    /// The place that the text names, where the words outweigh it and yet are far vaguer. It is the default
    /// answer, so that adding posts to a model loses no name.
    pub named: Option<Estimate>,
}

impl Verdict {
    /// What [`GridModel::locate_within`](crate::GridModel::locate_within) answers.
    #[inline]
    pub fn within(&self, limits: Limits) -> Result<Estimate, Unplaced> {
        let (estimate, is_precise) = match (limits.max_error_km, self.named) {
            (Some(km), _) => (self.estimate, self.estimate.expected_error_km <= km),
            (None, Some(named)) => (named, true),
            (None, None) => (self.estimate, self.is_precise),
        };
        let has_default = self.region.is_none() && limits.allows_refusal();
        let least =
            limits.min_confidence.unwrap_or(if has_default { Limits::MIN_CONFIDENCE } else { 0.0 });
        let is_sure = estimate.place.is_none_or(|place| place.confidence >= least);
        if is_precise && is_sure { Ok(estimate) } else { Err(Unplaced::TooUncertain(estimate)) }
    }
}

impl Locator {
    #[inline]
    pub fn locate(&self, text: &str, limits: Limits) -> Result<Estimate, Unplaced> {
        self.judge(&self.read(text), limits.allows_refusal(), &mut Names::default())?.within(limits)
    }

    /// A model without posts needs only the words.
    #[inline]
    pub(super) fn read<'a>(&self, text: &'a str) -> Terms<'a> {
        let mut terms = Terms::new(self.rules);
        terms.read(text, !self.regions.is_empty());
        terms
    }

    /// Leaves in `names` the places that it weighed.
    pub(super) fn judge(
        &self,
        terms: &Terms<'_>,
        may_be_elsewhere: bool,
        names: &mut Names,
    ) -> Result<Verdict, Unplaced> {
        self.find_names(terms, names);
        self.judge_named(terms, may_be_elsewhere, names)
    }

    /// `names` has the text's candidates.
    pub(super) fn judge_named(
        &self,
        terms: &Terms<'_>,
        may_be_elsewhere: bool,
        names: &mut Names,
    ) -> Result<Verdict, Unplaced> {
        let by_names = match names.candidates[..] {
            [] => None,
            _ => self.judge_by_names(terms.text, may_be_elsewhere, names)?,
        };
        let mut verdict = match by_names {
            Some(verdict) => verdict,
            None => self.judge_by_words(terms, may_be_elsewhere, names)?,
        };
        if let Some(bounds) = self.within {
            verdict.estimate.location = bounds.nearest(verdict.estimate.location);
        }
        Ok(verdict)
    }

    fn judge_by_words(
        &self,
        terms: &Terms<'_>,
        may_be_elsewhere: bool,
        names: &mut Names,
    ) -> Result<Verdict, Unplaced> {
        let file = self.file.bytes();
        let (choice, root_has_evidence) = self.choose(terms, names);
        let region = self.regions.get(choice.region).ok_or(Unplaced::NoEvidence)?;
        names.keep_in(choice.region);
        let (guess, has_evidence, place) = region.guess(file, terms, names);
        if !has_evidence && !root_has_evidence && names.bumps.is_empty() {
            return Err(Unplaced::NoEvidence);
        }
        // A post that clearly names a place here may be in any language.
        if may_be_elsewhere
            && region.familiarity.map(|span| span.of(file)).rejects(terms.word_keys())
            && !names.name_a_place()
        {
            return Err(Unplaced::Elsewhere(None));
        }
        let estimate_of = |guess, place| match &self.root {
            Some(root) if !choice.is_sure() => root.radius.estimate(choice.doubt(guess)),
            _ => Estimate { place, ..region.radius.estimate(guess) },
        };
        let estimate = estimate_of(guess, place);
        let is_precise =
            choice.is_sure() && (place.is_some() || guess.expected_error_km <= region.max_error_km);
        let is_sharper =
            |named: &NamedPlace| !is_precise || SHARPER * named.radius_km < estimate.radius_km;
        let named = names
            .surest()
            .filter(|named| {
                place.is_none() && is_sharper(named) && (choice.is_sure() || names.name_a_place())
            })
            .map(|named| {
                let expected_error_km =
                    guess.expected_error_km.hypot(guess.location.distance_km(named.location));
                Estimate {
                    place: Some(named),
                    ..estimate_of(Guess { location: named.location, expected_error_km }, None)
                }
            });
        Ok(Verdict { estimate, is_precise, region: Some(choice.region), named })
    }

    /// The likeliest region, and whether any term spoke of that.
    #[inline]
    pub(super) fn choose(&self, terms: &Terms<'_>, names: &mut Names) -> (Choice, bool) {
        let Some(root) = &self.root else { return (Choice::ONLY, false) };
        root.weigh(self.file.bytes(), terms, &names.by_region, |posterior, has_evidence| {
            if let Some(shares) = &mut names.region_shares {
                shares.extend(posterior.probabilities().take(self.regions.len()));
            }
            (root.distances.choose(posterior), has_evidence)
        })
    }
}

impl Region {
    /// The answer, whether any term was known, and the place that the answer rests on.
    #[inline]
    fn guess(
        &self,
        file: &[u8],
        terms: &Terms<'_>,
        names: &mut Names,
    ) -> (Guess, bool, Option<NamedPlace>) {
        let (Scorer::Adaptive(table), Some(mixer), false) =
            (&self.scorer, &self.mixer, names.bumps.is_empty())
        else {
            let (guess, has_evidence) = self.scorer.guess(file, terms);
            return (guess, has_evidence, None);
        };
        let familiar = self.familiarity.map(|span| span.of(file));
        table.weigh(file, terms, |post| {
            let words = Words {
                geometry: &table.geometry,
                posterior: post.posterior,
                pin_in: &|cell| post.pin_in(file, cell),
                level_of: &|name| {
                    least_level(terms.rules, &terms.text[name.span.clone()], &|key| {
                        familiar.level(key)
                    })
                },
            };
            let (guess, rests_on) = mixer.answer(&words, &names.candidates, &mut names.bumps);
            (
                guess,
                post.has_evidence(),
                rests_on.map(|(best, support)| {
                    NamedPlace::of_candidate(&names.candidates[best], support)
                }),
            )
        })
    }
}
