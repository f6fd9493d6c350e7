//! Place names as evidence. docs/places.md describes the method.
//!
//! A text's words are matched against the table's names (`search`), a few places are chosen for
//! each name (`pool`), and a network gives each a probability and a width (`candidates`).

mod answer;
mod build;
mod candidates;
mod crossing;
mod features;
mod fit;
mod matches;
mod network;
mod pool;
mod qualifier;
#[cfg(feature = "maintenance")]
pub mod refit;
mod search;

use std::borrow::Cow;

use serde::{Deserialize, Serialize};

#[cfg(feature = "atlas")]
pub(crate) use self::build::world_sections;
pub(crate) use self::{
    answer::PlaceAnswer,
    build::PlaceSources,
    candidates::{Candidate, Candidates, MAX_CANDIDATES},
    features::FEATURES,
    fit::{Examples, Schedule},
    network::Network,
};
use crate::{
    FormatError,
    format::{ModelFile, Section, Span, Table, Tag, require},
    locate::terms::Terms,
    names::place_table::{Filter, PlaceTable, Record, may_name},
};

#[derive(Serialize, Deserialize)]
struct Stored<'a> {
    #[serde(borrow)]
    table: PlaceTable<Table<'a>>,
    /// A model keeps the weights that it was made with, so that it answers alike in later releases.
    weights: Vec<f32>,
    /// Of the texts that are about none of the places that they name, the share that are about some
    /// other place, and so count against the radius. In a region, every post is from somewhere.
    misled: f32,
}

impl Section for Stored<'_> {
    const TAG: Tag = *b"PLCS";
}

/// A model's places. Each call takes the bytes of the file that they were opened from.
#[derive(Clone)]
pub(crate) struct Places {
    table: PlaceTable<Span>,
    network: Network,
    misled: f32,
}

impl Places {
    /// `None` if the model has no places.
    pub fn open(file: &ModelFile) -> Result<Option<Self>, FormatError> {
        let Some(stored) = file.optional::<Stored<'_>>()? else { return Ok(None) };
        require((0.0..1e5).contains(&stored.table.region_km), "the size of its region is invalid")?;
        require((0.0..=1.0).contains(&stored.misled), "a share for its places is invalid")?;
        let table = stored.table.map(|&table| Span::new(file.bytes(), table));
        Ok(Some(Self {
            table,
            network: Network::from_weights(FEATURES, stored.weights)?,
            misled: stored.misled,
        }))
    }

    /// Whether a text may name a place. It takes a few nanoseconds a word, and misses only names that
    /// are also far commoner as ordinary words.
    #[inline(always)]
    pub fn may_match(&self, file: &[u8], terms: &Terms<'_>) -> bool {
        may_name(Filter::new(self.table.triggers().of(file)), &terms.words, &terms.tags)
    }

    /// Replaces `candidates` with the places that `text` may be about.
    pub fn weigh(&self, file: &[u8], text: &str, candidates: &mut Candidates) {
        candidates::weigh(&self.table(file), &self.network, text, candidates);
    }

    /// The answer of a model without posts. `None` if there is no candidate.
    pub fn answer(&self, candidates: &[Candidate]) -> Option<PlaceAnswer> {
        answer::answer(candidates, self.table.region_km, self.misled)
    }

    /// A crossing's name is those of its two streets.
    pub fn name<'a>(&self, file: &'a [u8], place: u32, crossed: Option<u32>) -> Cow<'a, str> {
        let table = self.table(file);
        let name = table.name(place);
        crossed.map_or(name.into(), |other| format!("{name} & {}", table.name(other)).into())
    }

    /// Every place, in order of number.
    pub fn records<'a>(&self, file: &'a [u8]) -> impl ExactSizeIterator<Item = Record> + use<'a> {
        self.table(file).records()
    }

    #[inline]
    pub fn table<'a>(&self, file: &'a [u8]) -> PlaceTable<&'a [u8]> {
        self.table.map(|span| span.of(file))
    }
}

impl Network {
    /// The weights that `tools/place_weights` fitted.
    fn shipped() -> Self {
        Self::from_text(FEATURES, include_str!("../../../data/place_weights.txt"))
            .unwrap_or_else(|_| Self::random(FEATURES, 0))
    }
}
