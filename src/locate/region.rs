//! One region of a model: its method's tables, and what makes estimates of their guesses.

use super::{
    Method, adaptive::TermTable, estimate::Guess, explanation::Contribution,
    familiarity::Familiarity, mixture::Mixer, paper::bigram::Bigram, terms::Terms,
};
use crate::{
    Bounds, Cells, FormatError,
    format::{ModelFile, Span, wire::Radius},
    geo::Levels,
};

#[derive(Clone)]
pub(crate) struct Region {
    pub scorer: Scorer,
    /// Around its posts.
    pub bounds: Bounds,
    /// The best answer for a post of which only its region is known.
    pub constant: Guess,
    /// The limit on the expected error, by default.
    pub max_error_km: f64,
    pub radius: Radius,
    pub levels: Option<Levels>,
    pub familiarity: Familiarity<Span>,
    /// Where the model has places.
    pub mixer: Option<Mixer>,
}

/// What each method does with a text. `file` is the bytes that it was loaded from.
#[derive(Clone)]
pub(crate) enum Scorer {
    Adaptive(TermTable),
    Bigram(Bigram),
}

impl Scorer {
    /// One for each region.
    pub fn all_of(file: &ModelFile, method: Method) -> Result<Vec<Self>, FormatError> {
        let bytes = file.bytes();
        match method {
            Method::Adaptive => (file.sections()?.iter())
                .map(|payload| TermTable::new(bytes, payload).map(Self::Adaptive))
                .collect(),
            Method::Bigram(options) => {
                Ok(vec![Self::Bigram(Bigram::new(bytes, &file.section()?, options)?)])
            }
        }
    }

    /// The answer, and whether any term was known. If none was, it is the prior's.
    #[inline]
    pub fn guess(&self, file: &[u8], terms: &Terms<'_>) -> (Guess, bool) {
        match self {
            Self::Adaptive(table) => {
                table.weigh(file, terms, |post| (post.answer(file), post.has_evidence()))
            }
            Self::Bigram(bigram) => bigram.guess(file, terms),
        }
    }

    /// In proportion to each cell's probability.
    pub fn posterior(&self, file: &[u8], terms: &Terms<'_>) -> Vec<f64> {
        match self {
            Self::Adaptive(table) => table.weigh(file, terms, |post| {
                post.posterior.probabilities().take(self.cells().len()).collect()
            }),
            Self::Bigram(bigram) => bigram.posterior(file, terms),
        }
    }

    pub fn contributions(&self, file: &[u8], terms: &Terms<'_>) -> Vec<Contribution> {
        match self {
            Self::Adaptive(table) => table.contributions(file, terms),
            Self::Bigram(bigram) => bigram.contributions(file, terms),
        }
    }

    /// Rules out the cells whose share is 0.
    pub fn restrict(&mut self, shares: &[f64]) {
        match self {
            Self::Adaptive(table) => table.geometry.restrict(shares),
            Self::Bigram(bigram) => bigram.restrict(shares),
        }
    }

    pub fn cells(&self) -> &Cells {
        match self {
            Self::Adaptive(table) => &table.geometry.cells,
            Self::Bigram(bigram) => &bigram.cells,
        }
    }

    /// A line for each cell, with tabs between its terms.
    pub fn local_terms<'a>(&self, file: &'a [u8]) -> &'a [u8] {
        match self {
            Self::Adaptive(table) => table.local_terms.of(file),
            Self::Bigram(bigram) => bigram.local_terms.of(file),
        }
    }
}
