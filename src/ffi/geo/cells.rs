//! Cells, and the outlines of cells and regions.

use crate::{Cell, Cells, Error, Polygon, Site, ffi::geolect_status::*, ffi::*};

/// A closed line: its last position is its first.
#[repr(C)]
pub struct geolect_ring {
    /// Its corners. Edges are straight in latitude and longitude, and none crosses the antimeridian.
    pub positions: *const geolect_lat_lon,
    /// The number of `positions`.
    pub position_count: usize,
}

/// An area as RFC 7946 (GeoJSON) wants it.
#[repr(C)]
pub struct geolect_polygon {
    /// The outer ring, counter-clockwise, and then any holes, clockwise.
    pub rings: *const geolect_ring,
    /// The number of `rings`.
    pub ring_count: usize,
}

/// The shape of a cell or a region. A record, which you free with `geolect_outline_free`.
#[repr(C)]
pub struct geolect_outline {
    /// Private.
    storage: Box<geolect_storage>,
    /// Its separate parts.
    pub polygons: *const geolect_polygon,
    /// The number of `polygons`.
    pub polygon_count: usize,
}

impl From<Vec<Polygon>> for geolect_outline {
    fn from(polygons: Vec<Polygon>) -> Self {
        let mut storage = Box::<geolect_storage>::default();
        let (polygons, polygon_count) = storage.list(polygons, |storage, polygon| {
            let rings = std::iter::once(polygon.exterior).chain(polygon.holes);
            let (rings, ring_count) = storage.list(rings, |storage, ring| {
                let (positions, position_count) = storage.list(ring, |_, corner| corner.into());
                geolect_ring { positions, position_count }
            });
            geolect_polygon { rings, ring_count }
        });
        Self { storage, polygons, polygon_count }
    }
}

/// A division of part of the globe into numbered cells. It is immutable, so threads may share it.
pub struct geolect_cells(pub(in crate::ffi) Cells);

/// One of a set of cells.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct geolect_cell {
    /// Its number, which is also the place of its value in a surface.
    pub index: usize,
    /// The middle of a grid cell, or the site of a Voronoi cell.
    pub centre: geolect_lat_lon,
    /// Its area on the sphere, which is above 0.
    pub area_km2: f64,
}

impl From<Cell<'_>> for geolect_cell {
    fn from(cell: Cell<'_>) -> Self {
        Self { index: cell.index(), centre: cell.centre().into(), area_km2: cell.area_km2() }
    }
}

/// Equal steps of latitude and longitude. Cells are numbered as an image's pixels are: row by row
/// from the north-west corner.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct geolect_grid {
    /// The box that the grid covers.
    pub bounds: geolect_bounds,
    /// The number of cells from north to south, from 1 to 4,096.
    pub rows: usize,
    /// The number of cells from west to east, from 1 to 4,096.
    pub columns: usize,
}

/// What defines a Voronoi cell.
#[repr(C)]
pub struct geolect_site {
    /// The cell holds positions that are nearer to this than to any other site's centre.
    pub centre: geolect_lat_lon,
    /// How far from the centre the cell reaches at most.
    pub extent_km: f64,
}

fn cell(cells: &geolect_cells, index: usize) -> Checked<Cell<'_>> {
    let cells = &cells.0;
    let reason = || format!("it is {index}, and there are {} cells", cells.len());
    cells.get(index).ok_or_else(|| Error::invalid("index", reason()).into())
}

exports!(
    /// Frees an outline, with its polygons and rings.
    fn geolect_outline_free(outline: Box<geolect_outline>);

    /// Makes the cells of a grid.
    fn geolect_cells_from_grid(grid: geolect_grid) -> Created<geolect_cells> {
        Ok(geolect_cells(Cells::raster(grid.bounds.get()?, grid.rows, grid.columns)?))
    }

    /// Makes a Voronoi cell for each of 1 to 65,536 sites, in order.
    unsafe fn geolect_cells_from_sites(sites: [geolect_site; count]) -> Created<geolect_cells> {
        let sites = each(sites, "sites", |site| {
            Ok(Site { centre: site.centre.get()?, extent_km: site.extent_km })
        })?;
        Ok(geolect_cells(Cells::voronoi(sites)?))
    }

    /// The number of cells.
    fn geolect_cells_count(cells: Option<&geolect_cells>) -> usize {
        cells.map_or(0, |cells| cells.0.len())
    }

    /// Whether the cells are a grid. If they are, and `out` is not NULL, it gets their layout.
    fn geolect_cells_as_grid(
        cells: Option<&geolect_cells>,
        out: Option<&mut geolect_grid>,
    ) -> bool {
        let grid = cells.and_then(|cells| cells.0.as_grid());
        if let Some((grid, out)) = grid.zip(out) {
            let (rows, columns) = (grid.rows(), grid.columns());
            *out = geolect_grid { bounds: grid.bounds().into(), rows, columns };
        }
        grid.is_some()
    }

    /// The cell with the number `index`.
    fn geolect_cells_get(cells: &geolect_cells, index: usize) -> Filled<geolect_cell> {
        Ok(cell(cells, index)?.into())
    }

    /// The cell that holds `position`. If none does, the status is `GEOLECT_OUTSIDE`, and `out` is left
    /// as it was.
    fn geolect_cells_at(
        cells: &geolect_cells,
        position: geolect_lat_lon,
        out: &mut geolect_cell,
    ) -> Checked<geolect_status> {
        let Some(cell) = cells.0.cell_at(position.get()?) else { return Ok(GEOLECT_OUTSIDE) };
        *out = cell.into();
        Ok(GEOLECT_OK)
    }

    /// The shape of one cell: a polygon, or two where the antimeridian cuts it.
    fn geolect_cells_outline(cells: &geolect_cells, index: usize) -> Created<geolect_outline> {
        Ok(cell(cells, index)?.outline().into())
    }

    /// Frees cells. Surfaces over them stay usable.
    fn geolect_cells_free(cells: Box<geolect_cells>);
);
