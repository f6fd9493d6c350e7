//! Areas as people publish them. The expected sizes are in square degrees at the equator.

use geolect::{
    Result,
    io::{Content, ReadOptions, Reader},
};
use serde_json::{Value, json};

/// Each area's name and size.
fn read(file: impl ToString) -> Result<Vec<(String, f64)>> {
    let (bytes, options) = (std::io::Cursor::new(file.to_string()), ReadOptions::default());
    let areas = Reader::new("areas", bytes, Content::Shapes, &options)?.areas()?;
    let size = |km2: f64| (km2 / 111.195_f64.powi(2) * 10.0).round() / 10.0;
    Ok(areas.iter().map(|area| (area.name().to_owned(), size(area.area_km2()))).collect())
}

#[track_caller]
fn assert_reads(file: impl ToString, expected: &[(&str, f64)]) {
    let areas = read(file).unwrap();
    assert_eq!(areas.iter().map(|it| (&*it.0, it.1)).collect::<Vec<_>>(), expected);
}

#[track_caller]
fn assert_refuses(file: impl ToString, reason: &str) {
    let error = read(file).unwrap_err().to_string();
    assert!(error.starts_with("areas") && error.contains(reason), "{error}");
}

/// Clockwise.
fn square(west: f64, south: f64, side: f64) -> Vec<[f64; 2]> {
    let (east, north) = (west + side, south + side);
    vec![[west, south], [west, north], [east, north], [east, south], [west, south]]
}

fn topology() -> Value {
    let geometries = json!([
        {"type": "Polygon", "arcs": [[0, 1]], "properties": {"name": "North"}},
        {"type": "MultiPolygon", "arcs": [[[2, -1]]], "id": 7},
        {"type": null},
    ]);
    let whole = json!([{"type": "Polygon", "arcs": [[2, 1]]}]);
    json!({
        "type": "Topology",
        "transform": {"scale": [0.5, 0.5], "translate": [10, -1]},
        "arcs": [[[0, 2], [4, 0]], [[4, 2], [0, 4], [-4, 0], [0, -4]], [[0, 2], [0, -2], [4, 0], [0, 2]]],
        "objects": {
            "country": {"type": "GeometryCollection", "geometries": whole},
            "districts": {"type": "GeometryCollection", "geometries": geometries},
        },
    })
}

#[test]
fn topojson_gives_its_finest_layer_and_any_other_ground() {
    let mut file = topology();
    assert_reads(&file, &[("North", 4.0), ("7", 2.0)]);
    file["arcs"].as_array_mut().unwrap().push(json!([[8, 0], [0, 2], [2, 0], [0, -2], [-2, 0]]));
    file["objects"]["isle"] = json!({"type": "Polygon", "arcs": [[3]], "id": "Isle"});
    assert_reads(&file, &[("North", 4.0), ("7", 2.0), ("Isle", 1.0)]);

    let object = json!({"type": "Polygon", "arcs": [[0]], "id": "plain"});
    let plain =
        json!({"type": "Topology", "arcs": [square(0.0, 0.0, 2.0)], "objects": {"a": object}});
    assert_reads(plain, &[("plain", 4.0)]);
}

#[test]
fn broken_topojson_is_refused() {
    let (mut file, text) = (topology(), topology().to_string());
    assert_refuses(&text[..text.len() - 40], "cut off");
    file["objects"]["districts"]["geometries"][0]["arcs"] = json!([[0, 9]]);
    assert_refuses(&file, "no arc 9");
    file["arcs"][0] = json!(vec![[0, 0]; 2000]);
    file["objects"]["districts"]["geometries"][0]["arcs"] = json!([vec![0; 2000]]);
    assert_refuses(&file, "limit");
}

#[test]
fn an_overpass_relation_is_its_ways_in_any_order_and_direction() {
    let (outer, hole) = (square(0.0, -1.0, 2.0), square(0.5, -0.5, 1.0));
    let backwards: Vec<_> = outer[2..].iter().rev().copied().collect();
    let ways = [("inner", &hole[..]), ("outer", &outer[..3]), ("outer", &backwards[..])];
    let reply = |members: &[Value], more: &[Value]| {
        let relation =
            json!({"type": "relation", "id": 1, "members": members, "tags": {"name": "Ring"}});
        json!({"version": 0.6, "elements": ([&[relation], more].concat())})
    };
    let corners = |line: &[[f64; 2]]| -> Vec<_> {
        line.iter().map(|[lon, lat]| json!({"lat": lat, "lon": lon})).collect()
    };
    let with_geometry = ways.map(
        |(role, line)| json!({"type": "way", "ref": 5, "role": role, "geometry": corners(line)}),
    );
    assert_reads(reply(&with_geometry, &[]), &[("Ring", 3.0)]);
    assert_refuses(reply(&with_geometry[..2], &[]), "relation 1 is not closed");

    let (mut members, mut parts) =
        (vec![json!({"type": "node", "ref": 1, "role": "label"})], Vec::new());
    for (way, (role, line)) in ways.into_iter().enumerate() {
        let ids = 10 * way..10 * way + line.len();
        members.push(json!({"type": "way", "ref": way, "role": role}));
        parts.push(json!({"type": "way", "id": way, "nodes": ids.clone().collect::<Vec<_>>()}));
        let node = |(id, [lon, lat]): (_, &[f64; 2])| json!({"type": "node", "id": id, "lat": lat, "lon": lon});
        parts.extend(ids.zip(line).map(node));
    }
    assert_reads(reply(&members, &parts), &[("Ring", 3.0)]);
    assert_refuses(reply(&members, &[]), "out geom");
}

#[test]
fn esri_rings_may_be_islands_or_holes() {
    let hole: Vec<_> = square(0.5, -0.5, 1.0).into_iter().rev().collect();
    let rings = json!([square(5.0, 0.0, 1.0), hole, square(0.0, -1.0, 2.0)]);
    let feature = json!({"attributes": {"NAME": "Isles"}, "geometry": {"rings": rings}});
    assert_reads(json!({"features": [feature]}), &[("Isles", 4.0)]);
}

#[test]
fn an_area_is_named_by_its_finest_level() {
    for (properties, expected) in [
        (
            r#""GID_0":"X","COUNTRY":"Quelland","NAME_1":"Oxcombe","NAME_2":"Farnwick","VARNAME_2":"F""#,
            "Farnwick",
        ),
        (r#""GID_0":"X","COUNTRY":"Quelland","NAME_1":"Oxcombe","NAME_2":"NA""#, "Oxcombe"),
        (r#""GID_0":"X","COUNTRY":"Quelland""#, "Quelland"),
        (r#""ADM0_EN":"Quelland","ADM2_EN":"Farnwick","ADM1_EN":"Oxcombe""#, "Farnwick"),
        (r#""name_1":"Oxcombe","name":"Farnwick""#, "Farnwick"),
    ] {
        let geometry = json!({"type": "Polygon", "coordinates": [square(0.0, 0.0, 1.0)]});
        let file =
            format!(r#"{{"type":"Feature","properties":{{{properties}}},"geometry":{geometry}}}"#);
        assert_reads(file, &[(expected, 1.0)]);
    }
}

#[test]
fn a_file_in_which_nothing_is_enclosed_is_refused() {
    assert_refuses("name,geometry\nsliver,\"POLYGON ((0 0, 1 1, 0 0))\"\n", "encloses anything");
}
