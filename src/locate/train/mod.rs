//! From posts to a locator's file.
//!
//! `trainer` runs the steps. `clean/` drops misleading posts and splits the rest into regions, and
//! `places` gathers the model's places. For each region, `adaptive/` makes a table, and also posteriors
//! for posts whose authors it left out. Those held-out posts fit the mixer (`mixing`) and calibrate the
//! radius (`calibrate`), the domain filter (`domain`) and counting (`counting`). `file` gathers the
//! sections.

mod adaptive;
mod calibrate;
mod clean;
mod corpus;
mod counting;
mod domain;
mod extent;
mod file;
mod job;
mod mixer_fit;
mod mixing;
mod places;
pub(crate) mod start;
mod trainer;
mod tree;

pub(crate) use calibrate::Prediction;
pub(crate) use clean::CleanCorpus;
pub use corpus::{Corpus, Post};
pub(crate) use counting::Panel;
pub(crate) use extent::shared_bounds;
pub(crate) use file::{ByteBudget, TrainedRegion};
pub(crate) use job::{TrainingJob, job_options};
pub use trainer::Trainer;
