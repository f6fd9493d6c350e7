//! Fits a region's mixer to held-out posts, and then answers those posts as a query would.

use hashbrown::HashSet;

use super::{
    CleanCorpus, Prediction,
    adaptive::{Fold, HeldOutPost},
    domain::WordFrequencies,
    mixer_fit::{ExamplePlace, MixerExample, fit_mixer},
};
use crate::{
    locate::{
        domain::least_level,
        mixture::{Component, Components, MIN_ELSEWHERE_THRESHOLD, Mixer, WordEvidence},
        name_evidence::{components_of, far_probability},
        settings::MIN_PEOPLE,
    },
    names::table::{Side, StoredTable},
    places::{DeadEnds, PlaceCandidate, PlaceCandidates, PlaceFinder, PlaceWeights},
    sort::SortCompact,
    text::{self, Rules},
    workers::Workers,
};

const POSTS_PER_JOB: usize = 256;

/// A far place's name is usual in a region if this share of its posts have it, by several people.
const USUAL_SHARE: f64 = 0.02;
pub(super) const MAX_USUAL_NAMES: usize = 16;

/// A post whose author its fold has not seen, and the places that it names.
pub(super) struct NamedPost<'a> {
    fold: &'a Fold,
    held_out: &'a HeldOutPost,
    candidates: Vec<PlaceCandidate>,
    /// For each candidate, how common the rarest word of its name is.
    levels: Vec<u16>,
}

pub(super) fn named_posts<'a>(
    posts: &CleanCorpus,
    folds: &'a [Fold],
    words: &WordFrequencies<'_>,
    places: Option<&StoredTable>,
    workers: &Workers,
) -> Vec<NamedPost<'a>> {
    let dead_ends = DeadEnds::default();
    let named = |fold: &'a Fold, held_out: &'a HeldOutPost| {
        let mut named = NamedPost { fold, held_out, candidates: Vec::new(), levels: Vec::new() };
        let Some(table) = places.map(StoredTable::view) else { return named };
        let (text, mut candidates) = (posts.text(held_out.post), PlaceCandidates::new());
        let finder = PlaceFinder {
            table,
            weights: PlaceWeights::built_in(),
            dead_ends: Some(&dead_ends),
            within: None,
            is_regional: true,
        };
        let split = text::Words::of(Rules::CURRENT, &text);
        finder.candidates(&text, &split, &mut candidates);
        if !candidates.is_empty() {
            let (keys, levels) = words.without_author(held_out.post);
            let level =
                |key| keys.iter().position(|&own| own == key).map_or(0, |place| levels[place]);
            named.levels = candidates.iter().map(|it| least_level(&split, it, level)).collect();
            named.candidates = candidates.into_vec();
        }
        named
    };
    let jobs = folds
        .iter()
        .flat_map(|fold| fold.held_out_posts.chunks(POSTS_PER_JOB).map(move |some| (fold, some)));
    let named_posts = workers.map(jobs, |(fold, some)| {
        some.iter().map(|held_out| named(fold, held_out)).collect::<Vec<_>>()
    });
    named_posts.into_iter().flatten().collect()
}

pub(super) fn fit(mixer: &mut Mixer, posts: &CleanCorpus, named_posts: &[NamedPost<'_>]) {
    let example = |named: &NamedPost<'_>| {
        let truth = posts.location(named.held_out.post).to_vector();
        named.with_words(|words| {
            let place = |component: Component| {
                let candidate = &named.candidates[component.candidate];
                ExamplePlace {
                    inputs: mixer.inputs(words, candidate, &component).inputs,
                    distance_km: component.centre.distance_km(truth) as f32,
                    extent_km: candidate.referent.extent_km,
                }
            };
            let places: Vec<_> = components_of(&named.candidates).map(place).collect();
            (!places.is_empty()).then(|| MixerExample {
                places,
                density_by_words: words.geometry.densities(words.posterior, truth, 0.0)[0],
                weight: named.held_out.weight,
            })
        })
    };
    let examples: Vec<_> = named_posts.iter().filter_map(example).collect();
    fit_mixer(&mut mixer.network, &examples);
}

