//! The source `atlas`, which gives only names that are stated for the target language.

use geolect::AnswerStatus;

use super::*;

fn atlas(language: &str) -> Target {
    world(language).with_sources(&[Source::Atlas]).unwrap()
}

/// Each row is a name, its position, a language and the name's translation.
fn assert_translates(rows: &[(&str, (f64, f64), &str, &str)]) {
    for &(name, position, language, expected) in rows {
        let answer = atlas(language).translate_at(name, at(position));
        assert_eq!(answer.translation(), Some(expected), "{name}: {answer:?}");
    }
}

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

#[test]
fn the_atlas_answers_only_for_the_place_at_the_position() {
    let german = world("de");
    assert_eq!(german.translate_at("Milano", at((45.46, 9.19))).translation(), Some("Mailand"));
    assert_eq!(german.translate_at("Milano", at((51.05, 13.74))).translation(), None);
}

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
fn a_town_gets_the_name_that_it_has_today() {
    assert_translates(&[
        ("Донецьк", (48.02, 37.8), "en", "Donetsk"),
        ("Варна", (43.22, 27.92), "en", "Varna"),
        ("Волгоград", (48.72, 44.5), "en", "Volgograd"),
        ("厦门", (24.48, 118.08), "en", "Xiamen"),
        ("Астана", (51.18, 71.45), "en", "Astana"),
    ]);
    // The Japanese name that GeoNames tags is the former one, Nur-Sultan.
    assert_eq!(atlas("ja").translate_at("Astana", at((51.18, 71.45))).best, None);
}

#[test]
fn a_town_is_not_translated_as_its_country() {
    assert_translates(&[
        ("تونس", (36.82, 10.17), "en", "Tunis"),
        ("تونس", (34.0, 9.5), "en", "Tunisia"),
        ("Brasília", (-15.78, -47.93), "ja", "ブラジリア"),
        ("México", (19.43, -99.13), "en", "Mexico City"),
    ]);
}

#[test]
fn english_never_stands_in_for_another_language_or_script() {
    for language in ["sr-Latn", "sw", "ru-Latn", "ja-Latn", "en-Cyrl"] {
        let answer = atlas(language).translate_at("Београд", at((44.8, 20.47)));
        assert_eq!(answer.best, None, "{language}");
    }
}

#[test]
fn a_famous_feature_is_translated_with_its_generic_word() {
    assert_translates(&[
        ("Bodensee", (47.6, 9.4), "en", "Lake Constance"),
        ("黄河", (35.5, 110.4), "en", "Yellow River"),
        ("Eiffel Tower", (48.858, 2.294), "fr", "Tour Eiffel"),
    ]);
}

#[test]
fn the_answer_has_a_title_only_if_the_name_has() {
    assert_translates(&[
        ("Kagoshima", (31.57, 130.55), "ja", "鹿児島"),
        ("鹿児島市", (31.57, 130.55), "zh", "鹿儿岛市"),
        ("Hong Kong", (22.45, 114.1), "de", "Hongkong"),
    ]);
}

#[test]
fn a_name_is_found_without_its_accents() {
    let answer = atlas("en").translate_at("Hafnarfjordur", at((64.07, -21.95)));
    assert_eq!(answer.translation(), Some("Hafnarfjörður"));
}

#[test]
fn an_english_word_is_a_foreign_name_only_at_its_place_or_in_its_language() {
    let english = atlas("en");
    assert_eq!(english.translate("Island").best, None);
    assert_eq!(english.translate_at("Island", at((64.9, -18.6))).translation(), Some("Iceland"));
    let from_german = english.with_names_in("de".parse().unwrap());
    assert_eq!(translation(&from_german, "Island").unwrap(), "Iceland");
}

#[test]
fn a_tag_that_is_used_far_from_a_lesser_place_does_not_mean_it() {
    let tagged_at = |position| {
        let translator = photos().with_at(3, "zug|2019", position).mine();
        translation(&with_all_sources(&translator, "fr"), "zug")
    };
    assert_eq!(tagged_at((47.17, 8.52)).unwrap(), "Zoug");
    assert_eq!(tagged_at((51.05, 13.74)), None);
}

#[test]
fn the_shorter_name_that_people_type_wins() {
    let translator = photos().with_at(6, "长城|Great Wall", (40.36, 116.02)).mine();
    assert_eq!(translation(&atlas("en"), "长城").unwrap(), "Great Wall of China");
    assert_eq!(translation(&with_all_sources(&translator, "en"), "长城").unwrap(), "Great Wall");
}
