//! Reads CLDR's names of regions, countries and subdivisions, and which countries make up each region.

use std::{
    collections::{BTreeMap, HashMap},
    fs,
    path::Path,
};

use geolect::maintenance::LANGUAGES;
use roxmltree::{Document, Node, ParsingOptions};
use unicode_script::{Script, UnicodeScript};

use crate::Result;

/// One language's names, by code: `US`, `usca` or `151`. A short name has `-` before its code, and a
/// variant has `+`.
pub type Names = HashMap<String, String>;

pub struct Cldr {
    /// For English and each of `LANGUAGES`.
    pub names: Vec<(&'static str, Names)>,
    /// The countries and smaller regions in each of the United Nations' regions.
    pub members: BTreeMap<String, Vec<String>>,
    income: HashMap<String, f32>,
    scripts: HashMap<String, Script>,
    simplified: HashMap<char, char>,
}

impl Cldr {
    pub fn read(folder: &Path) -> Result<Self> {
        let folder = folder.join("usr/share/unicode/cldr/common");
        let named = |language| Ok((language, names(&folder, language)?));
        let names = ["en"].into_iter().chain(LANGUAGES).map(named).collect::<Result<_>>()?;
        let (mut income, mut members, mut scripts) =
            (HashMap::new(), BTreeMap::new(), HashMap::new());
        for_each_node(&folder.join("supplemental/supplementalData.xml"), |node| {
            let number = |name| node.attribute(name)?.parse::<f32>().ok();
            if let (Some(code), Some(gdp), Some(people)) =
                (node.attribute("type"), number("gdp"), number("population"))
            {
                income.insert(code.into(), gdp / people.max(1.0));
            }
            if let (Some(code), Some(list), None) =
                (node.attribute("type"), node.attribute("contains"), node.attribute("status"))
            {
                members.insert(code.into(), list.split(' ').map(String::from).collect());
            }
        })?;
        for_each_node(&folder.join("supplemental/likelySubtags.xml"), |node| {
            let script = || match node.attribute("to")?.split('_').nth(1)? {
                "Hans" | "Hant" | "Jpan" => Some(Script::Han),
                "Kore" => Some(Script::Hangul),
                code => Script::from_short_name(code),
            };
            scripts.extend(node.attribute("from").map(String::from).zip(script()));
        })?;
        Ok(Self { names, members, income, scripts, simplified: simplified_forms(&folder)? })
    }

    pub fn simplified(&self, name: &str) -> String {
        name.chars().map(|form| *self.simplified.get(&form).unwrap_or(&form)).collect()
    }

    /// The code, if CLDR has it.
    pub fn subdivision(&self, code: &str) -> Option<&str> {
        self.names[0].1.get_key_value(code).map(|it| &**it.0)
    }

    /// What a code is called in every language.
    pub fn all_names(&self, code: &str) -> impl Iterator<Item = &String> {
        self.names.iter().filter_map(move |(_, names)| names.get(code))
    }

    /// A town in a richer country is written about more: from 0, at $3,000 a head, to about 1.2.
    pub fn income(&self, country: &str) -> f32 {
        self.income.get(country).map_or(0.0, |dollars| 0.4 * (dollars.clamp(3e3, 6e4) / 3e3).ln())
    }

    pub fn script_of(&self, language: &str) -> Option<Script> {
        self.scripts.get(language.split('-').next()?).copied()
    }
}

/// The script of a name's first letter. Kana count as Han, since Japanese mixes them.
pub fn script(name: &str) -> Script {
    match name.chars().map(|letter| letter.script()).find(|&script| script != Script::Common) {
        Some(Script::Hiragana | Script::Katakana) => Script::Han,
        script => script.unwrap_or(Script::Common),
    }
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
                _ => None,
            };
            // Raised digits tell apart subdivisions of one name, and brackets hold a second name.
            let text = node
                .text()
                .and_then(|text| text.split(['(', '（', '²', '³', '¹', ',']).next())
                .map(str::trim);
            if let (Some(code), Some(text)) = (code, text.filter(|text| !text.is_empty())) {
                let mark = match node.attribute("alt") {
                    Some("short") => "-",
                    Some(_) => "+",
                    None => "",
                };
                names.insert(format!("{mark}{code}"), spelt_out(text));
            }
        })?;
    }
    Ok(names)
}

/// CLDR's Russian and Bulgarian shorten "islands" and "island", to fit a menu.
fn spelt_out(name: &str) -> String {
    let words =
        [("о-ва", "острова"), ("О-ва", "Острова"), ("о-ви", "острови"), ("о-в ", "остров ")];
    words.iter().fold(name.into(), |name: String, (short, whole)| name.replace(short, whole))
}

/// The rules of CLDR's transform that turn one traditional character into a simplified one.
fn simplified_forms(folder: &Path) -> Result<HashMap<char, char>> {
    let rules = fs::read_to_string(folder.join("transforms/Simplified-Traditional.xml"))?;
    let rule = |line: &str| match line.chars().collect::<Vec<_>>()[..] {
        [simplified, '↔' | '←', traditional, ';'] => Some((traditional, simplified)),
        _ => None,
    };
    Ok(rules.lines().filter_map(rule).collect())
}

fn for_each_node(path: &Path, each: impl FnMut(Node<'_, '_>)) -> Result<()> {
    let text = fs::read_to_string(path).map_err(|error| format!("{}: {error}", path.display()))?;
    let options = ParsingOptions { allow_dtd: true, ..ParsingOptions::default() };
    Document::parse_with_options(&text, options)?.descendants().for_each(each);
    Ok(())
}
