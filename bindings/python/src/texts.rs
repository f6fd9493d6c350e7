//! Many texts to answer.

use arrow_array::{
    LargeStringArray,
    builder::{LargeBinaryBuilder, LargeStringBuilder},
};
use geolect::{Result, io::Content};
use pyo3::prelude::*;

use crate::{
    input::Input,
    strings::{Strings, not_utf8},
    watch::Watch,
};

/// Progress is reported between parts, which take some hundredths of a second.
const TEXTS_PER_PART: usize = 32_768;

#[derive(FromPyObject)]
pub enum Texts {
    /// The chunks of an Arrow column.
    Column(Vec<Strings>),
    Table(Input),
}

impl Texts {
    /// Gives `answer` each part of the texts, with the number of those before it. Returns the ids, if
    /// they are a table that has its own.
    pub fn in_parts(
        self,
        watch: &Watch,
        stage: &'static str,
        mut answer: impl FnMut(usize, &[&str]) -> Result<()>,
    ) -> Result<Option<LargeStringArray>> {
        let (mut ids, mut has_ids) = (LargeStringBuilder::new(), false);
        let chunks = match self {
            Self::Column(chunks) => chunks,
            Self::Table(input) => {
                let mut texts = LargeBinaryBuilder::new();
                input.read(watch, Content::Texts, |reader| {
                    reader.for_each_row(|row| {
                        has_ids |= row.id.is_some();
                        ids.append_option(row.id.filter(|id| !id.is_empty()));
                        texts.append_value(row.text);
                        Ok(())
                    })
                })?;
                vec![Strings::Joined(texts.finish())]
            }
        };
        let (rows, mut part) = (chunks.iter().map(Strings::len).sum(), Vec::new());
        let mut texts = chunks.iter().flat_map(|chunk| (0..chunk.len()).map(|row| chunk.get(row)));
        for done in (0..rows).step_by(TEXTS_PER_PART) {
            watch.report(stage, done as u64, rows as u64)?;
            part.clear();
            for text in texts.by_ref().take(TEXTS_PER_PART) {
                part.push(text.ok_or_else(|| not_utf8("texts", done + part.len()))?);
            }
            answer(done, &part)?;
        }
        Ok(has_ids.then(|| ids.finish()))
    }
}
