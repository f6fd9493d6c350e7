use serde::Serialize;

use super::{ErrorDistribution, Estimate, Evaluation, GridModel, Status};
use crate::sort::SortCompact;

const MOST_GROUPS: usize = 10;
/// With fewer posts, chance alone moves a group's coverage by more than 4 points.
const LEAST_IN_GROUP: usize = 50;

/// The posts of an [`Evaluation`] that have a known term, surest first. It tells how the error
/// falls when fewer are placed, and whether the radius and the expected error mean what they say.
#[derive(Clone, Debug)]
pub struct Selection {
    posts: Vec<Guessed>,
    all_posts: usize,
}

#[derive(Clone, Copy, Debug)]
struct Guessed {
    estimate: Estimate,
    status: Status,
    error_km: f64,
    default_error_km: f64,
    constant_error_km: f64,
}

/// The posts that some limit on the expected error places.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Cut {
    /// Their share of all posts.
    pub share: f64,
    /// Their errors.
    pub errors: ErrorDistribution,
    /// The errors of the constant guess, for the same posts.
    pub constant: ErrorDistribution,
}

/// Posts with like expected errors: what the model said of them, and what was true.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct CalibrationGroup {
    /// How many there are.
    pub posts: usize,
    /// Their mean radius.
    pub radius_km: f64,
    /// The share whose radius holds the truth, which should be near 0.9.
    pub coverage: f64,
    /// Their mean expected error.
    pub expected_error_km: f64,
    /// Their mean error, which should be near the expected one.
    pub error_km: f64,
}

impl Selection {
    /// `evaluation` is one of `model`.
    pub fn new(model: &GridModel, evaluation: &Evaluation) -> Self {
        let guessed = evaluation.outcomes().iter().filter_map(|post| {
            let constant_error_km = post.truth.distance_km(model.constant_guess());
            let estimate = post.under_limit?;
            Some(Guessed {
                estimate,
                status: post.status,
                error_km: estimate.location.distance_km(post.truth),
                default_error_km: post.error_km,
                constant_error_km,
            })
        });
        let mut posts: Vec<_> = guessed.collect();
        posts.sort_compact_by(|a, b| {
            a.estimate.expected_error_km.total_cmp(&b.estimate.expected_error_km)
        });
        Self { posts, all_posts: evaluation.outcomes().len() }
    }

    /// The posts that [`GridModel::locate_within`] places under a limit on the expected error, or under the
    /// default limits with `None`, if there are any.
    pub fn cut(&self, max_error_km: impl Into<Option<f64>>) -> Option<Cut> {
        let max_error_km = max_error_km.into();
        let is_placed = |post: &&Guessed| match (max_error_km, post.status) {
            (None, status) => status == Status::Ok,
            (Some(f64::INFINITY), _) => true,
            (_, Status::Elsewhere) => false,
            // Only its confidence keeps an answer that rests on a place from being placed by default.
            (_, Status::TooUncertain) if post.estimate.place.is_some() => false,
            (Some(km), _) => post.estimate.expected_error_km <= km,
        };
        let placed: Vec<_> = self.posts.iter().filter(is_placed).collect();
        let error_km =
            |post: &&Guessed| max_error_km.map_or(post.default_error_km, |_| post.error_km);
        Some(Cut {
            share: placed.len() as f64 / self.all_posts as f64,
            errors: ErrorDistribution::new(placed.iter().map(error_km))?,
            constant: ErrorDistribution::new(placed.iter().map(|post| post.constant_error_km))?,
        })
    }

    /// The limit that places this share of the posts with a known term.
    pub fn limit_km(&self, share: f64) -> f64 {
        let rank = (share * self.posts.len() as f64).ceil() as usize;
        self.posts.get(rank.saturating_sub(1)).map_or(0.0, |post| post.estimate.expected_error_km)
    }

    /// Up to ten groups of nearly one size, surest first. Without posts there is none.
    pub fn calibration(&self) -> Vec<CalibrationGroup> {
        let posts = self.posts.len();
        let groups = (posts / LEAST_IN_GROUP).clamp(1, MOST_GROUPS).min(posts);
        let start = |group: usize| group * posts / groups;
        (0..groups).map(|group| means(&self.posts[start(group)..start(group + 1)])).collect()
    }
}

fn means(posts: &[Guessed]) -> CalibrationGroup {
    let mean =
        |value: fn(&Guessed) -> f64| posts.iter().map(value).sum::<f64>() / posts.len() as f64;
    CalibrationGroup {
        posts: posts.len(),
        radius_km: mean(|post| post.estimate.radius_km),
        coverage: mean(|post| f64::from(post.error_km <= post.estimate.radius_km)),
        expected_error_km: mean(|post| post.estimate.expected_error_km),
        error_km: mean(|post| post.error_km),
    }
}
