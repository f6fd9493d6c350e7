//! One input file: its records, and what each means as a row.

mod position;
mod values;

use values::Values;

use super::{
    Account, Content, Flaw, Row,
    columns::{Columns, Role, Wanted, no_column},
    json::{self, Json},
    record::{Cell, LIST_SEPARATOR, Record},
    table::Table,
    text::{Step, Text, unless_starved},
    unpack::Bytes,
};
use crate::{LatLon, Result};

pub(super) const CUT_OFF: &str = "the file ends in the middle of it";

enum Records {
    Table(Box<Table>),
    Json(Box<Json>),
}

impl Records {
    #[inline]
    fn columns(&self) -> &Columns {
        match self {
            Self::Table(table) => &table.columns,
            Self::Json(json) => json.columns(),
        }
    }
}

pub(super) struct InputFile {
    pub text: Text,
    pub record: Record,
    wanted: Wanted,
    records: Records,
    account: Account,
    values: Values,
    location: Option<LatLon>,
}

impl InputFile {
    pub fn open(name: String, bytes: Bytes, wanted: &Wanted) -> Result<Self> {
        let options = &wanted.options;
        let mut account = Account::new(wanted.content);
        account.files.push(name.clone());
        account.has_separator = options.tag_separator.is_some();
        let mut text = Text::new(name, bytes, options.encoding, wanted.content.max_record_bytes());
        if unless_starved(text.byte(0))? == Some(None) {
            return Err(text.error("the file is empty"));
        }
        let is_table = options.no_header || options.delimiter.is_some() || options.layout.is_some();
        let json_start =
            if is_table { None } else { unless_starved(json::find_start(&mut text))?.flatten() };
        let records = match json_start {
            Some(start) => {
                text.at = start;
                Records::Json(Box::new(Json::open(&mut text, wanted)?))
            }
            None => Records::Table(Box::new(Table::open(&mut text, wanted)?)),
        };
        let (record, values) = Default::default();
        Ok(Self { text, record, wanted: wanted.clone(), records, account, values, location: None })
    }

    /// Moves to the next row that is to be handed out. Returns false at the end.
    #[inline]
    pub fn advance(&mut self) -> Step<bool> {
        loop {
            let has_record = match &mut self.records {
                Records::Table(table) => table.next(&mut self.text, &mut self.record)?,
                Records::Json(json) => json.next(&mut self.text, &mut self.record)?,
            };
            if !has_record {
                if !self.text.take_cut() {
                    return Ok(false);
                }
                self.record.reset(self.text.at);
                self.record.fault = Some(CUT_OFF.to_owned());
            }
            self.account.read += 1;
            let is_usable = self.interpret()?;
            self.account.used += u64::from(is_usable);
            if is_usable || self.wanted.content.keeps_every_row() {
                return Ok(true);
            }
        }
    }

    /// Picks the record's values, and counts its flaw if it has one.
    #[inline]
    fn interpret(&mut self) -> Result<bool> {
        let content = self.wanted.content;
        self.location = None;
        self.values
            .pick(&mut self.record, &self.text.window, self.records.columns(), content)
            .map_err(|reason| self.text.error_at(self.record.start, reason))?;
        let is_empty = |role| self.values.get(role).is_empty();
        let flaw = if self.record.fault.is_some() {
            Some(Flaw::Broken)
        } else if is_empty(content.main()) {
            Some(Flaw::Empty)
        } else {
            let is_incomplete = is_empty(Role::Language) || is_empty(Role::Translation);
            (content == Content::Gazetteer && is_incomplete).then_some(Flaw::NoTranslation)
        };
        if let Some(flaw) = flaw {
            self.values.clear(content.main());
            let detail = self.record.fault.take().unwrap_or_default();
            let line = || self.record.line.unwrap_or_else(|| self.text.line_of(self.record.start));
            self.account.count(flaw, false, || (line(), detail));
            return Ok(false);
        }
        if content == Content::Photos && !self.account.has_separator {
            self.look_for_separator();
        }
        if content.has_positions() {
            self.read_position()?;
        }
        Ok(content != Content::Posts || self.location.is_some())
    }

    fn look_for_separator(&mut self) {
        let cell = self.values.get(Role::Tags);
        let tags = self.record.str(cell, &self.text.window);
        self.account.has_separator = cell.is_list || tags.contains('|');
        let likely = [';', ',', ' '].into_iter().find(|&separator| tags.contains(separator));
        self.account.likely_separator = self.account.likely_separator.or(likely);
    }

    /// The current row, given the number of rows in earlier files.
    #[inline]
    pub fn row(&self, rows_before: u64) -> Row<'_> {
        let (content, window) = (self.wanted.content, self.text.window.as_str());
        let str = |cell: Cell| if cell.is_empty() { "" } else { self.record.str(cell, window) };
        let value = |role| str(self.values.get(role));
        let if_any = |role| Some(value(role)).filter(|value| !value.is_empty());
        let (list, separator) = match content {
            Content::Photos => (self.values.get(Role::Tags), self.wanted.options.tag_separator),
            _ => (self.values.get(Role::Accepted), None),
        };
        Row {
            number: rows_before + self.account.read,
            id: self.records.columns().get(Role::Id).map(|_| value(Role::Id)),
            author: if_any(Role::Author),
            location: self.location,
            text: value(if content.lists_places() { Role::Name } else { Role::Text }),
            parent: if_any(Role::Parent),
            language: value(Role::Language),
            translation: value(Role::Translation),
            list: str(list),
            separator: if list.is_list { LIST_SEPARATOR } else { separator.unwrap_or('|') },
            record: &self.record,
            window,
            names: self.field_names(),
        }
    }

    #[inline]
    pub fn field_names(&self) -> &[String] {
        match &self.records {
            Records::Table(table) => &table.columns.names,
            Records::Json(json) => &json.keys,
        }
    }

    pub fn is_json(&self) -> bool {
        matches!(self.records, Records::Json(_))
    }

    pub fn is_geojson(&self) -> bool {
        matches!(&self.records, Records::Json(json) if json.has_features)
    }

    pub fn account(&self) -> Account {
        let mut account = self.account.clone();
        if let Records::Table(table) = &self.records
            && let Some(line) = table.header_line
        {
            account.choices.push(format!("line {line} as the header"));
        }
        let has_geometry = self.is_geojson() && !self.wanted.requests_position();
        let roles = self.wanted.roles().filter(|role| !(has_geometry && role.is_position()));
        account.choices.extend(self.records.columns().describe(roles));
        account
    }

    /// Fails if a column never turned up, which for JSON is known only at the end.
    pub fn check_columns(&self) -> Result<()> {
        let missing = self.records.columns().missing(&self.wanted, self.is_geojson());
        match missing.filter(|_| self.account.read > 0) {
            Some(role) => Err(self.text.error(no_column(role, &self.wanted, self.field_names()))),
            None => Ok(()),
        }
    }
}
