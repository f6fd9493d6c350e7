//! What a name's first or last symbols become, around the reading of the rest.
//!
//! 新風中路 is "Xinfeng Middle Road". Cut before 中路, its *stem* reads "Xinfeng", and so that *affix*
//! has the *frame* "… Middle Road". Frames carry generic words, word order, hyphens and endings alike.

use hashbrown::HashMap;
use smallvec::SmallVec;

use super::super::{
    letters::{TrainingPair, Votes, hash_of, is_edge, is_syllabic, key_of, plain_letters},
    orthography::Orthography,
    reading::Transcriber,
};
use super::generics::Generics;
use crate::{
    names::is_in_word,
    sort::SortCompact,
    text::pair_key,
    translate::{feature::FeatureKind, spelling::is_generic_word},
};

/// In a frame, these stand for the stem with a capital and without.
pub const CAPITAL_STEM: &str = "\u{3}";
pub const SMALL_STEM: &str = "\u{4}";

/// The longest affixes that are no whole words, in syllables and in letters.
const LONGEST_SUFFIXES: [usize; 2] = [5, 7];
const LONGEST_PREFIX: usize = 2;
const PREFIX_WORDS: usize = 2;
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

/// What else than its affix decides a name's frame: the feature's kind, and whether it is numbered, since
/// "Ward 5" and "Hai Ward" differ in order.
pub fn context(name: &[char], kind: FeatureKind) -> u64 {
    pair_key(kind.tag, name.last().is_some_and(char::is_ascii_digit).into())
}

/// What one pair shows of one of its cuts.
pub struct FrameExample {
    pub cut: StemCut,
    pub affix: u64,
    /// The same for the pair's own [`context`].
    pub affix_in_context: u64,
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
    pub fn cuts(&self, name: &[char], kind: FeatureKind) -> Vec<StemCut> {
        let len = name.len();
        let longest = LONGEST_SUFFIXES[usize::from(!name.last().is_some_and(|&c| is_syllabic(c)))];
        let is_gap = |at: usize| !is_in_word(name[at]);
        let inflects = |at: usize| (at..len.min(at + LONGEST_INFLECTION + 1)).any(is_gap);
        let starts = (1..len).filter(|&at| is_gap(at - 1) && !is_gap(at));
        let word_starts: SmallVec<[usize; 2]> = starts.take(PREFIX_WORDS).collect();
        let mut cuts = Vec::new();
        for before in 0..len.min(word_starts.last().map_or(0, |&it| it).max(longest) + 1) {
            for after in 0..len - before {
                let (cut, end) = (StemCut { before, after }, len - after);
                let is_tried = match before {
                    0 => after <= longest || inflects(end),
                    _ if word_starts.contains(&before) => after <= LONGEST_INFLECTION,
                    _ => before <= LONGEST_PREFIX && is_syllabic(name[0]) && after <= 1,
                };
                // A name that keeps its spelling can lose an ending only if that is a generic word.
                let is_kept = || {
                    !self.transcriber.is_latin_to_latin()
                        || is_edge(name, end)
                        || is_generic_word(&name[end..].iter().collect::<String>())
                };
                let may_be_generic = is_edge(name, end) && (before == 0 || after <= 1);
                let is_generic =
                    || may_be_generic && self.generics.of(cut.key(name), kind).is_some();
                let is_useful = !is_gap(end - 1) && ((is_tried && is_kept()) || is_generic());
                cuts.extend((after + before == 0 || is_useful).then_some(cut));
            }
        }
        cuts
    }

    /// The cut that takes off the longest built-in generic word, or else nothing.
    pub fn generic_cut(&self, name: &[char], kind: FeatureKind) -> StemCut {
        let is_generic = |cut: &StemCut| {
            cut.stem(name).len() > 1 && self.generics.of(cut.key(name), kind).is_some()
        };
        let generic = self.cuts(name, kind).into_iter().filter(is_generic);
        generic.max_by_key(|cut| cut.before + cut.after).unwrap_or(StemCut { before: 0, after: 0 })
    }

    pub fn examples(&self, pair: &TrainingPair) -> Vec<FrameExample> {
        let TrainingPair { name, written, kind } = pair;
        let example = |cut: StemCut| {
            let frame = self.transcriber.readings(cut.stem(name)).iter().find_map(|reading| {
                let letters = plain_letters(&reading.text);
                let start = written.find(&letters)?;
                let [before, stem, after] = written.split(start, start + letters.len());
                // Without a prefix to account for them, letters run into the stem are another name's.
                let is_whole = cut.before > 0 || !before.ends_with(char::is_alphanumeric);
                let is_small = stem.starts_with(char::is_lowercase) && start > 0;
                let mark = if is_small { SMALL_STEM } else { CAPITAL_STEM };
                is_whole.then(|| [before, mark, after].concat())
            });
            let affix = cut.key(name);
            let affix_in_context = pair_key(affix, context(name, *kind));
            FrameExample { cut, affix, affix_in_context, frame }
        };
        self.cuts(name, *kind).into_iter().map(example).collect()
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
        let keyed =
            examples.flat_map(|it| [(it.affix, &it.frame), (it.affix_in_context, &it.frame)]);
        for (affix_key, frame) in keyed {
            let affix = frames.affixes.entry(affix_key).or_default();
            affix.pairs += 1;
            let Some(frame) = frame else { continue };
            let (before, after) = sides(frame);
            let key = pair_key(affix_key, pair_key(key_of(before), key_of(after)));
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
        let written = |&(key, pairs)| Some((&*self.texts.leader(key)?.text, pairs));
        affix.frames.iter().filter_map(written)
    }
}
