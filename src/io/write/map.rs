//! Adds names to a GeoJSON map, and leaves every other byte as it was.

use std::{
    fs::File,
    io::{self, BufReader, Read, Seek, Write},
    ops::Range,
};

use serde_json::Value;

use super::translate::feature_of;
use crate::{
    Error, Feature, Result,
    io::{
        Flaw, Reader,
        read::json::{JsonObject, offset_in},
    },
    translate::{name_suffix, same_key},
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
    /// For each feature, its `name:…` properties, and where in the text its last property ends.
    properties: Vec<(Vec<Property>, u64)>,
    text: File,
}

#[derive(Clone, Debug)]
struct Property {
    /// What follows `name:`.
    suffix: String,
    /// Where in the map's text the property before it ends, if there is one.
    after: Option<u64>,
    value: Range<u64>,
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

/// The stretches of text to replace, in order. A property that is there is set, not repeated. What an
/// earlier run added, and this one does not, is taken out.
fn edits(
    (properties, end): &(Vec<Property>, u64),
    language: &str,
    was_added: bool,
    mut label: Vec<(String, Value)>,
) -> Vec<(Range<u64>, String)> {
    let mut edits = Vec::new();
    for Property { suffix, after, value } in properties {
        let is = |key: &str| same_key(suffix, &format!("{language}{key}"));
        if let Some(at) = label.iter().position(|it| is(&it.0)) {
            edits.push((value.clone(), label.remove(at).1.to_string()));
        } else if was_added && ["", ":confidence", ":source"].into_iter().any(is) {
            edits.push(
                after.map_or((value.clone(), "null".into()), |it| (it..value.end, String::new())),
            );
        }
    }
    let added = label
        .iter()
        .map(|(key, value)| format!(",{}:{value}", Value::from(format!("name:{language}{key}"))));
    edits.push((*end..*end, added.collect()));
    edits
}

impl Map {
    /// Reads all of a new reader of one file of [`Content::Names`](crate::io::Content::Names).
    ///
    /// # Errors
    /// [`Error::Input`] if the file is not GeoJSON, is cut off or broken, or has GDAL's `other_tags`.
    pub fn read(reader: &mut Reader) -> Result<Self> {
        let in_temporary = |cause| Error::io(&std::env::temp_dir(), cause);
        if !reader.is_map() || reader.account().read() > 0 {
            return Err(reader.file.text.error("a map is one GeoJSON file, read from its start"));
        }
        let mut text = tempfile::tempfile().map_err(in_temporary)?;
        text.write_all(reader.file.text.window.as_bytes()).map_err(in_temporary)?;
        reader.file.text.copy = Some(text.try_clone().map_err(in_temporary)?);

        let (mut features, mut places) = (Vec::new(), Vec::new());
        while let Some(row) = reader.next_row()? {
            let feature = feature_of(&row);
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
            let (mut names, mut after) = (Vec::new(), None);
            for (key, value) in &properties.0 {
                // The record has NaN as an empty string, which is shorter.
                let at = record.start + offset_in(object, value);
                let word = ["NaN", "Infinity", "-Infinity"]
                    .into_iter()
                    .find(|it| input.window[at..].starts_with(it));
                let value =
                    input.offset_of(at)..input.offset_of(at) + word.unwrap_or(value).len() as u64;
                let suffix =
                    name_suffix(key).filter(|_| key.starts_with("name:")).map(String::from);
                let before = after.replace(value.end);
                names.extend(suffix.map(|suffix| Property { suffix, after: before, value }));
            }
            if let Some(end) =
                after.filter(|_| !feature.name.is_empty() || feature.names().next().is_some())
            {
                features.push(feature);
                places.push((names, end));
            }
        }
        // Rows can be written without a broken one, but a map would come back broken.
        if let Some(broken) = reader.account().tallies().iter().find(|it| it.flaw == Flaw::Broken) {
            return Err(reader
                .file
                .text
                .error(format!("the map is broken at line {}: {}", broken.line, broken.detail)));
        }
        Ok(Self { features, properties: places, text })
    }

    /// The features that have a name, in order.
    pub fn features(&self) -> &[Feature] {
        &self.features
    }

    /// Writes the map as UTF-8. `label` is asked about each of [`Self::features`], by its index,
    /// that has no name in `language` yet, or one that geolect added. No other name is ever replaced.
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
            let was_added = feature.was_added(language);
            let label =
                (was_added || feature.name_in(language).is_none()).then(|| label(index, feature));
            let label = label.flatten().map_or(Vec::new(), |label| label.0);
            for (place, replacement) in edits(&self.properties[index], language, was_added, label) {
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
