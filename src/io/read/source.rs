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

use encoding_rs::{Decoder, DecoderResult, UTF_16BE, UTF_16LE};
use flate2::bufread::MultiGzDecoder;
use memchr::{memchr_iter, memmem::find};
use percent_encoding::percent_decode_str;

use super::{
    content::{Content, ReadSpec},
    limits::{MAX_FEATURE_BYTES, MAX_RECORD_BYTES, MIB},
    strings::entries,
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
    /// Whether the file ended inside a character.
    pub is_cut: bool,
    pub max_record_bytes: usize,
    input: Box<dyn BufRead + Send>,
    decoder: Decoder,
    chunk: String,
    /// Why reading stopped. It is reported only after all the text before it has been parsed.
    fault: Option<(ErrorKind, String)>,
    /// The text that has left the window.
    released_bytes: u64,
    released_lines: u64,
}

impl TextWindow {
    pub(super) fn new(name: String, input: Box<dyn BufRead + Send>, spec: &ReadSpec) -> Self {
        Self {
            name,
            window: String::new(),
            at: 0,
            keeps_start: true,
            has_ended: false,
            copy: None,
            is_cut: false,
            max_record_bytes: match spec.content {
                Content::Names | Content::Places | Content::Shapes => MAX_FEATURE_BYTES,
                _ => MAX_RECORD_BYTES,
            },
            input,
            decoder: spec.options.encoding.0.new_decoder(),
            // With room for a character that the chunk before left unfinished.
            chunk: String::with_capacity(CHUNK_BYTES + 8),
            fault: None,
            released_bytes: 0,
            released_lines: 0,
        }
    }

    #[inline]
    pub fn rest(&self) -> &str {
        &self.window[self.at..]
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
        let bytes = match self.input.fill_buf() {
            Ok(bytes) => bytes,
            Err(cause) if cause.kind() == ErrorKind::Interrupted => return Ok(()),
            Err(cause) if cause.kind() == ErrorKind::UnexpectedEof => {
                return invalid("the file is cut off: its gzip stream ends early".to_owned());
            }
            Err(cause) => return Err((cause.kind(), cause.to_string())),
        };
        self.has_ended = bytes.is_empty();
        self.chunk.clear();
        let (outcome, len) = self.decoder.decode_to_string_without_replacement(
            bytes,
            &mut self.chunk,
            self.has_ended,
        );
        self.input.consume(len);
        self.window.push_str(&self.chunk);
        match (outcome, self.decoder.encoding()) {
            (DecoderResult::InputEmpty | DecoderResult::OutputFull, _) => {}
            _ if self.has_ended => self.is_cut = true,
            // Half a surrogate pair, as a tweet that was cut inside an emoji has.
            (_, utf_16) if [UTF_16LE, UTF_16BE].contains(&utf_16) => self.window.push('\u{FFFD}'),
            (_, encoding) => invalid(format!(
                "the text is not valid {}; name its encoding with `encoding`, such as \
                 windows-1252, shift_jis or gb18030",
                encoding.name()
            ))?,
        }
        Ok(())
    }
}

/// The bytes of `input`, unpacked if they are gzipped.
pub(super) fn unpacked(input: impl Read + Send + 'static) -> io::Result<Box<dyn BufRead + Send>> {
    let mut bytes = BufReader::with_capacity(CHUNK_BYTES, input);
    Ok(match bytes.fill_buf()? {
        [0x1F] | [0x1F, 0x8B, ..] => {
            Box::new(BufReader::with_capacity(CHUNK_BYTES, MultiGzDecoder::new(bytes)))
        }
        _ => Box::new(bytes),
    })
}

/// If `start` begins a file in a format that cannot be read, says which, and how to convert it.
pub(super) fn refusal_of_format(start: &[u8]) -> Option<&'static str> {
    /// A binary file's header has a run of zero bytes this near its start.
    const BINARY_MARK_BYTES: usize = 256;
    let listed =
        entries(include_str!("../../../data/input/formats.txt")).find_map(|(mark, what)| {
            let (offset, magic) = mark.split_once(' ')?;
            let magic: Vec<u8> = percent_decode_str(magic).collect();
            start.get(offset.parse().ok()?..)?.starts_with(&magic).then_some(what)
        });
    Some(match start {
        _ if listed.is_some() => listed?,
        // A dBASE table starts with its version and the date.
        [3, _, 1..=12, 1..=31, ..] => {
            "a Shapefile's table: convert it with `ogr2ogr -t_srs EPSG:4326 out.geojson FILE`"
        }
        _ if crate::ModelKind::of(start).is_ok() => "a geolect model: a file of rows is needed",
        // UTF-16 has two NULs in a row at most.
        _ if find(&start[..start.len().min(BINARY_MARK_BYTES)], b"\0\0\0").is_some() => {
            "not a text file: export it as CSV, JSON or GeoJSON"
        }
        _ => return None,
    })
}
