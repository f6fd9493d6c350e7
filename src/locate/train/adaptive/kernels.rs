//! Smoothing over neighbouring cells, at several widths.
//!
//! The other cells are sorted into rings around each cell by their order of distance, so a kernel
//! is narrow in a city and wide in the country, and one small table holds them all.

use fearless_simd::{Level, dispatch, f32x4, f32x16, prelude::*};

use super::cells::Cluster;
use crate::{
    lanes::{BlockPair, LANES},
    locate::adaptive::layout::{PAGE, RINGS},
};

/// A term's *parts* are its raw counts of authors by cell, and then three smoothings of those from
/// narrow to wide.
pub(super) const PARTS: usize = 4;
pub(super) type PerPart = [f32; PARTS];

/// Each part in a block of cells. Fitting is bound by how fast these come from cache, so they are small.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct KernelBlock([BlockPair; PARTS / 2]);

impl KernelBlock {
    #[inline(always)]
    pub fn new<S: Simd>([a, b, c, d]: [f32x16<S>; PARTS]) -> Self {
        Self([BlockPair::new(a, b), BlockPair::new(c, d)])
    }

    #[inline(always)]
    pub fn load<S: Simd>(&self, simd: S) -> [f32x16<S>; PARTS] {
        let ([a, b], [c, d]) = (self.0[0].load(simd), self.0[1].load(simd));
        [a, b, c, d]
    }
}

/// Ranks here are among this many cells, and scale with the number that a model has.
const RANKED_CELLS: f32 = 256.0;
/// Each kernel's bandwidth is about the distance to the cell of this rank.
const WIDTHS: [f32; PARTS - 1] = [2.0, 12.0, 70.0];
/// The rank at which each ring starts, and at which the last ends.
const RING_STARTS: [f32; RINGS + 1] = [
    0.0,
    1.0,
    2.0,
    3.0,
    5.0,
    7.0,
    10.0,
    14.0,
    20.0,
    28.0,
    39.0,
    54.0,
    75.0,
    103.0,
    141.0,
    191.0,
    RANKED_CELLS,
];

pub(super) struct Kernels {
    pub cells: usize,
    /// Each cell's share of the posts.
    pub prior: Vec<f32>,
    /// `rings[a * cells + b]` is the ring around `a` that `b` is in.
    pub rings: Vec<u8>,
    /// The height of each part's kernel in each ring.
    pub heights: [PerPart; RINGS],
    /// For each cell, what makes its kernels average 1 under the prior.
    scales: Vec<PerPart>,
    /// For each cell, its scaled kernels over all cells.
    rows: Vec<KernelBlock>,
}

impl Kernels {
    /// Unless it `smooths`, as whole regions should not, every part is the raw shares.
    pub fn new(cells: &[Cluster], smooths: bool) -> Self {
        let (count, blocks) = (cells.len(), cells.len().div_ceil(LANES));
        let total: f64 = cells.iter().map(|cell| cell.mass).sum();
        let prior: Vec<f32> = cells.iter().map(|cell| (cell.mass / total) as f32).collect();
        let (heights, rings) = (std::array::from_fn(|ring| heights(ring, smooths)), rings(cells));

        let (mut scales, mut rows) = (Vec::new(), vec![KernelBlock::default(); count * blocks]);
        for (rings, row) in rings.chunks(count).zip(rows.chunks_mut(blocks)) {
            let height = |to: usize, part: usize| heights[usize::from(rings[to])][part];
            let scale: PerPart = std::array::from_fn(|part| {
                (0..count).map(|to| height(to, part) * prior[to]).sum::<f32>().recip()
            });
            for (block, parts) in row.iter_mut().enumerate() {
                let kernel = |part: usize, to: usize| {
                    if to < count { height(to, part) * scale[part] } else { 0.0 }
                };
                let kernels: [[f32; LANES]; PARTS] = std::array::from_fn(|part| {
                    std::array::from_fn(|lane| kernel(part, block * LANES + lane))
                });
                *parts = dispatch!(Level::new(), simd => KernelBlock::new(kernels.map(|kernel| f32x16::load_array(simd, kernel))));
            }
            scales.push(scale);
        }
        Self { cells: count, prior, rings, heights, scales, rows }
    }

