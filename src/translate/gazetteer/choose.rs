//! Chooses among the translations that need no ranking.

use crate::{
    Candidate, Evidence, GazetteerEntry, Language, LatLon, Source,
    names::Key,
    sort::SortCompact,
    translate::store::{Settled, Square},
};

/// Two sources may put one city or park this far apart. Any further, and it is a namesake.
pub const SAME_PLACE_KM: f64 = 50.0;

impl<'a> From<&'a GazetteerEntry> for Settled<'a> {
    fn from(entry: &'a GazetteerEntry) -> Self {
        Self {
            language: entry.language.as_str(),
            text: entry.translation.trim(),
            cell: entry.location.map(Square::at),
            mined: None,
        }
    }
}

impl Settled<'_> {
    pub fn source(&self) -> Source {
        if self.mined.is_some() { Source::Photos } else { Source::Gazetteer }
    }

    pub fn suits(&self, language: &Language) -> bool {
        self.language == language.as_str()
            || self.language.parse().is_ok_and(|own| language.accepts(&own, self.text))
    }
}

/// The entries of one name that suit a language and a position, best first.
pub fn candidates<'a>(
    entries: impl Iterator<Item = Settled<'a>>,
    language: &Language,
    location: Option<LatLon>,
) -> Vec<Candidate> {
    let distance_km = |entry: &Settled<'_>| Some(entry.cell?.centre().distance_km(location?));
    let is_exact = |entry: &Settled<'_>| entry.language == language.as_str();
    let entries: Vec<Settled<'_>> = entries.filter(|entry| entry.suits(language)).collect();
    // Beside mined answers for its places, a name's overall one is only for a query without a position.
    let is_by_place =
        location.is_some() && entries.iter().any(|e| e.mined.is_some() && e.cell.is_some());
    let mut found: Vec<(f64, Settled<'_>)> = entries
        .into_iter()
        .filter(|entry| !(is_by_place && entry.mined.is_some() && entry.cell.is_none()))
        .map(|entry| (distance_km(&entry).unwrap_or(SAME_PLACE_KM), entry))
        .filter(|&(km, _)| km <= SAME_PLACE_KM)
        .collect();
    // A gazetteer's entry comes before a mined one, then the nearest, then one for any position.
    let rank = |&(km, entry): &(f64, Settled<'_>)| {
        (entry.mined.is_some(), km.to_bits(), !is_exact(&entry), entry.cell.is_some())
    };
    found.sort_compact_by_key(rank);
    let Some(first) = found.first().copied() else { return Vec::new() };

    // Namesakes with different translations and no position to part them share the confidence.
    let is_tied = |other: &&(f64, Settled<'_>)| rank(other) == rank(&first);
    let tied: Vec<Settled<'_>> =
        found.iter().take_while(is_tied).map(|&(_, entry)| entry).collect();
    let is_ambiguous = tied.iter().any(|entry| entry.cell != first.1.cell);
    let mut votes = hashbrown::HashMap::new();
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
