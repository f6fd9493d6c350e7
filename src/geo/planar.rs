//! Lines and polygons in the plane of longitude and latitude, where the antimeridian is an edge. A [`Ring`]
//! has whole coordinates, so that merging and intersecting rings is exact.

use i_overlay::{
    core::{
        fill_rule::FillRule,
        overlay::{IntOverlayOptions, Overlay},
        overlay_rule::OverlayRule,
    },
    i_float::int::point::IntPoint,
};

use super::LatLon;

/// Steps of about 2 cm. 180° then stays under the 2³⁰ that `i_overlay` allows.
const STEPS_PER_DEGREE: f64 = 5e6;
pub(super) const STEP_RADIANS: f64 = STEPS_PER_DEGREE.recip().to_radians();

/// Counter-clockwise and not closed, with the longitude as x.
pub(super) type Ring = Vec<IntPoint<i32>>;

/// An area as RFC 7946 (GeoJSON) wants it. Each ring ends with its first position, edges are
/// straight in latitude and longitude, and none crosses the antimeridian.
#[derive(Clone, Debug, PartialEq, serde::Serialize)]
#[non_exhaustive]
pub struct Polygon {
    /// The outer ring, counter-clockwise.
    pub exterior: Vec<LatLon>,
    /// The rings around what is left out, clockwise.
    pub holes: Vec<Vec<LatLon>>,
}

impl Polygon {
    /// The outer ring, and then the holes.
    pub fn rings(&self) -> impl Iterator<Item = &Vec<LatLon>> {
        [&self.exterior].into_iter().chain(&self.holes)
    }
}

pub(super) fn point(lat: f64, lon: f64) -> IntPoint<i32> {
    let steps = |degrees: f64| (degrees * STEPS_PER_DEGREE).round() as i32;
    IntPoint::new(steps(lon), steps(lat))
}

pub(super) fn position(point: &IntPoint<i32>) -> LatLon {
    LatLon::wrapped(f64::from(point.y) / STEPS_PER_DEGREE, f64::from(point.x) / STEPS_PER_DEGREE)
}

/// A box whose longitudes go on above 180 past the antimeridian, cut there.
pub(super) fn rectangle(south: f64, west: f64, north: f64, east: f64) -> Vec<Ring> {
    [(west, east.min(180.0)), (west.max(180.0) - 360.0, east - 360.0)]
        .into_iter()
        .filter(|(west, east)| west < east)
        .map(|(west, east)| {
            vec![point(south, west), point(south, east), point(north, east), point(north, west)]
        })
        .collect()
}

/// The area that any of `rings` covers, valid by the OGC's rules for simple features.
pub(super) fn merge(rings: &[Ring]) -> Vec<Polygon> {
    let closed = |ring: &Ring| ring.iter().chain(ring.first()).map(position).collect();
    filled(rings, FillRule::NonZero)
        .iter()
        .filter_map(|shape| shape.split_first())
        .map(|(exterior, holes)| Polygon {
            exterior: closed(exterior),
            holes: holes.iter().map(closed).collect(),
        })
        .collect()
}

/// The area that any of `rings` covers, as rings that cross neither each other nor themselves.
pub(super) fn union(rings: &[Ring]) -> Vec<Ring> {
    filled(rings, FillRule::NonZero).concat()
}

/// What an odd number of the loops of `rings` enclose, as such rings.
pub(super) fn odd_parts(rings: &[Ring]) -> Vec<Ring> {
    filled(rings, FillRule::EvenOdd).concat()
}

/// Each polygon's outer ring, and then its holes.
fn filled(rings: &[Ring], rule: FillRule) -> Vec<Vec<Ring>> {
    Overlay::from_subj_custom(rings, IntOverlayOptions::ogc(), Default::default())
        .overlay(OverlayRule::Subject, rule)
}

/// Roughly how often a ring crosses itself, judged by a sample of its edges.
pub(super) fn crossings(ring: &Ring) -> usize {
    const PROBES: usize = 128;
    type Edge<'a> = (&'a IntPoint<i32>, &'a IntPoint<i32>);
    let side = |(a, b): Edge<'_>, c: &IntPoint<i32>| {
        let product = |x: i32, y: i32| i64::from(x) * i64::from(y);
        (product(b.x - a.x, c.y - a.y) - product(b.y - a.y, c.x - a.x)).signum()
    };
    let parts = |line: Edge<'_>, (c, d): Edge<'_>| side(line, c) * side(line, d) < 0;
    let stride = ring.len() / PROBES + 1;
    let crossed = |probe| edges(ring).filter(|&it| parts(probe, it) && parts(it, probe)).count();
    edges(ring).step_by(stride).map(crossed).sum::<usize>() * stride / 2
}

/// The share of the area of `rings`, on the sphere, that `cover` covers. `None` if they have none.
pub(super) fn covered_share(rings: &[Ring], cover: &[Ring]) -> Option<f64> {
    let common = Overlay::from_subj_and_clip(rings, cover)
        .overlay(OverlayRule::Intersect, FillRule::NonZero);
    let whole = steradians(rings);
    (whole > 0.0).then(|| (steradians(&common.concat()) / whole).min(1.0))
}

