//! Why a post got the answer that it did.

use serde::Serialize;

use super::{
    Estimate, Limits, NamedPlace, Unplaced,
    classifier::RegionClassifier,
    locator::Locator,
    name_evidence::NameEvidence,
    terms::{PostTerms, TermKind, TermScores},
};
use crate::{Cells, LatLon, names::table::Side, places::PlaceCandidate, sort::SortCompact};

/// A post's answer, and the terms and places behind it.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Explanation {
    /// What [`GridModel::locate`](crate::GridModel::locate) gives.
    pub answer: Result<Estimate, Unplaced>,
    /// The terms that counted, from the strongest support for the answer down. A word comes before a
    /// prefix that ties with it.
    pub terms: Vec<TermEvidence>,
    /// The places that its words may name, the likeliest first.
    pub places: Vec<PlaceEvidence>,
}

/// What one place did for an answer.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct PlaceEvidence {
    /// The place, and where the text names it.
    pub place: NamedPlace,
    /// Whether it lies outside the model's region.
    pub is_outside: bool,
    /// The probability that the text is about it.
    pub about: f64,
    /// Its share of the posterior. The words have what no place has.
    pub share: f64,
}

/// What one term did for an answer.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct TermEvidence {
    /// The term, as folded from the post.
    pub text: String,
    /// What kind of term it is.
    pub kind: TermKind,
    /// How many times likelier the term makes the answer's cell. Below 1, it speaks for elsewhere.
    pub lift: f64,
    /// The centre of the cell that the term favours most.
    pub peak: LatLon,
}

impl Explanation {
    pub(super) fn new(locator: &Locator, text: &str) -> Self {
        let (mut names, mut terms) = (NameEvidence::default(), Vec::new());
        let own = locator.read(text);
        let answer = locator.decide(&own, true, &mut names).and_then(|decision| {
            if let Some(region) = decision.region {
                terms = evidence(locator, &own, region, decision.estimate.location);
            }
            decision.within(Limits::default())
        });
        let place = |(index, candidate): (usize, &PlaceCandidate)| PlaceEvidence {
            place: NamedPlace::of_candidate(candidate, candidate.probability),
            is_outside: candidate.side() == Side::Outside,
            about: candidate.probability.into(),
            share: names
                .components
                .iter()
                .find(|component| component.candidate == index)
                .map_or(0.0, |component| component.share.into()),
        };
        let mut places: Vec<_> = names.candidates.iter().enumerate().map(place).collect();
        places.sort_compact_by(|a, b| b.about.total_cmp(&a.about));
        level_ties(&mut terms);
        let is_prefix = |term: &TermEvidence| term.kind == TermKind::Prefix;
        terms.sort_compact_by(|a, b| {
            b.lift.total_cmp(&a.lift).then(is_prefix(a).cmp(&is_prefix(b)))
        });
        Self { answer, terms, places }
    }
}

/// A word and its prefix tie if their lifts differ by less than the step in which weights are stored.
/// They then share their evidence equally.
fn level_ties(terms: &mut [TermEvidence]) {
    const STEP: f64 = 0.1;
    for prefix in 0..terms.len() {
        let TermEvidence { ref text, kind, lift, .. } = terms[prefix];
        let ties = |word: &TermEvidence| {
            (kind, word.kind) == (TermKind::Prefix, TermKind::Word)
                && word.text.starts_with(text)
                && (word.lift / lift).ln().abs() <= STEP * lift.ln().abs()
        };
        if let Some(word) = terms.iter().position(ties) {
            let mean = (terms[word].lift * lift).sqrt();
            (terms[word].lift, terms[prefix].lift) = (mean, mean);
        }
    }
}

/// What each term does for an answer at `position`, in the region `chosen`.
fn evidence(
    locator: &Locator,
    terms: &PostTerms<'_>,
    chosen: usize,
    position: LatLon,
) -> Vec<TermEvidence> {
    let (file, scorer) = (locator.file.bytes(), &locator.regions[chosen].scorer);
    let (prior, shares) = (&locator.priors().cells[chosen], &locator.priors().regions);
    let home = nearest(scorer.cells(), prior, position);
    let mut evidence = weigh(scorer.term_scores(file, terms), scorer.cells(), prior, home);
    if let Some(RegionClassifier { table, .. }) = &locator.classifier {
        merge(
            &mut evidence,
            weigh(table.term_scores(file, terms), &table.geometry.cells, shares, chosen),
        );
    }
    evidence
}

/// The cell nearest to `position`, among those that posts can be from.
fn nearest(cells: &Cells, prior: &[f64], position: LatLon) -> usize {
    let possible = cells.iter().filter(|cell| prior[cell.index()] > 0.0);
    let distances = possible.map(|cell| (cell.centre().distance_km(position), cell.index()));
    distances.min_by(|a, b| a.0.total_cmp(&b.0)).map_or(0, |nearest| nearest.1)
}

/// What each term does for the cell `home`.
fn weigh(
    term_scores: Vec<TermScores>,
    cells: &Cells,
    prior: &[f64],
    home: usize,
) -> Vec<TermEvidence> {
    let possible = || (0..cells.len()).filter(|&index| prior[index] > 0.0);
    let terms = term_scores.into_iter().filter_map(|TermScores { text, kind, scores }| {
        let peak = possible().max_by(|&a, &b| scores[a].total_cmp(&scores[b]))?;
        let relative = |index: usize| (scores[index] - scores[peak]).exp();
        let mean: f64 = possible().map(|index| prior[index] * relative(index)).sum();
        Some(TermEvidence {
            text,
            kind,
            lift: relative(home) / mean,
            peak: cells.get(peak)?.centre(),
        })
    });
    terms.collect()
}

/// A term lifts a cell by what it does for the region, times what it does for the cell there.
fn merge(in_region: &mut Vec<TermEvidence>, for_region: Vec<TermEvidence>) {
    for term in for_region {
        match in_region.iter_mut().find(|own| (&own.text, own.kind) == (&term.text, term.kind)) {
            Some(own) if term.lift < 1.0 => {
                *own = TermEvidence { lift: own.lift * term.lift, ..term }
            }
            Some(own) => own.lift *= term.lift,
            None => in_region.push(term),
        }
    }
}
