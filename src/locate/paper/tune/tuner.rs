use std::{
    borrow::Borrow,
    fmt,
    ops::{ControlFlow, RangeInclusive},
};

use super::{Split, Tuning, search::Search};
use crate::{
    BigramOptions, Bounds, Corpus, Error, Method, Post, Progress, Result, Settings,
    locate::clean::Cleaned, progress::Reporter, workers::Workers,
};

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
#[must_use]
pub struct Tuner<'a> {
    search: Search,
    threads: usize,
    reporter: Reporter<'a>,
}

impl Default for Tuner<'_> {
    fn default() -> Self {
        let search = Search {
            options: BigramOptions::default(),
            settings: Settings::default(),
            grids: 5..=15,
            split: Split::default(),
            seed: 0,
        };
        Self { search, threads: 0, reporter: Reporter::default() }
    }
}

impl<'a> Tuner<'a> {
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

    /// Lays the grids over `bounds`, and drops the posts outside. By default they span the posts.
    pub fn bounds(mut self, bounds: Bounds) -> Self {
        self.search.settings.bounds = Some(bounds);
        self
    }

    /// The default, 0, is one thread for each core. Without the `parallel` feature there is always one.
    pub fn threads(mut self, threads: usize) -> Self {
        self.threads = threads;
        self
    }

    /// Calls `callback` as the search goes on. If it breaks, the search ends with [`Error::Cancelled`].
    pub fn on_progress(mut self, callback: impl FnMut(Progress) -> ControlFlow<()> + 'a) -> Self {
        self.reporter = Reporter::new(callback);
        self
    }

    /// Checks the settings, as the search does first. Call it to fail before gathering a large [`Corpus`].
    pub fn check(&self) -> Result<()> {
        let Search { options, grids, .. } = &self.search;
        let (first, last) = (*grids.start(), *grids.end());
        if grids.is_empty() {
            return Err(Error::invalid("grids", format!("there are none from {first} to {last}")));
        }
        [first, last].into_iter().try_for_each(|grid| BigramOptions { grid, ..*options }.validate())
    }

    /// Runs the search. Posts are cleaned as they are for training.
    ///
    /// # Errors
    /// A setting out of range, too few posts or authors to split, a limit of [`Corpus::push`], or cancelling.
    pub fn tune(mut self, posts: impl IntoIterator<Item = impl Borrow<Post>>) -> Result<Tuning> {
        self.check()?;
        let corpus = Corpus::gather(posts, &mut self.reporter)?;
        self.tune_corpus(corpus)
    }

    /// As [`Self::tune`], for posts that are already gathered.
    pub fn tune_corpus(mut self, corpus: Corpus) -> Result<Tuning> {
        self.check()?;
        let workers = Workers::new(self.threads)?;
        self.reporter.report("cleaning", 0, 0)?;
        let settings =
            Settings { method: Method::Bigram(self.search.options), ..self.search.settings };
        let posts = Cleaned::for_method(corpus, &settings, &workers)?;
        self.search.run(&posts, &workers, &mut self.reporter)
    }
}

impl fmt::Debug for Tuner<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("Tuner")
            .field("search", &self.search)
            .field("threads", &self.threads)
            .finish_non_exhaustive()
    }
}
