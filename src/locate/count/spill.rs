//! Steadies a census's surface, cell by cell.
//!
//! Words tell a district better than a cell, so EM heaps a district's posts in whichever of its cells fits
//! a little best. Sums over areas hardly notice, but a map would show the heaps as hot spots. So a cell
//! keeps its posts only as far as they are surely its own, and shares the rest with its neighbours.

use super::census::Part;
use crate::{Cells, geo::Vector};

/// A cell and the ring around it.
const NEIGHBOURHOOD: usize = 7;

impl Part {
    pub(super) fn spilled(&self, cells: &Cells) -> Vec<f64> {
        let prior = &self.prior;
        let centres: Vec<_> = cells.iter().map(|cell| cell.centre().to_vector()).collect();
        let mut spilled = vec![0.0; centres.len()];
        for (cell, (&share, &sureness)) in self.shares.iter().zip(&self.sureness).enumerate() {
            if share > 0.0 {
                let near = nearest(centres[cell], &centres, prior);
                let usual: f64 = near.iter().map(|&(_, other)| prior[other]).sum();
                spilled[cell] += share * sureness;
                for (_, other) in near {
                    spilled[other] += share * (1.0 - sureness) * prior[other] / usual;
                }
            }
        }
        spilled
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
