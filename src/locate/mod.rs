//! `GridModel`: locating a post from its text.

mod adaptive;
mod clean;
mod corpus;
mod errors;
mod estimate;
mod evaluation;
mod explanation;
mod info;
mod landmarks;
mod median;
mod model;
mod paper;
pub(crate) mod places;
mod radius;
mod selection;
mod settings;
mod status;
mod stored;
mod trainer;
mod wire_info;

pub use corpus::{Corpus, Post};
pub use errors::ErrorDistribution;
pub use estimate::{Estimate, Unplaced};
pub use evaluation::{Evaluation, Outcome};
pub use explanation::{Explanation, TermEvidence, TermKind};
pub use info::{Dropped, HeldOutError, ModelInfo};
pub use model::GridModel;
pub use paper::bigram::{BigramOptions, LanguageModel};
pub use paper::tune::{Split, TriedSetting, Tuner, Tuning};
pub use selection::{CalibrationGroup, Cut, Selection};
pub use settings::{Method, Settings};
pub use status::Status;
pub use trainer::Trainer;
