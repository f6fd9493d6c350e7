//! The place that an answer names.

use std::{borrow::Cow, ops::Range};

use super::{Estimate, GridModel, Unplaced, places::Candidate};
use crate::{LatLon, PlaceKind};

/// A place that a text names. [`GridModel::name_of`] gives its name.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct NamedPlace {
    /// What kind of place it is.
    pub kind: PlaceKind,
    /// Its middle, or where two streets cross.
    pub location: LatLon,
    span: (usize, usize),
    number: u32,
    crossed: Option<u32>,
}

impl NamedPlace {
    /// The place that an answer or a best guess rests on, or that lies elsewhere.
    pub fn of(answer: &Result<Estimate, Unplaced>) -> Option<Self> {
        match *answer {
            Ok(estimate) | Err(Unplaced::TooUncertain(estimate)) => estimate.place,
            Err(Unplaced::Elsewhere(place)) => place,
            Err(Unplaced::NoEvidence) => None,
        }
    }

    /// The bytes of the text that name it.
    pub fn span(&self) -> Range<usize> {
        self.span.0..self.span.1
    }
}

impl From<&Candidate> for NamedPlace {
    fn from(candidate: &Candidate) -> Self {
        Self {
            kind: candidate.record.kind,
            location: candidate.position(),
            span: (candidate.span.start, candidate.span.end),
            number: candidate.place,
            crossed: candidate.crossed,
        }
    }
}

impl GridModel {
    /// The name that the gazetteer or the atlas has for a place from one of this model's answers. For a
    /// crossing, that is both streets' names.
    pub fn name_of(&self, place: &NamedPlace) -> Cow<'_, str> {
        let places = self.0.places.as_ref();
        places
            .map(|places| places.name(self.as_bytes(), place.number, place.crossed))
            .unwrap_or_default()
    }
}
