//! Finds the shares of the cells that best explain a set of posts.
//!
//! Counting best guesses favours the cells whose posts are easy to place, and adding up posteriors mostly
//! gives back the training prior. So the prior itself is estimated anew, by EM (Saerens, Latinne and
//! Decaestecker, 2002). With Lᵢ(c) = post i's posterior over the training prior in cell c, each round sets
//!
//! ```text
//! share(c) ← the mean over i of  share(c) Lᵢ(c) / Σₖ share(k) Lᵢ(k)
//! ```
//!
//! If every post is twice as likely from cell A as from B, even shares go to 2:1, 4:1, 8:1 and so on.

use fearless_simd::{Level, dispatch, f32x16, prelude::*};
use serde::{Deserialize, Serialize};

use crate::{
    format::{Section, Tag},
    lanes::{Block, LANES, exponentiate, lane, ln},
    locate::{
        cells::{CellExtents, mix_in, normalized},
        mixture::{Component, Components},
    },
};

/// Each likelihood is raised to this power. A model is overconfident on new authors, and one author's
/// habits would otherwise count again in each post. From 0.6 to 0.75 does about as well.
const TEMPERING: f32 = 0.7;
/// A place with less of a post's posterior is mostly an ordinary word, and not worth the time.
const NEGLIGIBLE: f32 = 0.02;
/// A Dirichlet prior for small sets: this many more posts, spread as the training posts were.
const PSEUDO_POSTS: f64 = 10.0;
/// EM is stopped early, since later rounds fit the model's errors as much as the posts.
const ROUNDS: usize = 50;
/// More rounds of fitting the biases gave no better counts.
const BIAS_ROUNDS: usize = 3;

/// For each of some posts, how likely its words are in each cell, up to a factor.
#[derive(Clone)]
pub(crate) struct Likelihoods {
    /// Blocks for each post.
    width: usize,
    blocks: Vec<Block>,
}

impl Likelihoods {
    pub fn new(cells: usize) -> Self {
        Self { width: cells.div_ceil(LANES).max(1), blocks: Vec::new() }
    }

    /// One post's row, from its words' posterior up to a factor, and the places that it names.
    pub fn with_names(
        mut words: Vec<f64>,
        prior: &[f64],
        components: &[Component],
        extents: &CellExtents,
    ) -> Vec<Block> {
        let likely: Components =
            components.iter().copied().filter(|component| component.share > NEGLIGIBLE).collect();
        mix_in(&mut words, 0..prior.len(), &likely, |component| extents.spread(component));
        Self::row(&words, prior)
    }

    /// One post's row, from its whole posterior.
    pub fn row(posterior: &[f64], prior: &[f64]) -> Vec<Block> {
        let mut row = vec![Block::ZERO; prior.len().div_ceil(LANES).max(1)];
        for ((block, own), prior) in
            row.iter_mut().zip(posterior.chunks(LANES)).zip(prior.chunks(LANES))
        {
            for ((ratio, &own), &prior) in block.0.iter_mut().zip(own).zip(prior) {
                *ratio = if prior > 0.0 { own as f32 / prior as f32 } else { 0.0 };
            }
        }
        dispatch!(Level::new(), simd => {
            for block in &mut row {
                block.store(ln(block.load(simd).max(1e-30).min(1e30)) * TEMPERING);
            }
            exponentiate(simd, &mut row)
        });
        row
    }

    pub fn push(&mut self, row: &[Block]) {
        debug_assert_eq!(row.len(), self.width);
        self.blocks.extend_from_slice(row);
    }

    pub fn rows(&self) -> impl ExactSizeIterator<Item = &[Block]> {
        self.blocks.chunks_exact(self.width)
    }

    /// The share of the posts that is from each cell. Without posts, it is the `prior`.
    pub fn shares(&self, prior: &[f64], biases: &[f64]) -> Vec<f64> {
        let (mut shares, mut posts) = (prior.to_vec(), prior.to_vec());
        for _ in 0..if self.blocks.is_empty() { 0 } else { ROUNDS } {
            posts = self.expected_posts(&shares, biases, None);
            shares = with_pseudo_posts(&posts, prior);
        }
        normalized(posts)
    }

