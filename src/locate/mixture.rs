//! Mixes the places that a post names with its words' posterior.
//!
//! P(position) = π₀ × the words' posterior + Σ πₖ × a heavy-tailed component at place k.
//!
//! A text can be about a place without being written there. So a small network, fitted to the region's
//! posts, gives each place its odds against the words, and the width of its component.

use std::f32::consts::PI;

use fearless_simd::{Level, dispatch};
use smallvec::SmallVec;

use super::{
    adaptive::{CellGeometry, Posterior},
    answer::Guess,
    domain::TOP_LEVEL,
    median::Points,
};
use crate::{
    PlaceKind,
    geo::Vector,
    lanes::Block,
    learn::{Network, PerUnit, flag, softmax},
    places::{MAX_CANDIDATES, PlaceCandidate, radius_km},
};

pub(crate) const INPUTS: usize = 16;
/// Gives a place its log odds against the words, and the width of its component.
pub(crate) type MixerNetwork = Network<INPUTS, 2, true>;
/// Most places that a post names are not where it is from, so an untrained network starts here.
const SCORE_OFFSET: f32 = -2.0;
/// A component's scale is from e⁻¹ to e² times its place's extent. Without the floor, posts that are tagged
/// with a town's very centre would teach that a town is a point.
const LN_WIDTH_MIDDLE: f32 = 0.5;
pub(crate) const LN_WIDTH_RANGE: f32 = 1.5;
/// An answer rests on a place if the place, with all that agrees with it, has this probability.
const MIN_SUPPORT: f32 = 0.5;
/// The place must also have this share through its own name, however sure the words are of its
/// surroundings.
const MIN_OWN_SHARE: f32 = 0.15;
/// A component holds nine tenths of its share within this many scales.
const SCALES_IN_RADIUS: f32 = 3.0;
/// The words' density at a place times its component's area understates their probability around it by
/// about this factor, since the component has heavy tails.
const HEIGHT_TO_MASS: f32 = 2.0;
/// Odds past e¹⁵ are certainty. Larger ones would round the words' share to nothing in single precision.
const MAX_SCORE: f32 = 15.0;
/// Keeps the logarithm of a probability finite, and no further from the others than matters.
const LEAST_MASS: f32 = 1e-5;

/// The lowest that [`Mixer::elsewhere_threshold`] can be. It is low, since placing a foreign post
/// misleads more than refusing a local one.
pub(crate) const MIN_ELSEWHERE_THRESHOLD: f32 = 0.15;

#[derive(Clone)]
pub(crate) struct Mixer {
    pub network: MixerNetwork,
    /// The keys of far places' names that are common in the region's own posts. They are no sign that a
    /// post is from elsewhere.
    pub usual_names: Vec<u64>,
    /// A post is from elsewhere if it is this likely to be about a far place. It is higher where the
    /// region's own posts often speak of such places.
    pub elsewhere_threshold: f32,
    /// Logarithms of the region's authors, and of its constant guess's error.
    ln_authors: f32,
    ln_error_km: f32,
}

/// What the words alone make of a post.
#[derive(Clone, Copy)]
pub(crate) struct WordEvidence<'a> {
    pub geometry: &'a CellGeometry,
    pub posterior: Posterior<'a>,
    pub offset_in: &'a dyn Fn(usize) -> Option<[i8; 2]>,
    /// How common the rarest word of a candidate's name is in the region's posts, from 0 to
    /// [`TOP_LEVEL`].
    pub level_of: &'a dyn Fn(&PlaceCandidate) -> u16,
}

/// One named place's component of the mixture.
#[derive(Clone, Copy)]
pub(crate) struct Component {
    /// Which of the candidates it is.
    pub candidate: usize,
    pub centre: Vector,
    /// The name's own probability, until [`Mixer::answer`] makes it the place's share of the mixture.
    pub share: f32,
    /// Half of the component is within this distance.
    pub scale_km: f32,
}

pub(crate) type Components = SmallVec<[Component; MAX_CANDIDATES]>;

impl Component {
    /// With the share and the width that the name alone gives it, before the words are weighed.
    pub fn of((index, candidate): (usize, &PlaceCandidate)) -> Self {
        let centre = candidate.position().to_vector();
        Self {
            candidate: index,
            centre,
            share: candidate.probability,
            scale_km: radius_km(candidate.referent.extent_km) / SCALES_IN_RADIUS,
        }
    }
}

/// The network's inputs for one place, and the share of the words' posterior that lies near that place.
pub(crate) struct MixerInputs {
    pub inputs: [f32; INPUTS],
    near: f32,
}

/// The log odds and the scale that the network's two outputs stand for, given the place's extent.
#[inline(always)]
pub(crate) fn score_and_scale_km([score, width]: [f32; 2], extent_km: f32) -> (f32, f32) {
    let ln_factor = LN_WIDTH_MIDDLE + LN_WIDTH_RANGE * width / (1.0 + width * width).sqrt();
    (SCORE_OFFSET + score, extent_km * ln_factor.exp())
}

