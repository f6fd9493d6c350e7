//! How far a set of posts reaches, in ways that do not show where any one person was.

use hashbrown::HashSet;

use super::{
    CleanCorpus,
    clean::curve::{code, cube, neighbours},
};
use crate::{Bounds, LatLon, sort::SortCompact};

/// A region's edges are rounded outward to about a kilometre.
pub(super) const STEPS_PER_DEGREE: f64 = 100.0;
/// A box grows by at most this share of its size on each side.
const MAX_MARGIN: f64 = 0.25;
/// The cubes of [`Surroundings`] are at least 6 km wide. They grow until this share of the positions
/// have company in their cubes, so that a thin sample leaves no holes.
const LEAST_LEVEL: u32 = 10;
const WITH_COMPANY: f64 = 0.9;
/// Coarser cubes than this, about 100 km, would take in whole countries that have nothing.
const MOST_LEVEL: u32 = 14;

/// The box around some positions that are no secret.
pub(super) fn bounds_around(positions: impl Iterator<Item = LatLon>) -> Option<Bounds> {
    Bounds::around(positions).map(|exact| rounded(exact, [0.0; 4], 0.0, STEPS_PER_DEGREE))
}

/// The narrowest box around several.
pub(super) fn bounds_of_all(boxes: impl Iterator<Item = Bounds>) -> Option<Bounds> {
    // With a point in each degree of a box, none of it is taken for a gap.
    Bounds::around(boxes.flat_map(|own| {
        let west_to_east = (0..own.width_degrees().ceil() as u32).map(f64::from);
        let south = west_to_east.map(move |step| LatLon::wrapped(own.south(), own.west() + step));
        south.chain([LatLon::wrapped(own.north(), own.east())])
    }))
}

/// The box around `members`, which are posts in order of author. Three people have posted at or beyond
/// each edge before a margin is added, so a far post by one or two does not show.
pub(crate) fn shared_bounds(
    posts: &CleanCorpus,
    members: impl Iterator<Item = usize> + Clone,
    steps_per_degree: f64,
) -> Bounds {
    let exact = Bounds::around(members.clone().map(|post| posts.location(post)));
    let Some(exact) = exact else { return Bounds::GLOBE };
    // How near each author comes to the west, south, east and north edges.
    let (mut insets, mut author) = (Vec::<[f64; 4]>::new(), None);
    for post in members {
        let at = posts.location(post);
        let (east, north) = (exact.degrees_from_west(at.lon()), at.lat() - exact.south());
        let own = [east, north, exact.width_degrees() - east, exact.north() - at.lat()];
        match insets.last_mut().filter(|_| author == Some(posts.author(post))) {
            Some(least) => *least = std::array::from_fn(|edge| least[edge].min(own[edge])),
            None => insets.push(own),
        }
        author = Some(posts.author(post));
    }
    let rank = posts.authors_for_privacy().min(insets.len().div_ceil(2));
    let inset = |edge: usize| {
        insets.sort_compact_by(|a, b| a[edge].total_cmp(&b[edge]));
        insets[rank - 1][edge]
    };
    let edges = [0, 1, 2, 3].map(inset);
    // If people were spread evenly, this margin would give back the area that was cut off.
    let margin = (rank - 1) as f64 / (insets.len() + 2 - 2 * rank) as f64;
    rounded(exact, edges, margin.min(MAX_MARGIN), steps_per_degree)
}

/// Moves the west, south, east and north edges in by so many degrees, and then out by a share of what
/// is left.
fn rounded(exact: Bounds, insets: [f64; 4], margin: f64, steps_per_degree: f64) -> Bounds {
    let [west, south, east, north] = insets;
    let outward = |low: f64, high: f64| {
        let margin = margin * (high - low);
        let steps = [low - margin, high + margin].map(|angle| angle * steps_per_degree);
        // Positions in a line, or at one point, still get a box.
        [steps[0].ceil() - 1.0, steps[1].floor() + 1.0].map(|steps| steps / steps_per_degree)
    };
    let [south, north] = outward(exact.south() + south, exact.north() - north);
    let [west, east] = outward(exact.west() + west, exact.west() + exact.width_degrees() - east);
    let [west, east] = if east - west < 360.0 { [west, east] } else { [-180.0, 180.0] };
    let corners = (LatLon::wrapped(south, west), LatLon::wrapped(north, east));
    corners.try_into().unwrap_or(Bounds::GLOBE)
}

/// The cubes that have enough authors in or beside them.
pub(super) struct Surroundings {
    level: u32,
    cubes: HashSet<u64>,
}

impl Surroundings {
    pub fn new(positions: &[LatLon], author_of: &dyn Fn(usize) -> u32, authors: usize) -> Self {
        let mut entries: Vec<(u64, u32)> =
            positions.iter().map(|&at| code(cube(at))).zip(0..).collect();
        entries.sort_unstable();
        let cubes =
            |level: u32| entries.chunk_by(move |a, b| a.0 >> (3 * level) == b.0 >> (3 * level));
        let is_dense = |&level: &u32| {
            cubes(level).filter(|entries| entries.len() < authors.max(2)).flatten().count() as f64
                <= (1.0 - WITH_COMPANY) * entries.len() as f64
        };
        let level = (LEAST_LEVEL..MOST_LEVEL).find(is_dense).unwrap_or(MOST_LEVEL);
        let mut seen: Vec<(u64, u32)> = Vec::new();
        for entries in cubes(level) {
            let mut own = HashSet::new();
            let all = entries.iter().map(|entry| author_of(entry.1 as usize));
            for author in all.filter(|&author| own.insert(author)).take(authors) {
                let around = neighbours(positions[entries[0].1 as usize], level);
                seen.extend(around.map(|cube| (cube, author)));
            }
        }
        seen.sort_unstable();
        seen.dedup();
        let cubes = seen.chunk_by(|a, b| a.0 == b.0).filter(|seen| seen.len() >= authors);
        Self { level, cubes: cubes.map(|seen| seen[0].0).collect() }
    }

    pub fn contains(&self, position: LatLon) -> bool {
        !self.cubes.is_empty() && self.cubes.contains(&(code(cube(position)) >> (3 * self.level)))
    }
}
