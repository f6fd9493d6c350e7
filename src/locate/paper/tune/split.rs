use std::{fmt, ops::Range, str::FromStr};

use crate::{
    Error, Result, locate::train::CleanCorpus, random::Random, sort::SortCompact, workers::ranges,
};

/// The paper's shares for training, holding out and testing.
const SHARES: [f64; 3] = [0.7, 0.15, 0.15];
/// An author with over this share of the posts is placed first, while the parts can still make up
/// for them.
const PROLIFIC_SHARE: f64 = 0.05;

/// How a search divides posts into its three parts. As text it is `author` or `post`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Split {
    /// Each author's posts stay together, so the errors are those for strangers.
    #[default]
    Author,
    /// Posts are dealt out singly, as in the paper. A model then partly recognises its authors,
    /// and the errors are lower than a stranger's would be.
    Post,
}

impl Split {
    /// The posts to train on, hold out and test on. Each part has some, in order.
    pub(super) fn divide(self, posts: &CleanCorpus, seed: u64) -> Result<[Vec<usize>; 3]> {
        let mut groups: Vec<Range<usize>> = match self {
            Self::Author => posts.by_author().collect(),
            Self::Post => ranges(posts.len(), 1).collect(),
        };
        if groups.len() < SHARES.len() {
            let advice = if self == Self::Author { "; split by post instead" } else { "" };
            let found = groups.len();
            return Err(Error::TooLittleData(format!(
                "a split by {self} needs 3 {self}s, and found {found}{advice}"
            )));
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

    fn name(self) -> &'static str {
        match self {
            Self::Author => "author",
            Self::Post => "post",
        }
    }
}

impl fmt::Display for Split {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(self.name())
    }
}

impl FromStr for Split {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let mut splits = [Self::Author, Self::Post].into_iter();
        (splits.find(|split| split.name().eq_ignore_ascii_case(text)))
            .ok_or_else(|| Error::invalid("split", format!("{text:?} is not author or post")))
    }
}
