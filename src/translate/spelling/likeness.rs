//! How far a name and a candidate account for each other, by sound and by meaning.
//!
//! In 十分車站 and "Shifen Station", sound accounts for one half of each and meaning for the other.

use super::{
    characters::{JAPANESE_COLUMN, LANGUAGES},
    generic_words::WordRole,
    profile::{HanSyllable, Sense, TagProfile},
    sound::{FILLING_VOWEL, Mask, Subsequence, VOWELS, span},
};
use crate::names::Script;

/// Unrelated words reach this similarity by chance, and it takes the second to be sure.
const CHANCE: f32 = 0.5;
const SURE: f32 = 0.85;

/// This far above chance, a name is taken to be spelt out, generic words and all.
const CLOSE: f32 = 0.6;
/// What a rank or filler that is not accounted for weighs, beside other sounds.
const OPTIONAL_WEIGHT: f32 = 0.2;

/// The shares run from 0 to 1.
#[derive(Clone, Copy, Default)]
pub struct Likeness {
    /// The share of the name that the candidate accounts for.
    pub of_name: f32,
    /// The share of the candidate that the name accounts for.
    pub of_candidate: f32,
    /// How far above chance the two sound alike as wholes.
    pub sound: f32,
    /// The share of the candidate that renders the name's meaning and not its sound.
    pub translated: f32,
    /// The share of the candidate that is English words, or else renders the name's sound.
    pub english_or_sounded: f32,
    /// The name says what kind of place it is, and the candidate does not say so.
    pub drops_head: bool,
    /// The candidate says what kind of place it is, and the name does not say so.
    pub adds_head: bool,
    /// Both say that it is the same kind of place.
    pub shares_head: bool,
}

/// How alike two tags sound as wholes, from 0 to 1.
pub fn sound_alike(name: &TagProfile, candidate: &TagProfile) -> f32 {
    let (own, other) =
        if is_read_aloud(name, candidate) { (name, candidate) } else { (candidate, name) };
    SoundMatcher::all(own, other).map(|it| it.similarity(own.all, other.all)).fold(0.0, f32::max)
}

/// Only one of two tags can be tried in all its readings, and it should be the one that has several.
fn is_read_aloud(name: &TagProfile, candidate: &TagProfile) -> bool {
    let leeway = |tag: &TagProfile| (!tag.syllables.is_empty(), tag.script.is_syllabary());
    leeway(name) >= leeway(candidate)
}

fn above_chance(similarity: f32) -> f32 {
    ((similarity - CHANCE) / (SURE - CHANCE)).clamp(0.0, 1.0)
}

/// What is accounted for in one tag.
#[derive(Clone, Copy)]
struct Coverage<'a> {
    profile: &'a TagProfile,
    by_meaning: Mask,
    by_sound: Mask,
}

impl Coverage<'_> {
    fn exact(self) -> Mask {
        self.by_meaning | self.by_sound
    }

    /// What is left to account for. A rank or a filler need not be.
    fn rest(self) -> Mask {
        let is_optional =
            |it: &&(WordRole, Mask)| matches!(it.0, WordRole::Rank | WordRole::Filler);
        let optional = self.profile.generics.iter().filter(is_optional);
        self.profile.all & !optional.fold(self.exact(), |done, (_, mask)| done | mask)
    }

    fn share(self, credit_for_rest: f32) -> f32 {
        let (exact, rest) = (self.exact().count_ones() as f32, self.rest().count_ones() as f32);
        let optional = self.profile.all.count_ones() as f32 - exact - rest;
        (exact + credit_for_rest * rest) / (exact + rest + OPTIONAL_WEIGHT * optional).max(1.0)
    }

    /// Whether `cover` has most of some head, and whether it lacks most of one.
    fn heads(self, cover: Mask) -> (bool, bool) {
        let heads = || self.profile.generics.iter().filter(|(role, _)| *role == WordRole::Head);
        let is_covered =
            |&(_, mask): &(WordRole, Mask)| 2 * (mask & cover).count_ones() > mask.count_ones();
        (heads().any(is_covered), !heads().all(is_covered))
    }
}

