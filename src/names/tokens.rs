//! A text's words as the parts of names: with their spellings, capitals and the punctuation before them.

use std::ops::Range;

use unicode_normalization::char::is_combining_mark;

use super::{
    Spelling,
    letters::{Class, Letter, is_apostrophe},
};
use crate::text::{Rules, WordShape, Words, unescaped};

/// A word, or one part of a word such as `#KeralaFloods`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Token {
    pub spelling: Spelling,
    pub start: usize,
    pub end: usize,
    pub case: Case,
    pub gap: Gap,
    pub in_hashtag: bool,
}

/// What comes before a token. Of several marks, the later kind counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Gap {
    /// Nothing: a change of case or script, or an underscore.
    Joined,
    Apostrophe,
    Hyphen,
    Space,
    /// An ampersand, or a hyphen between spaces.
    Dash,
    Slash,
    Quote,
    OpeningBracket,
    /// Any other mark, or an emoji.
    Break,
    Comma,
    /// A full stop, which may end an abbreviation.
    Stop,
    Colon,
    /// The start of the text, a line or a sentence.
    Start,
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

impl Token {
    #[inline(always)]
    pub fn is_capitalised(&self) -> bool {
        matches!(self.case, Case::Capitalised | Case::Upper)
    }

    /// Replaces `tokens` with those of a name.
    pub fn read_name(name: &str, tokens: &mut Vec<Self>) {
        Self::read(name, &Words::of(Rules::CURRENT, name), tokens);
    }

    /// Replaces `tokens` with those of `text`, whose `words` they are made from. Links, mentions, mail
    /// addresses and a leading "RT" are left out, and leave no trace.
    #[inline(never)]
    pub fn read(text: &str, words: &Words, tokens: &mut Vec<Self>) {
        tokens.clear();
        let (mut last_end, mut gap, mut in_address) = (0, Gap::Start, false);
        for word in words.iter() {
            let Range { start, end } = word.span();
            // Most ideographs follow another, and need none of the tests below.
            if let WordShape::Ideograph(unit) = word.shape
                && start == last_end
            {
                let (spelling, case) = (Spelling::of_unit(unit), Case::Lone);
                tokens.push(Self { spelling, start, end, case, gap, in_hashtag: word.hashtag });
                (last_end, gap, in_address) = (end, Gap::Joined, false);
                continue;
            }
            let Some(between) = text.as_bytes().get(last_end..start) else { continue };
            gap = gap.max(match between {
                b" " => Gap::Space,
                b"" => Gap::Joined,
                // Most other gaps are one mark that outranks a space.
                &([mark] | [mark, b' '] | [b' ', mark])
                    if mark > b' ' && Gap::of_mark(mark.into()) > Gap::Space =>
                {
                    Gap::of_mark(mark.into())
                }
                _ => Gap::of(&text[last_end..start]),
            });
            let is_domain = in_address && between == b".";
            (last_end, in_address) = (end, is_domain || word.shape == WordShape::Mention);
            let (spelling, case) = match word.shape {
                WordShape::Mention if between.is_empty() && gap == Gap::Joined => {
                    gap = remove_address(tokens);
                    continue;
                }
                WordShape::Mention | WordShape::Link => continue,
                _ if is_domain => continue,
                WordShape::Other => {
                    gap = read_parts(text, start..end, gap, word.hashtag, tokens);
                    continue;
                }
                WordShape::Ideograph(unit) => (Spelling::of_unit(unit), Case::Lone),
                _ if tokens.is_empty() && word.bytes() == b"rt" => continue,
                shape => (Spelling::of_ascii(word.padded(), word.bytes().len()), Case::of(shape)),
            };
            match (between == b".").then(|| tokens.last_mut()).flatten() {
                // "U.S." is one word, but "W.Virginia" is two.
                Some(last) if end == start + 1 && last.is_initials(start) => {
                    (last.spelling, last.end) = (last.spelling.then(spelling), end);
                    last.case = if last.is_capitalised() { Case::Upper } else { last.case };
                }
                _ => {
                    tokens.push(Self { spelling, start, end, case, gap, in_hashtag: word.hashtag })
                }
            }
            gap = Gap::Joined;
        }
    }

    /// Whether it is single letters between full stops, with one more full stop before `next`.
    fn is_initials(&self, next: usize) -> bool {
        self.end + 1 == next
            && next - self.start == 2 * self.spelling.len()
            && self.case != Case::Digits
    }
}

