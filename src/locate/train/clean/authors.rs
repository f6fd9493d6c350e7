//! Guesses who wrote the posts that have no author. Posts that are near each other and alike count
//! as one person's. A shared position alone is no sign, since it may be a town's centre.

use smallvec::SmallVec;

use super::curve::{code, cube};
use crate::{
    locate::{Corpus, train::corpus::StoredPost},
    text::pair_key,
    workers::Workers,
};

const MAX_DISTANCE_KM: f64 = 0.3;
/// The least Jaccard similarity of two posts' words and word pairs.
const MIN_OVERLAP: f64 = 0.3;
/// Each round compares the posts that share a cube about 400 m wide and a MinHash. It finds a
/// third of the pairs that barely qualify, and nearly all that are close copies.
const ROUNDS: u32 = 4;
const CUBE_LEVEL: u32 = 6;
const MAX_COMPARISONS: usize = 4;

/// Makes the posts without an author one person's.
pub(super) fn pool(posts: &mut [StoredPost]) {
    let author = first_free_author(posts);
    posts.iter_mut().for_each(|post| post.author = post.author.min(author));
}

fn first_free_author(posts: &[StoredPost]) -> u32 {
    let named = posts.iter().filter(|post| post.author != StoredPost::NO_AUTHOR);
    named.map(|post| post.author + 1).max().unwrap_or(0)
}

pub(super) fn infer(corpus: &mut Corpus, workers: &Workers) {
    let unsigned = || {
        (0..corpus.len() as u32)
            .filter(|&post| corpus.posts[post as usize].author == StoredPost::NO_AUTHOR)
    };
    // A post joins a leader, never a follower, so likeness cannot chain across a city.
    let mut leaders: Vec<u32> = unsigned().collect();
    if leaders.is_empty() {
        return;
    }
    let mut leader_of: Vec<u32> = (0..corpus.len() as u32).collect();
    for round in 0..ROUNDS {
        let buckets = workers.map(leaders.chunks(1024), |posts| {
            posts.iter().map(|&post| (bucket(corpus, post, round), post)).collect::<Vec<_>>()
        });
        let mut buckets = buckets.concat();
        workers.sort(&mut buckets);
        let shared: Vec<_> =
            buckets.chunk_by(|a, b| a.0 == b.0).filter(|bucket| bucket.len() > 1).collect();
        let joins = workers.map(shared.chunks(256), |buckets| {
            buckets.iter().flat_map(|bucket| join(corpus, bucket)).collect::<Vec<_>>()
        });
        for (post, leader) in joins.into_iter().flatten() {
            leader_of[post as usize] = leader;
        }
        leaders.retain(|&post| leader_of[post as usize] == post);
    }
    let first_free = first_free_author(&corpus.posts);
    // A leader comes before its followers, and so has its author by then.
    for post in unsigned().collect::<Vec<_>>() {
        let leader = leader_of[post as usize];
        corpus.posts[post as usize].author =
            if leader == post { first_free + post } else { corpus.posts[leader as usize].author };
    }
}

fn terms(corpus: &Corpus, post: u32) -> impl Iterator<Item = u64> {
    let tokens = corpus.tokens_of(&corpus.posts[post as usize]);
    let pairs =
        tokens.windows(2).map(|pair| (pair[0].word() as u64 + 1) << 32 | pair[1].word() as u64);
    tokens.iter().map(|token| token.word() as u64).chain(pairs)
}

fn bucket(corpus: &Corpus, post: u32, round: u32) -> u64 {
    // The cubes shift each round, so that no edge parts two posts every time.
    let shift = (round << CUBE_LEVEL) / ROUNDS;
    let cube = cube(corpus.posts[post as usize].location).map(|axis| (axis + shift) >> CUBE_LEVEL);
    let least = terms(corpus, post).map(|term| pair_key(pair_key(term, round.into()), 0)).min();
    pair_key(code(cube), least.unwrap_or_default())
}

/// The posts of a bucket that follow an earlier one, each with that leader.
fn join(corpus: &Corpus, bucket: &[(u64, u32)]) -> Vec<(u32, u32)> {
    let mut leaders = SmallVec::<[(u32, Vec<u64>); MAX_COMPARISONS]>::new();
    let mut joins = Vec::new();
    for &(_, post) in bucket {
        let mut own: Vec<u64> = terms(corpus, post).collect();
        own.sort_unstable();
        own.dedup();
        let location = |post: u32| corpus.posts[post as usize].location;
        let leader = leaders.iter().find(|(leader, theirs)| {
            let shared = own.iter().filter(|term| theirs.binary_search(term).is_ok()).count();
            shared as f64 >= MIN_OVERLAP * (own.len() + theirs.len() - shared) as f64
                && location(post).distance_km(location(*leader)) <= MAX_DISTANCE_KM
        });
        if let Some(&(leader, _)) = leader {
            joins.push((post, leader));
        } else {
            leaders.truncate(MAX_COMPARISONS - 1);
            leaders.insert(0, (post, own));
        }
    }
    joins
}

/// The number of posts by each author.
pub(super) fn count_posts(posts: &[StoredPost]) -> Vec<u32> {
    let mut counts = vec![0; first_free_author(posts) as usize];
    let signed = posts.iter().filter(|post| post.author != StoredPost::NO_AUTHOR);
    signed.for_each(|post| counts[post.author as usize] += 1);
    counts
}

/// An author with more than this share of the posts keeps a hundredth of the corpus, or these few.
const MAX_SHARE: f64 = 0.2;
const MIN_KEPT: usize = 100;
/// Among fewer authors, a large share is nothing unusual.
const MIN_AUTHORS: usize = 50;

/// The surplus posts of an author who wrote much of the corpus. Counting authors keeps such a bot from
/// owning a word, but it would still add a false author to most words.
pub(super) fn of_prolific(posts: &[StoredPost]) -> Vec<u32> {
    let posts_by = count_posts(posts);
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
