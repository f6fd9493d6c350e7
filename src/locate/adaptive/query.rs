//! A loaded table, and the questions that it answers.

use std::ops::Range;

use fearless_simd::{Level, Simd, dispatch};

use super::{
    layout::{MAX_CELLS, PAGE, Payload, Pin, RINGS, TERMS_PER_POST, Tables},
    lookup::{Found, entry_in_slot, keys, places},
    pins::{Frame, MIN_PROBABILITY, first_match, likeliest},
    score::{BLOCKS_PER_PAGE, add_rows, weights},
};
use crate::{
    Cells, FormatError, Site, Surface, TermKind,
    format::{Span, Table, require},
    lanes::{Block, LANES, exponentiate},
    locate::{
        estimate::Guess,
        explanation::Contribution,
        median::{Median, Places},
        model::Scorer,
    },
    text::{Rules, join, prefix, split},
};

/// Far below any real cell's score, so that the cells which pad a page get no probability.
const NO_CELL: f32 = -1e9;

pub(crate) struct Adaptive {
    tables: Tables<Span>,
    local_terms: Span,
    pins: Span,
    /// For each cell: its coordinates, and where its pins are.
    frames: Vec<(Frame, Range<usize>)>,
    cells: Cells,
    places: Vec<Places>,
    log_prior: Vec<Block>,
    power: f32,
    rules: Rules,
}

impl Adaptive {
    pub fn new(file: &[u8], payload: &Payload<'_>, rules: Rules) -> Result<Self, FormatError> {
        let Payload { cells, power, local_terms, pins, tables } = payload;
        require((1..=MAX_CELLS).contains(&cells.len()), "its number of cells is out of range")?;
        let valid = cells
            .iter()
            .all(|cell| (0.0..=2e4).contains(&cell.spread_km) && cell.log_prior.abs() <= 1e3);
        require(valid && (0.0..=1e3).contains(power), "a cell or setting is out of range")?;
        let row_len = cells.len().next_multiple_of(PAGE);
        let rings = tables.rings.0;
        require(rings.len() == cells.len() * row_len, "its ring table has the wrong size")?;
        require(
            usize::from(rings.iter().fold(0, |all, ring| all | ring)) < RINGS,
            "a ring is out of range",
        )?;

        let places: Vec<_> =
            cells.iter().map(|cell| (cell.centre.to_vector(), cell.spread_km.into())).collect();
        let sites =
            cells.iter().map(|cell| Site { centre: cell.centre, extent_km: cell.extent_km.into() });
        let mut end = 0;
        let frames = places.iter().zip(cells).map(|(&(centre, spread_km), cell)| {
            let start = end;
            end += Pin::BYTES * usize::from(cell.pins);
            (Frame::new(centre, spread_km), start..end)
        });
        let frames = frames.collect();
        require(pins.0.len() == end, "its pin table has the wrong size")?;
        Ok(Self {
            pins: Span::new(file, *pins),
            frames,
            tables: tables.map(|&table| Span::new(file, table)),
            local_terms: Span::new(file, Table(local_terms.as_bytes())),
            cells: Cells::voronoi(sites.collect())
                .map_err(|error| FormatError::Damaged(error.to_string()))?,
            places: Places::pack(&places, row_len / LANES),
            log_prior: Block::pack(
                cells.iter().map(|cell| cell.log_prior),
                row_len / LANES,
                NO_CELL,
            ),
            power: *power,
            rules,
        })
    }

    /// Fills `scores` with the cells' probabilities times the number returned, if any term is known.
    #[inline(always)]
    fn weigh_cells<S: Simd>(
        &self,
        simd: S,
        file: &[u8],
        text: &str,
        found: &mut Found,
        scores: &mut [Block],
    ) -> Option<f32> {
        let tables = self.tables.map(|span| span.of(file));
        found.search(simd, &tables, self.rules, text);
        if found.live == 0 {
            return None;
        }
        for (score, prior) in scores.iter_mut().zip(&self.log_prior) {
            score.store(prior.load(simd));
        }
        add_rows(simd, &tables, found, &weights(simd, found, self.power), scores);
        Some(exponentiate(simd, scores))
    }

