//! Adam (Kingma and Ba, 2015), which moves each weight by its mean slope over that slope's usual size.

use fearless_simd::{Level, dispatch, prelude::*};

use crate::lanes::Block;

/// How much of each running mean a step keeps: of the slopes, and of their squares.
const MEMORY: [f32; 2] = [0.9, 0.99];

#[derive(Default)]
pub(crate) struct Adam {
    /// Those two means, for each block of weights.
    moments: Vec<[Block; 2]>,
    steps: i32,
}

impl Adam {
    /// Moves each block of weights against its gradient. Every step must have the same blocks.
    pub fn step(&mut self, blocks: &mut dyn Iterator<Item = (&mut Block, &Block)>, rate: f32) {
        self.steps += 1;
        // The means start at 0, and these factors make up for that.
        let filled = MEMORY.map(|memory| 1.0 - memory.powi(self.steps));
        dispatch!(Level::new(), simd => for (at, (weights, slopes)) in blocks.enumerate() {
            self.moments.resize(self.moments.len().max(at + 1), [Block::ZERO; 2]);
            // The small constant keeps an unused input's moments clear of the slow subnormal numbers.
            let (slope, [means, squares]) = (slopes.load(simd) + 1e-15, &mut self.moments[at]);
            let mean = (means.load(simd) - slope).mul_add(MEMORY[0], slope);
            let square = (squares.load(simd) - slope * slope).mul_add(MEMORY[1], slope * slope);
            means.store(mean);
            squares.store(square);
            weights.add_scaled(mean / filled[0] / ((square / filled[1]).sqrt() + 1e-4), -rate);
        });
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Section 2.1 of the paper: under a steady gradient of any size, each step is as long as the rate.
    #[test]
    fn a_steady_gradient_moves_a_weight_by_the_rate() {
        let slopes = Block(std::array::from_fn(|lane| (lane as f32 - 7.5) * 3.0));
        let (mut adam, mut weights) = (Adam::default(), Block::ZERO);
        (0..20).for_each(|_| adam.step(&mut [(&mut weights, &slopes)].into_iter(), 0.1));
        for (weight, slope) in weights.0.into_iter().zip(slopes.0) {
            assert!((weight + 2.0 * slope.signum()).abs() < 1e-3, "{weight} for {slope}");
        }
    }
}
