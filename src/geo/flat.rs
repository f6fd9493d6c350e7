//! Polygons in the plane of longitude and latitude. Coordinates are whole numbers there, so that
//! merging and intersecting them is exact.

use i_overlay::{
    core::{
        fill_rule::FillRule,
        overlay::{IntOverlayOptions, Overlay},
        overlay_rule::OverlayRule,
    },
    i_float::int::point::IntPoint,
};

use super::{LatLon, unwrap::edges};

/// Steps of about 2 cm. 180° then stays under the 2³⁰ that `i_overlay` allows.
const STEPS_PER_DEGREE: f64 = 5e6;
pub(super) const STEP_RADIANS: f64 = STEPS_PER_DEGREE.recip().to_radians();

/// Counter-clockwise and not closed, with the longitude as x.
pub(super) type Ring = Vec<IntPoint<i32>>;

/// An area as RFC 7946 (GeoJSON) wants it. Each ring ends with its first position, edges are
/// straight in latitude and longitude, and none crosses the antimeridian.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Polygon {
    /// The outer ring, counter-clockwise.
    pub exterior: Vec<LatLon>,
    /// The rings around what is left out, clockwise.
    pub holes: Vec<Vec<LatLon>>,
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

/// The same, as rings that cross neither each other nor themselves.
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

/// The area of `rings` in the plane, where clockwise loops count against the others.
pub(super) fn square_steps(rings: &[Ring]) -> f64 {
    let twice = |(a, b): (&IntPoint<i32>, &IntPoint<i32>)| {
        i128::from(a.x) * i128::from(b.y) - i128::from(b.x) * i128::from(a.y)
    };
    rings.iter().flat_map(|ring| edges(ring)).map(twice).sum::<i128>() as f64 / 2.0
}

/// The length of a ring in the plane, over the distance of its furthest corner from its first.
pub(super) fn winding(ring: &Ring) -> f64 {
    let steps =
        |(a, b): (&IntPoint<i32>, &IntPoint<i32>)| f64::from(a.x - b.x).hypot((a.y - b.y).into());
    let width = ring.iter().map(|corner| steps((corner, &ring[0]))).fold(1.0, f64::max);
    edges(ring).map(steps).sum::<f64>() / width
}

/// The share of the area of `rings`, on the sphere, that `cover` covers. `None` if they have none.
pub(super) fn covered_share(rings: &[Ring], cover: &[Ring]) -> Option<f64> {
    let whole: f64 = rings.iter().map(steradians).sum();
    let common = Overlay::from_subj_and_clip(rings, cover)
        .overlay(OverlayRule::Intersect, FillRule::NonZero);
    (whole > 0.0).then(|| (common.iter().flatten().map(steradians).sum::<f64>() / whole).min(1.0))
}

/// The integral of -sin(lat) d(lon) around the ring, which is negative for a hole.
pub(super) fn steradians(ring: &Ring) -> f64 {
    let edge = |(from, to): (&IntPoint<i32>, &IntPoint<i32>)| {
        let radians = |steps: i32| f64::from(steps) * STEP_RADIANS;
        let (middle, half_rise) = (radians(from.y + to.y) / 2.0, radians(to.y - from.y) / 2.0);
        let mean_sine =
            middle.sin() * if from.y == to.y { 1.0 } else { half_rise.sin() / half_rise };
        mean_sine * radians(from.x - to.x)
    };
    edges(ring).map(edge).sum()
}
