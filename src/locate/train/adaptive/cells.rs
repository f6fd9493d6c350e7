//! Cuts the region into k-means cells, which are small where posts are dense.

use fearless_simd::{Level, dispatch, f32x16, prelude::*, u32x16};

use crate::{
    EARTH_RADIUS_KM,
    geo::Vector,
    lanes::{Block, LANES, bits, from_bits, lane},
    locate::{
        adaptive::layout::{MAX_CELLS, StoredCell},
        median::Points,
        settings::MIN_PEOPLE,
        train::{CleanCorpus, calibrate::weighted_rank},
    },
    random::Random,
    sort::SortCompact,
    workers::{Workers, ranges},
};

/// Centres hardly move with more points than this for each cell, or with more rounds.
const POINTS_PER_CELL: usize = 64;
const ROUNDS: usize = 12;
const POINTS_PER_JOB: usize = 2048;

pub(super) struct Cluster {
    pub centre: Vector,
    /// The root mean square of the posts' distances from the centre.
    pub spread_km: f64,
    /// The sum of the posts' weights.
    pub mass: f64,
}

pub(super) struct CellPartition {
    pub cells: Vec<Cluster>,
    /// For each post: its cell, and its position.
    pub cell_of: Vec<u16>,
    pub points: Vec<UnitVector>,
}

impl CellPartition {
    /// Makes at most `wanted` cells.
    pub fn by_k_means(posts: &CleanCorpus, wanted: usize, workers: &Workers) -> Self {
        let (mut centres, points) = (k_means(posts, wanted, workers), points(posts, workers));
        let mut cell_of = assign(&points, &centres, workers);
        merge_thin_cells(posts, &points, &mut centres, &mut cell_of);
        Self::new(posts, points, cell_of, centres.len())
    }

    /// Makes a cell of each of the posts' regions.
    pub fn by_region(posts: &CleanCorpus, regions: usize, workers: &Workers) -> Self {
        let cell_of = (0..posts.len()).map(|post| posts.region(post) as u16).collect();
        Self::new(posts, points(posts, workers), cell_of, regions)
    }

    fn new(posts: &CleanCorpus, points: Vec<UnitVector>, cell_of: Vec<u16>, count: usize) -> Self {
        let mut cells = describe(posts, &points, &cell_of, count);
        if posts.authors_inferred || posts.authors() < 2 * MIN_PEOPLE {
            blur(&mut cells);
        }
        Self { cells, cell_of, points }
    }
}

fn points(posts: &CleanCorpus, workers: &Workers) -> Vec<UnitVector> {
    let points = workers.map(ranges(posts.len(), POINTS_PER_JOB), |range| {
        range.map(|post| posts.location(post).to_vector().to_f32()).collect::<Vec<_>>()
    });
    points.concat()
}

fn k_means(posts: &CleanCorpus, wanted: usize, workers: &Workers) -> Vec<Vector> {
    let mut random = Random::new(1);
    let wanted = wanted.min(posts.len() / 2).max(1);
    let sample = posts.sample(wanted * POINTS_PER_CELL);
    let points: Vec<UnitVector> =
        sample.iter().map(|&(post, _)| posts.location(post).to_vector().to_f32()).collect();
    let weights: Vec<f32> = sample.iter().map(|&(_, weight)| weight as f32).collect();

    let mut centres =
        dispatch!(Level::new(), simd => seed(simd, &points, &weights, wanted, &mut random));
    for _ in 0..ROUNDS {
        let mut sums = vec![Vector::default(); centres.len()];
        for ((cell, &point), &weight) in
            assign(&points, &centres, workers).into_iter().zip(&points).zip(&weights)
        {
            sums[usize::from(cell)] =
                sums[usize::from(cell)] + Vector::from_f32(point) * f64::from(weight);
        }
        centres =
            sums.into_iter().filter(|sum| sum.length() > 0.0).map(Vector::normalized).collect();
    }
    centres
}

type UnitVector = [f32; 3];

fn pack(centres: impl Iterator<Item = Vector>) -> Vec<Points> {
    let packed: Vec<_> = centres.map(|centre| (centre, 0.0)).collect();
    Points::pack(&packed, packed.len().div_ceil(LANES))
}

