//! Landmarks, informal regions, seas, lakes, rivers and airports.

use std::collections::{BTreeMap, HashMap};

use geolect::{
    LatLon, PlaceKind,
    maintenance::{Key, NameForm},
};
use unicode_script::Script;

use crate::{
    Result, Sources,
    cldr::script,
    divisions::add_cldr_names,
    lists,
    natural_earth::{self, Feature, inner_point, largest, medoid, position, reach_km, samples},
    place::{Place, WIDESPREAD},
};

/// The renown of a landmark whose fame is 1, 2 and 3. A city of a million has about 5.5.
const RENOWN_BY_FAME: [f32; 3] = [3.9, 4.6, 5.4];
/// An English name with one of these says what the feature is.
const GENERIC: &str = "Lake Lakes River Rio Río Reservoir Sea Ocean Gulf Bay Strait Sound Channel Canal Creek \
    Delta Desert Island Islands Mountains Range Plateau Peninsula Cape Falls Dam Lagoon Loch Lough Nile He";
/// A lake's name in Latin letters is whole if it has one of these.
const LAKE: &str =
    "see meer mar mer lac lago laguna lake jezioro sjö tó göl danau hồ réservoir embalse";
const ONLY_ENGLISH: &str = "Mountains Mountain Range Islands Desert Sea Gulf Strait Plain Plains";
/// An airport is kept if it serves a town this large, and its code is a name if the town is this large.
const WITH_AIRPORT: u64 = 200_000;
const WITH_AIRPORT_CODE: u64 = 500_000;

/// A feature, and some points spread over it.
type Spread = (Place, Vec<LatLon>);

pub fn add_all(places: &mut Vec<Place>, sources: &Sources) -> Result<()> {
    let mut features = landmarks(sources)?;
    features.extend(un_regions(places, sources));
    for layer in [
        "geography_marine_polys",
        "geography_regions_polys",
        "geography_regions_points",
        "lakes",
        "rivers_lake_centerlines",
    ] {
        features.extend(physical(
            &natural_earth::read(&sources.folder, &format!("physical/ne_10m_{layer}"))?,
            sources,
        ));
    }
    features.extend(airports(places, sources)?);

    let mut by_name = HashMap::<Option<Key>, Vec<usize>>::new();
    let keys = |place: &Place| {
        let own = place
            .names
            .iter()
            .filter(|name| name.form <= NameForm::Alternate)
            .map(|name| &name.text);
        own.chain([&place.name]).map(|name| Key::of(name)).collect::<Vec<_>>()
    };
    for (row, place) in places.iter().enumerate() {
        keys(place).into_iter().for_each(|key| by_name.entry(key).or_default().push(row));
    }
    let towns = Towns::new(sources);
    for (mut feature, points) in features {
        let is_same = |&&row: &&usize| {
            let (other, reach_km): (&Place, _) = (&places[row], feature.extent_km.unwrap_or(0.0));
            let is_comparable =
                other.population == 0 || reach_km < 30.0 || other.kind != PlaceKind::Town;
            let reach_km = reach_km.max(other.extent_km.unwrap_or(0.0)) + 5.0;
            is_comparable && other.position.distance_km(feature.position) < reach_km.into()
        };
        match by_name.get(&Key::of(&feature.name)).into_iter().flatten().find(is_same).copied() {
            Some(row) => merge(&mut places[row], feature),
            None => {
                feature.parent = towns.common_parent(&points, &feature.parent);
                keys(&feature)
                    .into_iter()
                    .for_each(|key| by_name.entry(key).or_default().push(places.len()));
                places.push(feature);
            }
        }
    }
    Ok(())
}

/// Two sources have one place. The first keeps its facts, and gains the names that it lacks.
fn merge(first: &mut Place, second: Place) {
    first.renown = first.renown.max(second.renown);
    for name in second.names {
        let known = first.names.iter().fold(0, |known, name| known | name.languages);
        match name.languages & !known {
            languages if languages != 0 && first.population == 0 => {
                first.names.push(crate::place::Name { languages, ..name })
            }
            _ if name.languages == 0 => first.add(&name.text, name.form),
            _ => {}
        }
    }
}

/// The labels of what holds each town, by its whole degrees.
struct Towns<'a>(HashMap<[i32; 2], Vec<(LatLon, &'a str)>>);

impl<'a> Towns<'a> {
    fn new(sources: &'a Sources) -> Self {
        let mut squares = HashMap::<_, Vec<_>>::new();
        for town in &sources.geonames.towns {
            let at = town.position();
            squares
                .entry([at.lat(), at.lon()].map(|it| it.floor() as i32))
                .or_default()
                .push((at, &*town.parent));
        }
        Self(squares)
    }

