//! `mine`, `translate`, and `eval` and `inspect` for translators.

use std::{fs, sync::LazyLock};

use serde_json::{Value, json};

use crate::harness::Sandbox;

macro_rules! sample {
    ($file:literal) => {
        concat!(env!("CARGO_MANIFEST_DIR"), "/examples/data/", $file)
    };
}

const MINE: [&str; 6] =
    ["mine", sample!("photos.csv"), "--hierarchy", sample!("hierarchy.csv"), "-o", "names"];

/// With the sample's translator as the file `names`.
fn with_translator() -> Sandbox {
    static TRANSLATOR: LazyLock<Vec<u8>> = LazyLock::new(|| {
        let sandbox = Sandbox::new();
        sandbox.run(&MINE).success();
        sandbox.bytes("names")
    });
    Sandbox::new().file("names", &*TRANSLATOR)
}

const SAMPLE_TRANSLATIONS: [&str; 9] = [
    "The Queen's Head",
    "Shifen Station",
    "Longshan Temple",
    "Lukang Longshan Temple",
    "",
    "Kiyomizu-dera",
    "Gyeongbokgung Palace",
    "English Garden",
    "Maokong",
];

#[test]
fn each_name_keeps_its_row_and_gets_a_status() {
    let run = with_translator()
        .run(&["translate", "names", sample!("names.csv"), "--to", "en"])
        .success();
    assert!(run.stdout.starts_with("name,translation,confidence,status,"));
    assert_eq!(run.column("translation"), SAMPLE_TRANSLATIONS);
    let statuses = run.column("status");
    assert_eq!([&statuses[0], &statuses[4], &statuses[8]], ["ok", "too_uncertain", "ok"]);
    assert!(!run.column("best_guess")[4].is_empty());
    run.says("translated 8 of 9 names");
}

#[test]
fn evidence_and_runners_up_come_with_each_answer() {
    let photos =
        "author,tags\na,愛河|Love River|night\na,愛河|Love River\nb,爱河|loveriver\nc,貓空|纜車\n";
    let sandbox = Sandbox::new().file("photos.csv", photos);
    sandbox.run(&["mine", "photos.csv", "-o", "names"]).success();
    let run = sandbox
        .pipe(
            &["translate", "names", "--to", "en", "--sources", "photos"],
            "id,name\n007,愛河\n8,貓空\n9,\n",
        )
        .success();
    assert_eq!(run.column("id"), ["007", "8", "9"]);
    assert_eq!(run.column("status"), ["ok", "no_candidate", "unknown_name"]);
    assert_eq!([&run.column("photos")[0], &run.column("owners")[0]], ["3", "2"]);
    assert!(run.column("runners_up")[0].starts_with("night (0."));
}

#[test]
fn a_tag_that_looks_like_a_formula_stays_text() {
    let sandbox = Sandbox::new().file("photos.csv", "tags\n愛河|=Love River\n");
    sandbox.run(&["mine", "photos.csv", "-o", "names"]).success();
    let run = sandbox.run(&["translate", "names", "--to", "en", "--name", "愛河"]).success();
    assert_eq!(run.column("translation"), ["'=Love River"]);
}

#[test]
fn a_map_gains_names_and_is_otherwise_unchanged() {
    let run = with_translator()
        .run(&["translate", "names", sample!("map.geojson"), "--to", "en"])
        .success();
    let mut map = run.json();
    let mut names = Vec::new();
    for feature in map["features"].as_array_mut().unwrap() {
        let properties = feature["properties"].as_object_mut().unwrap();
        names.push(properties.get("name:en").cloned().unwrap_or_default());
        if let Some(source) = properties.remove("name:en:source") {
            assert_eq!(source, "photos");
            assert!(properties.remove("name:en:confidence").unwrap().as_f64().unwrap() >= 0.6);
            properties.remove("name:en");
        }
    }
    // The photos say "Elephant Mountain" for the sixth, but the map has a name for it.
    let expected = json!([
        "The Queen's Head",
        "Shifen Station",
        "Longshan Temple",
        "Lukang Longshan Temple",
        null,
        "Xiangshan",
        "Love River"
    ]);
    assert_eq!(Value::from(names), expected);
    assert_eq!(
        map,
        serde_json::from_slice::<Value>(&fs::read(sample!("map.geojson")).unwrap()).unwrap()
    );
}

#[test]
fn a_name_that_the_map_has_serves_its_other_features() {
    let feature =
        |properties| json!({"type": "Feature", "geometry": null, "properties": properties});
    let features =
        [feature(json!({"name": "愛河"})), feature(json!({"name": "愛河", "name:en": "Ai River"}))];
    let map = json!({"type": "FeatureCollection", "features": features}).to_string();
    let sandbox = with_translator();
    let properties = &sandbox.pipe(&["translate", "names", "--to", "en"], &map).success().json()["features"]
        [0]["properties"];
    assert_eq!([&properties["name:en"], &properties["name:en:source"]], ["Ai River", "gazetteer"]);
    let rows =
        sandbox.pipe(&["translate", "names", "--to", "en", "--format", "csv"], &map).success();
    assert_eq!(rows.column("translation"), ["Ai River", "Ai River"]);
}

