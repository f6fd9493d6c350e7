//! The quirks of the exports of known services, which `data/input/exports.txt` describes.

use std::sync::LazyLock;

use percent_encoding::percent_decode_str;

use super::{
    content::Role,
    options::ReadOptions,
    record::{ITEM_END, RawRecord, joined},
    strings::entries,
};

/// How one service's export differs from a plain table.
#[derive(Default)]
pub(super) struct Service {
    pub name: &'static str,
    /// Sets of column names. A header or JSON record that has all of one set is from this service.
    marks: Vec<Vec<&'static str>>,
    /// Columns that the usual names would miss or mistake, the likeliest first.
    pub columns: Vec<(Role, &'static str)>,
    /// Columns whose names suggest a role that they do not have.
    ignored: Vec<&'static str>,
    /// The headings of its table, if that has no header.
    pub headings: Vec<&'static str>,
    /// Whether a record without a text is no post, but a like or some other event.
    pub has_others: bool,
    decode: Option<fn(&mut RawRecord, &ReadOptions)>,
}

/// The first stands for any other source.
static ALL: LazyLock<Vec<Service>> = LazyLock::new(|| {
    let mut all = vec![Service::default()];
    for (key, value) in entries(include_str!("../../../data/input/exports.txt")) {
        all.extend((key == "export").then(Service::default));
        let (service, words) = (all.last_mut().expect("it has one"), value.split(' '));
        match key {
            "export" => service.name = value,
            "marks" => service.marks.push(words.collect()),
            "ignore" => service.ignored.extend(words),
            "columns" => service.headings.extend(words),
            "others" => service.has_others = true,
            "decode" => service.decode = Some(decoder(value)),
            noun => {
                let roles = [Role::Text, Role::Id, Role::Author, Role::Name, Role::Lat, Role::Lon];
                let role =
                    roles.into_iter().find(|role| role.noun() == noun).expect("it is a role");
                service.columns.extend(words.map(|column| (role, column)));
            }
        }
    }
    all
});

impl Service {
    /// A source without quirks has the empty name.
    pub fn called(name: &str) -> &'static Self {
        ALL.iter().find(|service| service.name == name).expect("the table has it")
    }

    /// The service of a header or record, which has the columns for which `has_key` is true. The
    /// slower `has_path` looks into a record's members, where no set of marks starts.
    pub fn of(has_key: impl Fn(&str) -> bool, has_path: impl Fn(&str) -> bool) -> &'static Self {
        let matches = |keys: &Vec<&str>| {
            has_key(keys[0]) && keys[1..].iter().all(|key| has_key(key) || has_path(key))
        };
        ALL.iter().find(|service| service.marks.iter().any(matches)).unwrap_or(&ALL[0])
    }

    pub fn of_header(names: &[String]) -> &'static Self {
        Self::of(|key| names.iter().any(|name| name.trim().eq_ignore_ascii_case(key)), |_| false)
    }

    /// The index in `columns` of the column `name`, if it has `role`.
    pub fn index_of(&self, role: Role, name: &str) -> Option<usize> {
        self.columns.iter().position(|own| own.0 == role && own.1.eq_ignore_ascii_case(name))
    }

    pub fn ignores(&self, name: &str) -> bool {
        self.ignored.iter().any(|ignored| ignored.eq_ignore_ascii_case(name))
    }

    /// Whether its marks are those of a single post or event, and never of a page of them.
    pub fn marks_records(&self) -> bool {
        self.has_others || self.columns.iter().any(|column| column.0 == Role::Text)
    }

    /// Undoes the service's own encoding of values.
    #[inline]
    pub fn decode(&self, record: &mut RawRecord, options: &ReadOptions) {
        self.decode.inspect(|decode| decode(record, options));
    }
}

fn decoder(name: &str) -> fn(&mut RawRecord, &ReadOptions) {
    match name {
        "entities" => |record, _| decode_entities(record),
        "twarc" => |record, _| {
            record[Role::Text] = record[Role::Text].replace("\\n", "\n");
            decode_entities(record);
        },
        "html" => |record, _| {
            record[Role::Text] = without_markup(&record[Role::Text]);
            decode_entities(record);
        },
        "spaced tags" => |record, options| {
            let tags = &mut record[Role::Tags];
            if options.tag_separator.is_none() && !tags.contains(['|', ',', ITEM_END]) {
                *tags = joined(tags.split(' '));
            }
        },
        "microdegrees" => |record, _| {
            for role in [Role::Lat, Role::Lon] {
                if record[role].parse::<i32>().is_ok() {
                    record[role].push_str("e-6");
                }
            }
        },
        // A comma within a tag is encoded too, so tags are split first.
        "urls" => |record, _| {
            let decoded = |text: &str| {
                percent_decode_str(&text.replace('+', " ")).decode_utf8_lossy().trim().to_owned()
            };
            record[Role::Tags] = joined(record[Role::Tags].split(',').map(decoded));
            for role in [Role::Text, Role::Name, Role::Author] {
                record[role] = decoded(&record[role]);
            }
        },
        // Facebook escapes each byte of UTF-8 as if it were a character.
        "bytes as characters" => |record, _| {
            for role in [Role::Text, Role::Author] {
                let bytes: Option<_> = record[role].chars().map(|it| it.try_into().ok()).collect();
                if let Some(Ok(text)) = bytes.map(String::from_utf8) {
                    record[role] = text;
                }
            }
        },
        _ => unreachable!("the table names only these"),
    }
}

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
