use std::ops::Range;

use fearless_simd::{prelude::*, u8x64};

use super::{
    Rules, SIMPLE_FORMS,
    hash::{hash, hash_block, hash_padded, pair_key},
    spacing::{Buffer, space_out, stands_alone},
    unescape,
};

/// What every link is, where links are kept.
pub(crate) const LINK: &str = "<link>";

/// Long enough to tell place names apart, and short enough to join a word's inflections.
pub(crate) const PREFIX_CHARS: usize = 5;
const BLOCK: usize = 64;
/// Longer than a real post, and short enough that searching a huge one for each new word is quick.
const SEARCHED_CHARS: usize = 2000;

/// A folded word: a run of letters, digits, marks and underscores, with its `@` if it is a mention.
#[derive(Clone, Copy)]
pub(crate) struct Word<'a> {
    /// The word and all that follows it, for hashing to read ahead into.
    padded: &'a [u8],
    len: usize,
    /// Whether `#` came before it. The word is the same either way.
    pub hashtag: bool,
    /// Whether it began with an ASCII capital. Only training may use this, since a query's answer
    /// must not depend on case.
    pub capitalised: bool,
}

impl<'a> Word<'a> {
    fn mark(padded: &'a [u8], len: usize) -> Self {
        Self { padded, len, hashtag: false, capitalised: false }
    }

