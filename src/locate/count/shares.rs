//! A census summed over areas, with intervals.
//!
//! A share's variance is the sum of three. The model may put posts in the wrong region or cell, by as
//! much as held-out authors showed. Where an area cuts a cell, it is not known on which side its posts
//! are. And the posts that were heard stand for those that were not.

use std::f64::consts::PI;

use super::{Census, census::Part, sighting::Spot};
use crate::{
    Area, EARTH_RADIUS_KM, PlaceKind,
    geo::{Footprint, SamplePoints},
    lanes::LANES,
    locate::region::Scorer,
};

/// Nine tenths of a normal distribution lie within this many standard deviations.
const Z: f64 = 1.645;
/// No posts calibrate a count by names alone. About a fifth of such answers are the wrong place.
const DOUBT_OF_NAMES: f64 = 0.03;
const DOUBT_OF_ONE_NAME: f64 = 0.25;
/// A place is wholly in the area that holds its middle, if that has this share of its own size. So a
/// town on a coast counts for its district, though a disc of its size lies partly in the sea.
const COMPARABLE_SIZE: f64 = 0.25;

/// The posts of a [`Census`] in each of some areas.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Counts {
    /// One for each area, in order. Where areas overlap, a post counts in each.
    pub areas: Vec<Share>,
    /// What falls in none.
    pub outside: Share,
}

/// The estimated part of a set of posts that is from one area.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Share {
    /// The number of posts, which is seldom whole.
    pub posts: f64,
    /// That, as a fraction of [`Census::posts`].
    pub share: f64,
    /// The true share is from here to `high` nine times in ten, for posts like the training posts.
    pub low: f64,
    /// The upper end of that interval.
    pub high: f64,
}

impl Census {
    /// The share of the posts that is from each area.
    pub fn count(&self, areas: &[Area]) -> Counts {
        let scorers = self.model.0.regions.iter().map(|region| &region.scorer);
        let mut footprints: Vec<_> = scorers.flat_map(Scorer::footprints).collect();
        footprints.extend(self.footprints_of_spots(areas));
        let (mut dots, sums) = (SamplePoints::new(&footprints), Sums::new(self));
        let areas = areas.iter().map(|area| sums.share(&dots.shares_in(area))).collect();
        Counts { areas, outside: sums.share(&dots.shares_left()) }
    }

    fn footprints_of_spots(&self, areas: &[Area]) -> Vec<Footprint> {
        let disc = |spot: usize, radius_km| Footprint::Disc {
            centre: self.spots[spot].place.location,
            radius_km,
        };
        let mut discs: Vec<_> =
            (0..self.spots.len()).map(|spot| disc(spot, self.spots[spot].extent_km)).collect();
        let mut middles = SamplePoints::with(&discs, 1);
        for area in areas.iter().filter(|_| !self.spots.is_empty()) {
            let widest_km = (area.area_km2() / (COMPARABLE_SIZE * PI)).sqrt();
            for (spot, _) in middles.shares_in(area) {
                let Spot { place, extent_km, .. } = self.spots[spot];
                // Chile's extent follows its length, so its own outline is far smaller than its disc.
                let may_be_thin = matches!(place.kind, PlaceKind::Country | PlaceKind::Region);
                if extent_km <= widest_km
                    || (may_be_thin && extent_km <= area.reach_km(place.location))
                {
                    discs[spot] = disc(spot, 0.0);
                }
            }
        }
        discs
    }
}

impl Scorer {
    fn footprints(&self) -> impl Iterator<Item = Footprint> {
        self.cells().iter().map(move |cell| {
            let spread = match self {
                Self::Adaptive(table) => {
                    table.geometry.points[cell.index() / LANES].spread.0[cell.index() % LANES]
                }
                Self::Bigram(_) => 0.0,
            };
            let spread_km = f64::from(spread).sqrt() * EARTH_RADIUS_KM;
            Footprint::of_cell(cell, self.cells().as_grid(), spread_km)
        })
    }
}

