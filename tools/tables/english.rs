//! `english.txt`: English words and proper names, from SCOWL.

use std::{collections::BTreeSet, fs, io, path::Path};

/// The endings that the translator takes off for itself.
const ENDINGS: [&str; 5] = ["s", "es", "ed", "ing", "ly"];

pub struct Words {
    common: BTreeSet<String>,
    rare: BTreeSet<String>,
    names: BTreeSet<String>,
}

impl Words {
    pub fn read(scowl: &Path) -> io::Result<Self> {
        let words = ["english-words", "american-words", "british-words"];

        Ok(Self {
            common: read_lists(scowl, &words, &[10, 20])?,
            rare: read_lists(scowl, &words, &[35, 40])?,
            names: read_lists(scowl, &["english-upper"], &[10, 35, 40, 50])?,
        })
    }

    pub fn contains(&self, word: &str) -> bool {
        self.common.contains(word) || self.rare.contains(word)
    }

    /// Three sections, parted by empty lines. A line is the number of letters that the word shares
    /// with the one before, then the rest of it.
    pub fn table(&self) -> String {
        let section = |words: &BTreeSet<String>, are_names: bool| {
            let mut previous = "";
            let mut lines = String::new();
            for word in words.iter().filter(|w| are_names || !self.is_inflected(w)) {
                let pairs = word.bytes().zip(previous.bytes());
                let shared = pairs.take_while(|(a, b)| a == b).take(9).count();
                lines += &format!("{shared}{}\n", &word[shared..]);
                previous = word;
            }
            lines
        };
        [section(&self.common, false), section(&self.rare, false), section(&self.names, true)]
            .join("\n")
    }

    fn is_inflected(&self, word: &str) -> bool {
        let mut stems = ENDINGS.iter().filter_map(|end| word.strip_suffix(end));
        stems.any(|stem| stem.len() > 3 && self.contains(stem))
    }
}

fn read_lists(scowl: &Path, lists: &[&str], sizes: &[u8]) -> io::Result<BTreeSet<String>> {
    let mut words = BTreeSet::new();
    for list in lists {
        for size in sizes {
            let bytes = fs::read(scowl.join(format!("{list}.{size}")))?;
            let text = String::from_utf8_lossy(&bytes).to_ascii_lowercase();
            let plain = |word: &&str| word.bytes().all(|b| b.is_ascii_lowercase());
            let kept = text.lines().filter(plain);
            words.extend(kept.filter(|w| (3..=12).contains(&w.len())).map(String::from));
        }
    }
    Ok(words)
}
