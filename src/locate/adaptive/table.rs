//! A loaded table of terms, which weighs its cells for a post.

use std::ops::Range;

use fearless_simd::{Level, dispatch};
use smallvec::SmallVec;

use super::{
    geometry::{CellGeometry, Posterior},
    layout::{MAX_CELLS, PAGE, RINGS, StoredTermTable, TERMS_PER_POST, TermOffset, TermTables},
    lookup::{FoundTerms, entry_in_slot, prefetch_entries},
    offsets::first_match,
    score::{TermRows, weights},
};
use crate::{
    FormatError, TermKind,
    format::{Span, Table, require},
    lanes::{Block, LANES, exponentiate, set_bits},
    locate::{
        answer::Guess,
        terms::{PostTerms, TermScores, keys},
    },
    text::{WordShape, join, prefix},
};

/// Each method takes `file`, the bytes that the table was loaded from.
#[derive(Clone)]
pub(crate) struct TermTable {
    pub geometry: CellGeometry,
    /// A line for each cell, with tabs between its terms.
    pub local_terms: Span,
    tables: TermTables<Span>,
    /// In each stored row. Format 1 has a multiple of four.
    pages: usize,
    offsets: Span,
    /// Where each cell's offsets are.
    offset_ranges: Vec<Range<usize>>,
    power: f32,
}

/// About the size of a second-level cache.
const CACHE_BYTES: usize = 2_000_000;

type Scores = SmallVec<[Block; MAX_CELLS / LANES]>;

/// A post's posterior under one table, and the terms that gave it.
pub(crate) struct ScoredPost<'a> {
    /// The prior if no term is known.
    pub posterior: Posterior<'a>,
    table: &'a TermTable,
    found: &'a FoundTerms,
}

impl ScoredPost<'_> {
    pub fn has_evidence(&self) -> bool {
        self.found.live != 0
    }

    /// Where in `cell` one of the post's terms is used.
    pub fn offset_in(&self, file: &[u8], cell: usize) -> Option<[i8; 2]> {
        let offsets = &self.table.offsets.of(file)[self.table.offset_ranges[cell].clone()];
        Some(dispatch!(Level::new(), simd => first_match(simd, offsets, self.found))?.steps)
    }

    pub fn answer(&self, file: &[u8]) -> Guess {
        self.table.geometry.answer(self.posterior, None, &|cell| self.offset_in(file, cell))
    }
}

impl TermTable {
    pub fn new(file: &[u8], payload: &StoredTermTable<'_>) -> Result<Self, FormatError> {
        let StoredTermTable { cells, power, local_terms, offsets, tables } = payload;
        let geometry = CellGeometry::new(cells)?;
        require((0.0..=1e3).contains(power), "its damping is out of range")?;
        let rings = tables.rings.0;
        let pages = rings.len() / cells.len() / PAGE;
        require(
            rings.len() == cells.len() * pages * PAGE
                && (cells.len()..=MAX_CELLS).contains(&(pages * PAGE)),
            "its ring table has the wrong size",
        )?;
        require(
            usize::from(rings.iter().fold(0, |all, ring| all | ring)) < RINGS,
            "a ring is out of range",
        )?;
        let mut end = 0;
        let offset_ranges = cells.iter().map(|cell| {
            let start = end;
            end += TermOffset::BYTES * usize::from(cell.offsets);
            start..end
        });
        let offset_ranges = offset_ranges.collect();
        require(offsets.0.len() == end, "its table of offsets has the wrong size")?;
        Ok(Self {
            geometry,
            local_terms: Span::new(file, Table(local_terms.as_bytes())),
            tables: tables.map(|&table| Span::new(file, table)),
            pages,
            offsets: Span::new(file, *offsets),
            offset_ranges,
            power: *power,
        })
    }

    /// Starts fetching what [`Self::look_up`] will read, unless the whole file fits in a processor's cache.
    #[inline]
    pub fn prefetch(&self, file: &[u8], terms: &PostTerms<'_>) {
        if file.len() > CACHE_BYTES {
            let tables = self.tables.map(|span| span.of(file));
            terms.batches().for_each(|keys| prefetch_entries(&tables, keys));
        }
    }

