//! Spelling learnt from pairs: the joint-sequence model of Bisani and Ney (2008).
//!
//! A *unit* is a symbol with the letters that it became. A name and its translation are one
//! sequence of units, and an n-gram says how likely each such sequence is.

use hashbrown::HashMap;
use smallvec::SmallVec;

use super::{
    align::{AlignmentInput, unit_of},
    letters::{SYLLABLE_JOINT, Symbols, Votes, WORD_JOINT, is_edge, key_of, plain_letters},
    orthography::Orthography,
};
use crate::{
    names::{Pieces, han, is_in_word},
    sort::SortCompact,
    text::pair_key,
};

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
/// Scales the probability that a symbol gets no letters. Unrelated pairs make that seem too common.
const SILENCE: f64 = 0.3;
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
    letters: Symbols,
    count: u32,
}

/// What the model makes of a name.
#[derive(Default)]
pub struct Spellings {
    /// The best few, each with its share of the beam.
    pub texts: Vec<(String, f32)>,
    /// The logarithm of the best one's probability, for each symbol.
    pub fit: f32,
}

#[derive(Clone, Copy)]
struct Hypothesis {
    probability: f64,
    history: History,
    /// Its place in the beam before, and its last run's among that symbol's.
    came_from: (u8, u8),
}

type Beam = Vec<Hypothesis>;

