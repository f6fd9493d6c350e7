//! Works out the features of a name's candidates.

use super::features::RankerFeatures;
use crate::{
    names::Script,
    translate::{
        spelling::{Likeness, TagProfile},
        store::{PhotoTag, TagPair},
        tag_view::{LocalTag, RegionLevel, Standing, TagView},
    },
};

/// Added to a count of owners or photos before dividing by it, so that one in one is not certainty.
const SMOOTHING: f32 = 0.5;
/// The same for the size of the corpus: a few photos say little of how often a tag turns up by chance.
const SMALL_CORPUS: f32 = 20.0;
/// With this many owners, full agreement counts for half.
const FEW_OWNERS: f32 = 3.0;
/// More owners than this add no certainty. It keeps a large corpus within the range fitted on.
const MANY_OWNERS: f32 = 30.0;
/// Some places are called by one ordinary word, so counts keep a little weight for such a word.
const COMMON_WORD_DISCOUNT: f32 = 0.8;
/// A name this closely associated with a region may be that region's, in another script.
const CLOSE_ASSOCIATION: f32 = 0.6;
/// Added to a spread before dividing by it. Positions are only known to about this.
const BLUR_KM: f32 = 1.0;
/// The logarithm of a ratio that counts as wholly different: twenty to one.
const LARGE_RATIO: f32 = 3.0;

/// Leaving out this share of a name, or adding this share to it, is a whole word's worth.
const WORD_LEFT_OUT: f32 = 0.4;
const WORD_ADDED: f32 = 0.5;
/// A translation may be longer than the name by this much, as a logarithm, unremarked.
const USUAL_LENGTH_GAP: f32 = 0.3;
/// A candidate that sounds this much like the name spells it out.
const SAME_SOUND: f32 = 0.8;

/// A candidate that is this likely to be in the target language loses nothing. One that is
/// this many nats less likely is ruled out.
const LIKELY_LANGUAGE: f32 = 0.6;
const HOPELESS: f32 = 8.0;
/// A name that accounts for this much of a candidate leaves no word of it over.
const WHOLLY: f32 = 0.9;

/// A name being translated.
pub(super) struct AskedName<'a> {
    pub view: &'a TagView,
    pub local: &'a LocalTag,
    pub profile: &'a TagProfile,
    pub standing: Standing<'a>,
}

fn share(part: u32, whole: u32) -> f32 {
    part as f32 / (whole.max(part) as f32 + SMOOTHING)
}

/// How closely two tags share their owners and photos, from 0 to 1.
pub(super) fn association(name: &PhotoTag, candidate: &PhotoTag, pair: TagPair) -> f32 {
    let dice = |both: u32, a: u32, b: u32| {
        2.0 * both as f32 / (a.max(both) as f32 + b.max(both) as f32 + SMOOTHING)
    };
    let by_owners = dice(pair.owners, name.owners, candidate.owners);
    (by_owners + dice(pair.photos, name.photos, candidate.photos)) / 2.0
}

impl AskedName<'_> {
    /// All but the rivals' features, which cost more and are not always needed.
    pub fn describe(&self, tag: &PhotoTag, pair: TagPair) -> RankerFeatures {
        let profile = self.view.profile(tag);
        let likeness = Likeness::new(self.profile, profile);
        let is_same_script = self.profile.script.family() == profile.script.family();
        // A word kept from the name is no fault in "Semper Opera" or "Shifen Station".
        let may_borrow =
            !is_same_script || (likeness.shares_head && !profile.form.has_foreign_word);
        let borrowed = if may_borrow { likeness.english_or_sounded.powi(2) } else { 0.0 };
        let unexplained = 1.0 - likeness.mutual();
        let comparison = CandidateComparison {
            name: self,
            tag,
            pair,
            profile,
            likeness,
            is_same_script,
            fluency: profile.form.fluency.max(borrowed),
            unexplained,
        };
        let mut features = RankerFeatures::default();
        comparison.spelling(&mut features);
        comparison.language(&mut features);
        comparison.counts(&mut features);
        comparison.place(&mut features);
        features
    }

    /// The features of the answer that no candidate is right.
    pub fn describe_none(&self, candidates: usize) -> RankerFeatures {
        let (form, is_same_script) =
            (&self.profile.form, self.view.writing.uses(self.profile.script));
        RankerFeatures {
            none: 1.0,
            none_among_many: (candidates.max(1) as f32).ln(),
            none_in_same_script: is_same_script.into(),
            none_for_fluent: f32::from(is_same_script && form.seems_native),
            none_for_place_like: form.is_place_like.into(),
            ..RankerFeatures::default()
        }
    }
}

/// A name beside one candidate.
struct CandidateComparison<'a, 'name> {
    name: &'a AskedName<'name>,
    tag: &'a PhotoTag,
    pair: TagPair,
    profile: &'a TagProfile,
    likeness: Likeness,
    is_same_script: bool,
    /// How much the candidate looks like the target language.
    fluency: f32,
    /// What sound and meaning leave open. Circumstantial features count only this far.
    unexplained: f32,
}

