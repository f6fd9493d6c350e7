//! From posts to a locator's file: cleaning, regions, a method's tables for each, and calibration.

mod adaptive;
mod calibrate;
mod clean;
mod corpus;
mod counting;
mod familiarity;
mod file;
mod job;
mod mixer_fit;
mod mixing;
mod places;
#[cfg(feature = "maintenance")]
pub mod refit;
mod start;
mod trainer;
mod tree;

pub(crate) use calibrate::Trial;
pub(crate) use clean::Cleaned;
pub use corpus::{Corpus, Post};
pub(crate) use counting::Panel;
pub(crate) use file::{Learned, Room};
pub(crate) use job::{Job, job_options};
use start::Weights;
pub use trainer::Trainer;
