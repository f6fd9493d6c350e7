//! Tries a grid's language models on posts that they were not trained on.

use super::text::Text;
use crate::{
    BigramOptions, Grid, Result,
    locate::{
        paper::bigram::{
            choice::{Centres, PerCell, best_cell},
            tables::{Tables, Words},
        },
        train::CleanCorpus,
    },
    smooth::RingSums,
    workers::Workers,
};

/// The values of α that the paper searches.
pub(crate) const ALPHAS: [f64; 10] = [0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 1.0];
/// A post costs about g³ steps. A job of this many takes some tens of milliseconds, so that a
/// cancel is heard soon.
const STEPS_PER_JOB: usize = 1 << 22;
const MAX_POSTS_PER_JOB: usize = 256;

/// Each α and d that a sweep over a grid of `g` rows tries, in its order.
pub(crate) fn smoothings(g: usize, alphas: &[f64]) -> impl Iterator<Item = (f64, usize)> {
    (1..=g).flat_map(|diameter| alphas.iter().map(move |&alpha| (alpha, diameter)))
}

/// The paper's word for the language models of all a grid's cells.
pub(crate) struct Ensemble<'a> {
    pub(super) posts: &'a CleanCorpus,
    pub grid: Grid,
    pub(super) centres: Centres,
    pub(super) tables: Tables<Vec<u8>>,
    options: BigramOptions,
}

impl<'a> Ensemble<'a> {
    pub fn new(text: &Text<'a>, grid: Grid) -> Self {
        let tables = text.tables(grid);
        let centres = Centres::new(grid, &tables.map(Vec::as_slice));
        Self { posts: text.posts, grid, centres, tables, options: text.options }
    }

    /// Writes a post's posterior as a query would, and returns whether it has a known word.
    pub(super) fn posterior(&self, post: usize, out: &mut [f64]) -> bool {
        let (tables, vocabulary) = (self.tables.map(Vec::as_slice), self.posts.vocabulary());
        let words: Words<'_> = (self.posts.tokens(post).iter())
            .filter(|token| {
                self.options.keeps(vocabulary.text(token.word()).as_bytes(), token.is_hashtag())
            })
            .filter_map(|token| tables.word(vocabulary.key(token.word())))
            .collect();
        tables.posterior(&words, out)
    }

    /// The weighted sum of the posts' errors at each of the [`smoothings`].
    pub fn total_errors_km(
        &self,
        sample: &[(usize, f64)],
        alphas: &[f64],
        workers: &Workers,
        report: &mut dyn FnMut() -> Result<()>,
    ) -> Result<Vec<f64>> {
        let none = vec![0.0; self.grid.rows() * alphas.len()];
        let add = |mut totals: Vec<f64>, errors: &[f64], weight: f64| {
            totals.iter_mut().zip(errors).for_each(|(total, error)| *total += weight * error);
            totals
        };
        let parts =
            workers.map_reporting(sample.chunks(self.posts_per_job()), report, |sample| {
                let mut sweep = Sweep::new(self, alphas);
                sample.iter().fold(none.clone(), |totals, &(post, weight)| {
                    add(totals, sweep.errors_km(post), weight)
                })
            })?;
        Ok(parts.iter().fold(none, |totals, part| add(totals, part, 1.0)))
    }

    /// For each d from 1 to g, the error of each post.
    pub fn errors_km(
        &self,
        posts: &[usize],
        alpha: f64,
        workers: &Workers,
        report: &mut dyn FnMut() -> Result<()>,
    ) -> Result<Vec<Vec<f64>>> {
        let (alphas, diameters) = ([alpha], self.grid.rows());
        let parts = workers.map_reporting(posts.chunks(self.posts_per_job()), report, |posts| {
            let (mut sweep, mut errors) = (Sweep::new(self, &alphas), Vec::new());
            posts.iter().for_each(|&post| errors.extend_from_slice(sweep.errors_km(post)));
            errors
        })?;
        let errors = parts.concat();
        Ok((0..diameters)
            .map(|first| errors.iter().skip(first).step_by(diameters).copied().collect())
            .collect())
    }

    pub(super) fn posts_per_job(&self) -> usize {
        (STEPS_PER_JOB / self.grid.rows().pow(3)).clamp(1, MAX_POSTS_PER_JOB)
    }
}

/// Answers a post at every d and α from one posterior: Θ is cumulative in d and linear in α.
struct Sweep<'a> {
    ensemble: &'a Ensemble<'a>,
    /// One or more, in order.
    alphas: &'a [f64],
    rings: RingSums,
    posterior: PerCell,
    ring_sums: PerCell,
    /// Most settings choose the same few cells, so each cell's error is worked out once.
    cell_errors_km: Vec<Option<f64>>,
    errors_km: Vec<f64>,
}

impl<'a> Sweep<'a> {
    fn new(ensemble: &'a Ensemble<'a>, alphas: &'a [f64]) -> Self {
        let cells = ensemble.grid.len();
        Self {
            ensemble,
            alphas,
            rings: RingSums::default(),
            posterior: PerCell::from_elem(0.0, cells),
            ring_sums: PerCell::from_elem(0.0, cells),
            cell_errors_km: vec![None; cells],
            errors_km: vec![0.0; ensemble.grid.rows() * alphas.len()],
        }
    }

    fn errors_km(&mut self, post: usize) -> &[f64] {
        let Ensemble { posts, grid, centres, .. } = self.ensemble;
        let truth = posts.location(post).to_vector();
        self.cell_errors_km.fill(None);
        self.ensemble.posterior(post, &mut self.posterior);
        self.rings.start(*grid, &self.posterior, grid.rows());
        for errors_km in self.errors_km.chunks_mut(self.alphas.len()) {
            self.rings.add_ring();
            self.rings.write(&mut self.ring_sums);
            // A cell that wins at two values of α wins at all between them.
            let best_at = |alpha: f64| best_cell(alpha, &self.posterior, &self.ring_sums);
            let (at_least_alpha, mut cell) = (best_at(self.alphas[0]), usize::MAX);
            for (index, error_km) in errors_km.iter_mut().enumerate().rev() {
                let is_settled = index == 0 || cell == at_least_alpha;
                cell = if is_settled { at_least_alpha } else { best_at(self.alphas[index]) };
                *error_km = *self.cell_errors_km[cell]
                    .get_or_insert_with(|| centres.distance_km(cell, truth));
            }
        }
        &self.errors_km
    }
}
