//! Chooses the forms of a tag that are fit to print on a map.

use std::cmp::Reverse;

use smallvec::SmallVec;

use crate::{
    sort::SortCompact,
    text::{Rules, fold},
};

/// Enough for the simplified, traditional and Japanese forms of a name.
const MAX_SPELLINGS: usize = 6;

/// The best-written spelling of each set of letters ("Zürich" and "Zurich" are two), the most used
/// set first. Each spelling comes with the number of owners who used it.
pub(super) fn best_spellings<'a>(
    spellings: impl Iterator<Item = (&'a str, u32)>,
) -> SmallVec<[&'a str; 2]> {
    let spellings: SmallVec<[_; 4]> =
        spellings.map(|(text, owners)| (tidy(text), owners)).collect();
    if let [(only, _)] = spellings[..] {
        return [only].into_iter().collect();
    }
    let mut rated: Vec<_> = spellings
        .into_iter()
        .map(|(text, owners)| (letters(text), merit(text, owners), text, owners))
        .collect();
    // Falling back on the text makes the choice independent of the photos' order.
    rated.sort_compact_by(|a, b| a.0.cmp(&b.0).then(b.1.total_cmp(&a.1)).then(a.2.cmp(b.2)));
    let mut best: Vec<(u32, &str)> = rated
        .chunk_by(|a, b| a.0 == b.0)
        .map(|same| (same.iter().map(|form| form.3).sum(), same[0].2))
        .collect();
    best.sort_compact_by_key(|&(owners, text)| (Reverse(owners), text.is_ascii()));
    best.into_iter().take(MAX_SPELLINGS).map(|(_, text)| text).collect()
}

fn letters(text: &str) -> String {
    if text.is_ascii() {
        return text.to_ascii_lowercase().replace(|c: char| !c.is_ascii_alphanumeric(), "");
    }
    // The later rules would merge the forms of a Han character, which a target chooses among.
    fold(Rules::First, text).filter(|c| c.is_alphanumeric()).collect()
}

/// Drops what a hashtag or a badly split list leaves at the ends.
fn tidy(text: &str) -> &str {
    let is_stray =
        |c: char| c.is_whitespace() || "#＃,，、;；:_\u{200b}\u{200e}\u{200f}\u{feff}".contains(c);
    let is_quote = |c: char| "\"“”".contains(c);
    let text = text.trim_matches(is_stray);
    let unquoted = text.trim_matches(is_quote);
    if unquoted.contains(is_quote) { text } else { unquoted }
}

/// Capitals outweigh any number of owners, since sites strip them. Spaces outweigh a few, and no
/// more: one "Bei Jing" should not displace a hundred "Beijing".
fn merit(text: &str, owners: u32) -> f32 {
    let has = |test: fn(char) -> bool| text.chars().any(test);
    let is_initials = text.len() <= 4 && !has(char::is_lowercase);
    let is_cased = has(char::is_uppercase) && (has(char::is_lowercase) || is_initials);
    let is_odd = has(|c| c == '_' || c.is_control() || ('\u{ff01}'..='\u{ffef}').contains(&c))
        || !unicode_normalization::is_nfc(text);
    let spaces = f32::from(text.contains([' ', '-', '\'']));
    let support = (owners as f32).ln_1p();
    let merit = if is_cased { 10.0 + spaces + support } else { spaces + support / 4.0 };
    merit - 20.0 * f32::from(is_odd)
}
