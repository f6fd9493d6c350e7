//! Adds names to a GeoJSON map, and leaves every other byte as it was.

use std::{
    fs::File,
    io::{self, BufReader, Read, Seek, Write},
    ops::Range,
};

use serde_json::Value;

use crate::{
    Error, LatLon, Result,
    io::{
        Reader,
        read::json::{JsonObject, offset_in, plain},
    },
};

const OTHER_TAGS: &str = "GDAL has packed tags into \"other_tags\", which hides the names that the map \
    already has; export it with `osmium export map.osm.pbf -o map.geojson` instead";

/// A GeoJSON FeatureCollection or sequence. Its named features are held in memory, and its text
/// in a temporary file, since all names are needed before the first can be translated.
///
/// ```
/// use geolect::io::{Content, Label, Map, ReadOptions, Reader};
///
/// let file = r#"{"type":"Feature","properties":{"name":"東京"},"geometry":null}"#;
/// let mut reader = Reader::new("map", file.as_bytes(), Content::Names, &ReadOptions::default())?;
/// let mut out = Vec::new();
/// Map::read(&mut reader)?.write(&mut out, "en", |_, _| Some(Label::new("Tokyo")))?;
/// assert!(String::from_utf8(out)?.contains(r#"{"name":"東京","name:en":"Tokyo"}"#));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Map {
    features: Vec<Feature>,
    text: File,
}

/// A feature that has a name.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Feature {
    /// Its `name` property. It is empty if the feature has names only by language.
    pub name: String,
    /// A point on its geometry.
    pub location: Option<LatLon>,
    /// Its `name:…` properties.
    names: Vec<Property>,
    /// Where in the map's text its last property ends, if it has properties.
    properties_end: Option<u64>,
}

#[derive(Clone, Debug)]
struct Property {
    /// What follows `name:` or `name_`.
    suffix: String,
    /// Whether it is written with the colon, as an added name is.
    is_standard: bool,
    value: String,
    /// Where the value is in the map's text.
    place: Range<u64>,
}

/// A name to add to a feature, with properties about it such as `name:en:confidence`.
#[derive(Clone, Debug)]
pub struct Label(Vec<(String, Value)>);

impl Label {
    /// The value of `name:LANG`.
    pub fn new(name: &str) -> Self {
        Self(vec![(String::new(), name.into())])
    }

    /// Adds `name:LANG:key` with a string.
    pub fn text(mut self, key: &str, value: &str) -> Self {
        self.0.push((format!(":{key}"), value.into()));
        self
    }

    /// Adds `name:LANG:key` with a number, rounded to three decimals.
    pub fn number(mut self, key: &str, value: f64) -> Self {
        self.0.push((format!(":{key}"), ((value * 1e3).round() / 1e3).into()));
        self
    }
}

impl Feature {
    /// The name that it already has in `language`. One that is null or blank is none.
    pub fn name_in(&self, language: &str) -> Option<&str> {
        self.names().find(|(own, _)| same_key(own, language)).map(|(_, name)| name)
    }

    /// What follows `name:` or `name_` in each such property, with its value, unless that is null or blank.
    pub fn names(&self) -> impl Iterator<Item = (&str, &str)> {
        let all =
            self.names.iter().map(|property| (property.suffix.as_str(), property.value.trim()));
        all.filter(|(_, value)| !value.is_empty())
    }

    /// The stretches of text to replace, in order. A property that is there is set, not repeated.
    fn edits(&self, language: &str, label: Label) -> Vec<(Range<u64>, String)> {
        let Some(end) = self.properties_end else { return Vec::new() };
        let mut edits: Vec<_> = (label.0.into_iter())
            .map(|(key, value)| {
                let suffix = format!("{language}{key}");
                match self
                    .names
                    .iter()
                    .find(|own| own.is_standard && same_key(&own.suffix, &suffix))
                {
                    Some(own) => (own.place.clone(), value.to_string()),
                    None => {
                        (end..end, format!(",{}:{value}", Value::from(format!("name:{suffix}"))))
                    }
                }
            })
            .collect();
        edits.sort_by_key(|(place, _)| place.start);
        edits.dedup_by(|(a, _), (b, _)| a == b && !a.is_empty());
        edits
    }
}

