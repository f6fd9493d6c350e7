//! A small network that reads a term's statistics and says how to smooth it and how far to trust it.

use fearless_simd::{f32x4, f32x16, prelude::*};

use super::{
    features::{FEATURE_BLOCKS, Features, MEANS, SCALES},
    kernels::PARTS,
    tally::Summary,
};
use crate::{
    lanes::{Block, Halves, LANES, exp, sum_each},
    locate::adaptive::layout::Entry,
    random::Random,
};

const INPUTS: usize = FEATURE_BLOCKS * LANES;
const HIDDEN_BLOCKS: usize = 2;

/// The lanes of the gate's answer. Those before these hold each part's strength beside the prior's 1.
pub(super) const WEIGHT: usize = PARTS;
pub(super) const REPETITION: usize = PARTS + 1;
const OUTPUTS: usize = PARTS + 2;

/// Where each group of parameters starts, in blocks.
const HIDDEN_BIAS: usize = INPUTS * HIDDEN_BLOCKS;
const OUTPUT_WEIGHTS: usize = HIDDEN_BIAS + HIDDEN_BLOCKS;
const OUTPUT_BIAS: usize = OUTPUT_WEIGHTS + OUTPUTS * HIDDEN_BLOCKS;
/// Settings of the whole model, learned with the gate.
pub(super) const SHARED: usize = OUTPUT_BIAS + 1;
/// The logarithm of the power that damps repeated evidence.
pub(super) const LOG_POWER: usize = 0;

/// The gate's weights, or a gradient for them.
pub(crate) type Parameters = [Block; SHARED + 1];

pub(super) const NO_GRADIENT: Parameters = [Block::ZERO; SHARED + 1];

/// The logarithms of the untrained gate's answer.
const FIRST_LOG_STRENGTH: f32 = -2.3;
const FIRST_LOG_WEIGHT: f32 = 0.0;
const FIRST_LOG_REPETITION: f32 = 0.0;
const FIRST_LOG_POWER: f32 = -0.4;
/// Keeps every later product finite.
const MAX_LOG_STRENGTH: f32 = 8.0;
/// The gate may not answer with more than a table can store, or queries would not do as it learned.
const MAX_LOG_ANSWER: Block = {
    let mut most = [MAX_LOG_STRENGTH; LANES];
    [most[WEIGHT], most[REPETITION]] = Entry::MAX_LOGS;
    Block(most)
};

#[derive(Clone)]
pub(crate) struct Gate {
    pub parameters: Parameters,
}

/// What [`Gate::backward`] needs from [`Gate::forward`].
#[derive(Clone, Copy, Default)]
pub(super) struct Pass {
    inputs: Features,
    hidden: [Block; HIDDEN_BLOCKS],
    pub answer: Block,
}

impl Gate {
    /// Reads the parameters in thousandths, if that many are there.
    pub fn from_text(text: &str) -> Option<Self> {
        let (mut parameters, mut numbers) = (NO_GRADIENT, text.split_ascii_whitespace());
        for weight in parameters.iter_mut().flat_map(|block| &mut block.0) {
            *weight = numbers.next()?.parse::<i32>().ok()? as f32 / 1000.0;
        }
        Some(Self { parameters })
    }

    /// A gate that gives every term the same cautious answer.
    pub fn untrained() -> Self {
        let (mut parameters, mut random) = (NO_GRADIENT, Random::new(0));
        for weight in parameters[..HIDDEN_BIAS].iter_mut().flat_map(|block| &mut block.0) {
            *weight = (random.fraction() as f32 - 0.5) * 0.4;
        }
        parameters[OUTPUT_BIAS].0[..PARTS].fill(FIRST_LOG_STRENGTH);
        parameters[OUTPUT_BIAS].0[WEIGHT] = FIRST_LOG_WEIGHT;
        parameters[OUTPUT_BIAS].0[REPETITION] = FIRST_LOG_REPETITION;
        parameters[SHARED].0[LOG_POWER] = FIRST_LOG_POWER;
        Self { parameters }
    }

    #[inline]
    pub fn power(&self) -> f32 {
        self.parameters[SHARED].0[LOG_POWER].exp()
    }

