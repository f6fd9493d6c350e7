//! From a file's bytes to its text: counted for progress, unpacked, decoded, and seen through a
//! sliding window.

use std::{
    fs::File,
    io::{self, BufRead, BufReader, ErrorKind, Read, Write},
    sync::{
        Arc,
        atomic::{AtomicU64, Ordering},
    },
};

use encoding_rs::{UTF_8, UTF_16BE, UTF_16LE};
use encoding_rs_io::DecodeReaderBytesBuilder;
use flate2::bufread::MultiGzDecoder;
use memchr::{memchr_iter, memmem::find};

use super::{
    content::{Content, ReadSpec},
    limits::{MAX_FEATURE_BYTES, MAX_RECORD_BYTES, MIB},
};
use crate::{Error, Result};

/// One read empties a pipe's buffer, and its text still fits the processor's cache.
const CHUNK_BYTES: usize = 64 * 1024;

/// An input that adds the bytes taken from it to a count.
pub(super) struct CountingReader<R>(pub R, pub Arc<AtomicU64>);

impl<R: Read> Read for CountingReader<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let len = self.0.read(buffer)?;
        self.1.fetch_add(len as u64, Ordering::Relaxed);
        Ok(len)
    }
}

/// A sliding window on a file's text.
///
/// A parser looks at [`Self::rest`]. If that ends inside a record, the parser returns, the window
/// grows, and the parser starts the record again. So no parser waits for input, and each can borrow
/// the text where it lies.
pub(in crate::io) struct TextWindow {
    pub name: String,
    pub window: String,
    /// Where in the window the next record starts.
    pub at: usize,
    /// Whether the text before `at` is kept, as it must be while the layout is being detected.
    pub keeps_start: bool,
    pub has_ended: bool,
    /// A file that gets a copy of all further text.
    pub copy: Option<File>,
    input: Box<dyn Read + Send>,
    encoding: &'static encoding_rs::Encoding,
    chunk: Vec<u8>,
    /// How many bytes at the chunk's start are the beginning of an unfinished character.
    carried: usize,
    /// Why reading stopped. It is reported only after all the text before it has been parsed.
    fault: Option<(ErrorKind, String)>,
    max_record_bytes: usize,
    /// The text that has left the window.
    released_bytes: u64,
    released_lines: u64,
}

impl TextWindow {
    /// Fails if the file's first bytes show a format that cannot be read.
    pub(super) fn open(
        name: String,
        input: impl Read + Send + 'static,
        spec: &ReadSpec,
    ) -> Result<Self> {
        let mut bytes = buffered(input);
        let failed = |cause| Error::io(name.as_ref(), cause);
        if matches!(bytes.fill_buf().map_err(failed)?, [0x1F] | [0x1F, 0x8B, ..]) {
            bytes = buffered(MultiGzDecoder::new(bytes));
        }
        let refused = |reason| Error::Input { file: name.clone(), line: None, reason };
        let (name, bytes, encoding) = match bytes.fill_buf().map_err(failed)? {
            #[cfg(feature = "xlsx")]
            start if start.starts_with(ZIP) => {
                let sheet = super::workbook::first_sheet(bytes);
                let (sheet, csv) = sheet.map_err(|cause| refused(cause.to_string()))?;
                (format!("{name}, sheet {sheet:?}"), buffered(csv), UTF_8)
            }
            start => match refusal_of_format(start) {
                Some(reason) => return Err(refused(reason)),
                None => (name, bytes, spec.options.encoding.0),
            },
        };
        let mut decoder = DecodeReaderBytesBuilder::new();
        decoder.encoding(Some(encoding).filter(|&encoding| encoding != UTF_8));
        decoder.utf8_passthru(encoding == UTF_8).bom_override(true).strip_bom(true);
        Ok(Self {
            name,
            window: String::new(),
            at: 0,
            keeps_start: true,
            has_ended: false,
            copy: None,
            input: Box::new(decoder.build(bytes)),
            encoding,
            chunk: vec![0; CHUNK_BYTES + 4],
            carried: 0,
            fault: None,
            max_record_bytes: match spec.content {
                Content::Names | Content::Places | Content::Shapes => MAX_FEATURE_BYTES,
                _ => MAX_RECORD_BYTES,
            },
            released_bytes: 0,
            released_lines: 0,
        })
    }

    #[inline]
    pub fn rest(&self) -> &str {
        &self.window[self.at..]
    }

