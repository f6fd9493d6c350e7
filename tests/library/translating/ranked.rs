//! The default method.

use geolect::{AnswerStatus, PlaceName};

use super::*;

/// One photo by one owner, so that counts cannot help. The right tag is not beside the name.
#[track_caller]
fn assert_picked_from_one_photo(pairs: &[(&str, &str)], others: &str, language: &str) {
    for (name, right) in pairs {
        let target = photos().with(1, &format!("{name}|2019|{others}|{right}")).into(language);
        let answer = target.translate(name);
        assert_eq!(answer.translation(), Some(*right), "{answer:#?}");
    }
}

const NOISE: &str = "holiday|Nikon|Blue Lagoon|autumn leaves";

#[test]
fn kanji_are_read_as_japanese() {
    let pairs = [
        ("東京", "Tokyo"),
        ("渋谷", "Shibuya"),
        ("北海道", "Hokkaido"),
        ("丸の内", "Marunouchi"),
        ("代々木公園", "Yoyogi Park"),
        ("姫路城", "Himeji Castle"),
    ];
    assert_picked_from_one_photo(&pairs, &format!("{NOISE}|Osaka"), "en");
}

#[test]
fn kana_match_the_words_that_they_borrow() {
    let pairs = [
        ("さっぽろ", "Sapporo"),
        ("ディズニーランド", "Disneyland"),
        ("レインボーブリッジ", "Rainbow Bridge"),
    ];
    assert_picked_from_one_photo(&pairs, NOISE, "en");
}

#[test]
fn hangul_matches_old_and_new_romanisations() {
    let pairs = [
        ("종로", "Jongno"),
        ("독립문", "Dongnimmun"),
        ("부산", "Pusan"),
        ("해운대해수욕장", "Haeundae Beach"),
        ("설악산", "Mount Seorak"),
    ];
    assert_picked_from_one_photo(&pairs, NOISE, "en");
}

#[test]
fn chinese_matches_mandarin_cantonese_and_meaning() {
    let pairs =
        [("十分車站", "Shifen Station"), ("油麻地", "Yau Ma Tei"), ("象山", "Elephant Mountain")];
    assert_picked_from_one_photo(&pairs, NOISE, "en");
}

#[test]
fn other_scripts_are_romanised() {
    let pairs =
        [("Новосибирск", "Novosibirsk"), ("Красная площадь", "Red Square"), ("Ναύπλιο", "Nafplio")];
    assert_picked_from_one_photo(&pairs, NOISE, "en");
}

#[test]
fn it_translates_out_of_english_too() {
    assert_picked_from_one_photo(
        &[("Himeji Castle", "姫路城"), ("Sapporo", "さっぽろ")],
        "旅行|カメラ",
        "ja",
    );
    assert_picked_from_one_photo(&[("Haeundae Beach", "해운대해수욕장")], "여행|맛집", "ko");
    assert_picked_from_one_photo(&[("明洞", "명동")], "여행|맛집", "ko");
}

#[test]
fn languages_that_share_a_script_are_told_apart() {
    let translator =
        photos().with(4, "Ponte Vecchio|Pont Vieux|Old Bridge|Alte Brücke|sunset").mine();
    assert_eq!(translation(&target(&translator, "en"), "Ponte Vecchio").unwrap(), "Old Bridge");
    assert_eq!(translation(&target(&translator, "de"), "Old Bridge").unwrap(), "Alte Brücke");
}

#[test]
fn many_owners_establish_a_name_that_sounds_and_means_nothing_alike() {
    let target = photos().with(8, "兔子餐廳|To House|food").with(30, "food|travel").into("en");
    assert_eq!(translation(&target, "兔子餐廳").unwrap(), "To House");
}

#[test]
fn one_owners_many_uploads_are_one_opinion() {
    let mut photos =
        photos().with(300, "剝皮寮|canon|My Summer Trip|friends").with(3, "剝皮寮|Bopiliao");
    photos.0[..300].iter_mut().for_each(|photo| photo.author = Some("one owner".into()));
    let answer = photos.into("en").translate("剝皮寮");
    assert_eq!(answer.translation(), Some("Bopiliao"));
    let evidence = answer.runners_up[0].evidence;
    assert_eq!((evidence.photos, evidence.owners), (300, 1));
}

#[test]
fn an_unrelated_title_is_not_taken_for_a_translation() {
    let target = photos().with(1, "剝皮寮|2019|Best Day Ever|friends|rain").into("en");
    let answer = target.translate("剝皮寮");
    assert_eq!((answer.status, answer.translation()), (AnswerStatus::TooUncertain, None));
    assert!(target.with_min_confidence(0.0).unwrap().translate("剝皮寮").translation().is_some());
}

#[test]
fn a_part_of_the_name_is_not_its_translation() {
    let target = photos()
        .with(6, "Hofkirche|church")
        .with(6, "Elbbrücke|bridge")
        .with(4, "姫路城|Himeji")
        .with(9, "姫路|Himeji")
        .into("en");
    assert_eq!(translation(&target, "Hofkirche"), None);
    assert_eq!(translation(&target, "Elbbrücke"), None);
    assert_eq!(translation(&target, "姫路城"), None);
    assert_eq!(translation(&target, "姫路").unwrap(), "Himeji");
}

#[test]
fn a_tag_goes_to_the_name_with_the_best_claim() {
    let target = photos().with(2, "剝皮寮|Longshan Temple|龍山寺").into("en");
    assert_eq!(translation(&target, "龍山寺").unwrap(), "Longshan Temple");
    assert_eq!(translation(&target, "剝皮寮"), None);
}

