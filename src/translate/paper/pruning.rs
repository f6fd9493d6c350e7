//! PN, the paper's equation 4: a tag found at both places of a distant pair names no place.

use hashbrown::{HashMap, HashSet};

use crate::{
    geo::{EARTH_RADIUS_KM, Vector},
    sort::SortCompact,
    translate::{
        scope::PerTag,
        store::{Square, Tag, Tags},
    },
};

pub(super) struct Pruning {
    /// Where each of the map's names was photographed, from south to north. Names with fewer cells
    /// come first, since they are the likeliest to be distant from another.
    places: Vec<Vec<Vector>>,
    places_by_cell: HashMap<Square, Vec<u32>>,
    /// The tolerance as a chord of the unit sphere.
    tolerance: f64,
    verdicts: PerTag<bool>,
}

impl Pruning {
    pub fn new(tags: Tags<'_>, map_names: &[Tag], tolerance_km: f64) -> Self {
        let cells_of = |name| tags.record(name).footprint.iter().map(|(cell, _)| cell).collect();
        let mut footprints: Vec<Vec<Square>> = map_names.iter().map(cells_of).collect();
        footprints.sort_compact_by(|a, b| (a.len(), a).cmp(&(b.len(), b)));
        footprints.dedup();
        let mut places_by_cell = HashMap::<_, Vec<_>>::new();
        for (place, cells) in (0..).zip(&footprints) {
            cells.iter().for_each(|&cell| places_by_cell.entry(cell).or_default().push(place));
        }
        let angle = (tolerance_km / EARTH_RADIUS_KM).min(std::f64::consts::PI);
        Self {
            places: footprints
                .iter()
                .map(|cells| cells.iter().map(|c| c.vector()).collect())
                .collect(),
            places_by_cell,
            tolerance: 2.0 * (angle / 2.0).sin(),
            verdicts: PerTag::new(tags),
        }
    }

    /// Whether the paper's sum is above zero, which the first distant pair settles.
    pub fn drops(&self, tags: Tags<'_>, tag: &Tag) -> bool {
        *self.verdicts.get(tag, || {
            let mut seen = HashSet::new();
            let mut met: Vec<(u32, Vector)> = Vec::new();
            for (cell, _) in tags.record(tag).footprint.iter() {
                if let Some(places) = self.places_by_cell.get(&cell) {
                    let at = cell.vector();
                    met.extend(
                        places.iter().filter(|&&p| seen.insert(p)).map(|&place| (place, at)),
                    );
                }
            }
            // Places met within half the tolerance of one spot are all near one another.
            let Some(&(_, first)) = met.first() else { return false };
            if met.iter().all(|&(_, at)| (at - first).length() <= self.tolerance / 2.0) {
                return false;
            }
            met.sort_unstable_by_key(|&(place, _)| place);
            met.iter().enumerate().any(|(count, &(a, at_a))| {
                met[..count]
                    .iter()
                    .any(|&(b, at_b)| !self.is_near(at_a, at_b) && self.are_distant(a, b))
            })
        })
    }

    fn is_near(&self, a: Vector, b: Vector) -> bool {
        (a - b).dot(a - b) <= self.tolerance * self.tolerance
    }

    fn are_distant(&self, larger: u32, smaller: u32) -> bool {
        let others = &self.places[larger as usize];
        self.places[smaller as usize].iter().all(|&at| {
            let south = others.partition_point(|other| other.z < at.z - self.tolerance);
            let mut band =
                others[south..].iter().take_while(|other| other.z <= at.z + self.tolerance);
            !band.any(|&other| self.is_near(at, other))
        })
    }
}
