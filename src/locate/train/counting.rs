//! Calibrates counting on the posteriors that training already has for held-out authors: each cell's
//! bias, and how far off a count of them is.

use super::{
    CleanCorpus,
    adaptive::Fold,
    calibrate::{MIN_AUTHORS, weighted_rank},
};
use crate::{
    Cells, LatLon,
    geo::Vector,
    lanes::{Block, LANES, lane},
    locate::{
        adaptive::CellGeometry,
        cells::{CellExtents, normalized},
        count::{CountCalibration, Likelihoods},
        mixture::Component,
    },
    random::Random,
    sort::SortCompact,
};

/// A trial counts posts in this many districts, as one block of lanes, and judges them in pairs.
const DISTRICTS: usize = LANES;
const TRIALS: usize = 16;
const POSTS_PER_TRIAL: usize = 800;
/// Each trial has this many times the usual share of posts from one pair, as a local event would bring.
const FAVOUR: f64 = 6.0;
/// A trial is easier than a user's set: its districts follow the cells, and no author has many posts in
/// it. An interval that holds this share of the trials holds about nine in ten of real shares.
const COVERAGE: f64 = 0.94;
/// The square of the standard deviations that a 90% interval reaches.
const Z_SQUARED: f64 = 2.706;
/// Even where no trial errs, a share of a half is given to within about two points.
const DISPERSIONS: (f64, f64) = (5e-4, 1.0);

/// Posts by held-out authors, as a count would see them.
pub(crate) struct Panel {
    cells: Cells,
    prior: Vec<f64>,
    rows: Likelihoods,
    posts: Vec<Member>,
}

struct Member {
    author: u32,
    weight: f64,
    truth: LatLon,
}

/// For a table of the adaptive method. `components` are those of each fold's held-out posts in turn, if it
/// has any. They have a bias too: without them, each Dutch "echt" (really) would add to a crowd in the town of Echt.
pub(super) fn calibration(
    posts: &CleanCorpus,
    table: &CellGeometry,
    folds: &[Fold],
    components: &[Vec<Component>],
) -> CountCalibration {
    let prior: Vec<f64> =
        (0..table.cells.len()).map(|cell| lane(&table.prior, cell).into()).collect();
    let (mut panel, mut components) =
        (Panel::new(table.cells.clone(), prior.clone()), components.iter());
    let (own, extents) = (centres(&table.cells), CellExtents::new(&table.cells));
    for Fold { geometry, held_out_posts } in folds {
        // A fold's table may have other cells, and each of the table's own takes after the nearest of those.
        let theirs = centres(&geometry.cells);
        let source = |(centre, prior): (&Vector, &f64)| {
            let cell = centre.nearest(&theirs);
            (cell, prior / f64::from(lane(&geometry.prior, cell)))
        };
        let sources: Vec<_> = own.iter().zip(&prior).map(source).collect();
        for held_out in held_out_posts {
            let (weights, components) =
                (held_out.posterior().weights, components.next().map_or(&[][..], |it| it));
            if held_out.has_evidence || !components.is_empty() {
                let words =
                    sources.iter().map(|&(cell, factor)| f64::from(lane(weights, cell)) * factor);
                let row = Likelihoods::with_names(words.collect(), &prior, components, &extents);
                panel.push(posts, (held_out.post, held_out.weight), &row);
            }
        }
    }
    panel.calibration()
}

fn centres(cells: &Cells) -> Vec<Vector> {
    cells.iter().map(|cell| cell.centre().to_vector()).collect()
}

impl Panel {
    pub fn new(cells: Cells, prior: Vec<f64>) -> Self {
        Self { rows: Likelihoods::new(cells.len()), cells, prior, posts: Vec::new() }
    }

    pub fn push(&mut self, posts: &CleanCorpus, (post, weight): (usize, f64), row: &[Block]) {
        self.rows.push(row);
        self.posts.push(Member { author: posts.author(post), weight, truth: posts.location(post) });
    }

    pub fn calibration(&self) -> CountCalibration {
        let mut authors: Vec<_> = self.posts.iter().map(|post| post.author).collect();
        authors.sort_unstable();
        authors.dedup();
        if authors.len() < MIN_AUTHORS {
            return CountCalibration::default();
        }
        let mean = self.posts.iter().map(|post| post.weight).sum::<f64>() / self.posts.len() as f64;
        let weights: Vec<_> = self.posts.iter().map(|post| (post.weight / mean) as f32).collect();
        let (districts, mut random) = (Districts::new(self, &weights), Random::new(0));
        let mut dispersions: Vec<_> =
            (0..TRIALS).flat_map(|trial| districts.trial(trial, &mut random)).collect();
        dispersions.sort_compact_by(f64::total_cmp);
        match dispersions.get((COVERAGE * dispersions.len() as f64) as usize) {
            Some(dispersion) => {
                let biases = self.rows.biases(&self.prior, &weights);
                CountCalibration::new(dispersion.clamp(DISPERSIONS.0, DISPERSIONS.1), &biases)
            }
            None => CountCalibration::default(),
        }
    }
}

