//! Where a set of posts is from. docs/maps-and-reports.md describes the method.
//!
//! Each post is judged as `locate` would judge it (`sighting`). A bounded sample of them (`counter`)
//! re-estimates the prior, first over the regions and then over each one's cells (`likelihoods`). The
//! result (`census`) is summed over the caller's areas, with intervals (`shares`), or steadied for
//! a map (`spill`).

mod calibration;
mod census;
mod counter;
mod likelihoods;
mod shares;
mod sighting;
mod spill;

pub(crate) use self::{
    calibration::{Calibration, RootCalibration},
    likelihoods::Likelihoods,
};
pub use self::{
    census::Census,
    counter::Counter,
    shares::{Counts, Share},
};
