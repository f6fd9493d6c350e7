//! One point that stands for a GeoJSON geometry, and lies on it.

use serde::{Deserialize, de::DeserializeOwned};
use serde_json::value::RawValue;

use super::point::Pair;

#[derive(Deserialize)]
struct Geometry<'a> {
    r#type: String,
    #[serde(borrow)]
    coordinates: Option<&'a RawValue>,
    #[serde(default, borrow)]
    geometries: Vec<Geometry<'a>>,
}

/// Longitude and latitude.
type Vertex = [f64; 2];
/// Positions as GeoJSON has them, which may include a height.
type Positions = Vec<Vec<Number>>;

#[derive(Deserialize)]
#[serde(untagged)]
enum Number {
    Plain(f64),
    Quoted(Box<str>),
}

impl Number {
    fn get(&self) -> Option<f64> {
        match self {
            Self::Plain(number) => Some(*number),
            Self::Quoted(text) => text.parse().ok(),
        }
    }
}

/// A part of a geometry. The part of the highest dimension, and then the largest, stands for all.
#[derive(Clone, Copy)]
struct Part {
    dimension: u8,
    size: f64,
    point: Vertex,
}

/// The position of a point. With `any_shape`, also the representative point of a line or an area.
pub(super) fn position(geometry: &str, any_shape: bool) -> Pair {
    let Ok(geometry) = serde_json::from_str::<Geometry<'_>>(geometry) else {
        return Pair::Unreadable;
    };
    match geometry.main_part() {
        Ok(Some(Part { dimension, point: [lon, lat], .. })) if any_shape || dimension == 0 => {
            Pair::Degrees { lat, lon }
        }
        Ok(_) => Pair::Missing,
        Err(_) => Pair::Unreadable,
    }
}

impl Geometry<'_> {
    fn main_part(&self) -> serde_json::Result<Option<Part>> {
        let parts: Vec<Option<Part>> = match self.r#type.as_str() {
            "Point" => vec![central_point(&vec![self.parse()?])],
            "MultiPoint" => vec![central_point(&self.parse()?)],
            "LineString" => vec![halfway(&self.parse()?)],
            "MultiLineString" => self.parse::<Vec<Positions>>()?.iter().map(halfway).collect(),
            "Polygon" => vec![inside(&self.parse::<Vec<Positions>>()?)],
            "MultiPolygon" => {
                self.parse::<Vec<Vec<Positions>>>()?.iter().map(|rings| inside(rings)).collect()
            }
            _ => self.geometries.iter().map(Self::main_part).collect::<Result<_, _>>()?,
        };
        let by_weight =
            |a: &Part, b: &Part| a.dimension.cmp(&b.dimension).then(a.size.total_cmp(&b.size));
        Ok(parts.into_iter().flatten().max_by(by_weight))
    }

    fn parse<T: DeserializeOwned>(&self) -> serde_json::Result<T> {
        serde_json::from_str(self.coordinates.map_or("[]", RawValue::get))
    }
}

fn vertices(positions: &Positions) -> Vec<Vertex> {
    positions.iter().filter_map(|at| Some([at.first()?.get()?, at.get(1)?.get()?])).collect()
}

/// In degrees of latitude, which is exact enough to compare parts of one feature.
fn distance([x1, y1]: Vertex, [x2, y2]: Vertex) -> f64 {
    ((x2 - x1) * y1.to_radians().cos()).hypot(y2 - y1)
}

/// The member that is nearest to the mean.
fn central_point(positions: &Positions) -> Option<Part> {
    let points = vertices(positions);
    let mean = [0, 1].map(|axis| points.iter().map(|p| p[axis]).sum::<f64>() / points.len() as f64);
    let point =
        *points.iter().min_by(|&&a, &&b| distance(mean, a).total_cmp(&distance(mean, b)))?;
    Some(Part { dimension: 0, size: points.len() as f64, point })
}

/// RFC 7946 has shapes cut at the antimeridian, but not every writer cuts them. A step of over
/// 180° is taken the short way round, which can lead past ±180°.
fn unwrapped(positions: &Positions, near: Option<f64>) -> Vec<Vertex> {
    let mut line = vertices(positions);
    let (mut before, mut shift) = (near, 0.0);
    for [lon, _] in &mut line {
        let step = *lon - before.replace(*lon).unwrap_or(*lon);
        if step.abs() > 180.0 && step.abs() < 360.0 {
            shift -= 360.0_f64.copysign(step);
        }
        *lon += shift;
    }
    line
}

fn rewrapped([lon, lat]: Vertex) -> Vertex {
    [if (180.0..360.0).contains(&lon.abs()) { lon - 360.0_f64.copysign(lon) } else { lon }, lat]
}

/// The point halfway along a line.
fn halfway(positions: &Positions) -> Option<Part> {
    let line = unwrapped(positions, None);
    let size: f64 = line.windows(2).map(|leg| distance(leg[0], leg[1])).sum();
    let (mut left, mut point) = (size / 2.0, *line.first()?);
    for leg in line.windows(2) {
        let length = distance(leg[0], leg[1]);
        if left < length {
            point = [0, 1].map(|axis| leg[0][axis] + (leg[1][axis] - leg[0][axis]) * left / length);
            break;
        }
        left -= length;
    }
    Some(Part { dimension: 1, size, point: rewrapped(point) })
}

/// The middle of the widest stretch of a polygon at its middle latitude. Unlike the centroid, it
/// is never in a hole or a bay.
fn inside(rings: &[Positions]) -> Option<Part> {
    let outer = unwrapped(rings.first()?, None);
    let start = *outer.first()?;
    let lats = || outer.iter().map(|&[_, lat]| lat);
    let lat = lats().fold(start[1], f64::min).midpoint(lats().fold(start[1], f64::max));

    let mut crossings = Vec::new();
    for ring in rings {
        let ring = unwrapped(ring, Some(start[0]));
        let crossed = edges(&ring).filter(|(a, b)| (a[1] > lat) != (b[1] > lat));
        crossings.extend(crossed.map(|(a, b)| a[0] + (b[0] - a[0]) * (lat - a[1]) / (b[1] - a[1])));
    }
    crossings.sort_by(f64::total_cmp);
    let widest = crossings.chunks_exact(2).max_by(|a, b| (a[1] - a[0]).total_cmp(&(b[1] - b[0])));
    let point = widest.map_or(start, |stretch| [stretch[0].midpoint(stretch[1]), lat]);

    let twice_area: f64 = edges(&outer).map(|(a, b)| a[0] * b[1] - b[0] * a[1]).sum();
    let size = twice_area.abs() * lat.to_radians().cos();
    Some(Part { dimension: 2, size, point: rewrapped(point) })
}

fn edges(ring: &[Vertex]) -> impl Iterator<Item = (&Vertex, &Vertex)> {
    ring.iter().zip(ring.iter().cycle().skip(1))
}
