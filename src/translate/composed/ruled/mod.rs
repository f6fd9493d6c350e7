//! Composing by rule: the generic word translated, known names used again, and the rest read aloud.
//!
//! Each affix of a name, from the shortest, revises the probability of every spelling:
//! p' = (pairs with the affix whose frame gives it + `SMOOTHING` · p) / (pairs with the affix + `SMOOTHING`).
//! So 路 speaks for "… Road", and 中路 overrules it if the map knows better.

mod frames;

use smallvec::SmallVec;

use self::frames::{CAPITAL_STEM, Frames, sides};
pub use self::frames::{FrameExample, Generics, RuleBook};
use super::{
    letters::{
        Leader, TrainingPair, Votes, WORD_JOINT, hash_of, is_edge, is_in_word, is_syllabic, key_of,
    },
    orthography::Orthography,
};
use crate::text::pair_key;

/// What the shorter affixes say counts as much as this many pairs.
const SMOOTHING: f32 = 2.0;
/// The probability that a built-in generic word is translated, and how one or two forms share that.
const GENERIC: f32 = 0.9;
const FORM_SHARES: [&[f32]; 2] = [&[1.0], &[0.65, 0.35]];
/// A stem's share for the spelling that uses known phrases, where there is one.
const REUSED: f32 = 0.7;
/// A spelling with less is not listed.
const MIN_PROBABILITY: f32 = 0.004;

pub struct RuleSpeller {
    frames: Frames,
    phrases: Phrases,
}

/// A spelling that the rules give.
#[derive(Default)]
pub struct RuledSpelling {
    pub key: u64,
    pub text: String,
    /// Its probability by the name's suffixes, and by its prefixes.
    pub probabilities: [f32; 2],
    /// The probability that its stem is read so.
    pub reading: f32,
    /// The share of its stem that is known phrases.
    pub reused: f32,
    /// The symbols in its stem, if a built-in generic word gave it.
    pub generic_stem: Option<usize>,
    /// What is left of the share of the frame that gave `text`.
    best_gain: f32,
}

/// A way to write a stem.
struct StemSpelling {
    reading: String,
    /// Among the stem's ways.
    share: f32,
    probability: f32,
    reused: f32,
}

