//! Term weighting: a small network reads a term's statistics, and says how to smooth the term and how
//! far to trust it.

use fearless_simd::{f32x4, prelude::*};
use hashbrown::HashMap;

use super::{
    features::{MEANS, SCALES},
    kernels::PARTS,
    postings::Term,
    tally::TermSummary,
};
use crate::{
    lanes::{Block, BlockPair, LANES, exp},
    learn::{Network, PerUnit},
    locate::adaptive::layout::TermEntry,
    random::Random,
};

const INPUTS: usize = 2 * LANES;

/// The lanes of the network's answer. The lanes before these hold the strength of each of the term's
/// parts, where the prior has a strength of 1.
pub(super) const WEIGHT: usize = PARTS;
pub(super) const REPETITION: usize = PARTS + 1;
const OUTPUTS: usize = PARTS + 2;

/// The logarithms of the untrained network's answer.
const FIRST_LOG_STRENGTH: f32 = -2.3;
const FIRST_LOG_POWER: f32 = -0.4;
/// Keeps every later product finite.
const MAX_LOG_STRENGTH: f32 = 8.0;
/// The weighting network may not answer with more than a table can store, or queries would not do as it learned.
const MAX_LOG_ANSWER: Block = {
    let mut most = [MAX_LOG_STRENGTH; LANES];
    [most[WEIGHT], most[REPETITION]] = TermEntry::MAX_LOGS;
    Block(most)
};

/// The fitted weights, or a gradient for them.
#[derive(Clone)]
pub(crate) struct TermWeighting {
    network: Network<INPUTS, OUTPUTS, false>,
    output_biases: Block,
    /// In its first lane, the logarithm of the power that damps repeated evidence.
    pub log_power: Block,
}

/// The network's answer for one term, and what its gradient needs.
#[derive(Clone, Copy, Default)]
pub(super) struct ForwardPass {
    inputs: [f32; INPUTS],
    hidden: PerUnit,
    pub answer: Block,
}

impl TermWeighting {
    pub const ZERO: Self =
        Self { network: Network::ZERO, output_biases: Block::ZERO, log_power: Block::ZERO };

    /// Weights that give every term the same cautious answer.
    pub fn untrained() -> Self {
        let (mut weighting, mut random) = (Self::ZERO, Random::new(0));
        for block in weighting.network.from_inputs.as_flattened_mut() {
            block.0.fill_with(|| (random.fraction() as f32 - 0.5) * 0.4);
        }
        // The logarithms of the weight and the repetition start at 0.
        weighting.output_biases.0[..PARTS].fill(FIRST_LOG_STRENGTH);
        weighting.log_power.0[0] = FIRST_LOG_POWER;
        weighting
    }

    #[inline(always)]
    pub fn blocks(&self) -> impl Iterator<Item = &Block> {
        self.network.blocks().chain([&self.output_biases, &self.log_power])
    }

    #[inline(always)]
    pub fn blocks_mut(&mut self) -> impl Iterator<Item = &mut Block> {
        self.network.blocks_mut().chain([&mut self.output_biases, &mut self.log_power])
    }

    #[inline]
    pub fn power(&self) -> f32 {
        self.log_power.0[0].exp()
    }

    #[inline(always)]
    pub(super) fn forward<S: Simd>(&self, simd: S, features: &BlockPair, pass: &mut ForwardPass) {
        for (block, features) in features.load(simd).into_iter().enumerate() {
            let standardised = (features - MEANS[block].load(simd)) * SCALES[block].load(simd);
            standardised.store_slice(&mut pass.inputs[block * LANES..][..LANES]);
        }
        let outputs = self.network.forward(simd, &pass.inputs, &mut pass.hidden);
        let logs = outputs + self.output_biases.load(simd);
        pass.answer.store(exp(logs.min(MAX_LOG_ANSWER.load(simd))));
    }

    /// Adds to `gradient`, given the loss's slope in the logarithm of each lane of the answer.
    #[inline(always)]
    pub(super) fn backward<S: Simd>(
        &self,
        simd: S,
        pass: &ForwardPass,
        slopes: &Block,
        gradient: &mut Self,
    ) {
        // An answer that is at its limit is pushed no further.
        let (slopes, most) = (slopes.load(simd), exp(MAX_LOG_ANSWER.load(simd)));
        let slopes = pass.answer.load(simd).simd_ge(most).select(slopes.max(0.0), slopes);
        gradient.output_biases.add_scaled(slopes, 1.0);
        let layers = (&pass.inputs, &pass.hidden);
        self.network.backward(simd, layers, &slopes.to_array(), &mut gradient.network);
    }
}

/// A part's strength is the weighting network's answer times these, so that even an untrained network trusts a term
/// more the more authors it has, and the more they agree. Parts are sums over authors, hence the
/// division.
#[inline(always)]
pub(super) fn strength_scales<S: Simd>(simd: S, summary: &TermSummary) -> f32x4<S> {
    let authors = summary.authors();
    // Nearness beyond chance, as a share of the most that there could be, times the other authors.
    let beyond_chance = f32x4::load_array(simd, summary.nearness) - authors * (authors - 1.0);
    let agreeing = beyond_chance
        / (f32x4::load_array(simd, summary.self_nearness) - authors).max(0.1 * authors);
    ((agreeing.clamp(0.0, (authors - 1.0).max(0.0)) + 1.0) / authors).sqrt()
}

/// Statistics cannot tell the network that "near" cheapens the name beside it, or that two characters
/// nearly always come as one word. So a term that is in many examples gets its own factors on its weight
/// and repetition.
///
/// A factor's logarithm has a normal prior of this precision, so it stays within about a fifth of 1 unless
/// many posts say otherwise. Factors on the strengths of smoothing gained nothing.
const PRIOR_PRECISION: f32 = 30.0;
const CORRECTED: [usize; 2] = [WEIGHT, REPETITION];

#[derive(Clone, Copy)]
pub(super) struct TermCorrection {
    factors: [f32; 2],
    /// Each grows by the square of every slope, which stands for the loss's curvature.
    precisions: [f32; 2],
}

impl TermCorrection {
    pub const NONE: Self = Self { factors: [1.0; 2], precisions: [PRIOR_PRECISION; 2] };

    /// One step of Newton's method, given the loss's slope in the logarithm of each lane of the answer.
    #[inline]
    pub fn learn(&mut self, slopes: &Block) {
        for ((factor, precision), lane) in
            self.factors.iter_mut().zip(&mut self.precisions).zip(CORRECTED)
        {
            *precision += slopes.0[lane] * slopes.0[lane];
            *factor *= 1.0 - slopes.0[lane] / *precision;
        }
    }

    /// Keeps the weighting network's answer within what a table can store.
    #[inline(always)]
    pub fn apply(&self, answer: &mut Block) {
        for ((factor, most), lane) in
            self.factors.into_iter().zip(TermEntry::MAX_LOGS).zip(CORRECTED)
        {
            answer.0[lane] = (answer.0[lane] * factor).min(most.exp());
        }
    }
}

/// Those of the examples' `terms` that have learned anything.
pub(super) fn corrections_by_term(
    terms: &[Term],
    corrections: &[TermCorrection],
) -> HashMap<Term, TermCorrection> {
    let all = terms.iter().copied().zip(corrections.iter().copied());
    all.filter(|(_, correction)| correction.factors != TermCorrection::NONE.factors).collect()
}
