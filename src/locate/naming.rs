//! What a post's place names settle before its words are heard: that it is from elsewhere, or from a
//! part of the region that has no posts.

use smallvec::SmallVec;

use super::{
    Estimate, Limits, NamedPlace, Unplaced,
    locator::{Locator, Verdict},
    mixture::{Bump, Bumps},
    region::{Region, Scorer},
    terms::Terms,
};
use crate::{
    Bounds,
    format::wire::Radius,
    geo::Vector,
    names::table::Side,
    places::{Candidate, Candidates, Finder, MAX_CANDIDATES, PlaceWeights},
};

/// A candidate below this probability is not worth the time to mix it in.
const NEGLIGIBLE: f32 = 0.003;
/// A text names a place if it is this likely to be about one.
const LIKELY: f32 = 0.5;
/// The least [bar](super::mixture::Mixer::far_bar) for a post from elsewhere. It is low, since a position for
/// a foreign post misleads more than none for a local one.
pub(crate) const FAR: f32 = 0.15;
/// A place has no posts if the nearest cell is further than this, and twice the place's scale.
const BARE_KM: f32 = 10.0;
/// A far place's name is also a local one, as Jamaica is in New York, if the name alone is expected to be
/// located with this share of the constant guess's error.
const LOCAL_SHARE: f64 = 0.6;
/// So is a name that makes one region this many times likelier.
const LOCAL_ODDS: f64 = 9.0;

/// The places that one post names.
#[derive(Default)]
pub(super) struct Names {
    pub candidates: Candidates,
    /// The candidates that count for the answer.
    pub bumps: Bumps,
    /// In a model of several regions, each bump's region and probability.
    pub by_region: SmallVec<[(usize, f32); MAX_CANDIDATES]>,
    /// If a caller makes room for it, the probability of each region, once the root has been heard.
    pub region_shares: Option<Vec<f64>>,
}

impl Names {
    #[inline]
    pub fn clear(&mut self) {
        self.candidates.clear();
        self.bumps.clear();
        self.by_region.clear();
    }

    /// Keeps the bumps of one region.
    #[inline]
    pub fn keep_in(&mut self, region: usize) {
        let mut regions = self.by_region.iter();
        self.bumps.retain(|_| regions.next().is_none_or(|named| named.0 == region));
    }

    /// What a model without posts would answer.
    pub fn surest(&self) -> Option<NamedPlace> {
        let (at, confidence) = Candidate::best(&self.candidates)?;
        let place = NamedPlace::of_candidate(&self.candidates[at], confidence);
        (place.confidence >= Limits::MIN_CONFIDENCE).then_some(place)
    }

    pub fn name_a_place(&self) -> bool {
        self.bumps.iter().map(|bump| self.candidates[bump.candidate].probability).sum::<f32>()
            >= LIKELY
    }
}

/// The candidates that a post may be from.
pub(crate) fn bumps_of(candidates: &[Candidate]) -> impl Iterator<Item = Bump> {
    let counts = |candidate: &Candidate| {
        candidate.side() == Side::Inside && candidate.probability > NEGLIGIBLE
    };
    candidates.iter().enumerate().filter(move |(_, candidate)| counts(candidate)).map(Bump::of)
}

/// The probability that a text is about a far place, or 0 if a near one is likelier.
pub(crate) fn far_probability(candidates: &[Candidate]) -> f32 {
    let [inside, outside] = [Side::Inside, Side::Outside].map(|side| {
        candidates.iter().filter(|it| it.side() == side).map(|it| it.probability).sum::<f32>()
    });
    if outside > inside { outside } else { 0.0 }
}

