//! Twitter's API v1.1 and v2, and tables made from them.

use hashbrown::HashMap;

use super::{PLAIN, Service, decode_entities};
use crate::io::read::{
    columns::Role,
    json::{Members, items, plain},
};

/// Beside an account's other fields, `location` is what its owner typed in the profile.
pub(super) const WITH_PROFILE: Service = Service {
    name: "profile",
    marks: &[&["followers_count"], &["followersCount"], &["user_followers"], &["statuses_count"]],
    ignored: Some("location"),
    ..PLAIN
};

pub(in crate::io) const TWITTER: Service = Service {
    name: "Twitter",
    marks: &[
        &["id_str", "created_at"],
        &["id_str", "user"],
        &["id_str", "full_text"],
        &["edit_history_tweet_ids"],
        &["author_id", "conversation_id", "text"],
    ],
    mend: |values, _| decode_entities(values),
    ..WITH_PROFILE
};

/// twarc-csv writes a line break as a backslash and an `n`.
pub(super) const TWARC_CSV: Service = Service {
    name: "twarc-csv",
    marks: &[&["conversation_id", "author_id", "author.username"]],
    mend: |values, _| {
        values[Role::Text] = values[Role::Text].replace("\\n", "\n");
        decode_entities(values);
    },
    ..TWITTER
};

/// If this is a page of API v2, the logins by user id, which it lists beside its tweets.
pub(in crate::io) fn logins_of_page(page: &Members<'_>) -> Option<HashMap<String, String>> {
    let inside = |key, inner| Members::of(page.get(key)?).get(inner);
    page.get("data")?;
    let users = inside("includes", "users").or(inside("meta", "result_count").map(|_| "[]"))?;
    let logins = items(users).map(Members::of).filter_map(|user| {
        Some((plain(user.get("id")?).into_owned(), plain(user.get("username")?).into_owned()))
    });
    Some(logins.collect())
}
