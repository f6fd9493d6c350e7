//! A loaded bigram model, and the questions that it answers.

use serde::{Deserialize, Serialize};

use super::{
    choice::{Centres, ErrorWeights, PerCell, best_cell, smoothed},
    tables::{MISC, Tables, Words},
};
use crate::{
    BigramOptions, Bounds, Cells, Error, FormatError, Grid, TermKind,
    format::{Section, Span, Table, Tag, require, wire},
    locate::{
        answer::Guess,
        terms::{PostTerms, TermScores},
    },
    smooth::RingSums,
    text::{self, join},
};

/// An explanation holds a value for each cell and pair, so it stops after this many words.
const MAX_EXPLAINED: usize = 1000;

/// The section `BIGR`. The method's options are in `INFO`.
#[derive(Serialize, Deserialize)]
pub(crate) struct Payload<'a> {
    pub(super) bounds: Bounds,
    /// Two `f64`: for the mean distance under the posterior, and under the prior.
    pub(super) error_weights: ErrorWeights,
    /// A line for each cell, with up to five words between tabs. Three or more authors used each there.
    pub(super) local_terms: &'a str,
    #[serde(borrow)]
    pub(super) tables: Tables<Table<'a>>,
}

impl Section for Payload<'_> {
    const TAG: Tag = wire::BIGRAM;
}

#[derive(Clone)]
pub(crate) struct Bigram {
    options: BigramOptions,
    alpha: f64,
    diameter: usize,
    grid: Grid,
    pub cells: Cells,
    centres: Centres,
    error_weights: ErrorWeights,
    pub local_terms: Span,
    tables: Tables<Span>,
    /// What each cell's prior is multiplied by, or nothing if all count in full.
    shares: Vec<f64>,
}

impl Bigram {
    pub fn new(
        file: &[u8],
        payload: &Payload<'_>,
        options: BigramOptions,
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
            shares: Vec::new(),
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
        terms: &PostTerms<'_>,
        words: &mut Words<'a>,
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
        let (tables, mut words) = (self.tables.map(|span| span.of(file)), Words::new());
        self.read(&tables, terms, &mut words, None);
        let has_evidence = tables.posterior(&words, posterior);
        if !self.shares.is_empty() {
            // The floor keeps the cells that are left in play, even where the words rule them out.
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
            (self.tables.map(|span| span.of(file)), Words::new(), Vec::new());
        self.read(&tables, terms, &mut words, Some(&mut names));
        words.truncate(MAX_EXPLAINED);
        let kind = if words.len() == 1 { TermKind::Word } else { TermKind::Pair };
        let (mut names, mut term_scores) = (names.windows(names.len().clamp(1, 2)), Vec::new());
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
            term_scores.push(TermScores { text: join(&names), kind, scores });
        });
        term_scores
    }

    pub fn restrict(&mut self, shares: &[f64]) {
        self.shares.resize(shares.len(), 1.0);
        self.shares.iter_mut().zip(shares).for_each(|(own, share)| *own *= share);
    }
}
