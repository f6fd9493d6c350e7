//! Mining: from photos to the counts of each tag and each pair of tags. It knows no language.

mod count;
mod index;
mod photo_set;
mod spellings;

pub use photo_set::PhotoSet;

use super::{
    hierarchy::Hierarchy,
    input::GazetteerEntry,
    store::{Shard, Store, StoreSummary, VERSION},
};
use crate::{Error, Result, progress::Reporter, workers::Workers};

/// The steps between which counting reports progress and frees its threads' buffers.
const ROUNDS: usize = 8;
/// Enough for threads to share a round evenly.
const JOBS_PER_ROUND: usize = 32;

pub(super) fn mine(
    photos: PhotoSet,
    hierarchy: &Hierarchy,
    gazetteer: &[GazetteerEntry],
    threads: usize,
    mut reporter: Reporter<'_>,
) -> Result<Store> {
    let regions = hierarchy.top_down()?;
    if photos.is_empty() && gazetteer.is_empty() {
        return Err(Error::TooLittleData("no photo has a tag".into()));
    }
    let workers = Workers::new(threads)?;
    let mut summary = StoreSummary {
        photos: photos.len() as u64,
        located_photos: photos.located_photos as u64,
        owners: photos.owners.len() as u64,
        regions,
        ..StoreSummary::default()
    };
    reporter.report("merging spellings", 0, 0)?;
    let index = index::PhotoIndex::new(photos, gazetteer, &workers);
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
    all.into_store(summary, VERSION)
}
