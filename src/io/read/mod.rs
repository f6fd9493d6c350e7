//! One reader for every layout and every kind of content.
//!
//! ```text
//! source: bytes → text   table, json: text → cells   columns: cells → values   file: values → row
//! ```

mod account;
mod collect;
mod columns;
mod content;
mod file;
pub(super) mod json;
mod limits;
mod memory;
mod options;
mod places;
mod position;
mod reader;
mod row;
mod services;
mod shapes;
mod source;
mod table;
mod values;
mod verdict;

pub use account::{Account, Flaw, Tally};
pub use content::Content;
pub use memory::Columns;
pub use options::{Encoding, Layout, PointOrder, Quote, ReadOptions};
pub use reader::Reader;
pub use row::{Field, Row};
