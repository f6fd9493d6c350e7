//! `geolect::io`. All content here is invented.

mod areas;
mod faults;
mod json;
mod kinds;
mod maps;
mod memory;
mod places;
mod positions;
mod services;
mod streaming;
mod tables;
#[cfg(feature = "xlsx")]
mod workbooks;

use std::io::{Cursor, Write};

use geolect::{
    Result,
    io::{Account, Content, Flaw, ReadOptions, Reader},
};

type Set = fn(&mut ReadOptions);
const UNAIDED: Set = |_| ();

fn open(file: impl Into<Vec<u8>>, content: Content, set: Set) -> Result<Reader> {
    let mut options = ReadOptions::default();
    set(&mut options);
    Reader::new("file", Cursor::new(file.into()), content, &options)
}

/// Each row as `author|lat|lon|text`, with a list's items after the text.
fn drain(mut reader: Reader) -> Result<(Vec<String>, Account)> {
    let mut rows = Vec::new();
    while let Some(row) = reader.next_row()? {
        let position = row
            .location
            .map_or("|".into(), |at| format!("{}|{}", round(at.lat()), round(at.lon())));
        let list = row.list().collect::<Vec<_>>().join("+");
        rows.push(format!("{}|{position}|{}{list}", row.author.unwrap_or_default(), row.text));
    }
    Ok((rows, reader.account()))
}

fn round(degrees: f64) -> f64 {
    (degrees * 1e6).round() / 1e6
}

#[track_caller]
fn rows(file: impl Into<Vec<u8>>, content: Content, set: Set) -> Vec<String> {
    open(file, content, set).and_then(drain).unwrap().0
}

#[track_caller]
fn posts(file: impl Into<Vec<u8>>) -> Vec<String> {
    rows(file, Content::Posts, UNAIDED)
}

/// Each flaw of a file of posts, with its number of rows and its first line.
#[track_caller]
fn flaws(file: impl Into<Vec<u8>>) -> Vec<(Flaw, u64, u64)> {
    let account = open(file, Content::Posts, UNAIDED).and_then(drain).unwrap().1;
    account.tallies().iter().map(|tally| (tally.flaw, tally.rows, tally.line)).collect()
}

#[track_caller]
fn assert_refused(file: impl Into<Vec<u8>>, content: Content, set: Set, words: &str) {
    let message = open(file, content, set).and_then(drain).unwrap_err().to_string();
    assert!(message.contains(words), "{words:?} is not in: {message}");
}

fn gzip(text: impl AsRef<[u8]>) -> Vec<u8> {
    let mut packer = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    packer.write_all(text.as_ref()).unwrap();
    packer.finish().unwrap()
}
