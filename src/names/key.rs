//! Which spellings are one name.

use smallvec::SmallVec;
use unicode_normalization::char::{decompose_canonical, is_combining_mark};

use super::{Script, han, is_letter_or_digit};
use crate::text::{FIRST_FORMS, Rules, SIMPLE_FORMS, fold, hash, unescape};

/// The vowels that German writes with an e after them where it has no umlaut.
const UMLAUTS: [(char, &str); 3] = [('ä', "ae"), ('ö', "oe"), ('ü', "ue")];
/// A name is tried with and without each of its first so many such pairs.
const MAX_UMLAUTS: usize = 3;

type Letters = SmallVec<[u8; 64]>;

/// The hash that spellings share if they are one word in a post, or differ only in spaces,
/// punctuation, accents, の for ノ, or -str. for -straße.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Key(pub u64);

impl Key {
    /// `None` if there is no letter or digit.
    pub fn of(text: &str) -> Option<Self> {
        Self::under(Rules::CURRENT, text)
    }

    /// The key that a model made under `rules` has.
    pub fn under(rules: Rules, text: &str) -> Option<Self> {
        let letters = letters(rules, text);
        (!letters.is_empty()).then(|| Self(hash(&letters)))
    }

    /// The key of "Koeln" for Köln, or `None` without an umlaut. The two cannot share one key, since
    /// "Koln" is Köln too, and Yuen is not Yun. So both are listed, or both are looked up.
    pub fn spelt_out(text: &str) -> Option<Self> {
        let has_umlaut = |letter| matches!(letter, 'ä' | 'ö' | 'ü' | 'Ä' | 'Ö' | 'Ü' | '\u{308}');
        if text.is_ascii() || !text.contains(has_umlaut) {
            return None;
        }
        let folded: String = fold(Rules::CURRENT, text).collect();
        Self::of(&UMLAUTS.iter().fold(folded, |text, &(umlaut, pair)| text.replace(umlaut, pair)))
    }

    /// The keys of the names that `text` may spell out. [`Self::spelt_out`] tells whether one does.
    pub fn contracted(text: &str) -> impl Iterator<Item = Self> + use<> {
        let letters = letters(Rules::CURRENT, text);
        let is_pair = |&at: &usize| UMLAUTS.iter().any(|u| u.1.as_bytes() == &letters[at - 1..=at]);
        let places: SmallVec<[usize; MAX_UMLAUTS]> =
            (1..letters.len()).filter(is_pair).take(MAX_UMLAUTS).collect();
        (1..1 << places.len()).map(move |dropped: usize| {
            let mut letters = letters.clone();
            for (bit, &at) in places.iter().enumerate().rev() {
                if dropped >> bit & 1 == 1 {
                    letters.remove(at);
                }
            }
            Self(hash(&letters))
        })
    }
}

/// What a key is the hash of.
fn letters(rules: Rules, text: &str) -> Letters {
    let mut bytes = Letters::new();
    for_each_letter(rules, text, |letter, _| {
        match u8::try_from(letter) {
            Ok(byte @ ..0x80) => bytes.push(byte),
            _ => bytes.extend_from_slice(letter.encode_utf8(&mut [0; 4]).as_bytes()),
        }
        if letter == 'e' && rules != Rules::First && bytes.ends_with(b"strasse") {
            bytes.truncate(bytes.len() - "asse".len());
        }
    });
    bytes
}

/// Visits a name's folded letters and digits, and says of each whether it starts a word.
pub fn for_each_letter(rules: Rules, text: &str, mut visit: impl FnMut(char, bool)) {
    let is_first = rules == Rules::First;
    let mut unescaped = Letters::new();
    let text = if is_first || !text.contains('&') {
        text
    } else {
        unescaped.extend_from_slice(text.as_bytes());
        unescape(&mut unescaped);
        str::from_utf8(&unescaped).unwrap_or(text)
    };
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
    let forms = if is_first { &FIRST_FORMS } else { &SIMPLE_FORMS };
    if text.chars().all(han::is_unified) {
        return text.chars().map(|letter| forms.of(letter)).for_each(take);
    }
    for letter in fold(rules, text) {
        match letter {
            'ø' => take('o'),
            'ł' => take('l'),
            'đ' => take('d'),
            'の' if !is_first => take('ノ'),
            '\u{3000}'.. => take(forms.of(letter)),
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

/// The name, and then its two halves if it has another script's form in brackets: "東京 (Tōkyō)".
/// Brackets in the same script tell places apart, as in "Frankfurt (Oder)", and stay.
pub fn lookup_forms(name: &str) -> impl Iterator<Item = &str> {
    let bracketed = name.trim_end().strip_suffix([')', '）', ']']);
    let halves = bracketed.and_then(|rest| rest.split_once(['(', '（', '[']));
    let in_two_scripts = halves.filter(|(outer, inner)| {
        let (outer, inner) = (Script::of(outer), Script::of(inner));
        outer.has_letters() && inner.has_letters() && outer.family() != inner.family()
    });
    [name].into_iter().chain(in_two_scripts.into_iter().flat_map(<[&str; 2]>::from))
}
