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
        ("geom", "SRID=4326;POINT(-73.25 40.5 12)"),
        ("wkt", "MULTIPOINT(-73.25 40.5 12 7)"),
        ("wkt", "GEOMETRYCOLLECTIONM(POINTM(-73.25 40.5 7))"),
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

#[test]
fn a_coordinate_needs_its_word_its_partner_and_values_that_fit() {
    let read = [
        "text,isLongText,latitude,longtitude\na,0,1.5,2.5",
        "text,is_long,pickup_latitude,pickup_longitude\na,1,1.5,2.5",
        "text,name_lat,name_long,GPSLatitude,GPSLongitude\na,Quercus,Old oak,1.5,2.5",
        "text,X,user_lat,user_lon,Lat (deg),Long (deg)\na,7,9,9,1.5,2.5",
        r#"{"text":"a","LONG_LEN":3,"geo":{"lat":1.5,"lng":2.5},"user":{"lat":9,"lon":9}}"#,
    ];
    for file in read {
        assert_eq!(posts(file), ["|1.5|2.5|a"], "{file}");
    }
    for file in ["text,lat,isLongText\na,1,1", "text,lat,is_long\na,1,1", "X,text,lat\n1,a,2"] {
        assert_refused(file, Content::Posts, UNAIDED, "`lon_column`");
    }
    let trips = "text,pickup_lat,pickup_lon,dropoff_lat,dropoff_lon\na,1,2,3,4";
    assert_refused(trips, Content::Posts, UNAIDED, "\"pickup_lat\", \"dropoff_lat\" could be");
}

#[test]
fn a_hemisphere_may_have_its_own_column() {
    let files = [
        "text,GPSLatitude,GPSLatitudeRef,GPSLongitude,GPSLongitudeRef\na,22.5,South,43.25,West",
        "text,lat,N/S,lon,E/W\na,22.5,s,43.25,w",
        "text,lat,lat_dir,lon,lon_dir\na,-22.5,S,43.25 W,W",
        r#"[{"text":"a","EXIF:GPSLatitude":"22 deg 30' 0\"","EXIF:GPSLatitudeRef":"S","EXIF:GPSLongitude":43.25,"EXIF:GPSLongitudeRef":"W"}]"#,
    ];
    for file in files {
        assert_eq!(posts(file), ["|-22.5|-43.25|a"], "{file}");
    }
}

#[test]
fn a_name_takes_its_position_from_any_geometry() {
    let files = [
        r#"{"type":"Feature","properties":{"NAME":"a","NAME_LONG":"b","LONG_LEN":3,"lat_a":5,"lat_b":6},"geometry":{"type":"Point","coordinates":[2,1]}}"#,
        r#"{"spatialReference":{"wkid":4326},"fields":[{"name":"NAME"}],"features":[{"attributes":{"NAME":"a"},"geometry":{"x":2,"y":1}}]}"#,
        r#"{"features":[{"attributes":{"NAME":"a"},"geometry":{"paths":[[[1,1],[3,1]]]}}]}"#,
        r#"{"elements":[{"type":"way","id":1,"center":{"lat":1,"lon":2},"tags":{"name":"a"}}]}"#,
        "WKT,name\n\"POLYGON ((1 0,3 0,3 2,1 2,1 0))\",a",
        "geometry,name\n\"multilinestring ((1 1, 3 1))\",a",
        "geom,name\n\"{\"\"type\"\":\"\"LineString\"\",\"\"coordinates\"\":[[1,1],[3,1]]}\",a",
    ];
    for file in files {
        assert_eq!(rows(file, Content::Names, UNAIDED), ["|1|2|a"], "{file}");
    }
}

