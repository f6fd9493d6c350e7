//! The paper's preprocessing, done once for a set of posts, whatever grids are then laid over them.

use std::{cmp::Reverse, ops::Range};

use hashbrown::HashMap;

use crate::{
    BigramOptions, Grid, Result, Settings,
    format::PerfectHashBuild,
    locate::{
        paper::bigram::{options::is_mention, tables::MISC},
        settings::MIN_PEOPLE,
        train::CleanCorpus,
    },
    sort::SortCompact,
    text::{hash, pair_key},
};

/// The paper drops 200 words, and says that this is about 1% of its vocabulary.
const PAPER_STOPWORDS: usize = 200;
const WORDS_PER_STOPWORD: usize = 100;
const TERMS_PER_CELL: usize = 5;

/// Preprocessed posts, with the words and pairs that a model of them knows.
pub(crate) struct PreparedPosts<'a> {
    pub(super) posts: &'a CleanCorpus,
    pub(super) options: BigramOptions,
    pub(super) words: SlottedKeys,
    pub(super) pairs: SlottedKeys,
    /// The slot of each distinct pair, by its number. One that too few authors used has none.
    pub(super) pair_slots: Vec<Option<u32>>,
    /// The number of words that the models predict, `<misc>` among them.
    pub(super) vocabulary_size: usize,
    pub(super) stopwords: usize,
    /// The text of the word in each slot. It is empty for a stopword and for `<misc>`.
    spellings: Vec<&'a str>,
    /// Each post that is learned from, and its place in `word_uses`.
    pub(super) runs: Vec<(usize, Range<usize>)>,
    word_uses: Vec<WordUse>,
}

/// One kept word of a post.
#[derive(Clone, Copy)]
pub(super) struct WordUse {
    /// Its slot.
    pub word: u32,
    /// The number of the pair that ends with it, or [`NO_PAIR`] for a post's first word.
    pub pair: u32,
}

const NO_PAIR: u32 = u32::MAX;

/// A set of keys, each with a slot.
pub(super) struct SlottedKeys {
    pub hash: PerfectHashBuild,
    pub in_slot: Vec<u64>,
    pub len: usize,
}

impl SlottedKeys {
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
struct UseCount {
    pub uses: u32,
    pub authors: u32,
    last_author: u32,
}

impl UseCount {
    pub fn add(&mut self, author: u32) {
        self.authors += u32::from(self.uses == 0 || author != self.last_author);
        (self.uses, self.last_author) = (self.uses + 1, author);
    }
}

impl<'a> PreparedPosts<'a> {
    /// `chosen` are the posts to learn from, in order.
    pub fn new(
        posts: &'a CleanCorpus,
        chosen: &[usize],
        options: &BigramOptions,
        settings: &Settings,
    ) -> Result<Self> {
        let vocabulary = posts.vocabulary();
        let keeps = |word, is_hashtag| options.keeps(vocabulary.text(word).as_bytes(), is_hashtag);
        let keeps: Vec<_> =
            (0..vocabulary.len()).map(|it| [keeps(it, false), keeps(it, true)]).collect();
        let words_of = |post: usize| {
            let tokens = posts.tokens(post).iter();
            let kept = tokens.filter(|token| keeps[token.word()][usize::from(token.is_hashtag())]);
            kept.map(|token| token.word())
        };
        let mut usage = vec![UseCount::default(); vocabulary.len()];
        for &post in chosen {
            words_of(post).for_each(|word| usage[word].add(posts.author(post)));
        }

        let mut common: Vec<usize> =
            (0..vocabulary.len()).filter(|&word| usage[word].uses > 0).collect();
        let stopwords =
            options.stopwords.unwrap_or(PAPER_STOPWORDS.min(common.len() / WORDS_PER_STOPWORD));
        common.retain(|&word| {
            let UseCount { uses, authors, .. } = usage[word];
            let is_mention = is_mention(vocabulary.text(word).as_bytes());
            (uses > 1 || !options.misc)
                && settings.keeps(is_mention, posts.people(authors as usize))
        });
        common.sort_compact_by_key(|&word| (Reverse(usage[word].uses), vocabulary.key(word)));
        let stopwords = stopwords.min(common.len());

        let misc = options.misc.then(|| hash(MISC.as_bytes()));
        let keys: Vec<u64> = common.iter().map(|&word| vocabulary.key(word)).chain(misc).collect();
        let words = SlottedKeys::new(&keys)?;
        let mut slots = vec![misc.and_then(|key| words.slot(key)); vocabulary.len()];
        let mut spellings = vec![""; words.in_slot.len()];
        for (rank, (&word, &key)) in common.iter().zip(&keys).enumerate() {
            slots[word] = words.slot(key).filter(|_| rank >= stopwords);
            if let Some(slot) = slots[word] {
                spellings[slot as usize] = vocabulary.text(word);
            }
        }

        let (mut word_uses, mut runs) = (Vec::new(), Vec::with_capacity(chosen.len()));
        for &post in chosen {
            let start = word_uses.len();
            let kept = words_of(post).filter_map(|word| slots[word]);
            word_uses.extend(kept.map(|word| WordUse { word, pair: NO_PAIR }));
            runs.push((post, start..word_uses.len()));
        }
        let (vocabulary_size, pairs) = (keys.len() - stopwords, SlottedKeys::new(&[])?);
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
            word_uses,
        }
        .with_pairs(settings)
    }

