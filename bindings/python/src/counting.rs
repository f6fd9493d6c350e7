//! Sets of posts, and maps.

use geolect::{
    Census, Error, GridModel, Result, Share,
    io::{Content, Reader, SurfaceMap, SvgOptions},
};
use pyo3::prelude::*;

use crate::{
    input::{Input, bounds},
    locator::Locator,
    surface::Surface,
    watch::Watch,
};

/// An area's row from 0, its name, its posts, and their share with its low and high ends.
type Counted = (u64, String, f64, f64, f64, f64);

fn census_of(model: &GridModel, texts: Input, threads: usize, watch: &Watch) -> Result<Census> {
    texts.read(watch, Content::Texts, |reader| reader.census(model, threads))
}

#[pyfunction]
pub fn census(
    model: &Locator,
    texts: Input,
    threads: usize,
    progress: Bound<'_, PyAny>,
) -> PyResult<Surface> {
    let model = model.0.clone();
    Watch::run(progress, move |watch| {
        Ok(Surface(census_of(&model, texts, threads, watch)?.surface()))
    })
}

/// Also gives the census's summary.
#[pyfunction]
pub fn count(
    model: &Locator,
    texts: Input,
    areas: Input,
    threads: usize,
    progress: Bound<'_, PyAny>,
) -> PyResult<(Vec<Counted>, String)> {
    let model = model.0.clone();
    Watch::run(progress, move |watch| {
        let mut rows = Vec::new();
        let areas = areas.read(watch, Content::Shapes, |reader| {
            reader.areas_with(|row| rows.push(row.number - 1))
        })?;
        let census = census_of(&model, texts, threads, watch)?;
        let counted = rows.into_iter().zip(&areas).zip(census.count(&areas).areas);
        let counted = counted.map(|((row, area), Share { posts, share, low, high, .. })| {
            (row, area.name().to_owned(), posts, share, low, high)
        });
        Ok((counted.collect(), census.to_string()))
    })
}

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Drawing {
    text: Option<String>,
    texts: Option<Input>,
    format: String,
    relative: bool,
    overlays: Vec<Input>,
    bounds: Option<[f64; 4]>,
    title: Option<String>,
    threads: usize,
}

#[pyfunction]
pub fn draw(model: &Locator, drawing: Drawing, progress: Bound<'_, PyAny>) -> PyResult<Vec<u8>> {
    let model = model.0.clone();
    Watch::run(progress, move |watch| {
        let mut options = SvgOptions::default();
        (options.bounds, options.title) = (drawing.bounds.map(bounds).transpose()?, drawing.title);
        for input in drawing.overlays {
            options.overlay.extend(input.read(watch, Content::Shapes, Reader::lines)?);
        }
        let census = drawing.texts.map(|texts| census_of(&model, texts, drawing.threads, watch));
        let census = census.transpose()?;
        let map = match &census {
            Some(census) if drawing.relative => SurfaceMap::relative(census),
            Some(census) => SurfaceMap::of_census(census),
            None => SurfaceMap::new(&model, drawing.text.as_deref()),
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
