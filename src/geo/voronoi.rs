//! Voronoi cells, which are convex polygons on the sphere.

use std::{f64::consts::TAU, sync::OnceLock};

use super::{
    EARTH_RADIUS_KM, LatLon, Vector,
    planar::{self, Ring},
};
use crate::{Error, Result, sort::SortCompact};

/// Outlines compare every pair of sites, which for this many takes some seconds.
const MAX_SITES: usize = 1 << 16;
/// From a metre, so that a cell has an area, to 80° of arc, so that it is convex.
const EXTENT_KM: (f64, f64) = (0.001, 8900.0);
/// The polygon is then within 0.13% of the circle's radius.
const CIRCLE_CORNERS: usize = 64;

/// What defines a Voronoi cell.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize)]
pub struct Site {
    /// The cell holds positions that are nearer to this than to any other site's centre.
    pub centre: LatLon,
    /// How far from the centre the cell reaches at most. It counts as at least a metre and at
    /// most 8,900 km.
    pub extent_km: f64,
}

/// Cells around sites. Loading a model builds one, so all else is worked out on first use.
pub(super) struct Voronoi {
    sites: Vec<Site>,
    centres: OnceLock<Vec<Vector>>,
    shapes: OnceLock<Vec<CellShape>>,
}

pub(super) struct CellShape {
    polygon: ConvexPolygon,
    pub area_km2: f64,
    pub reach_km: f64,
}

impl Voronoi {
    pub fn new(mut sites: Vec<Site>) -> Result<Self> {
        Error::check_limit("sites", sites.len(), MAX_SITES)?;
        if sites.is_empty() {
            return Err(Error::invalid("sites", "there are none"));
        }
        for (index, Site { extent_km, .. }) in sites.iter_mut().enumerate() {
            if extent_km.is_nan() || *extent_km < 0.0 {
                let reason = format!("site {index} has {extent_km} km, and it must be 0 or more");
                return Err(Error::invalid("extent", reason));
            }
            *extent_km = extent_km.clamp(EXTENT_KM.0, EXTENT_KM.1);
        }
        Ok(Self { sites, centres: OnceLock::new(), shapes: OnceLock::new() })
    }

    pub fn sites(&self) -> &[Site] {
        &self.sites
    }

    pub fn cell_at(&self, position: LatLon) -> Option<usize> {
        let (at, centres) = (position.to_vector(), self.centres());
        let cell = at.nearest(centres);
        (centres[cell].distance_km(at) <= self.sites[cell].extent_km).then_some(cell)
    }

    pub fn shape(&self, cell: usize) -> &CellShape {
        let shape = |cell| {
            let (polygon, centre) = (self.polygon(cell, 0.0), self.centres()[cell]);
            CellShape { area_km2: polygon.area_km2(), reach_km: polygon.reach_km(centre), polygon }
        };
        &self.shapes.get_or_init(|| (0..self.sites.len()).map(shape).collect())[cell]
    }

    pub fn rings(&self, cell: usize) -> Vec<Ring> {
        let shape = self.shape(cell);
        shape.polygon.rings(ConvexPolygon::tolerance(shape.reach_km))
    }

    /// The cell, grown into its neighbours by a little more than drawing it may lose, so that
    /// merging cells leaves no cracks between them.
    pub fn overlapping_rings(&self, cell: usize) -> Vec<Ring> {
        let reach_km = self.shape(cell).reach_km;
        let tolerance = ConvexPolygon::tolerance(reach_km);
        self.polygon(cell, 2.0 * tolerance / (reach_km / EARTH_RADIUS_KM).cos()).rings(tolerance)
    }

    fn centres(&self) -> &[Vector] {
        self.centres.get_or_init(|| self.sites.iter().map(|site| site.centre.to_vector()).collect())
    }

    /// The extent's circle, cut at `margin` radians past the bisector with each other site.
    fn polygon(&self, cell: usize, margin: f64) -> ConvexPolygon {
        let (centre, extent_km) = (self.centres()[cell], self.sites[cell].extent_km);
        let mut away: Vec<(f64, Vector)> = (self.centres().iter())
            .map(|&other| ((centre - other).length(), centre - other))
            .filter(|&(chord, _)| chord > 0.0 && chord < 2.0 * extent_km / EARTH_RADIUS_KM)
            .collect();
        // The nearest sites cut off the most, and leave few corners to test against the rest.
        away.sort_compact_by(|a, b| a.0.total_cmp(&b.0));
        let mut polygon = ConvexPolygon::circle(centre, extent_km, CIRCLE_CORNERS);
        for (chord, from_other) in away {
            polygon.clip(from_other * chord.recip() + centre * margin);
        }
        polygon
    }
}

/// A convex polygon within a hemisphere: unit vectors, counter-clockwise, joined by great circles.
#[derive(Clone)]
pub(super) struct ConvexPolygon(Vec<Vector>);

