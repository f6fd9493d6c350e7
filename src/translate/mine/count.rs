//! Counts what one tag at a time shares with each other tag and each cell, so that no table of all
//! pairs is ever held undecoded.

use std::{
    mem,
    ops::Range,
    sync::{Mutex, PoisonError},
};

use smallvec::SmallVec;

use super::{
    index::{PADDING, PhotoIndex},
    spellings::best_spellings,
};
use crate::{
    geo::{EARTH_RADIUS_KM, Vector},
    names::Script,
    prefetch::prefetch,
    translate::store::{
        LEADING_PAIRS, PairWriter, PhotoTag, Shard, Square, StoredName, TagId, TagPair,
    },
};

pub(super) struct PairCounter<'a> {
    index: &'a PhotoIndex<'a>,
    cell_vectors: Vec<Vector>,
    /// The script of one spelling of each tag.
    scripts: Vec<Script>,
    /// Tallies that are not in use. They are large, so threads reuse them.
    spare: Mutex<Vec<PairTallies>>,
}

impl<'a> PairCounter<'a> {
    pub fn new(index: &'a PhotoIndex<'a>) -> Self {
        let cell_vectors = index.cells.iter().map(|cell| cell.vector()).collect();
        let script =
            |tag| index.spellings(tag).next().map(|first| Script::of(first.0)).unwrap_or_default();
        let scripts = (0..index.keys.len()).map(script).collect();
        Self { index, cell_vectors, scripts, spare: Mutex::default() }
    }

    /// The records of `tags`, and the number of pairs in them.
    pub fn count(&self, tags: Range<usize>) -> (Shard, u64) {
        let spare = || self.spare.lock().unwrap_or_else(PoisonError::into_inner);
        let reused = spare().pop();
        let mut tallies = reused.unwrap_or_else(|| PairTallies::new(self.index));
        let (mut shard, mut pair_count) = (Shard::default(), 0);
        let (mut pairs, mut cells) = (PairWriter::default(), Vec::new());
        for id in tags {
            tallies.count(self.index, id);
            let (mut own, mut sum, mut located) = (SharedCounts::default(), Vector::default(), 0.0);
            let found = tallies.drain();
            pairs.start(found.len());
            let is_crowded = found.len() > LEADING_PAIRS;
            let mut unsorted = Vec::new();
            cells.clear();
            for (other, tally) in found {
                let SharedCounts { photos, owners, adjacent, .. } = tally;
                match (other as usize).checked_sub(self.index.keys.len()) {
                    None if other as usize == id => own = tally,
                    None => {
                        let pair = TagPair { other, photos, owners, adjacent };
                        if is_crowded {
                            unsorted.push(pair)
                        } else {
                            pairs.put(pair)
                        }
                        pair_count += 1;
                    }
                    Some(at) if at < self.index.cells.len() => {
                        cells.push((self.index.cells[at], photos));
                        sum = sum + self.cell_vectors[at] * f64::from(photos);
                        located += f64::from(photos);
                    }
                    Some(_) => {}
                }
            }
            self.put_leading_first(unsorted, &mut pairs);
            cells.sort_unstable_by_key(|&(cell, _)| cell);
            let (centre, spread_m) = match cells[..] {
                [] => (None, 0),
                [(only, _)] => (Some(only), 0),
                _ => (Some(Square::at(sum.to_lat_lon())), spread_m(sum * located.recip())),
            };
            let spellings = best_spellings(self.index.spellings(id));
            let tag = PhotoTag {
                key: self.index.keys[id],
                script: Script::of(spellings[0]),
                photos: own.photos,
                owners: own.owners,
                centre,
                spread_m,
                ..PhotoTag::default()
            };
            let translations: SmallVec<[StoredName<'_>; 2]> = self.index.translations(id).collect();
            shard.push(tag, &spellings, &translations, &cells, pairs.bytes());
        }
        spare().push(tallies);
        (shard, pair_count)
    }

    /// The scripts take turns, so that a rare one's best tags are not lost behind a common one's.
    fn put_leading_first(&self, all: Vec<TagPair>, out: &mut PairWriter) {
        let mut by_script: Vec<(Script, Vec<u64>)> = Vec::new();
        for (at, pair) in all.iter().enumerate() {
            let script = self.scripts[pair.other as usize];
            let group = by_script.iter().position(|group| group.0 == script).unwrap_or_else(|| {
                by_script.push((script, Vec::new()));
                by_script.len() - 1
            });
            // The most owners first, and then the most photos, which matter only while they are few.
            let strength = pair.owners.min(0xff_ffff) << 8 | pair.photos.min(0xff);
            by_script[group].1.push(u64::from(!strength) << 32 | at as u64);
        }
        let mut rest = Vec::new();
        for (_, group) in &mut by_script {
            if group.len() > LEADING_PAIRS {
                group.select_nth_unstable(LEADING_PAIRS);
                rest.extend(group.drain(LEADING_PAIRS..));
            }
            group.sort_unstable();
        }
        let turns = (0..LEADING_PAIRS.min(all.len()))
            .flat_map(|turn| by_script.iter().filter_map(move |group| group.1.get(turn)));
        turns.chain(&rest).for_each(|&entry| out.put(all[entry as u32 as usize]));
    }
}

/// The mean of unit vectors falls short of the surface by half their mean square chord.
fn spread_m(mean: Vector) -> u32 {
    ((2.0 * (1.0 - mean.length())).max(0.0).sqrt() * EARTH_RADIUS_KM * 1000.0) as u32
}

/// The entries gathered before they are tallied. They stay in the first-level cache.
const GATHERED: usize = 1024;
/// No site allows more tags on a photo. A longer list is a pasted one, whose pairs would grow with
/// its square, so each of its tags is paired only with this many neighbours on each side.
const LONGEST_LIST: usize = 100;
const NEIGHBOURS: usize = 4;
/// Enough entries to cover a wait for main memory.
const FETCHED_AHEAD: usize = 48;

#[derive(Clone, Copy, Default)]
struct SharedCounts {
    photos: u32,
    owners: u32,
    /// One more than the owner's number, so that 0 is nobody.
    last_owner: u32,
    adjacent: bool,
}

/// The inner loop of mining. One thread has a tally for each tag, each cell, and no cell.
///
/// Nearly every read here misses the cache. So a tag's batches are first copied into one flat list
/// and then tallied, in loops without an unpredictable branch, which lets the misses overlap.
struct PairTallies {
    tallies: Vec<SharedCounts>,
    /// Those in use, in order of first use. All others are zero.
    used: Vec<u32>,
    used_len: usize,
    /// Each gathered batch's tags and then its cell, which keeps the next batch's from adjoining.
    entries: Vec<u32>,
    /// For each entry, its batch's owner and photos.
    weights: Vec<(u32, u32)>,
    is_new: Vec<bool>,
}

impl PairTallies {
    fn new(index: &PhotoIndex<'_>) -> Self {
        // The last is for photos without a position.
        let len = index.keys.len() + index.cells.len() + 1;
        // A batch that starts within the limit may add all its tags, its padding and its cell, and
        // one entry stands on each side of the list.
        let room = GATHERED + index.most_tags + PADDING + 2;
        Self {
            tallies: vec![SharedCounts::default(); len],
            // Every entry is written here before it is known to be new, so one place is spare.
            used: vec![0; len + 1],
            used_len: 0,
            entries: vec![TagId::MAX; room],
            weights: vec![(0, 0); room],
            is_new: vec![false; room],
        }
    }