    /// Whether the file ended inside a character.
    pub fn is_cut(&self) -> bool {
        self.has_ended && self.carried > 0
    }

    /// Moves past a record of `len` bytes.
    #[inline]
    pub fn take(&mut self, len: usize) -> Result<()> {
        self.check_length(len)?;
        self.at += len;
        Ok(())
    }

    /// Waits for more text, or for the end of the file.
    #[cold]
    pub fn grow(&mut self) -> Result<()> {
        match self.fault.clone() {
            Some((ErrorKind::InvalidData, reason)) => Err(self.error_at(self.window.len(), reason)),
            Some((kind, cause)) => Err(Error::io(self.name.as_ref(), io::Error::new(kind, cause))),
            None => self.check_length(self.rest().len()),
        }?;
        if !self.keeps_start {
            // A carriage return stays, as the line feed that may follow belongs to it.
            let len = self.at - usize::from(self.window[..self.at].ends_with('\r'));
            (self.released_lines, self.released_bytes) =
                (self.line_of(len) - 1, self.offset_of(len));
            self.window.drain(..len);
            self.at -= len;
        }
        // A long record grows by a half, so that starting it again and again takes linear time.
        let (known, waiting) = (self.window.len(), self.rest().len());
        let enough = known + if waiting > MIB { waiting / 2 } else { 1 };
        while self.window.len() < enough && !self.has_ended && self.fault.is_none() {
            self.fault = self.read_chunk().err();
        }
        let copied =
            self.copy.as_ref().map(|mut copy| copy.write_all(&self.window.as_bytes()[known..]));
        copied.unwrap_or(Ok(())).map_err(|cause| Error::io(&std::env::temp_dir(), cause))
    }

    /// The distance of a place in the window from the start of the file's text.
    pub fn offset_of(&self, place: usize) -> u64 {
        self.released_bytes + place as u64
    }

    /// The line of `place`, from 1. This scans the window, so it is too slow to call for every row.
    pub fn line_of(&self, place: usize) -> u64 {
        let bytes = self.window.as_bytes();
        let before = &bytes[..place.min(bytes.len())];
        let lone_returns =
            memchr_iter(b'\r', before).filter(|&at| bytes.get(at + 1) != Some(&b'\n'));
        self.released_lines + (memchr_iter(b'\n', before).count() + lone_returns.count()) as u64 + 1
    }

    #[cold]
    pub fn error_at(&self, place: usize, reason: impl Into<String>) -> Error {
        Error::Input {
            file: self.name.clone(),
            line: Some(self.line_of(place)),
            reason: reason.into(),
        }
    }

    #[cold]
    pub fn error(&self, reason: impl Into<String>) -> Error {
        Error::Input { file: self.name.clone(), line: None, reason: reason.into() }
    }

    #[inline]
    fn check_length(&self, len: usize) -> Result<()> {
        if len <= self.max_record_bytes {
            return Ok(());
        }
        let limit = self.max_record_bytes / MIB;
        let advice = "if a stray quote joins the lines of a table, pass `quote=none`";
        let reason =
            format!("the line or record is longer than the limit of {limit} MiB; {advice}");
        Err(self.error_at(self.at, reason))
    }

    fn read_chunk(&mut self) -> Result<(), (ErrorKind, String)> {
        let invalid = |reason: String| Err((ErrorKind::InvalidData, reason));
        let len = match self.input.read(&mut self.chunk[self.carried..]) {
            Ok(len) => len,
            Err(cause) if cause.kind() == ErrorKind::Interrupted => return Ok(()),
            Err(cause) if cause.kind() == ErrorKind::UnexpectedEof => {
                return invalid("the file is cut off: its gzip stream ends early".to_owned());
            }
            Err(cause) => return Err((cause.kind(), cause.to_string())),
        };
        let bytes = &self.chunk[..self.carried + len];
        let (mut text, mut is_valid) = match simdutf8::compat::from_utf8(bytes) {
            Ok(text) => (text, true),
            Err(error) => {
                let valid = simdutf8::basic::from_utf8(&bytes[..error.valid_up_to()]);
                (valid.unwrap_or_default(), error.error_len().is_none())
            }
        };
        // The decoder writes U+FFFD for bytes that it cannot read. A legacy encoding cannot express
        // that character, so there it always marks an error.
        if ![UTF_8, UTF_16LE, UTF_16BE].contains(&self.encoding)
            && let Some((before, _)) = text.split_once('\u{FFFD}')
        {
            (text, is_valid) = (before, false);
        }
        self.window.push_str(text);
        if !is_valid {
            return invalid(format!(
                "the text is not valid {}; name its encoding with `encoding`, such as \
                 windows-1252, shift_jis or gb18030",
                self.encoding.name()
            ));
        }
        let rest = text.len()..bytes.len();
        (self.carried, self.has_ended) = (rest.len(), len == 0);
        self.chunk.copy_within(rest, 0);
        Ok(())
    }
}

