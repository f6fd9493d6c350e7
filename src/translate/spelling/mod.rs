//! What can be told from a tag's letters: its language, its sound and its meaning.

mod characters;
mod english;
mod foreign;
mod glossary;
mod identify;
mod likeness;
mod ngrams;
mod profile;
mod profiling;
mod sound;
mod tiling;

pub(super) use likeness::{Likeness, Part, sound_alike};
pub(super) use profile::Profile;

/// The later rules merge letters that sound different, such as ヶ and ケ.
const LETTERS: crate::text::Rules = crate::text::Rules::First;
