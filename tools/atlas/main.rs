//! Rebuilds `data/atlas.bin` from the packages that `tools/atlas/fetch` unpacks into a folder.

mod cldr;
mod divisions;
mod features;
mod geonames;
mod lists;
mod natural_earth;
mod place;
mod towns;
mod witnesses;

use std::{
    collections::{BTreeMap, HashMap},
    env, fs,
    path::{Path, PathBuf},
};

use geolect::maintenance::world_file;

use crate::{cldr::Cldr, geonames::GeoNames, lists::Corrections};

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

/// With the Japanese readings, the feature `atlas` then adds under 7 MB.
const MAX_BYTES: usize = 6_420_000;

/// Everything that places are made from.
struct Sources {
    folder: PathBuf,
    geonames: GeoNames,
    cldr: Cldr,
    corrections: Corrections,
}

fn data(file: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../data").join(file)
}

fn main() -> Result<()> {
    let folder = PathBuf::from(env::args_os().nth(1).ok_or("usage: atlas FOLDER")?);
    let (geonames, cldr) = (GeoNames::read(&folder)?, Cldr::read(&folder)?);
    let sources = Sources { folder, geonames, cldr, corrections: Corrections::read()? };

    let mut places = divisions::continents(&sources);
    places.extend(divisions::countries(&sources)?);
    places.extend(divisions::subdivisions(&sources)?);
    places.extend(towns::all(&sources));
    lists::add_short_forms(&mut places)?;
    features::add_all(&mut places, &sources)?;
    divisions::drop_far_parents(&mut places, &sources);
    places.iter_mut().for_each(|place| place.simplify_chinese(&sources.cldr));

    let divisions = places.iter().enumerate().filter(|(_, place)| !place.label.is_empty());
    let numbers: HashMap<&str, usize> =
        divisions.map(|(row, place)| (&*place.label, row)).collect();
    let rows: Vec<_> = places.iter().map(|place| place.row(&numbers)).collect();
    let mut counts = BTreeMap::<_, (usize, usize)>::new();
    for row in &rows {
        let count = counts.entry(row.kind).or_default();
        *count = (count.0 + 1, count.1 + row.names.len());
    }
    counts.iter().for_each(|(kind, (places, names))| {
        println!("{kind:16}{places:7} places{names:8} other names")
    });
    let bytes = world_file(&rows)?;
    println!("{} bytes", bytes.len());
    if bytes.len() > MAX_BYTES {
        return Err("the atlas is too large: keep fewer small towns".into());
    }
    Ok(fs::write(data("atlas.bin"), bytes)?)
}
