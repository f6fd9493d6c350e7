//! Which spellings are one name.

use smallvec::SmallVec;
use unicode_normalization::char::{decompose_canonical, is_combining_mark};

use super::{Script, han};
use crate::text::{fold, hash};

/// The version of the rules below and of the Han families. Saved translators depend on them, so a
/// change needs a new version beside this one.
pub const KEY_RULES: u16 = 1;

/// The hash that spellings share if they differ only in case, spaces, punctuation, accents, width,
/// composition, or simplified, traditional and Japanese forms of characters.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Key(pub u64);

impl Key {
    /// `None` if there is no letter or digit.
    pub fn of(text: &str) -> Option<Self> {
        let mut bytes = SmallVec::<[u8; 64]>::new();
        for_each_letter(text, |letter, _| match u8::try_from(letter) {
            Ok(byte @ ..0x80) => bytes.push(byte),
            _ => bytes.extend_from_slice(letter.encode_utf8(&mut [0; 4]).as_bytes()),
        });
        (!bytes.is_empty()).then(|| Self::of_letters(&bytes))
    }

    /// From what [`for_each_letter`] gives, in UTF-8.
    pub fn of_letters(letters: &[u8]) -> Self {
        Self(hash(letters))
    }
}

/// Visits the letters and digits that make a key, and says of each whether it starts a word.
pub fn for_each_letter(text: &str, mut visit: impl FnMut(char, bool)) {
    let mut starts_word = true;
    let mut take = |letter: char| {
        if letter.is_alphanumeric() || (!letter.is_ascii() && is_combining_mark(letter)) {
            visit(letter, std::mem::take(&mut starts_word));
        } else if !matches!(letter, '\'' | '’') {
            starts_word = true;
        }
    };
    if text.is_ascii() {
        return text.bytes().for_each(|byte| take(byte.to_ascii_lowercase().into()));
    }
    if text.chars().all(han::is_unified) {
        return text.chars().map(han::first_form).for_each(take);
    }
    for letter in fold(text) {
        match letter {
            'ø' => take('o'),
            'ł' => take('l'),
            'đ' => take('d'),
            '\u{3000}'.. => take(han::first_form(letter)),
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
