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
