//! Narrows a model to a part of its region.

use std::sync::Arc;

use super::{GridModel, locator::Locator, region::Region, terms::Terms};
use crate::{Bounds, Error, Result, names::table::Side};

impl GridModel {
    /// The model for posts that are known to be from within `bounds`. Its answers and posteriors lie
    /// there, and its default limit is that of the part. It shares this model's file, which is what
    /// it saves.
    ///
    /// # Errors
    /// If none of the model's region is within `bounds`.
    pub fn within(&self, bounds: Bounds) -> Result<Self> {
        let (within, ground) = (Some(bounds), Default::default());
        let mut part = Locator { within, ground, ..Locator::clone(&self.0) };
        let Locator { file, rules, regions, info, .. } = &mut part;
        let nothing = Terms::of(*rules, "");
        let shares: Vec<f64> = regions
            .iter_mut()
            .map(|region| region.restrict(file.bytes(), &nothing, bounds))
            .collect();
        let has_places = self
            .0
            .places
            .iter()
            .flat_map(|places| places.view().records())
            .any(|record| record.side == Side::Inside && bounds.contains(record.position()));
        let kept = || regions.iter().zip(&shares).filter(|&(_, &share)| share > 0.0);
        let limit_km = kept().map(|(region, _)| region.max_error_km).reduce(f64::max);
        if limit_km.is_none() && !has_places {
            return Err(self.holds_no_cell(bounds));
        }
        for (info, region) in info.regions.iter_mut().zip(regions) {
            (info.constant_guess, info.max_error_km) =
                (region.constant.location, region.max_error_km);
        }
        match limit_km {
            Some(limit_km) => part.default_max_error_km = limit_km,
            // Only names can say anything of a part that has no posts.
            None => (part.root, part.regions, part.info.regions) = Default::default(),
        }
        if let Some(root) = &mut part.root {
            root.table.geometry.restrict(&shares);
        }
        Ok(Self(Arc::new(part)))
    }

    /// The refusal of a box with nothing in it, which most likely has its numbers in another order.
    pub(crate) fn holds_no_cell(&self, bounds: Bounds) -> Error {
        let region = self.info().region;
        let reason = format!(
            "{bounds} holds no cell; as west,south,east,north, the model's region is {region}"
        );
        Error::invalid("bounds", reason)
    }
}

impl Region {
    /// Returns the share of the region's posts that are within `bounds`. With none, it stays whole.
    fn restrict(&mut self, file: &[u8], nothing: &Terms<'_>, bounds: Bounds) -> f64 {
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
