//! Says where a model's region is, and gathers the places that it is to know.

use hashbrown::HashSet;

use super::{
    CleanCorpus,
    clean::curve::{code, cube, neighbours},
    file::{SMALL_SECTIONS_BYTES, bounds_around},
};
use crate::{
    Bounds, Error, Gazetteer, LatLon, Result, Settings,
    format::Sections,
    names::{
        atlas::{Atlas, ModelRegion},
        table::gather_places,
    },
};

/// The region reaches one cube past its posts and places. Cubes are at least 6 km wide, and grow until
/// this share of the positions are not alone in their cubes, so that a thin sample leaves no holes.
const LEAST_LEVEL: u32 = 10;
const WITH_COMPANY: f64 = 0.9;
/// Coarser cubes than this, about 100 km, would take in whole countries that have nothing.
const MOST_LEVEL: u32 = 14;
const SAMPLES: usize = 400;
/// Under a limit on size, places take up to this share of it. The atlas alone is worth less.
const SHARE_WITH_GAZETTEER: f64 = 0.4;
const SHARE_OF_ATLAS: f64 = 0.15;
/// Positions are taken for swapped if under the first share lie near a town, and over the second would.
const NEAR_TOWNS: (f64, f64) = (0.05, 0.7);

pub(super) fn section(
    posts: Option<&CleanCorpus>,
    gazetteer: Option<&Gazetteer>,
    settings: &Settings,
    has_world: bool,
) -> Result<Sections> {
    if gazetteer.is_none() && !settings.atlas {
        return Ok(Sections::default());
    }
    let is_within =
        |position: &LatLon| settings.bounds.is_none_or(|bounds| bounds.contains(*position));
    let of_posts: Vec<_> =
        posts.iter().flat_map(|posts| (0..posts.len()).map(|post| posts.location(post))).collect();
    let of_places: Vec<_> =
        gazetteer.iter().flat_map(|places| places.positions()).filter(is_within).collect();
    let samples: Vec<_> =
        [&of_posts, &of_places].into_iter().flat_map(|all| some_of(all)).collect();

    let regions = posts.iter().flat_map(|posts| {
        let members = posts.by_region();
        let around =
            |own: &[u32]| bounds_around(own.iter().map(|&post| posts.location(post as usize)));
        members.iter().filter_map(around).collect::<Vec<_>>()
    });
    let (regions, near_posts, near_places): (Vec<Bounds>, _, _) =
        (regions.collect(), Surroundings::new(&of_posts), Surroundings::new(&of_places));
    let around_places = bounds_around(of_places.iter().copied());
    let contains = |position: LatLon| match settings.bounds {
        Some(bounds) => bounds.contains(position),
        None => {
            (regions.iter().any(|region| region.contains(position))
                && near_posts.contains(position))
                || (around_places.is_some_and(|bounds| bounds.contains(position))
                    && near_places.contains(position))
        }
    };
    let share = match (posts, gazetteer) {
        (None, _) => 1.0,
        (_, Some(_)) => SHARE_WITH_GAZETTEER,
        (_, None) => SHARE_OF_ATLAS,
    };
    let max_bytes = settings.max_size.map_or(usize::MAX, |bytes| {
        ((bytes as f64 * share) as usize).saturating_sub(SMALL_SECTIONS_BYTES)
    });
    let region = (!has_world).then(|| ModelRegion::new(&contains, &samples));
    let atlas = Atlas::get().filter(|_| settings.atlas);
    Ok(gather_places(gazetteer, atlas, region.as_ref())?.finish(max_bytes))
}

/// Refuses positions that lie near towns only with latitude and longitude the other way round.
pub(super) fn check_order(
    what: &str,
    positions: impl ExactSizeIterator<Item = LatLon>,
) -> Result<()> {
    let stride = positions.len().div_ceil(SAMPLES).max(1);
    let sample: Vec<_> = positions.step_by(stride).collect();
    let swapped: Vec<_> =
        sample.iter().filter_map(|at| LatLon::new(at.lon(), at.lat()).ok()).collect();
    let Some(atlas) = Atlas::get().filter(|_| !sample.is_empty() && swapped.len() == sample.len())
    else {
        return Ok(());
    };
    if atlas.share_near_towns(&sample) > NEAR_TOWNS.0
        || atlas.share_near_towns(&swapped) < NEAR_TOWNS.1
    {
        return Ok(());
    }
    let reason = format!(
        "latitude and longitude seem swapped throughout the {what}: there is no town near {:.2}, and there are \
         towns near {:.2}; swap them, or if they are right, say where they are with `bounds`",
        sample[0], swapped[0]
    );
    Err(Error::invalid("positions", reason))
}

fn some_of(positions: &[LatLon]) -> impl Iterator<Item = LatLon> {
    positions.iter().copied().step_by(positions.len().div_ceil(SAMPLES).max(1))
}

/// The cubes that have any of some positions, and those around them.
struct Surroundings {
    level: u32,
    cubes: HashSet<u64>,
}

impl Surroundings {
    fn new(positions: &[LatLon]) -> Self {
        let mut entries: Vec<(u64, u32)> =
            positions.iter().map(|&at| code(cube(at))).zip(0..).collect();
        entries.sort_unstable();
        let cubes =
            |level: u32| entries.chunk_by(move |a, b| a.0 >> (3 * level) == b.0 >> (3 * level));
        let is_dense = |&level: &u32| {
            cubes(level).filter(|entries| entries.len() == 1).count() as f64
                <= (1.0 - WITH_COMPANY) * entries.len() as f64
        };
        let level = (LEAST_LEVEL..MOST_LEVEL).find(is_dense).unwrap_or(MOST_LEVEL);
        Self {
            level,
            cubes: cubes(level)
                .flat_map(|entries| neighbours(positions[entries[0].1 as usize], level))
                .collect(),
        }
    }

    fn contains(&self, position: LatLon) -> bool {
        !self.cubes.is_empty() && self.cubes.contains(&(code(cube(position)) >> (3 * self.level)))
    }
}
