//! The rows of a place table. docs/model-format.md gives their bits.

use crate::{LatLon, PlaceKind, geo::Point};

/// Where a place lies, seen from the model's region.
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
    /// Whether the model was made for it: it is in the user's gazetteer, or in the model's region.
    pub is_local: bool,
    /// ln(1 + its population).
    pub ln_population: f32,
    pub ln_extent_km: f32,
    /// About ln(1 + the number of its names), which tells a famous small town from an obscure large one.
    pub ln_names: f32,
    /// The number of the smallest county, state, country or continent that it lies in.
    pub parent: Option<u32>,
    /// 0 if it has none.
    pub geonames_id: u32,
}

/// The numbers of the continent, country, state and county that a place is or lies in.
pub(crate) type Lineage = [Option<u16>; PlaceKind::DIVISIONS.len()];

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
    pub(super) const BYTES: usize = 16;
    /// Only the places numbered below this can be parents.
    pub(super) const MAX_PARENTS: u32 = u16::MAX as u32;
    pub(super) const LOCAL: u8 = 1 << 5;

    /// A place inside the region, with no parent. Without an extent, it has the usual one for its kind.
    pub fn new(point: Point, kind: PlaceKind, population: u64, extent_km: Option<f32>) -> Self {
        /// Posts are seldom tagged more exactly than the first, and the Pacific reaches the second.
        const EXTENTS_KM: [f32; 2] = [0.05, 9000.0];
        let extent_km = extent_km.unwrap_or_else(|| kind.usual_extent_km(population));
        Self {
            point,
            kind,
            side: Side::Inside,
            is_local: false,
            ln_population: (population as f32).ln_1p(),
            ln_extent_km: extent_km.clamp(EXTENTS_KM[0], EXTENTS_KM[1]).ln(),
            ln_names: 0.0,
            parent: None,
            geonames_id: 0,
        }
    }

    pub(super) fn pack(&self) -> [u8; Self::BYTES] {
        let step = |ln: f32| (ln / LN_STEP).round() as u8;
        let mut bytes = [0; Self::BYTES];
        bytes[..6].copy_from_slice(&pack_point(self.point));
        bytes[6] =
            self.kind as u8 | (Self::LOCAL * u8::from(self.is_local)) | (self.side as u8) << 6;
        bytes[7..10].copy_from_slice(
            &[self.ln_population, self.ln_extent_km - LN_SMALLEST_KM, self.ln_names].map(step),
        );
        bytes[10..12]
            .copy_from_slice(&self.parent.map_or(0, |parent| parent as u16 + 1).to_le_bytes());
        bytes[12..].copy_from_slice(&self.geonames_id.to_le_bytes());
        bytes
    }

    #[inline(always)]
    pub(super) fn unpack(bytes: [u8; Self::BYTES]) -> Self {
        let [point @ .., flags, population, extent, names, p, q, a, b, c, d] = bytes;
        Self {
            point: unpack_point(point),
            kind: PlaceKind::from_code(flags & 31),
            side: [Side::Inside, Side::Around, Side::Outside, Side::Outside]
                [usize::from(flags >> 6)],
            is_local: flags & Self::LOCAL != 0,
            ln_population: f32::from(population) * LN_STEP,
            ln_extent_km: f32::from(extent) * LN_STEP + LN_SMALLEST_KM,
            ln_names: f32::from(names) * LN_STEP,
            parent: u32::from(u16::from_le_bytes([p, q])).checked_sub(1),
            geonames_id: u32::from_le_bytes([a, b, c, d]),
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

    /// ln of its population or, for a lake or a tower, of that of a town which has as many names.
    #[inline]
    pub fn size(&self) -> f32 {
        /// A town of a million has about 150 names, and one of ten thousand about 40.
        const PER_LN_NAMES: f32 = 2.5;
        if self.ln_population > 0.0 { self.ln_population } else { PER_LN_NAMES * self.ln_names }
    }

    /// Its [size](Self::size), or more for a local place. A model is made to be asked about those, so even
    /// a bare row of a gazetteer counts as a town of 20,000 would in the whole world.
    #[inline]
    pub fn expected_size(&self) -> f32 {
        use PlaceKind::*;
        let least = if matches!(self.kind, Stop | Street | Business) { 7.0 } else { 9.5 };
        if self.is_local { self.size().max(least + 0.35 * self.size()) } else { self.size() }
    }

    /// Its [prominence](Self::prominence), or more for a local place.
    #[inline]
    pub fn expected_prominence(&self) -> f32 {
        self.prominence() - self.size() + self.expected_size() + self.expected_ln_names()
            - self.ln_names
    }

    /// A gazetteer seldom lists a place's foreign names, so a local place is taken to have the usual number.
    #[inline]
    pub fn expected_ln_names(&self) -> f32 {
        if self.is_local { self.ln_names.max(4.0) } else { self.ln_names }
    }

    /// Roughly the logarithm of how often the place is spoken of: over 20 for a capital, 13 for a small
    /// town, and 2 for a shop. It orders namesakes, and says which places a budget keeps.
    #[inline]
    pub fn prominence(&self) -> f32 {
        use PlaceKind::*;
        let by_kind = match self.kind {
            Continent | Country => 4.0,
            Town | District | Neighbourhood => 3.0,
            Region | InformalRegion | Station | Landmark => 2.0,
            County | Street | Park | Nature => 1.0,
            Stop | Business | Other => 0.0,
        };
        self.size() + self.ln_names + by_kind
    }
}

/// How a name belongs to its place.
// Model files store the discriminant.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum NameForm {
    /// Its own name, in English or a local language.
    Main,
    /// Any name that has no other form.
    Alternate,
    /// A name without its "County" or "Street".
    Shortened,
    /// "Mexican".
    Adjective,
    /// Its name in a foreign language.
    Translation,
    /// A state's postal code, or an airport's.
    Code,
}

