//! Reads the files that people have: CSV and TSV, JSON, JSON Lines and GeoJSON, gzipped or not,
//! and with the feature `xlsx`, workbooks. A table in memory is read by the same rules, as [`Columns`].
//!
//! One [`Reader`] serves every kind of [`Content`]. It finds the layout and the columns, streams
//! the rows, and keeps an [`Account`] of what it could not use. Where a file is ambiguous it
//! fails, and the message names the field of [`ReadOptions`] to set.
//!
//! [`locate_rows`], [`place_rows`], [`translate_rows`], [`translate_map`] and [`convert`] write what the commands of
//! those names do, an [`AreaTable`] and [`Breakdown::write`](crate::Breakdown::write) what `count` does,
//! and [`facts`] what `--format json` does. A
//! [`SurfaceMap`] is a posterior or a census as GeoJSON, a raster or a picture.
//!
//! ```
//! use geolect::io::{Content, ReadOptions, Reader};
//!
//! let file = "Tweet;Latitude;Longitude\nSunset on the pier;50,8159;-0,1372\nNowhere;0;0\n";
//! let mut reader = Reader::new("posts.csv", file.as_bytes(), Content::Posts, &ReadOptions::default())?;
//! let posts = reader.posts()?;
//! assert_eq!(posts[0].location.lat(), 50.8159);
//! assert_eq!((reader.account().read(), reader.account().used()), (2, 1));
//! # Ok::<(), geolect::Error>(())
//! ```

mod read;
mod write;

pub use read::*;
pub use write::*;

pub use crate::format::PendingFile;
