//! Words for kinds of place in many languages, from `data/kinds.txt`.

use std::sync::LazyLock;

use crate::names::packed;

static TABLE: LazyLock<String> = LazyLock::new(|| packed::text!("kinds.txt"));

/// A language's code, one of its words in lower case, and the English for that.
pub(super) fn all() -> impl Iterator<Item = (&'static str, &'static str, &'static str)> {
    let mut lines = TABLE.lines().filter_map(|line| line.split_once('|'));
    let english = lines.next().unwrap_or_default().1;
    let words = lines.flat_map(move |(code, words)| {
        words.split('|').zip(english.split('|')).map(move |(word, english)| (code, word, english))
    });
    words.filter(|(_, word, _)| !word.is_empty())
}