    /// Finds a post's best terms ahead of [`Self::weigh`], and starts fetching their rows.
    #[inline]
    pub fn look_up(&self, file: &[u8], terms: &mut PostTerms<'_>) {
        terms.found = self.search(file, terms);
    }

    #[inline(never)]
    fn search(&self, file: &[u8], terms: &PostTerms<'_>) -> FoundTerms {
        let tables = self.tables.map(|span| span.of(file));
        let mut found = FoundTerms { table: tables.entries.as_ptr().addr(), ..Default::default() };
        dispatch!(Level::new(), simd => {
            for keys in terms.batches() {
                found.add(simd, &tables, keys);
            }
            TermRows::new(simd, &tables, self.pages, &found).prefetch();
        });
        found
    }

    /// Scores the cells for a post, and calls `work` with the result, which lies on the stack.
    #[inline(always)]
    pub fn weigh<R>(
        &self,
        file: &[u8],
        terms: &PostTerms<'_>,
        work: impl FnOnce(&ScoredPost<'_>) -> R,
    ) -> R {
        let is_found = terms.found.table == self.tables.entries.of(file).as_ptr().addr();
        let found = if is_found { &terms.found } else { &self.search(file, terms) };
        let mut weights = Scores::new();
        let total = self.weigh_cells(file, found, &mut weights);
        work(&ScoredPost { posterior: Posterior { weights: &weights, total }, table: self, found })
    }

    /// Fills `scores` with the cells' probabilities times the number returned.
    #[inline(never)]
    fn weigh_cells(&self, file: &[u8], found: &FoundTerms, scores: &mut Scores) -> f32 {
        scores.extend_from_slice(&self.geometry.log_prior);
        let scores = &mut scores[..];
        let tables = self.tables.map(|span| span.of(file));
        dispatch!(Level::new(), simd => {
            let rows = TermRows::new(simd, &tables, self.pages, found);
            rows.add_to(simd, &weights(simd, found, self.power), scores);
            exponentiate(simd, scores)
        })
    }

    pub fn term_scores(&self, file: &[u8], terms: &PostTerms<'_>) -> Vec<TermScores> {
        let (tables, mut found) = (self.tables.map(|span| span.of(file)), self.search(file, terms));
        let mut scores = Scores::from_slice(&self.geometry.log_prior);
        let mut names = vec![None; TERMS_PER_POST];
        let (mut previous_key, mut previous) = (None, String::new());
        for word in terms.words().iter().filter(|word| word.shape != WordShape::Link) {
            let (keys, word) = (keys(word, previous_key), word.as_written(terms.text));
            for ((key, exists), kind) in
                keys.into_iter().zip([TermKind::Word, TermKind::Pair, TermKind::Prefix])
            {
                let entry = entry_in_slot(&tables, key);
                if let Some(index) = set_bits(found.live.into())
                    .find(|&place| exists && entry.matches(key) && found.entry(place) == entry)
                {
                    let text = match kind {
                        TermKind::Word => word.to_owned(),
                        TermKind::Pair => join(&[&previous, word]),
                        TermKind::Prefix => prefix(word).unwrap_or(word).to_owned(),
                    };
                    names[index] = Some((text, kind));
                }
            }
            previous_key = Some(keys[0].0);
            word.clone_into(&mut previous);
        }

        let weights = dispatch!(Level::new(), simd => weights(simd, &found, self.power));
        let named = names.into_iter().enumerate().filter_map(|(place, name)| {
            let (text, kind) = name?;
            found.live = 1 << place;
            scores.fill(Block::ZERO);
            dispatch!(Level::new(), simd => TermRows::new(simd, &tables, self.pages, &found).add_to(simd, &weights, &mut scores));
            let scores = scores.iter().flat_map(|block| block.0).take(self.geometry.cells.len());
            Some(TermScores { text, kind, scores: scores.map(f64::from).collect() })
        });
        named.collect()
    }
}
