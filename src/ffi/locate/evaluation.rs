//! Measuring a locator on posts whose positions are known.

use crate::{ErrorDistribution, Evaluation, ffi::*};

/// The distances from some posts' estimates to their true positions. It belongs to the record that
/// points to it, and is immutable, so threads may share it.
pub struct geolect_distances(pub(in crate::ffi) ErrorDistribution);

/// What became of one post in an evaluation.
#[repr(C)]
pub struct geolect_outcome {
    /// Where the post was written.
    pub truth: geolect_lat_lon,
    /// The best guess, however uncertain. It is NaN if the model knows none of the post's terms.
    pub estimate: geolect_estimate,
    /// The distance to the truth from the estimate or, without one, from the constant guess.
    pub error_km: f64,
    /// Whether the model places the post by default.
    pub placed: bool,
    /// Whether the posterior's 90% region holds the truth.
    pub in_region: bool,
}

/// How well a model locates posts whose positions are known. A record, which you free with
/// `geolect_evaluation_free`.
#[repr(C)]
pub struct geolect_evaluation {
    /// Private.
    storage: Box<geolect_storage>,
    /// Each post in order, less those at exactly 0,0, which stands for a missing position.
    pub outcomes: *const geolect_outcome,
    /// The number of `outcomes`.
    pub outcome_count: usize,
    /// The errors of all posts. One with no known term is scored at the constant guess.
    pub all: *const geolect_distances,
    /// The errors of the posts that are placed by default, or NULL if none is.
    pub placed: *const geolect_distances,
    /// The errors of always answering with the constant guess: the figure to beat.
    pub constant: *const geolect_distances,
    /// The share of posts that are placed by default.
    pub share_placed: f64,
    /// Of the posts with an estimate, the share whose radius holds the truth, or NaN. It should be
    /// near 0.9.
    pub radius_coverage: f64,
    /// The same, among the posts that are placed by default.
    pub placed_radius_coverage: f64,
    /// The share of all posts whose 90% region holds the truth.
    pub region_coverage: f64,
    /// Round distances that suit the region, for `geolect_distances_share_within`.
    pub thresholds_km: *const f64,
    /// The number of `thresholds_km`.
    pub threshold_count: usize,
    /// The number of posts that lie outside the model's region. They count in every figure.
    pub outside: usize,
}

impl From<Evaluation> for geolect_evaluation {
    fn from(evaluation: Evaluation) -> Self {
        let mut storage = Box::<geolect_storage>::default();
        let (outcomes, outcome_count) =
            storage.list(evaluation.outcomes(), |_, post| geolect_outcome {
                truth: post.truth.into(),
                estimate: post.estimate.map(Into::into).unwrap_or_default(),
                error_km: post.error_km,
                placed: post.placed,
                in_region: post.in_region,
            });
        let (thresholds_km, threshold_count) = storage.list(evaluation.distances_km(), |_, km| km);
        let [all, placed, constant] =
            [Some(evaluation.all()), evaluation.placed(), Some(evaluation.constant())]
                .map(|errors| storage.one(errors.cloned().map(geolect_distances)));
        Self {
            storage,
            outcomes,
            outcome_count,
            all,
            placed,
            constant,
            share_placed: evaluation.share_placed(),
            radius_coverage: evaluation.radius_coverage().unwrap_or(f64::NAN),
            placed_radius_coverage: evaluation.placed_radius_coverage().unwrap_or(f64::NAN),
            region_coverage: evaluation.region_coverage(),
            thresholds_km,
            threshold_count,
            outside: evaluation.outside(),
        }
    }
}

exports!(
    /// Each post's error, smallest first. They live as long as `errors`. Unless `count` is NULL, it gets
    /// their number.
    fn geolect_distances_sorted_km(
        errors: Option<&geolect_distances>,
        count: Option<&mut usize>,
    ) -> *const f64 {
        lend(errors.map(|errors| errors.0.sorted_km()), count)
    }

    /// The mean error.
    fn geolect_distances_mean_km(errors: Option<&geolect_distances>) -> f64 {
        errors.map_or(f64::NAN, |errors| errors.0.mean_km())
    }

    /// The error that `share` of the posts are within: the median for 0.5.
    fn geolect_distances_quantile_km(errors: Option<&geolect_distances>, share: f64) -> f64 {
        errors.map_or(f64::NAN, |errors| errors.0.quantile_km(share))
    }

    /// The share of the posts whose error is at most `km`.
    fn geolect_distances_share_within(errors: Option<&geolect_distances>, km: f64) -> f64 {
        errors.filter(|_| !km.is_nan()).map_or(f64::NAN, |errors| errors.0.share_within(km))
    }

    /// Measures a model on posts. For a fair figure, their authors should be new to it.
    unsafe fn geolect_grid_model_evaluate(
        model: &geolect_grid_model,
        posts: [geolect_post<'_>; count],
    ) -> Created<geolect_evaluation> {
        Ok(model.model.evaluate(each(posts, "posts", geolect_post::get)?)?.into())
    }

    /// Frees an evaluation, with its outcomes and distances.
    fn geolect_evaluation_free(evaluation: Box<geolect_evaluation>);
);
