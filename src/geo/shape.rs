//! The geometry of a feature: its size, and one point that stands for it.
//!
//! The `geo` crate's interior point ignores the antimeridian, and takes long to compile.

use std::f64::consts::PI;

use super::{
    Area, EARTH_RADIUS_KM, LatLon, Polygon,
    planar::{Vertex, edges, unwrapped},
};
use crate::sort::SortCompact;

#[derive(Clone, Default)]
pub(crate) struct Shape {
    pub points: Vec<Vertex>,
    pub lines: Vec<Vec<Vertex>>,
    /// Each area's outline, and then its holes.
    pub areas: Vec<Vec<Vec<Vertex>>>,
}

/// A part of a geometry. The part of the highest dimension, and then the largest, stands for all.
#[derive(Clone, Copy)]
struct ShapePart {
    dimension: u8,
    /// A count, a length in degrees, or an area in square degrees.
    size: f64,
    point: Vertex,
}

impl Shape {
    pub fn of_polygons(polygons: &[Polygon]) -> Self {
        let ring = |ring: &Vec<LatLon>| ring.iter().map(|at| [at.lon(), at.lat()]).collect();
        let areas = polygons.iter().map(|polygon| polygon.rings().map(ring).collect());
        Self { areas: areas.collect(), ..Self::default() }
    }

    /// From outer rings and holes in any order, as Esri and OpenStreetMap give them.
    pub fn of_rings(rings: Vec<Vec<Vertex>>) -> Self {
        let ring =
            |ring: &Vec<Vertex>| ring.iter().map(|&[lon, lat]| LatLon::new(lat, lon)).collect();
        // Rings that are refused here are left for the caller to say why.
        let nested = || Area::new("", &[rings.iter().map(ring).collect::<Result<_, _>>()?]);
        match (rings.len() > 1).then(nested) {
            Some(Ok(area)) if area.area_km2() > 0.0 => Self::of_polygons(&area.outline()),
            _ => Self { areas: vec![rings], ..Self::default() },
        }
    }

    pub fn is_points(&self) -> bool {
        self.lines.is_empty() && self.areas.is_empty()
    }

    /// A point that lies on the shape, unless it is empty.
    pub fn representative(&self) -> Option<Vertex> {
        let parts = central_point(&self.points).into_iter();
        let parts = parts.chain(self.lines.iter().filter_map(|line| halfway(line)));
        let parts = parts.chain(self.areas.iter().filter_map(|rings| inside(rings)));
        let by_weight = |a: &ShapePart, b: &ShapePart| {
            a.dimension.cmp(&b.dimension).then(a.size.total_cmp(&b.size))
        };
        parts.max_by(by_weight).map(|part| part.point)
    }

    /// The radius of a circle as large as the areas, holes and all.
    pub fn radius_km(&self) -> Option<f64> {
        let areas = self.areas.iter().filter_map(|rings| inside(rings));
        let square_degrees: f64 = areas.map(|part| part.size).sum();
        (square_degrees > 0.0).then(|| (square_degrees / PI).sqrt().to_radians() * EARTH_RADIUS_KM)
    }

    pub fn with_rings_as_areas(mut self) -> Self {
        let rings = self.lines.extract_if(.., |line| line.len() > 3 && line.first() == line.last());
        self.areas.extend(rings.map(|ring| vec![ring]));
        self
    }

    /// With latitude and longitude exchanged.
    pub fn swapped(mut self) -> Self {
        let lines = self.lines.iter_mut().chain(self.areas.iter_mut().flatten());
        lines.flatten().chain(&mut self.points).for_each(|vertex| vertex.reverse());
        self
    }
}

/// In degrees of latitude, which is exact enough to compare parts of one feature.
fn distance([x1, y1]: Vertex, [x2, y2]: Vertex) -> f64 {
    ((x2 - x1) * y1.to_radians().cos()).hypot(y2 - y1)
}

/// The member that is nearest to the mean.
fn central_point(points: &[Vertex]) -> Option<ShapePart> {
    let mean = [0, 1].map(|axis| points.iter().map(|p| p[axis]).sum::<f64>() / points.len() as f64);
    let point =
        *points.iter().min_by(|&&a, &&b| distance(mean, a).total_cmp(&distance(mean, b)))?;
    Some(ShapePart { dimension: 0, size: points.len() as f64, point })
}

fn rewrapped([lon, lat]: Vertex) -> Vertex {
    [if (180.0..360.0).contains(&lon.abs()) { lon - 360.0_f64.copysign(lon) } else { lon }, lat]
}

/// The point halfway along a line.
fn halfway(positions: &[Vertex]) -> Option<ShapePart> {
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
    Some(ShapePart { dimension: 1, size, point: rewrapped(point) })
}

/// The middle of the widest stretch of a polygon at its middle latitude. Unlike the centroid, it
/// is never in a hole or a bay.
fn inside(rings: &[Vec<Vertex>]) -> Option<ShapePart> {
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
    crossings.sort_compact_by(f64::total_cmp);
    let widest = crossings.chunks_exact(2).max_by(|a, b| (a[1] - a[0]).total_cmp(&(b[1] - b[0])));
    let point = widest.map_or(start, |stretch| [stretch[0].midpoint(stretch[1]), lat]);

    let twice_area: f64 = edges(&outer).map(|(a, b)| a[0] * b[1] - b[0] * a[1]).sum();
    let size = twice_area.abs() / 2.0 * lat.to_radians().cos();
    Some(ShapePart { dimension: 2, size, point: rewrapped(point) })
}
