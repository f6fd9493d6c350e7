//! Splits a text into the words that names are made of.
//!
//! Unlike `text::split`, this keeps what a name's match needs: byte spans, capitals, punctuation,
//! and the parts of `#KeralaFloods`. It runs only on posts that may name a place.

use std::hint::select_unpredictable;

use super::{
    Case, Gap, Role, Spelling, Token, Tokens, Tongue,
    letters::{Class, Letter},
    lexicon::LEXICON,
    tongue::MAX_VOTES,
};
use crate::text::{SIMPLE_FORMS, ideograph};

/// How a whole text is written.
#[derive(Clone, Copy)]
pub(crate) struct Style {
    pub tongue: Tongue,
    /// Whether it has a link or a mention. Such posts name places in passing more than prose does.
    pub is_chatter: bool,
}

struct Word {
    written: Spelling,
    end: usize,
    case: Case,
}

impl Word {
    /// As if the lexicon did not know it.
    #[inline(always)]
    fn token(&self, start: usize, gap: Gap, word_gap: Gap) -> Token {
        let &Self { written, end, case } = self;
        Token {
            written,
            usual: written,
            start,
            end,
            gap,
            word_gap,
            case,
            role: Role::None,
            is_common: false,
        }
    }
}

/// Replaces `tokens` with those of `text`, leaving out links.
pub(crate) fn tokenise(text: &str, tokens: &mut Tokens) -> Style {
    tokens.clear();
    let is_chatter = find_words(text, tokens);
    // In a loop of its own, where no look-up waits for the one before.
    let (lexicon, mut votes) = (&**LEXICON, 0);
    for (index, token) in tokens.iter_mut().enumerate() {
        // The s of "Hell's" is not South.
        let is_ending = token.gap == Gap::Apostrophe;
        let known =
            lexicon.get(select_unpredictable(is_ending, Spelling::default(), token.written));
        token.usual = select_unpredictable(known.usual.len() > 0, known.usual, token.usual);
        (token.role, token.is_common) = (known.role, known.votes != 0);
        votes += if index < MAX_VOTES { known.votes } else { 0 };
    }
    Style { tongue: Tongue::elected(votes), is_chatter }
}

/// Returns [`Style::is_chatter`].
#[inline(never)]
fn find_words(text: &str, tokens: &mut Tokens) -> bool {
    let (bytes, mut is_chatter) = (text.as_bytes(), false);
    let (mut at, mut gap, mut word_gap) = (0, Gap::Start, Gap::Start);
    while let Some(&byte) = bytes.get(at) {
        let word = if byte.is_ascii_alphabetic() {
            plain_word(bytes, at).unwrap_or_else(|| any_word(text, at))
        } else if ideograph(&bytes[at..]).is_some() {
            word_gap = if gap == Gap::Joined { word_gap } else { gap };
            is_chatter |= gap == Gap::Mention;
            while let Some(code) = ideograph(&bytes[at..]) {
                let unit = SIMPLE_FORMS.replacement(code.into()).unwrap_or(code);
                let word =
                    Word { written: Spelling::from_iter([unit]), end: at + 3, case: Case::Lone };
                tokens.push(word.token(at, gap, word_gap));
                (at, gap) = (word.end, Gap::Joined);
            }
            continue;
        } else {
            let (letter, len) = letter_at(text, at);
            if let Class::Gap | Class::Ignored = letter.class() {
                let next = if letter.class() == Class::Gap { letter.gap() } else { Gap::Joined };
                // "@ Hoboken" says where, and is no mention.
                gap = if gap >= Gap::Hashtag && next >= Gap::Space {
                    next.max(Gap::Break)
                } else {
                    gap.max(next)
                };
                at += if let [b'&', b'a', b'm', b'p', b';', ..] = bytes[at..] {
                    "&amp;".len()
                } else {
                    len
                };
                continue;
            }
            any_word(text, at)
        };
        let end = word.end;
        if matches!(bytes[end..], [b':', b'/', b'/', ..])
            || matches!(bytes[at..], [b'w', b'w', b'w', b'.', ..])
        {
            at = bytes[end..]
                .iter()
                .position(|&byte| byte <= b' ')
                .map_or(bytes.len(), |len| end + len);
            (gap, is_chatter) = (Gap::Break, true);
            continue;
        }
        word_gap = select_unpredictable(gap == Gap::Joined, word_gap, gap);
        is_chatter |= gap == Gap::Mention;
        let mut token = word.token(at, gap, word_gap);
        if word.case == Case::Digits && end - at > 2 && is_ordinal_ending(&bytes[end - 2..end]) {
            token.usual = Spelling::of(&text[at..end - 2]);
        }
        tokens.push(token);
        // A single space usually follows, and then needs no turn of its own.
        let has_space = bytes.get(end) == Some(&b' ');
        (at, gap) =
            (end + usize::from(has_space), if has_space { Gap::Space } else { Gap::Joined });
    }
    is_chatter
}

