//! Maps as SVG pictures.
//!
//! `cells` and `counts` decide what each kind of map shows. They fill in a `MapSheet`, which `sheet` draws.

mod bubbles;
mod cells;
mod counts;
mod framing;
mod labels;
mod legend;
mod outlines;
mod scale;
mod sheet;
mod view;

pub(super) use self::cells::of_map;
pub use self::{outlines::Outlines, scale::Scale};
use crate::{Bounds, LatLon, Polygon};

/// Fonts with the same letter widths, which [`width_em`](super::words::width_em) relies on.
const FONT: &str = "Helvetica, Arial, 'Liberation Sans', sans-serif";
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

fn rings(polygons: Vec<Polygon>) -> Vec<Vec<LatLon>> {
    polygons.into_iter().flat_map(|it| [it.exterior].into_iter().chain(it.holes)).collect()
}
