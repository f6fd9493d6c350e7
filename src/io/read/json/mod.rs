//! JSON Lines, JSON arrays, GeoJSON, and the pages of APIs.

mod cursor;
mod flatten;
mod members;
mod scout;
mod wrapper;

use cursor::Cursor;
pub(super) use cursor::is_json;
use flatten::Flattener;
use hashbrown::HashMap;
pub(in crate::io) use members::{Members, items, offset_in, plain};
use serde_json::value::RawValue;
use wrapper::Signs;

use super::{
    columns::{Claim, Rank, Role, Wanted},
    limits::MIB,
    position::geometry::check_crs,
    services::{Service, twitter},
    source::Text,
    values::{CUT_OFF, Found, Values},
};
use crate::Result;

/// An object that grows past this is not held whole: the records in its list are streamed. A page
/// of Twitter's API is smaller, and names its authors after its tweets.
const STREAMED_BYTES: usize = 8 * MIB;
const CRS_KEYS: [&str; 2] = ["crs", "spatialReference"];

pub(super) struct Json {
    /// The keys of the first record that has the main column.
    pub keys: Vec<String>,
    /// Whether the file is GeoJSON.
    pub has_features: bool,
    /// The error pages and notices that were passed over.
    pub notices: u64,
    cursor: Cursor,
    flattener: Flattener,
    /// The rank of the latest record's main column.
    main_rank: Option<Rank>,
    is_scouting: bool,
    /// The text up to an offset in the file, as [`cursor::mend`] left it.
    mended: (String, u64),
    /// The logins by user id, inside a page of Twitter's API v2.
    logins: Option<HashMap<String, String>>,
    /// Whether the next value is the `crs` of the list before it.
    expects_crs: bool,
}

/// What to do with the value at the cursor.
enum Action {
    Wait,
    Mend,
    Enter {
        offset: usize,
        depth: usize,
    },
    /// Moves past so many bytes, which are a record or not.
    Pass(usize, bool),
    /// Gives it up for a fault at this offset.
    Abandon(usize, String),
}

impl Json {
    pub fn taken(&self) -> &[Claim] {
        &self.flattener.taken
    }

    pub fn next(&mut self, text: &mut Text, values: &mut Values, wanted: &Wanted) -> Result<Found> {
        loop {
            let has_value = self.cursor.seek(text)?;
            values.reset(text.at);
            self.main_rank = None;
            if !has_value {
                values.fault =
                    (text.has_ended && self.cursor.take_cut()).then(|| CUT_OFF.to_owned());
                return Ok(if values.fault.is_some() { Found::Record } else { Found::Nothing });
            }
            match self
                .examine(text, values, wanted)
                .map_err(|reason| text.error_at(text.at, reason))?
            {
                Action::Wait => return Ok(Found::Nothing),
                Action::Mend => {
                    self.mended = (cursor::mend(text.rest()), text.offset_of(text.window.len()))
                }
                Action::Enter { offset, depth } => self.cursor.enter(text, offset, depth)?,
                Action::Pass(len, false) => self.cursor.pass(text, len)?,
                Action::Pass(len, true) => {
                    return self.cursor.pass(text, len).map(|()| Found::Record);
                }
                Action::Abandon(offset, fault) => {
                    if !self.cursor.abandon() && fault != CUT_OFF {
                        return Err(
                            text.error_at(text.at + offset, format!("invalid JSON: {fault}"))
                        );
                    }
                    values.fault = Some(fault);
                    return Ok(Found::Record);
                }
            }
        }
    }

