//! Japanese, in Hepburn's spelling. A kanji has many readings, so whole names are looked up first.

use std::sync::LazyLock;

use hashbrown::HashMap;
use smallvec::{SmallVec, smallvec};

use super::{NameReading, NameReadings};
use crate::{
    names::{Pieces, han, packed},
    sort::SortCompact,
    text::{SIMPLE_FORMS, pair_key},
    translate::composed::letters::{WORD_JOINT, key_of},
};

const READINGS: usize = 3;
const LONGEST_WORD: usize = 4;
/// The probability that a listed word has one of its listed readings, and how one, two or three
/// readings share that.
const LISTED: f32 = 0.92;
const SHARES: [&[f32]; READINGS] = [&[1.0], &[0.65, 0.35], &[0.55, 0.27, 0.18]];
/// A kanji's readings were counted over listed words, and are right less often in an unlisted one.
const UNLISTED: f32 = 0.75;
/// A listed word inside a longer name may be there by chance, or be voiced by what precedes it.
const JOINED: f32 = 0.85;
/// Katakana mostly spell a foreign word, which a translation restores.
const KATAKANA: f32 = 0.8;

/// The rest of each line of `data/kanji.txt` and `data/japanese_names.txt`, by the hash of its word.
type Dictionary = HashMap<u64, &'static str>;

static KANJI: LazyLock<Dictionary> = LazyLock::new(|| index(packed::text!("kanji.txt")));
static WORDS: LazyLock<Dictionary> = LazyLock::new(|| {
    #[cfg(feature = "atlas")]
    return index(packed::text!("japanese_names.txt"));
    #[cfg(not(feature = "atlas"))]
    Dictionary::new()
});

fn index(table: String) -> Dictionary {
    let mut words = Dictionary::new();
    for (word, rest) in table.leak().lines().filter_map(|line| line.split_once([' ', '\t'])) {
        let (mut key, mut last) = (0, ' ');
        for letter in word.chars() {
            last = match letter {
                '々' => last,
                'ヶ' => 'ケ',
                _ => SIMPLE_FORMS.of(letter),
            };
            key = pair_key(key, last.into());
        }
        // Of a character's forms, the one in everyday use has the fuller line.
        let line = words.entry(key).or_insert(rest);
        if !word.chars().any(|form| !han::is_used(form, han::JAPANESE)) {
            *line = rest;
        }
    }
    words
}

/// A kanji's readings in kana, with their probabilities.
pub fn kanji_readings(kanji: char, is_first: bool) -> impl Iterator<Item = (&'static str, f32)> {
    let line = KANJI.get(&pair_key(0, kanji.into())).copied().unwrap_or("");
    let (first, later) = line.split_once('\t').unwrap_or_default();
    let list = if later.is_empty() || (is_first && !first.is_empty()) { first } else { later };
    list.split(' ').filter_map(|entry| {
        let (kana, percent) = entry.split_at(entry.find(|c: char| c.is_ascii_digit())?);
        Some((kana, f32::from(percent.parse::<u8>().ok()?) / 100.0))
    })
}

/// What a symbol that is no kanji stands for. Between kanji, ケ is the particle "ga".
fn kana_at(name: &[char], at: usize) -> char {
    let is_kanji = |at: usize| name.get(at).is_some_and(|&letter| han::is_unified(letter));
    let is_particle = name[at] == 'ケ' && is_kanji(at.wrapping_sub(1)) && is_kanji(at + 1);
    if is_particle { 'ガ' } else { name[at] }
}

pub fn by_letter(name: &[char]) -> Pieces {
    let mut kana = Pieces::default();
    for (at, &letter) in name.iter().enumerate() {
        match kanji_readings(letter, at == 0).next() {
            Some((reading, _)) => kana.push(reading),
            None => kana.push(kana_at(name, at).encode_utf8(&mut [0; 4])),
        }
    }
    hepburn(&kana.text.chars().collect::<Vec<_>>()).grouped(&kana)
}

fn hepburn(kana: &[char]) -> Pieces {
    Pieces::spell(kana, None, han::Column::Japanese)
}

