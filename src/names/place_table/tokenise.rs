//! Splits a text into the words that names are made of.
//!
//! Unlike `text::split`, this keeps what a name's match needs: byte spans, capitals, punctuation,
//! and the parts of `#KeralaFloods`. It runs only on posts that may name a place.

use std::hint::select_unpredictable;

use super::{
    Case, Gap, Spelling, Token, Tokens, Tongue,
    letters::{Class, Letter},
    lexicon::LEXICON,
    tongue::MAX_VOTES,
};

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

/// Replaces `tokens` with those of `text`, leaving out links.
pub(crate) fn tokenise(text: &str, tokens: &mut Tokens) -> Style {
    tokens.clear();
    let (bytes, lexicon) = (text.as_bytes(), &*LEXICON);
    let (mut at, mut gap, mut word_gap) = (0, Gap::Start, Gap::Start);
    let (mut votes, mut is_chatter) = (0, false);
    while let Some(&byte) = bytes.get(at) {
        let word = if byte.is_ascii_alphabetic() {
            plain_word(bytes, at).unwrap_or_else(|| any_word(text, at))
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
        let Word { written, end, case } = word;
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
        // The s of "Hell's" is not South.
        let known = lexicon.get(if gap == Gap::Apostrophe { Spelling::default() } else { written });
        let mut usual = select_unpredictable(known.usual.len() > 0, known.usual, written);
        if case == Case::Digits && end - at > 2 && is_ordinal_ending(&bytes[end - 2..end]) {
            usual = Spelling::of(&text[at..end - 2]);
        }
        word_gap = if gap == Gap::Joined { word_gap } else { gap };
        votes += if tokens.len() < MAX_VOTES { known.votes } else { 0 };
        is_chatter |= gap == Gap::Mention;
        let (role, is_common) = (known.role, known.votes != 0);
        tokens.push(Token { written, usual, start: at, end, gap, word_gap, case, role, is_common });
        // A single space usually follows, and then needs no turn of its own.
        let has_space = bytes.get(end) == Some(&b' ');
        (at, gap) =
            (end + usize::from(has_space), if has_space { Gap::Space } else { Gap::Joined });
    }
    Style { tongue: Tongue::elected(votes), is_chatter }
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
    let (mut written, mut end) = (Spelling::default(), start + 1);
    written.push((bytes[start] | 0x20).into());
    while let Some(&byte @ b'a'..=b'z') = bytes.get(end) {
        written.push(byte.into());
        end += 1;
    }
    let next = bytes.get(end).copied().unwrap_or(b' ');
    let may_go_on =
        !next.is_ascii() | ((end == start + 1) & (next.is_ascii_uppercase() | (next == b'.')));
    let case = if bytes[start] & 0x20 == 0 { Case::Capitalised } else { Case::Lower };
    (!may_go_on).then_some(Word { written, end, case })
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
