//! A feature of a map, with what its tags say of its name.

use super::{answer::Source, input::PlaceName};
use crate::{Language, LatLon, PlaceKind, text::hash};

/// The keys that say what a feature is, the most telling first. The last three are columns of tables.
const KIND_KEYS: &str = "place railway highway amenity shop tourism historic leisure natural \
    waterway aeroway man_made office craft public_transport route boundary landuse building \
    kind fclass category";
/// What follows a language's code in the key of a reading.
const READING_TAGS: [&str; 6] = ["hira", "kana", "hrkt", "latn", "rm", "pinyin"];

/// A named feature of a map, or a row of a table of names.
///
/// ```
/// use geolect::{Feature, TagTranslator};
///
/// let map = [Feature::new("日本橋駅".into(), [("name:ja-Hira", "にっぽんばしえき")])];
/// let english = TagTranslator::world().target("en".parse()?, &[])?.with_map(&map);
/// assert_eq!(english.translate_feature(&map[0]).translation(), Some("Nipponbashi Station"));
/// # Ok::<(), geolect::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Feature {
    /// Its `name` property. It is empty if the feature has names only by language.
    pub name: String,
    /// A point on its geometry.
    pub location: Option<LatLon>,
    pub(super) kind: FeatureKind,
    /// What follows `name:` or `name_` in a key, and its value.
    names: Vec<(String, String)>,
    international: Option<String>,
}

/// What a feature is.
#[derive(Clone, Copy, Debug, Default)]
pub struct FeatureKind {
    pub(super) class: KindClass,
    /// The hash of the value that says so, such as `supermarket`, or 0.
    pub(super) tag: u64,
}

/// The kinds of feature whose names are made in one way.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) enum KindClass {
    #[default]
    Unknown,
    /// A town, a part of one, or an administrative area.
    Settlement,
    Street,
    Stop,
    Nature,
    Business,
    /// Any other building or site.
    Site,
}

impl Feature {
    /// A feature with its tags, as OpenStreetMap writes them. Those that matter are its other names
    /// (`name:en`, `name:ja-Hira`, `int_name`) and its kind (`place`, `highway`, `shop` and so on).
    pub fn new<'a>(place: PlaceName, tags: impl IntoIterator<Item = (&'a str, &'a str)>) -> Self {
        let tags = tags.into_iter().map(|(key, value)| (key, value.trim()));
        let tags: Vec<_> = tags.filter(|tag| !tag.1.is_empty()).collect();
        let tag = |key: &str| tags.iter().find(|it| it.0.eq_ignore_ascii_case(key)).map(|it| it.1);
        let names =
            tags.iter().filter_map(|&(key, value)| Some((name_suffix(key)?.into(), value.into())));
        let international = tag("int_name").map(String::from);
        Self { kind: FeatureKind::of(&tag), names: names.collect(), international, ..place.into() }
    }

    /// The name that it already has in `language`. One that is null or blank is none.
    pub fn name_in(&self, language: &str) -> Option<&str> {
        self.names().find(|(own, _)| same_key(own, language)).map(|(_, name)| name)
    }

    /// What follows `name:` or `name_` in each such property, with its value, unless that is null or blank.
    pub fn names(&self) -> impl Iterator<Item = (&str, &str)> {
        self.names.iter().map(|(suffix, name)| (suffix.as_str(), name.as_str()))
    }

    /// Whether geolect itself added `name:SUFFIX`, and so must not learn from it or keep it.
    pub(crate) fn was_added(&self, suffix: &str) -> bool {
        self.name_in(&format!("{suffix}:source")).is_some_and(|it| it.parse::<Source>().is_ok())
    }

    fn given_names(&self) -> impl Iterator<Item = (Language, &str)> {
        self.names().filter_map(|(suffix, name)| {
            let language = suffix.replace('_', "-").parse().ok()?;
            (!self.was_added(suffix)).then_some((language, name))
        })
    }

    /// The name that a person gave it, and that serves `to`. The very language is preferred.
    pub(crate) fn given_name(&self, to: &Language) -> Option<&str> {
        let serving = self.given_names().filter(|(language, name)| to.accepts(language, name));
        serving.min_by_key(|(language, _)| language != to).map(|found| found.1)
    }

    /// Its plain name. Without one, that in `from`, or else the first that is not in `to`.
    pub(crate) fn local_name(&self, from: Option<&Language>, to: &Language) -> &str {
        let others = self.given_names().take_while(|_| self.name.is_empty());
        let others =
            others.filter(|(it, _)| it != to && it.check_script().is_ok() && !it.has_variant());
        // A reading, under a tag such as `ja-Hira`, comes after the name that it reads.
        let rank = |(language, name): &(Language, &str)| {
            (!from.is_some_and(|from| from.accepts(language, name)), language.as_str().len())
        };
        others.min_by_key(rank).map_or(&self.name, |found| found.1)
    }

    /// Its readings, each with its language's code. That of `int_name`, which comes last, is empty.
    pub(super) fn readings(&self) -> impl Iterator<Item = (&str, &str)> {
        let readings = self.names().filter_map(|(suffix, reading)| {
            let mut parts = suffix.split(['-', '_']);
            let (code, tag) = (parts.next()?, parts.next()?);
            let is_reading = READING_TAGS.iter().any(|it| it.eq_ignore_ascii_case(tag));
            (is_reading && !suffix.contains(':') && !self.was_added(suffix))
                .then_some((code, reading))
        });
        readings.chain(self.international.as_deref().map(|name| ("", name)))
    }
}

