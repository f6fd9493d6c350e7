//! Sums a census over an area, and gives the sum its interval.

use std::fmt;

use serde::Serialize;

use super::{CellShares, Census};

/// Nine tenths of a normal distribution lie within this many standard deviations.
const Z: f64 = 1.645;
/// No posts calibrate the part of an estimate that rests on names alone. About a fifth of such answers are
/// the wrong place.
const DISPERSION_OF_NAMES: f64 = 0.03;
const DISPERSION_OF_ONE_NAME: f64 = 0.25;
/// How far an estimated shift may fall short of the true one; see [`shortfall`]. It was chosen on five
/// corpora, with from half to all of a set's posts from one of 4 to 16 districts.
const SHORTFALL: f64 = 5.0;

/// The posts of a [`Census`] in each of some areas. It displays as a line on those that are in none.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Counts {
    /// One for each area, in order. Where areas overlap, a post counts in each.
    pub areas: Vec<Share>,
    /// What falls in none.
    pub outside: Share,
    /// Of those, the posts that name a place too large for any one area, as a country is for its states.
    pub too_large: u64,
}

impl fmt::Display for Counts {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Share { posts, share, .. } = self.outside;
        write!(out, "posts in no area: {posts:.0}, or {:.1}%", 100.0 * share)?;
        if let Some((low, high)) = self.outside.interval() {
            write!(out, " ({:.1}% to {:.1}%)", 100.0 * low, 100.0 * high)?;
        }
        match self.too_large {
            0 => Ok(()),
            posts => write!(out, "; in {posts} of them, the place is larger than any one area"),
        }
    }
}

/// The part of a set of posts that is in one area.
#[derive(Clone, Copy, Debug, Serialize)]
#[non_exhaustive]
pub struct Share {
    /// The number of posts, which is seldom whole if it is [an estimate](Census::is_estimate).
    pub posts: f64,
    /// That, as a fraction of [`Census::posts`].
    pub share: f64,
    /// The true share is from here to `high` nine times in ten. Both are NaN unless it is an estimate.
    pub low: f64,
    /// The upper end of that interval.
    pub high: f64,
}

impl Share {
    /// `low` and `high`, if the share is an estimate.
    pub fn interval(&self) -> Option<(f64, f64)> {
        (!self.low.is_nan()).then_some((self.low, self.high))
    }
}

impl PartialEq for Share {
    fn eq(&self, other: &Self) -> bool {
        (self.posts, self.share, self.interval()) == (other.posts, other.share, other.interval())
    }
}

/// What an area holds of a census.
#[derive(Clone, Default)]
pub(super) struct Contents {
    /// The cells that reach into it, in order, each with its share there. They are numbered through the regions.
    pub cells: Vec<(usize, f64)>,
    /// The posts that a name alone places there.
    pub named: u64,
}

impl Contents {
    /// An estimate's variance has three terms. The model may put posts in the wrong region or cell, by as
    /// much as held-out authors showed. Where an area cuts a cell, it is not known on which side its posts
    /// are. And the posts that have evidence are a sample of all.
    pub fn share(&self, census: &Census) -> Share {
        let (posts, named) = (census.posts as f64, self.named as f64);
        if !census.is_estimate() {
            return Share { posts: named, share: named / posts, low: f64::NAN, high: f64::NAN };
        }
        let (informative, all_named) = (census.informative(), census.named as f64);
        let by_words = census.by_words as f64 / informative;
        let of_named = named / all_named.max(1.0);
        let mut variance = (DISPERSION_OF_NAMES + DISPERSION_OF_ONE_NAME / all_named.max(1.0))
            * (all_named / informative).powi(2)
            * (of_named * (1.0 - of_named));

        let (mut inside, mut first, mut usual) = (&self.cells[..], 0, 0.0);
        let (CellShares { shares, prior, .. }, mut means) = (&census.over_regions, Vec::new());
        for ((region, share), prior) in census.regions.iter().zip(shares).zip(prior) {
            let (end, weight) = (first + region.shares.len(), share * by_words);
            let own = inside.split_off(..inside.partition_point(|&(cell, _)| cell < end));
            let own = own.unwrap_or_default().iter().map(|&(cell, cut)| (cell - first, cut));
            let (mean, misplaced) = region.sum(own.clone());
            variance += weight * weight * misplaced;
            for (cell, cut) in own {
                // Half of a cell may hold from a tenth to nine tenths of its posts, and a few may be anywhere.
                let unsure = weight * region.shares[cell] * cut * (1.0 - cut);
                variance += unsure * unsure + unsure / posts;
                usual += prior * region.prior[cell] * cut;
            }
            means.push(mean);
            first = end;
        }
        let (of_words, misrouted) = census.over_regions.sum(means.into_iter().enumerate());
        let share = (by_words * of_words + named / informative).clamp(0.0, 1.0);
        let (used, binomial) = (all_named + census.sampled as f64, share * (1.0 - share));
        variance += by_words * by_words * misrouted + binomial * (1.0 / used - 1.0 / posts);

        let dispersion = if binomial > 1e-9 { variance / binomial } else { 1.0 / used };
        let (low, high) = interval(share, dispersion);
        let more = by_words * shortfall(usual, of_words, dispersion);
        let (low, high) = ((low + more.min(0.0)).max(0.0), (high + more.max(0.0)).min(1.0));
        Share { posts: share * posts, share, low, high }
    }
}

/// How much further the truth may lie, where the `usual` share seems to have shifted to `share`.
///
/// Some posts speak of other places than their own, so EM finds only a part of a shift. The part that it
/// misses grows with the model's error, and with the fraction of the way to 0 or 1 that the share has gone.
fn shortfall(usual: f64, share: f64, dispersion: f64) -> f64 {
    let room = if share > usual { 1.0 - usual } else { usual };
    let shift = share - usual;
    SHORTFALL * dispersion.max(0.0).sqrt() * shift * shift.abs() / room.max(1e-6)
}

/// The ends of the interval around `share`, if a share s has the variance s(1 − s) × `dispersion`.
///
/// Wilson's (1927) takes that variance at each end, and so has a width at 0. But it never reaches 0 from
/// above, where an area with no posts is given a few of the others'. Wald's takes it at `share`, and does.
/// Each end is the further of the two.
fn interval(share: f64, dispersion: f64) -> (f64, f64) {
    let width = Z * Z * dispersion.max(0.0);
    let wald = (width * share * (1.0 - share)).sqrt();
    let wilson = |side: f64| (share + width / 2.0 + side * wald.hypot(width / 2.0)) / (1.0 + width);
    (wilson(-1.0).min(share - wald).max(0.0), wilson(1.0).max(share + wald).min(1.0))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_interval_is_the_wider_of_walds_and_wilsons() {
        // Wilson's upper end for none of n is z² / (n + z²).
        assert!((interval(0.0, 1.0 / 20.0).1 - Z * Z / (20.0 + Z * Z)).abs() < 1e-12);
        // Wald's for 50 of 100 is a half, give or take z / 20.
        let (low, high) = interval(0.5, 1.0 / 100.0);
        assert!((low - (0.5 - Z / 20.0)).abs() < 1e-12 && (high - (0.5 + Z / 20.0)).abs() < 1e-12);
    }
}
