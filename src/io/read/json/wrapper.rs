//! Tells a record from an object that wraps records, and from one that only brings news.

use super::{flatten::Cells, members::Members};
use crate::io::read::{
    columns::{self, Rank, Role},
    values::is_among,
};

/// Where GeoJSON, Overpass and most APIs put their records.
const LIST_KEYS: &str = "features elements data statuses photo photos tweets posts feed places \
    messages results items records rows orderedItems";
/// Members beside a page's records, which hold none of them.
const ASIDES: &str = "errors includes meta entities";
/// As deep as `response.data.children`.
const MAX_LIST_DEPTH: usize = 3;
/// Keys of error pages, which may also have a title or a message.
const ERROR_KEYS: &str = "error errors stat detail";
/// Keys of an empty page, and of the notices in Twitter's streams.
const NOTICE_KEYS: &str = "meta search_metadata limit delete scrub_geo status_withheld \
    user_withheld disconnect warning";

/// What an object has of a record.
#[derive(Clone, Copy, Default)]
pub(super) struct Signs {
    /// The rank of its main column.
    pub main: Option<Rank>,
    /// Whether that could not be the caption of a collection, as a name or a title can.
    is_record: bool,
    has_id: bool,
    /// Whether it has any other column at its top, such as an author.
    has_more: bool,
    has_position: bool,
}

/// A list of records, as text that starts with its bracket.
pub(super) struct List<'a> {
    pub text: &'a str,
    /// The objects around it.
    pub depth: usize,
    pub has_usual_key: bool,
    key: String,
}

impl Signs {
    pub fn of(object: &Members<'_>, cells: &Cells<'_>, main: Role) -> Self {
        let of =
            |role| cells.iter().map(|(claim, _)| claim).filter(move |claim| claim.role == role);
        let best = of(main).min_by_key(|claim| claim.rank);
        let has_position = of(Role::Lat).any(|claim| claim.stem.is_empty());
        let is_sure = |rank| main != Role::Name && rank <= Rank::plain(main);
        let is_caption = |name| matches!(name, "name" | "title" | "description");
        Self {
            main: best.map(|claim| claim.rank),
            is_record: object.is_a("Feature")
                || best.is_some_and(|it| {
                    has_position || (is_sure(it.rank) && !is_caption(it.name.as_str()))
                }),
            has_id: of(Role::Id).next().is_some(),
            has_more: cells
                .iter()
                .any(|(claim, _)| claim.role != main && !claim.name.contains('.')),
            has_position,
        }
    }

    /// Whether the object is an error page, an empty page or a notice, and so no row.
    pub fn is_notice(self, object: &Members<'_>) -> bool {
        let has = |keys| {
            object
                .0
                .iter()
                .any(|(key, value)| !matches!(*value, "null" | "false") && is_among(key, keys))
        };
        !self.is_record
            && !self.has_more
            && !self.has_id
            && (has(ERROR_KEYS) || (self.main.is_none() && has(NOTICE_KEYS)))
    }

    /// The list of records in the object, if it is no record itself. `signs_of` judges an item.
    /// Fails where two lists are equally likely.
    pub fn records<'a>(
        self,
        object: &Members<'a>,
        mut signs_of: impl FnMut(&Members<'a>) -> Self,
    ) -> Result<Option<List<'a>>, String> {
        let mut lists = Vec::new();
        if !self.is_record {
            find_lists(object, 1, &mut lists);
        }
        let (is_alone, is_collection) = (lists.len() == 1, object.is_a("FeatureCollection"));
        let mut likely = Vec::new();
        for list in lists {
            let item = signs_of(&Members::of(list.text[1..].trim_start()));
            let (is_usual, has_main) = (list.has_usual_key, item.main.is_some());
            let holds_records = match self.main {
                _ if is_collection => list.key == "features",
                None if self.has_more || self.has_id => has_main && (is_usual || !self.has_id),
                None => {
                    is_usual || has_main || is_alone || list.text[1..].trim_start().starts_with(']')
                }
                // The object's own name is a caption only if its items have more to show.
                own if self.has_id => has_main && is_usual && item.main < own,
                own => has_main && (is_usual || item.main < own || item.has_position),
            };
            likely.extend(holds_records.then_some(((!has_main, !is_usual, item.main), list)));
        }
        likely.sort_by_key(|(likelihood, _)| *likelihood);
        match likely.as_slice() {
            [(first @ (false, true, _), a), (second, b), ..] if first == second => Err(format!(
                "each of the lists {} could hold the records; keep one, as with `jq .{}`",
                columns::list([a.key.as_str(), b.key.as_str()].into_iter()),
                a.key.escape_debug()
            )),
            _ => Ok(likely.into_iter().next().map(|(_, list)| list)),
        }
    }
}

fn find_lists<'a>(object: &Members<'a>, depth: usize, lists: &mut Vec<List<'a>>) {
    for &(ref key, text) in &object.0 {
        let first = text.strip_prefix('[').and_then(|rest| rest.trim_start().chars().next());
        if matches!(first, Some('{' | ']')) && !is_among(key, ASIDES) {
            lists.push(List {
                text,
                depth,
                has_usual_key: is_among(key, LIST_KEYS),
                key: key.to_string(),
            });
        } else if text.starts_with('{') && depth < MAX_LIST_DEPTH && !is_among(key, ASIDES) {
            find_lists(&Members::of(text), depth + 1, lists);
        }
    }
}
