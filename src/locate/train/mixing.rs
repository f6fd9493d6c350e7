//! Fits a region's mixer to posts as strangers would write them, and answers those posts as a query would.

use hashbrown::HashSet;

use super::{
    Cleaned, Trial,
    adaptive::{Fold, Stranger},
    familiarity::WordUse,
    mixer_fit::{Examples, Schedule},
};
use crate::{
    locate::{
        familiarity::least_level,
        mixture::{Bump, Bumps, Mixer, Words},
        naming::{FAR, bumps_of, far_probability},
        settings::MIN_PEOPLE,
    },
    names::table::{Side, StoredTable},
    places::{Candidate, Candidates, Finder, PlaceWeights},
    text::{self, Rules},
    workers::Workers,
};

const STRANGERS_PER_JOB: usize = 256;
/// A refit goes over the posts that name a place about this often, in at most these steps. It starts
/// from good weights, so it is brief and is pulled back to them.
const PASSES: usize = 4;
const SCHEDULE: Schedule = Schedule { steps: 300, posts_per_step: 32, rate: 0.01, decay: 0.5 };

/// A far place's name is usual in a region if this share of its posts have it, by several people.
const USUAL_SHARE: f64 = 0.02;
pub(super) const MAX_USUAL_NAMES: usize = 16;

/// A post whose author its fold has not seen, and the places that it names.
pub(super) struct Case<'a> {
    fold: &'a Fold,
    stranger: &'a Stranger,
    candidates: Vec<Candidate>,
    /// For each candidate, the familiarity of its name.
    levels: Vec<u16>,
}

pub(super) fn cases<'a>(
    posts: &Cleaned,
    folds: &'a [Fold],
    words: &WordUse<'_>,
    places: Option<&StoredTable>,
    workers: &Workers,
) -> Vec<Case<'a>> {
    let case = |fold: &'a Fold, stranger: &'a Stranger| {
        let mut case = Case { fold, stranger, candidates: Vec::new(), levels: Vec::new() };
        let Some(table) = places.map(StoredTable::view) else { return case };
        let (text, mut candidates) = (posts.text(stranger.post), Candidates::new());
        let finder =
            Finder { table, weights: PlaceWeights::built_in(), within: None, is_regional: true };
        finder.candidates(&text, &text::Words::of(Rules::CURRENT, &text), &mut candidates);
        if !candidates.is_empty() {
            let (keys, levels) = words.as_stranger(stranger.post);
            let level =
                |key| keys.iter().position(|&own| own == key).map_or(0, |place| levels[place]);
            case.levels = candidates
                .iter()
                .map(|it| least_level(Rules::CURRENT, &text[it.span.clone()], &level))
                .collect();
            case.candidates = candidates.into_vec();
        }
        case
    };
    let jobs = folds
        .iter()
        .flat_map(|fold| fold.strangers.chunks(STRANGERS_PER_JOB).map(move |some| (fold, some)));
    let cases = workers.map(jobs, |(fold, some)| {
        some.iter().map(|stranger| case(fold, stranger)).collect::<Vec<_>>()
    });
    cases.into_iter().flatten().collect()
}

