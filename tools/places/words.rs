//! How words are used. XLM-RoBERTa's vocabulary has a frequency and a case for the common words of a
//! hundred languages, SCOWL has the rest of English, Faker has people's names, and the marked texts say what a name usually names.

use std::{
    cmp::Reverse,
    collections::{HashMap, HashSet},
    fs,
    path::Path,
};

use geolect::maintenance::{Key, Usage, WordUsage, atlas_places, words};
use unicode_script::{Script, UnicodeScript};

use crate::{
    Result,
    sets::{Class, Text},
};

/// The log probability of level 0, and of each step up from it. "Fire" is then level 4.
const LN_RAREST: f64 = -14.4;
const LN_STEP: f64 = 0.85;

/// SCOWL's sizes of list, and the level of their words.
const SCOWL_LEVELS: [(u8, u8); 5] = [(10, 4), (20, 3), (35, 2), (40, 1), (50, 1)];

pub struct Vocabulary {
    listed: HashMap<u64, Usage>,
    /// The atlas's names, which are the first to be kept.
    names: HashSet<u64>,
}

/// How often a word is seen in lower case, with a capital outside a place's name, and in each class of
/// [`Usage::class`].
#[derive(Default)]
struct Counts {
    lower: u32,
    capital: u32,
    classes: [u32; 4],
}

fn level(ln_probability: f64) -> u8 {
    ((ln_probability - LN_RAREST) / LN_STEP).ceil().clamp(0.0, 7.0) as u8
}

impl Vocabulary {
    pub fn read(folder: &Path) -> Result<Self> {
        let mut listed = HashMap::<u64, Usage>::new();
        let mut add = |word: &str, level: u8| {
            let is_word = !word.chars().any(|letter| letter.is_ascii() && !letter.is_alphabetic());
            if let Some(Key(key)) = Key::of(word).filter(|_| is_word) {
                let usage = listed.entry(key).or_default();
                let is_lower = word.to_lowercase() == word;
                let known = if is_lower { &mut usage.lower } else { &mut usage.capital };
                *known = level.max(*known);
            }
        };

        let mut tokeniser: serde_json::Value =
            serde_json::from_slice(&fs::read(folder.join("xlm-roberta-base/tokenizer.json"))?)?;
        let pieces: Vec<(String, f64)> =
            serde_json::from_value(tokeniser["model"]["vocab"].take())?;
        for (piece, ln_probability) in pieces {
            // A piece that starts a word has this mark, except in scripts without spaces.
            let is_unspaced = piece.starts_with(|letter: char| {
                matches!(
                    letter.script(),
                    Script::Han | Script::Hiragana | Script::Katakana | Script::Thai
                )
            });
            if let Some(word) = piece.strip_prefix('▁').or(is_unspaced.then_some(&piece)) {
                add(word, level(ln_probability));
            }
        }
        for (size, level) in SCOWL_LEVELS {
            for list in ["english", "american", "british"] {
                let path = folder.join(format!("usr/share/dict/scowl/{list}-words.{size}"));
                fs::read_to_string(path)?.lines().for_each(|word| add(word, level));
            }
        }
        for locale in folder.join("faker/providers/person").read_dir()? {
            // The lists are Python, and each name is a string of its own.
            let Ok(source) = fs::read_to_string(locale?.path().join("__init__.py")) else {
                continue;
            };
            let strings = source.lines().filter_map(|line| line.split('"').nth(1));
            let is_name = |word: &&str| {
                word.starts_with(char::is_uppercase) && word.chars().all(char::is_alphabetic)
            };
            for Key(key) in strings.filter(is_name).filter_map(Key::of) {
                listed.entry(key).or_default().class = 1;
            }
        }
        let names = atlas_places().flat_map(|(_, name, _, others)| {
            others.into_iter().map(|other| other.text).chain([name]).filter_map(Key::of)
        });
        Ok(Self { listed, names: names.map(|key| key.0).collect() })
    }

    /// The bytes of `words.bin`, with what `texts` add to the lists.
    pub fn table<'a>(&self, texts: impl Iterator<Item = &'a Text>) -> Vec<u8> {
        let (counts, total) = count(texts);
        let mut usages = self.listed.clone();
        for (key, Counts { lower, capital, classes }) in counts {
            // One use may be a slip.
            let level = |count: u32| level((f64::from(count.saturating_sub(1)) / total).ln());
            let usage = usages.entry(key).or_default();
            usage.lower = usage.lower.max(level(lower));
            usage.capital = usage.capital.max(level(capital));
            let most = (0..4).max_by_key(|&class| classes[class]).unwrap_or(0);
            match classes.iter().sum::<u32>() {
                0 => {}
                total if 5 * classes[most] >= 3 * total => usage.class = most as u8,
                _ => usage.class = 0,
            }
        }
        let mut usages: Vec<_> = usages.into_iter().filter(|it| it.1 != Usage::default()).collect();
        usages.sort_by_key(|&(key, usage)| {
            let worth = usage.lower.max(usage.capital) + 2 * u8::from(usage.class == 1);
            (Reverse(worth + 8 * u8::from(self.names.contains(&key))), key)
        });
        WordUsage::build(usages.into_iter())
    }
}

/// Each word's counts, and the number of words.
fn count<'a>(texts: impl Iterator<Item = &'a Text>) -> (HashMap<u64, Counts>, f64) {
    let (mut counts, mut total) = (HashMap::<u64, Counts>::new(), 0.0);
    for Text { text, places, others, .. } in texts {
        let class_of = |class| match class {
            Class::Person => 1,
            Class::Organisation | Class::Thing => 2,
            Class::Place => 3,
        };
        for (span, has_capital, opens) in words(text) {
            let Some(Key(key)) = Key::of(&text[span.clone()]) else { continue };
            let mark = places.iter().chain(others).find(|mark| mark.overlaps(&span));
            let (own, class) =
                (counts.entry(key).or_default(), mark.map_or(0, |it| class_of(it.class)));
            total += 1.0;
            own.lower += u32::from(!has_capital && class == 0);
            own.capital += u32::from(has_capital && !opens && class != 3);
            // A word that is often in lower case still says, with a capital, what it names.
            let is_caseless = !text[span].starts_with(char::is_lowercase);
            own.classes[class] +=
                u32::from(if has_capital { class > 0 || !opens } else { is_caseless });
        }
        for mark in places.iter().chain(others).filter(|mark| words(&text[mark.span()]).len() > 1) {
            let key = Key::of(&text[mark.span()]).unwrap_or_default().0;
            counts.entry(key).or_default().classes[class_of(mark.class)] += 1;
        }
    }
    (counts, total)
}
