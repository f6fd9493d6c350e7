//! Places and measures a country or a state by its towns.

use std::collections::BTreeSet;

use geolect::LatLon;

use crate::geonames::Town;

/// The middle of the squares that have a town, and the radius of a disc that is spread as they are.
/// Squares beyond `reach_km` are left out, or Alaska would put the United States in Montana.
pub fn disc(towns: &[&Town], square_degrees: f64, reach_km: f64) -> Option<(LatLon, f32)> {
    let mut seen = BTreeSet::new();
    let square =
        |at: &LatLon| [at.lat(), at.lon()].map(|angle| (angle / square_degrees).floor() as i32);
    let all: Vec<LatLon> = towns.iter().map(|town| town.position()).collect();
    let squares: Vec<LatLon> = all.iter().copied().filter(|at| seen.insert(square(at))).collect();
    let (mut centre, mut near) = (middle(&all)?, all);
    for _ in 0..4 {
        near = squares.iter().copied().filter(|at| at.distance_km(centre) < reach_km).collect();
        centre = middle(&near).unwrap_or(centre);
    }
    let mean_km =
        near.iter().map(|at| at.distance_km(centre)).sum::<f64>() / near.len().max(1) as f64;
    Some((centre, 1.5 * mean_km as f32))
}

fn middle(positions: &[LatLon]) -> Option<LatLon> {
    let sum = |part: fn(f64, f64) -> f64| {
        positions.iter().map(|at| part(at.lat().to_radians(), at.lon().to_radians())).sum::<f64>()
    };
    let (x, y, z) = (
        sum(|lat, lon| lat.cos() * lon.cos()),
        sum(|lat, lon| lat.cos() * lon.sin()),
        sum(|lat, _| lat.sin()),
    );
    LatLon::new(z.atan2(x.hypot(y)).to_degrees(), y.atan2(x).to_degrees())
        .ok()
        .filter(|_| !positions.is_empty())
}
