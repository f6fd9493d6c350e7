//! One input file: its records, and what each means as a row.

mod position;

use super::{
    Account, Content, Flaw, Row,
    columns::{self, Claim, Role, Wanted},
    json::{self, Json},
    limits::{MAX_FIELD_BYTES, MIB},
    memory::Memory,
    source::Text,
    table::Table,
    values::{Found, ITEM_END, Values},
};
use crate::{Gazetteer, LatLon, Result, geo::Shape};

pub(super) enum Records {
    Table(Box<Table>),
    Json(Box<Json>),
    Memory(Box<Memory>),
}

pub(in crate::io) struct InputFile {
    pub text: Text,
    pub values: Values,
    pub(super) records: Records,
    pub(super) wanted: Wanted,
    /// The latest row's geometry, where it has one.
    pub(super) shape: Option<Shape>,
    location: Option<LatLon>,
    account: Account,
}

impl InputFile {
    pub(super) fn open(mut text: Text, wanted: &Wanted) -> Result<Self> {
        let options = &wanted.options;
        let may_be_json =
            !options.no_header && options.delimiter.is_none() && options.layout.is_none();
        let is_json = |text: &Text| {
            if may_be_json {
                json::is_json(text.rest())
            } else {
                text.rest().chars().next().map(|_| false)
            }
        };
        while !text.has_ended && is_json(&text).is_none() {
            text.grow()?;
        }
        let records =
            match is_json(&text).unwrap_or(text.rest().trim_start().starts_with(['{', '['])) {
                _ if text.rest().is_empty() => return Err(text.error("the file is empty")),
                true => Records::Json(Box::new(Json::open(&mut text, wanted)?)),
                false => Records::Table(Box::new(Table::open(&mut text, wanted)?)),
            };
        text.is_pinned = false;
        Ok(Self::new(text, records, wanted))
    }

    pub(super) fn new(text: Text, records: Records, wanted: &Wanted) -> Self {
        let mut account = Account::new(wanted.content);
        account.files.push(text.name.clone());
        account.counts_rows = text.counts_rows;
        account.has_separator = wanted.options.tag_separator.is_some();
        let (values, shape, location) = Default::default();
        Self { text, values, records, wanted: wanted.clone(), shape, location, account }
    }

    /// Moves to the next row that is to be handed out. Returns false at the end, and where it
    /// would have to wait for input and may not.
    #[inline]
    pub(super) fn advance(&mut self, may_wait: bool) -> Result<bool> {
        loop {
            let found = match &mut self.records {
                Records::Table(table) => {
                    table.next(&mut self.text, &mut self.values, &self.wanted)?
                }
                Records::Json(json) => json.next(&mut self.text, &mut self.values, &self.wanted)?,
                Records::Memory(table) => {
                    table.next(&mut self.text, &mut self.values, &self.wanted)
                }
            };
            if found == Found::Record {
                let is_usable = self.interpret()?;
                self.account.read += 1;
                self.account.used += u64::from(is_usable);
                self.account.authored +=
                    u64::from(is_usable && !self.values[Role::Author].is_empty());
                if is_usable || self.wanted.content.keeps_every_row() {
                    return Ok(true);
                }
            } else if self.text.has_ended || !may_wait {
                return Ok(false);
            } else {
                self.text.grow()?;
            }
        }
    }

