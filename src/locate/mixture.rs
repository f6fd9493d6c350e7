//! Mixes the places that a post names with its words' posterior.
//!
//! P(position) = π₀ × the words' posterior + Σ πₖ × a heavy-tailed bump at place k. That a text is
//! about a place does not put its author there, so a network that has learned from the region's posts
//! gives each place its odds against the words, and its bump's width.

use std::f32::consts::PI;

use fearless_simd::{Level, dispatch};
use smallvec::SmallVec;

use super::{
    adaptive::{Geometry, Posterior},
    estimate::Guess,
    familiarity::TOP_LEVEL,
    median::Points,
    naming::FAR,
};
use crate::{
    PlaceKind,
    geo::Vector,
    lanes::Block,
    learn::{Network, flag},
    places::{Candidate, MAX_CANDIDATES, radius_km},
};

pub(crate) const INPUTS: usize = 16;
/// An answer rests on a place that is this likely, with what agrees with it.
const MIN_SUPPORT: f32 = 0.5;
/// The place must have this much by its own name, however sure the words are of its surroundings.
const MIN_MERIT: f32 = 0.15;
/// A bump holds nine tenths of its share within this many scales.
const SCALES_IN_RADIUS: f32 = 3.0;
/// Two places agree if they are within this many scales of the wider.
const AGREEING_SCALES: f32 = 2.0;
/// A bump's height falls to a quarter at its scale, so the words' probability under it is about this many
/// times less than that within the distance at which places agree.
const HEIGHT_TO_MASS: f32 = 2.0;
/// Odds past e¹⁵ are certainty, and leave the words' weights within what single precision can add.
const MAX_SCORE: f32 = 15.0;
/// Keeps the logarithm of a probability finite, and no further from the others than matters.
const LEAST_MASS: f32 = 1e-5;

#[derive(Clone)]
pub(crate) struct Mixer {
    pub network: Network,
    /// The keys of far places' names that the region's own posts often have, and that so tell of no
    /// other origin.
    pub usual_names: Vec<u64>,
    /// A post is from elsewhere if it is this likely to be about a far place. The bar is higher where the
    /// region's own posts often speak of such places.
    pub far_bar: f32,
    /// Logarithms of the region's authors, and of its constant guess's error.
    ln_authors: f32,
    ln_error_km: f32,
}

/// What the words alone make of a post.
#[derive(Clone, Copy)]
pub(crate) struct Words<'a> {
    pub geometry: &'a Geometry,
    pub posterior: Posterior<'a>,
    pub pin_in: &'a dyn Fn(usize) -> Option<[i8; 2]>,
    /// The level of familiarity of the rarest word in a candidate's name.
    pub level_of: &'a dyn Fn(&Candidate) -> u16,
}

/// One place's part of a posterior.
#[derive(Clone, Copy)]
pub(crate) struct Bump {
    /// Which of the candidates it is.
    pub candidate: usize,
    pub centre: Vector,
    pub share: f32,
    /// Half of the bump is within this distance.
    pub scale_km: f32,
}

pub(crate) type Bumps = SmallVec<[Bump; MAX_CANDIDATES]>;

impl Bump {
    /// As the name alone has it.
    pub fn of((index, candidate): (usize, &Candidate)) -> Self {
        let centre = candidate.position().to_vector();
        Self {
            candidate: index,
            centre,
            share: candidate.probability,
            scale_km: radius_km(candidate.reading.extent_km) / SCALES_IN_RADIUS,
        }
    }
}

/// What the network sees of a place, and the share of the words' posterior that lies near it.
pub(crate) struct Seen {
    pub inputs: [f32; INPUTS],
    near: f32,
}

impl Mixer {
    pub fn new(network: Network, authors: u64, constant: Guess) -> Self {
        let ln_error_km = (constant.expected_error_km as f32).max(0.01).ln();
        Self {
            network,
            usual_names: Vec::new(),
            far_bar: FAR,
            ln_authors: (authors as f32).ln_1p(),
            ln_error_km,
        }
    }

