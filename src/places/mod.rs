//! Finds every place in a text. docs/places.md describes the method.
//!
//! 1. `matching` finds each run of words that is a name in a model's table.
//! 2. `recogniser` gives the probability that the run is a place there, and not a person or a word.
//! 3. `resolver` chooses among the places that have the name.
//! 4. `subject` says which of the text's places it is about, for `locate`.

pub(crate) mod affixes;
mod crossing;
mod dead_ends;
mod language;
pub(crate) mod matching;
pub mod recogniser;
mod referent;
pub(crate) mod resolver;
pub(crate) mod subject;
pub(crate) mod usage;
mod weights;

pub use self::weights::PlaceWeights;
pub(crate) use self::{
    dead_ends::DeadEnds,
    matching::NameMatch,
    referent::{Referent, radius_km},
    resolver::{Mention, MentionGroup},
    subject::{MAX_CANDIDATES, PlaceCandidate, PlaceCandidates},
};
use crate::{
    Bounds,
    names::{Token, table::PlaceTable},
    reuse::{Reused, buffers},
    text::Words,
};

/// A text is resolved only if some mention is this likely to be a place, or to point to one.
const PLAUSIBLE: f32 = 0.12;

/// What is needed to find a model's places in texts.
#[derive(Clone, Copy)]
pub(crate) struct PlaceFinder<'a> {
    pub table: PlaceTable<&'a [u8]>,
    pub weights: &'a PlaceWeights<'a>,
    /// It must have been filled with these weights and this table.
    pub dead_ends: Option<&'a DeadEnds>,
    /// Where the caller says that texts are from.
    pub within: Option<Bounds>,
    /// Whether texts are from a part of the world, so that its places are the likelier.
    pub is_regional: bool,
}

/// The results of each step for one text.
#[derive(Default)]
pub(crate) struct Findings {
    pub tokens: Vec<Token>,
    /// Whether they show that the text is in English. It is set only if there are matches.
    pub is_english: bool,
    /// In order of their first tokens.
    pub matches: Vec<NameMatch>,
    /// The matches that may be places. None overlaps another, and they are in order.
    pub mentions: Vec<Mention>,
    /// The mentions' distinct names, in order of first mention.
    pub names: Vec<MentionGroup>,
    /// The places that each name may mean.
    pub referents: Vec<Referent>,
    /// For putting mentions in other orders.
    order: Vec<(u64, u64)>,
    /// For the scores of one name's referents.
    scores: Vec<(f32, resolver::ReferentFeatures)>,
}

buffers!(Findings, tokens);

impl PlaceFinder<'_> {
    /// Replaces `candidates` with the places that `text` is likeliest to be about.
    #[inline]
    pub fn candidates(&self, text: &str, words: &Words, candidates: &mut PlaceCandidates) {
        let mut found = Reused::<Findings>::default();
        self.find(text, words, &mut found);
        candidates.clear();
        if !found.names.is_empty() {
            subject::subjects(self, &found, candidates);
        }
    }

    /// Replaces `found` with the findings for `text`, whose words are `words`.
    #[inline]
    pub fn find(&self, text: &str, words: &Words, found: &mut Findings) {
        matching::find_matches(self, text, words, found);
        found.mentions.clear();
        found.names.clear();
        found.referents.clear();
        if !found.matches.is_empty() {
            recogniser::recognise(self, found);
        }
        // Unlikely names can only turn out to be places beside a likelier one.
        if found.mentions.iter().any(|mention| mention.place + mention.pointer >= PLAUSIBLE) {
            resolver::resolve(self, found);
        } else {
            found.mentions.clear();
        }
    }
}
