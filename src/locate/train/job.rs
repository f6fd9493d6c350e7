//! What training and the parameter search have in common: their options, and their first steps.

use std::{borrow::Borrow, fmt};

use super::{CleanCorpus, Corpus, Post};
use crate::{Error, Result, Settings, progress::Reporter, workers::Workers};

const POSTS_PER_REPORT: usize = 16_384;

#[derive(Default)]
pub(crate) struct TrainingJob<'a> {
    pub settings: Settings,
    pub threads: usize,
    pub reporter: Reporter<'a>,
}

/// The setters of a builder that has a [`TrainingJob`] in its field `job`.
macro_rules! job_options {
    ($lifetime:lifetime) => {
        /// Drops the posts outside `bounds`. The bigram method lays its grid over them.
        pub fn bounds(mut self, bounds: $crate::Bounds) -> Self {
            self.job.settings.bounds = Some(bounds);
            self
        }

        /// Keeps only the terms that this many authors used. The default, 2, keeps anyone from probing
        /// a model for where one person wrote a phrase. The paper's method has 1.
        pub fn min_authors(mut self, authors: usize) -> Self {
            self.job.settings.min_authors = authors;
            self
        }

        /// Says that the posts without an author are by many people, who are then inferred. No mention
        /// is kept. Otherwise those posts count as one person's, and a corpus of them is refused.
        pub fn anonymous(mut self, anonymous: bool) -> Self {
            self.job.settings.anonymous = anonymous;
            self
        }

        /// The default, 0, is one thread for each core. Without the `parallel` feature there is always one.
        pub fn threads(mut self, threads: usize) -> Self {
            self.job.threads = threads;
            self
        }

        /// Calls `callback` as the work goes on. If it breaks, the work ends with
        /// [`Error::Cancelled`](crate::Error::Cancelled).
        pub fn on_progress(
            mut self,
            callback: impl FnMut($crate::Progress) -> std::ops::ControlFlow<()> + $lifetime,
        ) -> Self {
            self.job.reporter = $crate::progress::Reporter::new(callback);
            self
        }
    };
}
pub(crate) use job_options;

impl TrainingJob<'_> {
    pub fn check(&self) -> Result<()> {
        if self.settings.min_authors == 0 {
            return Err(Error::invalid("least number of authors", "it must be 1 or more"));
        }
        Ok(())
    }

    pub fn gather(&mut self, posts: impl IntoIterator<Item = impl Borrow<Post>>) -> Result<Corpus> {
        let mut corpus = Corpus::new();
        for post in posts {
            if corpus.len().is_multiple_of(POSTS_PER_REPORT) {
                self.reporter.report("reading posts", corpus.len(), 0)?;
            }
            let Post { text, location, author } = post.borrow();
            corpus.push(text, *location, author.as_deref())?;
        }
        Ok(corpus)
    }

    pub fn start(&mut self, corpus: Corpus) -> Result<(CleanCorpus, Workers)> {
        corpus.check_memory()?;
        let workers = Workers::new(self.threads)?;
        self.reporter.report("cleaning", 0, 0)?;
        Ok((CleanCorpus::new(corpus, &self.settings, &workers)?, workers))
    }
}

impl fmt::Debug for TrainingJob<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("Job")
            .field("settings", &self.settings)
            .field("threads", &self.threads)
            .finish_non_exhaustive()
    }
}