    #[inline(always)]
    pub fn blocks(&self) -> usize {
        self.cells.div_ceil(LANES)
    }

    /// The bytes of a stored row.
    #[inline(always)]
    pub fn row_len(&self) -> usize {
        self.cells.next_multiple_of(PAGE)
    }

    /// A term's smoothed parts in one block of cells: `start`, and the kernels of so many authors in each cell.
    #[inline(always)]
    pub fn smooth<S: Simd>(
        &self,
        simd: S,
        block: usize,
        start: Option<&KernelBlock>,
        authors: &[(u16, f32)],
    ) -> [f32x16<S>; PARTS] {
        let mut parts = match start {
            Some(start) => start.load(simd),
            None => [f32x16::splat(simd, 0.0); PARTS],
        };
        for &(cell, authors) in authors {
            let kernels = self.rows[usize::from(cell) * self.blocks() + block].load(simd);
            for part in 0..PARTS {
                parts[part] = kernels[part].mul_add(authors, parts[part]);
            }
        }
        parts
    }

    /// The kernels around one cell.
    #[inline(always)]
    pub fn around<S: Simd>(&self, simd: S, cell: u16) -> KernelsAround<'_, S> {
        let rings = &self.rings[usize::from(cell) * self.cells..][..self.cells];
        KernelsAround {
            heights: &self.heights,
            rings,
            scales: f32x4::load_array(simd, self.scales[usize::from(cell)]),
        }
    }
}

pub(super) struct KernelsAround<'a, S: Simd> {
    heights: &'a [PerPart; RINGS],
    rings: &'a [u8],
    scales: f32x4<S>,
}

impl<S: Simd> KernelsAround<'_, S> {
    /// How much likelier than chance each kernel makes `cell`.
    #[inline(always)]
    pub fn at(&self, cell: u16) -> f32x4<S> {
        let ring = usize::from(self.rings[usize::from(cell)]) % RINGS;
        f32x4::load_array_ref(self.scales.simd, &self.heights[ring]) * self.scales
    }
}

fn heights(ring: usize, smooths: bool) -> PerPart {
    let raw = f32::from(u8::from(ring == 0));
    if !smooths {
        return [raw; PARTS];
    }
    let rank = (RING_STARTS[ring] + RING_STARTS[ring + 1] - 1.0) / 2.0;
    // Among evenly spread cells, rank grows as distance squared, so these are Gaussians.
    let [narrow, middle, wide] = WIDTHS.map(|width| (-0.5 * rank / width).max(-20.0).exp());
    [raw, narrow, middle, wide]
}

fn rings(cells: &[Cluster]) -> Vec<u8> {
    let ring_of_rank = |rank: usize| {
        let scaled = rank as f32 / cells.len() as f32 * RANKED_CELLS;
        // Only the cell itself is in ring 0.
        (RING_STARTS.partition_point(|&start| start <= scaled) - 1).max(rank.min(1)) as u8
    };
    let ring_of_rank: Vec<u8> = (0..cells.len()).map(ring_of_rank).collect();
    let mut rings = vec![0; cells.len() * cells.len()];
    for (from, rings) in rings.chunks_mut(cells.len()).enumerate() {
        let distance = |to: usize| {
            ((cells[to].centre - cells[from].centre).length() as f32).to_bits()
                + u32::from(to != from)
        };
        let mut order: Vec<u64> =
            (0..cells.len()).map(|to| u64::from(distance(to)) << 32 | to as u64).collect();
        order.sort_unstable();
        for (to, &ring) in order.into_iter().zip(&ring_of_rank) {
            rings[to as u32 as usize] = ring;
        }
    }
    rings
}