#[test]
fn another_reference_system_is_refused_wherever_it_is_named() {
    let feature = r#"{"type":"Feature","properties":{"name":"a"},"geometry":{"type":"Point","coordinates":[2,1]}}"#;
    let crs = r#""crs":{"type":"name","properties":{"name":"urn:ogc:def:crs:EPSG::4301"}}"#;
    let many = format!("{feature},").repeat(100_000);
    let files = [
        format!(r#"{{"type":"FeatureCollection",{crs},"features":[{feature}]}}"#),
        format!(r#"{{"type":"FeatureCollection","features":[{many}{feature}],{crs}}}"#),
        feature.replace("\"coordinates\"", &format!("{crs},\"coordinates\"")),
        r#"{"spatialReference":{"wkid":4301},"features":[{"attributes":{"name":"a"},"geometry":{"x":2,"y":1}}]}"#.into(),
        "name,geom\na,SRID=4301;POINT(2 1)".into(),
    ];
    for file in files {
        assert_refused(file, Content::Names, UNAIDED, "4301\", not WGS 84");
    }
    // Elsewhere it is a column like any other, such as a station's code.
    assert_eq!(rows(r#"{"name":"a","crs":"EUS"}"#, Content::Names, UNAIDED), ["|||a"]);
}

#[test]
fn a_search_circle_or_a_profiles_location_is_no_position() {
    let lat_first: Set = |options| options.point_order = "lat,lon".parse().ok();
    let files = [
        "text,geo\na,\"40.7,-74.0,10km\"",
        "text,followers_count,location\na,5,\"40.7,-74.0\"",
        "text,location\na,Oakland\nb,the moon\nc,\"40.7,-74.0\"",
        r#"{"text":"a","user":{"location":"40.7,-74.0"},"location":{"floor":2,"room":5}}"#,
    ];
    for file in files {
        assert_refused(file, Content::Posts, lat_first, "no latitude");
    }
    let scraped = "tweet\tgeo\tplace\na\t40.7,-74.0,10km\t{'type': 'Point', 'coordinates': [1, 2]}";
    assert_eq!(rows(scraped, Content::Posts, lat_first), ["|1|2|a"]);
    assert_refused(scraped, Content::Posts, UNAIDED, "`point_order=");
    assert_eq!(rows("name,location\na,by the river", Content::Names, UNAIDED), ["|||a"]);
}

#[test]
fn a_projection_is_refused_though_its_name_has_wgs_84() {
    let file = |name: &str| {
        format!(
            r#"{{"crs":{{"type":"name","properties":{{"name":{name:?}}}}},"features":[{{"name":"a"}}]}}"#
        )
    };
    for name in [
        "WGS 84 / Pseudo-Mercator",
        "UTM zone 33N, WGS 84",
        "+proj=utm +zone=33 +datum=WGS84",
        r#"PROJCS["x",GEOGCS["WGS 84",AUTHORITY["EPSG","4326"]],AUTHORITY["EPSG","3857"]]"#,
    ] {
        assert_refused(file(name), Content::Names, UNAIDED, "not WGS 84");
    }
    for name in
        ["WGS 84", "EPSG:4326", "urn:ogc:def:crs:OGC:1.3:CRS84", "+proj=longlat +datum=WGS84"]
    {
        assert_eq!(rows(file(name), Content::Names, UNAIDED), ["|||a"]);
    }
}

#[test]
fn esris_geometry_wins_over_its_attributes() {
    let file = |geometry: &str| {
        format!(
            r#"{{"features":[{{"attributes":{{"name":"a","lat":9,"lon":8}},"geometry":{geometry}}}]}}"#
        )
    };
    for geometry in [r#"{"x":2,"y":1,"z":5}"#, r#"{"points":[[2,1,5]]}"#] {
        assert_eq!(rows(file(geometry), Content::Names, UNAIDED), ["|1|2|a"]);
        assert_eq!(posts(file(geometry)), ["|1|2|a"]);
    }
    assert_eq!(rows(file(r#"{"x":"NaN","y":"NaN"}"#), Content::Names, UNAIDED), ["|||a"]);
    let projected = file(r#"{"x":2,"y":1,"spatialReference":{"wkid":102100}}"#);
    assert_refused(projected, Content::Names, UNAIDED, "not WGS 84");
}

#[test]
fn wkb_is_refused_and_not_ignored() {
    let file = "name,geom\na,0101000020E61000000000000000000040000000000000F03F";
    assert_refused(file, Content::Names, UNAIDED, "ST_AsEWKT");
}
