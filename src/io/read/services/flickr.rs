//! Flickr's API, the export of an account, and the data set YFCC100M.

use percent_encoding::percent_decode_str;

use super::{PLAIN, Service};
use crate::io::read::{
    columns::Role,
    values::{ITEM_END, list},
};

/// Tags have spaces between them.
pub(super) const API: Service = Service {
    name: "Flickr",
    marks: &[&["id", "secret", "owner"], &["id", "secret", "server"], &["ownername", "ispublic"]],
    mend: |values, options| {
        if options.tag_separator.is_none() && !values[Role::Tags].contains(['|', ',', ITEM_END]) {
            values[Role::Tags] = list(values[Role::Tags].split(' '));
        }
    },
    ..PLAIN
};

/// Positions are in millionths of a degree.
pub(super) const EXPORT: Service = Service {
    name: "Flickr export",
    marks: &[&["id", "name", "photopage", "geo"]],
    columns: &[(Role::Lat, "geo.0.latitude"), (Role::Lon, "geo.0.longitude")],
    mend: |values, _| {
        for role in [Role::Lat, Role::Lon] {
            if values[role].parse::<i32>().is_ok() {
                values[role].push_str("e-6");
            }
        }
    },
    ..PLAIN
};

/// Text is URL-encoded. That includes a comma within a tag, so tags are split first.
pub(in crate::io) const YFCC100M: Service = Service {
    name: "YFCC100M",
    columns: &[(Role::Text, "tags")],
    mend: |values, _| {
        let decoded = |text: &str| {
            percent_decode_str(&text.replace('+', " ")).decode_utf8_lossy().trim().to_owned()
        };
        values[Role::Tags] = list(values[Role::Tags].split(',').map(decoded));
        for role in [Role::Text, Role::Name, Role::Author] {
            values[role] = decoded(&values[role]);
        }
    },
    ..PLAIN
};
