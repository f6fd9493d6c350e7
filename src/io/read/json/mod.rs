//! JSON Lines, JSON arrays, GeoJSON, and pages from the APIs of Twitter and Flickr.

mod cursor;
mod envelope;
mod flatten;
mod scan;
mod value;

use cursor::{Cursor, FLICKR_CALLBACK, Found, RECORD_SEPARATOR};
use flatten::Flattener;
use scan::{List, Object, repair};
pub(super) use value::{Members, offset_in, plain};

use super::{
    columns::{Columns, Wanted, no_column},
    limits::MIB,
    record::{Cell, Record},
    text::{Step, Text, unless_starved},
};
use crate::Result;

/// How far to look for the main column, which notices and empty records can come before.
const SCOUTED_RECORDS: usize = 1000;
const SCOUTED_BYTES: usize = 16 * MIB;

pub(super) struct Json {
    /// The keys of the first record that has the main column.
    pub keys: Vec<String>,
    /// Whether the file is GeoJSON.
    pub has_features: bool,
    cursor: Cursor,
    flattener: Flattener,
    /// Whether every record so far was broken, or there was none.
    is_blank: bool,
}

/// Where the JSON starts, if that is what the file is.
pub(super) fn find_start(text: &mut Text) -> Step<Option<usize>> {
    let is_content = |byte: &u8| !byte.is_ascii_whitespace();
    let mut at = text.find(0, |rest| rest.iter().position(is_content))?;
    loop {
        let next = |text: &mut Text, from| text.find(from, |rest| rest.iter().position(is_content));
        at = match text.byte(at)? {
            Some(b'/' | b'`') => text.line_end(at).and_then(|end| next(text, end))?,
            // The archive of a Twitter account is an assignment in JavaScript.
            Some(b'w') if text.window[at..].starts_with("window.YTD.") => {
                return text.find(at, |rest| memchr::memchr(b'[', rest)).map(Some);
            }
            Some(b'j') if text.window[at..].starts_with(FLICKR_CALLBACK) => return Ok(Some(at)),
            Some(RECORD_SEPARATOR) => return Ok(Some(at)),
            Some(b'{' | b'[') => {
                let second = next(text, at + 1)?;
                let is_json = text.byte(second)?.is_none_or(|byte| b"{}[]\"'".contains(&byte));
                return Ok(is_json.then_some(at));
            }
            _ => return Ok(None),
        };
    }
}

/// The members that hold a record's own values: a feature's properties, or the object's members.
pub(super) fn own_members(object: &str) -> Members<'_> {
    let members = Members::of(object);
    match members.get("properties") {
        Some(properties) if members.is_a("Feature") => Members::of(properties),
        _ => members,
    }
}

impl Json {
    /// Looks ahead until a record has the main column, and then goes back.
    pub fn open(text: &mut Text, wanted: &Wanted) -> Result<Self> {
        let (start, cursor) = (text.at, Cursor::new());
        let mut json = Self {
            keys: Vec::new(),
            has_features: false,
            cursor: cursor.scout(),
            flattener: Flattener::new(wanted),
            is_blank: true,
        };
        let mut record = Record::default();
        let mut first_fault = None;
        let main = wanted.content.main();
        for _ in 0..SCOUTED_RECORDS {
            match unless_starved(json.next(text, &mut record)) {
                Ok(Some(true)) if !text.may_wait => continue,
                Ok(Some(true)) => {}
                Err(error) if text.may_wait => return Err(error),
                _ => break,
            }
            if let Some(object) = record.json.map(|cell| record.str(cell, &text.window)) {
                json.keys =
                    own_members(object).0.into_iter().map(|(key, _)| key.into_owned()).collect();
            }
            first_fault = first_fault.or(record.fault.take().map(|fault| (record.start, fault)));
            // Records that have already arrived may still bring a better column.
            text.may_wait = json.columns().get(main).is_none();
        }
        // Most features of a map have no name, so the first ones prove nothing.
        let is_map = json.has_features && wanted.content.lists_places();
        if json.columns().get(main).is_none() && !is_map {
            return Err(match first_fault {
                Some((start, fault)) if json.is_blank => {
                    text.error_at(start, format!("invalid JSON: {fault}"))
                }
                None if json.is_blank => text.error("the file has no records"),
                _ => text.error(no_column(main, wanted, &json.keys)),
            });
        }
        (text.at, text.may_wait, json.cursor) = (start, true, cursor);
        json.flattener.user_names.clear();
        Ok(json)
    }

    pub fn columns(&self) -> &Columns {
        &self.flattener.columns
    }

    /// Fills `record` with the next record. Returns false at the end.
    pub fn next(&mut self, text: &mut Text, record: &mut Record) -> Step<bool> {
        loop {
            let Object { end, slips, features } = match self.cursor.next(text)? {
                Found::End => return Ok(false),
                Found::Broken { start, fault } => {
                    text.take_cut();
                    record.reset(start);
                    record.fault = Some(fault.to_owned());
                    return Ok(true);
                }
                Found::Object(object) => object,
            };
            let start = text.at;
            record.reset(start);
            let written = &text.window[start..end];
            let repaired = (!slips.is_empty())
                .then(|| repair(written, slips.iter().map(|place| place - start)));
            let object = repaired.as_deref().unwrap_or(written);
            match (Members::parse(object), features) {
                // One bad feature must not cost all the others.
                (Err(_), Some(features)) => {
                    self.cursor.enter(text, features)?;
                    continue;
                }
                (Err(error), None) => record.fault = Some(without_place(&error)),
                (Ok(members), _) => {
                    if let Some(names) = envelope::user_names(&members) {
                        self.flattener.user_names = names;
                    }
                    let list = envelope::records(&members, |key| self.flattener.is_column(key));
                    self.has_features |=
                        members.is_a("Feature") || members.is_a("FeatureCollection");
                    if let Some((list, objects)) = list {
                        let list = List { start: start + offset_in(object, list), objects };
                        self.cursor.enter(text, list)?;
                        continue;
                    }
                    self.flattener
                        .fill(&members, record)
                        .map_err(|reason| text.error_at(start, reason))?;
                    let whole = repaired.as_ref().map(|object| record.store(object));
                    record.json = Some(whole.unwrap_or(Cell::in_text(start, end)));
                    self.is_blank = false;
                }
            }
            text.take(end)?;
            return Ok(true);
        }
    }
}

/// serde_json counts lines from the start of the record, which would mislead.
fn without_place(error: &serde_json::Error) -> String {
    let message = error.to_string();
    message.split(" at line ").next().unwrap_or(&message).to_owned()
}
