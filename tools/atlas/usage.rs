//! Which of a town's names a language uses. GeoNames' lists do not say, so this asks wordfreq.
//! It only judges GeoNames' names: no word of its own reaches the atlas.

use std::{
    collections::{HashMap, HashSet},
    fs::File,
    io::Read,
    path::Path,
};

use flate2::read::GzDecoder;
use serde::de::{Deserialize, IgnoredAny};

use geolect::maintenance::LANGUAGES;

use crate::{Result, draft::Draft, words::Words};

/// Each word's Zipf value: log₁₀ of its uses in a billion words.
pub struct Usage(HashMap<String, f32>);

impl Usage {
    /// `None` if wordfreq lacks the language.
    pub fn read(folder: &Path, language: &str) -> Result<Option<Self>> {
        let language = if language == "hr" { "sh" } else { language };
        let paths = ["large", "small"]
            .map(|size| folder.join(format!("wordfreq/data/{size}_{language}.msgpack.gz")));
        let Some(path) = paths.iter().find(|path| path.exists()) else { return Ok(None) };
        let mut bytes = Vec::new();
        GzDecoder::new(File::open(path)?).read_to_end(&mut bytes)?;

        // An array of a header, then a list of words for each hundredth of a power of ten.
        let mut rest = &bytes[..];
        let lists = rmp::decode::read_array_len(&mut rest)?;
        let mut reader = rmp_serde::Deserializer::new(rest);
        IgnoredAny::deserialize(&mut reader)?;
        let mut zipf = HashMap::new();
        for list in 0..lists - 1 {
            let words = Vec::<String>::deserialize(&mut reader)?;
            zipf.extend(words.into_iter().map(|word| (word, 9.0 - list as f32 / 100.0)));
        }
        Ok(Some(Self(zipf)))
    }

    pub fn commonest(&self) -> &str {
        let words = self.0.iter().filter(|(word, _)| word.chars().all(char::is_alphabetic));
        words.max_by(|a, b| a.1.total_cmp(b.1).then(a.0.cmp(b.0))).map_or("", |(word, _)| word)
    }

    /// That of the name's rarest word, and a little more for its others, so that Spanish prefers
    /// "Nueva York" to "New York". `None` if a word is unknown.
    pub fn of(&self, words: &[String]) -> Option<f32> {
        let each: Vec<f32> =
            words.iter().map(|word| self.0.get(word).copied()).collect::<Option<_>>()?;
        let mean = each.iter().sum::<f32>() / each.len() as f32;
        each.into_iter().reduce(f32::min).map(|rarest| rarest + 0.05 * (mean - rarest))
    }
}

/// A name's words, as wordfreq spells them.
pub fn words_of(name: &str) -> Vec<String> {
    let lower = name.replace('İ', "i").to_lowercase().replace('ß', "ss").replace('ς', "σ");
    lower.split([' ', '-', '・']).filter(|word| !word.is_empty()).map(String::from).collect()
}

/// Marks the names that some language uses far more than their places could account for: they are
/// also words, or people's names. Clears those that are common only because their places are, which
/// a script without capitals cannot otherwise show.
pub fn mark_common(drafts: &[Draft], words: &mut Words, folder: &Path) -> Result<()> {
    /// Level 1 starts at about one use in a million words.
    const RAREST: f32 = 3.0;
    const STEP: f32 = 0.45;
    let mut explained = HashMap::<&String, bool>::new();
    let mut populations = HashMap::<String, u64>::new();
    for draft in drafts {
        for name in draft.names.iter().map(|name| &name.text).chain([&draft.name]) {
            if let [word] = &words_of(name)[..] {
                let population = populations.entry(word.clone()).or_default();
                *population = draft.population.max(*population);
            }
        }
    }
    let local = drafts
        .iter()
        .flat_map(|draft| &draft.names)
        .filter(|name| name.is_local && name.text.to_uppercase() == name.text.to_lowercase());
    let local: HashSet<&String> = local.map(|name| &name.text).collect();
    for language in LANGUAGES {
        let Some(usage) = Usage::read(folder, language)? else { continue };
        for (word, &population) in &populations {
            if let Some(&zipf) = usage.0.get(word).filter(|_| local.contains(word)) {
                *explained.entry(word).or_insert(true) &= zipf < most_for(population) + 0.8;
            }
            if let Some(&zipf) = usage
                .0
                .get(word)
                .filter(|&&zipf| zipf > RAREST && zipf > most_for(population) + 0.5)
            {
                let levels = words.entry(word.clone()).or_default();
                let level = if word.to_uppercase() == *word {
                    &mut levels.lower
                } else {
                    &mut levels.capital
                };
                *level = (((zipf - RAREST) / STEP).ceil().min(7.0) as u8).max(*level);
            }
        }
    }
    for (word, _) in explained.into_iter().filter(|&(_, is_explained)| is_explained) {
        words.entry(word.clone()).and_modify(|levels| levels.lower = levels.lower.min(1));
    }
    Ok(())
}

/// The Zipf value that a place of this size seldom passes in a foreign language.
pub fn most_for(population: u64) -> f32 {
    0.85 * (population as f32 + 1.0).log10() - 0.9
}
