//! Training the bigram method.

mod discounts;
mod ensemble;
mod held_out;
mod language;
mod local_terms;
mod region;
mod text;

pub(crate) use ensemble::{ALPHAS, Ensemble, smoothings};
use held_out::HeldOut;
pub(crate) use region::{constant_guess, grid_bounds};
pub(crate) use text::Text;

use super::{Payload, choice::ErrorWeights};
use crate::{
    BigramOptions, Error, Grid, Method, Result, Settings,
    format::{Sections, Table, encoded_len},
    locate::{
        count::Calibration,
        train::CleanCorpus,
        train::{ByteBudget, TrainedRegion},
    },
    progress::Reporter,
    workers::Workers,
};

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
    let bounds = grid_bounds(posts, settings.bounds)?;
    let grid = Grid::new(bounds, options.grid, options.grid)?;
    let all: Vec<usize> = (0..posts.len()).collect();

    // A limit on size is met by asking more authors of each word and pair.
    let mut pruned = *settings;
    loop {
        reporter.report("counting", 0, 0)?;
        let text = Text::new(posts, &all, options, &pruned)?;
        let (tables, local_terms) = workers.join(|| text.tables(grid), || text.local_terms(grid));
        let (terms, stopwords) = (text.vocabulary_size + text.pairs.len, text.stopwords);
        drop(text);
        let tables = tables.map(|table| Table(table));
        let payload = Payload {
            bounds,
            error_weights: ErrorWeights([0.0; 2]),
            local_terms: &local_terms,
            tables,
        };

        let size = encoded_len(&payload) + Calibration::bytes(grid.len());
        if let Some(limit) = settings.max_size.filter(|_| size > room.tables) {
            if pruned.min_authors > posts.authors() {
                let reason = format!(
                    "it is {limit} bytes, and this grid needs {size} before it has any word"
                );
                return Err(Error::invalid("largest size", reason));
            }
            pruned.min_authors += pruned.min_authors.div_ceil(4);
            continue;
        }

        reporter.report("holding out authors", 0, 0)?;
        let held_out = HeldOut::new(posts, grid, options, &pruned, workers)?;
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
        let mut tables = Sections::of(&Payload { error_weights, ..payload });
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
