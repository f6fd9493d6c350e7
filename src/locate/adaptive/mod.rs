//! The default method: cells that follow the density of posts, and for each term a smoothing and a
//! weight chosen by a small network. docs/adaptive-method.md describes it.
//!
//! Training compiles all that into a table with a row for each term, which holds the term's log-ratio in
//! each cell. So a query only looks its terms up (`lookup`), adds their rows (`score`), and takes the
//! median of the posterior (`geometry`).

mod geometry;
pub(super) mod layout;
mod lookup;
pub(super) mod offsets;
mod score;
mod table;

pub(super) use geometry::{CellGeometry, Posterior};
pub(super) use lookup::FoundTerms;
pub(super) use table::TermTable;
