//! The result of EM for one table.

use super::{CountCalibration, Likelihoods};
use crate::{Cells, geo::Vector};

/// A cell and the ring around it.
const NEIGHBOURHOOD: usize = 7;

/// How some posts are spread over the cells of one table.
#[derive(Clone, Debug, Default)]
pub(super) struct CellShares {
    pub shares: Vec<f64>,
    /// The training posts' shares.
    pub prior: Vec<f64>,
    /// For each cell, how certainly its posts are its own, from 0 to 1.
    pub certainty: Vec<f64>,
    /// The variance of a sum s of these, over s(1 − s).
    pub dispersion: f64,
}

impl CellShares {
    pub fn fit(posts: &Likelihoods, prior: &[f64], calibration: &CountCalibration) -> Self {
        let biases = calibration.biases(prior.len());
        let shares = posts.shares(prior, &biases);
        let certainty = posts.certainty(&shares, &biases);
        let dispersion = calibration.dispersion(posts.rows().len());
        Self { shares, prior: prior.to_vec(), certainty, dispersion }
    }

    /// The shares for a map. Words tell a district better than a cell, so EM piles a district's posts into
    /// whichever of its cells fits a little best, and a map would show that as a hot spot. So a cell keeps
    /// its posts only as far as they are certainly its own, and shares the rest with its neighbours.
    pub fn smoothed(&self, cells: &Cells) -> Vec<f64> {
        let prior = &self.prior;
        let centres: Vec<_> = cells.iter().map(|cell| cell.centre().to_vector()).collect();
        let mut smoothed = vec![0.0; centres.len()];
        for (cell, (&share, &certainty)) in self.shares.iter().zip(&self.certainty).enumerate() {
            if share > 0.0 {
                let near = nearest(centres[cell], &centres, prior);
                let usual: f64 = near.iter().map(|&(_, other)| prior[other]).sum();
                smoothed[cell] += share * certainty;
                for (_, other) in near {
                    smoothed[other] += share * (1.0 - certainty) * prior[other] / usual;
                }
            }
        }
        smoothed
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

/// The nearest cells that posts can be from, each after its squared distance.
fn nearest(from: Vector, centres: &[Vector], prior: &[f64]) -> Vec<(f64, usize)> {
    let mut near: Vec<(f64, usize)> = Vec::with_capacity(NEIGHBOURHOOD + 1);
    for (cell, &centre) in centres.iter().enumerate().filter(|&(cell, _)| prior[cell] > 0.0) {
        let square = (centre - from).dot(centre - from);
        if near.get(NEIGHBOURHOOD - 1).is_none_or(|furthest| square < furthest.0) {
            near.insert(near.partition_point(|other| other.0 <= square), (square, cell));
            near.truncate(NEIGHBOURHOOD);
        }
    }
    near
}
