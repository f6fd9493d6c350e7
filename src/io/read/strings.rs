//! Small jobs on strings that several parts of the reader share.

/// The start of some input, quoted for a message.
pub(super) fn excerpt(text: &str) -> String {
    const SHOWN_CHARS: usize = 40;
    match text.char_indices().nth(SHOWN_CHARS) {
        Some((end, _)) => format!("{:?}…", &text[..end]),
        None => format!("{text:?}"),
    }
}

/// Whether `word` is among `words`, which have spaces between them.
pub(super) fn is_among(word: &str, words: &str) -> bool {
    words.split_ascii_whitespace().any(|listed| listed == word)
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
