//! Makes a model's section of places.

use super::{Network, Stored};
use crate::{
    Error, Gazetteer, LatLon, Result,
    format::{Sections, encoded_len},
    names::{
        atlas::{Atlas, Region},
        place_table::{Drafts, OrdinaryWords},
    },
};

/// Where a model's places come from.
#[derive(Clone, Copy)]
pub(crate) struct PlaceSources<'a> {
    pub gazetteer: Option<&'a Gazetteer>,
    /// Without the feature `atlas`, this changes nothing.
    pub use_atlas: bool,
    /// Whether a position is in the model's region.
    pub contains: &'a dyn Fn(LatLon) -> bool,
    /// Some hundreds of positions spread over the region.
    pub samples: &'a [LatLon],
    /// The most that the section may take. The worthiest places are kept.
    pub max_bytes: usize,
}

impl PlaceSources<'_> {
    /// No section, if there is no place or no room for one.
    pub fn build(self) -> Result<Sections> {
        let region = Region::new(self.contains, self.samples);
        let mut drafts = Drafts::default();
        if let Some(gazetteer) = self.gazetteer.filter(|gazetteer| !gazetteer.is_empty()) {
            drafts.push_gazetteer(gazetteer, |record| region.side(record));
            if !drafts.has_inside() {
                let reason = format!(
                    "none of the gazetteer's {} places is inside `bounds`",
                    gazetteer.len()
                );
                return Err(Error::TooLittleData(reason));
            }
        }
        let atlas = Atlas::get();
        if let Some(atlas) = atlas.filter(|_| self.use_atlas) {
            atlas.copy_into(&mut drafts, &region);
        }
        if self.gazetteer.is_some() {
            drafts.merge();
        }
        let weights: Vec<f32> = Network::shipped().weights().collect();
        let words = atlas.map_or(OrdinaryWords::default(), Atlas::ordinary_words);
        let table = drafts
            .table_within(words, self.max_bytes.saturating_sub(encoded_len(&(&weights, 0f32))));
        let is_empty = table.map(Vec::as_slice).len() == 0;
        Ok(if is_empty {
            Sections::default()
        } else {
            Sections::of(&Stored { table: table.stored(), weights, misled: 1.0 })
        })
    }
}

/// The section of the model `world`.
#[cfg(feature = "atlas")]
pub(crate) fn world_sections() -> Option<Sections> {
    /// Most texts that are about none of the places that they name are about no place at all.
    const MISLED_IN_WORLD: f32 = 0.1;
    let table = Atlas::get()?.table().map(|&bytes| crate::format::Table(bytes));
    Some(Sections::of(&Stored {
        table,
        weights: Network::shipped().weights().collect(),
        misled: MISLED_IN_WORLD,
    }))
}
