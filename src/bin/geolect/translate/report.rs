//! What `inspect`, `mine` and `eval` say about a translator.

use std::path::PathBuf;

use geolect::{
    Language, TagTranslator, TranslationEvaluation,
    io::{Content, TranslateOptions, evaluate_translations},
};

use crate::{
    facts::{Facts, TextTable, size},
    failure::{Failure, Result},
    input::InputArgs,
};

pub fn describe(translator: &TagTranslator, facts: &mut Facts) {
    let info = translator.info();
    let (photos, owners, located) = (info.photos, info.owners, info.located_photos);
    facts.add("photos", format_args!("{photos} by {owners} owners, {located} with a position"));
    match &info.language {
        Some(language) => facts
            .add("languages", format_args!("into {language} only"))
            .add("names", info.tags)
            .add("mined translations", info.pairs),
        None => facts
            .add("languages", "any pair")
            .add("tags", info.tags)
            .add("pairs of tags", info.pairs)
            .add("regions", info.regions),
    };
    facts
        .add("gazetteer entries", info.gazetteer_entries)
        .add("size", size(translator.as_bytes().len()));
}

pub fn evaluate(
    translator: &TagTranslator,
    [language, from]: [Option<Language>; 2],
    input: &InputArgs,
    gold_files: &[PathBuf],
) -> Result<TranslationEvaluation> {
    let language = language.or_else(|| translator.info().language.clone()).ok_or_else(|| {
        Failure::Usage("the model is a translator, so give the gold's language with --to".into())
    })?;
    let mut options = TranslateOptions::new(language);
    options.from = from;
    input.read(gold_files, Content::Gold, |reader| {
        evaluate_translations(translator, reader, &options)
    })
}

/// The paper's Tables 5 and 6, with the default method below them.
pub fn methods(evaluation: &TranslationEvaluation) -> TextTable {
    let mut table = TextTable::default();
    for group in evaluation.methods.chunk_by(|a, b| a.group == b.group) {
        table.add("", [""]).add(group[0].group, ["P", "R", "F1", "MRR", "answered"]);
        for row in group {
            let figures = row.figures;
            let ratios = [figures.precision, figures.recall, figures.f1, figures.mrr];
            let cells = ratios
                .map(|ratio| format!("{ratio:.3}"))
                .into_iter()
                .chain([figures.answered.to_string()]);
            table.add(format_args!("  {}", row.label), cells);
        }
    }
    table
}

pub fn methods_table(evaluation: &TranslationEvaluation) -> String {
    let table = methods(evaluation);
    let (names, answerable) = (evaluation.answers.len(), evaluation.answerable);
    format!("{names} names, {answerable} of them with an accepted translation\n{table}")
}
