//! `GridModel`: locating a post from its text.
//!
//! `model.rs` has the public calls, and `locator.rs` the path from a text to its answer. Start there. A
//! query uses nothing in `train/`.

mod adaptive;
mod answer;
mod cells;
mod classifier;
mod count;
mod domain;
mod evaluation;
mod explanation;
mod info;
mod labels;
pub(crate) mod locator;
mod median;
mod mixture;
mod model;
mod name_evidence;
mod open;
mod paper;
mod posterior;
mod radius;
mod region;
mod sections;
mod selection;
mod settings;
mod terms;
pub(crate) mod train;

pub use answer::{Estimate, Limits, NamedPlace, PlaceDetails, Status, Unplaced};
pub use count::{Breakdown, Census, CountBy, CountedPlace, Counter, Counts, Share};
pub use evaluation::{ErrorDistribution, Evaluation, Outcome};
pub use explanation::{Explanation, PlaceEvidence, TermEvidence};
pub use info::{Dropped, HeldOutError, ModelInfo, RegionInfo};
pub use model::GridModel;
pub use paper::bigram::{BigramOptions, LanguageModel};
pub use paper::tune::{Split, TriedSetting, Tuner, Tuning};
pub use selection::{CalibrationGroup, Cut, Selection};
pub use settings::{Method, Settings};
pub use terms::TermKind;
pub use train::{Corpus, Post, Trainer};
