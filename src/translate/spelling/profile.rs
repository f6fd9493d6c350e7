//! Reads a tag once, for all the comparisons that it takes part in.

use std::ops::Range;

use smallvec::SmallVec;

use super::{
    characters::{Character, character},
    english::{self, EnglishKind, stem_sense},
    generic_words::{self, WordRole},
    language::{column_of, suitabilities, weigh},
    sound::{Mask, SoundPlaces, Sounds, for_each_letter, for_each_sound, span},
};
use crate::names::{Romanised, Script, han};

/// In an alphabet, a word this short also turns up by chance inside other words.
const SHORT_WORD: usize = 4;

/// A tag's sounds, meanings and language. Every mask has a bit for each of its sounds.
#[derive(Default)]
pub struct TagProfile {
    pub script: Script,
    pub(super) letters: String,
    pub(super) sounds: Sounds,
    pub(super) places: SoundPlaces,
    pub(super) all: Mask,
    pub(super) word_starts: Mask,
    /// Its letters, if any is a Han character and so can be read in several ways.
    pub(super) syllables: Vec<HanSyllable>,
    pub(super) senses: Vec<Sense>,
    /// A bit for each sense's number modulo 64, which rules out most pairs at once.
    pub(super) sense_filter: u64,
    /// The glossary words that it surely has, and that no longer one includes.
    pub(super) generics: SmallVec<[(WordRole, Mask); 2]>,
    /// What is made of English words.
    pub(super) english: Mask,
    pub form: TagTraits,
}

/// What a tag looks like, whatever name it is compared with.
#[derive(Default)]
pub struct TagTraits {
    pub sounds: u32,
    /// A hash of its digits, which is 0 if it has none.
    pub digits: u32,
    /// How well it suits the target language, from 0 to 1, by its letter sequences.
    pub suitability: f32,
    /// The same, by a dictionary if the target is English.
    pub fluency: f32,
    /// It is one ordinary word, or only generic ones.
    pub is_common_word: bool,
    /// It is a proper name that English dictionaries list, and the target is English.
    pub is_listed_name: bool,
    /// The target is English, and it has a word that is known to be another language's.
    pub has_foreign_word: bool,
    /// The probability that it is in the target language, given that it is in that script.
    pub in_language: f32,
    /// It has a generic word of some language, and so is more than a proper name.
    pub has_language: bool,
    /// It reads like a photo's title: "Hollywood Road at Night".
    pub is_caption: bool,
    /// The target is English, and it has an accent.
    pub has_foreign_letter: bool,
    /// It has a generic word for a kind of place, and other words too.
    pub is_place_like: bool,
    /// It is written in the target language's words, if it is in its script. A listed name may be any
    /// language's.
    pub seems_native: bool,
}

pub(super) struct HanSyllable {
    pub mask: Mask,
    pub character: Option<&'static Character>,
}

#[derive(Clone, Copy)]
pub(super) struct Sense {
    pub number: u32,
    pub mask: Mask,
}

/// From this fluency on, a tag is taken to be in the target language.
const FLUENT: f32 = 0.85;
/// No more letters can have a place in a [`Mask`].
const MAX_LETTERS: usize = Mask::BITS as usize;
/// For a language without statistics. Most such have a script to themselves, so the tag is likely theirs.
const UNKNOWN_SUITABILITY: f32 = 0.9;

/// The most probability that a proper name in Latin letters is in the target language, if it has no
/// generic word to show that.
const WITHOUT_EVIDENCE: f32 = 0.15;
/// The words that make an English tag a photo's title.
const CAPTION_WORDS: [&str; 9] =
    ["at", "in", "from", "by", "with", "near", "during", "after", "before"];

/// A tag's letters, with the sounds of each.
#[derive(Default)]
struct TagLetters {
    letters: SmallVec<[char; 32]>,
    masks: SmallVec<[Mask; 32]>,
    /// A bit for each letter that starts a word, and for the end.
    edges: u128,
}

impl TagLetters {
    fn mask(&self, range: Range<usize>) -> Mask {
        self.masks[range].iter().fold(0, |all, mask| all | mask)
    }

