//! Takes out of a corpus what would mislead a model, and groups the rest by author.

use std::ops::Range;

use self::local_words::LocalWords;
use super::{
    Corpus,
    corpus::{CorpusToken, StoredPost, Vocabulary},
};
use crate::{
    Dropped, Error, LatLon, Method, Result, Settings, lists::Lists, locate::settings::MIN_PEOPLE,
    workers::Workers,
};

mod authors;
pub(super) mod curve;
mod default_positions;
mod local_words;
mod outliers;
mod regions;

/// With fewer there is nothing to tell one place from another by.
pub(super) const MIN_POSTS: usize = 4;
/// Inference joins only posts that are alike, so one person passes for several.
const INFERRED_AUTHORS_PER_PERSON: usize = 4;

/// Posts without an author count as one person's. Past this share, that leaves nothing to learn from.
const MAX_UNSIGNED_SHARE: f64 = 0.9;

/// The weight of each of an author's `posts`. It lies between counting posts, which lets a bot speak
/// for a region, and counting authors, which ignores that most posts come from those who post a lot.
fn weight(posts: usize) -> f64 {
    (posts as f64).sqrt().recip()
}

/// Usable posts, in order of author. Authors are numbered from 0.
pub(crate) struct CleanCorpus {
    corpus: Corpus,
    pub dropped: Dropped,
    /// Whether most posts came without an author.
    pub authors_inferred: bool,
    /// Where each author's posts start, and then where the last end.
    author_starts: Vec<u32>,
}

impl CleanCorpus {
    pub fn new(mut corpus: Corpus, settings: &Settings, workers: &Workers) -> Result<Self> {
        // Links and punctuation stay only for a method that uses them.
        if !matches!(settings.method, Method::Bigram(options) if options.keeps_marks()) {
            corpus.drop_marks();
        }
        let bounds = settings.bounds;
        let given = corpus.len();
        let mut drop = |unwanted: &dyn Fn(&StoredPost) -> bool| {
            let before = corpus.posts.len();
            corpus.posts.retain(|post| !unwanted(post));
            (before - corpus.posts.len()) as u64
        };
        let mut dropped = Dropped {
            no_position: drop(&|post| post.location.is_null_island()),
            out_of_bounds: drop(&|post| {
                bounds.is_some_and(|bounds| !bounds.contains(post.location))
            }),
            no_words: drop(&|post| post.tokens().is_empty()),
            retweets: drop(&|post| post.is_retweet),
            ..Dropped::default()
        };

        let unsigned =
            corpus.posts.iter().filter(|post| post.author == StoredPost::NO_AUTHOR).count();
        let authors_inferred = settings.anonymous && 2 * unsigned > corpus.len();
        if settings.anonymous {
            authors::infer(&mut corpus, workers);
        } else if corpus.len() >= MIN_POSTS
            && unsigned as f64 > MAX_UNSIGNED_SHARE * corpus.len() as f64
        {
            return Err(Error::NoAuthors { unsigned: unsigned as u64, posts: corpus.len() as u64 });
        } else {
            authors::pool(&mut corpus.posts);
        }
        let mut curve = curve::sort(&corpus.posts, workers);
        let local_words = LocalWords::new(&corpus);
        let outliers = outliers::find(&corpus.posts, &curve, &local_words);
        let default_positions = default_positions::find(&corpus.posts, &curve, &local_words);
        let prolific = authors::of_prolific(&corpus.posts);
        let mark = |corpus: &mut Corpus, posts: Vec<u32>| {
            let marked = posts.into_iter().map(|post| {
                std::mem::replace(&mut corpus.posts[post as usize].author, StoredPost::NO_AUTHOR)
            });
            marked.filter(|&author| author != StoredPost::NO_AUTHOR).count() as u64
        };
        (dropped.far_off, dropped.default_position, dropped.flood) = (
            mark(&mut corpus, outliers),
            mark(&mut corpus, default_positions),
            mark(&mut corpus, prolific),
        );
        curve.retain(|&(_, post)| corpus.posts[post as usize].author != StoredPost::NO_AUTHOR);
        let outside = regions::assign(&mut corpus.posts, &curve)?;
        dropped.far_off += mark(&mut corpus, outside);
        corpus.posts.retain(|post| post.author != StoredPost::NO_AUTHOR);
        let usable = corpus.len();
        if usable < MIN_POSTS {
            let why = if usable < given { format!(" (dropped: {dropped})") } else { String::new() };
            let hint =
                bounds.filter(|_| dropped.out_of_bounds > 0).map_or(String::new(), |bounds| {
                    format!("; the bounds are {bounds} in the order W,S,E,N, longitude first")
                });
            return Err(Error::TooLittleData(format!(
                "{usable} usable posts{why}, and training needs {MIN_POSTS}{hint}"
            )));
        }

        corpus.sort_by_author();
        Ok(Self::of_sorted(corpus, dropped, authors_inferred))
    }

