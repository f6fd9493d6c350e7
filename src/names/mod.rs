//! What holds for a place's name wherever it is met: its key, its script, its language and its
//! spelling in Latin letters.

pub(crate) mod atlas;
mod gazetteer;
pub(crate) mod han;
mod key;
mod language;
pub(crate) mod packed;
mod place;
mod place_kind;
pub(crate) mod place_table;
mod romanise;
mod script;

pub use gazetteer::Gazetteer;
pub(crate) use key::{Key, for_each_letter, lookup_forms};
pub use language::Language;
pub use place::Place;
pub use place_kind::PlaceKind;
pub(crate) use romanise::{Romanised, latin};
pub(crate) use script::{Script, Writing, is_letter_or_digit};
