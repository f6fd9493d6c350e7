//! A row of a gazetteer as a place: its other names, kind and size, under the columns of the plain
//! table, of GeoNames, GNIS, GTFS or Overture, or of OpenStreetMap's tags.

use std::borrow::Cow;

use unicode_normalization::UnicodeNormalization;

use super::{
    file::InputFile,
    json::{JsonObject, items, plain},
    record::Field,
    strings::{lists_with, printed_list, trimmed},
};
use crate::{LatLon, Place, PlaceKind, geo::Shape};

/// The latest row of `file` as a place called `name`, if it has a position.
pub(super) fn place(name: &str, file: &InputFile) -> Option<Place> {
    let (mut known, mut tags, mut names) =
        (Vec::with_capacity(16), Vec::with_capacity(16), Vec::new());
    let (mut compact, mut is_decimal) = (Vec::with_capacity(32), file.schema.has_decimal_counts);
    file.visit_fields(|key, field| {
        let is_json = matches!(field, Field::Json(_));
        let value = match field {
            Field::Text(text) => text,
            Field::Json(json) => plain(json),
        };
        // R writes NA for a missing value. A place in Namibia gets its country from its position.
        if matches!(&*value, "" | "NA") {
            return;
        }
        compact.clear();
        compact.extend(key.bytes().filter(|byte| !matches!(byte, b' ' | b'_' | b'(' | b')')));
        compact.make_ascii_lowercase();
        let lists = lists_with(&compact);
        is_decimal |= is_json && lists.iter().any(|it| it.0 == "population");
        known.extend(lists.iter().map(|&(list, tier)| (list, tier, value.clone())));
        match &*compact {
            b"names" => add_overture_names(&value, &mut names),
            compact if is_name_key(compact) => names.push(value),
            _ => tags.push((key, value)),
        }
    });
    known.sort_by_key(|&(_, tier, _)| tier);
    let columns = |list| known.iter().filter(move |it| it.0 == list).map(|it| &*it.2);
    let column = |list| columns(list).next();
    let number = |list| count(&cleaned(column(list)?));

    let mut place = Place::new(name, file.location?);
    let decimal = column("population").filter(|_| is_decimal).and_then(|it| it.parse::<f64>().ok());
    place.population = decimal.map(|it| it as u64).or_else(|| number("population")).unwrap_or(0);
    place.geonames_id = number("geonames id").and_then(|id| id.try_into().ok());
    [place.country, place.state] = ["country", "state"].map(|it| column(it).map(String::from));
    let kilometres = |cell| cleaned(cell).trim_end_matches("km").trim().replace(',', ".").parse();
    place.extent_km = column("extent").and_then(|cell| kilometres(cell).ok());

    let tag = |key: &str| tags.iter().find(|(own, _)| own == key).map(|(_, value)| &**value);
    let [class, code] = ["feature class", "feature code"].map(|it| column(it).unwrap_or_default());
    let is_geonames = !(class.is_empty() && code.is_empty());
    let words = columns("kind").chain([class]).map(|word| PlaceKind::from_name(&cleaned(word)));
    // Overture's locality is a town, where OpenStreetMap's is a lonely spot.
    let subtype = tag("subtype").and_then(|word| PlaceKind::of_tag("subtype", word));
    let mut kinds = subtype
        .into_iter()
        .chain(words)
        .chain(is_geonames.then(|| PlaceKind::from_geonames(class, code)));
    let kind = kinds.find(|&kind| kind != PlaceKind::Other);
    place.kind = kind.unwrap_or_else(|| PlaceKind::from_osm_tags(tag));

    // GeoNames has commas between names, and OpenStreetMap semicolons.
    let list = column("other names").unwrap_or_default();
    let separator = if is_geonames && !list.contains('|') { ',' } else { '|' };
    let printed = printed_list(list);
    let listed = list.split(separator).filter(|_| printed.is_none());
    let listed = listed.chain(printed.iter().flatten().map(String::as_str));
    let others = listed.chain(names.iter().flat_map(|it| it.split(';')));
    let others = others.map(trimmed).filter(|other| !matches!(*other, "" | "NA") && *other != name);
    place.alternate_names = others.map(String::from).collect();

    if let Some(shape) = file.shape.clone().filter(|shape| !shape.is_points()) {
        add_shape(&mut place, shape);
    }
    place.extent_km = place.known_extent_km();
    Some(place)
}

/// Its `common` names are by language, as an object or as pairs, and its `rules` have the rest.
fn add_overture_names(names: &str, out: &mut Vec<Cow<'_, str>>) {
    let names = JsonObject::of(names);
    let [common, rules] = ["common", "rules"].map(|key| names.get(key).unwrap_or_default());
    let listed = items(common).chain(items(rules));
    let listed = listed.filter_map(|it| JsonObject::of(it).get("value").or(items(it).nth(1)));
    let all = JsonObject::of(common).0.into_iter().map(|it| it.1).chain(listed);
    out.extend(all.map(|name| plain(name).into_owned().into()));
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

/// Whether a key, in lower case and without underscores, holds a name, as `alt_name`, `name:ru` and
/// `NAME_DE` do, and `name:etymology` does not.
fn is_name_key(key: &[u8]) -> bool {
    const KINDS: [&str; 9] = ["", "alt", "short", "old", "official", "int", "loc", "ascii", "nick"];
    let kinds = KINDS.iter().filter(|kind| key.get(kind.len()) == Some(&b'n'));
    let mut rests =
        kinds.filter_map(|kind| key.strip_prefix(kind.as_bytes())?.strip_prefix(b"name"));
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
    let cell = trimmed(cell).trim_end_matches('.');
    if cell.is_ascii() { cell.into() } else { cell.nfkc().collect() }
}

/// A whole number. Its last point or comma marks the thousands only where it can: in `21.000`, but
/// not in `21000.000` or `21,000.000`.
fn count(text: &str) -> Option<u64> {
    if let Ok(count) = text.parse() {
        return Some(count);
    }
    let has_decimals = |at: usize| {
        let (whole, mark, rest) = (&text[..at], &text[at..=at], &text[at + 1..]);
        !whole.contains(mark) && (rest.len() != 3 || whole.len() > 3 || rest.contains(['e', 'E']))
    };
    let (whole, decimals) = match text.rfind(['.', ',']) {
        Some(at) if has_decimals(at) => (&text[..at], &text[at + 1..]),
        _ => (text, "0"),
    };
    let whole = whole.replace([',', '.', ' ', '\''], "");
    format!("{whole}.{decimals}").parse().or(whole.parse()).ok().map(|number: f64| number as u64)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_count_may_have_separators_between_its_thousands_and_decimals() {
        let grouped = ["21000", "21,000", "21.000", "21 000", "21'000", "21e3", "2.1e4"];
        let with_decimals = ["21000.0", "21000.000", "21,000.000", "21.000,00", "21 000,000"];
        for text in grouped.into_iter().chain(with_decimals) {
            assert_eq!(count(text), Some(21_000), "{text}");
        }
        assert_eq!(["1.234.567", "12,34,567"].map(count), [Some(1_234_567); 2]);
    }
}
