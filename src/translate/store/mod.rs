//! The translator's tables. docs/model-format.md lists them, and `record` has the bytes of a tag.
//!
//! Every read is bounds-checked and every number has a meaning, so loading need not walk the
//! tables, and no contents can cause a panic.

mod record;
mod square;

use hashbrown::HashSet;
use serde::{Deserialize, Serialize};

use self::record::{TagRecord, put_section};
pub(super) use self::{
    record::{LEADING_PAIRS, PairWriter, Partner, PhotoTag, StoredName, TagId, TagPair},
    square::{SAME_PLACE_KM, Square, TagFootprint},
};
use super::hierarchy::{HierarchyRegion, MAX_LEVELS, levels};
use crate::{
    Error, ModelKind, Result,
    format::{
        self, ModelFile, PerfectHash, PerfectHashBuild, Section, Sections, Span, Table, require,
    },
    names::Key,
    text::hash,
};

/// The version of the tables. Those before 3 have keys of their own, which loading replaces.
pub(super) const VERSION: u16 = 3;

/// Everything in the file but the tables of tags.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct StoreSummary {
    pub photos: u64,
    pub located_photos: u64,
    pub owners: u64,
    pub pairs: u64,
    pub gazetteer_entries: u64,
    /// The one language that a translator was cut down to.
    pub language: Option<String>,
    /// Each after its parents.
    pub regions: Vec<HierarchyRegion>,
    /// Whether one person may count as many owners. The file then has an [`InferredOwners`].
    #[serde(skip)]
    pub has_inferred_owners: bool,
}

#[derive(Serialize, Deserialize)]
struct InferredOwners;

impl Section for InferredOwners {
    const TAG: format::Tag = *b"ANON";
}

#[derive(Serialize, Deserialize)]
struct TagSection<'a> {
    version: u16,
    summary: StoreSummary,
    #[serde(borrow)]
    pilots: Table<'a>,
    slots: Table<'a>,
    tags: Table<'a>,
    records: Table<'a>,
}

impl Section for TagSection<'_> {
    const TAG: format::Tag = format::TRANSLATOR;
}

pub(super) struct Store {
    pub file: ModelFile,
    pub summary: StoreSummary,
    pub version: u16,
    /// The file that holds the tables, which is another if they were migrated.
    tables: (ModelFile, [Span; 4]),
}

impl Store {
    pub fn open(file: ModelFile) -> Result<Self> {
        let TagSection { version, mut summary, pilots, slots, tags, records } = file.section()?;
        summary.has_inferred_owners = file.section::<InferredOwners>().is_ok();
        require((1..=VERSION).contains(&version), "its tables have an unknown version")?;
        let is_whole = tags.0.len().is_multiple_of(PhotoTag::BYTES);
        require(is_whole, "its table of tags ends within a tag")?;
        let is_ordered = levels(&summary.regions).is_some_and(|levels| levels <= MAX_LEVELS);
        require(is_ordered, "its regions are out of order")?;
        let tables = [pilots, slots, tags, records].map(|table| Span::new(file.bytes(), table));
        let store = Self { tables: (file.clone(), tables), file, summary, version };
        if version < VERSION { store.with_new_keys() } else { Ok(store) }
    }

    /// Gives today's keys to the tags of a translator that was saved before 0.3, from their spellings.
    fn with_new_keys(self) -> Result<Self> {
        let (tags, mut taken) = (self.tags(), HashSet::new());
        let rekeyed = |tag: PhotoTag| {
            let spelling = tags.record(&tag).spellings().next().unwrap_or_default();
            let keys = Key::of_tag(spelling).into_iter().chain([exact_key(spelling), tag.key]);
            PhotoTag { key: { keys }.find(|&key| taken.insert(key)).unwrap_or(tag.key), ..tag }
        };
        let mut shard = Shard::default();
        (shard.tags, shard.records) = (tags.all().map(rekeyed).collect(), tags.records.to_vec());
        Ok(Self { tables: shard.into_store(self.summary.clone(), VERSION)?.tables, ..self })
    }

    pub fn tags(&self) -> Tags<'_> {
        let file = self.tables.0.bytes();
        let [pilots, slots, tags, records] = self.tables.1.map(|span| span.of(file));
        let (slots, tags) = (slots.as_chunks().0, tags.as_chunks().0);
        Tags { version: self.version, pilots, slots, tags, records }
    }
}

/// A view of the tables.
#[derive(Clone, Copy)]
pub(super) struct Tags<'a> {
    version: u16,
    pilots: &'a [u8],
    slots: &'a [[u8; 4]],
    tags: &'a [[u8; PhotoTag::BYTES]],
    records: &'a [u8],
}

impl<'a> Tags<'a> {
    pub fn len(self) -> usize {
        self.tags.len()
    }

