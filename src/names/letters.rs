//! What each character is to a place name.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use unicode_normalization::{UnicodeNormalization, char::is_combining_mark};

use crate::text::{Rules, fold, stands_alone};

/// Saved models hold names only as hashes, so these rules may never change.
const RULES: Rules = Rules::Second;

/// A folded character: up to three 16-bit units, then their number, a [`Class`] and flags. A Korean
/// syllable has a unit for each jamo, and ß has two.
#[derive(Clone, Copy)]
pub(super) struct Letter(u64);

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Class {
    /// Between words.
    Gap,
    Lower,
    Upper,
    Digit,
    /// A letter without case, or a vowel sign.
    Caseless,
    /// A word by itself, in a script without spaces.
    Lone,
    /// An accent or an invisible character.
    Ignored,
}

/// Starts as zeros, which cost neither file size nor start-up time.
static REMEMBERED: [AtomicU64; 0x2_0000] = [const { AtomicU64::new(0) }; 0x2_0000];

impl Letter {
    const KNOWN: u64 = 1 << 63;

    #[inline(always)]
    pub fn of(letter: char) -> Self {
        match REMEMBERED.get(letter as usize).map_or(0, |entry| entry.load(Relaxed)) {
            0 => Self::work_out(letter),
            entry => Self(entry),
        }
    }

    #[cold]
    fn work_out(letter: char) -> Self {
        let (mut units, mut len, mut gap) = (0, 0, None);
        let mut last = letter;
        for folded in
            fold(RULES, letter.encode_utf8(&mut [0; 4])).nfd().filter(|&folded| !is_accent(folded))
        {
            last = folded;
            if is_apostrophe(folded) || !(folded.is_alphanumeric() || is_combining_mark(folded)) {
                gap = Some(folded);
                continue;
            }
            for plain in plain(folded, &mut [0; 4]).chars().take(3 - len) {
                units |= u64::from(plain as u16 ^ (plain as u32 >> 16) as u16) << (16 * len);
                len += 1;
            }
        }
        let class = match gap {
            Some(gap) if len == 0 => {
                units = u64::from(gap as u16) * u64::from(gap < '\u{10000}');
                Class::Gap
            }
            _ if len == 0 => Class::Ignored,
            _ if stands_alone(letter) || stands_alone(last) => Class::Lone,
            _ if last.is_numeric() => Class::Digit,
            _ if letter.is_uppercase() => Class::Upper,
            // Georgian has capitals in Unicode, but does not begin names with them.
            _ if letter.is_lowercase() && !('\u{10d0}'..='\u{10ff}').contains(&letter) => {
                Class::Lower
            }
            _ => Class::Caseless,
        };
        let entry = units | (len as u64) << 48 | (class as u64) << 56 | Self::KNOWN;
        if let Some(remembered) = REMEMBERED.get(letter as usize) {
            remembered.store(entry, Relaxed);
        }
        Self(entry)
    }

    #[inline(always)]
    pub fn class(self) -> Class {
        use Class::*;
        const ALL: &[Class; 8] = &[Gap, Lower, Upper, Digit, Caseless, Lone, Ignored, Ignored];
        ALL[(self.0 >> 56) as usize & 7]
    }

    /// The mark that a character of [`Class::Gap`] folds to, or NUL for an emoji.
    #[inline(always)]
    pub fn mark(self) -> char {
        char::from_u32((self.0 as u16).into()).unwrap_or_default()
    }

    #[inline(always)]
    pub fn units(self) -> impl Iterator<Item = u16> {
        (0..(self.0 >> 48) & 3).map(move |index| (self.0 >> (16 * index)) as u16)
    }
}

/// Unicode classes some of these as letters.
pub(super) fn is_apostrophe(letter: char) -> bool {
    matches!(letter, '\'' | '’' | '‘' | '`' | 'ʼ' | 'ʻ' | 'ʿ' | 'ʾ')
}

/// The marks that people leave out as often as not: accents, and Hebrew and Arabic vowels.
fn is_accent(letter: char) -> bool {
    matches!(letter, '\u{300}'..='\u{36f}' | '\u{640}')
        || (('\u{591}'..='\u{6ff}').contains(&letter) && is_combining_mark(letter))
}

/// How a letter is typed on a keyboard that lacks it.
fn plain(letter: char, buffer: &mut [u8; 4]) -> &str {
    match letter {
        'æ' => "ae",
        'œ' => "oe",
        'ø' => "o",
        'đ' | 'ð' => "d",
        'ħ' => "h",
        'ł' => "l",
        'þ' => "th",
        'ة' => "ه",
        'ى' | 'ی' => "ي",
        'ک' => "ك",
        _ => letter.encode_utf8(buffer),
    }
}
