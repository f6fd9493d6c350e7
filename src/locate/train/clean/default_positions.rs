//! Finds default positions: the point, often a city's centroid, that a service gives to posts from
//! anywhere. Many posts also share a venue or a town's centre, but that has words of its own.

use hashbrown::HashSet;

use super::{curve::CurveEntry, local_words::LocalWords};
use crate::locate::train::corpus::StoredPost;

/// A position with fewer posts does little harm, and they have too few words to test.
const MIN_SHARE: f64 = 0.02;
const MIN_POSTS: usize = 100;
const MIN_AUTHORS: usize = 20;
/// With this share of its posts at shared positions, the corpus has town-level positions throughout.
const TOWN_LEVEL_SHARE: f64 = 0.8;

pub(super) fn find(
    posts: &[StoredPost],
    curve: &[CurveEntry],
    local_words: &LocalWords,
) -> Vec<u32> {
    let shared_by = |least: usize| {
        curve.chunk_by(|a, b| a.0 == b.0).filter(move |shared| shared.len() >= least)
    };
    let has_many_authors = |shared: &[CurveEntry], least: usize| {
        let mut authors = HashSet::new();
        shared
            .iter()
            .any(|&(_, post)| authors.insert(posts[post as usize].author) && authors.len() >= least)
    };
    let on_shared_positions: usize =
        shared_by(5).filter(|shared| has_many_authors(shared, 5)).map(<[CurveEntry]>::len).sum();
    let town_level = on_shared_positions as f64 >= TOWN_LEVEL_SHARE * curve.len() as f64;
    // A small town may have no words of its own by chance, so such a corpus needs more posts to test.
    let least_posts = if town_level { 10 * MIN_POSTS } else { MIN_POSTS };
    let large = shared_by(least_posts.max((MIN_SHARE * curve.len() as f64) as usize));
    // What holds most of the corpus has too little beside it to be compared with.
    let defaults = large.filter(|shared| {
        4 * shared.len() <= 3 * curve.len()
            && has_many_authors(shared, MIN_AUTHORS)
            && !local_words.exist_in(*shared)
    });
    defaults.flatten().map(|entry| entry.1).collect()
}
