//! JSON values, left as text until they are needed. Numbers keep every digit that way.

use std::{borrow::Cow, fmt};

use serde::de::{Deserialize, Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;

/// An object's members in order, each value as a part of the object's text.
#[derive(Default)]
pub(in crate::io) struct Members<'a>(pub Vec<(Cow<'a, str>, &'a str)>);

impl<'a> Members<'a> {
    pub fn parse(object: &'a str) -> serde_json::Result<Self> {
        serde_json::from_str(object)
    }

    /// No members, where `value` is not an object.
    pub fn of(value: &'a str) -> Self {
        if value.starts_with('{') {
            Self::parse(value).unwrap_or_default()
        } else {
            Self::default()
        }
    }

    pub fn get(&self, key: &str) -> Option<&'a str> {
        self.0.iter().find(|(name, _)| name == key).map(|&(_, value)| value)
    }

    /// Whether this is a GeoJSON object of that type.
    pub fn is_a(&self, kind: &str) -> bool {
        self.get("type").and_then(string).is_some_and(|found| found == kind)
    }
}

/// An array's items, or none where `value` is not an array.
pub(in crate::io) fn items(value: &str) -> impl Iterator<Item = &str> {
    serde_json::from_str::<Vec<&RawValue>>(value).unwrap_or_default().into_iter().map(RawValue::get)
}

pub(in crate::io) fn string(value: &str) -> Option<Cow<'_, str>> {
    value.starts_with('"').then(|| serde_json::from_str(value).ok().map(|Lossy(text)| text))?
}

/// A string's text, nothing for null, and anything else as written.
pub(in crate::io) fn plain(value: &str) -> Cow<'_, str> {
    string(value).unwrap_or(Cow::Borrowed(if value == "null" { "" } else { value }))
}

/// Where `part`, which is a slice of `whole`, starts in it.
pub(in crate::io) fn offset_in(whole: &str, part: &str) -> usize {
    part.as_ptr().addr() - whole.as_ptr().addr()
}

/// A string that may hold half a surrogate pair, as a tweet that was cut inside an emoji does.
struct Lossy<'a>(Cow<'a, str>);

impl<'de> Deserialize<'de> for Lossy<'de> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Bytes;
        impl<'de> Visitor<'de> for Bytes {
            type Value = Lossy<'de>;

            fn expecting(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
                out.write_str("a string")
            }

            fn visit_borrowed_bytes<E>(self, bytes: &'de [u8]) -> Result<Self::Value, E> {
                Ok(Lossy(String::from_utf8_lossy(bytes)))
            }

            fn visit_bytes<E>(self, bytes: &[u8]) -> Result<Self::Value, E> {
                Ok(Lossy(String::from_utf8_lossy(bytes).into_owned().into()))
            }
        }
        deserializer.deserialize_bytes(Bytes)
    }
}

impl<'de> Deserialize<'de> for Members<'de> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Object;
        impl<'de> Visitor<'de> for Object {
            type Value = Members<'de>;

            fn expecting(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
                out.write_str("an object")
            }

            fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Self::Value, A::Error> {
                let mut members = Vec::new();
                while let Some((Lossy(key), value)) = map.next_entry::<_, &RawValue>()? {
                    members.push((key, value.get()));
                }
                Ok(Members(members))
            }
        }
        deserializer.deserialize_map(Object)
    }
}
