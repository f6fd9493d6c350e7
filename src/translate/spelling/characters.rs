//! What a Han character may sound like and mean in a name.

use std::sync::{LazyLock, OnceLock};

use super::{
    english::stem_sense,
    generic_words,
    sound::{Sounds, sounds_of},
};
use crate::names::han::{self, Column, Family};

/// Readings that Japanese place names use and Unihan lacks.
const PLACE_READINGS: &str = include_str!("../../../data/place_readings.txt");

/// The languages that a character is tried in.
const COLUMNS: [Column; 4] =
    [Column::Mandarin, Column::Cantonese, Column::Japanese, Column::Korean];
pub const LANGUAGES: usize = COLUMNS.len();
pub const JAPANESE_COLUMN: usize = Column::Japanese as usize;

pub struct Character {
    pub readings: [Vec<Sounds>; LANGUAGES],
    pub senses: Vec<u32>,
}

pub fn character(form: char) -> Option<&'static Character> {
    static PARSED: LazyLock<Vec<OnceLock<Box<Character>>>> =
        LazyLock::new(|| (0..han::family_count()).map(|_| OnceLock::new()).collect());
    han::family(form).map(|family| &**PARSED[family.number].get_or_init(|| Box::new(parse(family))))
}

fn parse(family: &Family) -> Character {
    let readings = COLUMNS.map(|column| {
        let listed = family.column(column);
        let mut readings: Vec<Sounds> = if column == Column::Japanese {
            let all = listed.flat_map(inflections).chain(place_readings(family));
            all.flat_map(voicings).map(|reading| sounds_of(&reading)).collect()
        } else {
            listed.map(sounds_of).collect()
        };
        readings.retain(|sounds| !sounds.is_empty());
        readings.sort_unstable();
        readings.dedup();
        readings
    });
    let senses_of = |word| generic_words::senses_of(word).chain([stem_sense(word)]);
    Character { readings, senses: family.column(Column::Meanings).flat_map(senses_of).collect() }
}

fn place_readings(family: &Family) -> impl Iterator<Item = String> {
    let is_own = |line: &&str| {
        line.starts_with(|c| han::family(c).is_some_and(|own| own.number == family.number))
    };
    PLACE_READINGS.lines().filter(is_own).flat_map(|line| line.split(' ').skip(1)).map(String::from)
}

/// A dictionary gives a verb or adjective whole, but a name uses its stem: "takai" in Takayama,
/// "tatsu" in Tachikawa. A last syllable also fades, as "hoku" does in Hokkaido.
fn inflections(reading: &str) -> Vec<String> {
    let is_vowel = |c: char| "aeiou".contains(c);
    let mut forms = vec![reading.to_owned()];
    let stem = reading.strip_suffix(is_vowel).unwrap_or("").trim_end_matches(|c| !is_vowel(c));
    if stem.len() >= 2 && reading.ends_with(['u', 'i']) {
        forms.push(stem.to_owned());
    }
    if stem.len() >= 2 {
        forms.extend(reading.strip_suffix('u').map(|rest| format!("{rest}i")));
        forms.extend(reading.strip_suffix('e').map(|rest| format!("{rest}a")));
    }
    forms
}

/// Within a word, h turns to b or p. The other voiced consonants already sound alike here.
/// After an o, a u only lengthens it, as in Marunouchi.
fn voicings(reading: String) -> impl Iterator<Item = String> {
    let voiced = reading.strip_prefix('h').map(|rest| format!("b{rest}"));
    let absorbed =
        reading.strip_prefix('u').map(|rest| format!("o{rest}")).filter(|_| reading.len() > 1);
    [reading].into_iter().chain(voiced).chain(absorbed)
}
