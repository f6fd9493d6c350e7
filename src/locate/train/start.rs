//! The weights that fitting starts from. They were learned on other regions, so that a small corpus
//! need not teach what all corpora have in common.

use super::adaptive::TermWeighting;
#[cfg(feature = "maintenance")]
use crate::{Corpus, GridModel, Result, Trainer, random::Random};
use crate::{lanes::Block, learn::set_weights, locate::mixture::MixerNetwork};

/// Weights for the term weighting and the mixer.
#[derive(Clone)]
pub struct StartWeights {
    pub(super) weighting: TermWeighting,
    pub(super) mixer: MixerNetwork,
}

impl StartWeights {
    /// What `tools/start_weights.rs` fitted.
    pub(super) fn built_in() -> Self {
        let mut weights = Self { weighting: TermWeighting::ZERO, mixer: MixerNetwork::ZERO };
        let numbers = include_str!("../../../data/start_weights.txt").split_ascii_whitespace();
        let thousandths = numbers.filter_map(|number| number.parse::<i16>().ok());
        let is_whole =
            set_weights(weights.blocks_mut(), thousandths.map(|it| f32::from(it) / 1000.0));
        assert!(is_whole, "data/start_weights.txt has a number for each weight");
        weights
    }

    fn blocks_mut(&mut self) -> impl Iterator<Item = &mut Block> {
        self.weighting.blocks_mut().chain(self.mixer.blocks_mut())
    }

    /// Weights that have seen no post.
    #[cfg(feature = "maintenance")]
    pub fn untrained() -> Self {
        let (mut mixer, mut random) = (MixerNetwork::ZERO, Random::new(0));
        mixer.blocks_mut().for_each(|it| it.0.fill_with(|| 0.3 * (random.fraction() as f32 - 0.5)));
        Self { weighting: TermWeighting::untrained(), mixer }
    }

    /// Trains from these weights, and then moves them by `share` of the way to where that led: one step
    /// of Reptile (Nichol, Achiam and Schulman, 2018).
    ///
    /// # Errors
    /// As [`Trainer::train`].
    #[cfg(feature = "maintenance")]
    pub fn train(
        &mut self,
        mut trainer: Trainer<'_>,
        corpus: Corpus,
        share: f32,
    ) -> Result<GridModel> {
        let (model, mut fitted) = trainer.train_from(corpus, self)?;
        for (own, fitted) in self.blocks_mut().zip(fitted.iter_mut().flat_map(Self::blocks_mut)) {
            own.0 =
                std::array::from_fn(|lane| own.0[lane] + share * (fitted.0[lane] - own.0[lane]));
        }
        Ok(model)
    }

    /// The weights in thousandths, as `data/start_weights.txt` has them.
    #[cfg(feature = "maintenance")]
    pub fn into_text(mut self) -> String {
        let thousandths = |weight: f32| ((1000.0 * weight).round() as i32).to_string();
        self.blocks_mut().map(|block| block.0.map(thousandths).join(" ") + "\n").collect()
    }
}
