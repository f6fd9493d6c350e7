//! Points that stand for cells and places, and the share of each that lies in an area.

use std::f64::consts::TAU;

use super::{
    Area, EARTH_RADIUS_KM, LatLon,
    planar::{self, edges},
};

/// The golden angle, in turns. Points on a spiral with this step cover a disc evenly (Vogel, 1979).
const GOLDEN_TURN: f64 = 0.618_033_988_749_895;

/// `count` positions that cover a disc evenly.
pub(crate) fn disc(centre: LatLon, radius_km: f64, count: usize) -> Vec<LatLon> {
    let point = |number: usize| {
        let (sin, cos) = (TAU * number as f64 * GOLDEN_TURN).sin_cos();
        let out = ((number as f64 + 0.5) / count as f64).sqrt() * radius_km / EARTH_RADIUS_KM;
        let (north, east) = (out * sin, out * cos / centre.lat().to_radians().cos());
        LatLon::wrapped(centre.lat() + north.to_degrees(), centre.lon() + east.to_degrees())
    };
    (0..count).map(point).collect()
}

/// The points of many shapes. An area costs one pass over its edges, however many shapes there are.
pub(crate) struct SamplePoints {
    /// Each point's latitude and longitude in steps, and its shape's number, from south to north.
    points: Vec<(i32, i32, u32)>,
    /// Whether any area so far has held each point.
    is_covered: Vec<bool>,
    /// The number of each shape's points.
    sizes: Vec<usize>,
}

impl SamplePoints {
    pub fn new(shapes: &mut dyn Iterator<Item = Vec<LatLon>>) -> Self {
        let (mut points, mut sizes) = (Vec::new(), Vec::new());
        for (shape, number) in shapes.zip(0..) {
            let steps = shape.iter().map(|at| planar::point(at.lat(), at.lon()));
            points.extend(steps.map(|point| (point.y, point.x, number)));
            sizes.push(shape.len());
        }
        points.sort_unstable();
        Self { is_covered: vec![false; points.len()], points, sizes }
    }

    /// The shapes that reach into `area`, in order, each with its share there.
    pub fn shares_in(&mut self, area: &Area) -> Vec<(usize, f64)> {
        let first_from = |y: i32| self.points.partition_point(|point| point.0 < y);
        let lats = || area.rings.iter().flatten().map(|corner| corner.y);
        let [start, end] = [lats().min(), lats().max()].map(|y| first_from(y.unwrap_or(0)));
        // A point is inside if an odd number of edges pass to its east.
        let mut is_inside = vec![false; end - start];
        for (a, b) in area.rings.iter().flat_map(|ring| edges(ring)) {
            let (south, north) = if a.y < b.y { (a, b) } else { (b, a) };
            let slope = f64::from(north.x - south.x) / f64::from(north.y - south.y);
            for point in first_from(south.y)..first_from(north.y) {
                let (y, x, _) = self.points[point];
                is_inside[point - start] ^= f64::from(x - south.x) < slope * f64::from(y - south.y);
            }
        }
        let inside: Vec<_> = (start..end).filter(|point| is_inside[point - start]).collect();
        inside.iter().for_each(|&point| self.is_covered[point] = true);
        self.shares_of(inside.into_iter())
    }

    /// The same for what none of the areas so far has held.
    pub fn shares_left(&self) -> Vec<(usize, f64)> {
        self.shares_of((0..self.points.len()).filter(|&point| !self.is_covered[point]))
    }

    fn shares_of(&self, points: impl Iterator<Item = usize>) -> Vec<(usize, f64)> {
        let mut shapes: Vec<u32> = points.map(|point| self.points[point].2).collect();
        shapes.sort_unstable();
        let runs = shapes.chunk_by(|a, b| a == b).map(|run| (run[0] as usize, run.len()));
        runs.map(|(shape, inside)| (shape, inside as f64 / self.sizes[shape] as f64)).collect()
    }
}
