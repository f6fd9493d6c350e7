//! The translator through each interface, on generated photos. The `mining` benchmark has its scale.

use std::{
    fs::{self, File},
    io::{self, BufWriter},
};

use geolect::{
    LatLon, Photo, PhotoSet, PlaceName, TagTranslator,
    io::{Content, Label, Map, ReadOptions, Reader},
};
use serde_json::json;

use crate::{
    Bench, Result, c,
    common::photos,
    layouts,
    table::{self, ABSENT, count, megabytes, time},
    timing::{each, used},
};

const SIZES: [usize; 2] = [3000, 60_000];
const MODEL: &str = "translator.geolect";

pub fn run(bench: &Bench) -> Result {
    table::start_interfaces("Mining and translating");
    for size in SIZES.map(|full| bench.size(full).max(SIZES[0])) {
        mine(bench, size)?;
        let named = |place: &photos::Place| PlaceName {
            name: place.name.clone(),
            location: LatLon::new(place.lat, place.lon).ok(),
        };
        let places = photos::places(size);
        let names: Vec<PlaceName> = places.iter().map(named).collect();
        translate(bench, &names)?;
        with_gazetteer(bench, &places, &names)?;
        rewrite_map(bench, &names)?;
    }
    table::note(
        "The command's `load` is a whole process that translates one name. Rust only reads and \
         writes the map, and the command also translates it.",
    );
    Ok(())
}

/// Leaves the translator in [`MODEL`].
fn mine(bench: &Bench, size: usize) -> Result {
    let path = bench.path("photos.csv");
    photos::write(size, &mut BufWriter::new(File::create(&path)?))?;
    let mut reader = Reader::open([path], Content::Photos, &ReadOptions::default())?;
    let mut photos = Vec::new();
    while let Some(row) = reader.next_row()? {
        let (tags, author) = (row.list().map(String::from).collect(), row.author.map(String::from));
        photos.push(Photo { tags, location: row.location, author });
    }
    let through_rust = || {
        let mut set = PhotoSet::new();
        for photo in &photos {
            set.push(&photo.tags, photo.location, photo.author.as_deref())?;
        }
        used(TagTranslator::miner().threads(1).mine_set(set))
    };
    let seconds = bench.race([&through_rust, &|| used(c::Translator::mine(&photos)), &|| {
        bench.geolect(&format!("mine photos.csv -o {MODEL} --threads 1"))
    }])?;
    table::interfaces("mine", &count(size, "photos"), 1, &seconds);
    Ok(())
}

fn translate(bench: &Bench, names: &[PlaceName]) -> Result {
    let path = bench.path(MODEL);
    let seconds = bench.race([
        &|| used(TagTranslator::load(&path)),
        &|| used(c::Translator::load(&path)),
        &|| command(bench, &format!("--name {}", names[0].name)),
    ])?;
    table::interfaces("load", &megabytes(bench.bytes(MODEL)?), 1, &seconds);

    let mut file = csv::Writer::from_path(bench.path("names.csv"))?;
    file.write_record(["name", "lat", "lon"])?;
    for PlaceName { name, location } in names {
        file.serialize((name, location.map(|at| at.lat()), location.map(|at| at.lon())))?;
    }
    file.flush()?;

    // Each round makes its own target, as the command must.
    let (rust, c) = (TagTranslator::load(&path)?, c::Translator::load(&path)?);
    let target = || rust.target("en".parse()?, names);
    let input = count(names.len(), "names");
    let seconds = bench.race([
        &|| {
            let target = target()?;
            each(names, |place| Ok(target.translate_at(&place.name, place.location)))
        },
        &|| {
            let target = c.target("en", names)?;
            each(names, |place| target.translate(place))
        },
    ])?;
    table::interfaces("translate, for each name", &input, names.len(), &seconds);
    let seconds = bench.race([
        &|| used(target()?.translate_batch(names, 1)),
        &|| c.target("en", names)?.translate_batch(names),
        &|| command(bench, "names.csv"),
    ])?;
    table::interfaces("batch, for each name", &input, names.len(), &seconds);

    let without_photos =
        || used(TagTranslator::world().target("en".parse()?, names)?.translate_batch(names, 1));
    let seconds = bench.race([&without_photos, &|| {
        bench.geolect("translate world names.csv --to en --threads 1")
    }])?;
    let [rust, command] = seconds.map(|seconds| time(seconds / names.len() as f64));
    table::row(&["no known names, for each name", &input, &rust, ABSENT, &command]);
    Ok(())
}

/// Every other place is in the gazetteer, and the rest are composed in its style.
fn with_gazetteer(bench: &Bench, places: &[photos::Place], names: &[PlaceName]) -> Result {
    let mut file = csv::Writer::from_path(bench.path("known.csv"))?;
    file.write_record(["name", "lang", "translation"])?;
    for place in places.iter().step_by(2) {
        file.write_record([&place.name, "en", &place.english])?;
    }
    file.flush()?;
    let through_rust = || {
        let path = bench.path("known.csv");
        let known =
            Reader::open([path], Content::Gazetteer, &ReadOptions::default())?.translations()?;
        let target = TagTranslator::world().target("en".parse()?, names)?;
        used(target.with_gazetteer(known).translate_batch(names, 1))
    };
    let seconds = bench.race([&through_rust, &|| {
        bench.geolect("translate world names.csv --gazetteer known.csv --to en --threads 1")
    }])?;
    let [rust, command] = seconds.map(|seconds| time(seconds / names.len() as f64));
    let input = count(names.len(), "names");
    table::row(&["half in a gazetteer, for each name", &input, &rust, ABSENT, &command]);
    Ok(())
}

fn rewrite_map(bench: &Bench, names: &[PlaceName]) -> Result {
    let feature = |place: &PlaceName| {
        let geometry = place.location.map(layouts::point);
        json!({ "type": "Feature", "properties": { "name": place.name }, "geometry": geometry })
    };
    let path = bench.path("names.geojson");
    fs::write(&path, layouts::feature_collection(names.iter().map(feature).collect()))?;
    let through_rust = || {
        let mut reader = Reader::open([&path], Content::Names, &ReadOptions::default())?;
        used(Map::read(&mut reader)?.write(io::sink(), "en", |_, at| Some(Label::new(&at.name))))
    };
    let seconds = bench.race([&through_rust, &|| command(bench, "names.geojson")])?;
    let [rust, command] = seconds.map(|seconds| time(seconds / names.len() as f64));
    table::row(&["map, for each name", &count(names.len(), "names"), &rust, ABSENT, &command]);
    Ok(())
}

fn command(bench: &Bench, input: &str) -> Result {
    bench.geolect(&format!("translate {MODEL} {input} --to en --threads 1"))
}
