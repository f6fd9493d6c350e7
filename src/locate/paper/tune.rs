//! The parameter search of Doran, Gokhale and Dagnino (2014).

use std::{
    borrow::Borrow,
    fmt,
    ops::{Range, RangeInclusive},
    str::FromStr,
};

use super::bigram::{
    PAPER_ALPHA, PAPER_GRID,
    train::{ALPHAS, Ensemble, PreparedPosts, constant_guess, grid_bounds, smoothings},
};
use crate::{
    BigramOptions, Bounds, Corpus, Dropped, Error, ErrorDistribution, Grid, Method, Post, Result,
    locate::train::{CleanCorpus, TrainingJob, job_options},
    random::Random,
    sort::SortCompact,
    workers::ranges,
};

/// One grid's models are built on one thread. More at once would use more threads, and more memory.
const GRIDS_AT_ONCE: usize = 4;
/// The paper's shares for training, holding out and testing.
const SHARES: [f64; 3] = [0.7, 0.15, 0.15];
/// An author with over this share of the posts is placed first, while the parts can still make up
/// for them.
const PROLIFIC_SHARE: f64 = 0.05;

/// Sets up the parameter search of Doran, Gokhale and Dagnino (2014) for the bigram method.
///
/// It trains on 70% of the posts, tries every g, every α from 0.1 to 1 and every d from 1 to g on
/// another 15%, and tests the winner on the rest. The result does not depend on the thread count.
///
/// ```
/// use geolect::{GridModel, LatLon, Method, Post};
///
/// // Invented posts from two ends of a town.
/// let posts: Vec<Post> = (0..200)
///     .map(|n| Post {
///         text: ["ferry leaving the harbour", "cows on the hill"][n % 2].to_owned(),
///         location: LatLon::new(50.0 + 0.1 * (n % 2) as f64, 8.0).unwrap(),
///         author: Some(format!("author {n}")),
///     })
///     .collect();
/// let tuning = GridModel::tuner().tune(&posts)?;
/// assert!(tuning.test.mean_km() < tuning.test_constant.mean_km());
///
/// let model = GridModel::trainer().method(Method::Bigram(tuning.options)).train(&posts)?;
/// assert_eq!(model.cells().len(), tuning.best.grid.pow(2));
/// # Ok::<(), geolect::Error>(())
/// ```
#[derive(Debug)]
#[must_use]
pub struct Tuner<'a> {
    options: BigramOptions,
    grids: RangeInclusive<usize>,
    split: Split,
    seed: u64,
    pub(crate) job: TrainingJob<'a>,
}

impl Default for Tuner<'_> {
    fn default() -> Self {
        let (options, split, job) = Default::default();
        Self { options, grids: 5..=15, split, seed: 0, job }
    }
}

