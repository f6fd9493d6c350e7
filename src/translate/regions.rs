//! Translates the hierarchy from the top down, and bars each translation from the places below.

use hashbrown::{HashMap, HashSet};

use super::store::{Store, Tag, TagId};

/// Where a name stands in the hierarchy.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Level {
    /// At the top, or above another region.
    Upper,
    Lowest,
    /// Not in the hierarchy, and so taken to lie below all of it.
    Outside,
}

/// A name's level, and the tags that are taken by the regions above it.
#[derive(Clone, Copy)]
pub(super) struct Standing<'a> {
    pub level: Level,
    pub barred: &'a HashSet<TagId>,
}

#[derive(Default)]
pub(super) struct Blacklist {
    regions: HashMap<TagId, (Level, HashSet<TagId>)>,
    all: HashSet<TagId>,
}

impl Blacklist {
    /// `translate` gives the tag that translates a region, if it finds one.
    pub fn new(
        store: &Store,
        mut translate: impl FnMut(Tag, Standing<'_>) -> Option<TagId>,
    ) -> Self {
        let regions = &store.summary.regions;
        let mut levels: Vec<Level> = regions
            .iter()
            .map(|r| if r.parents.is_empty() { Level::Upper } else { Level::Lowest })
            .collect();
        regions.iter().flat_map(|r| &r.parents).for_each(|&at| levels[at as usize] = Level::Upper);

        let mut blacklist = Self::default();
        // For each region so far, its own translation and those above it.
        let mut taken: Vec<HashSet<TagId>> = Vec::with_capacity(regions.len());
        for (region, level) in regions.iter().zip(levels) {
            let mut barred: HashSet<TagId> =
                region.parents.iter().flat_map(|&at| &taken[at as usize]).copied().collect();
            if let Some(tag) = store.tags().named(&region.name) {
                let translation = translate(tag, Standing { level, barred: &barred });
                blacklist.regions.insert(tag.id, (level, barred.clone()));
                blacklist.all.extend(translation);
                barred.extend(translation);
            }
            taken.push(if level == Level::Upper { barred } else { HashSet::new() });
        }
        blacklist
    }

    pub fn standing(&self, name: TagId) -> Standing<'_> {
        match self.regions.get(&name) {
            Some((level, barred)) => Standing { level: *level, barred },
            None => Standing { level: Level::Outside, barred: &self.all },
        }
    }
}
