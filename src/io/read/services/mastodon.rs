//! Mastodon's API, and the `outbox.json` of an account's archive. Their text is HTML.

use super::{PLAIN, Service, decode_entities};
use crate::io::read::columns::Role;

pub(super) const MASTODON: Service = Service {
    name: "Mastodon",
    marks: &[
        &["content", "spoiler_text"],
        &["content", "account", "visibility"],
        &["actor", "object", "published"],
    ],
    columns: &[
        (Role::Text, "content"),
        (Role::Text, "object.content"),
        (Role::Author, "account.acct"),
        (Role::Author, "actor"),
    ],
    mend: |values, _| {
        values[Role::Text] = without_markup(&values[Role::Text]);
        decode_entities(values);
    },
    ..PLAIN
};

/// A server cleans each post down to a few tags, and escapes every other `<` and `>`.
fn without_markup(html: &str) -> String {
    let mut pieces = html.split('<');
    let mut text = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let (tag, after) = piece.split_once('>').unwrap_or(("", piece));
        let ends_line =
            matches!(tag.trim_end_matches([' ', '/']), "br" | "/p" | "/li" | "/blockquote");
        text.extend([if ends_line { "\n" } else { "" }, after]);
    }
    text.trim().to_owned()
}
