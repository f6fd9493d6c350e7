//! CSV, TSV and their relatives.

mod layout;
mod split;

use std::borrow::Cow;

pub(super) use layout::SAMPLED_LINES;
#[cfg(feature = "xlsx")]
pub(super) use layout::{find_header, numbered_schema, schema_under};
use split::{CellSpan, Dialect, NO_DELIMITER, RecordEnd};

use super::{
    content::ReadSpec,
    limits::MAX_COLUMNS,
    options::Quote,
    record::{CUT_OFF, RawRecord},
    schema::Schema,
    source::TextWindow,
    strings::trimmed,
};
use crate::Result;

pub(super) struct TableParser {
    dialect: Dialect,
    has_header: bool,
    /// Whether a code fence stands above the header, so that another ends the table.
    is_fenced: bool,
    /// The latest record's cells.
    cells: Vec<CellSpan>,
    /// A buffer for a cell with escapes.
    unescaped: String,
    blanks: BlankRows,
}

/// Blank rows at the end of a sheet are not rows, so they are held back until another row follows.
/// Only their number is kept.
#[derive(Default)]
struct BlankRows {
    held: u64,
    /// Those that are known to be rows, and are yet to be handed out.
    due: u64,
    first_line: Option<u64>,
}

impl TableParser {
    pub fn open(text: &mut TextWindow, spec: &ReadSpec) -> Result<(Self, Schema)> {
        let (dialect, schema) = layout::detect(text, spec)?;
        let (cells, unescaped, blanks) = Default::default();
        let (has_header, is_fenced) = (text.at > 0, text.window[..text.at].contains("```"));
        Ok((Self { dialect, has_header, is_fenced, cells, unescaped, blanks }, schema))
    }

    /// Reads the next record. Returns false if no whole one has arrived.
    #[inline]
    pub fn next(
        &mut self,
        text: &mut TextWindow,
        record: &mut RawRecord,
        schema: &Schema,
    ) -> Result<bool> {
        loop {
            record.reset(text.at);
            if self.blanks.due > 0 {
                self.cells.clear();
                (self.blanks.due, record.line) = (self.blanks.due - 1, self.blanks.first_line);
                return Ok(true);
            }
            // Passes the rest of a line end. Python on Windows often writes "\r\r\n".
            if text.window.as_bytes()[..text.at].ends_with(b"\r") {
                text.at += match text.rest().as_bytes() {
                    [b'\r'] if !text.has_ended => return Ok(false),
                    [b'\r', b'\n', ..] => 2,
                    [b'\n', ..] => 1,
                    _ => 0,
                };
                record.start = text.at;
            }
            let Some(end) = self.split(text, schema) else { return Ok(false) };
            if self.cells.len() > MAX_COLUMNS {
                let reason = format!("the row has more fields than the limit of {MAX_COLUMNS}");
                return Err(text.error_at(text.at, reason));
            }
            let line = &text.rest()[..end.len];
            if !self.is_row(line, text, schema) {
                text.take(end.len)?;
            } else if self.blanks.held > 0 {
                // This row is split again after the blank ones above it.
                self.blanks.due = std::mem::take(&mut self.blanks.held);
            } else {
                if end.has_stray_quote
                    || !end.has_line_end
                    || self.cells.len() != schema.names.len()
                {
                    record.fault = self.fault(text, end, schema);
                }
                for column in &schema.columns {
                    if let Some(cell) = self.cells.get(column.index) {
                        let unescaped = cell.unescaped(line, &mut self.unescaped);
                        column.fill(record, unescaped.unwrap_or_else(|| cell.raw(line)));
                    }
                }
                schema.service.decode(record, &schema.spec.options);
                return text.take(end.len).map(|()| true);
            }
        }
    }

    /// A cell of the latest row, which `line` starts with. A blank row has every cell, and a short
    /// row lacks its last ones.
    pub fn cell<'a>(&self, line: &'a str, index: usize) -> Option<Cow<'a, str>> {
        let blank = self.cells.is_empty().then_some("".into());
        self.cells.get(index).map(|cell| cell.text(line)).or(blank)
    }

    /// Splits the next line. One that makes sense only with `\"` for a quote is read that way.
    #[inline]
    fn split(&mut self, text: &TextWindow, schema: &Schema) -> Option<RecordEnd> {
        let rest = Some(text.rest()).filter(|rest| !rest.is_empty())?;
        let is_regular =
            |end: RecordEnd, cells: &[_]| !end.has_stray_quote && cells.len() == schema.names.len();
        let end = self.dialect.split(rest, text.has_ended, &mut self.cells)?;
        let is_settled = schema.spec.options.quote.is_some() || self.dialect.quote == Quote::None;
        if is_regular(end, &self.cells) || is_settled || !rest[..end.len].contains("\\\"") {
            return Some(end);
        }
        let (other, mut cells) = (Dialect { quote: Quote::Backslash, ..self.dialect }, Vec::new());
        let retry = other.split(rest, text.has_ended, &mut cells)?;
        if !is_regular(retry, &cells) {
            return Some(end);
        }
        self.cells = cells;
        Some(retry)
    }

    /// Whether `line` is a row. A blank line is not, nor is a code fence, nor the header again where
    /// files were joined.
    #[inline]
    fn is_row(&mut self, line: &str, text: &TextWindow, schema: &Schema) -> bool {
        let cells = || self.cells.iter().map(|cell| cell.raw(line));
        let is_undivided = self.dialect.delimiter == NO_DELIMITER;
        // An empty `""` is a row, and so is every line of plain text.
        if is_undivided && (!self.has_header || line.starts_with('"')) {
            return true;
        }
        let is_fence = |cell| cell == "```" && (self.is_fenced || !is_undivided);
        if cells().map(trimmed).all(|cell| matches!(cell, "" | "\u{1A}") || is_fence(cell)) {
            // Users match answers to rows by position, so a blank row must get an answer too.
            let is_blank_row = (self.cells.len() > 1 || schema.names.len() == 1)
                && cells().all(|cell| cell.trim().is_empty());
            if is_blank_row && schema.spec.content.keeps_every_row() {
                self.blanks.first_line.get_or_insert_with(|| text.line_of(text.at));
                self.blanks.held += 1;
            }
            return false;
        }
        let is_header = self.has_header
            && !is_undivided
            && cells().map(|cell| cell.trim_start_matches('\u{FEFF}')).eq(&schema.names);
        if is_header {
            self.blanks.held = 0;
        }
        !is_header
    }

    /// What is wrong with a row that has an unusual shape, if anything is.
    #[cold]
    fn fault(&self, text: &TextWindow, end: RecordEnd, schema: &Schema) -> Option<String> {
        let (found, expected, content) =
            (self.cells.len(), schema.names.len(), schema.spec.content);
        let main =
            schema.columns.iter().find(|it| it.role == content.main()).map_or(0, |it| it.index);
        // Spreadsheets and people leave out empty fields at the end of a row. If such a row also lacks
        // its line end, an export was probably cut off, but a typed list of places may be whole.
        let may_be_short = found > main && (end.has_line_end || content.lists_places());
        let has_extra =
            self.cells.iter().skip(expected).any(|cell| !cell.raw(text.rest()).trim().is_empty());
        if !end.has_line_end && text.is_cut {
            Some(CUT_OFF.to_owned())
        } else if end.is_unclosed && !(self.dialect.may_be_unquoted && end.has_line_end) {
            Some("a quote is never closed".to_owned())
        } else {
            let plural = if found == 1 { "" } else { "s" };
            (has_extra || (found < expected && !may_be_short))
                .then(|| format!("{found} field{plural} where {expected} are expected"))
        }
    }
}
