//! Reads CLDR's names of countries, subdivisions and the cities of time zones.

use std::{
    collections::HashMap,
    fs,
    path::{Path, PathBuf},
};

use geolect::maintenance::LANGUAGES;
use roxmltree::{Document, Node, ParsingOptions};
use unicode_script::{Script, UnicodeScript};

use crate::Result;

/// One language's names, by code: `US`, `usca` or `Europe/Vienna`. A short or variant name has `+` before its code.
pub type Names = HashMap<String, String>;

pub struct Cldr {
    folder: PathBuf,
    /// For each of `LANGUAGES`.
    pub names: Vec<Names>,
    income: HashMap<String, f32>,
    scripts: HashMap<String, Option<Script>>,
}

impl Cldr {
    pub fn read(folder: &Path) -> Result<Self> {
        let folder = folder.join("usr/share/unicode/cldr/common");
        let names =
            LANGUAGES.iter().map(|language| names(&folder, language)).collect::<Result<_>>()?;
        let mut income = HashMap::new();
        for_each_node(&folder.join("supplemental/supplementalData.xml"), |node| {
            let number = |name| node.attribute(name)?.parse::<f32>().ok();
            if let (Some(code), Some(gdp), Some(people)) =
                (node.attribute("type"), number("gdp"), number("population"))
            {
                income.insert(code.into(), gdp / people.max(1.0));
            }
        })?;
        Ok(Self { folder, names, income, scripts: HashMap::new() })
    }

    /// A town in a richer country is written about more: from 0, at $3,000 a head, to about 1.2.
    pub fn prominence(&self, country: &str) -> f32 {
        self.income.get(country).map_or(0.0, |dollars| 0.4 * (dollars.clamp(3e3, 6e4) / 3e3).ln())
    }

    /// The script that a language writes "China" in.
    pub fn script_of(&mut self, language: &str) -> Option<Script> {
        let read = || Some(script(names(&self.folder, language).ok()?.get("CN")?));
        *self.scripts.entry(language.into()).or_insert_with(read)
    }
}

/// The script of a name's first letter.
pub fn script(name: &str) -> Script {
    name.chars()
        .map(|letter| letter.script())
        .find(|&script| script != Script::Common)
        .unwrap_or(Script::Common)
}

fn names(folder: &Path, language: &str) -> Result<Names> {
    let file = if language == "nb" { "no.xml".into() } else { language.replace('-', "_") + ".xml" };
    let mut names = Names::new();
    for path in ["main", "subdivisions"]
        .map(|part| folder.join(part).join(&file))
        .iter()
        .filter(|path| path.exists())
    {
        for_each_node(path, |node| {
            let code = match node.tag_name().name() {
                "territory" | "subdivision" => node.attribute("type"),
                "exemplarCity" => node.parent().and_then(|zone| zone.attribute("type")),
                _ => None,
            };
            // Raised digits tell apart subdivisions of one name, and brackets hold a second name.
            let text = node
                .text()
                .and_then(|text| text.split(['(', '（', '²', '³', '¹', ',']).next())
                .map(str::trim);
            if let (Some(code), Some(text)) = (code, text.filter(|text| !text.is_empty())) {
                let mark = if node.has_attribute("alt") { "+" } else { "" };
                names.insert(format!("{mark}{code}"), text.into());
            }
        })?;
    }
    Ok(names)
}

fn for_each_node(path: &Path, each: impl FnMut(Node<'_, '_>)) -> Result<()> {
    let text = fs::read_to_string(path).map_err(|error| format!("{}: {error}", path.display()))?;
    let options = ParsingOptions { allow_dtd: true, ..ParsingOptions::default() };
    Document::parse_with_options(&text, options)?.descendants().for_each(each);
    Ok(())
}
