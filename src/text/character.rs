//! What each character folds to, and the part that it plays in a word.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use smallvec::SmallVec;
use unicode_normalization::{
    IsNormalized,
    char::{canonical_combining_class, is_combining_mark},
    is_nfc_quick,
};

use super::{Rules, fold, variants::is_flag_letter};
use crate::reuse::{Reused, buffers};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum LetterRole {
    /// It lies between words.
    Gap,
    Letter,
    /// It is a word by itself.
    Lone,
    /// It belongs to the letter before it.
    Mark,
    Invisible,
}

/// One character, folded: up to six bytes of UTF-8, a byte for their number, its [`LetterRole`] and flags,
/// and then its canonical combining class.
#[derive(Clone, Copy)]
pub(super) struct Folded(u64);

pub(super) const MAX_BYTES: usize = 6;

/// Folding a character takes dozens of table searches, so each result is remembered. The table
/// starts as zeros, which cost neither file size nor start-up time.
static REMEMBERED: [[AtomicU64; 0x2_0000]; Rules::CURRENT as usize] =
    [const { [const { AtomicU64::new(0) }; 0x2_0000] }; Rules::CURRENT as usize];

impl Folded {
    const ROLE_SHIFT: u32 = 3;
    const NEEDS_CONTEXT: u8 = 1 << 6;
    const COMPOSES: u8 = 1 << 7;

    #[inline(always)]
    pub fn of(rules: Rules, letter: char) -> Self {
        let remembered = REMEMBERED[rules as usize - 1].get(letter as usize);
        match remembered.map_or(0, |entry| entry.load(Relaxed)) {
            0 => {
                let folded = Self::work_out(rules, letter);
                remembered.inspect(|entry| entry.store(folded.0, Relaxed));
                folded
            }
            entry => Self(entry),
        }
    }

    #[cold]
    fn work_out(rules: Rules, letter: char) -> Self {
        // Folding keeps a flag's letter only after its flag, to which it then belongs as a mark would.
        let is_in_flag = rules != Rules::First && is_flag_letter(letter);
        let mut parts: SmallVec<[char; 18]> =
            fold(rules, letter.encode_utf8(&mut [0; 4])).collect();
        parts.extend(is_in_flag.then_some(letter));
        let role_of = |&part: &char| match part {
            _ if is_in_flag || is_combining_mark(part) => LetterRole::Mark,
            _ if stands_alone(part) => LetterRole::Lone,
            _ if part.is_alphanumeric() || part == '_' => LetterRole::Letter,
            _ => LetterRole::Gap,
        };
        let role = parts.first().map_or(LetterRole::Invisible, role_of);
        let shown =
            |part: &char| if role == LetterRole::Gap && !part.is_ascii() { ' ' } else { *part };
        let text: String = parts.iter().map(shown).collect();

        // This is the quick check of Unicode Standard Annex 15.
        let is_stable = is_nfc_quick(parts.iter().copied()) == IsNormalized::Yes;
        let is_several = parts.len() > 1 && matches!(role, LetterRole::Lone | LetterRole::Mark);
        let needs_context = is_in_flag
            || !is_stable
            || is_several
            || text.len() > MAX_BYTES
            || parts.iter().any(|part| role_of(part) != role)
            || (is_combining_mark(letter) && parts.first().is_some_and(|&first| first != letter));
        let composes = !is_stable || matches!(role, LetterRole::Mark | LetterRole::Invisible);

        let (mut entry, len) = ([0; 8], text.len().min(MAX_BYTES));
        entry[..len].copy_from_slice(&text.as_bytes()[..len]);
        entry[6] = len as u8
            | (role as u8) << Self::ROLE_SHIFT
            | (Self::NEEDS_CONTEXT * u8::from(needs_context))
            | (Self::COMPOSES * u8::from(composes));
        entry[7] = parts.last().map_or(0, |&last| canonical_combining_class(last));
        Self(u64::from_le_bytes(entry))
    }

    /// Its [`Self::len`] bytes, and then others. A gap's are ASCII.
    #[inline(always)]
    pub fn padded(self) -> [u8; 8] {
        self.0.to_le_bytes()
    }

    #[inline(always)]
    pub fn len(self) -> usize {
        usize::from(self.padded()[6] & 7)
    }

    #[inline(always)]
    pub fn role(self) -> LetterRole {
        use LetterRole::*;
        const ROLES: [LetterRole; 8] = [Gap, Letter, Lone, Mark, Invisible, Gap, Gap, Gap];
        ROLES[usize::from(self.padded()[6] >> Self::ROLE_SHIFT & 7)]
    }

    /// Whether it cannot be folded and split apart from the characters around it.
    #[inline(always)]
    pub fn needs_context(self) -> bool {
        self.padded()[6] & Self::NEEDS_CONTEXT != 0
    }

    #[inline(always)]
    pub fn combining_class(self) -> u8 {
        self.padded()[7]
    }
}

/// A whole text folded, and for each byte of that, the bytes of the text that it came from.
#[derive(Default)]
pub(super) struct Folding {
    pub folded: String,
    pub origins: Vec<(usize, usize)>,
}

buffers!(Folding, origins);

/// A mark with nothing to sit on is dropped.
pub(super) fn fold_with_origins(rules: Rules, text: &str) -> Reused<Folding> {
    let mut folding = Reused::<Folding>::default();
    let Folding { folded, origins } = &mut *folding;
    folded.clear();
    origins.clear();
    let composes = |letter| Folded::of(rules, letter).padded()[6] & Folded::COMPOSES != 0;
    let cuts = text.char_indices().filter(|&(_, letter)| letter.is_ascii() || !composes(letter));
    let mut start = 0;
    for end in cuts.map(|(at, _)| at).chain([text.len()]) {
        let cluster = &text[start..end];
        let alone = cluster.parse().ok().map(|letter| Folded::of(rules, letter));
        match alone.filter(|alone| !alone.needs_context()) {
            Some(alone) => *folded += str::from_utf8(&alone.padded()[..alone.len()]).unwrap_or(" "),
            None => fold(rules, cluster).for_each(|part| {
                let has_base =
                    folded.ends_with(|last: char| last.is_alphanumeric() || !last.is_ascii());
                folded.extend((has_base || !is_combining_mark(part)).then_some(part));
            }),
        }
        origins.resize(folded.len(), (start, end));
        start = end;
    }
    folding
}

/// The code of the Han ideograph that `bytes` begin with, if it is from U+4E00 to U+9FFF. They are too
/// many for a table of characters to stay in cache, and each folds to itself or its simple form.
#[inline(always)]
pub(super) fn ideograph(bytes: &[u8]) -> Option<u16> {
    let &[a, b, c] = bytes.first_chunk()?;
    (0xe4b8..=0xe9bf)
        .contains(&u16::from_be_bytes([a, b]))
        .then(|| u16::from(a & 15) << 12 | u16::from(b & 63) << 6 | u16::from(c & 63))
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
