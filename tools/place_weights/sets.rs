//! Reads the sets.

use std::{fs::File, path::Path};

use flate2::read::GzDecoder;
use geolect::{Bounds, Gazetteer, LatLon, Place, PlaceKind, maintenance::Table};
use serde::{Deserialize, de::DeserializeOwned};

use crate::Result;

#[derive(Clone, Deserialize)]
pub struct Text {
    pub text: String,
    lat: Option<f64>,
    lon: Option<f64>,
    pub within_km: Option<f64>,
    pub author: Option<String>,
}

pub struct Named {
    pub name: String,
    pub texts: Vec<Text>,
}

pub struct Region {
    pub name: String,
    pub group: String,
    pub bounds: Bounds,
    pub table: Table,
    pub train: Vec<Text>,
    pub test: Vec<Text>,
    pub near_km: f64,
}

#[derive(Default)]
pub struct Sets {
    pub named: Vec<Named>,
    pub placeless: Vec<Text>,
    pub written: Vec<Text>,
    pub regions: Vec<Region>,
}

impl Text {
    pub fn about(text: String, position: LatLon) -> Self {
        Self {
            text,
            lat: Some(position.lat()),
            lon: Some(position.lon()),
            within_km: None,
            author: None,
        }
    }

    pub fn position(&self) -> Option<LatLon> {
        LatLon::new(self.lat?, self.lon?).ok()
    }
}

impl Sets {
    pub fn read(arguments: impl Iterator<Item = String>) -> Result<Self> {
        let mut sets = Self::default();
        for argument in arguments {
            let (kind, paths) = argument.split_once('=').ok_or("an argument is KIND=FILE")?;
            match (kind, &paths.split(',').collect::<Vec<_>>()[..]) {
                ("named", [path]) => {
                    sets.named.push(Named { name: last_part(path), texts: rows(path)? })
                }
                ("placeless", [path]) => sets.placeless.extend(rows(path)?),
                ("written", [path]) => sets.written.extend(rows(path)?),
                ("region", [places, train, test, km]) => {
                    sets.regions.push(Region::read(places, train, test, km.parse()?)?)
                }
                _ => {
                    return Err(
                        format!("{argument}: see the top of tools/place_weights/main.rs").into()
                    );
                }
            }
        }
        Ok(sets)
    }
}

impl Region {
    fn read(places: &str, train: &str, test: &str, near_km: f64) -> Result<Self> {
        let name = last_part(Path::new(train).parent().unwrap_or(Path::new(train)));
        let (train, test): (Vec<Text>, _) = (rows(train)?, rows(test)?);
        let bounds =
            Bounds::around(train.iter().filter_map(Text::position)).ok_or("no positions")?;
        let samples: Vec<LatLon> =
            train.iter().filter_map(Text::position).step_by(train.len() / 200 + 1).collect();
        let table =
            Table::of_region(Some(&gazetteer(places)?), &|at| bounds.contains(at), &samples)?;
        Ok(Self { name, group: last_part(places), bounds, table, train, test, near_km })
    }
}

fn gazetteer(path: &str) -> Result<Gazetteer> {
    let mut gazetteer = Gazetteer::new();
    type Row = (String, String, f64, f64, String, Option<u64>, Option<f64>);
    for (name, others, lat, lon, kind, population, extent_km) in rows::<Row>(path)? {
        let mut place = Place::new(name, LatLon::new(lat, lon)?);
        place.alternate_names = others.split('|').map(String::from).collect();
        (place.kind, place.population, place.extent_km) =
            (PlaceKind::from_name(&kind), population.unwrap_or(0), extent_km);
        gazetteer.push(&place)?;
    }
    Ok(gazetteer)
}

fn rows<T: DeserializeOwned>(path: &str) -> Result<Vec<T>> {
    let file = File::open(path).map_err(|error| format!("{path}: {error}"))?;
    Ok(csv::Reader::from_reader(GzDecoder::new(file))
        .deserialize()
        .collect::<std::result::Result<_, _>>()?)
}

fn last_part(path: impl AsRef<Path>) -> String {
    path.as_ref().file_name().unwrap_or_default().to_string_lossy().replace(".csv.gz", "")
}
