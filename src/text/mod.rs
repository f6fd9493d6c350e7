//! Folding text, splitting it into words, and hashing terms.

mod escapes;
mod fold;
mod folded;
mod hash;
mod rules;
mod split;
mod variants;
mod word;

pub(crate) use escapes::{escape, unescaped};
pub(crate) use fold::fold;
pub(crate) use folded::stands_alone;
pub(crate) use hash::{hash, pair_key};
pub(crate) use rules::Rules;
pub(crate) use split::Words;
pub(crate) use variants::{FIRST_FORMS, SIMPLE_FORMS};
pub(crate) use word::{LINK, Word, WordShape, is_mark, is_unspaced, join, prefix, prefix_key};
