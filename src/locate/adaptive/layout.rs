//! The compiled table: what training writes and a query reads. docs/model-format.md has the bytes.

use fearless_simd::{f32x16, i32x16, prelude::*, u32x16};
use serde::{Deserialize, Serialize};

use crate::{
    LatLon,
    format::{Section, Table, Tag},
};

pub(crate) const MAX_CELLS: usize = 1 << CELL_BITS;
/// Past its best 24 terms, a post gains next to nothing.
pub(crate) const TERMS_PER_POST: usize = 24;
/// The other cells lie in this many rings around each cell, by their order of distance. One SIMD byte
/// shuffle can look up as many.
pub(crate) const RINGS: usize = 16;
/// Rows are padded to whole pages of cells, each of which is one vector of bytes.
pub(crate) const PAGE: usize = 64;
/// A byte of a row is a log-ratio in these steps of 5%, up to a ratio of 340,000.
pub(crate) const NATS_PER_STEP: f32 = 1.0 / 20.0;

/// These are few enough for a single peak to fit in the term's entry.
const CELL_BITS: u32 = 11;
const PROFILE_BITS: u32 = 14;
const PEAK_BITS: u32 = CELL_BITS + PROFILE_BITS;

#[derive(Serialize, Deserialize)]
pub(crate) struct StoredTermTable<'a> {
    pub cells: Vec<StoredCell>,
    /// Each term's weight is multiplied by (1 + the other terms' repetition) to minus this power.
    pub power: f32,
    /// A line for each cell, with tabs between its terms.
    pub local_terms: &'a str,
    /// The [`TermOffset`]s of each cell in turn.
    pub offsets: Table<'a>,
    #[serde(borrow)]
    pub tables: TermTables<Table<'a>>,
}

impl Section for StoredTermTable<'_> {
    const TAG: Tag = *b"ADAP";
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct StoredCell {
    pub centre: LatLon,
    pub spread_km: f32,
    pub extent_km: f32,
    pub log_prior: f32,
    /// How many of [`StoredTermTable::offsets`] are this cell's.
    pub offsets: u8,
}

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub(crate) struct TermTables<T> {
    /// Of the perfect hash from a term's key to its place in `entries`.
    pub pilots: T,
    /// A [`TermEntry`] for each slot, or 0.
    pub entries: T,
    /// Runs of [`Peak`]s.
    pub peaks: T,
    /// For each profile, a log-ratio for each ring.
    pub profiles: T,
    /// For each cell, a row of the rings that the other cells are in.
    pub rings: T,
    /// Rows of log-ratios.
    pub rows: T,
}

impl<T> TermTables<T> {
    #[inline(always)]
    pub fn map<'a, U>(&'a self, convert: impl Fn(&'a T) -> U) -> TermTables<U> {
        let Self { pilots, entries, peaks, profiles, rings, rows } = self;
        TermTables {
            pilots: convert(pilots),
            entries: convert(entries),
            peaks: convert(peaks),
            profiles: convert(profiles),
            rings: convert(rings),
            rows: convert(rows),
        }
    }
}

/// Where a cell's byte is in a row. A query reads 64 bytes as sixteen words, and takes each word's
/// first byte, then its second, and so on: this order makes each take a run of sixteen cells.
pub(crate) fn byte_of_cell(cell: usize) -> usize {
    cell / 64 * 64 + cell % 16 * 4 + cell % 64 / 16
}

/// All that is stored for a term. From the top, it has 6 bits of rank, 21 of fingerprint, 5 of
/// repetition, 6 of weight, and 26 that say where its row is.
///
/// The rank says how local the term is, and a post keeps its terms of highest rank. The weight says how
/// far to trust the term, and the repetition how much it only repeats the terms around it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct TermEntry(pub u64);

/// A term's log-ratio in each cell, in one of three forms.
#[derive(Clone, Copy, Debug)]
pub(crate) enum TermRow {
    Peak(Peak),
    /// Several peaks, which start here in [`TermTables::peaks`]. In each cell the highest counts.
    Peaks(usize),
    /// This row of [`TermTables::rows`].
    Dense(usize),
}

impl TermEntry {
    /// The weight ends the low half and the repetition starts the high half, so that one shift or
    /// mask takes each out of sixteen halves at once.
    const WEIGHT_BITS: u32 = 6;
    const WEIGHT_AT: u32 = u32::BITS - Self::WEIGHT_BITS;
    const REPETITION_BITS: u32 = 5;
    const FINGERPRINT_AT: u32 = u32::BITS + Self::REPETITION_BITS;
    const RANK_AT: u32 = u64::BITS - Self::RANK_BITS;
    /// The 21 bits that are left. One unknown term in two million matches by chance.
    const FINGERPRINT: u64 = (1 << Self::RANK_AT) - (1 << Self::FINGERPRINT_AT);
    const INDEX_BITS: u32 = PEAK_BITS - 1;
    /// The most peaks, or dense rows, that a table can have.
    pub const MAX_INDEX: usize = 1 << Self::INDEX_BITS;

    pub const RANK_BITS: u32 = 6;

    /// A rank is stored as its square root in these steps, which tells the many weak terms apart and
    /// still reaches a mean log-lift of 5, about what a term in one of 256 cells has.
    const STEPS_PER_ROOT_RANK: f32 = 28.0;
    /// Weights and repetitions are stored as logarithms: this many steps to a nat, from this nat. So a
    /// weight runs from 0.015 to 4.6 in steps of 10%, and a repetition, which matters less, from 0.007
    /// to 16 in steps of 28%.
    const WEIGHT_SCALE: (f32, f32) = (11.0, -4.2);
    const REPETITION_SCALE: (f32, f32) = (4.0, -5.0);

