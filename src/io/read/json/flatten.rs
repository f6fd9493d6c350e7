//! Turns JSON objects into rows, whose columns are paths such as `user.screen_name`.

use std::borrow::Cow;

use hashbrown::HashMap;

use super::{
    envelope::is_wrapper,
    value::{Members, items, plain},
};
use crate::io::read::{
    columns::{Columns, Role, Wanted},
    geometry,
    record::{Cell, Record},
};

/// As deep as `geo.coordinates.coordinates`. Deeper paths are read only where an option names one.
const USUAL_DEPTH: usize = 3;
/// Objects that are used as dictionaries bring new keys without end.
const REMEMBERED_PATHS: usize = 10_000;
/// Far more than can play a role. Each new one makes the roles be assigned again.
const MAX_KNOWN_COLUMNS: usize = 256;

/// The columns grow as records bring new keys, since JSON leaves out what a record lacks.
pub(super) struct Flattener {
    pub columns: Columns,
    pub user_names: HashMap<String, String>,
    wanted: Wanted,
    names: Vec<String>,
    column_of: HashMap<String, Option<usize>>,
    path: String,
}

impl Flattener {
    pub fn new(wanted: &Wanted) -> Self {
        Self {
            columns: Columns::default(),
            user_names: HashMap::new(),
            wanted: wanted.clone(),
            names: Vec::new(),
            column_of: HashMap::new(),
            path: String::new(),
        }
    }

    pub fn is_column(&self, key: &str) -> bool {
        self.column_of.get(key).map_or_else(|| self.wanted.knows(key), Option::is_some)
    }

    /// Fails where two keys could play the same role.
    pub fn fill(&mut self, object: &Members<'_>, record: &mut Record) -> Result<(), String> {
        let is_feature = object.is_a("Feature");
        let wrapped = object.0.iter().find(|(key, value)| is_wrapper(key, value));
        let wrapped = wrapped.map(|(_, value)| Members::of(value));
        for members in wrapped.iter().chain([object]) {
            self.path.clear();
            for (key, value) in &members.0 {
                if !(is_wrapper(key, value) || (is_feature && key == "geometry")) {
                    self.visit(key, value, 1, record);
                }
            }
        }
        let own = wrapped.as_ref().filter(|_| object.get("id").is_none()).unwrap_or(object);
        let author_id = own.get("author_id").filter(|_| !self.user_names.is_empty()).map(plain);
        if let Some(id) = author_id {
            let cell = record.store(self.user_names.get(id.as_ref()).map_or(&id, String::as_str));
            self.path.replace_range(.., "author.username");
            self.set(record, |_| cell);
        }
        if self.names.len() > self.columns.names.len() {
            self.columns = Columns::assign(self.names.clone(), &self.wanted, false)?;
        }
        if is_feature && self.wanted.content.has_positions() && !self.wanted.requests_position() {
            let any_shape = self.wanted.content.lists_places();
            let shape = object.get("geometry").filter(|shape| *shape != "null");
            record.geometry = shape.map(|shape| geometry::position(shape, any_shape));
        }
        self.undo_quirks(own, record);
        Ok(())
    }

    fn visit(&mut self, key: &str, value: &str, depth: usize, record: &mut Record) {
        let parent_len = self.path.len();
        self.path.extend((parent_len > 0).then_some('.'));
        self.path.push_str(key);
        // Flickr's account export has `"geo": [{"latitude": …}]`.
        let only = || Some(items(value).collect::<Vec<_>>()).filter(|all| all.len() == 1)?.pop();
        let value =
            if key == "geo" && value.starts_with('[') { only().unwrap_or(value) } else { value };
        if !value.starts_with('{') {
            self.set(record, |record| store(value, record));
        } else if depth < USUAL_DEPTH || self.leads_to_request() {
            let members = Members::of(value);
            if let Some(content) =
                members.get("_content").or(members.is_a("Point").then_some(value))
            {
                self.set(record, |record| store(content, record));
            }
            for (key, value) in &members.0 {
                self.visit(key, value, depth + 1, record);
            }
        }
        self.path.truncate(parent_len);
    }

    fn leads_to_request(&self) -> bool {
        let mut requests = self.wanted.roles().filter_map(|role| self.wanted.request(role));
        requests.any(|request| request.contains(&self.path))
    }

    /// Sets the cell at the current path, if that is a column that matters.
    fn set(&mut self, record: &mut Record, cell: impl FnOnce(&mut Record) -> Cell) {
        let column = self.column_of.get(&self.path).copied().unwrap_or_else(|| {
            let is_known = self.names.len() < MAX_KNOWN_COLUMNS && self.wanted.knows(&self.path);
            let column = is_known.then(|| {
                self.names.push(self.path.clone());
                self.names.len() - 1
            });
            if is_known || (self.column_of.len() < REMEMBERED_PATHS && self.path.len() < 100) {
                self.column_of.insert(self.path.clone(), column);
            }
            column
        });
        if let Some(column) = column {
            record.cells.resize(self.names.len(), Cell::default());
            record.cells[column] = cell(record);
        }
    }

    /// What Twitter and Flickr do to their values.
    fn undo_quirks(&self, object: &Members<'_>, record: &mut Record) {
        let has_any = |keys: &[&str]| keys.iter().any(|key| object.get(key).is_some());
        let mut change = |role: Role, change: &dyn Fn(&str, &mut Record) -> Option<Cell>| {
            let Some(column) = self.columns.get(role).filter(|&c| c < record.cells.len()) else {
                return;
            };
            let cell = record.cells[column];
            let text = record.str(cell, "").to_owned();
            if let Some(changed) = (!cell.is_list).then(|| change(&text, record)).flatten() {
                record.cells[column] = changed;
            }
        };
        if has_any(&["id_str", "author_id", "conversation_id", "edit_history_tweet_ids"]) {
            for role in [Role::Text, Role::FullText] {
                change(role, &|text, record| {
                    let text = text.replace("&lt;", "<").replace("&gt;", ">").replace("&amp;", "&");
                    Some(record.store(&text))
                });
            }
        }
        if has_any(&["secret", "ownername"]) && self.wanted.options.tag_separator.is_none() {
            change(Role::Tags, &|tags, record| {
                (!tags.contains(['|', ','])).then(|| record.store_list(tags.split(' ')))
            });
        }
        if has_any(&["photopage"]) {
            for role in [Role::Lat, Role::Lon] {
                change(role, &|millionths, record| {
                    Some(record.store(&format!("{}e-6", millionths.parse::<i32>().ok()?)))
                });
            }
        }
    }
}

/// An array becomes a list of its items. An item that is an object gives its word.
fn store(value: &str, record: &mut Record) -> Cell {
    if value.starts_with('[') {
        record.store_list(items(value).map(word))
    } else {
        record.store(&plain(value))
    }
}

fn word(item: &str) -> Cow<'_, str> {
    let tag = Members::of(item);
    let keys = ["raw", "tag", "_content", "text", "name"];
    plain(keys.iter().find_map(|key| tag.get(key)).unwrap_or(item))
}
