//! Cuts one record of a table into cells.
//!
//! The `csv` crate would not do: it takes a stray quote as the start of a field that swallows the
//! rows below, and cannot tell that it has.

use memchr::{memchr2, memchr3};

use crate::io::read::{limits::MAX_COLUMNS, options::Quote};

/// The delimiter of a table with one column: a byte that UTF-8 never has.
pub(super) const NO_DELIMITER: u8 = 0xFF;

#[derive(Clone, Copy)]
pub(super) struct Dialect {
    pub delimiter: u8,
    pub quote: Quote,
    /// Whether the file may have no quoting at all, as is common with tabs.
    pub may_be_unquoted: bool,
}

/// Where a cell is in its record's text.
#[derive(Clone, Copy)]
pub(super) struct CellSpan {
    start: usize,
    end: usize,
    /// The character that escapes quotes in it, if it has any escapes.
    escape: Option<u8>,
}

/// Where and how a record ended.
#[derive(Clone, Copy, Default)]
pub(super) struct RecordEnd {
    /// The length of the record and its line end.
    pub len: usize,
    pub has_line_end: bool,
    /// Whether a field started with a quote, yet was not quoted. It is then taken as written.
    pub has_stray_quote: bool,
    /// Whether the file ended inside a quoted field.
    pub is_unclosed: bool,
}

enum QuotedField {
    /// The cell, and where the delimiter or line end after it is.
    Closed(CellSpan, usize),
    /// The opening quote was an ordinary character after all.
    Stray,
    Unclosed,
}

impl Dialect {
    /// Puts the cells of the first record of `text` into `cells`. Returns `None` if the record may go
    /// on past the text. It stops at one cell more than the limit.
    #[inline]
    pub fn split(
        self,
        text: &str,
        has_ended: bool,
        cells: &mut Vec<CellSpan>,
    ) -> Option<RecordEnd> {
        let (bytes, mut split, mut start) = (text.as_bytes(), RecordEnd::default(), 0);
        cells.clear();
        loop {
            let opening = self.after_spaces(bytes, start);
            let is_quoted = bytes.get(opening) == Some(&b'"') && self.quote != Quote::None;
            let (cell, end) = match is_quoted.then(|| self.close(bytes, opening + 1)) {
                Some(QuotedField::Closed(cell, end)) => (cell, end),
                Some(QuotedField::Unclosed) if !has_ended => return None,
                other => {
                    split.has_stray_quote |= other.is_some();
                    split.is_unclosed |= matches!(other, Some(QuotedField::Unclosed));
                    let len = memchr3(self.delimiter, b'\n', b'\r', &bytes[start..]);
                    let end = len.map_or(bytes.len(), |len| start + len);
                    (CellSpan { start, end, escape: None }, end)
                }
            };
            cells.push(cell);
            match bytes.get(end) {
                Some(&next) if next == self.delimiter && cells.len() <= MAX_COLUMNS => {
                    start = end + 1
                }
                Some(_) => return Some(RecordEnd { len: end + 1, has_line_end: true, ..split }),
                None => return has_ended.then_some(RecordEnd { len: end, ..split }),
            }
        }
    }

    /// Looks for the end of a quoted field whose text begins at `start`.
    fn close(self, bytes: &[u8], start: usize) -> QuotedField {
        let escape = if self.quote == Quote::Backslash { b'\\' } else { b'"' };
        let watched = if self.may_be_unquoted { self.delimiter } else { b'"' };
        let (mut from, mut has_escapes) = (start, false);
        let closing = loop {
            let Some(len) = memchr3(b'"', escape, watched, &bytes[from..]) else {
                return QuotedField::Unclosed;
            };
            let at = from + len;
            from = match (bytes[at], bytes.get(at + 1)) {
                // A line break and then a tab: this is the next row, not more of the field.
                (byte, _)
                    if byte == self.delimiter
                        && memchr2(b'\n', b'\r', &bytes[from..at]).is_some() =>
                {
                    return QuotedField::Stray;
                }
                (byte, Some(&next)) if byte == escape && (next == b'"' || next == escape) => {
                    has_escapes = true;
                    at + 2
                }
                (b'"', _) => break at,
                _ => at + 1,
            };
        };
        let end = self.after_spaces(bytes, closing + 1);
        // In a single column, two lines that each hold only a quote are two rows.
        let is_between_lines = self.delimiter == NO_DELIMITER
            && self.may_be_unquoted
            && matches!(
                bytes[start..closing],
                [b'\n' | b'\r', .., b'\n' | b'\r'] | [b'\n' | b'\r']
            );
        if is_between_lines
            || bytes.get(end).is_some_and(|next| ![self.delimiter, b'\n', b'\r'].contains(next))
        {
            return QuotedField::Stray;
        }
        QuotedField::Closed(
            CellSpan { start, end: closing, escape: has_escapes.then_some(escape) },
            end,
        )
    }

    #[inline]
    fn after_spaces(self, bytes: &[u8], mut place: usize) -> usize {
        while bytes.get(place) == Some(&b' ') && self.delimiter != b' ' {
            place += 1;
        }
        place
    }
}

impl CellSpan {
    /// The cell as written, without the quotes around it.
    #[inline]
    pub fn raw(self, record: &str) -> &str {
        &record[self.start..self.end]
    }

    /// If the cell has escapes, writes its text to `out` and returns that.
    #[inline]
    pub fn unescaped<'a>(self, record: &str, out: &'a mut String) -> Option<&'a str> {
        let (escape, mut rest) = (char::from(self.escape?), self.raw(record));
        out.clear();
        while let Some((before, after)) = rest.split_once(escape) {
            let escaped = after.chars().next().filter(|&next| next == '"' || next == escape);
            out.push_str(before);
            out.push(escaped.unwrap_or(escape));
            rest = &after[usize::from(escaped.is_some())..];
        }
        out.push_str(rest);
        Some(out)
    }

    pub fn text(self, record: &str) -> std::borrow::Cow<'_, str> {
        let mut out = String::new();
        if self.unescaped(record, &mut out).is_some() {
            out.into()
        } else {
            self.raw(record).into()
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn cells(text: &str, has_ended: bool) -> Option<Vec<String>> {
        let csv = Dialect { delimiter: b',', quote: Quote::Double, may_be_unquoted: false };
        let mut spans = Vec::new();
        csv.split(text, has_ended, &mut spans)?;
        Some(spans.iter().map(|span| span.text(text).into_owned()).collect())
    }

    /// The examples of RFC 4180, section 2.
    #[test]
    fn quotes_hold_line_breaks_and_doubled_quotes() {
        assert_eq!(
            cells("\"aaa\",\"b\r\nbb\",ccc\r\nzzz", false).unwrap(),
            ["aaa", "b\r\nbb", "ccc"]
        );
        assert_eq!(cells("\"aaa\",\"b\"\"bb\",\"ccc\"", true).unwrap(), ["aaa", "b\"bb", "ccc"]);
    }

    #[test]
    fn a_record_is_not_split_before_its_end_has_arrived() {
        for text in ["a,b", "a,\"b\n", "a,\"b\""] {
            assert_eq!(cells(text, false), None, "{text}");
        }
    }
}
