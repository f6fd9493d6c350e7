//! What holds for a place's name wherever it is met: its key, its script, its language and its
//! spelling in Latin letters. Gazetteers, tables of places and the built-in atlas are here too.

mod abbreviations;
pub(crate) mod atlas;
mod gazetteer;
pub(crate) mod han;
mod key;
mod language;
mod letters;
pub(crate) mod packed;
mod place_kind;
mod romanise;
mod script;
mod short_names;
pub(crate) mod table;
mod tokens;

pub(crate) use abbreviations::{Abbreviations, ShortWords};
pub use gazetteer::{Gazetteer, Place};
pub use key::Key;
pub(crate) use key::Spelling;
pub use language::Language;
pub use place_kind::PlaceKind;
pub(crate) use romanise::{Pieces, Romanised, SpellingTable, is_in_word};
pub(crate) use script::{Script, Writing, is_letter_or_digit};
pub(crate) use tokens::{Case, Gap, Token};
