//! Which of a text's places is it about?
//!
//! A softmax chooses among the text's names and "none of these". The name's probability is then shared
//! among its likeliest places, so that a post's other words can still choose between namesakes.

use std::ops::Range;

use smallvec::SmallVec;

use super::{Findings, PlaceFinder, Referent};
use crate::{
    LatLon, PlaceKind,
    learn::{Features, features, flag, logit, softmax},
    names::{
        Case,
        table::{NameForm, Side},
    },
};

/// The most places that a text is taken to be about. They must fit the sixteen lanes of a mixture.
pub(crate) const MAX_CANDIDATES: usize = 12;
/// A namesake that is less likely than this, beside the best, is no candidate.
const LEAST_SHARE: f32 = 0.08;

/// A name is no subject if it lies outside the state, country or far city after its comma, and that is
/// this likely to be a place.
const MAX_CONTRADICTED: f32 = 0.2;

pub(crate) type PlaceCandidates = SmallVec<[PlaceCandidate; MAX_CANDIDATES]>;

/// A place that a text may be about.
#[derive(Clone, Debug)]
pub(crate) struct PlaceCandidate {
    pub referent: Referent,
    /// For a crossing, the second street.
    pub crossed: Option<u32>,
    /// The same for every spelling of the name.
    pub name_key: u64,
    /// The bytes of its first mention.
    pub span: Range<usize>,
    /// The log odds that the text is about it, against its being about no place.
    pub score: f32,
    pub probability: f32,
    /// Whether the text says where it is, as in "Paris, Texas".
    pub is_qualified: bool,
}

features! {
    /// What is seen of a name, once it is resolved.
    SubjectFeatures {
        bias,
        /// The log odds of its surest mention: that it is a place or points to one, and that it is the
        /// resolved place.
        recognised,
        ln_recognised,
        confidence,
        /// The log odds of its best referent.
        resolved,
        ln_resolved,
        repeated,
        first,
        later,
        /// The text opens with it, and how many words come before it.
        opens,
        position,
        /// How many words the text has.
        length,
        /// The share of the text's words that the name has.
        coverage,
        size,
        renown,
        country,
        state,
        county,
        feature,
        continent,
        /// The kinds of a user's places, and a crossing of two streets.
        quarter,
        street,
        site,
        business,
        crossing,
        /// It is in the region of a model that is not the whole world's.
        inside,
        shortened,
        adjective,
        code,
        hashtag,
        /// In an English text, it is a foreign name or has an ending.
        foreign_in_english,
        /// It mostly names a person or a thing, and how common it is as a word.
        name_of_other,
        common_word,
        lower_case,
        /// How surely the text names a place that holds it, one that it holds, and others in its country.
        held,
        holds,
        same_country,
        /// "Paris, Texas", for Paris and then for Texas.
        qualified,
        qualifies,
    }
}

/// Fills `candidates`, which is empty.
#[inline(never)]
pub(super) fn subjects(
    finder: &PlaceFinder<'_>,
    found: &Findings,
    candidates: &mut PlaceCandidates,
) {
    for (at, name) in found.names.iter().enumerate() {
        let Some(features) = subject_features(found, at) else { continue };
        let best = &found.referents[name.best];
        let (score, own) = (
            features.dot(&finder.weights.subject),
            &found.matches[found.mentions[name.mention].found],
        );
        for referent in &found.referents[name.referents.clone()] {
            let share = referent.probability / best.probability;
            let is_best = referent.entry == best.entry;
            if !is_best && (share < LEAST_SHARE || referent.agrees_with(best)) {
                continue;
            }
            let candidate = PlaceCandidate {
                referent: *referent,
                crossed: own.crossed,
                name_key: own.name.key(),
                span: own.span.clone(),
                score: if is_best {
                    score
                } else {
                    score + (referent.probability / name.agreement).ln()
                },
                probability: 0.0,
                is_qualified: is_best && features.qualified > 0.0,
            };
            if candidates.len() < MAX_CANDIDATES {
                candidates.push(candidate);
            } else if let Some(weakest) =
                candidates.iter_mut().min_by(|a, b| a.score.total_cmp(&b.score))
                && weakest.score < candidate.score
            {
                *weakest = candidate;
            }
        }
    }
    candidates.iter_mut().for_each(|candidate| candidate.probability = candidate.score);
    softmax(candidates, |candidate| &mut candidate.probability, 0.0);
}

