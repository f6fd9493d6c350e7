//! Works out the features of a name's candidates. Most run from 0 to 1.

use smallvec::SmallVec;

use super::{
    features::{Feature as F, Features},
    regional::Regional,
    rivals::SLIGHT_LIKENESS,
};
use crate::names::Script;
use crate::translate::{
    regions::{Level, Standing},
    scope::Scope,
    sighting::Sighting,
    spelling::{Likeness, Part, Profile},
    store::{Pair, Tag},
};

/// Added to a count of owners or photos before dividing by it, so that one in one is not certainty.
const DOUBT: f32 = 0.5;
/// The same for the size of the corpus: a few photos say little of how often a tag turns up by chance.
const SMALL_CORPUS: f32 = 20.0;
/// With this many owners, full agreement counts for half.
const FEW_OWNERS: f32 = 3.0;
/// More owners than this add no certainty. It keeps a large corpus within the range fitted on.
const MANY_OWNERS: f32 = 30.0;
/// Some places are called by one ordinary word, so counts keep a little weight for such a word.
const COMMON_WORD_DOUBT: f32 = 0.8;
/// A name this closely associated with a region may be that region's, in another script.
const CLOSE_ASSOCIATION: f32 = 0.6;
/// Added to a spread before dividing by it. Positions are only known to about this.
const BLUR_KM: f32 = 1.0;
/// The logarithm of a ratio that counts as wholly different: twenty to one.
const LARGE_RATIO: f32 = 3.0;

/// Leaving out this share of a name, or adding this share to it, is a whole word's worth.
const WORD_LEFT_OUT: f32 = 0.4;
const WORD_ADDED: f32 = 0.5;
/// A translation's length may differ from the name's by this much, as a logarithm, unremarked.
const USUAL_LENGTH_GAP: f32 = 0.3;
/// A candidate that sounds this much like the name spells it out.
const SAME_SOUND: f32 = 0.8;

/// A candidate that is this likely to be in the target language is not doubted. One that is
/// this many nats less likely is ruled out.
const LIKELY_LANGUAGE: f32 = 0.6;
const HOPELESS: f32 = 8.0;
/// A name that accounts for this much of a candidate leaves no word of it over.
const WHOLLY: f32 = 0.9;

/// A name being translated.
pub(super) struct Subject<'a> {
    pub scope: &'a Scope,
    pub sighting: &'a Sighting,
    pub profile: &'a Profile,
    pub parts: SmallVec<[Part<'a>; 2]>,
    pub standing: Standing<'a>,
    pub regional: &'a Regional,
}

fn share(part: u32, whole: u32) -> f32 {
    part as f32 / (whole.max(part) as f32 + DOUBT)
}

/// How closely two tags share their owners and photos, from 0 to 1.
pub(super) fn association(name: &Tag, candidate: &Tag, pair: Pair) -> f32 {
    let dice = |both: u32, a: u32, b: u32| {
        2.0 * both as f32 / (a.max(both) as f32 + b.max(both) as f32 + DOUBT)
    };
    let by_owners = dice(pair.owners, name.owners, candidate.owners);
    (by_owners + dice(pair.photos, name.photos, candidate.photos)) / 2.0
}

impl Subject<'_> {
    /// All but the rivals' features, which cost more and are not always needed.
    pub fn describe(&self, tag: &Tag, pair: Pair) -> Features {
        let profile = self.scope.profile(tag);
        let likeness = Likeness::new(self.profile, &self.parts, profile);
        let is_same_script = self.profile.script.family() == profile.script.family();
        // A word kept from the name is no fault in "Semper Opera" or "Shifen Station".
        let may_borrow =
            !is_same_script || (likeness.shares_head && !profile.form.has_foreign_word);
        let borrowed = if may_borrow { likeness.english_or_sounded.powi(2) } else { 0.0 };
        let unexplained = 1.0 - likeness.mutual();
        let comparison = Comparison {
            name: self,
            tag,
            pair,
            profile,
            likeness,
            is_same_script,
            fluency: profile.form.fluency.max(borrowed),
            unexplained,
            suspicion: if self.standing.level == Level::Outside { unexplained } else { 0.0 },
        };
        let mut features = Features::with([]);
        comparison.spelling(&mut features);
        comparison.language(&mut features);
        comparison.counts(&mut features);
        comparison.place(&mut features);
        features
    }

    /// The features of the answer that no candidate is right.
    pub fn describe_none(&self, candidates: usize) -> Features {
        let (form, is_same_script) =
            (&self.profile.form, self.scope.writing.uses(self.profile.script));
        Features::with([
            (F::None, 1.0),
            (F::NoneAmongMany, (candidates.max(1) as f32).ln()),
            (F::NoneInSameScript, is_same_script.into()),
            (F::NoneForFluent, f32::from(is_same_script && form.seems_native)),
            (F::NoneForPlaceLike, form.is_place_like.into()),
        ])
    }
}

