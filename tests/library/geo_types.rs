#![cfg(feature = "geo-types")]

use geo_types::{MultiPolygon, Point, Polygon, Rect};
use geolect::{Area, Bounds, LatLon};

#[test]
fn a_point_has_its_longitude_first() {
    let tokyo = LatLon::new(35.69, 139.69).unwrap();
    assert_eq!(Point::from(tokyo), Point::new(139.69, 35.69));
    assert_eq!(LatLon::try_from(Point::from(tokyo)).unwrap(), tokyo);
    assert!(LatLon::try_from(Point::new(35.69, 139.69)).is_err());
}

#[test]
fn a_box_across_the_antimeridian_keeps_its_width() {
    let fiji = Bounds::from_west_south_east_north(176.0, -21.0, -178.0, -12.0).unwrap();
    assert_eq!(Rect::from(fiji), Rect::new((176.0, -21.0), (182.0, -12.0)));
    assert_eq!(Bounds::try_from(Rect::from(fiji)).unwrap(), fiji);
}

#[test]
fn an_area_keeps_its_hole() {
    let square = |half: f64| Rect::new((-half, -half), (half, half)).to_polygon().into_inner().0;
    let frame = MultiPolygon::from(Polygon::new(square(1.0), vec![square(0.5)]));
    let area = Area::try_from(("frame", &frame)).unwrap();
    // Three square degrees, each 111.2 km on a side.
    assert!((area.area_km2() / (3.0 * 111.195 * 111.195) - 1.0).abs() < 1e-3);
    let back = MultiPolygon::from(&area);
    assert_eq!((back.0.len(), back.0[0].interiors().len()), (1, 1));
}
