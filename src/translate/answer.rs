//! What the translator answers.

use std::{fmt, str::FromStr};

use serde::Serialize;

use crate::{Error, LatLon, Result};

pub(super) const DEFAULT_MIN_CONFIDENCE: f64 = 0.6;

/// The answer for one name.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Answer {
    /// Whether `best` is fit to use.
    pub status: AnswerStatus,
    /// The first candidate, even if it is too uncertain to use.
    pub best: Option<Candidate>,
    /// Up to three further candidates, best first, for review.
    pub runners_up: Vec<Candidate>,
}

impl Answer {
    /// The translation, if the status is [`AnswerStatus::Ok`].
    pub fn translation(&self) -> Option<&str> {
        self.best
            .as_ref()
            .filter(|_| self.status == AnswerStatus::Ok)
            .map(|best| best.text.as_str())
    }
}

/// Whether a name was translated, and if not, why.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum AnswerStatus {
    /// It was translated.
    Ok,
    /// No source has the name, and none can be composed.
    UnknownName,
    /// The name is known, but shares no photo (near its position) with a tag in the target's script.
    NoCandidate,
    /// The best candidate's confidence is under the minimum.
    TooUncertain,
    /// The target language uses the name as it is.
    SameName,
}

impl AnswerStatus {
    /// `ok`, `unknown_name`, `no_candidate`, `too_uncertain` or `same_name`.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Ok => "ok",
            Self::UnknownName => "unknown_name",
            Self::NoCandidate => "no_candidate",
            Self::TooUncertain => "too_uncertain",
            Self::SameName => "same_name",
        }
    }
}

impl fmt::Display for AnswerStatus {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(self.as_str())
    }
}

/// A possible translation.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Candidate {
    /// The best-written form seen.
    pub text: String,
    /// The probability that it is right. The paper's methods and the sound baseline give none.
    pub confidence: Option<f64>,
    /// What the method ranks by: CF for FB, CF × TS for SB, and the confidence where there is one.
    pub score: f64,
    /// Where it comes from: the first of [`Source::ALL`] that gave it.
    pub source: Source,
    /// What the photos say for it. The counts are 0 if none has it.
    pub evidence: Evidence,
}

impl Candidate {
    /// One that no photo speaks for.
    pub(super) fn new(source: Source, text: String, confidence: f64) -> Self {
        let evidence = Evidence::default();
        Self { text, confidence: Some(confidence), score: confidence, source, evidence }
    }

    pub(super) fn set_confidence(&mut self, confidence: f64) {
        (self.confidence, self.score) = (Some(confidence), confidence);
    }
}

/// What links a name to a candidate.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Evidence {
    /// The photos tagged with both.
    pub photos: u32,
    /// The people who took those photos.
    pub owners: u32,
    /// From the centre of the name's photos to that of the candidate's, to about half a kilometre.
    pub distance_km: Option<f64>,
}

/// A name found among the tags, with its translation.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct FoundName {
    /// The name, in its best-written form.
    pub name: String,
    /// The centre of its photos, or for one of several namesakes, its place.
    pub location: Option<LatLon>,
    /// How far its photos lie from `location`, as a root mean square. It is small for a landmark,
    /// and large for a word such as "cat".
    pub spread_km: Option<f64>,
    /// Its answer, whose status is [`AnswerStatus::Ok`].
    pub answer: Answer,
}

/// Where a translation comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Source {
    /// A gazetteer, or a name that the map already has.
    Gazetteer,
    /// The photos' tags.
    Photos,
    /// The name itself, which is bilingual: "尖沙咀 Tsim Sha Tsui".
    Name,
    /// A name that the built-in atlas states for the target language.
    Atlas,
    /// A spelling made by rule, and in the style of the names that are known.
    Composed,
}

impl Source {
    /// Every source, in order of precedence.
    pub const ALL: &[Self] =
        &[Self::Gazetteer, Self::Name, Self::Atlas, Self::Photos, Self::Composed];

    /// `gazetteer`, `name`, `atlas`, `photos` or `composed`.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Gazetteer => "gazetteer",
            Self::Photos => "photos",
            Self::Name => "name",
            Self::Atlas => "atlas",
            Self::Composed => "composed",
        }
    }
}

impl fmt::Display for Source {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(self.as_str())
    }
}

impl FromStr for Source {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let named =
            Self::ALL.iter().find(|source| source.as_str().eq_ignore_ascii_case(text.trim()));
        named.copied().ok_or_else(|| {
            let reason = format!("{text:?} is not gazetteer, name, atlas, photos or composed");
            Error::invalid("source", reason)
        })
    }
}

/// Some of the sources.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Sources(u8);

impl Sources {
    pub fn of(sources: &[Source]) -> Self {
        Self(sources.iter().fold(0, |all, &source| all | 1 << source as u8))
    }

    pub fn has(self, source: Source) -> bool {
        self.0 >> source as u8 & 1 == 1
    }
}
