//! The letters and the sounds that two tags are compared by.
//!
//! The alphabet of sounds is so coarse that the rival romanisations of a name mostly agree in it:
//! "Taipei" and "Taibei", "Tsim Sha" and "Zim Saa", "Pusan" and "Busan".

use smallvec::SmallVec;
use unicode_normalization::char::{decompose_canonical, is_combining_mark};

use crate::{
    names::{han, is_letter_or_digit},
    text::{FIRST_FORMS, Rules, fold},
};

/// Visits a tag's folded letters and digits, and says of each whether it starts a word. The first rules keep
/// the letters that tell Persian from Arabic, and the tables of words and sounds were made under them.
pub fn for_each_letter(text: &str, mut visit: impl FnMut(char, bool)) {
    let mut starts_word = true;
    let mut take = |letter: char| {
        if is_letter_or_digit(letter) || (!letter.is_ascii() && is_combining_mark(letter)) {
            visit(letter, std::mem::take(&mut starts_word));
        } else if !matches!(letter, '\'' | '’') {
            starts_word = true;
        }
    };
    if text.is_ascii() {
        return text.bytes().for_each(|byte| take(byte.to_ascii_lowercase().into()));
    }
    if text.chars().all(han::is_unified) {
        return text.chars().map(|letter| FIRST_FORMS.of(letter)).for_each(take);
    }
    for letter in fold(Rules::First, text) {
        match letter {
            'ø' => take('o'),
            'ł' => take('l'),
            'đ' => take('d'),
            '\u{3000}'.. => take(FIRST_FORMS.of(letter)),
            _ => decompose_canonical(letter, |part| {
                if !is_accent(part) {
                    take(part);
                }
            }),
        }
    }
}

/// The marks that writers leave out: accents, Hebrew and Arabic vowel points, and the nukta.
fn is_accent(mark: char) -> bool {
    matches!(mark, '\u{300}'..='\u{36f}' | '\u{591}'..='\u{5c7}' | '\u{640}' | '\u{64b}'..='\u{65f}' | '\u{93c}')
}

/// Indices into [`ALPHABET`].
pub type Sounds = SmallVec<[u8; 16]>;

/// The vowels come first. `0` stands for any digit.
const ALPHABET: &[u8] = b"aeiouptkslmn0";
pub const SOUNDS: usize = ALPHABET.len();
pub const VOWELS: u8 = 5;
/// The vowel that kana and Hangul put between a loanword's consonants.
pub const FILLING_VOWEL: u8 = 4;

pub fn sounds_of(latin: &str) -> Sounds {
    let mut sounds = Sounds::new();
    for_each_sound(latin.as_bytes(), |_, sound| {
        if sounds.last() != Some(&sound) {
            sounds.push(sound);
        }
    });
    sounds
}

/// Visits the place and sound of each lower-case letter or digit, except h. The letters of a
/// digraph have the same sound, and a repeated sound is to be heard once.
pub fn for_each_sound(latin: &[u8], mut visit: impl FnMut(usize, u8)) {
    for (at, &letter) in latin.iter().enumerate() {
        let before = at.checked_sub(1).map_or(0, |before| latin[before]);
        let after = latin.get(at + 1).copied().unwrap_or(0);
        let sound = match (before, letter, after) {
            (_, b'h', _) => continue,
            (_, b'e', b'o') | (b'o', b'u', _) => b'o',
            (_, b'e', b'u') | (_, b'o', b'o') | (b'o', b'o', _) | (_, b'w', _) => b'u',
            (_, b'e', b'e') | (b'e', b'e', _) | (_, b'y', _) => b'i',
            (_, b'a', b'e') => b'e',
            (_, b'b' | b'f' | b'v', _) => b'p',
            (_, b't' | b'd', b's' | b'z' | b'j') | (_, b'z' | b'j' | b'x', _) => b's',
            (_, b'c', b'e' | b'i' | b'h' | b'y') | (_, b'q', b'i') => b's',
            (_, b'c' | b'q' | b'g', _) => b'k',
            (_, b'd', _) => b't',
            (_, b'r', _) => b'l',
            (_, b'm', b'b' | b'p') => b'n',
            (_, b'0'..=b'9', _) => b'0',
            _ => letter,
        };
        if let Some(number) = ALPHABET.iter().position(|&known| known == sound) {
            visit(at, number as u8);
        }
    }
}