/// The panel with its cells merged into districts, where a count takes a sixteenth of the time.
struct Districts {
    /// Each post's row, true district, author and weight.
    posts: Vec<(Block, usize, u32, f32)>,
    /// The pairs of districts that have posts.
    pairs: Vec<usize>,
}

impl Districts {
    fn new(panel: &Panel, weights: &[f32]) -> Self {
        let (centres, prior) = (centres(&panel.cells), &panel.prior);
        let mut parts = vec![(0..centres.len()).filter(|&cell| prior[cell] > 0.0).collect()];
        while parts.len() < DISTRICTS {
            parts = parts.into_iter().flat_map(|cells| halves(cells, &centres, prior)).collect();
        }
        let (mut district_of, mut within) = (vec![0; prior.len()], vec![Vec::new(); DISTRICTS]);
        for (district, cells) in parts.iter().enumerate() {
            cells.iter().for_each(|&cell| district_of[cell] = district);
            let shares = normalized(cells.iter().map(|&cell| prior[cell]).collect());
            within[district] = cells.iter().zip(shares).map(|(&c, s)| (c, s as f32)).collect();
        }
        let merged = |row: &[Block]| {
            let sum = |cells: &[(usize, f32)]| cells.iter().map(|&(c, s)| lane(row, c) * s).sum();
            Block(std::array::from_fn(|district| sum(&within[district])))
        };
        let all = panel.rows.rows().zip(&panel.posts).zip(weights);
        let posts: Vec<_> = all
            .map(|((row, post), &weight)| {
                let cell = match panel.cells.as_grid() {
                    Some(grid) => grid.nearest(post.truth),
                    None => post.truth.to_vector().nearest(&centres),
                };
                (merged(row), district_of[cell], post.author, weight)
            })
            .collect();
        let has_posts = |pair: &usize| posts.iter().any(|post| post.1 / 2 == *pair);
        Self { pairs: (0..DISTRICTS / 2).filter(has_posts).collect(), posts }
    }

    /// Learns the biases from half of the authors, and counts a set of the others' posts. Returns for each
    /// pair of districts the dispersion whose interval would just have held its true share.
    fn trial(&self, number: usize, random: &mut Random) -> Vec<f64> {
        let (favoured, salt) = (self.pairs[number % self.pairs.len()], random.next_u64());
        let [mut known, mut set] = [(); 2].map(|()| Likelihoods::new(DISTRICTS));
        let (mut weights, mut prior, mut truth) = (Vec::new(), [0.0; DISTRICTS], [0.0; DISTRICTS]);
        let usual = (POSTS_PER_TRIAL as f64 / self.posts.len() as f64).min(1.0 / FAVOUR);
        for &(row, district, author, weight) in &self.posts {
            let chance = if district / 2 == favoured { FAVOUR * usual } else { usual };
            if Random::new(salt ^ u64::from(author)).next_u64() & 1 == 0 {
                known.push(&[row]);
                weights.push(weight);
                prior[district] += f64::from(weight);
            } else if random.fraction() < chance {
                set.push(&[row]);
                truth[district] += 1.0;
            }
        }
        let (posts, prior) = (set.rows().len(), normalized(prior.to_vec()));
        let shares = set.shares(&prior, &known.biases(&prior, &weights));
        let dispersion = |pair: &usize| {
            let of_pair = |values: &[f64]| values[2 * pair] + values[2 * pair + 1];
            let (share, truth) = (of_pair(&shares), of_pair(&truth) / posts as f64);
            let variance = truth * (1.0 - truth) * CountCalibration::by_chance(posts);
            (variance > 0.0).then(|| (share - truth).powi(2) / (Z_SQUARED * variance))
        };
        self.pairs.iter().filter_map(dispersion).collect()
    }
}

/// Cuts cells across their longest axis, into two parts with about as many posts.
fn halves(mut cells: Vec<usize>, centres: &[Vector], prior: &[f64]) -> [Vec<usize>; 2] {
    let along = |cell: usize, axis: usize| centres[cell].to_f32()[axis];
    let length = |&axis: &usize| {
        let all = || cells.iter().map(|&cell| along(cell, axis));
        all().fold(-1.0, f32::max) - all().fold(1.0, f32::min)
    };
    let axis = (0..3).max_by(|a, b| length(a).total_cmp(&length(b))).unwrap_or(0);
    cells.sort_compact_by(|&a, &b| along(a, axis).total_cmp(&along(b, axis)));
    let cut = match cells.len() {
        ..2 => cells.len(),
        len => (weighted_rank(cells.iter().map(|&cell| prior[cell]), 0.5) + 1).min(len - 1),
    };
    let second = cells.split_off(cut);
    [cells, second]
}
