use super::*;

const A: &str = r#"{"text":"a","lat":1,"lon":2}"#;
const B: &str = r#"{"lon":"4e0","lat":"3","text":"b","likes":NaN,}"#;

#[test]
fn records_read_the_same_in_any_wrapping() {
    let ways = [
        format!("{A}\n{B}\n"),
        format!("{A}{B}"),
        format!("[{A},{B}]"),
        format!("// saved by hand\n[\r\n  {},\r\n  {B},\r\n]", A.replace(',', ",\n    ")),
        format!("\u{1E}{A}\n\u{1E}{B}\n"),
        format!(r#"{{"name":"export","posts":[{A},{B}],"count":2}}"#),
        format!("{{\"statuses\":[{A}]}}\n{{\"statuses\":[]}}\n{{\"statuses\":[{B}]}}"),
        format!(r#"jsonFlickrApi({{"photos":{{"photo":[{A},{B}]}},"stat":"ok"}})"#),
        format!(r#"window.YTD.tweets.part0 = [{{"tweet":{A}}},{{"tweet":{B}}}]"#),
    ];
    for file in ways {
        assert_eq!(posts(&*file), ["|1|2|a", "|3|4|b"], "{file}");
        assert_eq!(flaws(&*file), [], "{file}");
    }
}

#[test]
fn twitter_v1_gives_the_full_text_and_reads_coordinates_longitude_first() {
    let tweet = r#"{"id":1178024297124171419,"id_str":"1178024297124171419","text":"cut…",
        "user":{"name":"Ana B","screen_name":"ana","location":"Here"},
        "geo":{"type":"Point","coordinates":[48.5,2.25]},"coordinates":{"type":"Point","coordinates":[2.25,48.5]},
        "extended_tweet":{"full_text":"fish &amp; chips &amp;lt;"}}"#;
    let short =
        r#"{"id_str":"2","text":"short","coordinates":{"type":"Point","coordinates":[4,3]}}"#;
    let file = format!("{{\"limit\":{{\"track\":3}}}}\n{tweet}\n{short}");
    assert_eq!(posts(file), ["ana|48.5|2.25|fish & chips &lt;", "|3|4|short"]);
}

#[test]
fn twitter_v2_pages_name_their_authors_and_leave_out_quoted_tweets() {
    let tweet = |text: &str, author: u8| {
        format!(
            r#"{{"id":"1","author_id":"{author}","text":"{text}","geo":{{"coordinates":{{"type":"Point","coordinates":[2,1]}}}}}}"#
        )
    };
    let includes =
        format!(r#"{{"users":[{{"id":"7","username":"ana"}}],"tweets":[{}]}}"#, tweet("quoted", 7));
    let page = format!(r#"{{"data":[{},{}],"includes":{includes}}}"#, tweet("a", 7), tweet("b", 8));
    let streamed = format!(r#"{{"data":{},"includes":{includes}}}"#, tweet("c", 7));
    assert_eq!(posts(format!("{page}\n{streamed}")), ["ana|1|2|a", "8|1|2|b", "ana|1|2|c"]);
}

#[test]
fn flickr_pages_and_account_exports_give_tags() {
    let page = r#"{"photos":{"page":1,"photo":[
        {"id":"1","owner":"5@N00","secret":"x","title":"T","tags":"kyoto 京都","latitude":"35","longitude":"135.5"},
        {"id":"2","owner":"5@N00","secret":"x","title":"T","tags":"cat","latitude":0,"longitude":0}]},"stat":"ok"}"#;
    assert_eq!(rows(page, Content::Photos, UNAIDED), ["5@N00|35|135.5|kyoto+京都", "5@N00|||cat"]);
    let export = r#"{"id":"3","name":"Lake","photopage":"p","geo":[{"latitude":"49500000","longitude":"-123250000"}],
        "tags":[{"tag":"blue lake"},{"tag":"湖"}]}"#;
    assert_eq!(rows(export, Content::Photos, UNAIDED), ["|49.5|-123.25|blue lake+湖"]);
}

#[test]
fn a_features_geometry_is_its_position_unless_columns_are_named() {
    let file = r#"{"features":[{"type":"Feature","properties":{"text":"a","lat":9,"lon":8},
        "geometry":{"type":"Point","coordinates":[2,1,30]}}],"name":"layer","type":"FeatureCollection"}"#;
    assert_eq!(posts(file), ["|1|2|a"]);
    let named =
        rows(file, Content::Posts, |options| options.lat_column = Some("properties.lat".into()));
    assert_eq!(named, ["|9|8|a"]);
}

