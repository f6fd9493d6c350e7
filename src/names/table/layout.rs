//! The bytes of a place table, and what can be asked of them.

use serde::{Deserialize, Serialize};

use super::{
    Lineage, NameEntry, Record,
    filter::BloomFilter,
    migrate::TableOfFormat2,
    record::{pack_point, unpack_point},
};
use crate::{
    FormatError, ModelKind, PlaceKind, Result,
    format::{ModelFile, Section, Sections, Span, Table, Tag, require},
    geo::Point,
    names::{Abbreviations, Spelling},
    prefetch::prefetch,
};

/// Generic over how a table of bytes is held. Any bytes are safe to query.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct PlaceTable<T> {
    /// The typical distance between two places of the region.
    pub region_km: f32,
    pub abbreviations: Abbreviations,
    /// Continents, countries, states and counties come first.
    pub(super) records: T,
    /// A [`CODE_BYTES`] for each of the first records: its ISO 3166 code, padded with spaces.
    pub(super) codes: T,
    /// For each [`NAMES_PER_BLOCK`] places, where their names start in `names`, and the length of each.
    pub(super) name_blocks: T,
    pub(super) names: T,
    /// Where each bucket of `entries` starts, in 32 bits, and where the last ends. There are a power
    /// of two buckets, chosen by a key's top bits.
    pub(super) buckets: T,
    /// In order of key, and for each key the most prominent place first.
    pub(super) entries: T,
    /// A filter of the names, and of the runs of words that longer names begin with. Both marks of a
    /// run are in one word of it.
    pub(super) filter: T,
    /// Sorted rows of [`crossing_row`].
    pub(super) crossings: T,
}

impl Section for PlaceTable<Table<'_>> {
    const TAG: Tag = *b"PLAC";
}

/// Changes a key's pattern in a filter, but not its word.
pub(super) const BEGINNING: u64 = 0x1555_0000;
pub(super) const CODE_BYTES: usize = 6;
const NAMES_PER_BLOCK: usize = 16;
const CROSSING_BYTES: usize = 12;

pub(super) fn crossing_row(first: u32, second: u32, point: Point) -> [u8; CROSSING_BYTES] {
    let ([_, a, b, c], [_, d, e, f]) =
        (first.min(second).to_be_bytes(), first.max(second).to_be_bytes());
    let [g, h, i, j, k, l] = pack_point(point);
    [a, b, c, d, e, f, g, h, i, j, k, l]
}

/// The blocks of names of these lengths, each of which fits a byte.
pub(super) fn name_blocks(lens: &[u8]) -> Vec<u8> {
    let (mut blocks, mut start) = (Vec::new(), 0u32);
    for lens in lens.chunks(NAMES_PER_BLOCK) {
        blocks.extend(start.to_le_bytes().iter().chain(lens));
        start = lens.iter().fold(start, |start, &len| start.saturating_add(len.into()));
    }
    blocks
}

/// A key's bucket, and the bits after those, which its entries hold.
#[inline(always)]
pub(super) fn split_key(key: u64, buckets: usize) -> (usize, u32) {
    let bits = buckets.trailing_zeros() % 32;
    ((key >> 32 >> (32 - bits)) as usize, (key << bits >> (64 - NameEntry::CHECK_BITS)) as u32)
}

impl<T> PlaceTable<T> {
    #[inline(always)]
    fn map<'s, U>(&'s self, mut change: impl FnMut(&'s T) -> U) -> PlaceTable<U> {
        PlaceTable {
            region_km: self.region_km,
            abbreviations: self.abbreviations,
            records: change(&self.records),
            codes: change(&self.codes),
            name_blocks: change(&self.name_blocks),
            names: change(&self.names),
            buckets: change(&self.buckets),
            entries: change(&self.entries),
            filter: change(&self.filter),
            crossings: change(&self.crossings),
        }
    }
}

impl PlaceTable<Vec<u8>> {
    pub fn section(&self) -> Sections {
        Sections::of(&self.map(|bytes| Table(bytes)))
    }
}

/// A table, with the file that holds it.
#[derive(Clone)]
pub(crate) struct StoredTable {
    file: ModelFile,
    table: PlaceTable<Span>,
}