impl NameForm {
    /// The form with this discriminant.
    #[inline]
    pub(crate) fn from_code(code: u8) -> Self {
        use NameForm::*;
        [Main, Alternate, Shortened, Adjective, Translation, Code, Alternate, Alternate]
            [usize::from(code & 7)]
    }
}

/// What a name's key leaves out, and a match must agree with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum NameShape {
    Words,
    /// It has no spaces, so "to go" is not Togo.
    OneWord,
    /// It is a few capitals, such as NYC.
    Capitals,
    /// It has a mark that otherwise ends a name, as "Frankfurt (Oder)" has.
    Punctuated,
}

/// One name of one place.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct NameEntry(pub(super) u64);

impl NameEntry {
    pub(super) const BYTES: usize = 6;
    pub(super) const CHECK_BITS: u32 = 19;
    pub(super) const MAX_PLACES: usize = 1 << 24;

    pub fn new(place: u32, form: NameForm, shape: NameShape) -> Self {
        Self(u64::from(place) << 5 | (form as u64) << 2 | shape as u64)
    }

    /// `check` is the part of the name's key that its bucket does not give.
    pub(super) fn pack(self, check: u32) -> [u8; Self::BYTES] {
        let [bytes @ .., _, _] = (self.0 | u64::from(check) << 29).to_le_bytes();
        bytes
    }

    #[inline(always)]
    pub(super) fn unpack(&[a, b, c, d, e, f]: &[u8; Self::BYTES]) -> Self {
        Self(u64::from_le_bytes([a, b, c, d, e, f, 0, 0]))
    }

    #[inline(always)]
    pub(super) fn check(self) -> u32 {
        (self.0 >> 29) as u32
    }

    #[inline]
    pub fn place(self) -> u32 {
        (self.0 >> 5) as u32 & 0xff_ffff
    }

    #[inline]
    pub fn form(self) -> NameForm {
        NameForm::from_code((self.0 >> 2) as u8)
    }

    #[inline]
    pub fn shape(self) -> NameShape {
        use NameShape::*;
        [Words, OneWord, Capitals, Punctuated][self.0 as usize & 3]
    }
}
