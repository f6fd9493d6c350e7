//! What can be told from a tag's letters: its language, its sound and its meaning.

mod characters;
mod english;
mod glossary;
mod identify;
mod language;
mod likeness;
mod ngrams;
mod profile;
mod profiling;
mod sound;
mod spaces;
mod tiling;

pub(super) use english::is_english_word;
pub(super) use likeness::{Likeness, Part, sound_alike};
pub(super) use profile::Profile;
pub(super) use spaces::{is_filler, word_starts};

/// The later rules merge letters that sound different, such as ヶ and ケ.
const LETTERS: crate::text::Rules = crate::text::Rules::First;
