//! The weights that fitting starts from. They were learned on other regions, so that a small corpus
//! need not teach what all corpora have in common.

use super::adaptive::Gate;
use crate::{learn::Network, locate::mixture::INPUTS};

#[derive(Clone)]
pub(crate) struct Weights {
    pub gate: Gate,
    pub mixer: Network,
}

impl Default for Weights {
    /// What `tools/start_weights.rs` fitted.
    fn default() -> Self {
        let (gate, mixer) =
            include_str!("../../../data/start_weights.txt").split_once("\n\n").unwrap_or_default();
        Self {
            gate: Gate::from_text(gate).expect("the gate's weights have the right size"),
            mixer: Network::from_text(INPUTS, mixer)
                .expect("the mixer's weights have the right size"),
        }
    }
}
