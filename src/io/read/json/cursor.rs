//! Walks from one JSON value to the next, through lists, scripts and damage.
//!
//! `serde_json` parses each value. It can neither stop inside a list to hand out an item, nor go on
//! after a broken line, so the punctuation between records is read here.

use super::damage::Fault;
use crate::{
    Result,
    io::read::{limits::MAX_JSON_DEPTH, source::Text},
};

/// Starts each record of an RFC 8142 GeoJSON sequence.
const RECORD_SEPARATOR: char = '\u{1E}';
/// Longer than `window.YTD.direct_messages_group.part10 = `.
const MAX_SCRIPT_BYTES: usize = 100;

#[derive(Default)]
pub(super) struct Cursor {
    /// The bracket that closes each open list and object, the innermost last.
    open: Vec<char>,
    /// The spaces since the start of the line, or `None` after anything else.
    indent: Option<usize>,
    /// After damage, the next record is the next object that starts a line at most this far in.
    resume_indent: Option<usize>,
    /// Its offset in the file, and how many values it has spoilt.
    last_fault: (u64, usize),
}

/// Whether a file that starts so is JSON, or `None` if more of it must be seen.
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

fn check_depth(depth: usize, text: &Text) -> Result<()> {
    if depth < MAX_JSON_DEPTH {
        return Ok(());
    }
    Err(text
        .error_at(text.at, format!("the JSON is nested deeper than the limit of {MAX_JSON_DEPTH}")))
}

impl Cursor {
    pub fn new() -> Self {
        Self { indent: Some(0), ..Self::default() }
    }

    pub fn innermost(&self) -> Option<char> {
        self.open.last().copied()
    }

    /// Moves to the start of the next value. Returns false if none has arrived.
    pub fn seek(&mut self, text: &mut Text) -> Result<bool> {
        while let Some(first) = text.rest().chars().next() {
            let is_lost =
                self.resume_indent.is_some_and(|most| self.indent.is_none_or(|at| at > most));
            let (len, indent) = match first {
                '\n' | '\r' | RECORD_SEPARATOR => (1, Some(0)),
                ' ' | '\t' | ',' | '\u{FEFF}' => (first.len_utf8(), self.indent.map(|at| at + 1)),
                '{' if !is_lost => {
                    self.resume_indent = None;
                    return Ok(true);
                }
                ']' | '}' if !is_lost && self.innermost() == Some(first) => {
                    (_, self.resume_indent) = (self.open.pop(), None);
                    (1, None)
                }
                // Also a comment, or a code fence.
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

    /// Goes into the list that is `offset` bytes ahead, inside so many `objects`.
    pub fn enter(&mut self, text: &mut Text, offset: usize, objects: usize) -> Result<()> {
        check_depth(self.open.len(), text)?;
        self.open.extend(std::iter::repeat_n('}', objects).chain([']']));
        (text.at, self.indent) = (text.at + offset + 1, None);
        Ok(())
    }

    pub fn pass(&mut self, text: &mut Text, len: usize) -> Result<()> {
        self.indent = None;
        text.take(len)
    }

    /// Gives up the value here. Fails if it does not start its line: the rest of the line may be
    /// the rest of the file, which must not pass as one record.
    pub fn abandon(&mut self, text: &Text, fault: &Fault) -> Result<()> {
        let place = match fault {
            Fault::Invalid(offset, why) if self.indent.is_none() => {
                return Err(text.error_at(text.at + offset, format!("invalid JSON: {why}")));
            }
            Fault::Invalid(offset, _) => text.offset_of(text.at + offset),
            Fault::CutOff | Fault::Unfinished => u64::MAX,
        };
        // Lines that each open an object inside the last are each parsed up to the same fault.
        let (last_place, times) = self.last_fault;
        self.last_fault = (place, if place == last_place { times + 1 } else { 1 });
        self.resume_indent = Some(self.indent.take().unwrap_or(0));
        check_depth(self.last_fault.1, text)
    }

    /// At the end of the file: whether it ended inside a list, told once.
    pub fn take_cut(&mut self) -> bool {
        !std::mem::take(&mut self.open).is_empty() && self.resume_indent.is_none()
    }
}
