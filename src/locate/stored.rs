//! A locator's payload: what both methods store, and then the method's own tables.

use super::{
    HeldOutError, ModelInfo, Settings,
    clean::Cleaned,
    estimate::Guess,
    radius::{Trial, quantile},
};
use crate::{
    Bounds, LatLon, ModelKind, Result,
    format::{
        HEADER_LEN, ModelFile, Sections,
        wire::{self, Radius},
    },
    sort::SortCompact,
    text::Rules,
};

/// The header, and all the sections but the method's, fit in this.
pub(crate) const MAX_OVERHEAD_BYTES: usize = HEADER_LEN + 500;

/// What a method's training comes to.
pub(crate) struct Learned {
    pub method: Sections,
    pub terms: usize,
    /// The best answer for a post of which nothing is known.
    pub constant: Guess,
    pub trials: Vec<Trial>,
}

pub(crate) fn encode(posts: &Cleaned, settings: &Settings, learned: Learned) -> Result<ModelFile> {
    let Learned { method, terms, constant, mut trials } = learned;
    let region = region(posts)?;
    let radius =
        Radius::calibrate(&trials, constant.default_max_error_km(), posts.authors_inferred)
            .unwrap_or_else(|| {
                let farthest = (0..posts.len())
                    .map(|post| posts.location(post).distance_km(constant.location))
                    .fold(0.0, f64::max);
                Radius::whole_region(farthest)
            });
    let held_out = matches!(radius, Radius::Calibrated(_)).then(|| {
        trials.sort_compact_by(|a, b| a.error_km.total_cmp(&b.error_km));
        let total: f64 = trials.iter().map(|trial| trial.weight).sum();
        let mean = |error: &dyn Fn(&Trial) -> f64| {
            trials.iter().map(|trial| trial.weight * error(trial)).sum::<f64>() / total
        };
        HeldOutError {
            mean_km: mean(&|trial| trial.error_km),
            median_km: quantile(&trials, 0.5).error_km,
            constant_mean_km: mean(&|trial| trial.truth.distance_km(constant.location)),
        }
    });
    let info = ModelInfo {
        settings: *settings,
        region,
        posts: posts.len() as u64,
        authors: posts.authors() as u64,
        authors_inferred: posts.authors_inferred,
        dropped: posts.dropped,
        terms: terms as u64,
        held_out,
    };
    let mut sections = Sections::of(&wire::TextRules(Rules::CURRENT as u16));
    sections.push(&wire::Training::from(&info));
    sections.push(&wire::Calibration {
        constant: constant.location,
        constant_error_km: constant.expected_error_km,
        radius,
    });
    sections.append(method);
    ModelFile::encode(ModelKind::Locator, sections)
}

/// Rounded outward, since each exact edge would be half of some post's position.
fn region(posts: &Cleaned) -> Result<Bounds> {
    let corners = (0..posts.len()).map(|post| posts.location(post)).flat_map(|position| {
        [f64::floor, f64::ceil].map(|round| {
            LatLon::wrapped(
                round(position.lat() * 100.0) / 100.0,
                round(position.lon() * 100.0) / 100.0,
            )
        })
    });
    Bounds::around(corners).ok_or_else(|| crate::Error::TooLittleData("no usable posts".to_owned()))
}
