//! Which language a name is read in.

use super::alphabets::AlphabetTable;
use crate::{
    Language, LatLon,
    names::{Script, han},
};

/// The language of a name, as far as it matters to how the name is read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum SourceLanguage {
    Mandarin,
    Cantonese,
    Japanese,
    Korean,
    /// With the code of a language that has a standard of its own, or else an empty one.
    Alphabet(Script, &'static str),
}

/// Where Han characters are read in each language: south, north, west and east, in degrees. The
/// first box that holds a position decides.
const LANDS: [(SourceLanguage, [f64; 4]); 9] = [
    // Hong Kong, without Shenzhen beside it, and Macau.
    (SourceLanguage::Cantonese, [22.13, 22.47, 113.82, 114.45]),
    (SourceLanguage::Cantonese, [22.47, 22.53, 114.0, 114.45]),
    (SourceLanguage::Cantonese, [22.1, 22.217, 113.528, 113.6]),
    (SourceLanguage::Korean, [33.0, 39.8, 124.6, 129.15]),
    (SourceLanguage::Korean, [34.9, 42.3, 127.0, 131.0]),
    // The main islands of Japan, the Ryukyus, and Hokkaido.
    (SourceLanguage::Japanese, [30.0, 41.6, 128.5, 142.2]),
    (SourceLanguage::Japanese, [24.0, 30.0, 122.9, 142.3]),
    (SourceLanguage::Japanese, [41.3, 45.6, 139.3, 146.0]),
    (SourceLanguage::Mandarin, [18.0, 54.0, 73.0, 135.0]),
];

impl SourceLanguage {
    pub fn script(self) -> Script {
        match self {
            Self::Mandarin | Self::Cantonese | Self::Japanese => Script::HAN,
            Self::Korean => Script::HANGUL,
            Self::Alphabet(script, _) => script,
        }
    }

    /// The language's code in `data/generics.txt`, or an empty one if only the script is known.
    pub fn code(self) -> &'static str {
        match self {
            Self::Mandarin => "zh",
            Self::Cantonese => "yue",
            Self::Japanese => "ja",
            Self::Korean => "ko",
            Self::Alphabet(_, language) => language,
        }
    }

    /// Those that names in a script may be in, the most spoken first.
    pub fn all_for(script: Script) -> Vec<Self> {
        match script {
            Script::HAN => vec![Self::Mandarin, Self::Cantonese, Self::Japanese],
            Script::KANA => vec![Self::Japanese],
            Script::HANGUL => vec![Self::Korean],
            _ => {
                let standards =
                    AlphabetTable::languages_in(script).map(|code| Self::Alphabet(script, code));
                let all: Vec<Self> = standards.collect();
                if all.is_empty() { vec![Self::Alphabet(script, "")] } else { all }
            }
        }
    }

    /// How `language` reads a name in `script`, if it writes that script at all.
    pub fn of_language(stated: &Language, script: Script) -> Option<Self> {
        let language = match (stated.code(), stated.region()) {
            ("yue", _) | ("zh", Some("HK" | "MO")) => Self::Cantonese,
            ("zh" | "cmn", _) => Self::Mandarin,
            ("ja", _) => Self::Japanese,
            ("ko", _) if script == Script::HAN => return Some(Self::Korean),
            (code, _) => {
                let listed = Self::all_for(script).into_iter().find(|own| own.code() == code);
                let is_own = || stated.writing().is_ok_and(|writing| writing.uses(script));
                return listed.or_else(|| is_own().then_some(Self::Alphabet(script, "")));
            }
        };
        (script == Script::HAN).then_some(language)
    }

    /// How Han characters are read at a position, if they are at home there.
    pub fn at(position: LatLon) -> Option<Self> {
        let holds = |[south, north, west, east]: [f64; 4]| {
            (south..north).contains(&position.lat()) && (west..east).contains(&position.lon())
        };
        LANDS.into_iter().find(|land| holds(land.1)).map(|land| land.0)
    }

    /// Whether the language writes every letter of `name`.
    pub fn can_write(self, name: &str) -> bool {
        let uses = |usage| name.chars().all(|form| han::is_used(form, usage));
        match self {
            Self::Mandarin => uses(han::SIMPLIFIED | han::TRADITIONAL),
            Self::Cantonese => uses(han::TRADITIONAL),
            Self::Japanese => uses(han::JAPANESE),
            Self::Korean => true,
            Self::Alphabet(_, code) => {
                AlphabetTable::named(code).is_none_or(|table| table.covers(name))
            }
        }
    }
}