impl ConvexPolygon {
    /// A regular polygon with its corners on a circle of up to a quarter of the way round the globe.
    pub fn circle(centre: Vector, radius_km: f64, corners: usize) -> Self {
        let lon = centre.y.atan2(centre.x);
        let east = Vector { x: -lon.sin(), y: lon.cos(), z: 0.0 };
        let north = centre.cross(east);
        let (out, up) = (radius_km / EARTH_RADIUS_KM).sin_cos();
        let corner = |step: usize| {
            let (sin, cos) = (TAU * step as f64 / corners as f64).sin_cos();
            centre * up + (east * cos + north * sin) * out
        };
        Self((0..corners).map(corner).collect())
    }

    /// Keeps the hemisphere that `normal` points into (Sutherland and Hodgman, 1974).
    pub fn clip(&mut self, normal: Vector) {
        if self.0.iter().all(|corner| corner.dot(normal) >= 0.0) {
            return;
        }
        let mut kept = Vec::with_capacity(self.0.len() + 1);
        for (from, to) in self.edges() {
            let (from_side, to_side) = (from.dot(normal), to.dot(normal));
            if from_side >= 0.0 {
                kept.push(from);
            }
            if from_side * to_side < 0.0 {
                kept.push((from * to_side.abs() + to * from_side.abs()).normalized());
            }
        }
        self.0 = kept;
    }

    /// Sums a fan of triangles, each by the formula of Van Oosterom and Strackee (1983).
    pub fn area_km2(&self) -> f64 {
        let Some(&a) = self.0.first() else { return 0.0 };
        let half_angle = |(b, c): (Vector, Vector)| {
            a.dot((b - a).cross(c - a)).atan2(1.0 + a.dot(b) + b.dot(c) + c.dot(a))
        };
        2.0 * EARTH_RADIUS_KM * EARTH_RADIUS_KM * self.edges().map(half_angle).sum::<f64>()
    }

    /// The distance to the furthest corner.
    pub fn reach_km(&self, from: Vector) -> f64 {
        self.0.iter().map(|corner| corner.distance_km(from)).fold(0.0, f64::max)
    }

    /// How far, in radians, a drawn edge may deviate from the true one on a polygon of this size: too
    /// little to see, and no less than a ring's own rounding.
    pub fn tolerance(reach_km: f64) -> f64 {
        (2e-5 * reach_km / EARTH_RADIUS_KM).max(planar::STEP_RADIANS)
    }

    /// Draws the parts in the eastern and western hemispheres. Apart, neither can cross the
    /// antimeridian or go round a pole.
    pub fn rings(&self, tolerance: f64) -> Vec<Ring> {
        let half = |side: f64| {
            let mut half = self.clone();
            half.clip(Vector { x: 0.0, y: side, z: 0.0 });
            let mut tracer = ArcTracer { side, tolerance, ring: Ring::new() };
            half.edges().for_each(|(from, to)| tracer.draw(from, to));
            tracer.ring
        };
        [1.0, -1.0].into_iter().map(half).filter(|ring| ring.len() >= 3).collect()
    }

    fn edges(&self) -> impl Iterator<Item = (Vector, Vector)> {
        planar::edges(&self.0).map(|(&from, &to)| (from, to))
    }
}

/// Draws great circles as short lines that are straight in latitude and longitude.
struct ArcTracer {
    /// 1 in the eastern hemisphere, and -1 in the western.
    side: f64,
    tolerance: f64,
    ring: Ring,
}

impl ArcTracer {
    /// Longer arcs can bend both ways, and so deviate while their middle does not.
    const LONGEST_RADIANS: f64 = 0.02;
    /// Makes an arc over a pole run all the way up to it.
    const WIDEST_DEGREES: f64 = 5.0;

    /// Adds the arc's points, without its last.
    fn draw(&mut self, from: Vector, to: Vector) {
        let (start, end) = (self.position(from), self.position(to));
        let (middle, chord) = ((from + to).normalized(), (to - from).length());
        let drawn_middle =
            LatLon::wrapped((start.lat() + end.lat()) / 2.0, (start.lon() + end.lon()) / 2.0);
        let is_straight = chord < Self::LONGEST_RADIANS
            && (start.lon() - end.lon()).abs() < Self::WIDEST_DEGREES
            && (drawn_middle.to_vector() - middle).length() < self.tolerance;
        if is_straight || chord < planar::STEP_RADIANS / 4.0 {
            self.ring.push(planar::point(start.lat(), start.lon()));
        } else {
            self.draw(from, middle);
            self.draw(middle, to);
        }
    }

    /// Rounding may leave a point of the cut just past it, so the side gives the longitude's sign.
    fn position(&self, point: Vector) -> LatLon {
        Vector { y: point.y.copysign(self.side), ..point }.to_lat_lon()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_octant_has_an_eighth_of_the_sphere() {
        let axes = [[1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0]].map(Vector::from_f32);
        let mut octant = ConvexPolygon(axes.to_vec());
        let sphere_km2 = 2.0 * TAU * EARTH_RADIUS_KM * EARTH_RADIUS_KM;
        assert!((octant.area_km2() / sphere_km2 - 1.0 / 8.0).abs() < 1e-12);
        octant.clip((axes[0] - axes[1]).normalized());
        assert!((octant.area_km2() / sphere_km2 - 1.0 / 16.0).abs() < 1e-12);
    }
}
