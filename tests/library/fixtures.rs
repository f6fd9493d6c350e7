//! Models saved by earlier releases still open, and give the answers that they gave then.

use std::collections::BTreeSet;

use geolect::{AnswerStatus, GridModel, Source, TagTranslator, Target};

use crate::town::{at, sample_posts};

/// `counts` are of posts, authors and terms. Each answer is a text, then its latitude, longitude, expected error and radius.
fn assert_locates<const N: usize>(
    file: &'static [u8],
    counts: [u64; 3],
    answers: [(&str, [f64; 4]); N],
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
    let answers = [
        ("hot dog on the boardwalk", [40.57449, -73.97932, 0.812, 2.183]),
        ("prairie wind", [40.73613, -83.98663, 5.172, 12.124]),
    ];
    let model =
        assert_locates(include_bytes!("../fixtures/adaptive-2.geolect"), [532, 216, 874], answers);
    assert_eq!(model.info().regions.len(), 2);
    assert_has_sample_places(&model);
}

#[test]
fn a_locator_of_format_3_with_places() {
    let answers = [
        ("hot dog on the boardwalk", [40.57449, -73.97932, 0.812, 2.183]),
        ("so tired", [40.73623, -73.98645, 5.169, 11.908]),
    ];
    let file = include_bytes!("../fixtures/adaptive-3.geolect");
    assert_has_sample_places(&assert_locates(file, [266, 108, 419], answers));
}

/// The weights that find places are not in the file, so a place's radius may change. Its position may not.
fn assert_has_sample_places(model: &GridModel) {
    assert_eq!(model.info().places, 11);
    for (text, name, lat, lon) in [
        ("唐人街的饺子", "Chinatown", 40.7165, -73.9963),
        ("Crash at Bleecker and Sullivan", "Bleecker Street & Sullivan Street", 40.7287, -74.0002),
    ] {
        let estimate = model.locate(text).unwrap();
        assert!(estimate.location.distance_km(at(lat, lon)) < 0.15, "{text}: {estimate:?}");
        assert_eq!(model.name_of(&estimate.place.unwrap()), name);
    }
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

/// The counts are those that release 0.2.0 gives.
#[test]
fn an_old_locator_knows_every_word_that_it_knew() {
    let posts = sample_posts();
    let words = posts.iter().flat_map(|post| post.text.split(' '));
    let is_plain = |word: &&str| !word.is_empty() && word.bytes().all(|it| it.is_ascii_lowercase());
    let words: BTreeSet<&str> = words.filter(is_plain).collect();
    for (file, known) in [
        (&include_bytes!("../fixtures/adaptive-1.geolect")[..], 307),
        (include_bytes!("../fixtures/adaptive-2.geolect"), 137),
        (include_bytes!("../fixtures/bigram-1.geolect"), 124),
        (include_bytes!("../fixtures/bigram-2.geolect"), 124),
    ] {
        let model = GridModel::from_bytes(file).unwrap();
        let placed = words.iter().filter(|word| model.locate_within(word, f64::INFINITY).is_ok());
        assert_eq!(placed.count(), known);
    }
}

#[test]
fn a_gazetteer_of_each_format_keeps_every_place_and_name() {
    let rows = include_str!("../fixtures/gazetteer.csv");
    let [names, others, lats, lons] =
        ["name", "alternate_names", "lat", "lon"].map(|it| column(rows, it));
    let respelt = [
        ("Thistlafjordur", 1),
        ("Muehlenkoeln", 2),
        ("St Orrin's Wick", 3),
        ("W 14 Brindle St", 5),
    ];
    let listed = (0..names.len()).flat_map(|row| {
        others[row].split_terminator('|').chain([&*names[row]]).map(move |name| (name, row))
    });
    for file in [
        &include_bytes!("../fixtures/gazetteer-2.geolect")[..],
        include_bytes!("../fixtures/gazetteer-3.geolect"),
    ] {
        let model = GridModel::from_bytes(file).unwrap();
        assert_eq!(model.info().places, names.len() as u64);
        for (name, row) in listed.clone().chain(respelt) {
            let estimate =
                model.locate_within(&format!("Flooding in {name}"), f64::INFINITY).expect(name);
            let position = at(lats[row].parse().unwrap(), lons[row].parse().unwrap());
            assert!(estimate.location.distance_km(position) < 0.01, "{name}: {estimate:?}");
            assert_eq!(model.name_of(&estimate.place.unwrap()), names[row]);
        }
    }
}

/// Format 2 had a key of its own, under which "Hafnarfjordur" was not Hafnarfjörður.
#[test]
fn an_old_translator_keeps_apart_the_tags_that_now_share_a_key() {
    let translator =
        TagTranslator::from_bytes(include_bytes!("../fixtures/spellings-2.geolect")).unwrap();
    let english = from_photos(&translator);
    let best = |name| english.candidates(name, None).first().map(|best| best.text.clone());
    for (name, translation) in [
        ("Hafnarfjörður", "Harbour Fjord"),
        ("Hafnarfjordur", "Port Inlet"),
        ("Thistlafjordur", "Thistle Fjord"),
        ("Hauptstr.", "Main Street"),
        ("Muehlenkoeln", "Mill Colony"),
        ("丸ノ内", "Marunouchi"),
        ("갈매울", "Galmaeul"),
        ("قلعه الزنبق", "Lily Citadel"),
        ("龙山寺", "Longshan Temple"),
        ("फतेहपुर", "Fatehpur"),
    ] {
        assert_eq!(best(name).as_deref(), Some(translation), "{name}");
    }
}

fn column(table: &str, heading: &str) -> Vec<String> {
    let mut reader = csv::Reader::from_reader(table.as_bytes());
    let at = reader.headers().unwrap().iter().position(|own| own == heading).unwrap();
    reader.records().map(|row| row.unwrap()[at].to_owned()).collect()
}

fn from_photos(translator: &TagTranslator) -> Target {
    let english = translator.target("en".parse().unwrap(), &[]).unwrap();
    english.with_sources(&[Source::Photos]).unwrap()
}

#[test]
fn a_translator_of_each_format() {
    assert_translates(include_bytes!("../fixtures/translator-1.geolect"));
    assert_translates(include_bytes!("../fixtures/translator-2.geolect"));
    assert_translates(include_bytes!("../fixtures/translator-3.geolect"));
}

fn assert_translates(file: &'static [u8]) {
    let translator = TagTranslator::from_bytes(file).unwrap();
    let english = from_photos(&translator);
    for tag in column(include_str!("../../examples/data/photos.csv"), "tags")
        .iter()
        .flat_map(|tags| tags.split('|'))
    {
        assert_ne!(english.translate(tag).status, AnswerStatus::UnknownName, "{tag}");
    }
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
