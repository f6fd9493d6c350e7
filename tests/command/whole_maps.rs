//! `translate world`, and the names that a map already has.

use serde_json::{Value, json};

use crate::harness::Sandbox;

/// The properties of each feature, once translated.
fn translated(features: &[Value], options: &[&str]) -> Vec<Value> {
    let geometry = json!({"type": "Point", "coordinates": [121.5, 31.2]});
    let feature =
        |properties| json!({"type": "Feature", "geometry": geometry, "properties": properties});
    let map = json!({"type": "FeatureCollection", "features": features.iter().map(feature).collect::<Vec<_>>()});
    let args = [&["translate", "world"], options].concat();
    let map = Sandbox::new().pipe(&args, map.to_string()).success().json();
    map["features"]
        .as_array()
        .unwrap()
        .iter()
        .map(|feature| feature["properties"].clone())
        .collect()
}

#[test]
fn a_map_is_translated_without_photos() {
    let names = [
        json!({"name": "白云路"}),
        json!({"name": "海湾 / Sunny Bay"}),
        json!({"name:zh": "青松路"}),
    ];
    let map = translated(&names, &["--to", "en"]);
    let column = |key: &str| map.iter().map(|one| one[key].as_str().unwrap()).collect::<Vec<_>>();
    assert_eq!(column("name:en"), ["Baiyun Road", "Sunny Bay", "Qingsong Road"]);
    assert_eq!(column("name:en:source"), ["composed", "name", "composed"]);
    assert_eq!(translated(&names, &["--to", "en", "--sources", "name,atlas"])[0], names[0]);
}

#[test]
fn a_name_under_a_kindred_key_is_kept_and_a_reading_is_not_one() {
    for (key, to) in [("name:en", "en-GB"), ("name_en", "en"), ("NAME_EN", "en")] {
        let names = [json!({"name": "白云路", key: "Cloud Way"}), json!({"name": "白云路"})];
        let map = translated(&names, &["--to", to]);
        assert_eq!((&map[0], &map[1][format!("name:{to}")]), (&names[0], &json!("Cloud Way")));
    }
    let read = [json!({"name": "Sunny Bay / 晴海湾", "name:ja-Hira": "はるみわん"})];
    assert_eq!(translated(&read, &["--to", "ja"])[0]["name:ja"], "晴海湾");
}

#[test]
fn a_name_that_geolect_added_is_replaced_and_not_learnt_from() {
    let added = json!({"name": "白云路", "name:en": "Wrong Way", "name:en:source": "composed"});
    let map = translated(&[added, json!({"name": "白云路"})], &["--to", "en"]);
    assert_eq!([&map[0]["name:en"], &map[1]["name:en"]], ["Baiyun Road"; 2]);
}

#[test]
fn the_names_language_can_be_stated_and_a_bad_source_is_refused() {
    let run = |options: &[&str]| {
        Sandbox::new()
            .run(&[&["translate", "world", "--to", "en", "--name", "大安街"], options].concat())
    };
    assert_eq!(run(&["--from", "yue"]).column("best_guess"), ["Tai On Street"]);
    assert_eq!(run(&["--from", "zh"]).column("best_guess"), ["Da'an Street"]);
    run(&["--sources", "atlas,guess"]).fails(2, "\"guess\" is not gazetteer");
    run(&["--sources", "atlas", "--method", "paper"]).fails(2, "need --method ranked");
}

#[test]
fn the_world_can_be_evaluated() {
    let sandbox = Sandbox::new().file("gold.csv", "name,accepted\n달빛로,Dalbit-ro\n");
    let table = sandbox.run(&["eval", "world", "gold.csv", "--to", "en"]).success().stdout;
    let row = table.lines().find(|line| line.contains("composed")).unwrap();
    assert_eq!(row.split_whitespace().collect::<Vec<_>>()[1..3], ["1.000", "1.000"]);
}
