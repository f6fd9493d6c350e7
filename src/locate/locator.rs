//! A loaded model, and the path from a text to its answer.
//!
//! A text is split into terms, and the places that it names are found. Names alone may settle it: a far
//! place refuses the post, and a place where the model has no posts is the answer. Otherwise a region is
//! chosen, its table gives a posterior over its cells, the named places are mixed in, and the answer is
//! the median.

use std::sync::OnceLock;

use super::{
    Estimate, Limits, ModelInfo, NamedPlace, Unplaced,
    adaptive::TermTable,
    answer::Guess,
    cells::ModelCells,
    classifier::{RegionChoice, RegionClassifier},
    mixture::{Component, MIN_ELSEWHERE_THRESHOLD},
    name_evidence::{NameEvidence, components_of, far_probability},
    region::Region,
    terms::PostTerms,
};
use crate::{
    Bounds, LatLon,
    format::ModelFile,
    names::table::{Side, StoredTable},
    places::{DeadEnds, PlaceCandidate, PlaceFinder, PlaceWeights},
    text::Rules,
};

/// A named place replaces the words' answer if that has a radius this many times the place's.
const SHARPER: f64 = 4.0;

/// A far place's name can also be a local one, as Jamaica is in New York. It is taken to be if the name
/// alone is located with this share of the constant guess's error.
const LOCAL_SHARE: f64 = 0.6;
/// It is also taken to be local if it multiplies one region's odds by this.
const LOCAL_ODDS: f64 = 9.0;
/// The posts of a batch that go through each stage together. More would push what was fetched out of the
/// cache before it is read.
const GROUP: usize = 16;

pub(crate) struct Locator {
    pub file: ModelFile,
    pub rules: Rules,
    pub info: ModelInfo,
    pub classifier: Option<RegionClassifier>,
    /// There are none in a model made from places alone.
    pub regions: Vec<Region>,
    pub places: Option<StoredTable>,
    pub dead_ends: DeadEnds,
    /// The largest of the regions' own limits.
    pub default_max_error_km: f64,
    /// Where the caller says that posts are from.
    pub within: Option<Bounds>,
    /// Only surfaces need these two, so the first answer does not wait for them.
    pub cells: OnceLock<ModelCells>,
    pub priors: OnceLock<Priors>,
}

/// The probabilities before any text is read.
pub(crate) struct Priors {
    pub regions: Vec<f64>,
    /// Within each region.
    pub cells: Vec<Vec<f64>>,
}

/// An answer, before the caller's [`Limits`] are applied to it.
#[derive(Clone, Copy)]
pub(super) struct Decision {
    pub estimate: Estimate,
    /// Whether it is within the model's own limit on the expected error.
    pub is_precise: bool,
    /// The region whose words it draws on. Without one, it rests on names alone.
    pub region: Option<usize>,
    /// The surest named place, if the words' answer rests on no place and is imprecise or far vaguer.
    /// By default this is given instead, so that adding posts to a model never loses a name.
    pub named: Option<Estimate>,
}

/// How a post is to be answered, once its names have been weighed.
#[derive(Clone, Copy)]
enum Route {
    /// The names settle it.
    Settled { estimate: Estimate, is_precise: bool },
    /// By its words, in the likeliest region. `has_evidence` says whether any word spoke for a region.
    ToRegion { choice: RegionChoice, has_evidence: bool },
}

impl Decision {
    /// What [`GridModel::locate_within`](crate::GridModel::locate_within) answers.
    #[inline]
    pub fn within(&self, limits: Limits) -> Result<Estimate, Unplaced> {
        let (estimate, is_precise) = match (limits.max_error_km, self.named) {
            (Some(km), _) => (self.estimate, self.estimate.expected_error_km <= km),
            (None, Some(named)) => (named, true),
            (None, None) => (self.estimate, self.is_precise),
        };
        let needs_confidence = self.region.is_none() && limits.allows_refusal();
        let least = limits.min_confidence.unwrap_or(if needs_confidence {
            Limits::MIN_CONFIDENCE
        } else {
            0.0
        });
        let is_sure = estimate.place.is_none_or(|place| place.confidence >= least);
        if is_precise && is_sure { Ok(estimate) } else { Err(Unplaced::TooUncertain(estimate)) }
    }
}

impl Locator {
    #[inline]
    pub fn locate(&self, text: &str, limits: Limits) -> Result<Estimate, Unplaced> {
        self.decide(&self.read(text), limits.allows_refusal(), &mut NameEvidence::default())?
            .within(limits)
    }

