//! A loaded bigram model, and the questions that it answers.

use fearless_simd::{Level, dispatch};
use serde::{Deserialize, Serialize};

use super::{
    choice::{Centres, ErrorWeights, PerCell, best_cell},
    tables::{MISC, Tables, Words},
};
use crate::{
    BigramOptions, Bounds, Cells, Error, FormatError, Grid, Surface, TermKind,
    format::{Section, Span, Table, Tag, require, wire},
    locate::{estimate::Guess, explanation::Contribution, model::Scorer},
    smooth::{RingSums, theta},
    text::{Rules, Word, join, split_with_marks},
};

/// An explanation holds a value for each cell and pair, so it stops after this many words.
const MAX_EXPLAINED: usize = 1000;

#[derive(Serialize, Deserialize)]
pub(crate) struct Payload<'a> {
    pub(super) bounds: Bounds,
    pub(super) error_weights: ErrorWeights,
    /// A line for each cell, with tabs between its words.
    pub(super) local_terms: &'a str,
    #[serde(borrow)]
    pub(super) tables: Tables<Table<'a>>,
}

impl Section for Payload<'_> {
    const TAG: Tag = wire::BIGRAM;
}

pub(crate) struct Bigram {
    rules: Rules,
    options: BigramOptions,
    alpha: f64,
    diameter: usize,
    grid: Grid,
    cells: Cells,
    centres: Centres,
    error_weights: ErrorWeights,
    local_terms: Span,
    tables: Tables<Span>,
}

impl Bigram {
    pub fn new(
        file: &[u8],
        payload: &Payload<'_>,
        options: BigramOptions,
        rules: Rules,
    ) -> Result<Self, FormatError> {
        let damaged = |error: Error| FormatError::Damaged(error.to_string());
        let &Payload { bounds, error_weights, local_terms, ref tables } = payload;
        options.validate().map_err(damaged)?;
        let (alpha, diameter) = (options.alpha.zip(options.diameter))
            .ok_or_else(|| FormatError::Damaged("it has no alpha or no diameter".into()))?;
        let grid = Grid::new(bounds, options.grid, options.grid).map_err(damaged)?;
        require(tables.cells.0.len() == 8 * grid.len(), "its table of cells has the wrong size")?;
        require(error_weights.is_valid(), "its weights for the expected error are out of range")?;
        Ok(Self {
            rules,
            options,
            alpha,
            diameter,
            grid,
            cells: grid.into(),
            centres: Centres::new(grid, &tables.map(|table| table.0)),
            error_weights,
            local_terms: Span::new(file, Table(local_terms.as_bytes())),
            tables: tables.map(|&table| Span::new(file, table)),
        })
    }

    /// Lists the words that preprocessing keeps, and their spellings too if `names` is given.
    fn read<'a>(
        &self,
        tables: &Tables<&'a [u8]>,
        text: &str,
        words: &mut Words<'a>,
        mut names: Option<&mut Vec<String>>,
    ) {
        let mut take = |word: Word<'_>| {
            if self.options.keeps(word.bytes(), word.hashtag)
                && let Some(kept) = tables.word(word.key())
            {
                words.push(kept);
                if let Some(names) = &mut names {
                    names.push(if kept.is_known { word.text() } else { MISC }.to_owned());
                }
            }
        };
        dispatch!(Level::new(), simd => split_with_marks(simd, self.rules, text, &mut take));
    }

    /// Writes the posterior and its sums over rings, and gives the answer if any word is known.
    fn answer(
        &self,
        file: &[u8],
        text: &str,
        posterior: &mut [f64],
        ring_sums: &mut [f64],
    ) -> Option<Guess> {
        let (tables, mut words) = (self.tables.map(|span| span.of(file)), Words::new());
        self.read(&tables, text, &mut words, None);
        let has_evidence = tables.posterior(&words, posterior);
        RingSums::sum_up_to(self.grid, posterior, self.diameter, ring_sums);
        let cell = best_cell(self.alpha, posterior, ring_sums);
        let expected_error_km = self.error_weights.apply(self.centres.mean_km(cell, posterior));
        has_evidence.then(|| Guess { location: self.grid.centre(cell), expected_error_km })
    }

    #[inline(always)]
    fn zeros(&self) -> PerCell {
        PerCell::from_elem(0.0, self.grid.len())
    }
}

impl Scorer for Bigram {
    fn guess(&self, file: &[u8], text: &str) -> Option<Guess> {
        self.answer(file, text, &mut self.zeros(), &mut self.zeros())
    }

    /// Θ, normalised. It is 0 everywhere only on a grid of one cell with α = 1.
    fn posterior(&self, file: &[u8], text: &str) -> Surface {
        let (mut posterior, mut ring_sums) = (self.zeros(), self.zeros());
        self.answer(file, text, &mut posterior, &mut ring_sums);
        let theta =
            || posterior.iter().zip(&ring_sums).map(|(&value, &sum)| theta(self.alpha, value, sum));
        let total: f64 = theta().sum();
        Surface::of_probabilities(
            self.cells.clone(),
            theta().map(|value| if total > 0.0 { value / total } else { 1.0 }),
        )
    }

    fn contributions(&self, file: &[u8], text: &str) -> Vec<Contribution> {
        let (tables, mut words, mut names) =
            (self.tables.map(|span| span.of(file)), Words::new(), Vec::new());
        self.read(&tables, text, &mut words, Some(&mut names));
        words.truncate(MAX_EXPLAINED);
        let kind = if words.len() == 1 { TermKind::Word } else { TermKind::Pair };
        let (mut names, mut contributions) = (names.windows(names.len().clamp(1, 2)), Vec::new());
        tables.factors(&words, |factor| {
            let mut scores: Vec<f64> = tables.cells().map(|cell| cell.log_floor).collect();
            factor.add_to(&mut scores);
            // An empty cell has no model, so a pair speaks neither for it nor against it.
            let joint =
                tables.cells().zip(&scores).map(|(cell, score)| (cell.log_prior + score).exp());
            let neutral = joint.sum::<f64>().ln();
            for (cell, score) in tables.cells().zip(&mut scores) {
                if cell.log_prior == f64::NEG_INFINITY {
                    *score = neutral;
                }
            }
            let names: Vec<&str> = names.next().into_iter().flatten().map(String::as_str).collect();
            contributions.push(Contribution { text: join(&names), kind, scores });
        });
        contributions
    }

    fn cells(&self) -> &Cells {
        &self.cells
    }

    fn local_terms<'a>(&self, file: &'a [u8]) -> &'a [u8] {
        self.local_terms.of(file)
    }
}
