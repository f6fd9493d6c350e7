use std::io::{self, Read};

use zip::{ZipWriter, write::SimpleFileOptions};

use super::*;

/// An empty sheet, a hidden one, and then a table from B3 on, under a title and with a gap.
const POSTS: &[u8] = include_bytes!("../../fixtures/posts.xlsx");
const ONE_COLUMN: &[u8] = include_bytes!("../../fixtures/texts.xlsx");

#[test]
fn a_workbook_is_read_from_its_first_visible_sheet_with_data() {
    assert_eq!(posts(POSTS), ["123456789012|40.5|-73.25|Café, \"open\"\nlate", "|1|2|b"]);
    assert_refused(POSTS, Content::Photos, UNAIDED, "file, sheet \"Posts\"");
}

#[test]
fn a_date_is_not_its_serial_number() {
    let seen: Set = |options| options.text_column = Some("Seen".into());
    assert_eq!(rows(POSTS, Content::Texts, seen)[0], "|||2020-01-02 03:04:05");
}

#[test]
fn blank_rows_keep_their_places_among_questions() {
    assert_eq!(rows(POSTS, Content::Texts, UNAIDED)[1..], ["|||", "|||", "|||b"]);
    assert_eq!(rows(ONE_COLUMN, Content::Texts, UNAIDED), ["|||a, b", "|||", "|||c"]);
}

#[test]
fn a_workbook_that_is_cut_off_is_refused() {
    assert_refused(&POSTS[..POSTS.len() / 2], Content::Posts, UNAIDED, "no xlsx workbook");
}

/// A workbook of rows whose cells stand between `|`. `1.5@2` is a number in the second of `formats`.
fn workbook(rows: &[&str], merged: &str, formats: &[&str], strings: impl Read) -> Vec<u8> {
    let cell = |text: &str| match text.split_once('@') {
        Some((number, style)) => format!(r#"<c s="{style}"><v>{number}</v></c>"#),
        None => format!(r#"<c t="inlineStr"><is><t>{text}</t></is></c>"#),
    };
    let row = |row: &&str| format!("<row>{}</row>", row.split('|').map(cell).collect::<String>());
    let merged = merged.split_terminator(' ').map(|cells| format!(r#"<mergeCell ref="{cells}"/>"#));
    let sheet = format!(
        "<worksheet><sheetData>{}</sheetData><mergeCells>{}</mergeCells></worksheet>",
        rows.iter().map(row).collect::<String>(),
        merged.collect::<String>()
    );
    let (codes, styles): (String, String) = (formats.iter().zip(164..))
        .map(|(code, id)| {
            let code = code.replace('"', "&quot;");
            (
                format!(r#"<numFmt numFmtId="{id}" formatCode="{code}"/>"#),
                format!(r#"<xf numFmtId="{id}"/>"#),
            )
        })
        .unzip();
    let styles = format!(
        "<styleSheet><numFmts>{codes}</numFmts><cellXfs><xf/>{styles}</cellXfs></styleSheet>"
    );
    let link = |kind: &str, target: &str| {
        let kind =
            format!("http://schemas.openxmlformats.org/officeDocument/2006/relationships/{kind}");
        format!(
            r#"<Relationships><Relationship Id="a" Type="{kind}" Target="{target}"/></Relationships>"#
        )
    };
    let book = r#"<workbook xmlns:r="r"><sheets><sheet name="S" r:id="a"/></sheets></workbook>"#;
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    let packed = SimpleFileOptions::default().compression_level(Some(1));
    for (name, text) in [
        ("_rels/.rels", link("officeDocument", "xl/workbook.xml")),
        ("xl/_rels/workbook.xml.rels", link("worksheet", "worksheets/s.xml")),
        ("xl/workbook.xml", book.into()),
        ("xl/styles.xml", styles),
        ("xl/worksheets/s.xml", sheet),
    ] {
        zip.start_file(name, packed).unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    }
    zip.start_file("xl/sharedStrings.xml", packed).unwrap();
    io::copy(&mut b"<sst>".chain(strings).chain(&b"</sst>"[..]), &mut zip).unwrap();
    zip.finish().unwrap().into_inner()
}

fn plain(rows: &[&str]) -> Vec<u8> {
    workbook(rows, "", &[], io::empty())
}

#[test]
fn a_cell_stays_in_its_column_whatever_its_row_or_the_header_lacks() {
    assert_eq!(
        rows(plain(&["id|text", "1|a|note", "2|b|note"]), Content::Texts, UNAIDED),
        ["|||a", "|||b"]
    );
    let file = plain(&["lat|lon|text|author", "1|2|a", "1|2", "", "3|4|b|bo"]);
    assert_eq!(posts(&*file), ["|1|2|a", "bo|3|4|b"]);
    assert_eq!(flaws(file), [(Flaw::Empty, 1, 3)]);
    let lines =
        rows(plain(&["a, \"b\"", "```"]), Content::Texts, |options| options.no_header = true);
    assert_eq!(lines, ["|||a, \"b\"", "|||```"]);
}

#[test]
fn a_merged_cell_is_the_value_of_each_of_its_rows() {
    let cells = ["Text", "author|text|Position", "||lat|lon", "ana|a|1|2", "|b||", "bo|c|3|4"];
    let file = workbook(&cells, "A1:D1 A2:A3 B2:B3 C2:D2 A4:A5 C4:C5 D4:D5", &[], io::empty());
    assert_eq!(posts(file), ["ana|1|2|a", "ana|1|2|b", "bo|3|4|c"]);
}

#[test]
fn an_angle_that_is_not_the_cells_value_is_refused() {
    let file = |format| workbook(&["lat|lon|text", "2.5@1|1.5@1|a"], "", &[format], io::empty());
    for format in [r#"[h]\°mm\'ss\""#, "[h]:mm:ss", r#"0.00"° S""#, r#"00\°00\'"#] {
        assert_refused(file(format), Content::Posts, UNAIDED, "write degrees like");
    }
    for format in [r"0.00\°", r#"0.0"°N";0.0"°S""#] {
        assert_eq!(posts(file(format)), ["|2.5|1.5|a"]);
    }
}

#[test]
fn a_huge_string_table_is_refused_before_it_is_loaded() {
    let file = workbook(&["text", "a"], "", &[], io::repeat(b' ').take(256 << 20));
    assert_refused(
        file,
        Content::Texts,
        UNAIDED,
        "string table is past a workbook's limit of 256 MiB",
    );
}
