//! How common a name is as an ordinary word, or as anything else with a capital.

use super::{Case, Spelling, Token};

/// From 0, for a word that is not listed, to 7 for the commonest. Each step is about threefold.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Commonness {
    /// In lower case, or in a script without capitals.
    pub lower: u8,
    /// With a capital. A village called Johnson is seldom what is meant.
    pub capital: u8,
}

/// Sorted 32-bit numbers: the top 26 bits of a word's key, then its two levels.
#[derive(Clone, Copy, Default)]
pub(crate) struct OrdinaryWords<'a>(pub &'a [u8]);

impl OrdinaryWords<'_> {
    #[cfg(feature = "maintenance")]
    pub fn build<'w>(words: impl Iterator<Item = (&'w str, Commonness)>) -> Vec<u8> {
        let mut levels = std::collections::BTreeMap::<u32, Commonness>::new();
        for (word, new) in words {
            let old = levels.entry(short_key(Spelling::of(word))).or_default();
            *old = Commonness {
                lower: old.lower.max(new.lower),
                capital: old.capital.max(new.capital),
            };
        }
        let pack = |(key, level): (u32, Commonness)| {
            key << 6 | u32::from(level.lower << 3 | level.capital)
        };
        levels.into_iter().map(pack).flat_map(u32::to_le_bytes).collect()
    }

    /// A name of several words is as ordinary as its rarest word.
    pub fn of_name(self, tokens: &[Token], whole: Spelling) -> Commonness {
        if tokens.len() == 1 || tokens.iter().all(|token| token.case == Case::Lone) {
            return self.of_word(whole);
        }
        let rarer = |least: u8, token: &Token| {
            if least == 0 { 0 } else { least.min(self.of_word(token.written).lower) }
        };
        Commonness { lower: tokens.iter().fold(7, rarer), capital: 0 }
    }

    pub fn of_word(self, word: Spelling) -> Commonness {
        let (words, key) = (self.0.as_chunks().0, short_key(word));
        // Keys are spread evenly, so each guess at the place is off by the square root of the last.
        let key_at = |at: usize| {
            words.get(at).map_or(i64::MAX >> 32, |&bytes| i64::from(u32::from_le_bytes(bytes) >> 6))
        };
        let step = |at: usize, from: i64| {
            (at as i64 + (((i64::from(key) - from) * words.len() as i64) >> 26))
                .clamp(0, words.len() as i64) as usize
        };
        let mut at = step(0, 0);
        for _ in 0..2 {
            at = step(at, key_at(at.min(words.len().saturating_sub(1))));
        }
        while at > 0 && key_at(at - 1) >= key.into() {
            at -= 1;
        }
        while key_at(at) < key.into() {
            at += 1;
        }
        match words.get(at).map(|&bytes| u32::from_le_bytes(bytes)) {
            Some(found) if found >> 6 == key => {
                Commonness { lower: (found >> 3) as u8 & 7, capital: found as u8 & 7 }
            }
            _ => Commonness::default(),
        }
    }
}

fn short_key(word: Spelling) -> u32 {
    (word.key() >> 38) as u32
}
