//! The atlas's name for a country, state or town.

mod naming;

use smallvec::SmallVec;

use self::naming::{STATED, name_of};
use super::{Candidate, Source, composed::Example, scope::Scope};
use crate::{
    LatLon, PlaceKind,
    names::{
        Key,
        atlas::{Atlas, AtlasPlace},
        place_table::NameForm,
    },
    sort::SortCompact,
};

/// A position is at a place within so many times its extent, and this much more for its outskirts.
const EXTENTS: f64 = 2.5;
const OUTSKIRTS_KM: f64 = 6.0;
/// Without a position, a place owns its name if its fame is this far above any namesake's that is
/// translated otherwise. Fame is a logarithm, so it has some twenty times the people.
const CLEAR_LEAD: f32 = 3.0;
/// The atlas has only the larger places. One this famous, a city of about 100,000, is still likelier
/// than all the villages and streets of its name.
const FAMOUS: f32 = 17.5;
/// One this famous, of about a million, has a name that no map spells in its own way.
const WORLD_FAMOUS: f32 = 20.5;
/// What is left of the confidence if the place may be another, and if the name is only a nickname
/// or a part of it, as "Great Britain" is of the United Kingdom.
const UNSURE_OF_PLACE: f64 = 0.5;
const ALTERNATE: f64 = 0.8;
/// The known pairs that are compared with the atlas, and the number that its good name is worth.
const SAMPLE: usize = 4000;
const BENEFIT_OF_DOUBT: f64 = 5.0;

/// How often the atlas spells a lesser place as the map does, from 0 to 1.
#[derive(Clone, Copy)]
pub(super) struct Trust(f64);

impl Trust {
    pub fn measure(examples: &[Example], scope: &Scope) -> Self {
        let (mut agreed, mut expected) = (BENEFIT_OF_DOUBT, BENEFIT_OF_DOUBT);
        for Example { name, translation, location } in
            examples.iter().step_by(examples.len() / SAMPLE + 1)
        {
            let ask = |trust| candidate(name, *location, None, Self(trust), scope);
            // Only a lesser place's confidence depends on the trust.
            if let Some(found) =
                ask(1.0).filter(|_| ask(0.0).is_some_and(|found| found.score == 0.0))
            {
                agreed += f64::from(Key::of(&found.text) == Key::of(translation));
                expected += found.score;
            }
        }
        Self((agreed / expected).min(1.0))
    }
}

/// `photographed` is where the name's photos are, which says less than a position does: people tag
/// a restaurant "Italia".
pub(super) fn candidate(
    name: &str,
    location: Option<LatLon>,
    photographed: Option<LatLon>,
    trust: Trust,
    scope: &Scope,
) -> Option<Candidate> {
    let namesakes = Atlas::get()?.namesakes(name).filter(|(_, form)| *form != NameForm::Adjective);
    let all: SmallVec<[_; 4]> = namesakes.collect();
    let mut places = all.clone();
    // A city comes before the province that is named after it.
    places.sort_compact_by_key(|&(place, form)| {
        let is_its_town = |other: &(AtlasPlace, NameForm)| {
            other.0.record.kind == PlaceKind::Town
                && other.1 == NameForm::Main
                && holds(place, other.0.record.position())
        };
        (
            form == NameForm::Shortened,
            place.record.kind == PlaceKind::Region && all.iter().any(is_its_town),
        )
    });
    let near = |at: LatLon| places.iter().copied().find(|found| holds(found.0, at));
    let placed =
        if location.is_some() { Some(near(location?)?) } else { photographed.and_then(near) };
    let (place, form) = placed.or(places.first().copied())?;
    let (text, mut confidence) = name_of(place, name, scope)?;

    let fame = if place.record.kind == PlaceKind::Country { f32::MAX } else { place.record.fame() };
    if confidence < STATED && fame < WORLD_FAMOUS {
        confidence *= trust.0;
    }
    if form != NameForm::Main && Key::of(name) != Key::of(text) {
        confidence *= ALTERNATE;
    }
    let is_rival = |&(other, _): &(AtlasPlace, NameForm)| {
        other.record.fame() + CLEAR_LEAD > place.record.fame()
            && other.country() != place.country()
            && name_of(other, name, scope).is_none_or(|own| Key::of(own.0) != Key::of(text))
    };
    if placed.is_none() && (fame < FAMOUS || places.iter().any(is_rival)) {
        confidence *= UNSURE_OF_PLACE;
    }
    Some(Candidate::new(Source::Atlas, text.to_owned(), confidence))
}

fn holds(place: AtlasPlace, position: LatLon) -> bool {
    let reach_km = EXTENTS * f64::from(place.record.extent_km()) + OUTSKIRTS_KM;
    place.record.position().distance_km(position) <= reach_km
}
