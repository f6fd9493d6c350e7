//! The text of the atlas's names, in deflated pages with a line for each place.
//!
//! A line has a tab before each name, which is written `tags:text`. An empty text is the place's own
//! name. The tags are a digit for the name's form, and a character for each of its languages.

use serde::{Deserialize, Serialize};

use crate::{
    format::{ModelFile, Section, Table, Tag},
    names::{packed::inflate, table::NameForm},
};

/// The languages that the atlas can name places in, besides English. `zh` is in simplified characters
/// where its source says which.
pub const LANGUAGES: [&str; 44] = [
    "es", "fr", "de", "it", "pt", "nl", "pl", "ru", "uk", "tr", "ar", "fa", "he", "hi", "zh",
    "zh-Hant", "ja", "ko", "th", "vi", "id", "el", "sv", "da", "nb", "fi", "cs", "hu", "ro", "hr",
    "sr", "bg", "ca", "bn", "sk", "ur", "ka", "hy", "lt", "lv", "et", "sl", "kk", "be",
];

pub(super) const PLACES_PER_PAGE: usize = 1024;
const FIRST_LANGUAGE: u8 = b'A';

#[derive(Serialize, Deserialize)]
pub(super) struct NamePages<'a>(#[serde(borrow)] pub Vec<Table<'a>>);

impl Section for NamePages<'_> {
    const TAG: Tag = *b"NAME";
}

#[derive(Clone)]
pub(super) struct NamePage {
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
    /// A bit for each of [`LANGUAGES`] for which a source gives it as the place's name.
    pub languages: u64,
}

impl NamePage {
    /// A place's page, and its line there.
    pub fn of_place(id: u32) -> (usize, usize) {
        (id as usize / PLACES_PER_PAGE, id as usize % PLACES_PER_PAGE)
    }

    pub fn open(file: &ModelFile, page: usize) -> Self {
        let bytes = file.section().map(|NamePages(pages)| inflate(pages[page].0));
        let text = String::from_utf8(bytes.unwrap_or_default()).unwrap_or_default();
        let line_starts =
            [0].into_iter().chain(text.match_indices('\n').map(|(at, _)| at + 1)).collect();
        Self { text, line_starts }
    }

    pub fn names<'a>(
        &'a self,
        line: usize,
        own_name: &'a str,
    ) -> impl Iterator<Item = AtlasName<'a>> + Clone {
        let line = &self.text[self.line_starts[line]..self.line_starts[line + 1] - 1];
        line.split('\t').filter_map(|field| field.split_once(':')).map(move |(tags, text)| {
            let (&form, languages) = tags.as_bytes().split_first().unwrap_or((&b'0', &[]));
            AtlasName {
                text: if text.is_empty() { own_name } else { text },
                form: NameForm::from_code(form - b'0'),
                languages: languages.iter().map(|tag| 1 << (tag - FIRST_LANGUAGE)).sum(),
            }
        })
    }
}

impl AtlasName<'_> {
    #[cfg(feature = "maintenance")]
    pub(super) fn write(&self, own_name: &str, out: &mut String) {
        let languages =
            crate::lanes::set_bits(self.languages).map(|bit| FIRST_LANGUAGE + bit as u8);
        out.extend([b'\t', b'0' + self.form as u8].into_iter().chain(languages).map(char::from));
        out.extend([":", if self.text == own_name { "" } else { self.text }]);
    }

    /// The bits of those of [`LANGUAGES`] that are among `codes`.
    pub fn bits(codes: &[&str]) -> u64 {
        (0..).zip(LANGUAGES).map(|(bit, code)| u64::from(codes.contains(&code)) << bit).sum()
    }
}
