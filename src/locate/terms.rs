//! A post's terms as keys. They are worked out once, for all the tables that a query consults.

use fearless_simd::{Level, dispatch};
use smallvec::SmallVec;

use crate::text::{Rules, Word, pair_key, split};

pub(crate) const KEYS_PER_WORD: usize = 3;
/// A batch ends with the word that brings it to this many keys, which leaves a table room to compare
/// it with the 24 best terms so far in 128 lanes.
const BATCH_KEYS: usize = 101;
/// A text of 600 bytes has at most this many words, and twice as many keys, so it needs no allocation.
const INLINE_WORDS: usize = 304;

pub(crate) struct Terms<'a> {
    pub text: &'a str,
    pub rules: Rules,
    /// The key of each word, in order.
    pub words: SmallVec<[u64; INLINE_WORDS]>,
    keys: SmallVec<[u64; 2 * INLINE_WORDS]>,
    batch_lens: SmallVec<[u8; 16]>,
}

/// The keys of a word's terms, and whether it has each: the word, the pair that it ends, and its prefix.
#[inline(always)]
pub(crate) fn keys(word: Word<'_>, previous: Option<u64>) -> [(u64, bool); KEYS_PER_WORD] {
    let key = word.key();
    [
        (key, true),
        (pair_key(previous.unwrap_or_default(), key), previous.is_some()),
        word.prefix_key(),
    ]
}

impl Terms<'_> {
    /// Lends the terms of `text`, which are too large to return cheaply.
    #[inline(always)]
    pub fn with<R>(rules: Rules, text: &str, work: impl FnOnce(&Terms<'_>) -> R) -> R {
        let (words, keys, batch_lens) = (SmallVec::new(), SmallVec::new(), SmallVec::new());
        let mut terms = Terms { text, rules, words, keys, batch_lens };
        terms.read();
        work(&terms)
    }

    /// The keys of all the terms, in order, a batch at a time.
    #[inline(always)]
    pub fn batches(&self) -> impl Iterator<Item = &[u64]> {
        let mut rest = &self.keys[..];
        self.batch_lens.iter().filter_map(move |&len| rest.split_off(..usize::from(len)))
    }

    /// Keys are gathered in plain arrays, where a word's are written with no branch on which it has.
    #[inline(never)]
    fn read(&mut self) {
        let (mut batch, mut words) = ([0; 128], [0; 64]);
        let (mut len, mut word_count, mut previous) = (0, 0, None);
        dispatch!(Level::new(), simd => split(simd, self.rules, self.text, #[inline(always)] |word| {
            let keys = keys(word, previous);
            for (key, exists) in keys {
                batch[len % 128] = key;
                len += usize::from(exists);
            }
            (words[word_count % 64], previous) = (keys[0].0, Some(keys[0].0));
            word_count += 1;
            if len >= BATCH_KEYS {
                self.add_batch(&batch[..len], &words[..word_count]);
                (len, word_count) = (0, 0);
            }
        }));
        self.add_batch(&batch[..len], &words[..word_count]);
    }

    #[inline(never)]
    fn add_batch(&mut self, keys: &[u64], words: &[u64]) {
        self.keys.extend_from_slice(keys);
        self.words.extend_from_slice(words);
        self.batch_lens.push(keys.len() as u8);
    }
}
