use std::io::{self, Read};

use super::*;

#[test]
fn a_refusal_names_the_cause_and_the_remedy() {
    let cases = [
        ("", "the file is empty"),
        ("\n \n", "the file is empty"),
        ("[]", "no records"),
        ("lat,lon,text\n", "no rows below the header"),
        (
            "lat,lon,words\n1,2,a",
            "no text column among \"lat\", \"lon\", \"words\"; name it with `text_column`",
        ),
        ("lon,text\n2,a", "no latitude (lat) and longitude (lon) columns among \"lon\""),
        ("{\"words\":\"a\"}", "no text column among \"words\""),
        ("{\"text\":\"a\"}", "`lat_column`"),
        (
            "title,description,lat,lon\na,b,1,2",
            "\"title\", \"description\" could be the text; name it with `text_column`",
        ),
        ("1.5,2.5,hello\n", "`no_header`"),
        ("t\0e\0x\0t\0,\0", "`encoding=utf-16le`"),
        (r#"{"caption":{"text":"a"},"tags":["b"]}"#, "could be the text"),
        (
            "lat,lon,text\n1,2,a,b\n1,2,c,d,e\n1,2,e\n1,2,f,g,h\n",
            "3 broken (first at line 2: 4 fields where 3 are expected)",
        ),
        ("{'text': 'a'}\n", "line 1: invalid JSON"),
        ("PK\x03\x04", "save the sheet as CSV"),
    ];
    for (file, words) in cases {
        assert_refused(file, Content::Posts, UNAIDED, words);
    }
}

#[test]
fn a_column_that_an_option_names_must_exist() {
    for file in ["lat,lon,text\n1,2,a", r#"{"lat":1,"lon":2,"text":"a"}"#] {
        assert_refused(
            file,
            Content::Posts,
            |options| options.author_column = Some("who".into()),
            "`author_column` \"who\"",
        );
    }
}

#[test]
fn a_last_line_that_was_cut_off_is_counted_and_not_misread() {
    let whole = "text,lat,lon,date\na,1,2,today\nb,1,2,today\n";
    for cut in [&b"c,1,2"[..], b"\"c, d", b"c,1,2,\xE4\xBA"] {
        assert_eq!(flaws([whole.as_bytes(), cut].concat()), [(Flaw::Broken, 1, 4)]);
    }
}

#[test]
fn a_gzip_file_that_was_cut_off_gives_its_whole_rows_and_then_fails() {
    let table: String = (0..5000).map(|n| format!("row {n}.\n")).collect();
    let json: String = (0..5000).map(|n| format!("{{\"text\":\"row {n}.\"}}\n")).collect();
    for packed in [gzip(format!("text\n{table}")), gzip(json)] {
        // The last eight bytes are only the checksum and the length.
        for len in [packed.len() / 2, packed.len() - 1] {
            let mut reader = open(&packed[..len], Content::Texts, UNAIDED).unwrap();
            let mut rows = 0;
            let error = loop {
                match reader.next_row() {
                    Ok(row) => assert_eq!(row.unwrap().text, format!("row {rows}.")),
                    Err(error) => break error.to_string(),
                }
                rows += 1;
            };
            assert!(rows > 1000 && error.contains("is cut off"), "{rows}: {error}");
        }
    }
}

#[test]
fn endless_input_is_refused_at_a_limit() {
    let cases = [
        ("", b'a', "limit of 16 MiB"),
        ("lat,lon,text\n1,2,\"", b'\n', "line 2: the line or record is longer"),
        ("lat,lon,text\n", b',', "more fields than the limit"),
        ("{\"text\":\"", b'a', "limit of 16 MiB"),
        ("{\"id\":1,\"text\":", b'[', "limit of 16 MiB"),
        ("", b'[', "nested deeper"),
    ];
    for (start, filler, words) in cases {
        let endless = start.as_bytes().chain(io::repeat(filler));
        let read =
            Reader::new("file", endless, Content::Posts, &ReadOptions::default()).and_then(drain);
        let message = read.unwrap_err().to_string();
        assert!(message.contains(words), "{start}: {message}");
    }
}

#[test]
fn lines_that_each_open_another_object_are_refused_and_not_each_parsed_to_the_end() {
    let file = format!("{{\"text\":\"a\"}}\n{}", "{\"text\":[\n".repeat(10_000));
    assert_refused(file, Content::Texts, UNAIDED, "nested deeper");
}

#[test]
fn only_a_field_that_is_used_has_to_be_under_the_limit() {
    let long = "a".repeat((1 << 20) + 1);
    assert_refused(
        format!("lat,lon,text\n1,2,{long}"),
        Content::Posts,
        UNAIDED,
        "line 2: the text field is longer",
    );
    assert_eq!(posts(format!("lat,lon,text,shape\n1,2,a,{long}")), ["|1|2|a"]);
}

#[test]
fn other_formats_are_refused_by_name_with_their_converter() {
    let geopackage = [&b"SQLite format 3\0"[..], &[0; 52], b"GPKG"].concat();
    let formats: [(&[u8], &str, &str); 8] = [
        (b"\0\0\x27\x0A\0\0\xFF", "Shapefile", "ogr2ogr"),
        (b"\x03\x7C\x01\x02\xFF", "Shapefile's table", "ogr2ogr"),
        (&geopackage, "GeoPackage", "ogr2ogr"),
        (b"PAR1\x15\x04\xFF", "Parquet", "duckdb"),
        (b"ARROW1\0\0\xFF", "Feather", "read_feather"),
        (b"\0\0\0\x0D\x0A\x09OSMHeader\x18\xFF", "OSM PBF", "osmium export"),
        (b"BZh11AY&SY\xFF", "bzip2", "bzcat"),
        (b"\x89PNG\r\n\x1A\n\0\0\0", "not a text file", ""),
    ];
    for (start, name, converter) in formats {
        for file in [start.to_vec(), gzip(start)] {
            let message = open(file, Content::Names, UNAIDED).unwrap_err().to_string();
            assert!(message.contains(name) && message.contains(converter), "{message}");
            assert!(!message.contains("encoding"), "{message}");
        }
    }
}

#[test]
fn an_incomplete_reply_is_refused_wherever_it_says_so() {
    let node = r#"{"type":"node","id":1,"lat":1,"lon":2,"tags":{"name":"a"}}"#;
    let esri = r#"{"attributes":{"name":"a"},"geometry":{"x":2,"y":1}}"#;
    let feature = r#"{"type":"Feature","properties":{"name":"a"},"geometry":null}"#;
    let (timeout, over) =
        (r#""remark":"runtime error: timed out""#, r#""exceededTransferLimit":true"#);
    for file in [
        format!(r#"{{"elements":[{node}],{timeout}}}"#),
        format!(r#"{{"elements":[],{timeout}}}"#),
        format!(r#"{{{over},"features":[{esri}]}}"#),
        format!(r#"{{"features":[{}{esri}],"a":"b",{over}}}"#, format!("{esri},").repeat(5000)),
        format!(r#"{{"type":"FeatureCollection","features":[{feature}],"properties":{{{over}}}}}"#),
    ] {
        assert_refused(file, Content::Names, UNAIDED, "the reply is incomplete");
    }
    for file in [
        format!(r#"{{"elements":[{node}],"remark":"runtime remark: all is well"}}"#),
        format!(r#"{{"exceededTransferLimit":false,"features":[{esri}]}}"#),
        format!(r#"{{"name":"a","lat":1,"lon":2,{timeout}}}"#),
    ] {
        assert_eq!(rows(&*file, Content::Names, UNAIDED), ["|1|2|a"], "{file}");
    }
}

#[test]
fn a_list_of_places_that_is_cut_off_is_refused() {
    let file = r#"{"elements":[{"name":"a","lat":1,"lon":2},{"name":"b","lat":1,"lon":2}]}"#;
    for len in file.find("},").unwrap() + 1..file.len() {
        assert_refused(&file[..len], Content::Places, UNAIDED, "cut off");
    }
}