    #[inline(always)]
    pub(super) fn forward<S: Simd>(&self, simd: S, features: &Halves, pass: &mut Pass) {
        let features = features.load(simd);
        for (block, features) in features.into_iter().enumerate() {
            pass.inputs[block]
                .store((features - MEANS[block].load(simd)) * SCALES[block].load(simd));
        }
        // A sum for each block of inputs, so that the additions do not wait on one another.
        let mut sums = [[f32x16::splat(simd, 0.0); HIDDEN_BLOCKS]; FEATURE_BLOCKS];
        for lane in 0..LANES {
            for (block, sums) in sums.iter_mut().enumerate() {
                for (unit, sum) in sums.iter_mut().enumerate() {
                    let weights =
                        self.parameters[(block * LANES + lane) * HIDDEN_BLOCKS + unit].load(simd);
                    *sum = weights.mul_add(pass.inputs[block].0[lane], *sum);
                }
            }
        }
        let mut outputs = [f32x16::splat(simd, 0.0); 8];
        for unit in 0..HIDDEN_BLOCKS {
            let mut sum = self.parameters[HIDDEN_BIAS + unit].load(simd);
            for sums in &sums {
                sum += sums[unit];
            }
            let hidden = sum / (sum.abs() + 1.0);
            pass.hidden[unit].store(hidden);
            for (output, sum) in outputs[..OUTPUTS].iter_mut().enumerate() {
                *sum = hidden.mul_add(
                    self.parameters[OUTPUT_WEIGHTS + output * HIDDEN_BLOCKS + unit].load(simd),
                    *sum,
                );
            }
        }
        pass.answer.store(exp((sum_each(outputs) + self.parameters[OUTPUT_BIAS].load(simd))
            .min(MAX_LOG_ANSWER.load(simd))));
    }

    /// Adds to `gradient`, given the loss's slope in the logarithm of each lane of the answer.
    #[inline(always)]
    pub(super) fn backward<S: Simd>(
        &self,
        simd: S,
        pass: &Pass,
        slopes: &Block,
        gradient: &mut Parameters,
    ) {
        // An answer that is at its limit is pushed no further.
        let (slopes, most) = (slopes.load(simd), exp(MAX_LOG_ANSWER.load(simd)));
        let slopes =
            Block(pass.answer.load(simd).simd_ge(most).select(slopes.max(0.0), slopes).to_array());
        gradient[OUTPUT_BIAS].add_scaled(slopes.load(simd), 1.0);
        for unit in 0..HIDDEN_BLOCKS {
            let (hidden, mut slope) = (pass.hidden[unit].load(simd), f32x16::splat(simd, 0.0));
            for output in 0..OUTPUTS {
                let at = OUTPUT_WEIGHTS + output * HIDDEN_BLOCKS + unit;
                gradient[at].add_scaled(hidden, slopes.0[output]);
                slope = self.parameters[at].load(simd).mul_add(slopes.0[output], slope);
            }
            let headroom = hidden.abs() - 1.0;
            let slope = slope * headroom * headroom;
            gradient[HIDDEN_BIAS + unit].add_scaled(slope, 1.0);
            for input in 0..INPUTS {
                gradient[input * HIDDEN_BLOCKS + unit]
                    .add_scaled(slope, pass.inputs[input / LANES].0[input % LANES]);
            }
        }
    }
}

/// A part's strength is the gate's answer times these, so that even an untrained gate trusts a term
/// more the more authors it has, and the more they agree. Parts are sums over authors, hence the
/// division.
#[inline(always)]
pub(super) fn strength_scales<S: Simd>(simd: S, summary: &Summary) -> f32x4<S> {
    let authors = summary.authors();
    // Nearness beyond chance, as a share of the most that there could be, times the other authors.
    let beyond_chance = f32x4::load_array(simd, summary.nearness) - authors * (authors - 1.0);
    let agreeing = beyond_chance
        / (f32x4::load_array(simd, summary.self_nearness) - authors).max(0.1 * authors);
    ((agreeing.clamp(0.0, (authors - 1.0).max(0.0)) + 1.0) / authors).sqrt()
}
