//! The domain filter, which tells whether a text is like the training posts, by how many of their
//! authors used its words. A text in another language fails it.
//!
//! Each word has a level from 0, for a word that the table lacks, to 15, for one that every author
//! used. A text of n distinct words scores (the sum of their levels − n × the usual level) / √n. With a
//! usual level of 9, four words at 12, 10, 8 and 0 score −3, and four unknown ones −18.

use serde::{Deserialize, Serialize};

use crate::{places::PlaceCandidate, text::Words};

pub(crate) const TOP_LEVEL: u16 = 15;
const LEVEL_BITS: u32 = 4;

/// `B` is the table's bytes, or says where they are in the file.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub(crate) struct DomainFilter<B> {
    /// A `u16` for each slot: the low 12 bits of a word's key, and under them its level. Without
    /// slots, every text passes.
    pub slots: B,
    pub usual_level: f32,
    /// A text that scores below this is from elsewhere.
    pub cut: f32,
}

impl<B> DomainFilter<B> {
    #[inline(always)]
    pub fn map<'a, C>(&'a self, convert: impl FnOnce(&'a B) -> C) -> DomainFilter<C> {
        DomainFilter { slots: convert(&self.slots), usual_level: self.usual_level, cut: self.cut }
    }
}

impl DomainFilter<&[u8]> {
    #[inline]
    pub fn rejects(&self, words: &[u64]) -> bool {
        !self.slots.is_empty()
            && score(words, self.usual_level, |_, key| self.level(key)) < self.cut
    }

    #[inline(always)]
    pub fn level(&self, key: u64) -> u16 {
        let slots = self.slots.as_chunks().0;
        let entry = slots.get(slot(key, slots.len())).map_or(0, |&bytes| u16::from_le_bytes(bytes));
        let level = entry ^ self::entry(key, 0);
        std::hint::select_unpredictable(level <= TOP_LEVEL, level, 0)
    }
}

#[inline(always)]
pub(crate) fn slot(key: u64, slots: usize) -> usize {
    ((u64::from((key >> 16) as u32) * slots as u64) >> 32) as usize
}

#[inline(always)]
pub(crate) fn entry(key: u64, level: u16) -> u16 {
    (key as u16) << LEVEL_BITS | level
}

/// The text's in-domain score. `level` takes a word's index and its key.
#[inline(always)]
pub(crate) fn score(words: &[u64], usual_level: f32, level: impl Fn(usize, u64) -> u16) -> f32 {
    // Words fall into 64 classes, and only the first of each counts. So a repeated word counts once,
    // and a long text is not held to a stricter standard than the posts that set the cut.
    let (mut classes, mut sum) = (0u64, 0);
    for (at, &key) in words.iter().enumerate() {
        let class = 1 << (key >> 58);
        sum += level(at, key) * u16::from(classes & class == 0);
        classes |= class;
    }
    let count = classes.count_ones().max(1) as f32;
    (f32::from(sum) - count * usual_level) / count.sqrt()
}

/// The level of the rarest of the `words` that a name spans.
pub(crate) fn least_level(words: &Words, name: &PlaceCandidate, level: impl Fn(u64) -> u16) -> u16 {
    words.overlapping(name.span.clone()).map(|word| level(word.key())).min().unwrap_or(0)
}
