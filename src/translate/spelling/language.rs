//! Which of the languages that share a script a tag is in, by naive Bayes.
//!
//! P(language | tag) is in proportion to how often people tag in it, how well the tag's letter
//! sequences suit it, and a factor for each generic word of the tag that it does not have. So
//! "jardinduluxembourg" is French by "jardin" and "du", and "altardepérgamo" is not.

use std::sync::LazyLock;

use super::generic_words::{WordLanguages, languages_at};
use crate::names::packed;

/// The columns of `data/ngrams.bin`: languages that share a script with others, and that CLDR describes well.
pub const LANGUAGES: [&str; 32] = [
    "en", "de", "fr", "es", "it", "pt", "nl", "ca", "ro", "pl", "cs", "sk", "hu", "sv", "da", "no",
    "fi", "tr", "id", "vi", "hr", "sl", "lt", "lv", "et", "ru", "uk", "bg", "sr", "ar", "fa", "ur",
];

type Odds = [f32; LANGUAGES.len()];

/// The table's rows. Sequences share rows by hash, which keeps the table at 128 KB.
pub const BUCKETS: usize = 4096;

/// A cost is a negative log probability, in steps this fine so that it fits a byte.
pub const COST_PER_NAT: f32 = 16.0;

/// Visits the row of each three letters in a lower-case word, and of each letter outside ASCII.
pub fn for_each_bucket(word: &str, mut visit: impl FnMut(usize)) {
    let bucket =
        |sequence: u64| (sequence.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 40) as usize % BUCKETS;
    let (mut first, mut second) = (0, u64::from(' '));
    for letter in word.chars().chain([' ']) {
        let third = u64::from(letter);
        visit(bucket(first << 42 | second << 21 | third));
        if !letter.is_ascii() {
            visit(bucket(third));
        }
        (first, second) = (second, third);
    }
}

/// Generated from CLDR: a row for each bucket, and a cost for each language.
static COSTS: LazyLock<Vec<u8>> = LazyLock::new(|| packed::bytes!("ngrams.bin"));
/// Overlapping sequences are not independent, and names are unlike the table's words. Dividing the
/// evidence by this makes the probabilities about right.
const TEMPERATURE: f32 = 2.5;

pub fn column_of(language: &str) -> Option<usize> {
    let language = if matches!(language, "nb" | "nn") { "no" } else { language };
    LANGUAGES.iter().position(|&known| known == language)
}

/// How well `text` suits each language, from 0 to 1: its likelihood over that of the likeliest one.
pub fn suitabilities(text: &str) -> Odds {
    let rows = COSTS.as_chunks::<{ LANGUAGES.len() }>().0;
    let mut costs = [0u32; LANGUAGES.len()];
    for word in text.to_lowercase().split(|c: char| !c.is_alphabetic()).filter(|w| !w.is_empty()) {
        for_each_bucket(word, |bucket| {
            let row = costs.iter_mut().zip(rows[bucket]);
            row.for_each(|(sum, cost)| *sum = sum.saturating_add(cost.into()));
        });
    }
    let least = costs.iter().copied().min().unwrap_or(0);
    costs.map(|cost| (-((cost - least) as f32) / (COST_PER_NAT * TEMPERATURE)).exp())
}

/// How common tags in each language are, if those in the target language count as 1. Any tagger may
/// use English, and most Cyrillic tags are Russian. An unlisted language has [`SMALL_LANGUAGE`].
const PRIORS: [(&str, f32); 9] = [
    ("en", 3.0),
    ("ru", 5.0),
    ("ar", 2.0),
    ("de", 1.0),
    ("es", 1.0),
    ("fr", 1.0),
    ("it", 1.0),
    ("pt", 0.7),
    ("nl", 0.3),
];
const SMALL_LANGUAGE: f32 = 0.1;
/// The probability that a name has a generic word of another language, or a filler such as "de".
const FOREIGN_WORD: f32 = 0.02;
const FOREIGN_FILLER: f32 = 0.1;
/// Letter sequences say little of proper names, so no language is ruled out by them alone.
const LEAST_SUITABILITY: f32 = 0.002;
/// In a tag without spaces, a word of this length counts only at an end of the tag. A longer word
/// counts anywhere.
const SHORT_WORD: usize = 4;

/// These put the generic word first. German and its like put it last, but with no space.
pub const HEAD_FIRST: [&str; 6] = ["fr", "es", "it", "pt", "ca", "ro"];
/// English is the first of [`LANGUAGES`].
const ENGLISH: u32 = 1;

/// The probability that a tag is in the language of `column`, and whether it has a generic word. A proper
/// name alone is no language's. `edges` has a bit for each of `letters` that starts a word, and for their end.
pub fn weigh(letters: &[char], edges: u128, mut odds: Odds, column: usize) -> (f32, bool) {
    for (at, odds) in odds.iter_mut().enumerate() {
        let prior =
            PRIORS.iter().find(|own| own.0 == LANGUAGES[at]).map_or(SMALL_LANGUAGE, |own| own.1);
        *odds = odds.max(LEAST_SUITABILITY) * if at == column { prior.max(1.0) } else { prior };
    }
    let is_edge = |at: usize| edges >> at & 1 == 1;
    let (mut at, mut last_end, mut has_word) = (0, None, false);
    while at < letters.len() {
        let follows_word = last_end == Some(at);
        let is_sure = |len: usize, word: WordLanguages| match (is_edge(at), is_edge(at + len)) {
            (true, true) => true,
            // Once a tag has lost its spaces, a filler is one only right after another word.
            _ if word.is_filler => follows_word && len > 1 && !is_edge(at + len),
            (starts, ends) => {
                len > SHORT_WORD || (len == SHORT_WORD && (starts || ends || follows_word))
            }
        };
        let Some((len, word)) =
            languages_at(&letters[at..]).filter(|&(len, word)| is_sure(len, word)).last()
        else {
            at += 1;
            continue;
        };
        let factor = if word.is_filler { FOREIGN_FILLER } else { FOREIGN_WORD };
        let lacking = odds.iter_mut().enumerate().filter(|(bit, _)| word.languages >> bit & 1 == 0);
        lacking.for_each(|(_, odds)| *odds *= factor);
        // "Station" is French too, but "Shifen Station" is not.
        if !has_word && at > 0 && at + len == letters.len() && word.languages & ENGLISH != 0 {
            let others = odds.iter_mut().zip(LANGUAGES).skip(1);
            let unlike = others.filter(|other| is_edge(at) || HEAD_FIRST.contains(&other.1));
            unlike.for_each(|other| *other.0 *= FOREIGN_WORD);
        }
        has_word |= !word.is_filler;
        at += len;
        last_end = Some(at);
    }
    (odds[column] / odds.iter().sum::<f32>().max(f32::MIN_POSITIVE), has_word)
}