    /// The logarithms of the largest weight and the largest repetition that can be stored.
    pub const MAX_LOGS: [f32; 2] = [
        most(Self::WEIGHT_BITS) / Self::WEIGHT_SCALE.0 + Self::WEIGHT_SCALE.1,
        most(Self::REPETITION_BITS) / Self::REPETITION_SCALE.0 + Self::REPETITION_SCALE.1,
    ];

    /// An entry without its row.
    pub fn new(key: u64, rank: f32, log_weight: f32, log_repetition: f32) -> Self {
        let steps = |log: f32, (per_nat, from): (f32, f32), bits: u32| {
            ((log - from) * per_nat + 0.5).clamp(0.0, most(bits)) as u64
        };
        // Never 0, which marks an empty slot.
        let rank =
            (rank.sqrt() * Self::STEPS_PER_ROOT_RANK + 1.0).min(most(Self::RANK_BITS)) as u64;
        let (weight, repetition) = (
            steps(log_weight, Self::WEIGHT_SCALE, Self::WEIGHT_BITS),
            steps(log_repetition, Self::REPETITION_SCALE, Self::REPETITION_BITS),
        );
        Self(
            rank << Self::RANK_AT
                | (key << Self::FINGERPRINT_AT) & Self::FINGERPRINT
                | repetition << u32::BITS
                | weight << Self::WEIGHT_AT,
        )
    }

    pub fn with_row(self, row: TermRow) -> Self {
        let bits = match row {
            TermRow::Peak(peak) => u64::from(peak.0),
            TermRow::Peaks(index) => 0b10 << Self::INDEX_BITS | index as u64,
            TermRow::Dense(index) => 0b11 << Self::INDEX_BITS | index as u64,
        };
        Self(self.0 >> Self::WEIGHT_AT << Self::WEIGHT_AT | bits)
    }

    #[inline(always)]
    pub fn matches(self, key: u64) -> bool {
        (self.0 ^ (key << Self::FINGERPRINT_AT)) & Self::FINGERPRINT == 0
    }

    #[inline(always)]
    pub fn rank(self) -> u8 {
        (self.0 >> Self::RANK_AT) as u8
    }

    /// The half that tells terms apart.
    #[inline(always)]
    pub fn high(self) -> u32 {
        (self.0 >> 32) as u32
    }

    /// For the form [`TermRow::Peak`].
    #[inline(always)]
    pub fn peak(self) -> Peak {
        Peak(self.0 as u32 % (1 << PEAK_BITS))
    }

    /// For the other two forms.
    #[inline(always)]
    pub fn index(self) -> usize {
        self.0 as usize % Self::MAX_INDEX
    }

    /// From the low halves of sixteen entries: masks of those that are [`TermRow::Dense`] and [`TermRow::Peaks`].
    #[inline(always)]
    pub fn forms<S: Simd>(low: u32x16<S>) -> (u64, u64) {
        let form = (low >> Self::INDEX_BITS) & 0b11;
        (form.simd_eq(0b11).to_bitmask(), form.simd_eq(0b10).to_bitmask())
    }

    #[inline(always)]
    pub fn log_weights<S: Simd>(low: u32x16<S>) -> f32x16<S> {
        unscale(low >> Self::WEIGHT_AT, Self::WEIGHT_SCALE)
    }

    #[inline(always)]
    pub fn log_repetitions<S: Simd>(high: u32x16<S>) -> f32x16<S> {
        unscale(high & ((1 << Self::REPETITION_BITS) - 1), Self::REPETITION_SCALE)
    }
}

const fn most(bits: u32) -> f32 {
    ((1 << bits) - 1) as f32
}

#[inline(always)]
fn unscale<S: Simd>(steps: u32x16<S>, (per_nat, from): (f32, f32)) -> f32x16<S> {
    f32x16::float_from(steps.bitcast::<i32x16<S>>()).mul_add(per_nat.recip(), from)
}

/// A term that is used in few cells has a peak at each. The peak falls away over the rings around its
/// cell, as its profile says. From the top, it has 7 bits for the number of peaks that follow it in its
/// run, 14 of profile, and 11 of cell.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Peak(pub u32);

impl Peak {
    pub const MAX_PROFILES: usize = 1 << PROFILE_BITS;

    pub fn new(cell: usize, profile: usize, following: usize) -> Self {
        Self((following << PEAK_BITS | profile << CELL_BITS | cell) as u32)
    }

    #[inline(always)]
    pub fn cell(self) -> usize {
        self.0 as usize % MAX_CELLS
    }

    #[inline(always)]
    pub fn profile(self) -> usize {
        (self.0 >> CELL_BITS) as usize % Self::MAX_PROFILES
    }

    #[inline(always)]
    pub fn following(self) -> usize {
        (self.0 >> PEAK_BITS) as usize
    }
}

/// Where in one cell a term is used.
#[derive(Clone, Copy, Debug)]
pub(crate) struct TermOffset {
    /// The high half of the term's entry.
    pub term: u32,
    /// East and north of the cell's centre.
    pub steps: [i8; 2],
}

impl TermOffset {
    pub const BYTES: usize = 6;

    #[inline(always)]
    pub fn from_bytes(&[a, b, c, d, east, north]: &[u8; Self::BYTES]) -> Self {
        Self { term: u32::from_le_bytes([a, b, c, d]), steps: [east as i8, north as i8] }
    }

    pub fn to_bytes(self) -> [u8; Self::BYTES] {
        let [a, b, c, d] = self.term.to_le_bytes();
        [a, b, c, d, self.steps[0] as u8, self.steps[1] as u8]
    }
}
