//! Training the bigram method.

mod ensemble;
mod language;
mod text;

use self::ensemble::CrossValidation;
use super::{BigramSection, query::ErrorWeights};
use crate::{
    BigramOptions, Bounds, Error, Grid, LatLon, Method, Result, Settings,
    format::{Sections, Table, encoded_len},
    lanes::{Block, LANES},
    locate::{
        answer::Guess,
        count::CountCalibration,
        median::{Median, Points},
        train::{ByteBudget, CleanCorpus, TrainedRegion, shared_bounds},
    },
    progress::Reporter,
    workers::Workers,
};

pub(crate) use ensemble::{ALPHAS, Ensemble, smoothings};
pub(crate) use text::PreparedPosts;

/// The median of this many posts is within about 1% of the region's width of that of all.
const POSTS_FOR_MEDIAN: usize = 16_384;

/// Also returns the settings with what was chosen filled in.
pub(crate) fn train(
    posts: &CleanCorpus,
    options: &BigramOptions,
    settings: &Settings,
    room: ByteBudget,
    workers: &Workers,
    reporter: &mut Reporter,
) -> Result<(TrainedRegion, Settings)> {
    let bounds = grid_bounds(posts, settings.bounds);
    let grid = Grid::new(bounds, options.grid, options.grid)?;
    let all: Vec<usize> = (0..posts.len()).collect();

    // A limit on size is met by asking more authors of each word and pair.
    let mut pruned = *settings;
    loop {
        reporter.report("counting", 0, 0)?;
        let text = PreparedPosts::new(posts, &all, options, &pruned)?;
        let (tables, local_terms) =
            workers.join(|| language::language_models(&text, grid), || text.local_terms(grid));
        let (terms, stopwords) = (text.vocabulary_size + text.pairs.len, text.stopwords);
        drop(text);
        let tables = tables.map(|table| Table(table));
        let error_weights = ErrorWeights([0.0; 2]);
        let payload = BigramSection { bounds, error_weights, local_terms: &local_terms, tables };

        let size = encoded_len(&payload) + CountCalibration::bytes(grid.len());
        if let Some(limit) = settings.max_size.filter(|_| size > room.tables) {
            if pruned.min_authors > posts.authors() {
                let reason =
                    format!("it is {limit} bytes, and this grid needs {size} with no word");
                return Err(Error::invalid("largest size", reason));
            }
            pruned.min_authors += pruned.min_authors.div_ceil(4);
            continue;
        }

        reporter.report("holding out authors", 0, 0)?;
        let held_out = CrossValidation::new(posts, grid, options, &pruned, workers)?;
        let mut report = || reporter.report("calibrating", 0, 0);
        let (alpha, diameter) = held_out.best_smoothing(options, workers, &mut report)?;
        let (predictions, error_weights) =
            held_out.predictions(alpha, diameter, workers, &mut report)?;

        let chosen = BigramOptions {
            alpha: Some(alpha),
            diameter: Some(diameter),
            stopwords: Some(stopwords),
            ..*options
        };
        let mut tables = Sections::of(&BigramSection { error_weights, ..payload });
        tables.push(&held_out.for_counts());
        let learned = TrainedRegion {
            tables,
            terms,
            constant: constant_guess(posts, &posts.sample(POSTS_FOR_MEDIAN)),
            predictions,
        };
        return Ok((learned, Settings { method: Method::Bigram(chosen), ..pruned }));
    }
}

/// Stored positions are rounded to about 100 m, so that none is a post's own.
const STEPS_PER_DEGREE: f64 = 1000.0;
const STEP_KM: f64 = 0.1;

/// The box for the grid: the one given, or else the posts' own. The few posts beyond that count in the
/// cells on its edge.
pub(crate) fn grid_bounds(posts: &CleanCorpus, given: Option<Bounds>) -> Bounds {
    given.unwrap_or_else(|| shared_bounds(posts, 0..posts.len(), STEPS_PER_DEGREE))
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
