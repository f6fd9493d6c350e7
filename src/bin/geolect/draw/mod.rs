//! Draws a model's cells as an SVG map, for `map` and for the reports.

mod framing;
mod graticule;
mod labels;
mod legend;
mod projection;
mod scale;
mod sheet;
mod view;
pub mod words;

pub use framing::Framing;
pub use labels::Label;
pub use legend::{Key, Ramp, Symbol};
pub use scale::Scale;
pub use sheet::Sheet;

/// Fonts with the same letter widths, which [`words::width_em`] relies on.
pub const FONT: &str = "Helvetica, Arial, 'Liberation Sans', sans-serif";
const INK: &str = "#1b1f24";
const FAINT_INK: &str = "#57606a";
