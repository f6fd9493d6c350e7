//! Numbers and users' text, as a picture or a page shows them.

#[cfg(feature = "svg")]
use unicode_width::UnicodeWidthChar;

/// Three significant digits, or all those of the whole part.
pub fn number(value: f64) -> String {
    if value >= 99.95 || value <= 0.0 {
        return count(value.round());
    }
    format!("{value:.*}", (2.0 - (value * 1.0005).log10().floor()) as usize)
}

/// With about three significant digits.
pub fn km(km: f64) -> String {
    let decimals = [100.0, 10.0, 1.0].iter().filter(|&&bound| km < bound).count();
    format!("{km:.decimals$} km")
}

/// In km², or a small one in m².
pub fn area(km2: f64) -> String {
    if km2 < 0.1 { format!("{} m²", number(km2 * 1e6)) } else { format!("{} km²", number(km2)) }
}

/// A round number on an axis or a legend, such as `0.02`, `1,000` or `5×10⁻⁶`.
pub fn tick(value: f64) -> String {
    if value > 0.0 && value < 0.000_999 {
        let written = format!("{value:.0e}");
        let (digit, power) = written.split_once("e-").unwrap_or_default();
        let raised = |digit: char| "⁰¹²³⁴⁵⁶⁷⁸⁹".chars().nth(digit.to_digit(10)? as usize);
        let power: String = power.chars().filter_map(raised).collect();
        return format!("{digit}×10⁻{power}").trim_start_matches("1×").to_owned();
    }
    if value >= 1e3 {
        count(value.round())
    } else {
        ((value * 1e6).round() / 1e6 + 0.0).to_string()
    }
}

/// A [`tick`] in kilometres, or a short one in metres.
pub fn distance_tick(km: f64) -> String {
    if km > 0.0 && km < 0.9995 {
        format!("{} m", tick(km * 1e3))
    } else {
        format!("{} km", tick(km))
    }
}

/// A whole number, with commas between the thousands.
pub fn count(whole: impl ToString) -> String {
    let mut digits = whole.to_string();
    (1..digits.len()).rev().skip(2).step_by(3).for_each(|at| digits.insert(at, ','));
    digits
}

/// Puts spaces for the characters that XML forbids even when escaped, and for line breaks.
pub fn one_line(text: &str) -> String {
    text.replace(|c: char| c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}'), " ")
}

/// The width of `text` in the pictures' font, erring on the wide side.
#[cfg(feature = "svg")]
pub fn width_em(text: &str) -> f64 {
    text.chars().map(char_width_em).sum()
}

/// [`one_line`], ending in an ellipsis if it is too wide.
#[cfg(feature = "svg")]
pub fn shortened(text: &str, max_em: f64) -> String {
    let mut text = one_line(text);
    let mut left_em = max_em;
    if let Some(end) = text.find(|c| {
        left_em -= char_width_em(c);
        left_em < 0.0
    }) {
        text.replace_range(end.., "…");
    }
    text
}

#[cfg(feature = "svg")]
fn char_width_em(c: char) -> f64 {
    match (c, c.width().unwrap_or_default()) {
        (_, 0) => 0.0,
        ('f' | 'i' | 'j' | 'l' | 'r' | 't' | ' ' | '.' | ',' | '\'', _) => 0.32,
        ('m' | 'w', _) => 0.84,
        ('M' | 'W' | '@' | '%', _) => 1.0,
        ('A'..='Z', _) => 0.72,
        (..='\u{24f}', _) => 0.57,
        ('\u{2190}'..='\u{2bff}' | '\u{1f000}'..='\u{1faff}', _) => 1.3,
        (_, 1) => 0.75,
        _ => 1.0,
    }
}
