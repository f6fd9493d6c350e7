//! Holds the compiled terms, chooses those that fit the size limit, and lays them out as tables.

use super::{
    features::Constituent, kernels::Kernels, local_terms::LabelCandidate, offsets::OffsetCandidate,
    profile::ProfileCode,
};
use crate::{
    Error, Result,
    format::PerfectHashBuild,
    locate::adaptive::layout::{Peak, RINGS, TermEntry, TermRow, TermTables, byte_of_cell},
};

/// Some compiled terms. Their peaks and rows follow in the same order.
#[derive(Default)]
pub(super) struct CompiledTerms {
    pub terms: Vec<CompiledTerm>,
    pub peaks: Vec<(u16, ProfileCode)>,
    pub rows: Vec<u8>,
    pub local_terms: Vec<LabelCandidate>,
    pub offsets: Vec<OffsetCandidate>,
    /// For the next kind of term.
    pub constituents: Vec<Constituent>,
}

#[derive(Clone, Copy)]
pub(super) struct CompiledTerm {
    pub key: u64,
    pub entry: TermEntry,
    /// Its number of peaks, or 0 if it has a row.
    pub peaks: u8,
    pub gain_per_byte: f32,
}

impl CompiledTerms {
    /// Each term whose gain per byte is `least` or more, with its peaks or its row.
    pub fn kept(
        &self,
        row_len: usize,
        least: f32,
    ) -> impl Iterator<Item = (&CompiledTerm, &[(u16, ProfileCode)], &[u8])> + Clone {
        let (mut peaks, mut rows) = (&self.peaks[..], &self.rows[..]);
        let all = self.terms.iter().map(move |term| {
            let (own_peaks, own_row);
            (own_peaks, peaks) = peaks.split_at(term.peaks.into());
            (own_row, rows) = rows.split_at(if term.peaks == 0 { row_len } else { 0 });
            (term, own_peaks, own_row)
        });
        all.filter(move |(term, ..)| term.gain_per_byte >= least)
    }

    /// Frees the terms whose gain per byte is under `least`.
    pub fn prune(&mut self, row_len: usize, least: f32) {
        let (mut terms, mut peaks, mut rows) = (Vec::new(), Vec::new(), Vec::new());
        for (&term, own_peaks, row) in self.kept(row_len, least) {
            terms.push(term);
            peaks.extend_from_slice(own_peaks);
            rows.extend_from_slice(row);
        }
        (self.terms, self.peaks, self.rows) = (terms.to_vec(), peaks.to_vec(), rows.to_vec());
    }

    /// A quick lower bound on what its terms take in the table.
    pub fn least_bytes(&self) -> usize {
        6 * self.terms.len() + 4 * self.peaks.len() + self.rows.len()
    }
}

/// The bytes of the tables that [`assemble`] would make.
pub(super) fn size(batches: &[CompiledTerms], kernels: &Kernels, least: f32) -> usize {
    let row_len = kernels.row_len();
    let (mut terms, mut bytes, mut used) =
        (0, kernels.cells * row_len, vec![false; Peak::MAX_PROFILES]);
    for (_, peaks, row) in batches.iter().flat_map(|batch| batch.kept(row_len, least)) {
        terms += 1;
        bytes += row.len() + if peaks.len() > 1 { 4 * peaks.len() } else { 0 };
        peaks.iter().for_each(|(_, code)| used[usize::from(code.0)] = true);
    }
    let (pilots, slots) = PerfectHashBuild::sizes(terms);
    bytes + 2 * pilots + 8 * slots + RINGS * used.iter().filter(|&&used| used).count()
}

/// The least gain per byte at which the tables fit in `budget` bytes.
pub(super) fn least_gain(batches: &[CompiledTerms], kernels: &Kernels, budget: usize) -> f32 {
    if size(batches, kernels, 0.0) <= budget {
        return 0.0;
    }
    // Positive floats order as their bits do. The low bits hardly change the size.
    let (mut too_low, mut enough) = (0, f32::INFINITY.to_bits());
    while enough - too_low > 1 << 15 {
        let middle = too_low.midpoint(enough);
        if size(batches, kernels, f32::from_bits(middle)) <= budget {
            enough = middle;
        } else {
            too_low = middle;
        }
    }
    f32::from_bits(enough)
}

/// The tables, and the number of terms in them.
pub(super) fn assemble(
    batches: &[CompiledTerms],
    kernels: &Kernels,
    least: f32,
) -> Result<(TermTables<Vec<u8>>, usize)> {
    let row_len = kernels.row_len();
    let kept = batches.iter().flat_map(|batch| batch.kept(row_len, least));
    let keys: Vec<u64> = kept.clone().map(|(term, ..)| term.key).collect();
    let hash = PerfectHashBuild::new(keys.iter().copied())?;
    let mut tables = TermTables {
        entries: vec![0; 8 * hash.slots],
        rings: vec![0; kernels.cells * row_len],
        ..TermTables::default()
    };
    for (stored, rings) in tables.rings.chunks_mut(row_len).zip(kernels.rings.chunks(kernels.cells))
    {
        rings.iter().enumerate().for_each(|(cell, &ring)| stored[byte_of_cell(cell)] = ring);
    }

    let mut profile_of = vec![None; Peak::MAX_PROFILES];
    for (term, peaks, row) in kept {
        let mut peak = |index: usize| {
            let (cell, code) = peaks[index];
            let profile = *profile_of[usize::from(code.0)].get_or_insert_with(|| {
                tables.profiles.extend(code.profile(kernels));
                tables.profiles.len() / RINGS - 1
            });
            Peak::new(cell.into(), profile, peaks.len() - index - 1)
        };
        let place = match peaks.len() {
            0 => TermRow::Dense(tables.rows.len() / row_len),
            1 => TermRow::Peak(peak(0)),
            len => {
                let first = tables.peaks.len() / 4;
                tables.peaks.extend((0..len).flat_map(|index| peak(index).0.to_le_bytes()));
                TermRow::Peaks(first)
            }
        };
        tables.rows.extend_from_slice(row);
        let entry = term.entry.with_row(place);
        tables.entries[8 * hash.view().slot(term.key)..][..8]
            .copy_from_slice(&entry.0.to_le_bytes());
    }
    Error::check_limit("peaks", tables.peaks.len() / 4, TermEntry::MAX_INDEX)?;
    tables.pilots = hash.pilots;
    Ok((tables, keys.len()))
}
