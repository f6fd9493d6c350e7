use std::{fmt, sync::Arc};

use super::{
    Bounds, Grid, LatLon, Polygon, Site,
    flat::{self, Ring},
    voronoi::Voronoi,
    zone::Zone,
};
use crate::Result;

/// A division of part of the globe into numbered cells. Clones share their contents.
///
/// ```
/// use geolect::{Cells, LatLon};
///
/// let cells = Cells::grid("176,-21,-178,-12".parse()?, 3)?; // Fiji
/// let suva = cells.cell_at(LatLon::new(-18.14, 178.44)?).unwrap();
/// assert_eq!(suva.index(), 7);
/// assert_eq!(suva.centre(), LatLon::new(-19.5, 179.0)?);
/// # Ok::<(), geolect::Error>(())
/// ```
#[derive(Clone)]
pub struct Cells(Layout);

#[derive(Clone)]
enum Layout {
    Grid(Grid),
    Voronoi(Arc<Voronoi>),
}

impl Cells {
    /// Cuts `bounds` into `g` rows and `g` columns, as [`Self::raster`] does.
    pub fn grid(bounds: Bounds, g: usize) -> Result<Self> {
        Self::raster(bounds, g, g)
    }

    /// Cuts `bounds` into equal steps of latitude and of longitude. Cells are numbered as an
    /// image's pixels are: row by row from the north-west corner.
    ///
    /// # Errors
    /// If the box has no area, or `rows` or `columns` is 0 or above 4,096.
    pub fn raster(bounds: Bounds, rows: usize, columns: usize) -> Result<Self> {
        Grid::new(bounds, rows, columns).map(Self::from)
    }

    /// One cell for each site, in order: the positions that are nearer to its centre than to any
    /// other, and within its extent.
    ///
    /// # Errors
    /// If there are no sites or over 65,536, or an extent is negative or not a number.
    pub fn voronoi(sites: Vec<Site>) -> Result<Self> {
        Ok(Self(Layout::Voronoi(Arc::new(Voronoi::new(sites)?))))
    }

    /// The number of cells.
    #[expect(clippy::len_without_is_empty, reason = "there is always a cell")]
    pub fn len(&self) -> usize {
        match &self.0 {
            Layout::Grid(grid) => grid.len(),
            Layout::Voronoi(voronoi) => voronoi.sites().len(),
        }
    }

    /// The cell with this number, if there is one.
    pub fn get(&self, index: usize) -> Option<Cell<'_>> {
        (index < self.len()).then(|| self.cell(index))
    }

    /// All the cells, in order.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = Cell<'_>> {
        (0..self.len()).map(|index| self.cell(index))
    }

    /// The cell that holds `position`, if any does.
    pub fn cell_at(&self, position: LatLon) -> Option<Cell<'_>> {
        match &self.0 {
            Layout::Grid(grid) => grid.bounds().contains(position).then(|| grid.nearest(position)),
            Layout::Voronoi(voronoi) => voronoi.cell_at(position),
        }
        .map(|index| self.cell(index))
    }

    /// The box, rows and columns, if the cells are a grid.
    pub fn as_grid(&self) -> Option<Grid> {
        match self.0 {
            Layout::Grid(grid) => Some(grid),
            Layout::Voronoi(_) => None,
        }
    }

    /// The Voronoi cells of each part in turn, and then those of `more`. A lone part may be a grid. If
    /// that makes no valid cells, as only a damaged model can, the globe is one cell.
    pub(crate) fn joined(parts: &[&Self], more: Vec<Site>) -> Self {
        if let ([only], []) = (parts, &more[..]) {
            return Self::clone(only);
        }
        let sites = parts.iter().flat_map(|part| match &part.0 {
            Layout::Grid(_) => &[],
            Layout::Voronoi(voronoi) => voronoi.sites(),
        });
        Self::voronoi(sites.copied().chain(more).collect()).unwrap_or(Grid::GLOBE.into())
    }

    /// The share of each cell's area that is inside a box.
    pub(crate) fn shares_in_box(&self, bounds: Bounds) -> Vec<f64> {
        let zone = Zone::of_box(bounds);
        self.iter().map(|cell| zone.share_of(cell)).collect()
    }

    pub(super) fn cell(&self, index: usize) -> Cell<'_> {
        Cell { cells: self, index }
    }

    /// The outline of the area that some cells cover together.
    pub(super) fn merged_outline(&self, indices: &[usize]) -> Vec<Polygon> {
        let rings = |&index: &usize| match &self.0 {
            Layout::Grid(grid) => grid.rings(index),
            Layout::Voronoi(voronoi) => voronoi.overlapping_rings(index),
        };
        flat::merge(&indices.iter().flat_map(rings).collect::<Vec<_>>())
    }
}

impl From<Grid> for Cells {
    fn from(grid: Grid) -> Self {
        Self(Layout::Grid(grid))
    }
}

impl fmt::Debug for Cells {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Layout::Grid(grid) => grid.fmt(out),
            Layout::Voronoi(_) => out.debug_struct("Voronoi").field("sites", &self.len()).finish(),
        }
    }
}

/// One of a set of [`Cells`].
#[derive(Clone, Copy, Debug)]
pub struct Cell<'a> {
    cells: &'a Cells,
    index: usize,
}

impl Cell<'_> {
    /// Its number, which is also the place of its value in a [`Surface`](crate::Surface).
    pub fn index(self) -> usize {
        self.index
    }

    /// The middle of a grid cell, or the site of a Voronoi cell.
    pub fn centre(self) -> LatLon {
        match &self.cells.0 {
            Layout::Grid(grid) => grid.centre(self.index),
            Layout::Voronoi(voronoi) => voronoi.sites()[self.index].centre,
        }
    }

    /// Its area on the sphere, which is always above 0.
    pub fn area_km2(self) -> f64 {
        /// A square millimetre. Densities stay finite where rounding leaves a cell no area.
        const LEAST_KM2: f64 = 1e-12;
        match &self.cells.0 {
            Layout::Grid(grid) => grid.area_km2(self.index),
            Layout::Voronoi(voronoi) => voronoi.shape(self.index).area_km2,
        }
        .max(LEAST_KM2)
    }

    /// One polygon, or two where the antimeridian cuts the cell.
    pub fn outline(self) -> Vec<Polygon> {
        flat::merge(&self.rings())
    }

    pub(super) fn rings(self) -> Vec<Ring> {
        match &self.cells.0 {
            Layout::Grid(grid) => grid.rings(self.index),
            Layout::Voronoi(voronoi) => voronoi.rings(self.index),
        }
    }

    /// No part of the cell is further than this from its centre.
    pub(super) fn reach_km(self) -> f64 {
        match &self.cells.0 {
            Layout::Grid(grid) => grid.reach_km(self.index),
            Layout::Voronoi(voronoi) => voronoi.shape(self.index).reach_km,
        }
    }
}
