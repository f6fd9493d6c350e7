//! Which names are also something else.

use std::{
    collections::{HashMap, HashSet},
    path::Path,
};

use geolect::maintenance::LANGUAGES;

use crate::{
    Result,
    draft::Draft,
    geonames::Source,
    usage::{Usage, words_of},
    words::Words,
};

/// Marks the names that some language uses far more than their places could account for: they are
/// also words, or people's names. Clears those that are common only because their places are, which
/// a script without capitals cannot otherwise show.
pub fn mark_common(
    drafts: &[Draft],
    source: &Source,
    words: &mut Words,
    folder: &Path,
) -> Result<()> {
    /// Level 1 starts at about one use in a million words.
    const RAREST: f32 = 3.0;
    const STEP: f32 = 0.45;
    /// Norwegian speaks of Oslo about twelve times as often as a foreign language could.
    const AT_HOME: f32 = 1.1;
    let mut explained = HashMap::<&String, bool>::new();
    let mut largest = HashMap::<String, &Draft>::new();
    for draft in drafts {
        for name in draft.names.iter().map(|name| &name.text).chain([&draft.name]) {
            if let [word] = &words_of(name)[..] {
                let old = largest.entry(word.clone()).or_insert(draft);
                *old = if draft.population > old.population { draft } else { old };
            }
        }
    }
    let local = drafts
        .iter()
        .flat_map(|draft| &draft.names)
        .filter(|name| name.is_local && name.text.to_uppercase() == name.text.to_lowercase());
    let local: HashSet<&String> = local.map(|name| &name.text).collect();
    for language in LANGUAGES {
        let Some(usage) = Usage::read(folder, language)? else { continue };
        for (word, &&Draft { population, ref country, .. }) in &largest {
            // GeoNames has Norwegian where wordfreq has Bokmål.
            let is_spoken = |own: &str| own == language || (own, language) == ("no", "nb");
            let is_home =
                source.countries.get(country).is_some_and(|it| it.languages().any(is_spoken));
            let most = most_for(population) + if is_home { AT_HOME } else { 0.0 };
            if let Some(zipf) = usage.of_word(word).filter(|_| local.contains(word)) {
                *explained.entry(word).or_insert(true) &= zipf < most_for(population) + 0.8;
            }
            if let Some(zipf) =
                usage.of_word(word).filter(|&zipf| zipf > RAREST && zipf > most + 0.5)
            {
                let levels = words.entry(word.clone()).or_default();
                let level = if word.to_uppercase() == *word {
                    &mut levels.lower
                } else {
                    &mut levels.capital
                };
                *level = (((zipf - RAREST) / STEP).ceil().min(7.0) as u8).max(*level);
            }
        }
    }
    for (word, _) in explained.into_iter().filter(|&(_, is_explained)| is_explained) {
        words.entry(word.clone()).and_modify(|levels| levels.lower = levels.lower.min(1));
    }
    Ok(())
}

/// The Zipf value that a place of this size seldom passes in a foreign language.
pub fn most_for(population: u64) -> f32 {
    0.85 * (population as f32 + 1.0).log10() - 0.9
}
