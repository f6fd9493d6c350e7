/// Which answers are good enough to give. By default both limits are the model's own.
///
/// ```
/// let mut limits = geolect::Limits::default();
/// limits.min_confidence = Some(0.9);
/// assert!(geolect::GridModel::world().locate_within("Springfield", limits).is_err());
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Limits {
    /// The largest expected error of a placed post. By default it is the
    /// [limit of the post's region](crate::RegionInfo::max_error_km), and an answer that rests on a named
    /// place has none: a country is a fair answer, with a country's radius.
    pub max_error_km: Option<f64>,
    /// The least [confidence](crate::NamedPlace::confidence) of an answer that rests on a named place. By
    /// default it is [`Self::MIN_CONFIDENCE`] where names alone give the answer, unless the limit on the
    /// error is infinite.
    pub min_confidence: Option<f64>,
}

impl Limits {
    /// The least confidence of a named place, unless the caller gives another.
    pub const MIN_CONFIDENCE: f64 = 0.3;

    /// An infinite limit asks for every best guess, even for a post that seems to be from elsewhere.
    pub(crate) fn allows_refusal(self) -> bool {
        self.max_error_km != Some(f64::INFINITY)
    }
}

impl From<f64> for Limits {
    fn from(max_error_km: f64) -> Self {
        Self { max_error_km: Some(max_error_km), min_confidence: None }
    }
}
