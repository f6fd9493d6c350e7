//! An interpolated Kneser-Ney 4-gram over hashed units.
//!
//! p(unit | history) = (max(count - D, 0) + D · distinct · p(unit | shorter history)) / total, where
//! the counts of a shorter history are of the longer ones that the unit has followed.

use hashbrown::HashMap;

use crate::text::pair_key;

const ORDER: usize = 4;
const DISCOUNT: f64 = 0.8;

/// The last units, the latest first. Before a name they are 0.
pub type History = [u64; ORDER - 1];

pub fn after(history: History, unit: u64) -> History {
    [unit, history[0], history[1]]
}

#[derive(Default)]
pub struct Grams {
    counts: HashMap<u64, u32>,
    /// For each history: its total count, and its distinct units.
    histories: HashMap<u64, (u32, u32)>,
}

/// The histories that a history ends with and that were seen, the shortest first.
pub struct Context {
    seen: [(u64, (u32, u32)); ORDER],
    len: usize,
}

fn hashes(history: History) -> [u64; ORDER] {
    let mut hashes = [1; ORDER];
    (1..ORDER).for_each(|at| hashes[at] = pair_key(hashes[at - 1], history[at - 1]));
    hashes
}

impl Grams {
    pub fn add(&mut self, history: History, unit: u64) {
        for hash in hashes(history).into_iter().rev() {
            let count = self.counts.entry(pair_key(unit, hash)).or_default();
            let (total, distinct) = self.histories.entry(hash).or_default();
            (*count, *total, *distinct) =
                (*count + 1, *total + 1, *distinct + u32::from(*count == 0));
            if *count > 1 {
                break;
            }
        }
    }

    pub fn context(&self, history: History) -> Context {
        let mut context = Context { seen: [(0, (0, 0)); ORDER], len: 0 };
        for hash in hashes(history) {
            let Some(&sums) = self.histories.get(&hash) else { break };
            context.seen[context.len] = (hash, sums);
            context.len += 1;
        }
        context
    }

    /// `base` is the unit's probability before anything is learnt.
    pub fn probability(&self, context: &Context, unit: u64, base: f64) -> f64 {
        let (mut probability, mut is_seen) = (base, true);
        for &(hash, (total, distinct)) in &context.seen[..context.len] {
            let count = is_seen.then(|| self.counts.get(&pair_key(unit, hash))).flatten();
            is_seen = count.is_some();
            let own = count.map_or(0.0, |&count| f64::from(count) - DISCOUNT);
            probability = (own + DISCOUNT * f64::from(distinct) * probability) / f64::from(total);
        }
        probability
    }
}