    /// For each cell, the mean probability there of the posts that `shares` put there. It is 1 if they
    /// could be from nowhere else.
    pub fn certainty(&self, shares: &[f64], biases: &[f64]) -> Vec<f64> {
        let (odds, mut sums) = (self.odds(shares, biases), vec![[Block::ZERO; 2]; self.width]);
        dispatch!(Level::new(), simd => {
            for row in self.rows() {
                let factor = total(simd, row, &odds).recip();
                for ((block, odds), [sum, squares]) in row.iter().zip(&odds).zip(&mut sums) {
                    let posterior = (block.load(simd) * odds.load(simd) * factor).max(1e-15);
                    sum.add_scaled(posterior, 1.0);
                    squares.add_scaled(posterior, posterior);
                }
            }
        });
        let lanes = sums.iter().flat_map(|[sum, squares]| sum.0.into_iter().zip(squares.0));
        lanes.take(shares.len()).map(|(sum, squares)| (squares / sum).min(1.0).into()).collect()
    }

    /// Each cell's bias: the factor by which the posts favour it, given that with these `weights` they are
    /// spread as `prior` is. EM would take even a slight bias for a shift in where posts are from.
    pub fn biases(&self, prior: &[f64], weights: &[f32]) -> Vec<f64> {
        let mut biases = vec![1.0; prior.len()];
        for _ in 0..BIAS_ROUNDS {
            let seen =
                with_pseudo_posts(&self.expected_posts(prior, &biases, Some(weights)), prior);
            for ((bias, seen), &prior) in biases.iter_mut().zip(seen).zip(prior) {
                *bias *= if prior > 0.0 { seen / prior } else { 1.0 };
            }
        }
        biases
    }

    /// The E step: the sum of the posts' posteriors, if `shares` were the prior.
    fn expected_posts(&self, shares: &[f64], biases: &[f64], weights: Option<&[f32]>) -> Vec<f64> {
        let (odds, mut sums) = (self.odds(shares, biases), vec![Block::ZERO; self.width]);
        dispatch!(Level::new(), simd => {
            for (post, row) in self.rows().enumerate() {
                let factor = weights.map_or(1.0, |weights| weights[post]) / total(simd, row, &odds);
                for (block, sum) in row.iter().zip(&mut sums) {
                    sum.add_scaled(block.load(simd), factor);
                }
            }
        });
        (0..shares.len()).map(|cell| f64::from(lane(&sums, cell) * lane(&odds, cell))).collect()
    }

    fn odds(&self, shares: &[f64], biases: &[f64]) -> Vec<Block> {
        let odds = shares.iter().zip(biases).map(|(share, bias)| (share / bias) as f32);
        Block::pack(odds, self.width, 0.0)
    }
}

/// The sum of a row's likelihoods times the odds, which is above 0.
#[inline(always)]
fn total<S: Simd>(simd: S, row: &[Block], odds: &[Block]) -> f32 {
    let mut total = f32x16::splat(simd, 1e-30);
    for (block, odds) in row.iter().zip(odds) {
        total = block.load(simd).mul_add(odds.load(simd), total);
    }
    total.reduce_sum()
}

fn with_pseudo_posts(posts: &[f64], prior: &[f64]) -> Vec<f64> {
    normalized(posts.iter().zip(prior).map(|(posts, prior)| posts + PSEUDO_POSTS * prior).collect())
}

/// A bias is stored as its logarithm in these steps, so a byte reaches from 1/50 to 50.
const NATS_PER_STEP: f32 = 1.0 / 32.0;
/// For a model with too few authors to hold any out, or of format 1. It gives a share of a quarter the
/// interval 0.05 to 0.48, which was wide enough on each of five corpora.
const UNKNOWN_DISPERSION: f32 = 0.08;
/// In a set of this many posts, chance adds as much error as the model does.
const CHANCE_POSTS: f64 = 300.0;

