//! Finds posts far from all others: typing errors, bad fixes, and one person's holiday. Left in,
//! they would stretch a grid or take cells of their own. A second city stays, however small, if it
//! has words of its own. Posts whose latitude and longitude were swapped have none.

use smallvec::SmallVec;

use super::{
    curve::{CurveEntry, LEVELS, neighbours, shared_level},
    local_words::LocalWords,
};
use crate::locate::train::corpus::StoredPost;

/// A post is no outlier if this many different pairs of position and author are within reach of it, from
/// this many authors.
const MIN_VISITS: usize = 5;
const MIN_AUTHORS: usize = 3;
/// The reach is 16 times the distance within which nine positions in ten have five others.
const REACH_LEVELS: u32 = 4;
/// In a dense corpus that would be a few streets, and drop the countryside. So the reach is also
/// at least the size of a cube with this share of the positions.
const REGION_SHARE: usize = 16;
/// A group is remote if it has under a fiftieth of the posts, and no more lie within four reaches.
const REMOTE_SHARE: usize = 50;
const REMOTE_LEVELS: u32 = 2;

pub(super) fn find(
    posts: &[StoredPost],
    curve: &[CurveEntry],
    local_words: &LocalWords,
) -> Vec<u32> {
    let mut positions: Vec<u64> = curve.iter().map(|entry| entry.0).collect();
    positions.dedup();
    if positions.len() <= 2 * MIN_VISITS {
        return Vec::new();
    }
    let near = level_with_company(&positions, MIN_VISITS, 0.9) + REACH_LEVELS;
    let reach = near.max(level_with_company(&positions, positions.len() / REGION_SHARE, 0.5));
    if reach >= LEVELS - 1 {
        return Vec::new();
    }
    // Where nearly all posts are by a few people, a place with one of them is as good as any.
    let cubes = |level: u32| curve.chunk_by(move |a, b| shared_level(a.0, b.0) <= level);
    let shared: usize = cubes(reach)
        .filter(|&entries| is_inhabited(posts, [entries], MIN_AUTHORS))
        .map(<[CurveEntry]>::len)
        .sum();
    let min_authors = if 2 * shared >= curve.len() { MIN_AUTHORS } else { 1 };

    let lonely = cubes(reach).filter(|entries| {
        !is_inhabited(posts, around(posts, curve, entries[0], reach), min_authors)
    });
    let wide = (reach + REMOTE_LEVELS).min(LEVELS - 1);
    let remote = cubes(wide).filter(|entries| {
        let group = || around(posts, curve, entries[0], wide);
        REMOTE_SHARE * group().map(<[CurveEntry]>::len).sum::<usize>() < curve.len()
            && !local_words.exist_in(group().flatten())
    });
    lonely.chain(remote).flatten().map(|entry| entry.1).collect()
}

/// The posts in each of the 27 cubes of `level` around a post.
fn around<'a>(
    posts: &[StoredPost],
    curve: &'a [CurveEntry],
    (_, post): CurveEntry,
    level: u32,
) -> impl Iterator<Item = &'a [CurveEntry]> + use<'a> {
    let cubes = neighbours(posts[post as usize].location, level);
    let before = move |code: u64| curve.partition_point(|entry| entry.0 >> (3 * level) < code);
    cubes.map(move |code| &curve[before(code)..before(code + 1)])
}

/// The lowest level at which `share` of the positions have `others` more in their cube.
fn level_with_company(positions: &[u64], others: usize, share: f64) -> u32 {
    let enough = |level: &u32| {
        let cubes = positions.chunk_by(|&a, &b| shared_level(a, b) <= *level);
        cubes.map(<[u64]>::len).filter(|&len| len > others).sum::<usize>() as f64
            >= share * positions.len() as f64
    };
    (0..LEVELS).collect::<Vec<_>>().partition_point(|level| !enough(level)) as u32
}

fn is_inhabited<'a>(
    posts: &[StoredPost],
    cubes: impl IntoIterator<Item = &'a [CurveEntry]>,
    min_authors: usize,
) -> bool {
    let (mut visits, mut authors) =
        (SmallVec::<[_; MIN_VISITS]>::new(), SmallVec::<[_; MIN_AUTHORS]>::new());
    cubes.into_iter().flatten().any(|&(code, post)| {
        let author = posts[post as usize].author;
        if visits.len() < MIN_VISITS && !visits.contains(&(code, author)) {
            visits.push((code, author));
        }
        if authors.len() < min_authors && !authors.contains(&author) {
            authors.push(author);
        }
        visits.len() == MIN_VISITS && authors.len() == min_authors
    })
}
