//! Estimates each cell's language model.
//!
//! The paper's formulas do not sum to 1, so three things differ. λ(v) adds up what all three
//! discounts took, where the paper has one. c(v) counts the bigrams that start with v. And the
//! interpolated model's unigram divides by the number of words, not of distinct words.

use std::mem::take;

use super::text::{PreparedPosts, SlottedKeys, WordUse};
use crate::{
    Grid, LanguageModel,
    lists::Lists,
    locate::paper::bigram::tables::{BigramTables, HashIndex, PairEntry, WordEntry},
};

/// Added to every word's unigram count in every cell, or one unseen word would rule a cell out.
const FLOOR_COUNT: f64 = 0.5;

/// The language models of all the cells of a grid.
pub(super) fn language_models(text: &PreparedPosts<'_>, grid: Grid) -> BigramTables<Vec<u8>> {
    let mut counts = CellCounts {
        words: vec![WordCounts::default(); text.words.in_slot.len()],
        pairs: vec![0; text.pair_slots.len()],
        ..CellCounts::default()
    };
    let (mut cells, mut entries) = (Vec::new(), CellEntries::default());
    for (cell, posts) in text.by_cell(grid).iter().enumerate() {
        posts.iter().for_each(|(_, post)| counts.add(post));
        let floor = counts.drain_into(&mut entries, cell as u16, text);
        let prior = posts.len() as f64 / text.runs.len() as f64;
        cells.extend([prior, floor].into_iter().flat_map(logarithm));
    }
    BigramTables {
        cells,
        words: index(&text.words, &entries.words),
        pairs: index(&text.pairs, &entries.pairs),
    }
}

/// Entries with their slots, in order of cell.
#[derive(Default)]
struct CellEntries {
    words: Vec<(u32, WordEntry)>,
    pairs: Vec<(u32, PairEntry)>,
}

/// The counts of one cell: words by slot, and pairs by number. It lists what it has seen, so that clearing it is quick.
#[derive(Default)]
struct CellCounts {
    words: Vec<WordCounts>,
    pairs: Vec<u32>,
    seen_words: Vec<u32>,
    /// The first word's slot, and the second word.
    seen_pairs: Vec<(u32, WordUse)>,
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
    fn add(&mut self, post: &[WordUse]) {
        let mut previous = 0;
        for &word_use in post {
            let word = &mut self.words[word_use.word as usize];
            if word.uses == 0 {
                self.seen_words.push(word_use.word);
            }
            word.uses += 1;
            if let Some(count) = self.pairs.get_mut(word_use.pair as usize) {
                if *count == 0 {
                    self.seen_pairs.push((previous, word_use));
                    word.completes += 1;
                }
                *count += 1;
                self.words[previous as usize].starts += 1;
            }
            previous = word_use.word;
        }
    }

