//! What a name's first or last symbols become, around the reading of the rest.
//!
//! 新風中路 is "Xinfeng Middle Road". Cut before 中路, its *stem* reads "Xinfeng", and so that *affix*
//! has the *frame* "… Middle Road". Frames carry generic words, word order, hyphens and endings alike.

use hashbrown::HashMap;
use smallvec::SmallVec;

use super::super::{
    letters::{
        TrainingPair, Votes, hash_of, is_edge, is_in_word, is_syllabic, key_of, plain, symbols,
    },
    orthography::Orthography,
    reading::{SourceLanguage, Transcriber},
};
use crate::{names::Script, sort::SortCompact, text::pair_key, translate::spelling::kinds};

/// In a frame, these stand for the stem with a capital and without.
pub const CAPITAL_STEM: &str = "\u{3}";
pub const SMALL_STEM: &str = "\u{4}";

/// The longest affixes that are no whole words, in syllables and in letters.
const LONGEST_SUFFIXES: [usize; 2] = [5, 7];
const LONGEST_PREFIX: usize = 2;
/// An affix may take this many letters of the stem's last word, which are its inflection.
const LONGEST_INFLECTION: usize = 3;
const FRAMES_KEPT: usize = 4;

/// The symbols taken off each end of a name.
#[derive(Clone, Copy, PartialEq)]
pub struct StemCut {
    pub before: usize,
    pub after: usize,
}

impl StemCut {
    pub fn stem(self, name: &[char]) -> &[char] {
        &name[self.before..name.len() - self.after]
    }

    /// The hash of its affixes.
    pub fn key(self, name: &[char]) -> u64 {
        pair_key(hash_of(&name[..self.before]), hash_of(&name[name.len() - self.after..]))
    }
}

/// What one pair shows of one of its cuts.
pub struct FrameExample {
    pub cut: StemCut,
    pub affix: u64,
    /// `None` if the stem's reading is not in the translation.
    pub frame: Option<String>,
}

/// What the rules know before any pair is counted.
pub struct RuleBook {
    pub transcriber: Transcriber,
    pub generics: Generics,
    pub orthography: Orthography,
}

impl RuleBook {
    /// The cuts worth trying, those without a prefix first, and each kind from the shortest.
    pub fn cuts(&self, name: &[char]) -> Vec<StemCut> {
        let edges = self.transcriber.edges(name);
        let len = name.len();
        let longest = LONGEST_SUFFIXES[usize::from(!name.last().is_some_and(|&c| is_syllabic(c)))];
        let is_gap = |at: usize| !is_in_word(name[at]);
        let inflects = |at: usize| (at..len.min(at + LONGEST_INFLECTION + 1)).any(is_gap);
        let first_word = (1..len).find(|&at| is_gap(at - 1) && !is_gap(at));
        let mut cuts = Vec::new();
        for before in 0..len.min(first_word.unwrap_or(0).max(longest) + 1) {
            let is_prefix =
                Some(before) == first_word || (before <= LONGEST_PREFIX && is_syllabic(name[0]));
            for after in 0..len - before {
                let (cut, end) = (StemCut { before, after }, len - after);
                let is_tried = match before {
                    0 => after <= longest || inflects(end),
                    _ if Some(before) == first_word => after <= LONGEST_INFLECTION,
                    _ => is_prefix && after <= 1,
                };
                let fits = edges >> before & edges >> end & 1 == 1 && !is_gap(end - 1);
                let may_be_generic =
                    before + after > 0 && is_edge(name, end) && (before == 0 || after == 0);
                let is_generic =
                    || may_be_generic && self.generics.frames.contains_key(&cut.key(name));
                if after + before == 0
                    || (fits && is_tried)
                    || ((fits || after > 1) && is_generic())
                {
                    cuts.push(cut);
                }
            }
        }
        cuts
    }

    /// The cut that takes off the longest built-in generic word, or else nothing.
    pub fn generic_cut(&self, name: &[char]) -> StemCut {
        let is_generic = |cut: &StemCut| {
            cut.stem(name).len() > 1 && self.generics.frames.contains_key(&cut.key(name))
        };
        let generic = self.cuts(name).into_iter().filter(is_generic);
        generic.max_by_key(|cut| cut.before + cut.after).unwrap_or(StemCut { before: 0, after: 0 })
    }

