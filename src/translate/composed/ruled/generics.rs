//! The generic words that are known before any pair is: `data/generics.txt` and `data/kinds.txt`.

use std::sync::LazyLock;

use hashbrown::HashMap;

use super::{
    super::{
        letters::{hash_of, is_syllabic, symbols},
        reading::SourceLanguage,
    },
    frames::{CAPITAL_STEM, StemCut},
};
use crate::{
    names::{Script, packed},
    translate::{
        feature::{FeatureKind, KindClass},
        spelling::kinds,
    },
};

static TABLE: LazyLock<String> = LazyLock::new(|| packed::text!("generics.txt"));

#[derive(Default)]
pub struct Generics {
    /// By the key of a cut's affixes, and the kind that the line is for: its frames, the usual one first.
    frames: HashMap<(u64, Option<KindClass>), Vec<String>>,
    /// By the hash of a word: its translation, wherever it stands.
    pub words: HashMap<u64, String>,
}

impl Generics {
    /// Those for names read in `language`, and a target with this code and script.
    pub fn new(language: SourceLanguage, target: &str, script: Script) -> Self {
        let forms = || lines(&|it| it == "to").map(|line| line.split(" | "));
        let column = forms().next().and_then(|mut codes| codes.position(|it| it == target));
        let is_latin = script == Script::LATIN;
        let in_target = |english: &str| match english {
            _ if english == "*" || target == "en" => Some(english.to_owned()),
            _ if english.to_lowercase() == english => is_latin.then(|| english.to_owned()),
            _ => forms()
                .find(|it| it.clone().next() == Some(english))?
                .nth(column?)
                .map(String::from),
        };
        let mut generics = Self::default();
        let own = if language.code == "yue" { "zh" } else { language.code };
        for (_, word, english) in kinds().filter(|kind| own.is_empty() || kind.0 == own) {
            // A word of one character, or of another script, is too often a part of a proper name.
            if Script::of(word).family() == language.script && word.chars().count() > 1 {
                generics.add(word, None, in_target(&format!("* {english}")).as_slice());
            }
        }
        let applies = |code: &str| code == language.code || (own.is_empty() && code != "to");
        for (patterns, frames) in lines(&applies).filter_map(|line| line.split_once(" | ")) {
            let frames: Vec<String> = frames.split(" | ").filter_map(in_target).collect();
            let (kinds, patterns): (Vec<_>, Vec<_>) =
                patterns.split(' ').partition(|it| it.starts_with('@'));
            for kind in if kinds.is_empty() { &["@any"] } else { &kinds[..] } {
                let class = match *kind {
                    "@town" => Some(KindClass::Settlement),
                    "@street" => Some(KindClass::Street),
                    "@nature" => Some(KindClass::Nature),
                    _ => None,
                };
                patterns.iter().for_each(|it| generics.add(&it.replace('_', " "), class, &frames));
            }
        }
        generics
    }

    /// The frames of a cut's affixes on this kind of feature. A village called Stone Bridge is no bridge,
    /// so a settlement has only those that are listed for it.
    pub fn of(&self, affix: u64, kind: FeatureKind) -> Option<&[String]> {
        let general =
            || self.frames.get(&(affix, None)).filter(|_| kind.class != KindClass::Settlement);
        self.frames.get(&(affix, Some(kind.class))).or_else(general).map(Vec::as_slice)
    }

    pub fn is_word(&self, symbols: &[char]) -> bool {
        self.words.contains_key(&hash_of(symbols))
    }

    fn add(&mut self, pattern: &str, class: Option<KindClass>, frames: &[String]) {
        let Some(usual) = frames.first() else { return };
        let (word, translation) =
            (symbols(&pattern.replace('*', "")), usual.trim_matches(['*', ' ', '-']));
        let is_word = translation.starts_with(char::is_uppercase) && !translation.contains('*');
        if word.len() > 1 && class.is_none() && is_word {
            self.words.insert(hash_of(&word), translation.to_owned());
        }
        let patterns = match pattern {
            _ if pattern.contains('*') => vec![pattern.to_owned()],
            _ if pattern.starts_with(is_syllabic) => vec![format!("*{pattern}")],
            _ if Script::of(pattern) == Script(*b"Thai") => vec![format!("{pattern}*")],
            _ => ["# *", "#. *", "#.*", "* #", "* #."].map(|it| it.replace('#', pattern)).into(),
        };
        for pattern in patterns.iter().map(|pattern| symbols(pattern)) {
            let before = pattern.iter().position(|&symbol| symbol == '*').unwrap_or(0);
            let key = StemCut { before, after: pattern.len() - before - 1 }.key(&pattern);
            let frames = frames.iter().map(|frame| frame.replace('*', CAPITAL_STEM));
            self.frames.insert((key, class), frames.collect());
        }
    }
}

/// The lines of the sections that have a code which `applies`.
fn lines(applies: &dyn Fn(&str) -> bool) -> impl Iterator<Item = &'static str> {
    let sections = TABLE.split("\n[").skip(1).filter_map(|section| section.split_once("]\n"));
    sections.filter(|it| it.0.split(' ').any(&*applies)).flat_map(|section| section.1.lines())
}
