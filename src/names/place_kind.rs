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

/// Each kind's own name, then other words for it in tables and in OpenStreetMap's tags.
const WORDS: [(PlaceKind, &str); PlaceKind::COUNT] = [
    (Country, "country nation territory"),
    (Region, "region state province prefecture canton"),
    (County, "county department"),
    (Town, "town city village hamlet municipality commune settlement"),
    (District, "district borough city_district"),
    (Neighbourhood, "neighbourhood neighborhood suburb quarter area locality"),
    (Station, "station halt subway metro ferry_terminal bus_station"),
    (Stop, "stop bus_stop tram_stop platform stop_position subway_entrance"),
    (Street, "street road highway avenue"),
    (
        Landmark,
        "landmark culture attraction museum monument castle stadium theatre zoo theme_park \
         campus university bridge airport aerodrome square",
    ),
    (Park, "park forest wood garden nature_reserve national_park protected_area"),
    (Nature, "nature water terrain river lake bay mountain peak island islet beach"),
    (
        Business,
        "business commercial hotel hostel guest_house restaurant cafe bar pub fast_food shop",
    ),
    (Other, "other poi"),
    (Continent, "continent"),
    (InformalRegion, "informal_region"),
];

impl PlaceKind {
    pub(crate) const COUNT: usize = InformalRegion as usize + 1;
    /// The kinds that other places lie in, from the largest.
    pub(crate) const DIVISIONS: [Self; 4] = [Continent, Country, Region, County];

    /// Its place among [`Self::DIVISIONS`].
    #[inline]
    pub(crate) fn level(self) -> Option<usize> {
        Self::DIVISIONS.iter().position(|&kind| kind == self)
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
        WORDS[self as usize].1.split(' ').next().unwrap_or_default()
    }

    /// Reads a kind's name or a common word for it (`city`, `suburb`, `road`), in any case. Any
    /// other word is [`Other`](Self::Other).
    pub fn from_name(name: &str) -> Self {
        // A gazetteer asks several times for each of millions of rows.
        static KINDS: LazyLock<HashMap<&[u8], PlaceKind>> = LazyLock::new(|| {
            let each = |&(kind, words): &(_, &'static str)| {
                words.split(' ').map(move |word| (word.as_bytes(), kind))
            };
            WORDS.iter().flat_map(each).collect()
        });
        let mut name = SmallVec::<[u8; 32]>::from_slice(name.trim().as_bytes());
        name.make_ascii_lowercase();
        KINDS.get(name.as_slice()).copied().unwrap_or(Other)
    }

    /// Reads a GeoNames feature class and code, such as `P` and `PPLA`. Either may be empty.
    pub fn from_geonames(class: &str, code: &str) -> Self {
        match (class, code) {
            (_, "CONT") => Continent,
            (_, "RGN" | "RGNH" | "RGNE" | "RGNL") => InformalRegion,
            (_, "ADM1" | "ADM1H") => Region,
            (_, "ADM2" | "ADM2H") => County,
            (_, "ADM3" | "ADM4" | "ADM5") => Town,
            (_, "PPLX" | "PPLL" | "PPLH" | "PPLQ" | "PPLW") => Neighbourhood,
            (_, "RSTN" | "RSTP" | "MTRO" | "BUSTN" | "FYT") => Station,
            (_, "BUSTP" | "TRAM") => Stop,
            (_, "AIRP" | "MUS" | "MNMT" | "CSTL" | "PAL" | "STDM" | "THTR" | "OPRA") => Landmark,
            (_, "ZOO" | "UNIV" | "BDG" | "SQR" | "HSTS" | "AMUS") => Landmark,
            (_, "PRK" | "RESN" | "RESF" | "RESW" | "GDN") | ("V", _) => Park,
            (_, "HTL" | "REST" | "MALL" | "RET") => Business,
            _ if code.starts_with("PCL") || code == "TERR" => Country,
            _ if code.starts_with("PPL") || class == "P" => Town,
            ("A" | "L", _) => Neighbourhood,
            ("H" | "T" | "U", _) => Nature,
            ("R", _) => Street,
            _ => Other,
        }
    }

    /// Reads OpenStreetMap's tags, given a function from a key to its value.
    pub fn from_osm_tags<'a>(tag: impl Fn(&str) -> Option<&'a str>) -> Self {
        const KEYS: [&str; 12] = [
            "place",
            "railway",
            "highway",
            "public_transport",
            "aeroway",
            "tourism",
            "historic",
            "leisure",
            "amenity",
            "man_made",
            "landuse",
            "boundary",
        ];
        let named =
            KEYS.iter().filter_map(|key| tag(key)).map(Self::from_name).find(|&kind| kind != Other);
        let by_key =
            [("highway", Street), ("natural", Nature), ("waterway", Nature), ("shop", Business)];
        let by_key = || by_key.iter().find(|(key, _)| tag(key).is_some()).map(|&(_, kind)| kind);
        let by_level = || match tag("admin_level")?.parse::<u8>().ok()? {
            ..=2 => Some(Country),
            3..=4 => Some(Region),
            5..=6 => Some(County),
            7..=8 => Some(Town),
            9 => Some(District),
            _ => Some(Neighbourhood),
        };
        named.or_else(by_key).or_else(by_level).unwrap_or(Other)
    }

    /// The kind with this discriminant. One from a later release is `Other`.
    pub(crate) fn from_code(code: u8) -> Self {
        WORDS.get(usize::from(code)).map_or(Other, |&(kind, _)| kind)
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
