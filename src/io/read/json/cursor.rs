//! Walks from one JSON record to the next, through arrays, envelopes and damage.

use super::scan::{Extent, List, Object, scan, too_deep};
use crate::io::read::{
    file::CUT_OFF,
    limits::MAX_JSON_DEPTH,
    text::{Step, Text},
};

/// Starts each record of an RFC 8142 GeoJSON sequence.
pub(super) const RECORD_SEPARATOR: u8 = 0x1E;

/// Flickr's API wraps its JSON in this call, unless it is asked not to.
pub(super) const FLICKR_CALLBACK: &str = "jsonFlickrApi(";

pub(super) enum Found {
    /// An object at [`Text::at`], which the caller takes or enters.
    Object(Object),
    /// A broken record, which is already passed.
    Broken {
        start: usize,
        fault: &'static str,
    },
    End,
}

#[derive(Clone)]
pub(super) struct Cursor {
    /// For each open array, the number of objects that close after it.
    lists: Vec<usize>,
    /// The objects still to be closed, now that their array is.
    closing: usize,
    /// The spaces since the start of the line, or `None` after anything else.
    indent: Option<usize>,
    /// After damage, the next record is the next object that starts a line at most this far in.
    resume_indent: Option<usize>,
    /// Whether it is looking ahead, and must be able to come back.
    is_scouting: bool,
}

impl Cursor {
    pub fn new() -> Self {
        Self {
            lists: Vec::new(),
            closing: 0,
            indent: Some(0),
            resume_indent: None,
            is_scouting: false,
        }
    }

    /// A copy for looking ahead, which keeps all the text that it passes.
    pub fn scout(&self) -> Self {
        Self { is_scouting: true, ..self.clone() }
    }

    pub fn enter(&mut self, text: &mut Text, list: List) -> Step<()> {
        if self.lists.len() == MAX_JSON_DEPTH {
            return Err(too_deep(text, list.start).into());
        }
        self.lists.push(list.objects);
        (text.at, self.indent) = (list.start + 1, None);
        Ok(())
    }

    pub fn next(&mut self, text: &mut Text) -> Step<Found> {
        loop {
            if !self.is_scouting {
                text.release();
            } else if text.at > super::SCOUTED_BYTES {
                return Ok(Found::End);
            }
            if self.closing > 0 {
                let extent = scan(text, self.closing)?;
                self.closing = 0;
                match extent {
                    Extent::Whole(rest) => text.take(rest.end)?,
                    _ => return Ok(self.broken(text, 0, CUT_OFF)),
                }
            }
            let Some(byte) = text.byte(text.at)? else {
                let is_open = self.resume_indent.is_none() && !self.lists.is_empty();
                return Ok(if is_open { self.broken(text, 0, CUT_OFF) } else { Found::End });
            };
            if let Some(found) = self.step(text, byte)? {
                return Ok(found);
            }
        }
    }

    fn step(&mut self, text: &mut Text, byte: u8) -> Step<Option<Found>> {
        let resumes = self.indent.zip(self.resume_indent).is_some_and(|(at, most)| at <= most);
        match byte {
            b'\n' | b'\r' | RECORD_SEPARATOR => (text.at, self.indent) = (text.at + 1, Some(0)),
            b' ' | b'\t' => (text.at, self.indent) = (text.at + 1, self.indent.map(|n| n + 1)),
            b'{' if resumes || self.resume_indent.is_none() => return self.object(text),
            b']' if resumes || self.resume_indent.is_none() => {
                (self.closing, self.resume_indent) = (self.lists.pop().unwrap_or(0), None);
                (text.at, self.indent) = (text.at + 1, None);
            }
            _ if self.resume_indent.is_some() => self.skip_line(text)?,
            b',' | b')' | b';' => text.at += 1,
            _ if text.window[text.at..].starts_with(FLICKR_CALLBACK) => {
                text.at += FLICKR_CALLBACK.len()
            }
            b'[' => self.enter(text, List { start: text.at, objects: 0 })?,
            // A comment, a code fence, or the mark of a file that was joined on.
            b'/' | b'`' => self.skip_line(text)?,
            _ if text.window[text.at..].starts_with('\u{FEFF}') => text.at += '\u{FEFF}'.len_utf8(),
            _ => {
                let (start, in_list) = (text.at, !self.lists.is_empty());
                let ends =
                    |byte: &u8| matches!(byte, b'\n' | b'\r') || (in_list && b",]".contains(byte));
                text.at = text.find(start, |rest| rest.iter().position(ends))?;
                return Ok(Some(Found::Broken { start, fault: "it is not a JSON object" }));
            }
        }
        Ok(None)
    }

    fn object(&mut self, text: &mut Text) -> Step<Option<Found>> {
        let extent = scan(text, 0)?;
        let indent = self.indent.take();
        self.resume_indent = None;
        Ok(match (extent, indent) {
            (Extent::Whole(object), _) => Some(Found::Object(object)),
            (Extent::Holds(list), _) => self.enter(text, list).map(|()| None)?,
            (Extent::CutOff, _) => Some(self.broken(text, indent.unwrap_or(0), CUT_OFF)),
            (Extent::Malformed(_), Some(indent)) => {
                Some(self.broken(text, indent, "a quote or a bracket is not closed"))
            }
            // The rest of the line may be the rest of the file, which must not pass as one record.
            (Extent::Malformed(place), None) => {
                return Err(text
                    .error_at(place, "invalid JSON: a quote or a bracket is out of place")
                    .into());
            }
        })
    }

    fn broken(&mut self, text: &Text, indent: usize, fault: &'static str) -> Found {
        (self.indent, self.resume_indent) = (None, Some(indent));
        Found::Broken { start: text.at, fault }
    }

    fn skip_line(&mut self, text: &mut Text) -> Step<()> {
        (text.at, self.indent) = (text.line_end(text.at)?, None);
        Ok(())
    }
}
