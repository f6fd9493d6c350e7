//! Cross-validation by author, to choose α and d and to learn how far off an answer is.

use super::{
    ensemble::{ALPHAS, Ensemble, smoothings},
    text::Text,
};
use crate::{
    BigramOptions, Grid, Result, Settings, Surface,
    locate::{
        answer::Guess,
        count::{Calibration, Likelihoods},
        paper::bigram::choice::{ErrorWeights, best_cell, smoothed},
        train::{CleanCorpus, Panel, Prediction},
    },
    smooth::RingSums,
    workers::Workers,
};

const FOLDS: u32 = 5;
/// In a larger corpus one fold has authors enough, and the other four would only cost time.
const MAX_POSTS_FOR_ALL_FOLDS: usize = 200_000;
/// A post costs about g³ steps. Up to g = 17 the most posts are tried, and on finer grids fewer.
const STEPS_FOR_TRIALS: usize = 100_000_000;
const TRIALS: (usize, usize) = (2000, 20_000);
/// Counting is calibrated on at most this many posts, and fewer where they would have more cells in all.
const PANEL_POSTS: usize = 4000;
const PANEL_CELLS: usize = 1 << 22;

/// For each fold, models trained without its authors, and weighted posts by them.
pub(super) struct HeldOut<'a>(Vec<(Ensemble<'a>, Vec<(usize, f64)>)>);

impl<'a> HeldOut<'a> {
    pub fn new(
        posts: &'a CleanCorpus,
        grid: Grid,
        options: &BigramOptions,
        settings: &Settings,
        workers: &Workers,
    ) -> Result<Self> {
        let folds = if posts.len() <= MAX_POSTS_FOR_ALL_FOLDS { FOLDS } else { 1 };
        let predictions = (STEPS_FOR_TRIALS / grid.rows().pow(3)).clamp(TRIALS.0, TRIALS.1);
        let sample = posts.sample(predictions * (FOLDS / folds) as usize);
        let folds = workers.map(0..folds, |fold| {
            let is_out = |post: usize| posts.author(post) % FOLDS == fold;
            let training: Vec<_> = (0..posts.len()).filter(|&post| !is_out(post)).collect();
            let out: Vec<_> = sample.iter().copied().filter(|&(post, _)| is_out(post)).collect();
            (!training.is_empty() && !out.is_empty()).then(|| {
                Ok((Ensemble::new(&Text::new(posts, &training, options, settings)?, grid), out))
            })
        });
        folds.into_iter().flatten().collect::<Result<_>>().map(Self)
    }

    /// The α and d with the least error, where `options` leaves them open. With nothing to tell
    /// them apart, that is the least smoothing.
    pub fn best_smoothing(
        &self,
        options: &BigramOptions,
        workers: &Workers,
        report: &mut dyn FnMut() -> Result<()>,
    ) -> Result<(f64, usize)> {
        if let Some(given) = options.alpha.zip(options.diameter) {
            return Ok(given);
        }
        let alphas = options.alpha.map_or(ALPHAS.to_vec(), |alpha| vec![alpha]);
        let mut totals = vec![0.0; options.grid * alphas.len()];
        for (ensemble, sample) in &self.0 {
            let errors = ensemble.total_errors_km(sample, &alphas, workers, report)?;
            totals.iter_mut().zip(errors).for_each(|(total, error)| *total += error);
        }
        let tried = smoothings(options.grid, &alphas).zip(totals);
        let allowed = tried
            .filter(|&((_, diameter), _)| options.diameter.is_none_or(|given| given == diameter));
        Ok(allowed.min_by(|a, b| a.1.total_cmp(&b.1)).map_or((ALPHAS[0], 1), |(best, _)| best))
    }

