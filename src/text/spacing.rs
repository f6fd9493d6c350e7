//! Rewrites text so that splitting needs to know only ASCII: every other character is folded, and
//! becomes part of a word, a word between spaces, or a space.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use smallvec::SmallVec;
use unicode_normalization::{
    IsNormalized,
    char::{canonical_combining_class, is_combining_mark},
    is_nfc_quick,
};

use super::{
    Rules, fold,
    variants::{SIMPLE_FORMS, is_flag_letter},
};

/// Holds a post of 600 bytes without allocating.
pub(super) type Buffer = SmallVec<[u8; 2048]>;

/// Spaces after the text, so that splitting can read whole blocks.
pub(super) const PADDING: usize = 128;

/// The most bytes that one character is rewritten to. None that needs rewriting is under two.
const MAX_BYTES: usize = 6;

/// Writes the rewritten `text` to an empty buffer, and returns its length. [`PADDING`] follows.
/// ASCII keeps its case.
#[inline(always)]
pub(super) fn space_out(rules: Rules, text: &str, out: &mut Buffer) -> usize {
    if text.is_ascii() {
        with_room(out, text.len())[..text.len()].copy_from_slice(text.as_bytes());
        return text.len();
    }
    rewrite(rules, text, out, false).unwrap_or_else(|| fold_then_rewrite(rules, text, out))
}

#[inline(always)]
fn with_room(buffer: &mut Buffer, len: usize) -> &mut [u8] {
    /// Copying these is quicker than filling the buffer byte by byte.
    const SPACES: [u8; 256] = [b' '; 256];
    while buffer.len() < len + PADDING {
        buffer.extend_from_slice(&SPACES);
    }
    buffer
}

/// The code of the Han ideograph that `bytes` begin with, if it is from U+4E00 to U+9FFF. They are too many
/// for a table of characters to stay in cache, and each is a word that folds to itself or its simple form.
#[inline(always)]
pub(crate) fn ideograph(bytes: &[u8]) -> Option<u16> {
    let &[a, b, c] = bytes.first_chunk()?;
    (0xe4b8..=0xe9bf)
        .contains(&u16::from_be_bytes([a, b]))
        .then(|| u16::from(a & 15) << 12 | u16::from(b & 63) << 6 | u16::from(c & 63))
}

#[cold]
fn fold_then_rewrite(rules: Rules, text: &str, out: &mut Buffer) -> usize {
    let mut folded = Buffer::new();
    for letter in fold(rules, text) {
        folded.extend_from_slice(letter.encode_utf8(&mut [0; 4]).as_bytes());
    }
    out.fill(b' ');
    rewrite(rules, str::from_utf8(&folded).unwrap_or_default(), out, true).unwrap_or_default()
}

/// Works a character at a time. Unless the text is `folded`, gives up where characters could
/// compose or reorder, by the quick check of Unicode Standard Annex 15.
fn rewrite(rules: Rules, text: &str, buffer: &mut Buffer, folded: bool) -> Option<usize> {
    const ASCII_RUN: usize = 8;
    let out = with_room(buffer, text.len() * MAX_BYTES / 2);
    let (mut rest, mut len) = (text, 0);
    let (mut last_class, mut after_lone) = (0, false);
    loop {
        let (read, written) = space_out_ideographs(rules, rest.as_bytes(), &mut out[len..]);
        if read > 0 {
            (rest, len, last_class, after_lone) = (&rest[read..], len + written, 0, true);
        }
        let Some(letter) = rest.chars().next() else { break };
        if letter.is_ascii() {
            let mut run = 1;
            out[len] = letter as u8;
            if let Some(bytes) = rest.as_bytes().first_chunk::<ASCII_RUN>() {
                out[len..][..ASCII_RUN].copy_from_slice(bytes);
                run = (u64::from_le_bytes(*bytes) & 0x8080_8080_8080_8080).trailing_zeros()
                    as usize
                    / 8;
            }
            (rest, len, last_class, after_lone) = (&rest[run..], len + run, 0, false);
            continue;
        }
        rest = &rest[letter.len_utf8()..];
        let entry = Rewrite::of(rules, letter);
        if entry.has(Rewrite::MARK | Rewrite::NEEDS_CONTEXT) || entry.len() == 0 {
            let misordered = (1..last_class).contains(&entry.combining_class());
            if !folded && (entry.has(Rewrite::NEEDS_CONTEXT) || misordered) {
                return None;
            }
            if entry.len() > 0 {
                last_class = entry.combining_class();
                len = attach(entry, out, len, after_lone);
            }
            continue;
        }
        out[len..][..8].copy_from_slice(&entry.0.to_le_bytes());
        (len, last_class, after_lone) = (len + entry.len(), 0, entry.has(Rewrite::LONE));
    }
    out[len..][..8].fill(b' ');
    Some(len)
}

/// Rewrites the ideographs that `text` begins with. Returns the numbers of bytes read and written.
#[inline(always)]
fn space_out_ideographs(rules: Rules, text: &[u8], out: &mut [u8]) -> (usize, usize) {
    let mut count = 0;
    for (bytes, out) in text.as_chunks::<3>().0.iter().zip(out.as_chunks_mut().0) {
        let Some(code) = ideograph(bytes) else { break };
        *out = [b' ', bytes[0], bytes[1], bytes[2], b' '];
        if let Some(form) = SIMPLE_FORMS.replacement(code.into()).filter(|_| rules != Rules::First)
        {
            char::from_u32(form.into()).unwrap_or_default().encode_utf8(&mut out[1..]);
        }
        count += 1;
    }
    (3 * count, 5 * count)
}

