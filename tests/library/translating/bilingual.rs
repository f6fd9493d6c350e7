//! Names as mappers write them.

use super::*;

#[test]
fn the_half_in_the_target_language_is_the_translation() {
    for (name, language, half) in [
        ("尖沙咀 Tsim Sha Tsui", "en", "Tsim Sha Tsui"),
        ("尖沙咀 Tsim Sha Tsui", "zh", "尖沙咀"),
        ("第8座 Block 8", "en", "Block 8"),
        (
            "海濱線 Shore Line (東灣 East Bay → 西灣 West Bay)",
            "en",
            "Shore Line (East Bay → West Bay)",
        ),
        ("Παλιό Λιμάνι / Old Harbour", "en", "Old Harbour"),
        ("Old Harbour;Παλιό Λιμάνι", "el", "Παλιό Λιμάνι"),
        ("Rue du Moulin - Molenstraat", "fr", "Rue du Moulin"),
        ("Rue du Moulin - Molenstraat", "nl", "Molenstraat"),
    ] {
        let answer = world(language).translate(name);
        assert_eq!(answer.translation(), Some(half), "{answer:?}");
        assert_eq!(answer.best.unwrap().source, Source::Name);
    }
}

#[test]
fn a_foreign_word_in_a_name_is_not_its_other_half() {
    for name in ["羽田空港 Terminal 2", "渋谷 PARCO", "Gap 渋谷店", "JR東日本", "Кафе Bon"]
    {
        let best = world("en").translate(name).best.unwrap();
        assert!(best.source != Source::Name || best.confidence.unwrap() < 0.6, "{best:?}");
    }
    assert_eq!(
        translation(&world("fr").with_sources(&[Source::Name]).unwrap(), "女王頭 The Queen's Head"),
        None
    );
}

#[test]
fn each_of_a_list_of_names_is_looked_up() {
    let english = photos()
        .with(4, "Großer Garten|Great Garden")
        .with(4, "Alte Brücke|Old Bridge")
        .with(4, "姫路城|Himeji Castle")
        .into("en");
    for name in [
        "Großer Garten;Wulka zahroda",
        "Wulka zahroda / Großer Garten",
        "Großer Garten - Wulka zahroda",
    ] {
        assert_eq!(translation(&english, name).as_deref(), Some("Great Garden"), "{name}");
    }
    assert_eq!(translation(&english, "姫路城（ひめじじょう）").unwrap(), "Himeji Castle");
    assert_eq!(translation(&english, "Großer Garten - Alte Brücke"), None);
}
