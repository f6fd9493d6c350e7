//! A place while its names are gathered.

use std::collections::HashMap;

use geolect::{
    LatLon, PlaceKind,
    maintenance::{AtlasName, AtlasRow, Key, NameForm},
};
use unicode_script::Script;

use crate::cldr::{Cldr, script};

/// Most posts and maps are in these. A place that few have heard of keeps only its names in them.
pub const WIDESPREAD: [&str; 11] =
    ["es", "pt", "fr", "de", "it", "ru", "ar", "zh", "zh-Hant", "ja", "ko"];

/// Russian and Ukrainian sources put it on a vowel, as dictionaries do.
const STRESS_MARK: char = '\u{301}';

pub struct Place {
    pub name: String,
    pub names: Vec<Name>,
    pub kind: PlaceKind,
    pub position: LatLon,
    pub population: u64,
    pub extent_km: Option<f32>,
    pub renown: f32,
    /// A division's GeoNames code, such as `US` or `US.OH.049`. A continent's starts with `-`.
    pub label: String,
    /// The label of what holds it. Where the atlas lacks that county or state, it has the one above.
    pub parent: String,
    pub code: Option<String>,
    pub geonames_id: u32,
    pub outline: Vec<Vec<LatLon>>,
}

pub struct Name {
    pub text: String,
    pub form: NameForm,
    pub languages: u64,
}

impl Place {
    pub fn new(name: &str, kind: PlaceKind, position: LatLon) -> Self {
        let (names, outline, label, parent) = Default::default();
        Self {
            name: name.trim().into(),
            names,
            kind,
            position,
            population: 0,
            extent_km: None,
            renown: 0.0,
            label,
            parent,
            code: None,
            geonames_id: 0,
            outline,
        }
    }

    pub fn country(&self) -> &str {
        let label = if self.label.is_empty() { &self.parent } else { &self.label };
        label.split('.').next().unwrap_or_default()
    }

    /// Adds a name that is only for matching, unless some name already has its key.
    pub fn add(&mut self, text: &str, form: NameForm) {
        let key = Key::of(text);
        let text = &text.replace(STRESS_MARK, "");
        match self.names.iter_mut().find(|name| Key::of(&name.text) == key) {
            Some(name) if name.form == NameForm::Translation && form != NameForm::Adjective => {
                name.form = form
            }
            None if is_name(text) && key != Key::of(&self.name) => {
                self.names.push(Name { text: text.into(), form, languages: 0 })
            }
            _ => {}
        }
    }

    /// Adds the name that a source states for a language, unless it has one for that. `local` are the
    /// languages of its own country.
    pub fn add_stated(&mut self, text: &str, language: &str, local: &[&str]) {
        let bit = AtlasName::bits(&[language]);
        let is_local =
            language == "en" || local.iter().any(|code| language.split('-').next() == Some(code));
        if bit == 0 && is_local {
            self.add(text, NameForm::Main);
        }
        if bit != 0 && is_name(text) && self.stated(language).is_none() {
            let form = if is_local { NameForm::Main } else { NameForm::Translation };
            self.state(as_label(text), form, bit);
        }
    }

    /// Adds a second name for a language, if it is the first without its title: "Salta" beside
    /// "Provinz Salta".
    pub fn add_untitled(&mut self, text: &str, language: &str) {
        let formal = self.stated(language).filter(|formal| {
            let rest = formal.text.strip_suffix(text);
            rest.is_some_and(|title| title.ends_with([' ', '’', '\'']))
                || formal.text.strip_suffix('市') == Some(text)
        });
        if let Some(formal) = formal.filter(|_| text.chars().count() > 1) {
            self.state(as_label(text), formal.form, AtlasName::bits(&[language]));
        }
    }

