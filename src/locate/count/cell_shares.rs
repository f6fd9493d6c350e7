//! The result of EM for one table.

use super::{CountCalibration, Likelihoods};

/// How some posts are spread over the cells of one table.
#[derive(Clone, Debug, Default)]
pub(super) struct CellShares {
    pub shares: Vec<f64>,
    /// The training posts' shares.
    pub prior: Vec<f64>,
    /// The shares for a map, from the first rounds of EM.
    pub smoothed: Vec<f64>,
    /// The variance of a sum s of these, over s(1 − s).
    pub dispersion: f64,
}

impl CellShares {
    pub fn fit(posts: &Likelihoods, prior: &[f64], calibration: &CountCalibration) -> Self {
        let [smoothed, shares] = posts.shares(prior, &calibration.biases(prior.len()));
        let dispersion = calibration.dispersion(posts.rows().len());
        Self { shares, prior: prior.to_vec(), smoothed, dispersion }
    }

    /// The sum of the shares, each times its weight from 0 to 1, and that sum's variance. With weights of
    /// 0 and 1 alone, the variance is the dispersion times s(1 − s).
    pub fn sum(&self, weights: impl Iterator<Item = (usize, f64)>) -> (f64, f64) {
        let (mut mean, mut square) = (0.0, 0.0);
        for (cell, weight) in weights {
            mean += self.shares[cell] * weight;
            square += self.shares[cell] * weight * weight;
        }
        (mean, self.dispersion * (square - mean * mean).max(0.0))
    }
}