impl RuleSpeller {
    pub fn new<'a>(
        pairs: impl Iterator<Item = (&'a TrainingPair, &'a Vec<FrameExample>)> + Clone,
        generics: &Generics,
    ) -> Self {
        let frames = Frames::new(&mut pairs.clone().flat_map(|pair| pair.1));
        let mut phrases = Phrases::default();
        pairs.for_each(|(pair, examples)| phrases.add(pair, examples, &frames, generics));
        Self { frames, phrases }
    }

    pub fn spell(&self, name: &[char], book: &RuleBook) -> Vec<RuledSpelling> {
        let generics = &book.generics;
        let mut found: Vec<RuledSpelling> = Vec::new();
        // 火车站 is a railway station, and not the station of Huoche.
        let is_generic_word = generics.words.contains_key(&hash_of(name));
        let cuts = book.cuts(name);
        for cut in cuts.into_iter().take(if is_generic_word { 1 } else { usize::MAX }) {
            let (key, stem, side) = (cut.key(name), cut.stem(name), usize::from(cut.before > 0));
            let is_bare = stem.len() == name.len();
            // One syllable and a generic word make a name that is read whole: 中山, 서면.
            let is_long_enough = stem.len() > 1 || !is_syllabic(stem[0]);
            let generic = generics.frames.get(&key).filter(|_| is_long_enough);
            let affix = self.frames.affixes.get(&key);
            if generic.is_none() && affix.is_none() && !is_bare {
                continue;
            }
            let mut stems = None;
            // Scales what was believed by `kept`, and adds the spellings that `frames` give.
            let mut revise = |kept: f32,
                              side: usize,
                              frames: &mut dyn Iterator<Item = (&str, f32)>,
                              is_generic: bool| {
                for ruled in &mut found {
                    ruled.probabilities[side] *= kept;
                    ruled.best_gain *= if side == 0 { kept } else { 1.0 };
                }
                for (frame, share) in frames.filter(|frame| frame.1 >= MIN_PROBABILITY) {
                    for way in &*stems.get_or_insert_with(|| self.stems(stem, book)) {
                        let ruled = add(&mut found, frame, way, share, book.orthography);
                        ruled.probabilities[side] += share * way.share;
                        ruled.generic_stem =
                            is_generic.then_some(stem.len()).or(ruled.generic_stem);
                    }
                }
            };
            if is_bare {
                revise(0.0, 0, &mut [(CAPITAL_STEM, 1.0)].into_iter(), false);
            }
            if let Some(forms) = generic {
                let shares = FORM_SHARES[forms.len().min(FORM_SHARES.len()) - 1];
                let frames =
                    forms.iter().zip(shares).map(|(form, share)| (&**form, GENERIC * share));
                revise(1.0 - GENERIC, 0, &mut frames.clone(), true);
                if side == 1 {
                    revise(1.0 - GENERIC, 1, &mut frames.clone(), true);
                }
            }
            if let Some(affix) = affix {
                let total = affix.pairs as f32 + SMOOTHING;
                let mut frames =
                    self.frames.of(affix).map(|(frame, pairs)| (frame, pairs as f32 / total));
                revise(SMOOTHING / total, side, &mut frames, false);
            }
        }
        found.retain(|ruled| ruled.probabilities.iter().any(|&p| p >= MIN_PROBABILITY));
        found
    }

    fn stems(&self, stem: &[char], book: &RuleBook) -> SmallVec<[StemSpelling; 4]> {
        let (readings, reuse) = (book.transcriber.readings(stem), self.phrases.reuse(stem, book));
        let total: f32 = readings.iter().map(|reading| reading.probability).sum();
        let best = readings.first().map_or(1.0, |best| best.probability);
        let rest = if reuse.is_some() { 1.0 - REUSED } else { 1.0 };
        let reused = reuse.map(|(reading, reused)| StemSpelling {
            reading,
            share: REUSED,
            probability: best.powf(1.0 - reused),
            reused,
        });
        let read = readings.into_iter().map(|reading| StemSpelling {
            reading: reading.text,
            share: rest * reading.probability / total.max(f32::MIN_POSITIVE),
            probability: reading.probability,
            reused: 0.0,
        });
        reused.into_iter().chain(read).collect()
    }
}

/// The entry for a stem in a frame. It is written as the frame that speaks most for it has it.
fn add<'a>(
    found: &'a mut Vec<RuledSpelling>,
    frame: &str,
    stem: &StemSpelling,
    gain: f32,
    orthography: Orthography,
) -> &'a mut RuledSpelling {
    let (before, after) = sides(frame);
    let text =
        [before, &orthography.write(&stem.reading, frame.contains(CAPITAL_STEM)), after].concat();
    let key = key_of(&text);
    let at = found.iter().position(|same| same.key == key).unwrap_or_else(|| {
        found.push(RuledSpelling { key, ..RuledSpelling::default() });
        found.len() - 1
    });
    let ruled = &mut found[at];
    if gain > ruled.best_gain {
        (ruled.text, ruled.best_gain) = (text, gain);
    }
    (ruled.reading, ruled.reused) =
        (ruled.reading.max(stem.probability), ruled.reused.max(stem.reused));
    ruled
}

/// A frame teaches what its stem is called if this many pairs have it.
const MIN_PAIRS: u32 = 2;
/// A phrase is used if this share of the pairs that have it agree.
const MIN_AGREEMENT: f32 = 0.4;

/// Known names and words, to be used again inside longer names: 九龍 in 九龍公園 is still Kowloon.
#[derive(Default)]
struct Phrases(Votes);

