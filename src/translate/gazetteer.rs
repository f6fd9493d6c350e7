//! Translations that are known already: the map's own, a gazetteer's, and a cut-down translator's.

use hashbrown::{HashMap, HashSet};

use super::{
    answer::{Candidate, Evidence},
    bilingual::NameForms,
    input::GazetteerEntry,
    store::{SAME_PLACE_KM, Square, StoredName},
};
use crate::{
    Language, LatLon,
    names::{Key, Writing},
    sort::SortCompact,
    text::{hash, pair_key},
};

/// The entries that a target was given, beside those in its translator's file.
#[derive(Clone, Default)]
pub(super) struct KnownNames {
    pub entries: Vec<GazetteerEntry>,
    /// Places in `entries`. One is also under its local half, and under its respellings.
    by_key: HashMap<Key, Vec<u32>>,
}

impl KnownNames {
    pub fn extend(&mut self, writing: Writing, entries: &mut dyn Iterator<Item = GazetteerEntry>) {
        // A long street is many features with one name, and each query reads all of a name's entries.
        let mut seen = HashSet::new();
        for entry in entries.filter(|entry| !entry.translation.trim().is_empty()) {
            let Some(key) = Key::of(&entry.name) else { continue };
            let translation = Key::of(&entry.translation).unwrap_or_default();
            let pair =
                pair_key(pair_key(key.0, translation.0), hash(entry.language.as_str().as_bytes()));
            if seen.insert((pair, entry.location.map(Square::at))) {
                let local = Key::of(NameForms::of(&entry.name, writing).local());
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

/// The entries of one name that suit a language and a position, best first.
pub fn candidates<'a>(
    entries: impl Iterator<Item = StoredName<'a>>,
    language: &Language,
    location: Option<LatLon>,
) -> Vec<Candidate> {
    let distance_km = |entry: &StoredName<'_>| Some(entry.cell?.centre().distance_km(location?));
    let is_exact = |entry: &StoredName<'_>| entry.language == language.as_str();
    let entries: Vec<StoredName<'_>> = entries.filter(|entry| entry.suits(language)).collect();
    // Beside mined answers for its places, a name's overall one is only for a query without a position.
    let is_by_place =
        location.is_some() && entries.iter().any(|e| e.mined.is_some() && e.cell.is_some());
    let mut found: Vec<(f64, StoredName<'_>)> = entries
        .into_iter()
        .filter(|entry| !(is_by_place && entry.mined.is_some() && entry.cell.is_none()))
        .map(|entry| (distance_km(&entry).unwrap_or(SAME_PLACE_KM), entry))
        .filter(|&(km, _)| km <= SAME_PLACE_KM)
        .collect();
    // A gazetteer's entry comes before a mined one, then the nearest, then one for any position.
    let rank = |&(km, entry): &(f64, StoredName<'_>)| {
        (entry.mined.is_some(), km.to_bits(), !is_exact(&entry), entry.cell.is_some())
    };
    found.sort_compact_by_key(rank);
    let Some(first) = found.first().copied() else { return Vec::new() };

    // Namesakes with different translations and no position to part them share the confidence.
    let is_tied = |other: &&(f64, StoredName<'_>)| rank(other) == rank(&first);
    let tied: Vec<StoredName<'_>> =
        found.iter().take_while(is_tied).map(|&(_, entry)| entry).collect();
    let is_ambiguous = tied.iter().any(|entry| entry.cell != first.1.cell);
    let mut votes = HashMap::new();
    tied.iter().for_each(|entry| *votes.entry(Key::of(entry.text)).or_insert(0.0) += 1.0);
    let agree = votes.len() == 1;
    let mut candidates: Vec<Candidate> = tied
        .iter()
        .filter(|entry| !entry.text.is_empty())
        .filter_map(|entry| {
            let votes = votes.remove(&Key::of(entry.text))?;
            let share = if is_ambiguous && !agree { votes / (tied.len() + 1) as f64 } else { 1.0 };
            let (confidence, evidence) = entry.mined.unwrap_or((1.0, Evidence::default()));
            Some(Candidate {
                text: entry.text.to_owned(),
                confidence: Some(confidence * share),
                score: confidence * share,
                source: entry.source(),
                evidence,
            })
        })
        .collect();
    candidates.sort_compact_by(|a, b| b.score.total_cmp(&a.score));
    candidates
}
