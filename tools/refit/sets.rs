//! Reads the labelled sets.

use std::{
    collections::HashMap,
    fs::{self, File},
    io::Read,
    path::{Path, PathBuf},
};

use geolect::{
    Feature, Language, LatLon, PlaceName,
    maintenance::translator::{KnownPair, known_pair},
};

use crate::Result;

type Row = HashMap<String, String>;

/// The half of a map whose translations may be fitted to.
pub struct LabelledMap {
    pub name: String,
    pub from: Language,
    pub to: Language,
    /// Whether its translations follow a national romanisation.
    pub is_standard: bool,
    pub pairs: Vec<KnownPair>,
}

impl LabelledMap {
    pub fn read_all(folder: &Path) -> Result<Vec<Self>> {
        let read = |map: &Row| {
            let known = rows(&folder.join("maps").join(&map["map"]).join("known.csv.gz"))?;
            let pair = |row: &Row| {
                let place = PlaceName { name: row["name"].clone(), location: position(row) };
                known_pair(&Feature::new(place, row["kind"].split_once('=')), &row["translation"])
            };
            let (from, to) = (map["from"].parse()?, map["to"].parse()?);
            Ok(Self {
                name: map["map"].clone(),
                from,
                to,
                is_standard: !map["standard"].is_empty(),
                pairs: known.iter().map(pair).collect(),
            })
        };
        rows(&folder.join("maps/index.csv"))?.iter().map(read).collect()
    }
}

pub fn position(row: &Row) -> Option<LatLon> {
    LatLon::new(row["lat"].parse().ok()?, row["lon"].parse().ok()?).ok()
}

pub fn rows(path: &Path) -> Result<Vec<Row>> {
    let file = File::open(path).map_err(|error| format!("{}: {error}", path.display()))?;
    let is_packed = path.extension().is_some_and(|extension| extension == "gz");
    let bytes: Box<dyn Read> =
        if is_packed { Box::new(flate2::read::GzDecoder::new(file)) } else { Box::new(file) };
    Ok(csv::Reader::from_reader(bytes).deserialize().collect::<csv::Result<_>>()?)
}

pub fn sorted_entries(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut paths: Vec<_> = fs::read_dir(folder)?.flatten().map(|entry| entry.path()).collect();
    paths.sort();
    Ok(paths)
}

pub fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into()
}
