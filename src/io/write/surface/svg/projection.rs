//! Flattens the globe. Both projections keep areas true, as a map of densities needs.

use crate::{EARTH_RADIUS_KM, LatLon};

/// Further out, the azimuthal projection bends shapes by more than 13°.
const AZIMUTHAL_REACH_KM: f64 = 6000.0;
/// The cosine of 100°. No cell with its centre within that angle reaches the antipode, which the
/// azimuthal projection tears open.
const HORIZON: f64 = -0.1736;

#[derive(Clone, Copy)]
pub enum Projection {
    /// Lambert's, which has no seam at the antimeridian or the poles.
    Azimuthal { lat: f64, lon: f64 },
    /// Šavrič, Patterson and Jenny (2018).
    EqualEarth,
}

impl Projection {
    pub fn fit(positions: &[LatLon]) -> Self {
        let [x, y, z] = positions.iter().fold([0.0; 3], |[x, y, z], position| {
            let (lat, lon) = (position.lat().to_radians(), position.lon().to_radians());
            [x + lat.cos() * lon.cos(), y + lat.cos() * lon.sin(), z + lat.sin()]
        });
        let (lat, lon) = (z.atan2(x.hypot(y)).to_degrees(), y.atan2(x).to_degrees());
        let is_near = |middle: LatLon| {
            positions.iter().all(|position| position.distance_km(middle) < AZIMUTHAL_REACH_KM)
        };
        if LatLon::new(lat, lon).is_ok_and(is_near) {
            Self::Azimuthal { lat, lon }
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
    pub fn faces(self, position: LatLon) -> bool {
        let [x, y] = self.flatten(position.lat(), position.lon());
        let chord = x.hypot(y) / EARTH_RADIUS_KM;
        matches!(self, Self::EqualEarth) || chord * chord < 2.0 * (1.0 - HORIZON)
    }

    /// Kilometres east and north of the projection's middle.
    pub fn flatten(self, lat: f64, lon: f64) -> [f64; 2] {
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
                let slope: f64 = TERMS
                    .iter()
                    .map(|&(power, a)| f64::from(power) * a * angle.powi(power - 1))
                    .sum();
                [lon.to_radians() * angle.cos() / (half_root_3 * slope), y]
            }
        }
        .map(|radii| radii * EARTH_RADIUS_KM)
    }
}
