//! The evidence that a tag is in one of the languages that share its script.
//!
//! P(language | tag) is in proportion to how often people tag in it, how well the tag's letter
//! sequences suit it, and a factor for each generic word of the tag that it does not have. So
//! "jardinduluxembourg" is French by "jardin" and "du", and "altardepérgamo" is not.

use std::sync::LazyLock;

use hashbrown::HashMap;

use super::{letters::for_each_letter, ngrams::LANGUAGES};
use crate::{names::packed, text::pair_key};

/// Tags in each language, beside 1 for the target. Any tagger may use English, and most Cyrillic
/// tags are Russian. A language that is not listed has [`SMALL_LANGUAGE`].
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
/// That a name has a generic word, or a word such as "de", that is not its language's.
const FOREIGN_WORD: f32 = 0.02;
const FOREIGN_FILLER: f32 = 0.1;
/// Letter sequences say little of proper names, so no language is ruled out by them alone.
const LEAST_SUITABILITY: f32 = 0.002;
/// Within a run of letters, a word this long is there by chance only in the middle, and a longer
/// one hardly at all.
const SHORT_WORD: usize = 4;

/// These put the generic word first. German and its like put it last, but with no space.
pub const HEAD_FIRST: [&str; 6] = ["fr", "es", "it", "pt", "ca", "ro"];
/// English is the first of [`LANGUAGES`].
const ENGLISH: u32 = 1;

#[derive(Clone, Copy, Default)]
struct Word {
    /// A bit for each of [`LANGUAGES`]. It is 0 for the mere beginning of a word.
    languages: u32,
    is_filler: bool,
}

/// `tools/tables/word_languages.rs` describes the table.
static WORDS: LazyLock<HashMap<u64, Word>> = LazyLock::new(|| {
    let mut words = HashMap::<u64, Word>::new();
    for line in packed::text!("word_languages.txt").lines() {
        let [word, role, bits] = line.split(' ').collect::<Vec<_>>()[..] else { continue };
        let mut key = 0;
        for_each_letter(word, |letter, _| {
            key = pair_key(key, letter.into());
            words.entry(key).or_default();
        });
        words.insert(
            key,
            Word { languages: u32::from_str_radix(bits, 16).unwrap_or(0), is_filler: role == "f" },
        );
    }
    words
});

pub struct Evidence {
    /// That the tag is in the language asked about.
    pub probability: f32,
    /// Whether it has a generic word. A proper name alone is no language's.
    pub has_word: bool,
}

/// `edges` has a bit for each of `letters` that starts a word, and for their end.
pub fn weigh(
    letters: &[char],
    edges: u128,
    mut odds: [f32; LANGUAGES.len()],
    column: usize,
) -> Evidence {
    for (at, odds) in odds.iter_mut().enumerate() {
        let prior =
            PRIORS.iter().find(|own| own.0 == LANGUAGES[at]).map_or(SMALL_LANGUAGE, |own| own.1);
        *odds = odds.max(LEAST_SUITABILITY) * if at == column { prior.max(1.0) } else { prior };
    }
    let is_edge = |at: usize| edges >> at & 1 == 1;
    let (mut at, mut last_end, mut has_word) = (0, None, false);
    while at < letters.len() {
        let follows_word = last_end == Some(at);
        let is_sure = |len: usize, word: Word| match (is_edge(at), is_edge(at + len)) {
            (true, true) => true,
            // Once a tag has lost its spaces, a filler is one only right after another word.
            _ if word.is_filler => follows_word && len > 1 && !is_edge(at + len),
            (starts, ends) => {
                len > SHORT_WORD || (len == SHORT_WORD && (starts || ends || follows_word))
            }
        };
        let Some((len, word)) =
            words_at(&letters[at..]).filter(|&(len, word)| is_sure(len, word)).last()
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
            others
                .filter(|other| is_edge(at) || HEAD_FIRST.contains(&other.1))
                .for_each(|other| *other.0 *= FOREIGN_WORD);
        }
        has_word |= !word.is_filler;
        at += len;
        last_end = Some(at);
    }
    Evidence {
        probability: odds[column] / odds.iter().sum::<f32>().max(f32::MIN_POSITIVE),
        has_word,
    }
}

/// The words that `letters` start with, the shortest first.
fn words_at(letters: &[char]) -> impl Iterator<Item = (usize, Word)> {
    let found = letters.iter().scan(0, |key, &letter| {
        *key = pair_key(*key, letter.into());
        WORDS.get(key).copied()
    });
    (1..).zip(found).filter(|(_, word)| word.languages != 0)
}
