//! Gathers a locator's file, and calibrates each region as it is added.

use super::{
    CleanCorpus, Prediction,
    calibrate::{self, COVERAGE, COVERAGE_WITH_INFERRED_AUTHORS, quantile},
    domain::WordFrequencies,
    extent::{STEPS_PER_DEGREE, bounds_around, bounds_of_all, shared_bounds},
};
use crate::{
    Bounds, Gazetteer, HeldOutError, LatLon, Method, ModelInfo, Result, Settings,
    format::{HEADER_LEN, ModelFile, Sections, Table},
    locate::{
        answer::Guess,
        radius::Radius,
        sections::{StoredCalibration, StoredRegion},
    },
    sort::SortCompact,
};

/// A fiftieth of this already gives nearly all the accuracy, and more would only cost memory.
const DEFAULT_MAX_SIZE: usize = 64_000_000;
/// The header and the sections about the whole model fit in this, and so do a region's small sections.
pub(super) const SMALL_SECTIONS_BYTES: usize = HEADER_LEN + 480;
/// The domain filter takes at most this share of a region's budget, and at most these bytes, so that it
/// stays in a processor's cache.
const WORDS_SHARE: usize = 32;
const MAX_WORDS_BYTES: usize = 1 << 16;
/// Among several regions, the least default limit on the error. Without it, a region that is hardly more
/// than a point would place nothing.
const LEAST_LIMIT_KM: f64 = 1.0;

/// One region's tables, and its held-out predictions.
pub(crate) struct TrainedRegion {
    pub tables: Sections,
    pub terms: usize,
    /// The best answer for a post of which nothing is known.
    pub constant: Guess,
    pub predictions: Vec<Prediction>,
}

/// The bytes that one region may take.
#[derive(Clone, Copy)]
pub(crate) struct ByteBudget {
    pub tables: usize,
    pub words: usize,
}

pub(super) struct LocatorFile {
    pub settings: Settings,
    pub sections: Sections,
    /// What the default limit on size does not count.
    places_bytes: usize,
    pub terms: usize,
    /// Those of all the calibrated regions, whose weights stand for all their posts.
    pub predictions: Vec<Prediction>,
    /// Of each region so far.
    pub constants: Vec<Guess>,
    boxes: Vec<Bounds>,
}

impl LocatorFile {
    pub fn new(settings: Settings, places: Sections) -> Self {
        Self {
            settings,
            places_bytes: places.bytes(),
            sections: places,
            terms: 0,
            predictions: Vec::new(),
            constants: Vec::new(),
            boxes: Vec::new(),
        }
    }

    /// `share` of the bytes that are still free.
    pub fn budget(&self, share: f64) -> ByteBudget {
        let usual = if self.settings.method == Method::Adaptive {
            DEFAULT_MAX_SIZE + self.places_bytes
        } else {
            usize::MAX
        };
        let free = self
            .settings
            .max_size
            .unwrap_or(usual)
            .saturating_sub(self.sections.bytes() + SMALL_SECTIONS_BYTES);
        let bytes = ((free as f64 * share) as usize).min(free).saturating_sub(SMALL_SECTIONS_BYTES);
        let words = (bytes / WORDS_SHARE).min(MAX_WORDS_BYTES);
        ByteBudget { tables: bytes - words, words }
    }

    /// Among several regions, `misrouted` is the share of sure posts that are sent to the wrong one.
    pub fn add_region(
        &mut self,
        posts: &CleanCorpus,
        learned: TrainedRegion,
        words: WordFrequencies<'_>,
        misrouted: Option<f64>,
    ) {
        let TrainedRegion { tables, terms, constant, mut predictions } = learned;
        let max_error_km =
            constant.default_max_error_km().max(misrouted.map_or(0.0, |_| LEAST_LIMIT_KM));
        // A post in the wrong region is a miss, which the others must make up for.
        let coverage = coverage(posts) / (1.0 - misrouted.unwrap_or(0.0));
        let calibrated = calibrate::radius(&predictions, max_error_km, coverage);
        let words = words.calibrated(&predictions);
        let bounds = shared_bounds(posts, 0..posts.len(), STEPS_PER_DEGREE);
        self.boxes.push(bounds);
        self.sections.push(&StoredRegion {
            bounds,
            posts: posts.len() as u64,
            authors: posts.authors() as u64,
            max_error_km,
            levels: calibrated.is_some().then(|| calibrate::levels(&mut predictions)),
            domain: words.map(|slots| Table(slots)),
        });
        if calibrated.is_some() {
            self.predictions.append(&mut predictions);
        }
        self.sections.push(&StoredCalibration {
            constant: constant.location,
            constant_error_km: constant.expected_error_km,
            radius: calibrated.unwrap_or_else(|| whole_region(posts, constant.location)),
        });
        self.sections.append(tables);
        self.terms += terms;
        self.constants.push(constant);
    }

    pub fn finish(
        mut self,
        posts: Option<&CleanCorpus>,
        gazetteer: Option<&Gazetteer>,
        has_world: bool,
    ) -> Result<ModelFile> {
        let bounds = self.settings.bounds;
        let of_places = gazetteer.iter().flat_map(|places| places.positions());
        let of_places = of_places.filter(|&at| bounds.is_none_or(|bounds| bounds.contains(at)));
        let boxes = self.boxes.iter().copied().chain(bounds_around(of_places));
        let region = bounds_of_all(boxes).filter(|_| !has_world);
        let mut info = ModelInfo::without_posts(self.settings, region.unwrap_or(Bounds::GLOBE));
        if let Some(posts) = posts {
            info = ModelInfo {
                posts: posts.len() as u64,
                authors: posts.authors() as u64,
                authors_inferred: posts.authors_inferred,
                dropped: posts.dropped,
                terms: self.terms as u64,
                held_out: (!self.predictions.is_empty())
                    .then(|| held_out(&mut self.predictions, self.constants[0])),
                ..info
            };
        }
        info.encode(self.sections)
    }
}

pub(super) fn coverage(posts: &CleanCorpus) -> f64 {
    if posts.authors_inferred { COVERAGE_WITH_INFERRED_AUTHORS } else { COVERAGE }
}

/// A radius that reaches from any post to any other. It is a power of two, so that it does not tell how
/// far off the furthest post was.
pub(super) fn whole_region(posts: &CleanCorpus, middle: LatLon) -> Radius {
    let distances = (0..posts.len()).map(|post| posts.location(post).distance_km(middle));
    Radius::WholeRegion { km: 2.0 * distances.fold(0.0, f64::max).log2().ceil().exp2() }
}

fn held_out(predictions: &mut [Prediction], constant: Guess) -> HeldOutError {
    predictions.sort_compact_by(|a, b| a.error_km.total_cmp(&b.error_km));
    let total: f64 = predictions.iter().map(|prediction| prediction.weight).sum();
    let mean = |error: &dyn Fn(&Prediction) -> f64| {
        predictions.iter().map(|prediction| prediction.weight * error(prediction)).sum::<f64>()
            / total
    };
    HeldOutError {
        mean_km: mean(&|prediction| prediction.error_km),
        median_km: quantile(predictions, 0.5).error_km,
        constant_mean_km: mean(&|prediction| prediction.truth.distance_km(constant.location)),
    }
}
