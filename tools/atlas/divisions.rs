//! Continents, countries, states and counties. The sources give only the first a position, so
//! the others are placed and measured by their towns.

use std::{
    collections::{HashMap, HashSet},
    fs,
    path::Path,
};

use geolect::{
    LatLon, PlaceKind,
    maintenance::{LANGUAGES, NameForm, name_key},
};

use crate::{
    Result,
    cldr::Cldr,
    disc::disc,
    draft::{Draft, Reach},
    geonames::{Continent, Source},
};

/// A state whose towns have this many people, times its country's prominence, is named in every language.
const LARGE_STATE: f32 = 4e6;
/// A county is kept if its towns have this many people, or if it has an ISO code or is in the US.
const LARGE_COUNTY: u64 = 400_000;

/// The abbreviations of US states in news writing.
const NEWS_ABBREVIATIONS: &str = "AL:Ala AZ:Ariz AR:Ark CA:Calif CO:Colo CT:Conn DE:Del FL:Fla GA:Ga IL:Ill \
    IN:Ind KS:Kan KY:Ky MD:Md MA:Mass MI:Mich MN:Minn MS:Miss MT:Mont NE:Neb NV:Nev OK:Okla OR:Ore PA:Pa TN:Tenn \
    TX:Tex VA:Va VT:Vt WA:Wash WV:W.Va WI:Wis WY:Wyo";
/// Everyday English names that CLDR lacks.
const EVERYDAY_NAMES: &str = "US:USA|US:America|US:United States of America|GB:Britain|GB:Great Britain|AE:UAE|\
    NL:Holland|SA:KSA|SA:السعودية|AE:الإمارات|CD:DRC|CD:Congo|CD:DR Congo|CG:Congo|NZ:NZ|MM:Burma|KR:Korea|\
    PG:PNG|BA:Bosnia|MK:Macedonia|TR:Türkiye|US:أمريكا|GB:بريطانيا";

/// GeoNames' code, CLDR's, and the radius in kilometres.
const CONTINENTS: [(&str, &str, f32); 6] = [
    ("AF", "002", 3100.0),
    ("AS", "142", 3800.0),
    ("EU", "150", 1800.0),
    ("NA", "003", 2800.0),
    ("OC", "009", 2500.0),
    ("SA", "005", 2400.0),
];

fn add_stated(draft: &mut Draft, cldr: &Cldr, code: &str, is_wanted: impl Fn(&str) -> bool) {
    for (language, names) in
        cldr.names.iter().enumerate().filter(|&(language, _)| is_wanted(LANGUAGES[language]))
    {
        names.get(code).into_iter().for_each(|name| draft.add_usual(name, language, true));
        if let Some(name) = names.get(&format!("+{code}")) {
            draft.add(name, NameForm::Alternate).is_local |= language == 0;
        }
    }
}

pub fn continents(source: &Source, cldr: &Cldr) -> Vec<Draft> {
    let continent = |&(geonames_code, code, extent_km): &(&str, &str, f32)| {
        let Continent { lat, lng, population } = source.continents.get(geonames_code)?;
        let position = LatLon::new(lat.parse().ok()?, lng.parse().ok()?).ok()?;
        let mut draft =
            Draft::new(cldr.names[0].get(code)?, PlaceKind::Region, position, *population, "");
        (draft.extent_km, draft.renown) = (Some(extent_km), 5.0);
        add_stated(&mut draft, cldr, code, |_| true);
        Some(draft)
    };
    CONTINENTS.iter().filter_map(continent).collect()
}

