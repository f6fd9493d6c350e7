//! Cuts one record of a table into cells.
//!
//! A CSV library would not do: it takes a stray quote as the start of a field that swallows the
//! rows below, cannot tell that it has, and copies every cell.

use memchr::{memchr2, memchr3};

use crate::io::read::{
    Quote,
    limits::MAX_COLUMNS,
    record::{Cell, Record},
    text::{Step, Text},
};

/// The delimiter of a table with one column: a byte that UTF-8 never has.
pub(super) const NO_DELIMITER: u8 = 0xFF;

#[derive(Clone, Copy)]
pub(super) struct Dialect {
    pub delimiter: u8,
    pub quote: Quote,
    /// Whether the file may have no quoting at all, as is common with tabs.
    pub may_be_unquoted: bool,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Split {
    /// The place after the record and its line end.
    pub end: usize,
    pub has_line_end: bool,
    /// Whether a field started with a quote, yet was not quoted. It is then taken as written.
    pub has_stray_quote: bool,
    /// Whether the file ended inside a quoted field.
    pub is_unclosed: bool,
}

enum Quoted {
    Field { cell: Cell, end: usize },
    Stray,
    Unclosed,
}

impl Dialect {
    /// Fills `record` from the text at [`Text::at`], which it does not move.
    #[inline]
    pub fn split(self, text: &mut Text, record: &mut Record) -> Step<Split> {
        record.reset(text.at);
        let mut split = Split::default();
        let mut start = text.at;
        loop {
            let (cell, end) = match self.quoted(text, start, record)? {
                Some(Quoted::Field { cell, end }) => (cell, end),
                other => {
                    split.has_stray_quote |= other.is_some();
                    split.is_unclosed |= matches!(other, Some(Quoted::Unclosed));
                    let end =
                        text.find(start, |rest| memchr3(self.delimiter, b'\n', b'\r', rest))?;
                    (Cell::in_text(start, end), end)
                }
            };
            record.cells.push(cell);
            let next = text.byte(end)?;
            if next != Some(self.delimiter) {
                split.has_line_end = next.is_some();
                split.end = end + usize::from(split.has_line_end);
                return Ok(split);
            }
            if record.cells.len() == MAX_COLUMNS {
                let reason = format!("the row has more fields than the limit of {MAX_COLUMNS}");
                return Err(text.error_at(text.at, reason).into());
            }
            start = end + 1;
        }
    }

    /// The field at `start`, if it begins with a quote.
    #[inline]
    fn quoted(self, text: &mut Text, start: usize, record: &mut Record) -> Step<Option<Quoted>> {
        let opening = self.after_spaces(text, start)?;
        if text.byte(opening)? != Some(b'"') || self.quote == Quote::None {
            return Ok(None);
        }
        self.close(text, opening + 1, record).map(Some)
    }

    fn close(self, text: &mut Text, start: usize, record: &mut Record) -> Step<Quoted> {
        let escape = if self.quote == Quote::Backslash { b'\\' } else { b'"' };
        let watched = if self.may_be_unquoted { self.delimiter } else { b'"' };
        let (mut from, mut has_escapes) = (start, false);
        let closing = loop {
            let at = text.find(from, |rest| memchr3(b'"', escape, watched, rest))?;
            let Some(byte) = text.byte(at)? else { return Ok(Quoted::Unclosed) };
            if byte == self.delimiter {
                // A line break and then a tab: this is the next row, not more of the field.
                if memchr2(b'\n', b'\r', &text.window.as_bytes()[from..at]).is_some() {
                    return Ok(Quoted::Stray);
                }
                from = at + 1;
            } else if byte == escape && text.byte(at + 1)?.is_some_and(|b| b == b'"' || b == escape)
            {
                (from, has_escapes) = (at + 2, true);
            } else if byte == b'"' {
                break at;
            } else {
                from = at + 1;
            }
        };
        let end = self.after_spaces(text, closing + 1)?;
        if text.byte(end)?.is_some_and(|next| ![self.delimiter, b'\n', b'\r'].contains(&next)) {
            return Ok(Quoted::Stray);
        }
        let cell = if has_escapes {
            record.rewrite(|out| unescape(&text.window[start..closing], escape.into(), out))
        } else {
            Cell::in_text(start, closing)
        };
        Ok(Quoted::Field { cell, end })
    }

    #[inline]
    fn after_spaces(self, text: &mut Text, mut place: usize) -> Step<usize> {
        while text.byte(place)? == Some(b' ') && self.delimiter != b' ' {
            place += 1;
        }
        Ok(place)
    }
}

fn unescape(mut field: &str, escape: char, out: &mut String) {
    while let Some((before, after)) = field.split_once(escape) {
        out.push_str(before);
        let escaped = after.chars().next().filter(|&next| next == '"' || next == escape);
        out.push(escaped.unwrap_or(escape));
        field = &after[usize::from(escaped.is_some())..];
    }
    out.push_str(field);
}
