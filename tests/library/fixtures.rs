//! Models saved by earlier releases still open, and give the answers that they gave then.

use geolect::{GridModel, TagTranslator};

use crate::town::at;

/// `counts` are of posts, authors and terms. Each answer is a text, then its latitude, longitude, expected error and radius.
fn assert_locates(
    file: &'static [u8],
    counts: [u64; 3],
    answers: [(&str, [f64; 4]); 4],
) -> GridModel {
    let model = GridModel::from_bytes(file).unwrap();
    assert_eq!([model.info().posts, model.info().authors, model.info().terms], counts);
    for (text, [lat, lon, expected_error_km, radius_km]) in answers {
        let estimate = model.locate_within(text, f64::INFINITY).unwrap();
        assert!(estimate.location.distance_km(at(lat, lon)) < 0.02, "{text}: {estimate:?}");
        assert!(
            (estimate.expected_error_km - expected_error_km).abs() < 0.01,
            "{text}: {estimate:?}"
        );
        assert!((estimate.radius_km - radius_km).abs() < 0.03, "{text}: {estimate:?}");
    }
    model
}

#[test]
fn an_adaptive_locator_of_format_1() {
    let answers = [
        ("hot dog on the boardwalk", [40.57533, -73.97873, 2.799, 7.552]),
        ("唐人街的饺子", [40.71700, -73.99637, 0.070, 0.190]),
        ("Home run at Yankee Stadium", [40.82960, -73.92539, 0.150, 0.405]),
        ("so tired", [40.73855, -73.98507, 4.796, 9.903]),
    ];
    assert_locates(include_bytes!("../fixtures/adaptive-1.geolect"), [266, 108, 1555], answers);
}

#[test]
fn a_bigram_locator_of_format_1() {
    let answers = [
        ("hot dog on the boardwalk", [40.58737, -73.98131, 8.949, 18.638]),
        ("唐人街的饺子", [40.71837, -74.00719, 3.368, 9.981]),
        ("Home run at Yankee Stadium", [40.81663, -73.92956, 5.515, 11.485]),
        ("so tired", [40.71837, -74.00719, 5.718, 11.908]),
    ];
    assert_locates(include_bytes!("../fixtures/bigram-1.geolect"), [266, 108, 624], answers);
}

#[test]
fn a_locator_of_format_2_with_places_and_two_regions() {
    let crossing = "Crash at Bleecker and Sullivan";
    let answers = [
        ("hot dog on the boardwalk", [40.57449, -73.97932, 0.812, 2.183]),
        ("唐人街的饺子", [40.71718, -73.99678, 0.258, 0.694]),
        (crossing, [40.72870, -74.00022, 0.425, 1.142]),
        ("prairie wind", [40.73613, -83.98663, 5.172, 12.124]),
    ];
    let model =
        assert_locates(include_bytes!("../fixtures/adaptive-2.geolect"), [532, 216, 874], answers);
    assert_eq!((model.info().regions.len(), model.info().places), (2, 11));
    let place = model.locate(crossing).unwrap().place.unwrap();
    assert_eq!(model.name_of(&place), "Bleecker Street & Sullivan Street");
}

#[test]
fn a_bigram_locator_of_format_2() {
    let answers = [
        ("hot dog on the boardwalk", [40.58737, -73.98131, 7.410, 14.738]),
        ("唐人街的饺子", [40.71837, -74.00719, 3.019, 9.410]),
        ("Crash at Bleecker and Sullivan", [40.75113, -73.98131, 3.887, 12.117]),
        ("so tired", [40.71837, -74.00719, 5.009, 9.963]),
    ];
    assert_locates(include_bytes!("../fixtures/bigram-2.geolect"), [266, 108, 355], answers);
}

#[test]
fn a_translator_of_each_format() {
    assert_translates(include_bytes!("../fixtures/translator-1.geolect"));
    assert_translates(include_bytes!("../fixtures/translator-2.geolect"));
}

fn assert_translates(file: &'static [u8]) {
    let translator = TagTranslator::from_bytes(file).unwrap();
    let english = translator.target("en".parse().unwrap(), &[]).unwrap();
    // The ranker's weights are not in the file, so confidences may improve. The counts are.
    for (name, position, translation, photos, owners) in [
        ("女王頭", None, "The Queen's Head", 11, 7),
        ("龍山寺", Some(at(24.0504, 120.4355)), "Lukang Longshan Temple", 6, 4),
        ("경복궁", None, "Gyeongbokgung Palace", 8, 5),
        ("Englischer Garten", None, "English Garden", 8, 5),
    ] {
        let answer = english.translate_at(name, position);
        assert_eq!(answer.translation(), Some(translation));
        let evidence = answer.best.unwrap().evidence;
        assert_eq!((evidence.photos, evidence.owners), (photos, owners), "{name}");
    }
}
