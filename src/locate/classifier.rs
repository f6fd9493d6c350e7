//! The region classifier, which chooses among a model's regions. It is a table of terms like a region's
//! own, in which each cell is a whole region.

use fearless_simd::{Level, dispatch, prelude::*};
use smallvec::SmallVec;

use super::{
    adaptive::{Posterior, TermTable, layout::MAX_CELLS, offsets::likeliest},
    answer::Guess,
    radius::Radius,
    sections::{ClassifierTable, UnsureRadius},
    terms::PostTerms,
};
use crate::{
    Cells, FormatError,
    format::{ModelFile, require},
    lanes::{Block, LANES, lane, lane_mut},
};

/// Each region is a cell of the classifier's table.
pub(crate) const MAX_REGIONS: usize = MAX_CELLS;
/// The cells of all regions together. Surfaces may have a few thousand more.
pub(crate) const MAX_CELLS_IN_ALL: usize = 60_000;
/// A post whose region is this likely is answered as if the model had only that region.
const SURE: f32 = 0.95;
/// The least chance that a post is not from the region of a place that it names. It is low enough for
/// such a name to settle the region, unless the words are against it.
const ELSEWHERE_THAN_NAMED: f32 = 0.03;

#[derive(Clone)]
pub(crate) struct RegionClassifier {
    /// Its cells are the regions.
    pub table: TermTable,
    pub distances: RegionDistances,
    /// For posts whose region is not sure.
    pub radius: Radius,
}

/// The kilometres between each two regions.
#[derive(Clone)]
pub(crate) struct RegionDistances(Vec<Vec<Block>>);

/// A post's likeliest region.
#[derive(Clone, Copy)]
pub(crate) struct RegionChoice {
    pub region: usize,
    probability: f32,
    /// The distance to each other region times its probability, summed.
    elsewhere_km: f32,
}

impl RegionClassifier {
    pub fn open(file: &ModelFile, regions: usize) -> Result<Self, FormatError> {
        let (ClassifierTable(payload), UnsureRadius(radius)) = (file.section()?, file.section()?);
        require(
            payload.cells.len() == regions,
            "its region classifier does not match its regions",
        )?;
        radius.validate()?;
        let table = TermTable::new(file.bytes(), &payload)?;
        Ok(Self { distances: RegionDistances::new(&table.geometry.cells), table, radius })
    }

    /// Calls `work` with each region's probability, and whether any term was known. For each place that
    /// the text names, `named` has its region and the probability that the text is about it.
    #[inline]
    pub fn weigh<R>(
        &self,
        file: &[u8],
        terms: &PostTerms<'_>,
        named: &[(usize, f32)],
        work: impl FnOnce(Posterior<'_>, bool) -> R,
    ) -> R {
        self.table.weigh(file, terms, |post| {
            let mut weights;
            let mut posterior = post.posterior;
            if !named.is_empty() {
                let used = &posterior.weights[..self.distances.0.len().div_ceil(LANES)];
                weights = SmallVec::<[Block; MAX_REGIONS / LANES]>::from_slice(used);
                posterior = self.with_names(posterior, named, &mut weights);
            }
            work(posterior, post.has_evidence())
        })
    }

    /// By Bayes' rule, a name with probability a multiplies its region by a / prior, and every region by
    /// 1 − a. A name that the training posts use is already counted in `words`, so a is never taken as
    /// certain. `out` starts as a copy of the weights of `words`.
    fn with_names<'a>(
        &self,
        words: Posterior<'_>,
        named: &[(usize, f32)],
        out: &'a mut [Block],
    ) -> Posterior<'a> {
        let none = (1.0 - named.iter().map(|name| name.1).sum::<f32>()).max(ELSEWHERE_THAN_NAMED);
        for &(region, probability) in named {
            let prior = lane(&self.table.geometry.prior, region).max(1e-6);
            *lane_mut(out, region) += lane(words.weights, region) * probability / (prior * none);
        }
        // Weights only grew, so the highest is a named region's, or still 1.
        let top = named.iter().map(|&(region, _)| lane(out, region)).fold(1.0, f32::max);
        let mut totals = Block::ZERO;
        for block in &mut *out {
            *block = Block(block.0.map(|weight| weight / top));
            totals = Block(std::array::from_fn(|lane| totals.0[lane] + block.0[lane]));
        }
        Posterior { total: totals.0.iter().sum(), weights: out }
    }
}

impl RegionDistances {
    pub fn new(regions: &Cells) -> Self {
        let centres: Vec<_> = regions.iter().map(|cell| cell.centre().to_vector()).collect();
        let row = |from| {
            Block::pack(
                centres.iter().map(|to| to.distance_km(from) as f32),
                centres.len().div_ceil(LANES),
                0.0,
            )
        };
        Self(centres.iter().copied().map(row).collect())
    }

    pub fn choose(&self, Posterior { weights, total }: Posterior<'_>) -> RegionChoice {
        dispatch!(Level::new(), simd => {
            let region = likeliest(simd, weights);
            let mut sum = Block::ZERO;
            for (weights, km) in weights.iter().zip(self.0.get(region).into_iter().flatten()) {
                sum.add_scaled(weights.load(simd), km.load(simd));
            }
            RegionChoice { region, probability: total.recip(), elsewhere_km: sum.load(simd).reduce_sum() / total }
        })
    }
}

impl RegionChoice {
    /// In a model of one region.
    pub const ONLY: Self = Self { region: 0, probability: 1.0, elsewhere_km: 0.0 };

    pub fn is_sure(self) -> bool {
        self.probability >= SURE
    }

    /// The region's own guess, with the error that is expected when it may be the wrong region.
    pub fn widen(self, guess: Guess) -> Guess {
        let expected_error_km =
            f64::from(self.probability) * guess.expected_error_km + f64::from(self.elsewhere_km);
        Guess { expected_error_km, ..guess }
    }
}