#[test]
fn a_nested_column_is_given_by_its_path() {
    let file = r#"{"a":{"b":{"c":{"d":{"e":"deep"}}}},"where":{"latitude":1,"longitude":2}}"#;
    assert_eq!(
        rows(file, Content::Posts, |options| options.text_column = Some("a.b.c.d.e".into())),
        ["|1|2|deep"]
    );
}

#[test]
fn long_ids_keep_every_digit() {
    let mut reader =
        open(r#"{"id":1178024297124171419,"text":"a"}"#, Content::Texts, UNAIDED).unwrap();
    assert_eq!(reader.next_row().unwrap().unwrap().id, Some("1178024297124171419"));
}

#[test]
fn half_an_emoji_does_not_cost_the_post() {
    let read = posts(r#"{"text":"cut \ud83d","lat":1,"lon":2}"#);
    assert!(read[0].starts_with("|1|2|cut \u{FFFD}"), "{read:?}");
}

#[test]
fn a_line_cut_anywhere_costs_only_itself() {
    let line = r#"{"text":"x\"y","tags":[{"n":1},2],"lat":5,"lon":6}"#;
    for len in 1..line.len() {
        let file = format!("{A}\n{}\n{A}\n{A}\n{}", &line[..len], &line[..len]);
        assert_eq!(posts(&*file), ["|1|2|a"; 3], "{file}");
        assert_eq!(flaws(&*file), [(Flaw::Broken, 2, 2)], "{file}");
    }
}

#[test]
fn a_collection_that_is_cut_off_keeps_its_whole_records() {
    for file in [format!("[{A},{A},{}", &A[..9]), format!("{{\"features\":[{A},{A},")] {
        assert_eq!(posts(&*file), ["|1|2|a"; 2]);
        assert_eq!(flaws(&*file), [(Flaw::Broken, 1, 1)]);
    }
}

#[test]
fn a_collection_past_the_record_limit_is_streamed() {
    let feature = format!(r#"{{"text":"a","lat":1,"lon":2,"pad":"{}"}},"#, "x".repeat(100_000));
    assert_eq!(
        posts(format!(r#"{{"data":[{}{A}],"meta":{{}}}}{A}"#, feature.repeat(200))).len(),
        202
    );
}

#[test]
fn damage_inside_a_one_line_array_is_refused_rather_than_losing_the_rest() {
    assert_refused(format!("[{A},{A},{{\"text\":1],{A}]"), Content::Posts, UNAIDED, "invalid JSON");
}

#[test]
fn any_wrapper_with_one_list_of_records_is_entered() {
    let ways = [
        format!(r#"{{"sightings":[{A},{B}],"region":{{"center":{{"lat":9,"lon":9}}}}}}"#),
        format!(r#"{{"title":"Birds","columns":[{{"width":3}}],"sightings":[{A},{B}]}}"#),
        format!(r#"{{"hits":{{"hits":[{{"_source":{A}}},{{"_source":{B}}}]}}}}"#),
        format!(r#"{{"data":{{"children":[{{"kind":"t3","data":{A}}},{{"data":{B}}}]}}}}"#),
        format!(r#"{{"query":{{"text":"birds"}},"content":[{A},{B}]}}"#),
        format!(r#"{{"id":5,"name":"Birds","messages":[{A},{B}]}}"#),
        format!("var birds = [{A},{B}];"),
    ];
    for file in ways {
        assert_eq!(posts(&*file), ["|1|2|a", "|3|4|b"], "{file}");
    }
    let two = format!(r#"{{"new":[{A}],"old":[{B}]}}"#);
    assert_refused(two, Content::Posts, UNAIDED, "\"new\", \"old\" could hold the records");
}

#[test]
fn a_record_with_a_list_of_its_own_is_not_entered() {
    let files = [
        r#"{"text":"a","photos":[{"text":"b"}]}"#,
        r#"{"id":1,"title":"a","comments":[{"text":"b"}]}"#,
        r#"{"content":"a","media":[{"description":"b"}],"photos":[]}"#,
    ];
    for file in files {
        assert_eq!(rows(file, Content::Texts, UNAIDED), ["|||a"], "{file}");
    }
}

#[test]
fn a_path_can_go_through_an_array() {
    let file = r#"{"node":{"edges":[{"text":"a"},{"text":"b"}],"at":[2,1]}}"#;
    let read = rows(file, Content::Posts, |options| {
        options.text_column = Some("node.edges.1.text".into());
        options.lat_column = Some("node.at.1".into());
        options.lon_column = Some("at.0".into());
    });
    assert_eq!(read, ["|1|2|b"]);
}

#[test]
fn one_null_changes_nothing_for_other_rows() {
    let whole = r#"{"caption":{"text":"a"},"user":{"id":"7"},"coordinates":{"lat":1,"lon":2}}"#;
    for null in [r#"{"caption":null,"user":null,"coordinates":null,"lat":null}"#, "null"] {
        for file in [format!("[{null},{whole},{whole}]"), format!("[{whole},{null},{whole}]")] {
            assert_eq!(posts(&*file), ["7|1|2|a"; 2], "{file}");
        }
    }
}

#[test]
fn records_whose_positions_are_all_null_lack_no_column() {
    let file = r#"{"text":"a","coordinates":null}"#;
    assert_refused(file, Content::Posts, UNAIDED, "no row is usable: 1 without a position");
}

#[test]
fn a_record_without_its_text_does_not_fall_back_on_a_name() {
    let file =
        "{\"name\":\"Ana\"}\n{\"name\":\"Bo\",\"text\":\"a\"}\n{\"name\":\"Cy\",\"text\":null}";
    assert_eq!(rows(file, Content::Texts, UNAIDED), ["|||", "|||a", "|||"]);
}

#[test]
fn a_table_is_read_as_pandas_writes_it() {
    let files = [
        r#"{"text":{"0":"a","1":"b"},"lat":{"0":1,"1":3},"lon":{"0":2,"1":4},"likes":{"0":NaN,"1":null}}"#,
        "{\n \"text\": {\"x\": \"a\",\n \"y\": \"b\"},\n \"at\": {\"x\": {\"lat\": 1,\n \"lon\": 2}, \"y\": {\"lat\": 3, \"lon\": 4}}}",
        r#"{"text":["a","b"],"lat":[1,3],"lon":[2,4]}"#,
        &format!(r#"{{"0":{A},"7":{}}}"#, r#"{"text":"b","lat":3,"lon":4}"#),
    ];
    for file in files {
        assert_eq!(posts(file), ["|1|2|a", "|3|4|b"], "{file}");
    }
    assert_eq!(rows(r#"{"text":{"0":"a","1":null}}"#, Content::Texts, UNAIDED), ["|||a", "|||"]);
    for photos in
        [r#"{"tags":{"0":["a","b"]}}"#, r#"{"tags":[["a","b"]]}"#, r#"{"tags":["a","b"]}"#]
    {
        assert_eq!(rows(photos, Content::Photos, UNAIDED), ["|||a+b"], "{photos}");
    }
    let record = r#"{"post":{"id":1,"text":"a"},"quoted":{"id":2,"text":"b"}}"#;
    assert_eq!(rows(record, Content::Texts, UNAIDED), ["|||a"]);
    let gap = r#"{"text":["a","b"],"lat":[1,null],"lon":[2,null]}"#;
    assert_eq!(flaws(gap), [(Flaw::NoPosition, 1, 2)]);
}

#[test]
fn a_table_by_columns_may_be_longer_than_a_record() {
    let column =
        |cell: &str| (0..200).map(|row| format!(r#""{row}":{cell}"#)).collect::<Vec<_>>().join(",");
    let long = column(&format!("\"{}\"", "x".repeat(100_000)));
    let file = format!(r#"{{"pad":{{{long}}},"text":{{{}}}}}"#, column("\"a\""));
    assert_eq!(rows(file, Content::Texts, UNAIDED), ["|||a"; 200]);
}

#[test]
fn a_list_is_known_by_a_later_item_if_the_first_has_no_text() {
    let file = format!(r#"{{"id":1,"title":"Export","items":[{{"id":2,"kind":"gap"}},{A}]}}"#);
    assert_eq!(posts(file), ["|1|2|a"]);
}