    /// The tag that `name` is a spelling of.
    pub fn named(self, name: &str) -> Option<PhotoTag> {
        let key = Key::of(name)?;
        let spells_out = |tag: &PhotoTag| {
            self.record(tag).spellings().flat_map(Key::of_respellings).any(|respelt| respelt == key)
        };
        let exact = (self.version < VERSION).then(|| self.find(exact_key(name))).flatten();
        (exact.or_else(|| self.find(key)))
            .or_else(|| Key::contracted(name).filter_map(|key| self.find(key)).find(spells_out))
            .or_else(|| Key::of_respellings(name).find_map(|key| self.find(key)))
    }

    pub fn find(self, key: Key) -> Option<PhotoTag> {
        let slot = PerfectHash::new(self.pilots, self.slots.len()).slot(key.0);
        self.get(u32::from_le_bytes(*self.slots.get(slot)?)).filter(|tag| tag.key == key)
    }

    #[inline]
    pub fn get(self, id: TagId) -> Option<PhotoTag> {
        self.tags.get(id as usize).map(|bytes| PhotoTag::read(id, bytes))
    }

    /// Every tag, in order of number.
    pub fn all(self) -> impl Iterator<Item = PhotoTag> + 'a {
        (0..).map_while(move |id| self.get(id))
    }

    pub fn record(self, tag: &PhotoTag) -> TagRecord<'a> {
        TagRecord::read(self.records.get(tag.record_start as usize..).unwrap_or_default())
    }

    /// The tags that share a photo with `tag`.
    pub fn partners(self, tag: &PhotoTag) -> impl Iterator<Item = Partner> + use<'a> {
        self.record(tag).pairs().filter_map(move |pair| Some((self.get(pair.other)?, pair)))
    }

    /// How many of a tag's partners are sure to include its strongest.
    pub fn leading(self) -> usize {
        if self.version == 1 { usize::MAX } else { LEADING_PAIRS }
    }
}

/// Two tags of an old file may have one key today. The second is then filed under this key of its
/// exact spelling, so that no tag is lost.
fn exact_key(spelling: &str) -> Key {
    Key(hash(spelling.trim().to_lowercase().as_bytes()))
}

/// Records are found by 32-bit offsets. Real photos need about 100 bytes each.
const MAX_RECORD_BYTES: usize = u32::MAX as usize;

/// Consecutive tags, encoded. Threads fill one each, and they are joined in order.
#[derive(Default)]
pub struct Shard {
    tags: Vec<PhotoTag>,
    records: Vec<u8>,
    section: Vec<u8>,
}

impl Shard {
    /// `cells` must be in order, and `pairs` written by a [`PairWriter`].
    pub fn push(
        &mut self,
        tag: PhotoTag,
        spellings: &[&str],
        translations: &[StoredName<'_>],
        cells: &[(Square, u32)],
        pairs: &[u8],
    ) {
        self.tags.push(PhotoTag { record_start: self.records.len() as u32, ..tag });
        self.put(spellings, |out, spelling| put_section(out, spelling.as_bytes()));
        self.put(translations, |out, entry| entry.put(out));
        self.put(cells, |out, &(cell, photos)| TagFootprint::put(out, cell, photos));
        put_section(&mut self.records, pairs);
    }

    fn put<T>(&mut self, items: &[T], put: impl Fn(&mut Vec<u8>, &T)) {
        self.section.clear();
        items.iter().for_each(|item| put(&mut self.section, item));
        put_section(&mut self.records, &self.section);
    }

    pub fn append(&mut self, next: Self) -> Result<()> {
        let start = self.records.len();
        let total = start.saturating_add(next.records.len());
        Error::check_limit("bytes of tag counts", total, MAX_RECORD_BYTES)?;
        let moved =
            |tag: PhotoTag| PhotoTag { record_start: tag.record_start + start as u32, ..tag };
        self.tags.extend(next.tags.into_iter().map(moved));
        self.records.extend_from_slice(&next.records);
        Ok(())
    }

    pub fn into_store(self, summary: StoreSummary, version: u16) -> Result<Store> {
        let index = PerfectHashBuild::new(self.tags.iter().map(|tag| tag.key.0))?;
        let mut slots = vec![u32::MAX.to_le_bytes(); index.slots];
        let mut tags = Vec::with_capacity(self.tags.len() * PhotoTag::BYTES);
        for (id, tag) in (0u32..).zip(&self.tags) {
            slots[index.view().slot(tag.key.0)] = id.to_le_bytes();
            tag.put(&mut tags);
        }
        let payload = TagSection {
            version,
            summary,
            pilots: Table(&index.pilots),
            slots: Table(slots.as_flattened()),
            tags: Table(&tags),
            records: Table(&self.records),
        };
        let mut sections = Sections::of(&payload);
        if payload.summary.has_inferred_owners {
            sections.push(&InferredOwners);
        }
        Store::open(ModelFile::encode(ModelKind::Translator, sections)?)
    }
}
