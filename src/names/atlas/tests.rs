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
    assert_eq!(faults(|place| place.record.kind != PlaceKind::Country || is_inside(place)), [""; 0]);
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
    let mut far: Vec<_> = places().filter_map(|place| {
        let parent = parent(&place)?;
        let km = place.record.position().distance_km(parent.record.position()) as f32;
        let inside = place.atlas.outlines().country_at(place.record.position()).is_some_and(|it| Some(it) == place.lineage()[1]);
        (km > 3.0 * parent.record.extent_km() + 100.0).then(|| format!("{} {} in {} {} km={km:.0} ext={:.0} {inside}", place.record.kind, place.name(), parent.record.kind, parent.name(), parent.record.extent_km()))
    }).collect();
    far.sort();
    assert!(far.is_empty(), "{}", far.join("\n"));
}

#[test]
fn a_state_has_the_name_of_the_place_that_its_code_means_today() {
    // ISO 3166-2 renumbered both countries' states, and older sources have other names for these codes.
    for (town, code, state) in [("Shiraz", "IR-07", "Fars"), ("Casablanca", "MA-06", "Casablanca-Settat")] {
        let atlas = Atlas::get().unwrap();
        let (town, _) = atlas.namesakes(town).find(|it| it.0.record.kind == PlaceKind::Town).unwrap();
        let found = atlas.place(town.lineage()[2].unwrap().into()).unwrap();
        assert_eq!((found.code(), found.name()), (Some(code), state));
    }
}
