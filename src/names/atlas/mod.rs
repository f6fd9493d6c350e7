//! The built-in atlas: the world's countries, states and towns.
//!
//! Its table of places is used in place. The text of their other names is needed only by training
//! and by the translator, so it is deflated, in pages that are opened when first read.

mod copy;
mod page;
mod place;
mod squares;
#[cfg(feature = "maintenance")]
pub mod write;

use std::sync::{LazyLock, OnceLock};

use bincode::Options;
use serde::{Deserialize, Serialize};

use self::page::Page;
pub(crate) use self::{copy::Region, page::AtlasName, place::AtlasPlace};
use super::place_table::{OrdinaryWords, PlaceTable};
use crate::format::Table;

/// The languages that the atlas can name places in. `zh` is in simplified characters.
pub const LANGUAGES: [&str; 36] = [
    "en", "es", "fr", "de", "it", "pt", "nl", "pl", "ru", "uk", "tr", "ar", "fa", "he", "hi", "zh",
    "zh-Hant", "ja", "ko", "th", "vi", "id", "el", "sv", "da", "nb", "fi", "cs", "hu", "ro", "hr",
    "sr", "bg", "ca", "bn", "sk",
];

const PLACES_PER_PAGE: usize = 512;

#[derive(Serialize, Deserialize)]
struct Stored<'a> {
    #[serde(borrow)]
    table: PlaceTable<Table<'a>>,
    ordinary_words: Table<'a>,
    /// The page of the names that every model knows.
    well_known: Table<'a>,
    pages: Vec<Table<'a>>,
}

pub(crate) struct Atlas {
    stored: Stored<'static>,
    well_known: OnceLock<Page>,
    pages: Vec<OnceLock<Page>>,
}

#[cfg(feature = "atlas")]
const BYTES: &[u8] = include_bytes!("../../../data/atlas.bin");
#[cfg(not(feature = "atlas"))]
const BYTES: &[u8] = &[];

fn codec() -> impl Options {
    bincode::options().with_fixint_encoding()
}

impl Atlas {
    /// `None` without the feature `atlas`.
    pub fn get() -> Option<&'static Self> {
        static ATLAS: LazyLock<Option<Atlas>> = LazyLock::new(|| {
            let stored: Stored<'_> = codec().deserialize(BYTES).ok()?;
            let pages = stored.pages.iter().map(|_| OnceLock::new()).collect();
            Some(Atlas { stored, well_known: OnceLock::new(), pages })
        });
        ATLAS.as_ref()
    }

    pub fn table(&self) -> PlaceTable<&'static [u8]> {
        self.stored.table.map(|table| table.0)
    }

    pub fn ordinary_words(&self) -> OrdinaryWords<'static> {
        OrdinaryWords(self.stored.ordinary_words.0)
    }

    fn page(&self, page: usize) -> &Page {
        self.pages[page].get_or_init(|| Page::inflate(self.stored.pages[page].0))
    }
}
