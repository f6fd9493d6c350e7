//! The weights of the ranker of photos' tags.

use std::path::Path;

use geolect::{
    GoldName, TagTranslator, Target,
    io::{Content, ReadOptions, Reader},
    maintenance::{
        Choices, Features,
        translator::{Margins, RankerExample, RankerFeatures, RankerWeights, ranker_examples},
    },
};

use crate::{
    Result, print_left_out, save,
    sets::{file_name, sorted_entries},
};

const STEPS: usize = 25;
/// The confidence's prior is the plain softmax, with this precision.
const PLAIN_MARGINS: [f32; 3] = [0.0, 1.0, 0.0];
const MARGIN_PRECISION: f32 = 4.0;
/// A precision that holds a weight at its prior.
const FIXED: f32 = 1e6;
/// Gold lists favour names that have a translation, which most names on a map do not. So each
/// name is learnt again without its right answers, with this weight.
const WITHHELD_WEIGHT: f32 = 0.3;

/// A translator into English, with its gold names.
type Set = (Target, Vec<GoldName>);

pub fn refit(folder: &Path) -> Result<()> {
    let mut sets = Vec::new();
    for path in
        sorted_entries(&folder.join("tags"))?.iter().filter(|path| path.join("gold.csv").exists())
    {
        let open =
            |file, content| Reader::open([path.join(file)], content, &ReadOptions::default());
        let miner = TagTranslator::miner()
            .hierarchy(open("hierarchy.csv", Content::Hierarchy)?.hierarchy()?);
        let translator = miner.mine_set(open("photos.csv.gz", Content::Photos)?.photos()?)?;
        let gold = open("gold.csv", Content::Gold)?.gold_names()?;
        sets.push((file_name(path), (translator.target("en".parse()?, &[])?, gold)));
    }
    print_left_out(&sets, |(target, gold), others| {
        let weights = train(&others);
        let examples = ranker_examples(target, gold, weights);
        let answers = examples.iter().filter_map(|example| best(example, &weights.features));
        answers
            .map(|(margins, is_right)| {
                (1.0 / (1.0 + (-margins.dot(&weights.margins)).exp()), is_right)
            })
            .collect()
    });
    let weights = train(&sets.iter().map(|set| &set.1).collect::<Vec<_>>());
    let names: usize = sets.iter().map(|set| set.1.1.len()).sum();
    let source = format!(
        "Fitted by tools/refit to {names} model-labelled names in {} sets of photos.",
        sets.len()
    );
    save(
        "ranker.txt",
        &format!("The score of a tag as a name's translation.\n{source}"),
        &weights.features,
    )?;
    save(
        "ranker_confidence.txt",
        &format!("The log odds that the best tag is right.\n{source}"),
        &weights.margins,
    )
}

/// The features depend on what the regions translate as, and so on the weights. Starting from
/// the priors, and not from the shipped weights, keeps a left-out set out of the fit.
fn train(sets: &[&Set]) -> RankerWeights {
    let features =
        Features::parse(include_str!("ranker_priors.txt")).expect("the file has each weight");
    let priors = RankerWeights { features, margins: Margins::from_values(&PLAIN_MARGINS) };
    (0..2).fold(priors, |weights, _| {
        let mut examples = Vec::new();
        for (target, gold) in sets {
            for (example, gold) in ranker_examples(target, gold, weights).into_iter().zip(gold) {
                let wrong = example.0.iter().copied().filter(|candidate| !candidate.1).collect();
                examples.extend(
                    (!gold.accepted.is_empty()).then_some(((wrong, example.1), WITHHELD_WEIGHT)),
                );
                examples.push((example, 1.0));
            }
        }
        fit(&examples, priors)
    })
}

fn fit(examples: &[(RankerExample, f32)], priors: RankerWeights) -> RankerWeights {
    let (mut choices, mut outcomes) = (Choices::default(), Choices::default());
    examples
        .iter()
        .for_each(|((candidates, none), weight)| choices.push(candidates.clone(), *none, *weight));
    let features = fit_with_signs(&choices, priors.features);
    for (example, weight) in examples {
        outcomes.push(best(example, &features), Margins::default(), *weight);
    }
    let precisions = Margins::from_values(&[MARGIN_PRECISION; 3]);
    RankerWeights { features, margins: outcomes.fit_near(&priors.margins, &precisions, STEPS) }
}

/// A weight that comes out with the opposite sign to its prior is held at 0, and the rest are fitted again.
fn fit_with_signs(choices: &Choices<RankerFeatures>, priors: RankerFeatures) -> RankerFeatures {
    let mut centres = priors.values().as_ref().to_vec();
    // "None" must be free to match the scale of the other scores.
    let precision = |&name: &&str| if name == "none" { 1e-3 } else { 1.0 };
    let mut precisions: Vec<f32> = RankerFeatures::NAMES.iter().map(precision).collect();
    loop {
        let weights = choices.fit_near(
            &Features::from_values(&centres),
            &Features::from_values(&precisions),
            STEPS,
        );
        let crossed = weights
            .values()
            .as_ref()
            .iter()
            .zip(&centres)
            .position(|(own, prior)| own * prior < 0.0);
        let Some(at) = crossed else { return weights };
        (centres[at], precisions[at]) = (0.0, FIXED);
    }
}

/// The margins of the first candidate with the highest score, and whether it is right.
fn best((candidates, none): &RankerExample, weights: &RankerFeatures) -> Option<(Margins, bool)> {
    let scores: Vec<f32> = candidates.iter().map(|candidate| candidate.0.dot(weights)).collect();
    let at = (0..scores.len()).min_by(|&a, &b| scores[b].total_cmp(&scores[a]))?;
    Some((Margins::of(&scores, none.dot(weights)).nth(at)?, candidates[at].1))
}
