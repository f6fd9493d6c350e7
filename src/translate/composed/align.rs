//! Shares a translation's letters among its name's symbols, by Viterbi training.
//!
//! An alignment gives each symbol a run of letters, and its weight is the product of p(run | symbol).
//! The first round has no such probabilities, and trusts each symbol's usual reading. Each later round
//! counts them in the best alignments of the round before.

use std::ops::Range;

use hashbrown::HashMap;
use smallvec::SmallVec;

use super::letters::{KnownText, Symbols, is_syllabic, plain};
use crate::{
    names::{Pieces, Romanised},
    text::pair_key,
};

const ROUNDS: usize = 2;
/// The longest run for a letter (щ is "shch") and for a syllable (路 is "road", 館 "gymnasium").
const LONGEST_RUNS: [usize; 2] = [5, 12];
/// Before anything is counted, a symbol's usual reading weighs 1, and any other run this much. That is
/// multiplied for each letter by which their lengths differ, and again if they start alike.
const UNUSUAL: f64 = 0.03;
const PER_LETTER: f64 = 0.5;
const SAME_START: f64 = 3.0;
/// What those weights count for beside a counted probability.
const PRIOR_SHARE: f64 = 0.1;
/// Taken off each count, or each odd pair would explain itself.
const DISCOUNT: f64 = 0.9;

/// A pair to learn from.
pub struct AlignmentInput<'a> {
    pub symbols: Symbols,
    /// The usual reading of each symbol.
    pub latin: Pieces,
    pub written: &'a KnownText,
}

/// The hash of a symbol with a run of letters.
pub fn unit_of(symbol: char, letters: impl IntoIterator<Item = char>) -> u64 {
    letters
        .into_iter()
        .fold(pair_key(0, symbol.into()), |unit, letter| pair_key(unit, letter.into()))
}

/// For each input, where each symbol's run ends. It is empty if the letters are too many.
pub fn align(inputs: &[AlignmentInput<'_>]) -> Vec<Vec<u8>> {
    let mut alignments: Vec<Vec<u8>> = Vec::new();
    for _ in 0..ROUNDS {
        // Of each unit, and of each symbol under its own number.
        let mut counts = HashMap::<u64, f64>::new();
        for (input, ends) in inputs.iter().zip(&alignments) {
            for (symbol, run) in input.runs(ends) {
                let unit = unit_of(symbol, input.written.letters[run].iter().copied());
                *counts.entry(unit).or_default() += 1.0;
                *counts.entry(symbol.into()).or_default() += 1.0;
            }
        }
        alignments = inputs.iter().map(|input| input.best_path(&counts)).collect();
    }
    alignments
}

impl AlignmentInput<'_> {
    /// Each symbol, with the place of its letters in an alignment.
    pub fn runs(&self, ends: &[u8]) -> impl Iterator<Item = (char, Range<usize>)> {
        let ends = ends.iter().map(|&end| usize::from(end));
        let starts = [0].into_iter().chain(ends.clone());
        self.symbols.iter().copied().zip(starts.zip(ends).map(|(start, end)| start..end))
    }

    fn best_path(&self, counts: &HashMap<u64, f64>) -> Vec<u8> {
        // Both sides are compared in Latin letters, so that any two scripts will do.
        let letters = &self.written.letters;
        let Romanised { latin, origins } = Romanised::new(letters);
        let width = letters.len() + 1;
        let starts: Vec<usize> =
            (0..width).map(|at| origins.partition_point(|&from| usize::from(from) < at)).collect();
        // A row for each symbol done and a column for each letter done: the best weight, and the column before.
        let mut best = vec![(0.0, 0); (self.symbols.len() + 1) * width];
        best[0].0 = 1.0;
        for (at, &symbol) in self.symbols.iter().enumerate() {
            let usual =
                self.latin.get(at).chars().filter_map(plain).filter(char::is_ascii_alphanumeric);
            let usual: SmallVec<[u8; 8]> = usual.map(|letter| letter as u8).collect();
            let total = counts.get(&u64::from(symbol));
            for start in 0..width {
                let (so_far, mut unit) = (best[at * width + start].0, unit_of(symbol, []));
                let longest = LONGEST_RUNS[usize::from(is_syllabic(symbol))];
                for end in (start..width.min(start + longest + 1)).take_while(|_| so_far > 0.0) {
                    let run = &latin[starts[start]..starts[end]];
                    let alike = if run.first() == usual.first() { SAME_START } else { 1.0 };
                    let unusual =
                        UNUSUAL * alike * PER_LETTER.powi(run.len().abs_diff(usual.len()) as i32);
                    let counted =
                        total.and_then(|total| Some((counts.get(&unit)? - DISCOUNT) / total));
                    let prior = PRIOR_SHARE * if *run == *usual { 1.0 } else { unusual };
                    let weight = so_far * (counted.unwrap_or(0.0) + prior);
                    let to = &mut best[(at + 1) * width + end];
                    if weight > to.0 {
                        *to = (weight, start as u8);
                    }
                    unit = letters.get(end).map_or(unit, |&letter| pair_key(unit, letter.into()));
                }
            }
        }
        if best.last().is_none_or(|last| last.0 == 0.0) {
            return Vec::new();
        }
        let mut ends = vec![width as u8 - 1; self.symbols.len()];
        for at in (1..ends.len()).rev() {
            ends[at - 1] = best[(at + 1) * width + usize::from(ends[at])].1;
        }
        ends
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn input<'a>(name: &str, readings: &str, written: &'a KnownText) -> AlignmentInput<'a> {
        let mut latin = Pieces::default();
        readings.split(' ').for_each(|reading| latin.push(reading));
        AlignmentInput { symbols: name.chars().collect(), latin, written }
    }

    #[test]
    fn each_symbol_gets_its_own_letters_also_where_they_are_not_its_usual_reading() {
        let written =
            ["Baiyun Road", "Anning Road", "Futai Road"].map(|it| KnownText::new(it).unwrap());
        let names = [("白云路", "bai yun lu"), ("安宁路", "an ning lu"), ("福泰路", "fu tai lu")];
        let inputs: Vec<_> =
            names.iter().zip(&written).map(|(it, to)| input(it.0, it.1, to)).collect();
        assert_eq!(align(&inputs), [[3, 6, 10], [2, 6, 10], [2, 5, 9]]);
    }
}
