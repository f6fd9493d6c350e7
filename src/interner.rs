//! Numbers things in order of first appearance. They are told apart by 64-bit hashes, which are taken
//! never to collide.

use hashbrown::HashTable;

/// Numbers well-mixed hashes.
#[derive(Clone, Debug, Default)]
pub(crate) struct Numbering(HashTable<(u64, u32)>);

impl Numbering {
    #[inline(always)]
    pub fn number(&mut self, key: u64) -> u32 {
        if let Some(&(_, number)) = self.0.find(key, |entry| entry.0 == key) {
            return number;
        }
        let next = self.0.len() as u32;
        self.0.insert_unique(key, (key, next), |entry| entry.0);
        next
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }
}

/// Numbers strings, and keeps each once.
#[derive(Clone, Debug, Default)]
pub(crate) struct Interner {
    numbering: Numbering,
    ends: Vec<usize>,
    text: String,
}

impl Interner {
    /// The number of the string whose hash is `key`. `text` is asked for only if it is new.
    #[inline(always)]
    pub fn number<'a>(&mut self, key: u64, text: impl FnOnce() -> &'a str) -> u32 {
        let number = self.numbering.number(key);
        if number as usize == self.ends.len() {
            self.text.push_str(text());
            self.ends.push(self.text.len());
        }
        number
    }

    /// Frees what only [`Self::number`] needs, which may not be called again.
    pub fn close(&mut self) {
        self.numbering = Numbering::default();
    }

    pub fn len(&self) -> usize {
        self.ends.len()
    }

    pub fn text(&self, number: usize) -> &str {
        &self.text[number.checked_sub(1).map_or(0, |before| self.ends[before])..self.ends[number]]
    }
}
