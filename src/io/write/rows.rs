//! Rows of answers as CSV, JSON Lines or GeoJSON, rendered into a buffer.

use hashbrown::{HashMap, HashSet};

use crate::{
    LatLon,
    io::{Field, Reader, Row},
};

/// About a metre.
pub const DEGREE_DECIMALS: usize = 5;

/// The form of the rows of an output.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// RFC 4180, with a header.
    #[default]
    Csv,
    /// One JSON object on each line.
    Jsonl,
    /// A FeatureCollection of points, with one feature on each line.
    Geojson,
}

/// How rows are written.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct RowOptions {
    /// Their form.
    pub format: Format,
    /// Whether the input's columns follow the answer's, with `input_` before a name that collides.
    /// The reader must then have one file.
    pub keep_columns: bool,
    /// Whether to leave out the apostrophe before CSV text that a spreadsheet would run.
    pub raw_text: bool,
}

/// How to render the rows of one output. Threads can share it.
pub struct RowFormat {
    format: Format,
    raw_text: bool,
    columns: &'static [&'static str],
    carried: Option<KeptColumns>,
}

impl RowFormat {
    /// `columns` are plain words. Those of `reader` are carried, if the options say so.
    pub fn new(
        options: &RowOptions,
        columns: &'static [&'static str],
        reader: Option<&Reader>,
    ) -> Self {
        let kept = reader.filter(|_| options.keep_columns);
        let carried = kept.map(|reader| KeptColumns::new(columns, reader));
        Self { format: options.format, raw_text: options.raw_text, columns, carried }
    }

    pub fn header(&self) -> Vec<u8> {
        match self.format {
            Format::Csv => {
                let mut out = self.columns.join(",").into_bytes();
                for name in self.carried.iter().flat_map(|carried| &carried.names) {
                    out.push(b',');
                    csv_text(&mut out, name, self.raw_text);
                }
                out.push(b'\n');
                out
            }
            Format::Jsonl => Vec::new(),
            Format::Geojson => b"{\"type\":\"FeatureCollection\",\"features\":[\n".to_vec(),
        }
    }

    pub fn footer(&self) -> &'static [u8] {
        if self.format == Format::Geojson { b"]}\n" } else { b"" }
    }

    /// `rows` without the comma that leads a GeoJSON feature, for the start of the output.
    pub fn as_first<'a>(&self, rows: &'a [u8]) -> &'a [u8] {
        rows.strip_prefix(b",").filter(|_| self.format == Format::Geojson).unwrap_or(rows)
    }

    /// Renders the input's columns, if they are kept, for [`RowWriter::end`].
    #[inline]
    pub fn carry(&self, row: &Row<'_>, out: &mut Vec<u8>) {
        match &self.carried {
            None => {}
            Some(carried) if self.format == Format::Csv => {
                carried.write_csv(row, self.raw_text, out)
            }
            Some(carried) => carried.write_json(row, out),
        }
    }

    /// Starts a row, which then needs one value for each column. `location` is its geometry.
    #[inline]
    pub fn row<'a>(
        &'a self,
        out: &'a mut Vec<u8>,
        is_first: bool,
        location: Option<LatLon>,
    ) -> RowWriter<'a> {
        self.shaped_row(out, is_first, |out| point(out, location))
    }

    /// The same, with any GeoJSON geometry.
    #[inline]
    pub fn shaped_row<'a>(
        &'a self,
        out: &'a mut Vec<u8>,
        is_first: bool,
        geometry: impl FnOnce(&mut Vec<u8>),
    ) -> RowWriter<'a> {
        if self.format == Format::Geojson {
            // The comma leads, so that each line is complete as soon as it is written.
            out.extend((!is_first).then_some(b','));
            out.extend_from_slice(br#"{"type":"Feature","geometry":"#);
            geometry(out);
            out.extend_from_slice(br#","properties":"#);
        }
        RowWriter { rows: self, out, column: 0 }
    }
}

