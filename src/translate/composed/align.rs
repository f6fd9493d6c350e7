//! Shares a translation's letters among its name's symbols, by expectation and maximisation.
//!
//! An *edge* gives one symbol a run of letters, and an alignment is a path of edges. Its weight is
//! the product of p(run | symbol). The first round has no such probabilities, and trusts each
//! symbol's usual reading. Later rounds look only at the edges that it found possible.

use hashbrown::HashMap;

use super::letters::{KnownText, Pieces, Symbols, is_syllabic, plain};
use crate::{names::Romanised, text::pair_key};

const ROUNDS: usize = 4;
/// The longest run for a letter (щ is "shch") and for a syllable (路 is "road", 館 "gymnasium").
const LONGEST_RUNS: [usize; 2] = [5, 12];
/// In the first round, a symbol's usual reading weighs 1, and any other run this much. That is
/// multiplied for each letter by which their lengths differ, and again if they start alike.
const UNUSUAL: f64 = 0.03;
const PER_LETTER: f64 = 0.5;
const SAME_START: f64 = 3.0;
/// An edge with less of the first round's probability is forgotten.
const MIN_POSTERIOR: f64 = 2e-4;
/// Added to a probability in later rounds, for the usual reading and for any other run.
const FLOORS: [f64; 2] = [1e-2, 1e-7];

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

#[derive(Clone, Copy)]
struct Edge {
    symbol: u8,
    start: u8,
    end: u8,
    is_usual: bool,
    /// Its place in [`Units`].
    unit: u32,
}