    /// The answers for the posts with a known word, and the weights that give their expected errors.
    pub fn predictions(
        &self,
        alpha: f64,
        diameter: usize,
        workers: &Workers,
        report: &mut dyn FnMut() -> Result<()>,
    ) -> Result<(Vec<Prediction>, ErrorWeights)> {
        let jobs = self.0.iter().flat_map(|(ensemble, sample)| {
            sample.chunks(ensemble.posts_per_job()).map(move |sample| (ensemble, sample))
        });
        let answers = workers.map_reporting(jobs, report, |(ensemble, sample)| {
            let Ensemble { posts, grid, centres, .. } = ensemble;
            let (mut posterior, mut ring_sums) = (vec![0.0; grid.len()], vec![0.0; grid.len()]);
            let answer = |&(post, weight): &(usize, f64)| {
                ensemble.posterior(post, &mut posterior).then(|| {
                    RingSums::sum_up_to(*grid, &posterior, diameter, &mut ring_sums);
                    let cell = best_cell(alpha, &posterior, &ring_sums);
                    let guess = Guess { location: grid.centre(cell), expected_error_km: 0.0 };
                    let theta = smoothed(alpha, &posterior, &ring_sums);
                    let surface = Surface::of_probabilities((*grid).into(), theta, None);
                    let prediction = Prediction::new(posts, (post, weight), guess, &surface);
                    (prediction, centres.mean_km(cell, &posterior))
                })
            };
            sample.iter().filter_map(answer).collect::<Vec<_>>()
        })?;
        let answers = answers.concat();
        let weights = fit(&answers);
        let prediction = |&(prediction, means_km)| Prediction {
            expected_error_km: weights.apply(means_km),
            ..prediction
        };
        Ok((answers.iter().map(prediction).collect(), weights))
    }

    pub fn for_counts(&self) -> Calibration {
        let Some((Ensemble { grid, .. }, _)) = self.0.first() else {
            return Calibration::default();
        };
        let (mut prior, mut posterior) = (vec![0.0; grid.len()], vec![0.0; grid.len()]);
        let all: usize = self.0.iter().map(|(_, sample)| sample.len()).sum();
        let (stride, mut panel) = (all.div_ceil(PANEL_POSTS.min(PANEL_CELLS / grid.len())), None);
        for (ensemble, sample) in &self.0 {
            ensemble.tables.map(Vec::as_slice).posterior(&[], &mut prior);
            let panel = panel.get_or_insert_with(|| Panel::new((*grid).into(), prior.clone()));
            for &(post, weight) in sample.iter().step_by(stride) {
                if ensemble.posterior(post, &mut posterior) {
                    let row = Likelihoods::row(&posterior, &prior);
                    panel.push(ensemble.posts, (post, weight), &row);
                }
            }
        }
        panel.as_ref().map(Panel::calibration).unwrap_or_default()
    }
}

/// Least squares for the two weights, neither below 0, and then a scale that makes the mean
/// expected error the mean error.
fn fit(answers: &[(Prediction, [f64; 2])]) -> ErrorWeights {
    let sum = |term: &dyn Fn([f64; 2], f64) -> f64| -> f64 {
        answers
            .iter()
            .map(|(prediction, means_km)| prediction.weight * term(*means_km, prediction.error_km))
            .sum()
    };
    let (xx, xy, yy) = (sum(&|[x, _], _| x * x), sum(&|[x, y], _| x * y), sum(&|[_, y], _| y * y));
    let (xe, ye) = (sum(&|[x, _], error| x * error), sum(&|[_, y], error| y * error));
    let direction =
        ErrorWeights([xe * yy - ye * xy, ye * xx - xe * xy].map(|weight| weight.max(0.0)));
    let scale = sum(&|_, error| error) / sum(&|means_km, _| direction.apply(means_km));
    let fitted = ErrorWeights(direction.0.map(|weight| weight * scale));
    // Without trials, or where the two means are the same, the posterior is taken at its word.
    if scale > 0.0 && fitted.is_valid() { fitted } else { ErrorWeights([1.0, 0.0]) }
}
