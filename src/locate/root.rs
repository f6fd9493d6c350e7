//! Chooses among a model's regions.

use super::{
    adaptive::{Posterior, TermTable},
    estimate::Guess,
};
use crate::{Cells, format::wire::Radius};

/// A region's number fits a byte, and their scores one page.
pub(crate) const MAX_REGIONS: usize = 256;
/// With this probability for its region, a post is judged as that region's own model would judge it.
const SURE: f32 = 0.9;

#[derive(Clone)]
pub(crate) struct Root {
    /// Its cells are the regions.
    pub table: TermTable,
    pub distances: Distances,
    /// For posts whose region is in doubt.
    pub radius: Radius,
}

/// The kilometres between each two regions.
#[derive(Clone)]
pub(crate) struct Distances(Vec<Vec<f32>>);

/// A post's likeliest region.
#[derive(Clone, Copy)]
pub(crate) struct Choice {
    pub region: usize,
    probability: f32,
    /// The distance to each other region times its probability, summed.
    elsewhere_km: f32,
}

impl Distances {
    pub fn new(regions: &Cells) -> Self {
        let centres: Vec<_> = regions.iter().map(|cell| cell.centre().to_vector()).collect();
        let row = |from| centres.iter().map(|to| to.distance_km(from) as f32).collect();
        Self(centres.iter().copied().map(row).collect())
    }

    pub fn choose(&self, Posterior { weights, total }: Posterior<'_>) -> Choice {
        let weights = || weights.iter().flat_map(|block| &block.0).take(self.0.len());
        let region = weights().position(|&weight| weight >= 1.0).unwrap_or(0);
        let mut choice = Choice { region, probability: total.recip(), elsewhere_km: 0.0 };
        if !choice.is_sure() {
            let distances = weights().zip(&self.0[region]).map(|(weight, km)| weight * km);
            choice.elsewhere_km = distances.sum::<f32>() / total;
        }
        choice
    }
}

impl Choice {
    /// In a model of one region.
    pub const ONLY: Self = Self { region: 0, probability: 1.0, elsewhere_km: 0.0 };

    pub fn is_sure(self) -> bool {
        self.probability >= SURE
    }

    /// The region's own guess, with the error that is expected when it may be the wrong region.
    pub fn doubt(self, guess: Guess) -> Guess {
        let expected_error_km =
            f64::from(self.probability) * guess.expected_error_km + f64::from(self.elsewhere_km);
        Guess { expected_error_km, ..guess }
    }
}
