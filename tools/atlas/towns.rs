//! Chooses the towns, and their names.

use geolect::{
    PlaceKind,
    maintenance::{Key, NameForm},
};
use unicode_script::Script;

use crate::{
    Sources,
    cldr::script,
    geonames::Town,
    place::{Place, WIDESPREAD, are_alike, letters},
};

/// Every town of this many people is held.
const POPULATION: u64 = 5000;
/// So are this many of the most prominent smaller ones, which fills the atlas.
const SMALLER: usize = 23_000;
/// Most texts that geolect is given are in English, and name small towns where that is spoken.
const ENGLISH_LEAD: f32 = 1.0;
/// A town of this many people keeps its names in every language, and others in the widespread ones.
const IN_EVERY_LANGUAGE: u64 = 100_000;
/// A town of this many may have foreign names that are unlike its own, as Aachen is Aix-la-Chapelle.
const WITH_EXONYMS: u64 = 100_000;
/// A town of this many can be found in each main script, even where no source says the language.
const IN_EVERY_SCRIPT: u64 = 300_000;
const MAIN_SCRIPTS: [Script; 5] =
    [Script::Cyrillic, Script::Arabic, Script::Han, Script::Hangul, Script::Hebrew];

pub fn all(sources: &Sources) -> Vec<Place> {
    let prominence = |town: &Town| {
        let is_english = sources.geonames.languages(&town.countrycode).first() == Some(&"en");
        (town.population as f32 + 200.0).ln()
            + 0.5 * renown(town, sources)
            + sources.cldr.income(&town.countrycode)
            + if is_english { ENGLISH_LEAD } else { 0.0 }
    };
    let (mut towns, mut smaller): (Vec<&Town>, Vec<&Town>) =
        sources.geonames.towns.iter().partition(|town| town.population >= POPULATION);
    smaller.sort_by_cached_key(|town| !prominence(town).to_bits());
    towns.extend(smaller.into_iter().take(SMALLER));
    towns.sort_by_key(|town| (&town.parent, &town.name));
    towns.into_iter().map(|town| place(town, sources)).collect()
}

/// Its number of names, where one that has a language counts three times, and its country's wealth.
fn renown(town: &Town, sources: &Sources) -> f32 {
    let languages = sources.geonames.tagged(&town.geonameid.to_string()).count();
    ((town.alternatenames.len() + 2 * languages) as f32).ln_1p()
        + sources.cldr.income(&town.countrycode)
}

fn place(town: &Town, sources: &Sources) -> Place {
    let Sources { geonames, cldr, corrections, .. } = sources;
    let country = &town.countrycode;
    let english = without_marks(corrections.english(country, &town.name), country, sources);
    let mut place = Place {
        population: town.population.max(1),
        renown: renown(town, sources),
        parent: town.parent.clone(),
        geonames_id: town.geonameid,
        ..Place::new(&english, PlaceKind::Town, town.position())
    };
    place.add(&town.name, NameForm::Main);
    let (id, local) = (town.geonameid.to_string(), geonames.languages(country));
    for (language, name) in geonames.tagged(&id) {
        let is_wanted = town.population >= IN_EVERY_LANGUAGE
            || WIDESPREAD.contains(&language)
            || local.contains(&language);
        if !is_wanted || cldr.script_of(language) != Some(script(name)) {
            continue;
        }
        if language == "en" {
            // One that begins otherwise may be a former name, so it only finds the town. If GeoNames
            // has dropped it since, it was some other place's.
            let start = |name: &str| {
                any_ascii::any_ascii(name).to_lowercase().chars().take(3).collect::<String>()
            };
            if start(name) == start(&town.name) || town.name.contains(name) {
                place.add(name, NameForm::Alternate);
            } else if town.alternatenames.iter().any(|listed| listed == name) {
                place.add(name, NameForm::Translation);
            }
        } else if corrections.is_obsolete(country, &town.name, language)
            || !local.contains(&language) && is_doubtful(name, town)
        {
            place.add(name, NameForm::Translation);
        } else {
            place.add_stated(name, language, &local);
            // 四日市 keeps its last character, since no one lists it without. A name in kana never needs it.
            let bare = name.strip_suffix('市').filter(|bare| {
                bare.ends_with(|last| ('ァ'..='ー').contains(&last))
                    || town.alternatenames.iter().any(|listed| Key::of(listed) == Key::of(bare))
            });
            bare.into_iter().for_each(|bare| place.add_untitled(bare, language));
        }
    }
    let scripts: Vec<Script> =
        local.iter().take(2).filter_map(|language| cldr.script_of(language)).collect();
    add_unlabelled_names(town, &mut place, &scripts);
    place
}

