//! Rows of lines and polygons: the areas to count in, or what to draw over a map.

use super::{
    account::{Account, rows},
    content::Role,
    record::Field,
    row::Row,
    strings::excerpt,
};
use crate::{Area, Error, LatLon, Result, geo::Vertex};

/// The row as an area, if it has a polygon.
pub(super) fn area(row: &Row<'_>) -> Result<Option<Area>> {
    // Overpass, and some editors, give an area as a closed line.
    let polygons = row.file.shape.clone().unwrap_or_default().with_rings_as_areas().areas;
    let rings = |rings: &Vec<Vec<_>>| rings.iter().map(|ring| positions(ring)).collect();
    let polygons: Vec<_> = polygons.iter().map(rings).collect::<Result<_>>()?;
    (!polygons.is_empty()).then(|| Area::new(area_name(row), &polygons)).transpose()
}

/// Every line and ring of the row.
pub(super) fn lines(row: &Row<'_>) -> Result<Vec<Vec<LatLon>>> {
    let all = row.file.shape.iter().flat_map(|it| it.lines.iter().chain(it.areas.iter().flatten()));
    all.map(|line| positions(line)).collect()
}

/// The error for files without any `shape`. `what` is what the user should give.
pub(super) fn none_found(account: &Account, shape: &str, what: &str) -> Error {
    let advice = "as GeoJSON or TopoJSON, or as WKT in a column named \"geometry\"";
    account
        .error(format!("it has no {shape} in its {}; give {what} {advice}", rows(account.read())))
}

fn area_name(row: &Row<'_>) -> String {
    let (mut named, mut first, mut levels, mut is_gadm) = (None, None, Vec::new(), false);
    row.file.visit_fields(|key, field| {
        let (Field::Text(text), key) = (field, key.to_lowercase()) else { return };
        is_gadm |= key == "gid_0";
        // GADM writes NA for a missing name.
        if !matches!(text.trim(), "" | "NA")
            && let Some(level) = level_of(&key, is_gadm)
        {
            levels.push((level, text.clone()));
        }
        if !matches!(text.trim(), "" | "Polygon" | "MultiPolygon")
            && text.trim() != row.file.record[Role::Point]
        {
            let slot = if key.contains("name") { &mut named } else { &mut first };
            slot.get_or_insert(text);
        }
    });
    let finest = levels.iter().rev().max_by_key(|(level, _)| level).map(|(_, name)| &**name);
    let names = [Some(row.text), finest, named.as_deref(), row.id, first.as_deref()];
    let name = names.into_iter().flatten().map(str::trim).find(|name| !name.is_empty());
    name.map_or_else(|| row.number.to_string(), str::to_owned)
}

/// The level of division that a heading names, as in GADM's `NAME_2` and the United Nations' `ADM2_EN`.
fn level_of(heading: &str, is_gadm: bool) -> Option<u32> {
    const PATTERNS: [&str; 6] =
        ["name_#", "adm#_en", "adm#_fr", "adm#_es", "adm#_name", "admin#name"];
    let Some(digit) = heading.chars().find(char::is_ascii_digit) else {
        return (is_gadm && heading == "country").then_some(0);
    };
    digit.to_digit(10).filter(|_| PATTERNS.contains(&&*heading.replace(digit, "#")))
}

/// Checks a line's corners. Maps of the Pacific may have longitudes past ±180°.
fn positions(line: &[Vertex]) -> Result<Vec<LatLon>> {
    let position = |&[lon, lat]: &Vertex| match lat.abs() <= 90.0 && lon.abs() <= 360.0 {
        true => Ok(LatLon::wrapped(lat, lon)),
        false => Err(Error::invalid(
            "corner",
            format!(
                "{} is not longitude and latitude in WGS 84 degrees; swap them, or convert a \
                 projected file with `ogr2ogr -t_srs EPSG:4326 out.geojson FILE`",
                excerpt(&format!("{lon} {lat}"))
            ),
        )),
    };
    line.iter().map(position).collect()
}