impl Likeness {
    pub fn new(name: &TagProfile, candidate: &TagProfile) -> Self {
        let is_forward = is_read_aloud(name, candidate);
        let (own, other) = if is_forward { (name, candidate) } else { (candidate, name) };
        let (own_meaning, other_meaning) = shared_meanings(own, other);

        let mut sound: f32 = 0.0;
        let mut best: Option<(f32, f32, [Coverage<'_>; 2])> = None;
        for reading in SoundMatcher::all(own, other) {
            let (own_sound, other_sound) = reading.shared_runs();
            let covers = [
                Coverage { profile: own, by_meaning: own_meaning, by_sound: own_sound },
                Coverage { profile: other, by_meaning: other_meaning, by_sound: other_sound },
            ];
            let whole = above_chance(reading.similarity(own.all, other.all));
            let (own_rest, other_rest) = (covers[0].rest(), covers[1].rest());
            let credit =
                match (own_rest == own.all && other_rest == other.all, own_rest.min(other_rest)) {
                    (true, _) => whole,
                    (_, 0) => 0.0,
                    _ => above_chance(reading.similarity(own_rest, other_rest)),
                };
            let merit = covers[0].share(credit) + covers[1].share(credit);
            sound = sound.max(whole);
            best = best.filter(|best| best.0 >= merit).or(Some((merit, credit, covers)));
        }
        let Some((_, credit, [own, other])) = best else { return Self::default() };
        let (name, candidate) = if is_forward { (own, other) } else { (other, own) };
        let is_close = sound.max(credit) > CLOSE;
        let profile = candidate.profile;
        let sounded = candidate.by_sound | if is_close { candidate.rest() } else { 0 };
        Self {
            of_name: name.share(credit).max(sound),
            of_candidate: candidate.share(credit).max(sound),
            sound,
            translated: profile.share(candidate.by_meaning & !candidate.by_sound),
            english_or_sounded: profile.share(profile.english | sounded),
            drops_head: name.heads(name.exact()).1 && !is_close,
            adds_head: candidate.heads(candidate.exact()).1 && !is_close,
            shares_head: name.heads(name.by_meaning).0,
        }
    }

    /// One figure for how well each accounts for the other.
    pub fn mutual(&self) -> f32 {
        self.of_name * self.of_candidate
    }
}

/// The sounds of each tag that carry a meaning which the other has too.
fn shared_meanings(own: &TagProfile, other: &TagProfile) -> (Mask, Mask) {
    let (mut own_mask, mut other_mask) = (0, 0);
    // The filter has a bit for each sense modulo its 64 bits, and rules most out at once.
    let may_share = |sense: &&Sense| other.sense_filter >> (sense.number % 64) & 1 == 1;
    for sense in own.senses.iter().filter(may_share) {
        for same in other.senses.iter().filter(|same| same.number == sense.number) {
            own_mask |= sense.mask;
            other_mask |= same.mask;
        }
    }
    (own_mask, other_mask)
}

/// A shorter run of sounds matches by chance, unless it starts a word or is made of whole syllables.
const MIN_RUN: usize = 4;
/// Added to the lengths of two things compared, so that a likeness of three sounds counts for less.
const SMOOTHING: f32 = 1.5;
/// The share of a similarity that consonants alone decide. It is under a half, since they count in
/// the rest too, but most of it where one script does not write its vowels.
const BY_CONSONANTS: f32 = 0.4;
const BY_CONSONANTS_WITHOUT_VOWELS: f32 = 0.75;

/// Finds the parts of one tag that sound like parts of another, in any order. The first is read in
/// one of its languages, and the second as it is usually romanised.
#[derive(Clone, Copy)]
struct SoundMatcher<'a> {
    own: &'a TagProfile,
    other: &'a TagProfile,
    /// The language that its Han characters are read in.
    language: usize,
}

impl<'a> SoundMatcher<'a> {
    fn all(own: &'a TagProfile, other: &'a TagProfile) -> impl Iterator<Item = Self> {
        let languages = match (own.syllables.is_empty(), own.script == Script::KANA) {
            (true, _) => 0..1,
            (false, true) => JAPANESE_COLUMN..JAPANESE_COLUMN + 1,
            (false, false) => 0..LANGUAGES,
        };
        languages.map(move |language| Self { own, other, language })
    }

    /// The sounds of each tag that lie in runs which the two share exactly.
    fn shared_runs(self) -> (Mask, Mask) {
        let (mut own, mut other, mut at) = (0, 0, 0);
        let is_syllabic = !self.own.syllables.is_empty();
        while at < if is_syllabic { self.own.syllables.len() } else { self.own.sounds.len() } {
            let free = self.other.all & !other;
            let run =
                if is_syllabic { self.syllable_run(at, free) } else { self.letter_run(at, free) };
            at += run.map_or(1, |(units, own_run, other_run)| {
                (own, other) = (own | own_run, other | other_run);
                units
            });
        }
        (own, other)
    }

    /// The longest run from sound `at`: its length, and its place in each tag.
    fn letter_run(self, at: usize, free: Mask) -> Option<(usize, Mask, Mask)> {
        let (mut ends, mut len) = (free, 0);
        for sound in self.own.sounds[at..].chunks(1) {
            match self.other.places.after(sound, ends, free) {
                0 => break,
                next => (ends, len) = (next, len + 1),
            }
        }
        let start = (ends.trailing_zeros() as usize).checked_sub(len).filter(|_| len > 0)?;
        let starts_words = self.own.word_starts >> at & self.other.word_starts >> start & 1 == 1;
        let is_whole = len == self.own.sounds.len() && len > 1;
        (len >= MIN_RUN || (starts_words && (len == MIN_RUN - 1 || is_whole)))
            .then(|| (len, span(at, len), span(start, len)))
    }

