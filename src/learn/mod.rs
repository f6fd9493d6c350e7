//! What every fitted model shares: named features and their weight files, a softmax, a small network,
//! and optimisers.

mod adam;
mod features;
pub(crate) mod network;
mod softmax;

pub(crate) use adam::Adam;
pub use features::Features;
pub(crate) use features::{features, flag};
pub(crate) use network::{Network, PerUnit, set_weights};
pub use softmax::Choices;
pub(crate) use softmax::{logistic, logit, softmax};
