//! Latitudes and longitudes, as people and programs write them.

use unicode_normalization::UnicodeNormalization;

/// What programs write where they have no value.
const MISSING: [&str; 12] =
    ["", "na", "n/a", "#n/a", "<na>", "nan", "null", "none", "nil", "\\n", "-", "undefined"];
/// Longer than `122 deg 25' 9.84000000" W`, with room to spare.
const MAX_SPELLED_BYTES: usize = 64;

pub(in crate::io) fn is_missing(cell: &str) -> bool {
    MISSING.iter().any(|word| cell.eq_ignore_ascii_case(word))
}

/// The letters of the positive and the negative hemisphere.
pub(in crate::io) type Hemispheres = [char; 2];
pub(in crate::io) const NORTH_SOUTH: Hemispheres = ['N', 'S'];
pub(in crate::io) const EAST_WEST: Hemispheres = ['E', 'W'];

/// Reads `-73.98`, `-73,98`, `73.98° W` or `73°58'48"W`.
#[inline]
pub(in crate::io) fn parse(cell: &str, hemispheres: Hemispheres) -> Option<f64> {
    cell.parse().ok().or_else(|| parse_spelled(cell, hemispheres)).filter(|value| value.is_finite())
}

/// An angle, with the hemisphere from a column of its own. `None` if that is no hemisphere.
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
fn parse_spelled(cell: &str, [positive, negative]: Hemispheres) -> Option<f64> {
    if cell.len() > MAX_SPELLED_BYTES {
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
