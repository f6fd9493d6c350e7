//! An example's posterior under the weighting network, how wrong it is, and the gradient of that.
//!
//! For each term t, the weighting network gives strengths s_tk, a weight w_t and a repetition r_t. With x_tk(c) the
//! term's part k in cell c, and p the power that the whole model shares:
//!
//! ```text
//! ratio_t(c) = 1 + Σ_k s_tk x_tk(c)       how much the term favours the cell
//! crowd_t    = 1 + Σ_(u≠t) r_u            how much the other terms repeat it
//! d_t        = w_t crowd_t^−p             its damped weight
//! score(c)   = ln prior(c) + Σ_t d_t ln ratio_t(c)
//! P          = softmax(score)
//! loss       = −ln P(true cell) + λ |answer − truth| / the constant guess's error
//! ```
//!
//! Two terms with w = r = 1 and p = 0.67 each have d = 2^−0.67 = 0.63. If both have a ratio of 10 in one
//! cell, they make it 10^1.26 = 18 times likelier, where independent terms would make it 100.
//!
//! The answer is the geometric median m. Its stand-in is one stretched Weiszfeld step from there, with
//! pull(c) = P(c) / |c − m|, so that the slope in each cell's score has a closed form:
//!
//! ```text
//! step   = Σ_c pull(c) (c − m) / Σ_c pull(c)        miss = m + 2 step − truth
//! g(c)   = P(c) − [c is true] + λ' pull(c) (c − m − step) · miss / (|miss| Σ pull)
//! ```
//!
//! where λ' is 2λ over the constant guess's error. The weighting network answers in logarithms, and by the chain
//! rule, with W_t = d_t Σ_c g(c) ln ratio_t(c):
//!
//! ```text
//! ∂/∂ln s_tk = d_t s_tk Σ_c g(c) x_tk(c) / ratio_t(c)
//! ∂/∂ln w_t  = W_t
//! ∂/∂ln r_t  = −p r_t Σ_(u≠t) W_u / crowd_u
//! ∂/∂ln p    = −p Σ_t W_t ln crowd_t
//! ```

use std::ops::Range;

use fearless_simd::{Level, dispatch, f32x16, prelude::*};

use super::{
    corpus::CellCorpus,
    examples::{Example, ExampleTerm, Examples},
    kernels::{KernelBlock, PARTS},
    profile::MAX_RATIO,
    weighting::{ForwardPass, REPETITION, TermCorrection, TermWeighting, WEIGHT},
};
use crate::{
    lanes::{Block, LANES, exp, exponentiate, inverse_root, lane, lane_mut, ln, sum_each},
    locate::{
        adaptive::{Posterior, layout::TERMS_PER_POST},
        median::Median,
    },
};

/// λ. The loss is the true cell's negative log-probability, which keeps the posterior honest, plus this
/// many times the answer's error as a share of the constant guess's, which is what users see.
const DISTANCE_WEIGHT: f32 = 5.0;
/// Rounds off the point of the distance's cone, at this share of the constant guess's error.
const DISTANCE_SOFTENING: f32 = 0.02;
/// The median moves this many times as far as one Weiszfeld step, for an even spread in the plane.
const MEDIAN_RESPONSE: f32 = 2.0;

/// Works on one example after another, reusing its buffers.
pub(super) struct Objective<'a> {
    corpus: &'a CellCorpus<'a>,
    examples: &'a Examples,
    /// Which of the last example's terms were used, and the state of each.
    used: Range<usize>,
    terms: Vec<TermState>,
    /// For each term and block of cells: its smoothed parts over its ratio, and that ratio's logarithm.
    rows: Vec<(KernelBlock, Block)>,
    /// The cells' probabilities times `total`.
    posterior: Vec<Block>,
    total: f32,
    /// The loss's slope in each cell's score.
    slopes: Vec<Block>,
}

#[derive(Clone, Copy, Default)]
struct TermState {
    pass: ForwardPass,
    /// One more than the other terms' repetition.
    crowd: f32,
    log_crowd: f32,
    damped_weight: f32,
}