    /// Splits a text. Only a model with posts needs the terms' keys.
    #[inline]
    pub(super) fn read<'a>(&self, text: &'a str) -> PostTerms<'a> {
        let mut terms = PostTerms::new(self.rules);
        terms.read(text, !self.regions.is_empty());
        terms
    }

    /// Answers a post, and leaves in `names` the places that it weighed. Unless it `may_be_elsewhere`,
    /// the post is taken to be from the model's region.
    pub(super) fn decide(
        &self,
        terms: &PostTerms<'_>,
        may_be_elsewhere: bool,
        names: &mut NameEvidence,
    ) -> Result<Decision, Unplaced> {
        if let Some(finder) = self.finder() {
            finder.candidates(terms.text, terms.words(), &mut names.candidates);
        }
        let route = self.route(terms, may_be_elsewhere, names)?;
        self.follow(route, terms, may_be_elsewhere, names)
    }

    #[inline]
    fn route(
        &self,
        terms: &PostTerms<'_>,
        may_be_elsewhere: bool,
        names: &mut NameEvidence,
    ) -> Result<Route, Unplaced> {
        if !names.candidates.is_empty()
            && let Some(settled) = self.settle_by_names(terms.text, may_be_elsewhere, names)?
        {
            return Ok(settled);
        }
        let (choice, has_evidence) = self.choose(terms, names);
        Ok(Route::ToRegion { choice, has_evidence })
    }

    #[inline]
    fn follow(
        &self,
        route: Route,
        terms: &PostTerms<'_>,
        may_be_elsewhere: bool,
        names: &mut NameEvidence,
    ) -> Result<Decision, Unplaced> {
        let mut decision = match route {
            Route::Settled { estimate, is_precise } => {
                Decision { estimate, is_precise, region: None, named: None }
            }
            Route::ToRegion { choice, has_evidence } => {
                self.decide_by_words(terms, (choice, has_evidence), may_be_elsewhere, names)?
            }
        };
        if let Some(bounds) = self.within {
            decision.estimate.location = bounds.nearest(decision.estimate.location);
        }
        Ok(decision)
    }

    fn decide_by_words(
        &self,
        terms: &PostTerms<'_>,
        (choice, region_has_evidence): (RegionChoice, bool),
        may_be_elsewhere: bool,
        names: &mut NameEvidence,
    ) -> Result<Decision, Unplaced> {
        let file = self.file.bytes();
        let region = self.regions.get(choice.region).ok_or(Unplaced::NoEvidence)?;
        names.keep_in(choice.region);
        let (guess, has_evidence, place) = region.guess(file, terms, names);
        if !has_evidence && !region_has_evidence && names.components.is_empty() {
            return Err(Unplaced::NoEvidence);
        }
        // A post that clearly names a place here may be in any language.
        if may_be_elsewhere
            && region.domain.map(|span| span.of(file)).rejects(terms.word_keys())
            && !names.names_a_place()
        {
            return Err(Unplaced::Elsewhere(None));
        }
        let estimate_of = |guess, place| match &self.classifier {
            Some(classifier) if !choice.is_sure() => {
                classifier.radius.estimate(choice.widen(guess))
            }
            _ => Estimate { place, ..region.radius.estimate(guess) },
        };
        let estimate = estimate_of(guess, place);
        let is_precise =
            choice.is_sure() && (place.is_some() || guess.expected_error_km <= region.max_error_km);
        let is_sharper =
            |named: &NamedPlace| !is_precise || SHARPER * named.radius_km < estimate.radius_km;
        let named = names
            .surest()
            .filter(|named| {
                estimate.place.is_none()
                    && is_sharper(named)
                    && (choice.is_sure() || names.names_a_place())
            })
            .map(|named| {
                let expected_error_km =
                    guess.expected_error_km.hypot(guess.location.distance_km(named.location));
                Estimate {
                    place: Some(named),
                    ..estimate_of(Guess { location: named.location, expected_error_km }, None)
                }
            });
        Ok(Decision { estimate, is_precise, region: Some(choice.region), named })
    }

    /// The likeliest region, and whether the region classifier knew any of the terms.
    #[inline]
    pub(super) fn choose(
        &self,
        terms: &PostTerms<'_>,
        names: &mut NameEvidence,
    ) -> (RegionChoice, bool) {
        let Some(classifier) = &self.classifier else { return (RegionChoice::ONLY, false) };
        classifier.weigh(self.file.bytes(), terms, &names.by_region, |posterior, has_evidence| {
            if let Some(shares) = &mut names.region_shares {
                shares.extend(posterior.probabilities().take(self.regions.len()));
            }
            (classifier.distances.choose(posterior), has_evidence)
        })
    }

    /// `None` if the model has no places. Such a model never reads the built-in weights.
    #[inline]
    pub fn finder(&self) -> Option<PlaceFinder<'_>> {
        let finder =
            self.places.as_ref().and_then(|_| self.finder_with(PlaceWeights::built_in()))?;
        Some(PlaceFinder { dead_ends: Some(&self.dead_ends), ..finder })
    }

    #[inline]
    pub fn finder_with<'a>(&'a self, weights: &'a PlaceWeights<'a>) -> Option<PlaceFinder<'a>> {
        let (table, within) = (self.places.as_ref()?.view(), self.within);
        Some(PlaceFinder {
            table,
            weights,
            dead_ends: None,
            within,
            is_regional: within.is_some() || self.info.region != Bounds::GLOBE,
        })
    }

    /// Decides from the named places alone, if they settle it. Otherwise it returns `None`, and leaves
    /// in `names` a component for each place, to be mixed with the words' posterior.
    #[inline(never)]
    fn settle_by_names(
        &self,
        text: &str,
        may_be_elsewhere: bool,
        names: &mut NameEvidence,
    ) -> Result<Option<Route>, Unplaced> {
        let NameEvidence { candidates, components, by_region, .. } = names;
        components.extend(components_of(candidates));
        if let Some(far) = may_be_elsewhere.then(|| self.far_place(text, candidates)).flatten() {
            return Err(Unplaced::Elsewhere(Some(NamedPlace::of_candidate(far, far.probability))));
        }
        let best = PlaceCandidate::best(candidates)
            .map(|(at, confidence)| (at, &candidates[at], f64::from(confidence)));
        let is_beyond_posts = |&(at, best, confidence): &(usize, &PlaceCandidate, f64)| {
            confidence >= Limits::MIN_CONFIDENCE
                && !self.has_posts_at(best, components.iter().find(|it| it.candidate == at))
                && (best.is_qualified || !self.is_local(&text[best.span.clone()], false))
        };
        if let Some((_, best, confidence)) =
            best.filter(|best| self.regions.is_empty() || is_beyond_posts(best))
        {
            let estimate = NamedPlace::of_candidate(best, confidence as f32).estimate();
            return Ok(Some(Route::Settled { estimate, is_precise: true }));
        }
        if self.regions.is_empty() {
            // The text names only a place that contains the model's region, or one outside it.
            let km = self.default_max_error_km;
            let location = self.constant_guess();
            let estimate =
                Estimate { location, expected_error_km: km, radius_km: 2.0 * km, place: None };
            return Ok(Some(Route::Settled { estimate, is_precise: false }));
        }
        if self.classifier.is_some() {
            components.retain(|component| {
                let position = candidates[component.candidate].position();
                let region =
                    self.regions.iter().position(|region| region.bounds.contains(position));
                by_region.extend(region.map(|region| (region, component.share)));
                region.is_some()
            });
        }
        Ok(None)
    }

    /// The place outside the region that the text is about, if that is likely enough. A name that local
    /// posts often use does not count, unless the text says where it is, as in "Paris, Texas".
    fn far_place<'a>(
        &self,
        text: &str,
        candidates: &'a [PlaceCandidate],
    ) -> Option<&'a PlaceCandidate> {
        let far = candidates.iter().filter(|it| it.side() == Side::Outside);
        let best = far.max_by(|a, b| a.probability.total_cmp(&b.probability))?;
        let mixers = || self.regions.iter().filter_map(|region| region.mixer.as_ref());
        let threshold = mixers()
            .map(|mixer| mixer.elsewhere_threshold)
            .reduce(f32::min)
            .unwrap_or(MIN_ELSEWHERE_THRESHOLD);
        let is_ours = || {
            mixers().any(|mixer| mixer.usual_names.contains(&best.name_key))
                || self.is_local(&text[best.span.clone()], true)
        };
        (far_probability(candidates) >= threshold && (best.is_qualified || !is_ours()))
            .then_some(best)
    }

    /// Whether a calibrated, adaptive region has training posts near a place. Its `component`, if it has
    /// one, saves working out where that is.
    fn has_posts_at(&self, candidate: &PlaceCandidate, component: Option<&Component>) -> bool {
        let Component { centre, scale_km, .. } =
            component.copied().unwrap_or_else(|| Component::of((0, candidate)));
        let has_posts = |region: &Region| {
            region.bounds.contains(candidate.position()) && region.has_posts_at(centre, scale_km)
        };
        self.regions.iter().any(has_posts)
    }

    /// Whether the training posts tie a name to one part of a region or, with `or_region`, to a whole
    /// region.
    fn is_local(&self, name: &str, or_region: bool) -> bool {
        let file = self.file.bytes();
        let shares = |terms: &PostTerms<'_>| self.region_shares(terms, &NameEvidence::default());
        let (name, priors) =
            (PostTerms::of(self.rules, name), shares(&PostTerms::of(self.rules, "")));
        self.regions.iter().zip(shares(&name)).zip(priors).any(|((region, share), prior)| {
            let error_km = || region.scorer.guess(file, &name).0.expected_error_km;
            (or_region && share * (1.0 - prior) > LOCAL_ODDS * prior * (1.0 - share))
                || (share >= prior && error_km() <= LOCAL_SHARE * region.constant.expected_error_km)
        })
    }

    /// Gives the answers of [`Self::locate`], in order.
    ///
    /// A query's code and tables are too large for a processor's nearest caches. So a group of posts goes
    /// through each stage together, and one stage starts to fetch what the next will read.
    #[inline(never)]
    pub fn locate_each(
        &self,
        texts: &mut dyn Iterator<Item = &str>,
        limits: Limits,
        each: &mut dyn FnMut(Result<Estimate, Unplaced>),
    ) {
        let (file, finder) = (self.file.bytes(), self.finder());
        let (first, may_be_elsewhere) = (self.first_table(), limits.allows_refusal());
        let size = texts.size_hint().1.map_or(GROUP, |most| most.clamp(1, GROUP));
        let new =
            || (PostTerms::new(self.rules), NameEvidence::default(), Err(Unplaced::NoEvidence));
        let mut posts: Vec<_> = std::iter::repeat_with(new).take(size).collect();
        loop {
            let mut len = 0;
            for ((terms, ..), text) in posts.iter_mut().zip(&mut *texts) {
                terms.read(text, !self.regions.is_empty());
                len += 1;
            }
            let group = &mut posts[..len];
            for (terms, names, _) in &mut *group {
                first.inspect(|table| table.prefetch(file, terms));
                names.clear();
                finder
                    .as_ref()
                    .inspect(|it| it.candidates(terms.text, terms.words(), &mut names.candidates));
            }
            group.iter_mut().for_each(|(terms, ..)| first.map_or((), |it| it.look_up(file, terms)));
            for (terms, names, route) in &mut *group {
                *route = self.route(terms, may_be_elsewhere, names);
                self.second_table(route).inspect(|table| table.prefetch(file, terms));
            }
            for (terms, _, route) in &mut *group {
                self.second_table(route).inspect(|table| table.look_up(file, terms));
            }
            for (terms, names, route) in group {
                let decision = route.and_then(|it| self.follow(it, terms, may_be_elsewhere, names));
                each(decision.and_then(|decision| decision.within(limits)));
            }
            if len < size {
                return;
            }
        }
    }

    /// The table that every post is looked up in.
    fn first_table(&self) -> Option<&TermTable> {
        let of_classifier = self.classifier.as_ref().map(|classifier| &classifier.table);
        of_classifier.or_else(|| self.regions.first()?.scorer.table())
    }

    /// That of the region which the classifier chose.
    #[inline]
    fn second_table(&self, route: &Result<Route, Unplaced>) -> Option<&TermTable> {
        let (Some(_), Ok(Route::ToRegion { choice, .. })) = (&self.classifier, route) else {
            return None;
        };
        self.regions.get(choice.region)?.scorer.table()
    }

    /// The probability of each region.
    pub(super) fn region_shares(&self, terms: &PostTerms<'_>, names: &NameEvidence) -> Vec<f64> {
        let Some(classifier) = &self.classifier else { return vec![1.0; self.regions.len()] };
        classifier.weigh(self.file.bytes(), terms, &names.by_region, |posterior, _| {
            posterior.probabilities().take(self.regions.len()).collect()
        })
    }

    pub fn cells(&self) -> &ModelCells {
        self.cells.get_or_init(|| ModelCells::new(&self.regions, self.places.as_ref()))
    }

    pub fn priors(&self) -> &Priors {
        let of_nothing = |nothing: &PostTerms<'_>| Priors {
            regions: self.region_shares(nothing, &NameEvidence::default()),
            cells: (self.regions.iter())
                .map(|region| region.scorer.posterior(self.file.bytes(), nothing))
                .collect(),
        };
        self.priors.get_or_init(|| of_nothing(&PostTerms::of(self.rules, "")))
    }

    /// The middle of the region that has most posts or, with no posts, of the places.
    pub fn constant_guess(&self) -> LatLon {
        let main =
            self.choose(&PostTerms::of(self.rules, ""), &mut NameEvidence::default()).0.region;
        self.regions
            .get(main)
            .map_or_else(|| self.cells().middle(self.within), |region| region.constant.location)
    }
}
