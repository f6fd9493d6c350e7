//! The confidence in a composed name: by the rules alone, and where the reranker starts from.

use std::path::Path;

use geolect::maintenance::{
    Choices, Features, Key,
    translator::{Composer, RerankerFeatures, RuleFeatures},
};

use crate::{PENALTY, Result, SET_SIZE, print_left_out, save, sets::LabelledMap};

/// The rounds of empirical Bayes: each map is fitted near the mean, and the mean is then taken again.
const ROUNDS: usize = 6;
/// As the library fits a map.
const PRECISION: f32 = 2.0;
const STEPS: usize = 6;

pub fn refit_rules(folder: &Path) -> Result<()> {
    let mut sets = Vec::new();
    for map in LabelledMap::read_all(folder)? {
        let (composer, mut choices) =
            (Composer::new(map.to, Some(map.from), Vec::new()), Choices::default());
        for pair in &map.pairs {
            // A name that follows the standard is right, so a map with habits of its own cannot judge it.
            let spellings = composer.by_rule(pair);
            if !map.is_standard && spellings.iter().any(|it| is_standard(&it.1)) {
                continue;
            }
            let checked = spellings.into_iter().map(|(text, features)| {
                (features, Key::of(&text) == Key::of(&spelt_out(&pair.translation)))
            });
            choices.push(checked, RuleFeatures::default(), 1.0);
        }
        sets.extend((choices.len() > 0).then_some((map.name, choices)));
    }
    let fit = |sets: Vec<&Choices<RuleFeatures>>| {
        let mut all = Choices::default();
        sets.iter().for_each(|set| all.extend(set, f32::min(1.0, SET_SIZE / set.len() as f32)));
        all.fit(PENALTY)
    };
    print_left_out(&sets, |set, others| set.best_options(&fit(others)).collect());
    let heading = format!(
        "The score of a spelling by rule, where no pair is known.\nFitted by tools/refit to the known halves of {} maps.",
        sets.len()
    );
    save("rules.txt", &heading, &fit(sets.iter().map(|set| &set.1).collect()))
}

pub fn refit_reranker(folder: &Path) -> Result<()> {
    let examples = |map: LabelledMap| {
        Some((map.name, Composer::new(map.to, Some(map.from), map.pairs).reranker_examples()?))
    };
    let sets: Vec<_> = LabelledMap::read_all(folder)?.into_iter().filter_map(examples).collect();
    let all: Vec<_> = sets.iter().map(|set| &set.1).collect();
    let precisions = RerankerFeatures::from_values(&[PRECISION; RerankerFeatures::NAMES.len()]);
    let mean_near = |sets: &[&Choices<RerankerFeatures>], prior: RerankerFeatures| {
        let fitted: Vec<_> =
            sets.iter().map(|set| set.fit_near(&prior, &precisions, STEPS)).collect();
        let mean = |at: usize| {
            fitted.iter().map(|it| it.values().as_ref()[at]).sum::<f32>() / sets.len() as f32
        };
        RerankerFeatures::from_values(
            &(0..RerankerFeatures::NAMES.len()).map(mean).collect::<Vec<_>>(),
        )
    };
    let fit = |sets: &[&Choices<RerankerFeatures>]| {
        (0..ROUNDS).fold(RerankerFeatures::default(), |prior, _| mean_near(sets, prior))
    };
    // The library fits these weights to each map anew, so only the mean's last round leaves one out.
    let weights = fit(&all);
    print_left_out(&sets, |set, others| set.best_options(&mean_near(&others, weights)).collect());
    let heading = format!(
        "The weights that the composer's reranker starts from, and that a map with few pairs keeps.\nThey are the mean of those that tools/refit fitted to the known half of each of {} maps.",
        sets.len()
    );
    save("reranker.txt", &heading, &weights)
}

fn is_standard(features: &RuleFeatures) -> bool {
    let values = features.values();
    RuleFeatures::NAMES.iter().zip(values.as_ref()).any(|it| it == (&"standard", &1.0))
}

/// A map's abbreviations are a habit that no rule could know, and make no spelling wrong.
fn spelt_out(name: &str) -> String {
    let short = [("Rd.", "Road"), ("St.", "Street"), ("Ln.", "Lane"), ("Blvd.", "Avenue")];
    short.iter().fold(name.to_owned(), |name, (short, long)| name.replace(short, long))
}