impl StoredTable {
    /// `None` if the model has no places.
    pub fn open(file: &ModelFile) -> Result<Option<Self>, FormatError> {
        if let Some(old) = file.optional::<TableOfFormat2<'_>>()? {
            return Self::of_section(old.migrate().section());
        }
        let Some(table) = file.optional::<PlaceTable<Table<'_>>>()? else { return Ok(None) };
        require((0.0..1e5).contains(&table.region_km), "the size of its region is invalid")?;
        Ok(Some(Self {
            table: table.map(|&table| Span::new(file.bytes(), table)),
            file: file.clone(),
        }))
    }

    /// `None` if there is no section.
    pub fn of_section(section: Sections) -> Result<Option<Self>, FormatError> {
        Self::open(&ModelFile::encode(ModelKind::Locator, section)?)
    }

    #[inline]
    pub fn view(&self) -> PlaceTable<&[u8]> {
        let file = self.file.bytes();
        self.table.map(|span| span.of(file))
    }
}

/// The places that have one name, the most prominent first. There is at least one.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Namesakes {
    start: u32,
    len: u32,
}

impl Namesakes {
    pub fn len(self) -> usize {
        self.len as usize
    }
}

impl<'a> PlaceTable<&'a [u8]> {
    pub fn len(&self) -> usize {
        self.records.len() / Record::BYTES
    }

    #[inline(always)]
    pub fn record(&self, place: u32) -> Option<Record> {
        self.records.as_chunks().0.get(place as usize).copied().map(Record::unpack)
    }

    pub fn records(&self) -> impl ExactSizeIterator<Item = Record> + Clone + use<'a> {
        self.records.as_chunks().0.iter().copied().map(Record::unpack)
    }

    #[inline]
    pub fn lineage(&self, place: u32) -> Lineage {
        let (mut lineage, mut next) = (Lineage::default(), Some(place));
        // The bound stops a loop of parents in a damaged file.
        for _ in 0..=PlaceKind::DIVISIONS.len() {
            let Some((place, record)) = next.and_then(|at| Some((at, self.record(at)?))) else {
                break;
            };
            if let Some(level) = record.kind.level() {
                lineage[level] = u16::try_from(place).ok();
            }
            next = record.parent;
        }
        lineage
    }

    /// The name that answers show.
    pub fn name(&self, place: u32) -> &'a str {
        let (block, own) = (place as usize / NAMES_PER_BLOCK, place as usize % NAMES_PER_BLOCK);
        let name = || {
            let block = self.name_blocks.get(block * (4 + NAMES_PER_BLOCK)..)?;
            let (&len, before) = block.get(4..=4 + own)?.split_last()?;
            let start =
                number(block, 0)? + before.iter().map(|&len| usize::from(len)).sum::<usize>();
            str::from_utf8(self.names.get(start..start + usize::from(len))?).ok()
        };
        name().unwrap_or_default()
    }

    /// A country's ISO 3166-1 code, or a state's ISO 3166-2 code.
    pub fn code(&self, place: u32) -> Option<&'a str> {
        let code = self.codes.as_chunks::<CODE_BYTES>().0.get(place as usize)?;
        str::from_utf8(code.trim_ascii_end()).ok().filter(|code| !code.is_empty())
    }

    /// Starts fetching what [`Self::namesakes`] reads first.
    #[inline]
    pub fn prefetch(&self, name: Spelling) {
        prefetch(self.buckets, 4 * self.bucket_of(name).0);
    }

    #[inline(always)]
    fn bucket_of(&self, name: Spelling) -> (usize, u32) {
        split_key(name.key(), (self.buckets.len() / 4).saturating_sub(1))
    }

    #[inline]
    pub fn namesakes(&self, name: Spelling) -> Option<Namesakes> {
        let (bucket, check) = self.bucket_of(name);
        let range = number(self.buckets, bucket)?..number(self.buckets, bucket + 1)?;
        let entries = self.entries.as_chunks().0.get(range.clone())?;
        let matches = |bytes: &&[u8; NameEntry::BYTES]| NameEntry::unpack(bytes).check() == check;
        let first = entries.iter().position(|bytes| matches(&bytes))?;
        let len = entries[first..].iter().take_while(matches).count();
        Some(Namesakes { start: (range.start + first) as u32, len: len as u32 })
    }

    #[inline]
    pub fn entries(
        &self,
        namesakes: Namesakes,
    ) -> impl Iterator<Item = NameEntry> + Clone + use<'a> {
        let entries = &self.entries.as_chunks().0[namesakes.start as usize..][..namesakes.len()];
        entries.iter().map(NameEntry::unpack)
    }

    /// Whether these words may be a name, and whether a longer name may begin with them.
    #[inline(always)]
    pub fn may_be_or_begin(&self, words: Spelling) -> (bool, bool) {
        let (filter, key) = (BloomFilter::new(self.filter), words.key());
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
pub(super) fn number(table: &[u8], index: usize) -> Option<usize> {
    table.as_chunks().0.get(index).map(|&bytes| u32::from_le_bytes(bytes) as usize)
}
