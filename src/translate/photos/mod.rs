//! The default method: a softmax over a name's candidates and "none of these".

mod describe;
mod features;
mod parts;
mod printing;
#[cfg(refit)]
#[path = "../../../tools/refit/inside.rs"]
pub mod refit;
mod regional;
mod rivals;
mod weights;

pub(super) use printing::ready_to_print;
pub(super) use weights::Weights;

use std::cmp::Ordering;

use self::{
    describe::Subject, features::Features, parts::Parts, regional::Regional, rivals::Rivals,
};
use super::{
    Target,
    regions::{Blacklist, Standing},
    scope::{Scope, Scored},
    sighting::Sighting,
    spelling::{Likeness, Profile, sound_alike},
    store::{Pair, Tag},
};
use crate::sort::SortCompact;

/// The candidates whose spelling is compared with the name's, chosen by their counts.
const SHORTLIST: usize = 96;
/// A candidate with less than this share of the strongest one's support is not shortlisted.
const MIN_SUPPORT: f32 = 0.01;
/// Rivals can only lower a score, so those of a candidate this far behind, in nats, do not matter.
const OUT_OF_CONTENTION: f64 = 4.0;
/// A region's translation is barred from the places below if it is at least this likely.
const MIN_CONFIDENCE_TO_BAR: f64 = 0.3;
/// An answer that would be given by default is trusted in judging other names.
const CONFIDENT: f64 = Target::DEFAULT_MIN_CONFIDENCE;
/// The closest names in other scripts that are asked whether a tag is their translation.
const ORIGINALS: usize = 3;

/// One person's photos show at most this much, however well the spellings fit, and if they do not
/// fit at all. People slip, and name the street next to the one that they mean.
const ONE_OWNER: [f64; 2] = [0.94, 0.8];
/// Nor do they show much of two tags whose photos centre this far apart. One of those is no place.
const FAR_APART_KM: f64 = 500.0;
const ONE_OWNER_FAR_APART: f64 = 0.3;

pub(super) struct Ranker {
    weights: Weights,
    blacklist: Blacklist,
    regional: Regional,
    rivals: Rivals,
    parts: Parts,
}

impl Ranker {
    pub fn new(scope: &Scope, weights: Weights) -> Self {
        let mut ranker = Self {
            weights,
            blacklist: Blacklist::default(),
            regional: Regional::default(),
            rivals: Rivals::new(scope),
            parts: Parts::new(scope),
        };
        // The first round shows whose claim is best. In the second, the losers choose again.
        for _ in 0..2 {
            let mut regional = Regional::default();
            ranker.blacklist = Blacklist::new(scope.store(), |region, standing| {
                let best =
                    *ranker.rank_at(scope, &Sighting::everywhere(region), standing).first()?;
                let confidence = best.confidence?;
                regional.claim(best.tag.id, region.id, confidence);
                (confidence >= MIN_CONFIDENCE_TO_BAR).then_some(best.tag.id)
            });
            ranker.regional = regional;
        }
        ranker
    }

    /// The shortlisted candidates for `name`, best first.
    pub fn rank(&self, scope: &Scope, name: &str, sighting: &Sighting) -> Vec<Scored> {
        // 臺北 needs no translating into simplified Chinese, only respelling.
        let tag = sighting.tag;
        if tag.photos > 0 && !scope.writing.can_write(name) && scope.spelling(&tag).is_some() {
            let pair =
                Pair { other: tag.id, photos: tag.photos, owners: tag.owners, adjacent: false };
            return vec![Scored { tag, pair, score: 0.0, confidence: Some(1.0) }];
        }
        if self.needs_no_translation(scope, name, &tag) {
            return Vec::new();
        }
        let mut ranked = self.rank_at(scope, sighting, self.blacklist.standing(tag.id));
        for found in &mut ranked {
            let most = most_confidence(scope, &tag, &found.tag, found.pair);
            found.confidence = found.confidence.map(|confidence| confidence * most);
        }
        ranked.sort_compact_by(|a, b| {
            b.confidence.partial_cmp(&a.confidence).unwrap_or(Ordering::Equal)
        });
        ranked
    }

    /// Whether the name is in the target language, by its script or as the confident translation
    /// of a name in another script. Its other tags are then its neighbours, not its translations.
    pub fn needs_no_translation(&self, scope: &Scope, name: &str, tag: &Tag) -> bool {
        if scope.writing.is_own(name) {
            return true;
        }
        let form = &scope.profile(tag).form;
        // Пльзень may be tagged only "Plzeň", which does not make that English.
        if !scope.writing.uses(tag.script) || form.has_foreign_word || form.has_foreign_letter {
            return false;
        }
        let originals = scope
            .leading_partners(tag)
            .filter(|(other, _)| other.script.has_letters() && !scope.writing.uses(other.script))
            .map(|(other, pair)| (describe::association(&other, tag, pair), other, pair));
        strongest(originals, ORIGINALS).into_iter().any(|(_, original, _)| {
            let standing = self.blacklist.standing(original.id);
            let ranked = self.rank_at(scope, &Sighting::everywhere(original), standing);
            ranked
                .first()
                .is_some_and(|best| best.tag.id == tag.id && best.confidence >= Some(CONFIDENT))
        })
    }

