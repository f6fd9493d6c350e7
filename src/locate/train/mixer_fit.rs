//! Fits the mixer's network by the likelihood of posts' true positions.
//!
//! The density of a post's position is π₀·words + Σ πₖ·componentₖ, where π is the softmax of the
//! places' scores beside a 0. A component of scale s has the density 1 / (π s² (1 + d²/s²)²) at
//! distance d, so half of it is within s, and nine tenths within 3s.

use std::f32::consts::PI;

use fearless_simd::{Level, dispatch, prelude::*};
use smallvec::SmallVec;

use crate::{
    learn::{Adam, PerUnit, softmax},
    locate::mixture::{INPUTS, LN_WIDTH_RANGE, MixerNetwork, score_and_scale_km},
    places::MAX_CANDIDATES,
    random::Random,
};

/// Fitting starts from good weights, so it is brief: about these passes over the posts, in at most these steps.
const PASSES: usize = 4;
const MAX_STEPS: usize = 300;
const POSTS_PER_STEP: usize = 32;
/// Adam's first step size. It falls to 0 along a cosine.
const LEARNING_RATE: f32 = 0.01;
/// The pull back to the starting weights, for each unit of step size.
const WEIGHT_DECAY: f32 = 0.5;

/// A post that names places.
pub(super) struct MixerExample {
    pub places: Vec<ExamplePlace>,
    /// The density per km² that its words alone give to its true position.
    pub density_by_words: f32,
    pub weight: f64,
}

pub(super) struct ExamplePlace {
    pub inputs: [f32; INPUTS],
    /// From the post's true position.
    pub distance_km: f32,
    pub extent_km: f32,
}

/// Takes steps on posts that are drawn by their weights.
pub(super) fn fit_mixer(network: &mut MixerNetwork, examples: &[MixerExample]) {
    let (start, mut adam, mut random) = (network.clone(), Adam::default(), Random::new(1));
    let (mut running, mut total) = (Vec::new(), 0.0);
    for example in examples {
        total += example.weight;
        running.push(total);
    }
    let steps = (PASSES * examples.len() / POSTS_PER_STEP).min(MAX_STEPS);
    for step in 0..steps {
        let mut gradient = MixerNetwork::ZERO;
        for _ in 0..POSTS_PER_STEP {
            let drawn = random.fraction() * total;
            if let Some(example) = examples.get(running.partition_point(|&sum| sum <= drawn)) {
                dispatch!(Level::new(), simd => add_gradient(simd, network, example, &mut gradient));
            }
        }
        let rate = LEARNING_RATE * 0.5 * (1.0 + (PI * step as f32 / steps as f32).cos());
        for (own, start) in network.blocks_mut().zip(start.blocks()) {
            own.0
                .iter_mut()
                .zip(start.0)
                .for_each(|(own, start)| *own -= rate * WEIGHT_DECAY * (*own - start));
        }
        adam.step(&mut network.blocks_mut().zip(gradient.blocks()), rate);
    }
}

/// The forward pass for one place.
struct PlacePass {
    hidden: PerUnit,
    width: f32,
    /// 1 + d²/s².
    falloff: f32,
    /// The place's share before the true position is known, and after.
    prior: f32,
    posterior: f32,
}

/// Adds the gradient of the loss, which is minus the log likelihood beside that of the words alone.
/// Returns that loss.
#[inline(always)]
fn add_gradient<S: Simd>(
    simd: S,
    network: &MixerNetwork,
    example: &MixerExample,
    gradient: &mut MixerNetwork,
) -> f32 {
    let mut passes = SmallVec::<[PlacePass; MAX_CANDIDATES]>::new();
    for place in &example.places {
        let mut hidden = PerUnit::default();
        let outputs = network.forward(simd, &place.inputs, &mut hidden);
        let (prior, scale_km) = score_and_scale_km([outputs[0], outputs[1]], place.extent_km);
        let falloff = 1.0 + (place.distance_km / scale_km).powi(2);
        let ln_density = -PI.ln() - 2.0 * (scale_km * falloff).ln();
        let posterior = prior + ln_density - example.density_by_words.max(1e-20).ln();
        passes.push(PlacePass { hidden, width: outputs[1], falloff, prior, posterior });
    }
    let words_before = softmax(&mut passes, |pass| &mut pass.prior, 0.0);
    let words_after = softmax(&mut passes, |pass| &mut pass.posterior, 0.0);
    for (pass, place) in passes.iter().zip(&example.places) {
        let by_ln_scale = pass.posterior * (4.0 / pass.falloff - 2.0);
        let by_width = by_ln_scale * LN_WIDTH_RANGE / (1.0 + pass.width.powi(2)).powi(3).sqrt();
        let slopes = [pass.prior - pass.posterior, by_width];
        if slopes[0].abs() + slopes[1].abs() >= 1e-4 {
            network.backward(simd, (&place.inputs, &pass.hidden), &slopes, gradient);
        }
    }
    (words_after / words_before).ln()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::learn::network::assert_is_gradient;

    #[test]
    fn the_gradient_matches_finite_differences() {
        let mut random = Random::new(3);
        let mut any = |size: f32| size * (random.fraction() as f32 - 0.5);
        let mut network = MixerNetwork::ZERO;
        network.blocks_mut().for_each(|block| block.0.fill_with(|| any(0.6)));
        let places = [0.4, 9.0, 300.0].map(|distance_km| ExamplePlace {
            inputs: std::array::from_fn(|_| any(4.0)),
            distance_km,
            extent_km: 2.0,
        });
        let example = MixerExample { places: places.into(), density_by_words: 1e-4, weight: 1.0 };
        let loss = |network: &MixerNetwork, gradient: &mut MixerNetwork| dispatch!(Level::new(), simd => add_gradient(simd, network, &example, gradient));
        let (mut gradient, mut unused) = (MixerNetwork::ZERO, MixerNetwork::ZERO);
        loss(&network, &mut gradient);
        assert_is_gradient(gradient.blocks(), 1e-3, |(block, lane), nudge| {
            let mut nudged = network.clone();
            nudged.blocks_mut().nth(block).unwrap().0[lane] += nudge;
            loss(&nudged, &mut unused)
        });
    }
}
