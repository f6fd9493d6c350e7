use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};

use crate::{
    Error, GeoSmoother, Result,
    text::{LINK, is_mark},
};

/// A query costs up to g³ steps, and at this size takes milliseconds. The paper stops at 15.
pub(crate) const MAX_GRID: usize = 128;

/// What the paper's search chose, with d = g.
pub(crate) const PAPER_GRID: usize = 8;
pub(crate) const PAPER_ALPHA: f64 = 0.9;

/// The settings of the bigram method of Doran, Gokhale and Dagnino (2014).
///
/// ```
/// let mut options = geolect::BigramOptions::default();
/// options.grid = 12;
/// options.diameter = Some(13);
/// assert_eq!(
///     options.validate().unwrap_err().to_string(),
///     "invalid diameter: it is 13, and must be from 1 to the grid's size, 12",
/// );
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct BigramOptions {
    /// The paper's g: the region is cut into g rows and g columns. From 1 to 128; 8 by default.
    pub grid: usize,
    /// The paper's α, the weight of a cell's neighbours, from 0 to 1. By default it is chosen on
    /// held-out authors.
    pub alpha: Option<f64>,
    /// The paper's d, the number of rings of neighbours, from 1 to g. By default it is chosen on
    /// held-out authors.
    pub diameter: Option<usize>,
    /// How each cell's counts become probabilities.
    pub language_model: LanguageModel,
    /// The paper's λ₁, the bigram's weight in [`LanguageModel::Interpolated`]. At least 0 and below
    /// 1; 0.5 by default.
    pub lambda: f64,
    /// How many of the most frequent words to drop. By default 200, or 1% of the distinct words if
    /// that is fewer.
    pub stopwords: Option<usize>,
    /// Whether words that occur once, and unknown words, count as the one word `<misc>`, as they do
    /// by default. Otherwise the first are words like any other, and the second are dropped.
    pub misc: bool,
    /// Whether to drop words with a character outside ASCII. Off by default.
    pub english_only: bool,
    /// Whether a hashtag counts, as the word without its `#`. Off by default.
    pub keep_hashtags: bool,
    /// Whether an `@name` counts. Off by default.
    pub keep_mentions: bool,
    /// Whether each link counts, as the one word `<link>`. Off by default.
    pub keep_links: bool,
    /// Whether each ASCII punctuation mark counts as a word. Off by default.
    pub keep_punctuation: bool,
}

impl Default for BigramOptions {
    fn default() -> Self {
        Self {
            grid: PAPER_GRID,
            alpha: None,
            diameter: None,
            language_model: LanguageModel::KneserNey,
            lambda: 0.5,
            stopwords: None,
            misc: true,
            english_only: false,
            keep_hashtags: false,
            keep_mentions: false,
            keep_links: false,
            keep_punctuation: false,
        }
    }
}

impl BigramOptions {
    /// The paper's own choices: g = 8, α = 0.9, d = 8, 200 stopwords and English only.
    pub fn paper() -> Self {
        Self {
            alpha: Some(PAPER_ALPHA),
            diameter: Some(PAPER_GRID),
            stopwords: Some(200),
            english_only: true,
            ..Self::default()
        }
    }

    /// Checks the ranges. Training does so first; call this to do it before reading any posts.
    ///
    /// # Errors
    /// If a field is outside the range that it documents.
    pub fn validate(&self) -> Result<()> {
        let &Self { grid, lambda, .. } = self;
        if !(1..=MAX_GRID).contains(&grid) {
            let reason = format!("it is {grid}, and must be from 1 to {MAX_GRID}");
            return Err(Error::invalid("grid", reason));
        }
        if let Some(diameter) = self.diameter.filter(|diameter| !(1..=grid).contains(diameter)) {
            let reason = format!("it is {diameter}, and must be from 1 to the grid's size, {grid}");
            return Err(Error::invalid("diameter", reason));
        }
        if !(0.0..1.0).contains(&lambda) {
            let reason = format!("it is {lambda}, and must be at least 0 and below 1");
            return Err(Error::invalid("lambda", reason));
        }
        GeoSmoother::rings(self.alpha.unwrap_or_default(), grid).map(drop)
    }

    pub(crate) fn keeps_marks(&self) -> bool {
        self.keep_links || self.keep_punctuation
    }

    /// Whether a word passes the steps of preprocessing that need no counts.
    #[inline(always)]
    pub(super) fn keeps(&self, word: &[u8], is_hashtag: bool) -> bool {
        if is_mark(word) {
            return if word == LINK.as_bytes() { self.keep_links } else { self.keep_punctuation };
        }
        (self.keep_hashtags || !is_hashtag)
            && (self.keep_mentions || !is_mention(word))
            && (!self.english_only || word.is_ascii())
    }
}

#[inline(always)]
pub(super) fn is_mention(word: &[u8]) -> bool {
    matches!(word, [b'@', _, ..])
}

/// One of the paper's two bigram models. As text it is `kneser-ney` or `interpolated`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum LanguageModel {
    /// Modified Kneser-Ney, with three discounts for each cell.
    KneserNey,
    /// A fixed mix of the bigram's and the unigram's frequencies.
    Interpolated,
}

impl fmt::Display for LanguageModel {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(match self {
            Self::KneserNey => "kneser-ney",
            Self::Interpolated => "interpolated",
        })
    }
}

impl FromStr for LanguageModel {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let mut models = [Self::KneserNey, Self::Interpolated].into_iter();
        models.find(|model| model.to_string().eq_ignore_ascii_case(text)).ok_or_else(|| {
            Error::invalid("language model", format!("{text:?} is not kneser-ney or interpolated"))
        })
    }
}
