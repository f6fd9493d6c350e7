//! Continents, countries, states and counties. GeoNames says what lies in each, and Natural Earth gives
//! most their shapes. One that has no shape is placed at its middlemost town.

use std::{
    collections::{BTreeMap, HashMap},
    fs,
};

use geo::{BoundingRect, Contains, LineString, Polygon, Rect, Simplify};
use geolect::{
    LatLon, PlaceKind,
    maintenance::{Key, NameForm},
};

use crate::{
    Result, Sources,
    cldr::script,
    geonames::{Subdivision, Town},
    natural_earth::{
        self, Feature, inner_point, largest, medoid, point, position, reach_km, samples,
    },
    place::{Place, WIDESPREAD},
    witnesses::Witnesses,
};

/// A state whose towns have this many people, times its country's wealth, is named in many languages.
const LARGE_STATE: f32 = 3e6;
/// A county is kept if its towns have this many people, or if it has an ISO code or is in the US.
const LARGE_COUNTY: u64 = 400_000;
/// The countries whose people write a state's code after a town.
const WITH_POSTAL_CODES: [&str; 4] = ["US", "CA", "AU", "BR"];
/// Outlines keep the corners that matter by this many degrees, about a kilometre.
const OUTLINE_TOLERANCE: f64 = 0.012;

/// GeoNames' code, CLDR's, and the radius in kilometres.
const CONTINENTS: [(&str, &str, f32); 7] = [
    ("AF", "002", 3500.0),
    ("AS", "142", 4500.0),
    ("EU", "150", 2000.0),
    ("NA", "003", 3000.0),
    ("OC", "009", 3500.0),
    ("SA", "005", 2600.0),
    ("AN", "AQ", 2200.0),
];

pub fn add_cldr_names(
    place: &mut Place,
    sources: &Sources,
    code: &str,
    is_wanted: impl Fn(&str) -> bool,
) {
    let local = sources.geonames.languages(place.country());
    // "Hong Kong" is the usual name, and "UK" is not.
    let short = format!("-{code}");
    let is_short_usual = sources.cldr.names[0].1.get(&short) == Some(&place.name);
    for (language, names) in
        sources.cldr.names.iter().filter(|it| is_wanted(it.0) || local.contains(&it.0))
    {
        let usual = names.get(&short).filter(|_| is_short_usual).or(names.get(code));
        usual.into_iter().for_each(|name| place.add_stated(name, language, &local));
        let form = if *language == "en" { NameForm::Alternate } else { NameForm::Translation };
        let others = [code, &short, &format!("+{code}")].map(|code| names.get(code));
        others.into_iter().flatten().for_each(|name| place.add(name, form));
    }
}

pub fn continents(sources: &Sources) -> Vec<Place> {
    let continent = |&(label, code, extent_km): &(&str, &str, f32)| {
        let stated = sources.geonames.continents.get(label)?;
        let position = LatLon::new(stated.lat.parse().ok()?, stated.lng.parse().ok()?).ok()?;
        let mut place = Place {
            population: stated.population,
            extent_km: Some(extent_km),
            renown: 5.5,
            label: format!("-{label}"),
            geonames_id: stated.geoname_id,
            ..Place::new(sources.cldr.names[0].1.get(code)?, PlaceKind::Continent, position)
        };
        add_cldr_names(&mut place, sources, code, |_| true);
        Some(place)
    };
    CONTINENTS.iter().filter_map(continent).collect()
}

/// Each country's polygons. A polygon belongs to the country that GeoNames gives most of its towns, so
/// that Réunion is not drawn as a part of France.
fn country_polygons(sources: &Sources, features: &[Feature]) -> HashMap<String, Vec<Polygon>> {
    let mut polygons = HashMap::<String, Vec<Polygon>>::new();
    for feature in features {
        for polygon in &feature.polygons {
            let (bounds, mut votes) = (polygon.bounding_rect(), BTreeMap::<&str, usize>::new());
            let is_near = |town: &&Town| {
                bounds.is_some_and(|bounds| bounds.contains(&point(town.position())))
            };
            let near: Vec<&Town> = sources.geonames.towns.iter().filter(is_near).collect();
            let some = near.iter().step_by(near.len() / 500 + 1);
            for town in some.filter(|town| polygon.contains(&point(town.position()))) {
                *votes.entry(&town.countrycode).or_default() += 1;
            }
            let own = feature.get("iso_a2_eh");
            let most = votes.into_iter().max_by_key(|&(code, votes)| (votes, code == own));
            polygons.entry(most.map_or(own, |it| it.0).into()).or_default().push(polygon.clone());
        }
    }
    polygons
}

