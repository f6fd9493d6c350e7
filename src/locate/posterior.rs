//! A post's posterior over all of a model's cells.

use super::{
    cells::{mix_in, normalized},
    locator::Locator,
    name_evidence::NameEvidence,
    terms::PostTerms,
};
use crate::Surface;

/// A region that is less likely than this gets its prior's shape, without its table being consulted.
const UNLIKELY: f64 = 1e-4;

/// `region` and `names` are what [`Locator::decide`] found for the post.
pub(super) fn posterior(
    locator: &Locator,
    terms: &PostTerms<'_>,
    region: Option<usize>,
    mut names: NameEvidence,
) -> Surface {
    let (cells, regions) = (locator.cells(), &locator.regions);
    let kept_within = |mut weights: Vec<f64>| {
        let shares = locator.within.into_iter().flat_map(|bounds| cells.all.shares_in_box(bounds));
        weights.iter_mut().zip(shares).for_each(|(weight, share)| *weight *= share);
        normalized(weights)
    };
    let shares = names.region_shares.take().filter(|shares| !shares.is_empty());
    let shares = shares.unwrap_or_else(|| locator.region_shares(terms, &names));
    let mut values = Vec::with_capacity(cells.all.len());
    for ((region, share), prior) in regions.iter().zip(shares).zip(&locator.priors().cells) {
        let own = (share >= UNLIKELY).then(|| region.scorer.posterior(locator.file.bytes(), terms));
        values.extend(own.as_ref().unwrap_or(prior).iter().map(|value| share * value));
    }
    if regions.is_empty() {
        values = kept_within(cells.place_prior.clone());
    }
    values.resize(cells.all.len(), 0.0);

    // Places take their shares from the region that they were weighed in, or else from every cell.
    let taken = region.map_or(0..values.len(), |region| locator.info.regions[region].cells.clone());
    mix_in(&mut values, taken, &names.components, |it| kept_within(cells.extents().spread(it)));
    let levels = region.and_then(|region| regions[region].levels);
    Surface::of_probabilities(cells.all.clone(), normalized(values), levels)
}
