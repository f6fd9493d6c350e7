use super::*;

const CLEAN: &str =
    "author,lat,lon,text\nana,40.5,-73.25,\"Café, \"\"open\"\"\"\nbo,-33.5,151,two words\n";
const EXPECTED: [&str; 2] = ["ana|40.5|-73.25|Café, \"open\"", "bo|-33.5|151|two words"];

#[test]
fn a_table_reads_the_same_however_it_was_saved() {
    let ways = [
        CLEAN.to_owned(),
        CLEAN.replace('\n', "\r\n"),
        CLEAN.replace('\n', "\r"),
        CLEAN.trim_end().to_owned(),
        format!("\u{FEFF}{CLEAN}"),
        format!("Posts\nExported on,2020-01-02\n\n{CLEAN}"),
        format!("```csv\n{CLEAN}```\n"),
        CLEAN.replace('\n', ",\n  \n,,,\n"),
        CLEAN.replace("author,lat,lon,text", "User Name, Latitude (°) ,LNG,Tweet"),
        CLEAN.replace("\nbo", "\nauthor,lat,lon,text\nbo"),
        "sep=;\nText;Lon;Lat;Author\n\"Café, \"\"open\"\"\";-73,25;40,5;ana\ntwo words;151;-33,5;bo".into(),
        "author\tlat\tlon\ttext\nana\t40.5\t-73.25\tCafé, \"open\"\nbo\t-33.5\t151\ttwo words\n".into(),
        "author, lat, lon, text\nana, 40.5, -73.25, \"Café, \"\"open\"\"\" \nbo, -33.5, 151, two words".into(),
        CLEAN.replace("\"\"open\"\"", "\\\"open\\\""),
    ];
    for file in ways {
        assert_eq!(posts(&*file), EXPECTED, "{file:?}");
        assert_eq!(flaws(&*file), [], "{file:?}");
    }
}

#[test]
fn gzip_and_utf16_need_no_option() {
    let utf16 = |bytes: fn(u16) -> [u8; 2]| -> Vec<u8> {
        format!("\u{FEFF}{CLEAN}").encode_utf16().flat_map(bytes).collect()
    };
    assert_eq!(posts(utf16(u16::to_le_bytes)), EXPECTED);
    assert_eq!(posts(gzip(utf16(u16::to_be_bytes))), EXPECTED);
    assert_eq!(posts([gzip(&CLEAN[..30]), gzip(&CLEAN[30..])].concat()), EXPECTED);
}

#[test]
fn another_encoding_is_refused_until_it_is_named() {
    let file = b"lat,lon,text\n1,2,plain\n1,2,Caf\xE9 au lait\n";
    assert_refused(
        file,
        Content::Posts,
        UNAIDED,
        "line 3: the text is not valid UTF-8; name its encoding with `encoding`",
    );
    let named = rows(file, Content::Posts, |options| options.encoding = "Latin_1".parse().unwrap());
    assert_eq!(named[1], "|1|2|Café au lait");
}

#[test]
fn a_quoted_line_break_stays_in_its_row_and_lines_are_still_counted() {
    let file = "lat,lon,text\r\n1,2,\"a\r\nb\"\r\n,,c\r\n";
    assert_eq!(posts(file), ["|1|2|a\r\nb"]);
    assert_eq!(flaws(file), [(Flaw::NoPosition, 1, 4)]);
}

#[test]
fn a_stray_quote_swallows_no_rows() {
    let tabs = "lat\tlon\ttext\n1\t2\t\"open\n3\t4\t\"Hi\" she said\n5\t6\tsix feet 2\"\n";
    assert_eq!(posts(tabs), ["|1|2|\"open", "|3|4|\"Hi\" she said", "|5|6|six feet 2\""]);
    let commas = "lat,lon,text\n1,2,\"open\n3,4,plain\n5,6,\"a, b\"\n";
    assert_eq!(posts(commas), ["|1|2|\"open", "|3|4|plain", "|5|6|a, b"]);
}

#[test]
fn a_backslash_before_a_closing_quote_is_text_in_ordinary_csv() {
    assert_eq!(posts("text,lat,lon\n\"C:\\\",1,2\n\"b\",3,4\n"), ["|1|2|C:\\", "|3|4|b"]);
}

#[test]
fn columns_are_given_by_name_or_number() {
    let by_name = rows("a,b,c\n1,2,hi\n", Content::Posts, |options| {
        options.lat_column = Some("B".into());
        options.lon_column = Some("1".into());
        options.text_column = Some("c".into());
    });
    assert_eq!(by_name, ["|2|1|hi"]);
}

