//! From the globe to the page: projections, and paths in pixels.

use std::fmt::Write;

use crate::{
    EARTH_RADIUS_KM, LatLon,
    geo::{Vector, Vertex, planar},
};

/// The share of each side that is left clear around what is framed.
const MARGIN: f64 = 0.06;
/// Positions are seldom exact to less than this, so a closer view would show nothing more.
const LEAST_SPAN_KM: f64 = 0.2;
/// A longer edge that is straight in latitude and longitude is visibly curved on the page.
const STRAIGHT_DEGREES: f64 = 1.0;
/// Points closer than this to the last one add bytes and nothing to see.
pub const LEAST_STEP_PX: f64 = 1.5;

/// Pixels right and down.
pub type PagePoint = [f64; 2];

/// A rectangle of pixels that shows part of the globe.
#[derive(Clone, Copy, Default)]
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

    pub fn point(&self, position: LatLon) -> PagePoint {
        self.point_at(position.lat(), position.lon())
    }

    fn point_at(&self, lat: f64, lon: f64) -> PagePoint {
        let [east, north] = self.projection.flatten(lat, lon);
        [
            self.width / 2.0 + (east - self.middle_km[0]) * self.px_per_km,
            self.height / 2.0 - (north - self.middle_km[1]) * self.px_per_km,
        ]
    }

    /// Where the middle of this view is in a `wider` one.
    pub fn middle_in(&self, wider: &Self) -> PagePoint {
        let (lat, lon) = match self.projection {
            Projection::Azimuthal { lat, lon } => (lat, lon),
            Projection::EqualEarth => (0.0, 0.0),
        };
        let ([x, y], [east, north]) = (wider.point_at(lat, lon), self.middle_km);
        [x + east * wider.px_per_km, y - north * wider.px_per_km]
    }

    pub fn holds(&self, [x, y]: PagePoint) -> bool {
        (0.0..=self.width).contains(&x) && (0.0..=self.height).contains(&y)
    }

    pub fn shows(&self, position: LatLon) -> bool {
        self.holds(self.point(position))
    }

    /// The latitudes and the longitudes that hold all that it shows. The latter may reach past ±180°.
    fn window(&self) -> [[f64; 2]; 2] {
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
        self.path(&[[west, south], [west, north], [east, north], [east, south], [west, south]], 0.0)
    }

    /// SVG path data round the parts of `rings` that are in sight, and at least `least_px` across.
    pub fn area(&self, rings: &[Vec<LatLon>], least_px: f64) -> String {
        let [lats, lons] = self.window();
        let parts = rings.iter().flat_map(|ring| planar::cut(ring, lats, lons));
        parts.map(|ring| self.path(ring.iter().chain(ring.first()), least_px)).collect()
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
        let vertices =
            |run: &[LatLon]| run.iter().map(|at| [at.lon(), at.lat()]).collect::<Vec<_>>();
        runs.map(|run| self.path(&planar::unwrapped(&vertices(run), None), 0.0)).collect()
    }

    /// SVG path data through `corners`. It is empty if they are out of sight, or under `least_px` across.
    fn path<'a>(&self, corners: impl IntoIterator<Item = &'a Vertex>, least_px: f64) -> String {
        let points = self.curve(corners.into_iter().copied());
        let [low, high] = extent(points.iter().copied());
        let is_seen =
            (high[0] > 0.0 && high[1] > 0.0 && low[0] < self.width && low[1] < self.height)
                && (high[0] - low[0]).hypot(high[1] - low[1]) > least_px;
        let (mut data, mut last) = (String::new(), None::<PagePoint>);
        for (index, &[x, y]) in points.iter().enumerate().filter(|_| is_seen) {
            let is_far = last.is_none_or(|last| (x - last[0]).hypot(y - last[1]) > LEAST_STEP_PX);
            if is_far || index + 1 == points.len() {
                let _ = write!(data, "{}{},{}", if index == 0 { 'M' } else { ' ' }, px(x), px(y));
                last = Some([x, y]);
            }
        }
        data
    }

    fn curve(&self, corners: impl Iterator<Item = Vertex>) -> Vec<PagePoint> {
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
fn extent(points: impl Iterator<Item = PagePoint>) -> [PagePoint; 2] {
    points.fold([[f64::MAX; 2], [f64::MIN; 2]], |[low, high], [x, y]| {
        [[low[0].min(x), low[1].min(y)], [high[0].max(x), high[1].max(y)]]
    })
}

/// Further out, the azimuthal projection bends shapes by more than 13°.
const AZIMUTHAL_REACH_KM: f64 = 6000.0;
/// The cosine of 100°. Lines beyond that angle are left out, as the azimuthal projection tears the antipode
/// open.
const HORIZON: f64 = -0.1736;

/// Both projections keep areas true, as a map of densities needs.
#[derive(Clone, Copy, Default)]
pub enum Projection {
    /// Lambert's, which has no seam at the antimeridian or the poles.
    Azimuthal { lat: f64, lon: f64 },
    /// Šavrič, Patterson and Jenny (2018).
    #[default]
    EqualEarth,
}

impl Projection {
    fn fit(positions: &[LatLon]) -> Self {
        let sum = positions.iter().fold(Vector::default(), |sum, at| sum + at.to_vector());
        let middle = sum.to_lat_lon();
        if positions.iter().all(|position| position.distance_km(middle) < AZIMUTHAL_REACH_KM) {
            Self::Azimuthal { lat: middle.lat(), lon: middle.lon() }
        } else {
            Self::EqualEarth
        }
    }

    pub fn note(self) -> &'static str {
        match self {
            Self::Azimuthal { .. } => "Lambert azimuthal equal-area projection.",
            Self::EqualEarth => "Equal Earth projection, so the scale is approximate.",
        }
    }

    /// Whether a position is on the side of the globe that may be drawn.
    fn faces(self, position: LatLon) -> bool {
        let [x, y] = self.flatten(position.lat(), position.lon());
        let chord = x.hypot(y) / EARTH_RADIUS_KM;
        matches!(self, Self::EqualEarth) || chord * chord < 2.0 * (1.0 - HORIZON)
    }

    /// Kilometres east and north of the projection's middle.
    fn flatten(self, lat: f64, lon: f64) -> [f64; 2] {
        let (sin, cos) = lat.to_radians().sin_cos();
        match self {
            Self::Azimuthal { lat: middle_lat, lon: middle_lon } => {
                let (middle_sin, middle_cos) = middle_lat.to_radians().sin_cos();
                let (east, ahead) = (lon - middle_lon).to_radians().sin_cos();
                let stretch = (2.0 / (1.0 + middle_sin * sin + middle_cos * cos * ahead)).sqrt();
                [stretch * cos * east, stretch * (middle_cos * sin - middle_sin * cos * ahead)]
            }
            Self::EqualEarth => {
                const TERMS: [(i32, f64); 4] =
                    [(1, 1.340264), (3, -0.081106), (7, 0.000893), (9, 0.003796)];
                let half_root_3 = 3f64.sqrt() / 2.0;
                let angle = (half_root_3 * sin).asin();
                let y = TERMS.iter().map(|&(power, a)| a * angle.powi(power)).sum();
                let derivative =
                    |&(power, a): &(i32, f64)| f64::from(power) * a * angle.powi(power - 1);
                let slope: f64 = TERMS.iter().map(derivative).sum();
                [lon.to_radians() * angle.cos() / (half_root_3 * slope), y]
            }
        }
        .map(|radii| radii * EARTH_RADIUS_KM)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_projections_keep_areas() {
        const STEP: f64 = 1e-3;
        for projection in [Projection::EqualEarth, Projection::Azimuthal { lat: 40.0, lon: -100.0 }]
        {
            let at = [(55.0, -70.0), (55.0, -70.0 + STEP), (55.0 + STEP, -70.0)];
            let [a, b, c] = at.map(|(lat, lon)| projection.flatten(lat, lon));
            let km2 = (b[0] - a[0]) * (c[1] - a[1]) - (c[0] - a[0]) * (b[1] - a[1]);
            let on_sphere =
                (STEP.to_radians() * EARTH_RADIUS_KM).powi(2) * 55f64.to_radians().cos();
            assert!((km2 / on_sphere - 1.0).abs() < 1e-4);
        }
    }
}
