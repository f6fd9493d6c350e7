//! A posterior, a census or a model's cells, as a map for a GIS or as a picture.

pub(super) mod geojson;
#[cfg(feature = "geotiff")]
mod geotiff;
mod raster;
#[cfg(feature = "svg")]
mod svg;
pub mod words;

use std::fmt;

pub use self::raster::{Pixel, Raster};
#[cfg(feature = "svg")]
pub use self::svg::{Outlines, SvgOptions};
use self::words::{count, km};
use crate::{
    Bounds, Cells, Census, CredibleRegion, Error, Estimate, GridModel, Result, Status, Surface,
    Unplaced,
};

/// What the command's tables and charts share with the maps. It may change in any release.
#[doc(hidden)]
pub mod figures {
    #[cfg(feature = "svg")]
    pub use super::svg::Scale;
    pub use super::words;
}

/// Where a post or a set of posts is probably from, or where a model's posts are from: what a map shows,
/// whatever its format. It displays as one line on what the map says.
#[derive(Clone, Debug)]
pub struct SurfaceMap<'a> {
    model: &'a GridModel,
    subject: MapSubject<'a>,
    surface: Surface,
    regions: Vec<(u8, CredibleRegion)>,
}

#[derive(Clone, Debug)]
enum MapSubject<'a> {
    Prior,
    Post { text: &'a str, answer: Result<Estimate, Unplaced> },
    Set { census: &'a Census, ratios: Vec<Option<f64>>, is_relative: bool },
}

impl<'a> SurfaceMap<'a> {
    /// The map of a post, or without a text, of the model's prior.
    ///
    /// # Errors
    /// If a damaged model gives no cell any probability.
    pub fn new(model: &'a GridModel, text: Option<&'a str>) -> Result<Self> {
        let surface = model.posterior(text.unwrap_or_default()).normalized()?;
        let subject = text.map_or(MapSubject::Prior, |text| MapSubject::Post {
            text,
            answer: model.locate(text),
        });
        let mut map = Self { model, subject, surface, regions: Vec::new() };
        if map.estimate().is_some() {
            for level in [50, 90] {
                map.regions.push((level, map.surface.region(f64::from(level) / 100.0)?));
            }
        }
        Ok(map)
    }

    /// The map of a set of posts: their density, or without training posts, the places that they name.
    ///
    /// # Errors
    /// If the model has training posts, and yet no cell has any of the set's.
    pub fn of_census(census: &'a Census) -> Result<Self> {
        Self::of_set(census, false)
    }

    /// The map of a set of posts, as [a ratio](Census::relative) to where posts usually are.
    ///
    /// # Errors
    /// If no cell has any posts, as when each names only a large country.
    pub fn relative(census: &'a Census) -> Result<Self> {
        Self::of_set(census, true)
    }

    fn of_set(census: &'a Census, is_relative: bool) -> Result<Self> {
        let (model, surface) = (census.model(), census.surface());
        if (is_relative || census.is_estimate()) && surface.normalized().is_err() {
            return Err(Error::TooLittleData("each post's place is larger than a cell".into()));
        }
        let subject = MapSubject::Set { census, ratios: census.relative(), is_relative };
        Ok(Self { model, subject, surface, regions: Vec::new() })
    }

    /// The best guess, however uncertain.
    pub fn estimate(&self) -> Option<Estimate> {
        match self.post()?.1 {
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
        match self.subject {
            MapSubject::Post { text, answer } => Some((text, answer)),
            _ => None,
        }
    }

    /// The set of posts that it is a map of.
    pub fn census(&self) -> Option<&'a Census> {
        match self.subject {
            MapSubject::Set { census, .. } => Some(census),
            _ => None,
        }
    }

    /// The census's surface, or the posterior, which without a known term is the prior.
    pub fn surface(&self) -> &Surface {
        &self.surface
    }

    /// The regions with their levels in percent, smallest first. Only a post with a known term
    /// has them.
    pub fn regions(&self) -> &[(u8, CredibleRegion)] {
        &self.regions
    }

    /// Each cell's ratio, if the map is a [relative](Self::relative) one.
    pub fn ratios(&self) -> Option<&[Option<f64>]> {
        match &self.subject {
            MapSubject::Set { ratios, is_relative: true, .. } => Some(ratios),
            _ => None,
        }
    }

    /// A FeatureCollection of the cells with their local words, and then the regions and the estimate
    /// of a post, or the named places of a set. A GIS draws features in that order.
    pub fn to_geojson(&self) -> String {
        geojson::of_map(self)
    }

    /// A GeoTIFF of `bounds`, or else of all cells. Its bands are the probability per km² or, on a
    /// relative map, the ratio, and the level of the smallest region or, without regions, the cell's number.
    ///
    /// # Errors
    /// If `bounds` has no area.
    #[cfg(feature = "geotiff")]
    pub fn to_geotiff(&self, bounds: Option<Bounds>) -> Result<Vec<u8>> {
        let tiff = geotiff::encode(self, &Raster::new(&self.surface, bounds)?);
        tiff.map_err(|error| Error::Write(std::io::Error::other(error)))
    }

    /// A picture with a title, a legend, a scale bar and the model's place names. The map of a model's
    /// prior also has its local words. It needs the feature `svg`.
    ///
    /// # Errors
    /// If a damaged model gives no cell any probability.
    #[cfg(feature = "svg")]
    pub fn to_svg(&self, options: &SvgOptions) -> Result<String> {
        svg::of_map(self, options)
    }

    fn status(&self) -> Option<&'static str> {
        self.post().map(|(_, answer)| Status::of(&answer).as_str())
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
    ///
    /// # Errors
    /// If the box has no area, or holds no part of any cell.
    pub fn check_is_seen(&self, bounds: Bounds) -> Result<()> {
        Cells::grid(bounds, 1)?;
        let is_seen = self.surface.cells().shares_in_box(bounds).iter().any(|&share| share > 0.0);
        if is_seen { Ok(()) } else { Err(self.model.holds_no_cell(bounds)) }
    }
}

impl fmt::Display for SurfaceMap<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let info = self.model.info();
        let answer = match (&self.subject, info.regions.last()) {
            (MapSubject::Post { answer, .. }, _) => answer,
            (MapSubject::Prior, None) => {
                return write!(out, "It knows {} places.", count(info.places));
            }
            (MapSubject::Prior, Some(last)) => {
                let [cells, posts, authors] =
                    [last.cells.end as u64, info.posts, info.authors].map(count);
                return write!(
                    out,
                    "{cells} cells, learned from {posts} posts by {authors} authors."
                );
            }
            (MapSubject::Set { census, is_relative, .. }, _) => {
                let left = 1.0 - self.surface.values().iter().sum::<f64>();
                let left = if *is_relative || census.is_estimate() { left } else { 0.0 };
                let posts = left * census.posts() as f64;
                return out.write_str(&caption(census, posts, "about a place larger than a cell"));
            }
        };
        out.write_str(&match answer {
            Ok(estimate) if info.regions.is_empty() => format!(
                "The place that it is about is most likely within {} of the estimate.",
                km(estimate.radius_km)
            ),
            Ok(estimate) => format!(
                "Nine times in ten, such a post is within {} of the estimate, if it is from the \
                 model’s region.",
                km(estimate.radius_km)
            ),
            Err(Unplaced::TooUncertain(estimate)) => format!(
                "Too uncertain to place: the best guess is expected to be {} off.",
                km(estimate.expected_error_km)
            ),
            Err(Unplaced::NoEvidence) => {
                "No evidence: the model uses none of these words. The map \
                shows only where posts are from in general."
                    .into()
            }
            Err(Unplaced::Elsewhere(_)) => "This post seems to be from elsewhere. The map shows \
                where it would be from, if it were from the model’s region."
                .into(),
        })
    }
}

/// Says how many of a set's posts a map shows. It leaves out some, which are `outside` in some way.
fn caption(census: &Census, posts: f64, outside: &str) -> String {
    let left_out = (posts.round() as u64).min(census.posts());
    let (shown, is_one) = (count(census.posts() - left_out), census.posts() - left_out == 1);
    let shown = match (census.is_estimate(), is_one) {
        (true, true) => "Estimated from 1 post’s text.".to_owned(),
        (true, false) => format!("Estimated from {shown} posts’ texts."),
        (false, true) => "1 post that names a place.".to_owned(),
        (false, false) => format!("{shown} posts that name a place."),
    };
    let rest = [
        (left_out, outside),
        (census.unplaced(), "with no place"),
        (census.elsewhere(), "from elsewhere"),
    ];
    let rest =
        rest.iter().filter(|it| it.0 > 0).map(|&(posts, why)| format!("{} {why}", count(posts)));
    match rest.collect::<Vec<_>>().join(", ") {
        rest if rest.is_empty() => shown,
        rest => format!("{shown} Not shown: {rest}."),
    }
}