#[test]
fn without_a_header_commas_in_the_text_do_not_hide_the_delimiter() {
    let numbered: Set = |options| {
        options.no_header = true;
        [options.lat_column, options.lon_column, options.text_column] =
            ["1", "2", "3"].map(|n| Some(n.into()));
    };
    let file = "1,5\t2,5\ta, b, c\n3,5\t4,5\td\n";
    assert_eq!(rows(file, Content::Posts, numbered), ["|1.5|2.5|a, b, c", "|3.5|4.5|d"]);
}

#[test]
fn without_a_header_or_columns_every_line_is_a_text() {
    let texts = rows("a, b\n\n\"c\n{d}", Content::Texts, |options| options.no_header = true);
    assert_eq!(texts, ["|||a, b", "|||", "|||\"c", "|||{d}"]);
}

#[test]
fn one_column_keeps_its_commas_and_its_empty_texts() {
    assert_eq!(rows("Tweet\ntext\n", Content::Texts, UNAIDED), ["|||text"]);
    assert_eq!(
        rows("text\na, b; c\n\"\"\n\nd\n", Content::Texts, UNAIDED),
        ["|||a, b; c", "|||", "|||", "|||d"]
    );
}

#[test]
fn a_title_that_is_a_columns_name_is_not_the_header() {
    assert_eq!(rows("Tweet\nid,text\n7,hello\n", Content::Texts, UNAIDED), ["|||hello"]);
}

#[test]
fn airbnb_listings_use_the_title_and_the_host() {
    let file =
        "id,name,description,host_id,host_name,latitude,longitude\n1,Loft,Long text,77,Al,1,2\n";
    assert_eq!(posts(file), ["77|1|2|Loft"]);
}

#[test]
fn yfcc100m_is_decoded_in_both_releases() {
    let row = format!(
        "9\t1@N00\tnick\t\t\t\tTitle\t\tkey+west,a%2Cb,%E4%BA%AC\t\t-81.5\t24.5{}\n",
        "\t".repeat(11)
    );
    let yfcc: Set = |options| options.layout = "yfcc100m".parse().ok();
    for file in [row.clone(), format!("0\t{}", row.replacen('\t', "\thash\t", 1))] {
        assert_eq!(rows(&*file, Content::Photos, yfcc), ["1@N00|24.5|-81.5|key west+a,b+京"]);
        assert_refused(file, Content::Photos, UNAIDED, "`layout=yfcc100m`");
    }
}

#[test]
fn rs_row_names_have_no_heading() {
    for delimiter in ["\t", " ", ","] {
        let file = "\"text\"~\"lat\"~\"lon\"\n\"1\"~\"a b\"~1~2\n\"x\"~\"c\"~3~4\n";
        assert_eq!(posts(file.replace('~', delimiter)), ["|1|2|a b", "|3|4|c"]);
    }
}

#[test]
fn other_rows_with_one_field_more_than_the_header_are_refused() {
    let file = "lat,lon,text,note\n1,5,6,a,\n2,5,6,b,\n3,5,6,c,seen\n";
    assert_refused(file, Content::Posts, UNAIDED, "the header has 4 fields, and most rows have 5");
}

#[test]
fn one_row_with_backslashes_changes_no_other() {
    let file = "text,lat,lon\n\"a \\\"b\\\" c\",1,2\n\"d\\\\e\",3,4\n";
    assert_eq!(posts(file), ["|1|2|a \"b\" c", "|3|4|d\\\\e"]);
}

#[test]
fn a_wrongly_named_encoding_is_refused() {
    let shift_jis: Set = |options| options.encoding = "shift_jis".parse().unwrap();
    assert_refused(
        b"text\nok\n\x81 \n",
        Content::Texts,
        shift_jis,
        "line 3: the text is not valid",
    );
    // A byte-order mark knows better than the option.
    assert_eq!(rows("\u{FEFF}text\n京\n", Content::Texts, shift_jis), ["|||京"]);
}

#[test]
fn no_line_of_one_column_is_lost() {
    let lines = [",", ";;", "|", "```", "\"", "...", "\"", "name, text", "\t-", "text", "a"];
    let read = rows(format!("text\n{}\n", lines.join("\n")), Content::Texts, UNAIDED);
    assert_eq!(read, lines.map(|line| format!("|||{line}")));
    assert_eq!(rows("```\ntext\na\n```\n", Content::Texts, UNAIDED), ["|||a"]);
    for titled in ["My export\ntext\na\n", "My export\n\ncomment\na\n"] {
        assert_eq!(rows(titled, Content::Texts, UNAIDED), ["|||a"]);
    }
    assert_refused("Rain in Oslo\ncomment\nSnow\n", Content::Texts, UNAIDED, "`no_header`");
}