/// Removes what came before the `@` of a mail address, and returns the gap that it leaves.
#[cold]
fn remove_address(tokens: &mut Vec<Token>) -> Gap {
    while let Some(part) = tokens.pop_if(|part| part.case != Case::Lone) {
        if tokens.last().is_none_or(|before| before.end + 1 < part.start || part.gap == Gap::Space)
        {
            return part.gap;
        }
    }
    Gap::Space
}

/// Adds a word's parts, which begin at each change of case or script. Returns the gap after them.
fn read_parts(
    text: &str,
    word: Range<usize>,
    mut gap: Gap,
    in_hashtag: bool,
    tokens: &mut Vec<Token>,
) -> Gap {
    let mut start = word.start;
    while let Some(letter) = text[start..word.end].chars().next() {
        if let Class::Gap | Class::Ignored = Letter::of(letter).class() {
            let end = start + letter.len_utf8();
            (gap, start) = (gap.max(Gap::of(&text[start..end])), end);
            continue;
        }
        let (spelling, len, case) = first_part(&text[start..word.end]);
        tokens.push(Token { spelling, start, end: start + len, case, gap, in_hashtag });
        (start, gap) = (start + len, Gap::Joined);
    }
    gap
}

/// The spelling, bytes and case of the part that `word` begins with.
fn first_part(word: &str) -> (Spelling, usize, Case) {
    let (mut spelling, mut len, mut capitals) = (Spelling::default(), 0, 0);
    let (mut first, mut last) = (Class::Gap, Class::Gap);
    for letter in word.chars() {
        let (class, end) = (Letter::of(letter).class(), len + letter.len_utf8());
        let goes_on = match (last, class) {
            (Class::Gap, _) | (_, Class::Ignored) => true,
            (Class::Lower | Class::Upper | Class::Digit, Class::Lower)
            | (Class::Caseless, Class::Caseless)
            | (Class::Digit, Class::Digit) => true,
            // A Thai vowel sign or a kana's voicing mark.
            (Class::Lone, Class::Caseless) => is_combining_mark(letter),
            // "NYCMarathon" parts before the M.
            (Class::Upper, Class::Upper) => {
                capitals < 2 || !word[end..].starts_with(char::is_lowercase)
            }
            (Class::Digit, Class::Upper) => word.get(len..len + 2).is_some_and(is_ordinal_ending),
            _ => false,
        };
        if !goes_on {
            break;
        }
        spelling.push(letter);
        first = if len == 0 { class } else { first };
        last = if class == Class::Ignored || last == Class::Lone { last } else { class };
        (len, capitals) = (end, capitals + usize::from(class == Class::Upper));
    }
    let case = match first {
        Class::Upper if capitals > 1 && last == Class::Upper => Case::Upper,
        Class::Upper => Case::Capitalised,
        Class::Digit => Case::Digits,
        Class::Caseless => Case::Caseless,
        Class::Lone => Case::Lone,
        _ => Case::Lower,
    };
    (spelling, len, case)
}

pub(super) fn is_ordinal_ending(ending: &str) -> bool {
    ["st", "nd", "rd", "th"].iter().any(|known| known.eq_ignore_ascii_case(ending))
}

impl Case {
    #[inline(always)]
    fn of(shape: WordShape) -> Self {
        match shape {
            WordShape::Capitalised => Self::Capitalised,
            WordShape::Upper => Self::Upper,
            _ => Self::Lower,
        }
    }
}

impl Gap {
    fn of(marks: &str) -> Self {
        let of_written = |written: char| match Letter::of(written) {
            letter if letter.class() == Class::Gap => Self::of_mark(letter.mark()),
            _ => Self::Joined,
        };
        let combine = |gap: Self, next: Self| match (gap.min(next), gap.max(next)) {
            (Self::Hyphen, Self::Space) => Self::Dash,
            (_, later) => later,
        };
        unescaped(marks).map(of_written).fold(Self::Joined, combine)
    }

    /// `mark` is folded.
    #[inline(always)]
    fn of_mark(mark: char) -> Self {
        match mark {
            '_' => Self::Joined,
            '\n' | '!' | '?' | '。' | '؟' => Self::Start,
            '-' | '‐' | '·' | '・' | '־' => Self::Hyphen,
            '–' | '—' | '&' => Self::Dash,
            '/' => Self::Slash,
            '"' | '“' | '”' | '«' | '»' | '„' | '״' => Self::Quote,
            '(' | '[' => Self::OpeningBracket,
            ',' | '،' | '、' => Self::Comma,
            '.' => Self::Stop,
            ':' => Self::Colon,
            mark if is_apostrophe(mark) => Self::Apostrophe,
            mark if mark == '#' || mark.is_whitespace() => Self::Space,
            _ => Self::Break,
        }
    }
}
