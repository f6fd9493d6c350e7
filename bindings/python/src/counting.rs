//! Sets of posts, and maps.

use geolect::{
    Area, Error, Result, Share,
    io::{Content, Outlines, Reader, SurfaceMap, SvgOptions},
};
use pyo3::prelude::*;

use crate::{
    input::{Input, bounds},
    locator::Locator,
    surface::Surface,
    watch::Watch,
};

/// Posts, their share, and the low and high ends of that if it is an estimate.
type Figures = (f64, f64, Option<f64>, Option<f64>);
/// An area's row from 0, its name and its figures.
type CountedArea = (u64, String, Figures);
/// A place's name, country, kind, latitude, longitude and figures.
type CountedPlace = (String, Option<String>, &'static str, f64, f64, Figures);

fn figures(share: &Share) -> Figures {
    let (low, high) = share.interval().unzip();
    (share.posts, share.share, low, high)
}

#[pyclass(frozen, module = "geolect._native")]
pub struct Census(geolect::Census);

#[pymethods]
impl Census {
    #[staticmethod]
    fn of(
        model: &Locator,
        texts: Input,
        threads: usize,
        progress: Bound<'_, PyAny>,
    ) -> PyResult<Self> {
        let model = model.0.clone();
        Watch::run(progress, move |watch| {
            texts.read(watch, Content::Texts, |reader| reader.census(&model, threads)).map(Self)
        })
    }

    /// The posts that are counted, those with no place, those from elsewhere, and a line that says so.
    fn totals(&self) -> (u64, u64, u64, String) {
        (self.0.posts(), self.0.unplaced(), self.0.elsewhere(), self.0.to_string())
    }

    fn surface(&self, py: Python<'_>) -> PyResult<Surface> {
        let census = self.0.clone();
        Watch::wait(py, move || Ok(Surface(census.surface())))
    }

    /// Also gives a line on the posts that are in no area.
    fn count(&self, py: Python<'_>, areas: &Areas) -> PyResult<(Vec<CountedArea>, String)> {
        let (census, Areas { rows, areas }) = (self.0.clone(), areas.clone());
        Watch::wait(py, move || {
            let counts = census.count(&areas);
            let all = rows.into_iter().zip(&areas).zip(&counts.areas);
            let all = all.map(|((row, area), share)| (row, area.name().into(), figures(share)));
            Ok((all.collect(), counts.to_string()))
        })
    }

    /// The same for countries, states or places.
    fn count_by(&self, py: Python<'_>, by: String) -> PyResult<(Vec<CountedPlace>, String)> {
        let census = self.0.clone();
        Watch::wait(py, move || {
            let breakdown = census.count_by(by.parse()?)?;
            let all = breakdown.places.into_iter().zip(&breakdown.counts.areas);
            let all = all.map(|(place, share)| {
                let (lat, lon) = place.location.into();
                (place.name, place.country, place.kind.name(), lat, lon, figures(share))
            });
            Ok((all.collect(), breakdown.counts.to_string()))
        })
    }
}

/// Polygons, each with its row from 0. They are read before the posts, so that a fault shows at once.
#[pyclass(frozen, skip_from_py_object, module = "geolect._native")]
#[derive(Clone)]
pub struct Areas {
    rows: Vec<u64>,
    areas: Vec<Area>,
}

#[pymethods]
impl Areas {
    #[staticmethod]
    fn read(table: Input, progress: Bound<'_, PyAny>) -> PyResult<Self> {
        Watch::run(progress, move |watch| {
            let mut rows = Vec::new();
            let areas = table.read(watch, Content::Shapes, |reader| {
                reader.areas_with(|row| rows.push(row.number - 1))
            })?;
            Ok(Self { rows, areas })
        })
    }
}

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Drawing {
    text: Option<String>,
    census: Option<Py<Census>>,
    areas: Option<Py<Areas>>,
    by: Option<String>,
    format: String,
    relative: bool,
    overlays: Vec<Input>,
    outlines: bool,
    bounds: Option<[f64; 4]>,
    title: Option<String>,
}

#[pyfunction]
pub fn draw(model: &Locator, drawing: Drawing, progress: Bound<'_, PyAny>) -> PyResult<Vec<u8>> {
    let model = model.0.clone();
    let census = drawing.census.map(|census| census.get().0.clone());
    let areas = drawing.areas.map(|areas| areas.get().areas.clone());
    Watch::run(progress, move |watch| -> Result<_> {
        let mut options = SvgOptions::default();
        (options.bounds, options.title) = (drawing.bounds.map(bounds).transpose()?, drawing.title);
        for input in drawing.overlays {
            options.overlay.extend(input.read(watch, Content::Shapes, Reader::lines)?);
        }
        if drawing.outlines && drawing.format == "svg" {
            options.outlines = Outlines::built_in();
        }
        let map = match (&census, areas, drawing.by) {
            (Some(census), Some(areas), _) => {
                return Ok(census.count(&areas).to_svg(census, &areas, &options).into_bytes());
            }
            (Some(census), _, Some(by)) => {
                return Ok(census.count_by(by.parse()?)?.to_svg(census, &options).into_bytes());
            }
            (Some(census), ..) if drawing.relative => SurfaceMap::relative(census),
            (Some(census), ..) => SurfaceMap::of_census(census),
            (None, ..) => SurfaceMap::new(&model, drawing.text.as_deref()),
        }?;
        options.bounds.map_or(Ok(()), |bounds| map.check_is_seen(bounds))?;
        match &*drawing.format {
            "svg" => map.to_svg(&options).map(String::into_bytes),
            "geojson" => Ok(map.to_geojson().into_bytes()),
            "tif" => map.to_geotiff(options.bounds),
            _ => {
                let reason = "it is svg, geojson or tif".to_owned();
                Err(Error::InvalidArgument { name: "format", reason })
            }
        }
    })
}
