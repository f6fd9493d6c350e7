//! Chooses the atlas's places for a model.

use hashbrown::HashSet;

use super::{
    Atlas, AtlasName, AtlasPlace,
    squares::{around, square},
};
use crate::{
    LatLon, PlaceKind,
    geo::Point,
    names::table::{NameForm, Record, Side, TableBuilder},
};

/// Every model knows the places that are this prominent, so that it can tell a post from elsewhere. With
/// the towns just outside its region, they take under 500 kB.
const WELL_KNOWN: f32 = 19.6;
/// A landmark's name is seldom anything else's, so less will do for one.
const WELL_KNOWN_FEATURE: f32 = 16.5;
const MAX_NEIGHBOURS: usize = 1000;
/// Every model knows these places' names in the languages that most posts are written in.
const KNOWN_ABROAD: f32 = 23.3;
const WIDESPREAD: [&str; 10] = ["es", "pt", "fr", "de", "it", "nl", "ru", "ar", "zh", "ja"];

/// Where a model's posts can be from.
pub(crate) struct ModelRegion<'a> {
    contains: &'a dyn Fn(LatLon) -> bool,
    samples: Vec<Point>,
    near_samples: HashSet<usize>,
}

impl<'a> ModelRegion<'a> {
    /// `samples` are positions spread over the region. They find the places that hold some of it
    /// though their centres do not, and the towns just outside it.
    pub fn new(contains: &'a dyn Fn(LatLon) -> bool, samples: &[LatLon]) -> Self {
        const MAX_SAMPLES: usize = 128;
        let points = samples.iter().map(|&position| Point::from(position));
        let near_samples = points.clone().flat_map(|point| around(point, 1)).collect();
        Self {
            contains,
            samples: points.step_by(samples.len() / MAX_SAMPLES + 1).collect(),
            near_samples,
        }
    }

    /// A country or a state is no disc, so this leaves those to the towns that are in them.
    pub fn side(&self, record: &Record) -> Side {
        use PlaceKind::*;
        let may_reach = match record.kind {
            InformalRegion | Nature => true,
            County | Town | District | Park => self.is_near(record),
            _ => false,
        };
        let reaches =
            |extent_km| self.samples.iter().any(|sample| sample.rough_km(record.point) < extent_km);
        match (self.contains)(record.position()) {
            true => Side::Inside,
            false if may_reach && reaches(record.extent_km()) => Side::Around,
            false => Side::Outside,
        }
    }

    fn is_near(&self, record: &Record) -> bool {
        self.near_samples.contains(&square(record.point))
    }
}

/// The atlas keeps these places together, so that training opens few of its pages.
pub(super) fn is_well_known(record: &Record) -> bool {
    let is_feature = record.ln_population == 0.0;
    record.kind == PlaceKind::Country
        || record.prominence() >= if is_feature { WELL_KNOWN_FEATURE } else { WELL_KNOWN }
}

/// Adds the region's places with all their names, the towns just outside it, the well-known places,
/// the divisions that are `wanted`, and the parents of all those. Without a region, adds every place.
/// Returns the number that each of the atlas's places has in `builder`.
pub fn copy_into(
    atlas: &'static Atlas,
    builder: &mut TableBuilder<'_>,
    region: Option<&ModelRegion<'_>>,
    wanted: impl Iterator<Item = (u32, Side)>,
) -> Vec<Option<u32>> {
    let sides = match region {
        Some(region) => sides_of(atlas, region, wanted),
        None => vec![Some(Side::Inside); atlas.table().len()],
    };
    let (mut numbers, widespread) = (Vec::<Option<u32>>::new(), AtlasName::bits(&WIDESPREAD));
    for (place, side) in atlas.places().zip(sides) {
        numbers.push(side.map(|side| {
            let record = Record {
                side,
                is_local: region.is_some()
                    && side == Side::Inside
                    && place.record.kind.level().is_none(),
                // A parent comes before its children.
                parent: place
                    .lineage()
                    .into_iter()
                    .rev()
                    .flatten()
                    .find_map(|it| *numbers.get(usize::from(it))?),
                ..place.record
            };
            let languages = if record.prominence() >= KNOWN_ABROAD { widespread } else { 0 };
            let is_kept = |name: &AtlasName<'_>| {
                side != Side::Outside
                    || name.form != NameForm::Translation
                    || name.languages & languages != 0
            };
            let has_names =
                side != Side::Outside || record.kind == PlaceKind::Region || is_well_known(&record);
            let names = has_names.then(|| place.names()).into_iter().flatten().filter(is_kept);
            builder.push(
                record,
                (place.name(), place.code()),
                names.map(|name| (name.text, name.form)),
            )
        }));
    }
    numbers
}

/// How each place lies to the region, or `None` if its model need not know it.
fn sides_of(
    atlas: &'static Atlas,
    region: &ModelRegion<'_>,
    wanted: impl Iterator<Item = (u32, Side)>,
) -> Vec<Option<Side>> {
    let (table, mut neighbours) = (atlas.table(), Vec::new());
    let mut sides: Vec<Option<Side>> = vec![None; table.len()];
    let mut keep = |place: u32, side: Side| {
        // A far place's county is seldom named with it.
        let levels = if side == Side::Outside { 3 } else { 4 };
        let parents = table.lineage(place).into_iter().take(levels).flatten();
        for (place, side) in
            parents.map(|it| (it.into(), side.max(Side::Around))).chain([(place, side)])
        {
            let known = &mut sides[place as usize];
            *known = Some(known.map_or(side, |known| known.min(side)));
        }
    };
    for AtlasPlace { id, record, .. } in atlas.places() {
        match region.side(&record) {
            Side::Outside if is_well_known(&record) => keep(id, Side::Outside),
            Side::Outside if region.is_near(&record) => {
                neighbours.push((!u64::from(record.prominence().to_bits()), u64::from(id)))
            }
            Side::Outside => {}
            side => keep(id, side),
        }
    }
    neighbours.sort_unstable();
    neighbours.iter().take(MAX_NEIGHBOURS).for_each(|&(_, id)| keep(id as u32, Side::Outside));
    // A region too small to have a town still lies in a state.
    let first = region.samples.first().and_then(|&point| atlas.nearest_town(point, |_| true));
    let around_first =
        first.and_then(|(town, _)| Some((table.record(town)?.parent?, Side::Around)));
    wanted.chain(around_first).for_each(|(id, side)| keep(id, side));
    sides
}
