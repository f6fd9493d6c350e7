//! The answer from names alone: the best-supported place, and how far off it may be.

use std::f32::consts::{FRAC_PI_2, PI};

use smallvec::SmallVec;

use super::{Candidate, MAX_CANDIDATES};
use crate::EARTH_RADIUS_KM;

/// An answer is given when its place, with those that agree with it, is this likely.
const MIN_SUPPORT: f32 = 0.5;
/// The radius holds this much of the mixture. Tight answers hold more than their share, so on sets
/// left out of the fit, nine answers in ten were then within it.
const RADIUS_MASS: f32 = 0.8;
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

/// `None` if there is no candidate. A text that is about no place is taken to be from anywhere
/// within about `region_km`.
pub(super) fn answer(candidates: &[Candidate], region_km: f32) -> Option<PlaceAnswer> {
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
    let (candidate, support) = supports.enumerate().max_by(|a, b| merit(a).total_cmp(&merit(b)))?;

    let centre = candidates[candidate].record.point;
    let bump = |other: &Candidate| Bump {
        mass: other.probability,
        km: other.record.point.rough_km(centre),
        scale_km: other.scale_km,
    };
    let mut bumps: SmallVec<[Bump; MAX_CANDIDATES + 2]> = likely().map(bump).collect();
    let rest = 1.0 - bumps.iter().map(|bump| bump.mass).sum::<f32>();
    bumps.push(Bump {
        mass: rest.max(0.0),
        km: 0.0,
        scale_km: (region_km / FRAC_PI_2).max(candidates[candidate].scale_km),
    });

    let half_the_globe = PI * EARTH_RADIUS_KM as f32;
    let expected_error_km: f32 = bumps.iter().map(|bump| bump.mass * bump.mean_km()).sum();
    Some(PlaceAnswer {
        candidate,
        support,
        expected_error_km: expected_error_km.min(half_the_globe).into(),
        radius_km: radius_km(&bumps, candidates[candidate].scale_km, half_the_globe).into(),
    })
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
    low = low.min(high);
    while high > 1.05 * low {
        let middle = (low * high).sqrt();
        let holds = bumps.iter().map(|bump| bump.mass_within(middle)).sum::<f32>() >= RADIUS_MASS;
        (low, high) = if holds { (low, middle) } else { (middle, high) };
    }
    high
}
