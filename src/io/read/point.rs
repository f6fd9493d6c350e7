//! A position from two cells, or from one that holds a point.

use super::{
    Flaw, PointOrder,
    degrees::{self, EAST_WEST, NORTH_SOUTH, is_missing},
    record::LIST_SEPARATOR,
};
use crate::LatLon;

/// A position as the file gives it, not yet checked.
#[derive(Clone, Copy)]
pub(super) enum Pair {
    Missing,
    Unreadable,
    /// Two numbers, and nothing to tell which is the latitude.
    Unordered,
    Degrees {
        lat: f64,
        lon: f64,
    },
}

impl Pair {
    #[inline]
    pub fn from_cells(lat: &str, lon: &str) -> Self {
        if lat.is_empty() || lon.is_empty() {
            return Self::Missing;
        }
        match (degrees::parse(lat, NORTH_SOUTH), degrees::parse(lon, EAST_WEST)) {
            (Some(lat), Some(lon)) => Self::Degrees { lat, lon },
            _ if is_missing(lat) || is_missing(lon) => Self::Missing,
            _ => Self::Unreadable,
        }
    }

    /// Reads `[40.7, -74.0]`, `40.7 -74.0`, WKT, a GeoJSON point, or labelled numbers.
    pub fn from_point(cell: &str, order: Option<PointOrder>, may_be_geojson: bool) -> Self {
        let cell = cell.to_ascii_lowercase().replace(LIST_SEPARATOR, ",");
        let inner = innermost(&cell);
        if inner.split(',').all(|part| is_missing(part.trim())) || inner.ends_with("empty") {
            return Self::Missing;
        }
        let order = order.or_else(|| stated_order(&cell, inner, may_be_geojson));
        // Commas may be decimal, so each separator is tried until one leaves numbers.
        let mut readings = [';', '|', '/', ',', ' '].into_iter().filter_map(|separator| {
            let mut parts = inner.split(separator).map(bare).filter(|part| !part.is_empty());
            let (first, second) = (parts.next()?, parts.next()?);
            let has_height_at_most = parts.nth(1).is_none();
            let (lat, lon) =
                if order == Some(PointOrder::LonLat) { (second, first) } else { (first, second) };
            let pair = Self::from_cells(lat, lon);
            (has_height_at_most && !matches!(pair, Self::Unreadable)).then_some(pair)
        });
        match readings.next() {
            Some(Self::Degrees { lat, lon }) if order.is_none() && (lat, lon) != (0.0, 0.0) => {
                Self::Unordered
            }
            reading => reading.unwrap_or(Self::Unreadable),
        }
    }

    #[inline]
    pub fn check(self) -> Result<LatLon, Flaw> {
        match self {
            Self::Missing => Err(Flaw::NoPosition),
            Self::Unreadable | Self::Unordered => Err(Flaw::UnreadablePosition),
            Self::Degrees { lat, lon } => match LatLon::new(lat, lon) {
                Ok(position) if position.is_null_island() => Err(Flaw::ZeroPosition),
                Ok(position) => Ok(position),
                Err(_) if LatLon::new(lon, lat).is_ok() => Err(Flaw::SwappedPosition),
                Err(_) => Err(Flaw::OutOfRange),
            },
        }
    }
}

/// What the first closing bracket closes, or all of a cell that has none.
fn innermost(cell: &str) -> &str {
    let closed = cell.split([']', ')', '}']).next().unwrap_or(cell);
    let is_shape = cell.matches(['[', '(']).count() > 1;
    if is_shape { cell } else { closed.rsplit(['[', '(', '{']).next().unwrap_or(closed).trim() }
}

/// A number without its label and quotes.
fn bare(part: &str) -> &str {
    let value = part.rsplit([':', '=']).next().unwrap_or(part);
    value.trim_matches(|letter: char| letter.is_whitespace() || matches!(letter, '"' | '\'' | ','))
}

/// The order that the cell itself tells: by labels, by its standard, or by a hemisphere.
fn stated_order(cell: &str, inner: &str, may_be_geojson: bool) -> Option<PointOrder> {
    if let (Some(lat), Some(lon)) = (inner.find("lat"), inner.find("lon").or(inner.find("lng"))) {
        return Some(if lat < lon { PointOrder::LatLon } else { PointOrder::LonLat });
    }
    let is_wkt = cell.starts_with("point") || cell.starts_with("srid=");
    if is_wkt || (may_be_geojson && cell.contains("point")) {
        return Some(PointOrder::LonLat);
    }
    inner.ends_with(['e', 'w']).then_some(PointOrder::LatLon)
}
