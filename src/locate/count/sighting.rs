//! What one post tells a count.

use super::Likelihoods;
use crate::{
    NamedPlace, Unplaced,
    lanes::Block,
    locate::{
        cells::CellExtents,
        locator::{Decision, Locator},
        name_evidence::NameEvidence,
        region::Scorer,
        terms::PostTerms,
    },
};

/// A post says where in a region posts are from only if it is this likely to be from that region.
const LIKELY: f64 = 0.5;

pub(super) enum Sighting {
    Elsewhere,
    NoEvidence,
    /// A name settled it, in a part of the region that has no training posts.
    Named(Spot),
    /// Its words were heard. Only a post that is in the sample has their likelihoods.
    Heard(Option<Rows>),
}

/// A place, and the posts that are about it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Spot {
    pub place: NamedPlace,
    pub extent_km: f64,
    pub posts: f64,
}

pub(super) struct Rows {
    /// Over the regions, if there are several.
    pub root: Vec<Block>,
    /// The post's likely region, and its row over that one's cells.
    pub region: Option<(usize, Vec<Block>)>,
}

/// What a count needs of one region's cells.
pub(super) struct Table {
    pub prior: Vec<f64>,
    extents: CellExtents,
}

impl Scorer {
    /// The bigram method's smoothing would flatten each post's evidence, and EM would make up for that
    /// by overshooting.
    fn unsmoothed(&self, file: &[u8], terms: &PostTerms<'_>) -> Vec<f64> {
        match self {
            Self::Adaptive(_) => self.posterior(file, terms),
            Self::Bigram(bigram) => bigram.unsmoothed(file, terms),
        }
    }
}

impl Locator {
    /// One for each region.
    pub(super) fn tables(&self) -> Vec<Table> {
        let table = |scorer: &Scorer| Table {
            prior: scorer.unsmoothed(self.file.bytes(), &PostTerms::of(self.rules, "")),
            extents: CellExtents::new(scorer.cells()),
        };
        self.regions.iter().map(|region| table(&region.scorer)).collect()
    }

    pub(super) fn sight(&self, text: &str, is_sampled: bool, tables: &[Table]) -> Sighting {
        let terms = &self.read(text);
        let mut names =
            NameEvidence { region_shares: is_sampled.then(Vec::new), ..NameEvidence::default() };
        match self.decide(terms, true, &mut names) {
            Err(Unplaced::Elsewhere(_)) => Sighting::Elsewhere,
            Err(_) => Sighting::NoEvidence,
            Ok(Decision { region: Some(region), .. }) => {
                Sighting::Heard(is_sampled.then(|| self.rows(terms, &names, region, tables)))
            }
            Ok(decision) => spot(&decision).map_or(Sighting::NoEvidence, Sighting::Named),
        }
    }

    fn rows(
        &self,
        terms: &PostTerms<'_>,
        names: &NameEvidence,
        region: usize,
        tables: &[Table],
    ) -> Rows {
        let (priors, shares) = (self.priors(), names.region_shares.as_deref().unwrap_or_default());
        let in_region = || {
            let words = self.regions[region].scorer.unsmoothed(self.file.bytes(), terms);
            let Table { prior, extents } = &tables[region];
            (region, Likelihoods::with_names(words, prior, &names.components, extents))
        };
        Rows {
            root: if shares.is_empty() {
                Vec::new()
            } else {
                Likelihoods::row(shares, &priors.regions)
            },
            region: shares.get(region).is_none_or(|&share| share >= LIKELY).then(in_region),
        }
    }
}

fn spot(decision: &Decision) -> Option<Spot> {
    let place = decision.within(crate::Limits::default()).ok()?.place?;
    Some(Spot { place, extent_km: place.extent_km.into(), posts: 1.0 })
}
