//! A sliding window on a file's text.
//!
//! A parser looks at [`Text::rest`]. If that ends inside a record, it asks for more and starts the
//! record again. So no parser waits for input, and each can borrow the text where it lies.

use std::{
    fs::File,
    io::{self, ErrorKind, Read, Write},
};

use encoding_rs::{UTF_8, UTF_16BE, UTF_16LE};
use encoding_rs_io::DecodeReaderBytesBuilder;
use memchr::memchr_iter;

use super::{Bytes, CHUNK_BYTES};
use crate::{
    Error, Result,
    io::read::{Content, Encoding, limits::MIB},
};

pub(in crate::io) struct Text {
    pub name: String,
    pub window: String,
    /// Where in the window the next record starts.
    pub at: usize,
    /// Whether the text before that is kept, for a look ahead that is to come back.
    pub is_pinned: bool,
    pub has_ended: bool,
    /// Receives all text from now on.
    pub copy: Option<File>,
    /// Whether it stands for a table in memory, which has rows in place of lines.
    pub counts_rows: bool,
    input: Box<dyn Read + Send>,
    encoding: &'static encoding_rs::Encoding,
    chunk: Vec<u8>,
    /// The bytes at the chunk's start that are part of a character.
    carried: usize,
    /// Why there is no more text. It is reported once all before it is used.
    fault: Option<(ErrorKind, String)>,
    max_record_bytes: usize,
    released_bytes: u64,
    released_lines: u64,
}

impl Text {
    pub(super) fn new(name: String, bytes: Bytes, encoding: Encoding, content: Content) -> Self {
        let mut decoder = DecodeReaderBytesBuilder::new();
        decoder.encoding(Some(encoding.0).filter(|&encoding| encoding != UTF_8));
        decoder.utf8_passthru(encoding.0 == UTF_8).bom_override(true).strip_bom(true);
        Self {
            name,
            window: String::new(),
            at: 0,
            is_pinned: true,
            has_ended: false,
            copy: None,
            counts_rows: false,
            input: Box::new(decoder.build(bytes)),
            encoding: encoding.0,
            chunk: vec![0; CHUNK_BYTES + 4],
            carried: 0,
            fault: None,
            max_record_bytes: content.max_record_bytes(),
            released_bytes: 0,
            released_lines: 0,
        }
    }

    /// For a table in memory: no text, but a name and a place for messages.
    pub fn of_rows(name: String, content: Content) -> Self {
        let empty = Self::new(name, Box::new(io::empty()), Encoding::default(), content);
        Self { has_ended: true, counts_rows: true, ..empty }
    }

    /// `row` is from 0.
    pub fn move_to_row(&mut self, row: usize) {
        self.released_lines = row as u64;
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
        if !self.is_pinned {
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

    /// The line of `place`, from 1. It counts through the window, so it is not for every row.
    pub fn line_of(&self, place: usize) -> u64 {
        let bytes = self.window.as_bytes();
        let before = &bytes[..place.min(bytes.len())];
        let lone_returns =
            memchr_iter(b'\r', before).filter(|&at| bytes.get(at + 1) != Some(&b'\n'));
        self.released_lines + (memchr_iter(b'\n', before).count() + lone_returns.count()) as u64 + 1
    }

    #[cold]
    pub fn error_at(&self, place: usize, reason: impl Into<String>) -> Error {
        let (line, reason) = (self.line_of(place), reason.into());
        if self.counts_rows {
            return Error::Input { file: format!("{}, row {line}", self.name), line: None, reason };
        }
        Error::Input { file: self.name.clone(), line: Some(line), reason }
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
        // The decoder writes U+FFFD for bytes that it cannot read, and an old encoding has no other.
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
