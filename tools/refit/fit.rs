//! Maximum likelihood, by projected gradient descent.

use geolect::refit::{Example, FEATURES, Features, Weights};

/// Of the normal prior around each feature's expected weight.
const PRIOR_PRECISION: f64 = 1.0;
/// The calibration's prior is the plain softmax.
const PLAIN_CALIBRATION: [f64; 3] = [0.0, 1.0, 0.0];
const CALIBRATION_PRECISION: f64 = 4.0;

const STEPS: usize = 400;
const FIRST_STEP: f64 = 0.3;

/// Gold lists favour names that have a translation, which most names on a map do not. So each
/// name is learnt again without its right answers, with this weight.
const WITHHELD_WEIGHT: f64 = 0.3;

pub fn fit(gold: Vec<Example>) -> Weights {
    let withhold = |example: &Example| {
        let mut example = example.clone();
        example.candidates.retain(|choice| !choice.is_right);
        (example, WITHHELD_WEIGHT)
    };
    let mut examples: Vec<_> =
        gold.iter().filter(|example| example.is_answerable).map(withhold).collect();
    examples.extend(gold.into_iter().map(|example| (example, 1.0)));
    let examples = &examples;
    let features = fit_features(examples);
    let plain = Weights { features, calibration: PLAIN_CALIBRATION };
    Weights { calibration: fit_calibration(examples, &plain), ..plain }
}

/// The scores of an example's candidates, and that of none.
pub fn scores(example: &Example, weights: &Weights) -> (Vec<f64>, f64) {
    let scores = example.candidates.iter().map(|choice| weights.score(&choice.features));
    (scores.collect(), weights.score(&example.none))
}

/// The first place of the highest score.
pub fn best(scores: &[f64]) -> Option<usize> {
    (0..scores.len()).min_by(|&a, &b| scores[b].total_cmp(&scores[a]))
}

/// Raises the softmax's probability of all the right answers together.
fn fit_features(examples: &[(Example, f64)]) -> Features {
    let as_features = |weights: &[f64]| Features(std::array::from_fn(|at| weights[at] as f32));
    let centres: Vec<f64> = FEATURES.iter().map(|&(_, prior)| prior.into()).collect();
    // "None" must be free to match the scale of the other scores.
    let precisions: Vec<f64> = FEATURES
        .iter()
        .map(|&(name, _)| if name == "None" { 0.0 } else { PRIOR_PRECISION })
        .collect();
    as_features(&descend(&centres, &precisions, &centres, |weights, gradient| {
        let weights = as_features(weights);
        for (example, weight) in examples {
            let none_is_right = example.candidates.iter().all(|choice| !choice.is_right);
            let choices =
                example.candidates.iter().map(|choice| (&choice.features, choice.is_right));
            let answers: Vec<_> = choices
                .chain([(&example.none, none_is_right)])
                .map(|(features, is_right)| (features, is_right, weights.dot(features).exp()))
                .collect();
            let total: f64 = answers.iter().map(|answer| answer.2).sum();
            let right: f64 = answers.iter().filter(|answer| answer.1).map(|answer| answer.2).sum();
            for (features, is_right, odds) in answers {
                let error = weight * (odds / total - if is_right { odds / right } else { 0.0 });
                gradient.iter_mut().zip(features.0).for_each(|(g, x)| *g += error * f64::from(x));
            }
        }
    }))
}

/// A logistic regression of whether the best candidate is right.
fn fit_calibration(examples: &[(Example, f64)], weights: &Weights) -> [f64; 3] {
    let outcome = |(example, weight): &(Example, f64)| {
        let (scores, none) = scores(example, weights);
        let best = best(&scores)?;
        Some((
            Weights::margins(&scores, none).nth(best)?,
            example.candidates[best].is_right,
            *weight,
        ))
    };
    let outcomes: Vec<_> = examples.iter().filter_map(outcome).collect();
    let (precisions, signs) = ([CALIBRATION_PRECISION; 3], [0.0, 1.0, 1.0]);
    let fitted = descend(&PLAIN_CALIBRATION, &precisions, &signs, |weights, gradient| {
        for (margins, is_right, weight) in &outcomes {
            let log_odds: f64 = margins.iter().zip(weights).map(|(x, w)| x * w).sum();
            let error = weight * (1.0 / (1.0 + (-log_odds).exp()) - f64::from(*is_right));
            gradient.iter_mut().zip(margins).for_each(|(g, x)| *g += error * x);
        }
    });
    std::array::from_fn(|at| fitted[at])
}

/// Adam (Kingma and Ba, 2015) with a shrinking step, from the priors' centres. A weight that
/// crosses to the wrong side of its sign is put back at 0.
fn descend(
    centres: &[f64],
    precisions: &[f64],
    signs: &[f64],
    add_gradient: impl Fn(&[f64], &mut [f64]),
) -> Vec<f64> {
    let mut weights = centres.to_vec();
    let mut moments = vec![(0.0, 0.0); weights.len()];
    for step in 0..STEPS {
        let mut gradient: Vec<f64> =
            (0..weights.len()).map(|at| precisions[at] * (weights[at] - centres[at])).collect();
        add_gradient(&weights, &mut gradient);
        let rate = FIRST_STEP * (1.0 - step as f64 / STEPS as f64);
        for (at, (mean, square)) in moments.iter_mut().enumerate() {
            *mean = 0.9 * *mean + 0.1 * gradient[at];
            *square = 0.95 * *square + 0.05 * gradient[at] * gradient[at];
            let moved = weights[at] - rate * *mean / (square.sqrt() + 1e-9);
            weights[at] = if moved * signs[at] < 0.0 { 0.0 } else { moved };
        }
    }
    weights
}
