//! The atlas, and what the sources say together.

use geolect::{AnswerStatus, GoldName};

use super::*;

#[cfg(feature = "atlas")]
#[test]
fn the_atlas_names_a_place_in_the_target_language() {
    for (name, language, expected) in [
        ("dresden", "fr", "Dresde"),
        ("Japan", "ja", "日本"),
        ("romania", "es", "Rumanía"),
        ("Lisboa", "de", "Lissabon"),
        ("Москва", "en", "Moscow"),
        ("香港", "en", "Hong Kong"),
    ] {
        let answer = world(language).translate(name);
        assert_eq!(answer.translation(), Some(expected), "{answer:?}");
        assert_eq!(answer.best.unwrap().source, Source::Atlas);
    }
}

#[cfg(feature = "atlas")]
#[test]
fn the_atlas_answers_only_for_the_place_at_the_position() {
    let german = world("de");
    assert_eq!(german.translate_at("Milano", at((45.46, 9.19))).translation(), Some("Mailand"));
    assert_eq!(german.translate_at("Milano", at((51.05, 13.74))).translation(), None);
}

#[cfg(feature = "atlas")]
#[test]
fn a_name_that_the_target_language_uses_is_left_as_it_is() {
    let translator = photos().with(9, "Rome|vatican").mine();
    for (name, language) in
        [("Rome", "en"), ("Central Park", "en"), ("Paris", "de"), ("Jardin des Plantes", "fr")]
    {
        let answer = with_all_sources(&translator, language).translate(name);
        assert_eq!((answer.status, answer.translation()), (AnswerStatus::SameName, None), "{name}");
    }
    assert_ne!(world("en").translate("Jardin des Plantes").status, AnswerStatus::SameName);
}

#[test]
fn sources_that_agree_raise_the_confidence() {
    let all = with_all_sources(&photos().with(1, "동해시장|Donghae Market|2019").mine(), "en");
    let confidence = |sources: &[Source]| {
        let best = all.clone().with_sources(sources).unwrap().translate("동해시장").best.unwrap();
        assert_eq!((best.text.as_str(), best.source), ("Donghae Market", sources[0]));
        best.confidence.unwrap()
    };
    let both = confidence(&[Source::Photos, Source::Composed]);
    assert!(both > confidence(&[Source::Photos]) && both > confidence(&[Source::Composed]));
    assert!(all.with_sources(&[]).is_err());
}

#[test]
fn an_evaluation_shows_each_source_apart() {
    let gold = [("晴灣 Sunny Cove", "Sunny Cove"), ("달빛로", "Dalbit-ro"), ("愛河", "Love River")];
    let gold =
        gold.map(|(name, right)| GoldName { place: name.into(), accepted: vec![right.into()] });
    let evaluation = with_all_sources(&namesakes().mine(), "en").evaluate(&gold).unwrap();
    let rows = evaluation.methods.iter().filter(|row| row.group == "By source");
    let answered: Vec<_> = rows.map(|row| (row.label.as_str(), row.figures.answered)).collect();
    let expected = [
        ("gazetteer", 0),
        ("name", 1),
        ("atlas", 0),
        ("photos", 1),
        ("composed", 1),
        ("all sources", 3),
    ];
    assert_eq!(answered, expected);
}
