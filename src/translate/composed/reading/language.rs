//! Which language a name is read in.

use std::sync::LazyLock;

use crate::{
    Language, LatLon,
    names::{
        Script, SpellingTable,
        atlas::{Atlas, AtlasPlace},
        han,
    },
};

/// The language of a name, as far as it matters to how the name is read.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct SourceLanguage {
    /// Its code in the tables, or an empty one if only the script is known.
    pub code: &'static str,
    pub script: Script,
    /// The rest of its line in `data/languages.txt`.
    countries: &'static str,
}

static LANGUAGES: LazyLock<Vec<SourceLanguage>> = LazyLock::new(|| {
    let parse = |line: &'static str| {
        let (code, rest) = line.split_once(' ').filter(|_| !line.starts_with('#'))?;
        let (script, countries) = rest.split_once(' ')?;
        Some(SourceLanguage { code, script: Script::named(script)?, countries })
    };
    include_str!("../../../../data/languages.txt").lines().filter_map(parse).collect()
});

impl SourceLanguage {
    /// Those that names in a script may be in, the most spoken first. There is at least one.
    pub fn all_for(script: Script) -> Vec<Self> {
        let is_guessed = |it: &Self| it.writes(script) && it.script == script.family();
        let all = LANGUAGES.iter().copied().filter(|it| script != Script::LATIN && is_guessed(it));
        let all: Vec<Self> = all.collect();
        if all.is_empty() { vec![Self { script, ..Self::default() }] } else { all }
    }

    /// How `stated` reads a name in `script`, if it writes that script at all.
    pub fn of_language(stated: &Language, script: Script) -> Option<Self> {
        let code = match (stated.code(), stated.region()) {
            ("zh", Some("HK" | "MO")) => "yue",
            ("cmn", _) => "zh",
            (code, _) => code,
        };
        let listed = LANGUAGES.iter().copied().find(|it| it.code == code && it.writes(script));
        let is_own = || stated.writing().is_ok_and(|writing| writing.uses(script));
        listed.or_else(|| is_own().then_some(Self { script, ..Self::default() }))
    }

    /// The language of the country at `position` that can write `name`.
    pub fn at(position: LatLon, name: &str, script: Script) -> Option<Self> {
        let country = country_of(Atlas::get()?.division_at(position)?)?;
        let writers = LANGUAGES.iter().filter(|it| it.writes(script));
        let writers = writers.filter(|it| script == Script::HAN || it.can_write(name));
        let ranked = writers.filter_map(|it| Some((it.countries.find(country)?, *it)));
        ranked.min_by_key(|it| it.0).map(|it| it.1)
    }

    /// Whether the place is in one of its countries, or those are not known.
    pub fn is_used_at(self, place: AtlasPlace) -> bool {
        self.code.is_empty() || country_of(place).is_some_and(|it| self.countries.contains(it))
    }

    /// Whether all languages in Latin letters use one romanisation of it.
    pub fn is_international(self) -> bool {
        self.countries.starts_with('*')
    }

    fn writes(self, script: Script) -> bool {
        self.script == script
            || matches!((self.code, script), ("ja", Script::KANA) | ("ko", Script::HAN))
    }

    /// Whether the language writes every letter of `name`.
    pub fn can_write(self, name: &str) -> bool {
        let uses = |usage| name.chars().all(|form| han::is_used(form, usage));
        match self.code {
            "zh" => uses(han::SIMPLIFIED | han::TRADITIONAL),
            "yue" => uses(han::TRADITIONAL),
            "ja" => uses(han::JAPANESE),
            // No other script has several tables.
            code => SpellingTable::named(code).is_none_or(|table| {
                let letters = name.chars().flat_map(char::to_lowercase);
                letters.filter(|c| ('\u{400}'..'\u{530}').contains(c)).all(|c| table.spells(c))
            }),
        }
    }
}

fn country_of(place: AtlasPlace) -> Option<&'static str> {
    Atlas::get()?.table().code(place.lineage()[1]?.into())
}
