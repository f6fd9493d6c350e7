//! A learnt spelling goes from left to right, so a first word that translations put last is moved there.

use hashbrown::HashMap;

use super::letters::{Symbols, Written, hash_of, key_of};
use crate::text::pair_key;

/// A word moves if this many pairs, and half of those that start with it, end with one word.
const MIN_PAIRS: u32 = 3;

/// For each first word that moves, such as улица: the pairs that show it.
#[derive(Default)]
pub struct Order(HashMap<u64, u32>);

impl Order {
    pub fn learn<'a>(pairs: impl Iterator<Item = (&'a [char], &'a Written)> + Clone) -> Self {
        let ends = pairs.filter_map(|(name, written)| {
            let first = hash_of(split(name)?.0);
            Some((first, pair_key(first, key_of(written.text.rsplit_once(' ')?.1))))
        });
        let mut counts = HashMap::<u64, u32>::new();
        ends.clone()
            .flat_map(<[u64; 2]>::from)
            .for_each(|key| *counts.entry(key).or_default() += 1);
        let moves = |(first, both): &(u64, u64)| {
            counts[both] >= MIN_PAIRS && 2 * counts[both] >= counts[first]
        };
        Self(ends.filter(moves).map(|(first, both)| (first, counts[&both])).collect())
    }

    pub fn apply(&self, name: &[char]) -> Symbols {
        match split(name).filter(|(first, _)| self.0.contains_key(&hash_of(first))) {
            Some((first, rest)) => [rest, &[' '], first].concat().into(),
            None => name.into(),
        }
    }
}

/// The first word, and the others.
fn split(name: &[char]) -> Option<(&[char], &[char])> {
    name.iter().position(|&symbol| symbol == ' ').map(|at| (&name[..at], &name[at + 1..]))
}
