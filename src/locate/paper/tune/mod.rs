//! The parameter search of Doran, Gokhale and Dagnino (2014).

mod search;
mod split;
mod tuner;
mod tuning;

pub use split::Split;
pub use tuner::Tuner;
pub use tuning::{TriedSetting, Tuning};
