//! Composing by rule: the generic word translated, known names used again, and the rest read aloud.
//!
//! Each affix of a name, from the shortest, revises the probability of every spelling:
//! p' = (pairs with the affix whose frame gives it + `DOUBT` · p) / (pairs with the affix + `DOUBT`).
//! So 路 speaks for "… Road", and 中路 overrules it if the map knows better.

mod frames;
mod generics;
mod phrases;

use smallvec::SmallVec;

use self::{
    frames::{CAPITAL_STEM, Frames, sides},
    phrases::Phrases,
};
pub use self::{
    frames::{Cut, Sighting, sightings},
    generics::Generics,
};
use super::{
    letters::{Written, hash_of, is_syllabic, key_of},
    manner::Manner,
    reading::Reader,
};

/// A shorter affix's verdict is worth this many pairs.
const DOUBT: f32 = 2.0;
/// A built-in generic word's share of what was believed before it, and how its forms divide that.
const GENERIC: f32 = 0.9;
const FORM_SHARES: [&[f32]; 2] = [&[1.0], &[0.65, 0.35]];
/// A stem's share for the spelling that uses known phrases, where there is one.
const REUSED: f32 = 0.7;
/// A spelling with less is not listed.
const MIN_PROBABILITY: f32 = 0.004;

pub struct Rules {
    frames: Frames,
    phrases: Phrases,
}

/// A spelling that the rules give.
pub struct Ruled {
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
struct Stem {
    reading: String,
    /// Among the stem's ways.
    share: f32,
    probability: f32,
    reused: f32,
}

impl Rules {
    pub fn new<'a>(
        pairs: impl Iterator<Item = (&'a [char], &'a Written, &'a [Sighting])> + Clone,
        generics: &Generics,
    ) -> Self {
        let frames = Frames::new(&mut pairs.clone().flat_map(|pair| pair.2));
        let mut phrases = Phrases::default();
        pairs.for_each(|(name, written, seen)| phrases.add(name, written, seen, &frames, generics));
        Self { frames, phrases }
    }

    pub fn spell(
        &self,
        name: &[char],
        reader: Reader,
        generics: &Generics,
        manner: Manner,
    ) -> Vec<Ruled> {
        let edges = reader.readings(name).first().map_or(u64::MAX, |best| best.edges);
        let mut found: Vec<Ruled> = Vec::new();
        // 火车站 is a railway station, and not the station of Huoche.
        let is_generic_word = generics.words.contains_key(&hash_of(name));
        let cuts = Cut::all(name, edges, generics);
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
            let mut revise = |kept: f32,
                              side: usize,
                              frames: &mut dyn Iterator<Item = (&str, f32)>,
                              is_generic: bool| {
                for ruled in &mut found {
                    ruled.probabilities[side] *= kept;
                    ruled.best_gain *= if side == 0 { kept } else { 1.0 };
                }
                for (frame, share) in frames.filter(|frame| frame.1 >= MIN_PROBABILITY) {
                    for way in &*stems.get_or_insert_with(|| self.stems(stem, reader, generics)) {
                        let ruled = add(&mut found, frame, way, share, manner);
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
                let total = affix.pairs as f32 + DOUBT;
                let mut frames =
                    self.frames.of(affix).map(|(frame, pairs)| (frame, pairs as f32 / total));
                revise(DOUBT / total, side, &mut frames, false);
            }
        }
        found.retain(|ruled| ruled.probabilities.iter().any(|&p| p >= MIN_PROBABILITY));
        found
    }

    fn stems(&self, stem: &[char], reader: Reader, generics: &Generics) -> SmallVec<[Stem; 4]> {
        let (readings, reuse) = (reader.readings(stem), self.phrases.reuse(stem, reader, generics));
        let total: f32 = readings.iter().map(|reading| reading.probability).sum();
        let best = readings.first().map_or(1.0, |best| best.probability);
        let rest = if reuse.is_some() { 1.0 - REUSED } else { 1.0 };
        let reused = reuse.map(|(reading, reused)| Stem {
            reading,
            share: REUSED,
            probability: best.powf(1.0 - reused),
            reused,
        });
        let read = readings.into_iter().map(|reading| Stem {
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
    found: &'a mut Vec<Ruled>,
    frame: &str,
    stem: &Stem,
    gain: f32,
    manner: Manner,
) -> &'a mut Ruled {
    let (before, after) = sides(frame);
    let text = [before, &manner.write(&stem.reading, frame.contains(CAPITAL_STEM)), after].concat();
    let key = key_of(&text);
    let at = found.iter().position(|same| same.key == key).unwrap_or_else(|| {
        let (text, probabilities) = (String::new(), [0.0; 2]);
        found.push(Ruled {
            key,
            text,
            probabilities,
            reading: 0.0,
            reused: 0.0,
            generic_stem: None,
            best_gain: 0.0,
        });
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
