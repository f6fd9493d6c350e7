//! Picks the terms that are kept as text, to label each cell on a map.

use super::{
    corpus::CellCorpus,
    postings::{Postings, Term},
    tally::TermTally,
};
use crate::{locate::settings::MIN_PEOPLE, sort::SortCompact, text::join};

const PER_CELL: usize = 5;
/// Enough of a cell's terms for that many labels, though most overlap.
const CONSIDERED: usize = 64;
/// A term says little of a cell unless it is this many times as common there as overall.
const MIN_LIFT: f32 = 3.0;
/// Longer terms are runs of symbols, not labels.
const MAX_BYTES: usize = 48;
/// Overlapping pairs that score within this factor of each other come from one name.
const SAME_NAME: f32 = 0.7;
/// A longer run is a set phrase, and no name.
const MAX_WORDS: usize = 4;

#[derive(Clone, Copy)]
pub(super) struct LabelCandidate {
    term: Term,
    cell: u16,
    score: f32,
}

impl LabelCandidate {
    /// The term in the cell that has most of its authors, if it is local there.
    #[inline(always)]
    pub fn of(term: Term, tally: &TermTally, corpus: &CellCorpus) -> Option<Self> {
        let authors = tally.summary.authors();
        // Inferred authors who are all in one cell may be one person at home.
        let cells = if corpus.posts.authors_inferred { tally.shares.len() } else { usize::MAX };
        if corpus.posts.people((authors + 0.5) as usize).min(cells) < MIN_PEOPLE
            || matches!(term, Term::Prefix(_))
        {
            return None;
        }
        let (cell, there) = tally.top()?;
        let share = there / authors;
        let lift = share / corpus.kernels.prior[usize::from(cell)];
        // Of a name and the words in it, which score alike, the whole name reads better.
        let whole_name = if matches!(term, Term::Pair(..)) { 1.1 } else { 1.0 };
        let score = there * lift.ln() * share.sqrt() * whole_name;
        (there >= 2.0 && lift >= MIN_LIFT).then_some(Self { term, cell, score })
    }
}

/// A term, or a run of overlapping pairs: a name of three words, or of three Chinese characters.
#[derive(Clone)]
struct CellLabel<'a> {
    words: Vec<&'a str>,
    score: f32,
}

impl<'a> CellLabel<'a> {
    /// The label, lengthened by a pair that overlaps one of its ends.
    fn joined(&self, other: &Self) -> Option<Vec<&'a str>> {
        let (&[first, second], &[start, .., end]) = (&other.words[..], &self.words[..]) else {
            return None;
        };
        let words = match (self.words.contains(&first), self.words.contains(&second)) {
            (true, false) if first == end => [&self.words[..], &[second]].concat(),
            (false, true) if second == start => [&[first], &self.words[..]].concat(),
            _ => return None,
        };
        let fits = words.len() <= MAX_WORDS && join(&words).len() <= MAX_BYTES;
        (fits && other.score >= SAME_NAME * self.score).then_some(words)
    }
}

/// A line for each cell with its most local terms, best first, between tabs. No word comes twice in a line.
pub(super) fn choose<'a>(
    candidates: impl Iterator<Item = &'a LabelCandidate>,
    postings: &Postings,
    cells: usize,
) -> String {
    let mut candidates: Vec<_> = candidates.collect();
    candidates.sort_compact_by(|a, b| b.score.total_cmp(&a.score));
    let mut by_cell = vec![Vec::new(); cells];
    for candidate in candidates {
        let best = &mut by_cell[usize::from(candidate.cell)];
        if best.len() < CONSIDERED {
            best.push(CellLabel {
                words: postings.spelling(candidate.term).to_vec(),
                score: candidate.score,
            });
        }
    }
    by_cell.into_iter().map(|best| labels(best).join("\t") + "\n").collect()
}

fn labels(mut left: Vec<CellLabel<'_>>) -> Vec<String> {
    left.retain(|label| join(&label.words).len() <= MAX_BYTES);
    let mut labels = Vec::new();
    while labels.len() < PER_CELL && !left.is_empty() {
        let mut label = left.remove(0);
        while let Some(words) = left.iter().find_map(|other| label.joined(other)) {
            label.words = words;
        }
        left.retain(|other| !other.words.iter().any(|word| label.words.contains(word)));
        labels.push(join(&label.words));
    }
    labels
}
