//! Says where a model's region is, and gathers the places that it is to know.

use super::{
    CleanCorpus,
    extent::{STEPS_PER_DEGREE, Surroundings, bounds_around, shared_bounds},
    file::SMALL_SECTIONS_BYTES,
};
use crate::{
    Bounds, Error, Gazetteer, LatLon, Result, Settings,
    format::Sections,
    names::{
        atlas::{Atlas, ModelRegion},
        table::gather_places,
    },
};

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

    let regions: Vec<Bounds> = posts.map_or(Vec::new(), |posts| {
        let around = |own: &[u32]| {
            shared_bounds(posts, own.iter().map(|&post| post as usize), STEPS_PER_DEGREE)
        };
        posts.by_region().iter().map(around).collect()
    });
    // Which places count as inside can be read from a model, so that too rests on several authors.
    let near_posts = posts.map(|posts| {
        Surroundings::new(&of_posts, &|post| posts.author(post), posts.authors_for_privacy())
    });
    let near_places = Surroundings::new(&of_places, &|_| 0, 1);
    let around_places = bounds_around(of_places.iter().copied());
    let contains = |position: LatLon| match settings.bounds {
        Some(bounds) => bounds.contains(position),
        None => {
            (regions.iter().any(|region| region.contains(position))
                && near_posts.as_ref().is_some_and(|near| near.contains(position)))
                || (around_places.is_some_and(|bounds| bounds.contains(position))
                    && near_places.contains(position))
        }
    };
    let samples = some_of(&of_posts).chain(some_of(&of_places));
    let samples: Vec<_> = samples.filter(|&position| contains(position)).collect();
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