    fn is_edge(&self, at: usize) -> bool {
        self.edges >> at & 1 == 1
    }
}

impl TagProfile {
    /// `language` is the target's code.
    pub fn new(text: &str, language: &str) -> Self {
        let mut letters = TagLetters::default();
        for_each_letter(text, |letter, starts_word| {
            if letters.letters.len() < MAX_LETTERS {
                letters.edges |= u128::from(starts_word) << letters.letters.len();
                let repeated = letters.letters.last().filter(|_| letter == '々');
                letters.letters.push(*repeated.unwrap_or(&letter));
            }
        });
        letters.edges |= 1 << letters.letters.len();

        let (script, joined) = (Script::of(text), letters.letters.iter().collect());
        let mut profile = Self { script, letters: joined, ..Self::default() };
        profile.hear(&mut letters);
        profile.read_han(&letters);
        let (column, suitabilities) = (column_of(language), suitabilities(text));
        let weigh = |column| weigh(&letters.letters, letters.edges, suitabilities, column);
        let (probability, has_word) = match column {
            _ if !script.is_shared() => (1.0, false),
            Some(column) => weigh(column),
            // For a language without statistics, a known generic word is some other language's.
            None if script == Script::LATIN && weigh(0).1 => (0.0, true),
            None if script == Script::LATIN => (WITHOUT_EVIDENCE, false),
            None => (UNKNOWN_SUITABILITY, false),
        };
        let is_bare = profile.script == Script::LATIN && !has_word;
        let words = profile.read_english(&letters);
        let foreign = profile.read_glossary(&letters);
        profile.sense_filter = profile.senses.iter().fold(0, |all, s| all | 1 << (s.number % 64));
        profile.word_starts = (0..letters.letters.len())
            .filter(|&at| letters.is_edge(at))
            .filter_map(|at| letters.masks[at..].iter().find(|&&mask| mask != 0))
            .fold(0, |starts, mask| starts | mask & mask.wrapping_neg());

        let is_english = language == "en";
        let suitability = match column {
            Some(_) if has_word && !is_english => probability.sqrt(),
            Some(column) => suitabilities[column].sqrt(),
            None => UNKNOWN_SUITABILITY,
        };
        let english = profile.share(profile.english).powi(2);
        let generic = profile.generics.iter().fold(0, |all, (_, mask)| all | mask);
        let whole_word = words.filter(|_| profile.english == profile.all);
        let digits = letters.letters.iter().filter_map(|letter| letter.to_digit(10));
        let is_head = |it: &(WordRole, Mask)| it.0 == WordRole::Head && it.1 != profile.all;
        profile.form = TagTraits {
            sounds: profile.all.count_ones(),
            digits: digits.fold(0, |hash, digit| hash.wrapping_mul(11).wrapping_add(digit + 1)),
            suitability,
            fluency: if is_english { english } else { suitability.powi(2) },
            is_common_word: whole_word.is_some_and(|kind| kind != EnglishKind::Name)
                || (profile.generics.len() == 1 && generic == profile.all),
            is_listed_name: is_english && whole_word == Some(EnglishKind::Name),
            has_foreign_word: is_english && foreign,
            in_language: if is_bare { probability * WITHOUT_EVIDENCE } else { probability },
            has_language: has_word,
            is_caption: is_english
                && text.to_lowercase().split(' ').skip(1).any(|it| CAPTION_WORDS.contains(&it)),
            has_foreign_letter: is_english
                && text.contains(|c: char| !c.is_ascii() && c.is_alphabetic()),
            is_place_like: profile.generics.iter().any(is_head),
            seems_native: false,
        };
        let form = &mut profile.form;
        form.seems_native = (form.fluency >= FLUENT && !form.is_listed_name)
            || (is_english && form.is_place_like && !foreign);
        if !is_english {
            profile.english = 0;
        }
        profile
    }

    /// Whether either's letters are a run of the other's.
    pub fn overlaps(&self, other: &Self) -> bool {
        self.letters.contains(&other.letters) || other.letters.contains(&self.letters)
    }

    pub(super) fn share(&self, mask: Mask) -> f32 {
        mask.count_ones() as f32 / self.all.count_ones().max(1) as f32
    }

