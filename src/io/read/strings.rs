//! Small jobs on strings that several parts of the reader share.

use std::sync::LazyLock;

use hashbrown::HashMap;

/// The start of some input, quoted for a message.
pub(super) fn excerpt(text: &str) -> String {
    const SHOWN_CHARS: usize = 40;
    match text.char_indices().nth(SHOWN_CHARS) {
        Some((end, _)) => format!("{:?}…", &text[..end]),
        None => format!("{text:?}"),
    }
}

/// As [`str::trim`], but quicker for the usual cell, which has nothing to trim.
#[inline(always)]
pub(super) fn trimmed(cell: &str) -> &str {
    let mut ends = [cell.as_bytes().first(), cell.as_bytes().last()].into_iter().flatten();
    if ends.all(u8::is_ascii_graphic) { cell } else { cell.trim() }
}

/// The lines of a table in `data/input`, as `key: value`.
pub(super) fn entries(table: &str) -> impl Iterator<Item = (&str, &str)> {
    table.lines().filter(|line| !line.starts_with('#')).filter_map(|line| line.split_once(": "))
}

/// A list of `data/input/words.txt`, and a word's tier there, from 0.
type Listing = (&'static str, usize);

/// The lists that have `word`.
pub(super) fn lists_with(word: &[u8]) -> &'static [Listing] {
    static LISTS: LazyLock<HashMap<&[u8], Vec<Listing>>> = LazyLock::new(|| {
        let (mut lists, mut tiers) = (HashMap::<_, Vec<_>>::new(), HashMap::new());
        for (list, words) in entries(include_str!("../../../data/input/words.txt")) {
            let tier = *tiers.entry(list).and_modify(|tier| *tier += 1).or_insert(0);
            words
                .split(' ')
                .for_each(|word| lists.entry(word.as_bytes()).or_default().push((list, tier)));
        }
        lists
    });
    LISTS.get(word).map_or(&[], Vec::as_slice)
}

/// The tier of `word` in a list of `data/input/words.txt`.
pub(super) fn tier_in(list: &str, word: &str) -> Option<usize> {
    lists_with(word.as_bytes()).iter().find(|it| it.0 == list).map(|it| it.1)
}

pub(super) fn is_in(list: &str, word: &str) -> bool {
    tier_in(list, word).is_some()
}

/// Excerpts of the first few `items`, as a list for a message.
pub(super) fn excerpts(items: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    /// Enough columns to recognise a file by.
    const SHOWN_ITEMS: usize = 30;
    let mut items = items.into_iter();
    let shown: Vec<_> = items.by_ref().take(SHOWN_ITEMS).map(|it| excerpt(it.as_ref())).collect();
    match items.count() {
        _ if shown.is_empty() => "none".to_owned(),
        0 => shown.join(", "),
        more => format!("{}, and {more} more", shown.join(", ")),
    }
}

/// The items of `['a', 'b']` or `["a", "b"]`, as pandas and JSON leave a list in a cell.
pub(super) fn printed_list(value: &str) -> Option<Vec<String>> {
    let mut rest = value.strip_prefix('[')?.strip_suffix(']')?.trim();
    if let Ok(items) = serde_json::from_str(value) {
        return Some(items);
    }
    let mut items = Vec::new();
    while let Some(quote) = rest.chars().next() {
        let (item, after) = rest.strip_prefix(['\'', '"'])?.split_once(quote)?;
        items.push(item.to_owned());
        rest = after.trim_start_matches([',', ' ']);
    }
    Some(items)
}