/// `None` if the name lies outside the state or country that follows it, which is never overruled.
pub(crate) fn subject_features(found: &Findings, at: usize) -> Option<SubjectFeatures> {
    use PlaceKind::*;
    let name = &found.names[at];
    let (seen, best) = (&name.features, &found.referents[name.best]);
    let own = &found.matches[found.mentions[name.mention].found];
    let kind = best.record.kind;
    let (first, is_foreign) =
        (&found.tokens[own.tokens.start], best.entry.form() == NameForm::Translation);
    let local = flag(best.record.is_local);
    (seen.contradicted < MAX_CONTRADICTED).then(|| SubjectFeatures {
        bias: 1.0,
        recognised: logit(name.weight),
        ln_recognised: name.weight.ln(),
        confidence: logit(name.confidence),
        ln_resolved: name.agreement.max(1e-3).ln(),
        resolved: logit(name.agreement).min(4.0) - 4.0,
        repeated: (name.count.min(8.0) - 1.0).sqrt(),
        first: flag(at == 0),
        later: (at.min(16) as f32).sqrt(),
        opens: flag(own.tokens.start == 0),
        position: (1.0 + own.tokens.start as f32).ln(),
        length: (found.tokens.len().min(64) as f32).ln(),
        coverage: (own.tokens.len() as f32 / found.tokens.len() as f32).sqrt(),
        size: seen.size,
        renown: seen.renown,
        country: seen.country,
        state: seen.state,
        county: seen.county,
        feature: flag(matches!(kind, Nature | InformalRegion)),
        continent: flag(kind == Continent),
        quarter: local * flag(matches!(kind, District | Neighbourhood)),
        street: local * flag(kind == Street && own.crossed.is_none()),
        site: local * flag(matches!(kind, Station | Stop | Landmark | Park)),
        business: flag(kind == Business),
        crossing: flag(own.crossed.is_some()),
        inside: seen.inside,
        shortened: seen.shortened,
        adjective: flag(best.entry.form() == NameForm::Adjective),
        code: seen.code,
        hashtag: flag(first.in_hashtag),
        foreign_in_english: flag(
            found.is_english && !first.in_hashtag && (is_foreign || own.affix.len() > 0),
        ),
        name_of_other: flag(own.usage.is_name_of_other()),
        common_word: f32::from(own.usage.lower) / 4.0,
        lower_case: flag(first.case == Case::Lower),
        held: seen.held,
        holds: seen.holds,
        same_country: seen.same_country.min(2.0),
        qualified: seen.held_after_comma.max(seen.held_after_space),
        qualifies: seen.holds_before_comma.max(seen.holds_before_space),
    })
}

impl PlaceCandidate {
    pub fn position(&self) -> LatLon {
        self.referent.record.position()
    }

    pub fn side(&self) -> Side {
        self.referent.record.side
    }

    /// The likeliest of `candidates` in the region, and the probability that it is right. Other names do not count
    /// against it, since "from London to Tokyo" names both, but its own namesakes do.
    pub fn best(candidates: &[Self]) -> Option<(usize, f32)> {
        let (at, best) = candidates
            .iter()
            .enumerate()
            .filter(|it| it.1.side() == Side::Inside)
            .rev()
            .max_by(|a, b| a.1.score.total_cmp(&b.1.score))?;
        let namesakes = candidates.iter().filter(|other| other.span == best.span);
        let none = best.probability * (-best.score).exp();
        Some((
            at,
            best.probability / (none + namesakes.map(|other| other.probability).sum::<f32>()),
        ))
    }
}