/// A name beside one candidate.
struct Comparison<'a, 'name> {
    name: &'a Subject<'name>,
    tag: &'a Tag,
    pair: Pair,
    profile: &'a Profile,
    likeness: Likeness,
    is_same_script: bool,
    /// How much the candidate looks like the target language.
    fluency: f32,
    /// What sound and meaning leave open. Circumstantial features count only this far.
    unexplained: f32,
    /// The same, but 0 for a region, whose translation is common and widespread by right.
    suspicion: f32,
}

impl Comparison<'_, '_> {
    fn spelling(&self, features: &mut Features) {
        let (own, form, likeness) = (&self.name.profile.form, &self.profile.form, self.likeness);
        let Likeness { of_name, of_candidate, shares_head, .. } = likeness;
        features[F::OfName] = of_name.powi(2);
        features[F::OfCandidate] = of_candidate.powi(2);
        features[F::Mutual] = likeness.mutual();
        features[F::FluentMatch] = likeness.mutual() * self.fluency;
        features[F::Partial] =
            ((of_candidate - of_name) / WORD_LEFT_OUT).clamp(0.0, 1.0) * of_candidate;
        features[F::Headless] = features[F::Partial] * f32::from(likeness.drops_head);
        features[F::Padded] = ((of_name - of_candidate) / WORD_ADDED).clamp(0.0, 1.0) * of_name;
        features[F::OnlyGeneric] =
            f32::from(form.is_common_word && shares_head && own.is_place_like);
        features[F::Translated] = likeness.translated * of_name * self.fluency;
        features[F::SharesHead] = f32::from(shares_head) * self.fluency;
        features[F::DropsHead] = likeness.drops_head.into();
        features[F::AddsHead] = likeness.adds_head.into();
        features[F::PlaceLike] =
            f32::from(form.is_place_like && !likeness.drops_head) * (1.0 - of_name);
        features[F::DigitsDiffer] = f32::from(form.digits != own.digits);

        let lengthening = (form.sounds.max(1) as f32 / own.sounds.max(1) as f32).ln();
        features[F::Longer] = (lengthening - USUAL_LENGTH_GAP).max(0.0) * self.unexplained;
        features[F::Shorter] = (-lengthening - USUAL_LENGTH_GAP).max(0.0) * self.unexplained;
    }

    fn language(&self, features: &mut Features) {
        let (own, form, likeness) = (&self.name.profile.form, &self.profile.form, self.likeness);
        features[F::Fluency] = self.fluency;
        features[F::Suitability] = form.suitability;
        features[F::ForeignWord] = form.has_foreign_word.into();
        features[F::ForeignLetter] = form.has_foreign_letter.into();
        // "New York" is French for ニューヨーク, but "Kyoto Tower" is not for 京都タワー.
        let is_spelt_out = !self.is_same_script
            && !form.has_language
            && self.profile.script != Script::HAN
            && likeness.sound >= SAME_SOUND;
        // The other features were fitted for English, and tell it well enough.
        if self.name.scope.language.code() != "en" && !is_spelt_out {
            features[F::OtherLanguage] =
                ((LIKELY_LANGUAGE / form.in_language).ln() / HOPELESS).clamp(0.0, 1.0);
        }
        if self.name.profile.is_misread_as(self.profile) {
            features[F::OtherLanguage] = 1.0;
        }
        features[F::Caption] = f32::from(form.is_caption && likeness.of_candidate < WHOLLY);
        features[F::CommonWord] = f32::from(form.is_common_word) * self.suspicion;
        features[F::ListedName] = f32::from(form.is_listed_name && !own.is_place_like);
        if self.is_same_script {
            features[F::Respelt] = likeness.mutual() * (1.0 - self.fluency);
            features[F::Excerpt] = self.name.profile.overlaps(self.profile).into();
            features[F::LessSuited] = (own.fluency - self.fluency).max(0.0);
        } else {
            // A transliteration is right however foreign it looks.
            features[F::Transliterated] = likeness.sound;
            features[F::Suitability] = form.suitability.max(likeness.mutual());
            features[F::ForeignWord] *= 1.0 - likeness.sound;
        }
    }

