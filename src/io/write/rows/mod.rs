//! Rows of answers as CSV, JSON Lines or GeoJSON, rendered into a buffer.

mod carry;
mod value;
mod writer;

use carry::Carried;
pub use writer::RowWriter;

use crate::{
    LatLon,
    io::{Reader, Row},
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
    carried: Option<Carried>,
}

impl RowFormat {
    /// `columns` are plain words. Those of `reader` are carried, if the options say so.
    pub fn new(
        options: &RowOptions,
        columns: &'static [&'static str],
        reader: Option<&Reader>,
    ) -> Self {
        Self {
            format: options.format,
            raw_text: options.raw_text,
            columns,
            carried: reader
                .filter(|_| options.keep_columns)
                .map(|reader| Carried::new(columns, reader)),
        }
    }

    pub fn header(&self) -> Vec<u8> {
        match self.format {
            Format::Csv => {
                let mut out = self.columns.join(",").into_bytes();
                for name in self.carried.iter().flat_map(|carried| &carried.names) {
                    out.push(b',');
                    value::csv_text(&mut out, name, self.raw_text);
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

    /// Rows that were rendered as later ones, to be written before any other.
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
        RowWriter::new(self, out)
    }
}

fn point(out: &mut Vec<u8>, location: Option<LatLon>) {
    match location {
        Some(location) => {
            out.extend_from_slice(br#"{"type":"Point","coordinates":["#);
            value::decimal::<DEGREE_DECIMALS>(out, location.lon());
            out.push(b',');
            value::decimal::<DEGREE_DECIMALS>(out, location.lat());
            out.extend_from_slice(b"]}");
        }
        None => out.extend_from_slice(b"null"),
    }
}
