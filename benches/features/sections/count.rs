//! Counting a set of posts in areas and mapping it, beside locating the same posts.

use std::fs;

use geolect::{
    Bounds, CountBy, GridModel,
    io::{Content, ReadOptions, Reader},
};

use crate::{
    Bench, Result,
    table::{self, count, ratio},
    timing::used,
};

const SETS: [usize; 2] = [1000, 1_000_000];
/// The areas are this many rows and columns of boxes.
const SIDE: u32 = 10;

pub fn run(bench: &Bench) -> Result {
    table::start_interfaces("Counting, for the whole set on one thread");
    let (model, mut slowdown) = (bench.default_locator()?, 0.0);
    fs::write(bench.path("areas.csv"), boxes(model.rust.info().region))?;
    let options = ReadOptions::default();
    let areas = Reader::open([bench.path("areas.csv")], Content::Shapes, &options)?.areas()?;
    let census = |model: &GridModel, texts: &[&str]| {
        let mut counter = model.counter(1)?;
        counter.add(texts);
        counter.finish()
    };
    for size in SETS {
        let texts = bench.queries(size);
        bench.write_texts("set.csv", &texts)?;
        let command = |name: &str, rest: &str| {
            bench.geolect(&format!("{name} {} set.csv --threads 1{rest}", model.file))
        };
        let [rust, c, counting, rust_by, c_by, counting_by, locating, mapping] = bench.race([
            &|| used(census(&model.rust, &texts).map(|census| census.count(&areas))),
            &|| used(model.c.census(&texts)),
            &|| command("count", " --areas areas.csv"),
            &|| used(census(&model.rust, &texts).and_then(|it| it.count_by(CountBy::State))),
            &|| used(model.c.count_by_state(&texts)),
            &|| command("count", " --by state"),
            &|| command("locate", ""),
            &|| command("map", " -o set.svg"),
        ])?;
        let input = count(texts.len(), "posts");
        table::interfaces("count", &input, 1, &[rust, c, counting]);
        table::interfaces("count --by state", &input, 1, &[rust_by, c_by, counting_by]);
        for (feature, seconds) in [("map as SVG", mapping), ("locate", locating)] {
            table::row(&[feature, &input, table::ABSENT, table::ABSENT, &table::time(seconds)]);
        }
        slowdown = counting / locating;
    }
    table::note(&format!(
        "Counting the larger set takes {} the time of locating it. There are {} areas, which C leaves out.",
        ratio(slowdown),
        areas.len()
    ));
    Ok(())
}

/// A table of boxes that tile `region`, as WKT.
fn boxes(region: Bounds) -> String {
    let lon =
        |step: u32| region.west() + region.width_degrees() * f64::from(step) / f64::from(SIDE);
    let height = region.north() - region.south();
    let lat = |step: u32| region.south() + height * f64::from(step) / f64::from(SIDE);
    let rows = (0..SIDE * SIDE).map(|at| {
        let ([west, east], [south, north]) =
            ([0, 1].map(|side| lon(at % SIDE + side)), [0, 1].map(|side| lat(at / SIDE + side)));
        format!(
            "{at},\"POLYGON (({west} {south}, {east} {south}, {east} {north}, {west} {north}))\"\n"
        )
    });
    format!("name,geometry\n{}", rows.collect::<String>())
}