impl Mixer {
    pub fn new(network: MixerNetwork, authors: u64, constant: Guess) -> Self {
        let ln_error_km = (constant.expected_error_km as f32).max(0.01).ln();
        Self {
            network,
            usual_names: Vec::new(),
            elsewhere_threshold: MIN_ELSEWHERE_THRESHOLD,
            ln_authors: (authors as f32).ln_1p(),
            ln_error_km,
        }
    }

    /// Each input is scaled to lie mostly within ±2.
    pub fn inputs(
        &self,
        words: &WordEvidence<'_>,
        candidate: &PlaceCandidate,
        component: &Component,
    ) -> MixerInputs {
        use PlaceKind::*;
        let area_km2 = PI * component.scale_km * component.scale_km;
        let [near, usually_near] = words
            .geometry
            .densities(words.posterior, component.centre, component.scale_km)
            .map(|density| density * area_km2);
        let (ln_near, ln_usually) = ((near + LEAST_MASS).ln(), (usually_near + LEAST_MASS).ln());
        let domain = f32::from((words.level_of)(candidate)) / f32::from(TOP_LEVEL);
        let (record, ln_scale_km) = (&candidate.referent.record, component.scale_km.ln());
        let inputs = [
            // How likely the text is to be about the place.
            candidate.score.clamp(-8.0, 8.0) / 3.0,
            2.0 * candidate.probability - 1.0,
            // How much the words favour its surroundings.
            (ln_near - ln_usually) / 2.0,
            ln_usually / 3.0 + 2.0,
            3.0 * near.sqrt() - 1.0,
            words.posterior.total.ln() / 2.0 - 1.0,
            // How large the corpus is, and how well it knows the name.
            self.ln_authors / 2.0 - 3.5,
            2.0 * domain - 0.5,
            domain * self.ln_authors / 3.0 - 0.5,
            // The place.
            (ln_scale_km - self.ln_error_km) / 2.0 + 1.0,
            ln_scale_km / 2.0,
            record.ln_population / 6.0 - 1.0,
            flag(matches!(record.kind, District | Neighbourhood)),
            flag(record.kind == Street && candidate.crossed.is_none()),
            flag(matches!(record.kind, Station | Stop)),
            candidate.span.len().min(24) as f32 / 6.0 - 1.5,
        ];
        MixerInputs { inputs, near: (HEIGHT_TO_MASS * near).min(1.0) }
    }

    /// Gives each of `components` its share and width. Returns the mixture's answer, and the candidate that it
    /// rests on, if any, with the probability of that place and those that agree with it.
    pub fn answer(
        &self,
        words: &WordEvidence<'_>,
        candidates: &[PlaceCandidate],
        components: &mut Components,
    ) -> (Guess, Option<(usize, f32)>) {
        let mut nears = Block::ZERO;
        for (lane, component) in components.iter_mut().enumerate() {
            let candidate = &candidates[component.candidate];
            let inputs = self.inputs(words, candidate, component);
            let outputs = dispatch!(Level::new(), simd => {
                let outputs = self.network.forward(simd, &inputs.inputs, &mut PerUnit::default());
                [outputs[0], outputs[1]]
            });
            let (score, scale_km) = score_and_scale_km(outputs, candidate.referent.extent_km);
            (nears.0[lane], component.share, component.scale_km) =
                (inputs.near, score.min(MAX_SCORE), scale_km);
        }
        let words_share = softmax(components, |component| &mut component.share, 0.0);
        let odds = Block(std::array::from_fn(|lane| {
            components.get(lane).map_or(0.0, |it| it.share / words_share)
        }));
        let mut points = Points::splat(components[0].centre, components[0].scale_km.into());
        for (lane, component) in components.iter().enumerate().skip(1) {
            points.set(lane, component.centre, component.scale_km.into());
        }

        // A term's offset within its cell only helps where the words, and not a name, decide the answer.
        let offset_in = if words_share > 0.5 { words.offset_in } else { &|_| None };
        let guess = words.geometry.answer(words.posterior, Some((&points, &odds)), offset_in);

        // If the training posts use a name, the words take most of the mixture and still point to that
        // place. So a place is also credited with the words' share near it.
        let support = |own: usize| {
            let place = |component: &Component| &candidates[component.candidate].referent;
            let agrees = |other: &&Component| place(other).agrees_with(place(&components[own]));
            components.iter().filter(agrees).map(|other| other.share).sum::<f32>()
                + words_share * nears.0[own]
        };
        let own_share = |&own: &usize| {
            components[own].share
                + words_share * nears.0[own] * candidates[components[own].candidate].probability
        };
        let best = (0..components.len()).max_by(|a, b| own_share(a).total_cmp(&own_share(b)));
        let best = best
            .filter(|best| own_share(best) >= MIN_OWN_SHARE)
            .map(|best| (components[best].candidate, support(best)));
        (guess, best.filter(|&(_, support)| support >= MIN_SUPPORT))
    }
}
