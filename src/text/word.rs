//! One word of a text, and the keys of its terms.

use std::ops::Range;

use super::{
    character::stands_alone,
    hash::{hash, hash_block, hash_padded, pair_key},
};

/// What every link is, where links are kept.
pub(crate) const LINK: &str = "<link>";
/// Long enough to tell place names apart, and short enough to join a word's inflections.
const PREFIX_CHARS: usize = 5;

/// How a word was written. The first four are so common that the splitter notes them, and spares
/// their readers a second look at the text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum WordShape {
    /// Only the letters a to z.
    Lower,
    /// One of A to Z, and then only a to z.
    Capitalised,
    /// Two or more of A to Z.
    Upper,
    /// The Han ideograph that folds to this code.
    Ideograph(u16),
    /// A word with `@` before it.
    Mention,
    Link,
    Other,
}

/// A folded word: a run of letters, digits, marks and underscores, with its `@` if it is a mention.
#[derive(Clone, Copy)]
pub(crate) struct Word<'a> {
    /// The word and at least sixteen bytes more, for hashing to read ahead into.
    pub(super) padded: &'a [u8],
    pub(super) len: usize,
    pub(super) span: (usize, usize),
    pub shape: WordShape,
    /// Whether `#` came before it. The word is the same either way.
    pub hashtag: bool,
    /// Whether it began with an ASCII capital. Only training may use this, since a term must not
    /// depend on case.
    pub capitalised: bool,
}

impl<'a> Word<'a> {
    #[inline(always)]
    pub fn bytes(self) -> &'a [u8] {
        &self.padded[..self.len]
    }

    /// Its bytes, and at least sixteen others after them.
    #[inline(always)]
    pub fn padded(self) -> &'a [u8] {
        self.padded
    }

    pub fn text(self) -> &'a str {
        str::from_utf8(self.bytes()).unwrap_or_default()
    }

    /// Its bytes in the text as that was given.
    #[inline(always)]
    pub fn span(self) -> Range<usize> {
        self.span.0..self.span.1
    }

    /// As [`Self::text`], but a Han character keeps the form that it has in `post`, so that Tokyo's
    /// map is not labelled in simplified Chinese.
    pub fn as_written(self, post: &'a str) -> &'a str {
        if let WordShape::Ideograph(_) = self.shape { &post[self.span()] } else { self.text() }
    }

    #[inline(always)]
    pub fn key(self) -> u64 {
        hash_padded(self.padded, self.len)
    }

    /// [`prefix_key`] of the word's [`prefix`], and whether it has one. Half of all words do, so a
    /// branch on that would often be mispredicted.
    #[inline(always)]
    pub fn prefix_key(self) -> (u64, bool) {
        let head = self.padded.first_chunk().map_or(0, |&head| u64::from_le_bytes(head));
        let (key, len) = match head & 0x80_8080_8080 {
            0 => (hash_block((head & 0xff_ffff_ffff).into()), PREFIX_CHARS),
            // No word this short has a sixth character, which settles it for scripts without spaces.
            _ if self.len <= PREFIX_CHARS => return (0, false),
            _ => {
                let len = (0..PREFIX_CHARS)
                    .fold(0, |len, _| len + self.padded[len].leading_ones().max(1) as usize);
                (hash_padded(self.padded, len), len)
            }
        };
        (pair_key(key, 0), (len < self.len) & (head as u8 != b'@'))
    }
}

/// The first characters of a long word. Short words and mentions have no prefix.
pub(crate) fn prefix(word: &str) -> Option<&str> {
    let (end, _) = word.char_indices().nth(PREFIX_CHARS).filter(|_| !word.starts_with('@'))?;
    Some(&word[..end])
}

/// Differs from the key of the same letters as a whole word.
pub(crate) fn prefix_key(prefix: &str) -> u64 {
    pair_key(hash(prefix.as_bytes()), 0)
}

/// Words as they would be written together.
pub(crate) fn join(words: &[&str]) -> String {
    words.join(if words.iter().all(|word| is_unspaced(word)) { "" } else { " " })
}

/// Whether a word is one that is written without spaces around it.
pub(crate) fn is_unspaced(word: &str) -> bool {
    word.chars().next().is_some_and(stands_alone)
}

/// Whether [`Words::with_marks`](super::Words::with_marks) gives this for a link or for punctuation.
#[inline(always)]
pub(crate) fn is_mark(word: &[u8]) -> bool {
    word == LINK.as_bytes()
        || matches!(word, [byte] if byte.is_ascii_punctuation() && *byte != b'_')
}
