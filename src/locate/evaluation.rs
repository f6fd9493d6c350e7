//! Measures a model's errors on posts whose positions are known.

use std::borrow::Borrow;

use serde::Serialize;

use super::{
    Estimate, Post, Status, Unplaced, answer::Limits, locator::Locator,
    name_evidence::NameEvidence, posterior::posterior,
};
use crate::{Error, LatLon, Result, sort::SortCompact};

/// The distances that Doran et al. report.
const PAPER_DISTANCES_KM: [f64; 3] = [1.0, 2.0, 4.0];
const REGION_LEVEL: f64 = 0.9;

/// How well a model locates posts whose positions are known.
#[derive(Clone, Debug, Serialize)]
pub struct Evaluation {
    outcomes: Vec<Outcome>,
    all: ErrorDistribution,
    placed: Option<ErrorDistribution>,
    constant: ErrorDistribution,
}

/// What became of one post in an [`Evaluation`].
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Outcome {
    /// Where the post was written.
    pub truth: LatLon,
    /// The default answer, or else the best guess, however uncertain. It is `None` if the model knows none
    /// of the post's terms.
    pub estimate: Option<Estimate>,
    /// The answer under a limit on the error, which may differ where the default is a named place.
    #[serde(skip)]
    pub(super) under_limit: Option<Estimate>,
    /// What becomes of the post by default.
    pub status: Status,
    /// Whether that is to be placed.
    pub placed: bool,
    /// The distance to the truth from the estimate or, without one, from the constant guess.
    pub error_km: f64,
    /// Whether the posterior's 90% region holds the truth.
    pub in_region: bool,
    /// Whether the truth lies outside the model's region, where no answer could reach it.
    pub is_outside: bool,
}

impl Outcome {
    fn new(locator: &Locator, post: &Post, constant_guess: LatLon) -> Self {
        let (terms, truth) = (&locator.read(&post.text), post.location);
        let decide = |may_be_elsewhere| {
            let mut names = NameEvidence::with_region_shares();
            (locator.decide(terms, may_be_elsewhere, &mut names), names)
        };
        let (mut decision, mut names) = decide(true);
        let by_default = decision.and_then(|it| it.within(Limits::default()));
        // A post from elsewhere is refused before it is located, but its best guess counts here.
        if matches!(decision, Err(Unplaced::Elsewhere(_))) {
            (decision, names) = decide(false);
        }
        let (under_limit, region) = decision.ok().map(|it| (it.estimate, it.region)).unzip();
        let estimate = by_default.ok().or(under_limit);
        let (posterior, info) = (posterior(locator, terms, region.flatten(), names), &locator.info);
        let is_inside = (info.regions.is_empty() && info.region.contains(truth))
            || info.regions.iter().any(|region| region.bounds.contains(truth))
            || locator.cells().all.cell_at(truth).is_some();
        Self {
            status: Status::of(&by_default),
            truth,
            estimate,
            under_limit,
            placed: by_default.is_ok(),
            error_km: estimate.map_or(constant_guess, |it| it.location).distance_km(truth),
            in_region: posterior.region_contains(REGION_LEVEL, truth),
            is_outside: !is_inside,
        }
    }

    /// Whether the estimate's radius holds the truth, if there is an estimate.
    pub fn in_radius(&self) -> Option<bool> {
        self.estimate.map(|estimate| self.error_km <= estimate.radius_km)
    }
}

impl Evaluation {
    pub(super) fn new(
        locator: &Locator,
        posts: impl IntoIterator<Item = impl Borrow<Post>>,
    ) -> Result<Self> {
        let posts = posts.into_iter().filter(|post| !post.borrow().location.is_null_island());
        let constant_guess = locator.constant_guess();
        let outcomes: Vec<_> =
            posts.map(|post| Outcome::new(locator, post.borrow(), constant_guess)).collect();
        let all = ErrorDistribution::new(outcomes.iter().map(|post| post.error_km));
        let constant = outcomes.iter().map(|post| post.truth.distance_km(constant_guess));
        let (all, constant) = all.zip(ErrorDistribution::new(constant)).ok_or_else(|| {
            Error::TooLittleData("there is no post with a position to evaluate on".into())
        })?;
        let placed = outcomes.iter().filter(|post| post.placed).map(|post| post.error_km);
        Ok(Self { all, placed: ErrorDistribution::new(placed), constant, outcomes })
    }

    /// Each post that has a position, in the order given.
    pub fn outcomes(&self) -> &[Outcome] {
        &self.outcomes
    }

