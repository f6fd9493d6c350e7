//! A choice among options, one of which may be "none of these": a conditional logit (McFadden, 1974).

/// Odds past e⁴⁰ are certainty, and sums of them stay finite.
const MAX_SCORE: f32 = 40.0;

/// Turns the options' scores into probabilities, and returns that of "none", whose score is `none`.
#[inline]
pub(crate) fn softmax<T>(options: &mut [T], score: impl Fn(&mut T) -> &mut f32, none: f32) -> f32 {
    let mut total = 1.0;
    for option in options.iter_mut().map(&score) {
        *option = (*option - none).clamp(-MAX_SCORE, MAX_SCORE).exp();
        total += *option;
    }
    options.iter_mut().map(score).for_each(|option| *option /= total);
    total.recip()
}

#[inline]
pub(crate) fn logistic(score: f32) -> f32 {
    1.0 / (1.0 + (-score).exp())
}

/// The log odds of a probability, within about ±7.
#[inline]
pub(crate) fn logit(probability: f32) -> f32 {
    const LEAST: f32 = 1e-3;
    ((probability + LEAST) / (1.0 - probability + LEAST).max(LEAST)).ln()
}

/// Examples of a choice, to fit its weights to.
#[derive(Clone, Default)]
pub struct Choices<F> {
    /// Each option's features, and whether it is a right one.
    options: Vec<(F, bool)>,
    /// Where each example's options end, and its weight.
    examples: Vec<(usize, f32)>,
}

impl<F: super::Features> Choices<F> {
    /// Adds an example. "None" has the features `none`, and is right if no option is.
    pub fn push(&mut self, options: impl IntoIterator<Item = (F, bool)>, none: F, weight: f32) {
        let start = self.options.len();
        self.options.extend(options);
        if self.options.len() > start {
            self.options.push((none, self.options[start..].iter().all(|option| !option.1)));
            self.examples.push((self.options.len(), weight));
        }
    }

    /// Adds all of `other`'s examples, with their weights multiplied by `scale`.
    #[cfg(feature = "maintenance")]
    pub fn extend(&mut self, other: &Self, scale: f32) {
        let moved = |&(end, weight): &(usize, f32)| (self.options.len() + end, scale * weight);
        self.examples.extend(other.examples.iter().map(moved));
        self.options.extend(&other.options);
    }

    /// The number of examples.
    #[allow(clippy::len_without_is_empty)]
    #[cfg(feature = "maintenance")]
    pub fn len(&self) -> usize {
        self.examples.len()
    }

    /// The share of the examples whose likeliest option is a right one.
    #[cfg(feature = "maintenance")]
    pub fn share_right(&self, weights: &F) -> f64 {
        let mut start = 0;
        let is_right = |&&(end, _): &&(usize, f32)| {
            let options = self.options[std::mem::replace(&mut start, end)..end].iter();
            options
                .max_by(|a, b| a.0.dot(weights).total_cmp(&b.0.dot(weights)))
                .is_some_and(|it| it.1)
        };
        self.examples.iter().filter(is_right).count() as f64 / self.len() as f64
    }

    /// The probability of each example's likeliest option other than "none", and whether that is right.
    #[cfg(feature = "maintenance")]
    pub fn best_options(&self, weights: &F) -> impl Iterator<Item = (f32, bool)> + use<'_, F> {
        let (weights, mut start) = (*weights, 0);
        self.examples.iter().filter_map(move |&(end, _)| {
            let (none, options) =
                self.options[std::mem::replace(&mut start, end)..end].split_last()?;
            let mut scored: Vec<_> = options.iter().map(|it| (it.0.dot(&weights), it.1)).collect();
            softmax(&mut scored, |option| &mut option.0, none.0.dot(&weights));
            scored.into_iter().max_by(|a, b| a.0.total_cmp(&b.0))
        })
    }

    /// The weights under which the right options are likeliest, less `penalty` times half their squares.
    #[cfg(feature = "maintenance")]
    pub fn fit(&self, penalty: f64) -> F {
        let precisions = F::from_values(&vec![penalty as f32; F::NAMES.len()]);
        self.fit_near(&F::default(), &precisions, 25)
    }

    /// The likeliest weights under a normal prior with these means and precisions. It takes `steps` Newton
    /// steps, with the curvature that would hold if each example had one right option.
    pub fn fit_near(&self, means: &F, precisions: &F, steps: usize) -> F {
        const LONGEST_STEP: f64 = 2.0;
        let (means, precisions) = (means.values(), precisions.values());
        let mut weights = means.as_ref().to_vec();
        for _ in 0..steps {
            let (mut slope, mut curvature) = self.derivatives(&F::from_values(&weights));
            for (at, (mean, &precision)) in
                means.as_ref().iter().zip(precisions.as_ref()).enumerate()
            {
                slope[at] += f64::from(precision) * f64::from(weights[at] - mean);
                curvature[at][at] += f64::from(precision);
            }
            let step = solve(curvature, slope);
            let scale =
                LONGEST_STEP / step.iter().fold(LONGEST_STEP, |most, step| step.abs().max(most));
            weights
                .iter_mut()
                .zip(step)
                .for_each(|(weight, step)| *weight -= (scale * step) as f32);
        }
        F::from_values(&weights)
    }

    /// The gradient of minus the log likelihood, and the covariance of the features under the model.
    fn derivatives(&self, weights: &F) -> (Vec<f64>, Vec<Vec<f64>>) {
        let len = F::NAMES.len();
        let (mut slope, mut curvature, mut start) = (vec![0.0; len], vec![vec![0.0; len]; len], 0);
        for &(end, weight) in &self.examples {
            let options = &self.options[std::mem::replace(&mut start, end)..end];
            let mut shares: Vec<f32> = options.iter().map(|option| option.0.dot(weights)).collect();
            let none = shares.pop().unwrap_or_default();
            let none = softmax(&mut shares, |share| share, none);
            shares.push(none);
            let right: f32 = shares.iter().zip(options).filter(|it| it.1.1).map(|it| it.0).sum();
            let mut mean = vec![0.0; len];
            for ((features, is_right), &share) in options.iter().zip(&shares) {
                let excess = weight * (share - super::flag(*is_right) * share / right);
                for (at, &value) in features.values().as_ref().iter().enumerate() {
                    mean[at] += share * value;
                    slope[at] += f64::from(excess * value);
                }
            }
            for ((features, _), &share) in options.iter().zip(&shares).filter(|it| *it.1 > 1e-5) {
                let apart: Vec<f32> =
                    features.values().as_ref().iter().zip(&mean).map(|(a, b)| a - b).collect();
                for (row, &own) in curvature.iter_mut().zip(&apart) {
                    row.iter_mut()
                        .zip(&apart)
                        .for_each(|(sum, other)| *sum += f64::from(weight * share * own * other));
                }
            }
        }
        (slope, curvature)
    }
}

/// Solves `matrix × x = target` for a positive definite matrix, by Gauss-Jordan elimination.
fn solve(mut matrix: Vec<Vec<f64>>, mut target: Vec<f64>) -> Vec<f64> {
    for pivot in 0..target.len() {
        let (pivot_row, pivot_target) = (matrix[pivot].clone(), target[pivot]);
        for (_, (row, target)) in
            matrix.iter_mut().zip(&mut target).enumerate().filter(|it| it.0 != pivot)
        {
            let factor = row[pivot] / pivot_row[pivot];
            row.iter_mut().zip(&pivot_row).for_each(|(own, other)| *own -= factor * other);
            *target -= factor * pivot_target;
        }
    }
    target.iter().enumerate().map(|(at, target)| target / matrix[at][at]).collect()
}
