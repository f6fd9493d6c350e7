//! The names that a row or a feature already has.

use crate::{GazetteerEntry, Language, PlaceName, Source};

/// A place's names by language, from properties such as `name:en`, `name_en` and `name:en:source`.
pub struct Existing<'a>(Vec<(&'a str, &'a str)>);

impl<'a> Existing<'a> {
    /// Each item is what follows `name:` or `name_`, and a value that is not blank.
    pub fn new(names: impl Iterator<Item = (&'a str, &'a str)>) -> Self {
        Self(names.collect())
    }

    fn by_language(&self) -> impl Iterator<Item = (Language, &'a str, &'a str)> {
        let language = |suffix: &str| suffix.replace('_', "-").parse::<Language>().ok();
        self.0.iter().filter_map(move |&(suffix, name)| Some((language(suffix)?, suffix, name)))
    }

    /// The name that serves `to`, and whether a person gave it. The very language is preferred.
    pub fn name_for(&self, to: &Language) -> Option<(&'a str, bool)> {
        let serving = self.by_language().filter(|(language, _, name)| to.accepts(language, name));
        let (_, suffix, name) = serving.min_by_key(|(language, ..)| language != to)?;
        Some((name, !self.was_added(suffix)))
    }

    /// Whether geolect itself added the name, and so must not learn from it.
    fn was_added(&self, suffix: &str) -> bool {
        let is_its_source = |key: &str| {
            key.strip_suffix(":source").is_some_and(|own| own.eq_ignore_ascii_case(suffix))
        };
        self.0.iter().any(|&(key, value)| is_its_source(key) && value.parse::<Source>().is_ok())
    }

    /// For a place without a plain name: the one in `from`, or else the first that is not in `to`.
    pub fn local_name(&self, from: Option<&Language>, to: &Language) -> Option<&'a str> {
        let others = self.by_language().filter(|(language, suffix, _)| {
            language != to && language.check_script().is_ok() && !self.was_added(suffix)
        });
        // A reading, under a tag such as `ja-Hira`, comes after the name that it reads.
        let rank = |(language, suffix, name): &(Language, &str, &str)| {
            (!from.is_some_and(|from| from.accepts(language, name)), suffix.contains(['-', '_']))
        };
        others.min_by_key(rank).map(|found| found.2)
    }

    /// A name that a person gave serves its namesakes nearby, and shows the map's style.
    pub fn entry(&self, place: &PlaceName, to: &Language) -> Option<GazetteerEntry> {
        let (translation, _) =
            self.name_for(to).filter(|found| found.1 && !place.name.is_empty())?;
        let (name, translation) = (place.name.clone(), translation.to_owned());
        Some(GazetteerEntry { name, language: to.clone(), translation, location: place.location })
    }
}
