//! Surfaces, and the regions that hold most of their probability.

use crate::{CredibleRegion, Surface, ffi::*};

/// A value for each of a set of cells: a post's posterior, or anything of your own. It is
/// immutable, so threads may share it.
///
/// The functions that speak of probability take each value's share of the total, spread evenly over
/// its cell. They fail if a value is negative or all are 0.
pub struct geolect_surface(pub(in crate::ffi) Surface);

/// The cells that hold most of a surface's probability. They may lie in several parts. It is
/// immutable, so threads may share it.
pub struct geolect_region {
    region: CredibleRegion,
    /// Worked out where a failure has a status to go to.
    area_km2: f64,
}

impl From<CredibleRegion> for geolect_region {
    fn from(region: CredibleRegion) -> Self {
        Self { area_km2: region.area_km2(), region }
    }
}

exports!(
    /// Makes a surface from a copy of `values`: one finite number for each cell.
    unsafe fn geolect_surface_new(
        cells: &geolect_cells,
        values: [f64; count],
    ) -> Created<geolect_surface> {
        Ok(geolect_surface(Surface::new(cells.0.clone(), values.to_vec())?))
    }

    /// A new handle to the cells that the values belong to.
    fn geolect_surface_cells(surface: &geolect_surface) -> Created<geolect_cells> {
        Ok(geolect_cells(surface.0.cells().clone()))
    }

    /// The values, in the order of the cells. They live as long as `surface`. Unless `count` is NULL, it
    /// gets their number.
    fn geolect_surface_values(
        surface: Option<&geolect_surface>,
        count: Option<&mut usize>,
    ) -> *const f64 {
        lend(surface.map(|surface| surface.0.values()), count)
    }

    /// Writes each value over its cell's area, which is what a map should colour by. `out` has room for
    /// `capacity` numbers, and needs it for one a cell.
    unsafe fn geolect_surface_values_per_km2(
        surface: &geolect_surface,
        out: *mut f64,
        capacity: usize,
    ) -> Checked<()> {
        let densities = surface.0.values_per_km2();
        // SAFETY: the caller passes room for `capacity` numbers.
        copy_into(unsafe { room(out, capacity, "out") }?, densities.into_iter())
    }

    /// Writes the numbers of the cells with the highest values, highest first: as many as `capacity`,
    /// or all if there are fewer. `count` gets how many that is.
    unsafe fn geolect_surface_top_cells(
        surface: &geolect_surface,
        out: *mut usize,
        capacity: usize,
        count: &mut usize,
    ) -> Checked<()> {
        // SAFETY: the caller passes room for `capacity` numbers.
        let out = unsafe { room(out, capacity, "out") }?;
        let top = surface.0.top_cells(capacity);
        *count = top.len();
        copy_into(out, top.iter().map(|(cell, _)| cell.index()))
    }

    /// A copy that is scaled to sum to 1.
    fn geolect_surface_normalized(surface: &geolect_surface) -> Created<geolect_surface> {
        Ok(geolect_surface(surface.0.normalized()?))
    }

    /// The probability inside a box.
    fn geolect_surface_probability_in_box(
        surface: &geolect_surface,
        bounds: geolect_bounds,
    ) -> Filled<f64> {
        Ok(surface.0.probability_in_box(bounds.get()?)?)
    }

    /// The probability within a great-circle distance of `centre`.
    fn geolect_surface_probability_in_circle(
        surface: &geolect_surface,
        centre: geolect_lat_lon,
        radius_km: f64,
    ) -> Filled<f64> {
        Ok(surface.0.probability_in_circle(centre.get()?, radius_km)?)
    }

    /// The smallest area that holds the share `level` of the probability: whole cells, taken in order
    /// of probability per square kilometre. `level` is above 0 and at most 1, as 0.9 is.
    fn geolect_surface_region(surface: &geolect_surface, level: f64) -> Created<geolect_region> {
        Ok(surface.0.region(level)?.into())
    }

    /// Frees a surface.
    fn geolect_surface_free(surface: Box<geolect_surface>);

    /// The numbers of its cells, densest first. They live as long as `region`. Unless `count` is NULL,
    /// it gets how many there are.
    fn geolect_region_cells(
        region: Option<&geolect_region>,
        count: Option<&mut usize>,
    ) -> *const usize {
        lend(region.map(|handle| handle.region.cells()), count)
    }

    /// The probability that it holds. Since cells are whole, this may be above the level asked for.
    fn geolect_region_probability(region: Option<&geolect_region>) -> f64 {
        region.map_or(f64::NAN, |handle| handle.region.probability())
    }

    /// The area of its cells.
    fn geolect_region_area_km2(region: Option<&geolect_region>) -> f64 {
        region.map_or(f64::NAN, |handle| handle.area_km2)
    }

    /// Whether one of its cells holds `position`.
    fn geolect_region_contains(region: &geolect_region, position: geolect_lat_lon) -> Filled<bool> {
        Ok(region.region.contains(position.get()?))
    }

    /// Its shape, without the edges between its cells.
    fn geolect_region_outline(region: &geolect_region) -> Created<geolect_outline> {
        Ok(region.region.outline().into())
    }

    /// Frees a region.
    fn geolect_region_free(region: Box<geolect_region>);
);
