//! A place while its names are gathered.

use geolect::{
    LatLon, PlaceKind,
    maintenance::{AtlasName, AtlasRow, LANGUAGES, NameForm},
};

/// Every model knows a well-known place's names in these, which most posts are written in.
const WIDESPREAD: [&str; 11] = ["en", "es", "pt", "fr", "de", "it", "nl", "ru", "ar", "zh", "ja"];

pub struct Draft {
    pub name: String,
    pub names: Vec<Name>,
    pub kind: PlaceKind,
    pub position: LatLon,
    pub population: u64,
    pub extent_km: Option<f32>,
    pub renown: f32,
    pub country: String,
    /// The line of its state, or of itself, in the list of subdivisions.
    pub state: Option<usize>,
    pub reach: Reach,
}

/// What a model of some other region knows of a place.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Reach {
    Nothing,
    /// Its English and local names.
    OwnNames,
    /// Also those in widespread languages.
    Translations,
}

pub struct Name {
    pub text: String,
    pub form: NameForm,
    pub languages: u64,
    pub is_stated: bool,
    pub is_local: bool,
}

impl Draft {
    pub fn new(
        name: &str,
        kind: PlaceKind,
        position: LatLon,
        population: u64,
        country: &str,
    ) -> Self {
        Self {
            name: name.into(),
            names: Vec::new(),
            kind,
            position,
            population,
            extent_km: None,
            renown: 0.0,
            country: country.into(),
            state: None,
            reach: Reach::Nothing,
        }
    }

    /// Adds a name, or finds it if it is there.
    pub fn add(&mut self, text: &str, form: NameForm) -> &mut Name {
        let at = self.names.iter().position(|name| name.text == text).unwrap_or_else(|| {
            self.names.push(Name {
                text: text.into(),
                form,
                languages: 0,
                is_stated: false,
                is_local: false,
            });
            self.names.len() - 1
        });
        let name = &mut self.names[at];
        name.form = name.form.min(form);
        name
    }

    /// Adds its usual name in one of `LANGUAGES`, unless it has one.
    pub fn add_usual(&mut self, text: &str, language: usize, is_stated: bool) {
        if self.names.iter().all(|name| name.languages >> language & 1 == 0) {
            let name = self.add(text, NameForm::Main);
            name.languages |= 1 << language;
            name.is_stated |= is_stated;
        }
    }

    /// Marks its usual names in English and in its own languages.
    pub fn mark_local(&mut self, languages: &[&str]) {
        let own = bits(|code| code == "en" || languages.contains(&code));
        self.names.iter_mut().for_each(|name| name.is_local |= name.languages & own != 0);
    }

    pub fn row<'a>(
        &'a self,
        language: Option<&'a str>,
        parents: [Option<usize>; 2],
    ) -> AtlasRow<'a> {
        let widespread = bits(|code| WIDESPREAD.contains(&code));
        let names = self.names.iter().map(|name| {
            let is_known = name.is_local
                || (self.reach == Reach::Translations && name.languages & widespread != 0);
            let Name { form, languages, is_stated, .. } = *name;
            (AtlasName { text: &name.text, form, languages, is_stated }, is_known)
        });
        AtlasRow {
            name: &self.name,
            names: names.collect(),
            is_well_known: self.reach > Reach::Nothing,
            kind: self.kind,
            position: self.position,
            population: self.population,
            extent_km: self.extent_km,
            renown: self.renown,
            country: &self.country,
            language,
            parents,
        }
    }
}

fn bits(is_wanted: impl Fn(&str) -> bool) -> u64 {
    LANGUAGES.iter().enumerate().filter(|(_, code)| is_wanted(code)).map(|(bit, _)| 1 << bit).sum()
}