    /// Tallies everything on the photos of tag `id`, itself included.
    fn count(&mut self, index: &PhotoIndex<'_>, id: usize) {
        let (tags, cells) = (index.keys.len() as u32, index.cells.len() as u32);
        // The first entry only stands before the second.
        let mut end = 1;
        for mut batch in index.batches(id) {
            if batch.len > LONGEST_LIST {
                let own = batch.tags().iter().position(|&tag| tag as usize == id).unwrap_or(0);
                let start = own.saturating_sub(NEIGHBOURS);
                batch.len = batch.len.min(own + NEIGHBOURS + 1) - start;
                batch.padded_tags = &batch.padded_tags[start..];
            }
            let (len, weight) = (batch.len, (batch.owner + 1, batch.photos));
            self.entries[end..][..PADDING].copy_from_slice(&batch.padded_tags[..PADDING]);
            self.weights[end..][..PADDING].fill(weight);
            if len >= PADDING {
                self.entries[end..][..len].copy_from_slice(batch.tags());
                self.weights[end..][..=len].fill(weight);
            }
            self.entries[end + len] = tags + batch.cell.min(cells);
            end += len + 1;
            if end > GATHERED {
                self.add_gathered(id as TagId, mem::replace(&mut end, 1));
            }
        }
        self.add_gathered(id as TagId, end);
    }

    fn add_gathered(&mut self, id: TagId, end: usize) {
        let (tallies, used) = (&mut self.tallies[..], &mut self.used[..]);
        let (entries, weights, is_new) =
            (&self.entries[..end + 1], &self.weights[..end], &mut self.is_new[..end]);
        for at in 1..end {
            prefetch(tallies, entries[(at + FETCHED_AHEAD).min(end)] as usize);
            let (owner, photos) = weights[at];
            let tally = &mut tallies[entries[at] as usize];
            is_new[at] = tally.photos == 0;
            tally.photos += photos;
            tally.owners += u32::from(tally.last_owner != owner);
            tally.last_owner = owner;
            tally.adjacent |= (entries[at - 1] == id) | (entries[at + 1] == id);
        }
        // In the loop above, a write whose place depends on a miss would hold up the reads after it.
        let mut used_len = self.used_len;
        for (&entry, &is_new) in entries[1..].iter().zip(&is_new[1..]) {
            used[used_len] = entry;
            used_len += usize::from(is_new);
        }
        self.used_len = used_len;
    }

    /// Takes the tallies in use, which must all be taken before the next count.
    fn drain(&mut self) -> impl ExactSizeIterator<Item = (u32, SharedCounts)> {
        let used = &self.used[..mem::take(&mut self.used_len)];
        used.iter().map(|&at| (at, mem::take(&mut self.tallies[at as usize])))
    }
}
