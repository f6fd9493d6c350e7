use serde::{Deserialize, Serialize};

use crate::{BigramOptions, Bounds};

/// A mention, a term kept as text, a term's offset and a cell's centre each rest on this many people, so
/// that none gives away one person's words, home or neighbourhood.
pub(crate) const MIN_PEOPLE: usize = 3;

/// How a model locates a post.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Method {
    /// Cells that follow the density of posts, and a smoothing learned for each term.
    #[default]
    Adaptive,
    /// The method of Doran, Gokhale and Dagnino (2014): a bigram language model in each cell of a
    /// grid. A trained model's [`Settings`] have the α, d and number of stopwords that were chosen.
    Bigram(BigramOptions),
}

/// What a model is trained with. The methods of [`Trainer`](crate::Trainer) describe each setting.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Settings {
    /// How posts are located.
    pub method: Method,
    /// The most cells that the adaptive method may make.
    pub cells: usize,
    /// The box outside which posts are dropped.
    pub bounds: Option<Bounds>,
    /// The fewest authors that a term needs.
    pub min_authors: usize,
    /// Whether mentions that fewer than three authors used are kept.
    pub keep_rare_mentions: bool,
    /// The most bytes that the model's file may have.
    pub max_size: Option<usize>,
    /// Whether posts without an author are by many people.
    #[serde(default)]
    pub anonymous: bool,
    /// Whether the adaptive method takes place names from the built-in atlas.
    #[serde(default)]
    pub atlas: bool,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            method: Method::Adaptive,
            cells: 128,
            bounds: None,
            min_authors: 2,
            keep_rare_mentions: false,
            max_size: None,
            anonymous: false,
            atlas: cfg!(feature = "atlas"),
        }
    }
}

impl Settings {
    /// Whether a term that so many `authors` used may be in a model. Inferred authors may all be one
    /// person, so they never justify keeping a mention.
    #[inline]
    pub(crate) fn keeps(&self, has_mention: bool, authors: usize) -> bool {
        authors >= self.min_authors
            && (!has_mention
                || self.keep_rare_mentions
                || (authors >= MIN_PEOPLE && !self.anonymous))
    }
}
