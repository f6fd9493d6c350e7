//! Finds the terms that several authors tie to one spot within a cell.

use super::{
    Counts,
    postings::Use,
    tally::{PostFacts, Tally},
};
use crate::locate::settings::MIN_PEOPLE;
use crate::{
    locate::adaptive::{
        layout::{Entry, Pin},
        pins::STEP,
    },
    sort::SortCompact,
};

/// A term with less of its authors in one cell is not about a spot.
const MIN_SHARE: f32 = 0.2;
/// The variance of a whole cell, in steps.
const CELL_VARIANCE: f32 = (1.0 / (STEP * STEP)) as f32;
/// A pin must leave at most this share of that variance.
const MAX_VARIANCE_SHARE: f32 = 0.8;
/// A query reads all the pins of a cell.
const MAX_PER_CELL: usize = 48;

#[derive(Clone, Copy)]
pub(super) struct PinCandidate {
    pin: Pin,
    cell: u16,
    authors: f32,
    /// The variance expected of a stranger's position around the pin.
    variance: f32,
}

impl PinCandidate {
    #[inline]
    pub fn of(entry: Entry, tally: &Tally, uses: &[Use], counts: &Counts) -> Option<Self> {
        let (cell, there) = tally.top().filter(|_| tally.summary.authors() >= MIN_PEOPLE as f32)?;
        // Inferred authors on one spot may be one person at home.
        if !counts.locates
            || counts.posts.authors_inferred
            || there < MIN_SHARE * tally.summary.authors()
        {
            return None;
        }
        // One post from each author in the cell.
        let (mut authors, mut sums, mut squares, mut last_author) = (0.0, [0.0; 2], 0.0, None);
        for post in
            uses.iter().map(|using| counts.facts[using.post()]).filter(|post| post.cell == cell)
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
        let pin = Pin { term: entry.high(), steps: sums.map(|sum| (sum / authors).round() as i8) };
        (authors >= MIN_PEOPLE as f32 && variance <= MAX_VARIANCE_SHARE * CELL_VARIANCE)
            .then_some(Self { pin, cell, authors, variance })
    }
}

/// Each cell's pins, from the tightest.
pub(super) struct Pins(Vec<Vec<PinCandidate>>);

impl Pins {
    pub fn choose<'a>(candidates: impl Iterator<Item = &'a PinCandidate>, cells: usize) -> Self {
        let mut by_cell = vec![Vec::new(); cells];
        for &candidate in candidates {
            by_cell[usize::from(candidate.cell)].push(candidate);
        }
        for candidates in &mut by_cell {
            let gain =
                |candidate: &PinCandidate| candidate.authors * (CELL_VARIANCE - candidate.variance);
            candidates.sort_compact_by(|a, b| gain(b).total_cmp(&gain(a)));
            candidates.truncate(MAX_PER_CELL);
            candidates.sort_compact_by(|a, b| a.variance.total_cmp(&b.variance));
        }
        Self(by_cell)
    }

    pub fn counts(&self) -> impl Iterator<Item = u8> {
        self.0.iter().map(|pins| pins.len() as u8)
    }

    pub fn table(&self) -> Vec<u8> {
        self.0.iter().flatten().flat_map(|candidate| candidate.pin.to_bytes()).collect()
    }

    /// The first pin in `cell` for a term with one of `keys`, as it would be without `post`.
    pub fn for_stranger(&self, cell: usize, keys: &[u64], post: &PostFacts) -> Option<[i8; 2]> {
        let own = f32::from(u8::from(usize::from(post.cell) == cell));
        let PinCandidate { pin, authors, .. } = self.0[cell].iter().find(|candidate| {
            let entry = Entry(u64::from(candidate.pin.term) << 32);
            candidate.authors - own >= MIN_PEOPLE as f32
                && keys.iter().any(|&key| entry.matches(key))
        })?;
        let sum =
            |axis: usize| f32::from(pin.steps[axis]) * authors - f32::from(post.steps[axis]) * own;
        Some([0, 1].map(|axis| (sum(axis) / (authors - own)).round() as i8))
    }
}
