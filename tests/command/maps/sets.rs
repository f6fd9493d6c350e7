//! Maps of a set of posts, and what tells a reader where a map is.

use roxmltree::Document;
use serde_json::{Value, json};

use super::{
    MARKUP, map,
    picture::{group, svg, texts},
    trained,
};
use crate::{
    counting::{collection, feature, with_posts},
    harness::Sandbox,
};

fn has_class(svg: &str, class: &str) -> bool {
    svg.contains(&format!("class=\"{class}\""))
}

#[test]
fn the_cells_of_a_set_hold_all_its_posts_and_their_ratios() {
    let sandbox = with_posts();
    let cells = |options: &[&str]| -> Vec<Value> {
        let all: Value = serde_json::from_slice(&map(&sandbox, "geojson", options)).unwrap();
        all["features"].as_array().unwrap().iter().map(|it| it["properties"].clone()).collect()
    };
    let (own, usual) = (cells(&["posts.csv"]), cells(&[]));
    let number = |cell: &Value, key: &str| cell[key].as_f64().unwrap();
    assert!((own.iter().map(|cell| number(cell, "posts")).sum::<f64>() - 200.0).abs() < 1e-6);
    for (own, usual) in own.iter().zip(&usual).filter(|(own, _)| !own["ratio"].is_null()) {
        let ratio = number(own, "probability") / number(usual, "probability");
        assert!((ratio - number(own, "ratio")).abs() <= 1e-5 * ratio);
    }
    assert!(own.iter().any(|cell| cell["ratio"].as_f64() > Some(3.0)));
    let band =
        String::from_utf8_lossy(&map(&sandbox, "tif", &["posts.csv", "--relative"])).into_owned();
    assert!(band.contains(">ratio</Item>"));
}

#[test]
fn a_set_has_coasts_and_place_names_and_no_local_words() {
    let sandbox = with_posts();
    let (density, ratio) =
        (svg(&sandbox, &["posts.csv"]), svg(&sandbox, &["posts.csv", "--relative"]));
    assert!(density.contains("Posts per km²") && ratio.contains("Times the usual share"));
    let document = Document::parse(&density).unwrap();
    assert!(group(&document, "places").any(|name| name.text() == Some("Coney Island")));
    assert_eq!(group(&document, "words").count(), 0);
    assert!(has_class(&density, "outlines"));
    assert!(!has_class(&svg(&sandbox, &["posts.csv", "--no-outlines"]), "outlines"));
}

#[test]
fn an_overlay_and_a_title_are_drawn_and_stay_text() {
    let sandbox = with_posts()
        .file("wards", collection(&[feature(json!({"name": MARKUP}), 40.6, 40.7)]))
        .file("points", "name,lat,lon\nHoboken,40.74,-74.03\n");
    let drawn = svg(&sandbox, &["posts.csv", "--overlay", "wards", "--title", MARKUP]);
    let document = Document::parse(&drawn).unwrap();
    assert_eq!(texts(&document)[0], MARKUP);
    let overlay = document.descendants().find(|node| node.attribute("class") == Some("overlay"));
    assert!(overlay.unwrap().attribute("d").unwrap().starts_with('M'));
    let run = |output| sandbox.run(&["map", "model", "--overlay", "points", "-o", output]);
    run("map.svg").fails(1, "no line or polygon");
    run("map.tif").fails(2, "for SVG");
}

#[test]
fn cities_on_a_world_map_are_named_circles() {
    let cities = [("hola", -12.05, -77.04), ("domo", 35.69, 139.69), ("hei", 59.91, 10.75)];
    let drawn = svg(&trained(&cities, 0.05, &[]), &[]);
    let document = Document::parse(&drawn).unwrap();
    assert_eq!(drawn.matches("class=\"bubble\"").count(), 3);
    for expected in ["Lima 33%", "Tokyo 33%", "Oslo 33%"] {
        assert!(texts(&document).contains(&expected), "{:?}", texts(&document));
    }
}

#[test]
fn the_world_maps_the_places_that_posts_name() {
    let sandbox = Sandbox::new().file("posts.csv", "text\nRain in Rotterdam\nSnow in Hamburg\n");
    let drawn = sandbox.run(&["map", "world", "posts.csv", "-o", "-", "--format", "svg"]).success();
    assert!(drawn.stdout.contains(">Rotterdam 50%<") && drawn.stdout.contains(">Hamburg 50%<"));
}

#[test]
fn any_surface_draws_itself() {
    let cells = geolect::Cells::grid("0,-1,2,1".parse().unwrap(), 2).unwrap();
    for (values, legend) in
        [([6.0, 1.0, 0.0, 3.0], "Share per km²"), ([-1.0, 0.0, 2.0, 1.0], "Value")]
    {
        let surface = geolect::Surface::new(cells.clone(), values.to_vec()).unwrap();
        let drawn = surface.to_svg().unwrap();
        let document = Document::parse(&drawn).unwrap();
        assert!(texts(&document).contains(&legend) && group(&document, "cells").count() == 4);
        let map: Value = serde_json::from_str(&surface.to_geojson()).unwrap();
        assert_eq!(map["features"][3]["properties"]["value"], values[3]);
    }
}
