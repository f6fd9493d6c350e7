//! The inner loop of mining: what one tag shares with each other tag, and with each cell.
//!
//! Nearly every read here misses the cache. So a tag's batches are first copied into one flat list
//! and then tallied, in loops without an unpredictable branch, which lets the misses overlap.

use std::mem;

use super::index::{Index, PADDING};
use crate::{prefetch::prefetch, translate::store::TagId};

/// The entries gathered before they are tallied. They stay in the first-level cache.
const GATHERED: usize = 1024;
/// No site allows more tags on a photo. A longer list is a pasted one, whose pairs would grow with
/// its square, so each of its tags is paired only with this many neighbours on each side.
const LONGEST_LIST: usize = 100;
const NEIGHBOURS: usize = 4;
/// Enough entries to cover a wait for main memory.
const FETCHED_AHEAD: usize = 48;

#[derive(Clone, Copy, Default)]
pub(super) struct Shared {
    pub photos: u32,
    pub owners: u32,
    /// One more than the owner's number, so that 0 is nobody.
    last_owner: u32,
    pub adjacent: bool,
}

/// One thread's tallies: one for each tag, then one for each cell, then one for no cell.
pub(super) struct Tallies {
    tallies: Vec<Shared>,
    /// Those in use, in order of first use. All others are zero.
    used: Vec<u32>,
    used_len: usize,
    /// Each gathered batch's tags and then its cell, which keeps the next batch's from adjoining.
    entries: Vec<u32>,
    /// For each entry, its batch's owner and photos.
    weights: Vec<(u32, u32)>,
    is_new: Vec<bool>,
}

impl Tallies {
    pub fn new(index: &Index<'_>) -> Self {
        // The last is for photos without a position.
        let len = index.keys.len() + index.cells.len() + 1;
        // A batch that starts within the limit may add all its tags, its padding and its cell, and
        // one entry stands on each side of the list.
        let room = GATHERED + index.most_tags + PADDING + 2;
        Self {
            tallies: vec![Shared::default(); len],
            // Every entry is written here before it is known to be new, so one place is spare.
            used: vec![0; len + 1],
            used_len: 0,
            entries: vec![TagId::MAX; room],
            weights: vec![(0, 0); room],
            is_new: vec![false; room],
        }
    }

    /// Tallies everything on the photos of tag `id`, itself included.
    pub fn count(&mut self, index: &Index<'_>, id: usize) {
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
    pub fn drain(&mut self) -> impl ExactSizeIterator<Item = (u32, Shared)> {
        let used = &self.used[..mem::take(&mut self.used_len)];
        used.iter().map(|&at| (at, mem::take(&mut self.tallies[at as usize])))
    }
}
