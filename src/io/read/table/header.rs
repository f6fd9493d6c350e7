//! Finds a table's delimiter and header.
//!
//! It waits for input only until a header has come, so a pipe's first row is answered at once.

use std::cmp::Reverse;

use super::{
    Table,
    split::{Dialect, NO_DELIMITER},
    start_line, yfcc,
};
use crate::{
    Result,
    io::read::{
        Layout, Quote,
        columns::{Columns, Role, Wanted, no_column},
        degrees::{self, NORTH_SOUTH},
        record::Record,
        text::{Step, Text, unless_starved},
    },
};

const DELIMITERS: [u8; 4] = *b"\t;,|";
/// How far down the header may be. Titles and export details take a few lines.
const SAMPLED_LINES: usize = 40;
/// No header is this long, and each line is split once for each delimiter.
const SAMPLED_BYTES: usize = 1 << 20;

/// One way to read one line.
struct Reading {
    dialect: Dialect,
    cells: Vec<String>,
    start: usize,
    end: usize,
}

/// Which further lines a search wants to see.
#[derive(PartialEq)]
enum Wants {
    Any,
    Arrived,
    None,
}

impl Table {
    pub fn open(text: &mut Text, wanted: &Wanted) -> Result<Self> {
        match (wanted.options.layout, wanted.options.no_header) {
            (Some(Layout::Yfcc100m), _) => Self::open_yfcc(text, wanted),
            (None, true) => Self::open_headerless(text, wanted),
            (None, false) => Self::open_with_header(text, wanted),
        }
    }

    /// The header is the first line with the most column names that geolect knows.
    fn open_with_header(text: &mut Text, wanted: &Wanted) -> Result<Self> {
        let mut best: Option<((usize, bool), Reading)> = None;
        let mut first_start = None;
        sample(text, wanted, |readings| {
            let known =
                |reading: &Reading| reading.cells.iter().filter(|cell| wanted.knows(cell)).count();
            let scored = readings.into_iter().map(|reading| (known(&reading), reading));
            if let Some((known, reading)) = scored.max_by_key(|(known, r)| (*known, r.cells.len()))
            {
                let is_first = *first_start.get_or_insert(reading.start) == reading.start;
                let score = (known, reading.columns(wanted).is_ok());
                let is_better = best.as_ref().is_none_or(|(best, _)| score > *best);
                if is_better && (is_first || !reading.has_numbers()) {
                    best = Some((score, reading));
                }
            }
            match best.as_ref().map(|&(score, _)| score) {
                Some((2.., true)) => Wants::None,
                // This may be a title that happens to be a column's name.
                Some((2.., _) | (_, true)) => Wants::Arrived,
                _ => Wants::Any,
            }
        })?;
        let Some(((known, _), mut header)) = best else {
            return Err(text.error("the file is empty"));
        };
        let columns = header.columns(wanted).map_err(|reason| {
            let advice = if known == 0 && wanted.content.takes_column_options() {
                header.advice()
            } else {
                ""
            };
            text.error_at(header.start, reason + advice)
        })?;
        if header.cells.len() == 1 && wanted.options.delimiter.is_none() {
            header.dialect = dialect(NO_DELIMITER, wanted);
        }
        text.at = header.end;
        let header_line = (first_start != Some(header.start)).then(|| text.line_of(header.start));
        Ok(Self { header_line, has_header: true, ..Self::new(header.dialect, columns, wanted) })
    }

    /// The delimiter is the one that cuts the most lines into the same number of fields.
    fn open_headerless(text: &mut Text, wanted: &Wanted) -> Result<Self> {
        let numbers_columns = wanted.roles().any(|role| wanted.request(role).is_some());
        let is_plain_lines = wanted.content.keeps_every_row()
            && !numbers_columns
            && wanted.options.delimiter.is_none();
        let plain = Dialect {
            quote: wanted.options.quote.unwrap_or(Quote::None),
            ..dialect(NO_DELIMITER, wanted)
        };
        let mut shapes = Vec::new();
        if !is_plain_lines {
            sample(text, wanted, |readings| {
                shapes.extend(readings.iter().map(|r| (r.dialect.delimiter, r.cells.len())));
                Wants::Arrived
            })?;
        }
        let likelihood = |shape: &&(u8, usize)| {
            let lines = shapes.iter().filter(|other| other == shape).count();
            (
                lines,
                shape.0 == b'\t',
                shape.1,
                Reverse(DELIMITERS.iter().position(|&d| d == shape.0)),
            )
        };
        let (dialect, width) =
            (shapes.iter().filter(|(_, width)| *width > 1).max_by_key(likelihood))
                .map_or((plain, 1), |&(delimiter, width)| (dialect(delimiter, wanted), width));

        let names = (1..=width).map(|number| format!("column {number}")).collect();
        let mut columns =
            Columns::assign(names, wanted, true).map_err(|reason| text.error(reason))?;
        if width == 1 || wanted.content.lists_places() {
            columns = columns.in_order(wanted.content);
        }
        match columns.missing(wanted, false) {
            Some(role) => Err(text.error(no_column(role, wanted, &columns.names))),
            None => Ok(Self::new(dialect, columns, wanted)),
        }
    }

