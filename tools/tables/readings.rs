//! Unihan's readings, respelled as they appear on signs and maps.

use any_ascii::any_ascii;

use crate::han::Unihan;

/// Jyutping to the romanisation of Hong Kong's place names, in the order of application.
const CANTONESE_RESPELLINGS: [(&str, &str); 8] = [
    ("jyu", "yu"),
    ("j", "y"),
    ("c", "ch"),
    ("aa", "a"),
    ("eoi", "ui"),
    ("eo", "u"),
    ("oe", "eu"),
    ("ou", "o"),
];

pub fn distinct(mut words: Vec<String>) -> Vec<String> {
    let mut seen = std::collections::BTreeSet::new();
    words.retain(|word| !word.is_empty() && seen.insert(word.clone()));
    words
}

/// The values of some fields, as plain lower-case letters.
fn values(unihan: &Unihan, forms: &[char], fields: &[&str]) -> Vec<String> {
    let mut found = Vec::new();
    for field in fields {
        for value in forms.iter().flat_map(|&c| unihan.field(c, field).split(' ')) {
            // A Hangul reading is followed by its source, and a dictionary's is preceded by its page.
            let mut parts = value.split(':');
            let reading = if *field == "kHangul" { parts.next() } else { parts.next_back() };
            let mut letters = any_ascii(reading.unwrap_or("")).to_ascii_lowercase();
            letters.retain(|c| c.is_ascii_lowercase());
            found.push(letters);
        }
    }
    distinct(found)
}

pub fn mandarin(unihan: &Unihan, forms: &[char]) -> Vec<String> {
    values(unihan, forms, &["kMandarin", "kTGHZ2013"])
}

pub fn cantonese(unihan: &Unihan, forms: &[char]) -> Vec<String> {
    let respell = |jyutping: String| {
        let rules = CANTONESE_RESPELLINGS.iter();
        rules.fold(jyutping, |reading, (from, to)| reading.replace(from, to))
    };
    let readings = values(unihan, forms, &["kCantonese"]);
    distinct(readings.into_iter().map(respell).collect())
}

pub fn japanese(unihan: &Unihan, forms: &[char]) -> Vec<String> {
    let mut forms = forms.to_vec();
    forms.retain(|&form| unihan.has(form, &["kJis0"]));
    let shorten =
        |reading: &String| reading.replace("oo", "o").replace("ou", "o").replace("uu", "u");
    let readings = values(unihan, &forms, &["kJapaneseKun", "kJapaneseOn"]);
    distinct(readings.iter().map(shorten).collect())
}

pub fn korean(unihan: &Unihan, forms: &[char]) -> Vec<String> {
    let mut forms = forms.to_vec();
    forms.retain(|&form| unihan.has(form, &["kKSC0"]));
    values(unihan, &forms, &["kHangul"])
}
