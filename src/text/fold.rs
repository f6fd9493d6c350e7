//! Folding, which gives equivalent spellings of a text one form, and the versions of its rules.

use unicode_normalization::{UnicodeNormalization, char::is_combining_mark};

use super::variants::{BLACK_FLAG, is_flag_letter, usual_form, without_signs};
use crate::FormatError;

/// The rules by which text is folded and split. A model keeps only the hashes of its terms, so its
/// queries must be split by the rules that it was trained under. Any change to how a text splits needs
/// new rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Rules {
    First = 1,
    /// Adds the variants of `variants.rs`, HTML's escapes and subdivision flags.
    Second = 2,
}

impl Rules {
    /// What new models are made with.
    pub const CURRENT: Self = Self::Second;

    pub fn from_number(number: u16) -> Result<Self, FormatError> {
        [Self::First, Self::Second]
            .into_iter()
            .find(|&rules| rules as u16 == number)
            .ok_or_else(|| FormatError::Damaged("it splits text in an unknown way".into()))
    }
}

/// The spelling that all equivalent spellings of `text` share: NFKC, case folded (ß is ss, and ı
/// and İ are i), without invisible characters, and from the second rules on, without variants.
pub(crate) fn fold(rules: Rules, text: &str) -> impl Iterator<Item = char> + '_ {
    let has_variants = rules != Rules::First;
    let (mut base, mut in_flag) = (' ', false);
    text.chars()
        .map(move |letter| if has_variants { without_signs(letter) } else { letter })
        .nfkd()
        .filter_map(move |letter| {
            if is_invisible(letter) {
                return (in_flag && is_flag_letter(letter)).then_some(letter);
            }
            in_flag = has_variants && letter == BLACK_FLAG;
            if has_variants { usual_form(letter) } else { Some(letter) }
        })
        // Through upper case, since lower case alone leaves ß, ς and ı apart from ss, σ and i.
        .flat_map(char::to_lowercase)
        .flat_map(char::to_uppercase)
        .flat_map(char::to_lowercase)
        .filter(move |&letter| {
            if !is_combining_mark(letter) {
                base = letter;
            }
            (base, letter) != ('i', '\u{307}')
        })
        .nfc()
}

/// Unicode's default-ignorable characters that occur in real text, and the keycap frame.
fn is_invisible(letter: char) -> bool {
    matches!(letter,
        '\u{ad}' | '\u{34f}' | '\u{61c}' | '\u{115f}' | '\u{1160}' | '\u{17b4}' | '\u{17b5}'
        | '\u{180b}'..='\u{180f}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}'
        | '\u{2060}'..='\u{206f}' | '\u{20e3}' | '\u{fe00}'..='\u{fe0f}' | '\u{feff}'
        | '\u{e0000}'..='\u{e0fff}')
}
