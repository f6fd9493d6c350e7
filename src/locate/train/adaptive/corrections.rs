//! What the gate cannot know of a term from its statistics: that "near" cheapens the name beside it, say, or
//! that two characters nearly always come as one word. A term that the examples have often gets its own
//! factors on the gate's weight and repetition.

use hashbrown::HashMap;

use super::{
    gate::{REPETITION, WEIGHT},
    postings::Term,
};
use crate::{lanes::Block, locate::adaptive::layout::Entry};

/// A factor's logarithm has a normal prior of this precision, so it stays within about a fifth of 1 unless
/// many posts say otherwise. Factors on the strengths of smoothing gained nothing.
const PRIOR_PRECISION: f32 = 30.0;
const LANES: [usize; 2] = [WEIGHT, REPETITION];

#[derive(Clone, Copy)]
pub(super) struct Correction {
    factors: [f32; 2],
    /// Each grows by the square of every slope, which stands for the loss's curvature.
    precisions: [f32; 2],
}

impl Correction {
    pub const NONE: Self = Self { factors: [1.0; 2], precisions: [PRIOR_PRECISION; 2] };

    /// One step of Newton's method, given the loss's slope in the logarithm of each lane of the answer.
    #[inline]
    pub fn learn(&mut self, slopes: &Block) {
        for ((factor, precision), lane) in
            self.factors.iter_mut().zip(&mut self.precisions).zip(LANES)
        {
            *precision += slopes.0[lane] * slopes.0[lane];
            *factor *= 1.0 - slopes.0[lane] / *precision;
        }
    }

    /// Keeps the gate's answer within what a table can store.
    #[inline(always)]
    pub fn apply(&self, answer: &mut Block) {
        for ((factor, most), lane) in self.factors.into_iter().zip(Entry::MAX_LOGS).zip(LANES) {
            answer.0[lane] = (answer.0[lane] * factor).min(most.exp());
        }
    }
}

/// Those of the examples' `terms` that have learned anything.
pub(super) fn by_term(terms: &[Term], corrections: &[Correction]) -> HashMap<Term, Correction> {
    let all = terms.iter().copied().zip(corrections.iter().copied());
    all.filter(|(_, correction)| correction.factors != Correction::NONE.factors).collect()
}
