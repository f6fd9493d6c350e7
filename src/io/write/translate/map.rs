use std::io::Write;

use super::{TranslateOptions, Translated};
use crate::{
    Answer, Error, PlaceName, Result, TagTranslator,
    io::{Label, Map, Reader},
};

/// Writes a GeoJSON map as it was, with `name:LANG`, its confidence and its source added to each
/// feature that had no such name. `reader` is one that [`Map::read`] takes.
pub fn translate_map(
    translator: &TagTranslator,
    reader: &mut Reader,
    out: impl Write,
    options: &TranslateOptions,
) -> Result<Translated> {
    let mut map = Map::read(reader)?;
    let (language, features) = (options.to.as_str(), map.features());
    let names: Vec<PlaceName> =
        features.iter().map(|f| PlaceName { name: f.name.clone(), location: f.location }).collect();
    let known = features
        .iter()
        .filter_map(|f| Some(options.existing(&f.name, f.name_in(language)?, f.location)));
    let target = options.target(translator, &names)?.with_gazetteer(known);
    let unnamed = names.into_iter().zip(features).filter(|(_, f)| f.name_in(language).is_none());
    let unnamed: Vec<PlaceName> = unnamed.map(|(place, _)| place).collect();
    let kept = features.len() - unnamed.len();
    let answers = target.translate_batch(&unnamed, options.threads)?;

    // The map asks about the same features, in the same order.
    let mut in_order = answers.iter();
    map.write(out, language, |_, _| label(in_order.next()?)).map_err(Error::Write)?;
    Ok(Translated { answers, kept })
}

fn label(answer: &Answer) -> Option<Label> {
    let (mut label, best) = (Label::new(answer.translation()?), answer.best.as_ref()?);
    if let Some(confidence) = best.confidence {
        label = label.number("confidence", confidence);
    }
    Some(label.text("source", best.source.as_str()))
}