    /// The errors of all posts. One with no known term is scored at the constant guess.
    pub fn all(&self) -> &ErrorDistribution {
        &self.all
    }

    /// The errors of the posts that are placed by default, if any is.
    pub fn placed(&self) -> Option<&ErrorDistribution> {
        self.placed.as_ref()
    }

    /// The errors of always answering with the model's constant guess: the figure to beat.
    pub fn constant(&self) -> &ErrorDistribution {
        &self.constant
    }

    /// The number of posts that lie outside the model's region. They count in every figure.
    pub fn outside(&self) -> usize {
        self.outcomes.iter().filter(|post| post.is_outside).count()
    }

    /// The share of posts that are placed by default.
    pub fn share_placed(&self) -> f64 {
        share(self.outcomes.iter().map(|post| post.placed)).unwrap_or_default()
    }

    /// Of the posts with an estimate, the share whose radius holds the truth. It should be near 0.9.
    pub fn radius_coverage(&self) -> Option<f64> {
        share(self.outcomes.iter().filter_map(Outcome::in_radius))
    }

    /// The same, among the posts that are placed by default.
    pub fn placed_radius_coverage(&self) -> Option<f64> {
        share(self.outcomes.iter().filter(|post| post.placed).filter_map(Outcome::in_radius))
    }

    /// The share of all posts whose 90% region holds the truth.
    pub fn region_coverage(&self) -> f64 {
        share(self.outcomes.iter().map(|post| post.in_region)).unwrap_or_default()
    }

    /// The distances to report shares within, in order: 1, 2 and 4 km, and round numbers near a
    /// tenth, a third and the whole of the constant guess's mean error.
    pub fn distances_km(&self) -> Vec<f64> {
        let fitted = [0.1, 0.3, 1.0].map(|part| round_number(part * self.constant.mean_km()));
        let mut distances = [PAPER_DISTANCES_KM, fitted].concat();
        distances.sort_compact_by(f64::total_cmp);
        distances.dedup();
        distances
    }
}

fn share(predictions: impl Iterator<Item = bool>) -> Option<f64> {
    let (hits, all) =
        predictions.fold((0, 0), |(hits, all), hit| (hits + u64::from(hit), all + 1u64));
    (all > 0).then(|| hits as f64 / all as f64)
}

/// The nearest of 10, 20, 50, 100, 200... metres, on a log scale.
fn round_number(km: f64) -> f64 {
    let series =
        (1..=7).flat_map(|power| [1.0, 2.0, 5.0].map(|digit| digit * 10f64.powi(power) / 1e3));
    let apart = |round: &f64| (round / km).ln().abs();
    series.min_by(|a, b| apart(a).total_cmp(&apart(b))).unwrap_or(km)
}

/// The distances from some posts' estimates to their true positions. There is at least one.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct ErrorDistribution {
    sorted_km: Vec<f64>,
}

impl ErrorDistribution {
    /// Of any errors of your own choosing, or `None` if there are none.
    pub fn new(errors_km: impl IntoIterator<Item = f64>) -> Option<Self> {
        let mut sorted_km: Vec<f64> = errors_km.into_iter().collect();
        sorted_km.sort_compact_by(f64::total_cmp);
        (!sorted_km.is_empty()).then_some(Self { sorted_km })
    }

    /// Each post's error, smallest first.
    pub fn sorted_km(&self) -> &[f64] {
        &self.sorted_km
    }

    /// The number of posts.
    pub fn posts(&self) -> usize {
        self.sorted_km.len()
    }

    /// The mean error.
    pub fn mean_km(&self) -> f64 {
        self.sorted_km.iter().sum::<f64>() / self.posts() as f64
    }

    /// The median error.
    pub fn median_km(&self) -> f64 {
        self.quantile_km(0.5)
    }

    /// The error that `share` of the posts are within, interpolated between the nearest two. A
    /// share outside 0 to 1 gives the smallest or the largest error.
    pub fn quantile_km(&self, share: f64) -> f64 {
        let rank = share.clamp(0.0, 1.0) * (self.posts() - 1) as f64;
        let (below, above) = (self.sorted_km[rank as usize], self.sorted_km[rank.ceil() as usize]);
        below + (above - below) * rank.fract()
    }

    /// The share of the posts whose error is at most `km`.
    pub fn share_within(&self, km: f64) -> f64 {
        self.sorted_km.partition_point(|&error| error <= km) as f64 / self.posts() as f64
    }
}
