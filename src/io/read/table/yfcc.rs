//! The layout of YFCC100M: tabs, no header, no quotes, and URL-encoded text.

use percent_encoding::percent_decode_str;

use crate::io::read::{
    columns::{Columns, Role},
    record::Record,
};

/// The fields of the 25-field release. The first release lacks the line number and the hash.
const FIELDS: &str = "line id hash author nickname date_taken date_uploaded device title description \
    tags machine_tags lon lat accuracy page_url download_url license license_url server farm secret \
    original_secret extension is_video";

/// The names of the columns, if a release has this many.
pub(super) fn names(width: usize) -> Option<Vec<String>> {
    let is_kept = |name: &&str| width != 23 || !matches!(*name, "line" | "hash");
    let names: Vec<String> = FIELDS.split(' ').filter(is_kept).map(str::to_owned).collect();
    (names.len() == width).then_some(names)
}

/// Decodes the columns that are read as text.
pub(super) fn decode(record: &mut Record, columns: &Columns, window: &str) {
    let decoded =
        |text: &str| percent_decode_str(&text.replace('+', " ")).decode_utf8_lossy().into_owned();
    for role in [Role::Text, Role::Tags, Role::Name, Role::Author] {
        let Some(column) = columns.get(role).filter(|&column| column < record.cells.len()) else {
            continue;
        };
        // A comma within a tag is encoded, so tags are split first.
        let items: Vec<String> =
            record.str(record.cells[column], window).split(',').map(decoded).collect();
        record.cells[column] = if role == Role::Tags {
            record.store_list(items)
        } else {
            record.store(&items.join(","))
        };
    }
}
