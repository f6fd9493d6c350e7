//! Finds the places that a text names, locates a post from its text, and translates a map's place names.
//! It works offline, at once from a built-in atlas, and learns more from your own maps and posts.
//!
//! ```
//! let world = geolect::GridModel::world();
//! let places = world.places("Flying from London to Tokyo");
//! assert_eq!(world.details(&places[1]).country, Some("JP"));
//!
//! let estimate = world.locate("Snow in Denver")?;
//! println!("{} within {:.0} km", estimate.location, estimate.radius_km);
//! # Ok::<(), geolect::Unplaced>(())
//! ```
//!
//! # Where to start
//!
//! Most programs need only [`GridModel`], which finds places and locates posts, or [`TagTranslator`], which
//! translates names. Both are immutable, `Send + Sync` and cheap to clone. Positions are WGS 84 degrees,
//! and distances are great-circle kilometres.
//!
//! | To | Start with | You will also meet |
//! |---|---|---|
//! | find the places in a text | [`GridModel::places`] | [`NamedPlace`], [`PlaceDetails`], [`PlaceKind`] |
//! | locate a post | [`GridModel::locate`] | [`Estimate`], [`Unplaced`], [`Limits`], [`Explanation`] |
//! | count a set of posts by area | [`GridModel::census`] | [`Census`], [`Counter`], [`Area`], [`Counts`], [`Breakdown`] |
//! | translate a name | [`TagTranslator`] | [`Target`], [`Language`], [`Answer`], [`Source`] |
//! | train on your posts or places | [`Trainer`] | [`Post`], [`Corpus`], [`Gazetteer`], [`Place`], [`ModelInfo`] |
//! | learn names from photo tags | [`Miner`] | [`Photo`], [`PhotoSet`], [`Hierarchy`] |
//! | measure a model | [`GridModel::evaluate`] | [`Evaluation`], [`Selection`], [`TranslationEvaluation`] |
//! | map where a post may be from | [`GridModel::posterior`] | [`Surface`], [`Cells`], [`CredibleRegion`], [`GeoSmoother`] |
//! | reproduce the two papers | [`BigramOptions`], [`PaperOptions`] | [`Tuner`], [`Grid`] |
//! | give a position, or handle a failure | [`LatLon`], [`Bounds`] | [`Error`], [`FormatError`], [`Progress`] |
//!
//! # Features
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
pub use locate::{Breakdown, Census, CountBy, CountedPlace, Counter, Counts, Share};
pub use locate::{CalibrationGroup, Cut, Selection, Status};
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
    Answer, AnswerStatus, Candidate, CurvePoint, Evidence, Feature, Figures, FoundName,
    GazetteerEntry, GoldName, Hierarchy, JudgedAnswer, MethodFigures, Miner, PaperOptions,
    PaperScore, Photo, PhotoSet, PlaceName, Source, TagTranslator, Target, TranslationEvaluation,
    TranslationMethod, TranslatorInfo,
};

/// Runs the Rust code of the manual as tests.
#[cfg(doctest)]
#[doc = include_str!("../README.md")]
#[doc = include_str!("../docs/locating.md")]
struct Manual;
