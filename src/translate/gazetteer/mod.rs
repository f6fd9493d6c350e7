//! Translations that are known already: the map's own, a gazetteer's, and a cut-down translator's.

mod choose;

use hashbrown::{HashMap, HashSet};

pub(super) use self::choose::{SAME_PLACE_KM, candidates};
use super::{
    GazetteerEntry,
    bilingual::Forms,
    scope::Scope,
    store::{Square, Tags},
};
use crate::{
    names::Key,
    text::{hash, pair_key},
};

/// The entries that a target was given, beside those in its translator's file.
#[derive(Clone, Default)]
pub(super) struct Known {
    pub entries: Vec<GazetteerEntry>,
    /// Places in `entries`. One is also under its local half, and with its umlauts spelt out.
    by_key: HashMap<Key, Vec<u32>>,
}

impl Known {
    pub fn extend(&mut self, scope: &Scope, entries: &mut dyn Iterator<Item = GazetteerEntry>) {
        // A long street is many features with one name, and each query reads all of a name's entries.
        let mut seen = HashSet::new();
        for entry in entries.filter(|entry| !entry.translation.trim().is_empty()) {
            let Some(key) = scope.tags().key(&entry.name) else { continue };
            let translation = Key::of(&entry.translation).unwrap_or_default();
            let pair =
                pair_key(pair_key(key.0, translation.0), hash(entry.language.as_str().as_bytes()));
            if seen.insert((pair, entry.location.map(Square::at))) {
                let local = scope.tags().key(Forms::of(&entry.name, scope.writing).local());
                for key in
                    [Some(key), local.filter(|&local| local != key), Key::spelt_out(&entry.name)]
                {
                    key.into_iter().for_each(|key| {
                        self.by_key.entry(key).or_default().push(self.entries.len() as u32)
                    });
                }
                self.entries.push(entry);
            }
        }
    }

    pub fn of<'a>(
        &'a self,
        tags: Tags<'_>,
        name: &str,
    ) -> impl Iterator<Item = &'a GazetteerEntry> + use<'a> {
        let listed = |key: Option<Key>| self.by_key.get(&key?);
        let places = (!self.entries.is_empty())
            .then(|| listed(tags.key(name)).or_else(|| listed(Key::spelt_out(name))));
        places.flatten().into_iter().flatten().map(|&at| &self.entries[at as usize])
    }
}