#[test]
fn a_name_in_the_target_language_is_left_alone() {
    let translator =
        photos().with(5, "해운대|해운대맛집|Haeundae").with(5, "Love River|Night Market").mine();
    assert_eq!(target(&translator, "ko").translate("해운대").status, AnswerStatus::SameName);
    assert_eq!(target(&translator, "en").translate("Love River").status, AnswerStatus::SameName);
}

#[test]
fn the_position_decides_between_namesakes() {
    let target = namesakes().into("en");
    let near = |position| target.translate_at("龍山寺", at(position));
    assert_eq!(near(TAIPEI).translation(), Some("Bangka Longshan Temple"));
    let lukang = near(LUKANG);
    assert_eq!(lukang.translation(), Some("Lukang Longshan Temple"));
    let incense = &lukang.runners_up[0];
    assert_eq!((incense.text.as_str(), incense.evidence.photos), ("incense", 4));
    assert_eq!(lukang.best.unwrap().evidence.distance_km, Some(0.0));
    assert_eq!(near(KAOHSIUNG).status, AnswerStatus::NoCandidate);
}

#[test]
fn photos_on_both_sides_of_the_antimeridian_are_one_place() {
    let photos = photos().with_at(2, "タベウニ|Taveuni", (-16.8, 179.996)).with_at(
        3,
        "タベウニ|Taveuni",
        (-16.8, -179.996),
    );
    let best = photos.into("en").translate_at("タベウニ", at((-16.8, 180.0))).best.unwrap();
    assert_eq!(best.evidence.photos, 5);
}

#[test]
fn every_confident_pair_is_listed_with_its_place() {
    let found = namesakes().into("en").confident_pairs(1).unwrap();
    let river = found.iter().find(|found| found.name == "愛河").unwrap();
    assert_eq!(river.answer.translation(), Some("Love River"));
    assert!(river.location.unwrap().distance_km(at(KAOHSIUNG).unwrap()) < 0.4);
    assert!(
        found.iter().all(|found| !found.name.is_ascii() && found.name != "剝皮寮"),
        "{found:#?}"
    );
}

#[test]
fn a_batch_on_many_threads_answers_as_single_calls_do() {
    let names: Vec<PlaceName> =
        ["愛河", "龍山寺", "剝皮寮", "貓空"].repeat(100).into_iter().map(Into::into).collect();
    let single = namesakes().into("en");
    let expected: Vec<_> = names.iter().map(|place| single.translate(&place.name)).collect();
    assert_eq!(namesakes().into("en").translate_batch(&names, 4).unwrap(), expected);
}

#[test]
fn an_answer_does_not_depend_on_the_names_asked_before() {
    const KYOTO: (f64, f64) = (35.0, 135.77);
    let translator = namesakes()
        .with_at(2, "清水寺|Kiyomizu|night", KYOTO)
        .with_at(2, "清水寺|Qingshui|night", TAIPEI)
        .with_at(1, "清水寺|night", KAOHSIUNG)
        .mine();
    let shared = target(&translator, "en");
    for name in ["清水寺", "剝皮寮", "愛河", "龍山寺"] {
        for place in [at(KYOTO), at(TAIPEI), at(KAOHSIUNG), None] {
            let alone = target(&translator, "en").translate_at(name, place);
            assert_eq!(shared.translate_at(name, place), alone, "{name} at {place:?}");
        }
    }
}

#[test]
fn a_name_on_every_photo_keeps_its_translations_in_each_script() {
    let crowd = (0..3000).fold(photos(), |photos, n| photos.with(2, &format!("東京|tag {n}")));
    let translator = crowd.with(1, "東京|Токио").with(400, "東京|Tokyo").mine();
    for (language, text) in [("en", "Tokyo"), ("ru", "Токио")] {
        assert_eq!(target(&translator, language).translate("東京").best.unwrap().text, text);
    }
}

#[test]
fn another_target_needs_evidence_of_its_language() {
    let tags = "Fontana del Nettuno|Fountain of Neptune|Fuente de Neptuno|Bologna|Neptunbrunnen";
    let translator = photos().with(3, tags).mine();
    let into = |language| translation(&target(&translator, language), "Fontana del Nettuno");
    assert_eq!(into("es").unwrap(), "Fuente de Neptuno");
    assert_eq!(into("de").unwrap(), "Neptunbrunnen");
    assert_eq!([into("fr"), into("nl"), into("eu")], [None, None, None]);
}

#[test]
fn one_person_is_never_all_but_certain() {
    let best = photos().with(1, "十分車站|Shifen Station").into("en").translate("十分車站").best;
    assert!(best.unwrap().confidence.unwrap() < 0.95);
    let titles =
        photos().with(1, "荷李活道|Hollywood Road at Night").with(1, "彌敦道|Nelson Street").mine();
    for name in ["荷李活道", "彌敦道"] {
        let answer = with_all_sources(&titles, "en").translate_at(name, at((22.3, 114.17)));
        assert_eq!(answer.status, AnswerStatus::TooUncertain, "{answer:?}");
    }
}

#[test]
fn a_tag_is_made_ready_to_print() {
    for (name, tag, language, printed) in [
        ("Eiffelturm", "eiffeltower", "en", "Eiffel Tower"),
        ("エッフェル塔", "toureiffel", "fr", "Tour Eiffel"),
        ("ケンブリッジ", "cambridge", "en", "Cambridge"),
        ("Suzdal", "Су\u{301}здаль", "ru", "Суздаль"),
        ("チューリッヒ", "Zu\u{308}rich", "de", "Zürich"),
    ] {
        let best = photos().with(3, &format!("{name}|{tag}")).into(language).translate(name).best;
        assert_eq!(best.unwrap().text, printed);
    }
}
