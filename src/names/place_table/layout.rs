//! A table of places and their names, used in place. The atlas and a model's places are both one.

use serde::{Deserialize, Serialize};

use super::{
    Entry, Filter, Record, Spelling,
    records::{pack_point, unpack_point},
};
use crate::{format::Table, geo::Point};

/// Generic over how a table of bytes is held. Any bytes are safe to query.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct PlaceTable<T> {
    /// The typical distance between two places of the region.
    pub region_km: f32,
    pub(super) records: T,
    /// Where each place's name ends in `names`, in 32 bits.
    pub(super) name_ends: T,
    pub(super) names: T,
    /// Where each bucket of `entries` starts, in 32 bits, and where the last ends. There are a power
    /// of two buckets, chosen by a key's top bits.
    pub(super) buckets: T,
    /// In order of key, and for each key the likeliest place first.
    pub(super) entries: T,
    /// A filter of the names, and of the runs of words that longer names begin with. Both marks of a
    /// run are in one word of it.
    pub(super) runs: T,
    /// A filter of the keys of words and word pairs, as `text` makes them, that may begin a name.
    pub(super) triggers: T,
    /// Sorted rows of [`crossing_row`].
    pub(super) crossings: T,
}

/// Changes a key's pattern in a filter, but not its word.
pub(super) const BEGINNING: u64 = 0x1555_0000;

pub(super) const CROSSING_BYTES: usize = 12;

pub(super) fn crossing_row(first: u32, second: u32, point: Point) -> [u8; CROSSING_BYTES] {
    let ([_, a, b, c], [_, d, e, f]) =
        (first.min(second).to_be_bytes(), first.max(second).to_be_bytes());
    let [g, h, i, j, k, l] = pack_point(point);
    [a, b, c, d, e, f, g, h, i, j, k, l]
}

/// A key's bucket, and the bits after those, which its entries hold.
#[inline(always)]
pub(super) fn split_key(key: u64, buckets: usize) -> (usize, u32) {
    let bits = buckets.trailing_zeros() % 32;
    ((key >> 32 >> (32 - bits)) as usize, (key << bits >> (64 - Entry::CHECK_BITS)) as u32)
}

impl<T> PlaceTable<T> {
    #[inline(always)]
    pub fn map<'s, U>(&'s self, mut change: impl FnMut(&'s T) -> U) -> PlaceTable<U> {
        PlaceTable {
            region_km: self.region_km,
            records: change(&self.records),
            name_ends: change(&self.name_ends),
            names: change(&self.names),
            buckets: change(&self.buckets),
            entries: change(&self.entries),
            runs: change(&self.runs),
            triggers: change(&self.triggers),
            crossings: change(&self.crossings),
        }
    }

    pub fn triggers(&self) -> &T {
        &self.triggers
    }
}

impl PlaceTable<Vec<u8>> {
    /// For encoding.
    pub fn stored(&self) -> PlaceTable<Table<'_>> {
        self.map(|bytes| Table(bytes))
    }
}

/// The places that have one name, the likeliest first.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Namesakes<'a>(&'a [[u8; 8]]);

impl Namesakes<'_> {
    #[inline]
    pub fn iter(self) -> impl ExactSizeIterator<Item = Entry> {
        self.0.iter().map(|&bytes| Entry(u64::from_le_bytes(bytes)))
    }
}

impl<'a> PlaceTable<&'a [u8]> {
    pub fn len(&self) -> usize {
        self.records.len() / Record::BYTES
    }

    #[inline]
    pub fn record(&self, place: u32) -> Option<Record> {
        self.records.as_chunks().0.get(place as usize).copied().map(Record::unpack)
    }

    pub fn records(&self) -> impl ExactSizeIterator<Item = Record> + use<'a> {
        self.records.as_chunks().0.iter().copied().map(Record::unpack)
    }

    /// The name that answers show.
    pub fn name(&self, place: u32) -> &'a str {
        let end = |place: usize| number(self.name_ends, place).unwrap_or_default();
        let start = (place as usize).checked_sub(1).map_or(0, end);
        self.names
            .get(start..end(place as usize))
            .and_then(|name| str::from_utf8(name).ok())
            .unwrap_or_default()
    }

    #[inline]
    pub fn namesakes(&self, name: Spelling) -> Option<Namesakes<'a>> {
        let (bucket, check) = split_key(name.key(), (self.buckets.len() / 4).saturating_sub(1));
        let range = number(self.buckets, bucket)?..number(self.buckets, bucket + 1)?;
        let entries = self.entries.as_chunks().0.get(range)?;
        let matches = |bytes: &[u8; 8]| Entry(u64::from_le_bytes(*bytes)).check() == check;
        let entries = &entries[entries.iter().position(matches)?..];
        Some(Namesakes(&entries[..entries.iter().take_while(|bytes| matches(bytes)).count()]))
    }

    /// Whether these words may be a name, and whether a longer name may begin with them.
    #[inline(always)]
    pub fn may_be_or_begin(&self, words: Spelling) -> (bool, bool) {
        let (filter, key) = (Filter::new(self.runs), words.key());
        (filter.may_hold(key), filter.may_hold(key ^ BEGINNING))
    }

    pub fn has_crossings(&self) -> bool {
        !self.crossings.is_empty()
    }

    /// Where two streets cross.
    pub fn crossing(&self, first: u32, second: u32) -> Option<Point> {
        let pair = crossing_row(first, second, Point::default());
        let rows = self.crossings.as_chunks::<CROSSING_BYTES>().0;
        let found = rows.binary_search_by(|row| row[..6].cmp(&pair[..6])).ok()?;
        rows[found].last_chunk().copied().map(unpack_point)
    }
}

#[inline(always)]
fn number(table: &[u8], index: usize) -> Option<usize> {
    table.as_chunks().0.get(index).map(|&bytes| u32::from_le_bytes(bytes) as usize)
}
