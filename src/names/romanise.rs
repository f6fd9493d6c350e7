//! Latin letters for any script. `any_ascii` goes a letter at a time, so kana and Hangul, whose
//! letters change one another's sound, have rules of their own.

use std::sync::LazyLock;

use smallvec::SmallVec;

use super::{
    han::{self, Column},
    packed,
};

/// Lower-case letters and digits, each with the place of the letter that it came from.
#[derive(Default)]
pub struct Romanised {
    pub latin: SmallVec<[u8; 96]>,
    pub origins: SmallVec<[u8; 96]>,
}

impl Romanised {
    pub fn new(letters: &[char]) -> Self {
        let mut out = Self::default();
        for (at, &letter) in letters.iter().enumerate() {
            let before = at.checked_sub(1).map(|before| letters[before]);
            match letter {
                '\0'..='\x7f' => out.push(letter.encode_utf8(&mut [0; 4]), at),
                '가'..='힣' => {
                    let own = HangulSyllable::new(letter);
                    let previous = before.filter(is_hangul).map(HangulSyllable::new);
                    let next =
                        letters.get(at + 1).copied().filter(is_hangul).map(HangulSyllable::new);
                    let initial = previous.map_or(INITIALS[own.initial], |p| joint(p, own).1);
                    let last = next.map_or(FINALS[own.last].0, |next| joint(own, next).0);
                    [initial, VOWELS[own.vowel], last].iter().for_each(|part| out.push(part, at));
                }
                // Long vowels and doubled consonants are heard once anyway.
                'っ' | 'ッ' | 'ー' => {}
                'ヶ' | 'ヵ' => out.push("ga", at),
                'ゃ' | 'ゅ' | 'ょ' | 'ャ' | 'ュ' | 'ョ' | 'ぁ' | 'ぃ' | 'ぅ' | 'ぇ' | 'ぉ'
                | 'ァ' | 'ィ' | 'ゥ' | 'ェ' | 'ォ' => out.blend(latin(letter), at),
                _ => match han::family(letter) {
                    Some(family) => {
                        out.push(family.column(Column::Mandarin).next().unwrap_or(""), at)
                    }
                    None => out.push(latin(letter), at),
                },
            }
        }
        out
    }

    /// What the letter at `at` became.
    pub fn of_letter(&self, at: usize) -> impl Iterator<Item = char> {
        let start = self.origins.partition_point(|&from| usize::from(from) < at);
        let len = self.origins[start..].iter().take_while(|&&from| usize::from(from) == at).count();
        self.latin[start..][..len].iter().map(|&byte| byte.into())
    }

    fn push(&mut self, latin: &str, origin: usize) {
        for byte in latin.bytes().filter(u8::is_ascii_alphanumeric) {
            self.latin.push(byte.to_ascii_lowercase());
            self.origins.push(origin as u8);
        }
    }

    /// A small kana replaces the vowel before it: ki and yo make kyo, but shi and yo make sho.
    fn blend(&mut self, small: &str, origin: usize) {
        if self
            .origins
            .iter()
            .rev()
            .take(2)
            .filter(|&&from| usize::from(from) + 1 == origin)
            .count()
            == 2
        {
            self.latin.pop();
            self.origins.pop();
        }
        let is_palatal = matches!(self.latin[..], [.., b's' | b'c', b'h'] | [.., b'j']);
        self.push(if is_palatal { small.trim_start_matches('y') } else { small }, origin);
    }
}

/// A letter in lower-case Latin letters and digits, without regard to its neighbours.
pub fn latin(letter: char) -> &'static str {
    /// The lines, and where each starts.
    static TABLE: LazyLock<(String, Vec<u32>)> = LazyLock::new(|| {
        let lines = packed::text!("latin.txt");
        let ends = lines.bytes().zip(1..).filter(|&(byte, _)| byte == b'\n').map(|(_, end)| end);
        let starts = std::iter::once(0).chain(ends).collect();
        (lines, starts)
    });
    let (lines, starts) = &*TABLE;
    match starts.get(letter as usize..) {
        Some(&[start, next, ..]) => &lines[start as usize..next as usize - 1],
        _ => "",
    }
}

/// The Revised Romanization of Korean, in Unicode's order of jamo.
const INITIALS: [&str; 19] = [
    "g", "kk", "n", "d", "tt", "r", "m", "b", "pp", "s", "ss", "", "j", "jj", "ch", "k", "t", "p",
    "h",
];
const VOWELS: [&str; 21] = [
    "a", "ae", "ya", "yae", "eo", "e", "yeo", "ye", "o", "wa", "wae", "oe", "yo", "u", "wo", "we",
    "wi", "yu", "eu", "ui", "i",
];
/// Each final as it sounds before a consonant or a pause, and before a vowel.
#[rustfmt::skip]
const FINALS: [(&str, &str); 28] = [
    ("", ""), ("k", "g"), ("k", "kk"), ("k", "gs"), ("n", "n"), ("n", "nj"), ("n", "n"), ("t", "d"),
    ("l", "r"), ("k", "lg"), ("m", "lm"), ("l", "lb"), ("l", "ls"), ("l", "lt"), ("p", "lp"),
    ("l", "r"), ("m", "m"), ("p", "b"), ("p", "bs"), ("t", "s"), ("t", "ss"), ("ng", "ng"),
    ("t", "j"), ("t", "ch"), ("k", "k"), ("t", "t"), ("p", "p"), ("t", ""),
];

#[derive(Clone, Copy)]
struct HangulSyllable {
    initial: usize,
    vowel: usize,
    last: usize,
}

impl HangulSyllable {
    fn new(letter: char) -> Self {
        let number = letter as usize - '가' as usize;
        let (rest, last) = (number / FINALS.len(), number % FINALS.len());
        Self { initial: rest / VOWELS.len(), vowel: rest % VOWELS.len(), last }
    }
}

fn is_hangul(letter: &char) -> bool {
    ('가'..='힣').contains(letter)
}

/// The final of one syllable and the initial of the next, once they have assimilated: Jongno,
/// Hallasan, Dongnimmun.
fn joint(first: HangulSyllable, second: HangulSyllable) -> (&'static str, &'static str) {
    match (FINALS[first.last].0, INITIALS[second.initial]) {
        (_, "") => (FINALS[first.last].1, ""),
        ("n" | "l", "r") | ("l", "n") => ("l", "l"),
        ("k" | "ng", "r") | ("k", "n") => ("ng", "n"),
        ("p" | "m", "r") | ("p", "n") => ("m", "n"),
        ("t", "r" | "n") => ("n", "n"),
        ("k", "m") => ("ng", "m"),
        ("p", "m") => ("m", "m"),
        ("t", "m") => ("n", "m"),
        unchanged => unchanged,
    }
}
