//! CSV, TSV and their relatives.

mod blanks;
mod header;
mod split;
mod yfcc;

use blanks::Blanks;
use split::{Dialect, NO_DELIMITER, Split};

use super::{
    Quote,
    columns::{Columns, Wanted},
    record::Record,
    text::{Step, Text},
};

pub(super) struct Table {
    pub columns: Columns,
    /// The header's line, where other text stands above it.
    pub header_line: Option<u64>,
    dialect: Dialect,
    /// Whether no option said how quotes are escaped.
    may_change_quote: bool,
    has_header: bool,
    is_yfcc: bool,
    /// Spreadsheets and people leave out empty fields at the end of a row. It needs this many.
    least_fields: usize,
    /// Whether the last row of a typed list may be short, where an export's would be cut off.
    is_typed: bool,
    /// Whether answers are matched to rows by position, so that a blank row must get one too.
    keeps_blank_rows: bool,
    blanks: Blanks,
}

enum Line {
    Row,
    /// Only delimiters, or nothing where there is one column.
    BlankRow,
    /// The header again, where files were joined.
    Header,
    /// Any other blank line, or a code fence.
    Filler,
}

impl Table {
    fn new(dialect: Dialect, columns: Columns, wanted: &Wanted) -> Self {
        Self {
            header_line: None,
            dialect,
            may_change_quote: wanted.options.quote.is_none() && dialect.quote != Quote::None,
            has_header: false,
            is_yfcc: false,
            least_fields: columns.get(wanted.content.main()).map_or(1, |column| column + 1),
            is_typed: wanted.content.lists_places(),
            keeps_blank_rows: wanted.content.keeps_every_row(),
            blanks: Blanks::default(),
            columns,
        }
    }

    /// Fills `record` with the next row. Returns false at the end.
    #[inline]
    pub fn next(&mut self, text: &mut Text, record: &mut Record) -> Step<bool> {
        loop {
            if self.blanks.next(record, text.at, self.columns.names.len()) {
                return Ok(true);
            }
            text.release();
            if !start_line(text)? {
                return Ok(false);
            }
            let mut split = self.dialect.split(text, record)?;
            let is_regular =
                !split.has_stray_quote && record.cells.len() == self.columns.names.len();
            if !is_regular && self.may_change_quote {
                split = self.try_other_quote(text, record, split)?;
            }
            let line = self.classify(record, &text.window);
            match line {
                // This row is read again after the blank ones above it.
                Line::Row if self.blanks.release() => continue,
                Line::BlankRow => self.blanks.hold(text, record, split.end)?,
                Line::Header => self.blanks.discard(),
                Line::Row | Line::Filler => {}
            }
            text.take(split.end)?;
            if !matches!(line, Line::Row) {
                continue;
            }
            if !is_regular {
                record.fault = self.fault(record, &text.window, split);
            }
            if !split.has_line_end && text.take_cut() {
                record.fault = Some(super::file::CUT_OFF.to_owned());
            }
            if self.is_yfcc {
                yfcc::decode(record, &self.columns, &text.window);
            }
            return Ok(true);
        }
    }

    /// Changes between `""` and `\"` if the row only makes sense the other way.
    #[cold]
    fn try_other_quote(
        &mut self,
        text: &mut Text,
        record: &mut Record,
        split: Split,
    ) -> Step<Split> {
        if !text.window[text.at..split.end].contains("\\\"") {
            return Ok(split);
        }
        let quote =
            if self.dialect.quote == Quote::Double { Quote::Backslash } else { Quote::Double };
        let other = Dialect { quote, ..self.dialect };
        let retry = other.split(text, record)?;
        if retry.has_stray_quote || record.cells.len() != self.columns.names.len() {
            return self.dialect.split(text, record);
        }
        self.dialect = other;
        Ok(retry)
    }

    #[inline]
    fn classify(&self, record: &Record, window: &str) -> Line {
        let cells = || record.cells.iter().map(|&cell| record.str(cell, window));
        let is_undivided = self.dialect.delimiter == NO_DELIMITER;
        // An empty `""` is a row, and so is every line of plain text.
        if is_undivided && (!self.has_header || window.as_bytes()[record.start] == b'"') {
            Line::Row
        } else if cells().all(is_blank_or_fence) {
            let has_row_shape = record.cells.len() > 1 || self.columns.names.len() == 1;
            let is_blank = has_row_shape && cells().all(|cell| cell.trim().is_empty());
            if is_blank && self.keeps_blank_rows { Line::BlankRow } else { Line::Filler }
        } else if self.has_header
            && !is_undivided
            && cells().map(|cell| cell.trim_start_matches('\u{FEFF}')).eq(&self.columns.names)
        {
            Line::Header
        } else {
            Line::Row
        }
    }

    #[cold]
    fn fault(&self, record: &Record, window: &str, split: Split) -> Option<String> {
        let (found, expected) = (record.cells.len(), self.columns.names.len());
        let may_be_prose = self.dialect.may_be_unquoted && split.has_line_end;
        if split.is_unclosed && !may_be_prose {
            return Some("a quote is never closed".to_owned());
        }
        let mut extra = record.cells.iter().skip(expected);
        let fits = if found < expected {
            found >= self.least_fields && (split.has_line_end || self.is_typed)
        } else {
            extra.all(|&cell| record.trim(cell, window).is_empty())
        };
        let plural = if found == 1 { "" } else { "s" };
        (!fits).then(|| format!("{found} field{plural} where {expected} are expected"))
    }
}

#[inline]
fn is_blank_or_fence(cell: &str) -> bool {
    matches!(cell.trim(), "" | "```" | "\u{1A}")
}

/// Steps over the second half of a Windows line end. Returns false at the end of the file.
#[inline]
fn start_line(text: &mut Text) -> Step<bool> {
    let next = text.byte(text.at)?;
    if next == Some(b'\n') && text.window.as_bytes()[..text.at].ends_with(b"\r") {
        text.at += 1;
        return Ok(text.byte(text.at)?.is_some());
    }
    Ok(next.is_some())
}
