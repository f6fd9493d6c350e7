//! The options of every command that draws a map.

use std::path::PathBuf;

use clap::Args;
use geolect::{
    Bounds,
    io::{Content, Outlines, Reader, SvgOptions},
};

use crate::{failure::Result, input::InputArgs};

#[derive(Args)]
#[command(next_help_heading = "Pictures")]
pub struct PictureArgs {
    /// The area that the picture shows, in degrees
    #[arg(long, value_name = "WEST,SOUTH,EAST,NORTH", allow_hyphen_values = true)]
    pub bounds: Option<Bounds>,
    /// Lines and polygons to draw on an SVG, such as GeoJSON or TopoJSON; may be repeated
    #[arg(long, value_name = "FILE")]
    pub overlay: Vec<PathBuf>,
    /// The heading of an SVG
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    title: Option<String>,
    /// Leave the built-in coasts and borders off an SVG, as for an --overlay that has finer ones
    #[arg(long)]
    no_outlines: bool,
}

impl PictureArgs {
    /// Whether any option is given that only an SVG takes.
    pub fn needs_svg(&self) -> bool {
        !self.overlay.is_empty() || self.title.is_some() || self.no_outlines
    }

    pub fn options(&self, input: &InputArgs) -> Result<SvgOptions> {
        let mut options = SvgOptions::default();
        (options.bounds, options.title) = (self.bounds, self.title.clone());
        for path in &self.overlay {
            options.overlay.extend(input.read_beside([path], Content::Shapes, Reader::lines)?);
        }
        if !self.no_outlines {
            options.outlines = Outlines::built_in();
        }
        Ok(options)
    }
}
