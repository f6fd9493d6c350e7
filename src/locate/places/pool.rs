//! Chooses which of the places that have a text's names are worth weighing, and relates them.

use std::{hint::select_unpredictable, ops::Range};

use smallvec::SmallVec;

use super::{MAX_CANDIDATES, matches::Match};
use crate::names::place_table::{Entry, PlaceTable, Record};

/// A name's likeliest places are weighed whatever else the text says.
const LIKELIEST: usize = 3;
/// Unless they have under e⁻⁴ of its fame.
const MAX_RIVALRY: f32 = 4.0;
/// Of the rest, so many that lie in a place that the text also names.
const HELD: usize = 2;
const MAX_HOLDERS: usize = 4;
const CAPACITY: usize = 40;

pub(super) type Pool = SmallVec<[Pair; CAPACITY]>;

/// A match and one of its places. Each relation is from 0 to 1: how near the other place is, times
/// how surely it is named.
#[derive(Clone, Copy, Debug)]
pub(super) struct Pair {
    pub name: usize,
    pub entry: Entry,
    pub record: Record,
    pub extent_km: f32,
    /// A rough log odds, from before the network.
    pub promise: f32,
    /// It lies in or by a larger place of the text.
    pub within: f32,
    pub holds: f32,
    /// That larger place comes next: "Soho, London".
    pub holder_follows: f32,
    /// It comes next after a place that it holds.
    pub follows_held: f32,
    /// A large place comes next, and it is not in it: "Paris, Texas" is not the capital.
    pub contradicted: f32,
    /// The sureness of the surest name before it.
    pub earlier: f32,
    /// That of the surest name of a place somewhere else.
    pub others: f32,
}

impl Pair {
    fn new(
        table: &PlaceTable<&[u8]>,
        name: usize,
        found: &Match<'_>,
        entry: Entry,
    ) -> Option<Self> {
        let record = table.record(entry.place())?;
        Some(Self {
            name,
            entry,
            record,
            extent_km: record.extent_km(),
            promise: found.promise + record.fame() / 4.0 - entry.rivalry() / 2.0 - 5.0,
            within: 0.0,
            holds: 0.0,
            holder_follows: 0.0,
            follows_held: 0.0,
            contradicted: 0.0,
            earlier: 0.0,
            others: 0.0,
        })
    }

    /// Whether `other` is a much smaller place that lies in this one.
    pub fn holds(&self, other: &Self) -> bool {
        let km = self.record.point.rough_km(other.record.point);
        2.0 * other.extent_km < self.extent_km && km < 2.0 * self.extent_km
    }

    /// A logistic-like squashing of the promise.
    fn sureness(&self) -> f32 {
        0.5 + 0.5 * self.promise / (1.0 + self.promise.abs())
    }
}

/// 1 where the smaller place is well inside the larger, and ½ a little past its edge.
fn nearness(km: f32, first_km: f32, second_km: f32) -> f32 {
    1.0 / (1.0 + (km / (1.4 * first_km.max(second_km) + 2.0 * first_km.min(second_km))).powi(4))
}

fn are_apart(first: &Match<'_>, second: &Match<'_>) -> bool {
    first.span.end <= second.span.start || second.span.end <= first.span.start
}

pub(super) fn fill(table: &PlaceTable<&[u8]>, matches: &[Match<'_>], pool: &mut Pool) {
    let weighed_anyway = |found: &Match<'_>| {
        let most = if found.is_inside_longer || matches.len() > 8 { 1 } else { LIKELIEST };
        found
            .namesakes
            .iter()
            .take(most)
            .skip(1)
            .take_while(|entry| entry.rivalry() <= MAX_RIVALRY)
            .count()
            + 1
    };
    for (name, found) in matches.iter().enumerate() {
        let entries = found.namesakes.iter().take(weighed_anyway(found));
        pool.extend(entries.filter_map(|entry| Pair::new(table, name, found, entry)));
    }
    if matches.len() < 2 {
        return;
    }

    let sure = pool.len();
    for (name, found) in matches.iter().enumerate().filter(|(_, found)| !found.is_inside_longer) {
        let rest = found.namesakes.iter().skip(weighed_anyway(found));
        if rest.len() == 0 {
            continue;
        }
        let is_holder = |other: &&Pair| {
            let other_match = &matches[other.name];
            are_apart(found, other_match)
                && (other.promise > 0.0 || other_match.words.start == found.words.end)
        };
        let holders: SmallVec<[_; MAX_HOLDERS]> = pool[..sure]
            .iter()
            .filter(is_holder)
            .map(|pair| (pair.record.point, pair.extent_km))
            .take(MAX_HOLDERS)
            .collect();
        let is_held = |entry: &Entry| {
            let lies_in = |record: Record| {
                holders.iter().any(|&(point, km)| point.rough_km(record.point) < 1.4 * km + 10.0)
            };
            table.record(entry.place()).is_some_and(lies_in)
        };
        if !holders.is_empty() {
            let held = rest.filter(is_held).take(HELD.min(CAPACITY - pool.len()));
            pool.extend(held.filter_map(|entry| Pair::new(table, name, found, entry)));
        }
    }
    relate(matches, pool);
    while pool.len() > MAX_CANDIDATES {
        let worth = |at: &usize| pool[*at].promise + 4.0 * pool[*at].within;
        let weakest = (0..pool.len()).min_by(|a, b| worth(a).total_cmp(&worth(b)));
        pool.swap_remove(weakest.unwrap_or(0));
    }
}

fn relate(matches: &[Match<'_>], pool: &mut [Pair]) {
    /// A place this many times larger than another could hold it.
    const FAR_LARGER: f32 = 4.0;
    for at in 1..pool.len() {
        let (before, rest) = pool.split_at_mut(at);
        let this = &mut rest[0];
        let found = &matches[this.name];
        for that in before.iter_mut().filter(|that| are_apart(&matches[that.name], found)) {
            let near = nearness(
                this.record.point.rough_km(that.record.point),
                this.extent_km,
                that.extent_km,
            );
            let (these, those) = (&found.words, &matches[that.name].words);
            let note = |own: &mut Pair,
                        words: &Range<usize>,
                        other: &Pair,
                        other_words: &Range<usize>| {
                let raise = |value: &mut f32, applies: bool, to: f32| {
                    *value = select_unpredictable(applies & (to > *value), to, *value);
                };
                let (is_smaller, sure) = (own.extent_km <= other.extent_km, other.sureness());
                let is_next = other_words.start == words.end;
                raise(&mut own.within, is_smaller, near * sure);
                raise(&mut own.holds, !is_smaller, near * sure);
                raise(&mut own.holder_follows, is_smaller && is_next, near);
                raise(&mut own.follows_held, !is_smaller && other_words.end == words.start, near);
                raise(
                    &mut own.contradicted,
                    is_next && FAR_LARGER * own.extent_km < other.extent_km,
                    (1.0 - near) * sure,
                );
                raise(&mut own.earlier, other_words.start < words.start, sure);
                raise(&mut own.others, true, (1.0 - near) * sure);
            };
            note(this, these, that, those);
            note(that, those, this, these);
        }
    }
}
