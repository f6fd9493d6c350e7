//! Whether a text is in English, where a place's name takes no ending and is seldom a foreign one.

use std::sync::LazyLock;

use crate::names::{Spelling, Token};

/// Common in English, and in few other languages.
const WORDS: &str =
    "the and of with that this from you she his has have were it who they been their";

pub(super) fn is_english(tokens: &[Token]) -> bool {
    // Each word's key, in the first free slot from the one that its first byte gives.
    static KEYS: LazyLock<[u64; 257]> = LazyLock::new(|| {
        let mut keys = [0; _];
        for key in WORDS.split(' ').map(|word| Spelling::of(word).key()) {
            let slot = (key >> 56) as usize;
            keys[slot + usize::from(keys[slot] != 0)] = key;
        }
        keys
    });
    let keys = &*KEYS;
    tokens
        .iter()
        .map(|token| token.spelling.key())
        .any(|key| keys[(key >> 56) as usize..][..2].contains(&key))
}
