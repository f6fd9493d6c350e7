//! Users' lines and rings, which may cross the antimeridian.

use super::LatLon;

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
