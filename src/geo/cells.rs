//! Numbered cells, and how much of each lies inside a box or a circle.

use std::{f64::consts::PI, fmt, sync::Arc};

use super::{
    Bounds, EARTH_RADIUS_KM, Grid, LatLon, Polygon, Site, Vector,
    planar::{self, Ring},
    voronoi::{ConvexPolygon, Voronoi},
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
pub struct Cells(CellLayout);

#[derive(Clone)]
enum CellLayout {
    Grid(Grid),
    Voronoi(Arc<Voronoi>),
}

impl Cells {
    /// Cuts `bounds` into `g` rows and `g` columns, as [`Self::raster`] does.
    ///
    /// # Errors
    /// As [`Self::raster`].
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
        Ok(Self(CellLayout::Voronoi(Arc::new(Voronoi::new(sites)?))))
    }

    /// The number of cells.
    #[expect(clippy::len_without_is_empty, reason = "there is always a cell")]
    pub fn len(&self) -> usize {
        match &self.0 {
            CellLayout::Grid(grid) => grid.len(),
            CellLayout::Voronoi(voronoi) => voronoi.sites().len(),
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
            CellLayout::Grid(grid) => {
                grid.bounds().contains(position).then(|| grid.nearest(position))
            }
            CellLayout::Voronoi(voronoi) => voronoi.cell_at(position),
        }
        .map(|index| self.cell(index))
    }

    /// The box, rows and columns, if the cells are a grid.
    pub fn as_grid(&self) -> Option<Grid> {
        match self.0 {
            CellLayout::Grid(grid) => Some(grid),
            CellLayout::Voronoi(_) => None,
        }
    }

    /// The Voronoi cells of each part in turn, and then those of `more`. A lone part may be a grid. If
    /// that makes no valid cells, as only a damaged model can, the globe is one cell.
    pub(crate) fn joined(parts: &[&Self], more: Vec<Site>) -> Self {
        if let ([only], []) = (parts, &more[..]) {
            return Self::clone(only);
        }
        let sites = parts.iter().flat_map(|part| match &part.0 {
            CellLayout::Grid(_) => &[],
            CellLayout::Voronoi(voronoi) => voronoi.sites(),
        });
        Self::voronoi(sites.copied().chain(more).collect()).unwrap_or(Grid::GLOBE.into())
    }

    /// The share of each cell's area that is inside a box.
    pub(crate) fn shares_in_box(&self, bounds: Bounds) -> Vec<f64> {
        let east = bounds.west() + bounds.width_degrees();
        let rings = planar::rectangle(bounds.south(), bounds.west(), bounds.north(), east);
        self.shares_in(&rings, &|at| (bounds.contains(at), km_to_edge(bounds, at)))
    }

    /// The same for a circle.
    pub(super) fn shares_in_circle(&self, centre: Vector, radius_km: f64) -> Vec<f64> {
        const ANTIPODE_KM: f64 = PI * EARTH_RADIUS_KM;
        /// The polygon then has all but 0.01% of the circle's area.
        const CORNERS: usize = 256;
        // A circle larger than a hemisphere is what a smaller one leaves.
        if radius_km > ANTIPODE_KM / 2.0 {
            let left = self.shares_in_circle(centre * -1.0, ANTIPODE_KM - radius_km);
            return left.iter().map(|share| 1.0 - share).collect();
        }
        // An exact hemisphere has opposite corners, which no one great circle joins.
        let drawn_km = radius_km.clamp(0.0, ANTIPODE_KM / 2.0 - 0.001);
        let polygon = ConvexPolygon::circle(centre, drawn_km, CORNERS);
        self.shares_in(&polygon.rings(ConvexPolygon::tolerance(drawn_km)), &|at| {
            let depth_km = radius_km - centre.distance_km(at.to_vector());
            (depth_km > 0.0, depth_km.abs())
        })
    }

    /// `test` says whether a position is inside the rings, and how far at least it is from their edge.
    fn shares_in(&self, rings: &[Ring], test: &dyn Fn(LatLon) -> (bool, f64)) -> Vec<f64> {
        let share = |cell: Cell<'_>| {
            let (is_inside, edge_km) = test(cell.centre());
            let cut =
                (edge_km < cell.reach_km()).then(|| planar::covered_share(&cell.rings(), rings));
            cut.flatten().unwrap_or(is_inside.into())
        };
        self.iter().map(share).collect()
    }

    pub(super) fn cell(&self, index: usize) -> Cell<'_> {
        Cell { cells: self, index }
    }

    /// The outline of the area that some cells cover together.
    pub(super) fn merged_outline(&self, indices: &[usize]) -> Vec<Polygon> {
        let rings = |&index: &usize| match &self.0 {
            CellLayout::Grid(grid) => grid.rings(index),
            CellLayout::Voronoi(voronoi) => voronoi.overlapping_rings(index),
        };
        planar::merge(&indices.iter().flat_map(rings).collect::<Vec<_>>())
    }
}

impl From<Grid> for Cells {
    fn from(grid: Grid) -> Self {
        Self(CellLayout::Grid(grid))
    }
}

impl fmt::Debug for Cells {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            CellLayout::Grid(grid) => grid.fmt(out),
            CellLayout::Voronoi(_) => {
                out.debug_struct("Voronoi").field("sites", &self.len()).finish()
            }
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
    /// Its number, which is also the index of its value in a [`Surface`](crate::Surface).
    pub fn index(self) -> usize {
        self.index
    }

    /// The middle of a grid cell, or the site of a Voronoi cell.
    pub fn centre(self) -> LatLon {
        match &self.cells.0 {
            CellLayout::Grid(grid) => grid.centre(self.index),
            CellLayout::Voronoi(voronoi) => voronoi.sites()[self.index].centre,
        }
    }

    /// Its area on the sphere, which is always above 0.
    pub fn area_km2(self) -> f64 {
        /// A square millimetre. Densities stay finite where rounding leaves a cell no area.
        const LEAST_KM2: f64 = 1e-12;
        match &self.cells.0 {
            CellLayout::Grid(grid) => grid.area_km2(self.index),
            CellLayout::Voronoi(voronoi) => voronoi.shape(self.index).area_km2,
        }
        .max(LEAST_KM2)
    }

    /// One polygon, or two where the antimeridian cuts the cell.
    pub fn outline(self) -> Vec<Polygon> {
        planar::merge(&self.rings())
    }

    fn rings(self) -> Vec<Ring> {
        match &self.cells.0 {
            CellLayout::Grid(grid) => grid.rings(self.index),
            CellLayout::Voronoi(voronoi) => voronoi.rings(self.index),
        }
    }

    /// No part of the cell is further than this from its centre.
    fn reach_km(self) -> f64 {
        match &self.cells.0 {
            CellLayout::Grid(grid) => grid.reach_km(self.index),
            CellLayout::Voronoi(voronoi) => voronoi.shape(self.index).reach_km,
        }
    }
}

/// No more than the distance from `position` to any parallel or meridian that bounds the box.
fn km_to_edge(bounds: Bounds, position: LatLon) -> f64 {
    let to_parallel = |lat: f64| (position.lat() - lat).to_radians().abs();
    let to_meridian = |lon: f64| {
        (position.lon() - lon).to_radians().sin().abs() * position.lat().to_radians().cos()
    };
    let across = to_meridian(bounds.west()).min(to_meridian(bounds.east()));
    EARTH_RADIUS_KM * to_parallel(bounds.south()).min(to_parallel(bounds.north())).min(across)
}
