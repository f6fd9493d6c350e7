//! `GridModel`.

use std::path::PathBuf;

use arrow_array::{Array, Int64Array, LargeStringArray};
use arrow_pyarrow::ToPyArrow;
use geolect::{
    GridModel, Limits, Unplaced,
    io::{Content, Reader, facts},
};
use pyo3::{prelude::*, pybacked::PyBackedBytes, types::PyTuple};

use crate::{
    answers::{Columns, answer_row, place_row, place_rows},
    errors::detached,
    input::{Input, bounds},
    surface::Surface,
    texts::Texts,
    watch::Watch,
};

/// A shorter text is answered sooner than the GIL could be won back from another thread.
const SHORT_TEXT_BYTES: usize = 4096;
/// A longer one takes long enough for Ctrl-C to matter.
const LONG_TEXT_BYTES: usize = 1 << 18;

type Arrow<'py> = Bound<'py, PyAny>;

#[pyclass(frozen, module = "geolect._native")]
pub struct Locator(pub GridModel);

#[pymethods]
impl Locator {
    #[staticmethod]
    fn world() -> Self {
        Self(GridModel::world())
    }

    #[staticmethod]
    fn load(py: Python<'_>, path: PathBuf) -> PyResult<Self> {
        detached(py, || GridModel::load(path)).map(Self)
    }

    #[staticmethod]
    fn from_bytes(py: Python<'_>, data: PyBackedBytes) -> PyResult<Self> {
        detached(py, || GridModel::from_bytes(data)).map(Self)
    }

    fn save(&self, py: Python<'_>, path: PathBuf) -> PyResult<()> {
        detached(py, || self.0.save(path))
    }

    fn to_bytes(&self) -> &[u8] {
        self.0.as_bytes()
    }

    fn within(&self, py: Python<'_>, part: [f64; 4]) -> PyResult<Self> {
        detached(py, || self.0.within(bounds(part)?)).map(Self)
    }

    fn default_max_error_km(&self) -> f64 {
        self.0.default_max_error_km()
    }

    fn locate<'py>(
        &self,
        py: Python<'py>,
        text: &str,
        max_error_km: Option<f64>,
        min_confidence: Option<f64>,
    ) -> PyResult<Bound<'py, PyTuple>> {
        let limits = limits(max_error_km, min_confidence);
        let answer =
            answer_one(py, &self.0, text, move |model, text| model.locate_within(text, limits))?;
        PyTuple::new(py, answer_row(&self.0, &answer))
    }

    /// The ids, if a table has them, and the columns of the answers.
    fn locate_all<'py>(
        &self,
        texts: Texts,
        max_error_km: Option<f64>,
        min_confidence: Option<f64>,
        threads: usize,
        progress: Bound<'py, PyAny>,
    ) -> PyResult<(Option<Arrow<'py>>, Vec<Arrow<'py>>)> {
        let (py, model) = (progress.py(), self.0.clone());
        let limits = limits(max_error_km, min_confidence);
        let (ids, columns) = Watch::run(progress, move |watch| {
            let mut columns = Columns::like(answer_row(&model, &Err(Unplaced::NoEvidence)));
            let ids = texts.in_parts(watch, "locating", |_, part| {
                for answer in model.locate_batch(part, limits, threads)? {
                    columns.push(&answer_row(&model, &answer));
                }
                Ok(())
            })?;
            Ok((ids, columns))
        })?;
        Ok((ids_to_pyarrow(py, ids)?, columns.into_pyarrow(py)?))
    }

    fn places<'py>(
        &self,
        py: Python<'py>,
        text: &str,
        min_confidence: Option<f64>,
    ) -> PyResult<Vec<Bound<'py, PyTuple>>> {
        let least = min_confidence.unwrap_or(Limits::MIN_CONFIDENCE);
        let places =
            answer_one(py, &self.0, text, move |model, text| model.places_above(text, least))?;
        place_rows(&self.0, text, places).map(|row| PyTuple::new(py, row)).collect()
    }

    /// The ids of the texts, the row of each place's text from 0, and the columns of the places.
    fn places_all<'py>(
        &self,
        texts: Texts,
        min_confidence: Option<f64>,
        threads: usize,
        progress: Bound<'py, PyAny>,
    ) -> PyResult<(Option<Arrow<'py>>, Arrow<'py>, Vec<Arrow<'py>>)> {
        let (py, model) = (progress.py(), self.0.clone());
        let least = min_confidence.unwrap_or(Limits::MIN_CONFIDENCE);
        let (ids, rows, columns) = Watch::run(progress, move |watch| {
            let (mut rows, mut columns) =
                (Vec::new(), Columns::like(place_row(&model, "", None, [0; 2])));
            let ids = texts.in_parts(watch, "finding places", |done, part| {
                let found = model.places_batch(part, least, threads)?;
                rows.extend(found.iter().map(|(index, _)| (done + index) as i64));
                for of_text in found.chunk_by(|a, b| a.0 == b.0) {
                    let places = of_text.iter().map(|&(_, place)| place);
                    place_rows(&model, part[of_text[0].0], places)
                        .for_each(|row| columns.push(&row));
                }
                Ok(())
            })?;
            Ok((ids, rows, columns))
        })?;
        let rows = Int64Array::from(rows).into_data().to_pyarrow(py)?;
        Ok((ids_to_pyarrow(py, ids)?, rows, columns.into_pyarrow(py)?))
    }

    fn info(&self) -> String {
        facts::locator(&self.0)
    }

    fn explain(&self, py: Python<'_>, text: &str) -> PyResult<String> {
        answer_one(py, &self.0, text, facts::explanation)
    }

    fn evaluate(&self, posts: Input, progress: Bound<'_, PyAny>) -> PyResult<String> {
        let model = self.0.clone();
        Watch::run(progress, move |watch| {
            let posts = posts.read(watch, Content::Posts, Reader::posts)?;
            Ok(facts::evaluation(&model.evaluate(watch.along("locating", &posts))?))
        })
    }

    fn posterior(&self, py: Python<'_>, text: &str) -> Surface {
        Surface(py.detach(|| self.0.posterior(text)))
    }
}

fn limits(max_error_km: Option<f64>, min_confidence: Option<f64>) -> Limits {
    let mut limits = Limits::default();
    (limits.max_error_km, limits.min_confidence) = (max_error_km, min_confidence);
    limits
}

fn ids_to_pyarrow(py: Python<'_>, ids: Option<LargeStringArray>) -> PyResult<Option<Arrow<'_>>> {
    ids.map(|ids| ids.into_data().to_pyarrow(py)).transpose()
}

fn answer_one<T: Send + 'static>(
    py: Python<'_>,
    model: &GridModel,
    text: &str,
    answer: impl FnOnce(&GridModel, &str) -> T + Send + 'static,
) -> PyResult<T> {
    match text.len() {
        ..SHORT_TEXT_BYTES => Ok(answer(model, text)),
        SHORT_TEXT_BYTES..LONG_TEXT_BYTES => Ok(py.detach(|| answer(model, text))),
        _ => {
            let (model, text) = (model.clone(), text.to_owned());
            Watch::wait(py, move || Ok(answer(&model, &text)))
        }
    }
}