/// For each input, where each symbol's run ends. It is empty if the letters are too many.
pub fn align(inputs: &[AlignmentInput<'_>]) -> Vec<Vec<u8>> {
    let (mut units, mut sums) = (Units::default(), PathSums::default());
    let edges: Vec<Vec<Edge>> =
        inputs.iter().map(|one| first_round(one, &mut units, &mut sums)).collect();
    for _ in 1..ROUNDS {
        units.maximise();
        for (input, edges) in inputs.iter().zip(&edges) {
            let weighed: Vec<_> = edges.iter().map(|&edge| (edge, units.weight(edge))).collect();
            sums.posteriors(input, &weighed, |edge, p| units.counts[edge.unit as usize] += p);
        }
    }
    units.maximise();
    inputs.iter().zip(&edges).map(|(input, edges)| best_path(input, edges, &units)).collect()
}

fn first_round(input: &AlignmentInput<'_>, units: &mut Units, sums: &mut PathSums) -> Vec<Edge> {
    // Both sides are compared in Latin letters, so that any two scripts will do.
    let letters = &input.written.letters;
    let Romanised { latin, origins } = Romanised::new(letters);
    let starts: Vec<usize> = (0..=letters.len())
        .map(|at| origins.partition_point(|&from| usize::from(from) < at))
        .collect();
    let mut weighed = Vec::new();
    for (at, &symbol) in input.symbols.iter().enumerate() {
        let usual: Vec<u8> = input
            .latin
            .get(at)
            .chars()
            .filter_map(plain)
            .filter(char::is_ascii_alphanumeric)
            .map(|c| c as u8)
            .collect();
        for start in 0..=if at == 0 { 0 } else { letters.len() } {
            for end in
                start..=letters.len().min(start + LONGEST_RUNS[usize::from(is_syllabic(symbol))])
            {
                let run = &latin[starts[start]..starts[end]];
                let is_usual = run == usual;
                let alike = if run.first() == usual.first() { SAME_START } else { 1.0 };
                let unusual =
                    UNUSUAL * alike * PER_LETTER.powi(run.len().abs_diff(usual.len()) as i32);
                let edge = Edge {
                    symbol: at as u8,
                    start: start as u8,
                    end: end as u8,
                    is_usual,
                    unit: 0,
                };
                weighed.push((edge, if is_usual { 1.0 } else { unusual }));
            }
        }
    }
    let mut kept = Vec::new();
    sums.posteriors(input, &weighed, |edge, p| {
        if p >= MIN_POSTERIOR {
            let run = &letters[edge.start.into()..edge.end.into()];
            let unit = units.number(input.symbols[usize::from(edge.symbol)], run);
            units.counts[unit as usize] += p;
            kept.push(Edge { unit, ..edge });
        }
    });
    kept
}

fn best_path(input: &AlignmentInput<'_>, edges: &[Edge], units: &Units) -> Vec<u8> {
    let width = input.written.letters.len() + 1;
    let mut best = vec![(0.0, 0); (input.symbols.len() + 1) * width];
    best[0].0 = 1.0;
    for &edge in edges {
        let (from, to) = edge.nodes(width);
        let weight = best[from].0 * units.weight(edge);
        if weight > best[to].0 {
            best[to] = (weight, edge.start);
        }
    }
    if best.last().is_none_or(|last| last.0 == 0.0) {
        return Vec::new();
    }
    let mut ends = vec![width as u8 - 1; input.symbols.len()];
    for at in (1..ends.len()).rev() {
        ends[at - 1] = best[(at + 1) * width + usize::from(ends[at])].1;
    }
    ends
}

impl Edge {
    /// Its ends in a table with a row for each symbol done and a column for each letter done.
    fn nodes(self, width: usize) -> (usize, usize) {
        let row = usize::from(self.symbol) * width;
        (row + usize::from(self.start), row + width + usize::from(self.end))
    }
}

/// The weights of all paths to each node, and from it.
#[derive(Default)]
struct PathSums([Vec<f64>; 2]);

impl PathSums {
    /// Visits each edge with the share of all paths' weight that passes through it.
    fn posteriors(
        &mut self,
        input: &AlignmentInput<'_>,
        edges: &[(Edge, f64)],
        mut visit: impl FnMut(Edge, f64),
    ) {
        let width = input.written.letters.len() + 1;
        let last = (input.symbols.len() + 1) * width - 1;
        for sums in &mut self.0 {
            sums.clear();
            sums.resize(last + 1, 0.0);
        }
        let [forward, backward] = &mut self.0;
        (forward[0], backward[last]) = (1.0, 1.0);
        for (&(early, early_weight), &(late, late_weight)) in edges.iter().zip(edges.iter().rev()) {
            let ((from, to), (late_from, late_to)) = (early.nodes(width), late.nodes(width));
            forward[to] += forward[from] * early_weight;
            backward[late_from] += backward[late_to] * late_weight;
        }
        for &(edge, weight) in edges.iter().filter(|_| forward[last] > 0.0) {
            let (from, to) = edge.nodes(width);
            visit(edge, forward[from] * weight * backward[to] / forward[last]);
        }
    }
}

/// Each symbol with a run that it may have.
#[derive(Default)]
struct Units {
    numbers: HashMap<u64, u32>,
    /// For each unit, the number of its symbol's unit with no letters.
    symbols: Vec<u32>,
    counts: Vec<f64>,
    probabilities: Vec<f64>,
}

impl Units {
    fn number(&mut self, symbol: char, run: &[char]) -> u32 {
        let unit = unit_of(symbol, run.iter().copied());
        if let Some(&number) = self.numbers.get(&unit) {
            return number;
        }
        let of_symbol = (!run.is_empty()).then(|| self.number(symbol, &[]));
        let number = self.counts.len() as u32;
        self.numbers.insert(unit, number);
        self.symbols.push(of_symbol.unwrap_or(number));
        self.counts.push(0.0);
        number
    }

    /// A run seen less than twice is discounted, or each odd pair would explain itself.
    fn maximise(&mut self) {
        let mut totals = vec![1.0; self.counts.len()];
        self.symbols.iter().zip(&self.counts).for_each(|(&at, count)| totals[at as usize] += count);
        let share =
            |(&at, &count): (&u32, &f64)| count * (count / 2.0).min(1.0) / totals[at as usize];
        self.probabilities = self.symbols.iter().zip(&self.counts).map(share).collect();
        self.counts.fill(0.0);
    }

    fn weight(&self, edge: Edge) -> f64 {
        let floor = FLOORS[usize::from(!edge.is_usual)] / f64::from(1 + edge.end - edge.start);
        self.probabilities[edge.unit as usize] + floor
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

    /// Two symbols share two letters in three ways, whose weights are 1 × 4, 2 × 5 and 3 × 6.
    #[test]
    fn an_edges_posterior_is_its_paths_share_of_all() {
        let written = KnownText::new("ab").unwrap();
        let edge = |symbol, start, end| Edge { symbol, start, end, is_usual: false, unit: 0 };
        let firsts = (0..3).map(|end| (edge(0, 0, end), f64::from(1 + end)));
        let edges: Vec<_> =
            firsts.chain((0..3).map(|at| (edge(1, at, 2), f64::from(4 + at)))).collect();
        let mut found = Vec::new();
        PathSums::default()
            .posteriors(&input("xy", "a b", &written), &edges, |_, p| found.push(32.0 * p));
        assert_eq!(found, [4.0, 10.0, 18.0, 4.0, 10.0, 18.0]);
    }
}
