//! What the sources say of a name, weighed together.

use super::answer::{Answer, AnswerStatus, Candidate, Source};
use crate::names::{Key, Script};

pub(super) const RUNNERS_UP: usize = 3;
/// A source that is this sure wins over all that come after it, however sure they are.
pub(super) const DECISIVE: f64 = 0.85;
/// Scales the confidence in one person's "Street" where the name says "Road", or the reverse.
const OTHER_STREET: f64 = 0.6;

/// What the sources have for a name.
#[derive(Default)]
pub(super) struct Finding {
    /// Best first.
    pub candidates: Vec<Candidate>,
    /// Whether any source has the name at all.
    pub is_known: bool,
    /// Whether the name is in the target language already.
    pub is_same: bool,
    /// Whether the atlas takes it for a small town, whose name there may be in an older romanisation.
    pub is_small_town: bool,
}

impl Finding {
    pub fn into_answer(self, min_confidence: f64) -> Answer {
        let mut ranked = self.candidates.into_iter();
        let best = ranked.next();
        let status = match best.as_ref().map(|best| best.confidence) {
            _ if self.is_same => AnswerStatus::SameName,
            None if self.is_known => AnswerStatus::NoCandidate,
            None => AnswerStatus::UnknownName,
            Some(Some(confidence)) if confidence < min_confidence => AnswerStatus::TooUncertain,
            Some(_) => AnswerStatus::Ok,
        };
        Answer { status, best, runners_up: ranked.take(RUNNERS_UP).collect() }
    }

    pub fn confidence(&self) -> f64 {
        self.candidates.iter().filter_map(|found| found.confidence).fold(0.0, f64::max)
    }

    /// Adds a later source's candidates. One that is there already is wrong only if both sources
    /// are, so the probabilities of an error multiply. Any other's confidence is scaled by `room`, the
    /// probability that the earlier ones are all wrong.
    pub fn add(&mut self, later: impl IntoIterator<Item = Candidate>, room: f64) {
        let earlier: Vec<Option<Key>> =
            self.candidates.iter().map(|found| Key::of(&found.text)).collect();
        for mut candidate in later {
            let key = (!earlier.is_empty()).then(|| Key::of(&candidate.text)).flatten();
            let Some(at) = earlier.iter().position(|&other| key.is_some() && other == key) else {
                if let Some(own) = candidate.confidence {
                    candidate.set_confidence(own * room);
                }
                self.candidates.push(candidate);
                continue;
            };
            let same = &mut self.candidates[at];
            if let (Some(one), Some(other)) = (same.confidence, candidate.confidence) {
                // The composer has learnt from the gazetteer and the atlas, and so is no second witness to them.
                same.set_confidence(match (same.source, candidate.source) {
                    (Source::Gazetteer, Source::Composed) => one,
                    (Source::Atlas, Source::Composed) => one.max(other),
                    _ => 1.0 - (1.0 - one) * (1.0 - other),
                });
            }
            // A name in Han characters keeps the forms that people there typed, and a tag that lost
            // its spaces gets them back from the same name composed.
            let is_local_form =
                candidate.source == Source::Photos && Script::of(&candidate.text) == Script::HAN;
            let has_spaces = candidate.text.contains(' ') && !same.text.contains([' ', '-']);
            if (same.source == Source::Atlas && is_local_form)
                || (same.source == Source::Photos && has_spaces)
            {
                same.text = candidate.text;
            }
            if candidate.evidence.photos > 0 {
                same.evidence = candidate.evidence;
            }
        }
    }
}

/// Lowers the confidence in a candidate that the best composed spelling speaks against.
pub(super) fn weigh_against(earlier: &mut Candidate, composed: &Candidate) {
    let (own, other) = (earlier.score, composed.score);
    let ends =
        [&earlier.text, &composed.text].map(|text| text.rsplit(' ').next().unwrap_or_default());
    match (earlier.source, ends) {
        // The two spell one town in two ways, and at most one is the map's.
        (Source::Atlas, _)
            if own < DECISIVE && Key::of(&earlier.text) != Key::of(&composed.text) =>
        {
            earlier.set_confidence(own * (1.0 - other) / (1.0 - own * other));
        }
        (Source::Photos, ["Street", "Road"] | ["Road", "Street"])
            if earlier.evidence.owners == 1 =>
        {
            earlier.set_confidence(own * OTHER_STREET);
        }
        _ => {}
    }
}
