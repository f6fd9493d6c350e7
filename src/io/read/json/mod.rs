//! JSON Lines, JSON arrays, GeoJSON, and the pages of APIs.

mod flatten;
mod overpass;
mod scanner;
mod unnest;
mod value;
mod wrapper;

use flatten::Flattener;
use hashbrown::HashMap;
use overpass::HeldWays;
pub(super) use scanner::is_json;
use scanner::{JsonFault, JsonScanner, RepairedText};
use value::value_len;
pub(in crate::io) use value::{JsonObject, items, offset_in, plain};
use wrapper::ObjectSummary;

use super::{
    content::{Content, ReadSpec, Role},
    geometry::check_crs,
    limits::{MAX_FEATURE_BYTES, MIB},
    record::{CUT_OFF, RawRecord},
    schema::{Rank, Schema},
    services::Service,
    source::TextWindow,
};
use crate::Result;

/// An object that grows past this is not held whole: the records in its list are streamed. A page
/// of Twitter's API is smaller, and must be held whole because it names its authors last.
const STREAMED_BYTES: usize = 8 * MIB;
/// How far to look for the main column, which notices and empty records can come before.
const PREVIEW_RECORDS: usize = 1000;
const PREVIEW_BYTES: usize = 16 * MIB;
const NO_OBJECT: &str = "it is not a JSON object";

#[derive(Default)]
pub(super) struct JsonParser {
    /// Whether the file is GeoJSON.
    pub has_features: bool,
    /// The offset in the file up to which tables and threads were rewritten with a line for each row.
    pub rewritten: u64,
    /// The number of error pages and notices that were passed over.
    pub notices: u64,
    scanner: JsonScanner,
    repaired: RepairedText,
    flattener: Flattener,
    ways: HeldWays,
    /// Inside a page of Twitter's API v2, the logins by user id.
    logins: Option<HashMap<String, String>>,
    /// Whether this parser only previews the file, and so needs no values.
    is_preview: bool,
    /// In a preview, the best rank of a main column so far.
    best_main: Option<Rank>,
    /// After a wrapper's list of records, the key whose value comes next.
    wrapper_key: Option<String>,
}

/// What to do with the value that the scanner has found.
enum JsonStep {
    /// Try it again in a repaired copy of the text.
    Repair,
    /// Go into its list of records, as in [`JsonScanner::enter`].
    Enter(usize, usize),
    /// Put these lines in the place of so many bytes.
    Rewrite(usize, String),
    /// Wait for the rest of a table that is written column by column.
    AwaitTable,
    /// Move past a record of this length.
    Take(usize),
    /// Move past so many bytes, which are no record.
    Skip(usize),
    Fail(JsonFault),
}

impl JsonParser {
    /// Previews the first records to find the main column, and then goes back to the start.
    pub fn open(text: &mut TextWindow, spec: &ReadSpec) -> Result<(Self, Schema)> {
        let (content, plain) = (spec.content, Rank::plain(spec.content.main()));
        if content == Content::Shapes {
            super::areas::rewrite(text)?;
        }
        let mut preview = Self { is_preview: true, ..Self::default() };
        let (mut schema, mut record) = (Schema::empty(spec), RawRecord::default());
        let (mut records, mut first_fault, mut has_nodes) = (0, None, false);
        while records < PREVIEW_RECORDS && text.at < PREVIEW_BYTES {
            let best = preview.best_main;
            if best.is_some_and(|best| best <= plain) {
                break;
            }
            // A better column is worth waiting for only in a list of names, which is read to its end
            // before anything is answered.
            let may_wait = !text.has_ended && (best.is_none() || content.lists_places());
            let goes_on = match preview.next(text, &mut record, &mut schema) {
                Ok(true) => {
                    if best.is_none() && !record.json.is_empty() {
                        schema.names =
                            properties(&record).0.into_iter().map(|it| it.0.into()).collect();
                    }
                    records += 1;
                    has_nodes |= JsonObject::of(&record.json).is_a("node");
                    first_fault = first_fault.or(record.fault.take().map(|it| (record.start, it)));
                    Ok(true)
                }
                Ok(false) if may_wait => text.grow().map(|()| true),
                other => other,
            };
            // Once there is a main column, an error is left for when its record is read.
            if !goes_on.or_else(|error| best.map(|_| false).ok_or(error))? {
                break;
            }
        }
        // Most features of a map, and most nodes of Overpass, have no name, so the first ones prove nothing.
        let may_lack_main = ((preview.has_features || has_nodes) && content.lists_places())
            || (content == Content::Shapes && first_fault.is_none());
        if preview.best_main.is_none() && !may_lack_main {
            return Err(match first_fault {
                Some((start, fault)) if schema.names.is_empty() => {
                    text.error_at(start, format!("invalid JSON: {fault}"))
                }
                None if records == 0 => text.error("the file has no records"),
                _ => text.error(schema.lacks(content.main())),
            });
        }
        let Self { has_features, rewritten, .. } = preview;
        let mut parser = Self { has_features, rewritten, ..Self::default() };
        parser.flattener.main_rank = Some(preview.best_main.map_or(plain, |best| best.max(plain)));
        text.at = 0;
        Ok((parser, schema))
    }

