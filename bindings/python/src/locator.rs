//! `GridModel`.

use std::path::PathBuf;

use arrow_array::{Array, builder::LargeStringBuilder};
use geolect::{
    GridModel, Result,
    io::{Content, Reader, facts},
};
use pyo3::{prelude::*, pybacked::PyBackedBytes};

use crate::{
    answers::{AnswerColumns, Arrays, Fields, fields},
    errors::detached,
    input::{Input, bounds},
    strings::{Strings, not_utf8},
    surface::Surface,
    watch::Watch,
};

/// A shorter text is located sooner than the GIL could be won back from another thread.
const LONG_TEXT_BYTES: usize = 4096;
/// Ctrl-C is heard between parts, which take some hundredths of a second.
const TEXTS_PER_PART: usize = 32_768;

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

    fn locate(&self, py: Python<'_>, text: &str, max_error_km: f64) -> Fields<'_> {
        let locate = || self.0.locate_within(text, max_error_km);
        fields(&self.0, &if text.len() < LONG_TEXT_BYTES { locate() } else { py.detach(locate) })
    }

    fn locate_column<'py>(
        &self,
        chunks: Vec<Strings>,
        max_error_km: f64,
        threads: usize,
        progress: Bound<'py, PyAny>,
    ) -> PyResult<Arrays<'py>> {
        let (py, rows) = (progress.py(), chunks.iter().map(Strings::len).sum());
        let texts = chunks.iter().flat_map(|chunk| (0..chunk.len()).map(|row| chunk.get(row)));
        let texts = texts.enumerate().map(|(row, text)| text.ok_or_else(|| not_utf8("texts", row)));
        Watch::run(progress, |watch| self.locate_all(watch, texts, rows, max_error_km, threads))?
            .into_pyarrow(py, None)
    }

    fn locate_input<'py>(
        &self,
        input: Input,
        max_error_km: f64,
        threads: usize,
        progress: Bound<'py, PyAny>,
    ) -> PyResult<Arrays<'py>> {
        let py = progress.py();
        let (mut ids, mut texts) = (LargeStringBuilder::new(), LargeStringBuilder::new());
        let answers = Watch::run(progress, |watch| {
            input.read(watch, Content::Texts, |reader| {
                reader.for_each_row(|row| {
                    ids.append_option(row.id);
                    texts.append_value(row.text);
                    Ok(())
                })
            })?;
            let texts = texts.finish();
            self.locate_all(
                watch,
                texts.iter().flatten().map(Ok),
                texts.len(),
                max_error_km,
                threads,
            )
        })?;
        let ids = Some(ids.finish()).filter(|ids| ids.null_count() < ids.len());
        answers.into_pyarrow(py, ids)
    }

    fn info(&self) -> String {
        facts::locator(&self.0)
    }

    fn explain(&self, py: Python<'_>, text: &str) -> String {
        py.detach(|| facts::explanation(&self.0, text))
    }

    fn evaluate(&self, posts: Input, progress: Bound<'_, PyAny>) -> PyResult<String> {
        Watch::run(progress, |watch| {
            let posts = posts.read(watch, Content::Posts, Reader::posts)?;
            Ok(facts::evaluation(&self.0.evaluate(watch.along("locating", &posts))?))
        })
    }

    fn posterior(&self, py: Python<'_>, text: &str) -> Surface {
        Surface(py.detach(|| self.0.posterior(text)))
    }
}

impl Locator {
    fn locate_all<'a>(
        &self,
        watch: &Watch,
        mut texts: impl Iterator<Item = Result<&'a str>>,
        rows: usize,
        max_error_km: f64,
        threads: usize,
    ) -> Result<AnswerColumns> {
        let (mut columns, mut part) = (AnswerColumns::with_capacity(rows), Vec::new());
        for done in (0..rows).step_by(TEXTS_PER_PART) {
            watch.report("locating", done as u64, rows as u64)?;
            part.clear();
            for text in texts.by_ref().take(TEXTS_PER_PART) {
                part.push(text?);
            }
            columns.extend(&self.0, &self.0.locate_batch(&part, max_error_km, threads)?);
        }
        Ok(columns)
    }
}
