//! Gives today's keys to the tags of a translator that was saved before 0.3, from their spellings.

use hashbrown::HashSet;

use super::{Shard, Store, Tag, VERSION};
use crate::{Result, names::Key, text::hash};

/// The key of a tag that was apart from another under the old keys, and now has the same name. It is then
/// found by its own spelling, so no tag is lost.
pub(super) fn exact_key(spelling: &str) -> Key {
    Key(hash(spelling.trim().to_lowercase().as_bytes()))
}

impl Store {
    pub(super) fn with_new_keys(self) -> Result<Self> {
        let (tags, mut taken) = (self.tags(), HashSet::new());
        let rekeyed = |tag: Tag| {
            let spelling = tags.record(&tag).spellings().next().unwrap_or_default();
            let keys = Key::of_tag(spelling).into_iter().chain([exact_key(spelling), tag.key]);
            Tag { key: { keys }.find(|&key| taken.insert(key)).unwrap_or(tag.key), ..tag }
        };
        let mut shard = Shard::default();
        (shard.tags, shard.records) = (tags.all().map(rekeyed).collect(), tags.records.to_vec());
        Ok(Self { tables: shard.into_store(self.summary.clone(), VERSION)?.tables, ..self })
    }
}
