//! Translations that are known already: the map's own, a gazetteer's, and a cut-down translator's.

use hashbrown::{HashMap, HashSet};
use smallvec::SmallVec;

use super::{
    answer::{Candidate, Evidence, Source},
    composed::KnownPair,
    feature::{FeatureKind, KindClass},
    nearest::PointTree,
    store::{SAME_PLACE_KM, Square, StoredName},
};
use crate::{Language, LatLon, names::Key, sort::SortCompact};

/// Before a map shows otherwise, a feature has its namesakes' translation this often: if they all agree,
/// and if they do not. These count as much as [`PRIOR_NAMES`] of the map's names.
const USUAL_AGREEMENT: [f64; 2] = [0.9, 0.55];
const PRIOR_NAMES: f64 = 5.0;
/// So many of a map's names are compared with their namesakes.
const SAMPLE: usize = 4000;
/// The group that every name is filed under too, for a query of no known kind.
const ANY_KIND: u64 = u64::MAX;

/// Translations into one language, by name and position.
#[derive(Clone, Default)]
pub(super) struct KnownNames {
    pub pairs: Vec<KnownPair>,
    /// For each pair, the key of its translation, and the features that have it. A long
    /// street is many features, and those in one cell are one pair here.
    uses: Vec<(Key, u32)>,
    /// Places in `pairs`, by a key of the name, the group of its kind, and whether it has a position.
    by_key: HashMap<(Key, u64, bool), PointTree>,
    /// For each class, and whether namesakes disagree: the features compared, and those that agreed.
    agreement: HashMap<(KindClass, bool), [f64; 2]>,
}

impl KnownNames {
    pub fn extend(&mut self, pairs: &mut dyn Iterator<Item = KnownPair>) {
        let mut seen = HashMap::new();
        for pair in pairs.filter(|pair| !pair.translation.is_empty()) {
            let Some(key) = Key::of(&pair.name) else { continue };
            let translation = Key::of(&pair.translation).unwrap_or_default();
            let (cell, group) = (pair.location.map(Square::at), pair.kind.group());
            let number = *seen.entry((key, translation, group, cell)).or_insert(self.pairs.len());
            if number == self.pairs.len() {
                let point = cell.map(Square::vector).unwrap_or_default().to_f32();
                let keys: HashSet<Key> = Key::of_respellings(&pair.name).chain([key]).collect();
                for (key, group) in keys.into_iter().flat_map(|it| [(it, group), (it, ANY_KIND)]) {
                    let tree = self.by_key.entry((key, group, cell.is_some())).or_default();
                    tree.0.push((point, number as u32));
                }
                self.uses.push((translation, 0));
                self.pairs.push(pair);
            }
            self.uses[number].1 += 1;
        }
        self.by_key.values_mut().for_each(PointTree::arrange);
    }

    /// The places in `pairs` of the name's nearest namesakes whose kind does not differ.
    fn near(&self, name: &str, location: Option<LatLon>, kind: FeatureKind) -> Vec<usize> {
        let groups = if kind.group() == 0 { &[ANY_KIND][..] } else { &[kind.group(), 0] };
        let of_key = |key: Key| {
            let lists = groups.iter().flat_map(|&group| [(key, group, true), (key, group, false)]);
            let nearest = |list: (_, _, bool)| {
                let origin = location.filter(|_| list.2).map(LatLon::to_vector);
                Some(self.by_key.get(&list)?.nearest(origin))
            };
            lists.filter_map(nearest).flatten().map(|at| at as usize).collect::<Vec<_>>()
        };
        let keys = (!self.pairs.is_empty())
            .then(|| Key::of(name).into_iter().chain(Key::of_respellings(name)));
        keys.into_iter().flatten().map(of_key).find(|found| !found.is_empty()).unwrap_or_default()
    }

    /// The name's nearest entries, as a gazetteer in `language`.
    pub fn entries<'a>(
        &'a self,
        name: &str,
        location: Option<LatLon>,
        language: &'a Language,
    ) -> impl Iterator<Item = StoredName<'a>> + use<'a> {
        let near = self.near(name, location, FeatureKind::default());
        near.into_iter().map(|at| self.pairs[at].as_entry(language))
    }

    /// The pair that most of a feature's namesakes have, the nearer counting for more, and whether any has
    /// another translation. `own` is the feature's own pair, if it is to be left out.
    fn vote(
        &self,
        name: &str,
        location: Option<LatLon>,
        kind: FeatureKind,
        own: Option<usize>,
    ) -> Option<(usize, bool)> {
        let votes = self.near(name, location, kind).into_iter().filter_map(|at| {
            let positions = self.pairs[at].location.zip(location);
            let km = positions.map_or(SAME_PLACE_KM, |(a, b)| a.distance_km(b));
            let features = self.uses[at].1 - u32::from(own == Some(at));
            (km <= SAME_PLACE_KM && features > 0).then_some((at, f64::from(features) / (1.0 + km)))
        });
        let votes: SmallVec<[_; 8]> = votes.collect();
        let alike = |at: usize| votes.iter().filter(move |it| self.uses[it.0].0 == self.uses[at].0);
        let support = |&&(at, own): &&(usize, f64)| {
            (alike(at).map(|it| it.1).sum::<f64>().to_bits(), own.to_bits())
        };
        let winner = votes.iter().max_by_key(support)?.0;
        Some((winner, alike(winner).count() < votes.len()))
    }

    /// Hides each of a map's names in turn, and counts how often its namesakes would have given it.
    pub fn measure(&mut self) {
        let mut agreement = HashMap::<_, [f64; 2]>::new();
        for (at, pair) in self.pairs.iter().enumerate().step_by(self.pairs.len() / SAMPLE + 1) {
            let vote = self.vote(&pair.name, pair.location, pair.kind, Some(at));
            let Some((winner, is_split)) = vote else { continue };
            let [compared, agreed] = agreement.entry((pair.kind.class, is_split)).or_default();
            *compared += 1.0;
            *agreed += f64::from(self.uses[winner].0 == self.uses[at].0);
        }
        self.agreement = agreement;
    }

    /// The translation that other features of the map lend to a namesake.
    pub fn lend(&self, name: &str, at: Option<LatLon>, kind: FeatureKind) -> Option<Candidate> {
        let (winner, is_split) = self.vote(name, at, kind, None)?;
        let [compared, agreed] =
            self.agreement.get(&(kind.class, is_split)).copied().unwrap_or_default();
        let confidence = (agreed + PRIOR_NAMES * USUAL_AGREEMENT[usize::from(is_split)])
            / (compared + PRIOR_NAMES);
        Some(Candidate::new(Source::Gazetteer, self.pairs[winner].translation.clone(), confidence))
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
            let found = Candidate::new(entry.source(), entry.text.to_owned(), confidence * share);
            Some(Candidate { evidence, ..found })
        })
        .collect();
    candidates.sort_compact_by(|a, b| b.score.total_cmp(&a.score));
    candidates
}
