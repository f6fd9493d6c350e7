//! `geolect count`, and `--format json`.

use serde_json::{Value, json};

use crate::harness::{Run, SAMPLE_POSTS, Sandbox};

/// Three posts in four are from Coney Island, and the rest from the Bronx.
pub fn with_posts() -> Sandbox {
    let posts =
        "hot dog on the boardwalk\n".repeat(150) + &"Home run at Yankee Stadium\n".repeat(50);
    Sandbox::with_locator().file("posts.csv", format!("text\n{posts}Sunset in Tokyo\n"))
}

pub fn feature(properties: Value, south: f64, north: f64) -> Value {
    let ring = [[-74.3, south], [-73.6, south], [-73.6, north], [-74.3, north], [-74.3, south]];
    let geometry = json!({"type": "Polygon", "coordinates": [ring]});
    json!({"type": "Feature", "properties": properties, "geometry": geometry})
}

pub fn collection(features: &[Value]) -> String {
    format!("{:#}", json!({"type": "FeatureCollection", "features": features}))
}

fn count(areas: &str, options: &[&str]) -> Run {
    let command = ["count", "model", "posts.csv", "--areas", "areas"];
    with_posts().file("areas", areas).run(&[&command, options].concat())
}

#[test]
fn each_polygon_gets_a_row_and_the_rest_is_reported() {
    let run = count(&collection(&[feature(json!({"name": "south"}), 40.4, 40.65)]), &[]).success();
    assert!(run.stdout.starts_with("area,posts,share,share_low,share_high\nsouth,"));
    let [posts, share, low, high] = ["posts", "share", "share_low", "share_high"]
        .map(|column| run.column(column)[0].parse::<f64>().unwrap());
    assert!((posts - 150.0).abs() < 10.0 && (posts / share - 200.0).abs() < 0.1, "{run:?}");
    assert!(low < 0.75 && 0.75 < high);
    run.says("1 from elsewhere").says(&format!("posts in no area: {:.0},", 200.0 - posts));
}

#[test]
fn a_map_keeps_its_polygons_and_properties() {
    let given = feature(json!({"name": "south", "area": 7, "code": "007"}), 40.4, 40.65);
    let map = count(&collection(std::slice::from_ref(&given)), &["--format", "geojson"]).success();
    let written = &map.json()["features"][0];
    assert_eq!(written["geometry"], given["geometry"]);
    let [area, own, code] = ["area", "input_area", "code"].map(|key| &written["properties"][key]);
    assert_eq!((area, own, code), (&json!("south"), &json!(7), &json!("007")));
    assert!(written["properties"]["share"].as_f64() > Some(0.7));
}

#[test]
fn areas_are_named_as_people_name_them_and_the_names_stay_text() {
    let named =
        [json!({"BoroName": "=1+1"}), json!({"id": "007"}), json!({"ward": "a,\"b\""}), json!({})];
    let areas = collection(&named.map(|properties| feature(properties, 40.4, 40.65)));
    assert_eq!(count(&areas, &[]).success().column("area"), ["'=1+1", "007", "a,\"b\"", "4"]);
    let areas = collection(&[feature(json!({"name": "south", "code": 36047}), 40.4, 40.65)]);
    let run = count(&areas, &["--name-column", "code", "--format", "jsonl"]).success();
    assert_eq!(run.json()["area"], "36047");
}

#[test]
fn a_table_of_wkt_and_a_bare_geometry_count_as_a_map_does() {
    let south = feature(json!({}), 40.4, 40.65);
    let wkt = "ward,WKT\nx,\"POLYGON ((-74.3 40.4, -73.6 40.4, -73.6 40.65, -74.3 40.65))\"\n";
    let [map, table, bare] = [&south.to_string(), wkt, &south["geometry"].to_string()]
        .map(|areas| count(areas, &[]).success().column("share"));
    assert!(map == table && map == bare);
}

#[test]
fn faulty_polygons_are_named_and_counted() {
    let areas = "name,geometry\nbow tie,\"POLYGON ((-75 40, -73 40, -75 42, -73 42, -75 40))\"\n\
                 sliver,\"POLYGON ((0 0, 1 1, 0 0))\"\n";
    let run = count(areas, &["--format", "geojson"]).success();
    let written = run.json()["features"].clone();
    assert_eq!(written[0]["geometry"]["coordinates"].as_array().unwrap().len(), 2);
    assert_eq!(written[1]["properties"]["share"], 0.0);
    run.says("\"bow tie\" crosses itself").says("\"sliver\" encloses nothing");
}

