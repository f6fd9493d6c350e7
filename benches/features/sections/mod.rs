//! One module for each section of the report.

mod count;
mod files;
mod locate;
mod peer;
mod places;
mod python;
mod scale;
mod surfaces;
mod threads;
mod train;
mod translate;

use clap::ValueEnum;

use crate::{Bench, Result};

/// Enough posts that starting the command and loading its model hardly count.
const MANY_POSTS: usize = 200_000;

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Section {
    /// Side by side with fastText
    Peer,
    /// The Python package, against Rust and fastText
    Python,
    /// Two threads against one
    Threads,
    /// Training, tuning, saving and loading
    Train,
    /// Locating, by script and by length
    Locate,
    /// The model `world` beside geotext, and training on a gazetteer
    Places,
    /// Posteriors, regions, smoothing, explanations and evaluation
    Surfaces,
    /// Counting a set of posts in areas, and mapping it
    Count,
    /// Mining and translating
    Translate,
    /// Each reader and each writer
    Files,
    /// Training on millions of posts, and memory on a long stream
    Scale,
}

impl Section {
    pub fn by_default() -> Vec<Self> {
        Self::value_variants().iter().copied().filter(|&section| section != Self::Scale).collect()
    }

    pub fn run(self, bench: &Bench) -> Result {
        match self {
            Self::Peer => peer::run(bench),
            Self::Python => python::run(bench),
            Self::Threads => threads::run(bench),
            Self::Train => train::run(bench),
            Self::Locate => locate::run(bench),
            Self::Places => places::run(bench),
            Self::Surfaces => surfaces::run(bench),
            Self::Count => count::run(bench),
            Self::Translate => translate::run(bench),
            Self::Files => files::run(bench),
            Self::Scale => scale::run(bench),
        }
    }
}