impl<'a> Objective<'a> {
    pub fn new(corpus: &'a CellCorpus<'a>, examples: &'a Examples) -> Self {
        let blocks = corpus.kernels.blocks();
        Self {
            corpus,
            examples,
            used: 0..0,
            terms: Vec::new(),
            rows: vec![Default::default(); TERMS_PER_POST * blocks],
            posterior: vec![Block::ZERO; blocks],
            total: 1.0,
            slopes: vec![Block::ZERO; blocks],
        }
    }

    /// Scores the cells by those of the example's terms in `used` whose gain per byte is `least` or
    /// more, and returns their number. There is a correction for each of the examples' terms, or for
    /// none.
    #[inline(never)]
    pub fn weigh(
        &mut self,
        weighting: &TermWeighting,
        corrections: &[TermCorrection],
        example: &Example,
        used: Range<usize>,
        least: f32,
    ) -> usize {
        self.used = used;
        dispatch!(Level::new(), simd => {
            let kept = self.weigh_terms(simd, weighting, corrections, example, least);
            self.add_rows(simd, example);
            kept
        })
    }

    /// What [`Self::weigh`] came to.
    pub fn posterior(&self) -> Posterior<'_> {
        Posterior { weights: &self.posterior, total: self.total }
    }

    /// The last posterior's median. A table that only chooses a region has no use for one.
    pub fn median(&self) -> [f32; 3] {
        let CellCorpus { centres, constant, locates, .. } = self.corpus;
        if *locates {
            Median::of(&[(centres, &self.posterior)], self.total).point
        } else {
            constant.point
        }
    }

    #[inline(always)]
    fn add_rows<S: Simd>(&mut self, simd: S, example: &Example) {
        self.posterior.copy_from_slice(&self.corpus.masses);
        for &(cell, mass) in example.own_prior.iter() {
            *lane_mut(&mut self.posterior, cell.into()) -= mass;
        }
        for score in &mut self.posterior {
            score.store(ln(score.load(simd).max(1e-30)));
        }
        for (index, term) in example.terms[self.used.clone()].iter().enumerate() {
            self.add_row(
                simd,
                index,
                term,
                &example.additions[term.additions.start as usize..term.additions.end as usize],
            );
        }
        self.total = exponentiate(simd, &mut self.posterior);
    }

    #[inline(always)]
    fn weigh_terms<S: Simd>(
        &mut self,
        simd: S,
        weighting: &TermWeighting,
        corrections: &[TermCorrection],
        example: &Example,
        least: f32,
    ) -> usize {
        self.terms.resize(self.used.len(), TermState::default());
        let (mut repetition, mut kept) = (1.0, 0);
        for (features, state) in example.features[self.used.clone()].iter().zip(&mut self.terms) {
            weighting.forward(simd, features, &mut state.pass);
        }
        for (term, state) in example.terms[self.used.clone()].iter().zip(&mut self.terms) {
            if let Some(correction) = corrections.get(term.smoothed as usize) {
                correction.apply(&mut state.pass.answer);
            }
            if least == 0.0 || term.gain.gain_per_byte(&state.pass.answer) >= least {
                kept += 1;
            } else {
                state.pass.answer = Block::ZERO;
            }
            repetition += state.pass.answer.0[REPETITION];
        }
        for states in self.terms.chunks_mut(LANES) {
            let mut crowds = Block([1.0; LANES]);
            for (crowd, state) in crowds.0.iter_mut().zip(states.iter()) {
                *crowd = (repetition - state.pass.answer.0[REPETITION]).max(1.0);
            }
            let logs = ln(crowds.load(simd));
            let damping = exp(logs * -weighting.power());
            for (lane, state) in states.iter_mut().enumerate() {
                (state.crowd, state.log_crowd) = (crowds.0[lane], logs[lane]);
                state.damped_weight = state.pass.answer.0[WEIGHT] * damping[lane];
            }
        }
        kept
    }

    #[inline(always)]
    fn add_row<S: Simd>(
        &mut self,
        simd: S,
        index: usize,
        term: &ExampleTerm,
        additions: &[(u16, f32)],
    ) {
        let (kernels, state, blocks) =
            (&self.corpus.kernels, &self.terms[index], self.posterior.len());
        let smoothed = &self.examples.smoothed[term.smoothed as usize];
        let strengths = term.gain.strengths(&state.pass.answer);
        let rows = &mut self.rows[index * blocks..][..blocks];
        for (block, (row, score)) in rows.iter_mut().zip(&mut self.posterior).enumerate() {
            let parts = kernels.smooth(simd, block, smoothed.get(block), additions);
            let mut ratio = f32x16::splat(simd, 1.0);
            for part in 0..PARTS {
                ratio = parts[part].mul_add(strengths[part], ratio);
            }
            // Taking an author out can leave a rounding error below 0.
            let ratio = ratio.max(1.0);
            let (inverse, log_ratio) = (ratio.approximate_recip(), ln(ratio.min(MAX_RATIO)));
            let inverse = ratio.simd_lt(MAX_RATIO).select(inverse, f32x16::splat(simd, 0.0));
            row.0 = KernelBlock::new([
                parts[0] * inverse,
                parts[1] * inverse,
                parts[2] * inverse,
                parts[3] * inverse,
            ]);
            row.1.store(log_ratio);
            score.add_scaled(log_ratio, state.damped_weight);
        }
    }

    /// The loss of the last posterior, whose median is near `median`. One Weiszfeld step from there
    /// stands for the median itself, so that the loss has a plain gradient.
    #[inline(always)]
    pub fn loss<S: Simd>(&mut self, simd: S, example: &Example, median: [f32; 3]) -> f32 {
        let (centres, unit) = (&self.corpus.centres, self.corpus.typical_error());
        let weight = if self.corpus.locates { DISTANCE_WEIGHT } else { 0.0 };
        let to_probability = self.total.recip();
        let (mut sums, mut total_pull) = ([f32x16::splat(simd, 0.0); 3], f32x16::splat(simd, 0.0));
        for ((block, posterior), pulls) in centres.iter().zip(&self.posterior).zip(&mut self.slopes)
        {
            let (offsets, squared) = block.seen_from(simd, median);
            let pull = posterior.load(simd) * inverse_root(squared);
            pulls.store(pull);
            total_pull += pull;
            for axis in 0..3 {
                sums[axis] = offsets[axis].mul_add(pull, sums[axis]);
            }
        }
        let (total_pull, mut step, mut miss) = (total_pull.reduce_sum(), [0.0; 3], [0.0; 3]);
        for axis in 0..3 {
            step[axis] = sums[axis].reduce_sum() / total_pull;
            miss[axis] = median[axis] - example.point[axis] + MEDIAN_RESPONSE * step[axis];
        }
        let error = (miss.iter().map(|miss| miss * miss).sum::<f32>()
            + (DISTANCE_SOFTENING * unit).powi(2))
        .sqrt();

        let scale = weight / unit * MEDIAN_RESPONSE / total_pull / error;
        for ((block, posterior), slopes) in
            centres.iter().zip(&self.posterior).zip(&mut self.slopes)
        {
            let (offsets, mut along_miss) =
                (block.seen_from(simd, median).0, f32x16::splat(simd, 0.0));
            for axis in 0..3 {
                along_miss = (offsets[axis] - step[axis]).mul_add(miss[axis] * scale, along_miss);
            }
            slopes.store(
                along_miss.mul_add(slopes.load(simd), posterior.load(simd) * to_probability),
            );
        }
        *lane_mut(&mut self.slopes, example.cell.into()) -= 1.0;
        weight * error / unit - (lane(&self.posterior, example.cell.into()) * to_probability).ln()
    }

    /// Adds the gradient of the last loss to `gradient`, and each term's number and own slopes to `of_terms`.
    #[inline(always)]
    pub fn backward<S: Simd>(
        &self,
        simd: S,
        weighting: &TermWeighting,
        example: &Example,
        gradient: &mut TermWeighting,
        of_terms: &mut Vec<(u32, Block)>,
    ) {
        let power = weighting.power();
        let (mut slopes, mut crowd_slope) = ([Block::ZERO; TERMS_PER_POST], 0.0);
        for (index, (term, state)) in
            example.terms[self.used.clone()].iter().zip(&self.terms).enumerate()
        {
            let mut sums = [f32x16::splat(simd, 0.0); 8];
            for (row, slope) in self.rows[index * self.slopes.len()..].iter().zip(&self.slopes) {
                let (parts, slope) = (row.0.load(simd), slope.load(simd));
                for part in 0..PARTS {
                    sums[part] = parts[part].mul_add(slope, sums[part]);
                }
                sums[WEIGHT] = row.1.load(simd).mul_add(slope, sums[WEIGHT]);
            }
            let sums = sum_each(sums) * state.damped_weight;
            for (part, strength) in term.gain.strengths(&state.pass.answer).into_iter().enumerate()
            {
                slopes[index].0[part] = sums[part] * strength;
            }
            slopes[index].0[WEIGHT] = sums[WEIGHT];
            crowd_slope -= power * sums[WEIGHT] / state.crowd;
            gradient.log_power.0[0] -= power * sums[WEIGHT] * state.log_crowd;
        }
        for (state, slopes) in self.terms.iter().zip(&mut slopes) {
            // A term's repetition crowds every term but itself.
            let others = crowd_slope + power * slopes.0[WEIGHT] / state.crowd;
            slopes.0[REPETITION] = others * state.pass.answer.0[REPETITION];
            weighting.backward(simd, &state.pass, slopes, gradient);
        }
        let numbers = example.terms[self.used.clone()].iter().map(|term| term.smoothed);
        of_terms.extend(numbers.zip(slopes.iter().copied()));
    }
}

