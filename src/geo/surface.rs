//! A value for each cell, and the credible regions of a probability surface.

use serde::{Deserialize, Serialize};

use super::{Bounds, Cell, Cells, LatLon, Polygon};
use crate::{Error, Result, sort::SortCompact};

/// A value for each of a set of cells: a post's posterior, or anything of the caller's own.
///
/// The methods that speak of probability take each value's share of the total, spread evenly over
/// its cell.
///
/// ```
/// use geolect::{Cells, Surface};
///
/// let cells = Cells::grid("0,-1,2,1".parse()?, 2)?;
/// let surface = Surface::new(cells, vec![6.0, 1.0, 0.0, 3.0])?;
/// assert_eq!(surface.region(0.9)?.cells(), [0, 3]);
///
/// let western_quarter = surface.probability_in_box("0,-1,0.5,1".parse()?)?;
/// assert!((western_quarter - 0.3).abs() < 1e-9);
/// # Ok::<(), geolect::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Surface {
    cells: Cells,
    values: Vec<f64>,
    /// For a posterior whose credible regions are calibrated.
    levels: Option<Levels>,
}

impl Surface {
    /// A surface with a value for each cell, in order.
    ///
    /// # Errors
    /// Unless there is one finite value for each cell.
    pub fn new(cells: Cells, values: Vec<f64>) -> Result<Self> {
        let refuse = |reason: String| Err(Error::invalid("surface", reason));
        if values.len() != cells.len() {
            return refuse(format!("it has {} values for {} cells", values.len(), cells.len()));
        }
        if let Some(cell) = values.iter().position(|value| !value.is_finite()) {
            return refuse(format!("cell {cell} has the value {}", values[cell]));
        }
        if values.iter().map(|value| value.abs()).sum::<f64>().is_infinite() {
            return refuse("its values are too large to add up".into());
        }
        Ok(Self { cells, values, levels: None })
    }

    /// For a model's own probabilities. A damaged model may give any numbers, so they are clamped to 0 to 1.
    pub(crate) fn of_probabilities(
        cells: Cells,
        values: impl IntoIterator<Item = f64>,
        levels: Option<Levels>,
    ) -> Self {
        let tidy = |value: f64| if value > 0.0 { value.min(1.0) } else { 0.0 };
        let values = values.into_iter().map(tidy).chain(std::iter::repeat(0.0));
        Self { values: values.take(cells.len()).collect(), cells, levels }
    }

    /// The cells that the values belong to.
    pub fn cells(&self) -> &Cells {
        &self.cells
    }

    /// The values, in the order of the cells.
    pub fn values(&self) -> &[f64] {
        &self.values
    }

    /// Each value over its cell's area. Cells differ in size, so this is what a map should colour by.
    pub fn values_per_km2(&self) -> Vec<f64> {
        self.cells.iter().zip(&self.values).map(|(cell, value)| value / cell.area_km2()).collect()
    }

    /// The `count` cells with the highest values, highest first, each with its value.
    pub fn top_cells(&self, count: usize) -> Vec<(Cell<'_>, f64)> {
        let top = descending(&self.values).into_iter().take(count);
        top.map(|index| (self.cells.cell(index), self.values[index])).collect()
    }

    /// The same surface, scaled to sum to 1.
    ///
    /// # Errors
    /// If a value is negative, or all are 0.
    pub fn normalized(&self) -> Result<Self> {
        let total = self.total()?;
        let values = self.values.iter().map(|value| value / total).collect();
        Ok(Self { cells: self.cells.clone(), values, levels: self.levels })
    }

    /// The smallest area that holds the share `level` of the probability: whole cells, taken in
    /// order of probability per km². `level` is above 0 and at most 1.
    ///
    /// A model's posterior is overconfident, so its regions are calibrated: they are enlarged until they
    /// hold that share of the posts of held-out authors.
    ///
    /// # Errors
    /// If `level` is out of range, a value is negative, or all are 0.
    pub fn region(&self, level: f64) -> Result<CredibleRegion> {
        /// A sum that misses the level only by rounding has reached it.
        const ROUNDING: f64 = 1e-12;
        if !(level > 0.0 && level <= 1.0) {
            let reason = format!("it is {level}, and must be above 0 and at most 1, as 0.9 is");
            return Err(Error::invalid("level", reason));
        }
        let (shares, level) = (self.normalized()?, self.share_for(level));
        let (mut taken, mut probability) = (Vec::new(), 0.0);
        for cell in descending(&shares.values_per_km2()) {
            if probability >= level * (1.0 - ROUNDING) || shares.values[cell] == 0.0 {
                break;
            }
            taken.push(cell);
            probability += shares.values[cell];
        }
        Ok(CredibleRegion { all: shares.cells, cells: taken, probability: probability.min(1.0) })
    }

