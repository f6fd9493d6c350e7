//! A neural network with one hidden layer of 32 units, and its backpropagation.

use fearless_simd::{f32x16, prelude::*};

use crate::lanes::{Block, LANES, sum_each};

/// A number for each hidden unit.
pub(crate) type PerUnit = [Block; 2];

/// The hidden units are rectified, max(x, 0), or else squashed by the softsign, x / (1 + |x|). There are
/// an even number of inputs, and up to eight outputs. The same type holds a gradient.
#[derive(Clone, Debug)]
pub(crate) struct Network<const INPUTS: usize, const OUTPUTS: usize, const RECTIFIED: bool> {
    pub from_inputs: [PerUnit; INPUTS],
    biases: PerUnit,
    to_outputs: [PerUnit; OUTPUTS],
}

impl<const INPUTS: usize, const OUTPUTS: usize, const RECTIFIED: bool>
    Network<INPUTS, OUTPUTS, RECTIFIED>
{
    pub const ZERO: Self = {
        let zero = [Block::ZERO; 2];
        Self { from_inputs: [zero; INPUTS], biases: zero, to_outputs: [zero; OUTPUTS] }
    };

    /// All its weights, in the order that files have them.
    #[inline(always)]
    pub fn blocks(&self) -> impl Iterator<Item = &Block> {
        self.from_inputs
            .as_flattened()
            .iter()
            .chain(&self.biases)
            .chain(self.to_outputs.as_flattened())
    }

    #[inline(always)]
    pub fn blocks_mut(&mut self) -> impl Iterator<Item = &mut Block> {
        let (first, last) =
            (self.from_inputs.as_flattened_mut(), self.to_outputs.as_flattened_mut());
        first.iter_mut().chain(&mut self.biases).chain(last)
    }

    /// Returns the outputs in the first lanes, and leaves in `hidden` what [`Self::backward`] needs.
    #[inline(always)]
    pub fn forward<S: Simd>(
        &self,
        simd: S,
        inputs: &[f32; INPUTS],
        hidden: &mut PerUnit,
    ) -> f32x16<S> {
        // Each half of the inputs has its own sums, so that additions need not wait for one another.
        let mut sums = [[f32x16::splat(simd, 0.0); 2]; 2];
        for step in 0..INPUTS / 2 {
            for (sums, input) in sums.iter_mut().zip([step, INPUTS / 2 + step]) {
                for (sum, weights) in sums.iter_mut().zip(&self.from_inputs[input]) {
                    *sum = weights.load(simd).mul_add(inputs[input], *sum);
                }
            }
        }
        let mut outputs = [f32x16::splat(simd, 0.0); LANES / 2];
        for block in 0..2 {
            let sum = self.biases[block].load(simd) + sums[0][block] + sums[1][block];
            let units = if RECTIFIED { sum.max(0.0) } else { sum / (sum.abs() + 1.0) };
            hidden[block].store(units);
            for (output, weights) in outputs.iter_mut().zip(&self.to_outputs) {
                *output = units.mul_add(weights[block].load(simd), *output);
            }
        }
        sum_each(outputs)
    }

    /// Adds to `gradient`, given the loss's slope in each output.
    #[inline(always)]
    pub fn backward<S: Simd>(
        &self,
        simd: S,
        (inputs, hidden): (&[f32; INPUTS], &PerUnit),
        slopes: &[f32],
        gradient: &mut Self,
    ) {
        let zero = f32x16::splat(simd, 0.0);
        for (block, units) in hidden.iter().enumerate() {
            let (units, mut by_unit) = (units.load(simd), zero);
            for (output, &slope) in slopes[..OUTPUTS].iter().enumerate() {
                gradient.to_outputs[output][block].add_scaled(units, slope);
                by_unit = self.to_outputs[output][block].load(simd).mul_add(slope, by_unit);
            }
            // The softsign's derivative is (1 − |its value|)².
            let by_sum = match RECTIFIED {
                true => units.simd_gt(0.0).select(by_unit, zero),
                false => by_unit * (units.abs() - 1.0) * (units.abs() - 1.0),
            };
            gradient.biases[block].add_scaled(by_sum, 1.0);
            for (weights, &input) in gradient.from_inputs.iter_mut().zip(inputs) {
                weights[block].add_scaled(by_sum, input);
            }
        }
    }
}

/// Sets `blocks` to `weights`. Returns whether there were just enough, and none was so large that a
/// sum could overflow.
pub(crate) fn set_weights<'a>(
    blocks: impl Iterator<Item = &'a mut Block>,
    mut weights: impl Iterator<Item = f32>,
) -> bool {
    const MAX_WEIGHT: f32 = 1e3;
    let mut slots = blocks.flat_map(|block| &mut block.0);
    let is_filled = slots.all(|slot| {
        *slot = weights.next().unwrap_or(f32::NAN);
        slot.abs() < MAX_WEIGHT
    });
    is_filled && weights.next().is_none()
}

/// Compares a gradient with central differences. `loss_after` gives the loss when one weight, counted
/// through all the blocks, is nudged by an amount.
#[cfg(test)]
pub(crate) fn assert_is_gradient<'a>(
    gradient: impl Iterator<Item = &'a Block>,
    nudge: f32,
    mut loss_after: impl FnMut((usize, usize), f32) -> f32,
) {
    let mut steep = 0;
    for (at, analytic) in gradient.flat_map(|block| block.0).enumerate() {
        let [above, below] = [nudge, -nudge].map(|by| loss_after((at / LANES, at % LANES), by));
        let numeric = (above - below) / (2.0 * nudge);
        let is_close = (numeric - analytic).abs() < 0.02 + 0.05 * analytic.abs();
        assert!(is_close, "weight {at}: {analytic} against {numeric}");
        steep += usize::from(analytic.abs() > 0.2);
    }
    assert!(steep > 50, "only {steep} slopes were steep enough to test");
}