/// What held-out authors showed about counting. A model has one for each region, in order.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct CountCalibration {
    /// In a large set, the error of an area's share s has the variance s(1 − s) times this.
    dispersion: f32,
    /// How much held-out authors' posts favour each cell, wherever they are from.
    biases: Vec<i8>,
}

impl Section for CountCalibration {
    const TAG: Tag = *b"CNTS";
}

/// The calibration of the region classifier, whose cells are the regions.
#[derive(Default, Serialize, Deserialize)]
pub(crate) struct RegionCountCalibration(pub CountCalibration);

impl Section for RegionCountCalibration {
    const TAG: Tag = *b"CNTR";
}

impl Default for CountCalibration {
    fn default() -> Self {
        Self { dispersion: UNKNOWN_DISPERSION, biases: Vec::new() }
    }
}

impl CountCalibration {
    /// The bytes that a table of so many cells needs for this.
    pub const fn bytes(cells: usize) -> usize {
        24 + cells
    }

    pub fn new(dispersion: f64, biases: &[f64]) -> Self {
        let steps = |bias: &f64| (bias.ln() as f32 / NATS_PER_STEP).round() as i8;
        Self { dispersion: dispersion as f32, biases: biases.iter().map(steps).collect() }
    }

    /// One for each of the table's `cells`, whatever a damaged model has.
    pub fn biases(&self, cells: usize) -> Vec<f64> {
        let steps = self.biases.iter().copied().chain(std::iter::repeat(0)).take(cells);
        steps.map(|steps| (f32::from(steps) * NATS_PER_STEP).exp().into()).collect()
    }

    /// The variance of a share s over s(1 − s), in a set of so many posts.
    pub fn dispersion(&self, posts: usize) -> f64 {
        let is_valid = (0.0..=1.0).contains(&self.dispersion);
        f64::from(if is_valid { self.dispersion } else { UNKNOWN_DISPERSION })
            * Self::by_chance(posts)
    }

    /// How many times the variance is greater in a set of so many posts than in a large one.
    pub fn by_chance(posts: usize) -> f64 {
        1.0 + CHANCE_POSTS / posts.max(1) as f64
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// So many posts with each pair of likelihoods.
    fn posts(kinds: &[(usize, [f32; 2])]) -> Likelihoods {
        let mut posts = Likelihoods::new(2);
        for &(count, row) in kinds {
            (0..count).for_each(|_| posts.push(&Block::pack(row, 1, 0.0)));
        }
        posts
    }

    #[test]
    fn em_finds_the_mixture_that_gives_the_observed_frequencies() {
        // A word is used in 80% of A's posts and 20% of B's. If 62% of a set has it, then
        // 0.8 a + 0.2 (1 − a) = 0.62, and so a = 0.7.
        let set = posts(&[(6200, [0.8, 0.2]), (3800, [0.2, 0.8])]);
        assert!((set.shares(&[0.5, 0.5], &[1.0; 2])[0] - 0.7).abs() < 1e-3);
    }

    #[test]
    fn posts_that_say_nothing_leave_the_prior() {
        let shares = posts(&[(100, [1.0, 1.0])]).shares(&[0.25, 0.75], &[1.0; 2]);
        assert!((shares[0] - 0.25).abs() < 1e-5);
    }

    #[test]
    fn a_bias_that_all_posts_share_is_measured_and_removed() {
        let (set, even) = (posts(&[(10_000, [1.5, 1.0])]), [0.5, 0.5]);
        let biases = set.biases(&even, &[1.0; 10_000]);
        assert!((biases[0] / biases[1] - 1.5).abs() < 1e-3);
        assert!((set.shares(&even, &biases)[0] - 0.5).abs() < 1e-2);
        assert!(set.shares(&even, &[1.0; 2])[0] > 0.99);
    }

    #[test]
    fn certainty_is_the_mean_posterior_of_a_cells_own_posts() {
        // (0.8² + 0.2²) / (0.8 + 0.2)
        let certainty = posts(&[(1, [0.8, 0.2]), (1, [0.2, 0.8])]).certainty(&[0.5; 2], &[1.0; 2]);
        assert!((certainty[0] - 0.68).abs() < 1e-6);
    }
}
