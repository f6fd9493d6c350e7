//! Translated names as rows, or written into their map.

mod answers;
mod existing;

use std::{fmt, io::Write};

use self::{
    answers::{AnswerRows, Extras},
    existing::Existing,
};
use super::{map::name_suffix, rows::RowOptions};
use crate::{
    Answer, AnswerStatus, Error, Language, LatLon, PlaceName, Result, Source, TagTranslator,
    Target, TranslationMethod,
    io::{Field, Label, Map, Reader},
};

/// What to translate into, and how.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct TranslateOptions {
    /// The target language.
    pub to: Language,
    /// See [`Target::with_names_in`].
    pub from: Option<Language>,
    /// See [`Target::with_sources`]. With `None`, the translator's default.
    pub sources: Option<Vec<Source>>,
    /// See [`Target::with_method`].
    pub method: TranslationMethod,
    /// See [`Target::with_min_confidence`].
    pub min_confidence: f64,
    /// With 0, one for each core.
    pub threads: usize,
    /// How rows are written. A map keeps its own form.
    pub rows: RowOptions,
}

impl TranslateOptions {
    /// The defaults, for a target language.
    pub fn new(to: Language) -> Self {
        Self {
            to,
            from: None,
            sources: None,
            method: TranslationMethod::Ranked,
            min_confidence: Target::DEFAULT_MIN_CONFIDENCE,
            threads: 0,
            rows: RowOptions::default(),
        }
    }

    fn target(&self, translator: &TagTranslator, names: &[PlaceName]) -> Result<Target> {
        let mut target = translator.target(self.to.clone(), names)?;
        if let Some(from) = &self.from {
            target = target.with_names_in(from.clone());
        }
        if let Some(sources) = &self.sources {
            target = target.with_sources(sources)?;
        }
        target.with_method(self.method)?.with_min_confidence(self.min_confidence)
    }

    fn place(&self, name: &str, location: Option<LatLon>, existing: &Existing<'_>) -> PlaceName {
        let local = name.is_empty().then(|| existing.local_name(self.from.as_ref(), &self.to));
        PlaceName { name: local.flatten().unwrap_or(name).to_owned(), location }
    }
}

/// The answers that were written. It displays as a line for a user.
#[derive(Clone, Debug, serde::Serialize)]
#[non_exhaustive]
pub struct Translated {
    /// One for each name that was asked about, in order.
    pub answers: Vec<Answer>,
    /// The features of a map that had a name in the target language, and so were not asked about.
    pub kept: usize,
}

/// Writes one row for each name, with its translation, confidence, evidence and runners-up.
///
/// # Errors
/// If the options do not suit the translator, or if writing fails.
pub fn translate_names(
    translator: &TagTranslator,
    names: &[PlaceName],
    out: impl Write,
    options: &TranslateOptions,
) -> Result<Translated> {
    let (target, rows) =
        (options.target(translator, names)?, AnswerRows::for_names(&options.rows, None));
    let extras = names.iter().map(|_| Extras::default());
    let answers = rows
        .write(out, names, extras, |part| target.translate_batch(&names[part], options.threads))?;
    Ok(Translated { answers, kept: 0 })
}

