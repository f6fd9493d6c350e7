//! A town's usual name in each language.

use std::{collections::HashMap, path::Path};

use geolect::maintenance::{LANGUAGES, NameForm, name_key};
use unicode_script::Script;

use crate::{
    Result,
    cldr::{Cldr, script},
    common::most_for,
    draft::{Draft, Reach},
    geonames::{Source, Town},
    usage::{Usage, words_of},
    words::Words,
};

/// CLDR names the city of each time zone in every language.
pub fn add_zone_names(towns: &[&Town], drafts: &mut [Draft], cldr: &Cldr) {
    let mut named = std::collections::HashSet::new();
    for (town, draft) in towns.iter().zip(drafts) {
        let city = name_key(town.timezone.rsplit('/').next().unwrap_or_default());
        if name_key(town.name.trim_end_matches(" City")) == city && named.insert(&town.timezone) {
            for (language, names) in cldr.names.iter().enumerate() {
                names
                    .get(&town.timezone)
                    .into_iter()
                    .for_each(|name| draft.add_usual(name, language, true));
            }
        }
    }
}

pub fn is_code(name: &str) -> bool {
    name.len() <= 4 && name.bytes().all(|byte| byte.is_ascii_uppercase())
}

/// GeoNames also lists machine transliterations, which start in lower case, and notes.
pub fn is_name(name: &str) -> bool {
    name.chars().next().is_some_and(|first| {
        first.is_alphabetic() && (!first.is_lowercase() || script(name) == Script::Georgian)
    }) && !name.contains([',', '(', '/', ':', '\t'])
}

/// In each language, the town's commonest name is its usual one.
pub fn add_used_names(
    towns: &[&Town],
    drafts: &mut [Draft],
    source: &Source,
    words: &Words,
    folder: &Path,
) -> Result<()> {
    /// A name this common in any language is kept even if it is the usual one in none.
    const WIDELY_USED: f32 = 2.9;
    /// Rarer words are mostly slips and foreign quotations.
    const USED: f32 = 1.7;
    /// So that "Ville de Paris" loses to "Paris".
    const PER_EXTRA_WORD: f32 = 0.7;
    /// A language's own name for a town is this much commoner there than in English. The others
    /// are people's names and quotations, which all languages have.
    const OWN_WORD: f32 = 0.6;
    let english = Usage::read(folder, "en")?.ok_or("wordfreq has no English")?;
    let mut first_owner = HashMap::new();
    for town in towns {
        first_owner.entry(name_key(&town.name)).or_insert(town.geonameid);
    }
    let is_ordinary = |word: &String| {
        let level = words.get(word).copied().unwrap_or_default();
        word.chars().count() < 4 && word.is_ascii()
            || (level.lower >= 3 && word.to_uppercase() != *word)
    };
    let candidates = towns.iter().map(|town| {
        let is_own = |name: &str| {
            first_owner.get(&name_key(name)).is_none_or(|&owner| {
                owner == town.geonameid || name_key(name) == name_key(&town.name)
            })
        };
        let others = town
            .alternatenames
            .iter()
            .filter(|name| is_name(name) && !is_code(name) && is_own(name));
        let others = others
            .map(|name| (name, words_of(name)))
            .filter(|(_, words)| !words.iter().all(is_ordinary));
        [(&town.name, words_of(&town.name))].into_iter().chain(others).collect::<Vec<_>>()
    });
    let candidates: Vec<_> = candidates.collect();

    for (language, code) in LANGUAGES.iter().enumerate() {
        let Some(usage) = Usage::read(folder, code)? else { continue };
        let own_script = script(usage.commonest());
        let is_written_so = |name: &str| {
            script(name) == own_script
                || (*code == "ja" && matches!(script(name), Script::Han | Script::Katakana))
        };
        for (names, draft) in candidates.iter().zip(&mut *drafts) {
            // A name far commoner than a town of this size could make it is some other word.
            let is_local = source
                .countries
                .get(&draft.country)
                .is_some_and(|country| country.languages().next() == Some(*code));
            let most = most_for(draft.population)
                + if is_local { 1.7 } else { 0.0 }
                + if draft.reach > Reach::Nothing { 0.4 } else { 0.0 };
            let mut best: Option<(&str, f32)> = None;
            for (name, words) in names.iter().filter(|(name, _)| is_written_so(name)) {
                let extra_words = words.len().saturating_sub(names[0].1.len()) as f32;
                let Some(zipf) = usage.of(words).map(|zipf| zipf - PER_EXTRA_WORD * extra_words)
                else {
                    continue;
                };
                if zipf < USED
                    || (zipf > most && **name != draft.name && draft.reach < Reach::Translations)
                {
                    continue;
                }
                if zipf >= WIDELY_USED && **name != draft.name && words.len() == 1 {
                    draft.add(name, NameForm::Alternate);
                }
                let zipf = match english
                    .of(words)
                    .filter(|_| *code != "en" && own_script == Script::Latin)
                {
                    _ if **name == draft.name || *code == "en" => zipf,
                    Some(in_english) if zipf < in_english + OWN_WORD && !is_local => continue,
                    _ => zipf + OWN_WORD / 2.0,
                };
                best = best.filter(|&(_, best)| best >= zipf).or(Some((name, zipf)));
            }
            best.into_iter().for_each(|(name, _)| draft.add_usual(name, language, false));
        }
    }
    Ok(())
}
