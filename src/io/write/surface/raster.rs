//! Turns cells into pixels.

use crate::{Bounds, Cell, Cells, Result, Surface, workers::Workers};

/// The pixels along the longer side: enough for smooth edges, and quick to write and to open.
const SIDE: (f64, f64) = (512.0, 2048.0);
/// Within those limits, the smallest cell is this many pixels across.
const PIXELS_ACROSS_CELL: f64 = 12.0;
/// Cells are convex, so if two pixels this far apart in a row agree, those between do too.
const STRIDE: usize = 8;
/// The pixels of a smaller cell can miss its area by a percent or more.
const FEW_PIXELS: f64 = 1000.0;

/// A [`Surface`] on a grid of pixels, which holds all of its probability.
#[derive(Clone, Debug, serde::Serialize)]
#[non_exhaustive]
pub struct Raster {
    /// The outer edges of the pixels.
    pub bounds: Bounds,
    /// The height in pixels.
    pub rows: usize,
    /// The width in pixels.
    pub columns: usize,
    /// Row by row from the north-west, and `None` outside all cells.
    pub pixels: Vec<Option<Pixel>>,
}

/// One pixel of a [`Raster`].
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize)]
#[non_exhaustive]
pub struct Pixel {
    /// The densest cell in it.
    pub cell: usize,
    /// Its probability, over its area.
    pub probability_per_km2: f64,
}

impl Raster {
    /// Covers `bounds`, or else all the cells.
    ///
    /// # Errors
    /// If `bounds` has no area.
    pub fn new(surface: &Surface, bounds: Option<Bounds>) -> Result<Self> {
        let cells = surface.cells();
        let (bounds, (rows, columns)) = match (bounds, cells.as_grid()) {
            (None, Some(grid)) => {
                let factor = (SIDE.0 as usize).div_ceil(grid.rows());
                (grid.bounds(), (grid.rows() * factor, grid.columns() * factor))
            }
            _ => {
                let bounds = bounds.map_or_else(|| extent(cells), Ok)?;
                (bounds, size(cells, bounds)?)
            }
        };
        let grid = Cells::raster(bounds, rows, columns)?;
        let owner = |pixel: usize| cells.cell_at(grid.get(pixel)?.centre()).map(Cell::index);
        let mut owners = vec![None; grid.len()];
        Workers::new(0)?.map(owners.chunks_mut(columns).enumerate(), |(row, owners)| {
            for (start, run) in (row * columns..).step_by(STRIDE).zip(owners.chunks_mut(STRIDE)) {
                match [start, start + run.len() - 1].map(owner) {
                    [first, last] if first == last => run.fill(first),
                    _ => (start..).zip(run).for_each(|(pixel, slot)| *slot = owner(pixel)),
                }
            }
        });
        Ok(Self { bounds, rows, columns, pixels: fill(surface, &grid, &owners) })
    }
}

/// Gives each pixel its cell's density. A small cell's probability is spread over the pixels that
/// it got, or added to the one at its centre, so that none is lost and none counts twice.
fn fill(surface: &Surface, grid: &Cells, owners: &[Option<usize>]) -> Vec<Option<Pixel>> {
    let mut covered_km2 = vec![0.0; surface.cells().len()];
    for (pixel, owner) in grid.iter().zip(owners) {
        owner.iter().for_each(|&cell| covered_km2[cell] += pixel.area_km2());
    }
    let exact = surface.values_per_km2();
    let (mut densities, mut missed) = (exact.clone(), Vec::new());
    for (cell, &probability) in surface.cells().iter().zip(surface.values()) {
        let Some(home) = grid.cell_at(cell.centre()) else { continue };
        let (index, covered_km2) = (cell.index(), covered_km2[cell.index()]);
        if covered_km2 == 0.0 {
            let probability_per_km2 = probability / home.area_km2();
            missed.push((home.index(), Pixel { cell: index, probability_per_km2 }));
        } else if cell.area_km2() < FEW_PIXELS * home.area_km2()
            && surface.cells().as_grid().is_none()
        {
            densities[index] = probability / covered_km2;
        }
    }
    let pixel = |cell| Pixel { cell, probability_per_km2: densities[cell] };
    let mut pixels: Vec<_> = owners.iter().map(|owner| owner.map(pixel)).collect();
    for (home, added) in missed {
        let pixel = pixels[home].get_or_insert(Pixel { probability_per_km2: 0.0, ..added });
        if exact[added.cell] > exact[pixel.cell] {
            pixel.cell = added.cell;
        }
        pixel.probability_per_km2 += added.probability_per_km2;
    }
    pixels
}

/// A box around all cells. For much of the world, it is cut where a GIS cuts its world maps.
fn extent(cells: &Cells) -> Result<Bounds> {
    let outlines = cells.iter().flat_map(Cell::outline).flat_map(|polygon| polygon.exterior);
    Ok(match Bounds::around(outlines) {
        Some(bounds) if bounds.west() < bounds.east() || bounds.width_degrees() <= 180.0 => bounds,
        Some(bounds) => Bounds::new(bounds.south(), -180.0, bounds.north(), 180.0)?,
        None => Bounds::GLOBE,
    })
}

/// The rows and columns of pixels that are nearly square in degrees.
fn size(cells: &Cells, bounds: Bounds) -> Result<(usize, usize)> {
    let (height, width) = (bounds.north() - bounds.south(), bounds.width_degrees());
    let box_km2: f64 = Cells::grid(bounds, 1)?.iter().map(Cell::area_km2).sum();
    let smallest_km2 = cells.iter().map(Cell::area_km2).fold(f64::MAX, f64::min);
    let wanted_degrees = (height * width * smallest_km2 / box_km2).sqrt() / PIXELS_ACROSS_CELL;
    let longer = height.max(width);
    let side = (longer / wanted_degrees).clamp(SIDE.0, SIDE.1).round();
    let pixels = |degrees: f64| (side * degrees / longer).round().max(1.0) as usize;
    Ok((pixels(height), pixels(width)))
}
