//! Reads the places of a model of format 2. Its other names are only hashes, which are kept as they are.

use serde::Deserialize;

use super::{
    NameEntry, NameForm, NameShape, PlaceTable, Record,
    layout::{name_blocks, number},
};
use crate::{
    format::{Section, Table, Tag},
    names::Abbreviations,
};

/// docs/model-format.md gives its bits.
#[derive(Deserialize)]
pub(super) struct TableOfFormat2<'a> {
    region_km: f32,
    #[serde(borrow)]
    records: Table<'a>,
    name_ends: Table<'a>,
    names: Table<'a>,
    buckets: Table<'a>,
    entries: Table<'a>,
    filter: Table<'a>,
    /// A filter of terms, and the weights of a place finder that is gone.
    _triggers: Table<'a>,
    crossings: Table<'a>,
    _weights: (Vec<f32>, f32),
}

impl Section for TableOfFormat2<'_> {
    const TAG: Tag = *b"PLCS";
}

impl TableOfFormat2<'_> {
    /// Its places have no parents, codes or ids.
    pub fn migrate(&self) -> PlaceTable<Vec<u8>> {
        let record = |old: &[u8; 11]| {
            let mut new = [0; Record::BYTES];
            new[..10].copy_from_slice(&old[..10]);
            let is_inside = old[6] >> 6 == 0;
            new[6] |= Record::LOCAL * u8::from(is_inside);
            new
        };
        let entry = |&old: &[u8; 8]| {
            let old = u64::from_le_bytes(old);
            let shape = match (old >> 8 & 1, old >> 13 & 1) {
                (1, _) => NameShape::Capitals,
                (_, 1) => NameShape::OneWord,
                _ => NameShape::Words,
            };
            let new = NameEntry::new(
                (old >> 16) as u32 & 0xff_ffff,
                NameForm::from_code(old as u8 & 3),
                shape,
            );
            new.pack((old >> (64 - NameEntry::CHECK_BITS)) as u32)
        };
        let end = |place: usize| number(self.name_ends.0, place).unwrap_or_default();
        let len =
            |place: usize| end(place).saturating_sub(place.checked_sub(1).map_or(0, end)) as u8;
        PlaceTable {
            region_km: self.region_km,
            abbreviations: Abbreviations::OF_FORMAT_2,
            records: self.records.0.as_chunks().0.iter().flat_map(record).collect(),
            codes: Vec::new(),
            name_blocks: name_blocks(&(0..self.name_ends.0.len() / 4).map(len).collect::<Vec<_>>()),
            names: self.names.0.to_vec(),
            buckets: self.buckets.0.to_vec(),
            entries: self.entries.0.as_chunks().0.iter().flat_map(entry).collect(),
            filter: self.filter.0.to_vec(),
            crossings: self.crossings.0.to_vec(),
        }
    }
}
