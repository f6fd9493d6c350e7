//! Split conformal prediction on posts whose authors the model had not seen: the radius, and the
//! levels of credible regions.

use super::CleanCorpus;
use crate::{
    LatLon, Surface,
    geo::Levels,
    locate::{
        answer::Guess,
        radius::{Band, Radius},
    },
    sort::SortCompact,
};

pub(super) const COVERAGE: f64 = 0.9;
/// Leaving out an inferred author leaves in that person's other posts, so the predictions are too easy.
/// On tweets, aiming at 90% then held 85% of new authors' posts.
pub(super) const COVERAGE_WITH_INFERRED_AUTHORS: f64 = 0.93;
/// Errors are a larger multiple of the expected one for the surest posts, so each band of expected
/// error has its own multiple. The edges are shares of the posts; the narrow bands come first since
/// most posts are not placed at all.
const BAND_EDGES: [f64; 4] = [0.1, 0.25, 0.5, 0.75];
/// With fewer held-out predictions there are two bands: the posts that are placed by default, and the rest.
const MIN_PREDICTIONS_FOR_BANDS: usize = 2000;
/// With fewer authors, a calibrated radius held as little as a third of new authors' posts.
pub(super) const MIN_AUTHORS: usize = 10;
/// The conformal quantile is right on average over corpora, but a user has one corpus. So it is
/// raised by this many standard errors: 1.5 points for 100 authors, and 0.5 for 900.
const STANDARD_ERRORS: f64 = 0.5;

/// Beyond this, the allowances would reach the few wild errors, which no useful radius holds.
const MAX_QUANTILE: f64 = 0.97;
/// The radius is at least this many expected errors. Nine tenths of an even disc lie within 1.42 mean
/// distances of its centre, and any other spread needs more. Calibration finds less only where a small
/// chance of a far place swells the expected error, which may not happen in the finished model.
const LEAST_MULTIPLE: f64 = 1.5;

/// The answer for a post whose author was left out of training.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Prediction {
    pub post: usize,
    pub expected_error_km: f64,
    pub error_km: f64,
    /// The share of the posterior that a credible region takes before it reaches the truth.
    pub share_ahead: f64,
    pub truth: LatLon,
    pub author: u32,
    /// How much the post counts, so that one prolific author does not set the radius.
    pub weight: f64,
}

impl Prediction {
    pub fn new(
        posts: &CleanCorpus,
        (post, weight): (usize, f64),
        guess: Guess,
        posterior: &Surface,
    ) -> Self {
        let truth = posts.location(post);
        Self {
            post,
            expected_error_km: guess.expected_error_km,
            error_km: guess.location.distance_km(truth),
            share_ahead: posterior.share_ahead_of(truth),
            truth,
            author: posts.author(post),
            weight,
        }
    }
}

/// A radius that holds the share `coverage` of the held-out predictions. Posts are placed by default up to an
/// expected error of `placed_km`. `None` if the held-out predictions have too few authors.
pub(super) fn radius(predictions: &[Prediction], placed_km: f64, coverage: f64) -> Option<Radius> {
    let mut predictions = predictions.to_vec();
    if weight_by_author(&mut predictions).len() < MIN_AUTHORS {
        return None;
    }
    let overall_km = conformal(&mut predictions, coverage, |prediction| prediction.error_km).0;
    predictions.sort_compact_by(|a, b| a.expected_error_km.total_cmp(&b.expected_error_km));
    let mut limits = vec![placed_km];
    if predictions.len() >= MIN_PREDICTIONS_FOR_BANDS {
        limits = BAND_EDGES
            .iter()
            .map(|&share| quantile(&predictions, share).expected_error_km)
            .collect();
        limits.dedup();
    }
    let mut rest = &mut predictions[..];
    let bands = limits.into_iter().chain([f64::MAX]).map(|up_to_km| {
        let len = rest.partition_point(|prediction| prediction.expected_error_km <= up_to_km);
        let band = rest.split_off_mut(..len).unwrap_or_default();
        let (multiple, is_sure) = conformal(band, coverage, |prediction| {
            prediction.error_km / prediction.expected_error_km.max(1e-6)
        });
        Band {
            up_to_km,
            multiple: multiple.max(LEAST_MULTIPLE),
            least_km: if is_sure { 0.0 } else { overall_km },
        }
    });
    Some(Radius::Calibrated(bands.collect()))
}

/// There must be one prediction or more.
pub(super) fn levels(predictions: &mut [Prediction]) -> Levels {
    let authors = effective_authors(predictions);
    predictions.sort_compact_by(|a, b| a.share_ahead.total_cmp(&b.share_ahead));
    Levels(
        Levels::NOMINAL
            .map(|level| quantile(predictions, level * (1.0 + 1.0 / authors)).share_ahead),
    )
}

/// The conformal quantile of `score`, and whether there were enough held-out predictions for it to exist.
fn conformal(
    predictions: &mut [Prediction],
    coverage: f64,
    score: fn(&Prediction) -> f64,
) -> (f64, bool) {
    if predictions.is_empty() {
        return (0.0, false);
    }
    let authors = effective_authors(predictions);
    predictions.sort_compact_by(|a, b| score(a).total_cmp(&score(b)));
    let margin = STANDARD_ERRORS * (COVERAGE * (1.0 - COVERAGE) / authors).sqrt();
    (
        score(quantile(predictions, (coverage * (1.0 + 1.0 / authors) + margin).min(MAX_QUANTILE))),
        COVERAGE * (1.0 + 1.0 / authors) <= 1.0,
    )
}

/// One author's posts are not independent, so the size of a sample is Kish's effective number of authors.
fn effective_authors(predictions: &mut [Prediction]) -> f64 {
    let weights = weight_by_author(predictions);
    weights.iter().sum::<f64>().powi(2) / weights.iter().map(|weight| weight * weight).sum::<f64>()
}

fn weight_by_author(predictions: &mut [Prediction]) -> Vec<f64> {
    predictions.sort_compact_by_key(|prediction| prediction.author);
    let by_author = predictions.chunk_by(|a, b| a.author == b.author);
    by_author.map(|posts| posts.iter().map(|prediction| prediction.weight).sum()).collect()
}

/// The first of `sorted` by which `share` of the weight has passed. There must be one prediction or more.
pub(super) fn quantile(sorted: &[Prediction], share: f64) -> &Prediction {
    &sorted[weighted_rank(sorted.iter().map(|prediction| prediction.weight), share)]
}

/// The first place by which `share` of the weights' sum has passed, or else the last.
pub(super) fn weighted_rank(
    weights: impl ExactSizeIterator<Item = f64> + Clone,
    share: f64,
) -> usize {
    let (last, mut left) = (weights.len() - 1, share * weights.clone().sum::<f64>());
    let reached = weights.into_iter().position(|weight| {
        left -= weight;
        left <= 0.0
    });
    reached.unwrap_or(last)
}
