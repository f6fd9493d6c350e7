//! What callers hand to the translator: names, photos and the choice of a method.

use std::fmt;

use serde::Serialize;

use crate::{Language, LatLon, names::Key};

/// A tagged photo.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Photo {
    /// Its tags, in any languages, and in the order that they were typed if that is known.
    pub tags: Vec<String>,
    /// Where it was taken. A photo without a position still shows which tags go together.
    pub location: Option<LatLon>,
    /// Anything that is the same for all of one person's photos. It is never stored in a model.
    pub author: Option<String>,
}

/// A name on a map.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct PlaceName {
    /// The name, in the map's language.
    pub name: String,
    /// Where the place is, which tells it from its namesakes.
    pub location: Option<LatLon>,
}

impl From<&str> for PlaceName {
    fn from(name: &str) -> Self {
        Self { name: name.to_owned(), location: None }
    }
}

/// A translation that is already known, and so wins over anything mined.
#[derive(Clone, Debug, PartialEq)]
pub struct GazetteerEntry {
    /// The name in the map's language.
    pub name: String,
    /// The language of `translation`.
    pub language: Language,
    /// The name in `language`.
    pub translation: String,
    /// Where the place is. With a position, the entry does not apply to distant namesakes.
    pub location: Option<LatLon>,
}

/// A name with its right answers, for [`Target::evaluate`](super::Target::evaluate).
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct GoldName {
    /// The name to translate.
    pub place: PlaceName,
    /// Every right translation. If there is none, the right answer is to give none.
    pub accepted: Vec<String>,
}

impl GoldName {
    pub(crate) fn accepts(&self, text: &str) -> bool {
        Key::of(text)
            .is_some_and(|key| self.accepted.iter().any(|right| Key::of(right) == Some(key)))
    }
}

/// How a [`Target`](super::Target) chooses among candidates.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub enum TranslationMethod {
    /// Weighs counts, places, sound, meaning and language, and abstains when unsure.
    #[default]
    Ranked,
    /// The method of Lee, Lee and Hwang (2014), or some of its parts.
    Paper(PaperOptions),
    /// A baseline: the candidate that sounds most like the name.
    Sound,
    /// A baseline: the gazetteer, and nothing from the photos.
    Gazetteer,
}

/// What the paper ranks candidates by.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub enum PaperScore {
    /// FB: the photos that have both tags (CF).
    Frequency,
    /// SB: CF times the candidate's scarcity (TS).
    Scarcity,
    /// FB for the regions at the top of the hierarchy or above others, and SB for all other names.
    FrequencyThenScarcity,
}

/// The parts of the paper's method. The default has them all.
///
/// ```
/// use geolect::PaperOptions;
///
/// assert_eq!(PaperOptions::SB.with_pruning(true).to_string(), "SB + PN");
/// assert_eq!(PaperOptions::default().to_string(), "FB + SB + PN");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct PaperOptions {
    /// What candidates are ranked by.
    pub score: PaperScore,
    /// PN: whether to drop a tag that is found at both places of a distant pair of the map's names.
    pub pruning: bool,
    /// Whether to translate regions first, and bar their translations from the places below.
    pub hierarchy: bool,
    /// Two names are distant if none of their photos come this close to each other.
    pub tolerance_km: f64,
}

impl PaperOptions {
    /// FB alone. Its tolerance, 2 km, is wider than nearly any landmark with its viewpoints.
    pub const FB: Self =
        Self { score: PaperScore::Frequency, pruning: false, hierarchy: false, tolerance_km: 2.0 };
    /// SB alone.
    pub const SB: Self = Self { score: PaperScore::Scarcity, ..Self::FB };

    /// Switches PN.
    #[must_use]
    pub const fn with_pruning(self, pruning: bool) -> Self {
        Self { pruning, ..self }
    }

    /// Switches the hierarchy's blacklist.
    #[must_use]
    pub const fn with_hierarchy(self, hierarchy: bool) -> Self {
        Self { hierarchy, ..self }
    }
}

impl Default for PaperOptions {
    fn default() -> Self {
        Self {
            score: PaperScore::FrequencyThenScarcity,
            pruning: true,
            hierarchy: true,
            ..Self::FB
        }
    }
}

/// The row's name in the paper's Table 6, which does not mention the hierarchy.
impl fmt::Display for PaperOptions {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let score = match self.score {
            PaperScore::Frequency => "FB",
            PaperScore::Scarcity => "SB",
            PaperScore::FrequencyThenScarcity => "FB + SB",
        };
        out.pad(&[score, if self.pruning { " + PN" } else { "" }].concat())
    }
}
