//! Lists the terms of the posts that the gate will learn from, author by author.

use hashbrown::HashMap;

use super::postings::{Postings, Term};
use crate::locate::train::Cleaned;

/// The gate learns no more from more posts than this.
const MAX_EXAMPLES: usize = 20_000;
/// Past this many posts nearly every term is widespread, and takes a kilobyte, so a third as many are used.
const LARGE_CORPUS: usize = 2_000_000;
/// Of a longer post, only this many words are learned from, so that a few essays cannot take all the time.
const MAX_WORDS: usize = 400;

pub(super) struct Sample {
    /// Each term once.
    pub terms: Vec<Term>,
    pub authors: Vec<SampledAuthor>,
}

#[derive(Default)]
pub(super) struct SampledAuthor {
    /// Each of the author's terms once.
    pub terms: Vec<AuthorTerm>,
    pub posts: Vec<SampledPost>,
}

#[derive(Clone, Copy)]
pub(super) struct AuthorTerm {
    /// Its place in [`Sample::terms`].
    pub term: u32,
    /// The places among the author's terms of the shorter terms inside it.
    pub parents: [Option<u32>; 2],
}

pub(super) struct SampledPost {
    pub post: usize,
    pub weight: f64,
    /// Places among the author's terms, each once.
    pub terms: Vec<u32>,
}

/// Where a term was last met.
struct Seen {
    term: u32,
    author: u32,
    post: u32,
    place: u32,
}

impl Sample {
    pub fn new(all: &Cleaned, postings: &Postings) -> Self {
        let (mut terms, mut seen) = (Vec::new(), HashMap::new());
        let sample =
            all.sample(if all.len() > LARGE_CORPUS { MAX_EXAMPLES / 3 } else { MAX_EXAMPLES });
        let by_author = sample.chunk_by(|a, b| all.author(a.0) == all.author(b.0));
        let authors = by_author.map(|posts| {
            let mut sampled = SampledAuthor::default();
            for &(post, weight) in posts {
                let (author, tokens) = (all.author(post), all.tokens(post));
                let tokens = &tokens[..tokens.len().min(MAX_WORDS)];
                let mut places = Vec::with_capacity(3 * tokens.len());
                let mut add = |term: Term, parents| {
                    let last = seen.entry(term).or_insert_with(|| {
                        terms.push(term);
                        Seen {
                            term: terms.len() as u32 - 1,
                            author: u32::MAX,
                            post: u32::MAX,
                            place: 0,
                        }
                    });
                    if std::mem::replace(&mut last.author, author) != author {
                        last.place = sampled.terms.len() as u32;
                        sampled.terms.push(AuthorTerm { term: last.term, parents });
                    }
                    if std::mem::replace(&mut last.post, post as u32) != post as u32 {
                        places.push(last.place);
                    }
                    Some(last.place)
                };
                let mut previous = None;
                for word in tokens.iter().map(|token| token.word() as u32) {
                    let prefix = postings
                        .prefix_of(word)
                        .and_then(|prefix| add(Term::Prefix(prefix), [None; 2]));
                    let place = add(Term::Word(word), [prefix, None]);
                    if let Some((first, first_place)) = previous.replace((word, place)) {
                        add(Term::Pair(first, word), [first_place, place]);
                    }
                }
                sampled.posts.push(SampledPost { post, weight, terms: places });
            }
            sampled
        });
        Self { authors: authors.collect(), terms }
    }
}
