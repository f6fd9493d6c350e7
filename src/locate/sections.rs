//! The sections that a locator has had since format 2. docs/model-format.md has the bytes.

use serde::{Deserialize, Serialize};

use super::{adaptive::layout::Payload, familiarity::Familiarity};
use crate::{
    Bounds,
    format::{Section, Table, Tag, wire::Radius},
    geo::Levels,
};

/// The settings that format 1 did not have.
#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Options {
    pub anonymous: bool,
    pub atlas: bool,
}

impl Section for Options {
    const TAG: Tag = *b"OPTS";
}

/// One for each region, as there is a calibration and a table for each.
#[derive(Serialize, Deserialize)]
pub(crate) struct StoredRegion<'a> {
    pub bounds: Bounds,
    pub posts: u64,
    pub authors: u64,
    pub max_error_km: f64,
    pub levels: Option<Levels>,
    #[serde(borrow)]
    pub familiarity: Familiarity<Table<'a>>,
}

impl Section for StoredRegion<'_> {
    const TAG: Tag = *b"REGN";
}

/// In a model with places, one for each region: how to weigh them against the words.
#[derive(Serialize, Deserialize)]
pub(crate) struct StoredMixer {
    pub weights: Vec<f32>,
    pub usual_names: Vec<u64>,
}

impl Section for StoredMixer {
    const TAG: Tag = *b"MIXW";
}

/// Beside each mixer since format 3, its [bar](super::mixture::Mixer::far_bar).
#[derive(Serialize, Deserialize)]
pub(crate) struct FarBar(pub f32);

impl Section for FarBar {
    const TAG: Tag = *b"FARB";
}

/// In a model of several regions, a table whose cells are the regions.
#[derive(Serialize, Deserialize)]
pub(crate) struct RootTable<'a>(#[serde(borrow)] pub Payload<'a>);

impl Section for RootTable<'_> {
    const TAG: Tag = *b"ROOT";
}

/// The radius of a post whose region is in doubt.
#[derive(Serialize, Deserialize)]
pub(crate) struct RootRadius(pub Radius);

impl Section for RootRadius {
    const TAG: Tag = *b"DOUB";
}
