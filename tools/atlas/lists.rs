//! Reads the short lists in `data/` that no package has.

use std::{collections::HashMap, fs};

use geolect::{PlaceKind, maintenance::NameForm};

use crate::{Result, data, place::Place};

/// The columns of each line that is not a comment.
pub fn read(file: &str) -> Result<Vec<Vec<String>>> {
    let text = fs::read_to_string(data(file))?;
    let lines = text.lines().filter(|line| !line.starts_with('#'));
    Ok(lines.map(|line| line.split('\t').map(String::from).collect()).collect())
}

/// The lines of `corrections.txt`, by country and name.
pub struct Corrections(HashMap<[String; 2], Vec<String>>);

impl Corrections {
    pub fn read() -> Result<Self> {
        let keyed = |line: Vec<String>| ([line[0].clone(), line[1].clone()], line);
        Ok(Self(read("corrections.txt")?.into_iter().map(keyed).collect()))
    }

    pub fn english<'a>(&'a self, country: &str, name: &'a str) -> &'a str {
        self.0.get(&[country.into(), name.into()]).map_or(name, |line| &line[2])
    }

    pub fn is_obsolete(&self, country: &str, name: &str, language: &str) -> bool {
        let languages = self.0.get(&[country.into(), name.into()]).and_then(|line| line.get(3));
        languages.is_some_and(|list| list.split(' ').any(|code| code == "all" || code == language))
    }
}

pub fn add_short_forms(places: &mut [Place]) -> Result<()> {
    for line in read("short_forms.txt")? {
        let (country, kind, name) = (&line[0], PlaceKind::from_name(&line[1]), &line[2]);
        let named = places
            .iter_mut()
            .filter(|it| it.kind == kind && it.country() == country && it.has_name(name));
        let Some(place) = named.max_by_key(|place| place.population) else {
            eprintln!("short_forms.txt: the atlas has no {kind} {name} in {country}");
            continue;
        };
        for form in line[3].split('|') {
            match form.strip_prefix('~') {
                Some(adjective) => place.add(adjective, NameForm::Adjective),
                None => place.add(form, NameForm::Alternate),
            }
        }
    }
    Ok(())
}
