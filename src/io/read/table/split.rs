//! Cuts one record of a table into cells.
//!
//! The `csv` crate would not do: it takes a stray quote as the start of a field that swallows the
//! rows below, and cannot tell that it has.

use memchr::{memchr2, memchr3};

use crate::io::read::{Quote, limits::MAX_COLUMNS};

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
pub(super) struct Span {
    start: usize,
    end: usize,
    /// What stands before each quote in it, if it has any.
    escape: Option<u8>,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Split {
    /// The length of the record and its line end.
    pub len: usize,
    pub has_line_end: bool,
    /// Whether a field started with a quote, yet was not quoted. It is then taken as written.
    pub has_stray_quote: bool,
    /// Whether the file ended inside a quoted field.
    pub is_unclosed: bool,
}

enum Quoted {
    Field(Span, usize),
    Stray,
    Unclosed,
}

impl Dialect {
    /// The record that `text` starts with, or `None` if it may go on past the text. It stops at one
    /// cell more than the limit.
    #[inline]
    pub fn split(self, text: &str, has_ended: bool, cells: &mut Vec<Span>) -> Option<Split> {
        let (bytes, mut split, mut start) = (text.as_bytes(), Split::default(), 0);
        cells.clear();
        loop {
            let opening = self.after_spaces(bytes, start);
            let is_quoted = bytes.get(opening) == Some(&b'"') && self.quote != Quote::None;
            let (cell, end) = match is_quoted.then(|| self.close(bytes, opening + 1)) {
                Some(Quoted::Field(cell, end)) => (cell, end),
                Some(Quoted::Unclosed) if !has_ended => return None,
                other => {
                    split.has_stray_quote |= other.is_some();
                    split.is_unclosed |= matches!(other, Some(Quoted::Unclosed));
                    let len = memchr3(self.delimiter, b'\n', b'\r', &bytes[start..]);
                    let end = len.map_or(bytes.len(), |len| start + len);
                    (Span { start, end, escape: None }, end)
                }
            };
            cells.push(cell);
            match bytes.get(end) {
                Some(&next) if next == self.delimiter && cells.len() <= MAX_COLUMNS => {
                    start = end + 1
                }
                Some(_) => return Some(Split { len: end + 1, has_line_end: true, ..split }),
                None => return has_ended.then_some(Split { len: end, ..split }),
            }
        }
    }

    fn close(self, bytes: &[u8], start: usize) -> Quoted {
        let escape = if self.quote == Quote::Backslash { b'\\' } else { b'"' };
        let watched = if self.may_be_unquoted { self.delimiter } else { b'"' };
        let (mut from, mut has_escapes) = (start, false);
        let closing = loop {
            let Some(len) = memchr3(b'"', escape, watched, &bytes[from..]) else {
                return Quoted::Unclosed;
            };
            let at = from + len;
            from = match (bytes[at], bytes.get(at + 1)) {
                // A line break and then a tab: this is the next row, not more of the field.
                (byte, _)
                    if byte == self.delimiter
                        && memchr2(b'\n', b'\r', &bytes[from..at]).is_some() =>
                {
                    return Quoted::Stray;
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
        if bytes.get(end).is_some_and(|next| ![self.delimiter, b'\n', b'\r'].contains(next)) {
            return Quoted::Stray;
        }
        Quoted::Field(Span { start, end: closing, escape: has_escapes.then_some(escape) }, end)
    }

    #[inline]
    fn after_spaces(self, bytes: &[u8], mut place: usize) -> usize {
        while bytes.get(place) == Some(&b' ') && self.delimiter != b' ' {
            place += 1;
        }
        place
    }
}

impl Span {
    /// The cell as written, without the quotes around it.
    #[inline]
    pub fn raw(self, record: &str) -> &str {
        &record[self.start..self.end]
    }

    /// The cell's text, if it has escapes, in `out`.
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