impl<'a> Tuner<'a> {
    job_options!('a);

    /// The preprocessing and the language model. The search sets the grid, α and d itself.
    pub fn options(mut self, options: BigramOptions) -> Self {
        self.options = BigramOptions { alpha: None, diameter: None, ..options };
        self
    }

    /// The values of g to try. The default is the paper's, 5 to 15.
    pub fn grids(mut self, grids: RangeInclusive<usize>) -> Self {
        self.grids = grids;
        self
    }

    /// The default is [`Split::Author`].
    pub fn split(mut self, split: Split) -> Self {
        self.split = split;
        self
    }

    /// Another seed gives another split. The default is 0.
    pub fn seed(mut self, seed: u64) -> Self {
        self.seed = seed;
        self
    }

    /// Checks the settings, as the search does first. Call it to fail before gathering a large [`Corpus`].
    ///
    /// # Errors
    /// If a setting is out of range.
    pub fn check(&self) -> Result<()> {
        let Self { options, grids, .. } = self;
        let (first, last) = (*grids.start(), *grids.end());
        if grids.is_empty() {
            return Err(Error::invalid("grids", format!("there are none from {first} to {last}")));
        }
        self.job.check()?;
        [first, last].into_iter().try_for_each(|grid| BigramOptions { grid, ..*options }.validate())
    }

    /// Runs the search. Posts are cleaned as they are for training.
    ///
    /// # Errors
    /// A setting out of range, too few posts or authors to split, a limit of [`Corpus::push`], or cancelling.
    pub fn tune(mut self, posts: impl IntoIterator<Item = impl Borrow<Post>>) -> Result<Tuning> {
        self.check()?;
        let corpus = self.job.gather(posts)?;
        self.tune_corpus(corpus)
    }

    /// As [`Self::tune`], for posts that are already gathered.
    ///
    /// # Errors
    /// As [`Self::tune`].
    pub fn tune_corpus(mut self, corpus: Corpus) -> Result<Tuning> {
        self.check()?;
        self.job.settings.method = Method::Bigram(self.options);
        let (posts, workers) = self.job.start(corpus)?;
        let (posts, workers) = (&posts, &workers);
        let (settings, reporter) = (&self.job.settings, &mut self.job.reporter);
        let [training, held_out, test] = self.split.divide(posts, self.seed)?;
        let bounds = grid_bounds(posts, settings.bounds);
        let grids: Vec<Grid> =
            self.grids.clone().map(|g| Grid::new(bounds, g, g)).collect::<Result<_>>()?;
        reporter.report("counting", 0, 0)?;
        let text = PreparedPosts::new(posts, &training, &self.options, settings)?;

        let (mut tried, sample) = (Vec::new(), evenly_weighted(&held_out));
        for some in grids.chunks(GRIDS_AT_ONCE) {
            for ensemble in workers.map(some, |&grid| Ensemble::new(&text, grid)) {
                let grid = ensemble.grid.rows();
                let mut report =
                    || reporter.report("trying grids", grid - self.grids.start(), grids.len());
                let errors = ensemble.total_errors_km(&sample, &ALPHAS, workers, &mut report)?;
                for ((alpha, diameter), mean_error_km) in smoothings(grid, &ALPHAS).zip(errors) {
                    tried.push(TriedSetting { grid, alpha, diameter, mean_error_km });
                }
            }
        }
        let nothing = || Error::TooLittleData("there is nothing to compare".into());
        let best = least_error(&tried).ok_or_else(nothing)?;

        let mut report = || reporter.report("testing", 0, 0);
        let distribution =
            |errors_km: Vec<f64>| ErrorDistribution::new(errors_km).ok_or_else(nothing);
        let mut by_diameter = |g: usize, alpha: f64| -> Result<Vec<_>> {
            let ensemble = Ensemble::new(&text, Grid::new(bounds, g, g)?);
            let errors_km = ensemble.errors_km(&test, alpha, workers, &mut report)?;
            errors_km.into_iter().map(distribution).collect()
        };
        let (test_by_diameter, mut at_paper_grid) =
            (by_diameter(best.grid, best.alpha)?, by_diameter(PAPER_GRID, PAPER_ALPHA)?);
        let constant = constant_guess(posts, &evenly_weighted(&training)).location;
        let error_km = |&post: &usize| posts.location(post).distance_km(constant);
        let constant_errors = |part: &[usize]| distribution(part.iter().map(error_km).collect());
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

/// One point of the search, and how it did on the held-out posts.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize)]
#[non_exhaustive]
pub struct TriedSetting {
    /// The paper's g.
    pub grid: usize,
    /// The paper's α.
    pub alpha: f64,
    /// The paper's d.
    pub diameter: usize,
    /// The mean error on the held-out posts.
    pub mean_error_km: f64,
}

/// The result of the parameter search of Doran et al., with what their Table 1 and Figures 1 to 3
/// are drawn from.
#[derive(Clone, Debug, serde::Serialize)]
#[non_exhaustive]
pub struct Tuning {
    /// The box that the grids cover.
    pub bounds: Bounds,
    /// The number of posts that the language models were trained on: about 70%.
    pub training_posts: usize,
    /// The number of posts that the settings were compared on: about 15%.
    pub held_out_posts: usize,
    /// The number of posts that the winner was then tested on: about 15%.
    pub test_posts: usize,
    /// The posts that cleaning left out before the split.
    pub dropped: Dropped,
    /// Every setting tried, in order of g, then d, then α.
    pub tried: Vec<TriedSetting>,
    /// The setting with the least error, and the first among equals.
    pub best: TriedSetting,
    /// The options that the search began with, and the winner's g, α and d.
    pub options: BigramOptions,
    /// The winner's test errors.
    pub test: ErrorDistribution,
    /// The test errors at the winner's g and α, for each d from 1 to g: Table 1 and Figures 2 and 3.
    pub test_by_diameter: Vec<ErrorDistribution>,
    /// The test errors at the paper's own g = 8, α = 0.9 and d = 8.
    pub test_at_paper_settings: ErrorDistribution,
    /// The test errors of always answering with the training posts' geometric median.
    pub test_constant: ErrorDistribution,
    /// That answer's mean error on the held-out posts.
    pub held_out_constant_km: f64,
}

impl Tuning {
    /// The best setting for each g.
    pub fn best_by_grid(&self) -> impl Iterator<Item = TriedSetting> {
        self.tried.chunk_by(|a, b| a.grid == b.grid).filter_map(least_error)
    }

    /// For each g, the setting with the winner's α and with d = g: the paper's Figure 1.
    pub fn by_grid(&self) -> impl Iterator<Item = TriedSetting> {
        let shown =
            |tried: &TriedSetting| tried.alpha == self.best.alpha && tried.diameter == tried.grid;
        self.tried.iter().copied().filter(shown)
    }
}

fn least_error(tried: &[TriedSetting]) -> Option<TriedSetting> {
    tried.iter().copied().min_by(|a, b| a.mean_error_km.total_cmp(&b.mean_error_km))
}

/// How a search divides posts into its three parts. As text it is `author` or `post`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Split {
    /// Each author's posts stay together, so the errors are those for new authors.
    #[default]
    Author,
    /// Posts are dealt out singly, as in the paper. A model then partly recognises its authors,
    /// and the errors are lower than a new author's would be.
    Post,
}

impl Split {
    /// The posts to train on, hold out and test on. Each part has some, in order.
    fn divide(self, posts: &CleanCorpus, seed: u64) -> Result<[Vec<usize>; 3]> {
        let mut groups: Vec<Range<usize>> = match self {
            Self::Author => posts.by_author().collect(),
            Self::Post => ranges(posts.len(), 1).collect(),
        };
        if groups.len() < SHARES.len() {
            let advice = if self == Self::Author { "; split by post instead" } else { "" };
            let found = groups.len();
            let reason = format!("a split by {self} needs 3 {self}s, and found {found}{advice}");
            return Err(Error::TooLittleData(reason));
        }
        Random::new(seed).shuffle(&mut groups);
        groups
            .sort_compact_by_key(|group| group.len() as f64 <= PROLIFIC_SHARE * posts.len() as f64);

        let mut parts: [Vec<usize>; 3] = Default::default();
        for (left, group) in (1..=groups.len()).rev().zip(groups) {
            let must_fill = parts.iter().filter(|part| part.is_empty()).count() == left;
            let fullness = |&part: &usize| (parts[part].len() + group.len()) as f64 / SHARES[part];
            let open = (0..parts.len()).filter(|&part| !must_fill || parts[part].is_empty());
            let emptiest = open.min_by(|a, b| fullness(a).total_cmp(&fullness(b)));
            parts[emptiest.unwrap_or_default()].extend(group);
        }
        parts.iter_mut().for_each(|part| part.sort_unstable());
        Ok(parts)
    }
}

impl fmt::Display for Split {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(if *self == Self::Author { "author" } else { "post" })
    }
}

impl FromStr for Split {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let mut splits = [Self::Author, Self::Post].into_iter();
        (splits.find(|split| split.to_string().eq_ignore_ascii_case(text)))
            .ok_or_else(|| Error::invalid("split", format!("{text:?} is not author or post")))
    }
}
