//! Spelling learnt from pairs: the joint-sequence model of Bisani and Ney (2008).
//!
//! A *unit* is a symbol with the letters that it became. A name and its translation are one
//! sequence of units, and an n-gram says how likely each such sequence is.

use hashbrown::HashMap;
use smallvec::SmallVec;

use super::{
    align::{AlignmentInput, unit_of},
    letters::{Pieces, SYLLABLE_JOINT, Votes, WORD_JOINT, is_in_word, key_of, plain},
    orthography::Orthography,
};
use crate::{names::han, sort::SortCompact, text::pair_key};

/// The partial spellings kept after each symbol, and how far behind the best one may fall.
const BEAM: usize = 12;
const BEAM_RATIO: f64 = 3e-3;
/// The runs tried for a symbol, beside its usual reading.
const RUNS: usize = 8;
/// A run this many times rarer than the commonest comes of unrelated pairs, and only costs time.
const RAREST_RUN: u32 = 300;
const SPELLINGS: usize = 4;
/// The probability of a unit that was never seen, if it is the symbol's usual reading and if not.
const UNSEEN: [f64; 2] = [3e-3, 1e-4];
/// The unit that ends every name.
const END: u64 = 1;

#[derive(Default)]
pub struct Speller {
    grams: Grams,
    /// For each symbol, its commonest runs.
    runs: HashMap<u64, Vec<LetterRun>>,
    /// How a unit is written, with its capitals and the gap before it.
    forms: Votes,
}

#[derive(Clone)]
struct LetterRun {
    unit: u64,
    letters: SmallVec<[char; 6]>,
    count: u32,
}

/// What the model makes of a name.
#[derive(Default)]
pub struct Spellings {
    /// The best few, each with its share of the beam.
    pub texts: Vec<(String, f32)>,
    /// The logarithm of the best one's probability, for each symbol.
    pub fit: f32,
    /// The symbols that no pair had.
    pub unseen: usize,
}

#[derive(Clone, Copy)]
struct Hypothesis {
    probability: f64,
    history: History,
    /// Its place in the beam before, and its last run's among that symbol's.
    came_from: (u8, u8),
}

impl Speller {
    /// Each input comes with its alignment.
    pub fn new<'a>(
        inputs: &mut dyn Iterator<Item = (&'a AlignmentInput<'a>, &'a Vec<u8>)>,
    ) -> Self {
        let (mut speller, mut places) = (Self::default(), HashMap::<u64, u32>::new());
        for (input, ends) in inputs.filter(|(_, ends)| !ends.is_empty()) {
            let (mut history, mut start, mut gap) = (History::default(), 0, PrecedingGap::START);
            for (&symbol, &end) in input.symbols.iter().zip(ends) {
                let letters = &input.written.letters[start..end.into()];
                let unit = unit_of(symbol, letters.iter().copied());
                let runs = speller.runs.entry(symbol.into()).or_default();
                let place = *places.entry(unit).or_insert_with(|| {
                    runs.push(LetterRun { unit, letters: letters.into(), count: 0 });
                    runs.len() as u32 - 1
                });
                runs[place as usize].count += 1;
                if !letters.is_empty() {
                    let form = input.written.with_gap(start, end.into());
                    gap.keys(unit, history)
                        .into_iter()
                        .for_each(|key| speller.forms.vote(key, form));
                }
                speller.grams.add(history, unit);
                (history, start, gap) =
                    (after(history, unit), end.into(), gap.after(symbol, letters));
            }
            speller.grams.add(history, END);
        }
        for runs in speller.runs.values_mut() {
            runs.sort_compact_by_key(|run| u32::MAX - run.count);
            runs.truncate(RUNS);
            let commonest = runs[0].count;
            runs.retain(|run| run.count * RAREST_RUN >= commonest);
        }
        speller
    }

