//! Estimates each cell's language model.
//!
//! The paper's formulas do not sum to 1, so three things differ. λ(v) adds up what all three
//! discounts took, where the paper has one. c(v) counts the bigrams that start with v. And the
//! interpolated model's unigram divides by the number of words, not of distinct words.

use std::mem::take;

use super::{
    discounts::Discounts,
    text::{Keys, Step, Text},
};
use crate::{
    Grid, LanguageModel,
    lists::Lists,
    locate::paper::bigram::tables::{Index, PairEntry, Tables, WordEntry},
};

/// Added to every word's unigram count in every cell, or one unseen word would rule a cell out.
const FLOOR_COUNT: f64 = 0.5;

impl Text<'_> {
    pub(super) fn tables(&self, grid: Grid) -> Tables<Vec<u8>> {
        let mut counts = CellCounts {
            words: vec![WordCounts::default(); self.words.in_slot.len()],
            pairs: vec![0; self.pair_slots.len()],
            ..CellCounts::default()
        };
        let (mut cells, mut entries) = (Vec::new(), Entries::default());
        for (cell, posts) in self.by_cell(grid).iter().enumerate() {
            posts.iter().for_each(|(_, post)| counts.add(post));
            let floor = counts.drain_into(&mut entries, cell as u16, self);
            let prior = posts.len() as f64 / self.runs.len() as f64;
            cells.extend([prior, floor].into_iter().flat_map(logarithm));
        }
        Tables {
            cells,
            words: index(&self.words, &entries.words),
            pairs: index(&self.pairs, &entries.pairs),
        }
    }
}

/// Entries with their slots, in order of cell.
#[derive(Default)]
struct Entries {
    words: Vec<(u32, WordEntry)>,
    pairs: Vec<(u32, PairEntry)>,
}

/// The counts of one cell: words by slot, and pairs by number. It lists what it has seen, so that clearing it is quick.
#[derive(Default)]
struct CellCounts {
    words: Vec<WordCounts>,
    pairs: Vec<u32>,
    seen_words: Vec<u32>,
    /// The first word's slot, and the second word's step.
    seen_pairs: Vec<(u32, Step)>,
}

#[derive(Clone, Copy, Default)]
struct WordCounts {
    uses: u32,
    /// The bigrams that start with the word.
    starts: u32,
    /// The distinct bigrams that end with it.
    completes: u32,
    /// What discounting took from the bigrams that start with it.
    discounted: f64,
}

impl WordCounts {
    /// The probability that is left for the unigram model after this word: the paper's λ(w) or λ₂.
    fn backoff(self) -> f64 {
        if self.starts == 0 { 1.0 } else { self.discounted / f64::from(self.starts) }
    }

    fn unigram_count(self, model: LanguageModel) -> f64 {
        match model {
            LanguageModel::KneserNey => self.completes.into(),
            LanguageModel::Interpolated => self.uses.into(),
        }
    }
}

impl CellCounts {
    fn add(&mut self, post: &[Step]) {
        let mut previous = 0;
        for &step in post {
            let word = &mut self.words[step.word as usize];
            if word.uses == 0 {
                self.seen_words.push(step.word);
            }
            word.uses += 1;
            if let Some(count) = self.pairs.get_mut(step.pair as usize) {
                if *count == 0 {
                    self.seen_pairs.push((previous, step));
                    word.completes += 1;
                }
                *count += 1;
                self.words[previous as usize].starts += 1;
            }
            previous = step.word;
        }
    }

    /// Turns the counts into entries and clears them. Returns an unseen word's unigram probability.
    fn drain_into(&mut self, entries: &mut Entries, cell: u16, text: &Text<'_>) -> f64 {
        let Self { words, pairs, seen_words, seen_pairs } = self;
        let Text { options, vocabulary_size, pair_slots, .. } = text;
        let model = options.language_model;
        let discounts =
            Discounts::new(seen_pairs.iter().map(|(_, step)| pairs[step.pair as usize]));
        // Interpolating with λ₁ is the same as discounting each count by the share λ₂.
        let discount = |count: u32| match model {
            LanguageModel::KneserNey => discounts.of(count),
            LanguageModel::Interpolated => (1.0 - options.lambda) * f64::from(count),
        };
        for &(first, step) in seen_pairs.iter() {
            let (count, slot) = (pairs[step.pair as usize], pair_slots[step.pair as usize]);
            // A pair that is not stored leaves all its count to the unigram model.
            words[first as usize].discounted += slot.map_or(count.into(), |_| discount(count));
        }
        let seen: f64 =
            seen_words.iter().map(|&word| words[word as usize].unigram_count(model)).sum();
        let floor = FLOOR_COUNT / (seen + FLOOR_COUNT * (*vocabulary_size).max(1) as f64);
        let lift = |word: WordCounts| 1.0 + word.unigram_count(model) / FLOOR_COUNT;

        for (first, step) in seen_pairs.drain(..) {
            let (first, count) = (words[first as usize], take(&mut pairs[step.pair as usize]));
            let Some(slot) = pair_slots[step.pair as usize] else { continue };
            let direct = (f64::from(count) - discount(count)) / f64::from(first.starts);
            let backed_off = first.backoff() * floor * lift(words[step.word as usize]);
            entries.pairs.push((slot, entry(cell, [1.0 + direct / backed_off])));
        }
        for slot in seen_words.drain(..) {
            let word = take(&mut words[slot as usize]);
            entries.words.push((slot, entry(cell, [word.backoff(), lift(word)])));
        }
        floor
    }
}

fn entry<const FACTORS: usize, const N: usize>(cell: u16, factors: [f64; FACTORS]) -> [u8; N] {
    let mut entry = [0; N];
    entry[..2].copy_from_slice(&cell.to_le_bytes());
    entry[2..].copy_from_slice(factors.map(logarithm).as_flattened());
    entry
}

fn logarithm(factor: f64) -> [u8; 4] {
    (factor as f32).ln().to_le_bytes()
}

/// Groups the entries by slot.
fn index<const N: usize>(keys: &Keys, entries: &[(u32, [u8; N])]) -> Index<Vec<u8>>
where
    [u8; N]: Default,
{
    let by_slot = Lists::new(keys.in_slot.len(), entries.iter().copied());
    let slots = keys.in_slot.iter().enumerate().flat_map(|(slot, &key)| {
        ((by_slot.range(slot).end as u64) << 32 | u64::from(key as u32)).to_le_bytes()
    });
    Index {
        pilots: keys.hash.pilots.clone(),
        slots: slots.collect(),
        entries: by_slot.items().concat(),
    }
}
