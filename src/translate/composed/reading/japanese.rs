//! Japanese, in Hepburn's spelling. A kanji has many readings, so whole names are looked up first.

use std::sync::LazyLock;

use hashbrown::HashMap;
use smallvec::{SmallVec, smallvec};

use super::{NameReading, alphabets::push_letter};
use crate::{
    names::{Romanised, han, packed},
    sort::SortCompact,
    text::{SIMPLE_FORMS, pair_key},
    translate::composed::letters::{Pieces, WORD_JOINT},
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
fn kanji_readings(kanji: char, is_first: bool) -> impl Iterator<Item = (&'static str, f32)> {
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
    if name[at] == 'ケ' && is_kanji(at.wrapping_sub(1)) && is_kanji(at + 1) {
        'ガ'
    } else {
        name[at]
    }
}

pub fn by_letter(name: &[char]) -> Pieces {
    let (mut kana, mut lengths) = (Vec::new(), Vec::new());
    for (at, &letter) in name.iter().enumerate() {
        let start = kana.len();
        match kanji_readings(letter, at == 0).next() {
            Some((reading, _)) => kana.extend(reading.chars()),
            None => kana.push(kana_at(name, at)),
        }
        lengths.push(kana.len() - start);
    }
    let (spelt, mut pieces) = (hepburn(&kana), Pieces::default());
    let mut parts = spelt.iter();
    for length in lengths {
        pieces.text.extend(parts.by_ref().take(length));
        pieces.end();
    }
    pieces
}

/// A way to read the start of a name.
#[derive(Clone)]
struct KanaPath {
    kana: SmallVec<[char; 24]>,
    probability: f32,
    edges: u64,
    ends_word: bool,
}

/// The likeliest ways to cover `name` with listed words and single letters.
pub fn readings(name: &[char]) -> SmallVec<[NameReading; READINGS]> {
    let mut paths: Vec<Vec<KanaPath>> = vec![Vec::new(); name.len() + 1];
    paths[0].push(KanaPath { kana: smallvec![], probability: 1.0, edges: 0, ends_word: false });
    for start in 0..name.len() {
        for path in likeliest(std::mem::take(&mut paths[start])) {
            let mut extend = |len: usize, kana: &str, probability: f32, is_word: bool| {
                let mut next = path.clone();
                // One letter after a word is its suffix, as in Kabukicho.
                let is_joined =
                    start > 0 && (is_word || (path.ends_word && start + 1 < name.len()));
                next.kana.extend(is_joined.then_some(WORD_JOINT).into_iter().chain(kana.chars()));
                next.probability *= probability * if is_joined { JOINED } else { 1.0 };
                (next.edges, next.ends_word) = (path.edges | 1 << start, is_word);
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
                let probability = match name[start] {
                    'ケ' | 'ノ' | 'ツ' => 1.0,
                    'ァ'..='ヺ' => KATAKANA,
                    letter if han::is_unified(letter) => 1.0 - UNLISTED,
                    _ => 1.0,
                };
                extend(1, kana_at(name, start).encode_utf8(&mut [0; 4]), probability, false);
            }
            by_itself.for_each(|(kana, share)| extend(1, kana, UNLISTED * share, false));
        }
    }
    let read = |path: KanaPath| NameReading {
        text: hepburn(&path.kana).text,
        probability: path.probability,
        edges: path.edges | 1 << name.len(),
    };
    likeliest(paths.pop().unwrap_or_default()).into_iter().map(read).collect()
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

/// Kana in Latin letters, with their doubled consonants and long vowels.
fn hepburn(kana: &[char]) -> Pieces {
    let kana = &kana[..kana.len().min(u8::MAX.into())];
    let (romanised, mut pieces) = (Romanised::new(kana), Pieces::default());
    let lengthens = |at: usize| {
        let vowel = romanised.of_letter(at.wrapping_sub(1)).last();
        matches!((vowel, kana.get(at)), (_, Some('ー')) | (Some('o' | 'u'), Some('う')))
    };
    for (at, &letter) in kana.iter().enumerate() {
        let next = romanised.of_letter(at + 1).next();
        match letter {
            _ if lengthens(at) => {}
            'っ' | 'ッ' => {
                pieces.text.extend(next.map(|next| if next == 'c' { 't' } else { next }))
            }
            'ん' | 'ン' if next.is_some_and(|next| "aiueoy".contains(next)) => {
                pieces.text.push_str("n'")
            }
            'ぁ'..='ヺ' => pieces.text.extend(romanised.of_letter(at)),
            _ => {
                match han::family(letter).and_then(|own| own.column(han::Column::Japanese).last()) {
                    Some(reading) => pieces.push(reading),
                    None => push_letter(&mut pieces, kana, at),
                }
                continue;
            }
        }
        let long = [('a', "ā"), ('i', "ii"), ('u', "ū"), ('e', "ē"), ('o', "ō")];
        let vowel = romanised.of_letter(at).last().filter(|_| !lengthens(at) && lengthens(at + 1));
        if let Some((_, long)) = long.iter().find(|long| Some(long.0) == vowel) {
            pieces.text.pop();
            pieces.text.push_str(long);
        }
        pieces.end();
    }
    pieces
}