    fn examine(
        &mut self,
        text: &Text,
        values: &mut Values,
        wanted: &Wanted,
    ) -> Result<Action, String> {
        let (mended, mended_end) = &self.mended;
        let mended =
            mended.len().checked_sub(text.rest().len()).and_then(|start| mended.get(start..));
        let mended = mended.filter(|_| *mended_end == text.offset_of(text.window.len()));
        let (rest, innermost) = (mended.unwrap_or(text.rest()), self.cursor.innermost());

        let is_object = rest.starts_with('{') && innermost != Some('}');
        let (object, len) =
            if is_object { Members::parse(rest) } else { (Members::default(), value_len(rest)) };
        let failure = match &len {
            Err(error) if !error.is_eof() && mended.is_none() => return Ok(Action::Mend),
            Err(error) => Some(failure(error, rest, text.has_ended)),
            // A number may go on.
            Ok(len) if !is_object && *len == rest.len() && !text.has_ended => Some(Action::Wait),
            Ok(_) if !is_object && innermost.is_none() => {
                Some(Action::Abandon(0, NO_OBJECT.into()))
            }
            Ok(_) => None,
        };
        let len = match failure {
            Some(Action::Wait) if rest.len() < STREAMED_BYTES => return Ok(Action::Wait),
            Some(failure) if !is_object => return Ok(failure),
            _ => len.unwrap_or_default(),
        };
        if innermost == Some('}') {
            if std::mem::replace(&mut self.expects_crs, CRS_KEYS.contains(&&*plain(&rest[..len])))
                && wanted.content.has_positions()
            {
                check_crs(&rest[..len])?;
            }
            return Ok(Action::Pass(len, false));
        } else if !is_object {
            values.fault = Some(NO_OBJECT.into());
            return Ok(Action::Pass(len, true));
        }

        let is_geojson = object.is_a("Feature") || object.is_a("FeatureCollection");
        self.has_features |= is_geojson;
        if wanted.content.has_positions()
            && (is_geojson || object.get("features").is_some())
            && failure.as_ref().is_none_or(|_| object.get("features").is_some())
        {
            CRS_KEYS.iter().filter_map(|key| object.get(key)).try_for_each(check_crs)?;
        }
        if innermost.is_none() || object.get("data").is_some() {
            self.logins = twitter::logins_of_page(&object);
        }
        let service = if self.logins.is_some() { &twitter::TWITTER } else { service_of(&object) };
        let (flattener, main) = (&mut self.flattener, wanted.content.main());
        let cells = flattener.cells(&object, service, wanted);
        let signs = Signs::of(&object, &cells, main);
        let list = signs.records(&object, |item| {
            Signs::of(item, &flattener.cells(item, service_of(item), wanted), main)
        })?;
        // One bad feature must not cost all the others, nor a cut the records before it.
        let list = list.filter(|list| match &failure {
            Some(Action::Abandon(_, fault)) if fault == CUT_OFF => {
                list.has_usual_key || text.offset_of(text.at) == 0
            }
            Some(Action::Abandon(..)) => object.get("features").is_some(),
            _ => true,
        });
        match (list, failure) {
            (Some(list), _) => {
                return Ok(Action::Enter { offset: offset_in(rest, list.text), depth: list.depth });
            }
            (None, Some(failure)) => return Ok(failure),
            (None, None) if signs.is_notice(&object) => {
                self.notices += 1;
                return Ok(Action::Pass(len, false));
            }
            (None, None) => self.main_rank = signs.main,
        }
        values.json.push_str(&rest[..len]);
        if !self.is_scouting {
            flattener.fill(&object, &cells, values, wanted)?;
            (service.mend)(values, &wanted.options);
            let login = self.logins.as_ref().and_then(|logins| logins.get(&values[Role::Author]));
            if let Some(login) = login.filter(|_| wanted.request(Role::Author).is_none()) {
                values[Role::Author].clone_from(login);
            }
        }
        Ok(Action::Pass(len, true))
    }
}

const NO_OBJECT: &str = "it is not a JSON object";

/// The service that a record is from, by its own keys or those inside its wrapper.
fn service_of(object: &Members<'_>) -> &'static Service {
    let wrapped = object.0.iter().find(|(key, value)| {
        matches!(&**key, "post" | "tweet" | "photo" | "data" | "_source") && value.starts_with('{')
    });
    let inner = wrapped.map(|(_, value)| Members::of(value)).unwrap_or_default();
    Service::of(|key| object.get(key).or_else(|| inner.get(key)).is_some())
}

fn value_len(text: &str) -> serde_json::Result<usize> {
    let value: &RawValue =
        serde::Deserialize::deserialize(&mut serde_json::Deserializer::from_str(text))?;
    Ok(offset_in(text, value.get()) + value.get().len())
}

/// What a parser's error in `text` calls for. A word at the very end may yet turn out right.
fn failure(error: &serde_json::Error, text: &str, has_ended: bool) -> Action {
    const LONGEST_WORD: usize = 100;
    let lines_before: usize = text.split_inclusive('\n').take(error.line() - 1).map(str::len).sum();
    let offset = (lines_before + error.column()).saturating_sub(1).min(text.len());
    let after = &text.as_bytes()[offset..];
    if !has_ended && (error.is_eof() || (after.len() < LONGEST_WORD && !after.contains(&b'\n'))) {
        return Action::Wait;
    }
    // The parser counts lines from the start of the record, which would mislead.
    let message = error.to_string();
    let fault = if error.is_eof() {
        CUT_OFF
    } else {
        message.split(" at line ").next().unwrap_or_default()
    };
    Action::Abandon(offset, fault.to_owned())
}
