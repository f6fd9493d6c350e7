//! What can be told from a tag's letters: its language, its sound and its meaning.

mod characters;
mod english;
mod glossary;
mod identify;
mod language;
mod letters;
mod likeness;
mod ngrams;
mod profile;
mod profiling;
mod sound;
mod spaces;
mod tiling;

pub(super) use english::{is_common_word, is_english_word};
pub(super) use likeness::{Likeness, Part, sound_alike};
pub(super) use profile::Profile;
pub(super) use spaces::{is_filler, word_starts};
