use geolect::{Place, PlaceKind};

use super::*;

fn places(file: impl Into<Vec<u8>>) -> Vec<Place> {
    let (mut reader, mut places) = (open(file, Content::Places, UNAIDED).unwrap(), Vec::new());
    while let Some(row) = reader.next_row().unwrap() {
        places.extend(row.to_place());
    }
    places
}

/// As `name+others|lat|lon|kind|population`.
fn summaries(file: impl Into<Vec<u8>>) -> Vec<String> {
    let summary = |place: Place| {
        let (lat, lon) = (round(place.position.lat()), round(place.position.lon()));
        let names = [&[place.name][..], &place.alternate_names].concat().join("+");
        format!("{names}|{lat}|{lon}|{}|{}", place.kind, place.population)
    };
    places(file).into_iter().map(summary).collect()
}

#[test]
fn the_plain_table_is_read_as_people_type_it() {
    let files = [
        "name,lat,lon,alternate_names,kind,population,extent_km\nAsh,1.5,2,\"Ashe|Esk, Old\",town,21000,2.5",
        "Name;Alternate Names;Latitude;Longitude;Kind;Population;Extent (km)\nAsh;Ashe | Esk, Old;1,5;2;City.;21.000;2,5 km",
        r#"{"name":"Ash","lat":1.5,"lon":2,"alternate_names":["Ashe","Esk, Old"],"kind":"town","population":21000.0,"extent_km":2.5}"#,
    ];
    for file in files {
        assert_eq!(summaries(file), ["Ash+Ashe+Esk, Old|1.5|2|town|21000"], "{file}");
        assert_eq!(places(file)[0].extent_km, Some(2.5));
    }
}

#[test]
fn a_geonames_dump_needs_no_options() {
    let row = |name: &str, others: &str, code: &str| {
        format!(
            "7\t{name}\tAsh\t{others}\t1.5\t-2\t{code}\tGB\t\tENG\t\t\t\t900\t\t10\tUTC\t2020-01-01\n"
        )
    };
    let file = row("Äsh", "Эш,Esk", "P\tPPLA") + &row("\"Ash\" Halt", "", "S\tRSTN");
    assert_eq!(
        summaries(file),
        ["Äsh+Эш+Esk+Ash|1.5|-2|town|900", "\"Ash\" Halt+Ash|1.5|-2|station|900"]
    );
}

#[test]
fn openstreetmaps_tags_give_names_and_kinds() {
    let tags = r#"{"name":"Ash","alt_name":"Ashe;Esk","short_name":"A","old_name":"Aesc","name:ru":"Эш",
        "name:zh-Hant":"阿什","name:etymology":"a tree","name:en:source":"x","place":"village","population":"1 200"}"#;
    let files = [
        format!(
            r#"{{"type":"Feature","geometry":{{"type":"Point","coordinates":[2,1]}},"properties":{tags}}}"#
        ),
        format!(r#"{{"geometry":{{"type":"Point","coordinates":[2,1]}},"properties":{tags}}}"#),
        format!(
            r#"{{"version":0.6,"elements":[{{"type":"node","id":1,"lat":1,"lon":2,"tags":{tags}}}]}}"#
        ),
        format!(
            r#"{{"elements":[{{"type":"relation","id":1,"center":{{"lat":1,"lon":2}},"members":[{{"type":"way","ref":4}}],"tags":{tags}}}]}}"#
        ),
    ];
    for file in files {
        assert_eq!(summaries(file), ["Ash+Ashe+Esk+A+Aesc+Эш+阿什|1|2|town|1200"]);
    }
}

