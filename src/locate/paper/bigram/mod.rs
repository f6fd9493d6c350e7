//! The method of Doran, Gokhale and Dagnino (2014): a bigram language model in each cell of a grid.
//! docs/bigram-method.md describes it.

mod choice;
mod options;
mod query;
mod tables;
pub(crate) mod train;

pub use options::{BigramOptions, LanguageModel};
pub(super) use options::{PAPER_ALPHA, PAPER_GRID};
pub(crate) use query::{Bigram, Payload};
