//! Turns JSON objects into cells, whose columns are paths such as `user.screen_name`.

use std::{borrow::Cow, sync::Arc};

use hashbrown::HashMap;
use smallvec::SmallVec;

use super::value::{JsonObject, items, plain};
use crate::io::read::{
    content::{ReadSpec, Role},
    record::{RawRecord, joined},
    schema::{ColumnMatch, MAX_HEADING_BYTES, Rank, Schema, choose},
    services::Service,
    strings::is_in,
};

/// As deep as `geo.coordinates.coordinates`. Deeper paths are read only where they are asked for.
const USUAL_DEPTH: usize = 3;
/// Bounds the cache of paths, which objects that are used as dictionaries would fill without end.
const REMEMBERED_PATHS: usize = 10_000;
/// More columns than an account should list.
const MAX_LISTED_COLUMNS: usize = 32;

/// Each column of an object that may have a role, with its value as written.
pub(super) type JsonCells<'a> = SmallVec<[(Arc<ColumnMatch>, &'a str); 8]>;

/// Each record has its own columns, since JSON leaves out what a record lacks.
#[derive(Default)]
pub(super) struct Flattener {
    /// Whether any record is a feature, or had a position column that was null.
    pub has_empty_position: bool,
    /// The rank of the file's main column. A record that lacks it must not use a less likely one.
    pub main_rank: Option<Rank>,
    /// A cache of each path's roles. A key is the service's name followed by the path.
    paths: HashMap<String, PathRoles>,
    /// The key of the member that is being visited.
    path: String,
}

struct PathRoles {
    columns: Vec<Arc<ColumnMatch>>,
    /// Whether an option or the service names a column below it.
    has_named_child: bool,
}

impl Flattener {
    /// The cells of `object` that could play a role.
    pub fn cells<'a>(
        &mut self,
        object: &JsonObject<'a>,
        service: &Service,
        spec: &ReadSpec,
    ) -> JsonCells<'a> {
        if self.paths.len() > REMEMBERED_PATHS {
            self.paths.clear();
        }
        let mut walk = PathWalk { flattener: self, service, spec, cells: JsonCells::new() };
        walk.flattener.path.replace_range(.., service.name);
        // `fill` takes a feature's geometry whole.
        let skips_geometry = object.is_feature() && !spec.names_position();
        for (key, value) in object.0.iter().filter(|(key, _)| !skips_geometry || key != "geometry")
        {
            walk.visit(key, value, 0, 0);
        }
        walk.cells
    }

    /// Chooses among `cells`, puts their values into `record`, and adds their columns to `schema`.
    /// Fails if two cells are equally likely for one role.
    pub fn fill(
        &mut self,
        object: &JsonObject<'_>,
        cells: &JsonCells<'_>,
        record: &mut RawRecord,
        schema: &mut Schema,
    ) -> Result<(), String> {
        let (spec, content) = (&schema.spec, schema.spec.content);
        // A post needs a point, and may have one among its properties if its geometry is none.
        let geometry = object.get("geometry").filter(|shape| {
            let is_point = || ["Point", "\"x\"", "\"points\""].iter().any(|it| shape.contains(it));
            let is_position = shape.starts_with('{') && (content.lists_places() || is_point());
            is_position && object.is_feature() && content.has_positions() && !spec.names_position()
        });
        let is_outranked = |column: &ColumnMatch| {
            (column.role == content.main() && Some(column.rank) > self.main_rank)
                || (column.role.is_position() && geometry.is_some())
        };
        let all = || cells.iter().map(|(column, value)| (&**column, *value));
        let candidates = all().filter(|(column, value)| !is_outranked(column) && !is_empty(value));
        let chosen = choose(candidates.collect(), content, |(it, value)| it.fits(&plain(value)))?;
        chosen.iter().for_each(|&(column, value)| column.fill(record, &text_of(column, value)));
        record[Role::Point].push_str(geometry.unwrap_or_default());

        // Of those chosen for a role, the last is the likeliest. A column that is needed or named by an
        // option counts as present even if it is empty in every record.
        let used = chosen.chunk_by(|a, b| a.0.role == b.0.role).filter_map(<[_]>::last).copied();
        let needed = all().filter(|(column, _)| {
            column.rank.is_from_option()
                || (Some(column.rank) <= self.main_rank
                    && content.required().contains(&column.role))
        });
        for (column, _) in used.chain(needed) {
            let is_full = schema.columns.len() >= MAX_LISTED_COLUMNS;
            let is_same =
                |it: &ColumnMatch| it.role == column.role && (is_full || it.name == column.name);
            if !schema.columns.iter().any(is_same) {
                schema.columns.push(column.clone());
            }
        }
        self.has_empty_position |= object.is_feature()
            || cells.iter().any(|(column, value)| column.role.is_position() && is_empty(value));
        Ok(())
    }
}

