//! Finds the parts of one tag that sound like parts of another, in any order.

use std::sync::LazyLock;

use super::{
    Profile,
    characters::{JAPANESE_COLUMN, LANGUAGES},
    profile::Syllable,
    sound::{FILLING_VOWEL, Mask, Sounds, Subsequence, VOWELS, sounds_of, span},
};
use crate::names::Script;

/// A shorter run of sounds matches by chance, unless it starts a word or is made of whole syllables.
const MIN_RUN: usize = 4;
/// Added to the lengths of two things compared, so that a likeness of three sounds counts for less.
const DOUBT: f32 = 1.5;
/// The share of a similarity that consonants alone decide. It is under a half, since they count in
/// the rest too, but most of it where one script does not write its vowels.
const BY_CONSONANTS: f32 = 0.4;
const BY_CONSONANTS_WITHOUT_VOWELS: f32 = 0.75;

/// One way to read a tag aloud, compared with a second tag as it is usually romanised.
#[derive(Clone, Copy)]
pub struct Reading<'a> {
    own: &'a Profile,
    other: &'a Profile,
    /// The language that its Han characters are read in.
    language: usize,
}

impl<'a> Reading<'a> {
    pub fn all(own: &'a Profile, other: &'a Profile) -> impl Iterator<Item = Self> {
        let languages = match (own.syllables.is_empty(), own.script == Script::KANA) {
            (true, _) => 0..1,
            (false, true) => JAPANESE_COLUMN..JAPANESE_COLUMN + 1,
            // Korean is the next column, and reads Japan's names in its own way.
            (false, false) if own.is_from_japan => JAPANESE_COLUMN..LANGUAGES,
            (false, false) => 0..LANGUAGES,
        };
        languages.map(move |language| Self { own, other, language })
    }

    /// The sounds of each tag that lie in runs which the two share exactly.
    pub fn shared_runs(self) -> (Mask, Mask) {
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
                let from = if count == 1 { ends } else { self.joints(ends, free) };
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
                if is_telling
                    && best.is_none_or(|(units, _, run)| {
                        (count, len) > (units, run.count_ones() as usize)
                    })
                {
                    best = Some((count, own, span(start, len)));
                }
            }
        }
        best
    }

    /// Where the next syllable may start: after the last, on its last sound if the two share that,
    /// or after the "no" or "ga" that Japanese names leave unwritten.
    fn joints(self, ends: Mask, free: Mask) -> Mask {
        static PARTICLES: LazyLock<[Sounds; 2]> = LazyLock::new(|| ["no", "ga"].map(sounds_of));
        let particles = PARTICLES.iter().filter(|_| self.language == JAPANESE_COLUMN);
        particles
            .fold(ends | ends >> 1, |all, sounds| all | self.other.places.after(sounds, ends, free))
    }

    #[inline]
    fn for_each_reading(self, syllable: &Syllable, mut visit: impl FnMut(&[u8])) {
        match syllable.character {
            Some(character) => {
                character.readings[self.language].iter().for_each(|sounds| visit(sounds))
            }
            None if syllable.mask == 0 => {}
            None => visit(
                &self.own.sounds
                    [syllable.mask.trailing_zeros() as usize..=syllable.mask.ilog2() as usize],
            ),
        }
    }

    /// How alike a part of each tag sounds, from 0 to 1, allowing for sounds dropped and added.
    /// Consonants count most, since borrowing changes vowels first.
    pub fn similarity(self, own: Mask, other: Mask) -> f32 {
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
        for syllable in
            self.own.syllables.iter().filter(|syllable| syllable.mask & own == syllable.mask)
        {
            let mut best: Option<[Subsequence; 2]> = None;
            self.for_each_reading(syllable, |sounds| {
                let mut next = state;
                sounds.iter().for_each(|&sound| hear(&mut next, sound));
                best = best.filter(|best| best[0].merit() >= next[0].merit()).or(Some(next));
            });
            // A character with no reading in this language is heard, but matches nothing.
            state = best.unwrap_or_else(|| state.map(|s| s.miss(syllable.mask.count_ones())));
        }
        let by_consonants = if self.own.script.omits_vowels() || self.other.script.omits_vowels() {
            BY_CONSONANTS_WITHOUT_VOWELS
        } else {
            BY_CONSONANTS
        };
        // Choosing among a character's many Japanese readings finds some likeness in anything.
        let doubt = if self.language == JAPANESE_COLUMN { 2.0 * DOUBT } else { DOUBT };
        // About half of all sounds are consonants, so their doubt is halved too.
        (1.0 - by_consonants) * state[0].similarity(doubt)
            + by_consonants * state[1].similarity(doubt / 2.0)
    }
}
