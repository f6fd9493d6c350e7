//! The network that weighs a candidate: one hidden layer of 32 rectified units, and two outputs.

use fearless_simd::{f32x16, prelude::*};

use crate::{
    FormatError,
    format::require,
    lanes::{Block, LANES},
};

const HIDDEN: usize = 2 * LANES;

/// A weight for each hidden unit.
pub(crate) type Row = [Block; 2];

/// The rows that follow those of the inputs.
pub(crate) const BIAS: usize = 0;
pub(crate) const TO_SCORE: usize = 1;
pub(crate) const TO_WIDTH: usize = 2;
const EXTRA_ROWS: usize = 3;

/// Most candidates are not meant, so an untrained network starts here.
const SCORE_OFFSET: f32 = -2.0;
/// A bump's scale is from e⁻¹ to e² of its place's extent. Without the floor, texts that are tagged
/// with a town's very centre would teach that a town is a point.
const LN_WIDTH_MIDDLE: f32 = 0.5;
pub(crate) const LN_WIDTH_REACH: f32 = 1.5;

#[derive(Clone, Debug)]
pub(crate) struct Network {
    pub(crate) rows: Vec<Row>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Output {
    /// The log odds of the candidate against none.
    pub score: f32,
    /// Before it is squashed.
    pub(crate) width: f32,
}

impl Output {
    /// ln of the factor from the place's extent to its bump's scale.
    #[inline(always)]
    pub fn ln_factor(self) -> f32 {
        LN_WIDTH_MIDDLE + LN_WIDTH_REACH * self.width / (1.0 + self.width * self.width).sqrt()
    }
}

impl Network {
    /// Small random weights, to start fitting from.
    #[cfg(feature = "maintenance")]
    pub fn random(inputs: usize, seed: u64) -> Self {
        let mut random = crate::random::Random::new(seed);
        let weights =
            (0..(inputs + EXTRA_ROWS) * HIDDEN).map(|_| 0.3 * (random.fraction() as f32 - 0.5));
        Self::from_valid(weights.collect())
    }

    /// The reverse of [`Self::weights`].
    pub fn from_weights(inputs: usize, weights: Vec<f32>) -> Result<Self, FormatError> {
        /// Far above any fitted weight, and low enough that no sum overflows.
        const MAX_WEIGHT: f32 = 1e3;
        let is_valid = weights.len() == (inputs + EXTRA_ROWS) * HIDDEN
            && weights.iter().all(|weight| weight.abs() < MAX_WEIGHT);
        require(is_valid, "the weights for its places are invalid")?;
        Ok(Self::from_valid(weights))
    }

    /// Reads what [`Self::to_text`] wrote.
    pub fn from_text(inputs: usize, text: &str) -> Result<Self, FormatError> {
        let thousandths = text
            .split_ascii_whitespace()
            .map(|number| number.parse::<i32>().map_or(f32::NAN, |number| number as f32));
        Self::from_weights(inputs, thousandths.map(|weight| weight / 1000.0).collect())
    }

    fn from_valid(weights: Vec<f32>) -> Self {
        let blocks = weights.as_chunks::<LANES>().0.as_chunks::<2>().0;
        Self { rows: blocks.iter().map(|row| row.map(Block)).collect() }
    }

    /// A row of 32 for each input, then the hidden units' biases, then their weights to each output.
    pub fn weights(&self) -> impl Iterator<Item = f32> {
        self.rows.iter().flatten().flat_map(|block| block.0)
    }

    /// A line for each row, in thousandths.
    #[cfg(feature = "maintenance")]
    pub fn to_text(&self) -> String {
        let numbers: Vec<String> =
            self.weights().map(|weight| ((1000.0 * weight).round() as i32).to_string()).collect();
        numbers.chunks(HIDDEN).map(|row| row.join(" ") + "\n").collect()
    }

    pub fn inputs(&self) -> usize {
        self.rows.len() - EXTRA_ROWS
    }

    /// `features` has one number for each input.
    #[inline(always)]
    pub fn output<S: Simd>(&self, simd: S, features: &[f32]) -> Output {
        self.finish(simd, self.hidden(simd, features))
    }

    #[inline(always)]
    pub(crate) fn hidden<S: Simd>(&self, simd: S, features: &[f32]) -> [f32x16<S>; 2] {
        let (inputs, extra) = self.rows.split_at(self.inputs());
        // Two sums, so that each addition need not wait for the one before.
        let mut even = [extra[BIAS][0].load(simd), extra[BIAS][1].load(simd)];
        let mut odd = [f32x16::splat(simd, 0.0); 2];
        let ((rows, last_row), (features, last_feature)) =
            (inputs.as_chunks::<2>(), features.as_chunks::<2>());
        for (rows, features) in rows.iter().zip(features) {
            add(&mut even, &rows[0], features[0]);
            add(&mut odd, &rows[1], features[1]);
        }
        if let ([row], &[feature]) = (last_row, last_feature) {
            add(&mut even, row, feature);
        }
        [(even[0] + odd[0]).max(0.0), (even[1] + odd[1]).max(0.0)]
    }

    #[inline(always)]
    pub(crate) fn finish<S: Simd>(&self, simd: S, [low, high]: [f32x16<S>; 2]) -> Output {
        let extra = &self.rows[self.inputs()..];
        let (to_score, to_width) = (&extra[TO_SCORE], &extra[TO_WIDTH]);
        Output {
            score: SCORE_OFFSET
                + to_score[0].load(simd).mul_add(low, to_score[1].load(simd) * high).reduce_sum(),
            width: to_width[0].load(simd).mul_add(low, to_width[1].load(simd) * high).reduce_sum(),
        }
    }
}

#[inline(always)]
fn add<S: Simd>(sums: &mut [f32x16<S>; 2], [low, high]: &Row, feature: f32) {
    let simd = sums[0].simd;
    *sums = [low.load(simd).mul_add(feature, sums[0]), high.load(simd).mul_add(feature, sums[1])];
}
