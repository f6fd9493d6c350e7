//! `ngrams.bin`: how unlikely each bucket of letter sequences is in each language, from CLDR.

use std::{collections::BTreeSet, fs, io, path::Path};

use geolect::maintenance::translator::{BUCKETS, COST_PER_NAT, LANGUAGES, for_each_bucket};

/// Added to every count, so that an unseen sequence is unlikely and not impossible.
const SMOOTHING: f64 = 0.3;

pub fn table(cldr: &Path) -> io::Result<Vec<u8>> {
    let mut costs = vec![0; BUCKETS * LANGUAGES.len()];
    for (column, language) in LANGUAGES.iter().enumerate() {
        let mut counts = vec![SMOOTHING; BUCKETS];
        for word in vocabulary(cldr, language)? {
            for_each_bucket(&word, |bucket| counts[bucket] += 1.0);
        }
        let total: f64 = counts.iter().sum();
        for (bucket, count) in counts.iter().enumerate() {
            let cost = (total / count).ln() * f64::from(COST_PER_NAT);
            costs[bucket * LANGUAGES.len() + column] = cost.round() as u8;
        }
    }
    Ok(costs)
}

/// The distinct words in a language's emoji keywords and in its names for lands and languages.
fn vocabulary(cldr: &Path, language: &str) -> io::Result<BTreeSet<String>> {
    let elements = ["<annotation ", "<territory ", "<language "];
    let mut words = BTreeSet::new();
    for folder in ["annotations", "main"] {
        let xml = fs::read_to_string(cldr.join(format!("{folder}/{language}.xml")))?;
        let wanted = |line: &&str| elements.iter().any(|start| line.starts_with(start));
        for line in xml.lines().map(str::trim).filter(wanted) {
            let Some((_, content)) = line.split_once("\">") else {
                continue;
            };
            let content = content.split('<').next().unwrap_or("").to_lowercase();
            let found = content.split(|c: char| !c.is_alphabetic());
            words.extend(found.filter(|word| !word.is_empty()).map(String::from));
        }
    }
    Ok(words)
}
