//! Single values, as CSV and as JSON. They are written for every row, so nothing here allocates.

/// Writes a CSV cell. Unless `raw`, text that a spreadsheet would run gets an apostrophe.
#[inline]
pub fn csv_text(out: &mut Vec<u8>, text: &str, raw: bool) {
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
    for piece in text.split_inclusive('"') {
        out.extend_from_slice(piece.as_bytes());
        out.extend(piece.ends_with('"').then_some(b'"'));
    }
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

/// Writes `value` with up to eight decimals, several times as fast as `{:.5}` does.
#[inline(always)]
pub fn decimal<const DECIMALS: usize>(out: &mut Vec<u8>, value: f64) {
    let unit = 10_u64.pow(DECIMALS as u32);
    let scaled = (value.abs() * unit as f64 + 0.5) as i64 as u64;
    if value < 0.0 && scaled > 0 {
        out.push(b'-');
    }
    integer(out, scaled / unit);
    if DECIMALS > 0 {
        out.push(b'.');
        last_digits(out, scaled % unit, DECIMALS);
    }
}

#[inline(always)]
pub fn integer(out: &mut Vec<u8>, value: u64) {
    if value < 100_000_000 {
        last_digits(out, value, (value as u32 | 1).ilog10() as usize + 1);
    } else {
        out.extend_from_slice(value.to_string().as_bytes());
    }
}

/// Writes the last `count` of a number's eight digits. They are worked out side by side in one
/// word, by halves: 10486 / 2²⁰ divides by 100 and 103 / 2¹⁰ by 10, exactly in these ranges.
#[inline(always)]
fn last_digits(out: &mut Vec<u8>, value: u64, count: usize) {
    let fours = (value / 10_000) | ((value % 10_000) << 32);
    let hundreds = ((fours * 10_486) >> 20) & 0x0000_007F_0000_007F;
    let twos = hundreds | ((fours - 100 * hundreds) << 16);
    let tens = ((twos * 103) >> 10) & 0x000F_000F_000F_000F;
    let digits = tens | ((twos - 10 * tens) << 8) | u64::from_le_bytes([b'0'; 8]);
    // Copying a whole word is one store, where copying `count` bytes is a call.
    let len = out.len() + count;
    out.extend_from_slice(&(digits >> (8 * (8 - count))).to_le_bytes());
    out.truncate(len);
}
