//! A sliding window on a file's text.
//!
//! A scanner asks for bytes by their place in the window, which grows as needed. Places stay valid
//! until the next [`Text::release`], so a record is scanned once and then borrowed where it lies.

use std::{
    fs::File,
    io::{self, Write},
};

use encoding_rs::{Decoder, DecoderResult};
use memchr::memchr_iter;

use super::{
    Encoding,
    limits::MIB,
    unpack::{Bytes, CHUNK_BYTES},
};
use crate::Error;

/// Why a scanner stopped short. After `Starved` it can be called again, and has lost nothing.
pub(super) enum Halt {
    /// More input is needed, and [`Text::may_wait`] forbids reading.
    Starved,
    Failed(Box<Error>),
}

pub(super) type Step<T> = Result<T, Halt>;

impl From<Error> for Halt {
    fn from(error: Error) -> Self {
        Self::Failed(Box::new(error))
    }
}

/// The step's result, or `None` where it needed input that has not arrived.
pub(super) fn unless_starved<T>(step: Step<T>) -> crate::Result<Option<T>> {
    match step {
        Ok(value) => Ok(Some(value)),
        Err(Halt::Starved) => Ok(None),
        Err(Halt::Failed(error)) => Err(*error),
    }
}

#[derive(Clone, Copy, PartialEq)]
enum End {
    Clean,
    /// Inside a character, or inside a gzip stream.
    Cut,
    Undecodable,
}

pub(super) struct Text {
    pub name: String,
    pub window: String,
    /// Where the next record starts.
    pub at: usize,
    /// Whether to read more input, which can block.
    pub may_wait: bool,
    /// Receives all text from now on.
    pub copy: Option<File>,
    bytes: Bytes,
    decoder: Decoder,
    end: Option<End>,
    max_record_bytes: usize,
    released_bytes: u64,
    released_lines: u64,
}

impl Text {
    pub fn new(name: String, bytes: Bytes, encoding: Encoding, max_record_bytes: usize) -> Self {
        Self {
            name,
            window: String::new(),
            at: 0,
            may_wait: true,
            copy: None,
            bytes,
            decoder: encoding.0.new_decoder(),
            end: None,
            max_record_bytes,
            released_bytes: 0,
            released_lines: 0,
        }
    }

    /// The byte at `place`, or `None` past the end of the file.
    #[inline]
    pub fn byte(&mut self, place: usize) -> Step<Option<u8>> {
        loop {
            let byte = self.window.as_bytes().get(place).copied();
            if byte.is_some() || !self.grow()? {
                return Ok(byte);
            }
        }
    }

    /// The place of the first byte at or after `from` that `search` finds, or else the file's end.
    #[inline]
    pub fn find(
        &mut self,
        mut from: usize,
        search: impl Fn(&[u8]) -> Option<usize>,
    ) -> Step<usize> {
        loop {
            if let Some(offset) = self.window.as_bytes().get(from..).and_then(&search) {
                return Ok(from + offset);
            }
            from = from.max(self.window.len());
            if !self.grow()? {
                return Ok(self.window.len());
            }
        }
    }

    pub fn line_end(&mut self, from: usize) -> Step<usize> {
        self.find(from, |bytes| memchr::memchr2(b'\n', b'\r', bytes))
    }

    /// Moves past a record that ends at `end`.
    #[inline]
    pub fn take(&mut self, end: usize) -> Step<()> {
        self.check_length(end)?;
        self.at = end;
        Ok(())
    }

    /// Whether the file was cut off, told once.
    pub fn take_cut(&mut self) -> bool {
        let is_cut = self.end == Some(End::Cut);
        if is_cut {
            self.end = Some(End::Clean);
        }
        is_cut
    }

    /// Lets go of the text before [`Self::at`], once that is worth the move.
    #[inline]
    pub fn release(&mut self) {
        if self.at >= CHUNK_BYTES / 2 && self.window.len() - self.at <= self.at / 8 {
            // A carriage return stays, as the line feed that may follow belongs to it.
            let len = self.at - usize::from(self.window.as_bytes()[self.at - 1] == b'\r');
            self.released_lines = self.line_of(len) - 1;
            self.released_bytes += len as u64;
            self.window.drain(..len);
            self.at -= len;
        }
    }

    /// The distance of `place` from the start of the file's text.
    pub fn offset_of(&self, place: usize) -> u64 {
        self.released_bytes + place as u64
    }

    /// The line of `place`, from 1. It counts through the window, so it is not for every row.
    pub fn line_of(&self, place: usize) -> u64 {
        let bytes = self.window.as_bytes();
        let feeds = memchr_iter(b'\n', &bytes[..place]).count();
        let lone_returns =
            memchr_iter(b'\r', &bytes[..place]).filter(|&at| bytes.get(at + 1) != Some(&b'\n'));
        self.released_lines + (feeds + lone_returns.count()) as u64 + 1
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
    fn check_length(&self, end: usize) -> Step<()> {
        if end - self.at <= self.max_record_bytes {
            return Ok(());
        }
        let limit = self.max_record_bytes / MIB;
        let reason = format!(
            "the line or record is longer than the limit of {limit} MiB; \
             if a stray quote joins many lines, pass `quote=none`"
        );
        Err(self.error_at(self.at, reason).into())
    }

    /// Reads once. Returns false at the end of the file.
    #[cold]
    fn grow(&mut self) -> Step<bool> {
        match self.end {
            Some(End::Undecodable) => return Err(self.undecodable().into()),
            Some(_) => return Ok(false),
            None if !self.may_wait => return Err(Halt::Starved),
            None => self.check_length(self.window.len())?,
        }
        let known = self.window.len();
        self.decode_chunk().map_err(|cause| Error::io(self.name.as_ref(), cause))?;
        if let Some(copy) = &mut self.copy {
            copy.write_all(&self.window.as_bytes()[known..])
                .map_err(|cause| Error::io(&std::env::temp_dir(), cause))?;
        }
        Ok(true)
    }

    fn decode_chunk(&mut self) -> io::Result<()> {
        let chunk = match self.bytes.fill_buf() {
            Err(error) if error.kind() == io::ErrorKind::UnexpectedEof => {
                self.end = Some(End::Cut);
                return Ok(());
            }
            chunk => chunk?,
        };
        let is_last = chunk.is_empty();
        let room = self.decoder.max_utf8_buffer_length_without_replacement(chunk.len());
        self.window.reserve(room.unwrap_or(CHUNK_BYTES));
        let (outcome, read) =
            self.decoder.decode_to_string_without_replacement(chunk, &mut self.window, is_last);
        self.bytes.consume(read);
        self.end = match (outcome, is_last) {
            (DecoderResult::Malformed(..), true) => Some(End::Cut),
            (DecoderResult::Malformed(..), false) => Some(End::Undecodable),
            (_, true) => Some(End::Clean),
            (_, false) => None,
        };
        Ok(())
    }

    fn undecodable(&self) -> Error {
        let encoding = self.decoder.encoding().name();
        let reason = format!(
            "the text is not valid {encoding}; name its encoding with `encoding`, \
             such as windows-1252, shift_jis or gb18030"
        );
        self.error_at(self.window.len(), reason)
    }
}