/// k-means++ (Arthur and Vassilvitskii, 2007). It stops early when every point has a centre on it.
#[inline(always)]
fn seed<S: Simd>(
    simd: S,
    points: &[UnitVector],
    weights: &[f32],
    wanted: usize,
    random: &mut Random,
) -> Vec<Vector> {
    // Ten metres, squared: nearer than any two places that text can tell apart.
    const SAME_PLACE: f32 = 2.5e-12;
    let packed = pack(points.iter().copied().map(Vector::from_f32));
    let weights = Block::pack(weights.iter().copied(), packed.len(), 0.0);
    let mut chances = vec![Block([f32::MAX; LANES]); packed.len()];
    let mut running = vec![0.0; packed.len()];
    let mut centres = Vec::new();
    let mut next = random.below(points.len());
    loop {
        centres.push(Vector::from_f32(points[next]));
        let mut total = 0.0;
        for (((block, weights), chances), running) in
            packed.iter().zip(&weights).zip(&mut chances).zip(&mut running)
        {
            let squared = (block.seen_from(simd, points[next]).1 - SAME_PLACE).max(0.0);
            let chance = chances.load(simd).min(squared * weights.load(simd));
            chances.store(chance);
            total += f64::from(chance.reduce_sum());
            *running = total;
        }
        if centres.len() == wanted || total == 0.0 {
            return centres;
        }
        let drawn = random.fraction() * total;
        let block = running.partition_point(|&sum| sum <= drawn).min(packed.len() - 1);
        let mut above = running[block] - drawn;
        let lane = chances[block].0.iter().position(|&chance| {
            above -= f64::from(chance);
            above <= 0.0
        });
        next = (block * LANES + lane.unwrap_or(0)).min(points.len() - 1);
    }
}

fn assign(points: &[UnitVector], centres: &[Vector], workers: &Workers) -> Vec<u16> {
    let packed = pack(centres.iter().copied());
    let cells = workers.map(points.chunks(POINTS_PER_JOB), |points| {
        let mut cells = vec![0; points.len()];
        dispatch!(Level::new(), simd => for (cell, &point) in cells.iter_mut().zip(points) {
            *cell = nearest(simd, &packed, point);
        });
        cells
    });
    cells.concat()
}

#[inline(always)]
fn nearest<S: Simd>(simd: S, packed: &[Points], point: UnitVector) -> u16 {
    // Positive floats order as their bits do, so one minimum finds the distance and, in the low bits, its cell.
    const CELL_BITS: u32 = MAX_CELLS as u32 - 1;
    let mut cells = u32x16::from_fn(simd, |lane| lane as u32);
    let mut best = f32x16::splat(simd, f32::MAX);
    for block in packed {
        best = best.min(from_bits((bits(block.seen_from(simd, point).1) & !CELL_BITS) | cells));
        cells += LANES as u32;
    }
    (best.reduce_min().to_bits() & CELL_BITS) as u16
}

/// Removes cells with too few authors, the thinnest first, and gives their posts to the nearest others.
fn merge_thin_cells(
    posts: &CleanCorpus,
    points: &[UnitVector],
    centres: &mut Vec<Vector>,
    cell_of: &mut [u16],
) {
    let mut members = vec![Vec::new(); centres.len()];
    for (post, &cell) in cell_of.iter().enumerate() {
        members[usize::from(cell)].push(post as u32);
    }
    // A corpus of very few authors could only meet the rule with one cell, and then locate nothing.
    let needed = if posts.authors() < 2 * MIN_PEOPLE { 1 } else { MIN_PEOPLE };
    let authors = |members: &[u32]| {
        members
            .chunk_by(|&a, &b| posts.author(a as usize) == posts.author(b as usize))
            .take(needed)
            .count()
    };
    let mut counts: Vec<usize> = members.iter().map(|members| authors(members)).collect();
    while let Some(thinnest) = (0..counts.len())
        .filter(|&cell| counts[cell] < needed)
        .min_by_key(|&cell| (counts[cell], members[cell].len()))
    {
        centres.swap_remove(thinnest);
        counts.swap_remove(thinnest);
        let (packed, mut grown) = (pack(centres.iter().copied()), Vec::new());
        for post in members.swap_remove(thinnest) {
            let cell = usize::from(
                dispatch!(Level::new(), simd => nearest(simd, &packed, points[post as usize])),
            );
            members[cell].push(post);
            grown.push(cell);
        }
        grown.sort_unstable();
        grown.dedup();
        for cell in grown.into_iter().filter(|&cell| counts[cell] < needed).collect::<Vec<_>>() {
            members[cell].sort_unstable();
            counts[cell] = authors(&members[cell]);
        }
    }
    for (cell, members) in members.iter().enumerate() {
        members.iter().for_each(|&post| cell_of[post as usize] = cell as u16);
    }
}

/// Within a cell, each author moves the centre equally, however many posts they have there.
fn describe(
    posts: &CleanCorpus,
    points: &[UnitVector],
    cell_of: &[u16],
    count: usize,
) -> Vec<Cluster> {
    let (mut own_posts, mut shares) = (vec![0u32; count], Vec::with_capacity(posts.len()));
    for range in posts.by_author() {
        let cells = || cell_of[range.clone()].iter().map(|&cell| usize::from(cell));
        cells().for_each(|cell| own_posts[cell] += 1);
        shares.extend(cells().map(|cell| (own_posts[cell] as f32).recip()));
        cells().for_each(|cell| own_posts[cell] = 0);
    }
    let members = || {
        cell_of.iter().zip(points).zip(&shares).map(|((&cell, &point), &share)| {
            (usize::from(cell), Vector::from_f32(point), f64::from(share))
        })
    };
    let mut sums = vec![Vector::default(); count];
    for (cell, position, share) in members() {
        sums[cell] = sums[cell] + position * share;
    }
    let mut cells: Vec<_> = sums
        .iter()
        .map(|sum| Cluster { centre: sum.normalized(), spread_km: 0.0, mass: 0.0 })
        .collect();
    let mut moments = vec![(0.0, 0.0); count];
    for (post, (cell, position, share)) in members().enumerate() {
        let offset = position - cells[cell].centre;
        moments[cell] = (moments[cell].0 + offset.dot(offset) * share, moments[cell].1 + share);
        cells[cell].mass += posts.weight(post);
    }
    for (cell, (squares, authors)) in cells.iter_mut().zip(moments) {
        cell.spread_km = (squares / authors).sqrt() * crate::geo::EARTH_RADIUS_KM;
    }
    cells
}