/// A bit for each of a tag's first 64 sounds.
pub type Mask = u64;

pub fn span(start: usize, len: usize) -> Mask {
    Mask::MAX.unbounded_shr(Mask::BITS.saturating_sub(len as u32)).unbounded_shl(start as u32)
}

/// Where each sound occurs in a tag.
#[derive(Clone, Copy, Default)]
pub struct SoundPlaces(pub [Mask; SOUNDS]);

impl SoundPlaces {
    /// The places just past `sounds`, where they start at one of `starts` and lie within `free`.
    #[inline]
    pub fn after(&self, sounds: &[u8], starts: Mask, free: Mask) -> Mask {
        sounds.iter().fold(starts, |at, &sound| (at & free & self.0[usize::from(sound)]) << 1)
    }

    pub fn consonants(&self) -> Mask {
        self.0[usize::from(VOWELS)..].iter().fold(0, |all, places| all | places)
    }
}

/// The longest common subsequence of some sounds and the `free` part of a tag, found a whole row
/// at a time (Hyyrö, 2004).
#[derive(Clone, Copy)]
pub struct Subsequence {
    row: Mask,
    free: Mask,
    heard: u32,
}

impl Subsequence {
    pub fn within(free: Mask) -> Self {
        Self { row: Mask::MAX, free, heard: 0 }
    }

    #[inline]
    pub fn hear(&mut self, sound: u8, places: &SoundPlaces) {
        let matches = self.row & self.free & places.0[usize::from(sound)];
        self.row = self.row.wrapping_add(matches) | (self.row - matches);
        self.heard += 1;
    }

    /// Hears a sound only if it adds to the match.
    #[inline]
    pub fn hear_if_matched(&mut self, sound: u8, places: &SoundPlaces) {
        let before = self.row.count_zeros();
        let mut next = *self;
        next.hear(sound, places);
        if next.row.count_zeros() > before {
            *self = next;
        }
    }

    pub fn miss(self, sounds: u32) -> Self {
        Self { heard: self.heard + sounds, ..self }
    }

    /// Higher for more sounds matched, and then for fewer wasted.
    pub fn merit(self) -> i32 {
        3 * self.row.count_zeros() as i32 - self.heard as i32
    }

    /// Dice's coefficient, with `smoothing` added to its denominator so that short matches count for less.
    pub fn similarity(self, smoothing: f32) -> f32 {
        2.0 * self.row.count_zeros() as f32
            / ((self.heard + self.free.count_ones()) as f32 + smoothing)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rival_romanisations_have_the_same_sounds() {
        for (one, other) in [("taipei", "taibei"), ("pusan", "busan"), ("kwangju", "gwangju")] {
            assert_eq!(sounds_of(one), sounds_of(other));
        }
        assert_ne!(sounds_of("taipei"), sounds_of("tainan"));
    }

    /// "salon" and "lison" share "son" and no four sounds, so Dice's coefficient is 2 × 3 / (5 + 5).
    #[test]
    fn similarity_follows_the_longest_common_subsequence() {
        let mut places = SoundPlaces::default();
        (0..)
            .zip(sounds_of("salon"))
            .for_each(|(at, sound)| places.0[usize::from(sound)] |= 1 << at);
        let mut common = Subsequence::within(span(0, 5));
        sounds_of("lison").into_iter().for_each(|sound| common.hear(sound, &places));
        assert_eq!(common.similarity(0.0), 0.6);
    }
}
