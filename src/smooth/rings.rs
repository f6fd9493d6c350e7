//! The sums over square rings of cells that Θ is made of.
//!
//! A ring is two horizontal runs and two vertical ones. Each run is the last ring's with two more
//! cells, so a ring costs a few additions of whole shifted grids. Nothing is subtracted, as it is
//! with a summed-area table, so the tiny probabilities that decide a near tie are not lost.

use fearless_simd::{Level, dispatch, f64x8, prelude::*};
use smallvec::SmallVec;

use crate::Grid;

const LANES: usize = 8;
type Doubles = [f64; LANES];

/// A grid with a row of zeros above and below it, and enough zeros after each row that one shift of
/// the array shifts every row. It holds the paper's largest grid without allocating.
type PaddedGrid = SmallVec<[Doubles; 68]>;

/// Θ's sum over the rings around every cell, one ring at a time. Its buffers are reused between grids.
#[derive(Default)]
pub(crate) struct RingSums {
    columns: usize,
    blocks_per_row: usize,
    wraps: bool,
    rings: usize,
    values: PaddedGrid,
    /// The sum of each cell's row, and of its column, as far as the rings so far.
    along_row: PaddedGrid,
    along_column: PaddedGrid,
    /// The sum of the rings so far, each over (2k + 1)² − 1.
    sum: PaddedGrid,
}

impl RingSums {
    /// Writes each cell's sum over the rings up to `diameter`.
    pub fn sum_up_to(grid: Grid, values: &[f64], diameter: usize, out: &mut [f64]) {
        let mut sums = Self::default();
        sums.start(grid, values, diameter);
        for _ in 0..diameter.min(grid.rows().max(grid.columns()) - 1) {
            sums.add_ring();
        }
        sums.write(out);
    }

    /// Starts again with no rings. At most `diameter` may then be added.
    pub fn start(&mut self, grid: Grid, values: &[f64], diameter: usize) {
        (self.columns, self.wraps, self.rings) = (grid.columns(), grid.wraps(), 0);
        let longest_shift =
            if self.wraps { self.columns - 1 } else { diameter.min(self.columns - 1) };
        self.blocks_per_row = (self.columns + longest_shift).div_ceil(LANES);
        for plane in [&mut self.values, &mut self.along_row, &mut self.along_column, &mut self.sum]
        {
            plane.clear();
        }
        self.sum.extend(std::iter::repeat_n([0.0; LANES], (grid.rows() + 2) * self.blocks_per_row));
        self.values.extend_from_slice(&self.sum);
        let rows = self.values.chunks_mut(self.blocks_per_row).skip(1);
        for (row, values) in rows.zip(values.chunks(self.columns)) {
            row.as_flattened_mut()[..values.len()].copy_from_slice(values);
        }
        self.along_row.extend_from_slice(&self.values);
        self.along_column.extend_from_slice(&self.values);
    }

    pub fn add_ring(&mut self) {
        dispatch!(Level::new(), simd => self.add_ring_with(simd));
    }

    #[inline(always)]
    fn add_ring_with<S: Simd>(&mut self, simd: S) {
        self.rings += 1;
        let (k, columns, margin) = (self.rings, self.columns, self.blocks_per_row);
        let weight = 1.0 / ((2 * k + 1).pow(2) - 1) as f64;
        let inner = margin..self.sum.len() - margin;
        let (along_row, sum) = (&mut self.along_row[inner.clone()], &mut self.sum[inner.clone()]);

        // Round the globe, columns are also k apart the other way, until the two ways meet.
        let across = (if self.wraps { 2 * k <= columns } else { k < columns }).then_some(k);
        let around = (self.wraps && 2 * k < columns).then(|| columns - k);
        for shift in [across, around] {
            let Some(shift) = shift else { continue };
            for start in [margin * LANES - shift, margin * LANES + shift] {
                add(simd, along_row, self.values.as_flattened()[start..].as_chunks().0, 1.0);
                add(simd, sum, self.along_column.as_flattened()[start..].as_chunks().0, weight);
            }
        }
        let shift = (k * margin).min(sum.len());
        add(simd, sum, &along_row[shift..], weight);
        add(simd, &mut sum[shift..], along_row, weight);
        let (along_column, values) = (&mut self.along_column[inner.clone()], &self.values[inner]);
        add(simd, along_column, &values[shift..], 1.0);
        add(simd, &mut along_column[shift..], values, 1.0);
    }

    /// Writes each cell's sum over the rings added so far.
    pub fn write(&self, out: &mut [f64]) {
        let rows = self.sum.chunks(self.blocks_per_row).skip(1);
        for (out, row) in out.chunks_exact_mut(self.columns).zip(rows) {
            out.copy_from_slice(&row.as_flattened()[..self.columns]);
        }
    }
}

/// Θ for a cell, from its own value and its sum over the rings.
#[inline(always)]
pub(crate) fn theta(alpha: f64, value: f64, ring_sum: f64) -> f64 {
    (1.0 - alpha) * value + alpha * ring_sum
}

#[inline(always)]
fn add<S: Simd>(simd: S, sums: &mut [Doubles], values: &[Doubles], weight: f64) {
    for block in 0..sums.len().min(values.len()) {
        let added = f64x8::load_array_ref(simd, &values[block]) * weight;
        (f64x8::load_array_ref(simd, &sums[block]) + added).store_array(&mut sums[block]);
    }
}