#[test]
fn bad_areas_and_unusable_posts_are_refused_with_the_cause() {
    count("name,lat,lon\nHoboken,40.74,-74.03\n", &[]).fails(1, "areas: it has no polygon");
    count(&collection(&[]), &[]).fails(1, "no polygon");
    count(&collection(&[feature(json!({}), 190_000.0, 210_000.0)]), &[]).fails(1, "ogr2ogr");
    let sandbox = Sandbox::with_locator()
        .file("areas", collection(&[feature(json!({}), 40.4, 40.65)]))
        .file("posts.csv", "text\nqwerty\nSunset in Tokyo\n");
    let run = sandbox.run(&["count", "model", "posts.csv", "--areas", "areas", "-o", "out.csv"]);
    run.fails(1, "1 seem to be from elsewhere, and 1 have no term");
    assert!(!sandbox.path("out.csv").exists());
    sandbox.run(&["count", "model", "-", "--areas", "-"]).fails(2, "standard input");
}

/// Three posts about Texas, one about the whole country, one about Japan, and five about nothing.
pub fn with_news() -> Sandbox {
    let places = ["Houston", "Houston", "Dallas", "the United States", "Nagoya"];
    let posts = places.map(|name| format!("Flooding in {name}\n")).concat();
    Sandbox::new().file("posts.csv", format!("text\n{posts}{}", "I love pizza\n".repeat(5)))
}

#[test]
fn the_world_counts_by_state_and_says_what_it_left_out() {
    let by =
        |options: &[&str]| with_news().run(&[&["count", "world", "posts.csv"], options].concat());
    let run = by(&["--by", "state"]).success();
    let header = "area,country,posts,share,share_low,share_high\n";
    assert!(run.stdout.starts_with(&format!("{header}Texas,US,3,0.600000,,\n")), "{run:?}");
    run.says("5 posts counted; 5 with no place").says("in 1 of them, the place is larger");
    let map = by(&["--by", "country", "--format", "geojson"]).success().json();
    let first = &map["features"][0]["properties"];
    assert_eq!(
        (&first["country"], &first["posts"], &first["share_low"]),
        (&json!("US"), &json!(4), &json!(null))
    );

    by(&[]).fails(2, "--by");
    by(&["--by", "planet"]).fails(2, "not country, state or place");
    by(&["--by", "state", "--areas", "posts.csv"]).fails(2, "cannot be used with");
    by(&["--by", "state", "--title", "A"]).fails(2, "FILE.svg");
}

#[test]
fn json_has_the_facts_that_the_text_has() {
    let sandbox = Sandbox::with_locator()
        .file("test.csv", "lat,lon,text\n40.574,-73.979,on the boardwalk\n48.85,2.35,so tired\n");
    let both = |command: &[&str]| {
        let json = sandbox.run(&[command, &["--format", "json"]].concat()).success().json();
        (json, sandbox.run(command).success().stdout)
    };
    let (json, text) = both(&["eval", "model", "test.csv"]);
    assert_eq!((&json["posts"], &json["outside_region"]), (&json!(2), &json!(1)));
    assert!(text.contains("1 of 2 posts"));
    assert!(text.contains(&format!("{:.0} km", json["all"]["mean_km"].as_f64().unwrap())));

    let (json, text) = both(&["explain", "model", "hot dog on the boardwalk"]);
    assert_eq!(json["status"], "ok");
    assert!(text.contains(&format!("{:.5}", json["lat"].as_f64().unwrap())));
    assert!(text.contains(json["terms"][0]["term"].as_str().unwrap()));

    let (json, text) = both(&["inspect", "model"]);
    assert_eq!(json["bytes"], sandbox.bytes("model").len());
    assert!(text.contains(&format!("{} by {} authors", json["posts"], json["authors"])));
    assert_eq!(both(&["inspect", "world"]).0["regions"], json!([]));
}

#[test]
fn a_translator_has_json_too() {
    let [photos, gold] =
        ["photos", "gold"].map(|name| SAMPLE_POSTS.replace("posts.csv", name) + ".csv");
    let sandbox = Sandbox::new();
    sandbox.run(&["mine", &photos, "-o", "names"]).success();
    let model = sandbox.run(&["inspect", "names", "--format", "json"]).success().json();
    assert_eq!((&model["kind"], &model["photos"]), (&json!("translator"), &json!(224)));
    let run = sandbox.run(&["eval", "names", &gold, "--to", "en", "--format", "json"]).success();
    assert_eq!(run.json()["names"], 18);
    assert!(run.json()["methods"].as_array().unwrap().last().unwrap()["f1"].as_f64() > Some(0.5));
}
