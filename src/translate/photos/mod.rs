//! The default method: a softmax over a name's candidates and "none of these".

mod describe;
mod features;
mod rivals;

use std::cmp::Ordering;

#[cfg(feature = "maintenance")]
pub use self::features::Margins;
pub use self::features::{RankerFeatures, RankerWeights};
use self::{
    describe::{AskedName, association},
    rivals::{Rivals, strongest},
};
use super::{
    answer::DEFAULT_MIN_CONFIDENCE,
    spelling::{Likeness, TagProfile, sound_alike},
    store::{Partner, PhotoTag, TagPair},
    tag_view::{Blacklist, LocalTag, ScoredTag, Standing, TagView},
};
use crate::{learn::Features as _, sort::SortCompact};

/// The candidates whose spelling is compared with the name's, chosen by their counts.
const SHORTLIST: usize = 96;
/// Rivals can only lower a score, so those of a candidate this far behind, in nats, do not matter.
const OUT_OF_CONTENTION: f32 = 4.0;
/// A region's translation is barred from the places below if it is at least this likely.
const MIN_CONFIDENCE_TO_BAR: f64 = 0.3;
/// The closest names in other scripts that are asked whether a tag is their translation.
const ORIGINALS: usize = 3;

/// The most confidence that one person's photos give, if the two spellings match fully and if they do
/// not match at all. People slip, and name the street next to the one that they mean.
const ONE_OWNER: [f64; 2] = [0.94, 0.8];
/// If two tags' photos centre this far apart, one of them is no place, and the second limit is lower.
const FAR_APART_KM: f64 = 500.0;
const ONE_OWNER_FAR_APART: f64 = 0.3;

/// A name's candidates with their features, and the features of none.
type Described = (Vec<(Partner, RankerFeatures)>, RankerFeatures);

pub(super) struct Ranker {
    weights: RankerWeights,
    blacklist: Blacklist,
    rivals: Rivals,
}

impl Ranker {
    pub fn new(view: &TagView, weights: RankerWeights) -> Self {
        let mut ranker =
            Self { weights, blacklist: Blacklist::default(), rivals: Rivals::new(view) };
        ranker.blacklist = Blacklist::new(&view.store, |region, standing| {
            let best = *ranker.rank_at(view, &LocalTag::everywhere(region), standing).first()?;
            (best.confidence? >= MIN_CONFIDENCE_TO_BAR).then_some(best.tag.id)
        });
        ranker
    }

    /// The shortlisted candidates for `name`, best first.
    pub fn rank(&self, view: &TagView, name: &str, local: &LocalTag) -> Vec<ScoredTag> {
        // 臺北 needs no translating into simplified Chinese, only respelling.
        let tag = local.tag;
        if tag.photos > 0 && !view.writing.can_write(name) && view.spelling(&tag).is_some() {
            let pair =
                TagPair { other: tag.id, photos: tag.photos, owners: tag.owners, adjacent: false };
            return vec![ScoredTag { tag, pair, score: 0.0, confidence: Some(1.0) }];
        }
        if self.needs_no_translation(view, name, &tag) {
            return Vec::new();
        }
        let mut ranked = self.rank_at(view, local, self.blacklist.standing(tag.id));
        for found in &mut ranked {
            let most = most_confidence(view, &tag, &found.tag, found.pair);
            found.confidence = found.confidence.map(|confidence| confidence * most);
        }
        ranked.sort_compact_by(|a, b| {
            b.confidence.partial_cmp(&a.confidence).unwrap_or(Ordering::Equal)
        });
        ranked
    }

    /// Whether the name is in the target language, by its script or as the confident translation
    /// of a name in another script. Its other tags are then its neighbours, not its translations.
    pub fn needs_no_translation(&self, view: &TagView, name: &str, tag: &PhotoTag) -> bool {
        if view.writing.is_own(name) {
            return true;
        }
        let form = &view.profile(tag).form;
        // Пльзень may be tagged only "Plzeň", which does not make that English.
        if !view.writing.uses(tag.script) || form.has_foreign_word || form.has_foreign_letter {
            return false;
        }
        let is_foreign =
            |(other, _): &Partner| other.script.has_letters() && !view.writing.uses(other.script);
        let originals = view.leading_partners(tag).filter(is_foreign);
        let mut closest = strongest(originals, |it| association(&it.0, tag, it.1), ORIGINALS);
        closest.any(|(_, (original, _))| {
            let standing = self.blacklist.standing(original.id);
            let ranked = self.rank_at(view, &LocalTag::everywhere(original), standing);
            let sure = ranked.first().filter(|it| it.confidence >= Some(DEFAULT_MIN_CONFIDENCE));
            sure.is_some_and(|best| best.tag.id == tag.id)
        })
    }

