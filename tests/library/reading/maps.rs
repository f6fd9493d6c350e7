use geolect::io::{Label, Map};

use super::*;

fn read(file: &str) -> Result<Map> {
    Map::read(&mut open(file, Content::Names, UNAIDED)?)
}

fn with_english(file: &str) -> String {
    let mut out = Vec::new();
    let label = || Label::new("\"New\"").number("confidence", 0.87654).text("source", "photos");
    read(file).unwrap().write(&mut out, "en", |_, _| Some(label())).unwrap();
    String::from_utf8(out).unwrap()
}

const ADDED: &str = r#","name:en":"\"New\"","name:en:confidence":0.877,"name:en:source":"photos""#;

#[test]
fn a_map_changes_only_by_the_added_properties() {
    let template = r#"{ "type": "FeatureCollection", "name": "layer",
  "features": [
    { "type": "Feature", "id": 12345678901234567890, "properties": { "name": "\u6771", "h": 1.50E+2§ },
      "geometry": { "type": "Point", "coordinates": [ 139.70, 35.0 ] } },
    { "type": "Feature", "properties": { "name": "京", "name:en": "Old" }, "geometry": null },
    { "type": "Feature", "properties": null, "geometry": null }
  ], "bbox": [ 0, 0, 1, 1 ] }
"#;
    assert_eq!(with_english(&template.replace('§', "")), template.replace('§', ADDED));
}

#[test]
fn a_long_sequence_stays_a_sequence() {
    let named =
        "\u{1E}{\"type\":\"Feature\",\"geometry\":null,\"properties\":{\"name\":\"東\"§}}\r\n";
    let unnamed = "\u{1E}{\"type\":\"Feature\",\"geometry\":null,\"properties\":{}}\r\n";
    let template = unnamed.repeat(2000) + &named.repeat(2000);
    assert!(with_english(&template.replace('§', "")) == template.replace('§', ADDED));
}

#[test]
fn an_empty_name_is_filled_in_place() {
    let feature =
        |properties: &str| format!(r#"{{"type":"Feature","properties":{{{properties}}}}}"#);
    assert_eq!(
        with_english(&feature(r#""name:en:source":"","name:en": null,"name":"東""#)),
        feature(
            r#""name:en:source":"photos","name:en": "\"New\"","name":"東","name:en:confidence":0.877"#
        ),
    );
}

#[test]
fn nan_stays_as_it_was() {
    let template = r#"{"type":"Feature","properties":{"h":NaN,"name":"東","w":-Infinity§}}"#;
    assert_eq!(with_english(&template.replace('§', "")), template.replace('§', ADDED));
}

#[test]
fn a_broken_map_is_an_error() {
    let whole = r#"{"type":"Feature","properties":{"name":"東"}}"#;
    for rest in [r#"{"type":"Feature","properties":{"name":tru}}]}"#, r#"{"type":"Fea"#, whole] {
        let file = format!(r#"{{"type":"FeatureCollection","features":[{whole},{rest}"#);
        assert!(read(&file).is_err(), "{rest}");
    }
}

#[test]
fn gdals_other_tags_are_refused() {
    let file =
        r#"{"type":"Feature","properties":{"name":"東","other_tags":"\"name:en\"=>\"East\""}}"#;
    assert!(read(file).unwrap_err().to_string().contains("osmium export"));
}

#[test]
fn each_shape_counts_at_a_point_that_lies_on_it() {
    let ring = "[[0,0],[10,0],[10,4],[0,4],[0,0]]";
    let shapes = [
        ("LineString", "[[1,0],[2,0],[9,0]]".to_owned(), (0.0, 5.0)),
        ("LineString", "[[179,0],[-177,0]]".to_owned(), (0.0, -179.0)),
        ("MultiPoint", "[[1,1],[2,1],[9,1]]".to_owned(), (1.0, 2.0)),
        ("MultiLineString", "[[[1,0],[2,0]],[[4,0],[8,0]]]".to_owned(), (0.0, 6.0)),
        ("Polygon", format!("[{ring},[[2,1],[6,1],[6,3],[2,3],[2,1]]]"), (2.0, 8.0)),
        ("Polygon", "[[[178,1],[-176,1],[-176,3],[178,3],[178,1]]]".to_owned(), (2.0, -179.0)),
        ("MultiPolygon", format!("[[{ring}],[[[20,0],[21,0],[21,1],[20,0]]]]"), (2.0, 5.0)),
    ];
    for (kind, coordinates, expected) in shapes {
        let shape = format!(r#"{{"type":"{kind}","coordinates":{coordinates}}}"#);
        for geometry in
            [format!(r#"{{"type":"GeometryCollection","geometries":[{shape}]}}"#), shape]
        {
            let map = read(&format!(
                r#"{{"type":"Feature","properties":{{"name":"a"}},"geometry":{geometry}}}"#
            ));
            assert_eq!(
                map.unwrap().features()[0].location.map(Into::into),
                Some(expected),
                "{geometry}"
            );
        }
    }
}
