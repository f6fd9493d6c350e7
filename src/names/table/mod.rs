//! The table that finds places by their names. The atlas and a model's places are both one.

mod builder;
mod crossings;
mod filter;
mod gather;
mod index;
mod layout;
mod merge;
mod migrate;
mod record;

pub(crate) use builder::TableBuilder;
pub(crate) use gather::gather_places;
pub(crate) use index::MAX_WORDS;
pub(crate) use layout::{Namesakes, PlaceTable, StoredTable};
pub use record::NameForm;
pub(crate) use record::{Lineage, NameEntry, NameShape, Record, Side};