    /// The same from syllable `at`, over every reading of each character.
    fn syllable_run(self, at: usize, free: Mask) -> Option<(usize, Mask, Mask)> {
        let (other, syllables) = (self.other, &self.own.syllables[at..]);
        let mut starts = 0;
        self.for_each_reading(&syllables[0], |sounds| {
            starts |= other.places.after(sounds, free, free).unbounded_shr(sounds.len() as u32);
        });
        let mut best: Option<(usize, Mask, Mask)> = None;
        while starts != 0 {
            let start = starts.trailing_zeros() as usize;
            starts &= starts - 1;
            let (mut ends, mut own): (Mask, Mask) = (1 << start, 0);
            for (count, syllable) in (1..).zip(syllables) {
                // A syllable starts after the last, or on its last sound if the two share that.
                let from = if count == 1 { ends } else { ends | ends >> 1 };
                let mut next = if syllable.mask == 0 { ends } else { 0 };
                self.for_each_reading(syllable, |sounds| {
                    next |= other.places.after(sounds, from, free)
                });
                let Some(end) = next.checked_ilog2().map(|end| end as usize) else { break };
                (ends, own) = (next, own | syllable.mask);
                let len = end - start;
                let edges = other.word_starts | !free;
                let sides = (edges >> start & 1) as usize + (edges >> end & 1) as usize;
                // Each end at a word's edge, and a second syllable, are worth one sound more. So
                // "shan" needs an edge, and "ma" must be a whole word.
                let is_telling =
                    len + sides + count.min(2) > MIN_RUN + 1 || (sides == 2 && len > 1);
                let size =
                    |(units, _, run): (usize, Mask, Mask)| (units, run.count_ones() as usize);
                if is_telling && Some((count, len)) > best.map(size) {
                    best = Some((count, own, span(start, len)));
                }
            }
        }
        best
    }

    #[inline]
    fn for_each_reading(self, syllable: &HanSyllable, mut visit: impl FnMut(&[u8])) {
        if let Some(character) = syllable.character {
            character.readings[self.language].iter().for_each(|sounds| visit(sounds));
        } else if let Some(last) = syllable.mask.checked_ilog2() {
            visit(&self.own.sounds[syllable.mask.trailing_zeros() as usize..=last as usize]);
        }
    }

    /// How alike a part of each tag sounds, from 0 to 1, allowing for sounds dropped and added.
    /// Consonants count most, since borrowing changes vowels first.
    fn similarity(self, own: Mask, other: Mask) -> f32 {
        let places = &self.other.places;
        let fills_vowels = self.own.script.is_syllabary() && self.own.syllables.is_empty();
        let hear = |[all, consonants]: &mut [Subsequence; 2], sound: u8| {
            if fills_vowels && sound == FILLING_VOWEL {
                all.hear_if_matched(sound, places);
            } else {
                all.hear(sound, places);
            }
            if sound >= VOWELS {
                consonants.hear(sound, places);
            }
        };
        let mut state = [other, other & places.consonants()].map(Subsequence::within);
        if self.own.syllables.is_empty() {
            let sounds = self.own.sounds.iter().enumerate().filter(|(at, _)| own >> at & 1 == 1);
            sounds.for_each(|(_, &sound)| hear(&mut state, sound));
        }
        for syllable in self.own.syllables.iter().filter(|it| it.mask & own == it.mask) {
            let mut best: Option<[Subsequence; 2]> = None;
            self.for_each_reading(syllable, |sounds| {
                let mut next = state;
                sounds.iter().for_each(|&sound| hear(&mut next, sound));
                best = best.filter(|best| best[0].merit() >= next[0].merit()).or(Some(next));
            });
            // A character with no reading in this language is heard, but matches nothing.
            state = best.unwrap_or_else(|| state.map(|s| s.miss(syllable.mask.count_ones())));
        }
        let omits_vowels = self.own.script.omits_vowels() || self.other.script.omits_vowels();
        let by_consonants = if omits_vowels { BY_CONSONANTS_WITHOUT_VOWELS } else { BY_CONSONANTS };
        // Choosing among a character's many Japanese readings finds some likeness in anything.
        let smoothing = if self.language == JAPANESE_COLUMN { 2.0 * SMOOTHING } else { SMOOTHING };
        // About half of all sounds are consonants, so their smoothing is halved too.
        (1.0 - by_consonants) * state[0].similarity(smoothing)
            + by_consonants * state[1].similarity(smoothing / 2.0)
    }
}