impl CandidateComparison<'_, '_> {
    fn spelling(&self, features: &mut RankerFeatures) {
        let (own, form, likeness) = (&self.name.profile.form, &self.profile.form, self.likeness);
        let Likeness { of_name, of_candidate, shares_head, .. } = likeness;
        features.of_name = of_name.powi(2);
        features.of_candidate = of_candidate.powi(2);
        features.mutual = likeness.mutual();
        features.fluent_match = likeness.mutual() * self.fluency;
        features.partial =
            ((of_candidate - of_name) / WORD_LEFT_OUT).clamp(0.0, 1.0) * of_candidate;
        features.headless = features.partial * f32::from(likeness.drops_head);
        features.padded = ((of_name - of_candidate) / WORD_ADDED).clamp(0.0, 1.0) * of_name;
        features.only_generic = f32::from(form.is_common_word && shares_head && own.is_place_like);
        features.translated = likeness.translated * of_name * self.fluency;
        features.shares_head = f32::from(shares_head) * self.fluency;
        features.drops_head = likeness.drops_head.into();
        features.adds_head = likeness.adds_head.into();
        features.place_like =
            f32::from(form.is_place_like && !likeness.drops_head) * (1.0 - of_name);
        features.digits_differ = f32::from(form.digits != own.digits);

        let lengthening = (form.sounds.max(1) as f32 / own.sounds.max(1) as f32).ln();
        features.longer = (lengthening - USUAL_LENGTH_GAP).max(0.0) * self.unexplained;
    }

    fn language(&self, features: &mut RankerFeatures) {
        let (own, form, likeness) = (&self.name.profile.form, &self.profile.form, self.likeness);
        features.fluency = self.fluency;
        features.suitability = form.suitability;
        features.foreign_word = form.has_foreign_word.into();
        features.foreign_letter = form.has_foreign_letter.into();
        // "New York" is French for ニューヨーク, but "Kyoto Tower" is not for 京都タワー.
        let is_spelt_out = !self.is_same_script
            && !form.has_language
            && self.profile.script != Script::HAN
            && likeness.sound >= SAME_SOUND;
        // The other features were fitted for English, and tell it well enough.
        if self.name.view.language.code() != "en" && !is_spelt_out {
            features.other_language =
                ((LIKELY_LANGUAGE / form.in_language).ln() / HOPELESS).clamp(0.0, 1.0);
        }
        features.caption = f32::from(form.is_caption && likeness.of_candidate < WHOLLY);
        // A region's translation is common and widespread by right.
        let is_outside = self.name.standing.level == RegionLevel::Outside;
        features.common_word = f32::from(form.is_common_word && is_outside) * self.unexplained;
        features.listed_name = f32::from(form.is_listed_name && !own.is_place_like);
        if self.is_same_script {
            features.respelt = likeness.mutual() * (1.0 - self.fluency);
            features.excerpt = self.name.profile.overlaps(self.profile).into();
            features.less_suited = (own.fluency - self.fluency).max(0.0);
        } else {
            // A transliteration is right however foreign it looks.
            features.transliterated = likeness.sound;
            features.suitability = form.suitability.max(likeness.mutual());
            features.foreign_word *= 1.0 - likeness.sound;
        }
    }

    /// It reads the features of spelling and language.
    fn counts(&self, features: &mut RankerFeatures) {
        let (name, tag, pair) = (&self.name.local.tag, self.tag, self.pair);
        let summary = &self.name.view.store.summary;
        let above_chance = |both, own, other: u32, all: u64| {
            (share(both, own) - other as f32 / (all as f32 + SMALL_CORPUS)).max(0.0)
        };
        features.owner_share = above_chance(pair.owners, name.owners, tag.owners, summary.owners);
        features.photo_share = above_chance(pair.photos, name.photos, tag.photos, summary.photos);

        // Many owners also tag a temple "incense", a church "church", and an English name with its
        // neighbours. Counts are evidence only for a tag that could be the name.
        let own = &self.name.profile.form;
        let native = if own.seems_native { 1.0 } else { own.suitability.powi(2) };
        let objection = (f32::from(self.is_same_script) * native * self.unexplained)
            .max(features.partial)
            .max(features.only_generic)
            .max(features.common_word * COMMON_WORD_DISCOUNT);
        let (credit, both) = (1.0 - objection, pair.owners as f32);
        let either = (name.owners as f32 + tag.owners as f32 - both).max(both);
        features.owners =
            both.clamp(1.0, MANY_OWNERS).ln() * share(pair.owners, tag.owners).sqrt() * credit;
        features.agreement = both / (either + FEW_OWNERS) * credit;
        features.adjacent = f32::from(pair.adjacent) * credit;
    }

    fn place(&self, features: &mut RankerFeatures) {
        let AskedName { view, local, standing, .. } = self.name;
        let (name, tag) = (&local.tag, self.tag);
        if let Some(distance_km) = local.distance_km(tag) {
            let spread = |tag: &PhotoTag| tag.spread_km() as f32 + BLUR_KM;
            features.narrower = ((spread(name) / spread(tag)).ln() / LARGE_RATIO).clamp(0.0, 1.0);
            features.distance =
                ((distance_km as f32 / spread(name)).ln_1p() / LARGE_RATIO).min(1.0);
        }
        features.barred = f32::from(standing.barred.contains(&tag.id)) * self.unexplained;
        if standing.level != RegionLevel::Outside {
            features.region_share = share(self.pair.owners, name.owners);
        }
        if view.is_region(tag) {
            let looseness = (1.0 - association(name, tag, self.pair) / CLOSE_ASSOCIATION).max(0.0);
            features.local_name =
                if self.is_same_script { 1.0 } else { self.unexplained * looseness };
        }
    }
}