    /// Turns the counts into entries and clears them. Returns an unseen word's unigram probability.
    fn drain_into(
        &mut self,
        entries: &mut CellEntries,
        cell: u16,
        text: &PreparedPosts<'_>,
    ) -> f64 {
        let Self { words, pairs, seen_words, seen_pairs } = self;
        let PreparedPosts { options, vocabulary_size, pair_slots, .. } = text;
        let model = options.language_model;
        let discounts =
            Discounts::new(seen_pairs.iter().map(|(_, word_use)| pairs[word_use.pair as usize]));
        // Interpolating with λ₁ is the same as discounting each count by the share λ₂.
        let discount = |count: u32| match model {
            LanguageModel::KneserNey => discounts.of(count),
            LanguageModel::Interpolated => (1.0 - options.lambda) * f64::from(count),
        };
        for &(first, word_use) in seen_pairs.iter() {
            let (count, slot) = (pairs[word_use.pair as usize], pair_slots[word_use.pair as usize]);
            // A pair that is not stored leaves all its count to the unigram model.
            words[first as usize].discounted += slot.map_or(count.into(), |_| discount(count));
        }
        let seen: f64 =
            seen_words.iter().map(|&word| words[word as usize].unigram_count(model)).sum();
        let floor = FLOOR_COUNT / (seen + FLOOR_COUNT * (*vocabulary_size).max(1) as f64);
        let lift = |word: WordCounts| 1.0 + word.unigram_count(model) / FLOOR_COUNT;

        for (first, word_use) in seen_pairs.drain(..) {
            let (first, count) = (words[first as usize], take(&mut pairs[word_use.pair as usize]));
            let Some(slot) = pair_slots[word_use.pair as usize] else { continue };
            let direct = (f64::from(count) - discount(count)) / f64::from(first.starts);
            let backed_off = first.backoff() * floor * lift(words[word_use.word as usize]);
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
fn index<const N: usize>(keys: &SlottedKeys, entries: &[(u32, [u8; N])]) -> HashIndex<Vec<u8>>
where
    [u8; N]: Default,
{
    let by_slot = Lists::new(keys.in_slot.len(), entries.iter().copied());
    let slots = keys.in_slot.iter().enumerate().flat_map(|(slot, &key)| {
        ((by_slot.range(slot).end as u64) << 32 | u64::from(key as u32)).to_le_bytes()
    });
    HashIndex {
        pilots: keys.hash.pilots.clone(),
        slots: slots.collect(),
        entries: by_slot.items().concat(),
    }
}

/// For a discount that a sparse cell leaves undefined or out of range: half of its count.
const FALLBACK: [f64; 3] = [0.5, 1.0, 1.5];

/// Modified Kneser-Ney's d₁, d₂ and d₃, by the paper's closed forms.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Discounts([f64; 3]);

impl Discounts {
    /// From how often each distinct bigram of a cell occurs.
    pub fn new(counts: impl Iterator<Item = u32>) -> Self {
        let mut n = [0.0; 6];
        counts.for_each(|count| n[count.min(5) as usize] += 1.0);
        let closed_forms = [
            1.0 - 2.0 * n[2] / (n[1] + 2.0 * n[2]),
            2.0 - 3.0 * n[3] * n[1] / (n[2] * (n[1] + 2.0 * n[2])),
            3.0 - 4.0 * n[4] * n[1] / (n[3] * (n[1] + 2.0 * n[2])),
        ];
        Self([0, 1, 2].map(|k| {
            let discount = closed_forms[k];
            if discount > 0.0 && discount < k as f64 + 1.0 { discount } else { FALLBACK[k] }
        }))
    }

    /// The discount of a bigram that occurs `count` times, which is at least once.
    pub fn of(self, count: u32) -> f64 {
        self.0[count.min(3) as usize - 1]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn discounts(bigrams_by_count: &[usize]) -> [f64; 3] {
        let counts = (1..).zip(bigrams_by_count).flat_map(|(count, &n)| vec![count; n]);
        let discounts = Discounts::new(counts);
        [1, 2, 7].map(|count| discounts.of(count))
    }

    #[test]
    fn discounts_match_the_closed_forms() {
        // Chen and Goodman's form: Y = n₁ / (n₁ + 2n₂) = 0.6, and dₖ = k − (k + 1) Y nₖ₊₁ / nₖ.
        let expected = [1.0 - 1.2 / 3.0, 2.0 - 1.8 / 2.0, 3.0 - 2.4 * 0.4];
        for (actual, expected) in discounts(&[60, 20, 10, 4, 9]).into_iter().zip(expected) {
            assert!((actual - expected).abs() < 1e-12, "{actual} is not {expected}");
        }
    }

    #[test]
    fn a_discount_that_is_undefined_or_out_of_range_falls_back() {
        assert_eq!(discounts(&[]), FALLBACK);
        assert_eq!(discounts(&[5]), FALLBACK);
        assert_eq!(discounts(&[0, 3, 2, 1]), FALLBACK);
        // d₂ would be 2 − 3 × 0.75 × 4 = −7.
        assert_eq!(discounts(&[6, 1, 4, 2]), [0.75, 1.0, 1.5]);
    }
}
