//! Turns a guess into an estimate, whose radius holds the truth nine times in ten.

use super::answer::{Estimate, Guess};
use crate::{
    EARTH_RADIUS_KM, FormatError,
    format::{require, wire::Radius},
};

/// Far more than calibration makes.
const MAX_BANDS: usize = 64;
const HALF_THE_GLOBE_KM: f64 = std::f64::consts::PI * EARTH_RADIUS_KM;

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