    /// One copy of the fast path serves every kind of query.
    #[inline(never)]
    fn answer(
        &self,
        file: &[u8],
        text: &str,
        found: &mut Found,
        scores: &mut [Block],
    ) -> Option<Guess> {
        dispatch!(Level::new(), simd => {
            let total = self.weigh_cells(simd, file, text, found, scores)?;
            let median = Median::of(simd, &self.places, scores, total);
            let mut point = median.vector();
            if total * MIN_PROBABILITY <= 1.0
                && let Some((frame, pins)) = self.frames.get(likeliest(simd, scores))
                && let Some(pin) = first_match(simd, &self.pins.of(file)[pins.clone()], found)
            {
                point = frame.shift(point, pin.steps);
            }
            Some(Guess { location: point.to_lat_lon(), expected_error_km: median.expected_error_km })
        })
    }

    fn per_cell(&self, blocks: &[Block]) -> impl Iterator<Item = f64> {
        blocks.iter().flat_map(|block| block.0).take(self.cells.len()).map(f64::from)
    }
}

impl Scorer for Adaptive {
    fn guess(&self, file: &[u8], text: &str) -> Option<Guess> {
        // The usual model gets a small buffer, since clearing the largest would cost a tenth of the query.
        if self.places.len() == BLOCKS_PER_PAGE {
            self.answer(file, text, &mut Found::default(), &mut [Block::ZERO; BLOCKS_PER_PAGE])
        } else {
            self.answer(
                file,
                text,
                &mut Found::default(),
                &mut [Block::ZERO; MAX_CELLS / LANES][..self.places.len()],
            )
        }
    }

    fn posterior(&self, file: &[u8], text: &str) -> Surface {
        let mut scores = self.log_prior.clone();
        if self.answer(file, text, &mut Found::default(), &mut scores).is_none() {
            dispatch!(Level::new(), simd => exponentiate(simd, &mut scores));
        }
        let total: f64 = self.per_cell(&scores).sum();
        Surface::of_probabilities(
            self.cells.clone(),
            self.per_cell(&scores).map(|weight| weight / total),
        )
    }

    fn contributions(&self, file: &[u8], text: &str) -> Vec<Contribution> {
        let (tables, mut found, mut scores) =
            (self.tables.map(|span| span.of(file)), Found::default(), self.log_prior.clone());
        self.answer(file, text, &mut found, &mut scores);
        let mut names = vec![None; TERMS_PER_POST];
        let (mut previous_key, mut previous) = (None, String::new());
        dispatch!(Level::new(), simd => split(simd, self.rules, text, |word| {
            let (keys, word) = (keys(word, previous_key), word.text());
            for ((key, exists), kind) in keys.into_iter().zip([TermKind::Word, TermKind::Pair, TermKind::Prefix]) {
                let entry = entry_in_slot(&tables, key);
                if let Some(index) = places(found.live.into()).find(|&place| exists && entry.matches(key) && found.entry(place) == entry) {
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
        }));

        let weights = dispatch!(Level::new(), simd => weights(simd, &found, self.power));
        let named = names.into_iter().enumerate().filter_map(|(place, name)| {
            let (text, kind) = name?;
            found.live = 1 << place;
            scores.fill(Block::ZERO);
            dispatch!(Level::new(), simd => add_rows(simd, &tables, &found, &weights, &mut scores));
            Some(Contribution { text, kind, scores: self.per_cell(&scores).collect() })
        });
        named.collect()
    }

    fn cells(&self) -> &Cells {
        &self.cells
    }

    fn local_terms<'a>(&self, file: &'a [u8]) -> &'a [u8] {
        self.local_terms.of(file)
    }
}
