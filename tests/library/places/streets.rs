//! Streets that come as lines.

use geolect::{GridModel, Place, PlaceKind};

use super::{at, likeliest, listed, model_of};

fn segment(name: &str, ends: [(f64, f64); 2]) -> Place {
    let [from, to] = ends.map(|(lat, lon)| at(lat, lon));
    let mut place =
        Place::new(name, at((from.lat() + to.lat()) / 2.0, (from.lon() + to.lon()) / 2.0));
    (place.kind, place.lines) = (PlaceKind::Street, vec![vec![from, to]]);
    place
}

/// An avenue of ten segments runs north. One street crosses it, one ends at it, and one is apart.
fn town() -> GridModel {
    let north = |step: i32| 51.0 + 0.004 * f64::from(step);
    let avenue = (0..10)
        .map(|step| segment("Quellbridge Avenue", [(north(step), -1.0), (north(step + 1), -1.0)]));
    model_of(avenue.chain([
        segment("Thistlemere Street", [(51.035, -1.01), (51.035, -0.95)]),
        segment("Farnwick Street", [(51.005, -1.0001), (51.005, -1.02)]),
        segment("Orrin Road", [(51.02, -0.99), (51.02, -0.95)]),
    ]))
}

#[test]
fn segments_are_one_street_that_lies_at_their_middle() {
    let places = town().explain("roadworks on Quellbridge Avenue").places;
    let whole: Vec<_> =
        places.iter().filter(|it| it.place.span().len() == "Quellbridge Avenue".len()).collect();
    assert_eq!(whole.len(), 1);
    assert!(whole[0].place.location.distance_km(at(51.02, -1.0)) < 0.25);
}

#[test]
fn two_streets_mean_where_they_meet() {
    let model = town();
    for (text, lat) in [
        ("flooding at Thistlemere St and Quellbridge Ave", 51.035),
        ("flooding at quellbridge & thistlemere", 51.035),
        ("crash on Farnwick Street at Quellbridge Avenue", 51.005),
    ] {
        let estimate = model.locate(text).unwrap();
        assert!(estimate.location.distance_km(at(lat, -1.0)) < 0.01, "{text}");
    }
    let text = "at Thistlemere St and Quellbridge Ave";
    assert_eq!(
        likeliest(&model, text),
        Some(("Thistlemere Street & Quellbridge Avenue".into(), &text[3..]))
    );
}

#[test]
fn streets_that_do_not_meet_have_no_crossing() {
    let model = town();
    let places = model.explain("Orrin Road and Quellbridge Avenue").places;
    assert!(!places.is_empty() && places.iter().all(|it| !model.name_of(&it.place).contains('&')));
}

#[test]
fn a_town_after_a_crossing_is_not_a_third_street() {
    let model = model_of([
        segment("Quellbridge Avenue", [(51.0, -1.0), (51.04, -1.0)]),
        segment("Thistlemere Street", [(51.035, -1.01), (51.035, -0.95)]),
        segment("Farnwick Street", [(51.005, -0.99), (51.005, -1.02)]),
        super::town("Farnwick", at(51.02, -1.0), 20_000),
    ]);
    for end in [", Farnwick", " in Farnwick"] {
        let text = format!("Crash at Thistlemere St and Quellbridge Ave{end}");
        assert_eq!(listed(&model, &text), ["Thistlemere St and Quellbridge Ave", "Farnwick"]);
        assert_eq!(model.places(&text)[1].kind, PlaceKind::Town, "{text}");
        assert!(
            model.locate(&text).unwrap().location.distance_km(at(51.035, -1.0)) < 0.01,
            "{text}"
        );
    }
}