impl Locator {
    /// `None` if the model has no places.
    #[inline]
    pub fn finder(&self) -> Option<Finder<'_>> {
        self.places.as_ref().and_then(|_| self.finder_with(PlaceWeights::built_in()))
    }

    #[inline]
    pub fn finder_with<'a>(&'a self, weights: &'a PlaceWeights<'a>) -> Option<Finder<'a>> {
        let (table, within) = (self.places.as_ref()?.view(), self.within);
        Some(Finder {
            table,
            weights,
            within,
            is_regional: within.is_some() || self.info.region != Bounds::GLOBE,
        })
    }

    #[inline]
    pub(super) fn find_names(&self, terms: &Terms<'_>, names: &mut Names) {
        if let Some(finder) = self.finder() {
            finder.candidates(terms.text, terms.words(), &mut names.candidates);
        }
    }

    /// Sorts out the candidates, and gives the verdict unless the words are to be heard too.
    #[inline(never)]
    pub(super) fn judge_by_names(
        &self,
        text: &str,
        may_be_elsewhere: bool,
        names: &mut Names,
    ) -> Result<Option<Verdict>, Unplaced> {
        let Names { candidates, bumps, by_region, .. } = names;
        bumps.extend(bumps_of(candidates));
        if let Some(far) = may_be_elsewhere.then(|| self.far_place(text, candidates)).flatten() {
            return Err(Unplaced::Elsewhere(Some(NamedPlace::of_candidate(far, far.probability))));
        }
        let best = Candidate::best(candidates)
            .map(|(at, confidence)| (&candidates[at], f64::from(confidence)));
        let is_new = |&(best, confidence): &(&Candidate, f64)| {
            confidence >= Limits::MIN_CONFIDENCE
                && !self.has_posts_at(best)
                && (best.is_qualified || !self.is_local(&text[best.span.clone()], false))
        };
        if let Some((best, confidence)) =
            best.filter(|best| self.regions.is_empty() || is_new(best))
        {
            let estimate = NamedPlace::of_candidate(best, confidence as f32).estimate();
            return Ok(Some(Verdict { estimate, is_precise: true, region: None, named: None }));
        }
        if self.regions.is_empty() {
            // The text names only a place that holds the region, or one beyond it.
            let km = self.default_max_error_km;
            let location = self.constant_guess();
            let estimate =
                Estimate { location, expected_error_km: km, radius_km: 2.0 * km, place: None };
            return Ok(Some(Verdict { estimate, is_precise: false, region: None, named: None }));
        }
        if self.root.is_some() {
            bumps.retain(|bump| {
                let position = candidates[bump.candidate].position();
                let region =
                    self.regions.iter().position(|region| region.bounds.contains(position));
                by_region.extend(region.map(|region| (region, bump.share)));
                region.is_some()
            });
        }
        Ok(None)
    }

    /// The place outside the region that the text is about, if that is likely enough.
    fn far_place<'a>(&self, text: &str, candidates: &'a [Candidate]) -> Option<&'a Candidate> {
        let far = candidates.iter().filter(|it| it.side() == Side::Outside);
        let best = far.max_by(|a, b| a.probability.total_cmp(&b.probability))?;
        let mixers = || self.regions.iter().filter_map(|region| region.mixer.as_ref());
        let bar = mixers().map(|mixer| mixer.far_bar).reduce(f32::min).unwrap_or(FAR);
        let is_ours = || {
            mixers().any(|mixer| mixer.usual_names.contains(&best.name_key))
                || self.is_local(&text[best.span.clone()], true)
        };
        (far_probability(candidates) >= bar && (best.is_qualified || !is_ours())).then_some(best)
    }

    /// Whether enough posts lie around a place for the words to have a say on it.
    fn has_posts_at(&self, candidate: &Candidate) -> bool {
        let Bump { centre, scale_km, .. } = Bump::of((0, candidate));
        let has_posts = |region: &Region| {
            region.bounds.contains(candidate.position()) && region.is_known_at(centre, scale_km)
        };
        self.regions.iter().any(has_posts)
    }

    /// Whether the posts tie a name to one part of a region or, with `or_region`, to a whole one.
    fn is_local(&self, name: &str, or_region: bool) -> bool {
        let file = self.file.bytes();
        let shares = |terms: &Terms<'_>| self.region_shares(terms, &Names::default());
        let (name, priors) = (Terms::of(self.rules, name), shares(&Terms::of(self.rules, "")));
        self.regions.iter().zip(shares(&name)).zip(priors).any(|((region, share), prior)| {
            let error_km = || region.scorer.guess(file, &name).0.expected_error_km;
            (or_region && share * (1.0 - prior) > LOCAL_ODDS * prior * (1.0 - share))
                || (share >= prior && error_km() <= LOCAL_SHARE * region.constant.expected_error_km)
        })
    }
}

impl Region {
    pub fn is_known_at(&self, centre: Vector, scale_km: f32) -> bool {
        let (Scorer::Adaptive(table), Radius::Calibrated(_)) = (&self.scorer, &self.radius) else {
            return false;
        };
        table.geometry.nearest_km(centre) <= BARE_KM + 2.0 * scale_km
    }
}
