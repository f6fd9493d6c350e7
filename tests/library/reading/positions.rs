use super::*;

#[test]
fn degrees_are_read_as_people_write_them() {
    let spellings = [
        ("40.5", "-73.25"),
        ("4.05E1", "−73,25"),
        ("４０．５", "(73.25)"),
        ("40.5° N", "73.25 w"),
        ("40°30'", "W 73°15′00″"),
        ("40 deg 30' 0.00\" N", "-73°15'"),
    ];
    for (lat, lon) in spellings {
        assert_eq!(
            posts(format!("lat\tlon\ttext\n{lat}\t{lon}\ta")),
            ["|40.5|-73.25|a"],
            "{lat} {lon}"
        );
    }
}

#[test]
fn a_point_needs_no_option_where_it_or_its_column_tells_the_order() {
    let points = [
        ("geometry", "POINT (-73.25 40.5)"),
        ("geom", "SRID=4326;POINT Z(-73.25 40.5 12)"),
        ("coordinates", "{'type': 'Point', 'coordinates': [-73.25, 40.5]}"),
        ("coordinates", "Coordinates(longitude=-73.25, latitude=40.5)"),
        ("location", "40.5° N, 73.25° W"),
        ("lat_lng", "40,5 -73,25"),
        ("LonLat", "(-73.25; 40.5)"),
        ("geo.coordinates.coordinates", "[-73.25, 40.5]"),
    ];
    for (column, point) in points {
        assert_eq!(posts(format!("{column}\ttext\n{point}\ta")), ["|40.5|-73.25|a"], "{point}");
    }
}

#[test]
fn a_bare_pair_needs_its_order() {
    for file in [
        "coordinates,text\n\"[1.5, 2]\",a",
        r#"{"text":"a","geo":{"type":"Point","coordinates":[1.5,2]}}"#,
    ] {
        assert_refused(file, Content::Posts, UNAIDED, "`point_order=");
        assert_eq!(
            rows(file, Content::Posts, |options| options.point_order = "lon,lat".parse().ok()),
            ["|2|1.5|a"]
        );
    }
}

#[test]
fn each_kind_of_bad_position_is_counted_with_its_first_line() {
    let file = "lat,lon,text\nNA,NA,a\n0,0,b\n0.0,-0,c\nnear,1,d\n120,30,e\n1,200,f\n0,1,g\n1,1,h\n1,1,i\n1,1,";
    let expected = [
        (Flaw::NoPosition, 1, 2),
        (Flaw::ZeroPosition, 2, 3),
        (Flaw::UnreadablePosition, 1, 5),
        (Flaw::SwappedPosition, 1, 6),
        (Flaw::OutOfRange, 1, 7),
        (Flaw::Empty, 1, 11),
    ];
    assert_eq!(flaws(file), expected);
}

#[test]
fn impossible_latitudes_suggest_the_swap() {
    assert_refused(
        "lat,lon,text\n139.7,35.7,a\n",
        Content::Posts,
        UNAIDED,
        "swap them with `lat_column`",
    );
    // Swapped worldwide positions are mostly in range, and all wrong.
    let world = format!("lat,lon,text\n{}", "139.7,35.7,a\n2.3,48.9,b\n-74,40.7,c\n".repeat(30));
    assert_refused(world, Content::Posts, UNAIDED, "swapped");
}

#[test]
fn projected_positions_are_refused() {
    assert_refused("X,Y,text\n583960,4507523,a\n", Content::Posts, UNAIDED, "WGS 84");
}
