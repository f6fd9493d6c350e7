//! The paper's preprocessing, done once for a set of posts, whatever grids are then laid over them.

use std::{cmp::Reverse, ops::Range};

use hashbrown::HashMap;

use crate::{
    BigramOptions, Grid, Result, Settings,
    format::PerfectHashBuild,
    locate::{
        paper::bigram::{options::is_mention, tables::MISC},
        train::CleanCorpus,
    },
    text::{hash, pair_key},
};

/// The paper drops 200 words, and says that this is about 1% of its vocabulary.
const PAPER_STOPWORDS: usize = 200;
const WORDS_PER_STOPWORD: usize = 100;

/// Preprocessed posts, with the words and pairs that a model of them knows.
pub(crate) struct Text<'a> {
    pub(super) posts: &'a CleanCorpus,
    pub(super) options: BigramOptions,
    pub(super) words: Keys,
    pub(super) pairs: Keys,
    /// The slot of each distinct pair, by its number. One that too few authors used has none.
    pub(super) pair_slots: Vec<Option<u32>>,
    /// The number of words that the models predict, `<misc>` among them.
    pub(super) vocabulary_size: usize,
    pub(super) stopwords: usize,
    /// The text of the word in each slot. It is empty for a stopword and for `<misc>`.
    pub(super) spellings: Vec<&'a str>,
    /// Each post that is learned from, and its place in `steps`.
    pub(super) runs: Vec<(usize, Range<usize>)>,
    steps: Vec<Step>,
}

/// One kept word of a post.
#[derive(Clone, Copy)]
pub(super) struct Step {
    /// Its slot.
    pub word: u32,
    /// The number of the pair that ends with it, or [`Self::NO_PAIR`] for a post's first word.
    pub pair: u32,
}

impl Step {
    pub const NO_PAIR: u32 = u32::MAX;
}

/// A set of keys, each with a slot.
pub(super) struct Keys {
    pub hash: PerfectHashBuild,
    pub in_slot: Vec<u64>,
    pub len: usize,
}

impl Keys {
    fn new(keys: &[u64]) -> Result<Self> {
        let hash = PerfectHashBuild::new(keys.iter().copied())?;
        let mut in_slot = vec![0; hash.slots];
        keys.iter().for_each(|&key| in_slot[hash.view().slot(key)] = key);
        Ok(Self { hash, in_slot, len: keys.len() })
    }

    pub fn slot(&self, key: u64) -> Option<u32> {
        let slot = self.hash.view().slot(key);
        (self.in_slot[slot] == key).then_some(slot as u32)
    }
}

/// Counts uses that come in order of author.
#[derive(Clone, Copy, Default)]
pub(super) struct Usage {
    pub uses: u32,
    pub authors: u32,
    last_author: u32,
}

impl Usage {
    pub fn add(&mut self, author: u32) {
        self.authors += u32::from(self.uses == 0 || author != self.last_author);
        (self.uses, self.last_author) = (self.uses + 1, author);
    }
}

