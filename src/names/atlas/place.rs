//! Looking places up in the atlas.

use super::{Atlas, AtlasName, PLACES_PER_PAGE};
use crate::names::place_table::{NameForm, Record, Spelling};

#[derive(Clone, Copy)]
pub(crate) struct AtlasPlace {
    atlas: &'static Atlas,
    pub id: u32,
    pub record: Record,
}

impl Atlas {
    pub fn place(&'static self, id: u32) -> Option<AtlasPlace> {
        Some(AtlasPlace { atlas: self, id, record: self.table().record(id)? })
    }

    /// Every place, in order of country and state.
    pub fn places(&'static self) -> impl Iterator<Item = AtlasPlace> {
        (0..).zip(self.table().records()).map(move |(id, record)| AtlasPlace {
            atlas: self,
            id,
            record,
        })
    }

    /// The places that have this name in any language, whatever its case, accents and spaces. The
    /// most famous is first.
    pub fn namesakes(
        &'static self,
        name: &str,
    ) -> impl Iterator<Item = (AtlasPlace, NameForm)> + use<> {
        let entries = self.table().namesakes(Spelling::of(name)).unwrap_or_default().iter();
        entries.filter_map(|entry| Some((self.place(entry.place())?, entry.form())))
    }
}

impl AtlasPlace {
    /// Its name in English, or failing that in Latin letters.
    pub fn name(&self) -> &'static str {
        self.atlas.table().name(self.id)
    }

    /// Its country's ISO 3166 code, which a continent lacks.
    pub fn country(&self) -> &'static str {
        self.fields().next().unwrap_or_default()
    }

    /// The numbers of its country and its state.
    pub fn parents(&self) -> impl Iterator<Item = u32> + use<> {
        self.fields().skip(1).take(2).filter_map(|number| number.parse().ok())
    }

    /// Its other names, and its own if the languages of that are known.
    pub fn names(&self) -> impl Iterator<Item = AtlasName<'static>> + use<> {
        let own_name = self.name();
        self.fields().skip(3).map(move |field| AtlasName::parse(field, own_name))
    }

    fn fields(&self) -> std::str::Split<'static, char> {
        let id = self.id as usize;
        self.atlas.page(id / PLACES_PER_PAGE).line(id % PLACES_PER_PAGE).split('\t')
    }
}