    /// Whether the records have a place for a position, though none may have used it.
    pub fn may_have_positions(&self) -> bool {
        self.has_features || self.flattener.has_empty_position || self.ways.has_any()
    }

    /// Reads the next record. Returns false if no whole one has arrived.
    pub fn next(
        &mut self,
        text: &mut TextWindow,
        record: &mut RawRecord,
        schema: &mut Schema,
    ) -> Result<bool> {
        let must_be_whole = schema.spec.content.lists_places();
        while self.scanner.seek(text)? {
            record.reset(text.at);
            match self.examine(text, record, schema).map_err(|why| text.error_at(text.at, why))? {
                JsonStep::Repair => self.repaired = RepairedText::new(text),
                JsonStep::Enter(offset, objects) => self.scanner.enter(text, offset, objects)?,
                JsonStep::Rewrite(len, lines) => {
                    text.window.replace_range(text.at..text.at + len, lines.trim_end());
                    self.rewritten = text.offset_of(text.at + lines.trim_end().len());
                    self.repaired = RepairedText::default();
                }
                JsonStep::AwaitTable => {
                    text.max_record_bytes = MAX_FEATURE_BYTES;
                    return Ok(false);
                }
                JsonStep::Skip(len) => self.scanner.pass(text, len)?,
                JsonStep::Take(len) => return self.scanner.pass(text, len).map(|()| true),
                JsonStep::Fail(JsonFault::Unfinished) => return Ok(false),
                JsonStep::Fail(JsonFault::CutOff)
                    if must_be_whole && self.scanner.innermost().is_some() =>
                {
                    break;
                }
                JsonStep::Fail(fault) => {
                    self.scanner.abandon(text, &fault)?;
                    record.fault = Some(fault.into_message());
                    return Ok(true);
                }
            }
        }
        record.reset(text.at);
        record.fault = (text.has_ended && self.scanner.take_cut()).then(|| CUT_OFF.to_owned());
        // What a map or gazetteer has lost cannot be counted, and would not be missed.
        if must_be_whole && record.fault.is_some() {
            return Err(text.error_at(text.at, "the file is cut off: it ends inside its list"));
        }
        Ok(record.fault.is_some() || (text.has_ended && self.ways.release(record)))
    }

