//! The ways that a name can be written.

use geolect::{GridModel, Place, PlaceKind, Post};
use proptest::prelude::*;

use super::{at, gazetteer, likeliest, listed, model_of, seeded, town};

/// A name in the gazetteer, a text, and the part of it that names the place.
const SPELLINGS: [(&str, &str, &str); 20] = [
    ("Quell River", "no power in QUELL RIVER today", "QUELL RIVER"),
    ("Quell River", "stay safe #QuellRiver", "QuellRiver"),
    ("Quell River", "stay safe #quellriver", "quellriver"),
    ("Farnwick", "#FarnwickFloods are rising", "Farnwick"),
    ("Farnwick", "#farnwickfloods are rising", "farnwick"),
    ("Farnwick", "Farnwick's mayor resigned", "Farnwick"),
    ("São Brávio", "🌧 chuva em Sao Bravio", "Sao Bravio"),
    ("São Brávio", "chuva em Sa\u{303}o Bra\u{301}vio", "Sa\u{303}o Bra\u{301}vio"),
    ("Grünwalden", "Stau in Gruenwalden", "Gruenwalden"),
    ("Saint Orrin", "fog in St. Orrin", "St. Orrin"),
    ("West 14th Street", "crash on W 14 St", "W 14 St"),
    ("Fifth Quay", "meet at 5th Quay", "5th Quay"),
    ("Wren's Kitchen", "lunch in Wrens Kitchen", "Wrens Kitchen"),
    ("Wrens Hollow", "lunch in Wren’s Hollow", "Wren’s Hollow"),
    ("Zabrinac", "potres u Zabrinacu", "Zabrinacu"),
    ("Фарнева", "пожар в Фарневе", "Фарневе"),
    ("الزهرانة", "حريق بالزهرانه الآن", "بالزهرانه"),
    ("雲橋鎮", "今天云桥下大雨", "云桥"),
    ("해솔마을", "해솔마을에서 만나요", "해솔마을에서"),
    ("บางสายลม", "ฝนตกที่บางสายลมมาก", "บางสายลม"),
];

fn places() -> impl Iterator<Item = Place> {
    let mut names = SPELLINGS.map(|(name, ..)| name).to_vec();
    names.dedup();
    (0..).zip(names).map(|(step, name)| town(name, at(51.0 + 0.05 * f64::from(step), -1.0), 9000))
}

fn missed_spellings(model: &GridModel) -> Vec<&'static str> {
    let missed = |(name, text, written): (&str, _, _)| {
        (likeliest(model, text) != Some((name.into(), written))).then_some(text)
    };
    SPELLINGS.into_iter().filter_map(missed).collect()
}

#[test]
fn a_name_is_found_however_it_is_written() {
    assert_eq!(missed_spellings(&model_of(places())), [""; 0]);
}

#[test]
fn a_model_with_posts_finds_the_same_names() {
    let post = |number: usize| Post {
        text: ["good morning", "so tired"][number % 2].into(),
        location: at(51.0 + 0.02 * number as f64, -1.0),
        author: Some(number.to_string()),
    };
    let model = GridModel::trainer()
        .gazetteer(&gazetteer(places()))
        .atlas(false)
        .train((0..40).map(post))
        .unwrap();
    assert_eq!(missed_spellings(&model), [""; 0]);
}

#[test]
fn letters_that_only_look_like_a_name_are_none() {
    let model = model_of(places().chain([town("Togo", at(51.0, -1.1), 900)]));
    for text in
        ["time to go", "quell, river", "http://farnwick.example/Farnwick", "Farnwickshire", "14"]
    {
        assert_eq!(likeliest(&model, text), None, "{text}");
    }
}

#[test]
fn the_place_that_follows_chooses_among_namesakes() {
    let mut county = Place::new("Thistleshire", at(54.0, -2.0));
    county.kind = PlaceKind::County;
    let (large, small) = (at(51.0, -1.0), at(54.05, -2.0));
    let model = model_of([town("Farnwick", large, 90_000), town("Farnwick", small, 3000), county]);
    for (text, meant) in
        [("Flooding in Farnwick", large), ("Flooding in Farnwick, Thistleshire", small)]
    {
        assert!(model.locate(text).unwrap().location.distance_km(meant) < 0.01, "{text}");
    }
}

#[test]
fn a_town_that_is_listed_twice_is_one_with_both_its_names() {
    let mut again = town("Farnwick", at(51.005, -1.0), 0);
    again.alternate_names.push("Фарнвик".into());
    let model = model_of([
        town("Farnwick", at(51.0, -1.0), 5000),
        again,
        town("Quell", at(52.0, -1.0), 900),
    ]);
    assert_eq!(model.explain("Flooding in Farnwick").places.len(), 1);
    assert!(model.locate("пожар в Фарнвик").unwrap().location.distance_km(at(51.0, -1.0)) < 0.01);
}

#[test]
fn any_text_gets_spans_within_it_and_probabilities() {
    let model = model_of(places());
    let piece = prop_oneof![
        proptest::sample::select(SPELLINGS.map(|(.., written)| written).to_vec())
            .prop_map(String::from),
        "[ #@._'&,:/A-Za-z0-9\u{300}\u{200d}ßİ]{0,4}",
        "\\PC{0,2}",
    ];
    proptest!(seeded(2000), |(pieces in proptest::collection::vec(piece, 0..40))| {
        let text = pieces.concat();
        let places = model.explain(&text).places;
        prop_assert!(places.iter().all(|it| text.get(it.place.span()).is_some_and(|name| !name.is_empty())));
        prop_assert!((0.0..=1.001).contains(&places.iter().map(|it| it.about).sum::<f64>()));
        let mut end = 0;
        for place in model.places_above(&text, 0.0) {
            prop_assert!(end <= place.span().start && text.get(place.span()).is_some());
            prop_assert!((0.0..=1.0).contains(&place.confidence));
            end = place.span().end;
        }
    });
}

#[test]
fn an_institution_is_found_by_the_head_of_its_parts_names() {
    let part = |name: &str, lat| Place::new(name, at(lat, 4.0));
    let model =
        model_of([part("Quellmore Hosp East Wing", 52.0), part("Thistlegate 12 Mill Lane", 52.1)]);
    for (text, name) in [
        ("Fire at Quellmore Hospital", ("Quellmore Hosp East Wing", "Quellmore Hospital")),
        ("No water in Thistlegate", ("Thistlegate 12 Mill Lane", "Thistlegate")),
    ] {
        assert_eq!(likeliest(&model, text), Some((name.0.into(), name.1)));
    }
}

#[test]
fn a_span_counts_the_bytes_of_the_text_as_it_was_given() {
    let model = model_of(places());
    // Folding changes the length of İ, ß, ﬁ, ㍿, full-width letters and an HTML escape.
    for before in ["", "   ", "👨‍👩‍👧 🌧️ ", "Cafe\u{301} ", "İİİ Straße ﬁ ㍿ ", "ＮＥＷＳ &amp; more: "]
    {
        for name in ["Farnwick", "Sa\u{303}o Bra\u{301}vio", "Ｆａｒｎｗｉｃｋ"] {
            let text = format!("{before}Flooding in {name}🌊 and in Grünwalden");
            assert_eq!(listed(&model, &text), [name, "Grünwalden"], "{text}");
        }
    }
}
