use std::ops::{Add, Mul, Sub};

use super::{EARTH_RADIUS_KM, LatLon};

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
