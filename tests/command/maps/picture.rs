use geolect::LatLon;
use roxmltree::{Document, Node};

use super::{FIJI, MARKUP, Town, map, trained};
use crate::harness::Sandbox;

pub fn svg(sandbox: &Sandbox, options: &[&str]) -> String {
    String::from_utf8(map(sandbox, "svg", options)).unwrap()
}

pub fn group<'a>(document: &'a Document<'_>, class: &str) -> impl Iterator<Item = Node<'a, 'a>> {
    document.descendants().find(|node| node.attribute("class") == Some(class)).unwrap().children()
}

pub fn texts<'a>(document: &'a Document<'_>) -> Vec<&'a str> {
    document
        .descendants()
        .filter(|node| node.has_tag_name("text"))
        .filter_map(|node| node.text())
        .collect()
}

fn place(word: Node<'_, '_>) -> [f64; 2] {
    ["x", "y"].map(|name| word.attribute(name).unwrap().parse().unwrap())
}

#[test]
fn a_post_has_a_legend_with_its_regions() {
    let svg = svg(&trained(&FIJI, 0.005, &["--cells", "3"]), &["--text", "taveuni"]);
    let document = Document::parse(&svg).unwrap();
    for expected in ["“taveuni”", "Probability per km²", "Estimate", "50% region", "90% region"]
    {
        assert!(texts(&document).contains(&expected), "{expected}");
    }
}

#[test]
fn words_lie_as_far_apart_as_the_scale_bar_says_with_north_up() {
    let towns: [Town; 4] = [
        ("西岛", 60.0, 179.0),
        ("北港", 60.8, -179.0),
        ("cape", 60.8, 179.0),
        ("reef", 60.0, -179.0),
    ];
    let svg = svg(&trained(&towns, 0.1, &["--cells", "4"]), &[]);
    let document = Document::parse(&svg).unwrap();
    let word = |text| group(&document, "words").find(|word| word.text() == Some(text)).unwrap();
    let [west, east, ..] = towns.map(|town| place(word(town.0)));
    assert!(east[0] > west[0] && east[1] < west[1]);

    let bar: Vec<_> = group(&document, "scale").collect();
    let bar_px: f64 =
        bar[1].attribute("d").unwrap().split(['h', 'v']).nth(2).unwrap().parse().unwrap();
    let bar_km: f64 = bar[0].text().unwrap().strip_suffix(" km").unwrap().parse().unwrap();
    let [from, to, ..] = towns.map(|(_, lat, lon)| LatLon::new(lat, lon).unwrap());
    let drawn_km = (east[0] - west[0]).hypot(east[1] - west[1]) * bar_km / bar_px;
    assert!((drawn_km / from.distance_km(to) - 1.0).abs() < 0.03, "{drawn_km}");
}

#[test]
fn crowded_words_are_left_out_until_bounds_zoom_in() {
    let names = ["harbour", "market", "castle", "station", "college", "stadium"];
    let towns: Vec<_> = (0..6).map(|n| (names[n], 50.0, 4.0 + 0.02 * n as f64)).collect();
    let sandbox = trained(&towns, 0.001, &["--cells", "6"]);
    let words_within = |bounds| {
        let svg = svg(&sandbox, &["--bounds", bounds]);
        let places: Vec<_> = group(&Document::parse(&svg).unwrap(), "words").map(place).collect();
        for (index, [x, y]) in places.iter().enumerate() {
            let is_apart =
                |other: &[f64; 2]| (x - other[0]).abs() > 45.0 || (y - other[1]).abs() > 14.0;
            assert!(places[..index].iter().all(is_apart), "{places:?}");
        }
        places.len()
    };
    assert!((1..4).contains(&words_within("0,47,9,53")));
    assert_eq!(words_within("3.98,49.99,4.12,50.01"), 6);
}

#[test]
fn markup_and_control_characters_stay_text() {
    let svg = svg(&Sandbox::with_locator(), &["--text", &format!("{MARKUP}\u{1}\u{ffff}]]>")]);
    let document = Document::parse(&svg).unwrap();
    assert_eq!(texts(&document)[0], format!("“{MARKUP}  ]]>”"));
    assert!(!document.descendants().any(|node| node.has_tag_name("script")));
}

#[test]
fn a_long_post_is_cut_between_characters() {
    let svg = svg(&Sandbox::with_locator(), &["--text", &"唐人街".repeat(500)]);
    let document = Document::parse(&svg).unwrap();
    let title = texts(&document)[0];
    assert!(title.ends_with("…”") && title.chars().count() < 46, "{title}");
}

#[test]
fn a_post_that_is_not_placed_says_so() {
    let sandbox = trained(&FIJI, 0.1, &[]);
    let (vague, unknown) =
        (svg(&sandbox, &["--text", "rain"]), svg(&sandbox, &["--text", "qwerty"]));
    assert!(vague.contains("Too uncertain to place") && !vague.contains(">Estimate<"));
    assert!(
        unknown.contains("No evidence")
            && !unknown.contains("<circle")
            && !unknown.contains("% region")
    );
}
