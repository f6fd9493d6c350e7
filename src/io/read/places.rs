//! A row of a gazetteer as a place: its other names, kind and size, under the columns of the plain
//! table, of GeoNames, or of OpenStreetMap's tags.

use std::borrow::Cow;

use unicode_normalization::UnicodeNormalization;

use super::{file::InputFile, record::Field, strings::printed_list};
use crate::{LatLon, Place, PlaceKind, geo::Shape};

/// Longer than any key that is looked for.
const MAX_KEY_BYTES: usize = 32;

/// The latest row of `file` as a place called `name`, if it has a position.
pub(super) fn place(name: &str, file: &InputFile) -> Option<Place> {
    let mut place = Place::new(name, file.location?);
    let (mut tags, mut names) = (Vec::with_capacity(16), Vec::new());
    let [mut kind, mut class, mut code, mut lists] = [const { Cow::Borrowed("") }; 4];
    file.visit_fields(|key, field| {
        let value = match field {
            Field::Text(text) => text,
            Field::Json(json) => (if json == "null" { "" } else { json }).into(),
        };
        // R writes NA for a missing value. A place in Namibia gets its country from its position.
        if matches!(&*value, "" | "NA") {
            return;
        }
        match compact(&key, &mut [0; MAX_KEY_BYTES]) {
            b"alternatenames" | b"altnames" | b"aliases" | b"othernames" => lists = value,
            b"kind" => kind = value,
            b"type" | b"category" | b"fclass" | b"placetype" if kind.is_empty() => kind = value,
            b"featureclass" | b"fcl" => class = value,
            b"featurecode" | b"fcode" => code = value,
            b"population" | b"pop" | b"popmax" | b"popest" => {
                place.population = count(&cleaned(&value)).unwrap_or(0)
            }
            b"country" | b"countrycode" | b"countryname" | b"addr:country" | b"isoa2" => {
                place.country.get_or_insert_with(|| value.into());
            }
            b"state" | b"statename" | b"stateprovince" | b"province" | b"addr:state"
            | b"admin1" | b"admin1code" | b"adm1name" | b"usps" => {
                place.state.get_or_insert_with(|| value.into());
            }
            b"geonamesid" | b"geonameid" => {
                place.geonames_id = count(&cleaned(&value)).and_then(|id| id.try_into().ok())
            }
            b"extentkm" | b"radiuskm" => {
                place.extent_km =
                    cleaned(&value).trim_end_matches("km").trim().replace(',', ".").parse().ok()
            }
            compact if is_name_key(compact) => names.push(value),
            _ => tags.push((key, value)),
        }
    });
    let tag = |key: &str| tags.iter().find(|(own, _)| own == key).map(|(_, value)| &**value);
    let is_geonames = !class.is_empty() || !code.is_empty();
    place.kind = match PlaceKind::from_name(&cleaned(&kind)) {
        PlaceKind::Other if is_geonames => PlaceKind::from_geonames(class.trim(), code.trim()),
        PlaceKind::Other => PlaceKind::from_osm_tags(tag),
        kind => kind,
    };
    // GeoNames has commas between names, and OpenStreetMap semicolons.
    let separator = if is_geonames && !lists.contains('|') { ',' } else { '|' };
    let printed = printed_list(&lists);
    let listed = lists
        .split(separator)
        .filter(|_| printed.is_none())
        .chain(printed.iter().flatten().map(String::as_str));
    let others = listed.chain(names.iter().flat_map(|name| name.split(';'))).map(str::trim);
    place.alternate_names = others
        .filter(|other| !matches!(*other, "" | "NA") && *other != name)
        .map(String::from)
        .collect();
    if let Some(shape) = file.shape.clone().filter(|shape| !shape.is_points()) {
        add_shape(&mut place, shape);
    }
    Some(place)
}

/// A closed line is an area's outline, unless it is a street.
fn add_shape(place: &mut Place, shape: Shape) {
    let shape = if place.kind == PlaceKind::Street { shape } else { shape.with_rings_as_areas() };
    let position = |&[lon, lat]: &[f64; 2]| LatLon::new(lat, lon).ok();
    place.position = shape.representative().as_ref().and_then(position).unwrap_or(place.position);
    place.extent_km = place.extent_km.or(shape.radius_km());
    place.lines =
        shape.lines.iter().map(|line| line.iter().filter_map(position).collect()).collect();
}

/// A key in lower case and without spaces or underscores, as far as it fits.
fn compact<'a>(key: &str, out: &'a mut [u8; MAX_KEY_BYTES]) -> &'a [u8] {
    let kept = key.bytes().filter(|byte| !matches!(byte, b' ' | b'_' | b'(' | b')'));
    let len = out.iter_mut().zip(kept).map(|(out, byte)| *out = byte.to_ascii_lowercase()).count();
    &out[..len]
}

/// Whether a compact key holds a name, as `alt_name`, `name:ru` and `NAME_DE` do, and
/// `name:etymology` does not.
fn is_name_key(key: &[u8]) -> bool {
    const KINDS: [&str; 9] = ["", "alt", "short", "old", "official", "int", "loc", "ascii", "nick"];
    let mut rests = KINDS
        .iter()
        .filter(|kind| key.get(kind.len()) == Some(&b'n'))
        .filter_map(|kind| key.strip_prefix(kind.as_bytes())?.strip_prefix(b"name"));
    rests.any(|rest| match rest {
        b"" | b"alt" | b"long" | b"ascii" => true,
        [b':', tag @ ..] => {
            let language = tag.split(|&byte| byte == b'-').next().unwrap_or_default();
            (2..=3).contains(&language.len()) && !tag.contains(&b':')
        }
        [a, b] => a.is_ascii_alphabetic() && b.is_ascii_alphabetic() && rest != b"id",
        _ => false,
    })
}

/// A kind or a number, without spaces, a final full stop or full-width forms.
fn cleaned(cell: &str) -> Cow<'_, str> {
    let cell = cell.trim().trim_end_matches('.');
    if cell.is_ascii() { cell.into() } else { cell.nfkc().collect() }
}

/// Reads `21000`, `21,000`, `21.000`, `21 000`, and `21000.0` as pandas writes it.
fn count(text: &str) -> Option<u64> {
    if let Ok(count) = text.parse() {
        return Some(count);
    }
    let groups: Vec<&str> = text.trim().split([',', '.', ' ', '\'']).collect();
    let is_grouped = groups[1..].iter().all(|group| group.len() == 3);
    let number = if is_grouped { groups.concat() } else { text.trim().replace(',', ".") };
    number.parse::<f64>().ok().map(|number| number as u64)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_count_may_have_separators_between_its_thousands() {
        for text in ["21000", "21,000", "21.000", "21 000", "21'000", "21000.0"] {
            assert_eq!(count(text), Some(21_000), "{text}");
        }
    }
}