    /// Numbers the pairs of words, and gives a slot to each that enough authors used.
    fn with_pairs(mut self, settings: &Settings) -> Result<Self> {
        let (mut numbers, mut pairs) = (HashMap::new(), Vec::new());
        for (post, run) in &self.runs {
            for at in run.clone().skip(1) {
                let slots = [at - 1, at].map(|at| self.word_uses[at].word as usize);
                let key = pair_key(self.words.in_slot[slots[0]], self.words.in_slot[slots[1]]);
                let number = *numbers.entry(key).or_insert_with(|| {
                    let has_mention = self.options.keep_mentions
                        && slots.iter().any(|&slot| is_mention(self.spellings[slot].as_bytes()));
                    pairs.push((key, has_mention, UseCount::default()));
                    pairs.len() as u32 - 1
                });
                pairs[number as usize].2.add(self.posts.author(*post));
                self.word_uses[at].pair = number;
            }
        }
        drop(numbers);
        let kept = pairs.iter().filter(|(_, has_mention, usage)| {
            settings.keeps(*has_mention, self.posts.people(usage.authors as usize))
        });
        self.pairs = SlottedKeys::new(&kept.map(|&(key, ..)| key).collect::<Vec<_>>())?;
        self.pair_slots = pairs.iter().map(|&(key, ..)| self.pairs.slot(key)).collect();
        Ok(self)
    }

    /// Each cell's posts, as their authors and words, in order of author.
    pub(super) fn by_cell(&self, grid: Grid) -> Vec<Vec<(u32, &[WordUse])>> {
        let mut cells = vec![Vec::new(); grid.len()];
        for (post, run) in &self.runs {
            let cell = grid.nearest(self.posts.location(*post));
            cells[cell].push((self.posts.author(*post), &self.word_uses[run.clone()]));
        }
        cells
    }

    /// A line for each cell, with the words that add most to its divergence from the whole region.
    pub(super) fn local_terms(&self, grid: Grid) -> String {
        let (mut usage, mut everywhere) =
            (vec![UseCount::default(); self.spellings.len()], vec![0.0; self.spellings.len()]);
        let mut authors_by_cell = Vec::new();
        for posts in self.by_cell(grid) {
            let mut seen = Vec::new();
            for (author, word_uses) in posts {
                for slot in word_uses.iter().map(|word_use| word_use.word as usize) {
                    seen.extend((usage[slot].uses == 0).then_some(slot));
                    usage[slot].add(author);
                }
            }
            let authors = |slot: usize| (slot, f64::from(std::mem::take(&mut usage[slot]).authors));
            let authors: Vec<_> = seen.into_iter().map(authors).collect();
            authors.iter().for_each(|&(slot, authors)| everywhere[slot] += authors);
            authors_by_cell.push(authors);
        }

        let total: f64 = everywhere.iter().sum();
        let line = |words: &Vec<(usize, f64)>| {
            let share = words.iter().map(|(_, authors)| authors).sum::<f64>() / total;
            let mut ranked: Vec<(f64, &str)> = (words.iter())
                .filter(|&&(_, authors)| self.posts.people(authors as usize) >= MIN_PEOPLE)
                // Inferred authors who are all in one cell may be one person at home.
                .filter(|&&(slot, authors)| {
                    !self.posts.authors_inferred || everywhere[slot] > authors
                })
                .map(|&(slot, authors)| {
                    (authors * (authors / (share * everywhere[slot])).ln(), self.spellings[slot])
                })
                .filter(|&(score, word)| score > 0.0 && !word.is_empty())
                .collect();
            ranked.sort_compact_by(|a, b| b.0.total_cmp(&a.0));
            ranked.iter().take(TERMS_PER_CELL).map(|&(_, word)| word).collect::<Vec<_>>().join("\t")
                + "\n"
        };
        authors_by_cell.iter().map(line).collect()
    }
}
