//! Known translations, and translators cut down to theirs.

use geolect::{AnswerStatus, GazetteerEntry, PaperOptions, TranslationMethod};

use super::*;

pub fn entry(
    name: &str,
    language: &str,
    translation: &str,
    location: Option<LatLon>,
) -> GazetteerEntry {
    let (name, translation) = (name.into(), translation.into());
    GazetteerEntry { name, language: language.parse().unwrap(), translation, location }
}

fn with_gazetteer(entries: impl IntoIterator<Item = GazetteerEntry>) -> TagTranslator {
    TagTranslator::miner().gazetteer(entries).mine(namesakes().0).unwrap()
}

#[test]
fn a_gazetteer_entry_wins_and_the_photos_answer_is_a_runner_up() {
    let translator = with_gazetteer([
        entry("爱河", "en", "Ai River", None),
        entry("愛河", "de", "Liebesfluss", None),
    ]);
    let answer = target(&translator, "en").translate("愛河");
    let best = answer.best.unwrap();
    assert_eq!(
        (best.text.as_str(), best.source, best.confidence),
        ("Ai River", Source::Gazetteer, Some(1.0))
    );
    assert_eq!(answer.runners_up[0].text, "Love River");
}

#[test]
fn a_gazetteer_answers_for_a_name_without_photos_in_its_own_language_only() {
    let translator = with_gazetteer([
        entry("貓空", "en", "Maokong", None),
        entry("Maokong", "zh-Hant", "貓空", None),
    ]);
    assert_eq!(translation(&target(&translator, "en-GB"), "貓空").unwrap(), "Maokong");
    assert_eq!(translation(&target(&translator, "fr"), "貓空"), None);
    assert_eq!(translation(&target(&translator, "zh-Hans"), "Maokong"), None);
}

#[test]
fn an_entry_with_a_position_leaves_distant_namesakes_alone() {
    let english = namesakes().into("en").with_gazetteer([entry(
        "龍山寺",
        "en",
        "Mengjia Temple",
        at(TAIPEI),
    )]);
    assert_eq!(english.translate_at("龍山寺", at(TAIPEI)).translation(), Some("Mengjia Temple"));
    assert_eq!(
        english.translate_at("龍山寺", at(LUKANG)).translation(),
        Some("Lukang Longshan Temple")
    );
}

#[test]
fn namesakes_in_a_gazetteer_need_a_position() {
    let entries =
        [entry("貓空", "en", "North", at(TAIPEI)), entry("貓空", "en", "South", at(KAOHSIUNG))];
    let english = target(&with_gazetteer(entries), "en");
    assert_eq!(english.translate("貓空").status, AnswerStatus::TooUncertain);
    assert_eq!(english.translate_at("貓空", at(KAOHSIUNG)).translation(), Some("South"));
}

#[test]
fn a_cut_down_translator_gives_the_same_confident_answers() {
    let full = target(&with_gazetteer([entry("貓空", "en", "Maokong", None)]), "en");
    let small = full.cut_down(1).unwrap();
    let reloaded = target(&TagTranslator::from_bytes(small.as_bytes().to_vec()).unwrap(), "en");
    for name in ["愛河", "龍山寺", "貓空", "剝皮寮"] {
        for location in [None, at(TAIPEI), at(LUKANG), at(KAOHSIUNG)] {
            let [expected, actual] =
                [&full, &reloaded].map(|target| target.translate_at(name, location));
            assert_eq!(actual.translation(), expected.translation(), "{name} at {location:?}");
        }
    }
    let [expected, actual] =
        [&full, &reloaded].map(|target| target.translate("愛河").best.unwrap());
    assert_eq!(actual.evidence, expected.evidence);
    assert!((actual.confidence.unwrap() - expected.confidence.unwrap()).abs() < 1e-5);
}

#[test]
fn a_cut_down_translator_holds_no_other_tag_and_says_what_it_cannot_do() {
    let small = namesakes().into("en").cut_down(1).unwrap();
    assert!(!String::from_utf8_lossy(small.as_bytes()).contains("incense"));
    let other_language = small.target("ja".parse().unwrap(), &[]).unwrap_err();
    assert!(other_language.to_string().contains("cut down to en"));
    assert!(target(&small, "en").with_method(TranslationMethod::Paper(PaperOptions::FB)).is_err());
}

#[test]
fn a_cut_down_translator_holds_only_what_is_listed() {
    // Without a position the two temples tie, so the name has no answer but at each place.
    let photos = namesakes().with_at(2, "龍山寺|Lukang Longshan Temple|incense", LUKANG);
    let full = with_all_sources(&photos.mine(), "en");
    let (listed, small) = (full.confident_pairs(1).unwrap(), full.cut_down(1).unwrap());
    let mut names: Vec<&str> = listed.iter().map(|found| found.name.as_str()).collect();
    names.dedup();
    assert_eq!(small.info().tags, names.len() as u64);
    let small = with_all_sources(&small, "en");
    for (position, temple) in
        [(TAIPEI, "Bangka Longshan Temple"), (LUKANG, "Lukang Longshan Temple")]
    {
        assert_eq!(small.translate_at("龍山寺", at(position)).translation(), Some(temple));
        assert!(listed.iter().any(|found| found.answer.translation() == Some(temple)));
    }
    assert_eq!(small.translate("白云路").status, AnswerStatus::UnknownName);
}

#[test]
fn a_cut_down_translator_does_not_say_where_one_person_was() {
    let cut =
        |home| photos().with_at(1, "十分車站|Shifen Station", home).into("en").cut_down(1).unwrap();
    let small = cut((25.041, 121.775));
    assert_eq!(small.as_bytes(), cut((24.95, 121.68)).as_bytes());
    let english = target(&small, "en");
    assert_eq!(
        english.translate_at("十分車站", at((25.041, 121.775))).translation(),
        Some("Shifen Station")
    );
    assert_eq!(english.translate_at("十分車站", at(KAOHSIUNG)).translation(), None);
}

#[test]
fn an_entry_serves_the_tags_whose_script_it_is_in() {
    for (given, text, to, serves) in [
        ("en", "Maokong", "en-GB", true),
        ("zh-Hant", "貓空", "zh-TW", true),
        ("zh-Hans", "猫空", "zh-TW", false),
        ("ja-Hira", "まおこん", "ja", false),
        ("ja-Latn", "Maokon", "ja", false),
        ("sr-Latn", "Maokong", "sr-ME", true),
        ("sr", "Маоконг", "sr-ME", false),
        ("pa", "ਮਾਓਕਾਂਗ", "pa-PK", false),
    ] {
        let target = target(&with_gazetteer([entry("Qwerty", given, text, None)]), to);
        assert_eq!(translation(&target, "Qwerty").is_some(), serves, "{given} for {to}");
    }
}
