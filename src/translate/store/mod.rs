//! The translator's tables. docs/model-format.md lists them, and `record` has the bytes of a tag.
//!
//! Every read is bounds-checked and every number has a meaning, so loading need not walk the
//! tables, and no contents can cause a panic.

mod bytes;
mod migrate;
mod record;
mod square;
mod write;

use serde::{Deserialize, Serialize};

pub(super) use record::{Pair, PairWriter, Settled, Tag};
pub(super) use square::{Footprint, Square};
pub(super) use write::Shard;

use self::record::TagRecord;

use super::hierarchy::{MAX_LEVELS, Region};
use crate::{
    Result,
    format::{self, ModelFile, PerfectHash, Section, Span, Table, require},
    names::Key,
};

/// A tag's place in the table. Mining numbers the most used tags first.
pub(super) type TagId = u32;

/// A tag's pairs are in no order, unless it has more than this. Then, from version 2 on, the
/// strongest of each script come first, so that a name on every photo is as quick to rank as any.
pub(super) const LEADING_PAIRS: usize = 1024;

/// The version of the tables. Those before 3 have keys of their own, which loading replaces.
pub(super) const VERSION: u16 = 3;

/// Everything in the file but the tables of tags.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct Summary {
    pub photos: u64,
    pub located_photos: u64,
    pub owners: u64,
    pub pairs: u64,
    pub gazetteer_entries: u64,
    /// The one language that a translator was cut down to.
    pub language: Option<String>,
    /// Each after its parents.
    pub regions: Vec<Region>,
}

#[derive(Serialize, Deserialize)]
struct Payload<'a> {
    version: u16,
    summary: Summary,
    #[serde(borrow)]
    pilots: Table<'a>,
    slots: Table<'a>,
    tags: Table<'a>,
    records: Table<'a>,
}

impl Section for Payload<'_> {
    const TAG: format::Tag = format::TRANSLATOR;
}

pub(super) struct Store {
    pub file: ModelFile,
    pub summary: Summary,
    pub version: u16,
    /// The file that holds the tables, which is another if they were migrated.
    tables: (ModelFile, [Span; 4]),
}

impl Store {
    pub fn open(file: ModelFile) -> Result<Self> {
        let Payload { version, summary, pilots, slots, tags, records } = file.section()?;
        require((1..=VERSION).contains(&version), "its tables have an unknown version")?;
        require(tags.0.len().is_multiple_of(Tag::BYTES), "its table of tags ends within a tag")?;
        let mut levels = Vec::new();
        for region in &summary.regions {
            let above =
                region.parents.iter().map(|&at| *levels.get(at as usize).unwrap_or(&MAX_LEVELS));
            let level = above.max().unwrap_or(0) + 1;
            require(level <= MAX_LEVELS, "its regions are out of order")?;
            levels.push(level);
        }
        let tables = [pilots, slots, tags, records].map(|table| Span::new(file.bytes(), table));
        let store = Self { tables: (file.clone(), tables), file, summary, version };
        if version < VERSION { store.with_new_keys() } else { Ok(store) }
    }

    pub fn tags(&self) -> Tags<'_> {
        let file = self.tables.0.bytes();
        let [pilots, slots, tags, records] = self.tables.1.map(|span| span.of(file));
        Tags {
            version: self.version,
            pilots,
            slots: slots.as_chunks().0,
            tags: tags.as_chunks().0,
            records,
        }
    }
}

/// A view of the tables.
#[derive(Clone, Copy)]
pub(super) struct Tags<'a> {
    version: u16,
    pilots: &'a [u8],
    slots: &'a [[u8; 4]],
    tags: &'a [[u8; Tag::BYTES]],
    records: &'a [u8],
}

impl<'a> Tags<'a> {
    pub fn len(self) -> usize {
        self.tags.len()
    }

    /// The tag that `name` is a spelling of.
    pub fn named(self, name: &str) -> Option<Tag> {
        let key = Key::of(name)?;
        let spells_out = |tag: &Tag| {
            self.record(tag).spellings().flat_map(Key::of_respellings).any(|respelt| respelt == key)
        };
        let exact = (self.version < VERSION).then(|| self.find(migrate::exact_key(name))).flatten();
        (exact.or_else(|| self.find(key)))
            .or_else(|| Key::contracted(name).filter_map(|key| self.find(key)).find(spells_out))
            .or_else(|| Key::of_respellings(name).find_map(|key| self.find(key)))
    }

    pub fn find(self, key: Key) -> Option<Tag> {
        let slot = PerfectHash::new(self.pilots, self.slots.len()).slot(key.0);
        self.get(u32::from_le_bytes(*self.slots.get(slot)?)).filter(|tag| tag.key == key)
    }

    #[inline]
    pub fn get(self, id: TagId) -> Option<Tag> {
        self.tags.get(id as usize).map(|bytes| Tag::read(id, bytes))
    }

    /// Every tag, in order of number.
    pub fn all(self) -> impl Iterator<Item = Tag> + 'a {
        (0..).map_while(move |id| self.get(id))
    }

    pub fn record(self, tag: &Tag) -> TagRecord<'a> {
        TagRecord::read(self.records.get(tag.record_start as usize..).unwrap_or_default())
    }

    /// The tags that share a photo with `tag`.
    pub fn partners(self, tag: &Tag) -> impl Iterator<Item = (Tag, Pair)> + use<'a> {
        self.record(tag).pairs().filter_map(move |pair| Some((self.get(pair.other)?, pair)))
    }

    /// How many of a tag's partners are sure to include its strongest.
    pub fn leading(self) -> usize {
        if self.version == 1 { usize::MAX } else { LEADING_PAIRS }
    }
}
