//! From posts to a locator's file: cleaning, regions, a method's tables for each, and calibration.

mod adaptive;
mod calibrate;
mod clean;
mod corpus;
mod counting;
mod domain;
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
pub(crate) use file::{ByteBudget, TrainedRegion};
pub(crate) use job::{TrainingJob, job_options};
pub use trainer::Trainer;
