//! One input file: takes records from the parser of its layout, checks them, and counts their flaws.

use std::{
    borrow::Cow,
    io::{self, BufRead, Read},
};

use super::{
    account::{Account, Flaw},
    content::{Content, ReadSpec, Role},
    geometry,
    json::{self, JsonParser},
    limits::{MAX_FIELD_BYTES, MIB},
    position::RawPosition,
    record::{Field, ITEM_END, RawRecord},
    schema::Schema,
    services::Service,
    source::{TextWindow, refusal_of_format, unpacked},
    strings::excerpts,
    table::{SAMPLED_LINES, TableParser},
};
use crate::{Error, Gazetteer, LatLon, Result, geo::Shape};

/// A table in memory, for [`Reader::of_columns`](super::Reader::of_columns).
///
/// ```
/// use geolect::io::{Columns, Content, ReadOptions, Reader};
///
/// struct Posts(Vec<[&'static str; 3]>);
///
/// impl Columns for Posts {
///     fn names(&self) -> Vec<String> {
///         ["Caption", "Y", "X"].map(String::from).into()
///     }
///     fn rows(&self) -> usize {
///         self.0.len()
///     }
///     fn cell(&self, column: usize, row: usize) -> &str {
///         self.0[row][column]
///     }
/// }
///
/// let table = Posts(vec![["Sunset on the pier", "50.8159", "-0.1372"]]);
/// let mut reader = Reader::of_columns("posts", table, Content::Posts, &ReadOptions::default())?;
/// assert_eq!(reader.posts()?[0].location.lat(), 50.8159);
/// # Ok::<(), geolect::Error>(())
/// ```
pub trait Columns: Send {
    /// The columns' headings.
    fn names(&self) -> Vec<String>;

    /// The number of rows.
    fn rows(&self) -> usize;

    /// A cell as a CSV file would have it: empty for no value, a list as JSON, and a shape as WKT or
    /// GeoJSON. Both numbers are from 0. A column is asked for only if it may be used.
    fn cell(&self, column: usize, row: usize) -> &str;

    /// What messages call a row. By default they count from 1.
    fn number(&self, row: usize) -> u64 {
        row as u64 + 1
    }
}

pub(super) enum RecordParser {
    Table(TableParser),
    Json(Box<JsonParser>),
    Memory(Box<dyn Columns>),
}

pub(in crate::io) struct InputFile {
    /// It is empty for a table in memory.
    pub text: TextWindow,
    pub record: RawRecord,
    pub(super) parser: RecordParser,
    pub(super) schema: Schema,
    /// The latest row's geometry and position, if it has them.
    pub(super) shape: Option<Shape>,
    pub(super) location: Option<LatLon>,
    pub(super) account: Account,
}

impl InputFile {
    /// Detects the layout and the columns.
    pub(super) fn open(
        name: String,
        input: impl Read + Send + 'static,
        spec: &ReadSpec,
    ) -> Result<Self> {
        let failed = |cause| Error::io(name.as_ref(), cause);
        let mut bytes = unpacked(input).map_err(failed)?;
        let start = bytes.fill_buf().map_err(failed)?;
        #[cfg(feature = "xlsx")]
        if start.starts_with(b"PK\x03\x04") {
            let refused = |reason| Error::Input { file: name.clone(), line: None, reason };
            let mut sheet =
                super::workbook::Sheet::read(bytes).map_err(|it| refused(it.to_string()))?;
            let (name, schema) = (format!("{name}, sheet {:?}", sheet.name), sheet.detect(spec));
            return Self::in_memory(name, Box::new(sheet), schema, spec);
        }
        let format = refusal_of_format(start);
        let (mut text, options) = (TextWindow::new(name, bytes, spec), &spec.options);
        if let Some(format) = format {
            return Err(text.error(format!("this is {format}")));
        }
        let is_table = options.no_header || options.delimiter.is_some() || options.layout.is_some();
        let is_json = loop {
            let start = text.rest();
            match if is_table { start.chars().next().map(|_| false) } else { json::is_json(start) }
            {
                Some(is_json) => break is_json,
                None if !text.has_ended => text.grow()?,
                None if start.is_empty() => return Err(text.error("the file is empty")),
                None => break start.trim_start().starts_with(['{', '[']),
            }
        };
        let (parser, schema) = if is_json {
            JsonParser::open(&mut text, spec)
                .map(|it| (RecordParser::Json(Box::new(it.0)), it.1))?
        } else {
            TableParser::open(&mut text, spec).map(|it| (RecordParser::Table(it.0), it.1))?
        };
        text.keeps_start = false;
        Ok(Self::new(text, parser, schema))
    }

    pub(super) fn of_columns(
        name: String,
        table: Box<dyn Columns>,
        spec: &ReadSpec,
    ) -> Result<Self> {
        let (names, cells) = (table.names(), &*table);
        let service = Service::of_header(&names);
        let sample =
            |index| (0..cells.rows().min(SAMPLED_LINES)).map(move |row| cells.cell(index, row));
        let schema = Schema::of_table(names, service, spec, sample);
        Self::in_memory(name, table, schema, spec)
    }

