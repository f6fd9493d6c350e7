//! Ordinary words: XLM-RoBERTa's vocabulary, which has a frequency and a case for the common words
//! of a hundred languages, and SCOWL for the rest of English.

use std::{collections::BTreeMap, fs, path::Path};

use geolect::maintenance::Commonness;
use unicode_script::Script;

use crate::{Result, cldr::script};

/// By lower-case spelling.
pub type Words = BTreeMap<String, Commonness>;

/// The log probability of level 0, and of each step up from it. "Fire" is then level 4.
const LN_RAREST: f64 = -14.4;
const LN_STEP: f64 = 0.85;

/// SCOWL's sizes of list, and the level of their words.
const SCOWL_LEVELS: [(u8, u8); 5] = [(10, 4), (20, 3), (35, 2), (40, 1), (50, 1)];

pub fn read(folder: &Path) -> Result<Words> {
    let mut words = Words::new();
    let mut add = |word: &str, level: u8| {
        let lower = word.to_lowercase();
        if word.chars().count() > 1
            && !word.chars().any(|letter| letter.is_ascii() && !letter.is_alphabetic())
        {
            let is_lower = lower == word;
            let levels = words.entry(lower).or_default();
            let known = if is_lower { &mut levels.lower } else { &mut levels.capital };
            *known = level.max(*known);
        }
    };

    let mut tokeniser: serde_json::Value =
        serde_json::from_slice(&fs::read(folder.join("xlm-roberta-base/tokenizer.json"))?)?;
    let pieces: Vec<(String, f64)> = serde_json::from_value(tokeniser["model"]["vocab"].take())?;
    for (piece, ln_probability) in pieces {
        // A piece that starts a word has this mark, except in scripts without spaces.
        let is_unspaced = matches!(
            script(&piece),
            Script::Han | Script::Hiragana | Script::Katakana | Script::Thai
        );
        if let Some(word) = piece.strip_prefix('▁').or(is_unspaced.then_some(&piece)) {
            add(word, ((ln_probability - LN_RAREST) / LN_STEP).ceil().clamp(0.0, 7.0) as u8);
        }
    }
    for (size, level) in SCOWL_LEVELS {
        for list in ["english", "american", "british"] {
            let text = fs::read_to_string(
                folder.join(format!("usr/share/dict/scowl/{list}-words.{size}")),
            )?;
            text.lines().for_each(|word| add(word, level));
        }
    }
    Ok(words)
}