    #[inline(always)]
    pub fn bytes(self) -> &'a [u8] {
        &self.padded[..self.len]
    }

    pub fn text(self) -> &'a str {
        str::from_utf8(self.bytes()).unwrap_or_default()
    }

    /// As [`Self::text`], but a Han character keeps the form that it has in `post`, so that Tokyo's
    /// map is not labelled in simplified Chinese.
    #[cold]
    pub fn as_written<'b>(self, post: &'b str) -> &'b str
    where
        'a: 'b,
    {
        let text = self.text();
        let is_han = text.len() == 3
            && text.starts_with(|letter| ('\u{3400}'..'\u{a000}').contains(&letter));
        let mut letters = post.char_indices().take(if is_han { SEARCHED_CHARS } else { 0 });
        let found = letters.find(|&(_, letter)| text.starts_with(SIMPLE_FORMS.of(letter)));
        found.map_or(text, |(at, _)| &post[at..at + text.len()])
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

/// Whether [`split_with_marks`] gives this for a link or for punctuation.
#[inline(always)]
pub(crate) fn is_mark(word: &[u8]) -> bool {
    word == LINK.as_bytes()
        || matches!(word, [byte] if byte.is_ascii_punctuation() && *byte != b'_')
}

/// Calls `each` with the words of `text`, in order and without those of links.
#[inline(always)]
pub(crate) fn split<S: Simd>(simd: S, rules: Rules, text: &str, each: impl FnMut(Word<'_>)) {
    scan::<S, false>(simd, rules, text, each);
}

/// As [`split`], and in their places also [`LINK`] for each link and each ASCII punctuation mark.
#[inline(always)]
pub(crate) fn split_with_marks<S: Simd>(
    simd: S,
    rules: Rules,
    text: &str,
    each: impl FnMut(Word<'_>),
) {
    scan::<S, true>(simd, rules, text, each);
}

#[inline(always)]
fn scan<S: Simd, const MARKS: bool>(
    simd: S,
    rules: Rules,
    text: &str,
    mut each: impl FnMut(Word<'_>),
) {
    let mut buffer = Buffer::new();
    let mut len = space_out(rules, text, &mut buffer);
    let text = buffer.as_mut_slice();
    if rules != Rules::First && has_ampersand(simd, text, len) {
        len = unescape(&mut text[..len]);
    }
    // Always the start of a word or a gap, so that no word needs a bit from an earlier block.
    let mut base = 0;
    let mut gap = 0;
    while base < len {
        let Masks { letters, capitals, mentions, hashtags, links } = Masks::lower(simd, text, base);
        let (mut starts, mut ends) = (letters & !(letters << 1), !letters & (letters << 1));
        let mut next = base + BLOCK;
        while starts != 0 {
            let (bit, end_bit) = (starts.trailing_zeros(), ends.trailing_zeros());
            let (start, mut end) = (base + bit as usize, base + end_bit as usize);
            (starts, ends) = (starts & (starts - 1), ends & ends.wrapping_sub(1));
            if end == base + BLOCK || links >> end_bit & 1 == 1 {
                end = finish_word(text, end);
                next = next.max(end);
                if text[end..].starts_with(b"://") || text[start..].starts_with(b"www.") {
                    next = finish_link(simd, text, end);
                    if MARKS {
                        punctuation(text, gap..start, &mut each);
                        each(Word::mark(LINK.as_bytes(), LINK.len()));
                        gap = next;
                    }
                    break;
                }
            }
            let (first, hashtag) =
                (start - (mentions >> bit & 1) as usize, hashtags >> bit & 1 == 1);
            if MARKS {
                punctuation(text, gap..first - usize::from(hashtag), &mut each);
                gap = end;
            }
            let padded = &text[first..];
            // One test here spares several in hashing.
            assert!(padded.len() >= BLOCK);
            each(Word { padded, len: end - first, hashtag, capitalised: capitals >> bit & 1 == 1 });
        }
        base = next;
    }
    if MARKS {
        punctuation(text, gap..len, &mut each);
    }
}

#[inline(always)]
fn punctuation(text: &[u8], gap: Range<usize>, each: &mut impl FnMut(Word<'_>)) {
    for at in gap {
        if text[at].is_ascii_punctuation() {
            each(Word::mark(&text[at..], 1));
        }
    }
}

#[inline(always)]
fn has_ampersand<S: Simd>(simd: S, padded: &[u8], len: usize) -> bool {
    let (mut at, mut found) = (0, 0);
    while at < len {
        found |= u8x64::from_slice(simd, &padded[at..][..BLOCK]).simd_eq(b'&').to_bitmask();
        at += BLOCK;
    }
    found != 0
}

/// A bit for each byte of one block.
struct Masks {
    /// Those of words.
    letters: u64,
    capitals: u64,
    /// Those after `@`, and after `#`.
    mentions: u64,
    hashtags: u64,
    /// Those that may end the first word of a link.
    links: u64,
}

impl Masks {
    /// Also lower-cases the block, which starts at `base`.
    #[inline(always)]
    fn lower<S: Simd>(simd: S, text: &mut [u8], base: usize) -> Self {
        let before = text.get(base.wrapping_sub(1)).copied();
        let block = &mut text[base..][..BLOCK];
        let bytes = u8x64::from_slice(simd, block);
        let capitals = (bytes - b'A').simd_lt(26);
        let lower = capitals.select(bytes | 0x20, bytes);
        lower.store_slice(block);
        let letters = (lower - b'a').simd_lt(26)
            | (bytes - b'0').simd_lt(10)
            | bytes.simd_eq(b'_')
            | bytes.simd_ge(0x80);
        Self {
            letters: letters.to_bitmask(),
            capitals: capitals.to_bitmask(),
            mentions: bytes.simd_eq(b'@').to_bitmask() << 1 | u64::from(before == Some(b'@')),
            hashtags: bytes.simd_eq(b'#').to_bitmask() << 1 | u64::from(before == Some(b'#')),
            links: bytes.simd_eq(b':').to_bitmask()
                | (bytes.simd_eq(b'.').to_bitmask() & lower.simd_eq(b'w').to_bitmask() << 1),
        }
    }
}

/// Lower-cases the rest of a word that runs past its block, and returns where it ends.
#[inline(always)]
fn finish_word(text: &mut [u8], mut end: usize) -> usize {
    while text[end].is_ascii_alphanumeric() || text[end] == b'_' || !text[end].is_ascii() {
        text[end].make_ascii_lowercase();
        end += 1;
    }
    end
}

/// Where the link that goes on at `at` ends.
#[inline(always)]
fn finish_link<S: Simd>(simd: S, text: &[u8], mut at: usize) -> usize {
    loop {
        let spaces = u8x64::from_slice(simd, &text[at..][..BLOCK]).simd_le(b' ').to_bitmask();
        at += spaces.trailing_zeros() as usize;
        if spaces != 0 {
            return at;
        }
    }
}