/// `at` must be the start of a character.
#[inline(always)]
fn letter_at(text: &str, at: usize) -> (Letter, usize) {
    let letter = text.get(at..).and_then(|rest| rest.chars().next()).unwrap_or(' ');
    (Letter::of(letter), letter.len_utf8())
}

/// What [`any_word`] would give, for the commonest kind: an ASCII letter and then small ones.
#[inline(always)]
fn plain_word(bytes: &[u8], start: usize) -> Option<Word> {
    // Eight letters at a time, since a branch on each would be mispredicted at every word's end.
    let (mut written, mut end, mut eight) =
        (Spelling::default(), start, eight_from(bytes, start) | 0x20);
    loop {
        let len = small_letters(eight);
        (written, end) = (written.then(Spelling::of_ascii(eight, len)), end + len);
        if len < 8 {
            break;
        }
        eight = eight_from(bytes, end);
    }
    let next = bytes.get(end).copied().unwrap_or(b' ');
    let may_go_on =
        !next.is_ascii() | ((end == start + 1) & (next.is_ascii_uppercase() | (next == b'.')));
    let case = if bytes[start] & 0x20 == 0 { Case::Capitalised } else { Case::Lower };
    (!may_go_on).then_some(Word { written, end, case })
}

/// The bytes from `at`, the first lowest, and zeros past the end.
#[inline(always)]
fn eight_from(bytes: &[u8], at: usize) -> u64 {
    let from = at.min(bytes.len().saturating_sub(8));
    let eight = match bytes[from..].first_chunk() {
        Some(&eight) => u64::from_le_bytes(eight),
        None => bytes.iter().rfold(0, |eight, &byte| eight << 8 | u64::from(byte)),
    };
    eight.unbounded_shr(8 * (at - from) as u32)
}

/// How many of eight bytes, from the lowest, are a to z.
#[inline(always)]
fn small_letters(eight: u64) -> usize {
    const ONES: u64 = u64::MAX / 255;
    let at_least = |byte: u8| (eight & (0x7f * ONES)) + u64::from(0x80 - byte) * ONES;
    let others = (!at_least(b'a') | at_least(b'z' + 1) | eight) & (0x80 * ONES);
    others.trailing_zeros() as usize / 8
}

/// The word that starts with the letter or digit at `start`.
fn any_word(text: &str, start: usize) -> Word {
    let bytes = text.as_bytes();
    let (letter, len) = letter_at(text, start);
    let (first, mut written, mut at) =
        (letter.class(), letter.units().collect::<Spelling>(), start + len);
    let (mut last, mut capitals) = (first, usize::from(first == Class::Upper));
    while at < bytes.len() {
        let (letter, len) = letter_at(text, at);
        let class = letter.class();
        let goes_on = match (last, class) {
            (Class::Lower, Class::Lower)
            | (Class::Caseless, Class::Caseless)
            | (Class::Digit, Class::Digit) => true,
            (_, Class::Ignored) => {
                at += len;
                continue;
            }
            // The stops of "U.S.", but not that of "W.Virginia".
            (Class::Upper | Class::Lower, Class::Gap)
                if at - start + 1 == 2 * written.len() && is_initial(bytes, at) =>
            {
                (at, last) = (at + 1, Class::Upper);
                continue;
            }
            // A Thai vowel sign or a kana's voicing mark.
            (Class::Lone, Class::Caseless) => is_mark(text, at),
            // "NYCMarathon" parts before the M.
            (Class::Upper, Class::Upper) => capitals < 2 || !starts_lower(&bytes[at + len..]),
            (Class::Upper | Class::Digit, Class::Lower) => true,
            (Class::Digit, Class::Upper) => is_ordinal_ending(&bytes[at..bytes.len().min(at + 2)]),
            _ => false,
        };
        if !goes_on {
            break;
        }
        letter.units().for_each(|unit| written.push(unit));
        last = if first == Class::Lone { first } else { class };
        (at, capitals) = (at + len, capitals + usize::from(class == Class::Upper));
    }
    let case = match first {
        Class::Upper if capitals > 1 && last == Class::Upper => Case::Upper,
        Class::Upper => Case::Capitalised,
        Class::Digit => Case::Digits,
        Class::Caseless => Case::Caseless,
        Class::Lone => Case::Lone,
        _ => Case::Lower,
    };
    Word { written, end: at, case }
}

/// Whether a full stop at `at` is followed by one letter alone.
fn is_initial(bytes: &[u8], at: usize) -> bool {
    matches!(bytes[at..], [b'.', letter, ref rest @ ..] if letter.is_ascii_alphabetic()
        && rest.first().is_none_or(|next| next.is_ascii() && !next.is_ascii_alphanumeric()))
}

fn is_mark(text: &str, at: usize) -> bool {
    text[at..].chars().next().is_some_and(unicode_normalization::char::is_combining_mark)
}

fn starts_lower(bytes: &[u8]) -> bool {
    bytes.first().is_some_and(u8::is_ascii_lowercase)
}

fn is_ordinal_ending(bytes: &[u8]) -> bool {
    matches!(bytes, &[a, b] if matches!(&[a | 0x20, b | 0x20], b"st" | b"nd" | b"rd" | b"th"))
}