/// Few small towns have a foreign name of their own. One that is unlike the town's is mostly a former
/// name, and one with more words is that of the district around it.
fn is_doubtful(foreign: &str, town: &Town) -> bool {
    let has_more_words =
        foreign.strip_suffix(&town.name).is_some_and(|title| title.len() > "Les ".len())
            || foreign.strip_prefix(&town.name).is_some_and(|rest| rest.starts_with(' '));
    let start = |name: &str| letters(name).chars().take(2).collect::<String>();
    let is_alike = are_alike(foreign, &town.name) || start(foreign) == start(&town.name);
    town.population < WITH_EXONYMS
        && script(foreign) == Script::Latin
        && (has_more_words || !is_alike)
}

/// GeoNames spells many names by a scholarly romanisation, whose marks English leaves out: Herāt is Herat.
fn without_marks(name: &str, country: &str, sources: &Sources) -> String {
    /// These have a second script that is Latin, or spell their names as French does.
    const KEEP_MARKS: [&str; 9] = ["RS", "ME", "MK", "MA", "DZ", "TN", "MR", "LB", "BA"];
    // A few are listed in their own script, alone or after the Latin name.
    let is_latin = |word: &&str| matches!(script(word), Script::Latin | Script::Common);
    let latin = name.split(' ').filter(is_latin).collect::<Vec<_>>().join(" ");
    let name = &*if latin.is_empty() { any_ascii::any_ascii(name) } else { latin };
    let language =
        sources.geonames.languages(country).first().and_then(|it| sources.cldr.script_of(it));
    if (language == Some(Script::Latin) && country != "IN") || KEEP_MARKS.contains(&country) {
        return name.into();
    }
    any_ascii::any_ascii(&name.replace(['‘', 'ʻ', 'ʿ'], "")).trim_end_matches('\'').into()
}

/// Adds a few names whose language no source gives. They are only for matching.
fn add_unlabelled_names(town: &Town, place: &mut Place, local: &[Script]) {
    let mut names: Vec<&String> = town.alternatenames.iter().collect();
    // Of the spellings in one script, those with the letters of smaller languages come last.
    let is_rare = |letter: char| matches!(letter, '\u{450}'..='\u{52f}' | '\u{64b}'..='\u{6ff}');
    names.sort_by_key(|name| (name.chars().any(is_rare), name.chars().count()));
    let in_script = |wanted| {
        names.iter().filter(move |name| script(name) == wanted && name.chars().count() > 1)
    };
    for &wanted in local.iter().filter(|&&wanted| wanted != Script::Latin) {
        let quota = if town.population >= IN_EVERY_LANGUAGE { 3 } else { 2 };
        in_script(wanted).take(quota).for_each(|name| place.add(name, NameForm::Alternate));
    }
    for wanted in MAIN_SCRIPTS.into_iter().filter(|_| town.population >= IN_EVERY_SCRIPT) {
        if place.names.iter().all(|name| script(&name.text) != wanted) {
            in_script(wanted).take(1).for_each(|name| place.add(name, NameForm::Translation));
        }
    }
    // "Frankfurt" for Frankfurt am Main, and "Newcastle" for Newcastle upon Tyne.
    let is_start = |name: &&&String| {
        name.len() > 3
            && town
                .name
                .strip_prefix(name.as_str())
                .is_some_and(|rest| rest.starts_with([' ', '-']))
    };
    names.iter().find(is_start).into_iter().for_each(|start| place.add(start, NameForm::Alternate));
}
