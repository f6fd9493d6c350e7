//! Tells whether an object is a record, a wrapper around a list of records, or a notice.

use super::{flatten::JsonCells, value::JsonObject};
use crate::io::read::{
    content::Role,
    schema::Rank,
    services::Service,
    strings::{excerpts, is_in},
};

/// As deep as `response.data.children`.
const MAX_LIST_DEPTH: usize = 3;
/// A list is judged by its first record, and other items may come before that.
const MAX_SAMPLED_ITEMS: usize = 1000;

/// Which of a record's columns an object has.
#[derive(Clone, Copy, Default)]
pub(super) struct ObjectSummary {
    /// The rank of its main column.
    pub main: Option<Rank>,
    /// Whether it is surely a record. A `name` or `title` is not enough: a collection may have one too.
    is_record: bool,
    /// Whether it is a like, a boost or some other event among a service's posts.
    is_event: bool,
    has_id: bool,
    /// Whether it has any other column at its top, such as an author.
    has_other_column: bool,
    has_position: bool,
}

/// A list of records, as text that starts with its bracket.
pub(super) struct RecordList<'a> {
    pub text: &'a str,
    /// The number of objects around it.
    pub depth: usize,
    pub has_usual_key: bool,
    key: String,
}

impl ObjectSummary {
    pub fn of(
        object: &JsonObject<'_>,
        cells: &JsonCells<'_>,
        service: &Service,
        main: Role,
    ) -> Self {
        let of =
            |role| cells.iter().map(|(column, _)| column).filter(move |column| column.role == role);
        let best = of(main).min_by_key(|column| column.rank);
        let has_position = of(Role::Lat).any(|column| column.stem.is_empty());
        let is_sure = best.is_some_and(|best| {
            let may_be_caption =
                main == Role::Name || matches!(&*best.name, "name" | "title" | "description");
            has_position || (best.rank <= Rank::plain(main) && !may_be_caption)
        });
        Self {
            main: best.map(|column| column.rank),
            is_record: is_sure || object.is_feature() || service.marks_records(),
            is_event: service.has_others && best.is_none(),
            has_id: of(Role::Id).next().is_some(),
            has_other_column: cells.iter().any(|(it, _)| it.role != main && !it.name.contains('.')),
            has_position,
        }
    }

    /// Whether the object is an error page, an empty page or a notice, and so no row.
    pub fn is_notice(self, object: &JsonObject<'_>) -> bool {
        let filled = || object.0.iter().filter(|(_, value)| !matches!(*value, "null" | "false"));
        let has = |list| filled().any(|(key, _)| is_in(list, key));
        let has_columns = self.is_record || self.has_other_column || self.has_id;
        self.is_event
            || (!has_columns && (has("errors") || (self.main.is_none() && has("notices"))))
    }

    /// The list of records in the object, if it is no record itself. `summarise` describes an item.
    /// Fails where two lists are equally likely.
    pub fn records<'a>(
        self,
        object: &JsonObject<'a>,
        mut summarise: impl FnMut(&JsonObject<'a>) -> Self,
    ) -> Result<Option<RecordList<'a>>, String> {
        let mut lists = Vec::new();
        if !self.is_record {
            find_lists(object, 1, &mut lists);
        }
        let (is_alone, is_collection) = (lists.len() == 1, object.is_a("FeatureCollection"));
        let mut likely = Vec::new();
        for list in lists {
            let items = objects_in(list.text).take(MAX_SAMPLED_ITEMS);
            let item = items.map(|it| summarise(&it)).find(|it| it.main.is_some() || it.is_record);
            let (is_usual, has_main) = (list.has_usual_key, item.is_some());
            let item = item.unwrap_or_default();
            let holds_records = match self.main {
                _ if is_collection => list.key == "features",
                // It may be a record that lacks its main column, with a list of attachments.
                None if self.has_other_column || self.has_id => {
                    has_main && (is_usual || !self.has_id)
                }
                None => {
                    is_usual || has_main || is_alone || list.text[1..].trim_start().starts_with(']')
                }
                // The object has a main column too. That is only the collection's caption if the items
                // look more like records than the object does.
                own if self.has_id => has_main && is_usual && item.main < own,
                own => has_main && (is_usual || item.main < own || item.has_position),
            };
            likely.extend(holds_records.then_some(((!has_main, !is_usual, item.main), list)));
        }
        likely.sort_by_key(|(likelihood, _)| *likelihood);
        match likely.as_slice() {
            [(first @ (false, true, _), a), (second, b), ..] if first == second => Err(format!(
                "each of the lists {} could hold the records; keep one, as with `jq .{}`",
                excerpts([&a.key, &b.key]),
                a.key.escape_debug()
            )),
            _ => Ok(likely.into_iter().next().map(|(_, list)| list)),
        }
    }
}

/// Gathers the lists in `object` that are empty or start with an object.
fn find_lists<'a>(object: &JsonObject<'a>, depth: usize, lists: &mut Vec<RecordList<'a>>) {
    for &(ref key, text) in object.0.iter().filter(|(key, _)| !is_in("metadata", key)) {
        let first = text.strip_prefix('[').and_then(|rest| rest.trim_start().chars().next());
        if matches!(first, Some('{' | ']')) {
            let has_usual_key = is_in("record lists", key);
            lists.push(RecordList { text, depth, has_usual_key, key: key.to_string() });
        } else if text.starts_with('{') && depth < MAX_LIST_DEPTH {
            find_lists(&JsonObject::of(text), depth + 1, lists);
        }
    }
}

/// The objects that a list starts with. The list and its last object may be unfinished.
fn objects_in(list: &str) -> impl Iterator<Item = JsonObject<'_>> {
    let mut rest = &list[1..];
    std::iter::from_fn(move || {
        let start = rest.trim_start().trim_start_matches(',').trim_start();
        let (object, len) = start.starts_with('{').then(|| JsonObject::parse(start))?;
        rest = len.map_or("", |len| &start[len..]);
        Some(object)
    })
}
