use super::NamedPlace;
use crate::LatLon;

/// Where a post is probably from, given that it is from the model's region.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Estimate {
    /// The best single position.
    pub location: LatLon,
    /// The mean distance to the true position that the model expects for such a post.
    pub expected_error_km: f64,
    /// The true position is within this distance nine times in ten, for posts like those that the
    /// model was trained on. Where a name alone gives the answer, it is [that place's](NamedPlace::radius_km).
    pub radius_km: f64,
    /// The named place that the answer rests on, if it rests on one.
    pub place: Option<NamedPlace>,
}

/// Why a post got no position.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Unplaced {
    /// The model knows none of the post's terms, and no place that it names.
    #[error("no evidence: the model knows none of these words")]
    NoEvidence,
    /// The expected error is above the limit, or the region or the named place is in doubt. This holds
    /// the best guess all the same.
    #[error("too uncertain: the best guess is expected to be {:.1} km off", .0.expected_error_km)]
    TooUncertain(Estimate),
    /// The text names this place outside the model's region, or is unlike the posts that it learned from.
    #[error("elsewhere: the post seems not to be from the model's region")]
    Elsewhere(Option<NamedPlace>),
}

/// A method's answer, before it has a radius.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Guess {
    pub location: LatLon,
    pub expected_error_km: f64,
}

impl Guess {
    /// For the constant guess. Most posts say nothing of place, and their best guesses would pile up
    /// in the middle of the region. So by default a post must be expected to beat it by a tenth.
    pub fn default_max_error_km(self) -> f64 {
        0.9 * self.expected_error_km
    }
}