impl<'a> Text<'a> {
    /// `chosen` are the posts to learn from, in order.
    pub fn new(
        posts: &'a CleanCorpus,
        chosen: &[usize],
        options: &BigramOptions,
        settings: &Settings,
    ) -> Result<Self> {
        let vocabulary = posts.vocabulary();
        let keeps: Vec<[bool; 2]> = (0..vocabulary.len())
            .map(|word| {
                [false, true]
                    .map(|hashtag| options.keeps(vocabulary.text(word).as_bytes(), hashtag))
            })
            .collect();
        let words_of = |post: usize| {
            let kept = posts
                .tokens(post)
                .iter()
                .filter(|token| keeps[token.word()][usize::from(token.is_hashtag())]);
            kept.map(|token| token.word())
        };
        let mut usage = vec![Usage::default(); vocabulary.len()];
        for &post in chosen {
            words_of(post).for_each(|word| usage[word].add(posts.author(post)));
        }

        let mut common: Vec<usize> =
            (0..vocabulary.len()).filter(|&word| usage[word].uses > 0).collect();
        let stopwords =
            options.stopwords.unwrap_or(PAPER_STOPWORDS.min(common.len() / WORDS_PER_STOPWORD));
        common.retain(|&word| {
            let Usage { uses, authors, .. } = usage[word];
            (uses > 1 || !options.misc)
                && settings.keeps(
                    is_mention(vocabulary.text(word).as_bytes()),
                    posts.people(authors as usize),
                )
        });
        common.sort_unstable_by_key(|&word| (Reverse(usage[word].uses), vocabulary.key(word)));
        let stopwords = stopwords.min(common.len());

        let misc = options.misc.then(|| hash(MISC.as_bytes()));
        let keys: Vec<u64> = common.iter().map(|&word| vocabulary.key(word)).chain(misc).collect();
        let words = Keys::new(&keys)?;
        let mut slots = vec![misc.and_then(|key| words.slot(key)); vocabulary.len()];
        let mut spellings = vec![""; words.in_slot.len()];
        for (rank, (&word, &key)) in common.iter().zip(&keys).enumerate() {
            slots[word] = words.slot(key).filter(|_| rank >= stopwords);
            if let Some(slot) = slots[word] {
                spellings[slot as usize] = vocabulary.text(word);
            }
        }

        let (mut steps, mut runs) = (Vec::new(), Vec::with_capacity(chosen.len()));
        for &post in chosen {
            let start = steps.len();
            steps.extend(
                words_of(post)
                    .filter_map(|word| Some(Step { word: slots[word]?, pair: Step::NO_PAIR })),
            );
            runs.push((post, start..steps.len()));
        }
        let (vocabulary_size, pairs) = (keys.len() - stopwords, Keys::new(&[])?);
        Self {
            posts,
            options: *options,
            words,
            pairs,
            pair_slots: Vec::new(),
            vocabulary_size,
            stopwords,
            spellings,
            runs,
            steps,
        }
        .with_pairs(settings)
    }

    /// Numbers the pairs of words, and gives a slot to each that enough authors used.
    fn with_pairs(mut self, settings: &Settings) -> Result<Self> {
        let (mut numbers, mut pairs) = (HashMap::new(), Vec::new());
        for (post, run) in &self.runs {
            for at in run.clone().skip(1) {
                let slots = [at - 1, at].map(|at| self.steps[at].word as usize);
                let key = pair_key(self.words.in_slot[slots[0]], self.words.in_slot[slots[1]]);
                let number = *numbers.entry(key).or_insert_with(|| {
                    let has_mention = self.options.keep_mentions
                        && slots.iter().any(|&slot| is_mention(self.spellings[slot].as_bytes()));
                    pairs.push((key, has_mention, Usage::default()));
                    pairs.len() as u32 - 1
                });
                pairs[number as usize].2.add(self.posts.author(*post));
                self.steps[at].pair = number;
            }
        }
        drop(numbers);
        let kept = pairs.iter().filter(|(_, has_mention, usage)| {
            settings.keeps(*has_mention, self.posts.people(usage.authors as usize))
        });
        self.pairs = Keys::new(&kept.map(|&(key, ..)| key).collect::<Vec<_>>())?;
        self.pair_slots = pairs.iter().map(|&(key, ..)| self.pairs.slot(key)).collect();
        Ok(self)
    }

    /// Each cell's posts, as their authors and steps, in order of author.
    pub(super) fn by_cell(&self, grid: Grid) -> Vec<Vec<(u32, &[Step])>> {
        let mut cells = vec![Vec::new(); grid.len()];
        for (post, run) in &self.runs {
            let cell = grid.nearest(self.posts.location(*post));
            cells[cell].push((self.posts.author(*post), &self.steps[run.clone()]));
        }
        cells
    }
}
