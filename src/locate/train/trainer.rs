use std::borrow::Borrow;

use super::{
    Corpus, Post, TrainingJob, clean::MIN_POSTS, domain::WordFrequencies, file::LocatorFile,
    job_options, places, start::StartWeights, tree::RegionTrainer,
};
use crate::{
    Error, Gazetteer, GridModel, Method, Result,
    locate::{adaptive::layout::MAX_CELLS, paper::bigram},
    names::table::StoredTable,
};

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
    pub(crate) job: TrainingJob<'a>,
    gazetteer: Option<&'a Gazetteer>,
    has_world: bool,
}

impl<'a> Trainer<'a> {
    job_options!('a);

    /// The default is [`Method::Adaptive`].
    pub fn method(mut self, method: Method) -> Self {
        self.job.settings.method = method;
        self
    }

    /// The most cells in each region for the adaptive method, from 1 to 2,048. The default is 128. More give
    /// finer surfaces and slower queries, and seldom a lower mean error. A small corpus gets fewer.
    pub fn cells(mut self, cells: usize) -> Self {
        self.job.settings.cells = cells;
        self
    }

    /// Also learns the names of these places. The posts may then be few, or none. The model's region is
    /// its bounds, or else wherever the posts or the places are.
    pub fn gazetteer(mut self, places: &'a Gazetteer) -> Self {
        self.gazetteer = Some(places);
        self
    }

    /// Makes the whole globe the model's region, with every place of the built-in atlas beside those of the
    /// [gazetteer](Self::gazetteer). It needs the feature `atlas`.
    pub fn world(mut self, world: bool) -> Self {
        self.has_world = world;
        self
    }

    /// Whether to copy the region's towns, and well-known names from beyond it, from the built-in atlas.
    /// That is the default where the feature `atlas` is on, and never done without it.
    pub fn atlas(mut self, atlas: bool) -> Self {
        self.job.settings.atlas = atlas && cfg!(feature = "atlas");
        self
    }

    /// Keeps `@mentions` that fewer than three authors used. They make a model more accurate, but
    /// point to one person's neighbourhood, so leave this off for a model that is shipped.
    pub fn keep_rare_mentions(mut self, keep: bool) -> Self {
        self.job.settings.keep_rare_mentions = keep;
        self
    }

    /// Keeps the model's file within `bytes`, by keeping the terms and places that are worth most for their
    /// size. The radius is calibrated for the terms that are kept. For the adaptive method the
    /// default is 64 MB beside the places, which takes millions of posts to reach.
    pub fn max_size(mut self, bytes: usize) -> Self {
        self.job.settings.max_size = Some(bytes);
        self
    }

    /// Checks the settings, as training does first. Call it to fail before gathering a large [`Corpus`].
    ///
    /// # Errors
    /// A setting that is out of range or does not go with another, or an empty gazetteer.
    pub fn check(&self) -> Result<()> {
        let cells = self.job.settings.cells;
        if !(1..=MAX_CELLS).contains(&cells) {
            let reason = format!("{cells} is not from 1 to {MAX_CELLS}");
            return Err(Error::invalid("number of cells", reason));
        }
        self.job.check()?;
        let settings = &self.job.settings;
        if self.has_world
            && (!settings.atlas || settings.bounds.is_some() || settings.method != Method::Adaptive)
        {
            return Err(Error::invalid(
                "world",
                "it needs the atlas and the adaptive method, and takes no `bounds`",
            ));
        }
        match self.job.settings.method {
            _ if self.gazetteer.is_some_and(Gazetteer::is_empty) => Err(Error::TooLittleData(
                "the gazetteer has no place with a name and a position".into(),
            )),
            Method::Adaptive => Ok(()),
            Method::Bigram(_) if self.gazetteer.is_some() => Err(Error::invalid(
                "method",
                "the bigram method is the paper's, and takes no gazetteer",
            )),
            Method::Bigram(options) => options.validate(),
        }
    }

    /// Trains on `posts`. [`ModelInfo::dropped`](crate::ModelInfo::dropped) counts those left out.
    ///
    /// # Errors
    /// A setting out of range, fewer than four usable posts and no gazetteer, swapped positions, posts without authors unless they are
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
    ///
    /// # Errors
    /// As [`Self::train`].
    pub fn train_corpus(mut self, corpus: Corpus) -> Result<GridModel> {
        Ok(self.train_from(corpus, &StartWeights::built_in())?.0)
    }

    /// Also returns the weights that the adaptive method came to.
    pub(super) fn train_from(
        &mut self,
        corpus: Corpus,
        start: &StartWeights,
    ) -> Result<(GridModel, Option<StartWeights>)> {
        self.check()?;
        self.job.settings.atlas &= self.job.settings.method == Method::Adaptive;
        let has_posts = self.gazetteer.is_none() || corpus.len() >= MIN_POSTS;
        let started = has_posts.then(|| self.job.start(corpus)).transpose()?;
        let (posts, TrainingJob { settings, reporter, .. }) =
            (started.as_ref().map(|(posts, _)| posts), &mut self.job);
        if settings.bounds.is_none() {
            posts.map_or(Ok(()), |posts| {
                places::check_order("posts", (0..posts.len()).map(|post| posts.location(post)))
            })?;
            self.gazetteer
                .map_or(Ok(()), |places| places::check_order("gazetteer", places.positions()))?;
        }
        reporter.report("indexing place names", 0, 0)?;
        let places = places::section(posts, self.gazetteer, settings, self.has_world)?;
        if self.gazetteer.is_some() && places.bytes() == 0 {
            return Err(Error::invalid(
                "maximum size",
                "it leaves no room for the gazetteer's places",
            ));
        }
        let (mut file, mut fitted) = (LocatorFile::new(*settings, places), None);
        match (&started, settings.method) {
            (None, _) => {}
            (Some((posts, workers)), Method::Adaptive) => {
                let places = StoredTable::of_section(file.sections.clone())?;
                let mut tree = RegionTrainer {
                    file: &mut file,
                    places: places.as_ref(),
                    start,
                    workers,
                    reporter,
                };
                fitted = Some(tree.train(posts)?);
                if file.terms == 0 && self.gazetteer.is_none() {
                    let reason = "no term has enough authors to be kept; give more posts, or lower `min_authors`";
                    return Err(Error::TooLittleData(reason.to_owned()));
                }
            }
            (Some((posts, workers)), Method::Bigram(options)) => {
                let budget = file.budget(1.0);
                let learned;
                (learned, file.settings) =
                    bigram::train::train(posts, &options, settings, budget, workers, reporter)?;
                file.add_region(
                    posts,
                    learned,
                    WordFrequencies::new(posts, file.settings, budget.words),
                    None,
                );
            }
        }
        Ok((GridModel::open(file.finish(posts, self.gazetteer, self.has_world)?)?, fitted))
    }
}
