//! From a posterior to the paper's answer: the centre of the cell where Θ is highest.

use fearless_simd::{Level, dispatch};
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::{options::MAX_GRID, tables::Tables};
use crate::{
    Grid,
    geo::{EARTH_RADIUS_KM, Vector},
    smooth::theta,
};

/// A value for each cell. It holds the paper's largest grid without allocating.
pub(super) type PerCell = SmallVec<[f64; 256]>;

/// The cell where Θ is highest. Values that agree to eleven digits count as equal, so that a
/// processor's rounding does not decide; the first of them is taken.
pub(super) fn best_cell(alpha: f64, posterior: &[f64], ring_sums: &[f64]) -> usize {
    // Positive floats order as their bits do, and a maximum over integers vectorises.
    const CELL_BITS: i64 = (MAX_GRID * MAX_GRID).next_power_of_two() as i64 - 1;
    dispatch!(Level::new(), _simd => {
        let (mut best, ring_sums) = (CELL_BITS, &ring_sums[..posterior.len()]);
        for cell in 0..posterior.len() {
            let bits = theta(alpha, posterior[cell], ring_sums[cell]).to_bits() as i64;
            best = best.max((bits | CELL_BITS) - cell as i64);
        }
        (!best & CELL_BITS) as usize
    })
}

/// Θ, normalised. It is 0 everywhere only on a grid of one cell with α = 1.
pub(super) fn smoothed(alpha: f64, posterior: &[f64], ring_sums: &[f64]) -> Vec<f64> {
    let theta = || posterior.iter().zip(ring_sums).map(|(&value, &sum)| theta(alpha, value, sum));
    let total: f64 = theta().sum();
    theta().map(|value| if total > 0.0 { value / total } else { 1.0 }).collect()
}

/// The centres of a grid's cells, and their priors.
#[derive(Clone)]
pub(super) struct Centres {
    centres: Vec<Vector>,
    prior: Vec<f64>,
    /// The mean squared distance from a cell's centre to a point in it, in Earth radii.
    spread: f64,
}

impl Centres {
    pub fn new(grid: Grid, tables: &Tables<&[u8]>) -> Self {
        let centres = (0..grid.len()).map(|cell| grid.centre(cell).to_vector()).collect();
        let mut prior = vec![0.0; grid.len()];
        tables.posterior(&[], &mut prior);
        let (height, width) = grid.cell_radians();
        let middle = (grid.bounds().south() + grid.bounds().north()) / 2.0;
        let width = width * middle.to_radians().cos();
        Self { centres, prior, spread: (height * height + width * width) / 12.0 }
    }

    pub fn distance_km(&self, cell: usize, to: Vector) -> f64 {
        self.centres[cell].distance_km(to)
    }

    /// The mean straight-line distance from a cell's centre, under the posterior and under the prior.
    pub fn mean_km(&self, cell: usize, posterior: &[f64]) -> [f64; 2] {
        let (from, mut means) = (self.centres[cell], [0.0; 2]);
        for ((&to, posterior), prior) in self.centres.iter().zip(posterior).zip(&self.prior) {
            let chord = ((to - from).dot(to - from) + self.spread).sqrt();
            means = [means[0] + posterior * chord, means[1] + prior * chord];
        }
        means.map(|mean| mean * EARTH_RADIUS_KM)
    }
}

/// Turns [`Centres::mean_km`] into an expected error. A product of bigram probabilities is far too
/// sure of itself, so training fits how much of the error the prior explains instead.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) struct ErrorWeights(pub [f64; 2]);

impl ErrorWeights {
    /// Fitted weights sum to about 1.
    pub const MAX: f64 = 100.0;

    pub fn is_valid(self) -> bool {
        self.0.iter().all(|weight| (0.0..=Self::MAX).contains(weight))
    }

    #[inline(always)]
    pub fn apply(self, means_km: [f64; 2]) -> f64 {
        self.0[0] * means_km[0] + self.0[1] * means_km[1]
    }
}
