//! What a post's place names settle before its words are heard: that it is from elsewhere, or from a
//! part of the region that has no posts.

use smallvec::SmallVec;

use super::{
    Estimate, Unplaced,
    locator::{Locator, Verdict},
    mixture::{Bump, Bumps},
    places::{Candidate, Candidates, MAX_CANDIDATES, Places},
    region::{Region, Scorer},
    terms::Terms,
};
use crate::{Bounds, format::wire::Radius, geo::Vector, names::place_table::Side};

/// A candidate below this probability is not worth the time to mix it in.
const NEGLIGIBLE: f32 = 0.003;
/// An answer from names alone needs a candidate of about this probability.
const PROMISING: f32 = 0.2;
/// A text names a place if it is this likely to be about one.
const LIKELY: f32 = 0.5;
/// A post is from elsewhere if it is this likely to be about a far place, and less so about a near one.
/// The bar is low, since a position for a foreign post misleads more than none for a local one.
const FAR: f32 = 0.2;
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
    pub by_region: SmallVec<[(usize, f32); MAX_CANDIDATES + 1]>,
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

    pub fn name_a_place(&self) -> bool {
        self.bumps.iter().map(|bump| self.candidates[bump.candidate].probability).sum::<f32>()
            >= LIKELY
    }
}

/// The candidates that a post may be from.
pub(crate) fn bumps_of(candidates: &[Candidate]) -> impl Iterator<Item = Bump> {
    let counts = |candidate: &Candidate| {
        candidate.record.side == Side::Inside && candidate.probability > NEGLIGIBLE
    };
    candidates.iter().enumerate().filter(move |(_, candidate)| counts(candidate)).map(Bump::of)
}

impl Locator {
    /// Whether to look for names in a text.
    #[inline]
    pub(super) fn may_name(&self, terms: &Terms<'_>) -> bool {
        let may_match = |places: &Places| places.may_match(self.file.bytes(), terms);
        self.regions.is_empty() || self.places.as_ref().is_some_and(may_match)
    }

    #[inline]
    pub(super) fn find_names(&self, text: &str, names: &mut Names) {
        if let Some(places) = &self.places {
            places.weigh(self.file.bytes(), text, &mut names.candidates);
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
        if let Some(bounds) = self.within {
            keep_within(bounds, candidates);
        }
        bumps.extend(bumps_of(candidates));
        if let Some(far) = may_be_elsewhere.then(|| self.far_place(text, candidates)).flatten() {
            return Err(Unplaced::Elsewhere(Some(far.into())));
        }
        let is_bare = |bump: &Bump| {
            !self.has_posts_at(bump.centre, bump.scale_km, &candidates[bump.candidate])
        };
        let has_words = !self.regions.is_empty();
        let may_settle =
            !has_words || bumps.iter().any(|bump| bump.share > PROMISING && is_bare(bump));
        if let Some(answer) =
            self.places.as_ref().filter(|_| may_settle).and_then(|places| places.answer(candidates))
        {
            let best = &candidates[answer.candidate];
            let bump = bumps.iter().find(|bump| bump.candidate == answer.candidate);
            let is_new = |bump| {
                is_bare(bump)
                    && (best.is_qualified || !self.is_local(&text[best.span.clone()], false))
            };
            if !has_words || (answer.is_sure() && bump.is_some_and(is_new)) {
                let is_inside = best.record.side == Side::Inside;
                let estimate = Estimate {
                    location: if is_inside { best.position() } else { self.constant_guess() },
                    expected_error_km: answer.expected_error_km,
                    radius_km: answer.radius_km,
                    place: is_inside.then(|| best.into()),
                };
                return Ok(Some(Verdict {
                    estimate,
                    is_placed_by_default: is_inside && answer.is_sure(),
                    region: None,
                }));
            }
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
        let on =
            |side: Side| candidates.iter().filter(move |candidate| candidate.record.side == side);
        let [inside, outside] = [Side::Inside, Side::Outside]
            .map(|side| on(side).map(|it| it.probability).sum::<f32>());
        let best = on(Side::Outside).max_by(|a, b| a.probability.total_cmp(&b.probability))?;
        let is_usual = |region: &Region| {
            region.mixer.as_ref().is_some_and(|mixer| mixer.usual_names.contains(&best.name_key))
        };
        let is_ours =
            || self.regions.iter().any(is_usual) || self.is_local(&text[best.span.clone()], true);
        (outside >= FAR && outside > inside && (best.is_qualified || !is_ours())).then_some(best)
    }

    /// Whether enough posts lie around a place for the words to have a say on it.
    fn has_posts_at(&self, centre: Vector, scale_km: f32, candidate: &Candidate) -> bool {
        let position = candidate.position();
        self.regions
            .iter()
            .any(|region| region.bounds.contains(position) && region.is_known_at(centre, scale_km))
    }

    /// Whether the posts tie a name to one part of a region or, with `or_region`, to a whole one.
    fn is_local(&self, name: &str, or_region: bool) -> bool {
        let file = self.file.bytes();
        let shares = |terms: &Terms<'_>| self.region_shares(terms, &Names::default());
        let priors = Terms::with(self.rules, "", shares);
        Terms::with(self.rules, name, |name| {
            self.regions.iter().zip(shares(name)).zip(priors).any(|((region, share), prior)| {
                let error_km = || region.scorer.guess(file, name).0.expected_error_km;
                (or_region && share * (1.0 - prior) > LOCAL_ODDS * prior * (1.0 - share))
                    || (share >= prior
                        && error_km() <= LOCAL_SHARE * region.constant.expected_error_km)
            })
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

/// Marks the places beyond `bounds`, and gives their probability to a namesake within them.
fn keep_within(bounds: Bounds, candidates: &mut [Candidate]) {
    for candidate in
        candidates.iter_mut().filter(|candidate| !bounds.contains(candidate.position()))
    {
        let km = bounds.nearest(candidate.position()).distance_km(candidate.position());
        let side = if km <= f64::from(candidate.extent_km) { Side::Around } else { Side::Outside };
        candidate.record.side = candidate.record.side.max(side);
    }
    for far in 0..candidates.len() {
        let is_heir = |&other: &usize| {
            candidates[far].is_outside()
                && candidates[other].record.side == Side::Inside
                && candidates[other].span == candidates[far].span
        };
        let heir = (0..candidates.len())
            .filter(is_heir)
            .max_by(|&a, &b| candidates[a].score.total_cmp(&candidates[b].score));
        if let Some(heir) = heir {
            candidates[heir].probability += std::mem::take(&mut candidates[far].probability);
        }
    }
}