    fn in_memory(
        name: String,
        table: Box<dyn Columns>,
        schema: Result<Schema, String>,
        spec: &ReadSpec,
    ) -> Result<Self> {
        let text = TextWindow::new(name, Box::new(io::empty()), spec);
        let schema = schema.map_err(|reason| text.error(reason))?;
        Ok(Self::new(text, RecordParser::Memory(table), schema))
    }

    fn new(text: TextWindow, parser: RecordParser, schema: Schema) -> Self {
        let mut account = Account::new(schema.spec.content);
        account.files.push(text.name.clone());
        account.unit = match &parser {
            RecordParser::Memory(_) => "row",
            RecordParser::Json(json) if json.rewritten > 0 => "row",
            _ => "line",
        };
        account.counts.has_tag_separator = schema.spec.options.tag_separator.is_some();
        let (record, shape, location) = Default::default();
        Self { text, record, parser, schema, shape, location, account }
    }

    /// Moves to the next row that is to be handed out. Returns false at the end of the file, or if it
    /// would have to wait for input and `may_wait` is false.
    #[inline]
    pub(super) fn advance(&mut self, may_wait: bool) -> Result<bool> {
        loop {
            if self.parse_record()? {
                let is_usable = self.check_record()?;
                let counts = &mut self.account.counts;
                counts.read += 1;
                counts.used += u64::from(is_usable);
                counts.with_author += u64::from(is_usable && !self.record[Role::Author].is_empty());
                if is_usable || self.schema.spec.content.keeps_every_row() {
                    return Ok(true);
                }
            } else if self.text.has_ended || !may_wait {
                return Ok(false);
            } else {
                self.text.grow()?;
            }
        }
    }