    /// Whether [`Self::region`] holds `position`, without sorting the cells. The values must sum to 1.
    pub(crate) fn region_contains(&self, level: f64, position: LatLon) -> bool {
        self.share_ahead_of(position) < self.share_for(level)
    }

    /// The sum of the values in the cells that a region takes before the one that holds `position`.
    /// It is 1 if no region ever holds it.
    pub(crate) fn share_ahead_of(&self, position: LatLon) -> f64 {
        let own = self.cells.cell_at(position).map(Cell::index);
        let Some(own) = own.filter(|&own| self.values[own] > 0.0) else { return 1.0 };
        let densities = self.values_per_km2();
        let is_ahead = |cell: &usize| (densities[*cell], own) > (densities[own], *cell);
        (0..self.values.len()).filter(is_ahead).map(|cell| self.values[cell]).sum()
    }

    fn share_for(&self, level: f64) -> f64 {
        self.levels.map_or(level, |levels| levels.share_for(level))
    }

    /// The probability inside a box.
    ///
    /// # Errors
    /// If a value is negative, or all are 0.
    pub fn probability_in_box(&self, bounds: Bounds) -> Result<f64> {
        self.probability_in(&self.cells.shares_in_box(bounds))
    }

    /// The probability within a great-circle distance of `centre`.
    ///
    /// # Errors
    /// If the radius or a value is negative, or all values are 0.
    pub fn probability_in_circle(&self, centre: LatLon, radius_km: f64) -> Result<f64> {
        if radius_km.is_nan() || radius_km < 0.0 {
            let reason = format!("it is {radius_km} km, and must be 0 or more");
            return Err(Error::invalid("radius", reason));
        }
        self.probability_in(&self.cells.shares_in_circle(centre.to_vector(), radius_km))
    }

    fn probability_in(&self, shares: &[f64]) -> Result<f64> {
        let inside: f64 = self.values.iter().zip(shares).map(|(value, share)| value * share).sum();
        Ok((inside / self.total()?).clamp(0.0, 1.0))
    }

    fn total(&self) -> Result<f64> {
        if let Some(cell) = self.values.iter().position(|&value| value < 0.0) {
            let reason = format!("cell {cell} has {}, which is no probability", self.values[cell]);
            return Err(Error::invalid("surface", reason));
        }
        Some(self.values.iter().sum())
            .filter(|&total| total > 0.0)
            .ok_or_else(|| Error::invalid("surface", "all its values are 0"))
    }
}

/// The indices of `values`, highest first, and in order among equals.
fn descending(values: &[f64]) -> Vec<usize> {
    let mut order: Vec<usize> = (0..values.len()).collect();
    order.sort_compact_by(|&a, &b| values[b].total_cmp(&values[a]));
    order
}

/// The cells that hold most of a [`Surface`](crate::Surface)'s probability. They may lie in
/// several parts.
#[derive(Clone, Debug)]
pub struct CredibleRegion {
    all: Cells,
    cells: Vec<usize>,
    probability: f64,
}

impl CredibleRegion {
    /// The numbers of its cells, densest first.
    pub fn cells(&self) -> &[usize] {
        &self.cells
    }

    /// The probability that it holds. Since cells are whole, this may be above the level asked for.
    pub fn probability(&self) -> f64 {
        self.probability
    }

    /// The area of its cells.
    pub fn area_km2(&self) -> f64 {
        self.cells.iter().map(|&index| self.all.cell(index).area_km2()).sum()
    }

    /// Whether one of its cells holds `position`.
    pub fn contains(&self, position: LatLon) -> bool {
        self.all.cell_at(position).is_some_and(|cell| self.cells.contains(&cell.index()))
    }

    /// One polygon for each part, without the edges between its cells. A part that the
    /// antimeridian cuts gives two.
    pub fn outline(&self) -> Vec<Polygon> {
        self.all.merged_outline(&self.cells)
    }
}

/// The calibration of credible regions. For each [`Self::NOMINAL`] level, it has the share of the
/// posterior that a region must hold to contain the true position that often.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Levels(pub [f64; 5]);

impl Levels {
    pub const NOMINAL: [f64; 5] = [0.5, 0.8, 0.9, 0.95, 0.99];

    /// Interpolates between the shares. A region always holds at least its level.
    pub fn share_for(self, level: f64) -> f64 {
        let mut below = (0.0, 0.0);
        for above in Self::NOMINAL.into_iter().zip(self.0).chain([(1.0, 1.0)]) {
            if level <= above.0 {
                let share = below.1 + (above.1 - below.1) * (level - below.0) / (above.0 - below.0);
                return share.max(level).min(1.0);
            }
            below = above;
        }
        level
    }
}
