//! Rounds a peak's shape to one of a few thousand, so that peaks share their profiles.

use fearless_simd::{f32x16, i32x16, prelude::*};

use super::kernels::{Kernels, PARTS, PerPart};
use crate::{
    lanes::ln,
    locate::adaptive::layout::{NATS_PER_STEP, Peak, RINGS},
};

const LEVELS: usize = 20;
/// The highest level, in nats. Levels grow as a square, since weak terms need the finer steps.
const TOP: f32 = 10.0;
/// e to that power. Fitting and dense rows stop here too, so that queries do as the weighting network learned.
pub(super) const MAX_RATIO: f32 = 22_026.0;

/// A shape is the log-ratio of its widest part, of its two widest together, and so on. Those never
/// fall, so the combinatorial number system numbers them without gaps.
#[derive(Clone, Copy, Debug)]
pub(super) struct ProfileCode(pub u16);

/// `CHOOSE[k][n]` is `n` choose `k + 1`.
const CHOOSE: [[u16; LEVELS + PARTS]; PARTS] = {
    let mut table = [[0; LEVELS + PARTS]; PARTS];
    let mut n = 1;
    while n < LEVELS + PARTS {
        table[0][n] = n as u16;
        let mut k = 1;
        while k < PARTS {
            table[k][n] = table[k][n - 1] + table[k - 1][n - 1];
            k += 1;
        }
        n += 1;
    }
    table
};
const _: () = assert!(CHOOSE[PARTS - 1][LEVELS + PARTS - 1] as usize <= Peak::MAX_PROFILES);

impl ProfileCode {
    /// From each part's height at the peak's own cell.
    #[inline(always)]
    pub fn new<S: Simd>(simd: S, heights: PerPart) -> Self {
        let (mut ratios, mut ratio) = ([1.0; 16], 1.0);
        for (stacked, height) in ratios.iter_mut().zip(heights.iter().rev()) {
            ratio += height;
            *stacked = ratio;
        }
        let heights = (ln(f32x16::load_array(simd, ratios)) / TOP).clamp(0.0, 1.0);
        let levels: i32x16<S> = heights.sqrt().mul_add((LEVELS - 1) as f32, 0.5).to_int();
        let (mut code, mut level) = (0, 0);
        for (k, choose) in CHOOSE.iter().enumerate() {
            level = (levels[k] as usize).clamp(level, LEVELS - 1);
            code += choose[level + k];
        }
        Self(code)
    }

    pub fn profile(self, kernels: &Kernels) -> [u8; RINGS] {
        let (mut rest, mut ratios) = (self.0, [1.0; PARTS + 1]);
        for (part, (k, choose)) in CHOOSE.iter().enumerate().rev().enumerate() {
            let n = choose.partition_point(|&count| count <= rest) - 1;
            rest -= choose[n];
            ratios[part] = (TOP * ((n - k) as f32 / (LEVELS - 1) as f32).powi(2)).exp();
        }
        kernels.heights.map(|heights| {
            let ratio: f32 =
                (0..PARTS).map(|part| (ratios[part] - ratios[part + 1]) * heights[part]).sum();
            (ratio.ln_1p() / NATS_PER_STEP).round() as u8
        })
    }
}