impl From<PlaceName> for Feature {
    fn from(PlaceName { name, location }: PlaceName) -> Self {
        Self { name, location, ..Self::default() }
    }
}

impl FeatureKind {
    fn of<'a>(tag: &dyn Fn(&str) -> Option<&'a str>) -> Self {
        let Some((key, value)) = KIND_KEYS.split(' ').find_map(|key| Some((key, tag(key)?))) else {
            return Self::default();
        };
        let kind = match PlaceKind::from_name(value) {
            PlaceKind::Other => PlaceKind::from_osm_tags(tag),
            kind => kind,
        };
        let class = match (kind, key) {
            (PlaceKind::Street, _) => KindClass::Street,
            (PlaceKind::Station | PlaceKind::Stop, _) => KindClass::Stop,
            (PlaceKind::Nature, _) => KindClass::Nature,
            (PlaceKind::Business, _) | (_, "shop" | "office" | "craft") => KindClass::Business,
            (PlaceKind::Other, "kind" | "fclass" | "category") => KindClass::Unknown,
            (PlaceKind::Other, "place" | "boundary") => KindClass::Settlement,
            _ if kind.is_site() => KindClass::Site,
            _ => KindClass::Settlement,
        };
        Self { class, tag: hash(value.as_bytes()) }
    }

    /// Whether it is a shop or a building, whose name often has a meaning to translate.
    pub(super) fn is_venue(self) -> bool {
        matches!(self.class, KindClass::Business | KindClass::Site)
    }

    /// The same for features that may share a translation, or 0 if the kind is unknown. All streets may,
    /// but a supermarket and a mosque may not.
    pub(super) fn group(self) -> u64 {
        match self.class {
            KindClass::Settlement | KindClass::Street | KindClass::Stop => self.class as u64,
            _ => self.tag,
        }
    }
}

/// What follows `name:` or `name_` in a key. Shapefiles, which allow no colon, have `NAME_EN`.
pub(crate) fn name_suffix(key: &str) -> Option<&str> {
    let (head, suffix) = key.split_once([':', '_'])?;
    head.eq_ignore_ascii_case("name").then_some(suffix)
}

/// Language tags have no case, and some maps write `zh_Hant`.
pub(crate) fn same_key(a: &str, b: &str) -> bool {
    let plain = |byte: u8| if byte == b'_' { b'-' } else { byte.to_ascii_lowercase() };
    a.bytes().map(plain).eq(b.bytes().map(plain))
}
