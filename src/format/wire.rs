//! The small sections that format 1 already had, and the tags of its large ones, whose layouts lie
//! beside the code that reads them. These are apart from the public types, which may then grow.

use serde::{Deserialize, Serialize};

use super::{Section, Tag};
use crate::{Bounds, LatLon};

pub(crate) const ADAPTIVE: Tag = *b"ADAP";
pub(crate) const BIGRAM: Tag = *b"BIGR";
pub(crate) const TRANSLATOR: Tag = *b"TAGS";

/// The number of the rules that made a locator's terms. Hashes cannot be remade under new rules.
#[derive(Serialize, Deserialize)]
pub(crate) struct StoredTextRules(pub u16);

impl Section for StoredTextRules {
    const TAG: Tag = *b"TEXT";
}

/// What a locator was trained on, and with which settings.
#[derive(Serialize, Deserialize)]
pub(crate) struct StoredTraining {
    pub method: StoredMethod,
    pub cells: u64,
    pub bounds: Option<Bounds>,
    pub min_authors: u64,
    pub keep_rare_mentions: bool,
    pub max_size: Option<u64>,
    pub region: Bounds,
    pub posts: u64,
    pub authors: u64,
    pub authors_inferred: bool,
    /// At 0,0, out of bounds, without words, retweets, far off, on a default position, and floods.
    pub dropped: [u64; 7],
    pub terms: u64,
    /// The mean, the median, and the constant guess's mean.
    pub held_out_km: Option<[f64; 3]>,
}

impl Section for StoredTraining {
    const TAG: Tag = *b"INFO";
}

#[derive(Serialize, Deserialize)]
pub(crate) enum StoredMethod {
    Adaptive,
    Bigram(StoredBigramOptions),
}

#[derive(Serialize, Deserialize)]
pub(crate) struct StoredBigramOptions {
    pub grid: u64,
    pub alpha: Option<f64>,
    pub diameter: Option<u64>,
    pub language_model: StoredLanguageModel,
    pub lambda: f64,
    pub stopwords: Option<u64>,
    pub misc: bool,
    pub english_only: bool,
    pub keep_hashtags: bool,
    pub keep_mentions: bool,
    pub keep_links: bool,
    pub keep_punctuation: bool,
}

#[derive(Serialize, Deserialize)]
pub(crate) enum StoredLanguageModel {
    KneserNey,
    Interpolated,
}

/// What turns a region's guesses into estimates.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct StoredCalibration {
    /// The best answer for a post of which nothing is known.
    pub constant: LatLon,
    pub constant_error_km: f64,
    pub radius: Radius,
}

impl Section for StoredCalibration {
    const TAG: Tag = *b"CALI";
}

/// Turns an expected error into a radius that holds the truth nine times in ten.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) enum Radius {
    /// In order of expected error. The last band also takes everything above it.
    Calibrated(Vec<Band>),
    /// Too few authors to calibrate on: every radius is the width of the training region.
    WholeRegion { km: f64 },
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Band {
    pub up_to_km: f64,
    pub multiple: f64,
    /// The least radius, for a band with too few authors to trust its multiple.
    pub least_km: f64,
}
