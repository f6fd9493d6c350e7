//! Splits a text into the words that names are made of.
//!
//! Unlike `text::split`, this keeps what a name's match needs: byte spans, capitals, punctuation,
//! and the parts of `#KeralaFloods`. It runs only on posts that may name a place.

use smallvec::SmallVec;

use super::{
    Role, Spelling,
    letters::{Class, Letter},
    lexicon::{LEXICON, Lexicon},
};

/// Holds a post of 160 Chinese characters without allocating.
pub(crate) type Tokens = SmallVec<[Token; 160]>;

/// What comes before a word. Of several marks, the later kind counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Gap {
    /// Nothing: a change of case or script, or an underscore.
    Joined,
    Apostrophe,
    /// Spaces and hyphens.
    Space,
    Comma,
    /// A full stop, which may end an abbreviation.
    Stop,
    /// A mark that no name has inside it.
    Break,
    /// The start of the text, a line or a sentence.
    Start,
    Hashtag,
    Mention,
}

impl Gap {
    pub(super) fn of(mark: char) -> Self {
        match mark {
            '_' => Self::Joined,
            '\'' | '’' | '‘' | '`' | 'ʼ' | 'ʻ' | 'ʿ' | 'ʾ' => Self::Apostrophe,
            '\n' | '!' | '?' | ':' | '。' | '؟' | '"' | '“' => Self::Start,
            '-' | '‐' | '–' | '&' | '·' | '・' => Self::Space,
            ',' | '،' | '、' | '(' => Self::Comma,
            '.' => Self::Stop,
            '#' => Self::Hashtag,
            '@' => Self::Mention,
            _ if mark.is_whitespace() => Self::Space,
            _ => Self::Break,
        }
    }

    #[inline(always)]
    pub(super) fn from_code(code: u8) -> Self {
        use Gap::*;
        let all = [Joined, Apostrophe, Space, Comma, Stop, Break, Start, Hashtag, Mention];
        all.get(usize::from(code)).copied().unwrap_or(Break)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Case {
    Lower,
    Capitalised,
    /// Two capitals or more, and no small letter.
    Upper,
    Digits,
    /// A script without capitals.
    Caseless,
    /// One character of a script without spaces.
    Lone,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Token {
    pub written: Spelling,
    /// With an abbreviation spelt out, and an ordinal as its number.
    pub usual: Spelling,
    pub start: usize,
    pub end: usize,
    pub gap: Gap,
    /// The gap before the whole word, where this is a later part of one.
    pub word_gap: Gap,
    pub case: Case,
    pub role: Role,
}

impl Token {
    #[inline(always)]
    pub fn is_capitalised(&self) -> bool {
        matches!(self.case, Case::Capitalised | Case::Upper)
    }
}

/// Replaces `tokens` with those of `text`, leaving out links.
pub(crate) fn tokenise(text: &str, tokens: &mut Tokens) {
    tokens.clear();
    let lexicon = &*LEXICON;
    let (mut at, mut gap, mut word_gap) = (0, Gap::Start, Gap::Start);
    while let Some((letter, len)) = letter_at(text, at) {
        match letter.class() {
            Class::Ignored => at += len,
            Class::Gap => {
                let next = letter.gap();
                // "@ Hoboken" says where, and is no mention.
                gap = if gap >= Gap::Hashtag && next >= Gap::Space {
                    next.max(Gap::Break)
                } else {
                    gap.max(next)
                };
                at += len;
            }
            _ => {
                word_gap = if gap == Gap::Joined { word_gap } else { gap };
                let token = read_word(text, at, (gap, word_gap), lexicon);
                let rest = &text.as_bytes()[token.end..];
                if rest.starts_with(b"://") || text.as_bytes()[at..].starts_with(b"www.") {
                    at = token.end
                        + rest.iter().position(|&byte| byte <= b' ').unwrap_or(rest.len());
                    gap = Gap::Break;
                } else {
                    (at, gap) = (token.end, Gap::Joined);
                    tokens.push(token);
                }
            }
        }
    }
}

#[inline(always)]
fn letter_at(text: &str, at: usize) -> Option<(Letter, usize)> {
    match *text.as_bytes().get(at)? {
        byte @ ..0x80 => Some((Letter::of(byte.into()), 1)),
        _ => text.get(at..)?.chars().next().map(|letter| (Letter::of(letter), letter.len_utf8())),
    }
}

#[inline(always)]
fn read_word(text: &str, start: usize, (gap, word_gap): (Gap, Gap), lexicon: &Lexicon) -> Token {
    let bytes = text.as_bytes();
    let (mut written, mut at) = (Spelling::default(), start);
    let (mut first, mut last, mut capitals) = (Class::Gap, Class::Gap, 0);
    while let Some((letter, len)) = letter_at(text, at) {
        let class = letter.class();
        let goes_on = match (last, class) {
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
            (_, Class::Gap) => false,
            (Class::Gap, _) => true,
            // A Thai vowel sign or a kana's voicing mark.
            (Class::Lone, _) => class == Class::Caseless && is_mark(text, at),
            // "NYCMarathon" parts before the M.
            (Class::Upper, Class::Upper) => capitals < 2 || !starts_lower(&bytes[at + len..]),
            (Class::Upper | Class::Digit, Class::Lower) => true,
            (Class::Digit, Class::Upper) => {
                is_ordinal_ending(&bytes[at..bytes.len().min(at + 2)])
                    && !starts_lower(&bytes[at + 1..])
            }
            _ => last == class,
        };
        if !goes_on {
            break;
        }
        letter.units().for_each(|unit| written.push(unit));
        first = if last == Class::Gap { class } else { first };
        last = if first == Class::Lone { first } else { class };
        (at, capitals) = (at + len, capitals + usize::from(class == Class::Upper));
        // Most letters of most posts need none of the above.
        while last != Class::Lone
            && last != Class::Caseless
            && let Some(&byte @ b'a'..=b'z') = bytes.get(at)
        {
            written.push(byte.into());
            (at, last) = (at + 1, Class::Lower);
        }
    }
    let case = match first {
        Class::Upper if capitals > 1 && last == Class::Upper => Case::Upper,
        Class::Upper => Case::Capitalised,
        Class::Digit => Case::Digits,
        Class::Caseless => Case::Caseless,
        Class::Lone => Case::Lone,
        _ => Case::Lower,
    };
    let mut token =
        Token { written, usual: written, start, end: at, gap, word_gap, case, role: Role::None };
    if case == Case::Digits && at - start > 2 && is_ordinal_ending(&bytes[at - 2..at]) {
        token.usual = Spelling::of(&text[start..at - 2]);
    } else if gap != Gap::Apostrophe
        && let Some(known) = lexicon.get(written)
    {
        (token.usual, token.role) = (known.usual, known.role);
    }
    token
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
    [b"st", b"nd", b"rd", b"th"].iter().any(|ending| bytes.eq_ignore_ascii_case(*ending))
}
