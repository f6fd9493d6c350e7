//! Composing by rule: the generic word translated, known names used again, and the rest read aloud.
//!
//! Each affix of a name, from the shortest, revises the probability of every spelling:
//! p' = (pairs with the affix whose frame gives it + `SMOOTHING` · p) / (pairs with the affix + `SMOOTHING`).
//! So 路 speaks for "… Road", and 中路 overrules it if the map knows better.

mod frames;
mod generics;

use smallvec::{SmallVec, smallvec};

use self::frames::{CAPITAL_STEM, Frames, context, sides};
pub use self::{
    frames::{FrameExample, RuleBook},
    generics::Generics,
};
use super::{
    NameToSpell,
    letters::{Leader, TrainingPair, Votes, WORD_JOINT, hash_of, is_edge, is_syllabic, key_of},
    orthography::Orthography,
    reading::NameReadings,
};
use crate::{
    names::is_in_word,
    text::pair_key,
    translate::{feature::KindClass, spelling::is_english_word},
};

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
    /// Its probability from the cuts that have no prefix and the built-in generic words, and then from
    /// the cuts that have one.
    pub probabilities: [f32; 2],
    /// The probability that its stem is read so.
    pub reading: f32,
    /// The share of its stem that is known phrases.
    pub reused: f32,
    /// The symbols in its stem, if a built-in generic word gave it.
    pub generic_stem: Option<usize>,
    /// Whether it is the reading of the whole name.
    pub is_bare: bool,
    /// The share of the frame that gave `text`.
    best_gain: f32,
}

/// Frames, each with its share of the probability.
type SharedFrames<'a> = SmallVec<[(&'a str, f32); 4]>;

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
        book: &RuleBook,
    ) -> Self {
        let frames = Frames::new(&mut pairs.clone().flat_map(|pair| pair.1));
        let mut phrases = Phrases::default();
        let respelt = pairs.filter(|_| !book.transcriber.is_latin_to_latin());
        respelt.for_each(|(pair, examples)| phrases.add(pair, examples, &frames));
        Self { frames, phrases }
    }

    pub fn spell(&self, asked: &NameToSpell<'_>, book: &RuleBook) -> Vec<RuledSpelling> {
        let NameToSpell { symbols: name, kind, .. } = *asked;
        let mut found: Vec<RuledSpelling> = Vec::new();
        // 火车站 is a railway station, and not the station of Huoche.
        let is_generic_word = book.generics.is_word(name);
        let cuts = book.cuts(name, kind);
        for cut in cuts.into_iter().take(if is_generic_word { 1 } else { usize::MAX }) {
            let (key, stem, side) = (cut.key(name), cut.stem(name), usize::from(cut.before > 0));
            let is_bare = stem.len() == name.len();
            // One syllable and a generic word make a name that is read whole: 中山, 서면.
            let is_long_enough = stem.len() > 1
                || !is_syllabic(stem[0])
                || kind.class == KindClass::Street && cut.after == 1;
            // A number is no road's name: 202路 is a bus.
            let is_number = stem.iter().all(char::is_ascii_digit);
            let suits = |forms: &&[String]| !is_number || !sides(&forms[0]).1.starts_with(' ');
            let generic = book.generics.of(key, kind).filter(|_| is_long_enough).filter(suits);
            let affix = self.frames.affixes.get(&key);
            if generic.is_none() && affix.is_none() && !is_bare {
                continue;
            }
            let affixes = [&name[..cut.before], &name[name.len() - cut.after..]];
            let given = asked.reading.as_ref().map(|it| book.transcriber.stem_of(it, affixes));
            if let Some(None) = given {
                continue;
            }
            let ways = match given.flatten() {
                Some(reading) => ways_to_write([reading].into_iter().collect(), None),
                None => {
                    let reused = self.phrases.reuse(stem, kind.class, book);
                    ways_to_write(book.transcriber.readings(stem), reused)
                }
            };
            // Scales what was believed by `kept`, and adds the spellings that `frames` give.
            let mut revise =
                |kept: f32, side: usize, frames: SharedFrames<'_>, is_generic: bool| {
                    found.iter_mut().for_each(|ruled| ruled.probabilities[side] *= kept);
                    for (frame, share) in frames.into_iter().filter(|it| it.1 >= MIN_PROBABILITY) {
                        for way in &ways {
                            let gain = if is_bare { 0.0 } else { share };
                            let ruled = add(&mut found, frame, way, gain, book.orthography);
                            ruled.probabilities[side] += share * way.share;
                            ruled.is_bare |= frame == CAPITAL_STEM && is_bare && way.reused == 0.0;
                            ruled.generic_stem =
                                is_generic.then_some(stem.len()).or(ruled.generic_stem);
                        }
                    }
                };
            if is_bare {
                revise(0.0, 0, smallvec![(CAPITAL_STEM, 1.0)], false);
            }
            if let Some(forms) = generic {
                let shares = FORM_SHARES[forms.len().min(FORM_SHARES.len()) - 1];
                let frames =
                    forms.iter().zip(shares).map(|(form, share)| (&**form, GENERIC * share));
                (0..=side)
                    .for_each(|side| revise(1.0 - GENERIC, side, frames.clone().collect(), true));
            }
            let in_context = self.frames.affixes.get(&pair_key(key, context(name, kind)));
            let in_context =
                in_context.filter(|own| affix.is_some_and(|all| own.pairs < all.pairs));
            for affix in affix.into_iter().chain(in_context) {
                let total = affix.pairs as f32 + SMOOTHING;
                let frames =
                    self.frames.of(affix).map(|(frame, pairs)| (frame, pairs as f32 / total));
                revise(SMOOTHING / total, side, frames.collect(), false);
            }
        }
        found.retain(|ruled| ruled.probabilities.iter().any(|&p| p >= MIN_PROBABILITY));
        found
    }
}

