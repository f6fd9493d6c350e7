//! The table that finds places by their names: its keys, its layout, and how it is built.

mod affixes;
mod crossings;
mod drafts;
mod filter;
mod index;
mod layout;
mod letters;
mod lexicon;
mod merge;
mod ordinary;
mod records;
mod spelling;
mod tokenise;
mod tokens;
mod tongue;
mod triggers;

pub(crate) use affixes::plain_forms;
pub(crate) use drafts::Drafts;
pub(crate) use filter::Filter;
pub(crate) use index::MAX_WORDS;
pub(crate) use layout::{Namesakes, PlaceTable};
pub(crate) use lexicon::Role;
pub use ordinary::Commonness;
pub(crate) use ordinary::OrdinaryWords;
pub use records::NameForm;
pub(crate) use records::{Entry, Record, Side};
pub(crate) use spelling::Spelling;
pub(crate) use tokenise::{Style, tokenise};
pub(crate) use tokens::{Case, Gap, Token, Tokens};
pub(crate) use tongue::Tongue;
pub(crate) use triggers::may_name;