    /// The smallest division that holds the nearest town to nine tenths of `points`. It is in `country`
    /// if that is stated. Without points, there is none.
    fn common_parent(&self, points: &[LatLon], country: &str) -> String {
        let (points, mut votes) =
            (points.iter().step_by(points.len() / 50 + 1), BTreeMap::<&str, usize>::new());
        for at in points.clone() {
            let square = |step: i32| {
                [at.lat().floor() as i32 + step / 3 - 1, at.lon().floor() as i32 + step % 3 - 1]
            };
            let towns = (0..9)
                .filter_map(|step| self.0.get(&square(step)))
                .flatten()
                .filter(|it| it.1.starts_with(country));
            let nearest =
                towns.min_by(|a, b| a.0.distance_km(*at).total_cmp(&b.0.distance_km(*at)));
            let labels = std::iter::successors(nearest.map(|it| it.1), |label| {
                Some(label.rsplit_once('.')?.0)
            });
            labels.for_each(|label| *votes.entry(label).or_default() += 1);
        }
        let held = votes.into_iter().filter(|&(_, votes)| 10 * votes >= 9 * points.len());
        held.map(|it| it.0).max_by_key(|label| label.len()).unwrap_or(country).into()
    }
}

fn landmarks(sources: &Sources) -> Result<Vec<Spread>> {
    let mut landmarks = Vec::new();
    for line in lists::read("landmarks.txt")? {
        let [name, kind, lat, lon, radius_km, country, _, fame, names] = &line[..] else {
            return Err(format!("landmarks.txt: {line:?} does not have nine columns").into());
        };
        let (centre, radius_km): (_, f32) =
            (LatLon::new(lat.parse()?, lon.parse()?)?, radius_km.parse()?);
        let mut place = Place {
            extent_km: Some(radius_km),
            renown: RENOWN_BY_FAME[fame.parse::<usize>()? - 1],
            parent: country.clone(),
            ..Place::new(name, PlaceKind::from_name(kind), centre)
        };
        for name in names.split_terminator('|') {
            match name.split_once(':') {
                Some((language, name)) => {
                    place.add_stated(name, language, &sources.geonames.languages(country))
                }
                None => place.add(name, NameForm::Alternate),
            }
        }
        // A small place's nearest town says what it lies in. A large one is tried all over.
        let step = if radius_km > 20.0 { f64::from(radius_km) / 111.0 / 3.0 } else { 0.0 };
        let at = |n: i32| {
            LatLon::new(
                centre.lat() + step * f64::from(n / 3 - 1),
                centre.lon() + step * f64::from(n % 3 - 1),
            )
        };
        landmarks.push((place, (0..9).filter(|_| !country.is_empty()).flat_map(at).collect()));
    }
    Ok(landmarks)
}

/// Such as Eastern Europe, at the middlemost of its countries' points.
fn un_regions(places: &[Place], sources: &Sources) -> Vec<Spread> {
    let region = |(code, members): (&String, &Vec<String>)| {
        let name = sources.cldr.names[0].1.get(code).filter(|name| !name.contains("Outlying"))?;
        let countries: Vec<&Place> =
            places.iter().filter(|place| members.contains(&place.label)).collect();
        let points: Vec<LatLon> = countries.iter().map(|country| country.position).collect();
        let centre = medoid(&points)?;
        let mut place = Place {
            extent_km: Some(reach_km(centre, points.iter().copied()) + 200.0),
            renown: RENOWN_BY_FAME[1],
            ..Place::new(name, PlaceKind::InformalRegion, centre)
        };
        add_cldr_names(&mut place, sources, code, |_| true);
        Some((place, Vec::new()))
    };
    sources.cldr.members.iter().filter_map(region).collect()
}

/// One place for each Wikidata item of a layer, however many segments it has.
fn physical(layer: &[Feature], sources: &Sources) -> Vec<Spread> {
    let mut items = BTreeMap::<&str, Vec<&Feature>>::new();
    let is_place = |it: &&Feature| {
        !["Continent", "Dragons-be-here", "Lake Centerline", "pole"].contains(&it.get("featurecla"))
    };
    for feature in layer.iter().filter(is_place).filter(|it| !it.get("wikidataid").is_empty()) {
        items.entry(feature.get("wikidataid")).or_default().push(feature);
    }
    items.into_values().filter_map(|segments| item(&segments, sources)).collect()
}