pub fn countries(sources: &Sources) -> Result<Vec<Place>> {
    let Sources { folder, geonames, cldr, corrections } = sources;
    let features = natural_earth::read(folder, "cultural/ne_50m_admin_0_countries")?;
    let (mut polygons, adjectives) = (country_polygons(sources, &features), adjectives(sources)?);
    let mut places = Vec::new();
    for (code, country) in geonames.countries.iter().filter(|(code, _)| *code != "AQ") {
        let towns: Vec<_> =
            geonames.towns.iter().filter(|town| town.countrycode == *code).collect();
        let polygons = polygons.remove(code).unwrap_or_default();
        let Some((position, extent_km)) = measure(&polygons, &towns) else { continue };
        let mut place = Place {
            population: country.population.max(1),
            extent_km: Some(extent_km),
            renown: 5.0 + cldr.income(code),
            label: code.clone(),
            parent: format!("-{}", country.continentcode),
            code: Some(code.clone()),
            geonames_id: country.geonameid,
            outline: outline(&polygons, position),
            ..Place::new(corrections.english(code, &country.name), PlaceKind::Country, position)
        };
        place.add(&country.name, NameForm::Main);
        add_cldr_names(&mut place, sources, code, |_| true);
        let local = geonames.languages(code);
        geonames
            .tagged(code)
            .filter(|it| local.contains(&it.0))
            .for_each(|it| place.add(it.1, NameForm::Main));
        for feature in
            features.iter().filter(|it| it.get("iso_a2_eh") == code && it.get("homepart") == "1")
        {
            for name in ["name_long", "formal_en", "name_en"].map(|field| feature.get(field)) {
                place.add(name, NameForm::Alternate);
            }
            feature.names().iter().for_each(|(_, name)| place.add(name, NameForm::Translation));
        }
        // A territory's people are often listed under the nation that holds it.
        for words in
            adjectives.iter().filter_map(|it| it.get(code)).filter(|_| country.population > 300_000)
        {
            words.split([',', '/']).for_each(|word| place.add(word.trim(), NameForm::Adjective));
        }
        places.push(place);
    }
    Ok(places)
}

/// For each of a few languages, the adjectives of countries by their codes.
fn adjectives(sources: &Sources) -> Result<Vec<HashMap<String, String>>> {
    let read = |language| {
        let file = fs::read(sources.folder.join(format!("package/langs/{language}.json")))?;
        let mut file: serde_json::Value = serde_json::from_slice(&file)?;
        Ok(serde_json::from_value(file["nationalities"].take())?)
    };
    ["en", "de", "es", "fr", "it", "nl"].into_iter().map(read).collect()
}

/// A point inside a division, and the radius that holds most of its land and of its towns.
fn measure(polygons: &[Polygon], towns: &[&Town]) -> Option<(LatLon, f32)> {
    let towns: Vec<LatLon> = towns.iter().map(|town| town.position()).collect();
    let centre = inner_point(polygons).or_else(|| medoid(&towns))?;
    let land = largest(polygons).map(samples).into_iter().flatten().map(position);
    Some((centre, reach_km(centre, land).max(reach_km(centre, towns.into_iter())).max(2.0)))
}

