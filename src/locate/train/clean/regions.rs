//! Splits the posts into regions at wide gaps, by single linkage.
//!
//! Posts in neighbouring cubes are one group, and groups join where the gap between them is small
//! beside their sizes. If that leaves many posts in groups too small for a table, the corpus is sparse,
//! and it starts again with larger cubes.

use smallvec::SmallVec;

use super::{
    authors::count_posts,
    curve::{CurveEntry, LEVELS, neighbours, shared_level},
};
use crate::{
    EARTH_RADIUS_KM, Error, Result,
    geo::Vector,
    locate::{
        classifier::MAX_REGIONS,
        settings::MIN_PEOPLE,
        train::{calibrate::MIN_AUTHORS, corpus::StoredPost},
    },
    sort::SortCompact,
};

/// Cubes of about 3 km, so that no gap of 11 km is bridged.
const FIRST_LEVEL: u32 = 9;
/// Joining compares every two groups, and the cubes of those that are near. Past these limits, larger
/// cubes are tried. Small groups have a limit of their own, since any sparse corpus has many.
const MAX_GROUPS: usize = 4 * MAX_REGIONS;
const MAX_SMALL_GROUPS: usize = 1024;
const MAX_CUBES: usize = 50_000;
/// A gap parts two groups if it is over this many kilometres, and this many spreads of the wider.
const GAP_KM: f64 = 50.0;
const GAP_IN_SPREADS: f64 = 3.0;
/// Two groups that each fill a table part at a gap of this, and those spreads of the narrower. So a
/// city beside a long coast keeps its own cells. Posts on one point fill no table, however many.
const GAP_BETWEEN_FULL_KM: f64 = 10.0;
const FULL_POSTS: usize = 2000;
const FULL_SPREAD_KM: f64 = 1.0;
/// A group too small for a table joins another within this distance, and is otherwise dropped.
const SMALL_GROUP_GAP_KM: f64 = 100.0;
/// No more than this share of the authors may be dropped so. A group with more has a table.
const MAX_DROPPED_SHARE: f64 = 0.05;

/// Gives each post on `curve` its region, and returns those that have none.
pub(super) fn assign(posts: &mut [StoredPost], curve: &[CurveEntry]) -> Result<Vec<u32>> {
    let posts_by = count_posts(posts);
    let regions = (FIRST_LEVEL..LEVELS).find_map(|level| {
        let mut groups = connected(posts, &posts_by, curve, level)?;
        let least_share = MAX_DROPPED_SHARE * groups.iter().map(|group| group.people).sum::<f64>();
        join_near(&mut groups, least_share);
        let (kept, dropped): (Vec<_>, Vec<_>) =
            groups.into_iter().partition(|group| group.has_table(least_share));
        let is_dense = dropped.iter().map(|group| group.people).sum::<f64>() <= least_share;
        is_dense.then_some((kept, dropped))
    });
    let (mut kept, dropped) = regions.unwrap_or_default();
    if kept.len() > MAX_REGIONS {
        let reason = format!(
            "they lie in {} separate regions, and a model can have {MAX_REGIONS}; train several \
             models, each with its own `bounds`",
            kept.len()
        );
        return Err(Error::invalid("posts", reason));
    }
    kept.sort_compact_by_key(|group| std::cmp::Reverse(group.posts));
    for (region, group) in kept.iter().enumerate().skip(1) {
        group.members().for_each(|post| posts[post as usize].region = region as u16);
    }
    Ok(dropped.iter().flat_map(PostGroup::members).collect())
}

#[derive(Default)]
struct PostGroup<'a> {
    /// The posts in each of its cubes, and the position of one of them.
    cubes: Vec<(&'a [CurveEntry], Vector)>,
    posts: usize,
    /// The sum of its posts' positions, each taken as its cube's.
    sum: Vector,
    /// Its authors, each by the share of their posts that it has.
    people: f64,
    /// The first few.
    authors: SmallVec<[u32; MIN_AUTHORS]>,
    /// From its middle to its furthest cube.
    radius_km: f64,
}

