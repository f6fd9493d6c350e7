//! Chooses the towns, and for each the few of its names that people use.

use std::path::Path;

use geolect::{PlaceKind, maintenance::NameForm};
use unicode_script::Script;

use crate::{
    Result,
    cldr::{Cldr, script},
    draft::{Draft, Reach},
    geonames::{Source, Town},
    translations::{add_used_names, add_zone_names, is_code, is_name},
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
