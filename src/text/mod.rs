//! Folding text, splitting it into words, and hashing terms.

mod character;
mod escapes;
mod fold;
mod hash;
mod split;
mod variants;
mod word;

pub(crate) use character::stands_alone;
pub(crate) use escapes::{escape, unescaped};
pub(crate) use fold::{Rules, fold};
pub(crate) use hash::{hash, pair_key};
pub(crate) use split::Words;
pub(crate) use variants::{FIRST_FORMS, SIMPLE_FORMS};
pub(crate) use word::{LINK, Word, WordShape, is_mark, is_unspaced, join, prefix, prefix_key};
