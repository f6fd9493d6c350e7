//! What a post's place names settle before its words are heard: that it is from elsewhere, or from a
//! part of the region that has no posts.

use smallvec::SmallVec;

use super::{
    Estimate, Unplaced,
    locator::{Locator, Verdict},
    mixture::{Bump, Bumps},
    places::{Candidate, Candidates, MAX_CANDIDATES},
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
/// A place has no posts if the nearest cell is further than this, and twice the place's scale.
const BARE_KM: f32 = 10.0;
/// A far place's name is also a local one, as Jamaica is in New York, if the name alone is expected to be
/// located with this share of the constant guess's error.
const LOCAL_SHARE: f64 = 0.7;

/// The places that one post names.
#[derive(Default)]
pub(super) struct Names {
    pub candidates: Candidates,
    /// The candidates that count for the answer.
    pub bumps: Bumps,
    /// In a model of several regions, each bump's region and probability.
    pub by_region: SmallVec<[(usize, f32); MAX_CANDIDATES + 1]>,
}

impl Names {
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
    /// Fills `names`, and gives the verdict unless the words are to be heard too.
    #[inline]
    pub(super) fn judge_by_names(
        &self,
        terms: &Terms<'_>,
        may_be_elsewhere: bool,
        names: &mut Names,
    ) -> Result<Option<Verdict>, Unplaced> {
        match &self.places {
            Some(places)
                if self.regions.is_empty()
                    || places.may_match(self.file.bytes(), &terms.words, terms.text) =>
            {
                places.weigh(self.file.bytes(), terms.text, &mut names.candidates);
            }
            _ => {}
        }
        if names.candidates.is_empty() {
            Ok(None)
        } else {
            self.weigh_names(terms.text, may_be_elsewhere, names)
        }
    }

    fn weigh_names(
        &self,
        text: &str,
        may_be_elsewhere: bool,
        names: &mut Names,
    ) -> Result<Option<Verdict>, Unplaced> {
        let Names { candidates, bumps, by_region } = names;
        if let Some(bounds) = self.within {
            keep_within(bounds, candidates);
        }
        bumps.extend(bumps_of(candidates));
        let is_bare = |bump: &Bump| {
            !self.has_posts_at(bump.centre, bump.scale_km, &candidates[bump.candidate])
        };
        let may_settle = self.regions.is_empty()
            || (may_be_elsewhere
                && candidates.iter().any(|it| it.is_outside() && it.probability > PROMISING))
            || bumps.iter().any(|bump| bump.share > PROMISING && is_bare(bump));
        if let Some(answer) =
            self.places.as_ref().filter(|_| may_settle).and_then(|places| places.answer(candidates))
        {
            let (best, has_words) = (&candidates[answer.candidate], !self.regions.is_empty());
            if best.is_outside()
                && answer.is_sure()
                && (!has_words || (may_be_elsewhere && !self.is_local(text, best, candidates)))
            {
                return Err(Unplaced::Elsewhere(Some(best.into())));
            }
            let bump = bumps.iter().find(|bump| bump.candidate == answer.candidate);
            if bump.is_some_and(|bump| answer.is_sure() && is_bare(bump)) || !has_words {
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

    /// Whether enough posts lie around a place for the words to have a say on it.
    fn has_posts_at(&self, centre: Vector, scale_km: f32, candidate: &Candidate) -> bool {
        let position = candidate.position();
        self.regions
            .iter()
            .any(|region| region.bounds.contains(position) && region.is_known_at(centre, scale_km))
    }

    /// Whether the posts tie the name of a far place to somewhere here, and no other name says that the
    /// far one is meant, as "Maryland" does after "Ocean City".
    fn is_local(&self, text: &str, far: &Candidate, candidates: &[Candidate]) -> bool {
        let confirms = |other: &Candidate| {
            (other.span.end <= far.span.start || far.span.end <= other.span.start)
                && other.is_outside()
                && other.name_key != far.name_key
                && other.record.point.rough_km(far.record.point)
                    <= 2.0 * far.extent_km.max(other.extent_km)
        };
        !candidates.iter().any(confirms)
            && Terms::with(self.rules, &text[far.span.clone()], |name| {
                let (choice, marks_region) = self.choose(name, &Names::default());
                let region = &self.regions[choice.region];
                let guess = || region.scorer.guess(self.file.bytes(), name).0;
                (marks_region && choice.is_sure())
                    || guess().expected_error_km <= LOCAL_SHARE * region.constant.expected_error_km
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
