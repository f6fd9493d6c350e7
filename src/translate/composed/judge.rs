//! A softmax over a name's spellings and "none of these", fitted to each map.
//!
//! With scores s = w · x, P(spelling) = exp(s) / Σ exp(s). The weights maximise the likelihood of
//! the known translations, each proposed for without its own pair, under a normal prior.

use std::ops::{Index, IndexMut};

macro_rules! features {
    ($($(#[$doc:meta])* $name:ident $prior:literal,)*) => {
        #[derive(Clone, Copy)]
        pub enum Feature { $($(#[$doc])* $name,)* }

        /// The weights that a map with few pairs keeps. They are the rounded means of those fitted
        /// to twelve maps in eight languages.
        const PRIOR: &[f32] = &[$($prior,)*];
    };
}

features! {
    /// The rules' probability by the name's suffixes, its logarithm, and that by its prefixes.
    Suffix 0.7,
    LogSuffix 0.6,
    Prefix 0.8,
    /// The logarithm of the probability that the stem is read so, times `Suffix`.
    Reading 0.9,
    /// The share of the stem that is known phrases.
    Reused -0.1,
    /// Its share of the first speller's beam, and of the second's.
    Learnt 0.6,
    LogLearnt 0.4,
    Respelt 0.3,
    LogRespelt 0.2,
    /// The geometric mean of `Suffix` and `Learnt`.
    Agreement -0.5,
    /// `Learnt`, times how familiar the name is, and times its unseen symbols.
    LearntFit 0.2,
    LearntUnseen -0.2,
    /// The share of its letters that are in words of known translations, and in English words.
    KnownWords 0.9,
    EnglishWords 0.4,
    /// For the rules' best spelling and the first speller's: how much more often than usual that
    /// one is right nearby, and for names with the same symbols.
    RulesNearby 1.8,
    LearntNearby 1.5,
    RulesBySymbols 1.0,
    LearntBySymbols 1.2,

    /// The rest score "none of these".
    None 2.4,
    NoneByLength 1.0,
    NoneByWords 0.5,
    NoneByFit -0.4,
    NoneByUnseen 0.1,
}

const COUNT: usize = PRIOR.len();
/// One over the prior's variance. The bias is left freer, since maps differ most in it.
const PRECISION: f32 = 3.0;
const BIAS_PRECISION: f32 = 0.3;
/// The names that a map lacks are less like those that it has than those are like each other. This
/// much is added to the score of none, which takes about 0.08 off a middling confidence.
const STRANGENESS: f32 = 0.35;
const STEPS: usize = 8;
/// No weight moves further in one step, which keeps Newton's method from overshooting.
const LONGEST_STEP: f32 = 1.0;

#[derive(Clone, Copy)]
pub struct Features([f32; COUNT]);

impl Features {
    pub fn with(values: &[(Feature, f32)]) -> Self {
        let mut features = Self([0.0; COUNT]);
        values.iter().for_each(|&(feature, value)| features[feature] = value);
        features
    }
}

impl Index<Feature> for Features {
    type Output = f32;

    fn index(&self, feature: Feature) -> &f32 {
        &self.0[feature as usize]
    }
}

impl IndexMut<Feature> for Features {
    fn index_mut(&mut self, feature: Feature) -> &mut f32 {
        &mut self.0[feature as usize]
    }
}

/// The answers for a known pair, and which of them is right.
pub struct Trial {
    pub answers: Vec<Features>,
    pub right: usize,
}

pub struct Judge([f32; COUNT]);

impl Judge {
    /// By Newton's method. For a trial, the loss has the gradient E[x] - x(right) and the Hessian
    /// Cov[x], both under the softmax.
    pub fn fit(trials: &[Trial]) -> Self {
        let mut judge = Self(std::array::from_fn(|at| PRIOR[at]));
        for _ in 0..STEPS {
            // Each row is one of the Hessian, and then that weight's gradient.
            let mut system = [[0.0; COUNT + 1]; COUNT];
            for (at, row) in system.iter_mut().enumerate() {
                row[at] = if at == Feature::None as usize { BIAS_PRECISION } else { PRECISION };
                row[COUNT] = row[at] * (judge.0[at] - PRIOR[at]);
            }
            for Trial { answers, right } in trials {
                let probabilities = judge.probabilities(answers);
                let weighed = || answers.iter().zip(&probabilities);
                let mean: [f32; COUNT] =
                    std::array::from_fn(|at| weighed().map(|(x, p)| p * x.0[at]).sum());
                for (features, probability) in weighed() {
                    let offset: [f32; COUNT] = std::array::from_fn(|at| features.0[at] - mean[at]);
                    for (row, own) in system.iter_mut().zip(offset) {
                        row.iter_mut()
                            .zip(offset)
                            .for_each(|(sum, other)| *sum += probability * own * other);
                    }
                }
                (0..COUNT).for_each(|at| system[at][COUNT] += mean[at] - answers[*right].0[at]);
            }
            let step = solve(system);
            let scale = step.iter().fold(LONGEST_STEP, |most, x| most.max(x.abs())) / LONGEST_STEP;
            judge.0.iter_mut().zip(step).for_each(|(weight, step)| *weight -= step / scale);
        }
        judge.0[Feature::None as usize] += STRANGENESS;
        judge
    }

    pub fn probabilities(&self, answers: &[Features]) -> Vec<f32> {
        let score = |features: &Features| features.0.iter().zip(self.0).map(|(x, w)| x * w).sum();
        let mut odds: Vec<f32> = answers.iter().map(score).collect();
        let top = odds.iter().copied().fold(f32::MIN, f32::max);
        odds.iter_mut().for_each(|score| *score = (*score - top).exp());
        let total: f32 = odds.iter().sum();
        odds.iter_mut().for_each(|odds| *odds /= total);
        odds
    }
}

/// Gauss-Jordan elimination. The prior makes the matrix positive definite, so no pivot is zero.
fn solve(mut system: [[f32; COUNT + 1]; COUNT]) -> [f32; COUNT] {
    for pivot in 0..COUNT {
        let row = system[pivot].map(|value| value / system[pivot][pivot]);
        for other in &mut system {
            let factor = other[pivot];
            other.iter_mut().zip(row).for_each(|(value, own)| *value -= factor * own);
        }
        system[pivot] = row;
    }
    system.map(|row| row[COUNT])
}