/// What follows `name:` or `name_` in a key. Shapefiles, which allow no colon, have `NAME_EN`.
pub(super) fn name_suffix(key: &str) -> Option<&str> {
    let (head, suffix) = key.split_once([':', '_'])?;
    head.eq_ignore_ascii_case("name").then_some(suffix)
}

/// Language tags have no case, and some maps write `zh_Hant`.
fn same_key(a: &str, b: &str) -> bool {
    let plain = |byte: u8| if byte == b'_' { b'-' } else { byte.to_ascii_lowercase() };
    a.bytes().map(plain).eq(b.bytes().map(plain))
}

impl Map {
    /// Reads all of a new reader of one file of [`Content::Names`](crate::io::Content::Names).
    ///
    /// # Errors
    /// [`Error::Input`] if the file is not GeoJSON, or has GDAL's `other_tags`.
    pub fn read(reader: &mut Reader) -> Result<Self> {
        let in_temporary = |cause| Error::io(&std::env::temp_dir(), cause);
        if !reader.is_map() || reader.account().read() > 0 {
            return Err(reader.file.text.error("a map is one GeoJSON file, read from its start"));
        }
        let mut text = tempfile::tempfile().map_err(in_temporary)?;
        text.write_all(reader.file.text.window.as_bytes()).map_err(in_temporary)?;
        reader.file.text.copy = Some(text.try_clone().map_err(in_temporary)?);

        let mut features = Vec::new();
        while let Some(row) = reader.next_row()? {
            let (name, location) = (row.text.to_owned(), row.location);
            let (record, input) = (&reader.file.record, &reader.file.text);
            if input.copy.is_none() {
                return Err(input.error("a map is one GeoJSON file, and this is a second"));
            }
            let object = record.json.as_str();
            let properties =
                JsonObject::of(object).get("properties").map(JsonObject::of).unwrap_or_default();
            if properties.get("other_tags").is_some() {
                return Err(reader.blame(OTHER_TAGS));
            }
            let place_of = |value: &str| {
                let start = input.offset_of(record.start + offset_in(object, value));
                start..start + value.len() as u64
            };
            let names = properties.0.iter().filter_map(|(key, value)| {
                let (suffix, is_standard) =
                    (name_suffix(key)?.to_owned(), key.starts_with("name:"));
                Some(Property {
                    suffix,
                    is_standard,
                    value: plain(value).into_owned(),
                    place: place_of(value),
                })
            });
            let properties_end = properties.0.last().map(|(_, value)| place_of(value).end);
            let feature = Feature { name, location, names: names.collect(), properties_end };
            if !feature.name.is_empty() || feature.names().next().is_some() {
                features.push(feature);
            }
        }
        Ok(Self { features, text })
    }

    /// The features that have a name, in order.
    pub fn features(&self) -> &[Feature] {
        &self.features
    }

    /// Writes the map as UTF-8. `label` is asked about each of [`Self::features`], by its index,
    /// that has no name in `language` yet, so no name is ever replaced.
    ///
    /// # Errors
    /// If `out` or the temporary file fails.
    pub fn write(
        &mut self,
        mut out: impl Write,
        language: &str,
        mut label: impl FnMut(usize, &Feature) -> Option<Label>,
    ) -> io::Result<()> {
        self.text.rewind()?;
        let mut text = BufReader::new(&self.text);
        let mut copied = 0;
        for (index, feature) in self.features.iter().enumerate() {
            let is_unnamed = feature.name_in(language).is_none();
            let Some(label) = is_unnamed.then(|| label(index, feature)).flatten() else { continue };
            for (place, replacement) in feature.edits(language, label) {
                io::copy(&mut text.by_ref().take(place.start - copied), &mut out)?;
                text.seek_relative((place.end - place.start) as i64)?;
                out.write_all(replacement.as_bytes())?;
                copied = place.end;
            }
        }
        io::copy(&mut text, &mut out)?;
        out.flush()
    }
}