/// A stem's readings, after its spelling from known phrases if it has one.
fn ways_to_write(
    readings: NameReadings,
    reuse: Option<(String, f32)>,
) -> SmallVec<[StemSpelling; 4]> {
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
    if gain > ruled.best_gain || ruled.text.is_empty() {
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

/// Known names, to be used again inside longer names: 九龍 in 九龍公園 is still Kowloon.
#[derive(Default)]
struct Phrases(Votes);

impl Phrases {
    /// Learns a pair as a whole, and its stem in any frame that other pairs have too.
    fn add(&mut self, pair: &TrainingPair, examples: &[FrameExample], frames: &Frames) {
        let mut vote = |symbols: &[char], text: &str| {
            let is_name = symbols.len() > 1 && symbols.iter().any(|c| c.is_alphabetic());
            if is_name && !text.trim().is_empty() {
                self.0.vote(hash_of(symbols), text.trim());
            }
        };
        vote(&pair.name, &pair.written.text);
        for FrameExample { cut, affix, .. } in examples.iter().skip(1) {
            let learnt = frames.affixes.get(affix).into_iter().flat_map(|affix| frames.of(affix));
            let stem = learnt.filter(|frame| frame.1 >= MIN_PAIRS).find_map(|(frame, _)| {
                let (before, after) = sides(frame);
                let is_apart = !before.ends_with(is_in_word) && !after.starts_with(is_in_word);
                let stem = pair.written.text.strip_prefix(before)?.strip_suffix(after)?;
                (is_apart && before.len() + after.len() > 0).then_some(stem)
            });
            vote(cut.stem(&pair.name), stem.unwrap_or(""));
        }
    }

    /// The reading of `stem` with its longest known phrases put in, and the share of it that they
    /// cover. `None` if it has none.
    fn reuse(&self, stem: &[char], class: KindClass, book: &RuleBook) -> Option<(String, f32)> {
        // The park that a street or a town is named after is a part of its proper name.
        let generics =
            (!matches!(class, KindClass::Settlement | KindClass::Street)).then_some(&book.generics);
        let (mut text, mut covered, mut unread, mut at) = (String::new(), 0, 0, 0);
        let read = |text: &mut String, run: &[char]| {
            if !run.is_empty() {
                text.push_str(&book.transcriber.readings(run).first()?.text);
            }
            Some(())
        };
        while at < stem.len() {
            let Some((len, phrase)) = self.longest(stem, at, generics) else {
                at += 1;
                continue;
            };
            read(&mut text, &stem[unread..at])?;
            let is_joined = is_syllabic(stem[at]) && !phrase.contains(' ');
            let joint = if is_joined && !is_english_word(phrase) { WORD_JOINT } else { ' ' };
            let follows_word = at > 0 && is_in_word(stem[at - 1]);
            text.extend((follows_word && !text.ends_with([WORD_JOINT, ' '])).then_some(joint));
            text.push_str(phrase);
            (covered, at, unread) = (covered + len, at + len, at + len);
            text.extend(stem.get(at).is_some_and(|&next| is_in_word(next)).then_some(joint));
        }
        (covered > 0).then(|| read(&mut text, &stem[unread..]))??;
        Some((text, covered as f32 / stem.len() as f32))
    }

    /// The length of the longest phrase at `start`, and its translation.
    fn longest<'a>(
        &'a self,
        stem: &[char],
        start: usize,
        generics: Option<&'a Generics>,
    ) -> Option<(usize, &'a str)> {
        let ends = (start + 1..=stem.len()).rev().filter(|_| is_edge(stem, start));
        ends.filter(|&end| is_edge(stem, end)).find_map(|end| {
            let key = hash_of(&stem[start..end]);
            let is_agreed = |it: &&Leader| it.votes as f32 >= MIN_AGREEMENT * it.turnout as f32;
            let known = self.0.leader(key).filter(is_agreed).map(|it| &it.text);
            Some((end - start, known.or_else(|| generics?.words.get(&key))?.as_str()))
        })
    }
}