/// Writes a character that belongs to the one before it. A mark with nothing to sit on is dropped.
fn attach(entry: Rewrite, out: &mut [u8], len: usize, after_lone: bool) -> usize {
    let is_mark = entry.has(Rewrite::MARK);
    let reopened = usize::from(is_mark && after_lone);
    let start = len - reopened;
    if is_mark
        && !out[..start].last().is_some_and(|byte| !byte.is_ascii() || byte.is_ascii_alphanumeric())
    {
        return len;
    }
    out[start..][..8].copy_from_slice(&entry.0.to_le_bytes());
    out[start + entry.len()] = b' ';
    len + entry.len()
}

/// What one character becomes: up to six bytes, then a byte of length and flags, then its
/// canonical combining class.
#[derive(Clone, Copy)]
struct Rewrite(u64);

/// Folding a character takes dozens of table searches, so each result is remembered. The table
/// starts as zeros, which cost neither file size nor start-up time.
static REMEMBERED: [[AtomicU64; 0x2_0000]; Rules::CURRENT as usize] =
    [const { [const { AtomicU64::new(0) }; 0x2_0000] }; Rules::CURRENT as usize];

impl Rewrite {
    const KNOWN: u8 = 1 << 3;
    const MARK: u8 = 1 << 4;
    const LONE: u8 = 1 << 5;
    const NEEDS_CONTEXT: u8 = 1 << 6;

    #[inline(always)]
    fn of(rules: Rules, letter: char) -> Self {
        match REMEMBERED[rules as usize - 1]
            .get(letter as usize)
            .map_or(0, |entry| entry.load(Relaxed))
        {
            0 => Self::work_out(rules, letter),
            entry => Self(entry),
        }
    }

    #[cold]
    fn work_out(rules: Rules, letter: char) -> Self {
        if rules != Rules::First && is_flag_letter(letter) {
            // Folding keeps it only after its flag, to which it then belongs as a mark would.
            let mut entry = [0; 8];
            let len = letter.encode_utf8(&mut entry).len() as u8;
            entry[6] = len | Self::KNOWN | Self::MARK | Self::NEEDS_CONTEXT;
            return Self(u64::from_le_bytes(entry));
        }
        let folded: SmallVec<[char; 18]> = fold(rules, letter.encode_utf8(&mut [0; 4])).collect();
        let mut bytes = SmallVec::<[u8; 128]>::new();
        for &letter in &folded {
            let mut encoded = [0; 4];
            let encoded = letter.encode_utf8(&mut encoded).as_bytes();
            if stands_alone(letter) {
                bytes.extend([b" ", encoded, b" "].into_iter().flatten().copied());
            } else if letter.is_ascii() || letter.is_alphanumeric() || is_combining_mark(letter) {
                bytes.extend_from_slice(encoded);
            } else {
                bytes.push(b' ');
            }
        }
        let has_mark = folded.iter().any(|&letter| is_combining_mark(letter));
        let needs_context = bytes.len() > MAX_BYTES
            || (has_mark && folded.len() > 1)
            || (is_combining_mark(letter) && !folded.is_empty() && folded[0] != letter)
            || is_nfc_quick(folded.iter().copied()) != IsNormalized::Yes;
        bytes.truncate(MAX_BYTES);

        let mut entry = [0; 8];
        entry[..bytes.len()].copy_from_slice(&bytes);
        entry[6] = bytes.len() as u8
            | Self::KNOWN
            | (Self::MARK * u8::from(has_mark))
            | (Self::LONE * u8::from(folded.last().is_some_and(|&last| stands_alone(last))))
            | (Self::NEEDS_CONTEXT * u8::from(needs_context));
        entry[7] = folded.last().map_or(0, |&last| canonical_combining_class(last));
        let entry = u64::from_le_bytes(entry);
        if let Some(remembered) = REMEMBERED[rules as usize - 1].get(letter as usize) {
            remembered.store(entry, Relaxed);
        }
        Self(entry)
    }

    fn len(self) -> usize {
        usize::from(self.0.to_le_bytes()[6] & 7)
    }

    fn has(self, flags: u8) -> bool {
        self.0.to_le_bytes()[6] & flags != 0
    }

    fn combining_class(self) -> u8 {
        self.0.to_le_bytes()[7]
    }
}

/// Whether `letter` is a word by itself: an emoji, or a letter of a script written without spaces.
pub(crate) fn stands_alone(letter: char) -> bool {
    match letter {
        // Skin tones say nothing of place.
        '\u{1f3fb}'..='\u{1f3ff}' => false,
        '\u{2600}'..='\u{27bf}' | '\u{2b00}'..='\u{2bff}' | '\u{1f000}'..='\u{1faff}' => true,
        // Thai and Lao, Myanmar, Khmer, kana, and the Han ideographs.
        '\u{e00}'..='\u{eff}'
        | '\u{1000}'..='\u{109f}'
        | '\u{1780}'..='\u{17ff}'
        | '\u{3005}'..='\u{3007}'
        | '\u{3040}'..='\u{30ff}'
        | '\u{31f0}'..='\u{31ff}'
        | '\u{3400}'..='\u{9fff}'
        | '\u{f900}'..='\u{faff}'
        | '\u{20000}'..='\u{3ffff}' => letter.is_alphanumeric() && !is_combining_mark(letter),
        _ => false,
    }
}