    fn open_yfcc(text: &mut Text, wanted: &Wanted) -> Result<Self> {
        let mut wanted = wanted.clone();
        (wanted.options.delimiter, wanted.options.quote) = (Some('\t'), Some(Quote::None));
        wanted.options.text_column.get_or_insert_with(|| "tags".to_owned());
        let mut names = None;
        sample(text, &wanted, |readings| {
            names = names.take().or_else(|| yfcc::names(readings.first()?.cells.len()));
            if names.is_some() { Wants::None } else { Wants::Any }
        })?;
        let names =
            names.ok_or_else(|| text.error("YFCC100M has 23 or 25 fields, between tabs"))?;
        let columns = complete(names, &wanted).map_err(|reason| text.error(reason))?;
        Ok(Self { is_yfcc: true, ..Self::new(dialect(b'\t', &wanted), columns, &wanted) })
    }
}

impl Reading {
    fn columns(&self, wanted: &Wanted) -> Result<Columns, String> {
        if self.cells.iter().any(|cell| cell.contains('\0')) {
            return Err(
                "the header has NUL characters; for UTF-16, pass `encoding=utf-16le`".to_owned()
            );
        }
        let columns = complete(self.cells.clone(), wanted)?;
        let lat =
            columns.get(Role::Lat).and_then(|lat| degrees::parse(&self.cells[lat], NORTH_SOUTH));
        // pandas numbers unnamed columns 0, 1, 2; a fraction is a latitude.
        if lat.is_some_and(|lat| lat.fract() != 0.0) {
            return Err("the first line holds data, not a header; pass `no_header`".to_owned());
        }
        Ok(columns)
    }

    fn has_numbers(&self) -> bool {
        self.cells.iter().any(|cell| degrees::parse(cell, NORTH_SOUTH).is_some())
    }

    /// For a line in which no name is known.
    fn advice(&self) -> &'static str {
        if self.dialect.delimiter == b'\t' && yfcc::names(self.cells.len()).is_some() {
            ". If this is YFCC100M, pass `layout=yfcc100m`"
        } else {
            ". If the file has no header, pass `no_header`, and give any columns by number"
        }
    }
}

fn complete(names: Vec<String>, wanted: &Wanted) -> Result<Columns, String> {
    let columns = Columns::assign(names, wanted, true)?;
    match columns.missing(wanted, false) {
        Some(role) => Err(no_column(role, wanted, &columns.names)),
        None => Ok(columns),
    }
}

fn dialect(delimiter: u8, wanted: &Wanted) -> Dialect {
    let quote = wanted.options.quote;
    let may_be_unquoted = quote.is_none() && matches!(delimiter, b'\t' | NO_DELIMITER);
    Dialect { delimiter, quote: quote.unwrap_or(Quote::Double), may_be_unquoted }
}

/// Shows the readings of each of the first lines to `visit`, and goes back to the start.
fn sample(
    text: &mut Text,
    wanted: &Wanted,
    mut visit: impl FnMut(Vec<Reading>) -> Wants,
) -> Result<()> {
    let start = text.at;
    for _ in 0..SAMPLED_LINES {
        match unless_starved(read_line(text, wanted)) {
            Ok(Some(Some(readings))) if readings.is_empty() => {}
            Ok(Some(Some(readings))) => match visit(readings) {
                Wants::None => break,
                wants => text.may_wait = wants == Wants::Any,
            },
            // With a header in hand, a fault further down is reported when its row is read.
            Err(error) if text.may_wait => return Err(error),
            _ => break,
        }
        if text.at - start > SAMPLED_BYTES {
            break;
        }
    }
    (text.at, text.may_wait) = (start, true);
    Ok(())
}

/// The next line under each delimiter, none if it is blank, or `None` at the end of the file.
fn read_line(text: &mut Text, wanted: &Wanted) -> Step<Option<Vec<Reading>>> {
    if !start_line(text)? {
        return Ok(None);
    }
    let given = wanted.options.delimiter.map(|delimiter| [delimiter as u8]);
    let mut record = Record::default();
    let mut readings = Vec::new();
    for &delimiter in given.as_ref().map_or(&DELIMITERS[..], |given| given) {
        let dialect = dialect(delimiter, wanted);
        let end = dialect.split(text, &mut record)?.end;
        let cells = record.cells.iter().map(|&cell| record.str(cell, &text.window).to_owned());
        readings.push(Reading { dialect, cells: cells.collect(), start: text.at, end });
    }
    // The reading that found the most fields knows best whether a line break was quoted.
    text.take(readings.iter().max_by_key(|r| (r.cells.len(), r.end)).map_or(text.at, |r| r.end))?;
    let is_blank = |reading: &Reading| reading.cells.iter().all(|cell| cell.trim().is_empty());
    Ok(Some(if readings.iter().any(is_blank) { Vec::new() } else { readings }))
}
