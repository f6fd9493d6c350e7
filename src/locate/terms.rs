//! A post's terms as keys. They are worked out once, for all the tables that a query consults.

use std::fmt;

use serde::Serialize;

use super::adaptive::FoundTerms;
use crate::{
    reuse::{Reused, buffers},
    text::{Rules, Word, WordShape, Words, pair_key},
};

pub(crate) const KEYS_PER_WORD: usize = 3;
/// A table looks up a post's terms in batches. A batch ends with the word that brings it to this many
/// keys, so that it fits in 128 lanes beside the 24 best terms of earlier batches.
const BATCH_KEYS: usize = 101;

pub(crate) struct PostTerms<'a> {
    pub text: &'a str,
    pub rules: Rules,
    /// The best terms in one table, if they were looked up ahead of time.
    pub(super) found: FoundTerms,
    buffers: Reused<TermBuffers>,
}

#[derive(Default)]
struct TermBuffers {
    words: Words,
    word_keys: Vec<u64>,
    /// The keys of all the batches. It never shrinks, so stale keys may follow them.
    keys: Vec<u64>,
    batch_lens: Vec<u8>,
}

buffers!(TermBuffers, words);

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

impl<'a> PostTerms<'a> {
    /// Has none, until it has [read](Self::read) a text.
    #[inline]
    pub fn new(rules: Rules) -> Self {
        Self { text: "", rules, found: FoundTerms::default(), buffers: Reused::default() }
    }

    #[inline]
    pub fn of(rules: Rules, text: &'a str) -> Self {
        let mut terms = Self::new(rules);
        terms.read(text, true);
        terms
    }

    /// The words that the terms are made from. Place names are found in the same words.
    #[inline(always)]
    pub fn words(&self) -> &Words {
        &self.buffers.words
    }

    /// The key of each word, in order.
    #[inline(always)]
    pub fn word_keys(&self) -> &[u64] {
        &self.buffers.word_keys
    }

    /// The keys of all the terms, in order, a batch at a time.
    #[inline(always)]
    pub fn batches(&self) -> impl Iterator<Item = &[u64]> {
        let mut rest = &self.buffers.keys[..];
        self.buffers.batch_lens.iter().filter_map(move |&len| rest.split_off(..usize::from(len)))
    }

    /// Replaces the words with those of `text`, and the terms too if it `needs_keys`.
    #[inline(never)]
    pub fn read(&mut self, text: &'a str, needs_keys: bool) {
        (self.text, self.found.table) = (text, 0);
        let TermBuffers { words, word_keys, keys: all, batch_lens } = &mut *self.buffers;
        words.read(self.rules, text, false);
        word_keys.clear();
        batch_lens.clear();
        if !needs_keys {
            return;
        }
        all.resize(all.len().max(KEYS_PER_WORD * words.iter().len()), 0);
        let (mut start, mut end, mut previous) = (0, 0, None);
        for word in words.iter().filter(|word| word.shape != WordShape::Link) {
            let keys = keys(word, previous);
            // Each key is written, and kept only if it exists, which needs no branch.
            for (key, exists) in keys {
                all[end] = key;
                end += usize::from(exists);
            }
            previous = Some(keys[0].0);
            word_keys.push(keys[0].0);
            if end - start >= BATCH_KEYS {
                batch_lens.push((end - std::mem::replace(&mut start, end)) as u8);
            }
        }
        batch_lens.push((end - start) as u8);
    }
}

/// The kinds of term that a post is split into.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum TermKind {
    /// A word, hashtag, mention or emoji, or one character of a script without spaces.
    Word,
    /// Two words in a row.
    Pair,
    /// The first five characters of a longer word.
    Prefix,
}

impl fmt::Display for TermKind {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(match self {
            Self::Word => "word",
            Self::Pair => "pair",
            Self::Prefix => "prefix",
        })
    }
}

/// What a term adds to each cell's log-probability, up to a constant.
pub(crate) struct TermScores {
    pub text: String,
    pub kind: TermKind,
    pub scores: Vec<f64>,
}
