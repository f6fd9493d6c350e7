use super::{Footprint, Payload, Settled, Square, Store, Summary, Tag, bytes::put_section};
use crate::{
    Error, ModelKind, Result,
    format::{ModelFile, PerfectHashBuild, Sections, Table},
};

/// Records are found by 32-bit offsets. Real photos need about 100 bytes each.
const MAX_RECORD_BYTES: usize = u32::MAX as usize;

/// Consecutive tags, encoded. Threads fill one each, and they are joined in order.
#[derive(Default)]
pub struct Shard {
    pub(super) tags: Vec<Tag>,
    pub(super) records: Vec<u8>,
    section: Vec<u8>,
}

impl Shard {
    /// `cells` must be in order, and `pairs` written by a [`PairWriter`](super::PairWriter).
    pub fn push(
        &mut self,
        tag: Tag,
        spellings: &[&str],
        settled: &[Settled<'_>],
        cells: &[(Square, u32)],
        pairs: &[u8],
    ) {
        self.tags.push(Tag { record_start: self.records.len() as u32, ..tag });
        self.put(spellings, |out, spelling| put_section(out, spelling.as_bytes()));
        self.put(settled, |out, entry| entry.put(out));
        self.put(cells, |out, &(cell, photos)| Footprint::put(out, cell, photos));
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
        let moved = |tag: Tag| Tag { record_start: tag.record_start + start as u32, ..tag };
        self.tags.extend(next.tags.into_iter().map(moved));
        self.records.extend_from_slice(&next.records);
        Ok(())
    }

    pub fn into_store(self, summary: Summary, version: u16) -> Result<Store> {
        let index = PerfectHashBuild::new(self.tags.iter().map(|tag| tag.key.0))?;
        let mut slots = vec![u32::MAX.to_le_bytes(); index.slots];
        let mut tags = Vec::with_capacity(self.tags.len() * Tag::BYTES);
        for (id, tag) in (0u32..).zip(&self.tags) {
            slots[index.view().slot(tag.key.0)] = id.to_le_bytes();
            tag.put(&mut tags);
        }
        let payload = Payload {
            version,
            summary,
            pilots: Table(&index.pilots),
            slots: Table(slots.as_flattened()),
            tags: Table(&tags),
            records: Table(&self.records),
        };
        Store::open(ModelFile::encode(ModelKind::Translator, Sections::of(&payload))?)
    }
}
