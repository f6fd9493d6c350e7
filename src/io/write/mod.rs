//! Answers as files: rows, maps and rasters.

mod convert;
mod locate;
mod rows;
mod surface;
mod translate;

pub use convert::convert;
pub use locate::{LocateOptions, StatusCounts, locate_rows, locate_texts};
pub use rows::{Format, RowOptions};
pub use surface::{Pixel, Raster, SurfaceMap};
pub use translate::{
    TranslateOptions, Translated, translate_map, translate_names, translate_rows,
    write_confident_pairs,
};
