//! `GeoSmoother`: sharing each cell's value with its neighbours.

mod rings;

use crate::{Cell, Cells, Error, Grid, Result, Surface, geo::Vector};

pub(crate) use rings::{RingSums, theta};

/// Smooths a [`Surface`]: a model's posterior, or a caller's own grid of values.
///
/// ```
/// use geolect::{Cells, GeoSmoother, Surface};
///
/// let cells = Cells::grid("-74.02,40.70,-73.96,40.76".parse()?, 3)?;
/// let peak = Surface::new(cells, vec![0.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 0.0])?;
///
/// let theta = GeoSmoother::rings(0.5, 1)?.smooth(&peak)?;
/// assert_eq!(theta.values()[3..6], [0.0625, 0.5, 0.0625]);
///
/// let blurred = GeoSmoother::kernel(1.5)?.smooth(&peak)?;
/// assert!((blurred.values().iter().sum::<f64>() - 1.0).abs() < 1e-12);
/// # Ok::<(), geolect::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct GeoSmoother(Smoothing);

#[derive(Clone, Copy, Debug, PartialEq)]
enum Smoothing {
    Kernel { bandwidth_km: f64 },
    Rings { alpha: f64, diameter: usize },
}

impl GeoSmoother {
    /// A Gaussian blur, for any cells. Each cell's value is shared out over all cells, in
    /// proportion to their area times exp(-½ (distance / bandwidth)²), so the total stays the same.
    ///
    /// A grid of over 4,096 cells is blurred along its rows and then along its columns. That is far
    /// quicker, and differs only within a few bandwidths of a pole.
    ///
    /// # Errors
    /// Unless `bandwidth_km` is finite and above 0.
    pub fn kernel(bandwidth_km: f64) -> Result<Self> {
        if !(bandwidth_km > 0.0 && bandwidth_km.is_finite()) {
            let reason = format!("it is {bandwidth_km} km, and must be finite and above 0");
            return Err(Error::invalid("bandwidth", reason));
        }
        Ok(Self(Smoothing::Kernel { bandwidth_km }))
    }

    /// The function Θ of Doran, Gokhale and Dagnino (2014), for a grid:
    ///
    /// Θ(ℓ) = (1 − α) P(ℓ) + α Σₖ Σ<sub>ω ∈ Ωₖ(ℓ)</sub> P(ω) / ((2k + 1)² − 1)
    ///
    /// where Ωₖ(ℓ) is the square ring of cells k steps from ℓ, and k runs from 1 to `diameter`. Θ
    /// does not keep the total: see [`Surface::normalized`]. On a grid that goes round the globe,
    /// rings go on across the antimeridian.
    ///
    /// # Errors
    /// Unless `alpha` is from 0 to 1 and `diameter` is 1 or more.
    pub fn rings(alpha: f64, diameter: usize) -> Result<Self> {
        if !(0.0..=1.0).contains(&alpha) {
            return Err(Error::invalid("alpha", format!("it is {alpha}, and must be from 0 to 1")));
        }
        if diameter == 0 {
            return Err(Error::invalid("diameter", "it is 0, and must be 1 or more"));
        }
        Ok(Self(Smoothing::Rings { alpha, diameter }))
    }

    /// A new surface over the same cells.
    ///
    /// # Errors
    /// If the smoother is [`Self::rings`] and the cells are not a grid.
    pub fn smooth(&self, surface: &Surface) -> Result<Surface> {
        let (cells, values) = (surface.cells(), surface.values());
        let smoothed = match self.0 {
            Smoothing::Kernel { bandwidth_km } => gaussian_blur(cells, values, bandwidth_km),
            Smoothing::Rings { alpha, diameter } => {
                let grid = cells.as_grid().ok_or_else(|| {
                    Error::invalid("surface", "rings need a grid; smooth other cells with a kernel")
                })?;
                let mut ring_sums = vec![0.0; values.len()];
                RingSums::sum_up_to(grid, values, diameter, &mut ring_sums);
                values.iter().zip(ring_sums).map(|(&value, sum)| theta(alpha, value, sum)).collect()
            }
        };
        Surface::new(cells.clone(), smoothed)
    }
}

/// Up to here, comparing every pair of a grid's cells takes a fraction of a second.
const MAX_PAIRWISE_CELLS: usize = 4096;
/// Past this many bandwidths a weight is under 10⁻¹³ of the peak's.
const REACH: f64 = 8.0;

fn gaussian_blur(cells: &Cells, values: &[f64], bandwidth_km: f64) -> Vec<f64> {
    let weight = |from: Vector, to: Vector| {
        let bandwidths = from.distance_km(to) / bandwidth_km;
        if bandwidths < REACH { (-0.5 * bandwidths * bandwidths).exp() } else { 0.0 }
    };
    let site = |cell: Cell<'_>| (cell.centre().to_vector(), cell.area_km2());
    match cells.as_grid().filter(|grid| grid.len() > MAX_PAIRWISE_CELLS) {
        Some(grid) => {
            let rows: Vec<_> = cells.iter().step_by(grid.columns()).map(site).collect();
            pairwise(&rows, &along_rows(grid, values, weight), weight)
        }
        None => pairwise(&cells.iter().map(site).collect::<Vec<_>>(), values, weight),
    }
}

/// Shares out the values among `sites`, which have a centre and an area. Each has one value, or a row of them.
fn pairwise(
    sites: &[(Vector, f64)],
    values: &[f64],
    weight: impl Fn(Vector, Vector) -> f64,
) -> Vec<f64> {
    let (mut blurred, width) = (vec![0.0; values.len()], values.len() / sites.len());
    let rows = sites.iter().zip(values.chunks(width));
    for (&(from, _), values) in rows.filter(|(_, row)| row.iter().any(|&value| value != 0.0)) {
        let weights: Vec<_> = sites.iter().map(|&(to, km2)| km2 * weight(from, to)).collect();
        let total: f64 = weights.iter().sum();
        for (out, weight) in blurred.chunks_mut(width).zip(weights).filter(|it| it.1 > 0.0) {
            add_scaled(out, values, weight / total);
        }
    }
    blurred
}

fn along_rows(grid: Grid, values: &[f64], weight: impl Fn(Vector, Vector) -> f64) -> Vec<f64> {
    let columns = grid.columns();
    let mut blurred = vec![0.0; values.len()];
    for (row, (out, values)) in blurred.chunks_mut(columns).zip(values.chunks(columns)).enumerate()
    {
        let centre = |column: usize| grid.centre(row * columns + column).to_vector();
        // Within a row, a weight depends only on how many columns lie between.
        let weights: Vec<f64> =
            (0..columns).map(|apart| weight(centre(0), centre(apart))).collect();
        let running_total = |total: &mut f64, weight: &f64| {
            *total += weight;
            Some(*total)
        };
        let totals: Vec<f64> = weights.iter().scan(0.0, running_total).collect();
        let shares: Vec<f64> = (values.iter().zip(totals.iter().zip(totals.iter().rev())))
            .map(|(value, (west, east))| value / (west + east - weights[0]))
            .collect();
        add_scaled(out, &shares, weights[0]);
        for (apart, &weight) in
            weights.iter().enumerate().skip(1).filter(|&(_, &weight)| weight > 0.0)
        {
            add_scaled(&mut out[apart..], &shares, weight);
            add_scaled(out, &shares[apart..], weight);
        }
    }
    blurred
}

fn add_scaled(sums: &mut [f64], values: &[f64], factor: f64) {
    sums.iter_mut().zip(values).for_each(|(sum, value)| *sum += factor * value);
}
