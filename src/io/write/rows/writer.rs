//! The values of one row, in the order of its columns.

use super::{Format, RowFormat, value};

pub struct RowWriter<'a> {
    rows: &'a RowFormat,
    out: &'a mut Vec<u8>,
    column: usize,
}

impl<'a> RowWriter<'a> {
    #[inline(always)]
    pub(super) fn new(rows: &'a RowFormat, out: &'a mut Vec<u8>) -> Self {
        Self { rows, out, column: 0 }
    }

    /// `None` is an empty cell, or null.
    #[inline(always)]
    pub fn text<'t>(&mut self, text: impl Into<Option<&'t str>>) -> &mut Self {
        let is_csv = self.next_column();
        match text.into() {
            Some(text) if is_csv => value::csv_text(self.out, text, self.rows.raw_text),
            Some(text) => value::json_text(self.out, text),
            None => self.nothing(is_csv),
        }
        self
    }

    /// A word of geolect's own, such as a status, which needs no escaping.
    #[inline(always)]
    pub fn word(&mut self, word: &'static str) -> &mut Self {
        self.plain_text(|out| out.extend_from_slice(word.as_bytes()))
    }

    /// The input's id, or else the row's number. Both are text, so no program rounds them.
    #[inline(always)]
    pub fn id(&mut self, id: Option<&str>, number: u64) -> &mut Self {
        match id {
            Some(id) => self.text(id),
            None => self.plain_text(|out| value::integer(out, number)),
        }
    }

    #[inline(always)]
    pub fn number<const DECIMALS: usize>(&mut self, value: impl Into<Option<f64>>) -> &mut Self {
        let is_csv = self.next_column();
        match value.into().filter(|value| value.is_finite()) {
            Some(value) => value::decimal::<DECIMALS>(self.out, value),
            None => self.nothing(is_csv),
        }
        self
    }

    #[inline(always)]
    pub fn count(&mut self, count: impl Into<Option<u64>>) -> &mut Self {
        let is_csv = self.next_column();
        match count.into() {
            Some(count) => value::integer(self.out, count),
            None => self.nothing(is_csv),
        }
        self
    }

    /// `carried` is what [`RowFormat::carry`] rendered.
    #[inline(always)]
    pub fn end(&mut self, carried: &[u8]) {
        debug_assert_eq!(self.column, self.rows.columns.len());
        if !carried.is_empty() {
            self.out.extend_from_slice(carried);
        }
        match self.rows.format {
            Format::Csv => self.out.push(b'\n'),
            Format::Jsonl => self.out.extend_from_slice(b"}\n"),
            Format::Geojson => self.out.extend_from_slice(b"}}\n"),
        }
    }

    #[inline(always)]
    fn plain_text(&mut self, write: impl FnOnce(&mut Vec<u8>)) -> &mut Self {
        let quote = (!self.next_column()).then_some(b'"');
        self.out.extend(quote);
        write(self.out);
        self.out.extend(quote);
        self
    }

    #[inline(always)]
    fn nothing(&mut self, is_csv: bool) {
        if !is_csv {
            self.out.extend_from_slice(b"null");
        }
    }

    /// Writes what goes before a value, and tells whether the format is CSV.
    #[inline(always)]
    fn next_column(&mut self) -> bool {
        let is_csv = self.rows.format == Format::Csv;
        if self.column > 0 {
            self.out.push(b',');
        } else if !is_csv {
            self.out.push(b'{');
        }
        if !is_csv {
            self.out.push(b'"');
            self.out.extend_from_slice(self.rows.columns[self.column].as_bytes());
            self.out.extend_from_slice(b"\":");
        }
        self.column += 1;
        is_csv
    }
}
