//! What held-out authors showed about counting with one table.

use serde::{Deserialize, Serialize};

use crate::format::{Section, Tag};

/// A lean is stored as its logarithm in these steps, so a byte reaches from 1/50 to 50.
const NATS_PER_STEP: f32 = 1.0 / 32.0;
/// For a table that no authors could be held out of, or of format 1. It makes a share of a quarter
/// 0.05 to 0.48, which was wide enough on each of five corpora.
const UNKNOWN_DOUBT: f32 = 0.08;
/// In a set of this many posts, chance adds as much error as the model does.
const CHANCE_POSTS: f64 = 300.0;

/// One for each region, in order.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Calibration {
    /// In a large set, the error of an area's share s has the variance s(1 − s) times this.
    doubt: f32,
    /// How much strangers' posts favour each cell, wherever they are from.
    leans: Vec<i8>,
}

impl Section for Calibration {
    const TAG: Tag = *b"CNTS";
}

/// The same for the root, whose cells are the regions.
#[derive(Serialize, Deserialize)]
pub(crate) struct RootCalibration(pub Calibration);

impl Section for RootCalibration {
    const TAG: Tag = *b"CNTR";
}

impl Default for Calibration {
    fn default() -> Self {
        Self { doubt: UNKNOWN_DOUBT, leans: Vec::new() }
    }
}

impl Calibration {
    /// The bytes that a table of so many cells needs for this.
    pub const fn bytes(cells: usize) -> usize {
        24 + cells
    }

    pub fn new(doubt: f64, leans: &[f64]) -> Self {
        let steps = |lean: &f64| (lean.ln() as f32 / NATS_PER_STEP).round() as i8;
        Self { doubt: doubt as f32, leans: leans.iter().map(steps).collect() }
    }

    /// One for each of the table's `cells`, whatever a damaged model has.
    pub fn leans(&self, cells: usize) -> Vec<f64> {
        let steps = self.leans.iter().copied().chain(std::iter::repeat(0)).take(cells);
        steps.map(|steps| (f32::from(steps) * NATS_PER_STEP).exp().into()).collect()
    }

    /// The variance of a share s over s(1 − s), in a set of so many posts.
    pub fn doubt(&self, posts: usize) -> f64 {
        let is_valid = (0.0..=1.0).contains(&self.doubt);
        f64::from(if is_valid { self.doubt } else { UNKNOWN_DOUBT }) * Self::by_chance(posts)
    }

    /// How many times the variance is greater in a set of so many posts than in a large one.
    pub fn by_chance(posts: usize) -> f64 {
        1.0 + CHANCE_POSTS / posts.max(1) as f64
    }
}
