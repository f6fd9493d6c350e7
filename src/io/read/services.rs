//! The quirks of the exports of known services.

use percent_encoding::percent_decode_str;

use super::{
    content::Role,
    options::ReadOptions,
    record::{ITEM_END, RawRecord, joined},
};

/// How one service's export differs from a plain table.
pub(super) struct Service {
    pub name: &'static str,
    /// Sets of column names. A header or JSON record that has all of one set is from this service.
    signatures: &'static [&'static [&'static str]],
    /// Columns that the usual names would miss or mistake, the likeliest first.
    pub columns: &'static [(Role, &'static str)],
    /// A column whose name suggests a role that it does not have.
    ignored: Option<&'static str>,
    /// Undoes the service's own encoding of values.
    pub decode: fn(&mut RawRecord, &ReadOptions),
}

impl Service {
    /// The service of a header or record, which has the columns for which `has_key` is true.
    pub fn of(has_key: impl Fn(&str) -> bool) -> &'static Self {
        let is_marked = |service: &&Self| {
            service.signatures.iter().any(|keys| keys.iter().all(|key| has_key(key)))
        };
        ALL.into_iter().find(is_marked).unwrap_or(&PLAIN)
    }

    pub fn of_header(names: &[String]) -> &'static Self {
        Self::of(|key| names.iter().any(|name| name.trim().eq_ignore_ascii_case(key)))
    }

    /// The index in `columns` of the column `name`, if it has `role`.
    pub fn index_of(&self, role: Role, name: &str) -> Option<usize> {
        self.columns.iter().position(|own| own.0 == role && own.1.eq_ignore_ascii_case(name))
    }

    pub fn ignores(&self, name: &str) -> bool {
        self.ignored.is_some_and(|ignored| ignored.eq_ignore_ascii_case(name))
    }
}

/// The services that are recognised without an option. The first that matches wins.
const ALL: [&Service; 8] = [
    &TWARC_CSV,
    &TWITTER,
    &FLICKR_API,
    &FLICKR_EXPORT,
    &MASTODON,
    &BLUESKY,
    &AIRBNB,
    &WITH_PROFILE,
];

/// Any other source.
pub(super) const PLAIN: Service =
    Service { name: "", signatures: &[], columns: &[], ignored: None, decode: |_, _| () };

/// Bluesky's API, and its Jetstream.
const BLUESKY: Service = Service {
    name: "Bluesky",
    signatures: &[&["uri", "cid", "record"], &["uri", "cid", "value"], &["did", "commit"]],
    columns: &[
        (Role::Text, "record.text"),
        (Role::Text, "value.text"),
        (Role::Text, "commit.record.text"),
        (Role::Author, "author.handle"),
        (Role::Author, "did"),
        (Role::Id, "uri"),
        (Role::Id, "commit.rkey"),
    ],
    ..PLAIN
};

/// Inside Airbnb's listings, whose text is their title.
const AIRBNB: Service = Service {
    name: "Airbnb",
    signatures: &[&["host_id", "name", "description"], &["host_id", "name", "summary"]],
    columns: &[(Role::Text, "name")],
    ..PLAIN
};

/// Beside an account's other fields, `location` is what its owner typed in the profile.
const WITH_PROFILE: Service = Service {
    name: "profile",
    signatures: &[
        &["followers_count"],
        &["followersCount"],
        &["user_followers"],
        &["statuses_count"],
    ],
    ignored: Some("location"),
    ..PLAIN
};

/// Twitter's API v1.1 and v2, and tables made from them.
pub(super) const TWITTER: Service = Service {
    name: "Twitter",
    signatures: &[
        &["id_str", "created_at"],
        &["id_str", "user"],
        &["id_str", "full_text"],
        &["edit_history_tweet_ids"],
        &["author_id", "conversation_id", "text"],
    ],
    decode: |record, _| decode_entities(record),
    ..WITH_PROFILE
};

/// twarc-csv writes a line break as a backslash and an `n`.
const TWARC_CSV: Service = Service {
    name: "twarc-csv",
    signatures: &[&["conversation_id", "author_id", "author.username"]],
    decode: |record, _| {
        record[Role::Text] = record[Role::Text].replace("\\n", "\n");
        decode_entities(record);
    },
    ..TWITTER
};

/// Flickr's API puts spaces between tags.
const FLICKR_API: Service = Service {
    name: "Flickr",
    signatures: &[
        &["id", "secret", "owner"],
        &["id", "secret", "server"],
        &["ownername", "ispublic"],
    ],
    decode: |record, options| {
        if options.tag_separator.is_none() && !record[Role::Tags].contains(['|', ',', ITEM_END]) {
            record[Role::Tags] = joined(record[Role::Tags].split(' '));
        }
    },
    ..PLAIN
};

/// The export of a Flickr account gives positions in millionths of a degree.
const FLICKR_EXPORT: Service = Service {
    name: "Flickr export",
    signatures: &[&["id", "name", "photopage", "geo"]],
    columns: &[(Role::Lat, "geo.0.latitude"), (Role::Lon, "geo.0.longitude")],
    decode: |record, _| {
        for role in [Role::Lat, Role::Lon] {
            if record[role].parse::<i32>().is_ok() {
                record[role].push_str("e-6");
            }
        }
    },
    ..PLAIN
};

/// YFCC100M's text is URL-encoded. That includes a comma within a tag, so tags are split first.
pub(super) const YFCC100M: Service = Service {
    name: "YFCC100M",
    columns: &[(Role::Text, "tags")],
    decode: |record, _| {
        let decoded = |text: &str| {
            percent_decode_str(&text.replace('+', " ")).decode_utf8_lossy().trim().to_owned()
        };
        record[Role::Tags] = joined(record[Role::Tags].split(',').map(decoded));
        for role in [Role::Text, Role::Name, Role::Author] {
            record[role] = decoded(&record[role]);
        }
    },
    ..PLAIN
};

/// Mastodon's API, and the `outbox.json` of an account's archive. Their text is HTML.
const MASTODON: Service = Service {
    name: "Mastodon",
    signatures: &[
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
    decode: |record, _| {
        record[Role::Text] = without_markup(&record[Role::Text]);
        decode_entities(record);
    },
    ..PLAIN
};

/// Removes HTML tags. No full parser is needed, as Mastodon escapes every `<` and `>` in the text.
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

/// Turns `&amp;` and its like in the text into what they stand for.
fn decode_entities(record: &mut RawRecord) {
    if let std::borrow::Cow::Owned(text) = html_escape::decode_html_entities(&record[Role::Text]) {
        record[Role::Text] = text;
    }
}
