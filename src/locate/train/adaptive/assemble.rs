//! Chooses the terms that fit, and lays them out as tables.

use super::{compiled::CompiledTerms, kernels::Kernels};
use crate::{
    Error, Result,
    format::PerfectHashBuild,
    locate::adaptive::layout::{Entry, RINGS, Row, Spot, Tables, byte_of_cell},
};

/// The bytes of the tables that [`assemble`] would make.
pub(super) fn size(batches: &[CompiledTerms], kernels: &Kernels, least: f32) -> usize {
    let row_len = kernels.row_len();
    let (mut terms, mut bytes, mut used) =
        (0, kernels.cells * row_len, vec![false; Spot::MAX_PROFILES]);
    for (_, spots, row) in batches.iter().flat_map(|batch| batch.kept(row_len, least)) {
        terms += 1;
        bytes += row.len() + if spots.len() > 1 { 4 * spots.len() } else { 0 };
        spots.iter().for_each(|(_, code)| used[usize::from(code.0)] = true);
    }
    let (pilots, slots) = PerfectHashBuild::sizes(terms);
    bytes + 2 * pilots + 8 * slots + RINGS * used.iter().filter(|&&used| used).count()
}

/// The least worth per byte at which the tables fit in `budget` bytes.
pub(super) fn least_worth(batches: &[CompiledTerms], kernels: &Kernels, budget: usize) -> f32 {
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
) -> Result<(Tables<Vec<u8>>, usize)> {
    let row_len = kernels.row_len();
    let kept = batches.iter().flat_map(|batch| batch.kept(row_len, least));
    let keys: Vec<u64> = kept.clone().map(|(term, ..)| term.key).collect();
    let hash = PerfectHashBuild::new(keys.iter().copied())?;
    let mut tables = Tables {
        entries: vec![0; 8 * hash.slots],
        rings: vec![0; kernels.cells * row_len],
        ..Tables::default()
    };
    for (stored, rings) in tables.rings.chunks_mut(row_len).zip(kernels.rings.chunks(kernels.cells))
    {
        rings.iter().enumerate().for_each(|(cell, &ring)| stored[byte_of_cell(cell)] = ring);
    }

    let mut profile_of = vec![None; Spot::MAX_PROFILES];
    for (term, spots, row) in kept {
        let mut spot = |index: usize| {
            let (cell, code) = spots[index];
            let profile = *profile_of[usize::from(code.0)].get_or_insert_with(|| {
                tables.profiles.extend(code.profile(kernels));
                tables.profiles.len() / RINGS - 1
            });
            Spot::new(cell.into(), profile, spots.len() - index - 1)
        };
        let place = match spots.len() {
            0 => Row::Dense(tables.rows.len() / row_len),
            1 => Row::Spot(spot(0)),
            len => {
                let first = tables.spots.len() / 4;
                tables.spots.extend((0..len).flat_map(|index| spot(index).0.to_le_bytes()));
                Row::Spots(first)
            }
        };
        tables.rows.extend_from_slice(row);
        let entry = term.entry.with_row(place);
        tables.entries[8 * hash.view().slot(term.key)..][..8]
            .copy_from_slice(&entry.0.to_le_bytes());
    }
    Error::check_limit("spots", tables.spots.len() / 4, Entry::MAX_INDEX)?;
    tables.pilots = hash.pilots;
    Ok((tables, keys.len()))
}
