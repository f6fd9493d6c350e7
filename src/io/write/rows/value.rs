//! Single values, as CSV and as JSON. They are written for every row, so nothing here allocates.

/// Writes a CSV cell. Unless `raw`, text that a spreadsheet would run gets an apostrophe.
#[inline]
pub fn csv_text(out: &mut Vec<u8>, text: &str, raw: bool) {
    // `csv::Writer` keeps a buffer of its own, where threads here render rows into theirs.
    let needs_quotes =
        text.bytes().fold(false, |any, byte| any | matches!(byte, b',' | b'"' | b'\n' | b'\r'));
    if needs_quotes {
        out.push(b'"');
    }
    if !raw && is_formula(text) {
        out.push(b'\'');
    }
    if !needs_quotes {
        return out.extend_from_slice(text.as_bytes());
    }
    let start = out.len();
    out.resize(start + 2 * text.len(), 0);
    let (_, _, len) = csv_core::quote(text.as_bytes(), &mut out[start..], b'"', b'"', true);
    out.truncate(start + len);
    out.push(b'"');
}

/// Some spreadsheets skip the spaces before a formula. A number may have a decimal comma.
#[inline]
fn is_formula(text: &str) -> bool {
    let text = text.trim_ascii_start();
    let is_number = || {
        let digits = |part: &str| part.bytes().all(|byte| byte.is_ascii_digit());
        let has_comma = text[1..].split_once(',').is_some_and(|(a, b)| digits(a) && digits(b));
        text.parse().is_ok_and(f64::is_finite) || (has_comma && text.starts_with(['+', '-']))
    };
    text.starts_with(['=', '+', '-', '@']) && !is_number()
}

#[inline]
pub fn json_text(out: &mut Vec<u8>, text: &str) {
    serde_json::to_writer(out, text).expect("a string can always be written to memory");
}

/// Writes `value` with so many decimals, several times as fast as `{:.5}` does.
#[inline(always)]
pub fn decimal<const DECIMALS: usize>(out: &mut Vec<u8>, value: f64) {
    let unit = 10_u64.pow(DECIMALS as u32);
    let scaled = (value.abs() * unit as f64 + 0.5) as i64 as u64;
    if value < 0.0 && scaled > 0 {
        out.push(b'-');
    }
    // Below 1, a leading 1 keeps the zeros after the point.
    let mut digits = itoa::Buffer::new();
    let digits = digits.format(if scaled < unit { scaled + unit } else { scaled }).as_bytes();
    let (whole, fraction) = digits.split_at(digits.len() - DECIMALS);
    let whole = if scaled < unit { b"0" } else { whole };
    whole.iter().for_each(|&digit| out.push(digit));
    if DECIMALS > 0 {
        out.push(b'.');
        out.extend_from_slice(fraction);
    }
}

#[inline(always)]
pub fn integer(out: &mut Vec<u8>, value: u64) {
    out.extend_from_slice(itoa::Buffer::new().format(value).as_bytes());
}
