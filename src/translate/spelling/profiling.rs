//! Reads a tag into a [`Profile`].

use std::ops::Range;

use smallvec::SmallVec;

use super::{
    characters::character,
    english::{self, Kind, stem_sense},
    glossary::{self, Role},
    identify::{column_of, suitabilities},
    language::{self, Evidence},
    letters::for_each_letter,
    profile::{Form, Profile, SHORT_WORD, Sense, Syllable},
    sound::{Mask, for_each_sound, span},
};
use crate::names::{Romanised, Script, han};

/// From this fluency on, a tag is taken to be in the target language.
const FLUENT: f32 = 0.85;
/// No more letters can have a place in a [`Mask`].
const MAX_LETTERS: usize = Mask::BITS as usize;
/// For a language without statistics. Most such have a script to themselves, so the tag is likely theirs.
const UNKNOWN_SUITABILITY: f32 = 0.9;

/// A bare proper name in Latin letters is in the target language at most this often. Nothing in it says so.
const WITHOUT_EVIDENCE: f32 = 0.15;
/// The words that hang a circumstance on a name in an English title.
const CAPTION_WORDS: [&str; 9] =
    ["at", "in", "from", "by", "with", "near", "during", "after", "before"];

/// A tag's letters, with the sounds of each.
#[derive(Default)]
struct Letters {
    letters: SmallVec<[char; 32]>,
    masks: SmallVec<[Mask; 32]>,
    /// A bit for each letter that starts a word, and for the end.
    edges: u128,
}

impl Letters {
    fn mask(&self, range: Range<usize>) -> Mask {
        self.masks[range].iter().fold(0, |all, mask| all | mask)
    }

    fn is_edge(&self, at: usize) -> bool {
        self.edges >> at & 1 == 1
    }
}

impl Profile {
    /// `language` is the target's code.
    pub fn new(text: &str, language: &str) -> Self {
        let mut letters = Letters::default();
        for_each_letter(text, |letter, starts_word| {
            if letters.letters.len() < MAX_LETTERS {
                letters.edges |= u128::from(starts_word) << letters.letters.len();
                let repeated = letters.letters.last().filter(|_| letter == '々');
                letters.letters.push(*repeated.unwrap_or(&letter));
            }
        });
        letters.edges |= 1 << letters.letters.len();

        let mut profile = Self {
            script: Script::of(text),
            letters: letters.letters.iter().collect(),
            ..Self::default()
        };
        profile.hear(&mut letters);
        profile.read_han(&letters);
        let (column, suitabilities) = (column_of(language), suitabilities(text));
        let Evidence { probability, has_word } = match column {
            _ if !profile.script.is_shared() => Evidence { probability: 1.0, has_word: false },
            Some(column) => language::weigh(&letters.letters, letters.edges, suitabilities, column),
            // For a language without statistics, a known generic word is some other language's.
            None if profile.script == Script::LATIN => {
                let english = language::weigh(&letters.letters, letters.edges, suitabilities, 0);
                Evidence {
                    probability: if english.has_word { 0.0 } else { WITHOUT_EVIDENCE },
                    ..english
                }
            }
            None => Evidence { probability: UNKNOWN_SUITABILITY, has_word: false },
        };
        let is_bare = profile.script == Script::LATIN && !has_word;
        let words = profile.read_english(&mut letters);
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
        // Any tagger may use English, so it is the likeliest rival of every other language.
        let seems_english =
            !is_english && !has_word && profile.english == profile.all && words != Some(Kind::Name);
        let suitability = if seems_english { suitability / 2.0 } else { suitability };
        let generic = profile.generics.iter().fold(0, |all, (_, mask)| all | mask);
        let whole_word = words.filter(|_| profile.english == profile.all);
        let digits = letters.letters.iter().filter_map(|letter| letter.to_digit(10));
        profile.form = Form {
            sounds: profile.all.count_ones(),
            digits: digits.fold(0, |hash, digit| hash.wrapping_mul(11).wrapping_add(digit + 1)),
            suitability,
            fluency: if is_english { english } else { suitability.powi(2) },
            is_common_word: whole_word.is_some_and(|kind| kind != Kind::Name)
                || (profile.generics.len() == 1 && generic == profile.all),
            is_listed_name: is_english && whole_word == Some(Kind::Name),
            has_foreign_word: if is_english {
                foreign
            } else {
                seems_english && !foreign && suitability < 0.4
            },
            in_language: if is_bare { probability * WITHOUT_EVIDENCE } else { probability },
            has_language: has_word,
            is_caption: is_english
                && text
                    .split(' ')
                    .skip(1)
                    .any(|word| CAPTION_WORDS.iter().any(|own| own.eq_ignore_ascii_case(word))),
            has_foreign_letter: is_english
                && text.chars().any(|c| !c.is_ascii() && c.is_alphabetic()),
            is_place_like: profile
                .generics
                .iter()
                .any(|&(role, mask)| role == Role::Head && mask != profile.all),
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

    fn hear(&mut self, letters: &mut Letters) {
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

    fn read_han(&mut self, letters: &Letters) {
        if !letters.letters.iter().copied().any(han::is_unified) {
            return;
        }
        for (&letter, &mask) in letters.letters.iter().zip(&letters.masks) {
            let character = character(letter);
            let senses = character.iter().flat_map(|character| &character.senses);
            self.senses.extend(senses.map(|&number| Sense { number, mask }));
            self.syllables.push(Syllable { mask, character });
        }
    }

    /// Marks where its English words start, and returns their kind if there is only one.
    fn read_english(&mut self, letters: &mut Letters) -> Option<Kind> {
        let (mut count, mut last, mut start, mut edges) = (0, None, 0, 0);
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
                    if range.len() > SHORT_WORD {
                        edges |= 1 << range.start | 1 << range.end;
                    }
                    let mask = letters.mask(range);
                    self.senses.push(Sense { number: stem_sense(stem), mask });
                    self.senses
                        .extend(glossary::senses_of(stem).map(|number| Sense { number, mask }));
                    self.english |= mask;
                    (count, last) = (count + 1, Some(word.kind));
                }
            }
            start = end;
        }
        // Dictionary words found inside a word are guesses, unless they make up most of the tag.
        if self.share(self.english) > 0.5 {
            letters.edges |= edges;
        }
        last.filter(|_| count == 1)
    }

    /// Returns whether it has a generic word that is not English.
    fn read_glossary(&mut self, letters: &Letters) -> bool {
        let mut sure = SmallVec::<[(Range<usize>, Role, bool); 4]>::new();
        glossary::scan(&letters.letters, |range, entries| {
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
            for entry in entries {
                if entry.role == Role::Filler {
                    // Two letters start many words by chance: "el" in Elbbrücke, "of" in Hofkirche.
                    let is_chance = mask & 1 == 1
                        && range.len() <= 2
                        && letters.letters[range.start].is_ascii();
                    self.fillers.extend((!is_chance).then_some(mask));
                } else if is_sure || is_syllabic || range.len() > 2 {
                    self.senses.push(Sense { number: entry.sense, mask });
                }
            }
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
                has_foreign_word |= !is_english && *role != Role::Filler;
            }
        }
        has_foreign_word
    }
}
