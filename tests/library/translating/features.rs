//! What a feature's tags and a map's other features say of a name. The maps are invented.

use geolect::Feature;

use super::*;

/// `tags` are `key=value`, joined by `|`.
fn feature(name: &str, tags: &str) -> Feature {
    Feature::new(name.into(), tags.split('|').filter_map(|tag| tag.split_once('=')))
}

fn target_for(map: &[Feature], from: &str, to: &str) -> Target {
    world(to).with_names_in(from.parse().unwrap()).with_map(map)
}

fn guess(target: &Target, name: &str, tags: &str) -> String {
    target.translate_feature(&feature(name, tags)).best.map(|it| it.text).unwrap_or_default()
}

#[test]
fn a_features_own_reading_wins() {
    for (from, name, tags, expected) in [
        ("ja", "日本橋駅", "name:ja-Hira=にっぽんばしえき", "Nipponbashi Station"),
        ("ja", "三田", "name:ja_rm=Sanda", "Sanda"),
        ("ja", "三田", "name:ja-Latn=Mita", "Mita"),
        ("zh", "虹莘路", "name:zh-Latn-pinyin=Hóngxīn Lù", "Hongxin Road"),
        ("el", "Έμπωνας", "int_name=Embonas", "Embonas"),
    ] {
        let answer = target_for(&[], from, "en").translate_feature(&feature(name, tags));
        assert_eq!(answer.translation(), Some(expected));
    }
}

#[test]
fn a_pronunciation_is_not_a_translation() {
    assert_eq!(guess(&target_for(&[], "bg", "en"), "Ямбол", "name:en-fonipa=ˈjambɔl"), "Yambol");
}

#[test]
fn the_kind_chooses_the_generic_word() {
    let english = target_for(&[], "zh", "en");
    assert_eq!(guess(&english, "安康里", "place=village"), "Ankang Village");
    assert_eq!(guess(&english, "安康里", "highway=residential"), "Ankang Lane");
}

#[test]
fn only_a_feature_of_the_same_kind_lends_its_name_and_never_with_certainty() {
    let map = [
        feature("النور", "amenity=place_of_worship|name:en=Al Nour Mosque"),
        feature("الفجر", "shop=bakery|name:en=مخبز"),
    ];
    let english = target_for(&map, "ar", "en");
    let lent = english.translate_feature(&feature("النور", "amenity=place_of_worship"));
    assert_eq!(lent.translation(), Some("Al Nour Mosque"));
    assert!(lent.best.unwrap().confidence.unwrap() < 0.95);
    assert!(!guess(&english, "النور", "shop=supermarket").contains("Mosque"));
    assert_ne!(guess(&english, "الفجر", "shop=bakery"), "مخبز");
}

/// Every name of two syllables, with the translation that `frame` gives it.
fn map_of(syllables: &[(&str, &str)], frames: [&str; 2], tags: &str) -> Vec<Feature> {
    let pairs = syllables.iter().flat_map(|a| syllables.iter().map(move |b| (a, b)));
    let one = |(a, b): (&(&str, &str), &(&str, &str))| {
        let name = frames[0].replace('*', &[a.0, &b.0.to_lowercase()].concat());
        let english = frames[1].replace('*', &[a.1, &b.1.to_lowercase()].concat());
        feature(&name, &format!("{tags}|name:en={english}"))
    };
    pairs.map(one).collect()
}

const SYLLABLES: [(&str, &str); 6] =
    [("Ка", "Ka"), ("Ло", "Lo"), ("Ми", "Mi"), ("Ну", "Nu"), ("Ра", "Ra"), ("То", "To")];

#[test]
fn a_style_of_stations_is_kept_to_stations() {
    let map = map_of(&SYLLABLES, ["*", "* railway station"], "railway=station");
    let english = target_for(&map, "ru", "en");
    assert_eq!(guess(&english, "Анки", "railway=station"), "Anki railway station");
    assert_eq!(guess(&english, "Анки", "shop=carpet"), "Anki");
}

#[test]
fn numbers_and_latin_letters_are_never_changed() {
    let ward = |n| feature(&format!("Phường {n}"), &format!("place=suburb|name:en=Ward {n}"));
    let wards: Vec<_> = (20..60).map(ward).collect();
    assert_eq!(guess(&target_for(&wards, "vi", "en"), "Phường 14", "place=suburb"), "Ward 14");

    let respelt = [("Ko", "Co"), ("Ka", "Ca"), ("Ku", "Cu"), ("Ri", "Ri"), ("La", "La")];
    let english = target_for(&map_of(&respelt, ["*", "*"], "place=village"), "de", "en");
    assert_eq!(english.translate_feature(&feature("Kokari", "place=village")).translation(), None);
}

#[test]
fn a_name_that_geolect_added_is_neither_kept_nor_learnt_from() {
    let added = feature("Ямбол", "name:en=Jambol|name:en:source=composed");
    let english = target_for(std::slice::from_ref(&added), "bg", "en");
    assert_eq!(english.translate_feature(&added).translation(), Some("Yambol"));
}

#[test]
fn a_map_is_measured_on_the_half_that_is_hidden() {
    let english = target_for(&[], "ru", "en");
    let measured = english.evaluate_map(&map_of(&SYLLABLES, ["улица *", "* Street"], "")).unwrap();
    assert_eq!((measured.answerable, measured.curve[0].figures.recall), (18, 1.0));
    // No rule could give these, so any that came back would have been seen.
    let numbered = |n| feature(&format!("дом {n}"), &format!("name:en=House {}", n * 7919));
    let measured = english.evaluate_map(&(1..60).map(numbered).collect::<Vec<_>>()).unwrap();
    assert_eq!(measured.curve[0].figures.recall, 0.0);
    assert!(english.evaluate_map(&[feature("Ямбол", "")]).is_err());
}

#[test]
fn each_branch_of_a_large_chain_takes_the_name_that_its_neighbours_have() {
    let branch = |n: u32| {
        let location = at((30.0 + f64::from(n / 100) / 10.0, 100.0 + f64::from(n % 100) / 10.0));
        let english = if n < 5000 { "South Mart" } else { "North Mart" };
        let tags = [("shop", "convenience"), ("name:en", if n % 2 == 1 { english } else { "" })];
        Feature::new(geolect::PlaceName { name: "好又多".into(), location }, tags)
    };
    let map: Vec<_> = (0..10_000).map(branch).collect();
    let answers = target_for(&map, "zh", "en").translate_features(&map, 1).unwrap();
    assert!(answers[..4800].iter().all(|it| it.translation() == Some("South Mart")));
    assert!(answers[5200..].iter().all(|it| it.translation() == Some("North Mart")));
}

#[test]
fn photos_without_an_author_never_show_where_they_were_taken() {
    let photo = |n| Photo {
        tags: vec!["愛河".into(), "Love River".into(), format!("day {n}")],
        location: at(KAOHSIUNG),
        author: None,
    };
    for (anonymous, owners) in [(false, 1), (true, 6)] {
        let mined = TagTranslator::miner().anonymous(anonymous).mine((0..6).map(photo)).unwrap();
        assert_eq!(mined.info().owners, owners);
        let loaded = TagTranslator::from_bytes(mined.as_bytes().to_vec()).unwrap();
        let shipped = target(&loaded, "en").cut_down(1).unwrap();
        let found = target(&shipped, "en").confident_pairs(1).unwrap();
        assert!(found[0].location.unwrap().distance_km(at(KAOHSIUNG).unwrap()) > 5.0);
    }
}