/// The groups of neighbouring cubes of `level`, unless there are too many.
fn connected<'a>(
    posts: &[StoredPost],
    posts_by: &[u32],
    curve: &'a [CurveEntry],
    level: u32,
) -> Option<Vec<PostGroup<'a>>> {
    let cubes: Vec<_> =
        curve.chunk_by(|a, b| shared_level(a.0, b.0) <= level).take(MAX_CUBES + 1).collect();
    let (mut is_taken, mut groups) = (vec![false; cubes.len()], Vec::new());
    let mut small_groups = 0;
    for first in 0..cubes.len() {
        if cubes.len() > MAX_CUBES || groups.len() > MAX_GROUPS || small_groups > MAX_SMALL_GROUPS {
            return None;
        }
        if std::mem::replace(&mut is_taken[first], true) {
            continue;
        }
        let (mut group, mut waiting) = (PostGroup::default(), vec![first]);
        while let Some(entries) = waiting.pop().map(|cube| cubes[cube]) {
            let location = posts[entries[0].1 as usize].location;
            group.add_cube(entries, location.to_vector());
            for author in entries.iter().map(|&(_, post)| posts[post as usize].author) {
                group.people += f64::from(posts_by[author as usize]).recip();
                group.add_author(author);
            }
            let near = neighbours(location, level).filter_map(|code| {
                cubes.binary_search_by_key(&code, |entries| entries[0].0 >> (3 * level)).ok()
            });
            waiting.extend(near.filter(|&cube| !std::mem::replace(&mut is_taken[cube], true)));
        }
        group.measure();
        small_groups += usize::from(group.authors.len() < MIN_AUTHORS);
        groups.push(group);
    }
    Some(groups)
}

/// Joins each group to the nearest that no gap parts it from, the small ones first, until none is left.
fn join_near(groups: &mut Vec<PostGroup<'_>>, least_share: f64) {
    let mut count = usize::MAX;
    while std::mem::replace(&mut count, groups.len()) > groups.len() {
        groups.sort_compact_by_key(|group| std::cmp::Reverse(group.posts));
        for own in (1..groups.len()).rev() {
            let (group, larger) = (&groups[own], 0..own);
            let near = larger.filter(|&other| {
                group.is_within(&groups[other], group.gap_km(&groups[other], least_share))
            });
            let apart = |&other: &usize| chord_km(group.middle(), groups[other].middle());
            if let Some(nearest) = near.min_by(|a, b| apart(a).total_cmp(&apart(b))) {
                let group = groups.remove(own);
                groups[nearest].absorb(group);
            }
        }
    }
}

impl<'a> PostGroup<'a> {
    fn add_cube(&mut self, entries: &'a [CurveEntry], position: Vector) {
        self.cubes.push((entries, position));
        self.posts += entries.len();
        self.sum = self.sum + position * entries.len() as f64;
    }

    fn add_author(&mut self, author: u32) {
        if self.authors.len() < MIN_AUTHORS && !self.authors.contains(&author) {
            self.authors.push(author);
        }
    }

    fn absorb(&mut self, other: Self) {
        other.cubes.into_iter().for_each(|(entries, position)| self.add_cube(entries, position));
        other.authors.into_iter().for_each(|author| self.add_author(author));
        self.people += other.people;
        self.measure();
    }

    fn measure(&mut self) {
        let middle = self.middle();
        self.radius_km = self.cubes.iter().map(|cube| chord_km(cube.1, middle)).fold(0.0, f64::max);
    }

    fn members(&self) -> impl Iterator<Item = u32> {
        self.cubes.iter().flat_map(|cube| cube.0).map(|entry| entry.1)
    }

    fn middle(&self) -> Vector {
        self.sum * (self.posts as f64).recip()
    }

    /// The root mean square of its posts' distances from its middle.
    fn spread_km(&self) -> f64 {
        (1.0 - self.middle().dot(self.middle())).max(0.0).sqrt() * EARTH_RADIUS_KM
    }

    fn has_table(&self, least_share: f64) -> bool {
        self.authors.len() >= if self.people > least_share { MIN_PEOPLE } else { MIN_AUTHORS }
    }

    /// The gap that would part the two.
    fn gap_km(&self, other: &Self, least_share: f64) -> f64 {
        let (own, theirs) = (self.spread_km(), other.spread_km());
        if !self.has_table(least_share) || !other.has_table(least_share) {
            SMALL_GROUP_GAP_KM.max(GAP_IN_SPREADS * own.max(theirs))
        } else if self.posts.min(other.posts) >= FULL_POSTS && own.min(theirs) >= FULL_SPREAD_KM {
            GAP_BETWEEN_FULL_KM.max(GAP_IN_SPREADS * own.min(theirs))
        } else {
            GAP_KM.max(GAP_IN_SPREADS * own.max(theirs))
        }
    }

    fn is_within(&self, other: &Self, km: f64) -> bool {
        let (middle, reach_km) = (other.middle(), other.radius_km + km);
        chord_km(self.middle(), middle) <= reach_km + self.radius_km
            && (self.cubes.iter().filter(|own| chord_km(own.1, middle) <= reach_km))
                .any(|own| other.cubes.iter().any(|theirs| chord_km(own.1, theirs.1) <= km))
    }
}

fn chord_km(a: Vector, b: Vector) -> f64 {
    (a - b).length() * EARTH_RADIUS_KM
}
