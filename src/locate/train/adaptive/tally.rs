//! Counts a term's authors in each cell. Each author weighs 1, spread over the cells where they
//! used the term, so that one bot cannot own a word.

use fearless_simd::{Level, dispatch, f32x4, f32x8, prelude::*};

use super::{
    cells::CellPartition,
    kernels::{KernelBlock, Kernels, PARTS, PerPart},
    postings::Occurrence,
};
use crate::{
    geo::Vector,
    lanes::LANES,
    locate::{adaptive::offsets::CellFrame, train::CleanCorpus},
};

/// A term in more cells is smoothed over all cells at once, and stored as a row. One in fewer is
/// worked on cell by cell, and stored as peaks.
pub(super) const MAX_PEAKS: usize = 6;

/// A byte then holds the logarithm of anything up to eight million.
const STEPS_PER_NAT: f32 = 16.0;
/// About a building. Spreads are measured in these, so that all tighter cells look alike.
const TIGHT_SPREAD_KM: f32 = 1.0 / 30.0;

/// What counting needs to know of a post, kept small because posts are visited in no order.
#[derive(Clone, Copy)]
pub(super) struct PostFacts {
    pub author: u32,
    pub cell: u16,
    /// Logarithms of its words, its author's posts and its cell's spread, and the share of its
    /// author's posts that are in its cell. Each is scaled to fill a byte.
    style: [u8; 4],
    /// Where it is in its cell.
    pub steps: [i8; 2],
}

impl PostFacts {
    pub fn of_all(
        posts: &CleanCorpus,
        CellPartition { cells, cell_of, points }: &CellPartition,
    ) -> Vec<Self> {
        let frames: Vec<_> =
            cells.iter().map(|cell| CellFrame::new(cell.centre, cell.spread_km)).collect();
        let log = |value: f32| (value.ln() * STEPS_PER_NAT) as u8;
        let log_spreads: Vec<u8> =
            cells.iter().map(|cell| log(cell.spread_km as f32 / TIGHT_SPREAD_KM + 1.0)).collect();
        let mut own_posts = vec![0; cells.len()];
        let mut facts = Vec::with_capacity(posts.len());
        for range in posts.by_author() {
            let own_cells = || cell_of[range.clone()].iter().map(|&cell| usize::from(cell));
            own_cells().for_each(|cell| own_posts[cell] += 1);
            let log_posts = log(range.len() as f32);
            facts.extend(range.clone().zip(own_cells()).map(|(post, cell)| {
                let at_home = (own_posts[cell] * u64::from(u8::MAX) / range.len() as u64) as u8;
                let style =
                    [log(posts.tokens(post).len() as f32), log_posts, log_spreads[cell], at_home];
                Self {
                    author: posts.author(post),
                    cell: cell as u16,
                    style,
                    steps: frames[cell].steps(Vector::from_f32(points[post])),
                }
            }));
            own_cells().for_each(|cell| own_posts[cell] = 0);
        }
        facts
    }
}

/// A term's statistics, in a form from which one author can be taken out again.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct TermSummary {
    /// Sums over authors: 1, their posts with the term, and then the mean for those posts of:
    /// capitalised, hashtag, and the style of [`PostFacts`].
    pub style: [f32; 8],
    /// How much nearer than chance two different authors are, summed over the ordered pairs.
    pub nearness: PerPart,
    /// The same for each author with themself.
    pub self_nearness: PerPart,
}

impl TermSummary {
    #[inline(always)]
    pub fn authors(&self) -> f32 {
        self.style[0]
    }
}

/// A term's statistics, and where its authors are.
#[derive(Clone, Debug, Default)]
pub(super) struct TermTally {
    pub summary: TermSummary,
    /// The cells that have any of its authors, in order, and how many.
    pub shares: Vec<(u16, f32)>,
    /// The term's smoothed parts in each cell of `shares`.
    pub densities: Vec<PerPart>,
    /// Those parts in all cells, if it is in more than [`MAX_PEAKS`].
    pub smoothed: Vec<KernelBlock>,
}

impl TermTally {
    /// The cell with most authors, and how many.
    #[inline]
    pub fn top(&self) -> Option<(u16, f32)> {
        self.shares.iter().copied().max_by(|a, b| a.1.total_cmp(&b.1))
    }
}

/// Counts one term after another, reusing its buffers.
pub(super) struct TermCounter<'a> {
    posts: &'a [PostFacts],
    kernels: &'a Kernels,
    /// One author's posts, and all the authors, in each cell. Zeros between calls.
    own_by_cell: Vec<f32>,
    all_by_cell: Vec<f32>,
    /// The cells of the author counted last, and that author's share in each.
    pub own: Vec<(u16, f32)>,
    pub tally: TermTally,
}

impl<'a> TermCounter<'a> {
    pub fn new(posts: &'a [PostFacts], kernels: &'a Kernels) -> Self {
        let zeros = vec![0.0; kernels.cells];
        Self {
            posts,
            kernels,
            own_by_cell: zeros.clone(),
            all_by_cell: zeros,
            own: Vec::new(),
            tally: TermTally::default(),
        }
    }

    /// Counts all the uses of a term into [`Self::tally`].
    #[inline(never)]
    pub fn count(&mut self, uses: &[Occurrence]) {
        dispatch!(Level::new(), simd => {
            self.count_authors(simd, uses);
            self.smooth(simd);
        });
    }

