//! "Paris, Texas": a larger place straight after a name says which place has the name.

use super::{Candidate, matches::Match, pool::Pair};
use crate::{
    PlaceKind,
    names::place_table::{Case, Gap, Side, Token},
};

/// Few texts that weights are fitted on have such a pair, and those few teach too little. So the place
/// that is meant gets log odds this much above any other reading of either name, and above even. This
/// is a judgement, and is not fitted.
const BONUS: f32 = 3.0;
const LEAST_SCORE: f32 = -1.5;
/// A name that is this common as an ordinary word does not take a post away from the region.
const ORDINARY: u8 = 2;

/// Settles the first such pair of names. `candidates` are those of `pool`, in order.
pub(super) fn settle(
    tokens: &[Token],
    matches: &[Match<'_>],
    pool: &[Pair],
    candidates: &mut [Candidate],
) {
    let mut best: Option<(usize, [usize; 2])> = None;
    for (inner, own) in pool.iter().enumerate() {
        if own.holder_follows.max(own.contradicted) < 0.25 {
            continue;
        }
        for (outer, area) in pool.iter().enumerate() {
            if !is_written_as_pair(tokens, &matches[own.name], &matches[area.name], area) {
                continue;
            }
            let meant = if area.holds(own) {
                inner
            } else if is_far_area(own, area, pool) {
                outer
            } else {
                continue;
            };
            // A place that agrees with its qualifier goes first, then the earlier name, then the likelier.
            let rank = |at: usize, name: usize| {
                (
                    pool[at].name == name,
                    usize::MAX - matches[name].words.start,
                    candidates[at].score,
                )
            };
            if best.is_none_or(|(old, names)| rank(meant, own.name) > rank(old, names[0])) {
                best = Some((meant, [own.name, area.name]));
            }
        }
    }
    if let Some((meant, names)) = best {
        let readings = pool.iter().zip(&*candidates).filter(|(pair, _)| names.contains(&pair.name));
        let top = readings.map(|(_, candidate)| candidate.score).fold(LEAST_SCORE, f32::max);
        (candidates[meant].score, candidates[meant].is_qualified) = (top + BONUS, true);
    }
}

/// With a comma, or for a state or a country that is spelt out, a space: "Ocean City Maryland".
fn is_written_as_pair(
    tokens: &[Token],
    name: &Match<'_>,
    qualifier: &Match<'_>,
    area: &Pair,
) -> bool {
    let (first, second) = (&tokens[name.words.start], &tokens[qualifier.words.start]);
    let is_parted = match second.gap {
        Gap::Comma => area.record.kind <= PlaceKind::Town,
        Gap::Space => area.record.kind <= PlaceKind::Region && !area.entry.is_code(),
        _ => false,
    };
    name.words.end == qualifier.words.start
        && is_parted
        && !name.is_inside_longer
        && !qualifier.is_inside_longer
        && (first.case == Case::Lower) == (second.case == Case::Lower)
        && (!area.entry.is_code() || second.case == Case::Upper)
}

/// "Soho, London" is not the region's SoHo, though the model may know no other.
fn is_far_area(own: &Pair, area: &Pair, pool: &[Pair]) -> bool {
    let is_outside = |other: &Pair| other.name != area.name || other.record.side == Side::Outside;
    own.record.side == Side::Inside
        && own.contradicted > 0.0
        && !area.entry.is_code()
        && area.entry.commonness().lower < ORDINARY
        && pool.iter().all(is_outside)
}
