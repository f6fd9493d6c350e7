//! Finds where each JSON value starts, and recovers from broken ones.
//!
//! `serde_json` parses each value. It can neither stop inside a list to hand out an item, nor go on
//! after a broken line, so the punctuation between records is read here.

use crate::{
    Result,
    io::read::{limits::MAX_JSON_DEPTH, record::CUT_OFF, source::TextWindow},
};

/// Starts each record of an RFC 8142 GeoJSON sequence.
const RECORD_SEPARATOR: char = '\u{1E}';
/// Longer than `window.YTD.direct_messages_group.part10 = `.
const MAX_SCRIPT_BYTES: usize = 100;

pub(super) struct JsonScanner {
    /// The bracket that closes each open list and object, the innermost last.
    open: Vec<char>,
    /// The indentation so far, or `None` if something else has come since the start of the line.
    indent: Option<usize>,
    /// After a broken record, its indentation. Reading resumes at the next object that starts a line
    /// and is indented no further.
    resume_indent: Option<usize>,
    /// The latest syntax error's offset in the file, and how many values have failed there.
    last_fault: (u64, usize),
}

/// Whether a file that begins with `start` is JSON, or `None` if more of it must be seen.
pub(in crate::io) fn is_json(start: &str) -> Option<bool> {
    let mut rest = start.trim_start();
    while rest.starts_with(['/', '`']) {
        rest = rest.split_once(['\n', '\r'])?.1.trim_start();
    }
    rest = rest[script_len(rest).unwrap_or(0)..].trim_start();
    match rest.chars().next()? {
        RECORD_SEPARATOR => Some(true),
        '{' | '[' => {
            let inside =
                Some(rest[1..].trim_start()).filter(|inside| !"nul".starts_with(inside))?;
            Some(inside.starts_with(['{', '}', '[', ']', '"', '\'']) || inside.starts_with("null"))
        }
        _ => (rest.len() > MAX_SCRIPT_BYTES || rest.contains(['\n', '\r'])).then_some(false),
    }
}

/// The length of `var data =` or `jsonFlickrApi(`, where JSON is saved as a script.
fn script_len(text: &str) -> Option<usize> {
    let is_name = |byte: &u8| byte.is_ascii_alphanumeric() || b"._$ ".contains(byte);
    let len = text.bytes().take(MAX_SCRIPT_BYTES).take_while(is_name).count();
    let value = text[len..].strip_prefix(['=', '('])?.trim_start();
    (text.starts_with(char::is_alphabetic) && value.starts_with(['{', '['])).then_some(len + 1)
}

fn check_depth(depth: usize, text: &TextWindow) -> Result<()> {
    if depth < MAX_JSON_DEPTH {
        return Ok(());
    }
    let reason = format!("the JSON is nested deeper than the limit of {MAX_JSON_DEPTH}");
    Err(text.error_at(text.at, reason))
}

impl Default for JsonScanner {
    fn default() -> Self {
        Self { open: Vec::new(), indent: Some(0), resume_indent: None, last_fault: (0, 0) }
    }
}

impl JsonScanner {
    pub fn innermost(&self) -> Option<char> {
        self.open.last().copied()
    }

    /// Moves to the start of the next value. Returns false if none has arrived.
    pub fn seek(&mut self, text: &mut TextWindow) -> Result<bool> {
        while let Some(first) = text.rest().chars().next() {
            let is_in_broken_record =
                self.resume_indent.is_some_and(|most| self.indent.is_none_or(|at| at > most));
            let (len, indent) = match first {
                '\n' | '\r' | RECORD_SEPARATOR => (1, Some(0)),
                ' ' | '\t' | ',' | '\u{FEFF}' => (first.len_utf8(), self.indent.map(|at| at + 1)),
                '{' if !is_in_broken_record => {
                    self.resume_indent = None;
                    return Ok(true);
                }
                ']' | '}' if !is_in_broken_record && self.innermost() == Some(first) => {
                    (_, self.resume_indent) = (self.open.pop(), None);
                    (1, None)
                }
                // Skips a line of a broken record, a comment, or a code fence.
                _ if self.resume_indent.is_some() || matches!(first, '/' | '`') => {
                    let whole = text.has_ended.then(|| text.rest().len());
                    let Some(len) = text.rest().find(['\n', '\r']).or(whole) else { break };
                    (len, None)
                }
                ':' | ')' | ';' => (1, None),
                '[' if self.innermost() != Some('}') => (self.enter(text, 0, 0).map(|()| 0)?, None),
                _ => match script_len(text.rest()) {
                    Some(len) => (len, None),
                    None => return Ok(true),
                },
            };
            (text.at, self.indent) = (text.at + len, indent);
        }
        Ok(false)
    }

