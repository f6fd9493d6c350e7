//! Turns JSON objects into cells, whose columns are paths such as `user.screen_name`.

use std::{borrow::Cow, sync::Arc};

use hashbrown::HashMap;
use smallvec::SmallVec;

use super::members::{Members, items, plain};
use crate::io::read::{
    columns::{self, Claim, MAX_HEADING_BYTES, Rank, Role, Wanted},
    position,
    services::Service,
    values::{Values, list},
};

/// As deep as `geo.coordinates.coordinates`. Deeper paths are read only where they are asked for.
const USUAL_DEPTH: usize = 3;
/// Objects that are used as dictionaries bring new keys without end.
const REMEMBERED_PATHS: usize = 10_000;
/// More columns than an account should list.
const MAX_TAKEN: usize = 32;

/// A column's claim, and its value as written.
pub(super) type Cells<'a> = SmallVec<[(Arc<Claim>, &'a str); 8]>;

/// Each record has its own columns, since JSON leaves out what a record lacks.
pub(in crate::io) struct Flattener {
    /// The columns that any record has used.
    pub taken: Vec<Claim>,
    /// Whether any record had a place for a position, and nothing in it.
    pub has_empty_position: bool,
    /// Of the file's main column. A record without it does not fall back on a less likely one.
    pub main_rank: Rank,
    /// What each path is for, after the name of the record's service.
    paths: HashMap<String, Path>,
    path: String,
}

struct Path {
    claims: Vec<Arc<Claim>>,
    /// Whether an option or the service names a column below it.
    leads_on: bool,
}

/// Whether a member holds the record itself, so that its members are columns without a prefix.
fn is_wrapper(key: &str) -> bool {
    matches!(
        key,
        "properties"
            | "attributes"
            | "tags"
            | "data"
            | "fields"
            | "_source"
            | "node"
            | "post"
            | "tweet"
            | "photo"
    )
}

impl Flattener {
    pub fn new(wanted: &Wanted) -> Self {
        Self {
            taken: Vec::new(),
            has_empty_position: false,
            main_rank: Rank::plain(wanted.content.main()),
            paths: HashMap::new(),
            path: String::new(),
        }
    }

    /// The cells of `object` that could play a role.
    pub fn cells<'a>(
        &mut self,
        object: &Members<'a>,
        service: &Service,
        wanted: &Wanted,
    ) -> Cells<'a> {
        if self.paths.len() > REMEMBERED_PATHS {
            self.paths.clear();
        }
        let mut walk = Walk { flattener: self, service, wanted, cells: Cells::new() };
        walk.flattener.path.replace_range(.., service.name);
        let is_feature = object.is_a("Feature");
        for (key, value) in object
            .0
            .iter()
            .filter(|(key, _)| !is_feature || key != "geometry" || wanted.requests_position())
        {
            walk.visit(key, value, 0, 0);
        }
        walk.cells
    }

    /// Fails where two cells could play the same role.
    pub fn fill(
        &mut self,
        object: &Members<'_>,
        cells: &Cells<'_>,
        values: &mut Values,
        wanted: &Wanted,
    ) -> Result<(), String> {
        // A post needs a point, and may have one among its properties if its shape is none.
        let is_position = |shape: &&str| {
            shape.starts_with('{') && (wanted.content.lists_places() || shape.contains("Point"))
        };
        let takes_geometry =
            object.is_a("Feature") && wanted.content.has_positions() && !wanted.requests_position();
        let geometry = object.get("geometry").filter(|_| takes_geometry).filter(is_position);
        let main = wanted.content.main();
        let candidates =
            cells.iter().map(|(claim, value)| (&**claim, *value)).filter(|(claim, value)| {
                let is_outranked = (claim.role == main && claim.rank > self.main_rank)
                    || (claim.role.is_position() && geometry.is_some());
                !is_outranked && !is_empty(value)
            });
        let fits = |claim: &Claim, value: &str| position::fits(claim, &plain(value));
        let chosen = columns::choose(candidates.collect(), wanted.content, fits)?;
        chosen.iter().for_each(|&(claim, value)| values.offer(claim, &text_of(claim.role, value)));
        if let Some(geometry) = geometry {
            values[Role::Point].push_str(geometry);
        }
        // Of those chosen for a role, the last is the likeliest. A column that is needed or asked for
        // is there, even if it is empty in every record.
        let used =
            chosen.chunk_by(|a, b| a.0.role == b.0.role).filter_map(|same| Some(same.last()?.0));
        let is_needed = |claim: &&Claim| {
            claim.rank.is_requested()
                || (claim.rank <= self.main_rank && wanted.content.required().contains(&claim.role))
        };
        for claim in used.chain(cells.iter().map(|(claim, _)| &**claim).filter(is_needed)) {
            let is_full = self.taken.len() >= MAX_TAKEN;
            if !self
                .taken
                .iter()
                .any(|it| it.role == claim.role && (is_full || it.name == claim.name))
            {
                self.taken.push(claim.clone());
            }
        }
        self.has_empty_position |=
            cells.iter().any(|(claim, value)| claim.role.is_position() && is_empty(value));
        Ok(())
    }
}

