use serde_json::Value;

use super::{FIJI, MARKUP, map, trained};
use crate::harness::Sandbox;

/// The features of one kind.
fn features(sandbox: &Sandbox, options: &[&str], kind: &str) -> Vec<Value> {
    let collection: Value = serde_json::from_slice(&map(sandbox, "geojson", options)).unwrap();
    let all = collection["features"].as_array().unwrap().iter();
    all.filter(|feature| feature["properties"]["kind"] == kind).cloned().collect()
}

fn number(feature: &Value, name: &str) -> f64 {
    feature["properties"][name].as_f64().unwrap()
}

#[test]
fn the_estimate_is_the_one_that_locate_gives() {
    let (sandbox, post) = (Sandbox::with_locator(), ["--text", "hot dog on the boardwalk"]);
    let row = sandbox.run(&[&["locate", "model", "--format", "csv"], &post[..]].concat()).success();
    let located = |column| row.column(column)[0].parse::<f64>().unwrap();
    let estimate = &features(&sandbox, &post, "estimate")[0];
    for (axis, column) in ["lon", "lat"].into_iter().enumerate() {
        assert!(
            (estimate["geometry"]["coordinates"][axis].as_f64().unwrap() - located(column)).abs()
                < 1e-4
        );
    }
    assert!((number(estimate, "radius_km") - located("radius_km")).abs() < 1e-2);
    assert_eq!(estimate["properties"]["status"], "ok");
}

#[test]
fn a_region_is_the_densest_cells_that_reach_its_level() {
    let (sandbox, post) = (Sandbox::with_locator(), ["--text", "pizza in the park"]);
    let mut cells = features(&sandbox, &post, "cell");
    let density = |cell: &Value| number(cell, "probability") / number(cell, "area_km2");
    cells.sort_by(|a, b| density(b).total_cmp(&density(a)));
    let (mut before, mut last_level) = (0.0, 0.0);
    for cell in &cells {
        // A calibrated region takes the densest cells to its level, and may take more.
        let level = cell["properties"]["region"].as_f64().unwrap_or(100.0);
        let plain = [50.0, 90.0].into_iter().find(|level| before < level / 100.0).unwrap_or(100.0);
        assert!((last_level..=plain).contains(&level), "{level} after {before}");
        last_level = level;
        assert!(
            (number(cell, "probability_per_km2") - density(cell)).abs() <= 1e-9 * density(cell)
        );
        before += number(cell, "probability");
    }
    assert!((before - 1.0).abs() < 1e-9);

    let regions = features(&sandbox, &post, "region");
    assert_eq!(
        regions.iter().map(|region| number(region, "region")).collect::<Vec<_>>(),
        [90.0, 50.0]
    );
    for region in &regions {
        let is_inside = |cell: &&Value| {
            cell["properties"]["region"]
                .as_f64()
                .is_some_and(|level| level <= number(region, "region"))
        };
        let area: f64 = cells.iter().filter(is_inside).map(|cell| number(cell, "area_km2")).sum();
        assert!((area / number(region, "area_km2") - 1.0).abs() < 1e-9);
    }
}

#[test]
fn without_a_text_cells_have_their_local_words() {
    let sandbox = trained(&FIJI, 0.1, &["--cells", "3"]);
    let cells = features(&sandbox, &[], "cell");
    let mut words: Vec<_> =
        cells.iter().filter_map(|cell| cell["properties"]["word"].as_str()).collect();
    words.sort();
    assert_eq!(words, ["lakeba", "suva", "taveuni"]);
    assert!(features(&sandbox, &[], "estimate").is_empty());
}

#[test]
fn a_region_across_the_antimeridian_is_cut_there() {
    let sandbox = trained(&FIJI, 0.1, &["--cells", "3"]);
    let region = &features(&sandbox, &["--text", "taveuni"], "region")[1];
    let parts: Vec<Vec<Vec<[f64; 2]>>> =
        serde_json::from_value(region["geometry"]["coordinates"].clone()).unwrap();
    let is_within = |ring: &[[f64; 2]], west: f64| {
        ring.iter().all(|[lon, _]| (west..=west + 1.0).contains(lon))
    };
    assert_eq!(parts.len(), 2);
    for west in [179.0, -180.0] {
        assert!(parts.iter().any(|part| is_within(&part[0], west)));
    }
}

#[test]
fn an_unknown_text_is_kept_and_gets_no_position_and_no_region() {
    let sandbox = trained(&FIJI, 0.1, &[]);
    let estimate = &features(&sandbox, &["--text", MARKUP], "estimate")[0];
    assert_eq!(estimate["properties"]["text"], MARKUP);
    assert_eq!(estimate["properties"]["status"], "no_evidence");
    assert!(estimate["geometry"].is_null());
    assert!(features(&sandbox, &["--text", MARKUP], "region").is_empty());
}
