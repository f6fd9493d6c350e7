//! `TagTranslator`: place names in another language.
//!
//! For each name, `lookup` asks five sources, and `finding` weighs what they say: the `gazetteer`,
//! the other half of a `bilingual` name, the `atlas`, `photos`, and a name `composed` by rule or in
//! the style of the known ones.
//!
//! `mine` turns photos into a `store` of counts. `tag_view` lists a name's candidates there, and
//! they are ranked by the `paper`'s scores, or by default in `photos`. That draws on `spelling` for
//! what two tags sound like and mean.

mod answer;
mod atlas;
mod bilingual;
mod composed;
mod evaluation;
mod feature;
mod finding;
mod gazetteer;
mod hierarchy;
mod input;
mod listing;
mod lookup;
mod mine;
mod nearest;
mod paper;
mod photos;
#[cfg(feature = "maintenance")]
pub mod refit;
mod spelling;
mod store;
mod tag_view;
mod target;
mod translator;
mod trie;

pub use answer::{Answer, AnswerStatus, Candidate, Evidence, FoundName, Source};
pub use evaluation::{CurvePoint, Figures, JudgedAnswer, MethodFigures, TranslationEvaluation};
pub use feature::Feature;
#[cfg(feature = "io")]
pub(crate) use feature::{name_suffix, same_key};
pub use hierarchy::Hierarchy;
pub use input::{
    GazetteerEntry, GoldName, PaperOptions, PaperScore, Photo, PlaceName, TranslationMethod,
};
pub use mine::{Miner, PhotoSet};
pub use target::Target;
pub use translator::{TagTranslator, TranslatorInfo};
