//! Chooses the towns, and for each the few of its names that people use.

use std::{collections::HashMap, path::Path};

use geolect::{
    PlaceKind,
    maintenance::{LANGUAGES, NameForm, name_key},
};
use unicode_script::Script;

use crate::{
    Result,
    cldr::{Cldr, script},
    draft::{Draft, Reach},
    geonames::{Source, Town},
    usage::{Usage, most_for, words_of},
    words::Words,
};

/// How many of the most prominent towns are in the atlas, which fills it.
const TOWNS: usize = 50_500;
/// How many have names in other languages.
const TRANSLATED: usize = 12_000;
/// How many have a name in each main script, even one that no word list confirms.
const IN_EVERY_SCRIPT: usize = 1500;
/// How many every model knows, and how many of those in widespread languages too.
const WELL_KNOWN: usize = 3500;
const KNOWN_ABROAD: usize = 400;
/// How many keep codes such as NYC. The others' are airports'.
const WITH_CODES: usize = 150;

const MAIN_SCRIPTS: [Script; 6] =
    [Script::Cyrillic, Script::Arabic, Script::Han, Script::Katakana, Script::Hangul, Script::Thai];

pub fn choose(
    source: &Source,
    cldr: &mut Cldr,
    words: &Words,
    folder: &Path,
) -> Result<Vec<Draft>> {
    let renown = |town: &Town| {
        (town.alternatenames.len() as f32).ln_1p() + cldr.prominence(&town.countrycode)
    };
    let mut towns: Vec<(&Town, f32)> =
        source.towns.iter().map(|town| (town, renown(town))).collect();
    let prominence = |(town, renown): &(&Town, f32)| {
        (town.population as f32 + 500.0).ln() + 0.6 * renown + cldr.prominence(&town.countrycode)
    };
    towns.sort_by(|a, b| prominence(b).total_cmp(&prominence(a)));
    towns.truncate(TOWNS);

    let mut drafts = Vec::new();
    for (rank, &(town, renown)) in towns.iter().enumerate() {
        let mut draft = Draft::new(
            &town.name,
            PlaceKind::Town,
            town.position(),
            town.population,
            &town.countrycode,
        );
        (draft.renown, draft.state) = (renown, source.state_of(town));
        draft.reach = match rank {
            ..KNOWN_ABROAD => Reach::Translations,
            KNOWN_ABROAD..WELL_KNOWN => Reach::OwnNames,
            _ => Reach::Nothing,
        };
        drafts.push(draft);
    }
    let towns: Vec<&Town> = towns.into_iter().map(|(town, _)| town).collect();
    add_zone_names(&towns, &mut drafts, cldr);
    add_used_names(&towns[..TRANSLATED], &mut drafts, source, words, folder)?;
    for (rank, (town, draft)) in towns.iter().zip(&mut drafts).enumerate() {
        let languages: Vec<&str> = source
            .countries
            .get(&town.countrycode)
            .iter()
            .flat_map(|country| country.languages())
            .collect();
        let local: Vec<Script> =
            languages.iter().filter_map(|language| cldr.script_of(language)).collect();
        add_other_names(town, draft, rank, &local, &languages);
    }
    Ok(drafts)
}

/// CLDR names the city of each time zone in every language.
fn add_zone_names(towns: &[&Town], drafts: &mut [Draft], cldr: &Cldr) {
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

fn is_code(name: &str) -> bool {
    name.len() <= 4 && name.bytes().all(|byte| byte.is_ascii_uppercase())
}

/// GeoNames also lists machine transliterations, which start in lower case, and notes.
fn is_name(name: &str) -> bool {
    name.chars().next().is_some_and(|first| {
        first.is_alphabetic() && (!first.is_lowercase() || script(name) == Script::Georgian)
    }) && !name.contains([',', '(', '/', ':', '\t'])
}

/// In each language, the town's commonest name is its usual one.
fn add_used_names(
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

fn add_other_names(
    town: &Town,
    draft: &mut Draft,
    rank: usize,
    local: &[Script],
    languages: &[&str],
) {
    let mut names: Vec<&String> = town.alternatenames.iter().filter(|name| is_name(name)).collect();
    // Of the spellings in one script, those with the letters of smaller languages come last.
    let is_rare = |letter: char| {
        matches!(letter, '\u{450}'..='\u{52f}' | '\u{64b}'..='\u{6ff}')
            && !languages.iter().any(|code| ["fa", "ur", "uk", "sr"].contains(code))
    };
    names.sort_by_key(|name| (name.chars().any(is_rare), name.chars().count()));
    for &wanted in local.iter().filter(|&&wanted| wanted != Script::Latin) {
        let quota = if rank < TRANSLATED { 3 } else { 2 };
        for name in names.iter().filter(|name| script(name) == wanted).take(quota) {
            draft.add(name, NameForm::Main);
        }
    }
    for wanted in MAIN_SCRIPTS.into_iter().filter(|_| rank < IN_EVERY_SCRIPT) {
        if draft.names.iter().all(|name| script(&name.text) != wanted)
            && let Some(name) = names.iter().find(|name| script(name) == wanted)
        {
            draft.add(name, NameForm::Alternate);
        }
    }
    for code in names.iter().filter(|name| rank < WITH_CODES && is_code(name)) {
        draft.add(code, NameForm::Alternate).is_local = true;
    }
    // "Frankfurt" for Frankfurt am Main, and "Newcastle" for Newcastle upon Tyne.
    let is_start = |name: &&&String| {
        name.len() > 3
            && town
                .name
                .strip_prefix(name.as_str())
                .is_some_and(|rest| rest.starts_with([' ', '-']))
    };
    if let Some(start) = names.iter().find(is_start) {
        draft.add(start, NameForm::Alternate).is_local = true;
    }
    draft.mark_local(languages);
    for name in &mut draft.names {
        let is_foreign = !name.is_local
            && (script(&name.text) == Script::Latin || !local.contains(&script(&name.text)));
        if is_foreign && draft.reach < Reach::Translations {
            name.form = NameForm::Alternate;
        }
    }
}
