//! Fits the weights that training starts from. It is public only for `tools/start_weights.rs`, and may
//! change in any release.

use super::{Corpus, Trainer, Weights, adaptive::Gate};
use crate::{GridModel, Result, learn::Network, locate::mixture::INPUTS};

/// Weights for the gate and the mixer.
pub struct Start(Weights);

impl Start {
    /// Weights that have seen no post.
    pub fn untrained() -> Self {
        Self(Weights { gate: Gate::untrained(), mixer: Network::random(INPUTS, 0) })
    }

    /// Trains from these weights.
    pub fn train(&self, mut trainer: Trainer<'_>, corpus: Corpus) -> Result<GridModel> {
        Ok(trainer.train_from(corpus, &self.0)?.0)
    }

    /// Trains from these weights, and moves them by `share` of the way to where that led: one step of
    /// Reptile (Nichol, Achiam and Schulman, 2018).
    pub fn learn(&mut self, mut trainer: Trainer<'_>, corpus: Corpus, share: f32) -> Result<()> {
        let Some(fitted) = trainer.train_from(corpus, &self.0)?.1 else { return Ok(()) };
        let towards = |(own, fitted): (f32, f32)| own + share * (fitted - own);
        let mixer = self.0.mixer.weights().zip(fitted.mixer.weights()).map(towards);
        self.0.mixer = Network::from_weights(INPUTS, mixer.collect())?;
        for (own, fitted) in self.0.gate.parameters.iter_mut().zip(fitted.gate.parameters) {
            own.0 = std::array::from_fn(|lane| towards((own.0[lane], fitted.0[lane])));
        }
        Ok(())
    }

    /// As `data/start_weights.txt` holds them, in thousandths.
    pub fn to_text(&self) -> String {
        let line = |block: &crate::lanes::Block| {
            block.0.map(|weight| ((1000.0 * weight).round() as i32).to_string()).join(" ") + "\n"
        };
        self.0.gate.parameters.iter().map(line).collect::<String>() + "\n" + &self.0.mixer.to_text()
    }
}
