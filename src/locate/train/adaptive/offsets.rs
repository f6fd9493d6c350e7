//! Finds the terms that several authors use at one point within a cell.

use super::{
    corpus::CellCorpus,
    postings::Occurrence,
    tally::{PostFacts, TermTally},
};
use crate::{
    locate::{
        adaptive::{
            layout::{TermEntry, TermOffset},
            offsets::STEP,
        },
        settings::MIN_PEOPLE,
    },
    sort::SortCompact,
};

/// A term with less of its authors in one cell is not about one point.
const MIN_SHARE: f32 = 0.2;
/// The variance of a whole cell, in steps.
const CELL_VARIANCE: f32 = (1.0 / (STEP * STEP)) as f32;
/// An offset must leave at most this share of that variance.
const MAX_VARIANCE_SHARE: f32 = 0.8;
/// A query reads all the offsets of a cell.
const MAX_PER_CELL: usize = 48;

#[derive(Clone, Copy)]
pub(super) struct OffsetCandidate {
    offset: TermOffset,
    cell: u16,
    authors: f32,
    /// The variance expected of a new author's position around the offset.
    variance: f32,
}

impl OffsetCandidate {
    #[inline]
    pub fn of(
        entry: TermEntry,
        tally: &TermTally,
        uses: &[Occurrence],
        corpus: &CellCorpus,
    ) -> Option<Self> {
        let (cell, there) = tally.top().filter(|_| tally.summary.authors() >= MIN_PEOPLE as f32)?;
        // Inferred authors at one point may be one person at home.
        if !corpus.locates
            || corpus.posts.authors_inferred
            || there < MIN_SHARE * tally.summary.authors()
        {
            return None;
        }
        // One post from each author in the cell.
        let (mut authors, mut sums, mut squares, mut last_author) = (0.0, [0.0; 2], 0.0, None);
        for post in
            uses.iter().map(|using| corpus.facts[using.post()]).filter(|post| post.cell == cell)
        {
            if last_author.replace(post.author) != Some(post.author) {
                let [east, north] = post.steps.map(f32::from);
                (authors, sums, squares) = (
                    authors + 1.0,
                    [sums[0] + east, sums[1] + north],
                    squares + east * east + north * north,
                );
            }
        }
        let scatter = squares - (sums[0] * sums[0] + sums[1] * sums[1]) / authors;
        // As if one more author had been anywhere in the cell.
        let variance = (scatter + CELL_VARIANCE) / authors;
        let offset =
            TermOffset { term: entry.high(), steps: sums.map(|sum| (sum / authors).round() as i8) };
        (authors >= MIN_PEOPLE as f32 && variance <= MAX_VARIANCE_SHARE * CELL_VARIANCE)
            .then_some(Self { offset, cell, authors, variance })
    }
}

/// Each cell's offsets, from the tightest.
pub(super) struct TermOffsets(Vec<Vec<OffsetCandidate>>);

impl TermOffsets {
    pub fn choose<'a>(candidates: impl Iterator<Item = &'a OffsetCandidate>, cells: usize) -> Self {
        let mut by_cell = vec![Vec::new(); cells];
        for &candidate in candidates {
            by_cell[usize::from(candidate.cell)].push(candidate);
        }
        for candidates in &mut by_cell {
            let gain = |candidate: &OffsetCandidate| {
                candidate.authors * (CELL_VARIANCE - candidate.variance)
            };
            candidates.sort_compact_by(|a, b| gain(b).total_cmp(&gain(a)));
            candidates.truncate(MAX_PER_CELL);
            candidates.sort_compact_by(|a, b| a.variance.total_cmp(&b.variance));
        }
        Self(by_cell)
    }

    pub fn counts(&self) -> impl Iterator<Item = u8> {
        self.0.iter().map(|offsets| offsets.len() as u8)
    }

    pub fn table(&self) -> Vec<u8> {
        self.0.iter().flatten().flat_map(|candidate| candidate.offset.to_bytes()).collect()
    }

    /// The first offset in `cell` for a term with one of `keys`, as it would be without `post`.
    pub fn without_post(&self, cell: usize, keys: &[u64], post: &PostFacts) -> Option<[i8; 2]> {
        let own = f32::from(u8::from(usize::from(post.cell) == cell));
        let OffsetCandidate { offset, authors, .. } = self.0[cell].iter().find(|candidate| {
            let entry = TermEntry(u64::from(candidate.offset.term) << 32);
            candidate.authors - own >= MIN_PEOPLE as f32
                && keys.iter().any(|&key| entry.matches(key))
        })?;
        let sum = |axis: usize| {
            f32::from(offset.steps[axis]) * authors - f32::from(post.steps[axis]) * own
        };
        Some([0, 1].map(|axis| (sum(axis) / (authors - own)).round() as i8))
    }
}
