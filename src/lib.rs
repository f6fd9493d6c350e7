//! Learns the geography of language from geotagged social media, and answers two questions offline.
//!
//! - *Where was this post written?* A [`GridModel`] gives a position, an expected error and a
//!   calibrated radius, or says that it cannot tell. Its posterior is a [`Surface`], which has
//!   credible regions and can be smoothed by a [`GeoSmoother`]. A [`Census`] is the same for a set of
//!   posts, and gives each [`Area`] its share of them.
//! - *What is this place called in another language?* A [`TagTranslator`] mines photo tags, and gives
//!   a name with its confidence and evidence, or abstains.
//!
//! Each of those types has an example. Models are immutable, `Send + Sync`, cheap to clone, and use
//! their file's bytes in place. Positions are WGS 84 degrees, and distances are great-circle kilometres.
//!
//! | Feature | Adds |
//! |---|---|
//! | `atlas` (default) | the world's countries, states, towns and best-known features, in under 7 MB |
//! | `parallel` | threads for training, mining and batches |
//! | `io` | the module `io`, which reads CSV, JSON, GeoJSON and social media exports, and writes answers |
//! | `xlsx` | `io`, and reading workbooks |
//! | `geotiff` | `io`, and maps as GeoTIFF |
//! | `svg` | `io`, and maps as SVG pictures |
//! | `geo-types` | conversions of positions, bounds, polygons and areas to and from that crate's types |
//! | `capi` | the C ABI of `include/geolect.h` |
//! | `cli` | the `geolect` command |

mod error;
#[cfg(feature = "capi")]
#[doc(hidden)]
pub mod ffi;
mod format;
mod geo;
mod interner;
#[cfg(feature = "io")]
pub mod io;
mod lanes;
mod learn;
mod lists;
mod locate;
#[cfg(feature = "maintenance")]
#[doc(hidden)]
pub mod maintenance;
mod names;
mod places;
mod prefetch;
mod progress;
mod random;
mod reuse;
mod smooth;
mod sort;
mod text;
mod translate;
mod workers;

pub use error::{Error, Result};
pub use format::{FORMAT_VERSION, FormatError, ModelBytes, ModelKind, format_version_of};
pub use geo::{
    Area, Bounds, Cell, Cells, CredibleRegion, EARTH_RADIUS_KM, Grid, LatLon, Polygon, Site,
    Surface,
};
pub use locate::{
    BigramOptions, ErrorDistribution, LanguageModel, Split, TriedSetting, Tuner, Tuning,
};
pub use locate::{CalibrationGroup, Census, Counter, Counts, Cut, Selection, Share, Status};
pub use locate::{
    Corpus, Dropped, Estimate, Evaluation, Explanation, GridModel, HeldOutError, Limits, Method,
    ModelInfo, NamedPlace, Outcome, PlaceDetails, PlaceEvidence, Post, RegionInfo, Settings,
    TermEvidence, TermKind, Trainer, Unplaced,
};
pub use names::Language;
pub use names::{Gazetteer, Place, PlaceKind};
pub use progress::Progress;
pub use smooth::GeoSmoother;
pub use translate::{
    Answer, AnswerStatus, Candidate, CurvePoint, Evidence, Figures, FoundName, GazetteerEntry,
    GoldName, Hierarchy, JudgedAnswer, MethodFigures, Miner, PaperOptions, PaperScore, Photo,
    PhotoSet, PlaceName, Source, TagTranslator, Target, TranslationEvaluation, TranslationMethod,
    TranslatorInfo,
};

/// Runs the Rust code of the manual as tests.
#[cfg(doctest)]
#[doc = include_str!("../README.md")]
#[doc = include_str!("../docs/locating.md")]
struct Manual;
