//! How much each language uses a word, from wordfreq.

use std::{collections::HashMap, fs::File, io::Read, path::Path};

use flate2::read::GzDecoder;
use serde::de::{Deserialize, IgnoredAny};

use crate::Result;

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
