use super::{EARTH_RADIUS_KM, LatLon};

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

    /// The distance on a map that is flat between the two: right to 1% up to about 2,000 km, and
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