    fn hear(&mut self, letters: &mut TagLetters) {
        let Romanised { latin, origins } = Romanised::new(&letters.letters);
        letters.masks.resize(letters.letters.len(), 0);
        for_each_sound(&latin, |at, sound| {
            if self.sounds.last() != Some(&sound) {
                // One place stays free, for a match to end at.
                if self.sounds.len() == MAX_LETTERS - 1 {
                    return;
                }
                self.places.0[usize::from(sound)] |= 1 << self.sounds.len();
                self.sounds.push(sound);
            }
            letters.masks[usize::from(origins[at])] |= 1 << (self.sounds.len() - 1);
        });
        self.all = span(0, self.sounds.len());
    }

    fn read_han(&mut self, letters: &TagLetters) {
        if !letters.letters.iter().copied().any(han::is_unified) {
            return;
        }
        for (&letter, &mask) in letters.letters.iter().zip(&letters.masks) {
            let character = character(letter);
            let senses = character.iter().flat_map(|character| &character.senses);
            self.senses.extend(senses.map(|&number| Sense { number, mask }));
            self.syllables.push(HanSyllable { mask, character });
        }
    }

    /// Marks its English words, and returns their kind if there is only one.
    fn read_english(&mut self, letters: &TagLetters) -> Option<EnglishKind> {
        let (mut count, mut last, mut start) = (0, None, 0);
        for end in 1..=letters.letters.len() {
            let is_latin = |at: usize| letters.letters[at].is_ascii_lowercase();
            if !letters.is_edge(end) && is_latin(end) == is_latin(start) {
                continue;
            }
            if is_latin(start) {
                let bytes: SmallVec<[u8; 32]> =
                    letters.letters[start..end].iter().map(|&c| c as u8).collect();
                for word in english::words(&bytes) {
                    let range = start + word.letters.start..start + word.letters.end;
                    let stem =
                        str::from_utf8(&bytes[word.letters.start..][..word.stem]).unwrap_or("");
                    let mask = letters.mask(range);
                    let senses =
                        [stem_sense(stem)].into_iter().chain(generic_words::senses_of(stem));
                    self.senses.extend(senses.map(|number| Sense { number, mask }));
                    self.english |= mask;
                    (count, last) = (count + 1, Some(word.kind));
                }
            }
            start = end;
        }
        last.filter(|_| count == 1)
    }

    /// Returns whether it has a generic word that is not English.
    fn read_glossary(&mut self, letters: &TagLetters) -> bool {
        let mut sure = SmallVec::<[(Range<usize>, WordRole, bool); 4]>::new();
        generic_words::scan(&letters.letters, |range, entries| {
            let mask = letters.mask(range.clone());
            let (starts, ends) = (letters.is_edge(range.start), letters.is_edge(range.end));
            let is_syllabic = letters.letters[range.start] >= '\u{3000}';
            let is_sure = match range.len() {
                1 if is_syllabic => ends,
                _ if is_syllabic => true,
                ..SHORT_WORD => starts && ends,
                SHORT_WORD => starts || ends,
                _ => true,
            };
            let meaningful = entries.iter().filter(|entry| entry.role != WordRole::Filler);
            let meaningful = meaningful.filter(|_| is_sure || is_syllabic || range.len() > 2);
            self.senses.extend(meaningful.map(|entry| Sense { number: entry.sense, mask }));
            // A word with several roles takes its last, which asks the least of a translation.
            if let Some(entry) = entries.last().filter(|_| is_sure) {
                sure.push((range, entry.role, entries.iter().any(|entry| entry.is_english)));
            }
        });
        let mut has_foreign_word = false;
        for (range, role, is_english) in &sure {
            let includes = |other: &Range<usize>| {
                other != range && other.start <= range.start && range.end <= other.end
            };
            let mask = letters.mask(range.clone());
            let is_within_english =
                !is_english && mask & self.english == mask && self.english == self.all;
            if !sure.iter().any(|other| includes(&other.0)) && !is_within_english {
                self.generics.push((*role, mask));
                has_foreign_word |= !is_english && *role != WordRole::Filler;
            }
        }
        has_foreign_word
    }
}
