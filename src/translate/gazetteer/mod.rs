//! Translations that are known already: the map's own, a gazetteer's, and a cut-down translator's.

mod choose;

use hashbrown::{HashMap, HashSet};

pub(super) use self::choose::{SAME_PLACE_KM, candidates};
use super::{GazetteerEntry, bilingual::Forms, scope::Scope, store::Square};
use crate::{
    names::Key,
    text::{hash, pair_key},
};

/// The entries that a target was given, beside those in its translator's file.
#[derive(Clone, Default)]
pub(super) struct Known {
    pub entries: Vec<GazetteerEntry>,
    /// Places in `entries`. One is also under its local half, and under its respellings.
    by_key: HashMap<Key, Vec<u32>>,
}

impl Known {
    pub fn extend(&mut self, scope: &Scope, entries: &mut dyn Iterator<Item = GazetteerEntry>) {
        // A long street is many features with one name, and each query reads all of a name's entries.
        let mut seen = HashSet::new();
        for entry in entries.filter(|entry| !entry.translation.trim().is_empty()) {
            let Some(key) = Key::of(&entry.name) else { continue };
            let translation = Key::of(&entry.translation).unwrap_or_default();
            let pair =
                pair_key(pair_key(key.0, translation.0), hash(entry.language.as_str().as_bytes()));
            if seen.insert((pair, entry.location.map(Square::at))) {
                let local = Key::of(Forms::of(&entry.name, scope.writing).local());
                let others = local
                    .filter(|&local| local != key)
                    .into_iter()
                    .chain(Key::of_respellings(&entry.name));
                for key in others.chain([key]) {
                    self.by_key.entry(key).or_default().push(self.entries.len() as u32);
                }
                self.entries.push(entry);
            }
        }
    }

    pub fn of<'a>(&'a self, name: &str) -> impl Iterator<Item = &'a GazetteerEntry> + use<'a> {
        let keys = || Key::of(name).into_iter().chain(Key::of_respellings(name));
        let places =
            (!self.entries.is_empty()).then(|| keys().find_map(|key| self.by_key.get(&key)));
        places.flatten().into_iter().flatten().map(|&at| &self.entries[at as usize])
    }
}
