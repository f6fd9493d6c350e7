//! Normalising text, splitting it into words, and hashing terms.

mod escapes;
mod fold;
mod hash;
mod rules;
mod spacing;
mod split;
mod variants;

pub(crate) use escapes::unescape;
pub(crate) use fold::fold;
pub(crate) use hash::{hash, pair_key};
pub(crate) use rules::Rules;
pub(crate) use spacing::{ideograph, stands_alone};
pub(crate) use split::{
    LINK, PREFIX_CHARS, Word, is_mark, is_unspaced, join, prefix, prefix_key, split,
    split_with_marks,
};
pub(crate) use variants::{FIRST_FORMS, SIMPLE_FORMS};
