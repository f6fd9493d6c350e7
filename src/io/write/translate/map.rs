use std::io::Write;

use super::{TranslateOptions, Translated, existing::Existing};
use crate::{
    Answer, Error, Result, TagTranslator,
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