/// The integral of -sin(lat) d(lon) around the rings, where a hole or a clockwise loop is negative.
pub(super) fn steradians(rings: &[Ring]) -> f64 {
    let edge = |(from, to): (&IntPoint<i32>, &IntPoint<i32>)| {
        let radians = |steps: i32| f64::from(steps) * STEP_RADIANS;
        let (middle, half_rise) = (radians(from.y + to.y) / 2.0, radians(to.y - from.y) / 2.0);
        let mean_sine =
            middle.sin() * if from.y == to.y { 1.0 } else { half_rise.sin() / half_rise };
        mean_sine * radians(from.x - to.x)
    };
    rings.iter().flat_map(|ring| edges(ring)).map(edge).sum()
}

/// Longitude and latitude, not yet checked.
pub(crate) type Vertex = [f64; 2];

/// RFC 7946 has shapes cut at the antimeridian, but not every writer cuts them. A step of over 180° is
/// taken the short way round, which can lead past ±180°. A step from the cut itself, as in a box from
/// 180°W to 30°E, is meant as it is written unless the short way is under a quarter of the globe.
pub(crate) fn unwrapped(positions: &[Vertex], near: Option<f64>) -> Vec<Vertex> {
    let mut line = positions.to_vec();
    let (mut before, mut shift) = (near, 0.0);
    for [lon, _] in &mut line {
        let from = before.replace(*lon).unwrap_or(*lon);
        let longest = if from.abs() == 180.0 || lon.abs() == 180.0 { 270.0 } else { 180.0 };
        let step = *lon - from;
        if step.abs() > longest && step.abs() < 360.0 {
            shift -= 360.0_f64.copysign(step);
        }
        *lon += shift;
    }
    line
}

/// The parts of a ring that lie in a window of latitudes and longitudes, which may reach past ±180°. A ring
/// that goes round the globe holds the nearer pole.
pub(crate) fn cut(ring: &[LatLon], lats: [f64; 2], lons: [f64; 2]) -> Vec<Vec<Vertex>> {
    let closed: Vec<_> = ring.iter().chain(ring.first()).map(|at| [at.lon(), at.lat()]).collect();
    let mut line = unwrapped(&closed, None);
    // A step from 180°W to 180°E goes round the globe in a band, but nowhere in an island such as Taveuni.
    if closed.windows(2).any(|step| (step[0][0] - step[1][0]).abs() == 360.0) {
        let eastern = |&[lon, lat]: &Vertex| [if lon == -180.0 { 180.0 } else { lon }, lat];
        let island = unwrapped(&closed.iter().map(eastern).collect::<Vec<_>>(), None);
        let width = island.iter().map(|at| (at[0] - island[0][0]).abs()).fold(0.0, f64::max);
        line = if width > 0.0 && width < 180.0 { island } else { line };
    }
    if let [[start, _], .., [end, _]] = line[..]
        && (end - start).abs() > 180.0
    {
        let pole = 90f64.copysign(line.iter().map(|[_, lat]| lat).sum());
        line.extend([[end, pole], [start, pole]]);
    }
    let band = clipped(line, 1, lats);
    let turn =
        |shift: f64| clipped(band.iter().map(|&[lon, lat]| [lon + shift, lat]).collect(), 0, lons);
    [0.0, -360.0, 360.0].into_iter().map(turn).filter(|ring| ring.len() >= 3).collect()
}

/// Cuts off what lies outside `limits` along one axis (Sutherland and Hodgman, 1974).
fn clipped(mut ring: Vec<Vertex>, axis: usize, limits: [f64; 2]) -> Vec<Vertex> {
    for (limit, side) in limits.into_iter().zip([-1.0, 1.0]) {
        let mut kept = Vec::new();
        for (&from, &to) in edges(&ring) {
            let [from_past, to_past] = [from, to].map(|corner| side * (corner[axis] - limit));
            kept.extend((from_past <= 0.0).then_some(from));
            if from_past * to_past < 0.0 {
                let along = from_past / (from_past - to_past);
                let mut crossing = [limit; 2];
                crossing[1 - axis] = from[1 - axis] + along * (to[1 - axis] - from[1 - axis]);
                kept.push(crossing);
            }
        }
        ring = kept;
    }
    ring
}

/// Each corner with the next, and the last with the first.
pub(super) fn edges<T>(ring: &[T]) -> impl Iterator<Item = (&T, &T)> {
    ring.iter().zip(ring.iter().cycle().skip(1))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_box_has_the_area_that_archimedes_gives_it() {
        // Between two parallels, a sphere's area is the width in radians times the difference of sines.
        let expected = 40f64.to_radians() * (60f64.to_radians().sin() - 0.5);
        let halves = rectangle(30.0, 160.0, 60.0, 200.0);
        assert_eq!(halves.len(), 2);
        assert!((steradians(&halves) - expected).abs() < 1e-12);
    }

    #[test]
    fn a_line_goes_the_short_way_across_the_antimeridian() {
        let line = unwrapped(&[[170.0, 0.0], [-170.0, 1.0], [175.0, 2.0]], None);
        assert_eq!(line, [[170.0, 0.0], [190.0, 1.0], [175.0, 2.0]]);
    }
}
