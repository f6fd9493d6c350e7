use smallvec::SmallVec;

use super::{
    characters::Character,
    glossary::Role,
    sound::{Mask, Places, Sounds},
};
use crate::names::{Romanised, Script};

/// In an alphabet, a word this short also turns up by chance inside other words.
pub(super) const SHORT_WORD: usize = 4;

/// What one tag's letters tell, worked out once for all the comparisons that it takes part in.
/// Every mask is over its sounds.
#[derive(Default)]
pub struct Profile {
    pub script: Script,
    pub(super) letters: String,
    pub(super) sounds: Sounds,
    pub(super) places: Places,
    pub(super) all: Mask,
    pub(super) word_starts: Mask,
    /// Its letters, if any is a Han character and so can be read in several ways.
    pub(super) syllables: Vec<Syllable>,
    pub(super) senses: Vec<Sense>,
    /// A bit for each sense's number modulo 64, which rules out most pairs at once.
    pub(super) sense_filter: u64,
    /// The glossary words that it surely has, and that no longer one includes.
    pub(super) generics: SmallVec<[(Role, Mask); 2]>,
    pub(super) fillers: SmallVec<[Mask; 2]>,
    /// What is made of English words.
    pub(super) english: Mask,
    /// Its photos are from Japan, where a Han character is never read in Chinese.
    pub is_from_japan: bool,
    pub form: Form,
}

/// What a tag looks like, whatever name it is compared with.
#[derive(Default)]
pub struct Form {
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
    /// It has a word that is known to be another language's.
    pub has_foreign_word: bool,
    /// That it is in the target language, if it is in its script. It is 1 where no other language
    /// has that script.
    pub in_language: f32,
    /// It has a generic word of some language, and so is more than a proper name.
    pub has_language: bool,
    /// It goes on as a photo's title does: "Hollywood Road at Night".
    pub is_caption: bool,
    /// The target is English, and it has an accent.
    pub has_foreign_letter: bool,
    /// It says what kind of place it is, and more.
    pub is_place_like: bool,
    /// It is written in the target language's words, if it is in its script. A listed name may be any
    /// language's.
    pub seems_native: bool,
}

#[derive(Clone, Copy)]
pub enum End {
    Start,
    Finish,
}

pub(super) struct Syllable {
    pub mask: Mask,
    pub character: Option<&'static Character>,
}

#[derive(Clone, Copy)]
pub(super) struct Sense {
    pub number: u32,
    pub mask: Mask,
}

impl Profile {
    /// Whether either's letters are a run of the other's.
    pub fn overlaps(&self, other: &Self) -> bool {
        self.letters.contains(&other.letters) || other.letters.contains(&self.letters)
    }

    /// Whether its photos are from Japan, and `other` is how Mandarin reads it. In the coarse sounds,
    /// that may pass for a Japanese reading: 嵐山 is Lanshan, and can be Ranzan.
    pub fn is_misread_as(&self, other: &Self) -> bool {
        let letters = || self.letters.chars().collect::<Vec<_>>();
        self.is_from_japan
            && self.script == Script::HAN
            && Romanised::new(&letters()).latin[..] == *other.letters.as_bytes()
    }

    /// Its beginnings and endings that are long enough to be words.
    pub fn ends(&self) -> impl Iterator<Item = (End, &str)> {
        let shortest = if self.letters.is_ascii() { SHORT_WORD } else { 1 };
        let halves = self.letters.char_indices().skip(1).map(|(at, _)| self.letters.split_at(at));
        let ends = halves.flat_map(|(start, end)| [(End::Start, start), (End::Finish, end)]);
        ends.filter(move |(_, letters)| letters.len() >= shortest)
    }

    pub(super) fn share(&self, mask: Mask) -> f32 {
        mask.count_ones() as f32 / self.all.count_ones().max(1) as f32
    }
}
