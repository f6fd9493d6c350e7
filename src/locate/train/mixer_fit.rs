//! Fits the network by the likelihood of true positions.
//!
//! The density of a post's position is π₀·background + Σ πₖ·bumpₖ, where π is the softmax of the
//! candidates' scores beside a 0, and a bump of scale s is 1 / (π s² (1 + d²/s²)²) at distance d.
//! Half of a bump is within s, and nine tenths within 3s.

use std::{f32::consts::PI, ops::Range};

use fearless_simd::{Level, dispatch, f32x16, prelude::*};
use smallvec::SmallVec;

use crate::{
    lanes::Block,
    learn::{
        Adam,
        network::{BIAS, LN_WIDTH_REACH, Network, Row, TO_SCORE, TO_WIDTH},
    },
    places::MAX_CANDIDATES,
    random::Random,
};

/// Posts to fit on.
#[derive(Clone, Default)]
pub(crate) struct Examples {
    features: Vec<f32>,
    /// Each candidate's distance from the truth, and its place's extent.
    bumps: Vec<(f32, f32)>,
    posts: Vec<Example>,
}

#[derive(Clone)]
struct Example {
    candidates: Range<usize>,
    background: f32,
    /// The weight of this post and all before it.
    weight_so_far: f64,
}

/// How long and how boldly to fit.
#[derive(Clone, Copy)]
pub(crate) struct Schedule {
    pub steps: usize,
    pub posts_per_step: usize,
    /// Adam's first step size. It falls to 0 along a cosine.
    pub rate: f32,
    /// The pull back to the weights that fitting began with, for each unit of step size.
    pub decay: f32,
}

impl Examples {
    /// Adds a candidate of the post that is being added. With no true position, the distance is infinite.
    pub fn push_candidate(
        &mut self,
        features: impl IntoIterator<Item = f32>,
        distance_km: f32,
        extent_km: f32,
    ) {
        self.features.extend(features);
        self.bumps.push((distance_km.min(1e6), extent_km));
    }

    /// Ends a post. `background` is the density at its true position, per km², if it names no place.
    /// A post without candidates teaches nothing, and is left out.
    pub fn end_post(&mut self, background: f32, weight: f64) {
        let (start, before) =
            self.posts.last().map_or((0, 0.0), |last| (last.candidates.end, last.weight_so_far));
        if start < self.bumps.len() {
            let candidates = start..self.bumps.len();
            self.posts.push(Example {
                candidates,
                background: background.max(1e-20),
                weight_so_far: before + weight,
            });
        }
    }

    fn draw(&self, random: &mut Random) -> Option<&Example> {
        let at = random.fraction() * self.posts.last()?.weight_so_far;
        self.posts.get(self.posts.partition_point(|post| post.weight_so_far <= at))
    }
}

impl Network {
    /// Fits to posts drawn by weight. Returns the mean gain in log likelihood
    /// over the background, in the last tenth of the steps.
    pub fn fit(&mut self, examples: &Examples, schedule: Schedule) -> f32 {
        let (start, mut adam) = (self.rows.clone(), Adam::new(2 * self.rows.len()));
        let (mut random, mut gain) = (Random::new(1), 0.0);
        let mut gradient = vec![[Block::ZERO; 2]; self.rows.len()];
        let last_steps = schedule.steps.div_ceil(10);
        for step in 0..schedule.steps {
            let mut total = 0.0;
            dispatch!(Level::new(), simd => for _ in 0..schedule.posts_per_step {
                if let Some(post) = examples.draw(&mut random) {
                    total += self.add_gradient(simd, examples, post, &mut gradient);
                }
            });
            gain += if step + last_steps >= schedule.steps { total } else { 0.0 };

            let rate =
                schedule.rate * 0.5 * (1.0 + (PI * step as f32 / schedule.steps as f32).cos());
            adam.begin_step();
            let blocks = self
                .rows
                .iter_mut()
                .flatten()
                .zip(gradient.iter_mut().flatten())
                .zip(start.iter().flatten());
            dispatch!(Level::new(), simd => for (block, ((weights, slopes), start)) in blocks.enumerate() {
                let direction = adam.direction(block, std::mem::take(slopes).load(simd));
                weights.add_scaled((weights.load(simd) - start.load(simd)).mul_add(schedule.decay, direction), -rate);
            });
        }
        gain / (last_steps * schedule.posts_per_step).max(1) as f32
    }

    /// Adds the gradient of minus the post's log likelihood, and returns its gain over the background.
    #[inline(always)]
    fn add_gradient<S: Simd>(
        &self,
        simd: S,
        examples: &Examples,
        post: &Example,
        gradient: &mut [Row],
    ) -> f32 {
        let inputs = self.inputs();
        let mut seen = SmallVec::<[_; MAX_CANDIDATES]>::new();
        let (mut all_odds, mut all_likelihood) = (1.0, 1.0);
        for at in post.candidates.clone() {
            let features = &examples.features[at * inputs..][..inputs];
            let hidden = self.hidden(simd, features);
            let output = self.finish(simd, hidden);
            let (distance_km, extent_km) = examples.bumps[at];
            let scale_km = f64::from(extent_km * output.ln_factor().exp());
            let spread = 1.0 + (f64::from(distance_km) / scale_km).powi(2);
            let odds = f64::from(output.score.min(40.0)).exp();
            let likelihood = odds / (f64::from(PI * post.background) * (scale_km * spread).powi(2));
            (all_odds, all_likelihood) = (all_odds + odds, all_likelihood + likelihood);
            seen.push((features, hidden, output.width, odds, likelihood, spread));
        }

        let (to_inputs, to_extra) = gradient.split_at_mut(inputs);
        for (features, hidden, width, odds, likelihood, spread) in seen {
            // The prior share of the candidate, less its share once the position is known.
            let share = likelihood / all_likelihood;
            let by_score = (odds / all_odds - share) as f32;
            let by_width = (share * (4.0 / spread - 2.0)) as f32 * LN_WIDTH_REACH
                / (1.0 + width * width).powi(3).sqrt();
            if by_score.abs() + by_width.abs() < 1e-4 {
                continue;
            }
            for (half, hidden) in hidden.into_iter().enumerate() {
                let [to_score, to_width] =
                    [TO_SCORE, TO_WIDTH].map(|row| self.rows[inputs + row][half]);
                let back = to_score.load(simd).mul_add(by_score, to_width.load(simd) * by_width);
                let back = hidden.simd_gt(0.0).select(back, f32x16::splat(simd, 0.0));
                to_extra[TO_SCORE][half].add_scaled(hidden, by_score);
                to_extra[TO_WIDTH][half].add_scaled(hidden, by_width);
                to_extra[BIAS][half].add_scaled(back, 1.0);
                for (row, &feature) in to_inputs.iter_mut().zip(features) {
                    row[half].add_scaled(back, feature);
                }
            }
        }
        (all_likelihood / all_odds).ln() as f32
    }
}
