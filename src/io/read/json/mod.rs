//! JSON Lines, JSON arrays, GeoJSON, and the pages of APIs.

mod cursor;
mod damage;
mod flatten;
mod members;
mod objects;
mod scout;
mod wrapper;

use cursor::Cursor;
pub(super) use cursor::is_json;
use damage::{Fault, Mended};
pub(in crate::io) use members::{Members, items, offset_in, plain};
use objects::Objects;

use super::{
    Content,
    columns::{Rank, Wanted},
    limits::MIB,
    position::geometry::{CRS_KEYS, check_crs},
    services::overpass::Ways,
    source::Text,
    values::{CUT_OFF, Found, Values},
};
use crate::Result;

/// An object that grows past this is not held whole: the records in its list are streamed. A page
/// of Twitter's API is smaller, and names its authors after its tweets.
const STREAMED_BYTES: usize = 8 * MIB;
const NO_OBJECT: &str = "it is not a JSON object";

pub(super) struct Json {
    /// The keys of the first record that has the main column.
    pub keys: Vec<String>,
    pub objects: Objects,
    /// The error pages and notices that were passed over.
    pub notices: u64,
    cursor: Cursor,
    mended: Mended,
    ways: Ways,
    /// While looking ahead, when no values are needed: the best rank of a main column so far.
    scouted: Option<Option<Rank>>,
    /// Whether the next value is the `crs` of the list before it.
    expects_crs: bool,
}

/// What to do with the value at the cursor.
enum Action {
    Mend,
    Enter {
        offset: usize,
        depth: usize,
    },
    /// Move past a record of this length.
    Take(usize),
    /// Move past so many bytes, which are no record.
    Skip(usize),
    Fail(Fault),
}

impl Json {
    fn new(wanted: &Wanted) -> Self {
        Self {
            keys: Vec::new(),
            objects: Objects::new(wanted),
            notices: 0,
            cursor: Cursor::new(),
            mended: Mended::default(),
            ways: Ways::default(),
            scouted: None,
            expects_crs: false,
        }
    }

    /// Whether its records have a place for a position, though none may have used it.
    pub fn may_have_positions(&self) -> bool {
        self.objects.has_features
            || self.objects.flattener.has_empty_position
            || self.ways.has_any()
    }

    pub fn next(&mut self, text: &mut Text, values: &mut Values, wanted: &Wanted) -> Result<Found> {
        while self.cursor.seek(text)? {
            values.reset(text.at);
            match self.examine(text, values, wanted).map_err(|why| text.error_at(text.at, why))? {
                Action::Mend => self.mended = Mended::new(text),
                Action::Enter { offset, depth } => self.cursor.enter(text, offset, depth)?,
                Action::Skip(len) => self.cursor.pass(text, len)?,
                Action::Take(len) => return self.cursor.pass(text, len).map(|()| Found::Record),
                Action::Fail(Fault::Unfinished) => return Ok(Found::Nothing),
                Action::Fail(fault) => {
                    self.cursor.abandon(text, &fault)?;
                    values.fault = Some(fault.into_message());
                    return Ok(Found::Record);
                }
            }
        }
        values.reset(text.at);
        values.fault = (text.has_ended && self.cursor.take_cut()).then(|| CUT_OFF.to_owned());
        let has_record = values.fault.is_some() || (text.has_ended && self.ways.release(values));
        Ok(if has_record { Found::Record } else { Found::Nothing })
    }

    fn examine(
        &mut self,
        text: &Text,
        values: &mut Values,
        wanted: &Wanted,
    ) -> Result<Action, String> {
        let (mended, inside) = (self.mended.rest_of(text), self.cursor.innermost());
        let rest = mended.unwrap_or(text.rest());
        let is_object = rest.starts_with('{') && inside != Some('}');
        let (object, len) = if is_object {
            Members::parse(rest)
        } else {
            (Members::default(), members::value_len(rest))
        };
        let len = match len {
            Err(error) if !error.is_eof() && mended.is_none() => return Ok(Action::Mend),
            len => len.map_err(|error| Fault::of(&error, rest, text.has_ended)),
        };
        if !is_object {
            return Ok(match (len, inside) {
                (Err(fault), _) => Action::Fail(fault),
                // A number may go on.
                (Ok(len), _) if len == rest.len() && !text.has_ended => {
                    Action::Fail(Fault::Unfinished)
                }
                (Ok(_), None) => Action::Fail(Fault::Invalid(0, NO_OBJECT.into())),
                (Ok(len), Some(']')) => {
                    values.fault = Some(NO_OBJECT.into());
                    Action::Take(len)
                }
                // The keys and values that follow a wrapper's list.
                (Ok(len), Some(_)) => {
                    let is_crs_key =
                        wanted.content.has_positions() && CRS_KEYS.contains(&&*plain(&rest[..len]));
                    if std::mem::replace(&mut self.expects_crs, is_crs_key) {
                        check_crs(&rest[..len])?;
                    }
                    Action::Skip(len)
                }
            });
        }
        // Nothing that follows a map's features changes how they are read.
        let is_in_map =
            || object.0.last().is_some_and(|(key, _)| key == "features" || key == "elements");
        if matches!(len, Err(Fault::Unfinished)) && rest.len() < STREAMED_BYTES && !is_in_map() {
            return Ok(Action::Fail(Fault::Unfinished));
        }

        let examined = self.objects.examine(&object, inside.is_none(), wanted)?;
        // One bad feature must not cost all the others, nor a cut the records before it.
        let list = examined.list.as_ref().filter(|list| match len {
            Err(Fault::CutOff) => list.has_usual_key || text.offset_of(text.at) == 0,
            Err(Fault::Invalid(..)) => object.get("features").is_some(),
            _ => true,
        });
        let len = match (list, len) {
            (Some(list), _) => {
                return Ok(Action::Enter { offset: offset_in(rest, list.text), depth: list.depth });
            }
            (None, Err(fault)) => return Ok(Action::Fail(fault)),
            (None, Ok(len)) => len,
        };
        if examined.is_notice {
            self.notices += 1;
            return Ok(Action::Skip(len));
        }
        values.json.push_str(&rest[..len]);
        values.own_start = object.own().map_or(0, |own| offset_in(rest, own));
        match &mut self.scouted {
            Some(best) => *best = best.iter().copied().chain(examined.main).min(),
            None => self.objects.fill(&object, &examined, values, wanted)?,
        }
        let is_held = wanted.content == Content::Places
            && self.scouted.is_none()
            && self.ways.hold(&object, values, text);
        Ok(if is_held { Action::Skip(len) } else { Action::Take(len) })
    }
}
