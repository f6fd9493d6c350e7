//! A record's values by role, tidied.

use unicode_normalization::{UnicodeNormalization, is_nfc};

use crate::io::read::{
    Content,
    columns::{Columns, ROLES, Role},
    limits::{MAX_FIELD_BYTES, MIB},
    record::{Cell, LIST_SEPARATOR, Record},
};

#[derive(Default)]
pub(super) struct Values([Cell; ROLES]);

impl Values {
    #[inline]
    pub fn get(&self, role: Role) -> Cell {
        self.0[role as usize]
    }

    pub fn clear(&mut self, role: Role) {
        self.0[role as usize] = Cell::default();
    }

    /// Fails for a value that is past the limit.
    #[inline]
    pub fn pick(
        &mut self,
        record: &mut Record,
        window: &str,
        columns: &Columns,
        content: Content,
    ) -> Result<(), String> {
        for roles in [content.required(), content.optional()] {
            for &role in roles {
                self.0[role as usize] = match columns.get(role) {
                    None => Cell::default(),
                    column => tidy(role, record.trim(record.cell(column), window), record, window)?,
                };
            }
        }
        let full_text = self.get(Role::FullText);
        if !full_text.is_empty() && !is_unknown(record.str(full_text, window)) {
            self.0[Role::Text as usize] = full_text;
        }
        Ok(())
    }
}

#[inline]
fn tidy(role: Role, cell: Cell, record: &mut Record, window: &str) -> Result<Cell, String> {
    if cell.len() > MAX_FIELD_BYTES {
        let limit = MAX_FIELD_BYTES / MIB;
        return Err(format!("the {} field is longer than the limit of {limit} MiB", role.noun()));
    }
    let value = || record.str(cell, window);
    Ok(match role {
        Role::Tags | Role::Accepted => match printed_list(value()) {
            Some(items) => record.store_list(items),
            None => cell,
        },
        _ if cell.is_list => record.store(&value().replace(LIST_SEPARATOR, ",")),
        Role::Author | Role::Parent if is_unknown(value()) => Cell::default(),
        // One author stays one, however a system stores the accents in the name.
        Role::Author if !value().is_ascii() && !is_nfc(value()) => {
            record.store(&value().nfc().collect::<String>())
        }
        _ => cell,
    })
}

/// How R and SQL dumps write an absent string.
fn is_unknown(value: &str) -> bool {
    matches!(value, "NA" | "NULL" | "\\N")
}

/// The items of `['a', 'b']` or `["a", "b"]`, as pandas and JSON leave a list in a cell.
#[inline]
fn printed_list(value: &str) -> Option<Vec<String>> {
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
