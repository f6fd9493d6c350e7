//! `geolect map`: a picture, or a file for a GIS.

use std::path::{Path, PathBuf};

use clap::{Args, ValueEnum};
use geolect::io::{Content, SurfaceMap};

use crate::{
    failure::{Failure, Result},
    input::InputArgs,
    model,
    output::{Output, say},
    picture::PictureArgs,
    values,
};

/// Map where a set of posts or one post is from, or a model's cells and their local words
///
/// With POSTS, how many are from each cell, as `count` estimates it, or for a model without
/// posts, how many name each place. With --text, the probability of each cell, the 50% and 90%
/// regions and the estimate. With neither, where the model's posts are from, and each cell's most
/// local words.
#[derive(Args)]
#[command(after_help = "Examples:
  geolect map city.geolect flood.csv --relative --overlay districts.geojson -o flood.svg
  geolect map city.geolect --text \"stuck on the bridge again\" -o post.svg
  geolect map city.geolect -o cells.geojson")]
pub struct MapCommand {
    /// A model from `geolect train`, or `world` for the built-in one
    model: PathBuf,
    /// Posts with a text column
    posts: Vec<PathBuf>,
    /// The one post to map
    #[arg(long, allow_hyphen_values = true, conflicts_with = "posts")]
    text: Option<String>,
    /// Show each cell's share of the posts as a multiple of its usual share
    #[arg(long, requires = "posts")]
    relative: bool,
    /// Where to write the map: a .svg, .geojson or .tif file
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// The format [default: by the file's extension]
    #[arg(long, ignore_case = true)]
    format: Option<MapFormat>,
    /// 0 is one for each core. The output is the same with any number
    #[arg(long, value_name = "N", default_value_t = 0, value_parser = values::threads)]
    threads: usize,
    #[command(flatten)]
    picture: PictureArgs,
    #[command(flatten)]
    input: InputArgs,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum MapFormat {
    /// A picture with a legend, a scale bar, coasts and place names
    Svg,
    /// Cells, regions and the estimate as features
    #[value(alias = "json")]
    Geojson,
    /// A GeoTIFF of the probability per km² or the ratio, and of the regions
    #[value(aliases = ["tiff", "geotiff"])]
    Tif,
}

impl MapCommand {
    pub fn run(self) -> Result {
        let format = self.format.map_or_else(|| MapFormat::of(&self.output), Ok)?;
        if format == MapFormat::Geojson && self.picture.bounds.is_some() {
            let reason = "--bounds is for SVG and GeoTIFF; GeoJSON has every cell";
            return Err(Failure::Usage(reason.into()));
        }
        if format != MapFormat::Svg && self.picture.needs_svg() {
            return Err(Failure::Usage("--overlay, --title and --no-outlines are for SVG".into()));
        }
        let inputs = self.posts.iter().chain(&self.picture.overlay).chain([&self.model]);
        let output = match format {
            MapFormat::Tif => Output::create_binary(&self.output, inputs)?,
            _ => Output::create(Some(&self.output), inputs)?,
        };
        let model = model::locator(&self.model)?;
        let options = (format == MapFormat::Svg).then(|| self.picture.options(&self.input));
        let options = options.transpose()?.unwrap_or_default();
        let read =
            || self.input.read(&self.posts, Content::Texts, |it| it.census(&model, self.threads));
        let census = (!self.posts.is_empty()).then(read).transpose()?;
        let map = match &census {
            Some(census) if self.relative => SurfaceMap::relative(census),
            Some(census) => SurfaceMap::of_census(census),
            None => SurfaceMap::new(&model, self.text.as_deref()),
        }?;
        if let Some(bounds) = self.picture.bounds {
            map.check_is_seen(bounds)?;
        }
        output.save(match format {
            MapFormat::Svg => map.to_svg(&options)?.into_bytes(),
            MapFormat::Geojson => map.to_geojson().into_bytes(),
            MapFormat::Tif => map.to_geotiff(self.picture.bounds)?,
        })?;
        say(map);
        Ok(())
    }
}

impl MapFormat {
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
