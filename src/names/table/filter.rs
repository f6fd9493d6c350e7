//! A Bloom filter that tests a key with one read: all of a key's bits are in one 64-bit word.

/// Each has four bits set. Rotated, they give 16,384 patterns.
const PATTERNS: [u64; 256] = {
    let (mut patterns, mut index, mut state) = ([0u64; 256], 0, 1u64);
    while index < 256 {
        state = state.wrapping_mul(0x5851_f42d_4c95_7f2d).wrapping_add(1);
        patterns[index] |= 1 << (state >> 58);
        index += (patterns[index].count_ones() == 4) as usize;
    }
    patterns
};

/// One with no bytes holds every key.
#[derive(Clone, Copy)]
pub(super) struct BloomFilter<'a>(&'a [[u8; 8]]);

impl<'a> BloomFilter<'a> {
    #[inline(always)]
    pub fn new(bytes: &'a [u8]) -> Self {
        Self(bytes.as_chunks().0)
    }

    /// The keys must be well-mixed hashes. At 8 bits a key, 1 other key in 30 passes; at 32, 1 in 1,000.
    pub fn build(mut keys: Vec<u64>, bits_per_key: usize) -> Vec<u8> {
        keys.sort_unstable();
        keys.dedup();
        let mut words = vec![0u64; keys.len() * bits_per_key / 64 + 1];
        for key in keys {
            let (word, pattern) = locate(key, words.len());
            words[word] |= pattern;
        }
        words.into_iter().flat_map(u64::to_le_bytes).collect()
    }

    #[inline(always)]
    pub fn may_hold(self, key: u64) -> bool {
        let (word, pattern) = locate(key, self.0.len());
        self.0.get(word).map_or(u64::MAX, |&bytes| u64::from_le_bytes(bytes)) & pattern == pattern
    }
}

#[inline(always)]
fn locate(key: u64, words: usize) -> (usize, u64) {
    let word = ((key >> 32) * words as u64) >> 32;
    (word as usize, PATTERNS[(key >> 16) as usize % 256].rotate_left((key >> 24) as u32))
}
