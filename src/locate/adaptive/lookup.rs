//! Finds a text's best terms in the table.
//!
//! Which terms are known, and which are best, cannot be predicted. So the work is done in loops
//! without branches, whose cache misses overlap, and its results are masks with a bit for each term.

use fearless_simd::{prelude::*, u8x64, u32x8};

use super::layout::{TERMS_PER_POST, TermEntry, TermTables};
use crate::{
    format::PerfectHash,
    lanes::{LANES, set_bits},
    prefetch::prefetch,
};

/// The terms kept so far and a batch of new ones, as the bits of a `u128`.
const CAPACITY: usize = 128;
pub(super) const TERM_BLOCKS: usize = TERMS_PER_POST.div_ceil(LANES);
/// A term may occur twice, and then takes two of the slots for the best terms. Removing repeats first
/// would slow every query, so that is done only when they take more slots than this.
const MAX_REPEATS: u32 = 4;
const SLOTS: usize = TERM_BLOCKS * LANES;

/// The best terms of a post. Of those that rank alike, the earlier are taken.
#[derive(Default)]
pub(crate) struct FoundTerms {
    /// The address of the table's entries, or 0 before any search.
    pub table: usize,
    /// The halves of each term's [`TermEntry`], apart so that each loads as vectors.
    pub high: [u32; SLOTS],
    pub low: [u32; SLOTS],
    /// A bit for each slot that holds a term, unless an earlier slot holds the same one.
    pub live: u32,
}

/// The entry in the slot that `key` hashes to. It is another term's unless it
/// [matches](TermEntry::matches).
#[inline(always)]
pub(super) fn entry_in_slot(tables: &TermTables<&[u8]>, key: u64) -> TermEntry {
    let bytes = tables.entries.as_chunks().0.get(slot(tables, key));
    TermEntry(bytes.map_or(0, |&bytes| u64::from_le_bytes(bytes)))
}

/// Starts fetching the entries that a search for `keys` will read.
pub(super) fn prefetch_entries(tables: &TermTables<&[u8]>, keys: &[u64]) {
    keys.iter().for_each(|&key| prefetch(tables.entries, 8 * slot(tables, key)));
}

#[inline(always)]
fn slot(tables: &TermTables<&[u8]>, key: u64) -> usize {
    PerfectHash::new(tables.pilots, tables.entries.len() / 8).slot(key)
}

impl FoundTerms {
    #[inline(always)]
    pub(super) fn entry(&self, at: usize) -> TermEntry {
        TermEntry(u64::from(self.high[at % SLOTS]) << 32 | u64::from(self.low[at % SLOTS]))
    }

    /// Looks up a batch of keys, and keeps the best of those and of the terms that it had.
    #[inline(always)]
    pub(super) fn add<S: Simd>(&mut self, simd: S, tables: &TermTables<&[u8]>, keys: &[u64]) {
        let (mut entries, mut ranks, mut kept) =
            ([TermEntry::default(); CAPACITY], [0; CAPACITY], 0);
        for at in set_bits(self.live.into()) {
            (entries[kept], ranks[kept]) = (self.entry(at), self.entry(at).rank());
            kept += 1;
        }
        for ((entry, rank), &key) in entries[kept..].iter_mut().zip(&mut ranks[kept..]).zip(keys) {
            *entry = entry_in_slot(tables, key);
            *rank = std::hint::select_unpredictable(entry.matches(key), entry.rank(), 0);
        }

        while self.take_best(simd, &entries, &ranks) > MAX_REPEATS {
            forget_repeats(&entries, &mut ranks);
        }
    }

    /// Keeps the entries of highest rank, and returns how many of them were repeats.
    #[inline(always)]
    fn take_best<S: Simd>(
        &mut self,
        simd: S,
        entries: &[TermEntry; CAPACITY],
        ranks: &[u8; CAPACITY],
    ) -> u32 {
        let (best, mut len) = (best(simd, ranks), 0);
        for (half, entries) in
            [best as u64, (best >> 64) as u64].into_iter().zip(entries.as_chunks::<64>().0)
        {
            for at in set_bits(half) {
                let TermEntry(entry) = entries[at % 64];
                (self.high[len % SLOTS], self.low[len % SLOTS]) =
                    ((entry >> 32) as u32, entry as u32);
                len += 1;
            }
        }
        self.live = ((1 << len) - 1) & !self.repeats(simd);
        len as u32 - self.live.count_ones()
    }

    /// The indexes whose term is also in an earlier index.
    #[inline(always)]
    fn repeats<S: Simd>(&self, simd: S) -> u32 {
        // Eight indexes at a time, against the terms at each distance before them. No term is 0.
        let mut padded = [0; 8 + TERMS_PER_POST];
        padded[8..].copy_from_slice(&self.high[..TERMS_PER_POST]);
        let mut repeats = 0;
        for first in [0, 8, 16] {
            let terms = u32x8::from_slice(simd, &padded[8 + first..][..8]);
            let mut seen = terms.simd_eq(u32x8::from_slice(simd, &padded[1..][..8]));
            for from in 2..8 + first {
                seen |= terms.simd_eq(u32x8::from_slice(simd, &padded[from..][..8]));
            }
            repeats |= (seen.to_bitmask() as u32) << first;
        }
        repeats
    }
}

#[cold]
fn forget_repeats(entries: &[TermEntry; CAPACITY], ranks: &mut [u8; CAPACITY]) {
    // A chained hash table: the latest index for each part of a fingerprint, and for each index the one
    // before it.
    let (mut latest, mut before) = ([u8::MAX; 256], [u8::MAX; CAPACITY]);
    for (at, (entry, rank)) in
        entries.iter().zip(ranks).enumerate().filter(|(_, (_, rank))| **rank > 0)
    {
        let chain = &mut latest[usize::from((entry.high() >> 5) as u8)];
        let mut earlier =
            std::iter::successors(Some(*chain), |&at| before.get(usize::from(at)).copied());
        if earlier.any(|at| {
            entries.get(usize::from(at)).is_some_and(|other| other.high() == entry.high())
        }) {
            *rank = 0;
        } else {
            before[at] = std::mem::replace(chain, at as u8);
        }
    }
}

/// The indexes of the highest ranks above 0, by a binary search for the rank to cut at.
#[inline(always)]
fn best<S: Simd>(simd: S, ranks: &[u8; CAPACITY]) -> u128 {
    let halves = [u8x64::from_slice(simd, &ranks[..64]), u8x64::from_slice(simd, &ranks[64..])];
    let mut cut = 0;
    let mut best = above(halves, cut);
    if best.count_ones() as usize <= TERMS_PER_POST {
        return best;
    }
    for bit in (0..TermEntry::RANK_BITS).rev() {
        let too_many = above(halves, cut | 1 << bit).count_ones() as usize > TERMS_PER_POST;
        cut |= u8::from(too_many) << bit;
    }
    best = above(halves, cut + 1);
    let mut tied = above(halves, cut) & !best;
    for _ in best.count_ones() as usize..TERMS_PER_POST {
        best |= tied & tied.wrapping_neg();
        tied &= tied.wrapping_sub(1);
    }
    best
}

#[inline(always)]
fn above<S: Simd>([low, high]: [u8x64<S>; 2], rank: u8) -> u128 {
    u128::from(low.simd_gt(rank).to_bitmask()) | u128::from(high.simd_gt(rank).to_bitmask()) << 64
}