    /// Parses the next value, and fills `record` if it is one. An error refuses the whole file.
    fn examine(
        &mut self,
        text: &TextWindow,
        record: &mut RawRecord,
        schema: &mut Schema,
    ) -> Result<JsonStep, String> {
        let (repaired, inside) = (self.repaired.rest_of(text), self.scanner.innermost());
        let (rest, spec) = (repaired.unwrap_or(text.rest()), &schema.spec);
        let is_object = rest.starts_with('{') && inside != Some('}');
        let (object, len) = if is_object {
            JsonObject::parse(rest)
        } else {
            (JsonObject::default(), value_len(rest))
        };
        let len = match len {
            Err(error) if !error.is_eof() && repaired.is_none() => return Ok(JsonStep::Repair),
            len => len.map_err(|error| JsonFault::of(&error, rest, text.has_ended)),
        };
        if !is_object {
            return Ok(match (len, inside) {
                (Err(fault), _) => JsonStep::Fail(fault),
                // More digits of a number may follow.
                (Ok(len), _) if len == rest.len() && !text.has_ended => {
                    JsonStep::Fail(JsonFault::Unfinished)
                }
                (Ok(_), None) => JsonStep::Fail(JsonFault::Invalid(0, NO_OBJECT.into())),
                (Ok(len), Some(']')) => {
                    record.fault = Some(NO_OBJECT.into());
                    JsonStep::Take(len)
                }
                // This is a key or value of a wrapper, after its list of records.
                (Ok(len), Some(_)) => {
                    match self.wrapper_key.take() {
                        Some(key) => check_wrapper_member(&key, &rest[..len], spec)?,
                        None => self.wrapper_key = Some(plain(&rest[..len]).into_owned()),
                    }
                    JsonStep::Skip(len)
                }
            });
        }
        let may_rewrite = !self.has_features && text.offset_of(text.at) >= self.rewritten;
        let is_table = may_rewrite && inside.is_none() && unnest::is_table(&object, spec.content);
        let lines = match len {
            Err(JsonFault::Unfinished) if is_table => return Ok(JsonStep::AwaitTable),
            Ok(_) if is_table => unnest::table(&object, spec.content)?,
            Ok(_) if may_rewrite => unnest::thread(&object)?,
            _ => None,
        };
        if let (Some(lines), Ok(len)) = (lines, &len) {
            return Ok(JsonStep::Rewrite(*len, lines));
        }
        // A map need not be waited for, as nothing after its features changes how they are read.
        let is_in_map =
            || object.0.last().is_some_and(|(key, _)| key == "features" || key == "elements");
        if matches!(len, Err(JsonFault::Unfinished)) && rest.len() < STREAMED_BYTES && !is_in_map()
        {
            return Ok(JsonStep::Fail(JsonFault::Unfinished));
        }

        let is_feature = object.is_a("Feature");
        self.has_features |= is_feature || object.is_a("FeatureCollection");
        if let Some(crs) = object.get("crs").filter(|crs| is_feature && value_len(crs).is_ok()) {
            check_wrapper_member("crs", crs, spec)?;
        }
        if inside.is_none() || object.get("data").is_some() {
            self.logins = twitter_logins(&object);
        }
        let service =
            if self.logins.is_some() { Service::called("Twitter") } else { service_of(&object) };
        let (cells, main) = (self.flattener.cells(&object, service, spec), spec.content.main());
        let summary = ObjectSummary::of(&object, &cells, service, main);
        let list = summary.records(&object, |item| {
            let service = service_of(item);
            ObjectSummary::of(item, &self.flattener.cells(item, service, spec), service, main)
        })?;
        // A broken wrapper is still entered where that saves its whole records.
        let list = list.filter(|list| match len {
            Err(JsonFault::CutOff) => list.has_usual_key || text.offset_of(text.at) == 0,
            Err(JsonFault::Invalid(..)) => object.get("features").is_some(),
            _ => true,
        });
        let len = match (list, len) {
            (Some(list), _) => {
                let offset = offset_in(rest, list.text);
                let mut before =
                    object.0.iter().filter(|it| offset_in(rest, it.1) + it.1.len() < offset);
                before.try_for_each(|(key, value)| check_wrapper_member(key, value, spec))?;
                return Ok(JsonStep::Enter(offset, list.depth));
            }
            (None, Err(fault)) => return Ok(JsonStep::Fail(fault)),
            (None, Ok(len)) => len,
        };
        if summary.is_notice(&object) {
            self.notices += 1;
            return Ok(JsonStep::Skip(len));
        }

        record.json.push_str(&rest[..len]);
        record.properties_start = object.properties().map_or(0, |it| offset_in(rest, it));
        if self.is_preview {
            self.best_main = self.best_main.into_iter().chain(summary.main).min();
            return Ok(JsonStep::Take(len));
        }
        self.flattener.fill(&object, &cells, record, schema)?;
        service.decode(record, &schema.spec.options);
        let login = self.logins.as_ref().and_then(|logins| logins.get(&record[Role::Author]));
        if let Some(login) = login.filter(|_| schema.spec.options.author_column.is_none()) {
            record[Role::Author].clone_from(login);
        }
        let is_held =
            schema.spec.content == Content::Places && self.ways.hold(&object, record, text);
        Ok(if is_held { JsonStep::Skip(len) } else { JsonStep::Take(len) })
    }
}

/// Fails if what stands beside a list of records says that they cannot be trusted.
fn check_wrapper_member(key: &str, value: &str, spec: &ReadSpec) -> Result<(), String> {
    const OVER_LIMIT: &str = "the reply is incomplete: ArcGIS says `exceededTransferLimit`; fetch all \
        its pages as one file, as `ogr2ogr out.geojson URL` does";
    match key {
        // The first is GeoJSON's of 2008, and the second Esri's.
        "crs" | "spatialReference" if spec.content.has_positions() => check_crs(value),
        "exceededTransferLimit" if value == "true" => Err(OVER_LIMIT.into()),
        "properties" if JsonObject::of(value).get("exceededTransferLimit") == Some("true") => {
            Err(OVER_LIMIT.into())
        }
        "remark" if value.contains("runtime error") => Err(format!(
            "the reply is incomplete: Overpass says {value}; ask for less, or allow it more"
        )),
        _ => Ok(()),
    }
}

/// The members of a JSON record, or those of its properties if it has any.
pub(super) fn properties(record: &RawRecord) -> JsonObject<'_> {
    JsonObject::of(&record.json[record.properties_start..])
}

/// The service that a record is from, by its own keys or those inside its wrapper.
fn service_of(object: &JsonObject<'_>) -> &'static Service {
    if object.is_a("Feature") {
        return Service::called("");
    }
    let wrapped = object.0.iter().find(|(key, value)| {
        matches!(&**key, "post" | "tweet" | "photo" | "data" | "_source") && value.starts_with('{')
    });
    let inner = wrapped.map(|(_, value)| JsonObject::of(value)).unwrap_or_default();
    let has_key = |key: &str| object.get(key).or_else(|| inner.get(key)).is_some();
    Service::of(has_key, |path| object.at(path).is_some())
}

/// If this is a page of Twitter's API v2, the logins by user id, which it lists beside its tweets.
fn twitter_logins(page: &JsonObject<'_>) -> Option<HashMap<String, String>> {
    page.get("data")?;
    let users = page.at("includes.users").or(page.at("meta.result_count").map(|_| "[]"))?;
    let logins = items(users).map(JsonObject::of).filter_map(|user| {
        Some((plain(user.get("id")?).into_owned(), plain(user.get("username")?).into_owned()))
    });
    Some(logins.collect())
}