    /// `usual` has each symbol's reading in the target's script, if there is a standard for that.
    pub fn spell(
        &self,
        name: &[char],
        usual: Option<&Pieces>,
        orthography: Orthography,
    ) -> Spellings {
        let start = Hypothesis { probability: 1.0, history: History::default(), came_from: (0, 0) };
        let (mut beams, mut choices, mut unseen) = (vec![vec![start]], Vec::new(), 0);
        for (at, &symbol) in name.iter().enumerate() {
            let mut runs = self.runs.get(&u64::from(symbol)).cloned().unwrap_or_default();
            unseen += usize::from(runs.is_empty());
            let letters = usual.map(|usual| usual.get(at).chars().filter_map(plain).collect());
            let usual = letters.map(|letters: SmallVec<_>| LetterRun {
                unit: unit_of(symbol, letters.iter().copied()),
                letters,
                count: 0,
            });
            let usual_unit = usual.as_ref().map(|usual| usual.unit);
            runs.extend(usual.filter(|usual| runs.iter().all(|run| run.unit != usual.unit)));
            beams.push(self.advance(&beams[at], &runs, usual_unit));
            choices.push(runs);
        }

        let (mut texts, mut total) = (Vec::<(u64, String, f64)>::new(), 0.0);
        let last = &beams[name.len()];
        for hypothesis in last {
            let ending =
                self.grams.probability(&self.grams.context(hypothesis.history), END, UNSEEN[1]);
            let (mut runs, mut step) = (Vec::with_capacity(name.len()), hypothesis);
            for (beam, choices) in beams.iter().zip(&choices).rev() {
                runs.push(&choices[usize::from(step.came_from.1)]);
                step = &beam[usize::from(step.came_from.0)];
            }
            let text = self.write(name, runs.into_iter().rev(), orthography);
            let (key, probability) = (key_of(&text), hypothesis.probability * ending);
            total += probability;
            match texts.iter_mut().find(|same| same.0 == key) {
                Some(same) => same.2 += probability,
                None => texts.push((key, text, probability)),
            }
        }
        texts.sort_compact_by(|a, b| b.2.total_cmp(&a.2));
        let fit = texts.first().map_or(0.0, |best| best.2.ln() / (name.len() + 1) as f64) as f32;
        let texts = texts.into_iter().filter(|text| text.2 > 0.0).take(SPELLINGS);
        Spellings {
            texts: texts.map(|(_, text, p)| (text, (p / total) as f32)).collect(),
            fit,
            unseen,
        }
    }

    /// The best ways to go on from `beam` with one of `runs`, best first.
    fn advance(
        &self,
        beam: &[Hypothesis],
        runs: &[LetterRun],
        usual: Option<u64>,
    ) -> Vec<Hypothesis> {
        let mut next: Vec<Hypothesis> = Vec::with_capacity(BEAM + 1);
        let floor = |next: &[Hypothesis]| {
            let behind_best = next.first().map_or(0.0, |best| best.probability * BEAM_RATIO);
            next.get(BEAM - 1).map_or(behind_best, |last| last.probability.max(behind_best))
        };
        for (from, hypothesis) in (0..).zip(beam) {
            let context = self.grams.context(hypothesis.history);
            for (choice, run) in (0..).zip(runs) {
                let base = UNSEEN[usize::from(Some(run.unit) != usual)];
                let probability =
                    hypothesis.probability * self.grams.probability(&context, run.unit, base);
                if probability > floor(&next) {
                    let history = after(hypothesis.history, run.unit);
                    let place = next.partition_point(|better| better.probability >= probability);
                    next.insert(
                        place,
                        Hypothesis { probability, history, came_from: (from, choice) },
                    );
                    next.truncate(BEAM);
                }
            }
        }
        let floor = floor(&next);
        next.retain(|hypothesis| hypothesis.probability >= floor);
        next
    }

    /// Gives the runs the capitals, accents and gaps that they usually have.
    fn write<'a>(
        &self,
        name: &[char],
        runs: impl Iterator<Item = &'a LetterRun>,
        orthography: Orthography,
    ) -> String {
        let (mut text, mut history, mut gap) =
            (String::new(), History::default(), PrecedingGap::START);
        for (&symbol, run) in name.iter().zip(runs) {
            if !run.letters.is_empty() {
                let [in_context, alone] =
                    gap.keys(run.unit, history).map(|key| self.forms.leader(key));
                // One name's habit is no rule for its neighbours.
                match in_context.filter(|form| form.votes > 1).or(alone) {
                    Some(form) => text.push_str(&form.text),
                    None => {
                        let joint = gap.joint(symbol).into_iter();
                        let reading: String = joint.chain(run.letters.iter().copied()).collect();
                        text.push_str(&orthography.write(&reading, gap == PrecedingGap::START));
                    }
                }
            }
            (history, gap) = (after(history, run.unit), gap.after(symbol, &run.letters));
        }
        text
    }
}

