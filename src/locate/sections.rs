//! A locator's sections, and what its facts are stored as. docs/model-format.md gives the bytes.

use serde::{Deserialize, Serialize};

use super::{
    BigramOptions, Dropped, HeldOutError, LanguageModel, Method, ModelInfo, Settings,
    adaptive::layout::StoredTermTable, answer::Guess, domain::DomainFilter,
};
use crate::{
    Bounds, ModelKind, Result,
    format::{
        ModelFile, Section, Sections, Table, Tag,
        wire::{self, Radius},
    },
    geo::Levels,
    text::Rules,
};

/// The settings that format 1 did not have.
#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Options {
    pub anonymous: bool,
    pub atlas: bool,
}

impl Section for Options {
    const TAG: Tag = *b"OPTS";
}

/// A region's own facts. Each region also has a calibration and a table, in the same order.
#[derive(Serialize, Deserialize)]
pub(crate) struct StoredRegion<'a> {
    pub bounds: Bounds,
    pub posts: u64,
    pub authors: u64,
    pub max_error_km: f64,
    pub levels: Option<Levels>,
    #[serde(borrow)]
    pub domain: DomainFilter<Table<'a>>,
}

impl Section for StoredRegion<'_> {
    const TAG: Tag = *b"REGN";
}

/// In a model with places, one for each region: how to weigh them against the words.
#[derive(Serialize, Deserialize)]
pub(crate) struct StoredMixer {
    pub weights: Vec<f32>,
    pub usual_names: Vec<u64>,
}

impl Section for StoredMixer {
    const TAG: Tag = *b"MIXW";
}

/// Since format 3, each mixer's [threshold](super::mixture::Mixer::elsewhere_threshold).
#[derive(Serialize, Deserialize)]
pub(crate) struct ElsewhereThreshold(pub f32);

impl Section for ElsewhereThreshold {
    const TAG: Tag = *b"FARB";
}

/// In a model of several regions, a table whose cells are the regions.
#[derive(Serialize, Deserialize)]
pub(crate) struct ClassifierTable<'a>(#[serde(borrow)] pub StoredTermTable<'a>);

impl Section for ClassifierTable<'_> {
    const TAG: Tag = *b"ROOT";
}

/// The radius of a post whose region is not sure.
#[derive(Serialize, Deserialize)]
pub(crate) struct UnsureRadius(pub Radius);

impl Section for UnsureRadius {
    const TAG: Tag = *b"DOUB";
}

impl From<&wire::StoredCalibration> for Guess {
    fn from(calibration: &wire::StoredCalibration) -> Self {
        Self { location: calibration.constant, expected_error_km: calibration.constant_error_km }
    }
}

/// A setting too large for this processor, such as a size of 5 GB on a 32-bit one, is no limit here.
fn size(stored: u64) -> usize {
    usize::try_from(stored).unwrap_or(usize::MAX)
}

impl ModelInfo {
    pub(crate) fn without_posts(settings: Settings, region: Bounds) -> Self {
        let (posts, authors, authors_inferred, dropped, terms, held_out, places, regions) =
            Default::default();
        Self {
            settings,
            region,
            posts,
            authors,
            authors_inferred,
            dropped,
            terms,
            held_out,
            places,
            regions,
        }
    }

    /// The file of a locator with these facts and `tables`.
    pub(crate) fn encode(&self, tables: Sections) -> Result<ModelFile> {
        let mut sections = Sections::of(&wire::StoredTextRules(Rules::CURRENT as u16));
        sections.push(&wire::StoredTraining::from(self));
        sections.push(&Options { anonymous: self.settings.anonymous, atlas: self.settings.atlas });
        sections.append(tables);
        Ok(ModelFile::encode(ModelKind::Locator, sections)?)
    }
}

impl From<&ModelInfo> for wire::StoredTraining {
    fn from(info: &ModelInfo) -> Self {
        let ModelInfo { settings, dropped, .. } = info;
        Self {
            method: match settings.method {
                Method::Adaptive => wire::StoredMethod::Adaptive,
                Method::Bigram(options) => wire::StoredMethod::Bigram(options.into()),
            },
            cells: settings.cells as u64,
            bounds: settings.bounds,
            min_authors: settings.min_authors as u64,
            keep_rare_mentions: settings.keep_rare_mentions,
            max_size: settings.max_size.map(|bytes| bytes as u64),
            region: info.region,
            posts: info.posts,
            authors: info.authors,
            authors_inferred: info.authors_inferred,
            dropped: [
                dropped.no_position,
                dropped.out_of_bounds,
                dropped.no_words,
                dropped.retweets,
                dropped.far_off,
                dropped.default_position,
                dropped.flood,
            ],
            terms: info.terms,
            held_out_km: (info.held_out)
                .map(|error| [error.mean_km, error.median_km, error.constant_mean_km]),
        }
    }
}

impl From<wire::StoredTraining> for ModelInfo {
    fn from(stored: wire::StoredTraining) -> Self {
        let [no_position, out_of_bounds, no_words, retweets, far_off, default_position, flood] =
            stored.dropped;
        Self {
            settings: Settings {
                method: match stored.method {
                    wire::StoredMethod::Adaptive => Method::Adaptive,
                    wire::StoredMethod::Bigram(options) => Method::Bigram(options.into()),
                },
                cells: size(stored.cells),
                bounds: stored.bounds,
                min_authors: size(stored.min_authors),
                keep_rare_mentions: stored.keep_rare_mentions,
                max_size: stored.max_size.map(size),
                ..Settings::default()
            },
            region: stored.region,
            posts: stored.posts,
            authors: stored.authors,
            authors_inferred: stored.authors_inferred,
            dropped: Dropped {
                no_position,
                out_of_bounds,
                no_words,
                retweets,
                far_off,
                default_position,
                flood,
            },
            terms: stored.terms,
            regions: Vec::new(),
            places: 0,
            held_out: stored.held_out_km.map(|[mean_km, median_km, constant_mean_km]| {
                HeldOutError { mean_km, median_km, constant_mean_km }
            }),
        }
    }
}

impl From<BigramOptions> for wire::StoredBigramOptions {
    fn from(options: BigramOptions) -> Self {
        Self {
            grid: options.grid as u64,
            alpha: options.alpha,
            diameter: options.diameter.map(|rings| rings as u64),
            language_model: match options.language_model {
                LanguageModel::KneserNey => wire::StoredLanguageModel::KneserNey,
                LanguageModel::Interpolated => wire::StoredLanguageModel::Interpolated,
            },
            lambda: options.lambda,
            stopwords: options.stopwords.map(|words| words as u64),
            misc: options.misc,
            english_only: options.english_only,
            keep_hashtags: options.keep_hashtags,
            keep_mentions: options.keep_mentions,
            keep_links: options.keep_links,
            keep_punctuation: options.keep_punctuation,
        }
    }
}

impl From<wire::StoredBigramOptions> for BigramOptions {
    fn from(stored: wire::StoredBigramOptions) -> Self {
        Self {
            grid: size(stored.grid),
            alpha: stored.alpha,
            diameter: stored.diameter.map(size),
            language_model: match stored.language_model {
                wire::StoredLanguageModel::KneserNey => LanguageModel::KneserNey,
                wire::StoredLanguageModel::Interpolated => LanguageModel::Interpolated,
            },
            lambda: stored.lambda,
            stopwords: stored.stopwords.map(size),
            misc: stored.misc,
            english_only: stored.english_only,
            keep_hashtags: stored.keep_hashtags,
            keep_mentions: stored.keep_mentions,
            keep_links: stored.keep_links,
            keep_punctuation: stored.keep_punctuation,
        }
    }
}
