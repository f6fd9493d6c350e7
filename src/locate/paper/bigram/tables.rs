//! The language models of all cells, in the form that the file stores and queries read.
//!
//! Both of the paper's models can be written as back-off models, so that in each cell
//!
//! log P(w | v) = floor + lift(w) + backoff(v) + bonus(v, w)
//!
//! where each of the last three is 0 unless the cell has seen that word or pair.
//!
//! The file has seven tables of little-endian numbers. The first has the cells, row by row from the
//! north-west. KeptWords and then pairs have three each: the pilots of the perfect hash that takes a key
//! to a [`Slot`], the slots, and the entries ([`WordEntry`] or [`PairEntry`]). None holds text.

use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use crate::{
    format::PerfectHash,
    text::{hash, pair_key},
};

/// Stands for every rare or unknown word, under the key of this text. No text splits into it.
pub(super) const MISC: &str = "<misc>";

/// A post of up to this many kept words is located without allocating.
const INLINE_WORDS: usize = 96;
/// A cell that is this many nats behind the best gets probability 0, where a subnormal number would
/// slow every sum that it enters.
const NEGLIGIBLE_NATS: f64 = 600.0;

/// A key's low 32 bits, and the number of entries in this and all earlier slots: two `u32`.
pub(super) type Slot = [u8; 8];
/// A cell as `u16`, then the word's back-off and lift there as `f32`.
pub(super) type WordEntry = [u8; 10];
/// A cell as `u16`, then the pair's bonus there as `f32`.
pub(super) type PairEntry = [u8; 6];

/// Finds a key's entries. `B` holds or locates bytes.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub(super) struct HashIndex<B> {
    pub pilots: B,
    pub slots: B,
    pub entries: B,
}

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub(super) struct BigramTables<B> {
    /// For each cell, the log of its prior and its floor, as `f32`.
    pub cells: B,
    /// A stopword has a slot and no entries.
    pub words: HashIndex<B>,
    pub pairs: HashIndex<B>,
}

impl<B> BigramTables<B> {
    #[inline(always)]
    pub fn map<'a, C>(&'a self, each: impl Fn(&'a B) -> C) -> BigramTables<C> {
        let index = |index: &'a HashIndex<B>| HashIndex {
            pilots: each(&index.pilots),
            slots: each(&index.slots),
            entries: each(&index.entries),
        };
        BigramTables {
            cells: each(&self.cells),
            words: index(&self.words),
            pairs: index(&self.pairs),
        }
    }
}

impl<'a> HashIndex<&'a [u8]> {
    /// Safe on any bytes: a slot that points outside the entries is not found.
    #[inline(always)]
    pub fn find<const N: usize>(&self, key: u64) -> Option<&'a [[u8; N]]> {
        let slots: &[Slot] = self.slots.as_chunks().0;
        let read = |slot: &Slot| u64::from_le_bytes(*slot);
        let at = PerfectHash::new(self.pilots, slots.len()).slot(key);
        let slot = slots.get(at).map(read).filter(|&slot| slot as u32 == key as u32)?;
        let before = slots.get(at.wrapping_sub(1)).map_or(0, read);
        self.entries.as_chunks().0.get((before >> 32) as usize..(slot >> 32) as usize)
    }
}

pub(super) struct CellModel {
    pub log_prior: f64,
    /// Of the probability of a word that the cell has not seen.
    pub log_floor: f64,
}

/// A word that preprocessing keeps, or `<misc>` in its place.
#[derive(Clone, Copy)]
pub(super) struct KeptWord<'a> {
    key: u64,
    pub is_known: bool,
    entries: &'a [WordEntry],
}

/// The kept words of a post.
pub(super) type KeptWords<'a> = SmallVec<[KeptWord<'a>; INLINE_WORDS]>;

impl<'a> BigramTables<&'a [u8]> {
    /// What the word with this key counts as: nothing if it is a stopword, or unknown in a model
    /// without `<misc>`.
    pub fn word(&self, key: u64) -> Option<KeptWord<'a>> {
        if let Some(entries) = self.words.find(key) {
            return (!entries.is_empty()).then_some(KeptWord { key, is_known: true, entries });
        }
        let key = hash(MISC.as_bytes());
        Some(KeptWord { key, is_known: false, entries: self.words.find(key)? })
    }

    #[inline(always)]
    pub fn cells(&self) -> impl Iterator<Item = CellModel> {
        let cells = self.cells.as_chunks::<8>().0.iter();
        cells.map(|cell| CellModel { log_prior: float(cell, 0), log_floor: float(cell, 4) })
    }

    /// The factors of the post's probability. The paper has one for each pair of words, and so none
    /// for a post of one word; here that word's unigram probability stands in.
    #[inline(always)]
    pub fn factors(&self, words: &[KeptWord<'a>], mut each: impl FnMut(Factor<'a>)) {
        if let [word] = words {
            each(Factor { previous: &[], word: word.entries, pair: &[] });
        }
        for pair in words.windows(2) {
            let entries = self.pairs.find(pair_key(pair[0].key, pair[1].key)).unwrap_or_default();
            each(Factor { previous: pair[0].entries, word: pair[1].entries, pair: entries });
        }
    }

    /// Writes P(cell | words) by Bayes' rule, and returns whether any word was known. If none
    /// was, it writes the prior.
    pub fn posterior(&self, words: &[KeptWord<'a>], out: &mut [f64]) -> bool {
        let has_evidence = words.iter().any(|word| word.is_known);
        // All are looked up before any is added, so that their cache misses overlap.
        let mut factors = SmallVec::<[Factor<'_>; INLINE_WORDS]>::new();
        self.factors(if has_evidence { words } else { &[] }, |factor| factors.push(factor));
        for (score, cell) in out.iter_mut().zip(self.cells()) {
            *score = cell.log_prior + factors.len() as f64 * cell.log_floor;
        }
        for factor in &factors {
            factor.add_to(out);
        }
        softmax(out);
        has_evidence
    }
}

/// P(word | previous) in every cell.
pub(super) struct Factor<'a> {
    previous: &'a [WordEntry],
    word: &'a [WordEntry],
    pair: &'a [PairEntry],
}

impl Factor<'_> {
    /// Adds its logarithm, less the floor, to each cell's score.
    #[inline(always)]
    pub fn add_to(&self, scores: &mut [f64]) {
        add_entries(self.previous, 2, scores);
        add_entries(self.word, 6, scores);
        add_entries(self.pair, 2, scores);
    }
}

#[inline(always)]
fn add_entries<const N: usize>(entries: &[[u8; N]], field: usize, scores: &mut [f64]) {
    for entry in entries {
        if let Some(score) = scores.get_mut(usize::from(u16::from_le_bytes([entry[0], entry[1]]))) {
            *score += float(entry, field);
        }
    }
}

#[inline(always)]
fn float<const N: usize>(bytes: &[u8; N], at: usize) -> f64 {
    f32::from_le_bytes([bytes[at], bytes[at + 1], bytes[at + 2], bytes[at + 3]]).into()
}

/// If no score is a number, which only a damaged model brings about, all come out even.
fn softmax(scores: &mut [f64]) {
    let best = scores.iter().fold(f64::MIN, |best, &score| if score > best { score } else { best });
    for score in scores.iter_mut() {
        *score = if *score > best - NEGLIGIBLE_NATS { (*score - best).exp() } else { 0.0 };
    }
    let total: f64 = scores.iter().sum();
    if total >= 1.0 {
        scores.iter_mut().for_each(|score| *score *= total.recip());
    } else {
        scores.fill(1.0 / scores.len() as f64);
    }
}
