//! Counts one tag at a time, so that no table of all pairs is ever held undecoded.

use std::{
    ops::Range,
    sync::{Mutex, PoisonError},
};

use smallvec::SmallVec;

use super::{
    index::Index,
    tally::{Shared, Tallies},
    written::best_spellings,
};
use crate::{
    geo::{EARTH_RADIUS_KM, Vector},
    names::Script,
    translate::store::{LEADING_PAIRS, Pair, PairWriter, Settled, Shard, Square, Tag},
};

pub(super) struct Counter<'a> {
    index: &'a Index<'a>,
    cell_vectors: Vec<Vector>,
    /// The script of one spelling of each tag.
    scripts: Vec<Script>,
    spare: Mutex<Vec<Tallies>>,
}

impl<'a> Counter<'a> {
    pub fn new(index: &'a Index<'a>) -> Self {
        let cell_vectors = index.cells.iter().map(|cell| cell.vector()).collect();
        let script =
            |tag| index.spellings(tag).next().map(|first| Script::of(first.0)).unwrap_or_default();
        let scripts = (0..index.keys.len()).map(script).collect();
        Self { index, cell_vectors, scripts, spare: Mutex::default() }
    }

    /// The records of `tags`, and the number of pairs in them.
    pub fn count(&self, tags: Range<usize>) -> (Shard, u64) {
        let spare = || self.spare.lock().unwrap_or_else(PoisonError::into_inner);
        let reused = spare().pop();
        let mut tallies = reused.unwrap_or_else(|| Tallies::new(self.index));
        let (mut shard, mut pair_count) = (Shard::default(), 0);
        let (mut pairs, mut cells) = (PairWriter::default(), Vec::new());
        for id in tags {
            tallies.count(self.index, id);
            let (mut own, mut sum, mut located) = (Shared::default(), Vector::default(), 0.0);
            let found = tallies.drain();
            pairs.start(found.len());
            let is_crowded = found.len() > LEADING_PAIRS;
            let mut crowd = Vec::new();
            cells.clear();
            for (other, tally) in found {
                let Shared { photos, owners, adjacent, .. } = tally;
                match (other as usize).checked_sub(self.index.keys.len()) {
                    None if other as usize == id => own = tally,
                    None => {
                        let pair = Pair { other, photos, owners, adjacent };
                        if is_crowded {
                            crowd.push(pair)
                        } else {
                            pairs.put(pair)
                        }
                        pair_count += 1;
                    }
                    Some(at) if at < self.index.cells.len() => {
                        cells.push((self.index.cells[at], photos));
                        sum = sum + self.cell_vectors[at] * f64::from(photos);
                        located += f64::from(photos);
                    }
                    Some(_) => {}
                }
            }
            self.put_leading_first(crowd, &mut pairs);
            cells.sort_unstable_by_key(|&(cell, _)| cell);
            let (centre, spread_m) = match cells[..] {
                [] => (None, 0),
                [(only, _)] => (Some(only), 0),
                _ => (Some(Square::at(sum.to_lat_lon())), spread_m(sum * located.recip())),
            };
            let spellings = best_spellings(self.index.spellings(id));
            let tag = Tag {
                key: self.index.keys[id],
                script: Script::of(spellings[0]),
                photos: own.photos,
                owners: own.owners,
                centre,
                spread_m,
                ..Tag::default()
            };
            let settled: SmallVec<[Settled<'_>; 2]> = self.index.settled(id).collect();
            shard.push(tag, &spellings, &settled, &cells, pairs.bytes());
        }
        spare().push(tallies);
        (shard, pair_count)
    }

    /// The scripts take turns, so that a rare one's best tags are not lost behind a common one's.
    fn put_leading_first(&self, crowd: Vec<Pair>, out: &mut PairWriter) {
        let mut by_script: Vec<(Script, Vec<u64>)> = Vec::new();
        for (at, pair) in crowd.iter().enumerate() {
            let script = self.scripts[pair.other as usize];
            let group = by_script.iter().position(|group| group.0 == script).unwrap_or_else(|| {
                by_script.push((script, Vec::new()));
                by_script.len() - 1
            });
            // The most owners first, and then the most photos, which matter only while they are few.
            let strength = pair.owners.min(0xff_ffff) << 8 | pair.photos.min(0xff);
            by_script[group].1.push(u64::from(!strength) << 32 | at as u64);
        }
        let mut rest = Vec::new();
        for (_, group) in &mut by_script {
            if group.len() > LEADING_PAIRS {
                group.select_nth_unstable(LEADING_PAIRS);
                rest.extend(group.drain(LEADING_PAIRS..));
            }
            group.sort_unstable();
        }
        let turns = (0..LEADING_PAIRS.min(crowd.len()))
            .flat_map(|turn| by_script.iter().filter_map(move |group| group.1.get(turn)));
        turns.chain(&rest).for_each(|&entry| out.put(crowd[entry as u32 as usize]));
    }
}

/// The mean of unit vectors falls short of the surface by half their mean square chord.
fn spread_m(mean: Vector) -> u32 {
    ((2.0 * (1.0 - mean.length())).max(0.0).sqrt() * EARTH_RADIUS_KM * 1000.0) as u32
}
