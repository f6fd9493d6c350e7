//! Keeps a composed name from being damaged, whatever the known pairs have taught.

use hashbrown::HashSet;

use super::{
    letters::{TrainingPair, base_letter, key_of, plain, symbols, words},
    ruled::RuleBook,
};
use crate::{
    names::{Script, is_in_word},
    text::pair_key,
    translate::{
        feature::FeatureKind,
        spelling::{TagProfile, is_english_word, is_generic_word},
    },
};

/// A word in capitals that is no longer than this is an abbreviation.
const LONGEST_INITIALS: usize = 4;

/// The words of the known translations: each by itself, and with the kinds of feature that have it.
#[derive(Default)]
pub struct Vocabulary(HashSet<u64>);

impl Vocabulary {
    pub fn add(&mut self, pair: &TrainingPair) {
        let keys = words(&pair.written.text).map(key_of);
        self.0.extend(keys.flat_map(|key| [key, pair_key(key, pair.kind.group())]));
    }

    pub fn has(&self, word: &str) -> bool {
        self.0.contains(&key_of(word))
    }

    /// Mends the capitals of a spelling that was put together from parts: "NishiUrawa", "TelecomCenter".
    pub fn with_capitals_mended(&self, text: &str) -> String {
        let mut mended = String::with_capacity(text.len());
        for piece in text.split_inclusive(|letter| !is_in_word(letter)) {
            let mut is_after_small = false;
            for (at, letter) in piece.char_indices() {
                let is_stray = is_after_small && letter.is_uppercase() && !self.has(piece);
                let starts_word = is_stray && words(&piece[at..]).any(is_english_word);
                mended.extend(starts_word.then_some(' '));
                match (is_stray && !starts_word, mended.is_empty()) {
                    (true, _) => mended.extend(letter.to_lowercase()),
                    (_, true) if letter < 'ა' => mended.extend(letter.to_uppercase()),
                    _ => mended.push(letter),
                }
                is_after_small = mended.ends_with(char::is_lowercase);
            }
        }
        mended.replace("  ", " ")
    }

    /// A test of whether a spelling of `name` is fit to print.
    pub fn proofreader<'a>(
        &'a self,
        name: &'a [char],
        kind: FeatureKind,
        book: &'a RuleBook,
    ) -> impl Fn(&str) -> bool + use<'a> {
        let (own, reading) = (name.iter().collect::<String>(), book.transcriber.latin(name).text);
        let sounds: String = reading.chars().filter_map(plain).collect();
        let script = Script::of(&own);
        move |text| {
            let is_said = |word: &str| sounds.contains(&word.to_lowercase());
            // "Station" is no part of a shop's name, however many stations have it.
            let is_invented = |word: &str| {
                kind.group() != 0
                    && is_generic_word(word)
                    && !self.0.contains(&pair_key(key_of(word), kind.group()))
                    && !is_said(word)
                    && book.generic_cut(name, kind).stem(name) == name
                    && !book.generics.is_word(name)
                    && !TagProfile::new(&own, "en").form.is_place_like
            };
            let lacks_vowel = |word: &str| {
                word.chars().all(|c| c.is_ascii_alphabetic() && !"aeiouyAEIOUY".contains(c))
                    && !self.has(word)
                    && (script.omits_vowels() || !is_said(word))
            };
            let is_latin = |word: &&str| {
                script != Script::LATIN && word.bytes().all(|it| it.is_ascii_lowercase())
            };
            let count = |mark| text.matches(mark).count();
            key_of(text) != 0
                && numbers(&reading).all(|number| numbers(text).any(|it| it == number))
                && words(&own).filter(is_latin).all(|word| text.to_lowercase().contains(word))
                && !words(text).any(|word| is_invented(word) || lacks_vowel(word))
                && count('(') == count(')')
                && count('"') % 2 == 0
        }
    }
}

fn numbers(text: &str) -> impl Iterator<Item = &str> {
    text.split(|letter: char| !letter.is_ascii_digit()).filter(|digits| !digits.is_empty())
}

/// The words whose case a spelling takes from `name`, as they are to be written: those in Latin letters,
/// initials, and small words such as "na" in Rostov-na-Donu.
pub fn own_words(name: &str, book: &RuleBook) -> Vec<String> {
    let written = |word: &str| {
        if word.chars().all(|letter| base_letter(letter).is_ascii()) {
            let has_case = name.contains(char::is_uppercase);
            return has_case.then(|| word.to_owned());
        }
        let (is_small, symbols) = (!word.contains(char::is_uppercase), symbols(word));
        let is_initials =
            !word.contains(char::is_lowercase) && (2..=LONGEST_INITIALS).contains(&symbols.len());
        let has_case =
            word.to_uppercase() != word.to_lowercase() && name.contains(char::is_uppercase);
        let is_kept = has_case && (is_small || is_initials) && !book.generics.is_word(&symbols);
        let reading = is_kept.then(|| book.transcriber.readings(&symbols).pop())??.text;
        Some(if is_small { reading } else { reading.to_uppercase() })
    };
    words(name).filter_map(written).collect()
}

/// Writes each of the `own` words as it is given, except that one without capitals cannot come first.
pub fn with_words(text: &str, own: &[String]) -> String {
    let restore = |(at, piece): (usize, &str)| {
        let word = piece.trim_end_matches(|letter| !is_in_word(letter));
        let fits = |own: &&String| {
            key_of(own) == key_of(word) && (at > 0 || own.contains(char::is_uppercase))
        };
        [own.iter().find(fits).map_or(word, |own| own), &piece[word.len()..]].concat()
    };
    text.split_inclusive(|letter| !is_in_word(letter)).enumerate().map(restore).collect()
}
