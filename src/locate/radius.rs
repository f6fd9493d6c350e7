//! Turns a guess into an estimate, whose radius holds the truth nine times in ten.

use serde::{Deserialize, Serialize};

use super::answer::{Estimate, Guess};
use crate::{EARTH_RADIUS_KM, FormatError, format::require};

/// Far more than calibration makes.
const MAX_BANDS: usize = 64;
const HALF_THE_GLOBE_KM: f64 = std::f64::consts::PI * EARTH_RADIUS_KM;

/// Turns an expected error into a radius that holds the truth nine times in ten.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) enum Radius {
    /// In order of expected error. The last band also takes everything above it.
    Calibrated(Vec<Band>),
    /// Too few authors to calibrate on: every radius is the width of the training region.
    WholeRegion { km: f64 },
}

impl Radius {
    pub fn validate(&self) -> Result<(), FormatError> {
        let is_size = |value: f64| value.is_finite() && value >= 0.0;
        let valid = match self {
            Self::Calibrated(bands) => {
                (1..=MAX_BANDS).contains(&bands.len())
                    && bands.iter().all(|band| is_size(band.multiple) && is_size(band.least_km))
            }
            Self::WholeRegion { km } => is_size(*km),
        };
        require(valid, "its radius table is invalid")
    }

    #[inline]
    pub fn estimate(&self, Guess { location, expected_error_km }: Guess) -> Estimate {
        let radius_km = match self {
            Self::Calibrated(bands) => {
                let below = bands.iter().filter(|band| band.up_to_km < expected_error_km).count();
                let band = bands[below.min(bands.len() - 1)];
                (band.multiple * expected_error_km).max(band.least_km)
            }
            Self::WholeRegion { km } => *km,
        };
        Estimate {
            location,
            expected_error_km,
            radius_km: radius_km.min(HALF_THE_GLOBE_KM),
            place: None,
        }
    }
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Band {
    pub up_to_km: f64,
    pub multiple: f64,
    /// The least radius, for a band with too few authors to trust its multiple.
    pub least_km: f64,
}
