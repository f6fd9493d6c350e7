//! The places that a text names, and what a model knows of them.

use std::{borrow::Cow, ops::Range};

use super::{Estimate, GridModel, Limits, Unplaced, model::POSTS_PER_JOB};
use crate::{
    LatLon, PlaceKind, Result,
    places::{Candidate, Findings, Reading, radius_km},
    reuse::Reused,
    text::Words,
    workers::Workers,
};

/// A place that a text names. [`GridModel::details`] gives its name, and what it lies in.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct NamedPlace {
    /// What kind of place it is.
    pub kind: PlaceKind,
    /// A point inside it, or where two streets cross.
    pub location: LatLon,
    /// The distance from there that holds the place and its surroundings.
    pub radius_km: f64,
    /// The probability that the text means this place.
    pub confidence: f64,
    pub(crate) extent_km: f32,
    span: (usize, usize),
    pub(crate) number: u32,
    crossed: Option<u32>,
}

/// What a model knows of a [`NamedPlace`].
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct PlaceDetails<'a> {
    /// Its name in the gazetteer or the atlas. For a crossing, that is both streets' names.
    pub name: Cow<'a, str>,
    /// The ISO 3166-1 alpha-2 code of the country that it is or lies in.
    pub country: Option<&'a str>,
    /// The name of the state, province or other first division that it is or lies in.
    pub state: Option<&'a str>,
    /// That state's ISO 3166-2 code, such as `US-TX`.
    pub state_code: Option<&'a str>,
    /// Its number in GeoNames.
    pub geonames_id: Option<u32>,
}

impl NamedPlace {
    fn new(reading: &Reading, crossed: Option<u32>, span: &Range<usize>, confidence: f32) -> Self {
        Self {
            kind: reading.record.kind,
            location: reading.record.position(),
            radius_km: radius_km(reading.extent_km).into(),
            confidence: confidence.min(1.0).into(),
            extent_km: reading.extent_km,
            span: (span.start, span.end),
            number: reading.entry.place(),
            crossed,
        }
    }

    pub(crate) fn of_candidate(candidate: &Candidate, confidence: f32) -> Self {
        Self::new(&candidate.reading, candidate.crossed, &candidate.span, confidence)
    }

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

    /// The answer for a text that is about this place.
    pub(super) fn estimate(self) -> Estimate {
        /// The mean distance of a heavy-tailed spread is about half of the radius that holds nine tenths.
        const MEAN_IN_RADIUS: f64 = 0.5;
        let Self { location, radius_km, .. } = self;
        Estimate {
            location,
            expected_error_km: MEAN_IN_RADIUS * radius_km,
            radius_km,
            place: Some(self),
        }
    }
}

impl GridModel {
    /// Every place that a text names, in order. A name that only points to a place, as in "Haitian" or
    /// "Toronto Police", is left out. A model without places finds none.
    ///
    /// ```
    /// let (world, text) = (geolect::GridModel::world(), "Flying from London to Tokyo");
    /// let found: Vec<_> = (world.places(text).iter())
    ///     .map(|place| (&text[place.span()], world.details(place).country))
    ///     .collect();
    /// assert_eq!(found, [("London", Some("GB")), ("Tokyo", Some("JP"))]);
    /// ```
    pub fn places(&self, text: &str) -> Vec<NamedPlace> {
        self.places_above(text, Limits::MIN_CONFIDENCE)
    }

    /// As [`Self::places`], with your own least confidence.
    pub fn places_above(&self, text: &str, min_confidence: f64) -> Vec<NamedPlace> {
        let mut places = Vec::new();
        self.for_each_place(text, min_confidence, &mut |place| places.push(place));
        places
    }

    /// [`Self::places_above`] for each text, in order. Each place comes with the index of its text. With 0
    /// `threads`, one for each core.
    ///
    /// # Errors
    /// Only if the threads cannot be started.
    pub fn places_batch(
        &self,
        texts: &[impl AsRef<str> + Sync],
        min_confidence: f64,
        threads: usize,
    ) -> Result<Vec<(usize, NamedPlace)>> {
        let workers = Workers::new(if texts.len() <= POSTS_PER_JOB { 1 } else { threads })?;
        let parts = workers.map(texts.chunks(POSTS_PER_JOB).enumerate(), |(job, texts)| {
            let mut places = Vec::new();
            for (index, text) in (job * POSTS_PER_JOB..).zip(texts) {
                self.for_each_place(text.as_ref(), min_confidence, &mut |place| {
                    places.push((index, place))
                });
            }
            places
        });
        Ok(parts.concat())
    }

    pub(crate) fn for_each_place(
        &self,
        text: &str,
        min_confidence: f64,
        each: &mut dyn FnMut(NamedPlace),
    ) {
        let Some(finder) = self.0.finder() else { return };
        let mut found = Reused::<Findings>::default();
        finder.find(text, &Words::of(self.0.rules, text), &mut found);
        for mention in found.mentions.iter().filter(|it| f64::from(it.confidence) >= min_confidence)
        {
            let (own, reading) =
                (&found.matches[mention.found], &found.readings[found.names[mention.name].best]);
            each(NamedPlace::new(reading, own.crossed, &own.span, mention.confidence));
        }
    }

    /// What the model knows of a place from one of its answers. A model that was saved before 0.3 knows
    /// only the name.
    pub fn details(&self, place: &NamedPlace) -> PlaceDetails<'_> {
        let Some(table) = self.0.places.as_ref().map(|places| places.view()) else {
            return PlaceDetails::default();
        };
        let [_, country, state, _] =
            table.lineage(place.number).map(|parent| parent.map(u32::from));
        let id = table.record(place.number).map(|record| record.geonames_id);
        PlaceDetails {
            name: self.name_of(place),
            country: country.and_then(|country| table.code(country)),
            state: state.map(|state| table.name(state)),
            state_code: state.and_then(|state| table.code(state)),
            geonames_id: id.filter(|&id| id != 0 && place.crossed.is_none()),
        }
    }

    /// The [name](PlaceDetails::name) of a place from one of this model's answers.
    pub fn name_of(&self, place: &NamedPlace) -> Cow<'_, str> {
        let name = |number| self.0.places.as_ref().map_or("", |places| places.view().name(number));
        let own = name(place.number);
        place.crossed.map_or(own.into(), |other| format!("{own} & {}", name(other)).into())
    }
}
