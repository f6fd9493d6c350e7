//! Where the posts are, whatever they say.

use crate::{
    Bounds, Error, LatLon, Result,
    lanes::{Block, LANES},
    locate::{
        answer::Guess,
        median::{Median, Points},
        train::CleanCorpus,
    },
};

/// Stored positions are rounded to about 100 m, so that none is a post's own.
const STEPS_PER_DEGREE: f64 = 1000.0;
const STEP_KM: f64 = 0.1;

/// The box for the grid: the one given, or else the posts' own, rounded outward.
pub(crate) fn grid_bounds(posts: &CleanCorpus, given: Option<Bounds>) -> Result<Bounds> {
    if let Some(given) = given {
        return Ok(given);
    }
    let exact = Bounds::around((0..posts.len()).map(|post| posts.location(post)))
        .ok_or_else(|| Error::TooLittleData("no usable posts".into()))?;
    // Always by some way, so that posts in a line or on one spot still get a box.
    let below = |angle: f64| ((angle * STEPS_PER_DEGREE).round() - 1.0) / STEPS_PER_DEGREE;
    let south_west = LatLon::wrapped(below(exact.south()), below(exact.west()));
    let north_east = LatLon::wrapped(-below(-exact.north()), -below(-exact.east()));
    if exact.width_degrees() > 359.0 {
        return Bounds::new(south_west.lat(), -180.0, north_east.lat(), 180.0);
    }
    (south_west, north_east).try_into()
}

/// The geometric median of some weighted posts, and their mean distance from it.
pub(crate) fn constant_guess(posts: &CleanCorpus, sample: &[(usize, f64)]) -> Guess {
    let places: Vec<_> =
        sample.iter().map(|&(post, _)| (posts.location(post).to_vector(), STEP_KM)).collect();
    let blocks = places.len().div_ceil(LANES);
    let weights = Block::pack(sample.iter().map(|&(_, weight)| weight as f32), blocks, 0.0);
    let (places, total) =
        (Points::pack(&places, blocks), sample.iter().map(|(_, weight)| weight).sum::<f64>());
    let guess = Median::of(&[(&places, &weights)], total as f32).guess();
    let round = |angle: f64| (angle * STEPS_PER_DEGREE).round() / STEPS_PER_DEGREE;
    Guess {
        location: LatLon::wrapped(round(guess.location.lat()), round(guess.location.lon())),
        ..guess
    }
}