#[test]
fn a_street_keeps_its_course_however_it_is_given() {
    let tags = r#"{"name":"Ash Road","highway":"residential"}"#;
    let way = |more: &str| format!(r#"{{"type":"way","id":9,"nodes":[1,2]{more},"tags":{tags}}}"#);
    let nodes = r#"{"type":"node","id":1,"lat":1,"lon":2},{"type":"node","id":2,"lat":1,"lon":4}"#;
    let geometry = r#","bounds":{"minlat":1,"minlon":2,"maxlat":1,"maxlon":4},"geometry":[{"lat":1,"lon":2},{"lat":1,"lon":4}]"#;
    let files = [
        format!(
            r#"{{"type":"Feature","geometry":{{"type":"LineString","coordinates":[[2,1],[4,1]]}},"properties":{tags}}}"#
        ),
        format!(r#"{{"elements":[{}]}}"#, way(geometry)),
        format!(r#"{{"elements":[{},{nodes}]}}"#, way("")),
        format!(r#"{{"elements":[{}{}]}}"#, format!("{nodes},").repeat(600), way("")),
        "WKT,name,highway\n\"LINESTRING (2 1, 4 1)\",Ash Road,residential".into(),
    ];
    for file in files {
        let [street] = &places(&*file)[..] else { panic!("{file}") };
        let course: Vec<(f64, f64)> = street.lines.concat().into_iter().map(Into::into).collect();
        assert_eq!((street.kind, course), (PlaceKind::Street, vec![(1.0, 2.0), (1.0, 4.0)]));
        assert_eq!(<(f64, f64)>::from(street.position), (1.0, 3.0));
    }
}

#[test]
fn an_area_has_the_radius_of_a_circle_as_large() {
    // At 60° north this box is 11.12 km square, and √(11.12² / π) is 6.27.
    let ring = "[[10,59.95],[10.2,59.95],[10.2,60.05],[10,60.05],[10,59.95]]";
    for geometry in [
        format!(r#""Polygon","coordinates":[{ring}]"#),
        format!(r#""LineString","coordinates":{ring}"#),
    ] {
        let file = format!(
            r#"{{"type":"Feature","geometry":{{"type":{geometry}}},"properties":{{"name":"Ash Park","leisure":"park"}}}}"#
        );
        assert_eq!(summaries(&*file), ["Ash Park|60|10.1|park|0"]);
        let park = &places(file)[0];
        assert!((park.extent_km.unwrap() - 6.27).abs() < 0.01 && park.lines.is_empty());
    }
}

#[test]
fn unusable_rows_are_counted() {
    let file = format!("name,lat,lon\nAsh,1,2\n,1,2\nEsk,,\n{},1,2\nOak,3,4\n", "x".repeat(300));
    let mut reader = open(file, Content::Places, UNAIDED).unwrap();
    assert_eq!(reader.places().unwrap().len(), 2);
    let flaws: Vec<_> = reader.account().tallies().iter().map(|it| (it.flaw, it.line)).collect();
    assert_eq!(flaws, [(Flaw::Empty, 3), (Flaw::NoPosition, 4), (Flaw::LongName, 5)]);
}

#[test]
fn a_gazetteer_without_names_or_positions_is_refused() {
    let cases = [
        ("lat,lon,kind\n1,2,town", "no name column"),
        ("city,lat,lon\nAsh,1,2", "name it with `name_column`"),
        ("name,kind\nAsh,town", "no latitude (lat) and longitude (lon) columns"),
        ("name,lat,lon\nAsh,,", "no row is usable: 1 without a position"),
        (
            r#"{"type":"Feature","geometry":null,"properties":{"name":"Ash"}}"#,
            "1 without a position",
        ),
        (r#"{"type":"Feature","geometry":null,"properties":{"ref":"A1"}}"#, "no name column"),
        (r#"{"elements":[{"type":"way","id":1,"nodes":[2],"tags":{"name":"Ash"}}]}"#, "`out geom`"),
    ];
    for (file, words) in cases {
        assert_refused(file, Content::Places, UNAIDED, words);
    }
}

#[test]
fn gnis_gtfs_and_overture_need_no_options() {
    let gnis = "feature_id|feature_name|feature_class|prim_lat_dec|prim_long_dec|source_lat_dec|source_long_dec\n\
        1|Ash|Populated Place|1|2|0.0|0.0\n2|Esk|Stream|3|4|5|6\n";
    assert_eq!(summaries(gnis), ["Ash|1|2|town|0", "Esk|3|4|nature|0"]);
    let gtfs = "stop_id,stop_name,stop_lat,stop_lon,location_type\n1,Ash,1,2,1\n2,Esk,3,4,\n";
    assert_eq!(summaries(gtfs), ["Ash|1|2|station|0", "Esk|3|4|stop|0"]);
    for common in [r#"{"ru":"Эш"}"#, r#"[["ru","Эш"]]"#, r#"[{"key":"ru","value":"Эш"}]"#] {
        let overture = format!(
            r#"{{"type":"Feature","geometry":{{"type":"Point","coordinates":[2,1]}},"properties":{{"subtype":"locality",
            "region":"US-VT","names":{{"primary":"Ash","common":{common},"rules":[{{"value":"Esk"}}]}}}}}}"#
        );
        assert_eq!(summaries(&*overture), ["Ash+Эш+Esk|1|2|town|0"]);
        assert_eq!(places(overture)[0].state.as_deref(), Some("US-VT"));
    }
}

#[test]
#[cfg(feature = "atlas")]
fn a_continent_or_a_region_without_a_size_gets_its_real_one() {
    let file = "name,lat,lon,feature_class,feature_code\nEurope,48.7,9.1,L,CONT\nAsia,29.8,89.3,L,CONT\n\
        Texas,31.3,-99.3,A,ADM1\nRhode Island,41.8,-71.5,A,ADM1\nTexas,-28.9,151.2,A,ADM1\n";
    let extents: Vec<_> = places(file).iter().map(|place| place.extent_km).collect();
    let [Some(europe), Some(asia), Some(texas), Some(rhode_island), None] = extents[..] else {
        panic!("{extents:?}")
    };
    // Circles of their areas have radii of 1,800, 3,770, 470 and 36 km.
    for (found, real) in [(europe, 1800.0), (asia, 3770.0), (texas, 470.0), (rhode_island, 36.0)] {
        assert!((0.5..2.0).contains(&(found / real)), "{extents:?}");
    }
}

#[test]
fn every_kind_is_read_by_the_name_that_it_is_written_with() {
    for name in ["country", "neighbourhood", "nature", "other", "continent", "informal_region"] {
        let kind = PlaceKind::from_name(name);
        assert_eq!((kind.name(), serde_json::to_value(kind).unwrap()), (name, name.into()));
    }
}

#[test]
fn a_population_has_decimals_where_its_file_shows_that() {
    let populations = |file: &str| places(file).iter().map(|it| it.population).collect::<Vec<_>>();
    assert_eq!(populations("name,lat,lon,pop\nA,1,2,850.000\nB,1,2,21000.000\n"), [850, 21_000]);
    assert_eq!(populations("name,lat,lon,pop\nA,1,2,850.000\nB,1,2,21.500\n"), [850_000, 21_500]);
    assert_eq!(populations(r#"[{"name":"A","lat":1,"lon":2,"population":850.000}]"#), [850]);
}
