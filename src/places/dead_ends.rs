//! Remembers the words in which no name was found, even without an ending or inside a hashtag.
//!
//! That search costs ten times a plain look-up, and most texts repeat the same few thousand words. Its
//! result depends only on the word and the model, so remembering it changes no answer.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

/// Few enough to stay in a processor's cache beside the model.
const SLOTS: usize = 8192;

/// The hashes of recent words. All of a model's threads share it.
pub(crate) struct DeadEnds(Box<[AtomicU64]>);

impl Default for DeadEnds {
    fn default() -> Self {
        Self((0..SLOTS).map(|_| AtomicU64::new(0)).collect())
    }
}

impl DeadEnds {
    #[inline]
    pub fn has(&self, key: u64) -> bool {
        self.0[key as usize % SLOTS].load(Relaxed) == key
    }

    #[inline]
    pub fn add(&self, key: u64) {
        self.0[key as usize % SLOTS].store(key, Relaxed);
    }
}
