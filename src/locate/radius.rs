//! Turns an expected error into a radius that holds the truth nine times in ten, by split conformal
//! prediction on posts whose authors the model had not seen.

use super::estimate::{Estimate, Guess};
use crate::{
    FormatError, LatLon,
    format::{
        require,
        wire::{Band, Radius},
    },
    geo::EARTH_RADIUS_KM,
    sort::SortCompact,
};

const COVERAGE: f64 = 0.9;
/// Leaving out an inferred author leaves in that person's other posts, so the trials are too easy.
/// On tweets, aiming at 90% then held 85% of strangers' posts.
const COVERAGE_WITH_INFERRED_AUTHORS: f64 = 0.93;
/// Errors are a larger multiple of the expected one for the surest posts, so each band of expected
/// error has its own multiple. The edges are shares of the posts; the narrow bands come first since
/// most posts are not placed at all.
const BAND_EDGES: [f64; 4] = [0.1, 0.25, 0.5, 0.75];
/// With fewer trials there are two bands: the posts that are placed by default, and the rest.
const MIN_TRIALS_FOR_BANDS: usize = 2000;
/// With fewer authors, a calibrated radius held as little as a third of strangers' posts.
const MIN_AUTHORS: usize = 10;
const HALF_THE_GLOBE_KM: f64 = std::f64::consts::PI * EARTH_RADIUS_KM;

/// The answer for a post whose author was left out of training.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Trial {
    pub expected_error_km: f64,
    pub error_km: f64,
    pub truth: LatLon,
    pub author: u32,
    /// How much the post counts, so that one prolific author does not set the radius.
    pub weight: f64,
}

impl Trial {
    pub fn new(guess: Guess, truth: LatLon, author: u32, weight: f64) -> Self {
        Self {
            expected_error_km: guess.expected_error_km,
            error_km: guess.location.distance_km(truth),
            truth,
            author,
            weight,
        }
    }
}

impl Radius {
    /// For a region whose posts are all within `farthest_km` of one point.
    pub fn whole_region(farthest_km: f64) -> Self {
        Self::WholeRegion { km: 2.0 * farthest_km }
    }

    /// Posts are placed by default up to an expected error of `placed_km`. `None` if the trials have
    /// too few authors.
    pub fn calibrate(trials: &[Trial], placed_km: f64, authors_inferred: bool) -> Option<Self> {
        let coverage = if authors_inferred { COVERAGE_WITH_INFERRED_AUTHORS } else { COVERAGE };
        let mut trials = trials.to_vec();
        if weight_by_author(&mut trials).len() < MIN_AUTHORS {
            return None;
        }
        let overall_km = conformal(&mut trials, coverage, |trial| trial.error_km).0;
        trials.sort_compact_by(|a, b| a.expected_error_km.total_cmp(&b.expected_error_km));
        let mut limits = vec![placed_km];
        if trials.len() >= MIN_TRIALS_FOR_BANDS {
            limits = BAND_EDGES
                .iter()
                .map(|&share| quantile(&trials, share).expected_error_km)
                .collect();
            limits.dedup();
        }
        let mut rest = &mut trials[..];
        let bands = limits.into_iter().chain([f64::MAX]).map(|up_to_km| {
            let len = rest.partition_point(|trial| trial.expected_error_km <= up_to_km);
            let band = rest.split_off_mut(..len).unwrap_or_default();
            let (multiple, is_sure) = conformal(band, coverage, |trial| {
                trial.error_km / trial.expected_error_km.max(1e-6)
            });
            // A multiple below 1 would only fit trials that had no far-off alternative.
            Band {
                up_to_km,
                multiple: multiple.max(1.0),
                least_km: if is_sure { 0.0 } else { overall_km },
            }
        });
        Some(Self::Calibrated(bands.collect()))
    }

    pub fn validate(&self) -> Result<(), FormatError> {
        let is_size = |value: f64| value.is_finite() && value >= 0.0;
        let valid = match self {
            Self::Calibrated(bands) => {
                (1..=BAND_EDGES.len() + 1).contains(&bands.len())
                    && bands.iter().all(|band| is_size(band.multiple) && is_size(band.least_km))
            }
            Self::WholeRegion { km } => is_size(*km),
        };
        require(valid, "its radius table is invalid")
    }

    #[inline]
    pub fn estimate(&self, Guess { location, expected_error_km }: Guess) -> Estimate {
        let radius_km = match self {
            Self::Calibrated(bands) => {
                let below = bands.iter().filter(|band| band.up_to_km < expected_error_km).count();
                let band = bands[below.min(bands.len() - 1)];
                (band.multiple * expected_error_km).max(band.least_km)
            }
            Self::WholeRegion { km } => *km,
        };
        Estimate { location, expected_error_km, radius_km: radius_km.min(HALF_THE_GLOBE_KM) }
    }
}

/// The conformal quantile of `score`, and whether there were enough trials for it to exist. One author's
/// posts are not independent, so the allowance for a finite sample counts authors, by Kish's effective number.
fn conformal(trials: &mut [Trial], coverage: f64, score: fn(&Trial) -> f64) -> (f64, bool) {
    if trials.is_empty() {
        return (0.0, false);
    }
    let weights = weight_by_author(trials);
    let authors = weights.iter().sum::<f64>().powi(2)
        / weights.iter().map(|weight| weight * weight).sum::<f64>();
    trials.sort_compact_by(|a, b| score(a).total_cmp(&score(b)));
    (
        score(quantile(trials, coverage * (1.0 + 1.0 / authors))),
        COVERAGE * (1.0 + 1.0 / authors) <= 1.0,
    )
}

fn weight_by_author(trials: &mut [Trial]) -> Vec<f64> {
    trials.sort_compact_by_key(|trial| trial.author);
    let by_author = trials.chunk_by(|a, b| a.author == b.author);
    by_author.map(|posts| posts.iter().map(|trial| trial.weight).sum()).collect()
}

/// The first of `sorted` by which `share` of the weight has passed. There must be one trial or more.
pub(crate) fn quantile(sorted: &[Trial], share: f64) -> &Trial {
    let mut left = share * sorted.iter().map(|trial| trial.weight).sum::<f64>();
    let reached = sorted.iter().find(|trial| {
        left -= trial.weight;
        left <= 0.0
    });
    reached.unwrap_or(&sorted[sorted.len() - 1])
}
