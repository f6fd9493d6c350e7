//! Finds the listed words that a text starts with.

use hashbrown::HashMap;

use crate::text::pair_key;

/// A trie whose nodes are keyed by the hash of the letters that lead to them. A node without a
/// value is only the beginning of a word.
pub struct Trie<T>(HashMap<u64, Option<T>>);

impl<T> Trie<T> {
    pub fn new() -> Self {
        Self(HashMap::new())
    }

    /// The place for a word's value.
    pub fn slot(&mut self, word: impl IntoIterator<Item = char>) -> &mut Option<T> {
        let key = word.into_iter().fold(0, |key, letter| {
            self.0.entry(key).or_default();
            pair_key(key, letter.into())
        });
        self.0.entry(key).or_default()
    }

    pub fn get(&self, word: impl IntoIterator<Item = char>) -> Option<&T> {
        self.0.get(&word.into_iter().fold(0, |key, letter| pair_key(key, letter.into())))?.as_ref()
    }

    /// Each word that `text` starts with, as its length and its value. The shortest comes first.
    pub fn prefixes(&self, text: impl Iterator<Item = char>) -> impl Iterator<Item = (usize, &T)> {
        let nodes = text.scan(0, |key, letter| {
            *key = pair_key(*key, letter.into());
            self.0.get(key)
        });
        (1..).zip(nodes).filter_map(|(len, node)| Some((len, node.as_ref()?)))
    }
}

#[cfg(test)]
mod tests {
    use super::Trie;

    #[test]
    fn it_finds_each_word_that_a_text_starts_with() {
        let mut trie = Trie::new();
        for word in ["st", "station", "stationer", "street"] {
            *trie.slot(word.chars()) = Some(word);
        }
        let found: Vec<_> = trie.prefixes("stations".chars()).collect();
        assert_eq!(found, [(2, &"st"), (7, &"station")]);
        assert_eq!(trie.get("stat".chars()), None);
    }
}
