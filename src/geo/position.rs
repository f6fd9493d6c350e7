use std::fmt;

use serde::{Deserialize, Serialize};

use super::Vector;
use crate::{Error, Result};

/// The mean radius of the WGS 84 ellipsoid. All distances and areas are on a sphere of this size.
pub const EARTH_RADIUS_KM: f64 = 6371.0088;

/// A position in WGS 84 degrees, always finite and in range.
///
/// ```
/// use geolect::LatLon;
///
/// let (london, paris) = (LatLon::new(51.5074, -0.1278)?, LatLon::new(48.8566, 2.3522)?);
/// assert_eq!(london.distance_km(paris).round(), 344.0);
/// assert!(LatLon::new(139.69, 35.69).is_err());
/// # Ok::<(), geolect::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "(f64, f64)", into = "(f64, f64)")]
pub struct LatLon {
    lat: f64,
    lon: f64,
}

impl LatLon {
    pub(super) const SOUTH_WEST: Self = Self { lat: -90.0, lon: -180.0 };
    pub(super) const NORTH_EAST: Self = Self { lat: 90.0, lon: 180.0 };

    /// Checks that `lat` is within ±90° and `lon` within ±180°.
    pub fn new(lat: f64, lon: f64) -> Result<Self> {
        if lat.abs() <= 90.0 && lon.abs() <= 180.0 {
            Ok(Self { lat, lon })
        } else {
            Err(Error::InvalidPosition { lat, lon })
        }
    }

    /// For computed angles: clamps the latitude, wraps the longitude, and takes NaN as 0.
    pub(crate) fn wrapped(lat: f64, lon: f64) -> Self {
        let lon = if lon.abs() <= 180.0 { lon } else { (lon + 180.0).rem_euclid(360.0) - 180.0 };
        let or_zero = |angle: f64| if angle.is_nan() { 0.0 } else { angle };
        Self { lat: or_zero(lat).clamp(-90.0, 90.0), lon: or_zero(lon) }
    }

    /// Degrees north of the equator.
    pub fn lat(self) -> f64 {
        self.lat
    }

    /// Degrees east of Greenwich.
    pub fn lon(self) -> f64 {
        self.lon
    }

    /// The great-circle distance to `other`, on a sphere of the Earth's mean radius.
    pub fn distance_km(self, other: Self) -> f64 {
        self.to_vector().distance_km(other.to_vector())
    }

    /// Whether this is exactly 0,0, which exports write for a missing position.
    pub(crate) fn is_null_island(self) -> bool {
        self.lat == 0.0 && self.lon == 0.0
    }

    /// Once inlined, the sines may be worked out early for an absent position, which is harmless but
    /// shows in a user's Valgrind report.
    #[inline(never)]
    pub(crate) fn to_vector(self) -> Vector {
        let (sin_lat, cos_lat) = self.lat.to_radians().sin_cos();
        let (sin_lon, cos_lon) = self.lon.to_radians().sin_cos();
        Vector { x: cos_lat * cos_lon, y: cos_lat * sin_lon, z: sin_lat }
    }
}

/// From latitude and longitude, in that order.
impl TryFrom<(f64, f64)> for LatLon {
    type Error = Error;

    fn try_from((lat, lon): (f64, f64)) -> Result<Self> {
        Self::new(lat, lon)
    }
}

/// Into latitude and longitude, in that order.
impl From<LatLon> for (f64, f64) {
    fn from(position: LatLon) -> Self {
        (position.lat, position.lon)
    }
}

/// Writes `lat, lon` with five decimals (about a metre), unless the format gives a precision.
impl fmt::Display for LatLon {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let decimals = out.precision().unwrap_or(5);
        write!(out, "{:.decimals$}, {:.decimals$}", self.lat, self.lon)
    }
}
