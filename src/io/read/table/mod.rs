//! CSV, TSV and their relatives.

mod header;
mod sample;
mod split;

use std::borrow::Cow;

use sample::Line;
use split::{Dialect, NO_DELIMITER, Span, Split};

use super::{
    Quote,
    columns::{self, Claim, Wanted},
    limits::MAX_COLUMNS,
    position,
    services::Service,
    source::Text,
    values::{CUT_OFF, Found, Values},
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
    /// Blank rows are held back until a later row shows that they are not just the end of the
    /// sheet, and are then due. They are only counted, so that any number takes no memory.
    held_blanks: u64,
    due_blanks: u64,
    first_blank_line: Option<u64>,
}

fn claims(names: &[String], service: &Service, wanted: &Wanted) -> Vec<(Claim, usize)> {
    let claims = names.iter().enumerate().flat_map(|(column, name)| {
        let claims = wanted.claims(name.trim(), name.trim(), Some(column + 1), service);
        claims.into_iter().map(move |claim| (claim, column))
    });
    claims.collect()
}

impl Table {
    fn new(
        dialect: Dialect,
        names: Vec<String>,
        service: &'static Service,
        rows: &[Line],
        wanted: &Wanted,
    ) -> Result<Self, String> {
        let fits = |claim: &Claim, column: usize| {
            let votes = rows.iter().filter_map(|row| position::fits(claim, row.cells.get(column)?));
            votes.map(|fits| if fits { 1 } else { -1 }).reduce(|a, b| a + b).map(|lead| lead >= 0)
        };
        let claims = claims(&names, service, wanted);
        let candidates = claims.iter().map(|(claim, column)| (claim, *column)).collect();
        let chosen = columns::choose(candidates, wanted.content, fits)?;
        let (taken, columns): (Vec<_>, _) =
            chosen.into_iter().map(|(claim, column)| (claim.clone(), column)).unzip();
        columns::check(&taken, false, wanted, &names)?;
        let (header_line, has_header, cells, unescaped) = Default::default();
        let (held_blanks, due_blanks, first_blank_line) = Default::default();
        Ok(Self {
            names,
            taken,
            header_line,
            columns,
            dialect,
            service,
            has_header,
            cells,
            unescaped,
            held_blanks,
            due_blanks,
            first_blank_line,
        })
    }

    #[inline]
    pub fn next(&mut self, text: &mut Text, values: &mut Values, wanted: &Wanted) -> Result<Found> {
        loop {
            values.reset(text.at);
            if self.due_blanks > 0 {
                self.cells.clear();
                (self.due_blanks, values.line) = (self.due_blanks - 1, self.first_blank_line);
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
                if self.held_blanks > 0 {
                    // This row is read again after the blank ones above it.
                    self.due_blanks = std::mem::take(&mut self.held_blanks);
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

    /// Splits the next line. One that makes sense only with `\"` for a quote is read that way.
    #[inline]
    fn split(&mut self, text: &Text, wanted: &Wanted) -> Option<Split> {
        let (rest, width) = (Some(text.rest()).filter(|rest| !rest.is_empty())?, self.names.len());
        let is_regular =
            |split: Split, cells: &[Span]| !split.has_stray_quote && cells.len() == width;
        let split = self.dialect.split(rest, text.has_ended, &mut self.cells)?;
        let is_settled = wanted.options.quote.is_some() || self.dialect.quote == Quote::None;
        if is_regular(split, &self.cells) || is_settled || !rest[..split.len].contains("\\\"") {
            return Some(split);
        }
        let (other, mut cells) = (Dialect { quote: Quote::Backslash, ..self.dialect }, Vec::new());
        let retry = other.split(rest, text.has_ended, &mut cells)?;
        if !is_regular(retry, &cells) {
            return Some(split);
        }
        self.cells = cells;
        Some(retry)
    }

    /// Tells a row from a blank line, a code fence, and the header again where files were joined.
    #[inline]
    fn is_row(&mut self, record: &str, text: &Text, wanted: &Wanted) -> bool {
        let cells = || self.cells.iter().map(|cell| cell.raw(record));
        let is_undivided = self.dialect.delimiter == NO_DELIMITER;
        // An empty `""` is a row, and so is every line of plain text.
        if is_undivided && (!self.has_header || record.starts_with('"')) {
            return true;
        }
        if cells().all(|cell| matches!(cell.trim(), "" | "```" | "\u{1A}")) {
            // Answers are matched to rows by position, so a blank row must get one too.
            let has_row_shape = self.cells.len() > 1 || self.names.len() == 1;
            if wanted.content.keeps_every_row()
                && has_row_shape
                && cells().all(|cell| cell.trim().is_empty())
            {
                self.first_blank_line.get_or_insert_with(|| text.line_of(text.at));
                self.held_blanks += 1;
            }
            return false;
        }
        let is_header = self.has_header
            && !is_undivided
            && cells().map(|cell| cell.trim_start_matches('\u{FEFF}')).eq(&self.names);
        if is_header {
            self.held_blanks = 0;
        }
        !is_header
    }

    #[cold]
    fn fault(&self, text: &Text, split: Split, wanted: &Wanted) -> Option<String> {
        let (found, expected) = (self.cells.len(), self.names.len());
        let is_main = |(claim, _): &(&Claim, &usize)| claim.role == wanted.content.main();
        let main =
            self.taken.iter().zip(&self.columns).find(is_main).map_or(0, |(_, &column)| column);
        // Spreadsheets and people leave out empty fields at the end of a row. A typed list may also
        // end in such a row, where an export would be cut off.
        let may_be_short = found > main && (split.has_line_end || wanted.content.lists_places());
        let has_extra =
            self.cells.iter().skip(expected).any(|cell| !cell.raw(text.rest()).trim().is_empty());
        if !split.has_line_end && text.is_cut() {
            Some(CUT_OFF.to_owned())
        } else if split.is_unclosed && !(self.dialect.may_be_unquoted && split.has_line_end) {
            Some("a quote is never closed".to_owned())
        } else {
            let plural = if found == 1 { "" } else { "s" };
            (has_extra || (found < expected && !may_be_short))
                .then(|| format!("{found} field{plural} where {expected} are expected"))
        }
    }
}
