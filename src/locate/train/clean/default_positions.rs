//! Finds default positions: the point, often a city's centroid, that a service gives to posts from
//! anywhere. A venue or a town's centre makes a heap too, but has words of its own.

use hashbrown::HashSet;

use super::{curve::CurveEntry, local_words::LocalWords};
use crate::locate::train::corpus::StoredPost;

/// A smaller heap does little harm, and has too few words to be judged by.
const MIN_SHARE: f64 = 0.02;
const MIN_POSTS: usize = 100;
const MIN_AUTHORS: usize = 20;
/// With this share of the posts in heaps, the corpus has town-level positions throughout.
const TOWN_LEVEL_SHARE: f64 = 0.8;

pub(super) fn find(
    posts: &[StoredPost],
    curve: &[CurveEntry],
    local_words: &LocalWords,
) -> Vec<u32> {
    let default_positions =
        |least: usize| curve.chunk_by(|a, b| a.0 == b.0).filter(move |heap| heap.len() >= least);
    let has_many_authors = |heap: &[CurveEntry], least: usize| {
        let mut authors = HashSet::new();
        heap.iter()
            .any(|&(_, post)| authors.insert(posts[post as usize].author) && authors.len() >= least)
    };
    let on_shared_positions: usize = default_positions(5)
        .filter(|heap| has_many_authors(heap, 5))
        .map(<[CurveEntry]>::len)
        .sum();
    let town_level = on_shared_positions as f64 >= TOWN_LEVEL_SHARE * curve.len() as f64;
    // A small town may say nothing of its own by chance, so there only a large heap is judged.
    let least_posts = if town_level { 10 * MIN_POSTS } else { MIN_POSTS };
    let large = default_positions(least_posts.max((MIN_SHARE * curve.len() as f64) as usize));
    // What holds most of the corpus has too little beside it to be compared with.
    let defaults = large.filter(|heap| {
        4 * heap.len() <= 3 * curve.len()
            && has_many_authors(heap, MIN_AUTHORS)
            && !local_words.exist_in(*heap)
    });
    defaults.flatten().map(|entry| entry.1).collect()
}
