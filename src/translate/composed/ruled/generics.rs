//! The generic words that are known before any pair is: `data/generics.txt` and `data/kinds.txt`.

use hashbrown::HashMap;

use super::frames::{CAPITAL_STEM, Cut};
use crate::{
    names::Script,
    translate::{
        composed::{
            letters::{hash_of, is_syllabic, symbols},
            reading::Tongue,
        },
        kinds,
    },
};

const GENERICS: &str = include_str!("../../../../data/generics.txt");

#[derive(Default)]
pub struct Generics {
    /// By the key of a cut's affixes: its frames, the usual one first.
    pub frames: HashMap<u64, Vec<String>>,
    /// By the hash of a word: its translation, wherever it stands.
    pub words: HashMap<u64, String>,
}

impl Generics {
    /// Those for names read in `tongue`, and a target with this code and script.
    pub fn new(tongue: Tongue, language: &str, script: Script) -> Self {
        let mut generics = Self::default();
        let own = if tongue == Tongue::Cantonese { "zh" } else { tongue.code() };
        if language == "en" {
            let is_own = |code| own.is_empty() || code == own;
            for (_, word, english) in kinds::all().filter(|kind| is_own(kind.0)) {
                // A word of one character, or of another script, is too often a part of a proper name.
                if Script::of(word).family() == tongue.script() && word.chars().count() > 1 {
                    generics.add(word, &[&format!("* {english}")]);
                }
            }
        }
        let suits = |frame: &&str| match *frame {
            "*" => true,
            _ if frame.contains(char::is_uppercase) => language == "en",
            _ => script == Script::LATIN,
        };
        let mut applies = false;
        for line in GENERICS.lines().filter(|line| !line.starts_with('#')) {
            if let Some(codes) = line.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')) {
                applies =
                    tongue.code().is_empty() || codes.split(' ').any(|code| code == tongue.code());
            } else if let Some((patterns, frames)) = line.split_once(" | ").filter(|_| applies) {
                let frames: Vec<&str> = frames.split(" | ").filter(suits).collect();
                patterns
                    .split(' ')
                    .filter(|_| !frames.is_empty())
                    .for_each(|one| generics.add(one, &frames));
            }
        }
        generics
    }

    fn add(&mut self, pattern: &str, frames: &[&str]) {
        let word = symbols(&pattern.replace('*', ""));
        if let Some(english) = frames[0].strip_prefix("* ").filter(|_| word.len() > 1) {
            self.words.insert(hash_of(&word), english.to_owned());
        }
        let patterns = match pattern {
            _ if pattern.contains('*') => vec![pattern.to_owned()],
            _ if pattern.starts_with(is_syllabic) => vec![format!("*{pattern}")],
            _ if Script::of(pattern) == Script(*b"Thai") => vec![format!("{pattern}*")],
            _ => vec![format!("{pattern} *"), format!("{pattern}. *"), format!("* {pattern}")],
        };
        for pattern in patterns.iter().map(|pattern| symbols(pattern)) {
            let before = pattern.iter().position(|&symbol| symbol == '*').unwrap_or(0);
            let key = Cut { before, after: pattern.len() - before - 1 }.key(&pattern);
            self.frames
                .insert(key, frames.iter().map(|frame| frame.replace('*', CAPITAL_STEM)).collect());
        }
    }
}
