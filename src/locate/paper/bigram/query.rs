//! A loaded bigram model, and the paper's answer: the centre of the cell where Θ is highest.

use fearless_simd::{Level, dispatch};
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::{
    options::MAX_GRID,
    tables::{BigramTables, KeptWords, MISC},
};
use crate::{
    BigramOptions, Bounds, Cells, Error, FormatError, Grid, TermKind,
    format::{Section, Span, Table, Tag, require},
    geo::{EARTH_RADIUS_KM, Vector},
    locate::{
        answer::Guess,
        terms::{PostTerms, TermScores},
    },
    smooth::{RingSums, theta},
    text::{self, join},
};

/// An explanation holds a value for each cell and pair, so it stops after this many words.
const MAX_EXPLAINED: usize = 1000;

/// The section `BIGR`. The method's options are in `INFO`.
#[derive(Serialize, Deserialize)]
pub(crate) struct BigramSection<'a> {
    pub(super) bounds: Bounds,
    /// Two `f64`: for the mean distance under the posterior, and under the prior.
    pub(super) error_weights: ErrorWeights,
    /// A line for each cell, with up to five words between tabs. Three or more authors used each there.
    pub(super) local_terms: &'a str,
    #[serde(borrow)]
    pub(super) tables: BigramTables<Table<'a>>,
}

impl Section for BigramSection<'_> {
    const TAG: Tag = *b"BIGR";
}

#[derive(Clone)]
pub(crate) struct Bigram {
    options: BigramOptions,
    alpha: f64,
    diameter: usize,
    grid: Grid,
    pub cells: Cells,
    centres: CellCentres,
    error_weights: ErrorWeights,
    pub local_terms: Span,
    tables: BigramTables<Span>,
    /// What each cell's prior is multiplied by, or nothing if all count in full.
    shares: Vec<f64>,
}

impl Bigram {
    pub fn new(
        file: &[u8],
        payload: &BigramSection<'_>,
        options: BigramOptions,
    ) -> Result<Self, FormatError> {
        let damaged = |error: Error| FormatError::Damaged(error.to_string());
        let &BigramSection { bounds, error_weights, local_terms, ref tables } = payload;
        options.validate().map_err(damaged)?;
        let (alpha, diameter) = (options.alpha.zip(options.diameter))
            .ok_or_else(|| FormatError::Damaged("it has no alpha or no diameter".into()))?;
        let grid = Grid::new(bounds, options.grid, options.grid).map_err(damaged)?;
        require(tables.cells.0.len() == 8 * grid.len(), "its table of cells has the wrong size")?;
        require(error_weights.is_valid(), "its weights for the expected error are out of range")?;
        Ok(Self {
            shares: Vec::new(),
            options,
            alpha,
            diameter,
            grid,
            cells: grid.into(),
            centres: CellCentres::new(grid, &tables.map(|table| table.0)),
            error_weights,
            local_terms: Span::new(file, Table(local_terms.as_bytes())),
            tables: tables.map(|&table| Span::new(file, table)),
        })
    }

    /// Lists the words that preprocessing keeps, and their spellings too if `names` is given.
    fn read<'a>(
        &self,
        tables: &BigramTables<&'a [u8]>,
        terms: &PostTerms<'_>,
        words: &mut KeptWords<'a>,
        mut names: Option<&mut Vec<String>>,
    ) {
        for word in text::Words::with_marks(terms.rules, terms.text).iter() {
            if self.options.keeps(word.bytes(), word.hashtag)
                && let Some(kept) = tables.word(word.key())
            {
                words.push(kept);
                if let Some(names) = &mut names {
                    names.push(if kept.is_known { word.text() } else { MISC }.to_owned());
                }
            }
        }
    }

    /// Writes the posterior and its sums over rings, and gives the answer and whether any word is known.
    fn answer(
        &self,
        file: &[u8],
        terms: &PostTerms<'_>,
        posterior: &mut [f64],
        ring_sums: &mut [f64],
    ) -> (Guess, bool) {
        let (tables, mut words) = (self.tables.map(|span| span.of(file)), KeptWords::new());
        self.read(&tables, terms, &mut words, None);
        let has_evidence = tables.posterior(&words, posterior);
        if !self.shares.is_empty() {
            // The floor keeps the allowed cells possible, even where the words rule them all out.
            let kept = |(value, share): (&f64, &f64)| value.max(1e-200) * share;
            let total: f64 = posterior.iter().zip(&self.shares).map(kept).sum();
            (posterior.iter_mut().zip(&self.shares))
                .for_each(|(value, share)| *value = kept((value, share)) / total);
        }
        RingSums::sum_up_to(self.grid, posterior, self.diameter, ring_sums);
        ring_sums.iter_mut().zip(&self.shares).for_each(|(sum, share)| *sum *= share);
        let cell = best_cell(self.alpha, posterior, ring_sums);
        let expected_error_km = self.error_weights.apply(self.centres.mean_km(cell, posterior));
        (Guess { location: self.grid.centre(cell), expected_error_km }, has_evidence)
    }

    #[inline(always)]
    fn zeros(&self) -> PerCell {
        PerCell::from_elem(0.0, self.grid.len())
    }

    pub fn guess(&self, file: &[u8], terms: &PostTerms<'_>) -> (Guess, bool) {
        self.answer(file, terms, &mut self.zeros(), &mut self.zeros())
    }

    pub fn posterior(&self, file: &[u8], terms: &PostTerms<'_>) -> Vec<f64> {
        let (mut posterior, mut ring_sums) = (self.zeros(), self.zeros());
        self.answer(file, terms, &mut posterior, &mut ring_sums);
        smoothed(self.alpha, &posterior, &ring_sums)
    }

    /// The posterior before it is smoothed over rings of cells.
    pub fn unsmoothed(&self, file: &[u8], terms: &PostTerms<'_>) -> Vec<f64> {
        let mut posterior = self.zeros();
        self.answer(file, terms, &mut posterior, &mut self.zeros());
        posterior.into_vec()
    }

    pub fn term_scores(&self, file: &[u8], terms: &PostTerms<'_>) -> Vec<TermScores> {
        let (tables, mut words, mut names) =
            (self.tables.map(|span| span.of(file)), KeptWords::new(), Vec::new());
        self.read(&tables, terms, &mut words, Some(&mut names));
        words.truncate(MAX_EXPLAINED);
        let kind = if words.len() == 1 { TermKind::Word } else { TermKind::Pair };
        let (mut names, mut term_scores) = (names.windows(names.len().clamp(1, 2)), Vec::new());
        tables.factors(&words, |factor| {
            let mut scores: Vec<f64> = tables.cells().map(|cell| cell.log_floor).collect();
            factor.add_to(&mut scores);
            // An empty cell has no model, so a pair is no evidence for or against it.
            let joint =
                tables.cells().zip(&scores).map(|(cell, score)| (cell.log_prior + score).exp());
            let neutral = joint.sum::<f64>().ln();
            for (cell, score) in tables.cells().zip(&mut scores) {
                if cell.log_prior == f64::NEG_INFINITY {
                    *score = neutral;
                }
            }
            let names: Vec<&str> = names.next().into_iter().flatten().map(String::as_str).collect();
            term_scores.push(TermScores { text: join(&names), kind, scores });
        });
        term_scores
    }

    pub fn restrict(&mut self, shares: &[f64]) {
        self.shares.resize(shares.len(), 1.0);
        self.shares.iter_mut().zip(shares).for_each(|(own, share)| *own *= share);
    }
}

