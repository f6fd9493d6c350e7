//! Compiled terms, on their way from the gate to the table.

use super::{features::Parent, local_terms::Candidate, pins::PinCandidate, profile::ProfileCode};
use crate::locate::adaptive::layout::Entry;

/// Some compiled terms. Their spots and rows follow in the same order.
#[derive(Default)]
pub(super) struct CompiledTerms {
    pub terms: Vec<Compiled>,
    pub spots: Vec<(u16, ProfileCode)>,
    pub rows: Vec<u8>,
    pub local_terms: Vec<Candidate>,
    pub pins: Vec<PinCandidate>,
    /// For the next kind of term.
    pub parents: Vec<Parent>,
}

#[derive(Clone, Copy)]
pub(super) struct Compiled {
    pub key: u64,
    pub entry: Entry,
    /// Its number of spots, or 0 if it has a row.
    pub spots: u8,
    pub worth_per_byte: f32,
}

impl CompiledTerms {
    /// Each term that is worth `least` or more, with its spots or its row.
    pub fn kept(
        &self,
        row_len: usize,
        least: f32,
    ) -> impl Iterator<Item = (&Compiled, &[(u16, ProfileCode)], &[u8])> + Clone {
        let (mut spots, mut rows) = (&self.spots[..], &self.rows[..]);
        let all = self.terms.iter().map(move |term| {
            let (own_spots, own_row);
            (own_spots, spots) = spots.split_at(term.spots.into());
            (own_row, rows) = rows.split_at(if term.spots == 0 { row_len } else { 0 });
            (term, own_spots, own_row)
        });
        all.filter(move |(term, ..)| term.worth_per_byte >= least)
    }

    /// Frees the terms that are worth under `least`.
    pub fn prune(&mut self, row_len: usize, least: f32) {
        let (mut terms, mut spots, mut rows) = (Vec::new(), Vec::new(), Vec::new());
        for (&term, own_spots, row) in self.kept(row_len, least) {
            terms.push(term);
            spots.extend_from_slice(own_spots);
            rows.extend_from_slice(row);
        }
        (self.terms, self.spots, self.rows) = (terms.to_vec(), spots.to_vec(), rows.to_vec());
    }

    /// A quick lower bound on what its terms take in the table.
    pub fn least_bytes(&self) -> usize {
        6 * self.terms.len() + 4 * self.spots.len() + self.rows.len()
    }
}
