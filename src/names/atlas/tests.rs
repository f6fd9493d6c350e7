//! A sweep of every place in the atlas.

use super::*;
use crate::ModelKind;

fn places() -> impl Iterator<Item = AtlasPlace> {
    Atlas::get().unwrap().places()
}

fn parent(place: &AtlasPlace) -> Option<AtlasPlace> {
    place.atlas.place(place.record.parent?)
}

/// The names of the places for which `holds` is false.
fn faults(holds: impl Fn(&AtlasPlace) -> bool) -> Vec<&'static str> {
    places().filter(|place| !holds(place)).map(|place| place.name()).collect()
}

#[test]
fn the_built_in_file_has_its_checksum() {
    ModelFile::open(ModelKind::Locator, BYTES).unwrap();
}

#[test]
fn every_country_has_its_point_inside_its_outline() {
    let is_inside = |place: &AtlasPlace| {
        let found = place.atlas.outlines().country_at(place.record.position());
        found.map(u32::from) == Some(place.id)
    };
    assert_eq!(
        faults(|place| place.record.kind != PlaceKind::Country || is_inside(place)),
        [""; 0]
    );
}

#[test]
fn every_town_and_division_has_a_parent_of_a_higher_level() {
    let is_sound = |place: &AtlasPlace| {
        let above = parent(place).map(|parent| parent.record.kind.level());
        match (place.record.kind.level(), above) {
            (Some(0), above) => above.is_none(),
            (Some(own), above) => above.flatten().is_some_and(|above| above < own),
            (None, None) => place.record.kind != PlaceKind::Town,
            (None, Some(above)) => above.is_some(),
        }
    };
    assert_eq!(faults(is_sound), [""; 0]);
}

#[test]
fn every_place_lies_within_reach_of_its_parent() {
    /// Islands and exclaves, which are far from the rest of their state or country.
    const OUTLYING: &str = "Agaléga, Azores, Canary Islands, Cargados Carajos, Dhekelia, Diu, Easter Island, \
        Galápagos, Hachijo, Hachijō-jima, Hanga Roa, Hatohobei, Madeira, Paracel Islands, Príncipe, \
        Rodrigues, Sonsorol, Tikopia";
    // An extent holds nine tenths of a place, and a long one reaches well past that.
    let is_near = |place: &AtlasPlace| {
        parent(place).is_none_or(|parent| {
            let km = place.record.position().distance_km(parent.record.position());
            km <= 3.0 * f64::from(parent.record.extent_km()) + 100.0
        })
    };
    let is_outlying = |place: &AtlasPlace| OUTLYING.split(", ").any(|name| name == place.name());
    assert_eq!(faults(|place| is_near(place) || is_outlying(place)), [""; 0]);
}

#[test]
fn a_state_has_the_name_of_the_place_that_its_code_means_today() {
    // ISO 3166-2 renumbered both countries' states, and older sources have other names for these codes.
    for (town, code, state) in
        [("Shiraz", "IR-07", "Fars"), ("Casablanca", "MA-06", "Casablanca-Settat")]
    {
        let atlas = Atlas::get().unwrap();
        let (town, _) =
            atlas.namesakes(town).find(|it| it.0.record.kind == PlaceKind::Town).unwrap();
        let found = atlas.place(town.lineage()[2].unwrap().into()).unwrap();
        assert_eq!((found.code(), found.name()), (Some(code), state));
    }
}
