//! Equivalent spellings match, and the output keeps the best one.

use geolect::AnswerStatus;
use unicode_normalization::UnicodeNormalization;

use super::*;

#[test]
fn equivalent_spellings_of_a_name_get_the_same_answer() {
    let target = photos()
        .with(3, "Großer Garten|Great Garden")
        .with(3, "Château d'Eau|Water Castle")
        .with(3, "Hafnarfjörður|Harbour Fjord")
        .with(3, "경복궁|Gyeongbokgung")
        .with(3, "龍山寺|Longshan Temple")
        .with(3, "スカイツリー|Skytree")
        .with(3, "കൊല്ലം|Kollam")
        .into("en");
    let decomposed: String = "경복궁".nfd().collect();
    for (name, spelling) in [
        ("Großer Garten", " GROSSER, garten"),
        ("Château d'Eau", "chateaudeau"),
        ("Hafnarfjörður", "Hafnarfjordur"),
        ("경복궁", &decomposed),
        ("龍山寺", "龙山寺"),
        ("スカイツリー", "ｽｶｲﾂﾘｰ"),
        ("കൊല്ലം", "കൊല്\u{200d}ലം"),
    ] {
        assert_eq!(target.translate(name).best.unwrap().evidence.photos, 3);
        assert_eq!(target.translate(spelling), target.translate(name), "{spelling}");
    }
}

#[test]
fn variant_spellings_of_a_name_are_found_either_way() {
    for pair in [
        ["قلعة الدين", "قلعه الدىن"],
        ["फ़तेहपुर", "फतेहपुर"],
        ["市ヶ谷", "市ケ谷"],
        ["丸の内", "丸ノ内"],
        ["Кам'янець", "Камʼянець"],
        ["Neukölln Rathaus", "Neukoelln Rathaus"],
        ["Hauptstraße", "Hauptstr."],
        ["Müller & Söhne™", "Müller &amp; Söhne"],
    ] {
        for [tagged, asked] in [pair, [pair[1], pair[0]]] {
            let target = photos().with(3, &format!("{tagged}|Old Mill")).into("en");
            assert_eq!(target.translate(asked).best.unwrap().evidence.photos, 3, "{asked}");
        }
        let both = photos().with(3, &format!("{}|Old Mill", pair[0]));
        let target = both.with(2, &format!("{}|Old Mill", pair[1])).into("en");
        assert_eq!(target.translate(pair[1]).best.unwrap().evidence.photos, 5, "{pair:?}");
    }
}

#[test]
fn an_e_after_a_vowel_is_an_umlaut_only_where_one_was_written() {
    let target = photos().with(3, "Yun Long|雲龍").into("zh");
    assert_eq!(target.translate("Yuen Long").status, AnswerStatus::UnknownName);
}

#[test]
fn marks_that_make_another_word_are_not_merged() {
    let target = photos().with(3, "カス|Kasu").with(3, "दिल्ली|Dilli").into("en");
    assert_eq!(target.translate("ガス").status, AnswerStatus::UnknownName);
    assert_eq!(target.translate("दल्ल").status, AnswerStatus::UnknownName);
}

#[test]
fn the_output_is_the_best_written_form_with_the_evidence_of_all() {
    let photos = photos()
        .with(20, "紫禁城|forbiddencity")
        .with(2, "紫禁城|FORBIDDEN CITY")
        .with(1, "紫禁城|#Forbidden City");
    let best = photos.into("en").translate("紫禁城").best.unwrap();
    assert_eq!((best.text.as_str(), best.evidence.photos), ("Forbidden City", 23));
}

#[test]
fn one_odd_spelling_does_not_displace_the_usual_one() {
    let target = photos()
        .with(20, "南京|Nanjing")
        .with(1, "南京|Nan Jing")
        .with(1, "南京|Nánjīng")
        .into("en");
    assert_eq!(translation(&target, "南京").unwrap(), "Nanjing");
}

#[test]
fn the_output_keeps_accents_and_joiners() {
    let translator =
        photos().with(3, "サンパウロ|São Paulo").with(3, "Kollam|കൊല്\u{200d}ലം").mine();
    assert_eq!(translation(&target(&translator, "pt"), "サンパウロ").unwrap(), "São Paulo");
    assert_eq!(translation(&target(&translator, "ml"), "Kollam").unwrap(), "കൊല്\u{200d}ലം");
}

#[test]
fn the_script_subtag_is_honoured() {
    let translator = photos()
        .with(5, "Longshan Temple|龍山寺")
        .with(1, "Longshan Temple|龙山寺")
        .with(3, "Love River|愛河")
        .with(3, "ベオグラード|Београд|Beograd")
        .mine();
    let into = |language, name| translation(&target(&translator, language), name);
    assert_eq!(into("zh-Hans", "Longshan Temple").unwrap(), "龙山寺");
    assert_eq!(into("zh-Hant", "Longshan Temple").unwrap(), "龍山寺");
    assert_eq!(into("zh-TW", "龙山寺").unwrap(), "龍山寺");
    assert_eq!(into("zh-CN", "Love River"), None);
    assert_eq!(into("zh", "Love River").unwrap(), "愛河");
    assert_eq!(into("sr", "ベオグラード").unwrap(), "Београд");
    assert_eq!(into("sr-Latn", "ベオグラード").unwrap(), "Beograd");
}

#[test]
fn a_name_with_its_romanisation_in_brackets_is_found() {
    let target =
        photos().with(3, "東京タワー|Tokyo Tower").with(3, "Frankfurt|Frankfort").into("en");
    for name in ["東京タワー (Tōkyō Tawā)", "東京タワー（Tokyo Tawa）", "Tokyo Tawa (東京タワー)"]
    {
        assert_eq!(translation(&target, name).as_deref(), Some("Tokyo Tower"), "{name}");
    }
    assert_eq!(target.translate("Frankfurt (Oder)").status, AnswerStatus::UnknownName);
}