#[cfg(test)]
mod tests {
    use super::{super::*, *};
    use crate::{Corpus, LatLon, learn::network::assert_is_gradient, random::Random};

    #[test]
    fn the_gradient_matches_finite_differences() {
        let (mut random, mut corpus) = (Random::new(1), Corpus::new());
        for post in 0..400 {
            let (north, east) = (random.fraction(), random.fraction());
            let text = format!(
                "Row{} column{} #any{}",
                (north * 5.0) as u8,
                (east * 9.0) as u8,
                random.below(40)
            );
            corpus
                .push(
                    &text,
                    LatLon::new(50.0 + north, east).unwrap(),
                    Some(&(post / 3).to_string()),
                )
                .unwrap();
        }
        let (workers, settings) = (Workers::new(1).unwrap(), Settings::default());
        let posts = CleanCorpus::new(corpus, &settings, &workers).unwrap();
        let corpus = CellCorpus::new(
            &posts,
            &settings,
            true,
            &CellPartition::by_k_means(&posts, 40, &workers),
        );
        let postings = Postings::new(&posts, &workers);
        let sample = TermSample::new(&posts, &postings);
        let examples = Examples::new(&corpus, &postings, sample, &workers);
        let mut weighting = TermWeighting::untrained();
        for weight in weighting.blocks_mut().flat_map(|block| &mut block.0) {
            *weight += 0.4 * (random.fraction() as f32 - 0.5);
        }

        let mut objective = Objective::new(&corpus, &examples);
        let some = || examples.posts.iter().step_by(100);
        let medians: Vec<_> = some()
            .map(|example| {
                objective.weigh(&weighting, &[], example, 0..example.terms.len(), 0.0);
                objective.median()
            })
            .collect();
        let mut loss_and_gradient = |weighting: &TermWeighting| {
            let (mut loss, mut gradient) = (0.0, TermWeighting::ZERO);
            for (example, &median) in some().zip(&medians) {
                objective.weigh(weighting, &[], example, 0..example.terms.len(), 0.0);
                dispatch!(Level::new(), simd => {
                    loss += objective.loss(simd, example, median);
                    objective.backward(simd, weighting, example, &mut gradient, &mut Vec::new());
                });
            }
            (loss, gradient)
        };

        let gradient = loss_and_gradient(&weighting).1;
        assert_is_gradient(gradient.blocks(), 0.02, |(block, lane), nudge| {
            let mut nudged = weighting.clone();
            nudged.blocks_mut().nth(block).unwrap().0[lane] += nudge;
            loss_and_gradient(&nudged).0
        });
    }
}