/// A value for each cell. It holds the paper's largest grid without allocating.
pub(super) type PerCell = SmallVec<[f64; 256]>;

/// The cell where Θ is highest. Values that agree to eleven digits count as equal, so that a
/// processor's rounding does not decide; the first of them is taken.
pub(super) fn best_cell(alpha: f64, posterior: &[f64], ring_sums: &[f64]) -> usize {
    // Positive floats order as their bits do, and a maximum over integers vectorises.
    const CELL_BITS: i64 = (MAX_GRID * MAX_GRID).next_power_of_two() as i64 - 1;
    dispatch!(Level::new(), _simd => {
        let (mut best, ring_sums) = (CELL_BITS, &ring_sums[..posterior.len()]);
        for cell in 0..posterior.len() {
            let bits = theta(alpha, posterior[cell], ring_sums[cell]).to_bits() as i64;
            best = best.max((bits | CELL_BITS) - cell as i64);
        }
        (!best & CELL_BITS) as usize
    })
}

/// Θ, normalised. It is 0 everywhere only on a grid of one cell with α = 1.
pub(super) fn smoothed(alpha: f64, posterior: &[f64], ring_sums: &[f64]) -> Vec<f64> {
    let theta = || posterior.iter().zip(ring_sums).map(|(&value, &sum)| theta(alpha, value, sum));
    let total: f64 = theta().sum();
    theta().map(|value| if total > 0.0 { value / total } else { 1.0 }).collect()
}

/// The centres of a grid's cells, and their priors.
#[derive(Clone)]
pub(super) struct CellCentres {
    centres: Vec<Vector>,
    prior: Vec<f64>,
    /// The mean squared distance from a cell's centre to a point in it, in Earth radii.
    spread: f64,
}

impl CellCentres {
    pub fn new(grid: Grid, tables: &BigramTables<&[u8]>) -> Self {
        let centres = (0..grid.len()).map(|cell| grid.centre(cell).to_vector()).collect();
        let mut prior = vec![0.0; grid.len()];
        tables.posterior(&[], &mut prior);
        let (height, width) = grid.cell_radians();
        let middle = (grid.bounds().south() + grid.bounds().north()) / 2.0;
        let width = width * middle.to_radians().cos();
        Self { centres, prior, spread: (height * height + width * width) / 12.0 }
    }

    pub fn distance_km(&self, cell: usize, to: Vector) -> f64 {
        self.centres[cell].distance_km(to)
    }

    /// The mean straight-line distance from a cell's centre, under the posterior and under the prior.
    pub fn mean_km(&self, cell: usize, posterior: &[f64]) -> [f64; 2] {
        let (from, mut means) = (self.centres[cell], [0.0; 2]);
        for ((&to, posterior), prior) in self.centres.iter().zip(posterior).zip(&self.prior) {
            let chord = ((to - from).dot(to - from) + self.spread).sqrt();
            means = [means[0] + posterior * chord, means[1] + prior * chord];
        }
        means.map(|mean| mean * EARTH_RADIUS_KM)
    }
}

/// Turns [`CellCentres::mean_km`] into an expected error. A product of bigram probabilities is far too
/// sure of itself, so training fits how much of the error the prior explains instead.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) struct ErrorWeights(pub [f64; 2]);

impl ErrorWeights {
    /// Fitted weights sum to about 1.
    pub const MAX: f64 = 100.0;

    pub fn is_valid(self) -> bool {
        self.0.iter().all(|weight| (0.0..=Self::MAX).contains(weight))
    }

    #[inline(always)]
    pub fn apply(self, means_km: [f64; 2]) -> f64 {
        self.0[0] * means_km[0] + self.0[1] * means_km[1]
    }
}