impl Phrases {
    /// Learns a pair as a whole, its stem and its affix, and its words if both sides have as many.
    fn add(
        &mut self,
        TrainingPair { name, written, .. }: &TrainingPair,
        examples: &[FrameExample],
        frames: &Frames,
        generics: &Generics,
    ) {
        self.vote(name, &written.text);
        for FrameExample { cut, affix, .. } in
            examples.iter().filter(|one| one.cut.before + one.cut.after > 0)
        {
            let learnt = frames.affixes.get(affix).into_iter().flat_map(|affix| frames.of(affix));
            let learnt = learnt.filter(|frame| frame.1 >= MIN_PAIRS).map(|frame| frame.0);
            let mut all =
                learnt.chain(generics.frames.get(affix).into_iter().flatten().map(|f| &**f));
            let found = all.find_map(|frame| {
                let (before, after) = sides(frame);
                let is_apart = !before.ends_with(is_in_word) && !after.starts_with(is_in_word);
                let stem = written.text.strip_prefix(before)?.strip_suffix(after)?;
                (is_apart && before.len() + after.len() > 0).then_some((before, stem, after))
            });
            let Some((before, stem, after)) = found else { continue };
            self.vote(cut.stem(name), stem);
            if cut.before == 0 && before.is_empty() && after.starts_with(' ') {
                self.vote(&name[name.len() - cut.after..], after);
            }
        }
        let (words, translated) = (name.split(|&symbol| symbol == ' '), written.text.split(' '));
        if name.contains(&' ') && words.clone().count() == translated.clone().count() {
            words.zip(translated).for_each(|(word, translation)| self.vote(word, translation));
        }
    }

    fn vote(&mut self, symbols: &[char], text: &str) {
        let symbols = symbols.strip_prefix(&[' ']).unwrap_or(symbols);
        if symbols.len() > 1
            && symbols.iter().any(|&c| is_in_word(c) && !c.is_ascii_digit())
            && !text.trim().is_empty()
        {
            self.0.vote(hash_of(symbols), text.trim());
        }
    }

    /// The reading of `stem` with its longest known phrases put in, and the share of it that they
    /// cover. `None` if it has none.
    fn reuse(&self, stem: &[char], book: &RuleBook) -> Option<(String, f32)> {
        let (mut text, mut covered, mut unread, mut at) = (String::new(), 0, 0, 0);
        let read = |text: &mut String, run: &[char]| {
            if !run.is_empty() {
                text.push_str(&book.transcriber.readings(run).first()?.text);
            }
            Some(())
        };
        while at < stem.len() {
            let Some((len, phrase)) = self.longest(stem, at, &book.generics) else {
                at += 1;
                continue;
            };
            read(&mut text, &stem[unread..at])?;
            let joint =
                if is_syllabic(stem[at]) && !phrase.contains(' ') { WORD_JOINT } else { ' ' };
            text.extend(
                (at > 0 && is_in_word(stem[at - 1]) && !text.ends_with([WORD_JOINT, ' ']))
                    .then_some(joint),
            );
            text.push_str(phrase);
            (covered, at, unread) = (covered + len, at + len, at + len);
            text.extend(stem.get(at).is_some_and(|&next| is_in_word(next)).then_some(joint));
        }
        (covered > 0).then(|| read(&mut text, &stem[unread..]))??;
        Some((text, covered as f32 / stem.len() as f32))
    }

    fn longest<'a>(
        &'a self,
        stem: &[char],
        start: usize,
        generics: &'a Generics,
    ) -> Option<(usize, &'a str)> {
        let (mut key, mut found) = (0, None);
        for (len, &symbol) in (1..).zip(&stem[start..]).filter(|_| is_edge(stem, start)) {
            key = pair_key(key, symbol.into());
            if is_edge(stem, start + len) {
                let is_agreed = |it: &&Leader| it.votes as f32 >= MIN_AGREEMENT * it.turnout as f32;
                let agreed = self.0.leader(key).filter(is_agreed);
                let phrase = agreed.map(|leader| &leader.text).or_else(|| generics.words.get(&key));
                found = phrase.map(|phrase| (len, phrase.as_str())).or(found);
            }
        }
        found
    }
}
