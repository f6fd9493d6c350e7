//! A cell that holds a shape: WKT, or the JSON of GeoJSON, Esri or Overpass.

use serde::{Deserialize, de::DeserializeOwned};
use serde_json::{Value, value::RawValue};
use smallvec::SmallVec;
use wkt::{
    Wkt,
    types::{Coord, LineString, Polygon},
};

use super::strings::excerpt;
use crate::geo::{Shape, Vertex};

/// The parser of WKT goes one call deeper for each collection. Real shapes have one at most.
const MAX_COLLECTIONS: usize = 16;
/// A point in WKB, written in hexadecimal.
const MIN_WKB_DIGITS: usize = 42;

/// The members of a GeoJSON geometry, of an Esri geometry, and of Overpass's `bounds`.
#[derive(Deserialize)]
struct JsonGeometry<'a> {
    r#type: Option<&'a str>,
    coordinates: Option<&'a RawValue>,
    #[serde(default)]
    geometries: Vec<JsonGeometry<'a>>,
    #[serde(alias = "spatialReference")]
    crs: Option<&'a RawValue>,
    x: Option<&'a RawValue>,
    y: Option<&'a RawValue>,
    points: Option<&'a RawValue>,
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
    let given: Value = serde_json::from_str(crs).unwrap_or_else(|_| crs.into());
    let paths =
        ["/wkid", "/wkt", "/properties/name", "/properties/code", "/properties/href", "/name"];
    let name = paths.iter().find_map(|path| given.pointer(path)).unwrap_or(&given);
    let name = name.as_str().map_or_else(|| name.to_string(), str::to_owned);
    // Most projections are based on WGS 84, and say so. A system's own code comes last.
    let lower = name.to_ascii_lowercase();
    let words: Vec<_> =
        lower.split(|it: char| !it.is_alphanumeric()).filter(|it| !it.is_empty()).collect();
    if matches!(
        words[..],
        ["null"]
            | ["wgs84"]
            | ["wgs", "84" | "1984"]
            | ["crs", "84"]
            | ["gcs", "wgs", "1984"]
            | [.., "4326" | "4979" | "crs84" | "crs84h"]
            | ["geogcs", "gcs", "wgs", "1984", ..]
            | ["proj", "longlat", "datum", "wgs84", ..]
    ) {
        return Ok(());
    }
    Err(format!(
        "the positions are in the coordinate system {}, not WGS 84; convert the file with \
         `ogr2ogr -t_srs EPSG:4326 out.geojson FILE`",
        excerpt(&name)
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
    } else if cell.len() >= MIN_WKB_DIGITS
        && cell.trim_start_matches("\\x").bytes().all(|it| it.is_ascii_hexdigit())
    {
        let is_wkb = ["00", "01", "\\x"].iter().any(|order| cell.starts_with(order));
        is_wkb
            .then(|| Err("the geometry is WKB; export it as WKT, as with `ST_AsEWKT`".into()))?
            .into()
    } else {
        let upper = cell.starts_with(char::is_alphabetic).then(|| cell.to_ascii_uppercase())?;
        let (srid, text) =
            upper.strip_prefix("SRID=").and_then(|rest| rest.split_once(';')).unzip();
        let text = Some(text.unwrap_or(&upper))
            .filter(|text| text.matches("COLLECTION").count() <= MAX_COLLECTIONS)?;
        add_wkt(&text.parse().or_else(|_| flattened(text).parse()).ok()?, &mut shape);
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
            // Esri writes an empty point with `null` or `"NaN"`.
            _ if self.x.is_some() => {
                shape.points.extend(numbers(self.x).zip(numbers(self.y)).map(Vertex::from))
            }
            _ if self.points.is_some() => shape.points.extend(line(&numbers(self.points)?)),
            _ if self.paths.is_some() => shape.lines.extend(lines(&numbers(self.paths)?)),
            _ if self.rings.is_some() => *shape = Shape::of_rings(lines(&numbers(self.rings)?)),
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

/// WKT in two dimensions. PostGIS gives a height without saying `Z`, which the parser refuses.
fn flattened(wkt: &str) -> String {
    let flat = |piece: &str| {
        let (words, end) = piece.split_at(piece.find(['(', ')', ',']).unwrap_or(piece.len()));
        let words = words.trim_end_matches(['Z', 'M', ' ']).split_whitespace().take(2);
        words.collect::<Vec<_>>().join(" ") + end
    };
    wkt.split_inclusive(['(', ')', ',']).map(flat).collect()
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