    fn rank_at(&self, view: &TagView, local: &LocalTag, standing: Standing<'_>) -> Vec<ScoredTag> {
        let (described, none) = self.describe(view, local, standing, OUT_OF_CONTENTION);
        let scores: Vec<f32> = described.iter().map(|one| self.score(&one.1)).collect();
        let confidences = self.weights.confidences(&scores, self.score(&none));
        let mut ranked = Vec::with_capacity(scores.len());
        for ((&((tag, pair), _), &score), p) in described.iter().zip(&scores).zip(confidences) {
            ranked.push(ScoredTag { tag, pair, score: score.into(), confidence: Some(p.into()) });
        }
        ranked.sort_compact_by(ScoredTag::best_first);
        ranked
    }

    fn score(&self, features: &RankerFeatures) -> f32 {
        features.dot(&self.weights.features)
    }

    /// The features of all the name's shortlisted candidates, and of none, to fit the weights to.
    #[cfg(feature = "maintenance")]
    pub fn describe_all(&self, view: &TagView, name: &LocalTag) -> Described {
        self.describe(view, name, self.blacklist.standing(name.tag.id), f32::INFINITY)
    }

    /// The features of each shortlisted candidate, and of none. Rivals are looked at for those
    /// within `margin` of the best.
    fn describe(
        &self,
        view: &TagView,
        local: &LocalTag,
        standing: Standing<'_>,
        margin: f32,
    ) -> Described {
        let (name, profile) = (&local.tag, view.profile(&local.tag));
        let subject = &AskedName { view, local, profile, standing };
        // Twice as much for a tag that is the name's alone as for one that is everywhere.
        let support =
            |(tag, pair): &Partner| pair.owners as f32 * (1.0 + association(name, tag, *pair));
        let shortlist =
            strongest(view.candidates(local, view.tags().leading()), support, SHORTLIST);
        let mut described: Vec<_> =
            shortlist.map(|(_, it)| (it, subject.describe(&it.0, it.1))).collect();
        let none = subject.describe_none(described.len());

        let mut order: Vec<(f32, usize)> =
            described.iter().map(|one| self.score(&one.1)).zip(0..).collect();
        order.sort_compact_by(|a, b| b.0.total_cmp(&a.0).then(a.1.cmp(&b.1)));
        let mut best = f32::NEG_INFINITY;
        for (score, at) in order {
            if score < best - margin {
                break;
            }
            let ((tag, pair), features) = &mut described[at];
            self.rivals.describe(subject, tag, *pair, features);
            best = best.max(self.score(features));
        }
        (described, none)
    }
}

/// The most confidence that the photos of a pair can give.
fn most_confidence(view: &TagView, name: &PhotoTag, candidate: &PhotoTag, pair: TagPair) -> f64 {
    if pair.owners > 1 {
        return 1.0;
    }
    let fit = f64::from(Likeness::new(view.profile(name), view.profile(candidate)).mutual());
    let centres = name.centre.zip(candidate.centre);
    let is_far = centres.is_some_and(|(a, b)| a.vector().distance_km(b.vector()) > FAR_APART_KM);
    ONE_OWNER[0] * fit + if is_far { ONE_OWNER_FAR_APART } else { ONE_OWNER[1] } * (1.0 - fit)
}

/// The paper's baseline of transliteration: every candidate, by how like the name it sounds.
pub(super) fn rank_by_sound(view: &TagView, local: &LocalTag) -> Vec<ScoredTag> {
    let name: &TagProfile = view.profile(&local.tag);
    let score = |tag: &PhotoTag| sound_alike(name, view.profile(tag)).into();
    let rate = |(tag, pair): Partner| ScoredTag { tag, pair, score: score(&tag), confidence: None };
    let mut ranked: Vec<ScoredTag> = view.candidates(local, usize::MAX).map(rate).collect();
    ranked.sort_compact_by(ScoredTag::best_first);
    ranked
}
