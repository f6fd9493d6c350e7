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

use crate::{
    lanes::{Block, LANES, exponentiate, lane, ln},
    locate::{
        cells::{CellExtents, mix_in, normalized},
        mixture::{Component, Components},
    },
};

/// Each likelihood is raised to this power, since a table is too sure of strangers' words, and one
/// author's habits would otherwise count again in each of her posts. From 0.6 to 0.75 does about as well.
const TEMPER: f32 = 0.7;
/// A place with less of a post's posterior is mostly an ordinary word, and not worth the time.
const NEGLIGIBLE: f32 = 0.02;
/// Posts that are spread as the training posts were, which steady a small set.
const PSEUDO_POSTS: f64 = 10.0;
/// More rounds fit the model's errors as fast as the posts.
const ROUNDS: usize = 50;
/// Leans that take more rounds count no better.
const LEAN_ROUNDS: usize = 3;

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

    /// The same from a whole posterior.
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
                block.store(ln(block.load(simd).max(1e-30).min(1e30)) * TEMPER);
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
    pub fn shares(&self, prior: &[f64], leans: &[f64]) -> Vec<f64> {
        let (mut steadied, mut posts) = (prior.to_vec(), prior.to_vec());
        for _ in 0..if self.blocks.is_empty() { 0 } else { ROUNDS } {
            posts = self.spread(&steadied, leans, None);
            steadied = steady(&posts, prior);
        }
        normalized(posts)
    }

    /// For each cell, the mean probability there of the posts that `shares` put there. It is 1 if they
    /// could be from nowhere else.
    pub fn sureness(&self, shares: &[f64], leans: &[f64]) -> Vec<f64> {
        let (odds, mut sums) = (self.odds(shares, leans), vec![[Block::ZERO; 2]; self.width]);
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

    /// The factor by which the posts favour each cell, given that with these `weights` they are really
    /// spread as `prior` is. EM would take even a slight lean for a shift in where posts are from.
    pub fn leans(&self, prior: &[f64], weights: &[f32]) -> Vec<f64> {
        let mut leans = vec![1.0; prior.len()];
        for _ in 0..LEAN_ROUNDS {
            let seen = steady(&self.spread(prior, &leans, Some(weights)), prior);
            for ((lean, seen), &prior) in leans.iter_mut().zip(seen).zip(prior) {
                *lean *= if prior > 0.0 { seen / prior } else { 1.0 };
            }
        }
        leans
    }

    /// The sum of the posts' posteriors, if `shares` were the prior.
    fn spread(&self, shares: &[f64], leans: &[f64], weights: Option<&[f32]>) -> Vec<f64> {
        let (odds, mut sums) = (self.odds(shares, leans), vec![Block::ZERO; self.width]);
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

    fn odds(&self, shares: &[f64], leans: &[f64]) -> Vec<Block> {
        let odds = shares.iter().zip(leans).map(|(share, lean)| (share / lean) as f32);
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

fn steady(posts: &[f64], prior: &[f64]) -> Vec<f64> {
    normalized(posts.iter().zip(prior).map(|(posts, prior)| posts + PSEUDO_POSTS * prior).collect())
}
