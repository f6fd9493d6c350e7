//! Adam (Kingma and Ba, 2015), which moves each weight by its mean slope over that slope's usual size.

use fearless_simd::{f32x16, prelude::*};

use crate::lanes::Block;

/// How much of each running mean a step keeps: of the slopes, and of their squares.
const MEMORY: [f32; 2] = [0.9, 0.99];

pub(crate) struct Adam {
    /// Those two means, for each block of weights.
    moments: Vec<[Block; 2]>,
    /// How much of each mean is still its start at 0.
    unfilled: [f32; 2],
}

impl Adam {
    pub fn new(blocks: usize) -> Self {
        Self { moments: vec![[Block::ZERO; 2]; blocks], unfilled: [1.0; 2] }
    }

    pub fn begin_step(&mut self) {
        self.unfilled = [self.unfilled[0] * MEMORY[0], self.unfilled[1] * MEMORY[1]]
            .map(|share| share.max(1e-9));
    }

    /// What to take from one block of weights at a rate of 1. Call it once a step for each block.
    #[inline(always)]
    pub fn direction<S: Simd>(&mut self, block: usize, slope: f32x16<S>) -> f32x16<S> {
        // The small constant keeps an unused input's moments clear of the slow subnormal numbers.
        let (simd, slope, [means, squares]) = (slope.simd, slope + 1e-15, &mut self.moments[block]);
        let mean = (means.load(simd) - slope).mul_add(MEMORY[0], slope);
        let square = (squares.load(simd) - slope * slope).mul_add(MEMORY[1], slope * slope);
        means.store(mean);
        squares.store(square);
        mean / (1.0 - self.unfilled[0]) / ((square / (1.0 - self.unfilled[1])).sqrt() + 1e-4)
    }
}
