//! The adaptive query written again from docs/model-format.md, in plain `f64`, to check both the
//! fast path and that page.

use geolect::{GridModel, LatLon};
use serde::Deserialize;

use crate::town::Town;

/// The first section with this tag.
fn section(file: &[u8], tag: [u8; 4]) -> &[u8] {
    let mut rest = &file[24..];
    loop {
        let (found, body): ([u8; 4], &[u8]) = bincode::deserialize(rest).unwrap();
        if found == tag {
            return body;
        }
        rest = &rest[12 + body.len()..];
    }
}

#[derive(Deserialize)]
struct File {
    cells: Vec<Cell>,
    power: f32,
    _local_terms: String,
    _pins: Vec<u8>,
    pilots: Vec<u8>,
    entries: Vec<u8>,
    spots: Vec<u8>,
    profiles: Vec<u8>,
    rings: Vec<u8>,
    rows: Vec<u8>,
}

#[derive(Deserialize)]
struct Cell {
    centre: LatLon,
    spread_km: f32,
    _extent_km: f32,
    log_prior: f32,
    _pins: u8,
}

fn product(a: u64, b: u64) -> (u64, u64) {
    let product = u128::from(a) * u128::from(b);
    ((product >> 64) as u64, product as u64)
}

fn mix(a: u64, b: u64) -> u64 {
    product(a, b).0 ^ product(a, b).1
}

fn number(bytes: &[u8]) -> u64 {
    bytes.iter().rev().fold(0, |number, &byte| number << 8 | u64::from(byte))
}

fn hash(text: &str) -> u64 {
    let state = text.as_bytes().chunks(16).fold(0u64, |state, block| {
        let (low, high) = block.split_at(block.len().min(8));
        mix(number(low) ^ 0xff3f_6a88_85a3_08d3, number(high) ^ 0xff19_8a2e_0370_7345)
            ^ state.wrapping_mul(0xa409_3822_299f_31d1)
    });
    mix(state, 0x082e_fa98_ec4e_6c89)
}

fn pair(first: u64, second: u64) -> u64 {
    mix(first ^ 0xa409_3822_299f_31d1, second ^ 0xff19_8a2e_0370_7345)
}

impl File {
    fn entry(&self, key: u64) -> Option<u64> {
        let bucket = product(key, self.pilots.len() as u64 / 2).0 as usize;
        let moved =
            key ^ number(&self.pilots[2 * bucket..][..2]).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let slot = product(moved.wrapping_mul(0xbf58_476d_1ce4_e5b9), self.entries.len() as u64 / 8)
            .0 as usize;
        let entry = number(&self.entries[8 * slot..][..8]);
        (entry >> 58 > 0 && (entry >> 37) % (1 << 21) == key % (1 << 21)).then_some(entry)
    }

    /// `text` is lower-case words between spaces.
    fn terms(&self, text: &str) -> Vec<u64> {
        let words: Vec<&str> = text.split(' ').collect();
        let keys = words.iter().enumerate().flat_map(|(index, word)| {
            let previous = index.checked_sub(1).map(|before| pair(hash(words[before]), hash(word)));
            [Some(hash(word)), previous, (word.len() > 5).then(|| pair(hash(&word[..5]), 0))]
        });
        let mut entries: Vec<u64> = keys.flatten().filter_map(|key| self.entry(key)).collect();
        entries.sort_by_key(|entry| std::cmp::Reverse(entry >> 58));
        let distinct = |entries: &[u64]| {
            let firsts = entries
                .iter()
                .enumerate()
                .filter(|&(index, entry)| !entries[..index].contains(entry));
            firsts.map(|(_, &entry)| entry).take(24).collect::<Vec<_>>()
        };
        let best = &entries[..entries.len().min(24)];
        if best.len() - distinct(best).len() > 4 { distinct(&entries) } else { distinct(best) }
    }

