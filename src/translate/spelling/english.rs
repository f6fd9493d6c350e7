//! Finds English words, also in a tag that has lost its spaces.

use std::{ops::Range, sync::LazyLock};

use hashbrown::HashMap;
use smallvec::{SmallVec, smallvec};

use super::generic_words;
use crate::names::packed;

/// Taken off before a word is looked up, since the table leaves out regular inflections.
const ENDINGS: [&str; 5] = ["s", "es", "ed", "ing", "ly"];
/// Twelve letters of five bits fit a `u64`.
const LONGEST: usize = 12;
/// Words that start alike this far are taken to mean the same: "mountain" and "mount".
const STEM: usize = 5;
/// After a shorter word, an ending is mostly chance: "bus" and "ed" in "busedge".
const MIN_INFLECTED: usize = 4;
/// An ending's letters count for a little less than a stem's, so that a listed word wins a tie
/// with an inflected one.
const ENDING_WORTH: f32 = 0.9;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum EnglishKind {
    /// "Of", "the" and their like.
    Joining,
    Common,
    Rare,
    /// A proper name that English dictionaries list, and that is no ordinary word.
    Name,
}

pub struct EnglishWord {
    pub letters: Range<usize>,
    /// The length without its ending.
    pub stem: usize,
    pub kind: EnglishKind,
}

static WORDS: LazyLock<HashMap<u64, EnglishKind>> = LazyLock::new(|| {
    // Generated from SCOWL. `tools/tables/english.rs` describes its layout.
    let table = packed::text!("english.txt");
    let mut words = HashMap::with_capacity(table.len() / 5);
    let joining = ["of", "the", "and", "st", "mt", "in", "on", "at", "to", "de"];
    words.extend(joining.map(|word| (pack(word.as_bytes()), EnglishKind::Joining)));
    let (mut kinds, mut word) =
        ([EnglishKind::Common, EnglishKind::Rare, EnglishKind::Name].as_slice(), Vec::new());
    for line in table.lines() {
        let Some((shared, rest)) = line.as_bytes().split_first() else {
            kinds = &kinds[1..];
            continue;
        };
        word.truncate(usize::from(shared - b'0'));
        word.extend_from_slice(rest);
        words.entry(pack(&word)).or_insert(kinds[0]);
    }
    for word in generic_words::english_words().filter(|word| (4..=LONGEST).contains(&word.len())) {
        words.entry(pack(word.as_bytes())).or_insert(EnglishKind::Rare);
    }
    words
});

fn pack(word: &[u8]) -> u64 {
    word.iter().fold(0, |packed, letter| packed << 5 | u64::from(letter & 31))
}

/// Whether it is a listed word or name of four letters or more, in any case.
pub fn is_english_word(word: &str) -> bool {
    let letters = word.as_bytes();
    (MIN_INFLECTED..=LONGEST).contains(&letters.len())
        && letters.iter().all(u8::is_ascii_alphabetic)
        && WORDS.contains_key(&pack(letters))
}

/// Whether it is one of the commonest words, in any case.
pub fn is_common_word(word: &str) -> bool {
    let letters = word.as_bytes();
    letters.len() <= LONGEST
        && letters.iter().all(u8::is_ascii_alphabetic)
        && WORDS.get(&pack(letters)) == Some(&EnglishKind::Common)
}

/// A number for a word's meaning, above those of the glossary's rows.
pub fn stem_sense(word: &str) -> u32 {
    let letters = word.as_bytes();
    1 << 31 | pack(&letters[..letters.len().min(STEM)]) as u32
}

impl EnglishKind {
    /// The letters that a word must have before it is likelier than chance within a longer one:
    /// two for a joining word, three for a common one and four for the rest. The fractions order
    /// covers of the same letters, and favour fewer and commoner words.
    fn cost(self) -> f32 {
        match self {
            Self::Joining => 1.7,
            Self::Common => 2.2,
            Self::Rare | Self::Name => 3.1,
        }
    }
}

/// The words that best cover `letters`, which are lower-case and have no space, from last to first.
pub fn words(letters: &[u8]) -> SmallVec<[EnglishWord; 4]> {
    if let Some(&kind) = (letters.len() <= LONGEST).then(|| WORDS.get(&pack(letters))).flatten() {
        return smallvec![EnglishWord { letters: 0..letters.len(), stem: letters.len(), kind }];
    }
    // For each length, the merit of the best cover, and the start, stem and kind of its last word.
    type BestCover = (f32, Option<(usize, usize, EnglishKind)>);
    let mut best: SmallVec<[BestCover; 33]> = smallvec![(0.0, None); letters.len() + 1];
    for start in 0..letters.len() {
        let (so_far, mut packed) = (best[start].0, 0);
        if so_far > best[start + 1].0 {
            best[start + 1] = (so_far, None);
        }
        for (stem, letter) in (1..=LONGEST).zip(&letters[start..]) {
            packed = packed << 5 | u64::from(letter & 31);
            let Some(&kind) = (stem > 1).then(|| WORDS.get(&packed)).flatten() else { continue };
            let follows = |end: &&&str| {
                stem >= MIN_INFLECTED && letters[start + stem..].starts_with(end.as_bytes())
            };
            for len in ENDINGS.iter().filter(follows).map(|end| stem + end.len()).chain([stem]) {
                let merit = so_far + stem as f32 + ENDING_WORTH * (len - stem) as f32 - kind.cost();
                if merit > best[start + len].0 {
                    best[start + len] = (merit, Some((start, stem, kind)));
                }
            }
        }
    }
    let (mut found, mut end) = (SmallVec::new(), letters.len());
    while end > 0 {
        end = best[end].1.map_or(end - 1, |(start, stem, kind)| {
            found.push(EnglishWord { letters: start..end, stem, kind });
            start
        });
    }
    found
}
