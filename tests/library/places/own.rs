//! A user's own places are trusted.

use geolect::{GridModel, Place, PlaceKind};

use super::{at, listed, model_of, town};

/// Places of which only the names are known, 5 km apart.
fn bare<'a>(names: impl IntoIterator<Item = &'a str>) -> GridModel {
    let place = |(step, name)| Place::new(name, at(51.0 + 0.05 * f64::from(step), -1.0));
    model_of((0..).zip(names).map(place))
}

/// The cases of a name and a text in which the text is not located at that name's place.
fn misses<'a>(model: &GridModel, cases: &[(&'a str, &'a str)]) -> Vec<(&'a str, &'a str)> {
    let answer = |text| model.locate(text).ok()?.place.map(|place| model.name_of(&place));
    cases.iter().copied().filter(|&(name, text)| answer(text).as_deref() != Some(name)).collect()
}

#[test]
fn a_bare_name_is_found_alone_and_in_a_sentence() {
    let names = ["Farnwick", "Quell Depot", "Old Mill", "Warehouse 7", "雲橋", "Riverside"];
    let model = bare(names);
    for name in names {
        let texts = [name.into(), name.to_lowercase(), format!("There is a fire at {name} today")];
        assert_eq!(misses(&model, &texts.each_ref().map(|text| (name, &**text))), []);
        assert_eq!(listed(&model, &texts[2]), [name]);
    }
}

#[cfg(feature = "atlas")]
#[test]
fn a_bare_name_that_is_added_to_the_world_is_listed_without_a_cue() {
    let places = super::gazetteer([Place::new("Zork Yard", at(48.1, 11.5))]);
    let trainer = GridModel::trainer().gazetteer(&places).world(true);
    let model = trainer.train(Vec::<geolect::Post>::new()).unwrap();
    for text in ["Zork Yard", "Fire at Zork Yard today", "Zork Yard is on fire"] {
        assert_eq!(listed(&model, text), ["Zork Yard"], "{text}");
    }
}

#[test]
fn a_name_with_brackets_or_a_slash_is_found_whole_and_by_its_parts() {
    let model = bare(["Farnwick (Quell)", "Thistel/Tistelle"]);
    let cases = [
        ("Farnwick (Quell)", "Farnwick (Quell)"),
        ("Farnwick (Quell)", "Flooding in Farnwick (Quell) today"),
        ("Farnwick (Quell)", "Flooding in Farnwick"),
        ("Thistel/Tistelle", "Thistel/Tistelle"),
        ("Thistel/Tistelle", "Flooding in Thistel"),
        ("Thistel/Tistelle", "Flooding in Tistelle"),
    ];
    assert_eq!(misses(&model, &cases), []);
}

#[test]
fn a_census_name_is_found_without_its_title() {
    let cases = [
        ("Farnwick city", "Flooding in Farnwick"),
        ("Quell City city", "Flooding in Quell City"),
        ("Thistlemere village", "Thistlemere"),
        ("Orrindale CDP", "No power in Orrindale"),
    ];
    assert_eq!(misses(&bare(cases.map(|case| case.0)), &cases), []);
}

#[test]
fn street_words_may_be_short_in_several_languages() {
    let cases = [
        ("Farnwick Crescent", "Crash on Farnwick Cres"),
        ("Quellberger Straße", "Unfall in der Quellberger Str."),
        ("Tistelstraße", "Unfall in der Tistelstr."),
        ("Avenida Zabrino", "Accidente en la Avda. Zabrino"),
        ("Calle Orrinal", "Accidente en C/ Orrinal"),
        ("Boulevard Vernaque", "Accident sur le bd Vernaque"),
        ("Rua Bravieira", "Acidente na R. Bravieira"),
        ("ulica Farnowska", "Wypadek na ul. Farnowska"),
        ("проспект Фарнева", "Авария на пр. Фарнева"),
        ("Zeyrantepe Caddesi", "Zeyrantepe Cd. üzerinde kaza"),
        ("Jalan Kelumbar", "Banjir di Jl. Kelumbar"),
    ];
    assert_eq!(misses(&bare(cases.map(|case| case.0)), &cases), []);
}

#[test]
fn a_place_keeps_the_facts_that_it_was_given() {
    let mut place = town("Farnwick", at(51.0, -1.0), 900);
    (place.state, place.geonames_id) = (Some("Thistleshire".into()), Some(12_345));
    let model = model_of([place]);
    let found = model.places("Flooding in Farnwick")[0];
    let details = model.details(&found);
    assert_eq!((found.kind, &*details.name), (PlaceKind::Town, "Farnwick"));
    assert_eq!((details.state, details.geonames_id), (Some("Thistleshire"), Some(12_345)));
}