/// What the name has had since the last letters were written.
#[derive(Clone, Copy, PartialEq)]
struct PrecedingGap(char);

impl PrecedingGap {
    const START: Self = Self('^');
    const NONE: Self = Self('\0');

    fn after(self, symbol: char, letters: &[char]) -> Self {
        match letters {
            [] if self != Self::START && !is_in_word(symbol) => Self(symbol),
            [] => self,
            [.., '(' | '/'] => Self::START,
            _ => Self::NONE,
        }
    }

    /// The keys of a unit's written form, after the unit before it and after any.
    fn keys(self, unit: u64, history: History) -> [u64; 2] {
        let alone = pair_key(unit, self.0.into());
        [pair_key(alone, history[0]), alone]
    }

    fn joint(self, symbol: char) -> Option<char> {
        match self {
            Self::START => None,
            Self::NONE => han::is_unified(symbol).then_some(SYLLABLE_JOINT),
            Self(joint @ ('-' | SYLLABLE_JOINT | WORD_JOINT)) => Some(joint),
            Self(_) => Some(' '),
        }
    }
}

const ORDER: usize = 4;
const DISCOUNT: f64 = 0.8;

/// The last units, the latest first. Before a name they are 0.
type History = [u64; ORDER - 1];

fn after(history: History, unit: u64) -> History {
    [unit, history[0], history[1]]
}

/// An interpolated Kneser-Ney 4-gram over hashed units.
///
/// p(unit | history) = (max(count - D, 0) + D · distinct · p(unit | shorter history)) / total, where
/// the counts of a shorter history are of the longer ones that the unit has followed.
#[derive(Default)]
struct Grams {
    counts: HashMap<u64, u32>,
    /// For each history: its total count, and its distinct units.
    histories: HashMap<u64, (u32, u32)>,
}

/// The histories that a history ends with and that were seen, the shortest first.
struct SeenHistories {
    seen: [(u64, (u32, u32)); ORDER],
    len: usize,
}

fn hashes(history: History) -> [u64; ORDER] {
    let mut hashes = [1; ORDER];
    (1..ORDER).for_each(|at| hashes[at] = pair_key(hashes[at - 1], history[at - 1]));
    hashes
}

impl Grams {
    fn add(&mut self, history: History, unit: u64) {
        for hash in hashes(history).into_iter().rev() {
            let count = self.counts.entry(pair_key(unit, hash)).or_default();
            let (total, distinct) = self.histories.entry(hash).or_default();
            (*count, *total, *distinct) =
                (*count + 1, *total + 1, *distinct + u32::from(*count == 0));
            if *count > 1 {
                break;
            }
        }
    }

    fn context(&self, history: History) -> SeenHistories {
        let mut context = SeenHistories { seen: [(0, (0, 0)); ORDER], len: 0 };
        for hash in hashes(history) {
            let Some(&sums) = self.histories.get(&hash) else { break };
            context.seen[context.len] = (hash, sums);
            context.len += 1;
        }
        context
    }

    /// `base` is the unit's probability before anything is learnt.
    fn probability(&self, context: &SeenHistories, unit: u64, base: f64) -> f64 {
        let (mut probability, mut is_seen) = (base, true);
        for &(hash, (total, distinct)) in &context.seen[..context.len] {
            let count = is_seen.then(|| self.counts.get(&pair_key(unit, hash))).flatten();
            is_seen = count.is_some();
            let own = count.map_or(0.0, |&count| f64::from(count) - DISCOUNT);
            probability = (own + DISCOUNT * f64::from(distinct) * probability) / f64::from(total);
        }
        probability
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_probabilities_after_any_history_sum_to_one() {
        let (mut grams, mut history) = (Grams::default(), History::default());
        for unit in [2, 3, 2, 3, 4, 2, 2, 3, 5] {
            grams.add(history, unit);
            history = after(history, unit);
        }
        for history in [[0, 0, 0], [3, 2, 3], [2, 9, 9], [9, 9, 9]] {
            let context = grams.context(history);
            let sum: f64 = (2..7).map(|unit| grams.probability(&context, unit, 0.2)).sum();
            assert!((sum - 1.0).abs() < 1e-12, "{history:?}: {sum}");
        }
    }
}
