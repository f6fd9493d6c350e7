//! The method of Doran, Gokhale and Dagnino (2014): a bigram language model in each cell of a grid.
//! docs/bigram-method.md describes it.
//!
//! Where the paper is silent:
//!
//! - After a first word that a cell has not seen, c(v) is 0, so the second gets its unigram probability.
//! - A post of one kept word has no bigram, and gets that word's unigram probability.
//! - A discount that is undefined or outside (0, k), as in a sparse cell with n₂ or n₃ = 0, is k / 2.
//! - An empty cell has a prior and so a posterior of 0, though Θ can still choose it.
//! - Punctuation ends a word, so `don't` is `don` and `t`, as in the default method.

mod options;
mod query;
mod tables;
pub(crate) mod train;

pub use options::{BigramOptions, LanguageModel};
pub(super) use options::{PAPER_ALPHA, PAPER_GRID};
pub(crate) use query::{Bigram, BigramSection};
