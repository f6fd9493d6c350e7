use std::{fmt, sync::LazyLock};

use PlaceKind::*;
use hashbrown::HashMap;
use serde::Serialize;
use smallvec::SmallVec;

/// What sort of thing a [`Place`](super::Place) is. It gives the place its usual size, and tells
/// how likely a post is to mean it.
// Model files store the discriminant, so a new kind goes last.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
#[repr(u8)]
pub enum PlaceKind {
    /// A country or territory.
    Country,
    /// A state, province or other first division of a country.
    Region,
    /// A county or other second division of a country.
    County,
    /// A city, town, village or municipality.
    Town,
    /// A borough or other large part of a city.
    District,
    /// A neighbourhood, or any other small named area.
    Neighbourhood,
    /// A railway or metro station.
    Station,
    /// A bus or tram stop.
    Stop,
    /// A street or road.
    Street,
    /// A sight, museum, stadium, campus, bridge or airport.
    Landmark,
    /// A park, forest or reserve.
    Park,
    /// Water, a mountain, an island or a beach.
    Nature,
    /// A hotel, restaurant or shop.
    Business,
    /// Anything else, or unknown.
    #[default]
    Other,
    /// One of the seven continents.
    Continent,
    /// A large area without a government of its own, such as the Midwest or Eastern Europe.
    InformalRegion,
}

/// In the order of their discriminants.
#[rustfmt::skip]
const ALL: [PlaceKind; PlaceKind::COUNT] = [
    Country, Region, County, Town, District, Neighbourhood, Station, Stop, Street, Landmark, Park,
    Nature, Business, Other, Continent, InformalRegion,
];

/// Each kind's name, with the other words and the tags for it.
fn table() -> impl Iterator<Item = (&'static str, &'static str)> {
    let lines = include_str!("../../data/place_kinds.txt").lines();
    lines.filter(|line| !line.starts_with('#')).filter_map(|line| line.split_once(": "))
}

/// The kind for the word or tag that `parts` spell, in any case.
fn look_up(parts: &[&str]) -> Option<PlaceKind> {
    // A gazetteer asks several times for each of millions of rows.
    static KINDS: LazyLock<HashMap<&[u8], PlaceKind>> = LazyLock::new(|| {
        let each = |((name, words), kind): ((&'static str, &'static str), _)| {
            words.split(' ').chain([name]).map(move |word| (word.as_bytes(), kind))
        };
        table().zip(ALL).flat_map(each).collect()
    });
    let bytes = parts.iter().flat_map(|part| part.trim().bytes());
    let plain = |byte: u8| if byte == b' ' { b'_' } else { byte.to_ascii_lowercase() };
    KINDS.get(bytes.map(plain).collect::<SmallVec<[u8; 32]>>().as_slice()).copied()
}

impl PlaceKind {
    pub(crate) const COUNT: usize = InformalRegion as usize + 1;
    /// The kinds that other places lie in, from the largest.
    pub(crate) const DIVISIONS: [Self; 4] = [Continent, Country, Region, County];

    /// Its place among [`Self::DIVISIONS`].
    #[inline]
    pub(crate) fn level(self) -> Option<usize> {
        // Sums, since a search would branch on a kind that cannot be predicted.
        let numbered = (1..).zip(Self::DIVISIONS).map(|(at, kind)| at * usize::from(kind == self));
        numbered.sum::<usize>().checked_sub(1)
    }

    pub(crate) fn is_town_or_larger(self) -> bool {
        matches!(self, Continent | InformalRegion | Country | Region | County | Town | District)
    }

    /// Whether it is a building, a park or the like, and not a street or somewhere that people live.
    pub(crate) fn is_site(self) -> bool {
        matches!(self, Station | Stop | Landmark | Park | Nature | Business | Other)
    }

    /// The kind's name in lower case, such as `town`.
    pub fn name(self) -> &'static str {
        static NAMES: LazyLock<Vec<&str>> = LazyLock::new(|| table().map(|it| it.0).collect());
        NAMES[self as usize]
    }

    /// Reads a kind's name or a common word for it (`city`, `suburb`, `road`), in any case. Any
    /// other word is [`Other`](Self::Other).
    pub fn from_name(name: &str) -> Self {
        look_up(&[name]).unwrap_or(Other)
    }

    /// Reads a GeoNames feature class and code, such as `P` and `PPLA`. Either may be empty.
    pub fn from_geonames(class: &str, code: &str) -> Self {
        let by_start = || look_up(&["code=", code.get(..3)?, "*"]);
        let by_code = Self::of_tag("code", code).or_else(by_start);
        by_code.or_else(|| Self::of_tag("class", class)).unwrap_or(Other)
    }

    /// Reads OpenStreetMap's tags, or the columns of GTFS, given a function from a key to its value.
    pub fn from_osm_tags<'a>(tag: impl Fn(&str) -> Option<&'a str>) -> Self {
        const MAIN_KEYS: &str = "place railway highway public_transport aeroway tourism historic \
            leisure amenity man_made landuse boundary";
        const OTHER_KEYS: &str = "highway natural waterway shop admin_level location_type stop_id";
        let mut named = MAIN_KEYS.split_ascii_whitespace().filter_map(&tag).map(Self::from_name);
        let by_key = |key| {
            let value = tag(key)?;
            Self::of_tag(key, value).or_else(|| Self::of_tag(key, "*"))
        };
        let named = named.find(|&kind| kind != Other);
        named.or_else(|| OTHER_KEYS.split_ascii_whitespace().find_map(by_key)).unwrap_or(Other)
    }

    pub(crate) fn of_tag(key: &str, value: &str) -> Option<Self> {
        look_up(&[key, "=", value])
    }

    /// The kind with this discriminant. One from a later release is `Other`.
    pub(crate) fn from_code(code: u8) -> Self {
        ALL.get(usize::from(code)).copied().unwrap_or(Other)
    }

    /// The radius of such a place, where its gazetteer gives none.
    pub(crate) fn usual_extent_km(self, population: u64) -> f32 {
        /// A town of 3,000 people to the square kilometre, times π.
        const PEOPLE_PER_KM_SQUARED: f32 = 9000.0;
        let built_up = (population as f32 / PEOPLE_PER_KM_SQUARED).sqrt();
        match self {
            Continent => 3000.0,
            Country => 400.0,
            Region | InformalRegion => 100.0,
            County => 20.0,
            Town => built_up.max(1.0),
            District => built_up.max(3.0),
            Neighbourhood | Nature => 0.8,
            Street | Park => 0.5,
            Station | Landmark => 0.3,
            Stop | Business | Other => 0.2,
        }
    }
}

impl fmt::Display for PlaceKind {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(self.name())
    }
}
