//! Term offsets, which make an answer finer than its cell. Several authors may use a term at one point,
//! such as a stadium's door, and its offset is the way from the cell's centre to there.

use fearless_simd::{prelude::*, u32x16};

use super::{layout::TermOffset, lookup::FoundTerms};
use crate::{
    geo::{EARTH_RADIUS_KM, Vector},
    lanes::{Block, LANES},
};

/// Below this probability for the likeliest cell, where a post lies within it makes no difference.
pub(crate) const MIN_PROBABILITY: f32 = 0.15;
/// An offset is in steps of this share of its cell's spread, so a byte reaches three spreads.
pub(crate) const STEP: f64 = 1.0 / 40.0;

/// A cell's own coordinates, in which [`TermOffset`]s are stored.
#[derive(Clone, Copy)]
pub(crate) struct CellFrame {
    centre: Vector,
    /// One step east, and one north.
    axes: [Vector; 2],
}

impl CellFrame {
    pub fn new(centre: Vector, spread_km: f64) -> Self {
        let east = Vector { x: -centre.y, y: centre.x, z: 0.0 }.normalized();
        let step = STEP * spread_km.max(1e-3) / EARTH_RADIUS_KM;
        Self { centre, axes: [east * step, centre.cross(east) * step] }
    }

    /// The steps from the centre to `position`, as far as a byte goes.
    pub fn steps(&self, position: Vector) -> [i8; 2] {
        self.axes.map(|axis| ((position - self.centre).dot(axis) / axis.dot(axis)).round() as i8)
    }

    /// Moves a `median` as if the cell's centre had been at `steps`. One that is two spreads or more
    /// from the centre is held by other cells, and stays.
    pub fn shift(&self, median: Vector, steps: [i8; 2]) -> Vector {
        let ([east, north], away) = (self.axes, median - self.centre);
        let spreads_squared = away.dot(away) / east.dot(east) * STEP * STEP;
        let share = (1.0 - spreads_squared / 4.0).max(0.0);
        median + (east * f64::from(steps[0]) + north * f64::from(steps[1])) * share
    }
}

/// The cell whose weight is 1, as the likeliest cell's is.
#[inline(always)]
pub(crate) fn likeliest<S: Simd>(simd: S, weights: &[Block]) -> usize {
    for (index, block) in weights.iter().enumerate() {
        let top = block.load(simd).simd_ge(1.0).to_bitmask();
        if top != 0 {
            return index * LANES + top.trailing_zeros() as usize;
        }
    }
    0
}

/// The first of a cell's `offsets` that belongs to a found term.
#[inline(always)]
pub(super) fn first_match<S: Simd>(
    simd: S,
    offsets: &[u8],
    found: &FoundTerms,
) -> Option<TermOffset> {
    for offset in offsets.as_chunks().0.iter().map(TermOffset::from_bytes) {
        let mut matches = 0;
        for (block, terms) in found.high.as_chunks().0.iter().enumerate() {
            matches |= u32x16::load_array_ref(simd, terms).simd_eq(offset.term).to_bitmask()
                << (block * LANES);
        }
        if matches & u64::from(found.live) != 0 {
            return Some(offset);
        }
    }
    None
}
