//! A locator's sections, and what its facts are stored as. docs/model-format.md gives the bytes.

use serde::{Deserialize, Serialize};

use super::{
    Dropped, HeldOutError, Method, ModelInfo, Settings, adaptive::layout::StoredTermTable,
    answer::Guess, domain::DomainFilter, radius::Radius,
};
use crate::{
    Bounds, FormatError, LatLon, ModelKind, Result,
    format::{ModelFile, Section, Sections, Table, Tag, body_len, decode_start, require},
    geo::Levels,
    text::Rules,
};

/// The number of the rules that made a locator's terms. Hashes cannot be remade under new rules.
#[derive(Serialize, Deserialize)]
pub(crate) struct StoredTextRules(pub u16);

impl Section for StoredTextRules {
    const TAG: Tag = *b"TEXT";
}

/// What a locator was trained on, and with which settings. Its public types are stored field by field, so
/// one that gains a field needs a frozen copy here. The tests of old files would show that.
#[derive(Serialize, Deserialize)]
pub(crate) struct StoredTraining {
    pub method: Method,
    pub cells: u64,
    pub bounds: Option<Bounds>,
    pub min_authors: u64,
    pub keep_rare_mentions: bool,
    pub max_size: Option<u64>,
    pub region: Bounds,
    pub posts: u64,
    pub authors: u64,
    pub authors_inferred: bool,
    pub dropped: Dropped,
    pub terms: u64,
    pub held_out: Option<HeldOutError>,
}

impl Section for StoredTraining {
    const TAG: Tag = *b"INFO";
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

/// The settings that format 1 did not have.
#[derive(Default, Serialize, Deserialize)]
pub(crate) struct StoredOptions {
    pub anonymous: bool,
    pub atlas: bool,
}

impl Section for StoredOptions {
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

impl From<&StoredCalibration> for Guess {
    fn from(calibration: &StoredCalibration) -> Self {
        Self { location: calibration.constant, expected_error_km: calibration.constant_error_km }
    }
}

impl ModelInfo {
    pub(crate) fn without_posts(settings: Settings, region: Bounds) -> Self {
        Self {
            settings,
            region,
            posts: 0,
            authors: 0,
            authors_inferred: false,
            dropped: Dropped::default(),
            terms: 0,
            held_out: None,
            places: 0,
            regions: Vec::new(),
        }
    }

    /// The file of a locator with these facts and `tables`.
    pub(crate) fn encode(&self, tables: Sections) -> Result<ModelFile> {
        let Self {
            settings,
            region,
            posts,
            authors,
            authors_inferred,
            dropped,
            terms,
            held_out,
            ..
        } = *self;
        let mut sections = Sections::of(&StoredTextRules(Rules::CURRENT as u16));
        sections.push(&StoredTraining {
            method: settings.method,
            cells: settings.cells as u64,
            bounds: settings.bounds,
            min_authors: settings.min_authors as u64,
            keep_rare_mentions: settings.keep_rare_mentions,
            max_size: settings.max_size.map(|bytes| bytes as u64),
            region,
            posts,
            authors,
            authors_inferred,
            dropped,
            terms,
            held_out,
        });
        sections.push(&StoredOptions { anonymous: settings.anonymous, atlas: settings.atlas });
        sections.append(tables);
        Ok(ModelFile::encode(ModelKind::Locator, sections)?)
    }

    /// The reverse of [`Self::encode`], but for the places and the regions.
    pub(super) fn decode(file: &ModelFile) -> Result<Self, FormatError> {
        // A setting too large for this processor, such as a size of 5 GB on a 32-bit one, is no limit here.
        let size = |stored: u64| usize::try_from(stored).unwrap_or(usize::MAX);
        let (stored, options): (StoredTraining, StoredOptions) =
            (file.section()?, file.optional()?.unwrap_or_default());
        let settings = Settings {
            method: stored.method,
            cells: size(stored.cells),
            bounds: stored.bounds,
            min_authors: size(stored.min_authors),
            keep_rare_mentions: stored.keep_rare_mentions,
            max_size: stored.max_size.map(size),
            anonymous: options.anonymous,
            atlas: options.atlas,
        };
        let StoredTraining {
            region,
            posts,
            authors,
            authors_inferred,
            dropped,
            terms,
            held_out,
            ..
        } = stored;
        let empty = Self::without_posts(settings, region);
        Ok(Self { posts, authors, authors_inferred, dropped, terms, held_out, ..empty })
    }
}

/// Format 1's payload had no tags. It was laid out as three of today's sections are, and then had a number
/// for the method, and that method's tables. So migrating is finding where each ends.
pub(super) fn migrate(file: ModelFile) -> Result<ModelFile, FormatError> {
    let Some(payload) = file.untagged() else { return Ok(file) };
    let (rules, training, calibration, method): (
        StoredTextRules,
        StoredTraining,
        StoredCalibration,
        u32,
    ) = decode_start(payload)?;
    require(method < 2, "its method is unknown")?;
    Ok(file.with_tags([
        (StoredTextRules::TAG, body_len(&rules)),
        (StoredTraining::TAG, body_len(&training)),
        (StoredCalibration::TAG, body_len(&calibration)),
        (*b"    ", body_len(&method)),
        (if method == 0 { *b"ADAP" } else { *b"BIGR" }, usize::MAX),
    ]))
}