/// Where a cell cannot be known to have several people, a tight one may be a home, so its centre is moved.
fn blur(cells: &mut [Cluster]) {
    const MOST_KM: f64 = 0.2;
    const SHARE_OF_REGION: f64 = 0.1;
    let middle = cells.iter().fold(Vector::default(), |sum, cell| sum + cell.centre).normalized();
    let region_km = cells.iter().map(|cell| cell.centre.distance_km(middle)).fold(0.0, f64::max);
    let blur_km = MOST_KM.min(SHARE_OF_REGION * region_km);
    // Seeded by digits that the model does not hold, so that the moves cannot be undone.
    let mut random = Random::new(middle.x.to_bits() ^ middle.y.to_bits().rotate_left(32));
    for cell in cells.iter_mut().filter(|cell| cell.spread_km < blur_km) {
        let [x, y, z] = [(); 3].map(|()| random.fraction() - 0.5);
        let distance = (0.5 + 0.5 * random.fraction()) * blur_km / crate::geo::EARTH_RADIUS_KM;
        cell.centre = (cell.centre + cell.centre.cross(Vector { x, y, z }).normalized() * distance)
            .normalized();
        cell.spread_km = cell.spread_km.hypot(blur_km);
    }
}

/// Posts fill a disc out to 1.4 spreads, and a coast or a road further.
const EXTENT_IN_SPREADS: f64 = 2.5;
/// A cell reaches at least a quarter of the way to the next, up to this far.
const MAX_ROOM_KM: f64 = 5.0;
const EXTENT_KM: (f64, f64) = (0.05, 1e4);
/// A post outside every cell is in no credible region. So all extents grow, by up to this factor,
/// until they hold this share of the posts, which lets a 99% region hold 99%.
const MAX_GROWTH: f64 = 3.0;
const HELD_SHARE: f64 = 0.998;

pub(super) fn stored_cells(
    posts: &CleanCorpus,
    partition: &CellPartition,
    masses: &[Block],
) -> Vec<StoredCell> {
    let cells = &partition.cells;
    let extents_km: Vec<f64> = cells.iter().map(|cell| extent_km(cell, cells)).collect();
    let growth = growth(posts, partition, &extents_km);
    let total: f32 = masses.iter().flat_map(|block| block.0).sum();
    let stored =
        cells.iter().zip(extents_km).enumerate().map(|(index, (cell, extent_km))| StoredCell {
            centre: cell.centre.to_lat_lon(),
            spread_km: cell.spread_km as f32,
            extent_km: (growth * extent_km).min(EXTENT_KM.1) as f32,
            offsets: 0,
            log_prior: (lane(masses, index) / total).ln(),
        });
    stored.collect()
}

fn extent_km(cell: &Cluster, all: &[Cluster]) -> f64 {
    // A cell whose posts share one position, such as a town's centre, stands for what is around it.
    let others =
        all.iter().map(|other| (other.centre - cell.centre).length()).filter(|&chord| chord > 0.0);
    let room_km = others.reduce(f64::min).unwrap_or(0.0) * EARTH_RADIUS_KM / 4.0;
    (EXTENT_IN_SPREADS * cell.spread_km).max(room_km.min(MAX_ROOM_KM)).max(EXTENT_KM.0)
}

fn growth(
    posts: &CleanCorpus,
    CellPartition { cells, cell_of, points }: &CellPartition,
    extents_km: &[f64],
) -> f64 {
    // Posts within their cell's extent need no growth, and are gathered in the first entry.
    let mut needed = vec![(1.0, 0.0)];
    for (post, (&cell, &point)) in cell_of.iter().zip(points).enumerate() {
        let chord = (Vector::from_f32(point) - cells[usize::from(cell)].centre).length();
        match chord * EARTH_RADIUS_KM / extents_km[usize::from(cell)] {
            ..=1.0 => needed[0].1 += posts.weight(post),
            growth => needed.push((growth, posts.weight(post))),
        }
    }
    needed.sort_compact_by(|a, b| a.0.total_cmp(&b.0));
    needed[weighted_rank(needed.iter().map(|post| post.1), HELD_SHARE)].0.min(MAX_GROWTH)
}
