//! The terms that a model keeps as text, to label maps with.

use super::{Method, locator::Locator};

const TERMS_PER_CELL: usize = 5;
/// A landmark's expected error is under this share of the default limit. On real posts, names of places
/// lie well under it, and words that are common in a cell by chance lie above.
const VAGUE_SHARE: f64 = 0.75;

pub(super) fn local_terms(locator: &Locator) -> Vec<Vec<String>> {
    let mut cells = terms_of_cells(locator);
    for (cell, mut terms) in terms_of_regions(locator) {
        let own = std::mem::take(&mut cells[cell]).into_iter().filter(|term| !terms.contains(term));
        terms.append(&mut own.collect());
        terms.truncate(TERMS_PER_CELL);
        cells[cell] = terms;
    }
    cells
}

pub(super) fn landmarks(locator: &Locator) -> Vec<Option<String>> {
    let is_word = |term: &String| term.contains(char::is_alphabetic);
    // The bigram method cannot locate a single word.
    let can_locate = locator.info.settings.method == Method::Adaptive;
    let limits_km = (locator.info.regions.iter())
        .flat_map(|region| region.cells.clone().map(|_| VAGUE_SHARE * region.max_error_km));
    let landmark = |(terms, limit_km): (Vec<String>, f64)| {
        terms.into_iter().filter(is_word).find(|term| {
            let guess = || locator.locate(term, f64::INFINITY.into());
            !can_locate || guess().is_ok_and(|guess| guess.expected_error_km <= limit_km)
        })
    };
    let mut cells: Vec<_> =
        terms_of_cells(locator).into_iter().zip(limits_km).map(landmark).collect();
    cells.resize(locator.cells().all.len(), None);
    for (cell, terms) in terms_of_regions(locator) {
        cells[cell] = terms.into_iter().find(is_word).or(cells[cell].take());
    }
    cells
}

fn terms_of_cells(locator: &Locator) -> Vec<Vec<String>> {
    let scorers = locator.regions.iter().map(|region| &region.scorer);
    let mut cells: Vec<_> = scorers
        .flat_map(|scorer| lines(scorer.local_terms(locator.file.bytes()), scorer.cells().len()))
        .collect();
    cells.resize(locator.cells().all.len(), Vec::new());
    cells
}

/// Each region's busiest cell, with the terms of the whole region.
fn terms_of_regions(locator: &Locator) -> Vec<(usize, Vec<String>)> {
    let Some(classifier) = &locator.classifier else { return Vec::new() };
    let priors = locator.priors().cells.iter();
    let busiest = priors.zip(&locator.info.regions).map(|(prior, info)| {
        info.cells.start
            + (0..prior.len()).max_by(|&a, &b| prior[a].total_cmp(&prior[b])).unwrap_or(0)
    });
    busiest
        .zip(lines(classifier.table.local_terms.of(locator.file.bytes()), locator.regions.len()))
        .collect()
}

/// The terms on each of `count` lines, whatever a damaged model has.
fn lines(text: &[u8], count: usize) -> Vec<Vec<String>> {
    let text = String::from_utf8_lossy(text);
    let terms =
        |line: &str| line.split_terminator('\t').take(TERMS_PER_CELL).map(str::to_owned).collect();
    text.lines().chain(std::iter::repeat("")).take(count).map(terms).collect()
}