pub(super) fn fit(mixer: &mut Mixer, posts: &Cleaned, cases: &[Case<'_>]) {
    let (mut examples, mut count) = (Examples::default(), 0);
    for case in cases {
        let (truth, bumps) = (posts.location(case.stranger.post).to_vector(), case.bumps());
        if bumps.is_empty() {
            continue;
        }
        case.with_words(|words| {
            for bump in &bumps {
                let candidate = &case.candidates[bump.candidate];
                let inputs = mixer.see(words, candidate, bump).inputs;
                examples.push_candidate(
                    inputs,
                    bump.centre.distance_km(truth) as f32,
                    candidate.reading.extent_km,
                );
            }
            examples.end_post(
                words.geometry.densities(words.posterior, truth, 0.0)[0],
                case.stranger.weight,
            );
        });
        count += 1;
    }
    let steps = (PASSES * count / SCHEDULE.posts_per_step).min(SCHEDULE.steps);
    mixer.network.fit(&examples, Schedule { steps, ..SCHEDULE });
}

/// The keys of the far places' names that the region's own posts often have, the commonest first.
pub(super) fn usual_names(posts: &Cleaned, cases: &[Case<'_>]) -> Vec<u64> {
    let mut uses = Vec::new();
    for (number, case) in (0..).zip(cases) {
        uses.extend(
            case.candidates
                .iter()
                .filter(|it| it.side() == Side::Outside)
                .map(|it| (it.name_key, number)),
        );
    }
    uses.sort_unstable();
    uses.dedup();
    let total: f64 = cases.iter().map(|case| case.stranger.weight).sum();
    let share_and_key = |uses: &[(u64, u64)]| {
        let strangers = || uses.iter().map(|&(_, case)| cases[case as usize].stranger);
        let authors: HashSet<u32> =
            strangers().map(|stranger| posts.author(stranger.post)).collect();
        let share = strangers().map(|stranger| stranger.weight).sum::<f64>() / total;
        (share >= USUAL_SHARE && authors.len() >= MIN_PEOPLE)
            .then_some((share.to_bits(), uses[0].0))
    };
    let mut usual: Vec<_> = uses.chunk_by(|a, b| a.0 == b.0).filter_map(share_and_key).collect();
    usual.sort_unstable();
    usual.into_iter().rev().take(MAX_USUAL_NAMES).map(|(_, key)| key).collect()
}

/// The least bar, within reason, that calls few of the region's own posts foreign.
pub(super) fn far_bar(cases: &[Case<'_>]) -> f32 {
    const CALLED_FOREIGN: f64 = 0.02;
    const HIGHEST: f32 = 0.65;
    let far = cases.iter().map(|case| (far_probability(&case.candidates), case.stranger.weight));
    let mut far: Vec<_> = far.filter(|it| it.0 > FAR).collect();
    far.sort_by(|a, b| b.0.total_cmp(&a.0));
    let mut room = CALLED_FOREIGN * cases.iter().map(|case| case.stranger.weight).sum::<f64>();
    let overflows = |post: &&(f32, f64)| {
        room -= post.1;
        room < 0.0
    };
    far.iter().find(overflows).map_or(FAR, |post| post.0.min(HIGHEST))
}

/// A post with no known term or place makes no trial. Also returns each case's mixed bumps.
pub(super) fn trials(
    mixer: &Mixer,
    posts: &Cleaned,
    cases: &[Case<'_>],
    workers: &Workers,
) -> (Vec<Trial>, Vec<Vec<Bump>>) {
    let trial = |case: &Case<'_>| {
        let mut bumps = case.bumps();
        let guess = case.with_words(|words| match bumps[..] {
            [] => case
                .stranger
                .has_evidence
                .then(|| words.geometry.answer(words.posterior, None, words.pin_in)),
            _ => Some(mixer.answer(words, &case.candidates, &mut bumps).0),
        });
        (guess.map(|guess| case.fold.trial(posts, case.stranger, guess)), bumps.into_vec())
    };
    let jobs = cases.chunks(STRANGERS_PER_JOB);
    let tried = workers.map(jobs, |cases| cases.iter().map(trial).collect::<Vec<_>>());
    let (trials, bumps): (Vec<_>, _) = tried.into_iter().flatten().unzip();
    (trials.into_iter().flatten().collect(), bumps)
}

impl Case<'_> {
    fn bumps(&self) -> Bumps {
        bumps_of(&self.candidates).collect()
    }

    fn with_words<R>(&self, work: impl FnOnce(&Words<'_>) -> R) -> R {
        let place = |name: &Candidate| self.candidates.iter().position(|own| own.span == name.span);
        work(&Words {
            geometry: &self.fold.geometry,
            posterior: self.stranger.posterior(),
            pin_in: &|_| self.stranger.pin,
            level_of: &|name| place(name).map_or(0, |place| self.levels[place]),
        })
    }
}
