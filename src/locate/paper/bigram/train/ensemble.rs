//! Tries language models on posts that they were not trained on, to choose α and d and to learn how far
//! off an answer is.

use super::text::PreparedPosts;
use crate::{
    BigramOptions, Grid, Result, Settings, Surface,
    locate::{
        answer::Guess,
        count::{CountCalibration, Likelihoods},
        paper::bigram::{
            query::{CellCentres, ErrorWeights, PerCell, best_cell, smoothed},
            tables::{BigramTables, KeptWords},
        },
        train::{CleanCorpus, Panel, Prediction},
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
    posts: &'a CleanCorpus,
    pub grid: Grid,
    centres: CellCentres,
    tables: BigramTables<Vec<u8>>,
    options: BigramOptions,
}

impl<'a> Ensemble<'a> {
    pub fn new(text: &PreparedPosts<'a>, grid: Grid) -> Self {
        let tables = super::language::language_models(text, grid);
        let centres = CellCentres::new(grid, &tables.map(Vec::as_slice));
        Self { posts: text.posts, grid, centres, tables, options: text.options }
    }

    /// Writes a post's posterior as a query would, and returns whether it has a known word.
    fn posterior(&self, post: usize, out: &mut [f64]) -> bool {
        let (tables, vocabulary) = (self.tables.map(Vec::as_slice), self.posts.vocabulary());
        let words: KeptWords<'_> = (self.posts.tokens(post).iter())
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

    fn posts_per_job(&self) -> usize {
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

const FOLDS: u32 = 5;
/// In a larger corpus one fold has authors enough, and the other four would only cost time.
const MAX_POSTS_FOR_ALL_FOLDS: usize = 200_000;
/// A post costs about g³ steps. Up to g = 17 the most posts are tried, and on finer grids fewer.
const STEPS_FOR_HELD_OUT: usize = 100_000_000;
const HELD_OUT_POSTS: (usize, usize) = (2000, 20_000);
/// Counting is calibrated on at most this many posts, and fewer where they would have more cells in all.
const PANEL_POSTS: usize = 4000;
const PANEL_CELLS: usize = 1 << 22;

/// For each fold, models trained without its authors, and weighted posts by them.
pub(super) struct CrossValidation<'a>(Vec<(Ensemble<'a>, Vec<(usize, f64)>)>);

impl<'a> CrossValidation<'a> {
    pub fn new(
        posts: &'a CleanCorpus,
        grid: Grid,
        options: &BigramOptions,
        settings: &Settings,
        workers: &Workers,
    ) -> Result<Self> {
        let folds = if posts.len() <= MAX_POSTS_FOR_ALL_FOLDS { FOLDS } else { 1 };
        let predictions =
            (STEPS_FOR_HELD_OUT / grid.rows().pow(3)).clamp(HELD_OUT_POSTS.0, HELD_OUT_POSTS.1);
        let sample = posts.sample(predictions * (FOLDS / folds) as usize);
        let folds = workers.map(0..folds, |fold| {
            let is_out = |post: usize| posts.author(post) % FOLDS == fold;
            let training: Vec<_> = (0..posts.len()).filter(|&post| !is_out(post)).collect();
            let out: Vec<_> = sample.iter().copied().filter(|&(post, _)| is_out(post)).collect();
            (!training.is_empty() && !out.is_empty()).then(|| {
                Ok((
                    Ensemble::new(&PreparedPosts::new(posts, &training, options, settings)?, grid),
                    out,
                ))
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

    pub fn for_counts(&self) -> CountCalibration {
        let Some((Ensemble { grid, .. }, _)) = self.0.first() else {
            return CountCalibration::default();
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
    // Without predictions, or where the two means are the same, the posterior alone is used.
    if scale > 0.0 && fitted.is_valid() { fitted } else { ErrorWeights([1.0, 0.0]) }
}
