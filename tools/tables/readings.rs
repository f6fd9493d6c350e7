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

/// Characters whose reading in place names is not the commonest, which is all that Unihan tells.
const IN_PLACE_NAMES: [(char, &str); 7] = [
    ('长', "chang"),
    ('重', "chong"),
    ('都', "du"),
    ('厦', "xia"),
    ('地', "di"),
    ('什', "shi"),
    ('朝', "chao"),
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

/// The first reading is the one that place names use.
pub fn mandarin(unihan: &Unihan, forms: &[char]) -> Vec<String> {
    // The standard list of simplified characters numbers them from the commonest. A form outside it
    // may be another word altogether, as 伝 is beside 传.
    let number = |form: &char| unihan.field(*form, "kTGH").split(':').nth(1)?.parse::<u32>().ok();
    let mut forms = forms.to_vec();
    forms.sort_by_key(|form| number(form).unwrap_or(u32::MAX));
    let listed = IN_PLACE_NAMES.iter().filter(|listed| forms.contains(&listed.0));
    let listed = listed.map(|listed| listed.1.to_owned());
    distinct(listed.chain(values(unihan, &forms, &["kMandarin", "kTGHZ2013"])).collect())
}

pub fn cantonese(unihan: &Unihan, forms: &[char]) -> Vec<String> {
    let pinyin = mandarin(unihan, forms).into_iter().next().unwrap_or_default();
    let respell = |jyutping: String| {
        let rules = CANTONESE_RESPELLINGS.iter();
        in_hong_kong(&rules.fold(jyutping, |text, (from, to)| text.replace(from, to)), &pinyin)
    };
    // Hong Kong writes the traditional form, and a rare character may look like its simplified one.
    let mut forms = forms.to_vec();
    forms.sort_by_key(|&form| {
        (!unihan.has(form, &["kBigFive"]), !unihan.has(form, &["kSimplifiedVariant"]))
    });
    distinct(values(unihan, &forms, &["kCantonese"]).into_iter().map(respell).collect())
}

/// A Cantonese syllable as Hong Kong's government spells it. That spelling tells "ts" from "ch" and
/// "s" from "sh", which speech no longer does. Mandarin still does, and so decides.
fn in_hong_kong(reading: &str, pinyin: &str) -> String {
    let (onset, rime) = reading.split_at(reading.find(['a', 'e', 'i', 'o', 'u', 'y']).unwrap_or(0));
    let is_retroflex = matches!(pinyin.as_bytes(), [b'z' | b'c' | b's', b'h', ..] | [b'r', ..]);
    let onset = match (onset, is_retroflex) {
        ("b", _) => "p",
        ("d", _) => "t",
        ("g", _) => "k",
        ("gw", _) => "kw",
        ("z" | "ch", true) => "ch",
        ("z" | "ch", false) => "ts",
        ("s", true) => "sh",
        _ => onset,
    };
    let rime = match (onset, rime) {
        (_, "yun") if onset.is_empty() => "yuen",
        (_, "yut") if onset.is_empty() => "yuet",
        ("", _) => rime,
        (_, "yun") => "uen",
        (_, "yut") => "uet",
        (_, "yu") => "u",
        ("ts", "i") => "z",
        ("s", "i") => "ze",
        _ => rime,
    };
    [onset, rime].concat()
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
