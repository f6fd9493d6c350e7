//! The model `world` beside geotext, and training on a gazetteer alone.

use std::fs;

use geolect::{Gazetteer, GridModel, LatLon, Place, PlaceKind, Post};

use super::locate::{through_c, through_command, through_rust};
use crate::{
    Bench, Result, c,
    command::run as run_command,
    common::{posts, spelling::Script},
    data::Locator,
    table::{self, count, megabytes, ratio, time},
    timing::{each, used},
};

const TEXTS: usize = 50_000;
const GAZETTEER_SIZES: [usize; 2] = [20_000, 1_000_000];
const PEER: &str = "\
import sys
from geotext import GeoText
for line in open(sys.argv[1], encoding='utf-8'):
    GeoText(line)
";

pub fn run(bench: &Bench) -> Result {
    let path = bench.path("world.geolect");
    GridModel::world().save(&path)?;
    let world =
        Locator { rust: GridModel::world(), c: c::Model::load(&path)?, file: "world".into() };
    let texts = bench.queries(TEXTS);
    for (name, texts) in [("one", &texts[..1]), ("many", &texts)] {
        bench.write_texts(&format!("{name}.csv"), texts)?;
        let lines: String =
            texts.iter().map(|text| text.replace(['\r', '\n'], " ") + "\n").collect();
        fs::write(bench.path(&format!("{name}.txt")), lines)?;
    }
    fs::write(bench.path("peer.py"), PEER)?;
    let peer = |file: &str| run_command(bench.command("python3", "peer.py").arg(file));
    let has_peer = peer("one.txt").is_ok();
    let peer = |file| if has_peer { peer(file) } else { Ok(()) };

    let listed = || bench.geolect("places world many.csv --threads 1");
    let [places, listed, rust, c, many, first, their_many, their_first] = bench.race([
        &|| each(&texts, |text| Ok(world.rust.places(text))),
        &listed,
        &|| through_rust(&world, &texts),
        &|| through_c(&world, &texts),
        &|| through_command(bench, &world, "many.csv"),
        &|| through_command(bench, &world, "one.csv"),
        &|| peer("many.txt"),
        &|| peer("one.txt"),
    ])?;
    let per_post = |seconds: f64| seconds / texts.len() as f64;
    table::start("The model `world`", &["Measure", "geolect", "geotext", "Times as fast"]);
    for (measure, ours, theirs) in [
        (
            "The places of one post through Rust",
            per_post(places),
            per_post(their_many - their_first),
        ),
        (&count(texts.len(), "posts' places through the command"), listed, their_many),
        ("Locating one post through Rust", per_post(rust), per_post(their_many - their_first)),
        ("Locating one post through C", per_post(c), per_post(their_many - their_first)),
        (&count(texts.len(), "posts located through the command"), many, their_many),
        ("First answer from a new process", first, their_first),
    ] {
        let [theirs, times] = if has_peer {
            [time(theirs), ratio(theirs / ours)]
        } else {
            [table::ABSENT; 2].map(String::from)
        };
        table::row(&[measure, &time(ours), &theirs, &times]);
    }

    table::start("Training on a gazetteer", &["Input", "Rust", "Model"]);
    for size in GAZETTEER_SIZES.map(|size| bench.size(size)) {
        let gazetteer = invented_places(size)?;
        let train = || GridModel::trainer().gazetteer(&gazetteer).train(Vec::<Post>::new());
        let [seconds] = bench.race([&|| used(train())])?;
        table::row(&[
            &count(size, "places"),
            &time(seconds),
            &megabytes(train()?.as_bytes().len() as u64),
        ]);
    }
    Ok(())
}

/// Named with the words of generated posts, on a lattice over central Europe.
fn invented_places(count: usize) -> Result<Gazetteer> {
    let mut gazetteer = Gazetteer::new();
    for (number, post) in posts::generate(Script::Latin, 2, 3).take(count).enumerate() {
        let position =
            LatLon::new(45.0 + (number % 997) as f64 / 120.0, 5.0 + (number % 1009) as f64 / 60.0)?;
        let mut place = Place::new(post.text, position);
        place.kind = [PlaceKind::Town, PlaceKind::Street, PlaceKind::Other][number % 3];
        gazetteer.push(&place)?;
    }
    Ok(gazetteer)
}
