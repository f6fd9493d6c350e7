//! The rows of a place table. docs/model-format.md gives their bits.

use super::{Commonness, Tongue};
use crate::{LatLon, PlaceKind, geo::Point};

/// How a place lies to the model's region.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Side {
    Inside,
    /// Its centre is outside, but it holds some of the region, as a city's country does.
    Around,
    Outside,
}

/// A place, without its names.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Record {
    pub point: Point,
    pub kind: PlaceKind,
    pub side: Side,
    /// ln(1 + its population).
    pub ln_population: f32,
    pub ln_extent_km: f32,
    /// ln(1 + the number of its other names), which tells a famous small town from an obscure large one.
    pub ln_names: f32,
    /// The main language of its country.
    pub tongue: Tongue,
}

/// Logarithms are stored in these steps, which keeps a size to within 5%.
const LN_STEP: f32 = 0.1;
const LN_SMALLEST_KM: f32 = -5.0;
/// Stored positions are in 256ths of a [`Point`]'s range, about 3 m.
const POINT_SHIFT: u32 = 8;

pub(super) fn pack_point(point: Point) -> [u8; 6] {
    let [lat, lon] = [point.lat, point.lon]
        .map(|angle| ((angle + (1 << (POINT_SHIFT - 1))) >> POINT_SHIFT).to_le_bytes());
    [lat[0], lat[1], lat[2], lon[0], lon[1], lon[2]]
}

#[inline]
pub(super) fn unpack_point([a, b, c, d, e, f]: [u8; 6]) -> Point {
    Point { lat: i32::from_le_bytes([0, a, b, c]), lon: i32::from_le_bytes([0, d, e, f]) }
}

impl Record {
    pub const BYTES: usize = 11;
    /// Posts are seldom tagged more exactly than this.
    pub const MIN_EXTENT_KM: f32 = 0.05;
    pub const MAX_EXTENT_KM: f32 = 5000.0;

    pub(super) fn pack(&self) -> [u8; Self::BYTES] {
        let step = |ln: f32| (ln / LN_STEP).round() as u8;
        let [a, b, c, d, e, f] = pack_point(self.point);
        let flags = self.kind as u8 | (self.side as u8) << 6;
        [
            a,
            b,
            c,
            d,
            e,
            f,
            flags,
            step(self.ln_population),
            step(self.ln_extent_km - LN_SMALLEST_KM),
            step(self.ln_names),
            self.tongue.0,
        ]
    }

    #[inline]
    pub(super) fn unpack(
        [point @ .., flags, population, extent, names, tongue]: [u8; Self::BYTES],
    ) -> Self {
        Self {
            point: unpack_point(point),
            kind: PlaceKind::from_code(flags & 63),
            side: [Side::Inside, Side::Around, Side::Outside, Side::Outside]
                [usize::from(flags >> 6)],
            ln_population: f32::from(population) * LN_STEP,
            ln_extent_km: f32::from(extent) * LN_STEP + LN_SMALLEST_KM,
            ln_names: f32::from(names) * LN_STEP,
            tongue: Tongue(tongue),
        }
    }

    #[inline]
    pub fn position(&self) -> LatLon {
        self.point.into()
    }

    #[inline]
    pub fn extent_km(&self) -> f32 {
        self.ln_extent_km.exp()
    }

    /// Roughly the logarithm of how often the place is spoken of: 20 for a capital, 10 for a small
    /// town, and 0 for a shop. It orders namesakes, and says which places a budget keeps.
    #[inline]
    pub fn fame(&self) -> f32 {
        use PlaceKind::*;
        let by_kind = match self.kind {
            Country => 4.0,
            Town | District | Neighbourhood => 3.0,
            Region | Station | Landmark => 2.0,
            County | Street | Park => 1.0,
            Stop | Nature | Business | Other => 0.0,
        };
        self.ln_population + self.ln_names + by_kind
    }
}

/// How a name belongs to its place.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum NameForm {
    /// Its own name, in English or a local language, or a famous place's in any main language.
    Main,
    /// Any other name.
    Alternate,
    /// A name without its "County" or "Street".
    Shortened,
    /// "Mexican".
    Adjective,
}

/// One name of one place.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Entry(pub(super) u64);

impl Entry {
    pub(super) const CHECK_BITS: u32 = 24;
    pub(super) const MAX_PLACES: usize = 1 << 24;
    const MAX_RIVALRY: u8 = 15;

    pub(super) fn new(
        place: u32,
        form: NameForm,
        is_code: bool,
        is_one_word: bool,
        commonness: Commonness,
    ) -> Self {
        let flags = form as u8 | commonness.lower << 2 | commonness.capital << 5;
        Self(
            u64::from(place) << 16
                | u64::from(is_one_word) << 13
                | u64::from(is_code) << 8
                | u64::from(flags),
        )
    }

    /// Adds what is known only when all names are: part of the key, and −ln of this place's share
    /// of the fame of all that have the name.
    pub(super) fn finish(self, check: u32, rivalry: f32) -> Self {
        let rivalry = ((2.0 * rivalry).round() as u8).min(Self::MAX_RIVALRY);
        Self(self.0 | u64::from(check) << 40 | u64::from(rivalry) << 9)
    }

    #[inline(always)]
    pub(super) fn check(self) -> u32 {
        (self.0 >> 40) as u32
    }

    #[inline]
    pub fn place(self) -> u32 {
        (self.0 >> 16) as u32 & 0xff_ffff
    }

    #[inline]
    pub fn form(self) -> NameForm {
        use NameForm::*;
        [Main, Alternate, Shortened, Adjective][self.0 as usize & 3]
    }

    #[inline]
    pub fn commonness(self) -> Commonness {
        Commonness { lower: (self.0 >> 2) as u8 & 7, capital: (self.0 >> 5) as u8 & 7 }
    }

    /// Whether the name is a few capitals, such as NYC.
    #[inline]
    pub fn is_code(self) -> bool {
        self.0 >> 8 & 1 == 1
    }

    /// Whether the name has no spaces, so that "to go" is not Togo.
    #[inline]
    pub fn is_one_word(self) -> bool {
        self.0 >> 13 & 1 == 1
    }

    #[inline]
    pub fn rivalry(self) -> f32 {
        f32::from((self.0 >> 9) as u8 & Self::MAX_RIVALRY) / 2.0
    }
}
