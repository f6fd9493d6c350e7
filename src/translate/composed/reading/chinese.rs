//! Han characters in Mandarin, Cantonese and Korean, and Hangul.

use super::{alphabets::push_letter, language::SourceLanguage};
use crate::{
    names::{
        Romanised,
        han::{self, Column, Family},
    },
    translate::composed::letters::Pieces,
};

/// Characters whose reading in place names is not the commonest, which is all that Unihan tells.
const IN_PLACE_NAMES: [(char, &str); 6] =
    [('长', "chang"), ('重', "chong"), ('都', "du"), ('厦', "xia"), ('地', "di"), ('什', "shi")];

pub fn by_letter(language: SourceLanguage, name: &[char]) -> Pieces {
    let mut pieces = Pieces::default();
    let hangul = (language == SourceLanguage::Korean).then(|| Romanised::new(name));
    for (at, &letter) in name.iter().enumerate() {
        let first = |family: &Family, column| family.column(column).next();
        match (han::family(letter), &hangul) {
            (None, Some(hangul)) if ('가'..='힣').contains(&letter) => {
                pieces.text.extend(hangul.of_letter(at));
                pieces.end();
            }
            (None, _) => push_letter(&mut pieces, name, at),
            (Some(family), _) => {
                let pinyin = first(family, Column::Mandarin).unwrap_or("");
                let listed = IN_PLACE_NAMES.iter().find(|listed| listed.0 == letter);
                match (language, first(family, Column::Cantonese)) {
                    (SourceLanguage::Cantonese, Some(reading)) => {
                        pieces.push(&in_hong_kong(reading, pinyin))
                    }
                    (SourceLanguage::Korean, _) => {
                        pieces.push(first(family, Column::Korean).unwrap_or(pinyin))
                    }
                    _ => pieces.push(listed.map_or(pinyin, |listed| listed.1)),
                }
            }
        }
    }
    pieces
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
