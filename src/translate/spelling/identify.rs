//! Guesses a tag's language from its letter sequences, by naive Bayes.

use std::sync::LazyLock;

use super::ngrams::{self, COST_PER_NAT, LANGUAGES};
use crate::names::packed;

/// Generated from CLDR: a row for each bucket, and a cost for each language.
static COSTS: LazyLock<Vec<u8>> = LazyLock::new(|| packed::bytes!("ngrams.bin"));
/// Overlapping sequences are not independent, and names are unlike the table's words. Dividing the
/// evidence by this makes the probabilities about right.
const TEMPERATURE: f32 = 2.5;

pub fn column_of(language: &str) -> Option<usize> {
    let language = if matches!(language, "nb" | "nn") { "no" } else { language };
    LANGUAGES.iter().position(|&known| known == language)
}

/// How well `text` suits each language, from 0 to 1: its likelihood over that of the likeliest one.
pub fn suitabilities(text: &str) -> [f32; LANGUAGES.len()] {
    let rows = COSTS.as_chunks::<{ LANGUAGES.len() }>().0;
    let mut costs = [0u32; LANGUAGES.len()];
    for word in text.to_lowercase().split(|c: char| !c.is_alphabetic()).filter(|w| !w.is_empty()) {
        ngrams::for_each_bucket(word, |bucket| {
            costs
                .iter_mut()
                .zip(rows[bucket])
                .for_each(|(sum, cost)| *sum = sum.saturating_add(cost.into()));
        });
    }
    let least = costs.iter().copied().min().unwrap_or(0);
    costs.map(|cost| (-((cost - least) as f32) / (COST_PER_NAT * TEMPERATURE)).exp())
}
