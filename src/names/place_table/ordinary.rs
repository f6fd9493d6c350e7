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
        let lower = tokens.iter().map(|token| self.of_word(token.written).lower).min();
        Commonness { lower: lower.unwrap_or_default(), capital: 0 }
    }

    pub fn of_word(self, word: Spelling) -> Commonness {
        let (words, key) = (self.0.as_chunks().0, short_key(word));
        let at = words.partition_point(|&bytes| u32::from_le_bytes(bytes) >> 6 < key);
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
