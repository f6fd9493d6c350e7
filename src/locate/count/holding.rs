//! Which areas hold a named place. An area holds one whole or not at all: it must hold the place's point,
//! and most of the place must not lie outside it.

use std::f64::consts::PI;

use crate::{
    Area, LatLon, NamedPlace, PlaceKind,
    geo::disc,
    names::{Spelling, atlas::Atlas},
};

/// Above this extent, a place other than a town was measured from its shape. Smaller ones have guesses.
const WIDE_KM: f32 = 35.0;
/// A town's size is guessed from its people, and Paris has a seventh of that size. So an area with this
/// share of it may well be the whole town.
const COMPARABLE_SIZE: f64 = 1.0 / 8.0;
/// Less will do for an area that has the place's name. Manila has a thirteenth, and the county of New York
/// has a fiftieth of the city.
const COMPARABLE_SIZE_OF_NAMESAKE: f64 = 1.0 / 32.0;
const POINTS: usize = 128;

/// Whether it is a country, a state or a feature such as a sea, which a point stands for badly.
pub(super) fn is_wide(place: &NamedPlace) -> bool {
    place.extent_km > WIDE_KM && place.kind != PlaceKind::Town
}

/// Points spread over a wide place. Others have none, and no place has any without the atlas.
///
/// Of a disc around the place, they are those in its own country, state or county, or for a feature, those
/// that are land or sea as its point is. So neither Chile's neighbours nor Japan's seas count against them.
pub(super) fn body(place: &NamedPlace) -> Vec<LatLon> {
    let Some(atlas) = Atlas::get().filter(|_| is_wide(place)) else { return Vec::new() };
    let division = |at: LatLon| {
        let country = atlas.country_at(at)?;
        match place.kind.level() {
            None | Some(0) => Some(0),
            Some(1) => Some(country),
            Some(level) => atlas.division_at(at)?.lineage()[level],
        }
    };
    let (own, mut points) =
        (division(place.location), disc(place.location, place.extent_km.into(), POINTS));
    points.retain(|&at| division(at) == own);
    // A nation of small islands may have no other point on land, and its own may be at sea.
    if own.is_none() && place.kind.level().is_some() {
        points.clear();
    }
    points.push(place.location);
    points
}

/// The size of a disc of the place's extent.
pub(super) fn size_km2(place: &NamedPlace) -> f64 {
    PI * f64::from(place.extent_km).powi(2)
}

/// For a place without a [`body`], whether an area is large enough to be all of it.
pub(super) fn fits(place: &NamedPlace, name: &str, area: &Area, area_km2: f64) -> bool {
    let is_namesake = || Spelling::of(name).key() == Spelling::of(area.name()).key();
    let share = area_km2 / size_km2(place);
    share >= COMPARABLE_SIZE || (share >= COMPARABLE_SIZE_OF_NAMESAKE && is_namesake())
}
