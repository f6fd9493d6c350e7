//! Maps of a set of posts, and what tells a reader where a map is.

use roxmltree::Document;
use serde_json::{Value, json};

use super::{
    MARKUP, map,
    picture::{group, svg, texts},
    trained,
};
use crate::{
    counting::{collection, feature, with_news, with_posts},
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
    for expected in ["Lima: 33%", "Tokyo: 33%", "Oslo: 33%"] {
        assert!(texts(&document).contains(&expected), "{:?}", texts(&document));
    }
}

#[test]
fn the_world_maps_the_places_that_posts_name() {
    let map = ["map", "world", "posts.csv", "-o", "-", "--format=svg", "--bounds=-180,-60,180,80"];
    let drawn = with_news().run(&map).success();
    let document = Document::parse(&drawn.stdout).unwrap();
    assert_eq!(texts(&document)[1], "5 posts that name a place. Not shown: 5 with no place.");
    let labels: Vec<_> = group(&document, "places").filter_map(|label| label.text()).collect();
    assert!(labels[0] == "Houston: 2" && labels.contains(&"UNITED STATES: 1"), "{labels:?}");
    let symbols = |class: &str| drawn.stdout.matches(&format!("class=\"{class}\"")).count();
    assert_eq!((symbols("bubble"), symbols("whole")), (3, 1));
}

#[test]
fn a_map_of_one_citys_places_is_of_that_city() {
    let paris = "Fire at the Eiffel Tower\nQueue at the Louvre\nFloods in Paris, France\n";
    let posts = format!("text\n{}Rain in Nagoya\nRain in Leipzig\n", paris.repeat(9));
    let map = ["map", "world", "posts.csv", "-o", "-", "--format=svg"];
    let drawn = Sandbox::new().file("posts.csv", posts).run(&map).success();
    let document = Document::parse(&drawn.stdout).unwrap();
    let bar = group(&document, "scale").find_map(|it| it.text()).unwrap();
    assert!(bar.trim_end_matches(" km").parse::<f64>().unwrap() <= 20.0, "{bar}");
}

/// The picture of a count, and the sum of red, green and blue in each shape's fill.
fn shaded(sandbox: &Sandbox, command: &[&str]) -> (String, Vec<u32>) {
    sandbox.run(&[&["count"], command, &["posts.csv", "-o", "counts.svg"]].concat()).success();
    let drawn = String::from_utf8(sandbox.bytes("counts.svg")).unwrap();
    let lightness = |fill: &str| {
        [1, 3, 5].iter().map(|&at| u32::from_str_radix(&fill[at..at + 2], 16).unwrap()).sum()
    };
    let document = Document::parse(&drawn).unwrap();
    let fills = group(&document, "cells")
        .map(|shape| lightness(shape.attribute("fill").unwrap()))
        .collect();
    (drawn.clone(), fills)
}

#[test]
fn an_area_with_more_posts_is_darker_and_its_name_stays_text() {
    let areas = [("<b>&", 40.4, 40.65), ("north", 40.65, 41.0), ("far", 41.5, 41.7)];
    let areas = areas.map(|(name, south, north)| feature(json!({"name": name}), south, north));
    let (drawn, fills) =
        shaded(&with_posts().file("areas", collection(&areas)), &["model", "--areas", "areas"]);
    assert!(fills.len() == 3 && fills[0] < fills[1] && fills[1] < fills[2], "{fills:?}");
    let document = Document::parse(&drawn).unwrap();
    let texts = texts(&document);
    assert!(texts.contains(&"Posts") && texts.contains(&"No posts"));
    assert!(texts.iter().any(|text| text.starts_with("<b>&: 1")), "{texts:?}");
}

#[test]
fn countries_are_shaded_without_polygons() {
    let (drawn, mut fills) = shaded(&with_news(), &["world", "--by", "country"]);
    fills.sort_unstable();
    // The United States, Japan, and then all the others.
    assert!(fills[0] < fills[1] && fills[1] < fills[2] && fills[2] == fills[fills.len() - 1]);
    assert!(drawn.contains(">United States: 4<") && drawn.contains(">Japan: 1<"));
}

#[test]
fn a_count_with_nothing_to_show_is_a_map_of_the_globe() {
    let sandbox = Sandbox::new().file("posts.csv", "text\nFloods in Africa\n");
    for by in ["country", "state"] {
        let (drawn, _) = shaded(&sandbox, &["world", "--by", by]);
        assert!(drawn.contains("Equal Earth") && drawn.contains("Not shown: 1 in no one"));
    }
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
