//! One reader for every layout and every kind of content.

mod account;
mod collect;
mod columns;
mod content;
mod degrees;
mod file;
mod geometry;
mod json;
mod limits;
mod map;
mod options;
mod point;
mod reader;
mod record;
mod row;
mod table;
mod text;
mod unpack;

pub use account::{Account, Flaw, Tally};
pub use content::Content;
pub use map::{Feature, Label, Map};
pub use options::{Encoding, Layout, PointOrder, Quote, ReadOptions};
pub use reader::Reader;
pub use row::{Field, Row};
