use std::ops::RangeInclusive;

use super::{Split, TriedSetting, Tuning, tuning::least_error};
use crate::{
    BigramOptions, Error, ErrorDistribution, Grid, Result, Settings,
    locate::{
        paper::bigram::train::{ALPHAS, Ensemble, Text, constant_guess, grid_bounds, smoothings},
        paper::bigram::{PAPER_ALPHA, PAPER_GRID},
        train::CleanCorpus,
    },
    progress::Reporter,
    workers::Workers,
};

/// One grid's models are built on one thread. More at once would use more threads, and more memory.
const GRIDS_AT_ONCE: usize = 4;

#[derive(Debug)]
pub(super) struct Search {
    pub options: BigramOptions,
    pub grids: RangeInclusive<usize>,
    pub split: Split,
    pub seed: u64,
}

impl Search {
    pub fn run(
        &self,
        posts: &CleanCorpus,
        settings: &Settings,
        workers: &Workers,
        reporter: &mut Reporter,
    ) -> Result<Tuning> {
        let [training, held_out, test] = self.split.divide(posts, self.seed)?;
        let bounds = grid_bounds(posts, settings.bounds)?;
        let grids: Vec<Grid> =
            self.grids.clone().map(|g| Grid::new(bounds, g, g)).collect::<Result<_>>()?;
        reporter.report("counting", 0, 0)?;
        let text = Text::new(posts, &training, &self.options, settings)?;

        let (mut tried, sample) = (Vec::new(), evenly_weighted(&held_out));
        for some in grids.chunks(GRIDS_AT_ONCE) {
            for ensemble in workers.map(some, |&grid| Ensemble::new(&text, grid)) {
                let grid = ensemble.grid.rows();
                let mut report =
                    || reporter.report("trying grids", grid - self.grids.start(), grids.len());
                let errors = ensemble.total_errors_km(&sample, &ALPHAS, workers, &mut report)?;
                let setting = |((alpha, diameter), mean_error_km)| TriedSetting {
                    grid,
                    alpha,
                    diameter,
                    mean_error_km,
                };
                tried.extend(smoothings(grid, &ALPHAS).zip(errors).map(setting));
            }
        }
        let nothing = || Error::TooLittleData("there is nothing to compare".into());
        let best = least_error(&tried).ok_or_else(nothing)?;

        let mut report = || reporter.report("testing", 0, 0);
        let distribution =
            |errors_km: Vec<f64>| ErrorDistribution::new(errors_km).ok_or_else(nothing);
        let mut by_diameter = |g: usize, alpha: f64| -> Result<Vec<_>> {
            let errors_km = Ensemble::new(&text, Grid::new(bounds, g, g)?).errors_km(
                &test,
                alpha,
                workers,
                &mut report,
            )?;
            errors_km.into_iter().map(distribution).collect()
        };
        let (test_by_diameter, mut at_paper_grid) =
            (by_diameter(best.grid, best.alpha)?, by_diameter(PAPER_GRID, PAPER_ALPHA)?);
        let constant = constant_guess(posts, &evenly_weighted(&training)).location;
        let constant_errors = |part: &[usize]| {
            distribution(
                part.iter().map(|&post| posts.location(post).distance_km(constant)).collect(),
            )
        };
        Ok(Tuning {
            bounds,
            training_posts: training.len(),
            held_out_posts: held_out.len(),
            test_posts: test.len(),
            dropped: posts.dropped,
            tried,
            best,
            options: BigramOptions {
                grid: best.grid,
                alpha: Some(best.alpha),
                diameter: Some(best.diameter),
                ..self.options
            },
            test: test_by_diameter[best.diameter - 1].clone(),
            test_by_diameter,
            test_at_paper_settings: at_paper_grid.pop().ok_or_else(nothing)?,
            test_constant: constant_errors(&test)?,
            held_out_constant_km: constant_errors(&held_out)?.mean_km(),
        })
    }
}

/// The paper's means count every post alike. The weights sum to 1. A post with no known word is
/// answered from the smoothed prior, whereas an evaluation scores it at the constant guess.
fn evenly_weighted(posts: &[usize]) -> Vec<(usize, f64)> {
    posts.iter().map(|&post| (post, 1.0 / posts.len() as f64)).collect()
}
