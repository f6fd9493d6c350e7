//! The atlas's text: a line for each place, whose fields are parted by tabs.
//!
//! The first three are the country's code, and the numbers of the places that are its country and
//! its state. Each other is `tags:name`, where an empty name is the place's own. The tags are a digit
//! for the name's form, `!` if a standard gives its languages, and a character for each language.

use super::LANGUAGES;
use crate::names::place_table::NameForm;

const FIRST_LANGUAGE: u8 = b'A';

pub(super) struct Page {
    text: String,
    line_starts: Vec<usize>,
}

/// One name of a place in the atlas.
#[derive(Clone, Copy, Debug)]
pub struct AtlasName<'a> {
    /// The name as it is written.
    pub text: &'a str,
    /// How it belongs to the place.
    pub form: NameForm,
    /// A bit for each of [`LANGUAGES`] in which it is the place's usual name.
    pub languages: u64,
    /// Whether CLDR says so. Otherwise it is the commonest of the place's names in that language's texts.
    pub is_stated: bool,
}

impl Page {
    pub fn inflate(bytes: &[u8]) -> Self {
        let text = miniz_oxide::inflate::decompress_to_vec(bytes).unwrap_or_default();
        let text = String::from_utf8(text).unwrap_or_default();
        let line_starts =
            [0].into_iter().chain(text.match_indices('\n').map(|(at, _)| at + 1)).collect();
        Self { text, line_starts }
    }

    pub fn line(&self, line: usize) -> &str {
        &self.text[self.line_starts[line]..self.line_starts[line + 1] - 1]
    }

    pub fn lines(&self) -> impl Iterator<Item = &str> {
        self.text.split_terminator('\n')
    }
}

impl<'a> AtlasName<'a> {
    pub(super) fn parse(field: &'a str, own_name: &'a str) -> Self {
        use NameForm::*;
        let (tags, text) =
            field.split_at(field.bytes().position(|byte| byte == b':').unwrap_or_default());
        let mut name = Self { text: &text[1..], form: Main, languages: 0, is_stated: false };
        for tag in tags.bytes() {
            match tag {
                b'!' => name.is_stated = true,
                b'0'..=b'3' => {
                    name.form = [Main, Alternate, Shortened, Adjective][usize::from(tag - b'0')]
                }
                _ => name.languages |= 1 << (tag - FIRST_LANGUAGE),
            }
        }
        if name.text.is_empty() {
            name.text = own_name;
        }
        name
    }

    #[cfg(feature = "maintenance")]
    pub(super) fn write(&self, own_name: &str, out: &mut String) {
        out.push('\t');
        if self.form != NameForm::Main {
            out.push(char::from(b'0' + self.form as u8));
        }
        out.extend(self.is_stated.then_some('!'));
        let languages = (0..LANGUAGES.len() as u8).filter(|&bit| self.languages >> bit & 1 == 1);
        out.extend(languages.map(|bit| char::from(FIRST_LANGUAGE + bit)));
        out.push(':');
        out.push_str(if self.text == own_name { "" } else { self.text });
    }

    /// Whether this is the place's usual name in a language, given as one of [`LANGUAGES`].
    pub fn is_in(&self, language: &str) -> bool {
        LANGUAGES
            .iter()
            .position(|&known| known == language)
            .is_some_and(|bit| self.languages >> bit & 1 == 1)
    }
}
