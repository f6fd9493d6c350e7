//! A loaded model, and the path from a text to its answer: terms, a region, its posterior, an estimate.

use super::{
    Estimate, ModelInfo, Unplaced,
    region::Region,
    root::{Choice, Root},
    terms::Terms,
};
use crate::{Bounds, Cells, Surface, format::ModelFile, text::Rules};

#[derive(Clone)]
pub(crate) struct Locator {
    pub file: ModelFile,
    pub rules: Rules,
    pub info: ModelInfo,
    pub root: Option<Root>,
    pub regions: Vec<Region>,
    /// Those of each region in turn.
    pub cells: Cells,
    /// The largest of the regions' own limits.
    pub default_max_error_km: f64,
    /// Where the caller says that posts are from.
    pub within: Option<Bounds>,
}

impl Locator {
    #[inline]
    pub fn locate(&self, text: &str, max_error_km: f64) -> Result<Estimate, Unplaced> {
        Terms::with(self.rules, text, |terms| self.judge(terms, max_error_km))
    }

    fn judge(&self, terms: &Terms<'_>, max_error_km: f64) -> Result<Estimate, Unplaced> {
        let file = self.file.bytes();
        let (choice, root_has_evidence) = self.choose(terms);
        let region = &self.regions[choice.region];
        let (mut guess, has_evidence) = region.scorer.guess(file, terms);
        if !has_evidence && !root_has_evidence {
            return Err(Unplaced::NoEvidence);
        }
        if max_error_km < f64::INFINITY
            && region.familiarity.map(|span| span.of(file)).rejects(&terms.words)
        {
            return Err(Unplaced::Elsewhere);
        }
        if let Some(bounds) = self.within {
            guess.location = bounds.nearest(guess.location);
        }
        let (estimate, usual_km) = match &self.root {
            Some(root) if !choice.is_sure() => (root.radius.estimate(choice.doubt(guess)), -1.0),
            _ => (region.radius.estimate(guess), region.max_error_km),
        };
        estimate.within(if max_error_km == self.default_max_error_km {
            usual_km
        } else {
            max_error_km
        })
    }

    /// The likeliest region, and whether any term spoke of that.
    pub fn choose(&self, terms: &Terms<'_>) -> (Choice, bool) {
        let Some(Root { table, distances, .. }) = &self.root else { return (Choice::ONLY, false) };
        table.weigh(self.file.bytes(), terms, |post| {
            (distances.choose(post.posterior), post.has_evidence())
        })
    }

    /// The probability of each region.
    pub fn region_shares(&self, terms: &Terms<'_>) -> Vec<f64> {
        let Some(root) = &self.root else { return vec![1.0] };
        root.table.weigh(self.file.bytes(), terms, |post| {
            post.posterior.probabilities().take(self.regions.len()).collect()
        })
    }

    /// The probability of each cell.
    pub fn posterior(&self, terms: &Terms<'_>) -> Surface {
        let mut values = Vec::with_capacity(self.cells.len());
        for (region, share) in self.regions.iter().zip(self.region_shares(terms)) {
            let own = region.scorer.posterior(self.file.bytes(), terms);
            values.extend(own.into_iter().map(|value| share * value));
        }
        let total: f64 = values.iter().sum();
        let levels = self.regions[self.choose(terms).0.region].levels;
        Surface::of_probabilities(
            self.cells.clone(),
            values.iter().map(|value| value / total),
            levels,
        )
    }

    /// The region that has most posts.
    pub fn main_region(&self) -> &Region {
        &self.regions[Terms::with(self.rules, "", |terms| self.choose(terms).0.region)]
    }
}
