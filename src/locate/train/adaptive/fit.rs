//! Fits the gate to the examples, and their terms' corrections beside it.

use std::ops::Range;

use fearless_simd::{Level, dispatch};

use super::{
    Counts,
    corrections::Correction,
    examples::{Example, Examples},
    gate::{Gate, NO_GRADIENT, Parameters},
    objective::Objective,
};
use crate::{
    Result, lanes::Block, learn::Adam, progress::Reporter, random::Random, workers::Workers,
};

/// With fewer authors the gate would learn their quirks, and no start could be judged, so it keeps plain weights.
const MIN_AUTHORS: usize = 30;
/// For the same reason, fitting takes at most a step for each author, and these passes over the posts.
const MAX_PASSES: usize = 4;
/// Within that it takes these steps and then a fixed time for each post, which goes on so many terms: two
/// passes over posts of 13. More steps than the most gain little.
const BASE_STEPS: usize = 130;
const TERMS_FOR_EACH_POST: usize = 26;
const MAX_STEPS: usize = 1400;
const BATCH: usize = 64;
const LEARNING_RATE: f32 = 0.02;
/// This share of the examples is cut down to one term. Otherwise, where words always come together,
/// the gate could trust one of them and ignore the rest, and fail on a post that has only the rest.
const LONE_TERM_SHARE: f64 = 0.15;
/// A batch is always cut into this many jobs, so that its sum is the same with any number of threads.
const JOBS: usize = 4;
/// The two starts are compared on this many examples, and the learned one is kept unless it is worse by
/// more than chance would make it.
const DRAWS_TO_CHOOSE: usize = 256;
const MARGIN_NATS: f32 = 0.1;
const STEPS_PER_REPORT: usize = 50;

pub(super) fn fit(
    start: &Gate,
    counts: &Counts,
    examples: &Examples,
    workers: &Workers,
    reporter: &mut Reporter,
) -> Result<(Gate, Vec<Correction>)> {
    let mut random = Random::new(0);
    let posts = &examples.posts;

    let authors = counts.posts.authors();
    if authors < MIN_AUTHORS {
        return Ok((Gate::untrained(), Vec::new()));
    }
    let mut gate = better_start([start.clone(), Gate::untrained()], counts, examples);
    let passes = |passes: usize| passes * counts.posts.len() / BATCH;
    let terms: usize = posts.iter().map(|example| example.terms.len()).sum();
    let afforded =
        (passes(TERMS_FOR_EACH_POST) as f64 * posts.len() as f64 / terms.max(1) as f64) as usize;
    let steps = authors.min(passes(MAX_PASSES)).min(BASE_STEPS + afforded).min(MAX_STEPS);
    let draws = draw(posts, steps * BATCH, &mut random);
    let mut objectives: Vec<_> = (0..JOBS).map(|_| Objective::new(counts, examples)).collect();
    let mut corrections = vec![Correction::NONE; examples.terms.len()];
    let (mut adam, mut step) = (Adam::new(NO_GRADIENT.len()), 0);
    for draws in draws.chunks(STEPS_PER_REPORT * BATCH) {
        reporter.report("learning which terms to trust", step, steps)?;
        workers.enter(|| {
            for batch in draws.chunks(BATCH) {
                let jobs = objectives.iter_mut().zip(batch.chunks(BATCH / JOBS));
                let slopes = workers
                    .map(jobs, |(objective, batch)| slopes(objective, &gate, &corrections, batch));
                update(
                    &mut gate.parameters,
                    &mut adam,
                    &slopes,
                    LEARNING_RATE * (1.0 - step as f32 / steps as f32),
                );
                step += 1;
                for (term, slopes) in slopes.iter().flat_map(|job| &job.of_terms) {
                    corrections[*term as usize].learn(slopes);
                }
            }
        });
    }
    Ok((gate, corrections))
}

/// Weights from other corpora know nothing of one that is unlike them, such as a handful of places.
fn better_start(gates: [Gate; 2], counts: &Counts, examples: &Examples) -> Gate {
    let draws = draw(&examples.posts, DRAWS_TO_CHOOSE, &mut Random::new(1));
    let mut objective = Objective::new(counts, examples);
    let losses = gates.each_ref().map(|gate| slopes(&mut objective, gate, &[], &draws).loss);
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

/// Of the sum of some examples' losses.
struct Slopes {
    loss: f32,
    of_gate: Parameters,
    of_terms: Vec<(u32, Block)>,
}

fn slopes(
    objective: &mut Objective,
    gate: &Gate,
    corrections: &[Correction],
    batch: &[Draw],
) -> Slopes {
    let of_terms = Vec::with_capacity(batch.iter().map(|(_, used)| used.len()).sum());
    let mut slopes = Slopes { loss: 0.0, of_gate: NO_GRADIENT, of_terms };
    for (example, used) in batch {
        objective.weigh(gate, corrections, example, used.clone(), 0.0);
        let median = objective.median();
        dispatch!(Level::new(), simd => {
            slopes.loss += objective.loss(simd, example, median);
            objective.backward(simd, gate, example, &mut slopes.of_gate, &mut slopes.of_terms);
        });
    }
    slopes
}

fn update(parameters: &mut Parameters, adam: &mut Adam, jobs: &[Slopes], rate: f32) {
    adam.begin_step();
    dispatch!(Level::new(), simd => for (block, parameters) in parameters.iter_mut().enumerate() {
        let mut slope = Block::ZERO.load(simd);
        for job in jobs {
            slope += job.of_gate[block].load(simd);
        }
        parameters.add_scaled(adam.direction(block, slope), -rate);
    });
}