fn is_empty(value: &str) -> bool {
    matches!(value, "null" | "\"\"")
}

struct PathWalk<'a, 'b> {
    flattener: &'b mut Flattener,
    service: &'b Service,
    spec: &'b ReadSpec,
    cells: JsonCells<'a>,
}

impl<'a> PathWalk<'a, '_> {
    /// Gathers the cells of one member. It lies inside `wrappers` wrappers and then `depth` other objects.
    fn visit(&mut self, key: &str, value: &'a str, depth: usize, wrappers: usize) {
        let Flattener { paths, path, .. } = self.flattener;
        let parent_len = path.len();
        if parent_len + key.len() > MAX_HEADING_BYTES {
            return;
        }
        path.extend([".", key]);
        let found = paths.entry_ref(path.as_str()).or_insert_with(|| {
            let name = &path[self.service.name.len() + 1..];
            let bare = name.splitn(wrappers + 1, '.').last().unwrap_or(name);
            let requests = self.spec.roles().filter_map(|role| self.spec.named_column(role));
            let mut named = requests.chain(self.service.columns.iter().map(|column| column.1));
            let is_above = |named: &str, above| {
                named.strip_prefix(above).is_some_and(|rest| rest.starts_with('.'))
            };
            let has_named_child = named.any(|named| is_above(named, name) || is_above(named, bare));
            let columns = ColumnMatch::roles(name, bare, None, self.service, self.spec);
            PathRoles { columns: columns.into_iter().map(Arc::new).collect(), has_named_child }
        });
        let (is_object, has_named_child) = (value.starts_with('{'), found.has_named_child);
        let is_entered = is_object && (depth + 1 < USUAL_DEPTH || has_named_child);
        let is_parsed = is_entered || !found.columns.is_empty();
        let members = if is_parsed { JsonObject::of(value) } else { JsonObject::default() };
        let is_list_of_objects =
            value.strip_prefix('[').is_some_and(|rest| rest.trim_start().starts_with('{'));
        for column in &found.columns {
            let is_cell = match column.role {
                Role::Point => true,
                _ if is_list_of_objects => {
                    column.role == Role::Tags
                        || matches!(key, "tags" | "text")
                        || column.rank.is_from_option()
                }
                _ => !is_object,
            };
            // Flickr wraps a text in an object, under `_content`.
            let cell = members.get("_content").or(is_cell.then_some(value));
            self.cells.extend(cell.map(|cell| (column.clone(), cell)));
        }
        if is_entered {
            let wraps = depth == 0 && wrappers < 2 && is_in("wrappers", key);
            let (depth, wrappers) = if wraps { (0, wrappers + 1) } else { (depth + 1, wrappers) };
            members.0.iter().for_each(|(key, value)| self.visit(key, value, depth, wrappers));
        } else if has_named_child {
            for (index, item) in items(value).enumerate() {
                self.visit(&index.to_string(), item, depth + 1, wrappers);
            }
        }
        self.flattener.path.truncate(parent_len);
    }
}

/// A JSON value as a cell. An array that is not a point becomes a list of words.
fn text_of<'a>(column: &ColumnMatch, value: &'a str) -> Cow<'a, str> {
    let word = |item| {
        let (tag, keys) = (JsonObject::of(item), ["raw", "tag", "_content", "text", "name"]);
        plain(keys.iter().find_map(|key| tag.get(key)).unwrap_or(item))
    };
    match column.role {
        _ if !value.starts_with('[') || column.role == Role::Point => plain(value),
        Role::Tags | Role::Accepted => joined(items(value).map(word)).into(),
        // A text with links or styles is a list of its parts, as Telegram has it.
        _ if column.name.ends_with("text") && items(value).any(|it| it.starts_with('{')) => {
            items(value).map(word).collect::<String>().into()
        }
        _ => items(value).map(word).collect::<Vec<_>>().join(",").into(),
    }
}
