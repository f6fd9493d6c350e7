//! Where the rules and the speller have been right: by place, and by the symbols of the name.
//!
//! One province's names may all come through another language, and a few characters (士, 頓) serve
//! mostly to spell foreign names.

use hashbrown::HashMap;

use super::{
    judge::Feature as F,
    letters::{hash_of, is_in_word},
    proposer::Proposals,
};
use crate::{LatLon, text::pair_key};

/// The sizes of the squares that count as nearby: about 200, 50 and 5 km.
const SQUARES_DEGREES: [f64; 3] = [2.0, 0.5, 0.05];
/// A square's or a symbol's record is shrunk as if it had this many usual pairs too.
const DOUBT: f32 = 4.0;

/// For each square, symbol and word: its pairs, and how many of them each leader got right.
#[derive(Default)]
pub struct TrackRecord {
    counts: HashMap<u64, [f32; 3]>,
    overall: [f32; 3],
}

impl TrackRecord {
    pub fn add(&mut self, name: &[char], location: Option<LatLon>, were_right: [bool; 2]) {
        let outcome = [1.0, were_right[0].into(), were_right[1].into()];
        let add =
            |counts: &mut [f32; 3]| counts.iter_mut().zip(outcome).for_each(|(sum, x)| *sum += x);
        add(&mut self.overall);
        squares(location)
            .chain(parts(name))
            .for_each(|key| add(self.counts.entry(key).or_default()));
    }

    pub fn describe(&self, name: &[char], location: Option<LatLon>, proposals: &mut Proposals) {
        let features = [[F::RulesNearby, F::RulesBySymbols], [F::LearntNearby, F::LearntBySymbols]];
        for (at, [nearby, by_symbols]) in features.into_iter().enumerate() {
            let usual = self.overall[1 + at] / self.overall[0].max(1.0);
            let excess = |key: u64| {
                self.counts
                    .get(&key)
                    .map_or(0.0, |own| (own[1 + at] - usual * own[0]) / (own[0] + DOUBT))
            };
            let is_leader = |key| Some(key) == proposals.leaders[at];
            if let Some(leader) = proposals.spellings.iter_mut().find(|one| is_leader(one.key)) {
                leader.features[nearby] = squares(location).map(excess).sum();
                leader.features[by_symbols] =
                    parts(name).map(excess).sum::<f32>() / (name.len() as f32).sqrt();
            }
        }
    }
}

fn squares(location: Option<LatLon>) -> impl Iterator<Item = u64> {
    location.into_iter().flat_map(|at| {
        SQUARES_DEGREES.map(|size| {
            let [row, column] =
                [at.lat(), at.lon()].map(|degrees| (degrees / size).floor().to_bits());
            pair_key(pair_key(row, column), size.to_bits())
        })
    })
}

/// Its symbols, its words, and its first and last two symbols.
fn parts(name: &[char]) -> impl Iterator<Item = u64> {
    let ends = [&name[..name.len().min(2)], &name[name.len().saturating_sub(2)..]];
    let ends = (0..).zip(ends).map(|(end, symbols)| pair_key(hash_of(symbols), end));
    name.chunks(1).chain(name.split(|&symbol| !is_in_word(symbol))).map(hash_of).chain(ends)
}
