//! Chooses the atlas's places for a model.

use super::{
    Atlas, AtlasName, Page,
    squares::{Squares, around, square},
};
use crate::{
    LatLon, PlaceKind,
    geo::Point,
    names::place_table::{Drafts, Record, Side},
};

/// Where a model's posts can be from.
pub(crate) struct Region<'a> {
    contains: &'a dyn Fn(LatLon) -> bool,
    samples: Vec<Point>,
    near_samples: Squares,
}

impl<'a> Region<'a> {
    /// `samples` are positions spread over the region. They find the places that hold some of it
    /// though their centres do not, and the towns just outside it.
    pub fn new(contains: &'a dyn Fn(LatLon) -> bool, samples: &[LatLon]) -> Self {
        const MAX_SAMPLES: usize = 256;
        let points = samples.iter().map(|&position| Point::from(position));
        let near_samples = Squares::of(points.clone().flat_map(|point| around(point, 1)));
        Self {
            contains,
            samples: points.step_by(samples.len() / MAX_SAMPLES + 1).collect(),
            near_samples,
        }
    }

    /// A country or a state is no disc, so this leaves those to the towns that are in them.
    pub fn side(&self, record: &Record) -> Side {
        let reaches =
            |extent_km| self.samples.iter().any(|sample| sample.rough_km(record.point) < extent_km);
        if (self.contains)(record.position()) {
            Side::Inside
        } else if (PlaceKind::County..=PlaceKind::District).contains(&record.kind)
            && self.near_samples.contains(square(record.point))
            && reaches(record.extent_km())
        {
            Side::Around
        } else {
            Side::Outside
        }
    }
}

impl Atlas {
    /// Adds the region's places with all their names, the towns just outside it, and the well-known places.
    pub fn copy_into(&'static self, drafts: &mut Drafts<'_>, region: &Region<'_>) {
        /// With the well-known places, these take under 500 kB.
        const MAX_NEIGHBOURS: usize = 1000;
        let table = self.table();
        let mut sides: Vec<Option<Side>> = vec![None; table.len()];
        let (mut neighbours, mut has_town) = (Vec::new(), false);
        for place in self.places() {
            match region.side(&place.record) {
                Side::Outside if region.near_samples.contains(square(place.record.point)) => {
                    neighbours.push(place)
                }
                Side::Outside => {}
                side => {
                    sides[place.id as usize] = Some(side);
                    has_town |= place.record.kind == PlaceKind::Town;
                    for parent in place.parents() {
                        sides[parent as usize].get_or_insert(Side::Around);
                    }
                }
            }
        }
        // A region too small to have a town lies in the same state as the nearest one.
        let middle = region.samples.first().copied().unwrap_or_default();
        let towns = neighbours.iter().filter(|place| place.record.kind == PlaceKind::Town);
        let nearest = towns.min_by_key(|town| town.record.point.rough_km(middle).to_bits());
        for parent in nearest.filter(|_| !has_town).iter().flat_map(|town| town.parents()) {
            sides[parent as usize].get_or_insert(Side::Around);
        }

        let mut by_fame: Vec<(u64, u64)> = neighbours
            .iter()
            .map(|place| (!u64::from(place.record.fame().to_bits()), place.id.into()))
            .collect();
        by_fame.sort_unstable();
        let well_known = self.well_known.get_or_init(|| Page::inflate(self.stored.well_known.0));
        let known = well_known.lines().filter_map(|line| {
            let (id, names) = line.split_once('\t').unwrap_or((line, ""));
            Some((id.parse().ok()?, names))
        });
        let near = by_fame.iter().take(MAX_NEIGHBOURS).map(|&(_, id)| (id as u32, ""));
        let mut outside = Vec::new();
        for (id, names) in known.chain(near) {
            if sides[id as usize].is_none() {
                sides[id as usize] = Some(Side::Outside);
                outside.push((id, names));
            }
        }

        let with_form = |name: AtlasName<'static>| (name.text, name.form);
        for (id, side) in (0..).zip(sides) {
            if let Some(side @ (Side::Inside | Side::Around)) = side
                && let Some(place) = self.place(id)
            {
                drafts.push(
                    Record { side, ..place.record },
                    place.name(),
                    place.names().map(with_form),
                );
            }
        }
        for (place, names) in
            outside.into_iter().filter_map(|(id, names)| Some((self.place(id)?, names)))
        {
            let names =
                names.split_terminator('\t').map(|field| with_form(AtlasName::parse(field, "")));
            drafts.push(Record { side: Side::Outside, ..place.record }, place.name(), names);
        }
    }

    /// The share of `positions` that have a town within about 100 km.
    pub fn share_near_towns(
        &'static self,
        positions: impl ExactSizeIterator<Item = LatLon>,
    ) -> f64 {
        let towns = self.places().filter(|place| place.record.kind == PlaceKind::Town);
        let settled = Squares::of(towns.map(|town| square(town.record.point)));
        let is_near = |position: &LatLon| {
            around((*position).into(), 2).any(|square| settled.contains(square))
        };
        let count = positions.len().max(1);
        positions.filter(is_near).count() as f64 / count as f64
    }
}
