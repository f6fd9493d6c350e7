//! What a model says about itself.

use std::{fmt, ops::Range};

use serde::{Deserialize, Serialize};

use super::Settings;
use crate::{Bounds, LatLon};

/// How a [`GridModel`](crate::GridModel) was trained, and how well it did.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct ModelInfo {
    /// The settings that it was trained with.
    pub settings: Settings,
    /// A box around the training posts and the gazetteer's places, rounded outward to a hundredth of a degree.
    pub region: Bounds,
    /// The posts that it learned from.
    pub posts: u64,
    /// Their authors, named or inferred.
    pub authors: u64,
    /// Whether most authors were inferred, as [`Trainer::anonymous`](crate::Trainer::anonymous) allows. One person may then count as many, so the held-out
    /// error and the radius may be too hopeful for other people's posts.
    pub authors_inferred: bool,
    /// The posts that it was given and left out.
    pub dropped: Dropped,
    /// The terms that it knows.
    pub terms: u64,
    /// Its error on training posts whose authors were left out. `None` if under ten authors could
    /// be tried that way. The radius is then not calibrated, and spans the whole region.
    pub held_out: Option<HeldOutError>,
    /// The places that it knows by name, in its region and beyond.
    #[serde(default)]
    pub places: u64,
    /// The parts of the globe that it has a table for: one, unless wide gaps lay between the posts, or
    /// it had no posts.
    #[serde(default)]
    pub regions: Vec<RegionInfo>,
}

/// One region of a model, which has its own cells, limit and radius.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct RegionInfo {
    /// A box around its training posts, rounded outward to a hundredth of a degree.
    pub bounds: Bounds,
    /// Those posts.
    pub posts: u64,
    /// Their authors.
    pub authors: u64,
    /// The numbers of its cells among the model's.
    pub cells: Range<usize>,
    /// The best answer for a post of which only its region is known.
    pub constant_guess: LatLon,
    /// The largest expected error with which it places a post by default.
    pub max_error_km: f64,
}

/// A model's error on the posts of authors that it had not seen, among those with a known term.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct HeldOutError {
    /// The mean distance from the truth.
    pub mean_km: f64,
    /// The median distance from the truth.
    pub median_km: f64,
    /// The mean distance from the truth of the constant guess, for the same posts.
    pub constant_mean_km: f64,
}

/// The posts that training left out, by reason.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Dropped {
    /// At exactly 0,0, which stands for a missing position.
    pub no_position: u64,
    /// Outside the bounds that were set.
    pub out_of_bounds: u64,
    /// With no word, such as a bare link.
    pub no_words: u64,
    /// Starting with `RT @`, and so written by someone else.
    pub retweets: u64,
    /// Far from all other posts.
    pub far_off: u64,
    /// Among many posts at one position that has no words of its own, such as a city's centroid.
    pub default_position: u64,
    /// By an author who wrote over a fifth of the corpus, beyond a sample that is kept.
    pub flood: u64,
}

impl Dropped {
    /// The posts dropped for any reason.
    pub fn total(&self) -> u64 {
        self.reasons().fold(0, |total, (count, _)| total.saturating_add(count))
    }

    /// Each reason that applied, in words, after its number of posts.
    pub fn reasons(&self) -> impl Iterator<Item = (u64, &'static str)> {
        let reasons = [
            (self.no_position, "at 0,0"),
            (self.out_of_bounds, "outside the bounds"),
            (self.no_words, "without a word"),
            (self.retweets, "retweeted"),
            (self.far_off, "far from all others"),
            (self.default_position, "on a default position"),
            (self.flood, "by an author who floods the corpus"),
        ];
        reasons.into_iter().filter(|&(count, _)| count > 0)
    }
}

/// Writes, for example, `3 at 0,0; 12 retweeted`, or `none`.
impl fmt::Display for Dropped {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let reasons: Vec<_> =
            self.reasons().map(|(count, reason)| format!("{count} {reason}")).collect();
        out.pad(&if reasons.is_empty() { "none".to_owned() } else { reasons.join("; ") })
    }
}
