//! The words that names are made of.

use smallvec::SmallVec;

use super::{Role, Spelling};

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
        const ALL: &[Gap] =
            &[Joined, Apostrophe, Space, Comma, Stop, Break, Start, Hashtag, Mention];
        ALL.get(usize::from(code)).copied().unwrap_or(Break)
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
    /// Whether it is one of the commonest words of some language.
    pub is_common: bool,
}

impl Token {
    #[inline(always)]
    pub fn is_capitalised(&self) -> bool {
        matches!(self.case, Case::Capitalised | Case::Upper)
    }
}
