//! Counts for each country, state or place, which need no polygons.

use std::{collections::BTreeMap, str::FromStr};

use serde::Serialize;

use super::{Census, Contents, Counts, holding::is_wide};
use crate::{
    Error, LatLon, NamedPlace, PlaceKind, Result,
    geo::{Point, disc},
    names::{atlas::Atlas, table::PlaceTable},
    sort::SortCompact,
};

/// Sample points for all cells, and the fewest and most for one. Each takes a search among the towns.
const POINTS: usize = 1 << 14;
const POINTS_EACH: (usize, usize) = (4, 64);
/// An estimate of fewer posts would be written as 0.0.
const LEAST_POSTS: f64 = 0.05;

/// What [`Census::count_by`] counts in. As text it is `country`, `state` or `place`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum CountBy {
    /// Countries and territories.
    Country,
    /// States, provinces and other first divisions of countries.
    State,
    /// The places that posts name, of any kind. Posts that are placed by their words count for towns.
    Place,
}

impl FromStr for CountBy {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        match &*text.to_ascii_lowercase() {
            "country" => Ok(Self::Country),
            "state" => Ok(Self::State),
            "place" => Ok(Self::Place),
            _ => Err(Error::invalid("by", format!("{text:?} is not country, state or place"))),
        }
    }
}

/// The posts of a [`Census`] in each country, state or place that has any.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Breakdown {
    /// What the places are.
    pub by: CountBy,
    /// The one with most posts first.
    pub places: Vec<CountedPlace>,
    /// Their posts, in the same order.
    pub counts: Counts,
}

/// A country, state or place in a [`Breakdown`].
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct CountedPlace {
    /// Its name. Where two in one country have the same, the state follows, as in `Springfield, Illinois`.
    pub name: String,
    /// The ISO 3166-1 alpha-2 code of the country that it is or lies in.
    pub country: Option<String>,
    /// What kind of place it is.
    pub kind: PlaceKind,
    /// A point inside it.
    pub location: LatLon,
    #[serde(skip)]
    pub(crate) extent_km: f64,
    /// Whether it is a country, a state or a wide feature.
    #[serde(skip)]
    pub(crate) is_wide: bool,
    #[serde(skip)]
    state: Option<String>,
}

/// A place, by its number in the model's table or in the atlas.
type Listed<'a> = (PlaceTable<&'a [u8]>, u32);

impl CountedPlace {
    /// The country or state that a listed place is or lies in, or else that place.
    fn of((table, place): Listed<'_>, by: CountBy) -> Option<Self> {
        let [_, country, state, _] = table.lineage(place).map(|it| it.map(u32::from));
        let place = match by {
            CountBy::Country => country?,
            CountBy::State => state?,
            CountBy::Place => place,
        };
        let record = table.record(place)?;
        Some(Self {
            name: table.name(place).to_owned(),
            country: country.and_then(|country| table.code(country)).map(str::to_owned),
            kind: record.kind,
            location: record.position(),
            extent_km: record.extent_km().into(),
            is_wide: matches!(record.kind.level(), Some(..=2)),
            state: state.filter(|&it| it != place).map(|state| table.name(state).to_owned()),
        })
    }

    fn of_named(census: &Census, place: &NamedPlace, by: CountBy) -> Option<Self> {
        let listed = (census.model.0.places.as_ref()?.view(), place.number);
        let own = Self::of(listed, by)?;
        if by != CountBy::Place {
            return Some(own);
        }
        let (name, is_wide) =
            (census.model.name_of(place).into_owned(), own.is_wide || is_wide(place));
        Some(Self { name, location: place.location, is_wide, ..own })
    }

    /// The atlas and a model's copy of it give a place the same key.
    fn key(&self) -> (String, Point, PlaceKind) {
        (self.name.clone(), self.location.into(), self.kind)
    }
}

fn in_atlas(at: LatLon, by: CountBy) -> Option<Listed<'static>> {
    let atlas = Atlas::get()?;
    let place = if by == CountBy::Place { atlas.town_at(at) } else { atlas.division_at(at) };
    Some((atlas.table(), place?.id))
}

pub(super) fn breakdown(census: &Census, by: CountBy) -> Result<Breakdown> {
    if census.is_estimate() && Atlas::get().is_none() {
        return Err(Error::invalid(
            "by",
            "this build has no atlas to look cells up in; give areas",
        ));
    }
    let (mut rows, mut outside, mut too_large) = (BTreeMap::new(), Contents::default(), 0);
    let mut add = |place: Option<CountedPlace>, add: &dyn Fn(&mut Contents)| match place {
        Some(it) => add(&mut rows.entry(it.key()).or_insert((it, Contents::default())).1),
        None => add(&mut outside),
    };
    // A model that was made without the atlas, or before 0.3, does not know what its places lie in.
    let mut records = census.model.0.places.iter().flat_map(|places| places.view().records());
    let is_unfiled = records.all(|record| record.parent.is_none());
    for &(ref place, posts) in &census.places {
        let around = || in_atlas(place.location, by).filter(|_| is_unfiled && !is_wide(place));
        let row =
            CountedPlace::of_named(census, place, by).or_else(|| CountedPlace::of(around()?, by));
        let is_large = is_wide(place) || place.kind == PlaceKind::Country;
        too_large += if row.is_none() && is_large { posts } else { 0 };
        add(row, &|contents| contents.named += posts);
    }
    let footprints = census.footprints();
    let each = (POINTS / footprints.len().max(1)).clamp(POINTS_EACH.0, POINTS_EACH.1);
    for (cell, &(centre, radius_km)) in footprints.iter().enumerate() {
        // The disc of a cell on a coast reaches out to sea, and its posts do not.
        let found = disc(centre, radius_km, each).into_iter().filter_map(|at| in_atlas(at, by));
        let mut found: Vec<_> = found.map(|listed| CountedPlace::of(listed, by)).collect();
        found.resize(found.len().max(1), None);
        let cut = 1.0 / found.len() as f64;
        for place in found {
            add(place, &|contents| match contents.cells.last_mut() {
                Some(last) if last.0 == cell => last.1 = (last.1 + cut).min(1.0),
                _ => contents.cells.push((cell, cut)),
            });
        }
    }

    // Namesakes are neighbours, as the rows are in order of name.
    let shared = rows.into_values().map(|(place, contents)| (place, contents.share(census)));
    let mut rows: Vec<_> = shared.filter(|(_, share)| share.posts >= LEAST_POSTS).collect();
    for namesakes in rows.chunk_by_mut(|a, b| a.0.name == b.0.name).filter(|run| run.len() > 1) {
        let countries: Vec<_> = namesakes.iter().map(|it| it.0.country.clone()).collect();
        for (CountedPlace { name, country, state, .. }, _) in namesakes {
            let is_twice = countries.iter().filter(|&other| other == country).count() > 1;
            name.extend(state.iter().filter(|_| is_twice).flat_map(|state| [", ", state]));
        }
    }
    rows.sort_compact_by(|a, b| b.1.posts.total_cmp(&a.1.posts));
    let (places, areas) = rows.into_iter().unzip();
    Ok(Breakdown {
        by,
        places,
        counts: Counts { areas, outside: outside.share(census), too_large },
    })
}