    /// The posts with these numbers, which must be in order.
    pub fn subset(&self, chosen: &[u32]) -> Self {
        Self::of_sorted(self.corpus.subset(chosen), Dropped::default(), self.authors_inferred)
    }

    fn of_sorted(mut corpus: Corpus, dropped: Dropped, authors_inferred: bool) -> Self {
        let mut author_starts = vec![0];
        for (author, posts) in corpus.posts.chunk_by_mut(|a, b| a.author == b.author).enumerate() {
            posts.iter_mut().for_each(|post| post.author = author as u32);
            author_starts.push(author_starts[author] + posts.len() as u32);
        }
        Self { corpus, dropped, authors_inferred, author_starts }
    }

    pub fn len(&self) -> usize {
        self.corpus.len()
    }

    pub fn authors(&self) -> usize {
        self.author_starts.len() - 1
    }

    /// The people that so many `authors` count as, in the rules that keep one person out of a model.
    #[inline]
    pub fn people(&self, authors: usize) -> usize {
        if self.authors_inferred { authors.div_ceil(INFERRED_AUTHORS_PER_PERSON) } else { authors }
    }

    /// The fewest authors that make [`MIN_PEOPLE`]. A corpus of very few could only meet that rule with one
    /// cell, and would then locate nothing, so there it is 1.
    pub fn authors_for_privacy(&self) -> usize {
        let enough = (1..self.authors()).find(|&authors| self.people(authors) >= MIN_PEOPLE);
        enough.filter(|&authors| 2 * authors <= self.authors()).unwrap_or(1)
    }

    pub fn vocabulary(&self) -> &Vocabulary {
        &self.corpus.vocabulary
    }

    pub fn tokens(&self, post: usize) -> &[CorpusToken] {
        self.corpus.tokens_of(&self.corpus.posts[post])
    }

    pub fn location(&self, post: usize) -> LatLon {
        self.corpus.posts[post].location
    }

    pub fn author(&self, post: usize) -> u32 {
        self.corpus.posts[post].author
    }

    /// Regions are numbered from the one with most posts.
    pub fn region(&self, post: usize) -> usize {
        self.corpus.posts[post].region.into()
    }

    /// The posts of each region.
    pub fn by_region(&self) -> Lists<u32> {
        let regions = self.corpus.posts.iter().map(|post| u32::from(post.region));
        Lists::new(regions.clone().max().unwrap_or(0) as usize + 1, regions.zip(0..))
    }

    /// See [`Corpus::text`].
    pub fn text(&self, post: usize) -> String {
        self.corpus.text(&self.corpus.posts[post])
    }

    pub fn posts_by(&self, author: u32) -> Range<usize> {
        self.author_starts[author as usize] as usize
            ..self.author_starts[author as usize + 1] as usize
    }

    pub fn by_author(&self) -> impl Iterator<Item = Range<usize>> {
        (0..self.authors() as u32).map(|author| self.posts_by(author))
    }

    pub fn weight(&self, post: usize) -> f64 {
        weight(self.posts_by(self.author(post)).len())
    }

    /// At most `count` posts in order, with weights that make them stand for all.
    pub fn sample(&self, count: usize) -> Vec<(usize, f64)> {
        let weights = || (0..self.len()).map(|post| (post, self.weight(post)));
        if self.len() <= count {
            return weights().collect();
        }
        let stride = weights().map(|(_, weight)| weight).sum::<f64>() / count as f64;
        let mut due = 0.5;
        let picks = weights().filter_map(|(post, weight)| {
            due += weight / stride;
            let times = due.floor();
            due -= times;
            (times > 0.0).then_some((post, times * stride))
        });
        picks.collect()
    }
}