fn buffered(input: impl Read + Send + 'static) -> Box<dyn BufRead + Send> {
    Box::new(BufReader::with_capacity(CHUNK_BYTES, input))
}

/// A binary file's header has a run of zero bytes this near its start.
const BINARY_MARK_BYTES: usize = 256;
const ZIP: &[u8] = b"PK\x03\x04";
const OGR: &str = "convert it with `ogr2ogr -t_srs EPSG:4326 out.geojson FILE`";
const DUCKDB: &str = "convert it with `duckdb -c \"COPY (FROM 'FILE') TO 'out.csv'\"`";
const PANDAS: &str = "convert it with \
    `python -c \"import pandas; pandas.read_feather('FILE').to_csv('out.csv')\"`";
const ZSTDCAT: &str = "pipe it in, as in `zstdcat FILE | geolect convert -`";
const OSMIUM: &str = "convert it with `osmium export FILE -o out.geojson`";

/// Formats that people mistake for readable ones: the offset of the magic number, the magic number,
/// the format's name, and how to convert it.
const FORMATS: [(usize, &[u8], &str, &str); 16] = [
    (0, b"\0\0\x27\x0A", "a Shapefile", OGR),
    (68, b"GPKG", "a GeoPackage", OGR),
    (0, b"SQLite format 3\0", "an SQLite or GeoPackage database", OGR),
    (0, b"fgb\x03", "a FlatGeobuf file", OGR),
    (0, b"PAR1\x15", "a Parquet file", DUCKDB),
    (0, b"ARROW1\0", "a Feather (Arrow) file", PANDAS),
    (0, b"FEA1\0", "a Feather file", PANDAS),
    (6, b"OSMHeader", "an OSM PBF file", OSMIUM),
    (4, b"1AY&SY", "packed with bzip2", "pipe it in, as in `bzcat FILE | geolect convert -`"),
    (0, b"\xFD7zXZ\0", "packed with xz", "pipe it in, as in `xzcat FILE | geolect convert -`"),
    (0, b"\x28\xB5\x2F\xFD", "packed with zstd", ZSTDCAT),
    (0, b"7z\xBC\xAF", "a 7z archive", "unpack it with `7z x FILE`"),
    (257, b"ustar\0", "a tar archive", "unpack it with `tar xf FILE`"),
    (257, b"ustar  \0", "a tar archive", "unpack it with `tar xf FILE`"),
    (0, b"\xD0\xCF\x11\xE0", "an old or encrypted Excel workbook", "save the sheet as CSV"),
    (0, ZIP, "a workbook or a zip archive", "save the sheet as CSV, or unzip it"),
];

/// If `start` begins a file in a format that cannot be read, says which, and how to convert it.
fn refusal_of_format(start: &[u8]) -> Option<String> {
    let has = |at: usize, mark: &[u8]| start.get(at..).is_some_and(|rest| rest.starts_with(mark));
    let xml = start.strip_prefix(b"\xEF\xBB\xBF").unwrap_or(start);
    let (what, advice) = match FORMATS.iter().find(|(at, mark, ..)| has(*at, mark)) {
        Some(&(.., what, advice)) => (what, advice),
        // A dBASE table starts with its version and the date.
        None if matches!(start, [3, _, 1..=12, 1..=31, ..]) => ("a Shapefile's table", OGR),
        None if crate::ModelKind::of(start).is_ok() => {
            ("a geolect model", "a file of rows is needed")
        }
        None if xml.starts_with(b"<?xml") || xml.starts_with(b"<osm") => match find(xml, b"<osm") {
            Some(_) => ("OSM XML", OSMIUM),
            None => ("XML", OGR),
        },
        // UTF-16 has two NULs in a row at most.
        None => find(&start[..start.len().min(BINARY_MARK_BYTES)], b"\0\0\0")
            .map(|_| ("not a text file", "export it as CSV, JSON or GeoJSON"))?,
    };
    Some(format!("this is {what}: {advice}"))
}
