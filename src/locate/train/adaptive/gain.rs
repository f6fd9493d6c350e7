//! How much accuracy a term brings for its bytes, which decides what a small model keeps.

use fearless_simd::prelude::*;

use super::{
    kernels::{Kernels, PARTS},
    tally::{MAX_PEAKS, TermSummary},
    weighting::{WEIGHT, strength_scales},
};
use crate::lanes::Block;

/// An entry, with its share of the spare slots and of the pilots.
const ENTRY_BYTES: usize = 10;

/// If n of the training authors used a term, n minus this many of as many new authors are expected to,
/// as in absolute discounting.
const DISCOUNT: f32 = 0.75;

/// What a term's gain is worked out from, beside the network's answer.
#[derive(Clone, Copy, Debug)]
pub(super) struct TermGain {
    authors: f32,
    /// What turns the weighting network's answer into strengths.
    scales: [f32; PARTS],
    /// The mean of each smoothed part where the term was used.
    at_home: [f32; PARTS],
    bytes: f32,
}

impl TermGain {
    #[inline(always)]
    pub fn new<S: Simd>(simd: S, summary: &TermSummary, cells: usize, kernels: &Kernels) -> Self {
        let row_bytes = match cells {
            1 => 0,
            _ if cells > MAX_PEAKS => kernels.row_len(),
            _ => 4 * cells,
        };
        let authors = summary.authors();
        let at_home = std::array::from_fn(|part| {
            (summary.nearness[part] + summary.self_nearness[part]) / authors
        });
        Self {
            authors,
            scales: strength_scales(simd, summary).to_array(),
            at_home,
            bytes: (ENTRY_BYTES + row_bytes) as f32,
        }
    }

    /// Each part's strength beside the prior's 1, for each author.
    #[inline(always)]
    pub fn strengths(&self, answer: &Block) -> [f32; PARTS] {
        let mut strengths = self.scales;
        for (strength, answer) in strengths.iter_mut().zip(answer.0) {
            *strength *= answer;
        }
        strengths
    }

    /// How often new authors will use the term, times how far it then moves the posterior.
    #[inline(always)]
    pub fn gain_per_byte(&self, answer: &Block) -> f32 {
        let (mut at_home, mut overall) = (1.0, 1.0);
        for (strength, part) in self.strengths(answer).into_iter().zip(self.at_home) {
            at_home += strength * part;
            overall += strength * self.authors;
        }
        let effect = answer.0[WEIGHT] * (at_home / overall).ln().max(1e-3);
        (self.authors - DISCOUNT) * effect * (1.0 - overall.recip()) / self.bytes
    }
}
