//! Where a set of posts is from, a task that is also called quantification. docs/maps-and-reports.md
//! describes the method.
//!
//! A `Counter` reads each post as `locate` would, and keeps a sample of their `Likelihoods`. From those, EM
//! estimates the share of each region, and then of each cell. Posts that a name alone places are simply
//! counted. A `Census` sums both over areas, or over the countries, states or places of a `Breakdown`.

mod breakdown;
mod cell_shares;
mod census;
mod counter;
mod holding;
mod likelihoods;
mod shares;

pub(crate) use self::likelihoods::{CountCalibration, Likelihoods, RegionCountCalibration};
pub use self::{
    breakdown::{Breakdown, CountBy, CountedPlace},
    census::Census,
    counter::Counter,
    shares::{Counts, Share},
};
use self::{cell_shares::CellShares, shares::Contents};
