//! `word_languages.txt`: which languages each generic word belongs to.
//!
//! A line is a word without its accents, its role's first letter, and in hexadecimal a bit for each
//! of the letter-sequence table's languages. wordfreq decides the bits, and none of its own words or
//! figures reach the table.

use std::{collections::BTreeMap, path::Path};

use any_ascii::any_ascii;
use geolect::maintenance::translator::LANGUAGES;

use crate::{
    Result,
    usage::{Usage, words_of},
};

/// A word is a language's if it is within this much of its highest Zipf value, a factor of four,
/// or if it is simply common there. Under the last, it is only a quotation.
const NEARLY_AS_COMMON: f32 = 0.6;
const COMMON: f32 = 5.0;
const RARE: f32 = 2.3;
/// Every language quotes "de" and "of" often, so for those only the comparison counts.
const FILLER_MARGIN: f32 = 1.0;

pub fn table(glossary: &str, kinds: &str, wordfreq: &Path) -> Result<String> {
    // For each spelling: its role, and whether it is English.
    let mut words = BTreeMap::<&str, (char, bool)>::new();
    let mut role = 'h';
    for line in glossary.lines().filter(|line| !line.starts_with('#')) {
        role = line.strip_prefix('[').and_then(|rest| rest.chars().next()).unwrap_or(role);
        let (english, others) = line.split_once('|').unwrap_or_default();
        english
            .split_whitespace()
            .for_each(|word| words.entry(word).or_insert((role, true)).1 = true);
        others.split_whitespace().for_each(|word| _ = words.entry(word).or_insert((role, false)));
    }
    for line in kinds.lines().skip(1).filter(|line| LANGUAGES.contains(&&line[..2])) {
        line.split('|').skip(1).for_each(|word| _ = words.entry(word).or_insert(('h', false)));
    }
    let is_shared = |letter: char| matches!(letter, 'a'..='\u{24f}' | 'а'..='ӿ' | 'ء'..='ۿ');
    words.retain(|word, _| !word.is_empty() && word.chars().all(is_shared));

    let mut zipfs = vec![[0.0; LANGUAGES.len()]; words.len()];
    for (column, language) in LANGUAGES.iter().enumerate() {
        let code = [("no", "nb"), ("sr", "sh")]
            .iter()
            .find(|own| own.0 == *language)
            .map_or(*language, |own| own.1);
        let Some(usage) = Usage::read(wordfreq, code)? else { continue };
        for (row, word) in zipfs.iter_mut().zip(words.keys()) {
            row[column] =
                accented(word).filter_map(|word| usage.of(&words_of(&word))).fold(0.0, f32::max);
        }
    }
    let mut merged = BTreeMap::<String, (char, u32)>::new();
    for ((word, (role, is_english)), row) in words.into_iter().zip(zipfs) {
        // English is the first column. Its "see" and "most" say nothing of See and most.
        let highest = row[usize::from(!is_english)..].iter().copied().fold(0.0, f32::max);
        let floor = if role == 'f' {
            highest - FILLER_MARGIN
        } else {
            (highest - NEARLY_AS_COMMON).clamp(RARE, COMMON)
        };
        let bits =
            (1..LANGUAGES.len()).filter(|&at| row[at] >= floor).fold(0, |bits, at| bits | 1 << at);
        let plain = if word < "ɐ" { any_ascii(word) } else { word.to_owned() };
        merged.entry(plain).or_insert((role, 0)).1 |= bits | u32::from(is_english);
    }
    let known = merged.into_iter().filter(|(_, (_, bits))| *bits != 0);
    Ok(known.map(|(word, (role, bits))| format!("{word} {role} {bits:x}\n")).collect())
}

/// The word, and the same with an acute on each vowel in turn: the glossary has "basilica" alone.
fn accented(word: &str) -> impl Iterator<Item = String> {
    let acutes = word.char_indices().filter_map(move |(at, letter)| {
        let acute = "áéíóú".chars().nth("aeiou".find(letter)?)?;
        Some(format!("{}{acute}{}", &word[..at], &word[at + 1..]))
    });
    acutes.chain([word.to_owned()])
}
