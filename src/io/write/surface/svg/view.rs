use std::fmt::Write;

use super::projection::Projection;
use crate::{
    EARTH_RADIUS_KM, LatLon, Polygon,
    geo::{Vertex, unwrap},
};

/// The share of each side that is left clear around what is framed.
const MARGIN: f64 = 0.06;
/// Positions are seldom exact to less than this, so a closer view would show nothing more.
const LEAST_SPAN_KM: f64 = 0.2;
/// A longer edge that is straight in latitude and longitude is visibly curved on the page.
const STRAIGHT_DEGREES: f64 = 1.0;
/// Points closer than this to the last one add bytes and nothing to see.
const LEAST_STEP_PX: f64 = 1.5;

/// Pixels right and down.
pub type Point = [f64; 2];

/// A rectangle of pixels that shows part of the globe.
#[derive(Clone, Copy)]
pub struct View {
    pub projection: Projection,
    pub width: f64,
    pub height: f64,
    pub px_per_km: f64,
    middle_km: [f64; 2],
}

impl View {
    /// Frames `positions`, with whichever of the `heights` suits their shape best.
    pub fn around(positions: &[LatLon], width: f64, heights: (f64, f64)) -> Self {
        let projection = Projection::fit(positions);
        let [low, high] = extent(positions.iter().map(|at| projection.flatten(at.lat(), at.lon())));
        let [across, up] = [0, 1].map(|axis| (high[axis] - low[axis]).max(LEAST_SPAN_KM));
        let height = (width * up / across).clamp(heights.0, heights.1).round();
        let px_per_km = (1.0 - 2.0 * MARGIN) * (width / across).min(height / up);
        let middle_km = [0, 1].map(|axis| (low[axis] + high[axis]) / 2.0);
        Self { projection, width, height, px_per_km, middle_km }
    }

    /// The same view, zoomed out to this scale if it is closer.
    pub fn widened(self, px_per_km: f64) -> Self {
        Self { px_per_km: self.px_per_km.min(px_per_km), ..self }
    }

    pub fn point(&self, position: LatLon) -> Point {
        self.point_at(position.lat(), position.lon())
    }

    pub fn point_at(&self, lat: f64, lon: f64) -> Point {
        let [east, north] = self.projection.flatten(lat, lon);
        [
            self.width / 2.0 + (east - self.middle_km[0]) * self.px_per_km,
            self.height / 2.0 - (north - self.middle_km[1]) * self.px_per_km,
        ]
    }

    /// Where the middle of this view is in a `wider` one.
    pub fn middle_in(&self, wider: &Self) -> Point {
        let (lat, lon) = match self.projection {
            Projection::Azimuthal { lat, lon } => (lat, lon),
            Projection::EqualEarth => (0.0, 0.0),
        };
        let ([x, y], [east, north]) = (wider.point_at(lat, lon), self.middle_km);
        [x + east * wider.px_per_km, y - north * wider.px_per_km]
    }

    pub fn holds(&self, [x, y]: Point) -> bool {
        (0.0..=self.width).contains(&x) && (0.0..=self.height).contains(&y)
    }

    pub fn shows(&self, position: LatLon) -> bool {
        self.holds(self.point(position))
    }

    /// The latitudes and the longitudes that hold all that it shows. The latter may reach past ±180°.
    pub fn window(&self) -> [[f64; 2]; 2] {
        let Projection::Azimuthal { lat, lon } = self.projection else {
            return [[-90.0, 90.0], [-180.0, 180.0]];
        };
        let [east, north] = self.middle_km;
        let km = east.hypot(north) + 0.55 * self.width.hypot(self.height) / self.px_per_km;
        let reach = 2.0 * (km / (2.0 * EARTH_RADIUS_KM)).min(1.0).asin().to_degrees();
        // It stops short of the antipode, which the projection tears open.
        let reach = reach.min((2.0 * lat.abs() - 1.0).max(89.0 - lat.abs())).min(89.0);
        let sine = reach.to_radians().sin() / lat.to_radians().cos();
        let across = if sine < 1.0 { sine.asin().to_degrees() } else { 180.0 };
        [[(lat - reach).max(-90.0), (lat + reach).min(90.0)], [lon - across, lon + across]]
    }

    /// SVG path data round [`Self::window`], which on a map of the world is the edge of the globe.
    pub fn globe(&self) -> String {
        let [[south, north], [west, east]] = self.window();
        self.ring(&[[west, south], [west, north], [east, north], [east, south]])
    }