    /// It reads the features of spelling and language.
    fn counts(&self, features: &mut Features) {
        let (name, tag, pair) = (&self.name.sighting.tag, self.tag, self.pair);
        let summary = &self.name.scope.store().summary;
        let above_chance = |both, own, other: u32, all: u64| {
            (share(both, own) - other as f32 / (all as f32 + SMALL_CORPUS)).max(0.0)
        };
        features[F::OwnerShare] =
            above_chance(pair.owners, name.owners, tag.owners, summary.owners);
        features[F::PhotoShare] =
            above_chance(pair.photos, name.photos, tag.photos, summary.photos);

        // Many owners also tag a temple "incense", a church "church", and an English name with its
        // neighbours. Counts are evidence only for a tag that could be the name.
        let own = &self.name.profile.form;
        let native = if own.seems_native { 1.0 } else { own.suitability.powi(2) };
        let objection = (f32::from(self.is_same_script) * native * self.unexplained)
            .max(features[F::Partial])
            .max(features[F::OnlyGeneric])
            .max(features[F::CommonWord] * COMMON_WORD_DOUBT);
        let (credit, both) = (1.0 - objection, pair.owners as f32);
        let either = (name.owners as f32 + tag.owners as f32 - both).max(both);
        features[F::Owners] =
            both.clamp(1.0, MANY_OWNERS).ln() * share(pair.owners, tag.owners).sqrt() * credit;
        features[F::Agreement] = both / (either + FEW_OWNERS) * credit;
        features[F::Adjacent] = f32::from(pair.adjacent) * credit;
    }

    fn place(&self, features: &mut Features) {
        let Subject { scope, sighting, profile, standing, regional, .. } = self.name;
        let (name, tag) = (&sighting.tag, self.tag);
        if let Some(distance_km) = sighting.distance_km(tag) {
            let spread = |tag: &Tag| tag.spread_km() as f32 + BLUR_KM;
            let widening = (spread(tag) / spread(name)).ln() / LARGE_RATIO;
            // A name that is not plainly a landmark's may be a foreign word for the whole city.
            let is_landmark = profile.form.is_place_like;
            features[F::Wider] = widening.clamp(0.0, 1.0) * self.suspicion * f32::from(is_landmark);
            features[F::Narrower] = (-widening).clamp(0.0, 1.0);
            features[F::Distance] =
                ((distance_km as f32 / spread(name)).ln_1p() / LARGE_RATIO).min(1.0);
        }
        features[F::Barred] = f32::from(standing.barred.contains(&tag.id)) * self.unexplained;
        // Any other name outside the hierarchy may be a foreign word for the region itself.
        let is_distinct = standing.level != Level::Outside
            || regional.are_both_claimed(name.id, tag.id)
            || profile.form.is_place_like
            || profile.form.is_common_word;
        features[F::OtherRegion] = f32::from(
            is_distinct
                && self.likeness.mutual() < SLIGHT_LIKENESS
                && regional.is_anothers(tag.id, name.id),
        );
        if standing.level != Level::Outside {
            features[F::RegionShare] = share(self.pair.owners, name.owners);
        }
        if scope.is_region(tag) {
            let looseness = (1.0 - association(name, tag, self.pair) / CLOSE_ASSOCIATION).max(0.0);
            features[F::LocalName] =
                if self.is_same_script { 1.0 } else { self.unexplained * looseness };
        }
    }
}
