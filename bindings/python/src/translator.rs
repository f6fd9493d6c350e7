//! `TagTranslator`. Its answers go to the package as the command's JSON Lines.

use std::{
    io::{self, Write},
    path::PathBuf,
};

use geolect::{
    Error, Language, PaperOptions, Result, TagTranslator, Target, TranslationMethod,
    io::{
        Content, Format, Reader, TranslateOptions, evaluate_translations, facts, translate_rows,
        write_confident_pairs,
    },
};
use pyo3::{prelude::*, pybacked::PyBackedBytes};

use crate::{errors::detached, input::Input, watch::Watch};

#[pyclass(frozen, module = "geolect._native")]
pub struct Translator(pub TagTranslator);

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
struct Translating {
    to: String,
    #[pyo3(default)]
    from_: Option<String>,
    #[pyo3(default)]
    sources: Option<Vec<String>>,
    #[pyo3(default = "ranked".to_owned())]
    method: String,
    min_confidence: Option<f64>,
    threads: usize,
}

#[pymethods]
impl Translator {
    #[staticmethod]
    fn world() -> Self {
        Self(TagTranslator::world())
    }

    #[staticmethod]
    fn load(py: Python<'_>, path: PathBuf) -> PyResult<Self> {
        detached(py, || TagTranslator::load(path)).map(Self)
    }

    #[staticmethod]
    fn from_bytes(py: Python<'_>, data: PyBackedBytes) -> PyResult<Self> {
        detached(py, || TagTranslator::from_bytes(data)).map(Self)
    }

    fn save(&self, py: Python<'_>, path: PathBuf) -> PyResult<()> {
        detached(py, || self.0.save(path))
    }

    fn to_bytes(&self) -> &[u8] {
        self.0.as_bytes()
    }

    /// Without `names`, it lists every confident pair.
    fn translate(
        &self,
        names: Option<Input>,
        gazetteer: Option<Input>,
        options: Translating,
        progress: Bound<'_, PyAny>,
    ) -> PyResult<Vec<u8>> {
        let translator = self.0.clone();
        Watch::run(progress, move |watch| {
            let (mut options, mut out) =
                (options.parse()?, Rows { watch, bytes: Vec::new(), count: 0 });
            if let Some(input) = gazetteer {
                options.gazetteer = input.read(watch, Content::Gazetteer, Reader::translations)?;
            }
            match names {
                Some(names) => names.read(watch, Content::Names, |reader| {
                    translate_rows(&translator, reader, &mut out, &options)
                }),
                None => write_confident_pairs(&translator, &mut out, &options),
            }?;
            Ok(out.bytes)
        })
    }

    fn info(&self) -> String {
        facts::translator(&self.0)
    }

    fn evaluate(
        &self,
        gold: Input,
        options: Translating,
        progress: Bound<'_, PyAny>,
    ) -> PyResult<String> {
        let translator = self.0.clone();
        Watch::run(progress, move |watch| {
            let options = options.parse()?;
            let measure =
                |reader: &mut Reader| evaluate_translations(&translator, reader, &options);
            Ok(facts::translation_evaluation(&gold.read(watch, Content::Gold, measure)?))
        })
    }

    fn cut_down(
        &self,
        py: Python<'_>,
        to: String,
        min_confidence: Option<f64>,
        threads: usize,
    ) -> PyResult<Self> {
        let min_confidence = min_confidence.unwrap_or(Target::DEFAULT_MIN_CONFIDENCE);
        let translator = self.0.clone();
        Watch::wait(py, move || {
            let target =
                translator.target(language(&to)?, &[])?.with_min_confidence(min_confidence)?;
            target.cut_down(threads).map(Self)
        })
    }
}

impl Translating {
    fn parse(self) -> Result<TranslateOptions> {
        let mut options = TranslateOptions::new(language(&self.to)?);
        options.from = self.from_.as_deref().map(language).transpose()?;
        options.sources = self
            .sources
            .map(|all| all.iter().map(|source| source.parse()).collect())
            .transpose()?;
        options.method = match &*self.method {
            "ranked" => TranslationMethod::Ranked,
            "paper" => TranslationMethod::Paper(PaperOptions::default()),
            "fb" => TranslationMethod::Paper(PaperOptions::FB),
            "sb" => TranslationMethod::Paper(PaperOptions::SB),
            _ => {
                let reason = "it is ranked, paper, fb or sb".to_owned();
                return Err(Error::InvalidArgument { name: "method", reason });
            }
        };
        options.min_confidence = self.min_confidence.unwrap_or(options.min_confidence);
        (options.threads, options.rows.format) = (self.threads, Format::Jsonl);
        Ok(options)
    }
}

fn language(tag: &str) -> Result<Language> {
    let language: Language = tag.parse()?;
    language.check_script().map(|()| language)
}

/// The library writes rows as it translates, so counting them shows the progress.
struct Rows<'a> {
    watch: &'a Watch,
    bytes: Vec<u8>,
    count: u64,
}

impl Write for Rows<'_> {
    fn write(&mut self, rows: &[u8]) -> io::Result<usize> {
        self.count += rows.iter().filter(|&&byte| byte == b'\n').count() as u64;
        self.watch.report("translating", self.count, 0).map_err(io::Error::other)?;
        self.bytes.write(rows)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
