//! A position in its three forms: degrees for callers, a unit vector for geometry, and whole numbers for
//! tables.

use std::{
    fmt,
    ops::{Add, Mul, Sub},
};

use serde::{Deserialize, Serialize};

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

    /// A position from its latitude and longitude.
    ///
    /// # Errors
    /// Unless `lat` is within ±90° and `lon` within ±180°.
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

    /// Not inlined: the compiler would compute the sines of an `Option` before testing it, and Valgrind
    /// reports that harmless read of uninitialised memory to users of the C library.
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

/// A vector from the Earth's centre, in Earth radii. As unit vectors, positions need no special
/// case at the antimeridian or the poles.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Vector {
    pub x: f64,
    pub y: f64,
    pub z: f64,
}

impl Vector {
    /// In single precision, which is good to about half a metre, for SIMD.
    #[inline]
    pub fn to_f32(self) -> [f32; 3] {
        [self.x as f32, self.y as f32, self.z as f32]
    }

    #[inline]
    pub fn from_f32([x, y, z]: [f32; 3]) -> Self {
        Self { x: x.into(), y: y.into(), z: z.into() }
    }

    pub fn dot(self, other: Self) -> f64 {
        self.x * other.x + self.y * other.y + self.z * other.z
    }

    /// The number of the first of the nearest `others`, or 0 if there are none.
    pub fn nearest(self, others: &[Self]) -> usize {
        let mut best = (0, f64::INFINITY);
        for (index, &other) in others.iter().enumerate() {
            let squared_chord = (other - self).dot(other - self);
            if squared_chord < best.1 {
                best = (index, squared_chord);
            }
        }
        best.0
    }

    pub fn cross(self, other: Self) -> Self {
        Self {
            x: self.y * other.z - self.z * other.y,
            y: self.z * other.x - self.x * other.z,
            z: self.x * other.y - self.y * other.x,
        }
    }

    pub fn length(self) -> f64 {
        self.dot(self).sqrt()
    }

    /// The unit vector in this direction. The zero vector, which has none, gives latitude and longitude 0.
    pub fn normalized(self) -> Self {
        let length = self.length();
        if length > 0.0 { self * length.recip() } else { Self { x: 1.0, y: 0.0, z: 0.0 } }
    }

    /// The great-circle distance between two unit vectors.
    pub fn distance_km(self, other: Self) -> f64 {
        2.0 * EARTH_RADIUS_KM * ((self - other).length() / 2.0).min(1.0).asin()
    }

    /// The position that this vector, of any length, points at.
    pub fn to_lat_lon(self) -> LatLon {
        let from_axis = (self.x * self.x + self.y * self.y).sqrt();
        LatLon::wrapped(self.z.atan2(from_axis).to_degrees(), self.y.atan2(self.x).to_degrees())
    }
}

impl Add for Vector {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self { x: self.x + other.x, y: self.y + other.y, z: self.z + other.z }
    }
}

impl Sub for Vector {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self { x: self.x - other.x, y: self.y - other.y, z: self.z - other.z }
    }
}

impl Mul<f64> for Vector {
    type Output = Self;

    fn mul(self, factor: f64) -> Self {
        Self { x: self.x * factor, y: self.y * factor, z: self.z * factor }
    }
}

/// A position in eight bytes: whole ten-millionths of a degree, as OpenStreetMap stores it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Point {
    pub lat: i32,
    pub lon: i32,
}

impl Point {
    pub const PER_DEGREE: f64 = 1e7;
    /// Not a position. It ends a line in a list of points.
    pub const BREAK: Self = Self { lat: i32::MIN, lon: 0 };

    /// The distance on a map that is planar between the two: right to 1% up to about 2,000 km, and
    /// several times quicker than the great circle.
    #[inline]
    pub fn rough_km(self, other: Self) -> f32 {
        const HALF_TURN: f32 = 180.0 * Point::PER_DEGREE as f32;
        const RADIANS: f32 = std::f32::consts::PI / HALF_TURN;
        let north = (i64::from(self.lat) - i64::from(other.lat)) as f32;
        let east = (i64::from(self.lon) - i64::from(other.lon)).abs() as f32;
        let square = ((self.lat as f32 + other.lat as f32) * (RADIANS / 2.0)).powi(2);
        let cos_lat = 1.0 + square * (-0.4967 + square * 0.03705);
        let east = east.min(2.0 * HALF_TURN - east) * cos_lat;
        (north * north + east * east).sqrt() * (RADIANS * EARTH_RADIUS_KM as f32)
    }
}

impl From<LatLon> for Point {
    fn from(position: LatLon) -> Self {
        let whole = |degrees: f64| (degrees * Self::PER_DEGREE).round() as i32;
        Self { lat: whole(position.lat()), lon: whole(position.lon()) }
    }
}

impl From<Point> for LatLon {
    fn from(point: Point) -> Self {
        let degrees = |whole: i32| f64::from(whole) / Point::PER_DEGREE;
        Self::wrapped(degrees(point.lat), degrees(point.lon))
    }
}
