//! Mining: from photos to the counts of each tag and each pair of tags. It knows no language.

mod count;
mod index;
mod photo_set;
mod spellings;

use std::{fmt, ops::ControlFlow};

pub use photo_set::PhotoSet;

use super::{
    hierarchy::Hierarchy,
    input::{GazetteerEntry, Photo},
    store::{Shard, StoreSummary, VERSION},
};
use crate::{Error, Progress, Result, TagTranslator, progress::Reporter, workers::Workers};

/// The steps between which counting reports progress and frees its threads' buffers.
const ROUNDS: usize = 8;
/// Enough for threads to share a round evenly.
const JOBS_PER_ROUND: usize = 32;

/// The settings for mining a [`TagTranslator`], from [`TagTranslator::miner`].
#[derive(Default)]
#[must_use]
pub struct Miner<'a> {
    hierarchy: Hierarchy,
    gazetteer: Vec<GazetteerEntry>,
    anonymous: bool,
    threads: usize,
    reporter: Reporter<'a>,
}

impl<'a> Miner<'a> {
    /// The regions that the photographed places lie in.
    pub fn hierarchy(self, hierarchy: Hierarchy) -> Self {
        Self { hierarchy, ..self }
    }

    /// Adds known translations, which the translator keeps and prefers to mined ones.
    pub fn gazetteer(mut self, entries: impl IntoIterator<Item = GazetteerEntry>) -> Self {
        self.gazetteer.extend(entries);
        self
    }

    /// Says that the photos without an author are by many people. Those with the same tags then count as
    /// one person's, where by default all of them do. Since people cannot then be counted,
    /// [`Target::cut_down`](crate::Target::cut_down) keeps no exact position.
    pub fn anonymous(self, anonymous: bool) -> Self {
        Self { anonymous, ..self }
    }

    /// The threads to use, given the `parallel` feature. The default, 0, is one for each core. The
    /// translator's bytes do not depend on it.
    pub fn threads(self, threads: usize) -> Self {
        Self { threads, ..self }
    }

    /// Calls `callback` as mining goes on. If it breaks, mining fails with [`Error::Cancelled`].
    pub fn on_progress(self, callback: impl FnMut(Progress) -> ControlFlow<()> + 'a) -> Self {
        Self { reporter: Reporter::new(callback), ..self }
    }

    /// Mines photos, as [`PhotoSet::push`] takes them.
    ///
    /// # Errors
    /// As [`PhotoSet::push`] and [`Self::mine_set`].
    pub fn mine(self, photos: impl IntoIterator<Item = Photo>) -> Result<TagTranslator> {
        let mut set = PhotoSet::new();
        for photo in photos {
            set.push(&photo.tags, photo.location, photo.author.as_deref())?;
        }
        self.mine_set(set)
    }

    /// Mines photos that were gathered one at a time.
    ///
    /// # Errors
    /// If the hierarchy has a cycle, or if there is neither a photo nor a gazetteer entry.
    pub fn mine_set(self, mut photos: PhotoSet) -> Result<TagTranslator> {
        let Self { hierarchy, gazetteer, anonymous, threads, mut reporter } = self;
        let regions = hierarchy.top_down()?;
        if photos.is_empty() && gazetteer.is_empty() {
            return Err(Error::TooLittleData("no photo has a tag".into()));
        }
        let workers = Workers::new(threads)?;
        let (owners, has_inferred_owners) = photos.settle_owners(anonymous);
        let mut summary = StoreSummary {
            photos: photos.len() as u64,
            located_photos: photos.located_photos as u64,
            owners: owners as u64,
            has_inferred_owners,
            regions,
            ..StoreSummary::default()
        };
        reporter.report("merging spellings", 0, 0)?;
        let index = index::PhotoIndex::new(photos, &gazetteer, &workers);
        summary.gazetteer_entries = index.gazetteer_entries() as u64;

        let counter = count::PairCounter::new(&index);
        let jobs = index.even_ranges(ROUNDS * JOBS_PER_ROUND);
        let mut all = Shard::default();
        for (done, round) in jobs.chunks(JOBS_PER_ROUND).enumerate() {
            reporter.report("counting pairs", done * JOBS_PER_ROUND, jobs.len())?;
            for (shard, pairs) in workers.map(round.iter().cloned(), |tags| counter.count(tags)) {
                all.append(shard)?;
                summary.pairs += pairs;
            }
        }
        // Each pair was counted from both its tags.
        summary.pairs /= 2;
        drop(counter);
        drop(index);
        reporter.report("counting pairs", jobs.len(), jobs.len())?;
        TagTranslator::new(all.into_store(summary, VERSION)?)
    }
}

impl fmt::Debug for Miner<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("Miner").field("threads", &self.threads).finish_non_exhaustive()
    }
}