fn item(segments: &[&Feature], sources: &Sources) -> Option<Spread> {
    let polygons: Vec<_> = segments.iter().flat_map(|it| it.polygons.iter().cloned()).collect();
    let mut points: Vec<LatLon> =
        segments.iter().flat_map(|it| it.points.iter().copied()).collect();
    let centre = inner_point(&polygons).or_else(|| medoid(&points))?;
    points.extend(largest(&polygons).map(samples).into_iter().flatten().map(position));
    let rank = segments.iter().filter_map(|it| it.get("scalerank").parse::<u8>().ok()).min()?;
    let class = segments[0].get("featurecla").to_lowercase();
    let (english, bare) = english_name(segments, &class)?;
    let kind = if class == "geoarea" { PlaceKind::InformalRegion } else { PlaceKind::Nature };
    let mut place = Place {
        extent_km: Some(reach_km(centre, points.iter().copied()).max(3.0)),
        renown: (5.4 - 0.3 * f32::from(rank)).max(2.5),
        ..Place::new(sources.corrections.english("-", &english), kind, centre)
    };
    let is_river = class.starts_with("river");
    let is_lake = class.ends_with("lake") || class == "reservoir";
    if let Some(bare) = bare.filter(|_| is_river) {
        place.add(&format!("River {bare}"), NameForm::Main);
        place.add(bare, NameForm::Shortened);
    }
    let is_wanted = |language| rank <= 2 || (rank <= 5 && WIDESPREAD.contains(&language));
    for (language, name) in
        segments[0].names().into_iter().filter(|it| is_wanted(it.0) && it.0 != "en")
    {
        // Natural Earth cuts the generic word from a lake's name in Latin letters, and leaves "Oberer".
        let is_cut = script(name) == Script::Latin
            && (is_lake && !LAKE.split(' ').any(|word| name.to_lowercase().contains(word))
                || !is_river && bare.is_some_and(|bare| Key::of(bare) == Key::of(name)));
        let is_shouted = name.contains(char::is_uppercase) && !name.contains(char::is_lowercase);
        // Wikidata's label in one language is often a copy of the English one.
        let is_english = name.split(' ').any(|word| ONLY_ENGLISH.split(' ').any(|it| it == word));
        if !is_cut && !is_shouted && !is_english {
            place.add_stated(name, language, &[]);
        }
    }
    if is_river {
        let is_bare = |text: &str| bare.is_some_and(|bare| Key::of(bare) == Key::of(text));
        place
            .names
            .iter_mut()
            .filter(|name| is_bare(&name.text))
            .for_each(|name| name.form = NameForm::Shortened);
    }
    // A sea lies in no country, whichever towns are on its coast.
    let is_sea = ["sea", "ocean", "gulf"].contains(&&*class);
    Some((place, if is_sea { Vec::new() } else { points }))
}

/// The English name with its generic word, and without it if that was added. `None` if the name on the map
/// is not one of Wikidata's, which shows that the two are different places.
fn english_name<'a>(segments: &[&'a Feature], class: &str) -> Option<(String, Option<&'a str>)> {
    let letters = |name: &str| any_ascii::any_ascii(name).to_lowercase();
    let is_generic =
        |word: &str| GENERIC.split_whitespace().any(|it| it.eq_ignore_ascii_case(word));
    let has_generic = |name: &str| name.split(' ').any(is_generic);
    let agree = |a: &str, b: &str| {
        let stems = letters(a);
        let mut stems = stems.split([' ', '-']).filter(|word| !is_generic(word) && word.len() > 2);
        stems.any(|word| letters(b).contains(&word[..word.len().min(5)]))
    };
    let (labels, label) = (segments[0].names(), segments[0].get("name_en"));
    let mapped = segments
        .iter()
        .map(|it| it.get("name"))
        .find(|name| labels.iter().any(|it| agree(name, it.1)))?;
    let is_label_sound = agree(mapped, label)
        || labels.iter().filter(|it| script(it.1) == Script::Latin && agree(label, it.1)).count()
            > 1
        || segments.iter().any(|it| agree(label, it.get("name_alt")));
    let is_mapped_whole =
        has_generic(mapped) && !mapped.contains('.') && mapped.contains(char::is_lowercase);
    let is_bare = !has_generic(label) && !label.contains('/');
    let name = match class {
        _ if is_mapped_whole && (is_bare || !is_label_sound) => mapped.into(),
        _ if !is_label_sound || label.contains('/') => return None,
        "river" | "river (intermittent)" if is_bare => format!("{label} River"),
        "lake" | "alkaline lake" if is_bare => format!("Lake {label}"),
        "reservoir" if is_bare => format!("{label} Reservoir"),
        _ => label.into(),
    };
    let bare = (name != label && is_label_sound).then_some(label);
    Some((name, bare))
}

fn airports(places: &[Place], sources: &Sources) -> Result<Vec<Spread>> {
    #[derive(serde::Deserialize)]
    struct Airport {
        iata: String,
        name: String,
        country: String,
        lat: f64,
        lon: f64,
    }
    let large: Vec<&Place> = places
        .iter()
        .filter(|it| it.kind == PlaceKind::Town && it.population >= WITH_AIRPORT)
        .collect();
    let mut airports = Vec::new();
    for airport in
        csv::Reader::from_path(sources.folder.join("airportsdata/airports.csv"))?.deserialize()
    {
        let Airport { iata, name, country, lat, lon } = airport?;
        let at = LatLon::new(lat, lon)?;
        if iata.is_empty() || !name.ends_with("Airport") {
            continue;
        }
        let served = large
            .iter()
            .filter(|town| town.position.distance_km(at) < 30.0)
            .map(|town| town.population)
            .max();
        let short = name.replace(" International", "");
        let Some(population) = served.or((short != name).then_some(0)) else { continue };
        let renown = if short == name { 3.0 } else { 3.6 };
        let mut place = Place {
            extent_km: Some(2.0),
            renown,
            parent: country,
            ..Place::new(&name, PlaceKind::Landmark, at)
        };
        place.add(&short, NameForm::Alternate);
        if population >= WITH_AIRPORT_CODE && short != name {
            place.add(&iata, NameForm::Code);
        }
        airports.push((place, vec![at]));
    }
    Ok(airports)
}
