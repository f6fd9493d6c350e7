//! Fits the weighting network to the examples, and their terms' corrections beside it.

use std::ops::Range;

use fearless_simd::{Level, dispatch};

use super::{
    corpus::CellCorpus,
    examples::{Example, Examples},
    objective::Objective,
    weighting::{TermCorrection, TermWeighting},
};
use crate::{
    Result, lanes::Block, learn::Adam, progress::Reporter, random::Random, workers::Workers,
};

/// With fewer authors the network would learn their quirks, so it keeps its untrained weights.
const MIN_AUTHORS: usize = 30;
/// For the same reason, fitting takes at most a step for each author, and these passes over the posts.
const MAX_PASSES: usize = 4;
/// Within those limits it takes these steps, and more for as long as it takes to read so many terms for
/// each post. That is two passes over posts of 13 terms. Steps past the most gain little.
const BASE_STEPS: usize = 130;
const TERMS_FOR_EACH_POST: usize = 26;
const MAX_STEPS: usize = 1400;
const BATCH: usize = 64;
const LEARNING_RATE: f32 = 0.02;
/// This share of the examples is cut down to one term. Otherwise, where words always come together,
/// the weighting network could trust one of them and ignore the rest, and fail on a post that has only the rest.
const LONE_TERM_SHARE: f64 = 0.15;
/// A batch is always cut into this many jobs, so that its sum is the same with any number of threads.
const JOBS: usize = 4;
/// The two starts are compared on this many examples, and the learned one is kept unless it is worse by
/// more than chance would make it.
const DRAWS_TO_CHOOSE: usize = 256;
const MARGIN_NATS: f32 = 0.1;
const STEPS_PER_REPORT: usize = 50;

pub(super) fn fit(
    start: &TermWeighting,
    corpus: &CellCorpus,
    examples: &Examples,
    workers: &Workers,
    reporter: &mut Reporter,
) -> Result<(TermWeighting, Vec<TermCorrection>)> {
    let mut random = Random::new(0);
    let posts = &examples.posts;

    let authors = corpus.posts.authors();
    if authors < MIN_AUTHORS {
        return Ok((TermWeighting::untrained(), Vec::new()));
    }
    let mut weighting = better_start([start.clone(), TermWeighting::untrained()], corpus, examples);
    let passes = |passes: usize| passes * corpus.posts.len() / BATCH;
    let terms: usize = posts.iter().map(|example| example.terms.len()).sum();
    let afforded =
        (passes(TERMS_FOR_EACH_POST) as f64 * posts.len() as f64 / terms.max(1) as f64) as usize;
    let steps = authors.min(passes(MAX_PASSES)).min(BASE_STEPS + afforded).min(MAX_STEPS);
    let draws = draw(posts, steps * BATCH, &mut random);
    let mut objectives: Vec<_> = (0..JOBS).map(|_| Objective::new(corpus, examples)).collect();
    let mut corrections = vec![TermCorrection::NONE; examples.terms.len()];
    let (mut adam, mut step) = (Adam::default(), 0);
    for draws in draws.chunks(STEPS_PER_REPORT * BATCH) {
        reporter.report("learning which terms to trust", step, steps)?;
        workers.enter(|| {
            for batch in draws.chunks(BATCH) {
                let jobs = objectives.iter_mut().zip(batch.chunks(BATCH / JOBS));
                let slopes = workers.map(jobs, |(objective, batch)| {
                    slopes(objective, &weighting, &corrections, batch)
                });
                let rate = LEARNING_RATE * (1.0 - step as f32 / steps as f32);
                let mut total = TermWeighting::ZERO;
                for job in &slopes {
                    total
                        .blocks_mut()
                        .zip(job.of_weighting.blocks())
                        .for_each(|(sum, own)| *sum += own);
                }
                adam.step(&mut weighting.blocks_mut().zip(total.blocks()), rate);
                step += 1;
                for (term, slopes) in slopes.iter().flat_map(|job| &job.of_terms) {
                    corrections[*term as usize].learn(slopes);
                }
            }
        });
    }
    Ok((weighting, corrections))
}

/// The first of two starting weights, unless the second fits clearly better. Weights from other corpora
/// can mislead on one that is unlike them, such as a handful of places.
fn better_start(
    gates: [TermWeighting; 2],
    corpus: &CellCorpus,
    examples: &Examples,
) -> TermWeighting {
    let draws = draw(&examples.posts, DRAWS_TO_CHOOSE, &mut Random::new(1));
    let mut objective = Objective::new(corpus, examples);
    let losses =
        gates.each_ref().map(|weighting| slopes(&mut objective, weighting, &[], &draws).loss);
    let [first, second] = gates;
    if losses[0] <= losses[1] + MARGIN_NATS * draws.len() as f32 { first } else { second }
}

/// An example, and which of its terms to use.
type Draw<'a> = (&'a Example, Range<usize>);

/// `count` examples in a random order, each about as often as its weight says.
fn draw<'a>(examples: &'a [Example], count: usize, random: &mut Random) -> Vec<Draw<'a>> {
    let per_weight = count as f64 / examples.iter().map(|example| example.weight).sum::<f64>();
    let (mut draws, mut due) = (Vec::with_capacity(count), 0.5);
    for example in examples {
        due += example.weight * per_weight;
        draws.resize_with(due as usize, || {
            let terms = example.terms.len();
            let lone =
                (random.fraction() < LONE_TERM_SHARE && terms > 0).then(|| random.below(terms));
            (example, lone.map_or(0..terms, |term| term..term + 1))
        });
    }
    random.shuffle(&mut draws);
    draws
}

/// The sum of some examples' losses, and its gradient.
struct Gradient {
    loss: f32,
    of_weighting: TermWeighting,
    of_terms: Vec<(u32, Block)>,
}

fn slopes(
    objective: &mut Objective,
    weighting: &TermWeighting,
    corrections: &[TermCorrection],
    batch: &[Draw],
) -> Gradient {
    let of_terms = Vec::with_capacity(batch.iter().map(|(_, used)| used.len()).sum());
    let mut slopes = Gradient { loss: 0.0, of_weighting: TermWeighting::ZERO, of_terms };
    for (example, used) in batch {
        objective.weigh(weighting, corrections, example, used.clone(), 0.0);
        let median = objective.median();
        dispatch!(Level::new(), simd => {
            slopes.loss += objective.loss(simd, example, median);
            objective.backward(simd, weighting, example, &mut slopes.of_weighting, &mut slopes.of_terms);
        });
    }
    slopes
}