    /// SVG path data round a ring. It is empty if that is out of sight, or too small to see.
    pub fn ring(&self, corners: &[Vertex]) -> String {
        let points = self.curve(corners.iter().chain(corners.first()).copied());
        let [low, high] = extent(points.iter().copied());
        let is_seen = (high[0] - low[0]).hypot(high[1] - low[1]) > LEAST_STEP_PX;
        if is_seen { self.path(&points) } else { String::new() }
    }

    /// SVG path data along `lines`, which may cross the antimeridian.
    pub fn lines(&self, lines: &[Vec<LatLon>]) -> String {
        let has_seam = matches!(self.projection, Projection::EqualEarth);
        let is_drawn = |&from: &LatLon, &to: &LatLon| {
            // GeoJSON cuts polygons at the antimeridian, and closes them along the poles.
            let is_cut = from.lon().abs() == 180.0 && to.lon() == from.lon()
                || from.lat().abs() == 90.0 && to.lat() == from.lat();
            let is_torn = has_seam && (to.lon() - from.lon()).abs() > 180.0;
            !is_cut && !is_torn && self.projection.faces(from) && self.projection.faces(to)
        };
        let runs = lines.iter().flat_map(|line| line.chunk_by(is_drawn));
        let run = |run| unwrap::unwrapped(&vertices(run).collect::<Vec<_>>(), None);
        runs.map(|line| self.path(&self.curve(run(line).into_iter()))).collect()
    }

    /// SVG path data that fills `polygons`. It is empty if they are out of sight.
    pub fn area(&self, polygons: &[Polygon]) -> String {
        rings(polygons).map(|ring| self.path(&self.curve(vertices(ring)))).collect()
    }

    /// SVG path data that goes round `polygons`, but not along the cuts that GeoJSON makes in them.
    pub fn border(&self, polygons: &[Polygon]) -> String {
        self.lines(&rings(polygons).cloned().collect::<Vec<_>>())
    }

    /// SVG path data through `points`. It is empty if they are out of sight.
    pub fn path(&self, points: &[Point]) -> String {
        let [low, high] = extent(points.iter().copied());
        let is_seen = high[0] > 0.0 && high[1] > 0.0 && low[0] < self.width && low[1] < self.height;
        let (mut data, mut last) = (String::new(), None::<Point>);
        for (index, &[x, y]) in points.iter().enumerate().filter(|_| is_seen && points.len() > 1) {
            let is_far = last.is_none_or(|last| (x - last[0]).hypot(y - last[1]) > LEAST_STEP_PX);
            if is_far || index + 1 == points.len() {
                let _ = write!(data, "{}{},{}", if index == 0 { 'M' } else { ' ' }, px(x), px(y));
                last = Some([x, y]);
            }
        }
        data
    }

    fn curve(&self, corners: impl Iterator<Item = Vertex>) -> Vec<Point> {
        let (mut points, mut before) = (Vec::new(), None);
        for [lon, lat] in corners {
            let [from_lon, from_lat] = before.replace([lon, lat]).unwrap_or([lon, lat]);
            let (north, east) = (lat - from_lat, lon - from_lon);
            let steps = (north.abs().max(east.abs()) / STRAIGHT_DEGREES).ceil().max(1.0);
            points.extend((1..=steps as u32).map(|step| {
                let along = f64::from(step) / steps;
                self.point_at(from_lat + north * along, from_lon + east * along)
            }));
        }
        points
    }
}

/// Rounds to a tenth of a pixel, to keep files small.
pub fn px(length: f64) -> f64 {
    (length * 10.0).round() / 10.0 + 0.0
}

/// The least and the greatest of each coordinate.
pub fn extent(points: impl Iterator<Item = Point>) -> [Point; 2] {
    points.fold([[f64::MAX; 2], [f64::MIN; 2]], |[low, high], [x, y]| {
        [[low[0].min(x), low[1].min(y)], [high[0].max(x), high[1].max(y)]]
    })
}

fn rings(polygons: &[Polygon]) -> impl Iterator<Item = &Vec<LatLon>> {
    polygons.iter().flat_map(|polygon| [&polygon.exterior].into_iter().chain(&polygon.holes))
}

fn vertices(positions: &[LatLon]) -> impl Iterator<Item = Vertex> {
    positions.iter().map(|at| [at.lon(), at.lat()])
}
