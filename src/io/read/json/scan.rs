//! Finds where a JSON object ends without parsing it, so that a broken one spoils no other.

use memchr::memchr3;

use super::envelope::is_list_key;
use crate::io::read::{
    limits::{MAX_JSON_DEPTH, MIB},
    text::{Step, Text},
};

/// An object that grows past this is not held whole: the records in its list are streamed.
const STREAMED_BYTES: usize = 8 * MIB;

/// A list of records, inside `objects` objects. `start` is the place of its bracket.
#[derive(Clone, Copy)]
pub(super) struct List {
    pub start: usize,
    pub objects: usize,
}

pub(super) struct Object {
    pub end: usize,
    /// The places of what is common, but not JSON: `NaN`, `Infinity` and a last comma.
    pub slips: Vec<usize>,
    /// Its list of GeoJSON features.
    pub features: Option<List>,
}

pub(super) enum Extent {
    Whole(Object),
    /// The object is large or cut off, and its records are in this list.
    Holds(List),
    /// The file ends inside it.
    CutOff,
    /// Its brackets or quotes stop making sense at this place.
    Malformed(usize),
}

/// Scans from [`Text::at`] until an object closes, where `objects` are open already.
pub(super) fn scan(text: &mut Text, objects: usize) -> Step<Extent> {
    // One bit for each open bracket, the innermost lowest, set for an array.
    let (mut arrays, mut depth) = (0_u128, objects);
    let (mut before, mut last_string) = (b':', 0..0);
    let mut list: Option<List> = None;
    let (mut slips, mut last_comma, mut features) = (Vec::new(), 0, None);
    let mut at = text.at;
    while let Some(byte) = text.byte(at)? {
        match byte {
            b' ' | b'\t' | b'\n' | b'\r' => {
                at += 1;
                continue;
            }
            b'"' => {
                let end = string_end(text, at + 1)?;
                match text.byte(end)? {
                    Some(b'"') => (last_string, at) = (at + 1..end, end),
                    Some(_) => return Ok(Extent::Malformed(end)),
                    None => break,
                }
            }
            b'{' | b'[' => {
                if !(matches!(before, b':' | b'[') || (before == b',' && arrays & 1 == 1)) {
                    return Ok(Extent::Malformed(at));
                }
                if depth == MAX_JSON_DEPTH {
                    return Err(too_deep(text, at).into());
                }
                let may_hold_records = byte == b'[' && objects == 0 && arrays == 0 && depth <= 2;
                if may_hold_records && is_list_key(&text.window[last_string.clone()]) {
                    list = Some(List { start: at, objects: depth });
                    if &text.window[last_string.clone()] == "features" {
                        features = list;
                    }
                }
                if let Some(list) = list.filter(|_| at - text.at > STREAMED_BYTES) {
                    return Ok(Extent::Holds(list));
                }
                (arrays, depth) = (arrays << 1 | u128::from(byte == b'['), depth + 1);
            }
            b'}' | b']' => {
                if (arrays & 1 == 1) != (byte == b']') {
                    return Ok(Extent::Malformed(at));
                }
                slips.extend((before == b',').then_some(last_comma));
                (arrays, depth) = (arrays >> 1, depth - 1);
                if depth == 0 {
                    return Ok(Extent::Whole(Object { end: at + 1, slips, features }));
                }
                list = list.filter(|list| depth > list.objects);
            }
            b',' => last_comma = at,
            b'N' | b'I' if matches!(before, b':' | b'[' | b',' | b'-') => slips.push(at),
            _ => {}
        }
        (before, at) = (byte, at + 1);
    }
    Ok(list.map_or(Extent::CutOff, Extent::Holds))
}

pub(super) fn too_deep(text: &Text, place: usize) -> crate::Error {
    text.error_at(place, format!("the JSON is nested deeper than the limit of {MAX_JSON_DEPTH}"))
}

/// The place of the closing quote, or of the line's or file's end if that comes first.
fn string_end(text: &mut Text, mut from: usize) -> Step<usize> {
    loop {
        let at = text.find(from, |rest| memchr3(b'"', b'\\', b'\n', rest))?;
        if text.byte(at)? != Some(b'\\') {
            return Ok(at);
        }
        from = at + 2;
    }
}

/// The object with a blank string for each non-finite number, and no last commas. Every place in
/// it stays the same.
pub(super) fn repair(object: &str, offsets: impl Iterator<Item = usize>) -> String {
    const REPAIRS: [(&str, &str); 4] =
        [(",", ""), ("NaN", "\"\""), ("Infinity", "\"\""), ("-Infinity", "\"\"")];
    let mut repaired = object.to_owned();
    for offset in offsets {
        let start = offset - usize::from(object[..offset].ends_with('-'));
        if let Some((slip, fix)) =
            REPAIRS.iter().find(|(slip, _)| object[start..].starts_with(slip))
        {
            repaired.replace_range(start..start + slip.len(), &format!("{fix:0$}", slip.len()));
        }
    }
    repaired
}
