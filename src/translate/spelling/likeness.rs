//! How far a name and a candidate account for each other, by sound and by meaning.
//!
//! In 十分車站 and "Shifen Station", sound accounts for one half of each and meaning for the other.

use super::{
    Profile,
    glossary::Role,
    profile::End,
    sound::{Mask, span},
    tiling::Reading,
};

/// Unrelated words reach this similarity by chance, and it takes the second to be sure.
const CHANCE: f32 = 0.5;
const SURE: f32 = 0.85;

/// This far above chance, a name is taken to be spelt out, generic words and all.
const CLOSE: f32 = 0.6;
/// A part's rendering with fewer sounds than this turns up in unrelated candidates.
const MIN_RENDERING: usize = 3;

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

/// One end of a name, with what the corpus says that it translates as.
pub struct Part<'a> {
    mask: Mask,
    rendering: &'a Profile,
}

impl<'a> Part<'a> {
    pub fn new(name: &Profile, end: End, part: &Profile, rendering: &'a Profile) -> Self {
        let (len, whole) = (part.sounds.len(), name.sounds.len());
        let start = if matches!(end, End::Start) { 0 } else { whole.saturating_sub(len) };
        Self { mask: span(start, len) & name.all, rendering }
    }

    /// Where the candidate has the rendering, along with something else.
    fn find_in(&self, candidate: &Profile) -> Option<Mask> {
        let sounds = &self.rendering.sounds;
        let ends = candidate.places.after(sounds, candidate.all, candidate.all);
        let is_found = ends != 0 && (MIN_RENDERING..candidate.sounds.len()).contains(&sounds.len());
        is_found.then(|| span(ends.trailing_zeros() as usize - sounds.len(), sounds.len()))
    }
}

/// How alike two tags sound as wholes, from 0 to 1.
pub fn sound_alike(name: &Profile, candidate: &Profile) -> f32 {
    let (own, other) =
        if is_read_aloud(name, candidate) { (name, candidate) } else { (candidate, name) };
    Reading::all(own, other)
        .map(|reading| reading.similarity(own.all, other.all))
        .fold(0.0, f32::max)
}

/// Only one of two tags can be tried in all its readings, and it should be the one that has several.
fn is_read_aloud(name: &Profile, candidate: &Profile) -> bool {
    let leeway = |tag: &Profile| (!tag.syllables.is_empty(), tag.script.is_syllabary());
    leeway(name) >= leeway(candidate)
}

fn above_chance(similarity: f32) -> f32 {
    ((similarity - CHANCE) / (SURE - CHANCE)).clamp(0.0, 1.0)
}

/// What is accounted for in one tag.
#[derive(Clone, Copy)]
struct Cover<'a> {
    profile: &'a Profile,
    by_meaning: Mask,
    by_sound: Mask,
}

impl Cover<'_> {
    fn exact(self) -> Mask {
        self.by_meaning | self.by_sound
    }

    /// What is left to account for. A rank or a filler need not be.
    fn rest(self) -> Mask {
        let (profile, exact) = (self.profile, self.exact());
        let optional =
            profile.generics.iter().filter(|(role, _)| matches!(role, Role::Rank | Role::Filler));
        let done = optional.fold(exact, |done, (_, mask)| done | mask);
        let is_between =
            |&&filler: &&Mask| (filler << 1 | filler >> 1) & !filler & profile.all & !done == 0;
        profile.all
            & !profile.fillers.iter().filter(is_between).fold(done, |done, filler| done | filler)
    }

    fn share(self, credit_for_rest: f32) -> f32 {
        let (exact, rest) = (self.exact().count_ones() as f32, self.rest().count_ones() as f32);
        let optional = self.profile.all.count_ones() as f32 - exact - rest;
        (exact + credit_for_rest * rest) / (exact + rest + OPTIONAL_WEIGHT * optional).max(1.0)
    }

    /// Whether `cover` has most of some head, and whether it lacks most of one.
    fn heads(self, cover: Mask) -> (bool, bool) {
        let heads = || self.profile.generics.iter().filter(|(role, _)| *role == Role::Head);
        let is_covered =
            |&(_, mask): &(Role, Mask)| 2 * (mask & cover).count_ones() > mask.count_ones();
        (heads().any(is_covered), !heads().all(is_covered))
    }
}

impl Likeness {
    pub fn new(name: &Profile, parts: &[Part<'_>], candidate: &Profile) -> Self {
        let is_forward = is_read_aloud(name, candidate);
        let (own, other) = if is_forward { (name, candidate) } else { (candidate, name) };
        let meanings = shared_meanings(name, parts, candidate);
        let (own_meaning, other_meaning) =
            if is_forward { meanings } else { (meanings.1, meanings.0) };

        let mut sound: f32 = 0.0;
        let mut best: Option<(f32, f32, [Cover<'_>; 2])> = None;
        for reading in Reading::all(own, other) {
            let (own_sound, other_sound) = reading.shared_runs();
            let covers = [
                Cover { profile: own, by_meaning: own_meaning, by_sound: own_sound },
                Cover { profile: other, by_meaning: other_meaning, by_sound: other_sound },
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
fn shared_meanings(own: &Profile, parts: &[Part<'_>], other: &Profile) -> (Mask, Mask) {
    let (mut own_mask, mut other_mask) = (0, 0);
    // The filter has a bit for each sense modulo its 64 bits, and rules most out at once.
    for sense in
        own.senses.iter().filter(|sense| other.sense_filter >> (sense.number % 64) & 1 == 1)
    {
        for same in other.senses.iter().filter(|same| same.number == sense.number) {
            own_mask |= sense.mask;
            other_mask |= same.mask;
        }
    }
    // One word of the candidate cannot stand for two parts of the name.
    for part in parts {
        if let Some(found) = part.find_in(other).filter(|found| found & other_mask == 0) {
            own_mask |= part.mask;
            other_mask |= found;
        }
    }
    (own_mask, other_mask)
}