#[test]
fn all_lists_places_that_no_map_has() {
    let run = with_translator().run(&["translate", "names", "--to", "en", "--all"]).success();
    let row = run.column("name").iter().position(|name| name == "士林夜市").unwrap();
    assert_eq!(run.column("translation")[row], "Shilin Night Market");
    assert_eq!(run.column("lat")[row], "25.09000");
    // It is on photos across the world, and shares one with "night".
    assert!(!run.column("name").contains(&"nikon".into()));
}

#[test]
fn the_papers_parts_have_their_switches() {
    let photos = "tags\n台灣|Taiwan\n女王頭|Taiwan\n女王頭|Taiwan|Queen's Head\n台灣|Taiwan|a\n台灣|Taiwan|b\n";
    let sandbox =
        Sandbox::new().file("photos.csv", photos).file("regions.csv", "name,parent\n台灣,\n");
    sandbox.run(&["mine", "photos.csv", "--hierarchy", "regions.csv", "-o", "names"]).success();
    let run = |options: &[&str]| {
        sandbox.run(&[&["translate", "names", "--to", "en", "--name", "女王頭"], options].concat())
    };
    assert_eq!(run(&["--method", "fb"]).column("translation"), ["Taiwan"]);
    for options in
        [&["--method", "fb", "--use-hierarchy"][..], &["--method", "sb"], &["--method", "paper"]]
    {
        assert_eq!(run(options).column("translation"), ["Queen's Head"]);
    }
    run(&["--prune"]).fails(2, "need --method");
    run(&["--method", "sb", "--min-confidence", "0.5"]).fails(2, "no confidence");
}

#[test]
fn a_gazetteer_file_wins_and_a_bad_language_in_it_is_placed() {
    let sandbox = Sandbox::new()
        .file("good.csv", "name,lang,translation\n愛河,en,Ai River\n")
        .file("bad.csv", "name,lang,translation\n愛河,en,Ai River\n象山,English,Xiangshan\n");
    sandbox.run(&[&MINE[..], &["--gazetteer", "good.csv"]].concat()).success();
    let run = sandbox.run(&["translate", "names", "--to", "en", "--name", "愛河"]);
    assert_eq!([run.column("translation"), run.column("source")], [["Ai River"], ["gazetteer"]]);
    sandbox
        .run(&[&MINE[..], &["--gazetteer", "bad.csv"]].concat())
        .fails(1, "bad.csv")
        .says("3")
        .says("English");
}

#[test]
fn mining_for_one_language_gives_a_smaller_file_with_the_same_answers() {
    let sandbox = with_translator();
    let full = sandbox.bytes("names").len();
    sandbox.run(&[&MINE[..], &["--to", "en"]].concat()).success();
    assert!(sandbox.bytes("names").len() < full / 2);
    let run = sandbox.run(&["translate", "names", sample!("names.csv"), "--to", "en"]).success();
    // The last name is composed, which a cut-down translator does only if asked.
    assert_eq!(run.column("translation"), [&SAMPLE_TRANSLATIONS[..8], &[""]].concat());
    assert!(sandbox.run(&["inspect", "names"]).success().stdout.contains("into en only"));
    sandbox.run(&["translate", "names", "--to", "ja", "--all"]).fails(2, "cut down to en");
}

#[test]
fn eval_prints_each_method_and_inspect_the_corpus() {
    let sandbox = with_translator();
    let table = sandbox.run(&["eval", "names", sample!("gold.csv"), "--to", "en"]).success().stdout;
    let rows: Vec<String> =
        table.lines().map(|line| line.split_whitespace().collect::<Vec<_>>().join(" ")).collect();
    assert!(rows.contains(&"With hierarchy P R F1 MRR answered".into()), "{table}");
    assert!(rows.contains(&"ranked 1.000 1.000 1.000 1.000 17".into()), "{table}");
    sandbox.run(&["eval", "names", sample!("gold.csv")]).fails(2, "--to");

    let photos = fs::read_to_string(sample!("photos.csv")).unwrap().lines().count() - 1;
    let facts = sandbox.run(&["inspect", "names"]).success().stdout;
    assert!(facts.contains("translator") && facts.contains(&format!("{photos} by")), "{facts}");
}

