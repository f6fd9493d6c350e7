//! Draws a surface as an SVG map.
//!
//! `picture` and `error_map` decide what a map says, and hand a `sheet` its colours, keys and labels.

mod backdrop;
mod bubbles;
mod error_map;
mod framing;
mod graticule;
mod labels;
mod legend;
mod names;
mod picture;
mod projection;
mod scale;
mod sheet;
mod view;

pub use self::{backdrop::Outlines, scale::Scale};
use crate::{Bounds, LatLon};

/// Fonts with the same letter widths, which [`words::width_em`](super::words::width_em) relies on.
pub const FONT: &str = "Helvetica, Arial, 'Liberation Sans', sans-serif";
const INK: &str = "#1b1f24";
const FAINT_INK: &str = "#57606a";

/// What a picture shows beside its surface.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct SvgOptions {
    /// The area to show, in place of a frame that suits the surface.
    pub bounds: Option<Bounds>,
    /// A heading, in place of one that says what kind of map it is.
    pub title: Option<String>,
    /// Coasts and borders.
    pub outlines: Outlines,
    /// Lines to draw on top, as [`Reader::lines`](crate::io::Reader::lines) gives them.
    pub overlay: Vec<Vec<LatLon>>,
}
