//! Parsers for the values of options.

/// Far above the cores of any one machine.
const MAX_THREADS: usize = 1024;

pub fn threads(value: &str) -> Result<usize, String> {
    let threads = value.parse().ok().filter(|&threads| threads <= MAX_THREADS);
    threads.ok_or_else(|| format!("give a number from 1 to {MAX_THREADS}, or 0 for one a core"))
}

pub fn kilometres(value: &str) -> Result<f64, &'static str> {
    let km = value.strip_suffix("km").unwrap_or(value).trim().parse().ok();
    km.filter(|&km| km >= 0.0).ok_or("give a distance in kilometres, like 2.5, or `inf`")
}

/// Reads `1MB`, `1.5 MiB`, `500k` or a number of bytes.
pub fn bytes(value: &str) -> Result<usize, &'static str> {
    const ADVICE: &str = "give a size like 500kB, 1.5MB or 2MiB";
    let (number, unit) = value.split_at(value.find(char::is_alphabetic).unwrap_or(value.len()));
    let unit = match unit.to_ascii_lowercase().trim_end_matches('b') {
        "" => 1,
        "k" => 1000,
        "m" => 1_000_000,
        "g" => 1_000_000_000,
        "ki" => 1 << 10,
        "mi" => 1 << 20,
        "gi" => 1 << 30,
        _ => return Err(ADVICE),
    };
    let bytes = number.trim().parse::<f64>().or(Err(ADVICE))? * f64::from(unit);
    if bytes >= 1.0 { Ok(bytes.round() as usize) } else { Err(ADVICE) }
}

pub fn probability(value: &str) -> Result<f64, &'static str> {
    value.parse().ok().filter(|p| (0.0..=1.0).contains(p)).ok_or("give a number from 0 to 1")
}

pub fn target_language(value: &str) -> geolect::Result<geolect::Language> {
    let language: geolect::Language = value.parse()?;
    language.check_script().map(|()| language)
}