    /// Most sources do not say which characters their Chinese is in.
    pub fn simplify_chinese(&mut self, cldr: &Cldr) {
        let (simplified, traditional) = (AtlasName::bits(&["zh"]), AtlasName::bits(&["zh-Hant"]));
        let lacking = if self.stated("zh-Hant").is_none() { traditional } else { 0 };
        for at in 0..self.names.len() {
            let name = &mut self.names[at];
            let (text, form) = (cldr.simplified(&name.text), name.form);
            if name.languages & simplified != 0 && text != name.text {
                name.languages = name.languages & !simplified | lacking;
                self.state(text, form, simplified);
            }
        }
    }

    /// Its name in a language, with its title if it has one.
    pub fn stated(&self, language: &str) -> Option<&Name> {
        let bit = AtlasName::bits(&[language]);
        self.names
            .iter()
            .filter(|name| name.languages & bit != 0)
            .max_by_key(|name| name.text.len())
    }

    fn state(&mut self, text: String, form: NameForm, languages: u64) {
        match self.names.iter_mut().find(|name| name.text == text) {
            Some(name) => {
                (name.languages, name.form) = (name.languages | languages, name.form.min(form))
            }
            None => self.names.push(Name { text, form, languages }),
        }
    }

    pub fn has_name(&self, text: &str) -> bool {
        let names = self.names.iter().map(|name| &name.text).chain([&self.name]);
        names.map(|name| Key::of(name)).any(|key| key == Key::of(text))
    }

    /// `numbers` has the row of each division, by its label.
    pub fn row(&self, numbers: &HashMap<&str, usize>) -> AtlasRow<'_> {
        let labels =
            std::iter::successors(Some(&*self.parent), |label| Some(label.rsplit_once('.')?.0));
        let mut names: Vec<_> = self
            .names
            .iter()
            .map(|&Name { ref text, form, languages }| AtlasName { text, form, languages })
            .collect();
        // Like names deflate better side by side.
        names.sort_by_key(|name| name.text);
        AtlasRow {
            name: &self.name,
            names,
            kind: self.kind,
            position: self.position,
            population: self.population,
            extent_km: self.extent_km,
            renown: self.renown,
            parent: labels.filter_map(|label| numbers.get(label).copied()).next(),
            code: self.code.as_deref(),
            geonames_id: self.geonames_id,
            outline: &self.outline,
        }
    }
}

/// Sources also list links, and names with a note that tells them from a namesake's.
fn is_name(text: &str) -> bool {
    (2..=100).contains(&text.len())
        && !text.contains(['\t', '\n', ':', '(', '（', ',', '،', '?', '[', '/'])
}

/// Sources write a name as it stands in a sentence, such as "mer d'Azov", and a map begins it with a capital.
fn as_label(text: &str) -> String {
    let is_cyrillic = script(text) == Script::Cyrillic;
    let mut letters = text.chars().filter(|&letter| !(is_cyrillic && letter == STRESS_MARK));
    let has_capitals = is_cyrillic || matches!(script(text), Script::Latin | Script::Greek);
    // The capital of "eThekwini" comes second.
    let needs_one = has_capitals && !text.chars().nth(1).is_some_and(char::is_uppercase);
    let first = letters.by_ref().take(needs_one.into()).flat_map(char::to_uppercase);
    let first: String = first.collect();
    first.chars().chain(letters).collect()
}

/// A name in small ASCII letters, so that spellings in two languages can be compared.
pub fn letters(name: &str) -> String {
    let ascii = any_ascii::any_ascii(name).to_lowercase();
    ascii.chars().filter(char::is_ascii_alphanumeric).collect()
}

/// Whether two names may be spellings of one: half of the shorter's pairs of letters are in the other.
pub fn are_alike(one: &str, other: &str) -> bool {
    let mut both = [one, other].map(letters);
    both.sort_by_key(String::len);
    let pairs = both[0].as_bytes().windows(2);
    let shared = pairs.clone().filter(|&pair| both[1].as_bytes().windows(2).any(|it| it == pair));
    pairs.len() > 0 && 2 * shared.count() >= pairs.len()
}
