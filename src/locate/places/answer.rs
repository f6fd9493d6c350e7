//! The answer from names alone: the best-supported place, and how far off it may be.

use std::f32::consts::{FRAC_PI_2, PI};

use smallvec::SmallVec;

use super::{Candidate, MAX_CANDIDATES};
use crate::{EARTH_RADIUS_KM, names::place_table::Side};

/// An answer is given when its place, with those that agree with it, is this likely. It places under
/// 4% of tweets that are labelled as naming no place.
const MIN_SUPPORT: f32 = 0.45;
/// The radius holds this much of the mixture, and reaches at least this many of the answer's own
/// scales, which hold 96% of its bump. A rival across the world then widens it only if it is likely.
const RADIUS_MASS: f32 = 0.85;
const MIN_RADIUS_SCALES: f32 = 5.0;
/// A candidate this unlikely changes nothing.
const NEGLIGIBLE: f32 = 0.004;

#[derive(Clone, Copy, Debug)]
pub(crate) struct PlaceAnswer {
    /// Which of the candidates it is.
    pub candidate: usize,
    /// The probability of that place, and of those that lie at it, in it or around it.
    pub support: f32,
    pub expected_error_km: f64,
    pub radius_km: f64,
}

impl PlaceAnswer {
    /// Whether the text is likely enough to be about this place, whatever its size.
    pub fn is_sure(&self) -> bool {
        self.support >= MIN_SUPPORT
    }
}

/// `None` if there is no candidate. A share `misled` of the texts that are about none of them are
/// taken to be from anywhere within about `region_km`.
pub(super) fn answer(candidates: &[Candidate], region_km: f32, misled: f32) -> Option<PlaceAnswer> {
    let likely = || candidates.iter().filter(|candidate| candidate.probability > NEGLIGIBLE);
    let support = |own: &Candidate| {
        let agrees = |other: &&Candidate| {
            (other.is_outside() == own.is_outside())
                && other.record.point.rough_km(own.record.point)
                    <= 2.0 * own.scale_km.max(other.scale_km)
        };
        likely().filter(agrees).map(|other| other.probability).sum::<f32>().max(own.probability)
    };
    let supports = candidates
        .iter()
        .map(|own| if own.probability > NEGLIGIBLE { support(own) } else { own.probability });
    let merit = |&(at, support): &(usize, f32)| candidates[at].probability * support;
    let (mut candidate, support) =
        supports.enumerate().max_by(|a, b| merit(a).total_cmp(&merit(b)))?;

    while let Some(inner) = inner(candidates, &candidates[candidate]) {
        candidate = inner;
    }

    let centre = candidates[candidate].record.point;
    let bump = |other: &Candidate| Bump {
        mass: other.probability,
        km: other.record.point.rough_km(centre),
        scale_km: other.scale_km,
    };
    let mut bumps: SmallVec<[Bump; MAX_CANDIDATES + 2]> = likely().map(bump).collect();
    let rest = 1.0 - bumps.iter().map(|bump| bump.mass).sum::<f32>();
    bumps.push(Bump {
        mass: misled * rest.max(0.0),
        km: 0.0,
        scale_km: (region_km / FRAC_PI_2).max(candidates[candidate].scale_km),
    });

    let total: f32 = bumps.iter().map(|bump| bump.mass).sum();
    bumps.iter_mut().for_each(|bump| bump.mass /= total);

    let half_the_globe = PI * EARTH_RADIUS_KM as f32;
    let radius_km =
        radius_km(&bumps, MIN_RADIUS_SCALES * candidates[candidate].scale_km, half_the_globe);
    // An unlikely namesake across the world would put every town's mean error in the hundreds.
    bumps.retain(|bump| bump.mean_km() <= radius_km);
    let mass: f32 = bumps.iter().map(|bump| bump.mass).sum();
    let mean_km = bumps.iter().map(|bump| bump.mass * bump.mean_km()).sum::<f32>() / mass;
    // Where the text is probably not about the place, or that is outside, the post may be from anywhere.
    let doubt = match candidates[candidate].record.side {
        Side::Inside if support >= MIN_SUPPORT => 0.0,
        Side::Inside => 1.0 - support,
        Side::Around | Side::Outside => 1.0,
    };
    Some(PlaceAnswer {
        candidate,
        support,
        expected_error_km: ((1.0 - doubt) * mean_km.min(radius_km) + doubt * region_km).into(),
        radius_km: radius_km.max(2.0 * doubt * region_km).min(half_the_globe).into(),
    })
}

/// The likeliest smaller place that lies in `outer`, unless it is far less likely. "Heidelberg is
/// in Germany" is safely about Germany, but Heidelberg is the better answer.
fn inner(candidates: &[Candidate], outer: &Candidate) -> Option<usize> {
    const MIN_SHARE: f32 = 0.15;
    let is_inner = |(_, other): &(usize, &Candidate)| {
        other.probability >= MIN_SHARE * outer.probability
            && other.probability > NEGLIGIBLE
            && 2.0 * other.extent_km < outer.extent_km
            && other.is_outside() == outer.is_outside()
            && other.name_key != outer.name_key
            && other.record.point.rough_km(outer.record.point) < 2.0 * outer.extent_km
    };
    let likeliest = candidates
        .iter()
        .enumerate()
        .filter(is_inner)
        .max_by(|a, b| a.1.probability.total_cmp(&b.1.probability));
    likeliest.map(|(at, _)| at)
}

/// A part of the mixture, whose centre is `km` from the answer.
struct Bump {
    mass: f32,
    km: f32,
    scale_km: f32,
}

impl Bump {
    /// Exact at the centre, where it is π/2 of the scale, and far away.
    fn mean_km(&self) -> f32 {
        (self.km.powi(2) + (FRAC_PI_2 * self.scale_km).powi(2)).sqrt()
    }

    /// The bump is the stereographic image of a sphere, so a disc is a cap, and its mass is the cap's area.
    fn mass_within(&self, radius_km: f32) -> f32 {
        let excess = radius_km.powi(2) - self.km.powi(2) - self.scale_km.powi(2);
        0.5 * self.mass
            * (1.0 + excess / (excess.powi(2) + (2.0 * radius_km * self.scale_km).powi(2)).sqrt())
    }
}

/// By halving, on a logarithmic scale, to within 5%.
fn radius_km(bumps: &[Bump], mut low: f32, mut high: f32) -> f32 {
    let holds = |radius_km| {
        bumps.iter().map(|bump| bump.mass_within(radius_km)).sum::<f32>() >= RADIUS_MASS
    };
    if holds(low) {
        return low.min(high);
    }
    while high > 1.05 * low {
        let middle = (low * high).sqrt();

        (low, high) = if holds(middle) { (low, middle) } else { (middle, high) };
    }
    high
}
