//! A table's cells, and the step from a posterior over them to an answer. Queries and calibration
//! both take that step here.

use fearless_simd::{Level, dispatch};

use super::{
    layout::{MAX_CELLS, PAGE, StoredCell},
    pins::{Frame, MIN_PROBABILITY, likeliest},
};
use crate::{
    Cells, FormatError, Site,
    format::require,
    lanes::{Block, LANES},
    locate::{
        estimate::Guess,
        median::{Median, Points, Weighted},
    },
};

/// Far below any real cell's score, so that a cell which only pads a page gets no probability.
pub(super) const NO_CELL: f32 = -1e9;

/// The cells' probabilities times `total`. The likeliest cell weighs 1.
#[derive(Clone, Copy)]
pub(crate) struct Posterior<'a> {
    pub weights: &'a [Block],
    pub total: f32,
}

impl<'a> Posterior<'a> {
    /// The likeliest cell, if it is likely enough for a position within it to matter.
    #[inline]
    pub fn pinned_cell(self) -> Option<usize> {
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
pub(crate) struct Geometry {
    pub cells: Cells,
    /// These two are padded to whole pages.
    pub points: Vec<Points>,
    pub log_prior: Vec<Block>,
    frames: Vec<Frame>,
}

impl Geometry {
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
        Ok(Self {
            cells: Cells::voronoi(sites.collect())
                .map_err(|error| FormatError::Damaged(error.to_string()))?,
            frames: points
                .iter()
                .map(|&(centre, spread_km)| Frame::new(centre, spread_km))
                .collect(),
            points: Points::pack(&points, blocks),
            log_prior: Block::pack(cells.iter().map(|cell| cell.log_prior), blocks, NO_CELL),
        })
    }

    /// The posterior's geometric median, moved towards the pin that `pin_in` gives for the likeliest cell.
    #[inline(never)]
    pub fn answer(
        &self,
        posterior: Posterior<'_>,
        pin_in: &dyn Fn(usize) -> Option<[i8; 2]>,
    ) -> Guess {
        let Posterior { weights, total } = posterior;
        let sets: [Weighted<'_>; 1] = [(&self.points, weights)];
        let median = Median::of(&sets, total);
        let pinned = posterior
            .pinned_cell()
            .and_then(|cell| Some(self.frames.get(cell)?.shift(median.vector(), pin_in(cell)?)));
        Guess {
            location: pinned.unwrap_or(median.vector()).to_lat_lon(),
            expected_error_km: median.expected_error_km,
        }
    }
}
