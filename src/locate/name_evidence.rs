//! The places that one post names, on their way through a query.

use smallvec::SmallVec;

use super::{
    Limits, NamedPlace,
    mixture::{Component, Components},
};
use crate::{
    names::table::Side,
    places::{MAX_CANDIDATES, PlaceCandidate, PlaceCandidates},
};

/// A candidate below this probability is not worth the time to mix it in.
const NEGLIGIBLE: f32 = 0.015;
/// A text names a place if it is this likely to be about one.
const LIKELY: f32 = 0.5;

/// The places that one post names.
#[derive(Default)]
pub(super) struct NameEvidence {
    pub candidates: PlaceCandidates,
    /// The mixture's component for each candidate that the post may be from.
    pub components: Components,
    /// In a model of several regions, each component's region and probability.
    pub by_region: SmallVec<[(usize, f32); MAX_CANDIDATES]>,
    /// If this is `Some`, the region classifier leaves each region's probability in it.
    pub region_shares: Option<Vec<f64>>,
}

impl NameEvidence {
    /// For a caller that also wants [`Self::region_shares`].
    pub fn with_region_shares() -> Self {
        Self { region_shares: Some(Vec::new()), ..Self::default() }
    }

    #[inline]
    pub fn clear(&mut self) {
        self.candidates.clear();
        self.components.clear();
        self.by_region.clear();
    }

    /// Keeps the components of one region.
    #[inline]
    pub fn keep_in(&mut self, region: usize) {
        let mut regions = self.by_region.iter();
        self.components.retain(|_| regions.next().is_none_or(|named| named.0 == region));
    }

    /// The place that the names alone would answer with, if it is likely enough.
    pub fn surest(&self) -> Option<NamedPlace> {
        let (at, confidence) = PlaceCandidate::best(&self.candidates)?;
        let place = NamedPlace::of_candidate(&self.candidates[at], confidence);
        (place.confidence >= Limits::MIN_CONFIDENCE).then_some(place)
    }

    pub fn names_a_place(&self) -> bool {
        self.components
            .iter()
            .map(|component| self.candidates[component.candidate].probability)
            .sum::<f32>()
            >= LIKELY
    }
}

/// The candidates that a post may be from.
pub(crate) fn components_of(candidates: &[PlaceCandidate]) -> impl Iterator<Item = Component> {
    let numbered = candidates.iter().enumerate();
    numbered
        .filter(|(_, it)| it.side() == Side::Inside && it.probability > NEGLIGIBLE)
        .map(Component::of)
}

/// The probability that a text is about a far place, or 0 if a near one is likelier.
pub(crate) fn far_probability(candidates: &[PlaceCandidate]) -> f32 {
    let [inside, outside] = [Side::Inside, Side::Outside].map(|side| {
        candidates.iter().filter(|it| it.side() == side).map(|it| it.probability).sum::<f32>()
    });
    if outside > inside { outside } else { 0.0 }
}