/// As [`translate_names`], for a reader of [`Content::Names`](crate::io::Content::Names). A column
/// `name:LANG` or `name_LANG` gives the translations that are known already.
///
/// # Errors
/// If the options do not suit the translator, or if reading or writing fails.
pub fn translate_rows(
    translator: &TagTranslator,
    reader: &mut Reader,
    out: impl Write,
    options: &TranslateOptions,
) -> Result<Translated> {
    let rows = AnswerRows::for_names(&options.rows, Some(reader));
    let (mut names, mut extras, mut known) = (Vec::new(), Vec::new(), Vec::new());
    while let Some(row) = reader.next_row()? {
        let mut fields: Vec<(String, String)> = Vec::new();
        row.for_each_field(|key, field| {
            if let (Some(suffix), Field::Text(text)) = (name_suffix(key), field) {
                fields.push((suffix.to_owned(), text.trim().to_owned()));
            }
        });
        let given = fields.iter().filter(|field| !field.1.is_empty());
        let existing = Existing::new(given.map(|(suffix, text)| (&**suffix, &**text)));
        let place = options.place(row.text, row.location, &existing);
        known.extend(existing.entry(&place, &options.to));
        names.push(place);
        extras.push(rows.extras(&row));
    }
    let target = options.target(translator, &names)?.with_gazetteer(known);
    let answers = rows.write(out, &names, extras.into_iter(), |part| {
        target.translate_batch(&names[part], options.threads)
    })?;
    Ok(Translated { answers, kept: 0 })
}

/// Writes a row for each of [`Target::confident_pairs`], with `spread_km` in place of an id.
///
/// # Errors
/// If the options do not suit the translator, or if writing fails.
pub fn write_confident_pairs(
    translator: &TagTranslator,
    out: impl Write,
    options: &TranslateOptions,
) -> Result<Translated> {
    let (mut names, mut answers, mut extras) = (Vec::new(), Vec::new(), Vec::new());
    for found in options.target(translator, &[])?.confident_pairs(options.threads)? {
        names.push(PlaceName { name: found.name, location: found.location });
        answers.push(found.answer);
        extras.push(Extras { spread_km: found.spread_km, ..Extras::default() });
    }
    let rows = AnswerRows::for_found(&options.rows);
    let answers = rows.write(out, &names, extras.into_iter(), |part| Ok(answers[part].to_vec()))?;
    Ok(Translated { answers, kept: 0 })
}

/// Writes a GeoJSON map as it was, with `name:LANG`, its confidence and its source added to each
/// feature that had no such name. `reader` is one that [`Map::read`] takes.
///
/// # Errors
/// If the options do not suit the translator, or if reading or writing fails.
pub fn translate_map(
    translator: &TagTranslator,
    reader: &mut Reader,
    out: impl Write,
    options: &TranslateOptions,
) -> Result<Translated> {
    let mut map = Map::read(reader)?;
    let (mut names, mut known, mut asked) = (Vec::new(), Vec::new(), Vec::new());
    for (index, feature) in map.features().iter().enumerate() {
        let existing = Existing::new(feature.names());
        let place = options.place(&feature.name, feature.location, &existing);
        known.extend(existing.entry(&place, &options.to));
        asked.extend(existing.name_for(&options.to).is_none().then_some(index));
        names.push(place);
    }
    let target = options.target(translator, &names)?.with_gazetteer(known);
    let kept = names.len() - asked.len();
    let unnamed: Vec<_> = asked.iter().map(|&index| std::mem::take(&mut names[index])).collect();
    let answers = target.translate_batch(&unnamed, options.threads)?;
    let label_of = |index, _: &_| label(&answers[asked.binary_search(&index).ok()?]);
    map.write(out, options.to.as_str(), label_of).map_err(Error::Write)?;
    Ok(Translated { answers, kept })
}

fn label(answer: &Answer) -> Option<Label> {
    let (mut label, best) = (Label::new(answer.translation()?), answer.best.as_ref()?);
    if let Some(confidence) = best.confidence {
        label = label.number("confidence", confidence);
    }
    Some(label.text("source", best.source.as_str()))
}

impl fmt::Display for Translated {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let count = |status| self.answers.iter().filter(|answer| answer.status == status).count();
        write!(
            out,
            "translated {} of {} names ({} the same in both languages, {} too uncertain, {} with no candidate, {} unknown)",
            count(AnswerStatus::Ok),
            self.answers.len(),
            count(AnswerStatus::SameName),
            count(AnswerStatus::TooUncertain),
            count(AnswerStatus::NoCandidate),
            count(AnswerStatus::UnknownName),
        )
    }
}