/// A country that is too small for the atlas's grid is drawn as a square around its point. So is a small
/// island that holds the point, which rounding could otherwise leave in the sea.
fn outline(polygons: &[Polygon], centre: LatLon) -> Vec<Vec<LatLon>> {
    const LEAST_DEGREES: f64 = 0.01;
    let is_small = |polygon: &Polygon| natural_earth::area_km2(polygon) < 30.0;
    let is_slight = |polygon: &Polygon| natural_earth::area_km2(polygon) < 100.0;
    let (lon, lat) = point(centre).x_y();
    let square = Rect::new(
        (lon - LEAST_DEGREES, lat - LEAST_DEGREES),
        (lon + LEAST_DEGREES, lat + LEAST_DEGREES),
    );
    let square = [square.to_polygon()];
    let polygons = if largest(polygons).is_none_or(is_small) { &square } else { polygons };
    let simple = polygons.iter().map(|it| match (it.contains(&point(centre)), is_small(it)) {
        (true, true) => square[0].clone(),
        (false, true) => it.clone(),
        (true, false) if is_slight(it) => it.clone(),
        _ => it.simplify(OUTLINE_TOLERANCE),
    });
    let corners = |ring: &LineString| ring.points().map(position).collect();
    simple
        .flat_map(|it| {
            [it.exterior()].into_iter().chain(it.interiors()).map(corners).collect::<Vec<_>>()
        })
        .collect()
}

pub fn subdivisions(sources: &Sources) -> Result<Vec<Place>> {
    let features =
        natural_earth::read(&sources.folder, "cultural/ne_10m_admin_1_states_provinces_lakes")?;
    let mut members = HashMap::<&str, Vec<&Town>>::new();
    for town in &sources.geonames.towns {
        members.entry(&town.parent).or_default().push(town);
        if let Some((state, _)) = town.parent.rsplit_once('.').filter(|it| it.0.contains('.')) {
            members.entry(state).or_default().push(town);
        }
    }
    let mut places = Vec::new();
    for stated in &sources.geonames.subdivisions {
        if let Some(towns) = members.remove(&*stated.code) {
            places.extend(subdivision(
                stated,
                &towns,
                shape_of(stated, &towns, &features),
                sources,
            ));
        }
    }
    places.sort_by(|a, b| a.label.cmp(&b.label));
    Ok(places)
}

/// Codes change and borders move, so a shape counts only if it holds most of the division's towns.
fn shape_of<'a>(
    stated: &Subdivision,
    towns: &[&Town],
    features: &'a [Feature],
) -> Option<&'a Feature> {
    let id = stated.geonames_id.to_string();
    let has_code = |it: &&Feature| it.get("gn_id") == id || it.get("iso_3166_2") == stated.iso_code;
    let holds_towns = |feature: &&Feature| {
        let some = towns.iter().step_by(towns.len() / 40 + 1);
        let is_inside =
            |town: &&&Town| feature.polygons.iter().any(|it| it.contains(&point(town.position())));
        2 * some.clone().filter(is_inside).count() >= some.count()
    };
    features
        .iter()
        .filter(|_| !stated.iso_code.is_empty() || stated.code.split('.').count() == 2)
        .filter(has_code)
        .find(holds_towns)
}