fn is_empty(value: &str) -> bool {
    matches!(value, "null" | "\"\"")
}

struct Walk<'a, 'b> {
    flattener: &'b mut Flattener,
    service: &'b Service,
    wanted: &'b Wanted,
    cells: Cells<'a>,
}

impl<'a> Walk<'a, '_> {
    /// `depth` counts the objects around the member, but for the `wrappers` that come first.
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
            let requests = self.wanted.roles().filter_map(|role| self.wanted.request(role));
            let mut named = requests.chain(self.service.columns.iter().map(|column| column.1));
            let is_above = |named: &str, above| {
                named.strip_prefix(above).is_some_and(|rest| rest.starts_with('.'))
            };
            let leads_on = named.any(|named| is_above(named, name) || is_above(named, bare));
            let claims = self.wanted.claims(name, bare, None, self.service);
            Path { claims: claims.into_iter().map(Arc::new).collect(), leads_on }
        });
        let (is_object, leads_on) = (value.starts_with('{'), found.leads_on);
        let is_entered = is_object && (depth + 1 < USUAL_DEPTH || leads_on);
        let members = if is_entered || !found.claims.is_empty() {
            Members::of(value)
        } else {
            Members::default()
        };
        // Flickr keeps a text under `_content`. Otherwise an object can only be a point, and a list
        // of objects only a way or tags.
        let content = members.get("_content");
        let holds_objects = is_object
            || value.strip_prefix('[').is_some_and(|rest| rest.trim_start().starts_with('{'));
        for claim in &found.claims {
            let may_be = matches!(claim.role, Role::Point)
                || (!is_object
                    && (claim.role == Role::Tags || key == "tags" || claim.rank.is_requested()));
            self.cells.extend(
                content
                    .or((!holds_objects || may_be).then_some(value))
                    .map(|value| (claim.clone(), value)),
            );
        }
        if is_entered {
            let wraps = depth == 0 && wrappers < 2 && is_wrapper(key);
            let (depth, wrappers) = if wraps { (0, wrappers + 1) } else { (depth + 1, wrappers) };
            members.0.iter().for_each(|(key, value)| self.visit(key, value, depth, wrappers));
        } else if leads_on {
            (0..).zip(items(value)).for_each(|(index, item): (usize, _)| {
                self.visit(&index.to_string(), item, depth + 1, wrappers)
            });
        }
        self.flattener.path.truncate(parent_len);
    }
}

/// An array is a list of its items, but for a point. An item that is an object gives its word.
fn text_of(role: Role, value: &str) -> Cow<'_, str> {
    let word = |item| {
        let tag = Members::of(item);
        plain(
            ["raw", "tag", "_content", "text", "name"]
                .iter()
                .find_map(|key| tag.get(key))
                .unwrap_or(item),
        )
    };
    match role {
        _ if !value.starts_with('[') || role == Role::Point => plain(value),
        Role::Tags | Role::Accepted => list(items(value).map(word)).into(),
        _ => items(value).map(word).collect::<Vec<_>>().join(",").into(),
    }
}
