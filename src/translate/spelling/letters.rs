//! The letters that two tags' spellings are compared by.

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
