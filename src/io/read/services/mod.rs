//! What some services do to their exports. A quirk applies only to a header, or to a JSON record,
//! that has all the keys of one of the service's marks.

mod flickr;
mod mastodon;
pub(super) mod overpass;
pub(super) mod twitter;

pub(super) use flickr::YFCC100M;

use super::{ReadOptions, columns::Role, values::Values};

pub(in crate::io) struct Service {
    pub name: &'static str,
    /// Sets of keys, each of which only this service has together.
    marks: &'static [&'static [&'static str]],
    /// Columns that the usual names would miss or mistake, the likeliest first.
    pub columns: &'static [(Role, &'static str)],
    /// A column with a usual name and another meaning.
    ignored: Option<&'static str>,
    /// Undoes what the service did to the values.
    pub mend: fn(&mut Values, &ReadOptions),
}

/// Any other source.
pub(super) const PLAIN: Service =
    Service { name: "", marks: &[], columns: &[], ignored: None, mend: |_, _| () };

/// A post as the API shows it, and as the Jetstream does.
const BLUESKY: Service = Service {
    name: "Bluesky",
    marks: &[&["uri", "cid", "record"], &["uri", "cid", "value"], &["did", "commit"]],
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
    marks: &[&["host_id", "name", "description"], &["host_id", "name", "summary"]],
    columns: &[(Role::Text, "name")],
    ..PLAIN
};

const ALL: [&Service; 8] = [
    &twitter::TWARC_CSV,
    &twitter::TWITTER,
    &flickr::API,
    &flickr::EXPORT,
    &mastodon::MASTODON,
    &BLUESKY,
    &AIRBNB,
    &twitter::WITH_PROFILE,
];

impl Service {
    /// The service whose marks a header or a record has.
    pub fn of(has_key: impl Fn(&str) -> bool) -> &'static Self {
        let is_marked =
            |service: &&Self| service.marks.iter().any(|keys| keys.iter().all(|key| has_key(key)));
        ALL.into_iter().find(is_marked).unwrap_or(&PLAIN)
    }

    pub fn of_header(names: &[String]) -> &'static Self {
        Self::of(|key| names.iter().any(|name| name.trim().eq_ignore_ascii_case(key)))
    }

    pub fn place_of(&self, role: Role, name: &str) -> Option<usize> {
        self.columns.iter().position(|own| own.0 == role && own.1.eq_ignore_ascii_case(name))
    }

    pub fn ignores(&self, name: &str) -> bool {
        self.ignored.is_some_and(|ignored| ignored.eq_ignore_ascii_case(name))
    }
}

/// Turns `&amp;` and its like in the text into what they stand for.
fn decode_entities(values: &mut Values) {
    if let std::borrow::Cow::Owned(text) = html_escape::decode_html_entities(&values[Role::Text]) {
        values[Role::Text] = text;
    }
}
