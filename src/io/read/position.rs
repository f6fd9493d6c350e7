//! A position from two cells, or from one that holds a point or a shape.

use unicode_normalization::UnicodeNormalization;

use super::{geometry, options::PointOrder, strings::excerpt};
use crate::geo::Shape;

/// What is known of a point's order before its cell is read.
#[derive(Clone, Copy, Default)]
pub(super) struct OrderHints {
    pub by_option: Option<PointOrder>,
    pub by_name: Option<PointOrder>,
    /// Under `geo` and `place`, Twitter and its scrapers write GeoJSON with the latitude first.
    pub distrusts_geojson: bool,
}

/// A position as the file gives it, not yet checked.
pub(super) enum RawPosition {
    Missing,
    Unreadable,
    /// The whole file must be refused, for this reason.
    Refused(String),
    Degrees {
        lat: f64,
        lon: f64,
    },
    Shape(Shape),
}

impl RawPosition {
    #[inline]
    pub fn from_cells(lat: &str, lon: &str) -> Self {
        if lat.is_empty() || lon.is_empty() {
            return Self::Missing;
        }
        match (parse_degrees(lat, NORTH_SOUTH), parse_degrees(lon, EAST_WEST)) {
            (Some(lat), Some(lon)) => Self::Degrees { lat, lon },
            _ if is_missing(lat) || is_missing(lon) => Self::Missing,
            _ => Self::Unreadable,
        }
    }

    /// Reads a cell that holds both coordinates, or a shape.
    pub fn from_point(cell: &str, hints: OrderHints) -> Self {
        let position = match (geometry::parse(cell), hints.by_option) {
            (None, _) => Self::from_pair(&cell.to_ascii_lowercase(), hints),
            (Some(Err(reason)), _) => Some(Self::Refused(reason)),
            (Some(Ok(shape)), Some(PointOrder::LatLon)) => Some(Self::Shape(shape.swapped())),
            (Some(Ok(shape)), None)
                if hints.distrusts_geojson && cell.starts_with('{') && shape.is_points() =>
            {
                None
            }
            (Some(Ok(shape)), _) => Some(Self::Shape(shape)),
        };
        position.unwrap_or_else(|| {
            let advice = "pass `point_order=lat,lon` or `point_order=lon,lat`";
            Self::Refused(format!("the order of the point {} is unclear; {advice}", excerpt(cell)))
        })
    }

