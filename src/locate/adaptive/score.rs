//! Adds up the rows of a post's terms.
//!
//! Loading does not check where each entry points, which would take longer than the rest of it. A
//! row outside its table counts as empty instead, and any bytes give finite scores.

use std::{hint::select_unpredictable, slice};

use fearless_simd::{f32x16, i32x16, mask32x16, prelude::*, u8x16, u8x64, u32x16};

use super::{
    layout::{NATS_PER_STEP, PAGE, Peak, TermEntry, TermTables},
    lookup::{FoundTerms, TERM_BLOCKS},
};
use crate::{
    lanes::{Block, LANES, exp, lane, ln, set_bits},
    prefetch::prefetch,
};

const BLOCKS_PER_PAGE: usize = PAGE / LANES;

/// What each found term's row is multiplied by: its weight, damped by how much the others repeat it.
#[inline(always)]
pub(super) fn weights<S: Simd>(simd: S, found: &FoundTerms, power: f32) -> [Block; TERM_BLOCKS] {
    let zero = f32x16::splat(simd, 0.0);
    let (mut repetitions, mut total) = ([zero; TERM_BLOCKS], zero);
    for (block, (own, high)) in repetitions.iter_mut().zip(found.high.as_chunks().0).enumerate() {
        let live = mask32x16::from_bitmask(simd, u64::from(found.live) >> (block * LANES));
        *own =
            live.select(exp(TermEntry::log_repetitions(u32x16::load_array_ref(simd, high))), zero);
        total += *own;
    }
    let total = zero + (1.0 + total.reduce_sum());
    let mut weights = [Block::ZERO; TERM_BLOCKS];
    for ((weights, own), low) in weights.iter_mut().zip(repetitions).zip(found.low.as_chunks().0) {
        let log_weights = TermEntry::log_weights(u32x16::load_array_ref(simd, low));
        weights.store(exp(ln(total - own).mul_add(-power, log_weights)) * NATS_PER_STEP);
    }
    weights
}

/// The rows of a post's terms. Dense rows have their own loop, since a branch on the form would be a coin toss.
pub(super) struct TermRows<'a> {
    tables: &'a TermTables<&'a [u8]>,
    /// In a stored row, which may have more than the cells need.
    pages: usize,
    found: &'a FoundTerms,
    /// The indexes of the terms that have a dense row, and of those that have a run of peaks.
    dense: u64,
    runs: u64,
}

type PageSums<S> = [f32x16<S>; BLOCKS_PER_PAGE];

impl<'a> TermRows<'a> {
    #[inline(always)]
    pub fn new<S: Simd>(
        simd: S,
        tables: &'a TermTables<&'a [u8]>,
        pages: usize,
        found: &'a FoundTerms,
    ) -> Self {
        let (live, mut dense, mut runs) = (u64::from(found.live), 0, 0);
        for (block, low) in found.low.as_chunks().0.iter().enumerate() {
            let (is_dense, is_run) = TermEntry::forms(u32x16::load_array_ref(simd, low));
            (dense, runs) = (dense | is_dense << (block * LANES), runs | is_run << (block * LANES));
        }
        Self { tables, pages, found, dense: live & dense, runs: live & runs }
    }

    /// Starts fetching them.
    #[inline(always)]
    pub fn prefetch(&self) {
        let &Self { tables, pages, found, dense, runs } = self;
        for at in set_bits(dense | runs) {
            let index = found.entry(at).index();
            let (table, start) = select_unpredictable(
                dense >> at & 1 == 1,
                (tables.rows, index * pages * PAGE),
                (tables.peaks, 4 * index),
            );
            // The usual row has two pages and is not aligned, so it lies on three cache lines.
            (0..3).for_each(|line| prefetch(table, start + line * PAGE));
        }
    }

    /// Adds to `scores` the row of each live term, times its weight.
    #[inline(always)]
    pub fn add_to<S: Simd>(&self, simd: S, weights: &[Block; TERM_BLOCKS], scores: &mut [Block]) {
        let &Self { tables, pages, found, .. } = self;
        let weight = |at: usize| lane(weights, at % (TERM_BLOCKS * LANES));
        for (page, scores) in scores.as_chunks_mut::<BLOCKS_PER_PAGE>().0.iter_mut().enumerate() {
            let mut sums = [f32x16::splat(simd, 0.0); BLOCKS_PER_PAGE];
            for at in set_bits(self.dense) {
                if let Some(bytes) =
                    tables.rows.as_chunks().0.get(found.entry(at).index() * pages + page)
                {
                    add(&mut sums, u8x64::load_array_ref(simd, bytes), weight(at));
                }
            }
            for at in set_bits(u64::from(found.live) & !self.dense) {
                let lone = found.entry(at).peak().0.to_le_bytes();
                let peaks = match self.runs >> at & 1 {
                    0 => slice::from_ref(&lone),
                    _ => self.run(found.entry(at).index()),
                };
                let mut highest = u8x64::splat(simd, 0);
                for &peak in peaks {
                    highest = self.raise(simd, highest, Peak(u32::from_le_bytes(peak)), page);
                }
                add(&mut sums, highest, weight(at));
            }
            for (byte, scale) in [1.0, 1.0 / 256.0, 1.0 / 65536.0, 1.0].into_iter().enumerate() {
                scores[byte].add_scaled(sums[byte], scale);
            }
        }
    }

    #[inline(always)]
    fn run(&self, first: usize) -> &'a [[u8; 4]] {
        let peaks = self.tables.peaks.as_chunks().0.get(first..).unwrap_or_default();
        let following = peaks.first().map_or(0, |&peak| Peak(u32::from_le_bytes(peak)).following());
        peaks.get(..=following).unwrap_or(peaks)
    }

    #[inline(always)]
    fn raise<S: Simd>(&self, simd: S, highest: u8x64<S>, peak: Peak, page: usize) -> u8x64<S> {
        let profile = self.tables.profiles.as_chunks().0.get(peak.profile());
        let rings = self.tables.rings.as_chunks().0.get(peak.cell() * self.pages + page);
        let (Some(profile), Some(rings)) = (profile, rings) else { return highest };
        let profile = u8x64::block_splat(u8x16::load_array_ref(simd, profile));
        highest.max(profile.swizzle_dyn_within_blocks(u8x64::load_array_ref(simd, rings)))
    }
}

/// The middle bytes of each word stay where they are, so their sums are 256 and 65,536 times too large.
#[inline(always)]
fn add<S: Simd>(sums: &mut PageSums<S>, page: u8x64<S>, weight: f32) {
    let words: i32x16<S> = page.bitcast();
    let top = (words.bitcast::<u32x16<S>>() >> 24).bitcast();
    let bytes = [words & 0xff, words & 0xff00, words & 0xff_0000, top];
    for byte in 0..BLOCKS_PER_PAGE {
        sums[byte] = f32x16::float_from(bytes[byte]).mul_add(weight, sums[byte]);
    }
}
