//! The two sides of a pair, reduced to what is compared: a name's symbols and a translation's letters.

use hashbrown::HashMap;
use smallvec::SmallVec;
use unicode_normalization::{UnicodeNormalization, char::decompose_canonical};

use crate::{
    names::{Key, is_in_word},
    text::{Rules, fold, hash, pair_key},
    translate::feature::FeatureKind,
};

/// A longer name is a description, and no spelling of it would be exactly right.
pub const MAX_SYMBOLS: usize = 48;

/// In a reading, these part two syllables and two words. A map's `Orthography` says how to write them.
pub const SYLLABLE_JOINT: char = '\u{1}';
pub const WORD_JOINT: char = '\u{2}';

/// A name's folded characters, with its spaces and punctuation.
pub type Symbols = SmallVec<[char; 16]>;

pub fn symbols(name: &str) -> Symbols {
    let mut symbols = Symbols::new();
    for symbol in fold(Rules::CURRENT, name.trim()) {
        let symbol = match symbol {
            '\u{301}' => continue,
            'ά'..='ί' | 'ό'..='ώ' => base_letter(symbol),
            '々' => symbols.last().copied().unwrap_or(symbol),
            '’' | '‘' | '`' | '׳' => '\'',
            '‐'..='—' | '־' => '-',
            '«' | '»' | '“' | '”' | '„' | '「' | '」' => '"',
            '、' | '،' => ',',
            '・' => ' ',
            _ if symbol.is_whitespace() => ' ',
            _ => symbol,
        };
        // Syllables need no space before a number, or beside a Latin word. Their readings do.
        let last = symbols.last().copied().unwrap_or(' ');
        if (is_syllabic(last) && symbol.is_ascii_alphanumeric())
            || (last.is_ascii_alphabetic() && is_syllabic(symbol))
        {
            symbols.push(' ');
        }
        if symbol != ' ' || symbols.last() != Some(&' ') {
            symbols.push(symbol);
        }
    }
    symbols
}

pub fn words(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.split(|letter| !is_in_word(letter)).filter(|word| !word.is_empty())
}

/// Whether it is kana, Han or Hangul, and so a whole syllable.
pub fn is_syllabic(symbol: char) -> bool {
    symbol >= '\u{3040}'
}

/// Whether it is syllabic, Thai or Lao, so that a word may end at it without a space.
pub fn is_unspaced(symbol: char) -> bool {
    is_syllabic(symbol) || ('\u{e00}'..'\u{f00}').contains(&symbol)
}

/// Whether a word may end or start before `at`, for all that the spaces tell.
pub fn is_edge(name: &[char], at: usize) -> bool {
    let is_closed =
        |symbol: Option<&char>| symbol.is_none_or(|&c| !is_in_word(c) || is_unspaced(c));
    is_closed(name.get(at)) || is_closed(name.get(at.wrapping_sub(1)))
}

/// A text's [`plain`] letters.
pub fn plain_letters(text: &str) -> Symbols {
    text.chars().filter_map(plain).collect()
}

pub fn hash_of(symbols: &[char]) -> u64 {
    symbols.iter().fold(0, |hash, &symbol| pair_key(hash, symbol.into()))
}

pub fn base_letter(letter: char) -> char {
    let mut base = None;
    decompose_canonical(letter, |part| base = base.or(Some(part)));
    base.unwrap_or(letter)
}

/// Unicode does not count a stroke as an accent, but people who leave out one leave out the other.
pub fn without_accent(letter: char) -> char {
    let stroked = "ĐđŁłØø".chars().position(|stroked| stroked == letter);
    stroked.map_or(base_letter(letter), |at| b"DdLlOo"[at].into())
}

/// What a translation's character counts as: lower case, without an accent, and nothing at all for
/// a space, a hyphen or the like.
#[inline]
pub fn plain(letter: char) -> Option<char> {
    match letter {
        '\0'..=' ' | '-' | '\'' | '.' | ',' | '`' | '"' => None,
        'а'..='џ' => Some(letter),
        '!'..='~' => Some(letter.to_ascii_lowercase()),
        '\u{a0}' | '·' | '\u{2b9}'..='\u{36f}' | '‐'..='‟' | '・' => None,
        '\u{c0}'..'\u{400}' | '\u{1e00}'..'\u{2000}' => base_letter(letter).to_lowercase().next(),
        _ => letter.to_lowercase().next(),
    }
}

/// A text's [`Key`], as a number to hash further.
pub fn key_of(text: &str) -> u64 {
    Key::of(text).unwrap_or_default().0
}

/// A known pair, ready to learn from.
pub struct TrainingPair {
    pub name: Symbols,
    pub written: KnownText,
    pub kind: FeatureKind,
}

/// A known translation.
pub struct KnownText {
    pub text: String,
    /// Its [`plain`] letters.
    pub letters: Vec<char>,
    /// Where each of those starts in `text`, and where it ends.
    spans: Vec<(u16, u16)>,
}

impl KnownText {
    /// `None` if it is too long to be a translation of [`MAX_SYMBOLS`].
    pub fn new(text: &str) -> Option<Self> {
        let text: String = text.trim().nfd().filter(|&mark| mark != '\u{301}').nfc().collect();
        if text.chars().count() > 2 * MAX_SYMBOLS {
            return None;
        }
        let letters = text.char_indices().filter_map(|(at, letter)| {
            Some((plain(letter)?, (at as u16, (at + letter.len_utf8()) as u16)))
        });
        let (letters, spans) = letters.unzip();
        Some(Self { text, letters, spans })
    }

    /// The text from the end of the letter before `start` to the end of the one before `end`.
    pub fn with_gap(&self, start: usize, end: usize) -> &str {
        let after = |count: usize| count.checked_sub(1).map_or(0, |last| self.spans[last].1.into());
        &self.text[after(start)..after(end)]
    }

    /// The text before the letters from `start` to `end`, their own, and that after them.
    pub fn split(&self, start: usize, end: usize) -> [&str; 3] {
        let (from, to) = (self.spans[start].0.into(), self.spans[end - 1].1.into());
        [&self.text[..from], &self.text[from..to], &self.text[to..]]
    }

    /// Where `letters` first occur.
    pub fn find(&self, letters: &[char]) -> Option<usize> {
        (!letters.is_empty())
            .then(|| self.letters.windows(letters.len()).position(|run| run == letters))?
    }
}

/// For each key, the text that has most votes. Of texts that tie, the first to get there wins.
#[derive(Default)]
pub struct Votes {
    votes: HashMap<u64, u32>,
    leaders: HashMap<u64, Leader>,
}

#[derive(Default)]
pub struct Leader {
    pub text: String,
    pub votes: u32,
    /// The votes for all texts.
    pub turnout: u32,
}

impl Votes {
    pub fn vote(&mut self, key: u64, text: &str) {
        let votes = self.votes.entry(pair_key(key, hash(text.as_bytes()))).or_default();
        let leader = self.leaders.entry(key).or_default();
        *votes += 1;
        leader.turnout += 1;
        if *votes > leader.votes {
            leader.votes = *votes;
            text.clone_into(&mut leader.text);
        }
    }

    pub fn leader(&self, key: u64) -> Option<&Leader> {
        self.leaders.get(&key)
    }
}