/// A name's own kana in Latin letters. They do not show that the う of いのうえ starts a new word, and
/// so lengthens no vowel, but the dictionary does.
pub fn given_reading(name: &[char], kana: &[char]) -> String {
    let apart = kana.iter().collect::<String>().replace('う', "ウ").replace('お', "オ");
    let spelt = [hepburn(kana).text, hepburn(&apart.chars().collect::<Vec<_>>()).text];
    let is_same = |it: &NameReading| spelt.iter().any(|own| key_of(own) == key_of(&it.text));
    readings(name).into_iter().find(is_same).map_or_else(|| spelt[0].clone(), |it| it.text)
}

/// The probability that a name spells no foreign word.
pub fn chance_of_native(name: &[char]) -> f32 {
    let is_foreign =
        |letter: &&char| matches!(letter, 'ァ'..='ヺ') && !"ケヶノツ".contains(**letter);
    KATAKANA.powi(name.iter().filter(is_foreign).count() as i32)
}

/// A way to read the start of a name.
#[derive(Clone)]
struct KanaPath {
    kana: SmallVec<[char; 24]>,
    probability: f32,
    ends_word: bool,
}

/// The likeliest ways to cover `name` with listed words and single letters.
pub fn readings(name: &[char]) -> NameReadings {
    let mut paths: Vec<Vec<KanaPath>> = vec![Vec::new(); name.len() + 1];
    paths[0].push(KanaPath { kana: smallvec![], probability: 1.0, ends_word: false });
    for start in 0..name.len() {
        for path in likeliest(std::mem::take(&mut paths[start])) {
            let mut extend = |len: usize, kana: &str, probability: f32, is_word: bool| {
                let mut next = path.clone();
                // One letter after a word is its suffix, as in Kabukicho.
                let is_joined =
                    start > 0 && (is_word || (path.ends_word && start + 1 < name.len()));
                next.kana.extend(is_joined.then_some(WORD_JOINT).into_iter().chain(kana.chars()));
                next.probability *= probability * if is_joined { JOINED } else { 1.0 };
                next.ends_word = is_word;
                paths[start + len].push(next);
            };
            let mut key = 0;
            for (len, &letter) in (1..=LONGEST_WORD).zip(&name[start..]) {
                key = pair_key(key, letter.into());
                let Some(listed) = WORDS.get(&key).filter(|_| len > 1 || name.len() == 1) else {
                    continue;
                };
                let shares = SHARES[listed.split(' ').count().min(READINGS) - 1];
                for (kana, share) in listed.split(' ').zip(shares) {
                    extend(len, kana, LISTED * share, true);
                }
            }
            let mut by_itself = kanji_readings(name[start], start == 0).peekable();
            if by_itself.peek().is_none() {
                let is_kanji = han::is_unified(name[start]);
                let probability =
                    if is_kanji { 1.0 - UNLISTED } else { chance_of_native(&name[start..=start]) };
                extend(1, kana_at(name, start).encode_utf8(&mut [0; 4]), probability, false);
            }
            by_itself.for_each(|(kana, share)| extend(1, kana, UNLISTED * share, false));
        }
    }
    let paths = likeliest(paths.pop().unwrap_or_default());
    let read =
        |it: &KanaPath| NameReading { text: hepburn(&it.kana).text, probability: it.probability };
    paths.iter().map(read).collect()
}

/// The best few paths that sound different.
fn likeliest(mut paths: Vec<KanaPath>) -> Vec<KanaPath> {
    paths.sort_compact_by(|a, b| b.probability.total_cmp(&a.probability));
    let mut kept: Vec<KanaPath> = Vec::with_capacity(READINGS);
    for path in paths {
        let is_sound = |kana: &&char| **kana != WORD_JOINT;
        let is_same = |other: &KanaPath| {
            other.kana.iter().filter(is_sound).eq(path.kana.iter().filter(is_sound))
        };
        if kept.len() < READINGS && !kept.iter().any(is_same) {
            kept.push(path);
        }
    }
    kept
}
