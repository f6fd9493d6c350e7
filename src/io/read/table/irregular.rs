//! Lines that are not plain rows: blank ones, repeated headers, and rows of the wrong shape.

use super::{
    Table,
    split::{Dialect, NO_DELIMITER, Span, Split},
};
use crate::io::read::{
    Quote,
    columns::{Claim, Wanted},
    source::Text,
    values::CUT_OFF,
};

impl Table {
    /// Splits the next line. One that makes sense only with `\"` for a quote is read that way.
    #[inline]
    pub(super) fn split(&mut self, text: &Text, wanted: &Wanted) -> Option<Split> {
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
    pub(super) fn is_row(&mut self, record: &str, text: &Text, wanted: &Wanted) -> bool {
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
                self.blanks.first_line.get_or_insert_with(|| text.line_of(text.at));
                self.blanks.held += 1;
            }
            return false;
        }
        let is_header = self.has_header
            && !is_undivided
            && cells().map(|cell| cell.trim_start_matches('\u{FEFF}')).eq(&self.names);
        if is_header {
            self.blanks.held = 0;
        }
        !is_header
    }

    #[cold]
    pub(super) fn fault(&self, text: &Text, split: Split, wanted: &Wanted) -> Option<String> {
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