    /// Visits all of the latest row's values, with their names.
    pub(super) fn visit_fields<'a>(&'a self, mut visit: impl FnMut(Cow<'a, str>, Field<'a>)) {
        let names = self.schema.names.iter().enumerate();
        match &self.parser {
            RecordParser::Table(table) => {
                let line = &self.text.window[self.record.start..];
                let cells = names.map_while(|(index, name)| Some((name, table.cell(line, index)?)));
                cells.for_each(|(name, cell)| visit(name.into(), Field::Text(cell)));
            }
            RecordParser::Memory(table) => {
                let cell = |index| table.cell(index, self.account.read() as usize - 1).into();
                names.for_each(|(index, name)| visit(name.into(), Field::Text(cell(index))));
            }
            RecordParser::Json(_) => {
                for (key, value) in json::properties(&self.record).0 {
                    let text = value.starts_with('"').then(|| Field::Text(json::plain(value)));
                    visit(key, text.unwrap_or(Field::Json(value)));
                }
            }
        }
    }

    pub(super) fn is_geojson(&self) -> bool {
        matches!(&self.parser, RecordParser::Json(json) if json.has_features)
    }

    /// The account, with what the parser and the schema have to add to it.
    pub(super) fn full_account(&self) -> Account {
        let mut account = self.account.clone();
        account.choices = self.schema.choices();
        if let RecordParser::Json(json) = &self.parser {
            account.counts.notices = json.notices;
        }
        account
    }

    /// Fails if a column never turned up, which for JSON is known only at the end.
    pub(super) fn check_columns(&self) -> Result<()> {
        let has_geometry =
            matches!(&self.parser, RecordParser::Json(json) if json.may_have_positions());
        match self.schema.check(has_geometry && !self.schema.spec.names_position()) {
            Err(reason) if self.account.read() > 0 => Err(self.text.error(reason)),
            _ => Ok(()),
        }
    }

    /// An error about the latest row.
    #[cold]
    pub(super) fn error(&self, reason: String) -> Error {
        let (name, line) = (&self.text.name, self.record.line(&self.text));
        match self.account.unit {
            "line" => Error::Input { file: name.clone(), line: Some(line), reason },
            unit => Error::Input { file: format!("{name}, {unit} {line}"), line: None, reason },
        }
    }

    #[inline]
    fn parse_record(&mut self) -> Result<bool> {
        let Self { text, record, schema, .. } = self;
        match &mut self.parser {
            RecordParser::Table(table) => table.next(text, record, schema),
            RecordParser::Json(json) => json.next(text, record, schema),
            RecordParser::Memory(table) if self.account.read() >= table.rows() as u64 => Ok(false),
            RecordParser::Memory(table) => {
                let row = self.account.read() as usize;
                record.reset(0);
                record.line = Some(table.number(row));
                schema.columns.iter().for_each(|it| it.fill(record, table.cell(it.index, row)));
                schema.service.decode(record, &schema.spec.options);
                Ok(true)
            }
        }
    }

    /// Returns whether the record is usable, and counts its flaw if it has one.
    #[inline]
    fn check_record(&mut self) -> Result<bool> {
        let (content, record) = (self.schema.spec.content, &mut self.record);
        self.location = None;
        let mut used = content.required().iter().chain(content.optional());
        if let Some(role) = used.find(|&&role| record[role].len() > MAX_FIELD_BYTES) {
            let (noun, limit) = (role.noun(), MAX_FIELD_BYTES / MIB);
            let reason = format!("the {noun} field is longer than the limit of {limit} MiB");
            return Err(self.error(reason));
        }
        let is_untranslated =
            || record[Role::Language].is_empty() || record[Role::Translation].is_empty();
        let flaw = match content {
            _ if record.fault.is_some() => Some(Flaw::Broken),
            Content::Shapes => return self.read_shape(),
            _ if record[content.main()].is_empty() => Some(Flaw::Empty),
            Content::Gazetteer if is_untranslated() => Some(Flaw::NoTranslation),
            Content::Places if record[Role::Name].len() > Gazetteer::MAX_NAME_BYTES => {
                Some(Flaw::LongName)
            }
            _ => None,
        };
        if let Some(flaw) = flaw {
            record[content.main()].clear();
            self.account.count(flaw, false, || {
                (record.line(&self.text), record.fault.clone().unwrap_or_default())
            });
            // A place may have its name only under `name:xx`, and then still needs its position.
            let may_have_name = record.json.contains("\"name:") || !record[Role::Lat].is_empty();
            if content == Content::Names && flaw == Flaw::Empty && may_have_name {
                self.read_position()?;
            }
            return Ok(false);
        }
        if content == Content::Photos && !self.account.counts.has_tag_separator {
            let tags = &record[Role::Tags];
            self.account.counts.has_tag_separator = tags.contains(['|', ITEM_END]);
            let likely = [';', ',', ' '].into_iter().find(|&separator| tags.contains(separator));
            self.account.other_separator = self.account.other_separator.or(likely);
        }
        if content.has_positions() {
            self.read_position()?;
        }
        Ok(self.location.is_some() || !content.needs_position())
    }

    /// Sets the shape, or counts why there is none. A record may itself be a bare geometry.
    fn read_shape(&mut self) -> Result<bool> {
        let bare = geometry::parse(&self.record.json)
            .filter(|it| !it.as_ref().is_ok_and(Shape::is_points))
            .map(|it| it.map_or_else(RawPosition::Refused, RawPosition::Shape));
        let shape = match bare.unwrap_or_else(|| self.record.position()) {
            RawPosition::Refused(reason) => return Err(self.error(reason)),
            RawPosition::Shape(shape) => Some(shape),
            _ => None,
        };
        self.shape = shape.filter(|shape| !shape.is_points());
        match self.shape {
            Some(_) => self.account.counts.with_position += 1,
            None => self
                .account
                .count(Flaw::NoShape, false, || (self.record.line(&self.text), String::new())),
        }
        Ok(self.shape.is_some())
    }

    /// Sets the location, or counts why there is none. Fails if no position of the file can be trusted.
    #[inline]
    fn read_position(&mut self) -> Result<()> {
        let (content, record) = (self.schema.spec.content, &self.record);
        self.shape = None;
        let degrees = match record.position() {
            RawPosition::Degrees { lat, lon } => Ok([lon, lat]),
            RawPosition::Shape(shape) => {
                // A post or a photo needs a point.
                let is_allowed = content.lists_places() || shape.is_points();
                self.shape
                    .insert(shape)
                    .representative()
                    .filter(|_| is_allowed)
                    .ok_or(Flaw::NoPosition)
            }
            RawPosition::Missing => Err(Flaw::NoPosition),
            RawPosition::Unreadable => Err(Flaw::UnreadablePosition),
            RawPosition::Refused(reason) => return Err(self.error(reason)),
        };
        let checked = degrees.and_then(|[lon, lat]| match LatLon::new(lat, lon) {
            Ok(location) if location.is_null_island() => Err(Flaw::ZeroPosition),
            Ok(location) => Ok(location),
            Err(_) if LatLon::new(lon, lat).is_ok() => Err(Flaw::SwappedPosition),
            Err(_) => Err(Flaw::OutOfRange),
        });
        self.location = checked.ok();
        self.account.counts.with_position += u64::from(checked.is_ok());
        let Err(flaw) = checked else { return Ok(()) };
        let detail = || match degrees {
            Ok([lon, lat]) if flaw != Flaw::ZeroPosition => {
                format!("latitude {lat:?}, longitude {lon:?}")
            }
            Err(Flaw::UnreadablePosition) => {
                let roles = [Role::Point, Role::Lat, Role::NorthSouth, Role::Lon, Role::EastWest];
                excerpts(roles.iter().map(|&role| &record[role]).filter(|cell| !cell.is_empty()))
            }
            _ if record.json.contains("\"nodes\"") || record.json.contains("\"members\"") => {
                "ask Overpass for `out geom` or `out center`".into()
            }
            _ => String::new(),
        };
        self.account.count(flaw, !content.needs_position(), || (record.line(&self.text), detail()));
        Ok(())
    }
}