/// The keys of the far places' names that the region's own posts often have, the commonest first.
pub(super) fn usual_names(posts: &CleanCorpus, named_posts: &[NamedPost<'_>]) -> Vec<u64> {
    let mut uses = Vec::new();
    for (number, named) in (0..).zip(named_posts) {
        uses.extend(
            named
                .candidates
                .iter()
                .filter(|it| it.side() == Side::Outside)
                .map(|it| (it.name_key, number)),
        );
    }
    uses.sort_unstable();
    uses.dedup();
    let total: f64 = named_posts.iter().map(|named| named.held_out.weight).sum();
    let share_and_key = |uses: &[(u64, u64)]| {
        let held_out_posts = || uses.iter().map(|&(_, named)| named_posts[named as usize].held_out);
        let authors: HashSet<u32> =
            held_out_posts().map(|held_out| posts.author(held_out.post)).collect();
        let share = held_out_posts().map(|held_out| held_out.weight).sum::<f64>() / total;
        (share >= USUAL_SHARE && authors.len() >= MIN_PEOPLE)
            .then_some((share.to_bits(), uses[0].0))
    };
    let mut usual: Vec<_> = uses.chunk_by(|a, b| a.0 == b.0).filter_map(share_and_key).collect();
    usual.sort_unstable();
    usual.into_iter().rev().take(MAX_USUAL_NAMES).map(|(_, key)| key).collect()
}

/// The lowest threshold, within limits, that calls few of the region's own posts foreign.
pub(super) fn elsewhere_threshold(named_posts: &[NamedPost<'_>]) -> f32 {
    const CALLED_FOREIGN: f64 = 0.02;
    const HIGHEST: f32 = 0.65;
    let far =
        named_posts.iter().map(|named| (far_probability(&named.candidates), named.held_out.weight));
    let mut far: Vec<_> = far.filter(|it| it.0 > MIN_ELSEWHERE_THRESHOLD).collect();
    far.sort_compact_by(|a, b| b.0.total_cmp(&a.0));
    let mut budget =
        CALLED_FOREIGN * named_posts.iter().map(|named| named.held_out.weight).sum::<f64>();
    let overflows = |post: &&(f32, f64)| {
        budget -= post.1;
        budget < 0.0
    };
    far.iter().find(overflows).map_or(MIN_ELSEWHERE_THRESHOLD, |post| post.0.min(HIGHEST))
}

/// A post with no known term or place makes no prediction. Also returns each case's mixed components.
pub(super) fn predictions(
    mixer: &Mixer,
    posts: &CleanCorpus,
    named_posts: &[NamedPost<'_>],
    workers: &Workers,
) -> (Vec<Prediction>, Vec<Vec<Component>>) {
    let prediction = |named: &NamedPost<'_>| {
        let mut components = components_of(&named.candidates).collect::<Components>();
        let guess = named.with_words(|words| match components[..] {
            [] => named
                .held_out
                .has_evidence
                .then(|| words.geometry.answer(words.posterior, None, words.offset_in)),
            _ => Some(mixer.answer(words, &named.candidates, &mut components).0),
        });
        (
            guess.map(|guess| named.fold.prediction(posts, named.held_out, guess)),
            components.into_vec(),
        )
    };
    let jobs = named_posts.chunks(POSTS_PER_JOB);
    let tried =
        workers.map(jobs, |named_posts| named_posts.iter().map(prediction).collect::<Vec<_>>());
    let (predictions, components): (Vec<_>, _) = tried.into_iter().flatten().unzip();
    (predictions.into_iter().flatten().collect(), components)
}

impl NamedPost<'_> {
    fn with_words<R>(&self, work: impl FnOnce(&WordEvidence<'_>) -> R) -> R {
        let place =
            |name: &PlaceCandidate| self.candidates.iter().position(|own| own.span == name.span);
        work(&WordEvidence {
            geometry: &self.fold.geometry,
            posterior: self.held_out.posterior(),
            offset_in: &|_| self.held_out.offset,
            level_of: &|name| place(name).map_or(0, |place| self.levels[place]),
        })
    }
}
