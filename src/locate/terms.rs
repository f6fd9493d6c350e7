//! A post's terms as keys. They are worked out once, for all the tables that a query consults.

use fearless_simd::{Level, Simd, dispatch};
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
    /// The key of each hashtag's prefix.
    pub tags: SmallVec<[u64; 32]>,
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

impl<'a> Terms<'a> {
    /// Has none, until it has [read](Self::read) a text.
    #[inline(always)]
    pub fn new(rules: Rules, text: &'a str) -> Self {
        let (words, tags, keys, batch_lens) =
            (SmallVec::new(), SmallVec::new(), SmallVec::new(), SmallVec::new());
        Self { text, rules, words, tags, keys, batch_lens }
    }

    /// Lends the terms of `text`, which are too large to return cheaply.
    #[inline(always)]
    pub fn with<R>(rules: Rules, text: &'a str, work: impl FnOnce(&Terms<'_>) -> R) -> R {
        let mut terms = Self::new(rules, text);
        terms.read(text);
        work(&terms)
    }

    /// The keys of all the terms, in order, a batch at a time.
    #[inline(always)]
    pub fn batches(&self) -> impl Iterator<Item = &[u64]> {
        let mut rest = &self.keys[..];
        self.batch_lens.iter().filter_map(move |&len| rest.split_off(..usize::from(len)))
    }

    /// Replaces the terms with those of `text`.
    #[inline(never)]
    pub fn read(&mut self, text: &'a str) {
        self.text = text;
        self.words.clear();
        self.tags.clear();
        self.keys.clear();
        self.batch_lens.clear();
        dispatch!(Level::new(), simd => self.add_words(simd));
    }

    /// Keys are gathered in plain arrays, where a word's are written with no branch on which it has.
    #[inline(always)]
    fn add_words<S: Simd>(&mut self, simd: S) {
        let (mut batch, mut words) = ([0; 128], [0; 64]);
        let (mut len, mut word_count, mut previous) = (0, 0, None);
        split(
            simd,
            self.rules,
            self.text,
            #[inline(always)]
            |word| {
                let keys = keys(word, previous);
                for (key, exists) in keys {
                    batch[len % 128] = key;
                    len += usize::from(exists);
                }
                (words[word_count % 64], previous) = (keys[0].0, Some(keys[0].0));
                word_count += 1;
                if word.hashtag {
                    self.add_tag(keys[2].0);
                }
                if len >= BATCH_KEYS {
                    self.add_batch(&batch[..len], &words[..word_count]);
                    (len, word_count) = (0, 0);
                }
            },
        );
        self.add_batch(&batch[..len], &words[..word_count]);
    }

    #[inline(never)]
    fn add_tag(&mut self, key: u64) {
        self.tags.push(key);
    }

    #[inline(never)]
    fn add_batch(&mut self, keys: &[u64], words: &[u64]) {
        self.keys.extend_from_slice(keys);
        self.words.extend_from_slice(words);
        self.batch_lens.push(keys.len() as u8);
    }
}