fn point(out: &mut Vec<u8>, location: Option<LatLon>) {
    let Some(location) = location else { return out.extend_from_slice(b"null") };
    out.extend_from_slice(br#"{"type":"Point","coordinates":["#);
    decimal::<DEGREE_DECIMALS>(out, location.lon());
    out.push(b',');
    decimal::<DEGREE_DECIMALS>(out, location.lat());
    out.extend_from_slice(b"]}");
}

/// Takes the values of one row, in the order of its columns. It runs for every row, and never allocates.
pub struct RowWriter<'a> {
    rows: &'a RowFormat,
    out: &'a mut Vec<u8>,
    column: usize,
}

impl RowWriter<'_> {
    /// `None` is an empty cell, or null.
    #[inline(always)]
    pub fn text<'t>(&mut self, text: impl Into<Option<&'t str>>) -> &mut Self {
        let is_csv = self.next_column();
        match text.into() {
            Some(text) if is_csv => csv_text(self.out, text, self.rows.raw_text),
            Some(text) => json_text(self.out, text),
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
            None => self.plain_text(|out| integer(out, number)),
        }
    }

    #[inline(always)]
    pub fn number<const DECIMALS: usize>(&mut self, value: impl Into<Option<f64>>) -> &mut Self {
        let is_csv = self.next_column();
        match value.into().filter(|value| value.is_finite()) {
            Some(value) => decimal::<DECIMALS>(self.out, value),
            None => self.nothing(is_csv),
        }
        self
    }

    #[inline(always)]
    pub fn count(&mut self, count: impl Into<Option<u64>>) -> &mut Self {
        let is_csv = self.next_column();
        match count.into() {
            Some(count) => integer(self.out, count),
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

/// Writes a CSV cell. Unless `raw`, text that a spreadsheet would run gets an apostrophe.
#[inline]
fn csv_text(out: &mut Vec<u8>, text: &str, raw: bool) {
    // `csv::Writer` keeps a buffer of its own, where threads here render rows into theirs.
    let needs_quotes =
        text.bytes().fold(false, |any, byte| any | matches!(byte, b',' | b'"' | b'\n' | b'\r'));
    if needs_quotes {
        out.push(b'"');
    }
    if !raw && is_formula(text) {
        out.push(b'\'');
    }
    if !needs_quotes {
        return out.extend_from_slice(text.as_bytes());
    }
    let start = out.len();
    out.resize(start + 2 * text.len(), 0);
    let (_, _, len) = csv_core::quote(text.as_bytes(), &mut out[start..], b'"', b'"', true);
    out.truncate(start + len);
    out.push(b'"');
}

/// Some spreadsheets skip the spaces before a formula. A number may have a decimal comma.
#[inline]
fn is_formula(text: &str) -> bool {
    let text = text.trim_ascii_start();
    let is_number = || {
        let digits = |part: &str| part.bytes().all(|byte| byte.is_ascii_digit());
        let has_comma = text[1..].split_once(',').is_some_and(|(a, b)| digits(a) && digits(b));
        text.parse().is_ok_and(f64::is_finite) || (has_comma && text.starts_with(['+', '-']))
    };
    text.starts_with(['=', '+', '-', '@']) && !is_number()
}

#[inline]
fn json_text(out: &mut Vec<u8>, text: &str) {
    serde_json::to_writer(out, text).expect("a string can always be written to memory");
}

/// Writes `value` with so many decimals, several times as fast as `{:.5}` does.
#[inline(always)]
fn decimal<const DECIMALS: usize>(out: &mut Vec<u8>, value: f64) {
    let unit = 10_u64.pow(DECIMALS as u32);
    let scaled = (value.abs() * unit as f64 + 0.5) as i64 as u64;
    if value < 0.0 && scaled > 0 {
        out.push(b'-');
    }
    // Below 1, a leading 1 keeps the zeros after the point.
    let mut digits = itoa::Buffer::new();
    let digits = digits.format(if scaled < unit { scaled + unit } else { scaled }).as_bytes();
    let (whole, fraction) = digits.split_at(digits.len() - DECIMALS);
    let whole = if scaled < unit { b"0" } else { whole };
    whole.iter().for_each(|&digit| out.push(digit));
    if DECIMALS > 0 {
        out.push(b'.');
        out.extend_from_slice(fraction);
    }
}

#[inline(always)]
fn integer(out: &mut Vec<u8>, value: u64) {
    out.extend_from_slice(itoa::Buffer::new().format(value).as_bytes());
}

/// The CSV column for members of a JSON record that the first record did not have.
const OTHERS: &str = "other_fields";

/// The input's own columns, which follow the answer's.
struct KeptColumns {
    /// The names in the output, in the order of the input's fields.
    names: Vec<String>,
    /// For JSON input, whose records need not have the same keys in the same order.
    index_of: Option<HashMap<String, usize>>,
    /// In lower case, as GIS programs and databases ignore case.
    taken: HashSet<String>,
}

impl KeptColumns {
    fn new(own: &[&str], reader: &Reader) -> Self {
        let mut input = reader.field_names().to_vec();
        let index_of = reader.is_json().then(|| input.iter().cloned().zip(0..).collect());
        input.extend(reader.is_json().then(|| OTHERS.to_owned()));
        let mut taken: HashSet<String> = own.iter().map(|name| name.to_lowercase()).collect();
        let mut names = Vec::new();
        for (name, number) in input.into_iter().zip(1..) {
            let name = if name.is_empty() { format!("column {number}") } else { name };
            names.push(unused(&name, &taken, number));
            taken.insert(names[names.len() - 1].to_lowercase());
        }
        Self { names, index_of, taken }
    }

    fn write_csv(&self, row: &Row<'_>, raw: bool, out: &mut Vec<u8>) {
        let mut written = 0;
        let mut write = |text: &str| {
            out.push(b',');
            csv_text(out, text, raw);
            written += 1;
        };
        match &self.index_of {
            None => row.for_each_field(|_, field| write(plain(&field))),
            Some(index_of) => self.arrange(row, index_of).iter().for_each(|text| write(text)),
        }
        out.resize(out.len() + self.names.len() - written, b',');
    }

    fn write_json(&self, row: &Row<'_>, out: &mut Vec<u8>) {
        let mut next = 0..;
        row.for_each_field(|key, field| {
            match self.index_of.as_ref().map_or(next.next(), |all| all.get(key).copied()) {
                Some(index) => member(out, &self.names[index], &field),
                None => member(out, &unused(key, &self.taken, 0), &field),
            }
        });
    }

    /// A JSON record's values in the order of the columns, with any others as an object in the last.
    fn arrange(&self, row: &Row<'_>, index_of: &HashMap<String, usize>) -> Vec<String> {
        let mut cells = vec![String::new(); self.names.len() - 1];
        let mut others = Vec::new();
        row.for_each_field(|key, field| match index_of.get(key) {
            Some(&index) => plain(&field).clone_into(&mut cells[index]),
            None => member(&mut others, key, &field),
        });
        let object = |members| format!("{{{}}}", String::from_utf8_lossy(members));
        cells.push(others.get(1..).map(object).unwrap_or_default());
        cells
    }
}

/// `name`, with `input_` before it if it is taken, and the column's number after it if that is too.
fn unused(name: &str, taken: &HashSet<String>, number: usize) -> String {
    let is_free = |name: &String| !taken.contains(&name.to_lowercase());
    let numbered = (number..).map(|number| format!("input_{name}_{number}"));
    let prefixed = ["", "input_", "input_input_"].map(|prefix| format!("{prefix}{name}"));
    prefixed.into_iter().chain(numbered).find(is_free).unwrap_or_default()
}

fn plain<'a>(field: &'a Field<'_>) -> &'a str {
    match field {
        Field::Text(text) => text,
        Field::Json("null") => "",
        Field::Json(json) => json,
    }
}

/// Writes a comma and an object's member, on one line.
fn member(out: &mut Vec<u8>, key: &str, field: &Field<'_>) {
    out.push(b',');
    json_text(out, key);
    out.push(b':');
    match field {
        Field::Text(text) => json_text(out, text),
        Field::Json(json) => {
            json.split(['\n', '\r']).for_each(|line| out.extend(line.trim_ascii().bytes()))
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn decimals_are_those_of_the_standard_formatter() {
        for value in [0.0, 0.000_04, -0.012_34, 0.999_996, -73.985_66, 12_345.678_9] {
            let mut out = Vec::new();
            decimal::<5>(&mut out, value);
            assert_eq!(String::from_utf8(out).unwrap(), format!("{value:.5}"));
        }
    }
}
