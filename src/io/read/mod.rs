//! One reader for every layout and every kind of content. Each module uses only those above it.
//!
//! | Module | Job |
//! |---|---|
//! | `options`, `content`, `limits`, `strings` | what the caller asks for, and shared constants |
//! | `account` | counts of the rows that were used and skipped |
//! | `source` | bytes to text |
//! | `areas` | TopoJSON and Overpass relations to GeoJSON |
//! | `geometry`, `position` | cells to shapes and positions |
//! | `record`, `services` | one record's values by role, and the quirks of known exports |
//! | `heading`, `schema` | which column has which role |
//! | `table`, `json`, `workbook` | text and sheets to records |
//! | `file` | records to checked rows |
//! | `places`, `shapes`, `row`, `reader` | rows to the values that the library takes |

mod account;
mod areas;
mod content;
mod file;
mod geometry;
mod heading;
pub(super) mod json;
mod limits;
mod options;
mod places;
mod position;
mod reader;
mod record;
mod row;
mod schema;
mod services;
mod shapes;
mod source;
mod strings;
mod table;
#[cfg(feature = "xlsx")]
mod workbook;

pub use account::{Account, Flaw, Tally};
pub use content::Content;
pub use file::Columns;
pub use options::{Encoding, Layout, PointOrder, Quote, ReadOptions};
pub use reader::Reader;
pub use record::Field;
pub use row::Row;
