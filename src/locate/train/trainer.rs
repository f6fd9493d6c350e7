use std::borrow::Borrow;

use super::{Corpus, Job, Post, file::LocatorFile, job_options, tree};
use crate::{
    Error, GridModel, Method, Result,
    locate::{adaptive::layout::MAX_CELLS, paper::bigram},
};

impl GridModel {
    /// Starts setting up a training.
    pub fn trainer<'a>() -> Trainer<'a> {
        Trainer::default()
    }
}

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
#[derive(Debug, Default)]
#[must_use]
pub struct Trainer<'a> {
    pub(crate) job: Job<'a>,
}

impl<'a> Trainer<'a> {
    job_options!('a);

    /// The default is [`Method::Adaptive`].
    pub fn method(mut self, method: Method) -> Self {
        self.job.settings.method = method;
        self
    }

    /// The most cells in each region for the adaptive method, from 1 to 2,048. The default, 256, is also the most
    /// that a query scores in one pass. A small corpus gets fewer.
    pub fn cells(mut self, cells: usize) -> Self {
        self.job.settings.cells = cells;
        self
    }

    /// Keeps `@mentions` that fewer than three authors used. They make a model more accurate, but
    /// point to one person's neighbourhood, so leave this off for a model that is shipped.
    pub fn keep_rare_mentions(mut self, keep: bool) -> Self {
        self.job.settings.keep_rare_mentions = keep;
        self
    }

    /// Keeps the model's file within `bytes`, by keeping the terms that are worth most for their
    /// size. The radius is calibrated for the terms that are kept. For the adaptive method the
    /// default is 64 MB, which takes over half a million posts to reach.
    pub fn max_size(mut self, bytes: usize) -> Self {
        self.job.settings.max_size = Some(bytes);
        self
    }

    /// Checks the settings, as training does first. Call it to fail before gathering a large [`Corpus`].
    pub fn check(&self) -> Result<()> {
        let cells = self.job.settings.cells;
        if !(1..=MAX_CELLS).contains(&cells) {
            let reason = format!("{cells} is not from 1 to {MAX_CELLS}");
            return Err(Error::invalid("number of cells", reason));
        }
        self.job.check()?;
        match self.job.settings.method {
            Method::Adaptive => Ok(()),
            Method::Bigram(options) => options.validate(),
        }
    }

    /// Trains on `posts`. [`ModelInfo::dropped`](crate::ModelInfo::dropped) counts those left out.
    ///
    /// # Errors
    /// A setting out of range, fewer than four usable posts, posts without authors unless they are
    /// [`Self::anonymous`], a limit of [`Corpus::push`], or cancelling.
    pub fn train(
        mut self,
        posts: impl IntoIterator<Item = impl Borrow<Post>>,
    ) -> Result<GridModel> {
        self.check()?;
        let corpus = self.job.gather(posts)?;
        self.train_corpus(corpus)
    }

    /// As [`Self::train`], for posts that are already gathered.
    pub fn train_corpus(mut self, corpus: Corpus) -> Result<GridModel> {
        self.check()?;
        let (posts, workers) = self.job.start(corpus)?;
        let Job { settings, reporter, .. } = &mut self.job;
        let mut file = LocatorFile::new(*settings);
        match settings.method {
            Method::Adaptive => tree::train(&posts, &mut file, &workers, reporter)?,
            Method::Bigram(options) => {
                let room = file.room(1.0);
                let learned;
                (learned, file.settings) =
                    bigram::train::train(&posts, &options, settings, room, &workers, reporter)?;
                file.add_region(&posts, learned, room, None)?;
            }
        }
        GridModel::open(file.finish(&posts)?)
    }
}
