//! One record of any layout, as its values by role.

use std::{
    borrow::Cow,
    ops::{Index, IndexMut},
};

use unicode_normalization::{UnicodeNormalization, is_nfc};

use super::{
    content::Role,
    position::{EAST_WEST, NORTH_SOUTH, OrderHints, RawPosition, in_hemisphere},
    source::TextWindow,
    strings::{printed_list, trimmed},
};

/// Ends each item of a list: the ASCII unit separator, which no tag contains.
pub(super) const ITEM_END: char = '\u{1F}';
pub(super) const CUT_OFF: &str = "the file ends in the middle of it";

/// A value of the input, for carrying through to an output.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Field<'a> {
    /// A table's cell, or a JSON string.
    Text(Cow<'a, str>),
    /// Any other JSON value, as written.
    Json(&'a str),
}

/// The values of the latest record, before they are checked. Its buffers are reused for the next.
#[derive(Default)]
pub(in crate::io) struct RawRecord {
    /// Where the record starts in the text's window.
    pub start: usize,
    /// Its line, if that cannot be counted from `start`.
    pub(super) line: Option<u64>,
    /// What is wrong with its syntax.
    pub(super) fault: Option<String>,
    /// The whole object, if the file is JSON.
    pub json: String,
    /// Where in `json` the object with the record's properties starts.
    pub(super) properties_start: usize,
    pub(super) point_order: OrderHints,
    by_role: [String; Role::COUNT],
}

impl RawRecord {
    #[inline]
    pub(super) fn reset(&mut self, start: usize) {
        (self.start, self.line, self.fault, self.properties_start) = (start, None, None, 0);
        self.point_order = OrderHints::default();
        self.json.clear();
        self.by_role.iter_mut().for_each(String::clear);
    }

    pub(super) fn line(&self, text: &TextWindow) -> u64 {
        self.line.unwrap_or_else(|| text.line_of(self.start))
    }

    /// Sets a role's value, unless `cell` is empty. So of several columns for one role, the last
    /// that has a value wins.
    #[inline]
    pub(super) fn set(&mut self, role: Role, cell: &str) {
        let value = trimmed(cell);
        // R and SQL dumps write these for a missing string, and Reddit for a closed account.
        let is_absent = || matches!(value, "NA" | "NULL" | "\\N" | "[deleted]");
        if value.is_empty() || ((role == Role::Author || !self[role].is_empty()) && is_absent()) {
            return;
        }
        self[role].clear();
        match role {
            Role::Tags | Role::Accepted if value.starts_with('[') => match printed_list(value) {
                Some(items) => self[role] = joined(items),
                None => self[role].push_str(value),
            },
            // Systems store accents in different ways, which must not split one author in two.
            Role::Author if !value.is_ascii() && !is_nfc(value) => self[role].extend(value.nfc()),
            // Leading spaces stay, since the offsets of places count from the cell's start.
            Role::Text if value.len() < cell.len() => self[role].push_str(cell.trim_end()),
            Role::Parent if matches!(value, "NULL" | "\\N") => {}
            _ => self[role].push_str(value),
        }
    }

    #[inline]
    pub(super) fn position(&self) -> RawPosition {
        if !self[Role::Point].is_empty() {
            return RawPosition::from_point(&self[Role::Point], self.point_order);
        }
        let position = RawPosition::from_cells(&self[Role::Lat], &self[Role::Lon]);
        let RawPosition::Degrees { lat, lon } = position else { return position };
        let lat = in_hemisphere(lat, &self[Role::NorthSouth], NORTH_SOUTH);
        let lon = in_hemisphere(lon, &self[Role::EastWest], EAST_WEST);
        lat.zip(lon).map_or(RawPosition::Unreadable, |(lat, lon)| RawPosition::Degrees { lat, lon })
    }
}

impl Index<Role> for RawRecord {
    type Output = String;

    #[inline]
    fn index(&self, role: Role) -> &String {
        &self.by_role[role as usize]
    }
}

impl IndexMut<Role> for RawRecord {
    #[inline]
    fn index_mut(&mut self, role: Role) -> &mut String {
        &mut self.by_role[role as usize]
    }
}

/// The items of a list as one value, which is empty if they all are.
pub(super) fn joined(items: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    let items = items.into_iter().filter(|item| !item.as_ref().trim().is_empty());
    items.map(|item| format!("{}{ITEM_END}", item.as_ref())).collect()
}
