//! The terms and places that a model keeps as text, to label maps with.

use super::{GridModel, Method};
#[cfg(feature = "svg")]
use crate::names::table::Record;

const TERMS_PER_CELL: usize = 5;
/// On real posts, names of places lie well under this share of the default limit, and
/// words that are common in a cell by chance lie above it.
const VAGUE_SHARE: f64 = 0.75;

impl GridModel {
    /// For each cell, up to five terms that mark it out, best first. Three or more authors used each
    /// word or pair of words. Pairs that overlap are joined, as in `south street seaport`. Among
    /// several regions, the terms that mark one out come first in its busiest cell.
    pub fn local_terms(&self) -> Vec<Vec<String>> {
        let mut cells = self.terms_of_cells();
        for (cell, mut terms) in self.terms_of_regions() {
            let own =
                std::mem::take(&mut cells[cell]).into_iter().filter(|term| !terms.contains(term));
            terms.append(&mut own.collect());
            terms.truncate(TERMS_PER_CELL);
            cells[cell] = terms;
        }
        cells
    }

    /// For each cell, its most local term that says enough of place to find one's way by.
    pub fn landmarks(&self) -> Vec<Option<String>> {
        let is_word = |term: &String| term.contains(char::is_alphabetic);
        // The bigram method cannot judge a word alone.
        let can_judge = self.info().settings.method == Method::Adaptive;
        let limits_km = (self.info().regions.iter())
            .flat_map(|region| region.cells.clone().map(|_| VAGUE_SHARE * region.max_error_km));
        let landmark = |(terms, limit_km): (Vec<String>, f64)| {
            terms.into_iter().filter(is_word).find(|term| {
                let guess = || self.locate_within(term, f64::INFINITY);
                !can_judge || guess().is_ok_and(|guess| guess.expected_error_km <= limit_km)
            })
        };
        let mut cells: Vec<_> =
            self.terms_of_cells().into_iter().zip(limits_km).map(landmark).collect();
        cells.resize(self.cells().len(), None);
        for (cell, terms) in self.terms_of_regions() {
            cells[cell] = terms.into_iter().find(is_word).or(cells[cell].take());
        }
        cells
    }

    /// Up to `most` of the places that `suits` takes, with their names, the best known first.
    #[cfg(feature = "svg")]
    pub(crate) fn famous_places(
        &self,
        suits: &dyn Fn(&Record) -> bool,
        most: usize,
    ) -> Vec<(&str, Record)> {
        let Some(places) = &self.0.places else { return Vec::new() };
        let table = places.view();
        let mut found: Vec<_> = (0..).zip(table.records()).filter(|it| suits(&it.1)).collect();
        found.sort_by(|a, b| b.1.prominence().total_cmp(&a.1.prominence()));
        found.into_iter().take(most).map(|(number, record)| (table.name(number), record)).collect()
    }

    fn terms_of_cells(&self) -> Vec<Vec<String>> {
        let scorers = self.0.regions.iter().map(|region| &region.scorer);
        let mut cells: Vec<_> = scorers
            .flat_map(|scorer| lines(scorer.local_terms(self.as_bytes()), scorer.cells().len()))
            .collect();
        cells.resize(self.cells().len(), Vec::new());
        cells
    }

    /// Each region's busiest cell, with the terms of the whole region.
    fn terms_of_regions(&self) -> Vec<(usize, Vec<String>)> {
        let Some(root) = &self.0.root else { return Vec::new() };
        let priors = self.0.priors().cells.iter();
        let busiest = priors.zip(&self.info().regions).map(|(prior, info)| {
            info.cells.start
                + (0..prior.len()).max_by(|&a, &b| prior[a].total_cmp(&prior[b])).unwrap_or(0)
        });
        busiest
            .zip(lines(root.table.local_terms.of(self.as_bytes()), self.0.regions.len()))
            .collect()
    }
}

/// The terms on each of `count` lines, whatever a damaged model has.
fn lines(text: &[u8], count: usize) -> Vec<Vec<String>> {
    let text = String::from_utf8_lossy(text);
    let terms =
        |line: &str| line.split_terminator('\t').take(TERMS_PER_CELL).map(str::to_owned).collect();
    text.lines().chain(std::iter::repeat("")).take(count).map(terms).collect()
}
