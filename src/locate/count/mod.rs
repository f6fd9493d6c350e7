//! Where a set of posts is from, a task that is also called quantification. docs/maps-and-reports.md
//! describes the method.
//!
//! A `Counter` reads each post as `locate` would, and keeps a sample of their `Likelihoods`. From those, EM
//! estimates the share of each region, and then of each cell. A `Census` sums the shares over areas.

mod census;
mod counter;
mod likelihoods;

pub(crate) use self::likelihoods::{CountCalibration, Likelihoods, RegionCountCalibration};
pub use self::{
    census::{Census, Counts, Share},
    counter::Counter,
};
