//! `TagTranslator`: place names translated by the tags on geotagged photos.
//!
//! `mine` turns photos into a `store` of counts. A `Target` finds a name's `sighting` there, and
//! has its candidates ranked by the `paper`'s scores or by the `ranked` default, which draws on
//! `spelling` for what two tags sound like and mean.

mod answer;
mod evaluation;
mod gazetteer;
mod hierarchy;
mod input;
mod listing;
mod method;
mod mine;
mod paper;
mod ranked;
mod regions;
mod scope;
mod sighting;
mod spelling;
mod store;
mod target;
mod translator;

pub use answer::{Answer, AnswerStatus, Candidate, Evidence, FoundName, Source};
pub use evaluation::{CurvePoint, Figures, JudgedAnswer, MethodFigures, TranslationEvaluation};
pub use hierarchy::Hierarchy;
pub use input::{GazetteerEntry, GoldName, Photo, PlaceName};
pub use method::{PaperOptions, PaperScore, TranslationMethod};
pub use mine::{Miner, PhotoSet};
#[cfg(refit)]
pub use ranked::refit;
pub use target::Target;
pub use translator::{TagTranslator, TranslatorInfo};

use crate::Language;