    /// A tally for [`Self::without_author`]. Each of its densities also has the cell's kernels summed
    /// over the term's authors, since an author is both ends of their pairs.
    pub fn for_leaving_out(&mut self, uses: &[Occurrence]) -> TermTally {
        self.count(uses);
        let mut tally = self.tally.clone();
        dispatch!(Level::new(), simd => for (&(from, _), density) in tally.shares.iter().zip(&mut tally.densities) {
            let (around, mut sum) = (self.kernels.around(simd, from), f32x4::load_array(simd, *density));
            for &(to, authors) in &tally.shares {
                sum += around.at(to) * authors;
            }
            *density = sum.to_array();
        });
        tally
    }

    #[inline(always)]
    fn count_authors<S: Simd>(&mut self, simd: S, mut uses: &[Occurrence]) {
        let zero = f32x4::splat(simd, 0.0);
        let (mut style, mut self_nearness) = (f32x8::splat(simd, 0.0), zero);
        self.tally.shares.clear();
        while !uses.is_empty() {
            let (own_style, own_nearness) = self.take_author(simd, &mut uses);
            (style, self_nearness) = (style + own_style, self_nearness + own_nearness);
            for &(cell, share) in &self.own {
                let sum = &mut self.all_by_cell[usize::from(cell)];
                if *sum == 0.0 {
                    self.tally.shares.push((cell, 0.0));
                }
                *sum += share;
            }
        }
        let TermTally { summary, shares, .. } = &mut self.tally;
        shares.sort_unstable_by_key(|share| share.0);
        for (cell, authors) in shares.iter_mut() {
            *authors = std::mem::take(&mut self.all_by_cell[usize::from(*cell)]);
        }
        (summary.style, summary.self_nearness) = (style.to_array(), self_nearness.to_array());
    }

    #[inline(always)]
    fn smooth<S: Simd>(&mut self, simd: S) {
        let TermTally { summary, shares, densities, smoothed } = &mut self.tally;
        smoothed.clear();
        densities.clear();
        if shares.len() > MAX_PEAKS {
            for block in 0..self.kernels.blocks() {
                let parts = self.kernels.smooth(simd, block, None, shares);
                smoothed.push(KernelBlock::new(parts));
                while let Some(&(cell, _)) = shares.get(densities.len())
                    && let Some(lane) =
                        usize::from(cell).checked_sub(block * LANES).filter(|&lane| lane < LANES)
                {
                    densities.push([
                        parts[0][lane],
                        parts[1][lane],
                        parts[2][lane],
                        parts[3][lane],
                    ]);
                }
            }
        } else {
            densities.resize(shares.len(), [0.0; PARTS]);
            for &(from, authors) in shares.iter() {
                let around = self.kernels.around(simd, from);
                for (&(to, _), density) in shares.iter().zip(densities.iter_mut()) {
                    *density = around
                        .at(to)
                        .mul_add(authors, f32x4::load_array(simd, *density))
                        .to_array();
                }
            }
        }
        let mut nearness = -f32x4::load_array(simd, summary.self_nearness);
        for (&(_, authors), &density) in shares.iter().zip(densities.iter()) {
            nearness += f32x4::load_array(simd, density) * authors;
        }
        summary.nearness = nearness.to_array();
    }

    /// The statistics of a term without the author whose uses start `uses`. Fills [`Self::own`].
    #[inline(always)]
    pub fn without_author<S: Simd>(
        &mut self,
        simd: S,
        tally: &TermTally,
        mut uses: &[Occurrence],
    ) -> TermSummary {
        let (style, self_nearness) = self.take_author(simd, &mut uses);
        let mut nearness = f32x4::load_array(simd, tally.summary.nearness) + self_nearness * 2.0;
        for &(cell, own) in &self.own {
            let both_ends = tally.densities[tally.shares.partition_point(|share| share.0 < cell)];
            nearness -= f32x4::load_array(simd, both_ends) * own;
        }
        TermSummary {
            style: (f32x8::load_array(simd, tally.summary.style) - style).to_array(),
            nearness: nearness.to_array(),
            self_nearness: (f32x4::load_array(simd, tally.summary.self_nearness) - self_nearness)
                .to_array(),
        }
    }

    /// Takes the first author's uses off `uses`. Returns their style and their nearness to themself.
    #[inline(always)]
    fn take_author<S: Simd>(&mut self, simd: S, uses: &mut &[Occurrence]) -> (f32x8<S>, f32x4<S>) {
        let author = self.posts[uses[0].post()].author;
        let (mut sums, mut last_post) = (f32x8::splat(simd, 0.0), usize::MAX);
        self.own.clear();
        while let Some((&using, rest)) = uses.split_first()
            && let post = self.posts[using.post()]
            && post.author == author
        {
            *uses = rest;
            if std::mem::replace(&mut last_post, using.post()) == using.post() {
                continue;
            }
            let [a, b, c, d] = post.style;
            let style =
                [1, 1, using.is_capitalised().into(), using.is_hashtag().into(), a, b, c, d];
            sums += f32x8::from_fn(
                simd,
                #[inline(always)]
                |lane| style[lane].into(),
            );
            let count = &mut self.own_by_cell[usize::from(post.cell)];
            if *count == 0.0 {
                self.own.push((post.cell, 0.0));
            }
            *count += 1.0;
        }
        let posts = sums[0];
        for (cell, share) in &mut self.own {
            *share = std::mem::take(&mut self.own_by_cell[usize::from(*cell)]) / posts;
        }
        let mut nearness = f32x4::splat(simd, 0.0);
        for &(from, from_share) in &self.own {
            let around = self.kernels.around(simd, from);
            for &(to, to_share) in &self.own {
                nearness += around.at(to) * (from_share * to_share);
            }
        }
        (
            sums / f32x8::load_array(simd, [posts, 1.0, posts, posts, posts, posts, posts, posts]),
            nearness,
        )
    }
}
