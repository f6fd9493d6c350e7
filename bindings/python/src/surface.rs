//! `Surface` and `GeoSmoother`.

use geolect::{Cells, GeoSmoother, LatLon, Polygon};
use pyo3::prelude::*;

use crate::{
    errors::{detached, exception},
    input::bounds,
    watch::Watch,
};

/// The coordinates of a GeoJSON MultiPolygon.
type Outline = Vec<Vec<Vec<(f64, f64)>>>;

#[pyclass(frozen, module = "geolect._native")]
pub struct Surface(pub geolect::Surface);

#[pymethods]
impl Surface {
    #[staticmethod]
    fn grid(area: [f64; 4], rows: usize, columns: usize, values: Vec<f64>) -> PyResult<Self> {
        let cells = bounds(area).and_then(|area| Cells::raster(area, rows, columns));
        cells.and_then(|cells| geolect::Surface::new(cells, values)).map(Self).map_err(exception)
    }

    fn values(&self) -> Vec<f64> {
        self.0.values().to_vec()
    }

    /// The same cells with other values.
    fn with_values(&self, values: Vec<f64>) -> PyResult<Self> {
        geolect::Surface::new(self.0.cells().clone(), values).map(Self).map_err(exception)
    }

    fn to_svg(&self, py: Python<'_>) -> PyResult<String> {
        let surface = self.0.clone();
        Watch::wait(py, move || surface.to_svg())
    }

    fn to_geojson(&self, py: Python<'_>) -> PyResult<String> {
        let surface = self.0.clone();
        Watch::wait(py, move || Ok(surface.to_geojson()))
    }

    fn normalized(&self, py: Python<'_>) -> PyResult<Self> {
        detached(py, || self.0.normalized()).map(Self)
    }

    /// Its probability, area, cells and outline.
    fn region(&self, py: Python<'_>, level: f64) -> PyResult<(f64, f64, Vec<usize>, Outline)> {
        let surface = self.0.clone();
        Watch::wait(py, move || {
            let region = surface.region(level)?;
            let (cells, outline) = (region.cells().to_vec(), outline(&region.outline()));
            Ok((region.probability(), region.area_km2(), cells, outline))
        })
    }

    fn probability_in_box(&self, py: Python<'_>, area: [f64; 4]) -> PyResult<f64> {
        detached(py, || self.0.probability_in_box(bounds(area)?))
    }

    fn probability_in_circle(
        &self,
        py: Python<'_>,
        lat: f64,
        lon: f64,
        radius_km: f64,
    ) -> PyResult<f64> {
        detached(py, || self.0.probability_in_circle(LatLon::new(lat, lon)?, radius_km))
    }
}

fn outline(polygons: &[Polygon]) -> Outline {
    let ring = |ring: &Vec<LatLon>| ring.iter().map(|at| (at.lon(), at.lat())).collect();
    polygons.iter().map(|polygon| polygon.rings().map(ring).collect()).collect()
}

#[pyclass(frozen, module = "geolect._native")]
pub struct Smoother(GeoSmoother);

#[pymethods]
impl Smoother {
    #[staticmethod]
    fn kernel(bandwidth_km: f64) -> PyResult<Self> {
        GeoSmoother::kernel(bandwidth_km).map(Self).map_err(exception)
    }

    #[staticmethod]
    fn rings(alpha: f64, diameter: usize) -> PyResult<Self> {
        GeoSmoother::rings(alpha, diameter).map(Self).map_err(exception)
    }

    fn smooth(&self, py: Python<'_>, surface: &Surface) -> PyResult<Surface> {
        let (smoother, surface) = (self.0, surface.0.clone());
        Watch::wait(py, move || smoother.smooth(&surface)).map(Surface)
    }
}
