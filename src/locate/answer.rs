//! What a query returns, and the limits that a caller can set on it.

use std::{borrow::Cow, ops::Range};

use serde::Serialize;

use crate::{
    LatLon, PlaceKind, Result,
    places::{PlaceCandidate, Referent, radius_km},
};

/// Where a post is probably from, given that it is from the model's region.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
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
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Unplaced {
    /// The model knows none of the post's terms, and no place that it names.
    #[error("no evidence: the model knows none of these words")]
    NoEvidence,
    /// The expected error is above the limit, or the region or the named place is not sure enough. This
    /// holds the best guess all the same.
    #[error("too uncertain: the best guess is expected to be {:.1} km off", .0.expected_error_km)]
    TooUncertain(Estimate),
    /// The text names this place outside the model's region, or is unlike the posts that it learned from.
    #[error("elsewhere: the post seems not to be from the model's region")]
    Elsewhere(Option<NamedPlace>),
}

/// A position and its expected error, before calibration gives it a radius.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Guess {
    pub location: LatLon,
    pub expected_error_km: f64,
}

impl Guess {
    /// The default limit on the expected error, given the constant guess. Most posts say nothing of
    /// place, and their best guesses would pile up in the middle of the region. So a post must be
    /// expected to beat the constant guess by a tenth.
    pub fn default_max_error_km(self) -> f64 {
        0.9 * self.expected_error_km
    }
}

/// What became of a post, as one word for a table or a map.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Status {
    /// It has a position.
    Ok,
    /// See [`Unplaced::TooUncertain`].
    TooUncertain,
    /// See [`Unplaced::NoEvidence`].
    NoEvidence,
    /// See [`Unplaced::Elsewhere`].
    Elsewhere,
}

impl Status {
    /// Every status, in the order of their discriminants.
    pub const ALL: &[Self] = &[Self::Ok, Self::TooUncertain, Self::NoEvidence, Self::Elsewhere];

    /// The status of what [`GridModel::locate`](crate::GridModel::locate) answered.
    #[inline]
    pub fn of(answer: &Result<Estimate, Unplaced>) -> Self {
        match answer {
            Ok(_) => Self::Ok,
            Err(Unplaced::TooUncertain(_)) => Self::TooUncertain,
            Err(Unplaced::NoEvidence) => Self::NoEvidence,
            Err(Unplaced::Elsewhere(_)) => Self::Elsewhere,
        }
    }

    /// The word in the column `status`.
    #[inline]
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Ok => "ok",
            Self::TooUncertain => "too_uncertain",
            Self::NoEvidence => "no_evidence",
            Self::Elsewhere => "elsewhere",
        }
    }
}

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
    /// The largest expected error of a placed post. By default it is the [limit of the post's
    /// region](crate::RegionInfo::max_error_km). An answer that rests on a named place has no default
    /// limit, since a country is a fair answer if it has a country's radius.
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

/// A place that a text names. [`details`](crate::GridModel::details) gives its name, and what it lies in.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct NamedPlace {
    /// What kind of place it is.
    pub kind: PlaceKind,
    /// A point inside it, or where two streets cross.
    pub location: LatLon,
    /// The distance from there that holds the place and its surroundings.
    pub radius_km: f64,
    /// The probability that the text means this place.
    pub confidence: f64,
    #[serde(skip)]
    pub(crate) extent_km: f32,
    span: (usize, usize),
    #[serde(skip)]
    pub(crate) number: u32,
    #[serde(skip)]
    pub(super) crossed: Option<u32>,
}

/// What a model knows of a [`NamedPlace`].
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct PlaceDetails<'a> {
    /// Its name in the gazetteer or the atlas. For a crossing, that is both streets' names.
    pub name: Cow<'a, str>,
    /// The ISO 3166-1 alpha-2 code of the country that it is or lies in.
    pub country: Option<&'a str>,
    /// The name of the state, province or other first division that it is or lies in.
    pub state: Option<&'a str>,
    /// That state's ISO 3166-2 code, such as `US-TX`.
    pub state_code: Option<&'a str>,
    /// Its number in GeoNames.
    pub geonames_id: Option<u32>,
}

impl NamedPlace {
    pub(super) fn new(
        referent: &Referent,
        crossed: Option<u32>,
        span: &Range<usize>,
        confidence: f32,
    ) -> Self {
        Self {
            kind: referent.record.kind,
            location: referent.record.position(),
            radius_km: radius_km(referent.extent_km).into(),
            confidence: confidence.min(1.0).into(),
            extent_km: referent.extent_km,
            span: (span.start, span.end),
            number: referent.entry.place(),
            crossed,
        }
    }

    pub(crate) fn of_candidate(candidate: &PlaceCandidate, confidence: f32) -> Self {
        Self::new(&candidate.referent, candidate.crossed, &candidate.span, confidence)
    }

    /// The place that an answer or a best guess rests on, or that lies elsewhere.
    pub fn of(answer: &Result<Estimate, Unplaced>) -> Option<Self> {
        match *answer {
            Ok(estimate) | Err(Unplaced::TooUncertain(estimate)) => estimate.place,
            Err(Unplaced::Elsewhere(place)) => place,
            Err(Unplaced::NoEvidence) => None,
        }
    }

    /// The bytes of the text that name it.
    pub fn span(&self) -> Range<usize> {
        self.span.0..self.span.1
    }

    /// The answer for a text that is about this place.
    pub(super) fn estimate(self) -> Estimate {
        /// The mean distance of a heavy-tailed spread is about half of the radius that holds nine tenths.
        const MEAN_IN_RADIUS: f64 = 0.5;
        let Self { location, radius_km, .. } = self;
        Estimate {
            location,
            expected_error_km: MEAN_IN_RADIUS * radius_km,
            radius_km,
            place: Some(self),
        }
    }
}
