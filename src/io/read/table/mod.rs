//! CSV, TSV and their relatives.

mod header;
mod headerless;
mod irregular;
mod sample;
mod split;

use std::borrow::Cow;

use sample::Line;
pub(super) use sample::SAMPLED_LINES;
use split::{Dialect, Span};

use super::{
    columns::{self, Claim, Wanted},
    limits::MAX_COLUMNS,
    position,
    services::Service,
    source::Text,
    values::{Found, Values},
};
use crate::Result;

pub(super) struct Table {
    pub names: Vec<String>,
    pub taken: Vec<Claim>,
    /// The header's line, where other text stands above it.
    pub header_line: Option<u64>,
    /// The column of each claim that is taken.
    columns: Vec<usize>,
    dialect: Dialect,
    service: &'static Service,
    has_header: bool,
    /// The latest record's cells.
    cells: Vec<Span>,
    unescaped: String,
    blanks: Blanks,
}

/// Blank rows are held back until a later row shows that they are not just the end of the sheet,
/// and are then due. They are only counted, so that any number takes no memory.
#[derive(Default)]
struct Blanks {
    held: u64,
    due: u64,
    first_line: Option<u64>,
}

fn claims(names: &[String], service: &Service, wanted: &Wanted) -> Vec<(Claim, usize)> {
    let claims = names.iter().enumerate().flat_map(|(column, name)| {
        let claims = wanted.claims(name.trim(), name.trim(), Some(column + 1), service);
        claims.into_iter().map(move |claim| (claim, column))
    });
    claims.collect()
}

/// The claims to read, and the column of each. `sample` gives a column's first cells.
pub(super) fn choose_columns<'a, Cells: Iterator<Item = &'a str>>(
    names: &[String],
    service: &Service,
    wanted: &Wanted,
    sample: impl Fn(usize) -> Cells,
) -> Result<(Vec<Claim>, Vec<usize>), String> {
    let fits = |claim: &Claim, column: usize| {
        let votes = sample(column).filter_map(|cell| position::fits(claim, cell));
        votes.map(|fits| if fits { 1 } else { -1 }).reduce(|a, b| a + b).map(|lead| lead >= 0)
    };
    let claims = claims(names, service, wanted);
    let candidates = claims.iter().map(|(claim, column)| (claim, *column)).collect();
    let chosen = columns::choose(candidates, wanted.content, fits)?;
    let (taken, columns): (Vec<_>, _) =
        chosen.into_iter().map(|(claim, column)| (claim.clone(), column)).unzip();
    columns::check(&taken, false, wanted, names)?;
    Ok((taken, columns))
}

impl Table {
    fn new(
        dialect: Dialect,
        names: Vec<String>,
        service: &'static Service,
        rows: &[Line],
        wanted: &Wanted,
    ) -> Result<Self, String> {
        let sample =
            |column: usize| rows.iter().filter_map(move |row| Some(&**row.cells.get(column)?));
        let (taken, columns) = choose_columns(&names, service, wanted, sample)?;
        Ok(Self {
            names,
            taken,
            header_line: None,
            columns,
            dialect,
            service,
            has_header: false,
            cells: Vec::new(),
            unescaped: String::new(),
            blanks: Blanks::default(),
        })
    }

    #[inline]
    pub fn next(&mut self, text: &mut Text, values: &mut Values, wanted: &Wanted) -> Result<Found> {
        loop {
            values.reset(text.at);
            if self.blanks.due > 0 {
                self.cells.clear();
                (self.blanks.due, values.line) = (self.blanks.due - 1, self.blanks.first_line);
                return Ok(Found::Record);
            }
            // Python on Windows ends lines with "\r\r\n", unless it is told otherwise.
            if text.window.as_bytes()[..text.at].ends_with(b"\r") {
                text.at += match text.rest().as_bytes() {
                    [b'\r'] if !text.has_ended => return Ok(Found::Nothing),
                    [b'\r', b'\n', ..] => 2,
                    [b'\n', ..] => 1,
                    _ => 0,
                };
                values.start = text.at;
            }
            let Some(split) = self.split(text, wanted) else { return Ok(Found::Nothing) };
            if self.cells.len() > MAX_COLUMNS {
                let reason = format!("the row has more fields than the limit of {MAX_COLUMNS}");
                return Err(text.error_at(text.at, reason));
            }
            let record = &text.rest()[..split.len];
            if self.is_row(record, text, wanted) {
                if self.blanks.held > 0 {
                    // This row is read again after the blank ones above it.
                    self.blanks.due = std::mem::take(&mut self.blanks.held);
                    continue;
                }
                if split.has_stray_quote
                    || !split.has_line_end
                    || self.cells.len() != self.names.len()
                {
                    values.fault = self.fault(text, split, wanted);
                }
                for (claim, &column) in self.taken.iter().zip(&self.columns) {
                    if let Some(cell) = self.cells.get(column) {
                        values.offer(
                            claim,
                            cell.unescaped(record, &mut self.unescaped)
                                .unwrap_or_else(|| cell.raw(record)),
                        );
                    }
                }
                (self.service.mend)(values, &wanted.options);
                return text.take(split.len).map(|()| Found::Record);
            }
            text.take(split.len)?;
        }
    }

    /// The cells of the latest row, which `record` starts with, and their names.
    pub fn fields<'a>(&'a self, record: &'a str) -> impl Iterator<Item = (&'a str, Cow<'a, str>)> {
        let cells = self.cells.iter().map(move |cell| cell.text(record));
        // A blank row has all its cells, and a short one only those that it has.
        let blanks = std::iter::repeat_n(
            Cow::Borrowed(""),
            if self.cells.is_empty() { self.names.len() } else { 0 },
        );
        self.names.iter().map(String::as_str).zip(cells.chain(blanks))
    }
}
