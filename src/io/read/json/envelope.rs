//! Objects that wrap records: a FeatureCollection, or a page from an API.

use hashbrown::HashMap;

use super::value::{Members, items, plain};

/// Where GeoJSON, Twitter, Flickr and most other sources put their list of records.
pub(super) fn is_list_key(key: &str) -> bool {
    let keys = "features data statuses photo photos tweets posts places results items records rows";
    keys.split(' ').any(|known| known == key)
}

/// Whether a member holds the record itself, so that its members are columns without a prefix.
pub(super) fn is_wrapper(key: &str, value: &str) -> bool {
    matches!(key, "properties" | "data" | "tweet" | "photo" | "_source") && value.starts_with('{')
}

/// The list of records in an object, and the number of objects around it. `is_column` tells the
/// keys that mark the object as a record itself.
pub(super) fn records<'a>(
    object: &Members<'a>,
    mut is_column: impl FnMut(&str) -> bool,
) -> Option<(&'a str, usize)> {
    if object.is_a("FeatureCollection") {
        return object.get("features").filter(|list| list.starts_with('[')).map(|list| (list, 1));
    }
    let flickr_page = object.get("photos").or(object.get("photoset")).map(Members::of);
    if let Some(list) =
        flickr_page.and_then(|page| page.get("photo")).filter(|list| holds_objects(list))
    {
        return Some((list, 2));
    }
    let lists = || object.0.iter().filter(|(key, value)| key != "errors" && holds_objects(value));
    let known = lists().find(|(key, _)| is_list_key(key));
    let &(_, list) = known.or_else(|| lists().find(|_| object.0.len() == 1))?;
    // A collection often has a name of its own.
    let is_caption = |key: &str| known.is_some() && matches!(key, "name" | "title" | "description");
    object.0.iter().all(|(key, _)| is_caption(key) || !is_column(key)).then_some((list, 1))
}

fn holds_objects(value: &str) -> bool {
    value.strip_prefix('[').is_some_and(|rest| rest.trim_start().starts_with(['{', ']']))
}

/// The user names by id, which a page of Twitter's API v2 lists beside its tweets.
pub(super) fn user_names(page: &Members<'_>) -> Option<HashMap<String, String>> {
    let users = Members::of(page.get("includes")?).get("users")?;
    let named = items(users).map(Members::of).filter_map(|user| {
        Some((plain(user.get("id")?).into_owned(), plain(user.get("username")?).into_owned()))
    });
    Some(named.collect())
}
