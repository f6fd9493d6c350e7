//! The grid that a translator rounds positions to.

use crate::{LatLon, geo::Vector};

/// Two sources may put one city or park this far apart. Any further, and it is a namesake.
pub const SAME_PLACE_KM: f64 = 50.0;
/// About 550 m north to south: fine enough to part namesakes in one city, too coarse for an address.
const PER_DEGREE: u32 = 200;
const COLUMNS: u32 = 360 * PER_DEGREE;
const ROWS: u32 = 180 * PER_DEGREE + 1;

/// A cell of the grid that positions are rounded to. A translator holds no finer one.
///
/// Its number is `round(200 (lat + 90)) × 72000 + round(200 (lon + 180)) mod 72000`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Square(u32);

impl Square {
    pub fn at(position: LatLon) -> Self {
        let steps = |degrees: f64| (degrees * f64::from(PER_DEGREE) + 0.5) as u32;
        Self(steps(position.lat() + 90.0) * COLUMNS + steps(position.lon() + 180.0) % COLUMNS)
    }

    pub fn centre(self) -> LatLon {
        let degrees = |steps: u32, origin: u32| {
            (f64::from(steps) - f64::from(origin * PER_DEGREE)) / f64::from(PER_DEGREE)
        };
        LatLon::wrapped(degrees(self.0 / COLUMNS, 90), degrees(self.0 % COLUMNS, 180))
    }

    /// The nearest cell on a grid whose lines are `cells` apart.
    pub fn coarsened(self, cells: u32) -> Self {
        let round = |steps: u32| (steps + cells / 2) / cells * cells;
        Self(round(self.0 / COLUMNS).min(ROWS - 1) * COLUMNS + round(self.0 % COLUMNS) % COLUMNS)
    }

    pub fn vector(self) -> Vector {
        self.centre().to_vector()
    }

    pub(super) fn from_number(number: u32) -> Option<Self> {
        (number < ROWS * COLUMNS).then_some(Self(number))
    }

    pub(super) fn to_number(cell: Option<Self>) -> u32 {
        cell.map_or(u32::MAX, |cell| cell.0)
    }
}

/// The cells where a tag was used, in order, each with its number of photos.
#[derive(Clone, Copy)]
pub struct TagFootprint<'a>(pub(super) &'a [[u8; 8]]);

impl TagFootprint<'_> {
    pub fn len(self) -> usize {
        self.0.len()
    }

    pub fn iter(self) -> impl Iterator<Item = (Square, u32)> + Clone {
        self.0.iter().map(Self::entry)
    }

    /// About `count` of its cells, evenly spread.
    pub fn sample(self, count: usize) -> impl Iterator<Item = Square> {
        self.0.iter().step_by(self.0.len() / count + 1).map(|bytes| Self::entry(bytes).0)
    }

    pub fn photos_in(self, cell: Square) -> u32 {
        let found = self.0.binary_search_by_key(&cell, |bytes| Self::entry(bytes).0);
        found.map_or(0, |at| Self::entry(&self.0[at]).1)
    }

    pub(super) fn put(out: &mut Vec<u8>, cell: Square, photos: u32) {
        out.extend_from_slice(&(u64::from(photos) << 32 | u64::from(cell.0)).to_le_bytes());
    }

    fn entry(bytes: &[u8; 8]) -> (Square, u32) {
        let entry = u64::from_le_bytes(*bytes);
        (Square(entry as u32), (entry >> 32) as u32)
    }
}
