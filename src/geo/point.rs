use super::LatLon;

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
