//! A corpus cut into cells: what the rest of training reads.

use std::{ops::Range, sync::Arc};

use super::{
    cells::CellPartition,
    features::TermShape,
    kernels::Kernels,
    postings::Occurrence,
    tally::{PostFacts, TermCounter},
};
use crate::{
    geo::EARTH_RADIUS_KM,
    lanes::Block,
    locate::{
        median::{Median, Points},
        settings::Settings,
        train::CleanCorpus,
    },
};

/// Added to each cell, so that a new author may be where only one author has been.
const EMPTY_CELL_MASS: f32 = 0.5;

pub(super) struct CellCorpus<'a> {
    pub posts: &'a CleanCorpus,
    settings: &'a Settings,
    /// Whether the table answers with positions, and not only with its likeliest cell.
    pub locates: bool,
    pub facts: Vec<PostFacts>,
    /// For each word of the vocabulary.
    pub shapes: Vec<TermShape>,
    pub kernels: Kernels,
    pub centres: Vec<Points>,
    /// The prior, in weighted posts.
    pub masses: Vec<Block>,
    /// The best answer for a post of which nothing is known.
    pub constant: Median,
}

impl<'a> CellCorpus<'a> {
    pub fn new(
        posts: &'a CleanCorpus,
        settings: &'a Settings,
        locates: bool,
        partition: &CellPartition,
    ) -> Self {
        let cells = &partition.cells;
        let kernels = Kernels::new(cells, locates);
        let centres: Vec<_> = cells.iter().map(|cell| (cell.centre, cell.spread_km)).collect();
        let centres = Points::pack(&centres, kernels.blocks());
        let masses = Block::pack(
            cells.iter().map(|cell| cell.mass as f32 + EMPTY_CELL_MASS),
            kernels.blocks(),
            0.0,
        );
        let total = masses.iter().flat_map(|block| block.0).sum();
        let constant = Median::of(&[(&centres, &masses)], total);
        let vocabulary = posts.vocabulary();
        Self {
            posts,
            settings,
            locates,
            facts: PostFacts::of_all(posts, partition),
            shapes: (0..vocabulary.len())
                .map(|word| TermShape::of_word(vocabulary.text(word)))
                .collect(),
            kernels,
            centres,
            masses,
            constant,
        }
    }

    /// The error expected of [`Self::constant`], in Earth radii.
    #[inline(always)]
    pub fn typical_error(&self) -> f32 {
        (self.constant.expected_error_km / EARTH_RADIUS_KM) as f32
    }

    pub fn counter(&self) -> TermCounter<'_> {
        TermCounter::new(&self.facts, &self.kernels)
    }

    #[inline(always)]
    pub fn keeps(&self, shape: TermShape, authors: f32) -> bool {
        self.settings.keeps(shape.has_mention, self.posts.people((authors + 0.5) as usize))
    }

    /// Whether all of `uses` are one author's.
    #[inline]
    pub fn has_one_author(&self, uses: &[Occurrence]) -> bool {
        let author =
            |using: Option<&Occurrence>| using.map(|using| self.facts[using.post()].author);
        uses.len() < 2 || author(uses.first()) == author(uses.last())
    }

    /// What one author's `posts` add to [`Self::masses`].
    pub fn own_prior(&self, posts: Range<usize>) -> Arc<[(u16, f32)]> {
        let weight = self.posts.weight(posts.start) as f32;
        let mut cells: Vec<u16> = self.facts[posts].iter().map(|post| post.cell).collect();
        cells.sort_unstable();
        cells.chunk_by(|a, b| a == b).map(|run| (run[0], run.len() as f32 * weight)).collect()
    }
}
