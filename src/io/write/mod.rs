//! Answers as files: rows, maps and rasters.

mod convert;
mod counts;
pub mod facts;
mod locate;
mod map;
mod rows;
mod surface;
mod translate;

pub use convert::convert;
pub use counts::AreaTable;
pub use locate::{LocateOptions, StatusCounts, locate_rows, locate_texts, place_rows, place_texts};
pub use map::{Label, Map};
pub use rows::{Format, RowOptions};
#[cfg(feature = "svg")]
pub use surface::{Outlines, SvgOptions};
pub use surface::{Pixel, Raster, SurfaceMap, figures};
pub use translate::{
    TranslateOptions, Translated, evaluate_translations, translate_map, translate_names,
    translate_rows, write_confident_pairs,
};

pub use crate::Feature;
