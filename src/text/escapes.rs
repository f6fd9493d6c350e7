//! HTML's escapes for punctuation, which many services leave in their exports.

const ESCAPES: [(&str, u8); 10] = [
    ("amp;", b'&'),
    ("lt;", b'<'),
    ("gt;", b'>'),
    ("quot;", b'"'),
    ("apos;", b'\''),
    ("nbsp;", b' '),
    ("#38;", b'&'),
    ("#39;", b'\''),
    ("#039;", b'\''),
    ("#x27;", b'\''),
];

/// If `text` begins with an escape, its length and the mark that it stands for. Text that was escaped
/// twice, as in `&amp;amp;`, comes out whole.
pub(crate) fn escape(text: &[u8]) -> Option<(usize, u8)> {
    let (mut len, mut mark) = (1, *text.first()?);
    let follows = |len: usize, name: &str| {
        text[len..].get(..name.len()).is_some_and(|at| at.eq_ignore_ascii_case(name.as_bytes()))
    };
    while mark == b'&'
        && let Some(&(name, meant)) = ESCAPES.iter().find(|(name, _)| follows(len, name))
    {
        (len, mark) = (len + name.len(), meant);
    }
    (len > 1).then_some((len, mark))
}

/// The characters of `text`, with each escape as the mark that it stands for.
pub(crate) fn unescaped(mut text: &str) -> impl Iterator<Item = char> {
    std::iter::from_fn(move || {
        let letter = text.chars().next()?;
        let escaped = if letter == '&' { escape(text.as_bytes()) } else { None };
        text = &text[escaped.map_or(letter.len_utf8(), |(len, _)| len)..];
        Some(escaped.map_or(letter, |(_, mark)| mark.into()))
    })
}