    /// Checks the record's values, and counts its flaw if it has one.
    #[inline]
    fn interpret(&mut self) -> Result<bool> {
        let (content, values) = (self.wanted.content, &mut self.values);
        self.location = None;
        let mut used = content.required().iter().chain(content.optional());
        if let Some(role) = used.find(|&&role| values[role].len() > MAX_FIELD_BYTES) {
            let (noun, limit) = (role.noun(), MAX_FIELD_BYTES / MIB);
            let reason = format!("the {noun} field is longer than the limit of {limit} MiB");
            return Err(self.text.error_at(values.start, reason));
        }
        let is_untranslated =
            || values[Role::Language].is_empty() || values[Role::Translation].is_empty();
        let flaw = match content {
            _ if values.fault.is_some() => Some(Flaw::Broken),
            Content::Shapes => return self.read_shape(),
            _ if values[content.main()].is_empty() => Some(Flaw::Empty),
            Content::Gazetteer if is_untranslated() => Some(Flaw::NoTranslation),
            Content::Places if values[Role::Name].len() > Gazetteer::MAX_NAME_BYTES => {
                Some(Flaw::LongName)
            }
            _ => None,
        };
        if let Some(flaw) = flaw {
            values[content.main()].clear();
            self.account.count(flaw, false, || {
                (values.line(&self.text), values.fault.clone().unwrap_or_default())
            });
            // A place may have its name only under `name:xx`, and then still needs its position.
            let may_have_name = values.json.contains("\"name:") || !values[Role::Lat].is_empty();
            if content == Content::Names && flaw == Flaw::Empty && may_have_name {
                self.read_position()?;
            }
            return Ok(false);
        }
        if content == Content::Photos && !self.account.has_separator {
            let tags = &values[Role::Tags];
            self.account.has_separator = tags.contains(['|', ITEM_END]);
            let likely = [';', ',', ' '].into_iter().find(|&separator| tags.contains(separator));
            self.account.likely_separator = self.account.likely_separator.or(likely);
        }
        if content.has_positions() {
            self.read_position()?;
        }
        Ok(self.location.is_some() || !content.needs_position())
    }

    /// The current row, given the number of rows in earlier files.
    #[inline]
    pub(super) fn row(&self, rows_before: u64) -> Row<'_> {
        let value = |role| self.values[role].as_str();
        let if_any = |role| Some(value(role)).filter(|value| !value.is_empty());
        Row {
            number: rows_before + self.account.read,
            id: if_any(Role::Id)
                .or_else(|| self.taken().iter().any(|claim| claim.role == Role::Id).then_some("")),
            author: if_any(Role::Author),
            location: self.location,
            text: match self.wanted.content {
                Content::Texts => value(Role::Text),
                content if content.lists_places() => value(Role::Name),
                _ => value(Role::Text).trim_start(),
            },
            parent: if_any(Role::Parent),
            language: value(Role::Language),
            translation: value(Role::Translation),
            file: self,
        }
    }

    pub(super) fn field_names(&self) -> &[String] {
        match &self.records {
            Records::Table(table) => &table.names,
            Records::Json(json) => &json.keys,
            Records::Memory(table) => &table.names,
        }
    }

    pub(super) fn is_geojson(&self) -> bool {
        matches!(&self.records, Records::Json(json) if json.objects.has_features)
    }

    pub(super) fn account(&self) -> Account {
        let mut account = self.account.clone();
        match &self.records {
            Records::Table(table) => account
                .choices
                .extend(table.header_line.map(|line| format!("line {line} as the header"))),
            Records::Json(json) => account.notices = json.notices,
            Records::Memory(_) => {}
        }
        account.choices.extend(columns::describe(self.taken()));
        account
    }

    /// Fails if a column never turned up, which for JSON is known only at the end.
    pub(super) fn check_columns(&self) -> Result<()> {
        let has_geometry = matches!(&self.records, Records::Json(json) if json.may_have_positions())
            && !self.wanted.requests_position();
        let checked = columns::check(self.taken(), has_geometry, &self.wanted, self.field_names());
        checked.or_else(
            |reason| if self.account.read == 0 { Ok(()) } else { Err(self.text.error(reason)) },
        )
    }

    #[inline]
    fn taken(&self) -> &[Claim] {
        match &self.records {
            Records::Table(table) => &table.taken,
            Records::Json(json) => &json.objects.flattener.taken,
            Records::Memory(table) => &table.taken,
        }
    }
}