    /// Reads `[40.7, -74.0]`, `40.7° n 74° w`, or numbers with labels. `None` if nothing tells which
    /// number is the latitude.
    fn from_pair(cell: &str, hints: OrderHints) -> Option<Self> {
        let inner = cell
            .split_once(['[', '(', '{'])
            .map_or(cell, |(_, inner)| inner.trim_end_matches([']', ')', '}']))
            .trim();
        if inner.split(',').all(|part| is_missing(part.trim())) {
            return Some(Self::Missing);
        }
        let by_cell = match (inner.find("lat"), inner.find("lon").or(inner.find("lng"))) {
            (Some(lat), Some(lon)) => {
                Some(if lat < lon { PointOrder::LatLon } else { PointOrder::LonLat })
            }
            // Other labels make it something else, such as a floor and a room.
            _ if cell.starts_with('{') && inner.contains(':') => return Some(Self::Unreadable),
            _ => inner.ends_with(['e', 'w']).then_some(PointOrder::LatLon),
        };
        let order = hints.by_option.or(by_cell).or(hints.by_name);
        // Commas may be decimal, so each separator is tried until one leaves numbers.
        let mut readings = [';', '|', '/', ',', ' '].into_iter().filter_map(|separator| {
            let mut parts = inner.split(separator).map(unlabelled).filter(|part| !part.is_empty());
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
            Some(Self::Degrees { lat, lon }) if order.is_none() && (lat, lon) != (0.0, 0.0) => None,
            reading => Some(reading.unwrap_or(Self::Unreadable)),
        }
    }
}

/// A number without its label and quotes.
fn unlabelled(part: &str) -> &str {
    let value = part.rsplit([':', '=']).next().unwrap_or(part);
    value.trim_matches(|letter: char| letter.is_whitespace() || matches!(letter, '"' | '\'' | ','))
}

/// What programs write where they have no value.
const MISSING: [&str; 12] =
    ["", "na", "n/a", "#n/a", "<na>", "nan", "null", "none", "nil", "\\n", "-", "undefined"];
/// Longer than `122 deg 25' 9.84000000" W`, with room to spare.
const MAX_ANGLE_BYTES: usize = 64;

pub(super) fn is_missing(cell: &str) -> bool {
    MISSING.iter().any(|word| cell.eq_ignore_ascii_case(word))
}

/// The letters of the positive and the negative hemisphere.
pub(super) type Hemispheres = [char; 2];
pub(super) const NORTH_SOUTH: Hemispheres = ['N', 'S'];
pub(super) const EAST_WEST: Hemispheres = ['E', 'W'];

/// Reads `-73.98`, `-73,98`, `73.98° W` or `73°58'48"W`.
#[inline]
pub(super) fn parse_degrees(cell: &str, hemispheres: Hemispheres) -> Option<f64> {
    cell.parse()
        .ok()
        .or_else(|| parse_written_angle(cell, hemispheres))
        .filter(|value| value.is_finite())
}

/// Gives `angle` the sign of the hemisphere in `cell`. `None` if the cell holds something else.
#[inline]
pub(super) fn in_hemisphere(
    angle: f64,
    cell: &str,
    [positive, negative]: Hemispheres,
) -> Option<f64> {
    match cell.chars().next().map(|letter| letter.to_ascii_uppercase()) {
        Some(letter) if letter == negative => Some(-angle.abs()),
        Some(letter) if letter != positive && !is_missing(cell) => None,
        _ => Some(angle),
    }
}

#[cold]
fn parse_written_angle(cell: &str, [positive, negative]: Hemispheres) -> Option<f64> {
    if cell.len() > MAX_ANGLE_BYTES {
        return None;
    }
    let plain = |letter: char| match letter {
        ',' => '.',
        '−' | '–' => '-',
        'º' | '˚' => '°',
        other => other.to_ascii_uppercase(),
    };
    let text: String = cell.chars().map(plain).nfkc().collect();
    let text = text.trim();
    let beside = |letter: char| text.strip_suffix(letter).or_else(|| text.strip_prefix(letter));
    // Accounting formats write a minus as brackets, or after the number.
    let bracketed = text.strip_prefix('(').and_then(|rest| rest.strip_suffix(')'));
    let (sign, size) = match (beside(positive), beside(negative), beside('-').or(bracketed)) {
        (Some(size), ..) => (1.0, size),
        (_, Some(size), _) | (.., Some(size)) => (-1.0, size),
        _ => (1.0, text),
    };
    parse_unsigned(&size.replace("DEG", "°")).map(|size| sign * size)
}

/// Decimal degrees, or degrees with minutes and perhaps seconds.
fn parse_unsigned(text: &str) -> Option<f64> {
    let number = |text: &str| text.trim().parse().ok().filter(|n: &f64| n.is_sign_positive());
    let Some((degrees, rest)) = text.split_once('°') else { return number(text) };
    let marks = ['\'', '"', '′', '’', '”', ' '];
    let mut parts = rest.split(marks).filter(|part| !part.is_empty());
    let mut sixtieths =
        || parts.next().map_or(Some(0.0), |part| number(part).filter(|&n| n <= 60.0));
    let angle = number(degrees)? + sixtieths()? / 60.0 + sixtieths()? / 3600.0;
    parts.next().is_none().then_some(angle)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn minutes_and_seconds_are_sixtieths() {
        let west = -(73.0 + 58.0 / 60.0 + 48.0 / 3600.0);
        assert_eq!(parse_degrees("73°58'48\"W", EAST_WEST), Some(west));
        assert_eq!(parse_degrees("S 33°30′", NORTH_SOUTH), Some(-33.5));
    }

    #[test]
    fn an_impossible_angle_is_unreadable() {
        for cell in ["40°61'", "40°1'2\"3", "-40 S", "40 E", "inf"] {
            assert_eq!(parse_degrees(cell, NORTH_SOUTH), None, "{cell}");
        }
    }
}
