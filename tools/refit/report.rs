//! The figures, on standard error.

use geolect::{
    Target,
    refit::{Example, Weights},
};

use crate::fit;

/// A left-out name, and how it was answered.
pub struct Outcome {
    example: Example,
    best: Option<usize>,
    confidence: f64,
}

impl Outcome {
    pub fn new(example: Example, weights: &Weights) -> Self {
        let (scores, none) = fit::scores(&example, weights);
        let best = fit::best(&scores);
        let confidence = best.and_then(|at| weights.confidences(&scores, none).nth(at));
        Self { example, best, confidence: confidence.unwrap_or(0.0) }
    }

    fn is_right(&self) -> bool {
        self.best.is_some_and(|at| self.example.candidates[at].is_right)
    }

    fn is_answered(&self) -> bool {
        self.confidence >= Target::DEFAULT_MIN_CONFIDENCE
    }

    pub fn print_if_missed(&self) {
        let Example { name, is_answerable, candidates, .. } = &self.example;
        if let Some(best) =
            self.best.filter(|_| !self.is_right() && (*is_answerable || self.is_answered()))
        {
            let right: Vec<&str> =
                candidates.iter().filter(|c| c.is_right).map(|c| c.text.as_str()).collect();
            eprintln!("{name}: {} ({:.2}), not {right:?}", candidates[best].text, self.confidence);
        }
    }
}

fn count(outcomes: &[Outcome], test: impl Fn(&Outcome) -> bool) -> f64 {
    outcomes.iter().filter(|outcome| test(outcome)).count() as f64
}

pub fn print_heading() {
    eprintln!("left out          names   top-1  precision  recall  Brier");
}

pub fn print_row(name: &str, outcomes: &[Outcome]) {
    let answerable = count(outcomes, |outcome| outcome.example.is_answerable);
    let right = count(outcomes, |outcome| outcome.is_right() && outcome.is_answered());
    let squared_error =
        |outcome: &Outcome| (outcome.confidence - f64::from(outcome.is_right())).powi(2);
    eprintln!(
        "{name:17}{:6}{:8.3}{:11.3}{:8.3}{:7.3}",
        outcomes.len(),
        count(outcomes, Outcome::is_right) / answerable,
        right / count(outcomes, Outcome::is_answered).max(1.0),
        right / answerable,
        outcomes.iter().map(squared_error).sum::<f64>() / outcomes.len() as f64,
    );
}

pub fn print_calibration(outcomes: &[Outcome]) {
    eprintln!("\nconfidence  names  right");
    for fifth in 0..5u8 {
        let is_within = |outcome: &Outcome| ((outcome.confidence * 5.0) as u8).min(4) == fifth;
        let names = count(outcomes, is_within);
        let right = count(outcomes, |outcome| is_within(outcome) && outcome.is_right());
        let from = f64::from(fifth) / 5.0;
        eprintln!("{from:.1} to {:.1}{names:7}{:7.2}", from + 0.2, right / names.max(1.0));
    }
}
