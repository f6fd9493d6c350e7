//! A cell that holds a shape: WKT, or the JSON of GeoJSON, Esri or Overpass.

use serde::{Deserialize, de::DeserializeOwned};
use serde_json::value::RawValue;
use smallvec::SmallVec;
use wkt::{
    Wkt,
    types::{Coord, LineString, Polygon},
};

use super::strings::excerpt;
use crate::geo::{Shape, Vertex};

/// Where GeoJSON of 2008 and Esri's JSON name their reference system.
pub(super) const CRS_KEYS: [&str; 2] = ["crs", "spatialReference"];
/// The parser of WKT goes one call deeper for each collection. Real shapes have one at most.
const MAX_COLLECTIONS: usize = 16;

/// The members of a GeoJSON geometry, of an Esri geometry, and of Overpass's `bounds`.
#[derive(Deserialize)]
struct JsonGeometry<'a> {
    r#type: Option<&'a str>,
    coordinates: Option<&'a RawValue>,
    #[serde(default)]
    geometries: Vec<JsonGeometry<'a>>,
    #[serde(alias = "spatialReference")]
    crs: Option<&'a RawValue>,
    paths: Option<&'a RawValue>,
    rings: Option<&'a RawValue>,
    minlat: Option<f64>,
    minlon: Option<f64>,
    maxlat: Option<f64>,
    maxlon: Option<f64>,
}

/// A node of an Overpass way.
#[derive(Deserialize)]
struct WayNode {
    lat: f64,
    lon: f64,
}

/// Positions as GeoJSON has them, which may include a height.
type Positions = Vec<SmallVec<[f64; 3]>>;

/// Fails unless a `crs`, a `spatialReference` or an SRID names WGS 84 in degrees.
pub(super) fn check_crs(crs: &str) -> Result<(), String> {
    let mut codes =
        crs.split(|letter: char| !letter.is_ascii_digit()).filter(|code| !code.is_empty());
    if crs == "null" || codes.any(|code| matches!(code, "4326" | "4979" | "84")) {
        return Ok(());
    }
    let name =
        crs.split('"').rfind(|part| part.contains(|c: char| c.is_ascii_digit())).unwrap_or(crs);
    Err(format!(
        "the positions are in the reference system {}, not WGS 84; convert the file with \
         `ogr2ogr -t_srs EPSG:4326 out.geojson FILE`",
        excerpt(name.trim_matches([' ', ':', ',', '}', '\n', '\r']))
    ))
}

/// The shape in `cell`, or why its reference system is refused. `None` if it holds no shape.
pub(super) fn parse(cell: &str) -> Option<Result<Shape, String>> {
    let mut shape = Shape::default();
    let crs = if cell.starts_with('{') {
        // pandas prints a dictionary with single quotes, and a tuple with round brackets.
        let respelled = cell
            .starts_with("{'")
            .then(|| cell.replace('\'', "\"").replace('(', "[").replace(')', "]"));
        let geometry: JsonGeometry<'_> =
            serde_json::from_str(respelled.as_deref().unwrap_or(cell)).ok()?;
        geometry.add_to(&mut shape)?;
        geometry.crs.map(|crs| check_crs(crs.get()))
    } else if cell.starts_with('[') {
        let nodes: Vec<Option<WayNode>> =
            serde_json::from_str(cell).ok().filter(|_| cell.contains('{'))?;
        shape.lines.push(nodes.iter().flatten().map(|node| [node.lon, node.lat]).collect());
        None
    } else {
        let upper = cell.starts_with(char::is_alphabetic).then(|| cell.to_ascii_uppercase())?;
        let (srid, text) =
            upper.strip_prefix("SRID=").and_then(|rest| rest.split_once(';')).unzip();
        let text = Some(text.unwrap_or(&upper))
            .filter(|text| text.matches("COLLECTION").count() <= MAX_COLLECTIONS)?;
        add_wkt(&text.parse().ok()?, &mut shape);
        srid.map(check_crs)
    };
    Some(crs.unwrap_or(Ok(())).map(|()| shape))
}

impl JsonGeometry<'_> {
    fn add_to(&self, shape: &mut Shape) -> Option<()> {
        let line = |positions: &Positions| -> Vec<Vertex> {
            positions.iter().filter_map(|at| Some([*at.first()?, *at.get(1)?])).collect()
        };
        let lines = |all: &Vec<Positions>| all.iter().map(line).collect::<Vec<_>>();
        match (self.r#type.unwrap_or_default(), self.coordinates) {
            ("Point", at) => shape.points.extend(line(&vec![numbers(at)?])),
            ("MultiPoint", at) => shape.points.extend(line(&numbers(at)?)),
            ("LineString", at) => shape.lines.push(line(&numbers(at)?)),
            ("MultiLineString", at) => shape.lines.extend(lines(&numbers(at)?)),
            ("Polygon", at) => shape.areas.push(lines(&numbers(at)?)),
            ("MultiPolygon", at) => shape.areas.extend(numbers::<Vec<_>>(at)?.iter().map(lines)),
            ("GeometryCollection", _) => {
                self.geometries.iter().try_for_each(|it| it.add_to(shape))?
            }
            _ if self.paths.is_some() => shape.lines.extend(lines(&numbers(self.paths)?)),
            _ if self.rings.is_some() => shape.areas.push(lines(&numbers(self.rings)?)),
            _ => {
                let ([w, s], [e, n]) = ([self.minlon?, self.minlat?], [self.maxlon?, self.maxlat?]);
                shape.areas.push(vec![vec![[w, s], [e, s], [e, n], [w, n]]]);
            }
        }
        Some(())
    }
}

/// Nested lists of numbers, which some programs put in quotes.
fn numbers<T: DeserializeOwned>(list: Option<&RawValue>) -> Option<T> {
    let list = list.map_or("[]", RawValue::get);
    serde_json::from_str(list).or_else(|_| serde_json::from_str(&list.replace('"', ""))).ok()
}

fn add_wkt(wkt: &Wkt<f64>, shape: &mut Shape) {
    let vertex = |at: &Coord<f64>| [at.x, at.y];
    let line = |line: &LineString<f64>| line.coords().iter().map(vertex).collect();
    let area = |area: &Polygon<f64>| area.rings().iter().map(line).collect();
    match wkt {
        Wkt::Point(point) => shape.points.extend(point.coord().map(vertex)),
        Wkt::MultiPoint(all) => {
            shape.points.extend(all.points().iter().filter_map(|it| it.coord().map(vertex)))
        }
        Wkt::LineString(one) => shape.lines.push(line(one)),
        Wkt::MultiLineString(all) => shape.lines.extend(all.line_strings().iter().map(line)),
        Wkt::Polygon(one) => shape.areas.push(area(one)),
        Wkt::MultiPolygon(all) => shape.areas.extend(all.polygons().iter().map(area)),
        Wkt::GeometryCollection(all) => all.geometries().iter().for_each(|it| add_wkt(it, shape)),
    }
}
