//! What holds for a place's name wherever it is met: its key, its script, its language and its
//! spelling in Latin letters.

pub(crate) mod han;
mod key;
mod language;
pub(crate) mod packed;
mod romanise;
mod script;

pub(crate) use key::{Key, for_each_letter, lookup_forms};
pub use language::Language;
pub(crate) use romanise::Romanised;
pub(crate) use script::{Script, Writing};
