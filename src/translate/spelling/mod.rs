//! What can be told from a tag's letters: its language, its sound and its meaning.

mod characters;
mod english;
mod generic_words;
pub(super) mod language;
mod likeness;
mod printing;
mod profile;
mod sound;

pub(super) use english::{is_common_word, is_english_word};
pub(super) use generic_words::{is_generic_word, kinds};
pub(super) use likeness::{Likeness, sound_alike};
pub(super) use printing::ready_to_print;
pub(super) use profile::TagProfile;
