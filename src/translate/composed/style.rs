//! All that is learnt from the pairs of one language.

use super::{
    Pair, cold,
    judge::{Judge, Trial},
    letters::key_of,
    proposer::{Habits, Proposals, Proposer},
    record::TrackRecord,
};
use crate::LatLon;

/// Fewer pairs say too little of a map, and the confidences measured beforehand serve instead.
pub const MIN_PAIRS: usize = 20;
/// Each pair is proposed for without the others of its fold, up to about this many in all.
const FOLDS: usize = 6;
const MAX_TRIALS: usize = 2800;

pub struct Style {
    habits: Habits,
    proposer: Proposer,
    judged: Option<(Judge, TrackRecord)>,
}

impl Style {
    pub fn learn(habits: Habits, pairs: &[Pair]) -> Self {
        let prepared = habits.prepare(pairs);
        let proposer = Proposer::new(&habits, &prepared, &|_| true);
        if pairs.len() < MIN_PAIRS {
            return Self { habits, proposer, judged: None };
        }
        let mut tried: Vec<(usize, Proposals)> = Vec::new();
        for fold in 0..FOLDS.min((MAX_TRIALS * FOLDS).div_ceil(pairs.len())) {
            let others = Proposer::new(&habits, &prepared, &|at| at % FOLDS != fold);
            let held_out = (fold..pairs.len()).step_by(FOLDS);
            tried.extend(held_out.map(|at| (at, others.propose(&habits, &pairs[at].name))));
        }
        let outcomes: Vec<(usize, [bool; 2])> = (tried.iter())
            .map(|(at, found)| {
                (*at, found.leaders.map(|key| key == Some(key_of(&pairs[*at].written.text))))
            })
            .collect();
        // The record that describes a pair must not have seen it either.
        let part_of = |at: usize| at / FOLDS % FOLDS;
        let record_without = |part: usize| {
            let mut record = TrackRecord::default();
            let kept = outcomes.iter().filter(|outcome| part_of(outcome.0) != part);
            kept.for_each(|&(at, were_right)| {
                record.add(&pairs[at].name, pairs[at].location, were_right)
            });
            record
        };
        let records: Vec<TrackRecord> = (0..FOLDS).map(record_without).collect();
        let trial = |(at, mut found): (usize, Proposals)| {
            let (pair, count) = (&pairs[at], found.spellings.len());
            records[part_of(at)].describe(&pair.name, pair.location, &mut found);
            let key = key_of(&pair.written.text);
            let right = found.spellings.iter().position(|one| one.key == key).unwrap_or(count);
            Trial { answers: found.answers(), right }
        };
        let judge = Judge::fit(&tried.into_iter().map(trial).collect::<Vec<_>>());
        Self { habits, proposer, judged: Some((judge, record_without(FOLDS))) }
    }

    /// Spellings with their confidences, in no order. `is_sure` says that the language is no guess.
    pub fn spell(
        &self,
        name: &[char],
        location: Option<LatLon>,
        is_sure: bool,
    ) -> Vec<(String, f32)> {
        let Some((judge, record)) = &self.judged else {
            return cold::spell(&self.habits, &self.proposer.rules, name, is_sure);
        };
        let mut found = self.proposer.propose(&self.habits, name);
        record.describe(name, location, &mut found);
        let probabilities = judge.probabilities(&found.answers());
        found.spellings.into_iter().map(|one| one.text).zip(probabilities).collect()
    }
}
