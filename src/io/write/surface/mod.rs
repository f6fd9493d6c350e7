//! A posterior, or a model's cells, as a map for a GIS.

mod geojson;
#[cfg(feature = "geotiff")]
mod geotiff;
mod raster;

pub use self::raster::{Pixel, Raster};
use crate::{
    Bounds, Cells, CredibleRegion, Error, Estimate, GridModel, Result, Status, Surface, Unplaced,
};

/// Where a post is probably from, or where a model's posts are from: what a map shows, whatever
/// its format.
#[derive(Clone, Debug)]
pub struct SurfaceMap<'a> {
    model: &'a GridModel,
    post: Option<(&'a str, Result<Estimate, Unplaced>)>,
    surface: Surface,
    regions: Vec<(u8, CredibleRegion)>,
}

impl<'a> SurfaceMap<'a> {
    /// The map of a post, or without a text, of the model's prior.
    pub fn new(model: &'a GridModel, text: Option<&'a str>) -> Result<Self> {
        let surface = model.posterior(text.unwrap_or_default()).normalized()?;
        let post = text.map(|text| (text, model.locate(text)));
        let mut map = Self { model, post, surface, regions: Vec::new() };
        if map.estimate().is_some() {
            for level in [50, 90] {
                map.regions.push((level, map.surface.region(f64::from(level) / 100.0)?));
            }
        }
        Ok(map)
    }

    /// The best guess, however uncertain.
    pub fn estimate(&self) -> Option<Estimate> {
        match self.post?.1 {
            Ok(estimate) | Err(Unplaced::TooUncertain(estimate)) => Some(estimate),
            Err(_) => None,
        }
    }

    /// The model that it is a map of.
    pub fn model(&self) -> &'a GridModel {
        self.model
    }

    /// The text, and what [`GridModel::locate`] answers for it.
    pub fn post(&self) -> Option<(&'a str, Result<Estimate, Unplaced>)> {
        self.post
    }

    /// The posterior, which without a known term is the prior.
    pub fn surface(&self) -> &Surface {
        &self.surface
    }

    /// The regions with their levels in percent, smallest first. Only a post with a known term
    /// has them.
    pub fn regions(&self) -> &[(u8, CredibleRegion)] {
        &self.regions
    }

    fn status(&self) -> Option<&'static str> {
        self.post.map(|(_, answer)| Status::of(&answer).as_str())
    }

    /// For each cell, the level of the smallest region that holds it.
    fn levels(&self) -> Vec<Option<u8>> {
        let mut levels = vec![None; self.surface.cells().len()];
        for (level, region) in self.regions.iter().rev() {
            region.cells().iter().for_each(|&cell| levels[cell] = Some(*level));
        }
        levels
    }

    /// Refuses a box with nothing in it, which most likely has its numbers in another order.
    pub fn check_is_seen(&self, bounds: Bounds) -> Result<()> {
        let cells = self.surface.cells();
        Cells::grid(bounds, 1)?;
        if Surface::new(cells.clone(), vec![1.0; cells.len()])?.probability_in_box(bounds)? > 0.0 {
            return Ok(());
        }
        let region = self.model.info().region;
        Err(Error::invalid(
            "bounds",
            format!(
                "{bounds} holds no cell; as west,south,east,north, the model's region is {region}"
            ),
        ))
    }
}
