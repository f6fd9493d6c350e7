//! One region of a model: its method's tables, and the calibration that gives their guesses a radius.

use super::{
    Method, NamedPlace,
    adaptive::TermTable,
    answer::Guess,
    domain::{DomainFilter, least_level},
    mixture::{Mixer, WordEvidence},
    name_evidence::NameEvidence,
    paper::bigram::Bigram,
    radius::Radius,
    sections::{StoredCalibration, StoredRegion},
    terms::{PostTerms, TermScores},
};
use crate::{
    Bounds, Cells, FormatError,
    format::{ModelFile, Span, require},
    geo::{Levels, Vector},
};

/// Above any distance on the globe.
const MAX_KM: f64 = 1e5;
/// A place has no posts if the nearest cell is further from it than this plus twice the place's scale.
const NO_POSTS_KM: f32 = 10.0;

#[derive(Clone)]
pub(crate) struct Region {
    pub scorer: Scorer,
    /// Around its posts.
    pub bounds: Bounds,
    /// The best answer for a post of which only its region is known.
    pub constant: Guess,
    /// The limit on the expected error, by default.
    pub max_error_km: f64,
    pub radius: Radius,
    pub levels: Option<Levels>,
    pub domain: DomainFilter<Span>,
    /// Where the model has places.
    pub mixer: Option<Mixer>,
}

impl Region {
    pub fn open(
        file: &[u8],
        scorer: Scorer,
        calibration: StoredCalibration,
        stored: &StoredRegion<'_>,
    ) -> Result<Self, FormatError> {
        let (constant, &StoredRegion { max_error_km, levels, .. }) =
            (Guess::from(&calibration), stored);
        let are_distances =
            [constant.expected_error_km, max_error_km].iter().all(|km| (0.0..MAX_KM).contains(km));
        require(are_distances, "its constant guess is invalid")?;
        calibration.radius.validate()?;
        let domain = stored.domain.map(|&table| Span::new(file, table));
        Ok(Self {
            bounds: stored.bounds,
            mixer: None,
            scorer,
            constant,
            max_error_km,
            radius: calibration.radius,
            levels,
            domain,
        })
    }

    /// The answer, whether any term was known, and the place that the answer rests on.
    #[inline]
    pub(super) fn guess(
        &self,
        file: &[u8],
        terms: &PostTerms<'_>,
        names: &mut NameEvidence,
    ) -> (Guess, bool, Option<NamedPlace>) {
        let (Scorer::Adaptive(table), Some(mixer), false) =
            (&self.scorer, &self.mixer, names.components.is_empty())
        else {
            let (guess, has_evidence) = self.scorer.guess(file, terms);
            return (guess, has_evidence, None);
        };
        let domain = self.domain.map(|span| span.of(file));
        table.weigh(file, terms, |post| {
            let words = WordEvidence {
                geometry: &table.geometry,
                posterior: post.posterior,
                offset_in: &|cell| post.offset_in(file, cell),
                level_of: &|name| least_level(terms.words(), name, |key| domain.level(key)),
            };
            let (guess, rests_on) = mixer.answer(&words, &names.candidates, &mut names.components);
            (
                guess,
                post.has_evidence(),
                rests_on.map(|(best, support)| {
                    NamedPlace::of_candidate(&names.candidates[best], support)
                }),
            )
        })
    }

    /// Whether the region has posts at a place of this size, and enough in all to have been calibrated.
    pub fn has_posts_at(&self, centre: Vector, scale_km: f32) -> bool {
        let (Scorer::Adaptive(table), Radius::Calibrated(_)) = (&self.scorer, &self.radius) else {
            return false;
        };
        table.geometry.nearest_km(centre) <= NO_POSTS_KM + 2.0 * scale_km
    }

    /// Returns the share of the region's posts that are within `bounds`. With none, it stays whole.
    pub fn restrict(&mut self, file: &[u8], nothing: &PostTerms<'_>, bounds: Bounds) -> f64 {
        let shares = self.scorer.cells().shares_in_box(bounds);
        let prior = self.scorer.posterior(file, nothing);
        let share: f64 = prior.iter().zip(&shares).map(|(prior, share)| prior * share).sum();
        if share > 0.0 && shares.iter().any(|&share| share < 1.0) {
            self.scorer.restrict(&shares);
            self.constant = self.scorer.guess(file, nothing).0;
            self.constant.location = bounds.nearest(self.constant.location);
            self.max_error_km = self.constant.default_max_error_km();
        }
        share
    }
}

/// Scores a region's cells for a text, by either method. `file` is the bytes that it was loaded from.
#[derive(Clone)]
pub(crate) enum Scorer {
    Adaptive(TermTable),
    Bigram(Bigram),
}

impl Scorer {
    /// One for each region.
    pub fn all_of(file: &ModelFile, method: Method) -> Result<Vec<Self>, FormatError> {
        let bytes = file.bytes();
        match method {
            Method::Adaptive => (file.sections()?.iter())
                .map(|payload| TermTable::new(bytes, payload).map(Self::Adaptive))
                .collect(),
            Method::Bigram(options) => {
                Ok(vec![Self::Bigram(Bigram::new(bytes, &file.section()?, options)?)])
            }
        }
    }

    /// The answer, and whether any term was known. If none was, it is the prior's.
    #[inline]
    pub fn guess(&self, file: &[u8], terms: &PostTerms<'_>) -> (Guess, bool) {
        match self {
            Self::Adaptive(table) => {
                table.weigh(file, terms, |post| (post.answer(file), post.has_evidence()))
            }
            Self::Bigram(bigram) => bigram.guess(file, terms),
        }
    }

    /// In proportion to each cell's probability.
    pub fn posterior(&self, file: &[u8], terms: &PostTerms<'_>) -> Vec<f64> {
        match self {
            Self::Adaptive(table) => table.weigh(file, terms, |post| {
                post.posterior.probabilities().take(self.cells().len()).collect()
            }),
            Self::Bigram(bigram) => bigram.posterior(file, terms),
        }
    }

    pub fn term_scores(&self, file: &[u8], terms: &PostTerms<'_>) -> Vec<TermScores> {
        match self {
            Self::Adaptive(table) => table.term_scores(file, terms),
            Self::Bigram(bigram) => bigram.term_scores(file, terms),
        }
    }

    /// Rules out the cells whose share is 0.
    pub fn restrict(&mut self, shares: &[f64]) {
        match self {
            Self::Adaptive(table) => table.geometry.restrict(shares),
            Self::Bigram(bigram) => bigram.restrict(shares),
        }
    }

    #[inline]
    pub fn table(&self) -> Option<&TermTable> {
        if let Self::Adaptive(table) = self { Some(table) } else { None }
    }

    pub fn cells(&self) -> &Cells {
        match self {
            Self::Adaptive(table) => &table.geometry.cells,
            Self::Bigram(bigram) => &bigram.cells,
        }
    }

    /// A line for each cell, with tabs between its terms.
    pub fn local_terms<'a>(&self, file: &'a [u8]) -> &'a [u8] {
        match self {
            Self::Adaptive(table) => table.local_terms.of(file),
            Self::Bigram(bigram) => bigram.local_terms.of(file),
        }
    }
}
