use crate::{Area, ffi::*};

/// A part of the globe to count posts in, such as a district. It is immutable, so threads may share it.
pub struct geolect_area(pub(in crate::ffi) Area);

exports!(
    /// Makes the area that any of `polygons` covers. Their rings may run either way, need not be closed,
    /// and may cross the antimeridian: an edge that spans over 180 degrees goes the short way. A ring that
    /// crosses itself keeps all its loops.
    unsafe fn geolect_area_new(polygons: [geolect_polygon; count]) -> Created<geolect_area> {
        let ring = |ring: &geolect_ring| {
            // SAFETY: the caller passes an array of this length.
            let positions = unsafe { array(ring.positions, ring.position_count, "positions") }?;
            each(positions, "positions", geolect_lat_lon::get)
        };
        let polygon = |polygon: &geolect_polygon| {
            // SAFETY: the caller passes an array of this length.
            each(unsafe { array(polygon.rings, polygon.ring_count, "rings") }?, "rings", ring)
        };
        Ok(geolect_area(Area::new("", &each(polygons, "polygons", polygon)?)?))
    }

    /// Whether one of its rings crossed itself.
    fn geolect_area_was_repaired(area: Option<&geolect_area>) -> bool {
        area.is_some_and(|area| area.0.was_repaired())
    }

    /// Its size on the sphere, which is 0 if its rings enclose nothing.
    fn geolect_area_km2(area: Option<&geolect_area>) -> f64 {
        area.map_or(f64::NAN, |area| area.0.area_km2())
    }

    /// Its shape, as valid polygons.
    fn geolect_area_outline(area: &geolect_area) -> Created<geolect_outline> {
        Ok(area.0.outline().into())
    }

    /// Frees an area.
    fn geolect_area_free(area: Box<geolect_area>);
);
