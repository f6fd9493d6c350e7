//! Conversions to and from the crate `geo-types`, where x is the longitude and y the latitude.

use geo_types::{Coord, LineString, MultiPolygon, Point, Rect};

use crate::{Area, Bounds, Error, LatLon, Polygon, Result};

impl From<LatLon> for Point {
    fn from(position: LatLon) -> Self {
        Self::new(position.lon(), position.lat())
    }
}

impl TryFrom<Point> for LatLon {
    type Error = Error;

    fn try_from(point: Point) -> Result<Self> {
        Self::new(point.y(), point.x())
    }
}

/// For a box across the antimeridian, the east edge goes on above 180°.
impl From<Bounds> for Rect {
    fn from(bounds: Bounds) -> Self {
        let east = bounds.east() + if bounds.east() < bounds.west() { 360.0 } else { 0.0 };
        Self::new((bounds.west(), bounds.south()), (east, bounds.north()))
    }
}

/// An east edge above 180° gives a box across the antimeridian.
impl TryFrom<Rect> for Bounds {
    type Error = Error;

    fn try_from(rect: Rect) -> Result<Self> {
        let (min, max) = (rect.min(), rect.max());
        let east = if max.x > 180.0 && rect.width() < 360.0 { max.x - 360.0 } else { max.x };
        Self::from_west_south_east_north(min.x, min.y, east, max.y)
    }
}

impl From<&Polygon> for geo_types::Polygon {
    fn from(polygon: &Polygon) -> Self {
        let ring = |ring: &Vec<LatLon>| ring.iter().map(|&at| Point::from(at)).collect();
        Self::new(ring(&polygon.exterior), polygon.holes.iter().map(ring).collect())
    }
}

impl From<&Area> for MultiPolygon {
    fn from(area: &Area) -> Self {
        area.outline().iter().collect()
    }
}

/// From a name and polygons, which [`Area::new`] makes valid.
impl TryFrom<(&str, &MultiPolygon)> for Area {
    type Error = Error;

    fn try_from((name, polygons): (&str, &MultiPolygon)) -> Result<Self> {
        let ring =
            |ring: &LineString| ring.coords().map(|&Coord { x, y }| LatLon::new(y, x)).collect();
        let rings = |it: &geo_types::Polygon| {
            [it.exterior()].into_iter().chain(it.interiors()).map(ring).collect()
        };
        Self::new(name, &polygons.iter().map(rings).collect::<Result<Vec<_>>>()?)
    }
}
