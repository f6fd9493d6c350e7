use std::{borrow::Borrow, fmt, ops::ControlFlow};

use super::{Corpus, GridModel, Method, Post, Settings, adaptive, clean::Cleaned, paper::bigram};
use crate::{Bounds, Error, Progress, Result, progress::Reporter, workers::Workers};

const POSTS_PER_REPORT: usize = 16_384;

/// Sets up the training of a [`GridModel`]. The same posts and settings give the same bytes on one
/// machine, with any number of threads.
///
/// ```
/// # use std::ops::ControlFlow;
/// # use geolect::{GridModel, LatLon, Post};
/// # let posts = (0..40).map(|n| Post {
/// #     text: ["fog on the bridge", "gulls at the pier"][n % 2].into(),
/// #     location: LatLon::new(37.80 + 0.02 * (n % 2) as f64, -122.45).unwrap(),
/// #     author: Some(n.to_string()),
/// # });
/// let model = GridModel::trainer()
///     .max_size(1_000_000)
///     .on_progress(|progress| {
///         eprintln!("{}", progress.stage);
///         ControlFlow::Continue(())
///     })
///     .train(posts)?;
/// assert!(model.as_bytes().len() <= 1_000_000);
/// # Ok::<(), geolect::Error>(())
/// ```
#[derive(Default)]
#[must_use]
pub struct Trainer<'a> {
    settings: Settings,
    threads: usize,
    reporter: Reporter<'a>,
}

impl<'a> Trainer<'a> {
    #[cfg(feature = "capi")]
    pub(crate) fn with_settings(settings: Settings) -> Self {
        Self { settings, ..Self::default() }
    }

    /// The default is [`Method::Adaptive`].
    pub fn method(mut self, method: Method) -> Self {
        self.settings.method = method;
        self
    }

    /// The most cells for the adaptive method, from 1 to 2,048. The default, 256, is also the most
    /// that a query scores in one pass. A small corpus gets fewer.
    pub fn cells(mut self, cells: usize) -> Self {
        self.settings.cells = cells;
        self
    }

    /// Drops the posts outside `bounds`.
    pub fn bounds(mut self, bounds: Bounds) -> Self {
        self.settings.bounds = Some(bounds);
        self
    }

    /// Keeps only the terms that this many authors used. The default is 1. With 2 or more, nobody can
    /// probe the model for where one person wrote a phrase, at some cost in accuracy.
    pub fn min_authors(mut self, authors: usize) -> Self {
        self.settings.min_authors = authors;
        self
    }

    /// Keeps `@mentions` that fewer than three authors used. They make a model more accurate, but
    /// point to one person's neighbourhood, so leave this off for a model that is shipped.
    pub fn keep_rare_mentions(mut self, keep: bool) -> Self {
        self.settings.keep_rare_mentions = keep;
        self
    }

    /// Keeps the model's file within `bytes`, by keeping the terms that are worth most for their
    /// size. The radius is calibrated for the terms that are kept. For the adaptive method the
    /// default is 64 MB, which takes over half a million posts to reach.
    pub fn max_size(mut self, bytes: usize) -> Self {
        self.settings.max_size = Some(bytes);
        self
    }

    /// The default, 0, is one thread for each core. Without the `parallel` feature there is always one.
    pub fn threads(mut self, threads: usize) -> Self {
        self.threads = threads;
        self
    }

    /// Calls `callback` as training goes on. If it breaks, training ends with [`Error::Cancelled`].
    pub fn on_progress(mut self, callback: impl FnMut(Progress) -> ControlFlow<()> + 'a) -> Self {
        self.reporter = Reporter::new(callback);
        self
    }

    /// Checks the settings, as training does first. Call it to fail before gathering a large [`Corpus`].
    pub fn check(&self) -> Result<()> {
        let Settings { cells, min_authors, .. } = self.settings;
        if !(1..=adaptive::MAX_CELLS).contains(&cells) {
            return Err(Error::invalid(
                "number of cells",
                format!("{cells} is not from 1 to {}", adaptive::MAX_CELLS),
            ));
        }
        if min_authors == 0 {
            return Err(Error::invalid("least number of authors", "it must be 1 or more"));
        }
        match self.settings.method {
            Method::Adaptive => Ok(()),
            Method::Bigram(options) => options.validate(),
        }
    }

    /// Trains on `posts`. [`ModelInfo::dropped`](crate::ModelInfo::dropped) counts those left out.
    ///
    /// # Errors
    /// A setting out of range, fewer than four usable posts, a limit of [`Corpus::push`], or cancelling.
    pub fn train(
        mut self,
        posts: impl IntoIterator<Item = impl Borrow<Post>>,
    ) -> Result<GridModel> {
        self.check()?;
        let corpus = Corpus::gather(posts, &mut self.reporter)?;
        self.train_corpus(corpus)
    }

    /// As [`Self::train`], for posts that are already gathered.
    pub fn train_corpus(mut self, corpus: Corpus) -> Result<GridModel> {
        self.check()?;
        let workers = Workers::new(self.threads)?;
        self.reporter.report("cleaning", 0, 0)?;
        let posts = Cleaned::for_method(corpus, &self.settings, &workers)?;
        GridModel::open(match self.settings.method {
            Method::Bigram(options) => bigram::train::train(
                &posts,
                &options,
                &self.settings,
                &workers,
                &mut self.reporter,
            )?,
            Method::Adaptive => {
                adaptive::train::train(posts, &self.settings, &workers, &mut self.reporter)?
            }
        })
    }
}

impl Cleaned {
    /// Links and punctuation stay only for a method that uses them.
    pub(crate) fn for_method(
        mut corpus: Corpus,
        settings: &Settings,
        workers: &Workers,
    ) -> Result<Self> {
        if !matches!(settings.method, Method::Bigram(options) if options.keeps_marks()) {
            corpus.drop_marks();
        }
        Self::new(corpus, settings.bounds, workers)
    }
}

impl Corpus {
    pub(crate) fn gather(
        posts: impl IntoIterator<Item = impl Borrow<Post>>,
        reporter: &mut Reporter,
    ) -> Result<Self> {
        let mut corpus = Self::new();
        for post in posts {
            if corpus.len().is_multiple_of(POSTS_PER_REPORT) {
                reporter.report("reading posts", corpus.len(), 0)?;
            }
            let Post { text, location, author } = post.borrow();
            corpus.push(text, *location, author.as_deref())?;
        }
        Ok(corpus)
    }
}

impl fmt::Debug for Trainer<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("Trainer")
            .field("settings", &self.settings)
            .field("threads", &self.threads)
            .finish_non_exhaustive()
    }
}