    /// Goes into the list that starts `offset` bytes ahead, and into the `objects` around it.
    pub fn enter(&mut self, text: &mut TextWindow, offset: usize, objects: usize) -> Result<()> {
        check_depth(self.open.len(), text)?;
        self.open.extend(std::iter::repeat_n('}', objects).chain([']']));
        (text.at, self.indent) = (text.at + offset + 1, None);
        Ok(())
    }

    /// Moves past a value of `len` bytes.
    pub fn pass(&mut self, text: &mut TextWindow, len: usize) -> Result<()> {
        self.indent = None;
        text.take(len)
    }

    /// Skips a broken value. Fails if the value does not start its line: the rest of the line may
    /// then be the rest of the file, which must not be lost as a single broken record.
    pub fn abandon(&mut self, text: &TextWindow, fault: &JsonFault) -> Result<()> {
        let place = match fault {
            JsonFault::Invalid(offset, why) if self.indent.is_none() => {
                return Err(text.error_at(text.at + offset, format!("invalid JSON: {why}")));
            }
            JsonFault::Invalid(offset, _) => text.offset_of(text.at + offset),
            JsonFault::CutOff | JsonFault::Unfinished => u64::MAX,
        };
        // If each line opens an object inside the last, each is parsed up to the same error. The limit
        // keeps that from taking quadratic time.
        let (last_place, times) = self.last_fault;
        self.last_fault = (place, if place == last_place { times + 1 } else { 1 });
        self.resume_indent = Some(self.indent.take().unwrap_or(0));
        check_depth(self.last_fault.1, text)
    }

    /// Whether the file, which has ended, did so inside a list. Only the first call can be true.
    pub fn take_cut(&mut self) -> bool {
        !std::mem::take(&mut self.open).is_empty() && self.resume_indent.is_none()
    }
}

/// An error this near the end of the text so far may vanish with more text, as `Na` becomes `NaN`.
const LONGEST_WORD: usize = 100;

/// Why a value could not be parsed.
pub(super) enum JsonFault {
    /// More of it is yet to come.
    Unfinished,
    CutOff,
    /// Its offset in the value, and what is wrong there.
    Invalid(usize, String),
}

impl JsonFault {
    pub fn of(error: &serde_json::Error, text: &str, has_ended: bool) -> Self {
        if error.is_eof() {
            return if has_ended { Self::CutOff } else { Self::Unfinished };
        }
        let lines_before = text.split_inclusive('\n').take(error.line().saturating_sub(1));
        let end = lines_before.map(str::len).sum::<usize>() + error.column();
        let offset = end.saturating_sub(1).min(text.len());
        let after = &text.as_bytes()[offset..];
        if !has_ended && after.len() < LONGEST_WORD && !after.contains(&b'\n') {
            return Self::Unfinished;
        }
        // The parser counts lines from the start of the value, which would mislead.
        Self::Invalid(offset, error.to_string().split(" at line ").take(1).collect())
    }

    pub fn into_message(self) -> String {
        match self {
            Self::Invalid(_, message) => message,
            Self::Unfinished | Self::CutOff => CUT_OFF.to_owned(),
        }
    }
}

/// A copy of the text so far, with common mistakes made valid: Python's `NaN` and `Infinity` become
/// empty strings, and a comma before a closing bracket becomes a space. No offset changes, so a map can
/// still be written back as it was.
#[derive(Default)]
pub(super) struct RepairedText {
    text: String,
    /// The offset of its end in the file.
    end: u64,
}

impl RepairedText {
    pub fn new(source: &TextWindow) -> Self {
        let (mut text, mut rest) = (String::new(), source.rest());
        while let Some(at) = rest.find(['"', ',', 'N', 'I', '-']) {
            let (before, found) = rest.split_at(at);
            let word =
                ["NaN", "Infinity", "-Infinity"].into_iter().find(|it| found.starts_with(it));
            let token_len = || if found.starts_with('"') { string_len(found) } else { 1 };
            let len = word.map_or_else(token_len, str::len);
            rest = &found[len..];
            text.push_str(before);
            match &found[..len] {
                _ if word.is_some() => text.push_str(&format!("{:len$}", "\"\"")),
                "," if rest.trim_start().starts_with(['}', ']']) => text.push(' '),
                kept => text.push_str(kept),
            }
        }
        Self { text: text + rest, end: source.offset_of(source.window.len()) }
    }

    /// The repaired form of [`TextWindow::rest`], unless more has arrived since.
    pub fn rest_of(&self, source: &TextWindow) -> Option<&str> {
        let start = self.text.len().checked_sub(source.rest().len())?;
        self.text.get(start..).filter(|_| self.end == source.offset_of(source.window.len()))
    }
}

/// The length of the string that `text` starts with, or of its line if it is not closed there.
fn string_len(text: &str) -> usize {
    let mut is_escaped = true;
    let end = text.bytes().position(|byte| {
        let ends = byte == b'\n' || (byte == b'"' && !is_escaped);
        is_escaped = byte == b'\\' && !is_escaped;
        ends
    });
    end.map_or(text.len(), |end| end + 1)
}
