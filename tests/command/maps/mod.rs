//! `geolect map` and `--report`. `.ci/steps` checks what GDAL and a browser make of the files.

mod geojson;
mod geotiff;
mod picture;
mod report;
mod sets;

use crate::harness::Sandbox;

const MARKUP: &str = "<script>alert(\"&\")</script>";

/// A word, with the latitude and longitude of the posts that have it.
type Town = (&'static str, f64, f64);

const TAVEUNI: Town = ("taveuni", -16.85, 180.0);
const LAKEBA: Town = ("lakeba", -18.2, -178.8);
const FIJI: [Town; 3] = [("suva", -18.14, 178.44), TAVEUNI, LAKEBA];

/// Invented posts as `posts.csv`: 40 authors for each town, within `spread` degrees of it.
fn posts(towns: &[Town], spread: f64) -> Sandbox {
    let mut csv = String::from("author,lat,lon,text\n");
    for (author, (word, lat, lon)) in towns.iter().cycle().take(40 * towns.len()).enumerate() {
        let (north, east) = (author as f64).sin_cos();
        let out = spread * (author % 7) as f64 / 7.0;
        let (lat, lon) = (lat + out * north, (lon + out * east + 180.0).rem_euclid(360.0) - 180.0);
        csv += &format!(
            "{author},{lat},{lon},{} {word}\n",
            ["rain", "sun", "wind", "fog", "hail"][author % 5]
        );
    }
    Sandbox::new().file("posts.csv", csv)
}

/// Those posts, and a locator trained on them as `model`.
fn trained(towns: &[Town], spread: f64, options: &[&str]) -> Sandbox {
    let sandbox = posts(towns, spread);
    sandbox.run(&[&["train", "posts.csv", "-o", "model"], options].concat()).success();
    sandbox
}

fn map(sandbox: &Sandbox, format: &str, options: &[&str]) -> Vec<u8> {
    let name = format!("map.{format}");
    sandbox.run(&[&["map", "model", "-o", &name], options].concat()).success();
    sandbox.bytes(&name)
}

#[test]
fn the_format_follows_the_extension_unless_it_is_given() {
    let sandbox = Sandbox::with_locator();
    assert!(map(&sandbox, "SVG", &[]).starts_with(b"<svg"));
    assert_eq!(map(&sandbox, "tiff", &[]), map(&sandbox, "dat", &["--format", "tif"]));
    let piped = sandbox.run(&["map", "model", "-o", "-", "--format", "geojson"]).success();
    assert_eq!(piped.stdout.as_bytes(), map(&sandbox, "json", &[]));
}

#[test]
fn bad_usage_is_refused_and_writes_nothing() {
    let sandbox = Sandbox::with_locator();
    let run = |options: &[&str]| sandbox.run(&[&["map", "model"], options].concat());
    run(&["-o", "map.png"]).fails(2, ".svg, .geojson or .tif");
    run(&["-o", "model", "--format", "svg"]).fails(2, "also the input");
    run(&["-o", "map.svg", "--bounds", "40.6,-74.1,40.9,-73.8"]).fails(2, "holds no cell");
    run(&["-o", "map.tif", "--bounds", "-74,40.7,-74,40.8"]).fails(2, "no area");
    run(&["-o", "map.geojson", "--bounds", "-75,40,-73,41"]).fails(2, "every cell");
    assert_eq!(sandbox.files(), ["model"]);
}

#[test]
fn a_damaged_model_leaves_an_earlier_map_whole() {
    let sandbox = Sandbox::new().file("model", "not a model").file("map.svg", "earlier");
    sandbox.run(&["map", "model", "-o", "map.svg"]).fails(1, "model");
    assert_eq!(sandbox.text("map.svg"), "earlier");
}

#[test]
fn every_kind_of_region_gives_finite_maps_and_reports() {
    let globe = [("lima", -12.0, -77.0), ("tokyo", 35.7, 139.7), ("oslo", 59.9, 10.7), TAVEUNI];
    let pole = [("camp", 89.4, 0.0), ("ridge", 89.0, 170.0)];
    let regions: [(&[Town], f64); 4] =
        [(&globe, 5.0), (&pole, 0.5), (&[LAKEBA], 0.0), (&FIJI, 1e-5)];
    for (towns, spread) in regions {
        for method in ["adaptive", "bigram"] {
            let sandbox = trained(towns, spread, &["--method", method]);
            let text = format!("rain {}", towns[0].0);
            sandbox.run(&["eval", "model", "posts.csv", "--report", "page.html"]).success();
            let post = map(&sandbox, "svg", &["--text", &text]);
            for drawn in [post, map(&sandbox, "svg", &[]), sandbox.bytes("page.html")] {
                assert_is_finite(&String::from_utf8(drawn).unwrap());
            }
        }
    }
}

#[track_caller]
fn assert_is_finite(drawn: &str) {
    // `inf` alone in a table is a value of `--max-error`.
    let drawn = drawn.replace(">inf<", "");
    let mut words = drawn.split(|c: char| !c.is_ascii_alphabetic());
    assert_eq!(words.find(|word| word.ends_with("NaN") || word.ends_with("inf")), None);
    assert!(drawn.contains("class=\"cells\""));
}