impl Speller {
    /// Each input comes with its alignment.
    pub fn new<'a>(
        inputs: &mut dyn Iterator<Item = (&'a AlignmentInput<'a>, &'a Vec<u8>)>,
    ) -> Self {
        let (mut speller, mut places) = (Self::default(), HashMap::<u64, u32>::new());
        for (input, ends) in inputs.filter(|(_, ends)| !ends.is_empty()) {
            let (mut history, mut gap) = (History::default(), PrecedingGap::START);
            for (symbol, run) in input.runs(ends) {
                let letters = &input.written.letters[run.clone()];
                let unit = unit_of(symbol, letters.iter().copied());
                let runs = speller.runs.entry(symbol.into()).or_default();
                let place = *places.entry(unit).or_insert_with(|| {
                    runs.push(LetterRun { unit, letters: letters.into(), count: 0 });
                    runs.len() as u32 - 1
                });
                runs[place as usize].count += 1;
                if !letters.is_empty() {
                    speller.forms.vote(gap.key(unit), input.written.with_gap(run.start, run.end));
                }
                speller.grams.add(history, unit);
                (history, gap) = (after(history, unit), gap.after(symbol, letters));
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
    /// `ruled` has the keys of the rules' spellings.
    pub fn spell(
        &self,
        name: &[char],
        usual: Option<Pieces>,
        style: Orthography,
        ruled: &[u64],
    ) -> Spellings {
        let start = Hypothesis { probability: 1.0, history: History::default(), came_from: (0, 0) };
        let (mut beams, mut choices) = (vec![vec![start]], Vec::new());
        for (at, &symbol) in name.iter().enumerate() {
            let mut runs = self.runs.get(&u64::from(symbol)).cloned().unwrap_or_default();
            let letters = usual.as_ref().map(|usual| plain_letters(usual.get(at)));
            let usual = letters.as_ref().map(|letters| unit_of(symbol, letters.iter().copied()));
            let new = usual.filter(|&usual| runs.iter().all(|run| run.unit != usual));
            runs.extend(new.zip(letters).map(|(unit, letters)| LetterRun {
                unit,
                letters,
                count: 0,
            }));
            beams.push(self.advance(&beams[at], &runs, usual));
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
            runs.reverse();
            let text = self.write(name, &runs, style);
            let (key, probability) = (key_of(&text), hypothesis.probability * ending);
            total += probability;
            // Only the rules can tell that a map leaves a word out, as it may "village".
            if omits_word(name, &runs) && !ruled.contains(&key) {
                continue;
            }
            match texts.iter_mut().find(|same| same.0 == key) {
                Some(same) => same.2 += probability,
                None => texts.push((key, text, probability)),
            }
        }
        texts.sort_compact_by(|a, b| b.2.total_cmp(&a.2));
        let fit = texts.first().map_or(0.0, |best| best.2.ln() / (name.len() + 1) as f64) as f32;
        let texts = texts.into_iter().filter(|text| text.2 > 0.0).take(SPELLINGS);
        Spellings { texts: texts.map(|(_, text, p)| (text, (p / total) as f32)).collect(), fit }
    }

    /// The best ways to go on from `beam` with one of `runs`, best first.
    fn advance(&self, beam: &[Hypothesis], runs: &[LetterRun], usual: Option<u64>) -> Beam {
        let mut next = Beam::with_capacity(BEAM + 1);
        let floor = |next: &[Hypothesis]| {
            let behind_best = next.first().map_or(0.0, |best| best.probability * BEAM_RATIO);
            next.get(BEAM - 1).map_or(behind_best, |last| last.probability.max(behind_best))
        };
        for (from, hypothesis) in (0..).zip(beam) {
            let context = self.grams.context(hypothesis.history);
            for (choice, run) in (0..).zip(runs) {
                let is_usual = Some(run.unit) == usual;
                let own =
                    self.grams.probability(&context, run.unit, UNSEEN[usize::from(!is_usual)]);
                let silence = if run.letters.is_empty() && !is_usual { SILENCE } else { 1.0 };
                let probability = hypothesis.probability * own * silence;
                if probability > floor(&next) {
                    let history = after(hypothesis.history, run.unit);
                    let place = next.partition_point(|better| better.probability >= probability);
                    let came_from = (from, choice);
                    next.insert(place, Hypothesis { probability, history, came_from });
                    next.truncate(BEAM);
                }
            }
        }
        let floor = floor(&next);
        next.retain(|hypothesis| hypothesis.probability >= floor);
        next
    }

    /// Gives the runs the capitals, accents and gaps that they usually have.
    fn write(&self, name: &[char], runs: &[&LetterRun], orthography: Orthography) -> String {
        let (mut text, mut gap) = (String::new(), PrecedingGap::START);
        for (&symbol, run) in name.iter().zip(runs) {
            if let Some(form) = self.forms.leader(gap.key(run.unit)) {
                text.push_str(&form.text);
            } else if !run.letters.is_empty() {
                let reading: String = gap.joint(symbol).iter().chain(&run.letters).collect();
                text.push_str(&orthography.write(&reading, gap == PrecedingGap::START));
            }
            gap = gap.after(symbol, &run.letters);
        }
        text
    }
}

/// Whether a word gets no letters. In a script without spaces, each syllable counts as one.
fn omits_word(name: &[char], runs: &[&LetterRun]) -> bool {
    let mut start = 0;
    (1..=name.len()).filter(|&end| is_edge(name, end)).any(|end| {
        // Thai has letters that are never sounded.
        let is_word =
            is_in_word(name[end - 1]) && !matches!(name[end - 1], '\u{e00}'..'\u{f00}' | 'ー');
        runs[std::mem::replace(&mut start, end)..end].iter().all(|it| it.letters.is_empty())
            && is_word
    })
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

    /// The key of a unit's written form after this gap.
    fn key(self, unit: u64) -> u64 {
        pair_key(unit, self.0.into())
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
const DISCOUNT: f64 = 0.85;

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

/// The hashes and sums of the histories that a history ends with and that were seen, the shortest first.
type SeenHistories = SmallVec<[(u64, (u32, u32)); ORDER]>;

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
        let seen = |hash| Some((hash, *self.histories.get(&hash)?));
        hashes(history).into_iter().map_while(seen).collect()
    }

    /// `base` is the unit's probability before anything is learnt.
    fn probability(&self, context: &SeenHistories, unit: u64, base: f64) -> f64 {
        let (mut probability, mut is_seen) = (base, true);
        for &(hash, (total, distinct)) in context {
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
