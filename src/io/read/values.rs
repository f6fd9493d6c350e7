//! One record of any layout, as its values by role.

use std::ops::{Index, IndexMut};

use unicode_normalization::{UnicodeNormalization, is_nfc};

use super::{
    columns::{Claim, ROLES, Role},
    json::Members,
    position::OrderHints,
    source::Text,
};

/// Ends each item of a list: the ASCII unit separator, which no tag contains.
pub(super) const ITEM_END: char = '\u{1F}';
pub(super) const CUT_OFF: &str = "the file ends in the middle of it";

/// What a layout found at the reading place.
#[derive(PartialEq)]
pub(super) enum Found {
    /// A record, which is now in the [`Values`].
    Record,
    /// Part of a record at most. At the end of the file, it means nothing at all.
    Nothing,
}

/// Its strings serve again for the next record.
#[derive(Default)]
pub(in crate::io) struct Values {
    /// The record's place in the text's window.
    pub start: usize,
    /// Its line, if its text has left the window.
    pub line: Option<u64>,
    /// What is wrong with its syntax.
    pub fault: Option<String>,
    /// The whole object, where the file is JSON.
    pub json: String,
    /// Where in it the object with its own values starts.
    pub own_start: usize,
    pub(super) order: OrderHints,
    by_role: [String; ROLES],
}

impl Values {
    #[inline]
    pub(super) fn reset(&mut self, start: usize) {
        (self.start, self.line, self.fault, self.own_start) = (start, None, None, 0);
        self.order = OrderHints::default();
        self.json.clear();
        self.by_role.iter_mut().for_each(String::clear);
    }

    pub(super) fn own_members(&self) -> Members<'_> {
        Members::of(&self.json[self.own_start..])
    }

    pub(super) fn line(&self, text: &Text) -> u64 {
        self.line.unwrap_or_else(|| text.line_of(self.start))
    }

    /// Sets a column's value. One that says nothing does not replace a less likely column's.
    #[inline]
    pub(super) fn offer(&mut self, claim: &Claim, cell: &str) {
        let (role, value) = (claim.role, cell.trim());
        // R and SQL dumps write an absent string so, and Reddit a closed account.
        let is_absent = || matches!(value, "NA" | "NULL" | "\\N" | "[deleted]");
        if value.is_empty() || ((role == Role::Author || !self[role].is_empty()) && is_absent()) {
            return;
        }
        self[role].clear();
        match role {
            Role::Tags | Role::Accepted if value.starts_with('[') => match printed_list(value) {
                Some(items) => self[role] = list(items),
                None => self[role].push_str(value),
            },
            // One author stays one, however a system stores the accents in the name.
            Role::Author if !value.is_ascii() && !is_nfc(value) => self[role].extend(value.nfc()),
            // The offsets of places count from the cell's start.
            Role::Text => self[role].push_str(cell.trim_end()),
            Role::Parent if matches!(value, "NULL" | "\\N") => {}
            _ => self[role].push_str(value),
        }
        if role == Role::Point {
            self.order = claim.order;
        }
    }
}

impl Index<Role> for Values {
    type Output = String;

    #[inline]
    fn index(&self, role: Role) -> &String {
        &self.by_role[role as usize]
    }
}

impl IndexMut<Role> for Values {
    #[inline]
    fn index_mut(&mut self, role: Role) -> &mut String {
        &mut self.by_role[role as usize]
    }
}

/// The items as one value, which is empty if they all are.
pub(super) fn list(items: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    let items = items.into_iter().filter(|item| !item.as_ref().trim().is_empty());
    items.map(|item| format!("{}{ITEM_END}", item.as_ref())).collect()
}

/// The items of `['a', 'b']` or `["a", "b"]`, as pandas and JSON leave a list in a cell.
pub(super) fn printed_list(value: &str) -> Option<Vec<String>> {
    let mut rest = value.strip_prefix('[')?.strip_suffix(']')?.trim();
    if let Ok(items) = serde_json::from_str(value) {
        return Some(items);
    }
    let mut items = Vec::new();
    while let Some(quote) = rest.chars().next() {
        let (item, after) = rest.strip_prefix(['\'', '"'])?.split_once(quote)?;
        items.push(item.to_owned());
        rest = after.trim_start_matches([',', ' ']);
    }
    Some(items)
}

/// The start of some input, quoted for a message.
pub(super) fn excerpt(text: &str) -> String {
    const SHOWN_CHARS: usize = 40;
    match text.char_indices().nth(SHOWN_CHARS) {
        Some((end, _)) => format!("{:?}…", &text[..end]),
        None => format!("{text:?}"),
    }
}

/// Whether `word` is among `words`, which have spaces between them.
pub(super) fn is_among(word: &str, words: &str) -> bool {
    words.split_ascii_whitespace().any(|listed| listed == word)
}
