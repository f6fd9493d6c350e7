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

/// Replaces each escape in place, fills the room gained with spaces, and returns the new length.
/// Text that was escaped twice, as in `&amp;amp;`, comes out whole.
#[cold]
pub(crate) fn unescape(text: &mut [u8]) -> usize {
    let (mut read, mut len) = (0, 0);
    while let Some(mut byte) = text.get(read).copied() {
        read += 1;
        let follows = |read: usize, name: &str| {
            text[read..]
                .get(..name.len())
                .is_some_and(|at| at.eq_ignore_ascii_case(name.as_bytes()))
        };
        while byte == b'&'
            && let Some(&(name, meant)) = ESCAPES.iter().find(|(name, _)| follows(read, name))
        {
            (read, byte) = (read + name.len(), meant);
        }
        text[len] = byte;
        len += 1;
    }
    text[len..].fill(b' ');
    len
}
