//! The library, through its public interface.

mod allocations;
mod bigram_language;
mod bigram_model;
#[cfg(feature = "capi")]
mod c_abi;
mod cleaning;
mod counting;
mod fixtures;
mod geo_types;
mod locating;
mod model_file;
#[cfg(target_arch = "aarch64")]
mod neon;
mod places;
mod plain_scoring;
#[cfg(feature = "io")]
mod reading;
mod regions;
mod several_regions;
mod smoothing;
mod text;
mod town;
mod translating;
mod trust;
mod tuning;
