use geolect::{
    Result,
    io::{Columns, Content, ReadOptions, Reader},
};

use super::{UNAIDED, drain, rows};

/// The header, and then the rows.
struct Cells(Vec<Vec<&'static str>>);

impl Columns for Cells {
    fn names(&self) -> Vec<String> {
        self.0[0].iter().map(|name| name.to_string()).collect()
    }

    fn rows(&self) -> usize {
        self.0.len() - 1
    }

    fn cell(&self, column: usize, row: usize) -> &str {
        self.0[row + 1][column]
    }
}

fn open(lines: &'static str, content: Content) -> Result<Reader> {
    let cells = Cells(lines.split('\n').map(|line| line.split(';').collect()).collect());
    Reader::of_columns("table", cells, content, &ReadOptions::default())
}

#[test]
fn columns_are_found_as_in_a_file() {
    for (table, content) in [
        ("id_str;created_at;Tweet;user;Y;X\n1;now;a &amp b;ana;1;2", Content::Posts),
        ("caption;location;geom\na;home;POINT (2 1)", Content::Posts),
        ("keywords;owner\n[\"a\", \"b\"];ana", Content::Photos),
    ] {
        let in_memory = open(table, content).and_then(drain).unwrap().0;
        assert_eq!((in_memory.len(), in_memory), (1, rows(table, content, UNAIDED)));
    }
}

#[test]
fn a_blank_row_and_one_like_the_header_are_rows() {
    let texts = open("text\n\ntext\n", Content::Texts).and_then(drain).unwrap().0;
    assert_eq!(texts, ["|||", "|||text", "|||"]);
}

#[test]
fn a_place_has_its_other_columns() {
    let mut reader =
        open("name;lat;lon;population;name:ru\nAsh;1;2;900;Эш", Content::Places).unwrap();
    let place = reader.next_row().unwrap().unwrap().to_place().unwrap();
    assert_eq!((place.population, place.alternate_names), (900, vec!["Эш".to_owned()]));
}

#[test]
fn messages_count_rows_and_not_lines() {
    let account = open("text;lat;lon\na;1;2\nb;;", Content::Posts).and_then(drain).unwrap().1;
    assert!(account.to_string().ends_with("1 without a position (first at row 2)"), "{account}");
    let unclear = open("text;coords\na;\nb;[1, 2]", Content::Posts).and_then(drain).unwrap_err();
    assert!(unclear.to_string().starts_with("table, row 2: the order"), "{unclear}");
}
