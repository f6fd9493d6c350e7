//! A position from two cells, or from one that holds a point or a shape.

pub(super) mod degrees;
pub(super) mod geometry;

use degrees::{EAST_WEST, NORTH_SOUTH, is_missing};

use super::{
    Flaw, PointOrder,
    columns::{Claim, Role},
    values::Values,
};
use crate::{LatLon, geo::Shape};

/// What is known of a point's order before its cell is read.
#[derive(Clone, Copy, Default)]
pub(in crate::io) struct OrderHints {
    pub by_option: Option<PointOrder>,
    pub by_name: Option<PointOrder>,
    /// Under `geo` and `place`, Twitter and its scrapers write GeoJSON with the latitude first.
    pub may_bend_geojson: bool,
}

/// A position as the file gives it, not yet checked.
pub(super) enum Given {
    Missing,
    Unreadable,
    /// Two numbers, and nothing to tell which is the latitude.
    Unordered,
    /// In another reference system. This holds the message.
    Foreign(String),
    Degrees {
        lat: f64,
        lon: f64,
    },
    Shape(Shape),
}

/// Whether a cell holds what its column claims to, or `None` if it holds nothing.
pub(super) fn fits(claim: &Claim, cell: &str) -> Option<bool> {
    let cell = Some(cell.trim()).filter(|cell| !is_missing(cell))?;
    let is_angle =
        |hemispheres| degrees::parse(cell, hemispheres).is_some_and(|angle| angle.abs() <= 180.0);
    match claim.role {
        Role::Lat => Some(is_angle(NORTH_SOUTH)),
        Role::Lon => Some(is_angle(EAST_WEST)),
        _ => match Given::from_point(cell, claim.order) {
            Given::Missing => None,
            given => Some(!matches!(given, Given::Unreadable)),
        },
    }
}

impl Given {
    #[inline]
    pub fn of(values: &Values) -> Self {
        if !values[Role::Point].is_empty() {
            return Self::from_point(&values[Role::Point], values.order);
        }
        match Self::from_cells(&values[Role::Lat], &values[Role::Lon]) {
            Self::Degrees { lat, lon } => {
                let lat = degrees::in_hemisphere(lat, &values[Role::NorthSouth], NORTH_SOUTH);
                let lon = degrees::in_hemisphere(lon, &values[Role::EastWest], EAST_WEST);
                lat.zip(lon).map_or(Self::Unreadable, |(lat, lon)| Self::Degrees { lat, lon })
            }
            other => other,
        }
    }

    #[inline]
    fn from_cells(lat: &str, lon: &str) -> Self {
        if lat.is_empty() || lon.is_empty() {
            return Self::Missing;
        }
        match (degrees::parse(lat, NORTH_SOUTH), degrees::parse(lon, EAST_WEST)) {
            (Some(lat), Some(lon)) => Self::Degrees { lat, lon },
            _ if is_missing(lat) || is_missing(lon) => Self::Missing,
            _ => Self::Unreadable,
        }
    }

    fn from_point(cell: &str, hints: OrderHints) -> Self {
        match (geometry::parse(cell), hints.by_option) {
            (None, order) => Self::from_numbers(&cell.to_ascii_lowercase(), order, hints.by_name),
            (Some(Self::Shape(shape)), Some(PointOrder::LatLon)) => Self::Shape(shape.swapped()),
            (Some(Self::Shape(shape)), None)
                if hints.may_bend_geojson && cell.starts_with('{') && shape.is_points() =>
            {
                Self::Unordered
            }
            (Some(given), _) => given,
        }
    }

    /// Reads `[40.7, -74.0]`, `40.7° N 74° W`, or numbers with labels. No library has all of these.
    fn from_numbers(
        cell: &str,
        by_option: Option<PointOrder>,
        by_name: Option<PointOrder>,
    ) -> Self {
        let inner = cell
            .split_once(['[', '(', '{'])
            .map_or(cell, |(_, inner)| inner.trim_end_matches([']', ')', '}']))
            .trim();
        if inner.split(',').all(|part| is_missing(part.trim())) {
            return Self::Missing;
        }
        let by_cell = match (inner.find("lat"), inner.find("lon").or(inner.find("lng"))) {
            (Some(lat), Some(lon)) => {
                Some(if lat < lon { PointOrder::LatLon } else { PointOrder::LonLat })
            }
            // Other labels make it something else, such as a floor and a room.
            _ if cell.starts_with('{') && inner.contains(':') => return Self::Unreadable,
            _ => inner.ends_with(['e', 'w']).then_some(PointOrder::LatLon),
        };
        let order = by_option.or(by_cell).or(by_name);
        // Commas may be decimal, so each separator is tried until one leaves numbers.
        let mut readings = [';', '|', '/', ',', ' '].into_iter().filter_map(|separator| {
            let mut parts = inner.split(separator).map(bare).filter(|part| !part.is_empty());
            let (first, second) = (parts.next()?, parts.next()?);
            // A third number is a height, but `10km` is the radius of a search.
            let ends = parts.next().is_none_or(|it| it.parse::<f64>().is_ok() || is_missing(it))
                && parts.next().is_none();
            let (lat, lon) =
                if order == Some(PointOrder::LonLat) { (second, first) } else { (first, second) };
            Some(Self::from_cells(lat, lon))
                .filter(|given| ends && !matches!(given, Self::Unreadable))
        });
        match readings.next() {
            Some(Self::Degrees { lat, lon }) if order.is_none() && (lat, lon) != (0.0, 0.0) => {
                Self::Unordered
            }
            reading => reading.unwrap_or(Self::Unreadable),
        }
    }
}

/// A number without its label and quotes.
fn bare(part: &str) -> &str {
    let value = part.rsplit([':', '=']).next().unwrap_or(part);
    value.trim_matches(|letter: char| letter.is_whitespace() || matches!(letter, '"' | '\'' | ','))
}

#[inline]
pub(super) fn check(lat: f64, lon: f64) -> Result<LatLon, Flaw> {
    match LatLon::new(lat, lon) {
        Ok(position) if position.is_null_island() => Err(Flaw::ZeroPosition),
        Ok(position) => Ok(position),
        Err(_) if LatLon::new(lon, lat).is_ok() => Err(Flaw::SwappedPosition),
        Err(_) => Err(Flaw::OutOfRange),
    }
}
