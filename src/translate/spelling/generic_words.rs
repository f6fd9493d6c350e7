//! The generic words of place names, such as "station", in many languages.
//!
//! `data/glossary.txt` groups them by meaning, so that 車站, gare and station are one row. Two
//! generated tables add to it: `kinds.txt` has more words, and `word_languages.txt` says which
//! languages use each word.

use std::{ops::Range, sync::LazyLock};

use smallvec::SmallVec;

use super::sound::for_each_letter;
use crate::{names::packed, translate::trie::Trie};

static GLOSSARY: LazyLock<String> = LazyLock::new(|| packed::text!("glossary.txt"));

/// What a row's words do in a name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WordRole {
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
pub struct GlossaryEntry {
    /// The row's number.
    pub sense: u32,
    pub role: WordRole,
    pub is_english: bool,
}

static ENTRIES: LazyLock<Trie<SmallVec<[GlossaryEntry; 2]>>> = LazyLock::new(|| {
    let mut entries = Trie::<SmallVec<_>>::new();
    for (sense, (role, english, others)) in (0..).zip(rows()) {
        for (words, is_english) in [(english, true), (others, false)] {
            for word in words.split_whitespace() {
                let entry = GlossaryEntry { sense, role, is_english };
                entries.slot(letters_of(word)).get_or_insert_default().push(entry);
            }
        }
    }
    entries
});

fn rows() -> impl Iterator<Item = (WordRole, &'static str, &'static str)> {
    let mut role = WordRole::Head;
    GLOSSARY.lines().filter(|line| !line.starts_with('#')).filter_map(move |line| {
        match line {
            "[ranks]" => role = WordRole::Rank,
            "[describing]" => role = WordRole::Describing,
            "[fillers]" => role = WordRole::Filler,
            _ => {}
        }
        line.split_once('|').map(|(english, others)| (role, english, others))
    })
}

pub fn english_words() -> impl Iterator<Item = &'static str> {
    rows().flat_map(|(_, english, _)| english.split_whitespace())
}

/// The entries of a whole word, however it is written.
pub fn entries_of(word: &str) -> &'static [GlossaryEntry] {
    ENTRIES.get(letters_of(word)).map_or(&[], |entries| entries)
}

/// Whether a word says what kind of place something is, or gives its rank, in any language.
pub fn is_generic_word(word: &str) -> bool {
    entries_of(word).iter().any(|entry| matches!(entry.role, WordRole::Head | WordRole::Rank))
}

/// The rows of an English word.
pub fn senses_of(word: &str) -> impl Iterator<Item = u32> + use<> {
    let entries = ENTRIES.get(word.chars()).into_iter().flatten();
    entries.filter(|it| it.is_english && it.role != WordRole::Filler).map(|it| it.sense)
}

/// Visits every run of `letters` that is a word of the glossary, with the word's entries.
pub fn scan(letters: &[char], mut visit: impl FnMut(Range<usize>, &'static [GlossaryEntry])) {
    for start in 0..letters.len() {
        let words = ENTRIES.prefixes(letters[start..].iter().copied());
        words.for_each(|(len, entries)| visit(start..start + len, entries));
    }
}

/// The languages that have a generic word.
#[derive(Clone, Copy)]
pub struct WordLanguages {
    /// A bit for each language that `language::LANGUAGES` lists.
    pub languages: u32,
    pub is_filler: bool,
}

/// The generic words that `letters` start with, the shortest first, and the languages of each.
pub fn languages_at(letters: &[char]) -> impl Iterator<Item = (usize, WordLanguages)> {
    static WORDS: LazyLock<Trie<WordLanguages>> = LazyLock::new(|| {
        let mut words = Trie::new();
        // `tools/tables/word_languages.rs` describes the table.
        for line in packed::text!("word_languages.txt").lines() {
            let [word, role, bits] = line.split(' ').collect::<Vec<_>>()[..] else { continue };
            let languages = u32::from_str_radix(bits, 16).unwrap_or(0);
            *words.slot(letters_of(word)) =
                Some(WordLanguages { languages, is_filler: role == "f" });
        }
        words
    });
    WORDS.prefixes(letters.iter().copied()).map(|(len, word)| (len, *word))
}

fn letters_of(word: &str) -> SmallVec<[char; 16]> {
    let mut letters = SmallVec::new();
    for_each_letter(word, |letter, _| letters.push(letter));
    letters
}

/// The words for kinds of place: a language's code, its word in lower case, and the English for it.
pub fn kinds() -> impl Iterator<Item = (&'static str, &'static str, &'static str)> {
    static TABLE: LazyLock<String> = LazyLock::new(|| packed::text!("kinds.txt"));
    let mut lines = TABLE.lines().filter_map(|line| line.split_once('|'));
    let english = lines.next().unwrap_or_default().1;
    let words = lines.flat_map(move |(code, words)| {
        words.split('|').zip(english.split('|')).map(move |(word, english)| (code, word, english))
    });
    words.filter(|(_, word, _)| !word.is_empty())
}
