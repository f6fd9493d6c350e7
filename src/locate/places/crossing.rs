//! "Bleecker and Sullivan": two streets named together mean the point where they cross.

use super::{Candidate, matches::Match};
use crate::names::place_table::{Entry, PlaceTable, Record};

/// "At the corner of" stands between two names at most.
const MAX_WORDS_BETWEEN: usize = 4;
/// So many places of each name are tried.
const MAX_NAMESAKES: usize = 16;
const EXTENT_KM: f32 = 0.08;
/// Few pairs of streets cross, so a pair that does is seldom named by chance. Its log odds are this
/// much above the likelier street's, and above even. This is a judgement, and is not fitted.
const BONUS: f32 = 3.0;
const LEAST_STREET_SCORE: f32 = -1.5;

/// The crossing of the text's longest pair of names that has one.
pub(super) fn find(
    table: &PlaceTable<&[u8]>,
    matches: &[Match<'_>],
    candidates: &[Candidate],
) -> Option<Candidate> {
    let mut best: Option<Candidate> = None;
    for first in matches {
        let is_next = |second: &&Match<'_>| {
            (first.words.end..=first.words.end + MAX_WORDS_BETWEEN).contains(&second.words.start)
        };
        for second in matches.iter().filter(is_next) {
            let span = first.span.start..second.span.end;
            let mut pairs =
                streets(first).flat_map(|one| streets(second).map(move |other| (one, other)));
            let named = candidates.iter().filter(|candidate| span.contains(&candidate.span.start));
            if best.as_ref().is_none_or(|best| best.span.len() < span.len())
                && let Some((one, other, point)) =
                    pairs.find_map(|(one, other)| Some((one, other, table.crossing(one, other)?)))
                && let Some(likeliest) = named.max_by(|a, b| a.score.total_cmp(&b.score))
                && let Some(street) = table.record(one)
            {
                best = Some(Candidate {
                    place: one,
                    crossed: Some(other),
                    record: Record { point, ln_extent_km: EXTENT_KM.ln(), ..street },
                    extent_km: EXTENT_KM,
                    name_key: first.name.then(second.name).key(),
                    span,
                    #[cfg(feature = "maintenance")]
                    features: likeliest.features,
                    score: likeliest.score.max(LEAST_STREET_SCORE) + BONUS,
                    probability: 0.0,
                    is_qualified: false,
                    scale_km: EXTENT_KM,
                });
            }
        }
    }
    best
}

fn streets(found: &Match<'_>) -> impl Iterator<Item = u32> {
    found.namesakes.iter().take(MAX_NAMESAKES).map(Entry::place)
}
