//! `TagTranslator`: place names in another language.
//!
//! A `Target` asks five sources, and `finding` weighs what they say: the `gazetteer`, the other half
//! of a `bilingual` name, the `atlas`, `photos`, and a name `composed` for the purpose.
//!
//! `mine` turns photos into a `store` of counts. A name's `sighting` there has its candidates
//! ranked by the `paper`'s scores, or by default in `photos`, which draws on `spelling` for what
//! two tags sound like and mean.

mod answer;
pub(crate) mod atlas;
mod bilingual;
mod composed;
mod cut_down;
mod evaluation;
mod finding;
mod gazetteer;
mod hierarchy;
mod input;
mod kinds;
mod listing;
mod lookup;
mod method;
mod mine;
mod paper;
mod photos;
mod prepared;
mod regions;
mod same_name;
mod scope;
mod sighting;
mod source;
mod spelling;
mod store;
mod target;
mod translator;

pub use answer::{Answer, AnswerStatus, Candidate, Evidence, FoundName};
pub use evaluation::{CurvePoint, Figures, JudgedAnswer, MethodFigures, TranslationEvaluation};
pub use hierarchy::Hierarchy;
pub use input::{GazetteerEntry, GoldName, Photo, PlaceName};
pub use method::{PaperOptions, PaperScore, TranslationMethod};
pub use mine::{Miner, PhotoSet};
#[cfg(refit)]
pub use photos::refit;
pub use source::Source;
pub use target::Target;
pub use translator::{TagTranslator, TranslatorInfo};

use crate::Language;