pub fn countries(source: &Source, cldr: &Cldr, folder: &Path) -> Result<Vec<Draft>> {
    let mut adjectives: Vec<HashMap<String, String>> = Vec::new();
    for language in ["en", "de", "es", "fr", "it", "nl"] {
        let mut file: serde_json::Value = serde_json::from_slice(&fs::read(
            folder.join(format!("package/langs/{language}.json")),
        )?)?;
        adjectives.push(serde_json::from_value(file["nationalities"].take())?);
    }
    let mut drafts = Vec::new();
    for (code, country) in &source.countries {
        let towns: Vec<_> = source.towns.iter().filter(|town| town.countrycode == *code).collect();
        let radius_km = (country.areakm2.max(1.0) / std::f32::consts::PI).sqrt();
        let Some((centre, _)) =
            disc(&towns, f64::from(radius_km) / 400.0, 1.4 * f64::from(radius_km) + 200.0)
        else {
            continue;
        };
        let mut draft =
            Draft::new(country.name.trim(), PlaceKind::Country, centre, country.population, code);
        (draft.extent_km, draft.renown, draft.reach) =
            (Some(radius_km), 4.5 + cldr.prominence(code), Reach::Translations);
        add_stated(&mut draft, cldr, code, |_| true);
        draft.mark_local(&country.languages().collect::<Vec<_>>());
        for name in EVERYDAY_NAMES
            .split('|')
            .filter_map(|pair| pair.strip_prefix(code.as_str())?.strip_prefix(':'))
        {
            draft.add(name, NameForm::Alternate).is_local = true;
        }
        // A territory's people are often listed under the nation that holds it.
        for words in adjectives
            .iter()
            .filter_map(|language| language.get(code))
            .filter(|_| country.population > 300_000)
        {
            for word in words.split([',', '/']).map(str::trim).filter(|word| !word.is_empty()) {
                draft.add(word, NameForm::Adjective);
            }
        }
        drafts.push(draft);
    }
    Ok(drafts)
}

pub fn subdivisions(source: &Source, cldr: &Cldr, chosen: &[Draft]) -> Vec<Draft> {
    let mut members = vec![Vec::new(); source.subdivisions.len()];
    for town in &source.towns {
        town.subdivisions.iter().for_each(|&line| members[line].push(town));
    }
    let town_names: HashSet<_> =
        chosen.iter().map(|town| (town.state, name_key(&town.name))).collect();
    let mut drafts = Vec::new();
    for (subdivision, towns) in source.subdivisions.iter().zip(&members) {
        let english = cldr.names[0].get(&subdivision.iso_code).or(subdivision.name.as_ref());
        let english = english.or_else(|| subdivision.aliases.iter().find(|alias| alias.is_ascii()));
        let (Some(name), Some((centre, radius_km))) = (english, disc(towns, 0.3, 1200.0)) else {
            continue;
        };
        let (country, state) = (towns[0].countrycode.as_str(), source.state_of(towns[0]));
        let population = towns.iter().map(|town| town.population).sum();
        let is_county_kept =
            country == "US" || !subdivision.iso_code.is_empty() || population >= LARGE_COUNTY;
        if !subdivision.is_state
            && (!is_county_kept || town_names.contains(&(state, name_key(name))))
        {
            continue;
        }
        let kind = if subdivision.is_state { PlaceKind::Region } else { PlaceKind::County };
        let mut draft = Draft::new(name, kind, centre, population, country);
        let prominence = cldr.prominence(country);
        let has_codes = subdivision.is_state && ["US", "CA", "AU"].contains(&country);
        let is_large = has_codes
            || (subdivision.is_state && population as f32 * prominence.exp() >= LARGE_STATE);
        draft.extent_km = Some(radius_km.max(15.0));
        draft.renown = prominence + if is_large { 4.0 } else { 2.0 };
        (draft.state, draft.reach) =
            (state, if is_large { Reach::OwnNames } else { Reach::Nothing });

        let local: Vec<&str> =
            source.countries.get(country).iter().flat_map(|country| country.languages()).collect();
        add_stated(&mut draft, cldr, &subdivision.iso_code, |language| {
            is_large || local.contains(&language)
        });
        draft.mark_local(&local);
        for alias in subdivision
            .aliases
            .iter()
            .filter(|alias| subdivision.is_state && alias.split(' ').count() <= 2)
            .take(4)
        {
            draft.add(alias, NameForm::Alternate);
        }
        if has_codes {
            let code = subdivision.iso_code.get(2..).unwrap_or_default().to_uppercase();
            let in_news = NEWS_ABBREVIATIONS.split(' ').filter_map(|pair| pair.split_once(':'));
            let in_news =
                in_news.filter(|(state, _)| subdivision.geonames_code == format!("US.{state}"));
            for short in in_news.map(|(_, short)| short).chain([code.as_str()]) {
                draft.add(short, NameForm::Alternate).is_local = true;
            }
        }
        drafts.push(draft);
    }
    drafts
}