/// The parts of a census in the order of their footprints: the regions, and then the spots as one.
struct Sums<'a> {
    census: &'a Census,
    spots: Part,
    informative: f64,
}

impl<'a> Sums<'a> {
    fn new(census: &'a Census) -> Self {
        let named: f64 = census.spots.iter().map(|spot| spot.posts).sum();
        let spots = Part {
            shares: census.spots.iter().map(|spot| spot.posts / named).collect(),
            doubt: DOUBT_OF_NAMES + DOUBT_OF_ONE_NAME / named.max(1.0),
            ..Part::default()
        };
        Self { census, spots, informative: census.informative() }
    }

    /// `inside` has the footprints that reach into an area, in order, each with its share there.
    fn share(&self, mut inside: &[(usize, f64)]) -> Share {
        let Self { census, informative, .. } = *self;
        let (posts, heard) = (census.posts as f64, census.heard as f64 / informative);
        let weights = census.root.shares.iter().map(|share| share * heard).chain([1.0 - heard]);
        let (mut first, mut share, mut variance, mut of_regions) = (0, 0.0, 0.0, Vec::new());
        for (part, weight) in census.regions.iter().chain([&self.spots]).zip(weights) {
            let end = first + part.shares.len();
            let own = inside.split_off(..inside.partition_point(|&(shape, _)| shape < end));
            let own = own.unwrap_or_default().iter().map(|&(shape, cut)| (shape - first, cut));
            let (mean, misplaced) = part.sum(own.clone());
            // Half of a cell may hold from a tenth to nine tenths of its posts, and a few may be anywhere.
            let uncut = own.map(|(cell, cut)| {
                let unsure = weight * part.shares[cell] * cut * (1.0 - cut);
                unsure * unsure + unsure / posts
            });
            variance += weight * weight * misplaced + uncut.sum::<f64>();
            share += weight * mean;
            of_regions.push(mean);
            first = end;
        }
        let of_regions = of_regions.into_iter().take(census.regions.len()).enumerate();
        variance += heard * heard * census.root.sum(of_regions).1;

        let used = informative - census.heard as f64 + census.sampled as f64;
        let share = share.clamp(0.0, 1.0);
        let binomial = share * (1.0 - share);
        variance += binomial * (1.0 / used - 1.0 / posts);
        let (low, high) =
            interval(share, if binomial > 1e-9 { variance / binomial } else { 1.0 / used });
        Share { posts: share * posts, share, low, high }
    }
}

impl Part {
    /// The sum of the shares, each times its weight from 0 to 1, and that sum's variance. With weights of
    /// 0 and 1 alone, the variance is the doubt times s(1 − s).
    fn sum(&self, weights: impl Iterator<Item = (usize, f64)>) -> (f64, f64) {
        let (mut mean, mut square) = (0.0, 0.0);
        for (cell, weight) in weights {
            mean += self.shares[cell] * weight;
            square += self.shares[cell] * weight * weight;
        }
        (mean, self.doubt * (square - mean * mean).max(0.0))
    }
}

/// The ends of the interval around `share`, if a share s has the variance s(1 − s) × `doubt`.
///
/// Wilson's (1927) takes that variance at each end, and so has a width at 0. But it never reaches 0 from
/// above, where an area with no posts is given a few of the others'. Wald's takes it at `share`, and does.
/// Each end is the further of the two.
fn interval(share: f64, doubt: f64) -> (f64, f64) {
    let width = Z * Z * doubt.max(0.0);
    let wald = (width * share * (1.0 - share)).sqrt();
    let wilson = |side: f64| (share + width / 2.0 + side * wald.hypot(width / 2.0)) / (1.0 + width);
    (wilson(-1.0).min(share - wald).max(0.0), wilson(1.0).max(share + wald).min(1.0))
}
