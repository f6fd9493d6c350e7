//! `GridModel`: locating a post from its text. Nothing that a query runs is in `train`.

mod adaptive;
mod count;
mod errors;
mod estimate;
mod evaluation;
mod explanation;
mod familiarity;
mod info;
mod landmarks;
mod locator;
mod median;
mod mixture;
mod model;
mod named;
mod naming;
mod open;
mod paper;
pub(crate) mod places;
mod radius;
mod region;
mod root;
mod sections;
mod selection;
mod settings;
mod status;
mod surfaces;
mod terms;
pub(crate) mod train;
mod wire_info;
mod within;
#[cfg(feature = "atlas")]
mod world;

pub use count::{Census, Counter, Counts, Share};
pub use errors::ErrorDistribution;
pub use estimate::{Estimate, Unplaced};
pub use evaluation::{Evaluation, Outcome};
pub use explanation::{Explanation, PlaceEvidence, TermEvidence, TermKind};
pub use info::{Dropped, HeldOutError, ModelInfo, RegionInfo};
pub use model::GridModel;
pub use named::NamedPlace;
pub use paper::bigram::{BigramOptions, LanguageModel};
pub use paper::tune::{Split, TriedSetting, Tuner, Tuning};
pub use selection::{CalibrationGroup, Cut, Selection};
pub use settings::{Method, Settings};
pub use status::Status;
pub use train::{Corpus, Post, Trainer};