    fn rank_at(&self, scope: &Scope, sighting: &Sighting, standing: Standing<'_>) -> Vec<Scored> {
        let subject = self.subject(scope, sighting, standing);
        let (described, none) = self.describe(&subject, OUT_OF_CONTENTION);
        let scores: Vec<f64> = described.iter().map(|one| self.weights.score(&one.2)).collect();
        let confidences = self.weights.confidences(&scores, self.weights.score(&none));
        let mut ranked: Vec<Scored> = (described
            .iter()
            .zip(scores.iter().copied())
            .zip(confidences))
        .map(|((&(tag, pair, _), score), p)| Scored { tag, pair, score, confidence: Some(p) })
        .collect();
        ranked.sort_compact_by(Scored::best_first);
        ranked
    }

    fn subject<'a>(
        &'a self,
        scope: &'a Scope,
        sighting: &'a Sighting,
        standing: Standing<'a>,
    ) -> Subject<'a> {
        let profile = scope.profile(&sighting.tag);
        Subject {
            scope,
            sighting,
            profile,
            parts: self.parts.of(scope, profile),
            standing,
            regional: &self.regional,
        }
    }

    /// The features of each shortlisted candidate, and of none. Rivals are looked at for those
    /// within `margin` of the best.
    fn describe(
        &self,
        subject: &Subject<'_>,
        margin: f64,
    ) -> (Vec<(Tag, Pair, Features)>, Features) {
        let name = &subject.sighting.tag;
        // Twice as much for a tag that is the name's alone as for one that is everywhere.
        let support = |tag: &Tag, pair: Pair| {
            pair.owners as f32 * (1.0 + describe::association(name, tag, pair))
        };
        let candidates = subject.scope.leading_candidates(subject.sighting);
        let shortlist =
            strongest(candidates.map(|(tag, pair)| (support(&tag, pair), tag, pair)), SHORTLIST);
        let mut described: Vec<_> = shortlist
            .into_iter()
            .map(|(_, tag, pair)| (tag, pair, subject.describe(&tag, pair)))
            .collect();
        let none = subject.describe_none(described.len());

        let mut order: Vec<(f64, usize)> =
            described.iter().map(|one| self.weights.score(&one.2)).zip(0..).collect();
        order.sort_compact_by(|a, b| b.0.total_cmp(&a.0).then(a.1.cmp(&b.1)));
        let mut best = f64::NEG_INFINITY;
        for (score, at) in order {
            if score < best - margin {
                break;
            }
            let (tag, pair, features) = &mut described[at];
            self.rivals.describe(subject, tag, *pair, features);
            best = best.max(self.weights.score(features));
        }
        (described, none)
    }
}

/// What the photos of a pair can show at most.
fn most_confidence(scope: &Scope, name: &Tag, candidate: &Tag, pair: Pair) -> f64 {
    if pair.owners > 1 {
        return 1.0;
    }
    let fit = f64::from(Likeness::new(scope.profile(name), &[], scope.profile(candidate)).mutual());
    let centres = name.centre.zip(candidate.centre);
    let is_far =
        centres.is_some_and(|(own, other)| own.vector().distance_km(other.vector()) > FAR_APART_KM);
    ONE_OWNER[0] * fit + if is_far { ONE_OWNER_FAR_APART } else { ONE_OWNER[1] } * (1.0 - fit)
}

/// The `count` items with the highest ratings, less those far weaker than the first.
fn strongest(items: impl Iterator<Item = (f32, Tag, Pair)>, count: usize) -> Vec<(f32, Tag, Pair)> {
    let order = |a: &(f32, Tag, Pair), b: &(f32, Tag, Pair)| {
        b.0.total_cmp(&a.0).then(a.1.key.0.cmp(&b.1.key.0))
    };
    let (mut kept, mut floor) = (Vec::new(), 0.0);
    for item in items {
        if item.0 >= floor {
            floor = (item.0 * MIN_SUPPORT).max(floor);
            kept.push(item);
            if kept.len() == 4 * count {
                floor = kept.select_nth_unstable_by(count - 1, order).1.0.max(floor);
                kept.truncate(count);
            }
        }
    }
    kept.retain(|item| item.0 >= floor);
    kept.sort_unstable_by(order);
    kept.truncate(count);
    kept
}

pub(super) fn is_in_target_language(scope: &Scope, tag: &Tag) -> bool {
    scope.writing.uses(tag.script)
        && (scope.writing.is_own(scope.any_spelling(tag)) || scope.profile(tag).form.seems_native)
}

/// The paper's baseline of transliteration: every candidate, by how like the name it sounds.
pub(super) fn rank_by_sound(scope: &Scope, sighting: &Sighting) -> Vec<Scored> {
    let name: &Profile = scope.profile(&sighting.tag);
    let rate = |(tag, pair): (Tag, Pair)| Scored {
        tag,
        pair,
        score: sound_alike(name, scope.profile(&tag)).into(),
        confidence: None,
    };
    let mut ranked: Vec<Scored> = scope.candidates(sighting).map(rate).collect();
    ranked.sort_compact_by(Scored::best_first);
    ranked
}