    pub fn examples(&self, TrainingPair { name, written, .. }: &TrainingPair) -> Vec<FrameExample> {
        let example = |cut: StemCut| {
            let frame = self.transcriber.readings(cut.stem(name)).iter().find_map(|reading| {
                let letters: SmallVec<[char; 32]> =
                    reading.text.chars().filter_map(plain).collect();
                let start = written.find(&letters)?;
                let [before, stem, after] = written.split(start, start + letters.len());
                // Without a prefix to account for them, letters run into the stem are another name's.
                let is_whole = cut.before > 0 || !before.ends_with(char::is_alphanumeric);
                let mark = if stem.starts_with(char::is_lowercase) && start > 0 {
                    SMALL_STEM
                } else {
                    CAPITAL_STEM
                };
                is_whole.then(|| [before, mark, after].concat())
            });
            FrameExample { cut, affix: cut.key(name), frame }
        };
        self.cuts(name).into_iter().map(example).collect()
    }
}

/// The text before a frame's stem, and that after it.
pub fn sides(frame: &str) -> (&str, &str) {
    frame.split_once(CAPITAL_STEM).or_else(|| frame.split_once(SMALL_STEM)).unwrap_or_default()
}

#[derive(Default)]
pub struct Affix {
    /// The pairs that have it, whether or not they have a frame.
    pub pairs: u32,
    /// The key of each of its commonest frames, and the pairs that have that.
    pub frames: Vec<(u64, u32)>,
}

#[derive(Default)]
pub struct Frames {
    pub affixes: HashMap<u64, Affix>,
    /// How each frame is written.
    texts: Votes,
}

impl Frames {
    pub fn new(examples: &mut dyn Iterator<Item = &FrameExample>) -> Self {
        let (mut frames, mut places) = (Self::default(), HashMap::<u64, u32>::new());
        for FrameExample { affix: affix_key, frame, .. } in examples {
            let affix = frames.affixes.entry(*affix_key).or_default();
            affix.pairs += 1;
            let Some(frame) = frame else { continue };
            let (before, after) = sides(frame);
            let key = pair_key(*affix_key, pair_key(key_of(before), key_of(after)));
            let place = *places.entry(key).or_insert_with(|| {
                affix.frames.push((key, 0));
                affix.frames.len() as u32 - 1
            });
            affix.frames[place as usize].1 += 1;
            frames.texts.vote(key, frame);
        }
        for affix in frames.affixes.values_mut().filter(|affix| affix.frames.len() > 1) {
            affix.frames.sort_compact_by_key(|frame| u32::MAX - frame.1);
            affix.frames.truncate(FRAMES_KEPT);
        }
        frames
    }

    /// An affix's frames, each with its number of pairs.
    pub fn of<'a>(&'a self, affix: &'a Affix) -> impl Iterator<Item = (&'a str, u32)> {
        affix
            .frames
            .iter()
            .filter_map(|&(key, pairs)| Some((&*self.texts.leader(key)?.text, pairs)))
    }
}

const GENERICS: &str = include_str!("../../../../data/generics.txt");

/// The generic words that are known before any pair is: `data/generics.txt` and `data/kinds.txt`.
#[derive(Default)]
pub struct Generics {
    /// By the key of a cut's affixes: its frames, the usual one first.
    pub frames: HashMap<u64, Vec<String>>,
    /// By the hash of a word: its translation, wherever it stands.
    pub words: HashMap<u64, String>,
}

impl Generics {
    /// Those for names read in `language`, and a target with this code and script.
    pub fn new(language: SourceLanguage, target: &str, script: Script) -> Self {
        let mut generics = Self::default();
        let own = if language == SourceLanguage::Cantonese { "zh" } else { language.code() };
        if target == "en" {
            let is_own = |code| own.is_empty() || code == own;
            for (_, word, english) in kinds().filter(|kind| is_own(kind.0)) {
                // A word of one character, or of another script, is too often a part of a proper name.
                if Script::of(word).family() == language.script() && word.chars().count() > 1 {
                    generics.add(word, &[&format!("* {english}")]);
                }
            }
        }
        let suits = |frame: &&str| match *frame {
            "*" => true,
            _ if frame.contains(char::is_uppercase) => target == "en",
            _ => script == Script::LATIN,
        };
        let mut applies = false;
        for line in GENERICS.lines().filter(|line| !line.starts_with('#')) {
            if let Some(codes) = line.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')) {
                applies = language.code().is_empty()
                    || codes.split(' ').any(|code| code == language.code());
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
            let key = StemCut { before, after: pattern.len() - before - 1 }.key(&pattern);
            self.frames
                .insert(key, frames.iter().map(|frame| frame.replace('*', CAPITAL_STEM)).collect());
        }
    }
}