fn subdivision(
    stated: &Subdivision,
    towns: &[&Town],
    shape: Option<&Feature>,
    sources: &Sources,
) -> Option<Place> {
    let Sources { geonames, cldr, corrections, .. } = sources;
    let (parent, country) = (stated.code.rsplit_once('.')?.0, &towns[0].countrycode);
    let is_state = parent == country;
    let Witnesses { cldr_code, tagged, named_shape } = Witnesses::of(stated, shape, sources);
    let english = [
        cldr_code.map(|code| &*cldr.names[0].1[code]),
        stated.name.as_deref(),
        tagged.iter().find(|it| it.0 == "en").map(|it| it.1),
        named_shape.map(|shape| shape.get("name_en")),
        stated.aliases.iter().find(|alias| alias.is_ascii()).map(String::as_str),
        tagged.iter().find(|it| it.0 == "fr").map(|it| it.1),
    ];
    let mut english =
        english.into_iter().flatten().filter(|name| script(name) == unicode_script::Script::Latin);
    let given = english.next()?;
    let name = corrections.english(&stated.iso_code, given);
    let population = towns.iter().map(|town| town.population).sum::<u64>();
    let is_kept = country == "US" || !stated.iso_code.is_empty() || population >= LARGE_COUNTY;
    if !is_state && (!is_kept || towns.iter().any(|town| Key::of(&town.name) == Key::of(name))) {
        return None;
    }
    let (position, extent_km) = measure(shape.map_or(&[], |shape| &shape.polygons), towns)?;
    let has_postal_code = is_state && WITH_POSTAL_CODES.contains(&&**country);
    let is_large = has_postal_code
        || (is_state && population as f32 * cldr.income(country).exp() >= LARGE_STATE);
    let mut place = Place {
        population: population.max(1),
        // Its towns may all lie in one corner.
        extent_km: Some(if shape.is_some() {
            extent_km
        } else {
            extent_km.max(if is_state { 30.0 } else { 20.0 })
        }),
        renown: cldr.income(country)
            + if is_large {
                4.5
            } else if is_state {
                3.0
            } else {
                2.0
            },
        label: stated.code.clone(),
        parent: parent.into(),
        code: (is_state && !stated.iso_code.is_empty()).then(|| stated.iso_code.clone()),
        geonames_id: stated.geonames_id,
        ..Place::new(name, if is_state { PlaceKind::Region } else { PlaceKind::County }, position)
    };
    let local = geonames.languages(country);
    let is_wanted =
        |language: &str| is_large && (has_postal_code || WIDESPREAD.contains(&language));
    let from_shape = named_shape.map(Feature::names).unwrap_or_default();
    let others =
        tagged.into_iter().chain(from_shape).filter(|it| is_wanted(it.0) || local.contains(&it.0));
    cldr_code.into_iter().for_each(|code| add_cldr_names(&mut place, sources, code, is_wanted));
    for (language, name) in others.filter(|it| cldr.script_of(it.0) == Some(script(it.1))) {
        place.add_stated(name, language, &local);
        place.add_untitled(name, language);
        place.add(
            name,
            if local.contains(&language) { NameForm::Main } else { NameForm::Translation },
        );
    }
    if corrections.is_obsolete(&stated.iso_code, given, "all") {
        place.names.iter_mut().for_each(|name| name.languages = 0);
    }
    let own = named_shape.map(|shape| shape.get("name"));
    english
        .take(2)
        .chain(own)
        .filter(|_| is_state)
        .for_each(|name| place.add(name, NameForm::Alternate));
    if let Some(code) = stated.iso_code.get(3..).filter(|_| has_postal_code) {
        place.add(code, NameForm::Code);
    }
    Some(place)
}

/// GeoNames files a few towns under a state or a county at the other end of their country. Such a place
/// keeps only the parent above. A remote island is far from every parent, and keeps its own.
pub fn drop_far_parents(places: &mut [Place], sources: &Sources) {
    const LEAST_KM: f64 = 300.0;
    const REMOTE_KM: f64 = 400.0;
    let subdivisions = places.iter().filter(|place| place.label.contains('.'));
    let reaches: HashMap<String, (LatLon, f64)> = subdivisions
        .map(|it| (it.label.clone(), (it.position, 3.0 * f64::from(it.extent_km.unwrap_or(0.0)))))
        .collect();
    for place in places.iter_mut().filter(|place| place.label.is_empty()) {
        let (mut label, at) = (place.parent.clone(), place.position);
        while let Some((above, _)) = label.rsplit_once('.') {
            let is_far = |&(centre, reach_km): &(LatLon, f64)| {
                centre.distance_km(at) > (reach_km + 100.0).max(LEAST_KM)
            };
            let is_neighbour = |town: &Town| {
                town.parent.starts_with(above)
                    && !town.parent.starts_with(&label)
                    && town.position().distance_km(at) < REMOTE_KM
            };
            let has_neighbour = || sources.geonames.towns.iter().any(is_neighbour);
            if reaches.get(&label).is_some_and(is_far) && has_neighbour() {
                place.parent = above.into();
            }
            label = above.into();
        }
    }
}
