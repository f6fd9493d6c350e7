use std::{borrow::Borrow, ops::RangeInclusive};

use super::{Split, Tuning, search::Search};
use crate::{
    BigramOptions, Corpus, Error, GridModel, Method, Post, Result,
    locate::train::{TrainingJob, job_options},
};

impl GridModel {
    /// Starts setting up a search for the bigram method's best settings.
    pub fn tuner<'a>() -> Tuner<'a> {
        Tuner::default()
    }
}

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
    search: Search,
    pub(crate) job: TrainingJob<'a>,
}

impl Default for Tuner<'_> {
    fn default() -> Self {
        let search = Search {
            options: BigramOptions::default(),
            grids: 5..=15,
            split: Split::default(),
            seed: 0,
        };
        Self { search, job: TrainingJob::default() }
    }
}

impl<'a> Tuner<'a> {
    job_options!('a);

    /// The preprocessing and the language model. The search sets the grid, α and d itself.
    pub fn options(mut self, options: BigramOptions) -> Self {
        self.search.options = BigramOptions { alpha: None, diameter: None, ..options };
        self
    }

    /// The values of g to try. The default is the paper's, 5 to 15.
    pub fn grids(mut self, grids: RangeInclusive<usize>) -> Self {
        self.search.grids = grids;
        self
    }

    /// The default is [`Split::Author`].
    pub fn split(mut self, split: Split) -> Self {
        self.search.split = split;
        self
    }

    /// Another seed gives another split. The default is 0.
    pub fn seed(mut self, seed: u64) -> Self {
        self.search.seed = seed;
        self
    }

    /// Checks the settings, as the search does first. Call it to fail before gathering a large [`Corpus`].
    pub fn check(&self) -> Result<()> {
        let Search { options, grids, .. } = &self.search;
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
    pub fn tune_corpus(mut self, corpus: Corpus) -> Result<Tuning> {
        self.check()?;
        self.job.settings.method = Method::Bigram(self.search.options);
        let (posts, workers) = self.job.start(corpus)?;
        self.search.run(&posts, &self.job.settings, &workers, &mut self.job.reporter)
    }
}
