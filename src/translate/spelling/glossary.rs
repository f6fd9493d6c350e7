//! The generic words of place names in many languages: 車站, gare and station are one row.

use std::{ops::Range, sync::LazyLock};

use hashbrown::HashMap;
use smallvec::SmallVec;

use super::letters::for_each_letter;
use crate::text::pair_key;

const TABLE: &str = include_str!("../../../data/glossary.txt");

/// What a row's words do in a name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// Says what kind of place it is, and so should be translated: "bridge".
    Head,
    /// An administrative rank, which a translation may leave out: "prefecture".
    Rank,
    /// Describes the place: "north".
    Describing,
    /// Has no meaning to translate: "of".
    Filler,
}

#[derive(Clone, Copy)]
pub struct Entry {
    /// The row's number.
    pub sense: u32,
    pub role: Role,
    pub is_english: bool,
}

/// By the hash of each word, and of each beginning of a word so that a search knows when to stop.
static ENTRIES: LazyLock<HashMap<u64, SmallVec<[Entry; 2]>>> = LazyLock::new(|| {
    let mut entries = HashMap::<_, SmallVec<_>>::new();
    for (sense, (role, english, others)) in (0..).zip(rows()) {
        for (words, is_english) in [(english, true), (others, false)] {
            for word in words.split_whitespace() {
                let mut key = 0;
                for_each_letter(word, |letter, _| {
                    key = pair_key(key, letter.into());
                    entries.entry(key).or_default();
                });
                entries.entry(key).or_default().push(Entry { sense, role, is_english });
            }
        }
    }
    entries
});

fn rows() -> impl Iterator<Item = (Role, &'static str, &'static str)> {
    let mut role = Role::Head;
    TABLE.lines().filter(|line| !line.starts_with('#')).filter_map(move |line| {
        match line {
            "[ranks]" => role = Role::Rank,
            "[describing]" => role = Role::Describing,
            "[fillers]" => role = Role::Filler,
            _ => {}
        }
        line.split_once('|').map(|(english, others)| (role, english, others))
    })
}

pub fn english_words() -> impl Iterator<Item = &'static str> {
    rows().flat_map(|(_, english, _)| english.split_whitespace())
}

/// The entries of a whole word, however it is written.
pub fn entries_of(word: &str) -> &'static [Entry] {
    let mut key = 0;
    for_each_letter(word, |letter, _| key = pair_key(key, letter.into()));
    ENTRIES.get(&key).map_or(&[], |entries| entries)
}

/// The rows of an English word.
pub fn senses_of(word: &str) -> impl Iterator<Item = u32> + use<> {
    let key = word.chars().fold(0, |key, letter| pair_key(key, letter.into()));
    let entries = ENTRIES.get(&key).into_iter().flatten();
    entries.filter(|entry| entry.is_english && entry.role != Role::Filler).map(|entry| entry.sense)
}

/// Visits every run of `letters` that is a word of the glossary, with the word's entries.
pub fn scan(letters: &[char], mut visit: impl FnMut(Range<usize>, &'static [Entry])) {
    let all = &*ENTRIES;
    for start in 0..letters.len() {
        let mut key = 0;
        for (last, &letter) in letters.iter().enumerate().skip(start) {
            key = pair_key(key, letter.into());
            match all.get(&key) {
                None => break,
                Some(entries) if entries.is_empty() => {}
                Some(entries) => visit(start..last + 1, entries),
            }
        }
    }
}