    /// Each input is mostly within ±2.
    pub fn see(&self, words: &Words<'_>, candidate: &Candidate, bump: &Bump) -> Seen {
        use PlaceKind::*;
        let area_km2 = PI * bump.scale_km * bump.scale_km;
        let [near, usually_near] = words
            .geometry
            .densities(words.posterior, bump.centre, bump.scale_km)
            .map(|density| density * area_km2);
        let (ln_near, ln_usually) = ((near + LEAST_MASS).ln(), (usually_near + LEAST_MASS).ln());
        let familiarity = f32::from((words.level_of)(candidate)) / f32::from(TOP_LEVEL);
        let (record, ln_scale_km) = (&candidate.reading.record, bump.scale_km.ln());
        let inputs = [
            // How likely the text is to be about the place.
            candidate.score.clamp(-8.0, 8.0) / 3.0,
            2.0 * candidate.probability - 1.0,
            // What the words say of it.
            (ln_near - ln_usually) / 2.0,
            ln_usually / 3.0 + 2.0,
            3.0 * near.sqrt() - 1.0,
            words.posterior.total.ln() / 2.0 - 1.0,
            // How much the corpus could know of the name, and does.
            self.ln_authors / 2.0 - 3.5,
            2.0 * familiarity - 0.5,
            familiarity * self.ln_authors / 3.0 - 0.5,
            // The place.
            (ln_scale_km - self.ln_error_km) / 2.0 + 1.0,
            ln_scale_km / 2.0,
            record.ln_population / 6.0 - 1.0,
            flag(matches!(record.kind, District | Neighbourhood)),
            flag(record.kind == Street && candidate.crossed.is_none()),
            flag(matches!(record.kind, Station | Stop)),
            candidate.span.len().min(24) as f32 / 6.0 - 1.5,
        ];
        Seen { inputs, near: (HEIGHT_TO_MASS * near).min(1.0) }
    }

    /// Gives each of `bumps` its share and width. Returns the mixture's answer, and the candidate that it
    /// rests on, if any, with the probability of that place and those that agree with it.
    pub fn answer(
        &self,
        words: &Words<'_>,
        candidates: &[Candidate],
        bumps: &mut Bumps,
    ) -> (Guess, Option<(usize, f32)>) {
        let (mut nears, mut odds) = (Block::ZERO, Block::ZERO);
        for (lane, bump) in bumps.iter_mut().enumerate() {
            let candidate = &candidates[bump.candidate];
            let seen = self.see(words, candidate, bump);
            let output = dispatch!(Level::new(), simd => self.network.output(simd, &seen.inputs));
            (nears.0[lane], odds.0[lane]) = (seen.near, output.score.min(MAX_SCORE).exp());
            bump.scale_km = candidate.reading.extent_km * output.ln_factor().exp();
        }
        let words_share = (1.0 + odds.0.iter().sum::<f32>()).recip();
        let mut points = Points::splat(bumps[0].centre, bumps[0].scale_km.into());
        for (lane, bump) in bumps.iter().enumerate().skip(1) {
            points.set(lane, bump.centre, bump.scale_km.into());
        }
        bumps.iter_mut().zip(odds.0).for_each(|(bump, odds)| bump.share = odds * words_share);

        // A pin says where the words are used in a cell, which is no news where a name has the say.
        let pin_in = if words_share > 0.5 { words.pin_in } else { &|_| None };
        let guess = words.geometry.answer(words.posterior, Some((&points, &odds)), pin_in);

        // Where the words know a name, they take most of the share and still mean that place.
        let support = |own: usize| {
            let at = candidates[bumps[own].candidate].reading.record.point;
            let agrees = |other: &&Bump| {
                let km = candidates[other.candidate].reading.record.point.rough_km(at);
                km <= AGREEING_SCALES * bumps[own].scale_km.max(other.scale_km)
            };
            bumps.iter().filter(agrees).map(|other| other.share).sum::<f32>()
                + words_share * nears.0[own]
        };
        let merit = |&own: &usize| {
            bumps[own].share
                + words_share * nears.0[own] * candidates[bumps[own].candidate].probability
        };
        let best = (0..bumps.len()).max_by(|a, b| merit(a).total_cmp(&merit(b)));
        let best = best
            .filter(|best| merit(best) >= MIN_MERIT)
            .map(|best| (bumps[best].candidate, support(best)));
        (guess, best.filter(|&(_, support)| support >= MIN_SUPPORT))
    }
}
