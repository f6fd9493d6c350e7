//! `geolect map`: a picture, or a file for a GIS.

mod picture;

use std::path::{Path, PathBuf};

use clap::{Args, ValueEnum};
use geolect::{Bounds, io::SurfaceMap};

use crate::{
    failure::{Failure, Result},
    model,
    output::{Output, say},
};

/// Map where a post is probably from, or a model's cells and their local words
///
/// With --text, the probability of each cell, the 50% and 90% regions and the estimate. Without
/// it, where the model's posts are from, and each cell's most local words.
#[derive(Args)]
#[command(after_help = "Examples:
  geolect map city.geolect --text \"stuck on the bridge again\" -o post.svg
  geolect map city.geolect -o cells.geojson")]
pub struct Map {
    /// A model made by `train`
    model: PathBuf,
    /// The post to map
    #[arg(long, allow_hyphen_values = true)]
    text: Option<String>,
    /// Where to write the map: a .svg, .geojson or .tif file
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// The format [default: by the file's extension]
    #[arg(long, ignore_case = true)]
    format: Option<Format>,
    /// The area that an SVG or a GeoTIFF shows, in degrees
    #[arg(long, value_name = "WEST,SOUTH,EAST,NORTH", allow_hyphen_values = true)]
    bounds: Option<Bounds>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Format {
    /// A picture with a legend, a scale bar and local words
    Svg,
    /// Cells, regions and the estimate as features
    #[value(alias = "json")]
    Geojson,
    /// A GeoTIFF of the probability per km², and of the regions
    #[value(aliases = ["tiff", "geotiff"])]
    Tif,
}

impl Map {
    pub fn run(self) -> Result {
        let format = self.format.map_or_else(|| Format::of(&self.output), Ok)?;
        if format == Format::Geojson && self.bounds.is_some() {
            return Err(Failure::Usage(
                "--bounds is for SVG and GeoTIFF; GeoJSON has every cell".into(),
            ));
        }
        let output = match format {
            Format::Tif => Output::create_binary(&self.output, [&self.model])?,
            _ => Output::create(Some(&self.output), [&self.model])?,
        };
        let model = model::locator(&self.model)?;
        let map = SurfaceMap::new(&model, self.text.as_deref())?;
        if let Some(bounds) = self.bounds {
            map.check_is_seen(bounds)?;
        }
        output.save(match format {
            Format::Svg => picture::draw(&map, self.bounds)?.into_bytes(),
            Format::Geojson => map.to_geojson().into_bytes(),
            Format::Tif => map.to_geotiff(self.bounds)?,
        })?;
        say(picture::summary(&map));
        Ok(())
    }
}

impl Format {
    fn of(path: &Path) -> Result<Self> {
        let extension = path.extension().unwrap_or_default().to_string_lossy();
        Self::from_str(&extension, true).map_err(|_| {
            Failure::Usage(format!(
                "cannot tell the format of {}: end its name in .svg, .geojson or .tif, or give \
                 --format",
                path.display()
            ))
        })
    }
}