    fn log_ratio(&self, entry: u64, cell: usize) -> f64 {
        let row_len = self.rings.len() / self.cells.len();
        let byte = cell / 64 * 64 + cell % 16 * 4 + cell % 64 / 16;
        let spot = |spot: u64| {
            let ring = self.rings[(spot % 2048) as usize * row_len + byte];
            self.profiles[(spot >> 11) as usize % (1 << 14) * 16 + usize::from(ring)]
        };
        let (index, stored_spot) =
            (entry as usize % (1 << 24), |index: usize| number(&self.spots[4 * index..][..4]));
        let steps = match entry >> 24 & 3 {
            3 => self.rows[index * row_len + byte],
            2 => (index..=index + (stored_spot(index) >> 25) as usize)
                .map(|index| spot(stored_spot(index)))
                .max()
                .unwrap(),
            _ => spot(entry),
        };
        f64::from(steps) / 20.0
    }

    fn posterior(&self, terms: &[u64]) -> Vec<f64> {
        let repetition = |entry: u64| ((entry >> 32 & 31) as f64 / 4.0 - 5.0).exp();
        let all: f64 = terms.iter().map(|&entry| repetition(entry)).sum();
        let weight = |entry: u64| {
            ((entry >> 26 & 63) as f64 / 11.0 - 4.2).exp()
                * (1.0 + all - repetition(entry)).powf(-f64::from(self.power))
        };
        let odds = self.cells.iter().enumerate().map(|(index, cell)| {
            let evidence: f64 =
                terms.iter().map(|&entry| weight(entry) * self.log_ratio(entry, index)).sum();
            (f64::from(cell.log_prior) + evidence).exp()
        });
        let odds: Vec<f64> = odds.collect();
        odds.iter().map(|one| one / odds.iter().sum::<f64>()).collect()
    }

    fn mean_distance_km(&self, posterior: &[f64], from: LatLon) -> f64 {
        self.cells
            .iter()
            .zip(posterior)
            .map(|(cell, p)| p * from.distance_km(cell.centre).hypot(cell.spread_km.into()))
            .sum()
    }
}

#[test]
fn the_fast_path_agrees_with_plain_arithmetic() {
    let mut town = Town::at(52.0, 4.0);
    let posts = town.posts(500, 4);
    let strangers: Vec<String> = town.posts(60, 1).into_iter().map(|post| post.text).collect();
    // Short posts, and joined ones that have more terms than a query keeps.
    let texts: Vec<String> =
        strangers.iter().cloned().chain(strangers.chunks(6).map(|some| some.join(" "))).collect();
    let mut forms = [0; 4];
    for cells in [40, 300] {
        let model = GridModel::trainer().min_authors(1).cells(cells).train(&posts).unwrap();
        let file: File = bincode::deserialize(section(model.as_bytes(), *b"ADAP")).unwrap();
        for text in &texts {
            let terms = file.terms(text);
            terms.iter().for_each(|entry| forms[(entry >> 24 & 3) as usize] += 1);
            let plain = file.posterior(&terms);
            for (fast, plain) in model.posterior(text).values().iter().zip(&plain) {
                assert!(
                    (fast - plain).abs() <= 2e-3 * plain + 1e-9,
                    "{text}: {fast} against {plain}"
                );
            }
            // No cell's centre is a much better answer, and the error expected is the mean distance.
            let estimate = model.locate_within(text, f64::INFINITY).unwrap();
            let own = file.mean_distance_km(&plain, estimate.location);
            let best = file
                .cells
                .iter()
                .map(|cell| file.mean_distance_km(&plain, cell.centre))
                .fold(f64::MAX, f64::min);
            assert!(own <= 1.03 * best + 0.1, "{text}: {own} km against {best}");
            assert!(
                (estimate.expected_error_km - own).abs() <= 0.05 * own + 0.1,
                "{text}: {estimate:?} against {own}"
            );
        }
    }
    assert!(forms[0] > 0 && forms[2] > 0 && forms[3] > 0, "a form of row went untested: {forms:?}");
}
