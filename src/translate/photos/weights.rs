use std::sync::LazyLock;

use super::features::{FEATURES, Features};

/// Written by `tools/refit`. A line is a name and a number.
const FITTED: &str = include_str!("../../../data/weights.txt");
pub(super) const CALIBRATION: [&str; 3] =
    ["CalibrationBias", "CalibrationOverOthers", "CalibrationOverNone"];

/// Further ahead of none than this, in nats, only the other candidates leave any doubt.
const CLEAR_OF_NONE: f64 = 4.0;

/// What the ranker has learnt.
#[derive(Clone, Debug)]
pub struct Weights {
    /// One for each feature, in order.
    pub features: Features,
    /// One for each of [`Self::margins`].
    pub calibration: [f64; 3],
}

impl Weights {
    /// The weights that geolect ships with.
    pub fn fitted() -> Self {
        static PARSED: LazyLock<Weights> = LazyLock::new(|| {
            let value = |name: &str| {
                let mut lines = FITTED.lines().filter_map(|line| line.split_once(' '));
                lines
                    .find(|line| line.0 == name)
                    .and_then(|line| line.1.parse().ok())
                    .expect("the table has every weight, as a test shows")
            };
            let features = Features(std::array::from_fn(|at| value(FEATURES[at].0) as f32));
            Weights { features, calibration: CALIBRATION.map(value) }
        });
        PARSED.clone()
    }

    /// The score of a candidate, or of none.
    pub fn score(&self, features: &Features) -> f64 {
        self.features.dot(features)
    }

    /// For each candidate: 1, its log odds against all other answers, and its log odds against none.
    pub fn margins(scores: &[f64], none: f64) -> impl Iterator<Item = [f64; 3]> {
        let top = scores.iter().copied().fold(none, f64::max);
        let total: f64 = scores.iter().chain([&none]).map(|score| (score - top).exp()).sum();
        scores.iter().map(move |score| {
            let others = (total - (score - top).exp()).max(f64::EPSILON);
            [1.0, score - top - others.ln(), (score - none).min(CLEAR_OF_NONE)]
        })
    }

    /// The softmax alone is too modest, since a place often has several right names that share
    /// its probability. A logistic function of the margins corrects that.
    pub fn confidences(&self, scores: &[f64], none: f64) -> impl Iterator<Item = f64> {
        Self::margins(scores, none).map(|margins| {
            let log_odds: f64 = margins.iter().zip(self.calibration).map(|(a, b)| a * b).sum();
            1.0 / (1.0 + (-log_odds).exp())
        })
    }
}

#[cfg(test)]
mod tests {
    use super::{CALIBRATION, FEATURES, FITTED};

    #[test]
    fn the_table_has_a_weight_for_each_feature_and_for_nothing_else() {
        let listed: Vec<&str> = FITTED.lines().filter_map(|line| line.split(' ').next()).collect();
        let known: Vec<&str> =
            FEATURES.iter().map(|feature| feature.0).chain(CALIBRATION).collect();
        assert_eq!(listed, known);
    }
}