#[test]
fn bad_input_is_refused_with_its_cause() {
    let crowded: Vec<String> = (0..1001).map(|number| format!("t{number}")).collect();
    let sandbox = Sandbox::with_locator()
        .file("cycle.csv", "name,parent\n台北,台灣\n台灣,台北\n")
        .file("crowded.csv", format!("id,tags\n1,a|b\n2,{}\n", crowded.join("|")))
        .file("single.csv", "id,tags\n1,台北\n");
    sandbox
        .run(&["mine", sample!("photos.csv"), "--hierarchy", "cycle.csv", "-o", "x"])
        .fails(1, "cycle.csv")
        .says("lies in");
    sandbox.run(&["mine", "crowded.csv", "-o", "x"]).fails(1, "too many tags").says("crowded.csv");
    sandbox.run(&["mine", "single.csv", "-o", "x"]).fails(1, "--tag-separator");
    sandbox
        .run(&["translate", "model", "--to", "en", "--all"])
        .fails(1, "is a locator, but a translator");
    sandbox.run(&["translate", "model", "--to", "en_US", "--all"]).fails(2, "BCP 47");
    assert!(!sandbox.path("x").exists());
}

/// The translations of `names`, from the sample.
fn translations(language: &str, names: &[&str]) -> Vec<String> {
    let args = ["translate", "names", "--to", language, "--no-header"];
    with_translator().pipe(&args, names.join("\n")).success().column("translation")
}

#[test]
fn a_region_and_a_place_in_it_do_not_translate_each_other() {
    let names = ["Japan", "Deutschland", "München", "Kiyomizu-dera"];
    assert_eq!(translations("en", &names), ["", "Germany", "Munich", ""]);
    assert_eq!(translations("de", &["Japan", "Love River"]), ["", ""]);
}

#[test]
fn another_languages_words_are_no_translation() {
    for (language, city) in [("fr", "Kyōto"), ("de", "Kyōto"), ("es", "Kioto")] {
        let found = translations(language, &["女王頭", "十分車站", "京都タワー", "京都"]);
        assert_eq!([&found[0], &found[3]], ["", city], "{language}");
        assert!(!found[1].contains("Station") && !found[2].contains("Tower"), "{found:?}");
    }
    assert_eq!(translations("es", &["English Garden"]), [""]);
    assert_eq!(translations("de", &["English Garden"]), ["Englischer Garten"]);
}

#[test]
fn a_translation_is_not_translated_again() {
    let places = ["熊本城|Kumamoto Castle", "東京タワー|Tokyo Tower", "金閣寺|Kinkakuji"];
    let photo = |n: usize| format!("{n},{}{}\n", places[n % 3], ["|travel", ""][n % 2]);
    let photos: String = (0..36).map(photo).collect();
    let sandbox = Sandbox::new();
    sandbox.pipe(&["mine", "-", "-o", "names"], format!("author,tags\n{photos}")).success();
    let mut found =
        sandbox.run(&["translate", "names", "--to", "en", "--all"]).column("translation");
    found.sort();
    assert_eq!(found, ["Kinkaku-ji", "Kumamoto Castle", "Tokyo Tower"]);
}

const STREET: &str =
    r#"{"type":"Feature","geometry":null,"properties":{"name":"улица Юбилейная"}}"#;

#[test]
fn a_second_run_replaces_what_the_first_added() {
    let sandbox = Sandbox::new()
        .file("own.csv", "name,lang,translation\nулица Юбилейная,en,Jubilee Street\n");
    let run = |map: &str, options: &[&str]| {
        let args = ["translate", "world", "--from", "ru", "--to", "en"];
        sandbox.pipe(&[&args, options].concat(), map).success()
    };
    let first = run(STREET, &[]);
    assert_eq!(first.json()["properties"]["name:en"], "Yubileynaya Street");
    assert_eq!(run(&first.stdout, &[]).stdout, first.stdout);
    let own = run(&first.stdout, &["--gazetteer", "own.csv"]);
    assert_eq!(own.json()["properties"]["name:en"], "Jubilee Street");
    assert_eq!(run(&first.stdout, &["--min-confidence", "1"]).stdout, STREET);
}

#[test]
fn a_map_that_is_cut_off_leaves_the_old_output() {
    let map = format!(r#"{{"type":"FeatureCollection","features":[{STREET},{{"type":"Fe"#);
    let sandbox = Sandbox::new().file("map.geojson", map).file("out.geojson", "old");
    let args = ["translate", "world", "map.geojson", "--to", "en", "-o", "out.geojson"];
    sandbox.run(&args).fails(1, "map.geojson");
    assert_eq!(sandbox.text("out.geojson"), "old");
}

#[test]
fn eval_measures_a_map_by_its_own_names() {
    let map = "name,name:en\nЯмбол,Yambol\nВраца,Vratsa\nРусе,Ruse\nЛом,Lom\n";
    let sandbox = Sandbox::new().file("map.csv", map);
    let run = sandbox.run(&["eval", "world", "map.csv", "--from", "bg", "--to", "en"]).success();
    let row = run.stdout.lines().find(|line| line.contains("all sources")).unwrap();
    assert!(row.split_whitespace().skip(2).eq(["1.000", "1.000", "1.000", "1.000", "2"]), "{row}");
}
