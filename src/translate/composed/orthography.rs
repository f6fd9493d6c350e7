//! How a map writes a reading: "Wan Chai" or "Wanchai", "Shin-Ōsaka" or "Shinosaka".

use unicode_normalization::UnicodeNormalization;

use super::{
    letters::{KnownText, SYLLABLE_JOINT, WORD_JOINT, base_letter, plain},
    reading::SourceLanguage,
};
use crate::names::Script;

#[derive(Clone, Copy, PartialEq)]
pub struct Orthography {
    spaces_syllables: bool,
    /// What parts two words that the name runs together, and whether a capital follows.
    word_joint: (&'static str, bool),
    keeps_accents: bool,
}

impl Orthography {
    /// What the language's own standard or signs do.
    pub fn usual(language: SourceLanguage) -> Self {
        let is_japanese = language.code == "ja";
        Self {
            spaces_syllables: language.code == "yue",
            word_joint: if is_japanese { ("-", true) } else { (" ", true) },
            keeps_accents: language.script != Script::HAN,
        }
    }

    /// The orthography that writes most of these readings as their translations have them.
    pub fn learn(language: SourceLanguage, samples: &[(String, &KnownText)]) -> Self {
        let joints = [("", false), (" ", true), ("-", true), ("-", false)];
        let all = (0..4 * joints.len()).map(|n| Self {
            spaces_syllables: n & 1 == 1,
            keeps_accents: n & 2 == 2,
            word_joint: joints[n / 4],
        });
        let merit = |orthography: &Self| {
            let fits = |(reading, written): &&(String, &KnownText)| {
                written.text.contains(&orthography.write(reading, true))
            };
            // One odd name does not overrule the standard, and a tie keeps most of it.
            let usual = Self::usual(language);
            let kept = usize::from(orthography.spaces_syllables == usual.spaces_syllables)
                + usize::from(orthography.word_joint == usual.word_joint)
                + usize::from(orthography.keeps_accents == usual.keeps_accents);
            samples.iter().filter(fits).count() + kept
        };
        all.max_by_key(merit).unwrap_or(Self::usual(language))
    }

    /// Writes a reading's joints, and gives each word its capital.
    pub fn write(self, reading: &str, mut is_capital: bool) -> String {
        let mut text = String::with_capacity(reading.len() + 4);
        let mut joint = None;
        for letter in reading.nfc() {
            if matches!(letter, SYLLABLE_JOINT | WORD_JOINT) {
                joint = joint.max(Some(letter));
                continue;
            }
            let is_within = joint.is_some()
                && letter.is_alphanumeric()
                && !text.ends_with([' ', '-', '(', '/']);
            let joint = joint.take().filter(|_| is_within);
            let (gap, capitalises) = match joint {
                Some(WORD_JOINT) => self.word_joint,
                Some(_) if self.spaces_syllables => (" ", true),
                // Pinyin's apostrophe, as in Xi'an.
                Some(_) if "aeo".contains(letter) => ("'", false),
                _ => ("", false),
            };
            // A number is a word of its own.
            let follows_number = joint.is_some() && text.ends_with(|it: char| it.is_ascii_digit());
            let (gap, capitalises) = if follows_number { (" ", true) } else { (gap, capitalises) };
            text.push_str(gap);
            if letter == '(' && text.ends_with(char::is_alphanumeric) {
                text.push(' ');
            }
            let has_accent = !self.keeps_accents && ('\u{c0}'..'\u{250}').contains(&letter);
            let letter = if has_accent { base_letter(letter) } else { letter };
            // Georgian has capitals in Unicode, and none in names.
            if (is_capital || capitalises) && !('ა'..='ჿ').contains(&letter) {
                text.extend(letter.to_uppercase());
            } else if joint == Some(WORD_JOINT) {
                text.extend(letter.to_lowercase());
            } else {
                text.push(letter);
            }
            is_capital =
                letter.is_ascii() && !letter.is_alphanumeric() && (letter != '\'' || is_capital)
                    || (is_capital && plain(letter).is_none());
        }
        text
    }
}
