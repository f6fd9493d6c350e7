//! The default method: cells that follow the density of posts, and for each term a smoothing and a
//! weight chosen by a small network. docs/adaptive-method.md describes it.
//!
//! Training compiles all that into a table, so a query only looks terms up and adds rows.

mod layout;
mod lookup;
mod pins;
mod query;
mod score;
pub(super) mod train;

pub(super) use layout::MAX_CELLS;
pub(super) use query::Adaptive;
