//! A table's cells, and the step from a posterior over them to an answer. Queries and calibration
//! both take that step here.

use std::{f32::consts::PI, slice};

use fearless_simd::{Level, dispatch, f32x16, prelude::*};

use super::{
    layout::{MAX_CELLS, PAGE, StoredCell},
    offsets::{CellFrame, MIN_PROBABILITY, likeliest},
};
use crate::{
    Cells, EARTH_RADIUS_KM, FormatError, Site,
    format::require,
    geo::Vector,
    lanes::{Block, LANES, exponentiate, lane_mut},
    locate::{
        answer::Guess,
        median::{Median, Points},
    },
};

/// Far below any real cell's score, so that a cell which only pads a page gets no probability.
const NO_CELL: f32 = -1e9;

/// A posterior before it is normalised: the likeliest cell weighs 1, and the weights sum to `total`.
#[derive(Clone, Copy)]
pub(crate) struct Posterior<'a> {
    pub weights: &'a [Block],
    pub total: f32,
}

impl<'a> Posterior<'a> {
    /// The likeliest cell, if it is likely enough for a position within it to matter.
    #[inline]
    pub fn likely_cell(self) -> Option<usize> {
        (self.total * MIN_PROBABILITY <= 1.0)
            .then(|| dispatch!(Level::new(), simd => likeliest(simd, self.weights)))
    }

    /// Of each cell in turn, and then of the padding.
    pub fn probabilities(self) -> impl Iterator<Item = f64> + 'a {
        let weights = self.weights.iter().flat_map(|block| block.0);
        weights.map(move |weight| f64::from(weight) / f64::from(self.total))
    }
}

#[derive(Clone)]
pub(crate) struct CellGeometry {
    pub cells: Cells,
    /// These three are padded to whole pages.
    pub points: Vec<Points>,
    pub log_prior: Vec<Block>,
    pub prior: Vec<Block>,
    frames: Vec<CellFrame>,
}

impl CellGeometry {
    pub fn new(cells: &[StoredCell]) -> Result<Self, FormatError> {
        require((1..=MAX_CELLS).contains(&cells.len()), "its number of cells is out of range")?;
        let is_valid = |cell: &StoredCell| {
            (0.0..=2e4).contains(&cell.spread_km) && cell.log_prior.abs() <= 1e3
        };
        require(cells.iter().all(is_valid), "a cell is out of range")?;
        let blocks = cells.len().next_multiple_of(PAGE) / LANES;
        let points: Vec<_> =
            cells.iter().map(|cell| (cell.centre.to_vector(), cell.spread_km.into())).collect();
        let sites =
            cells.iter().map(|cell| Site { centre: cell.centre, extent_km: cell.extent_km.into() });
        let log_prior = Block::pack(cells.iter().map(|cell| cell.log_prior), blocks, NO_CELL);
        Ok(Self {
            cells: Cells::voronoi(sites.collect())
                .map_err(|error| FormatError::Damaged(error.to_string()))?,
            frames: points
                .iter()
                .map(|&(centre, spread_km)| CellFrame::new(centre, spread_km))
                .collect(),
            points: Points::pack(&points, blocks),
            prior: probabilities(&log_prior),
            log_prior,
        })
    }

    /// Multiplies each cell's prior by its share, from 0 to 1.
    pub fn restrict(&mut self, shares: &[f64]) {
        for (cell, share) in shares.iter().enumerate() {
            *lane_mut(&mut self.log_prior, cell) += (share.ln() as f32).max(NO_CELL);
        }
        self.prior = probabilities(&self.log_prior);
    }

    /// The probability per km² at `centre`, under the posterior and under the prior, once each cell is
    /// blurred by a component of `scale_km`. A component of scale s has density s² / π(s² + d²)² at distance d.
    #[inline(never)]
    pub fn densities(&self, posterior: Posterior<'_>, centre: Vector, scale_km: f32) -> [f32; 2] {
        const KM2: f32 = (EARTH_RADIUS_KM * EARTH_RADIUS_KM) as f32;
        dispatch!(Level::new(), simd => {
            let mut sums = [f32x16::splat(simd, 0.0); 2];
            for ((points, weights), prior) in self.points.iter().zip(posterior.weights).zip(&self.prior) {
                // Half of a cell's posts are within about 0.7 of its spread.
                let half_spread = points.spread.load(simd) * (0.5 * KM2);
                let width = half_spread + scale_km * scale_km;
                let reach = points.seen_from(simd, centre.to_f32()).1.mul_add(KM2, scale_km * scale_km) - half_spread;
                let density = width / (reach * reach);
                sums = [density.mul_add(weights.load(simd), sums[0]), density.mul_add(prior.load(simd), sums[1])];
            }
            [sums[0].reduce_sum() / (PI * posterior.total), sums[1].reduce_sum() / PI]
        })
    }

    /// About how far `centre` is from the posts of the nearest cell, and 0 among them.
    #[inline(never)]
    pub fn nearest_km(&self, centre: Vector) -> f32 {
        /// The mean squared distance to a cell's posts has one squared spread in it, and they reach 2.5 spreads.
        const SPREADS: f32 = 1.0 + 2.5 * 2.5;
        dispatch!(Level::new(), simd => {
            let mut least = f32x16::splat(simd, f32::MAX);
            for points in &self.points {
                least = least.min(points.seen_from(simd, centre.to_f32()).1 - points.spread.load(simd) * SPREADS);
            }
            least.reduce_min().max(0.0).sqrt() * EARTH_RADIUS_KM as f32
        })
    }

    /// The geometric median of the posterior and of any `named` places, each with its odds against the
    /// posterior. It is moved towards the offset that `offset_in` gives for the likeliest cell.
    #[inline(never)]
    pub fn answer(
        &self,
        posterior: Posterior<'_>,
        named: Option<(&Points, &Block)>,
        offset_in: &dyn Fn(usize) -> Option<[i8; 2]>,
    ) -> Guess {
        let Posterior { weights, total } = posterior;
        let median = match named {
            None => Median::of(&[(&self.points, weights)], total),
            Some((points, odds)) => {
                let named = Block(odds.0.map(|odds| odds * total));
                let sets = [
                    (&self.points[..], weights),
                    (slice::from_ref(points), slice::from_ref(&named)),
                ];
                Median::of(&sets, total + named.0.iter().sum::<f32>())
            }
        };
        let shifted = posterior
            .likely_cell()
            .and_then(|cell| Some(self.frames.get(cell)?.shift(median.vector(), offset_in(cell)?)));
        Guess {
            location: shifted.unwrap_or(median.vector()).to_lat_lon(),
            expected_error_km: median.expected_error_km,
        }
    }
}

fn probabilities(log_prior: &[Block]) -> Vec<Block> {
    let mut weights = log_prior.to_vec();
    let total = dispatch!(Level::new(), simd => exponentiate(simd, &mut weights));
    weights.iter().map(|block| Block(block.0.map(|weight| weight / total))).collect()
}
