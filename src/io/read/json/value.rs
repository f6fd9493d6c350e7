//! JSON values, left as text until they are needed. Numbers keep every digit that way.

use std::{borrow::Cow, fmt};

use serde::de::{Deserialize, Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;

/// An object's members in order, each value as a part of the object's text.
#[derive(Default)]
pub(in crate::io) struct JsonObject<'a>(pub Vec<(Cow<'a, str>, &'a str)>);

impl<'a> JsonObject<'a> {
    /// The object that `text` starts with, and its length. If it is broken or cut off, these are
    /// the members up to the fault, and the last one's value may be all the rest of the text.
    pub fn parse(text: &'a str) -> (Self, serde_json::Result<usize>) {
        let mut members = Self(Vec::with_capacity(8));
        let outcome = serde_json::Deserializer::from_str(text)
            .deserialize_map(MemberVisitor(text, &mut members));
        let last_end =
            members.0.last().map_or(0, |(_, value)| offset_in(text, value) + value.len());
        let len = outcome.map(|()| last_end + text[last_end..].find('}').unwrap_or_default() + 1);
        (members, len)
    }

    /// No members, where `value` is not an object.
    pub fn of(value: &'a str) -> Self {
        if value.starts_with('{') { Self::parse(value).0 } else { Self::default() }
    }

    pub fn get(&self, key: &str) -> Option<&'a str> {
        self.0.iter().find(|(name, _)| name == key).map(|&(_, value)| value)
    }

    /// The value at a path such as `data.0.post`.
    pub fn at(&self, path: &str) -> Option<&'a str> {
        let mut keys = path.split('.');
        let first = self.get(keys.next()?)?;
        keys.try_fold(first, |value, key| match key.parse() {
            Ok(index) => items(value).nth(index),
            Err(_) => Self::of(value).get(key),
        })
    }

    /// Whether it is a feature of GeoJSON or of Esri's JSON.
    pub fn is_feature(&self) -> bool {
        let values = || self.get("properties").or(self.get("attributes"));
        self.is_a("Feature") || self.get("geometry").and_then(|_| values()).is_some()
    }

    /// Whether its `type` is `kind`, as in GeoJSON and Overpass.
    pub fn is_a(&self, kind: &str) -> bool {
        self.get("type").and_then(|found| found.strip_prefix('"')?.strip_suffix('"')) == Some(kind)
    }

    /// The inner object that holds a record's values, if there is one: the properties of a
    /// feature, the attributes of Esri's, or the tags of an OpenStreetMap element.
    pub fn properties(&self) -> Option<&'a str> {
        if self.is_feature() {
            return self.get("properties").or(self.get("attributes"));
        }
        let is_element = ["node", "way", "relation"].iter().any(|kind| self.is_a(kind));
        self.get("tags").filter(|tags| is_element && tags.starts_with('{'))
    }
}

/// The length of the value that `text` starts with.
pub(super) fn value_len(text: &str) -> serde_json::Result<usize> {
    let value = <&RawValue>::deserialize(&mut serde_json::Deserializer::from_str(text))?.get();
    Ok(offset_in(text, value) + value.len())
}

/// An array's items, or none where `value` is not an array.
pub(in crate::io) fn items(value: &str) -> impl Iterator<Item = &str> {
    serde_json::from_str::<Vec<&RawValue>>(value).unwrap_or_default().into_iter().map(RawValue::get)
}

/// A string's text, nothing for null, and anything else as written.
pub(in crate::io) fn plain(value: &str) -> Cow<'_, str> {
    match value.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')) {
        Some(text) if !text.bytes().fold(false, |any, byte| any | (byte == b'\\')) => text.into(),
        Some(_) => serde_json::Deserializer::from_str(value)
            .deserialize_bytes(LossyString)
            .unwrap_or_default()
            .into(),
        None => (if value == "null" { "" } else { value }).into(),
    }
}

/// Where `part`, which is a slice of `whole`, starts in it.
pub(in crate::io) fn offset_in(whole: &str, part: &str) -> usize {
    part.as_ptr().addr() - whole.as_ptr().addr()
}

/// Takes a string that holds half a surrogate pair, as a tweet that was cut inside an emoji does.
struct LossyString;

impl Visitor<'_> for LossyString {
    type Value = String;

    fn expecting(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str("a string")
    }

    fn visit_bytes<E>(self, bytes: &[u8]) -> Result<String, E> {
        Ok(String::from_utf8_lossy(bytes).into_owned())
    }
}

/// Keeps the members of the object at the start of a text, even if a later one fails.
struct MemberVisitor<'a, 'b>(&'a str, &'b mut JsonObject<'a>);

impl<'a> Visitor<'a> for MemberVisitor<'a, '_> {
    type Value = ();

    fn expecting(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str("an object")
    }

    fn visit_map<A: MapAccess<'a>>(self, mut map: A) -> Result<(), A::Error> {
        let Self(text, members) = self;
        while let Some(key) = map.next_key()?.map(RawValue::get) {
            let value = map.next_value().map(RawValue::get);
            let rest = || {
                text[offset_in(text, key) + key.len()..]
                    .trim_start_matches([' ', ':', '\t', '\n', '\r'])
            };
            members.0.push((plain(key), value.as_ref().map_or_else(|_| rest(), |value| *value)));
            value?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_object_that_is_cut_off_keeps_its_members_so_far() {
        let (object, len) = JsonObject::parse(r#"{"a": 1.50, "b": [{"c": 2}, {"#);
        assert!(len.unwrap_err().is_eof());
        assert_eq!((object.get("a"), object.get("b")), (Some("1.50"), Some(r#"[{"c": 2}, {"#)));
    }

    /// The G clef of RFC 8259, section 7.
    #[test]
    fn a_surrogate_pair_is_one_character() {
        assert_eq!(plain(r#""\uD834\uDD1E""#), "\u{1D11E}");
    }
}
