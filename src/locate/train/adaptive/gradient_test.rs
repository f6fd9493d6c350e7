//! Checks the gate's gradient against finite differences.

use fearless_simd::{Level, dispatch};

use super::{
    Counts, Examples, Partition, Postings, Sample,
    gate::{Gate, NO_GRADIENT},
    objective::Objective,
};
use crate::{
    Corpus, LatLon, Settings, lanes::LANES, locate::train::Cleaned, random::Random,
    workers::Workers,
};

#[test]
fn the_gradient_matches_finite_differences() {
    let (mut random, mut corpus) = (Random::new(1), Corpus::new());
    for post in 0..400 {
        let (north, east) = (random.fraction(), random.fraction());
        let text = format!(
            "Row{} column{} #any{}",
            (north * 5.0) as u8,
            (east * 9.0) as u8,
            random.below(40)
        );
        corpus
            .push(&text, LatLon::new(50.0 + north, east).unwrap(), Some(&(post / 3).to_string()))
            .unwrap();
    }
    let (workers, settings) = (Workers::new(1).unwrap(), Settings::default());
    let posts = Cleaned::new(corpus, &settings, &workers).unwrap();
    let counts = Counts::new(&posts, &settings, true, &Partition::by_k_means(&posts, 40, &workers));
    let postings = Postings::new(&posts, &workers);
    let sample = Sample::new(&posts, &postings);
    let examples = Examples::new(&counts, &postings, sample, &workers);
    let mut gate = Gate::untrained();
    for weight in gate.parameters.iter_mut().flat_map(|block| &mut block.0) {
        *weight += 0.4 * (random.fraction() as f32 - 0.5);
    }

    let mut objective = Objective::new(&counts, &examples);
    let some = || examples.posts.iter().step_by(100);
    let medians: Vec<_> = some()
        .map(|example| {
            objective.weigh(&gate, &[], example, 0..example.terms.len(), 0.0);
            objective.median()
        })
        .collect();
    let mut loss_and_gradient = |gate: &Gate| {
        let (mut loss, mut gradient) = (0.0, NO_GRADIENT);
        for (example, &median) in some().zip(&medians) {
            objective.weigh(gate, &[], example, 0..example.terms.len(), 0.0);
            dispatch!(Level::new(), simd => {
                loss += objective.loss(simd, example, median);
                objective.backward(simd, gate, example, &mut gradient, &mut Vec::new());
            });
        }
        (loss, gradient)
    };

    const NUDGE: f32 = 0.02;
    let (gradient, mut steep) = (loss_and_gradient(&gate).1, 0);
    for (block, lane) in
        (0..gradient.len()).flat_map(|block| (0..LANES).map(move |lane| (block, lane)))
    {
        let [above, below] = [NUDGE, -NUDGE].map(|nudge| {
            let mut nudged = gate.clone();
            nudged.parameters[block].0[lane] += nudge;
            loss_and_gradient(&nudged).0
        });
        let (numeric, analytic) = ((above - below) / (2.0 * NUDGE), gradient[block].0[lane]);
        assert!(
            (numeric - analytic).abs() < 0.02 + 0.05 * analytic.abs(),
            "{block}.{lane}: {analytic} against {numeric}"
        );
        steep += usize::from(analytic.abs() > 0.2);
    }
    assert!(steep > 50, "only {steep} slopes were steep enough to test");
}
