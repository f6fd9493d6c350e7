//! Translated names as rows, or written into their map.

mod answers;

use std::{fmt, io::Write};

use self::answers::{AnswerRows, Extras};
use super::rows::RowOptions;
use crate::{
    Answer, AnswerStatus, Error, Feature, GazetteerEntry, GoldName, Language, PlaceName, Result,
    Source, TagTranslator, Target, TranslationEvaluation, TranslationMethod,
    io::{Field, Label, Map, Reader, Row},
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
    /// See [`Target::with_gazetteer`].
    pub gazetteer: Vec<GazetteerEntry>,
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
            gazetteer: Vec::new(),
            method: TranslationMethod::Ranked,
            min_confidence: Target::DEFAULT_MIN_CONFIDENCE,
            threads: 0,
            rows: RowOptions::default(),
        }
    }

    fn target(&self, translator: &TagTranslator) -> Result<Target> {
        let mut target = translator.target(self.to.clone(), &[])?;
        if let Some(from) = &self.from {
            target = target.with_names_in(from.clone());
        }
        if let Some(sources) = &self.sources {
            target = target.with_sources(sources)?;
        }
        target
            .with_gazetteer(self.gazetteer.clone())
            .with_method(self.method)?
            .with_min_confidence(self.min_confidence)
    }

    /// Writes a row for each feature.
    fn write_rows(
        &self,
        translator: &TagTranslator,
        features: &[Feature],
        rows: &AnswerRows,
        extras: Vec<Extras>,
        out: &mut dyn Write,
    ) -> Result<Translated> {
        let target = self.target(translator)?.with_map(features);
        let place = |it: &Feature| PlaceName {
            name: it.local_name(self.from.as_ref(), &self.to).into(),
            location: it.location,
        };
        let names: Vec<PlaceName> = features.iter().map(place).collect();
        let answers = rows.write(out, &names, extras.into_iter(), |part| {
            target.translate_features(&features[part], self.threads)
        })?;
        Ok(Translated { answers, kept: 0 })
    }
}

/// A row as a feature, whose tags are its columns or properties.
pub(super) fn feature_of(row: &Row<'_>) -> Feature {
    let mut tags: Vec<(String, String)> = Vec::new();
    row.for_each_field(|key, field| match field {
        Field::Text(text) => tags.push((key.into(), text.into())),
        Field::Json(number) if number.starts_with(|it: char| it.is_ascii_digit()) => {
            tags.push((key.into(), number.into()))
        }
        Field::Json(_) => {}
    });
    let place = PlaceName { name: row.text.into(), location: row.location };
    Feature::new(place, tags.iter().map(|(key, value)| (&**key, &**value)))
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
    let features: Vec<Feature> = names.iter().cloned().map(Feature::from).collect();
    let extras = names.iter().map(|_| Extras::default()).collect();
    options.write_rows(
        translator,
        &features,
        &AnswerRows::for_names(&options.rows, None),
        extras,
        &mut { out },
    )
}

/// As [`translate_names`], for a reader of [`Content::Names`](crate::io::Content::Names). Its other
/// columns are tags, as [`Feature::new`] takes them, so `name:LANG` gives the translations that are known.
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
    let (mut features, mut extras) = (Vec::new(), Vec::new());
    while let Some(row) = reader.next_row()? {
        features.push(feature_of(&row));
        extras.push(rows.extras(&row));
    }
    options.write_rows(translator, &features, &rows, extras, &mut { out })
}

/// Measures a translator on a reader of [`Content::Gold`](crate::io::Content::Gold): as [`Target::evaluate`]
/// if it has accepted translations, and otherwise as [`Target::evaluate_map`].
///
/// # Errors
/// If the options do not suit the translator, if reading fails, or if no name has a translation.
pub fn evaluate_translations(
    translator: &TagTranslator,
    reader: &mut Reader,
    options: &TranslateOptions,
) -> Result<TranslationEvaluation> {
    let (target, mut features, mut gold) = (options.target(translator)?, Vec::new(), Vec::new());
    while let Some(row) = reader.next_row()? {
        features.push(feature_of(&row));
        let place = PlaceName { name: row.text.into(), location: row.location };
        gold.push(GoldName { place, accepted: row.list().map(String::from).collect() });
    }
    if gold.iter().all(|it| it.accepted.is_empty()) {
        target.evaluate_map(&features)
    } else {
        target.evaluate(&gold)
    }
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
    for found in options.target(translator)?.confident_pairs(options.threads)? {
        names.push(PlaceName { name: found.name, location: found.location });
        answers.push(found.answer);
        extras.push(Extras { spread_km: found.spread_km, ..Extras::default() });
    }
    let rows = AnswerRows::for_found(&options.rows);
    let answers = rows.write(out, &names, extras.into_iter(), |part| Ok(answers[part].to_vec()))?;
    Ok(Translated { answers, kept: 0 })
}

/// Writes a GeoJSON map as it was, with `name:LANG`, its confidence and its source added to each
/// feature that had no such name, or one from an earlier run. `reader` is one that [`Map::read`] takes.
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
    let target = options.target(translator)?.with_map(map.features());
    let unnamed =
        map.features().iter().enumerate().filter(|it| it.1.given_name(&options.to).is_none());
    let (asked, unnamed): (Vec<usize>, Vec<Feature>) =
        unnamed.map(|(at, it)| (at, it.clone())).unzip();
    let (kept, answers) =
        (map.features().len() - asked.len(), target.translate_features(&unnamed, options.threads)?);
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
