//! Thins out an author who wrote much of the corpus. Counting authors keeps such a bot from owning
//! a word, but it would still add a false author to most words.

use crate::locate::train::corpus::StoredPost;

/// An author with more than this share of the posts keeps a hundredth of the corpus, or these few.
const MAX_SHARE: f64 = 0.2;
const MIN_KEPT: usize = 100;
/// Among fewer authors, a large share is nothing unusual.
const MIN_AUTHORS: usize = 50;

pub(super) fn find(posts: &[StoredPost]) -> Vec<u32> {
    let posts_by = super::authors::count_posts(posts);
    if posts_by.iter().filter(|&&count| count > 0).count() < MIN_AUTHORS {
        return Vec::new();
    }
    let kept = MIN_KEPT.max(posts.len() / 100);
    let mut seen = vec![0usize; posts_by.len()];
    let surplus = (0..posts.len() as u32).filter(|&post| {
        let author = posts[post as usize].author as usize;
        seen[author] += 1;
        f64::from(posts_by[author]) > MAX_SHARE * posts.len() as f64
            && !seen[author].is_multiple_of((posts_by[author] as usize).div_ceil(kept))
    });
    surplus.collect()
}
