//! Training posts, each with its terms counted as if its author had never posted. The weighting network
//! learns from these, and the radius is calibrated on them.

use std::{ops::Range, sync::Arc};

use fearless_simd::{Level, Simd, dispatch};
use hashbrown::HashMap;

use super::{
    corpus::CellCorpus,
    features::{Constituent, TermShape, features, rank},
    gain::TermGain,
    kernels::KernelBlock,
    postings::{Occurrence, Postings, Term},
    tally::{TermCounter, TermSummary, TermTally},
};
use crate::{
    lanes::BlockPair,
    locate::{adaptive::layout::TERMS_PER_POST, train::CleanCorpus},
    workers::Workers,
};

const TERMS_PER_JOB: usize = 512;
const POSTS_PER_JOB: usize = 256;

pub(super) struct Examples {
    pub posts: Vec<Example>,
    /// The terms of the posts, and for each, [`TermTally::smoothed`].
    pub terms: Vec<Term>,
    pub smoothed: Vec<Vec<KernelBlock>>,
}

pub(super) struct Example {
    pub post: usize,
    pub weight: f64,
    pub cell: u16,
    pub point: [f32; 3],
    /// What the author added to each cell's prior.
    pub own_prior: Arc<[(u16, f32)]>,
    /// The best terms. Their features run beside them.
    pub terms: Vec<ExampleTerm>,
    pub features: Vec<BlockPair>,
    /// Cells and numbers of authors to add to terms' smoothed parts, which for the post's own
    /// author are negative.
    pub additions: Vec<(u16, f32)>,
}

pub(super) struct ExampleTerm {
    pub gain: TermGain,
    /// Its place in [`Examples::smoothed`].
    pub smoothed: u32,
    pub additions: Range<u32>,
}

impl Examples {
    pub fn new(
        corpus: &CellCorpus,
        postings: &Postings,
        sample: TermSample,
        workers: &Workers,
    ) -> Self {
        let counted = workers.map(sample.terms.chunks(TERMS_PER_JOB), |terms| {
            let mut counter = corpus.counter();
            let counted = terms.iter().map(|&term| {
                let uses = postings.uses(term);
                // A term of one author is unknown without them.
                let tally = if corpus.has_one_author(uses) {
                    TermTally::default()
                } else {
                    counter.for_leaving_out(uses)
                };
                ((uses, TermShape::of(term, &corpus.shapes, postings)), tally)
            });
            counted.collect::<Vec<_>>()
        });
        let (terms, tallies): (Vec<_>, Vec<_>) = counted.into_iter().flatten().unzip();

        let posts: usize = sample.authors.iter().map(|author| author.posts.len()).sum();
        let jobs = sample.authors.chunks((POSTS_PER_JOB * sample.authors.len()).div_ceil(posts));
        let posts = workers.map(jobs, |authors| {
            let mut others = LeaveOut {
                corpus,
                terms: &terms,
                tallies: &tallies,
                counter: corpus.counter(),
                left: Vec::new(),
                own: Vec::new(),
            };
            let mut examples = Vec::new();
            dispatch!(Level::new(), simd => for author in authors {
                others.leave_out(simd, author);
                others.add_examples(simd, author, &mut examples);
            });
            examples
        });
        Self {
            posts: posts.into_iter().flatten().collect(),
            terms: sample.terms,
            smoothed: tallies.into_iter().map(|tally| tally.smoothed).collect(),
        }
    }
}

/// One author after another, seen by a model trained on everyone else.
struct LeaveOut<'a> {
    corpus: &'a CellCorpus<'a>,
    terms: &'a [(&'a [Occurrence], TermShape)],
    tallies: &'a [TermTally],
    counter: TermCounter<'a>,
    /// For each of the author's terms.
    left: Vec<WithoutAuthor>,
    own: Vec<(u16, f32)>,
}

/// What is left of a term without the author.
#[derive(Default)]
struct WithoutAuthor {
    summary: TermSummary,
    /// `None` if the model would not keep it.
    rank: Option<f32>,
    /// The author's shares, in [`LeaveOut::own`].
    own: Range<usize>,
}

impl LeaveOut<'_> {
    fn posts_by(&self, author: &SampledAuthor) -> Range<usize> {
        self.corpus.posts.posts_by(self.corpus.facts[author.posts[0].post].author)
    }

    #[inline(always)]
    fn leave_out<S: Simd>(&mut self, simd: S, author: &SampledAuthor) {
        let first_post = self.posts_by(author).start;
        self.left.clear();
        self.own.clear();
        for term in &author.terms {
            let (tally, (uses, shape)) =
                (&self.tallies[term.term as usize], self.terms[term.term as usize]);
            if tally.shares.is_empty() {
                self.left.push(WithoutAuthor::default());
                continue;
            }
            let uses = &uses[uses.partition_point(|using| using.post() < first_post)..];
            let summary = self.counter.without_author(simd, tally, uses);
            let rank = if self.corpus.keeps(shape, summary.authors()) {
                Some(rank(simd, &summary))
            } else {
                None
            };
            self.left.push(WithoutAuthor {
                summary,
                rank,
                own: self.own.len()..self.own.len() + self.counter.own.len(),
            });
            self.own.extend_from_slice(&self.counter.own);
        }
    }

    #[inline(always)]
    fn add_examples<S: Simd>(&self, simd: S, author: &SampledAuthor, examples: &mut Vec<Example>) {
        let own_prior = self.corpus.own_prior(self.posts_by(author));
        let mut best = Vec::new();
        for sampled in &author.posts {
            best.clear();
            // Positive floats order as their bits do.
            let order = |&place: &u32| {
                Some(u64::from(!self.left[place as usize].rank?.to_bits()) << 32 | u64::from(place))
            };
            best.extend(sampled.terms.iter().filter_map(order));
            if best.len() > TERMS_PER_POST {
                best.select_nth_unstable(TERMS_PER_POST);
                best.truncate(TERMS_PER_POST);
            }
            let mut example = Example {
                post: sampled.post,
                weight: sampled.weight,
                cell: self.corpus.facts[sampled.post].cell,
                point: self.corpus.posts.location(sampled.post).to_vector().to_f32(),
                own_prior: Arc::clone(&own_prior),
                terms: Vec::with_capacity(best.len()),
                features: Vec::with_capacity(best.len()),
                additions: Vec::with_capacity(2 * best.len()),
            };
            for &order in &best {
                self.add_term(simd, author, order as u32 as usize, &mut example);
            }
            examples.push(example);
        }
    }

    #[inline(always)]
    fn add_term<S: Simd>(
        &self,
        simd: S,
        author: &SampledAuthor,
        place: usize,
        example: &mut Example,
    ) {
        let (term, left) = (author.terms[place], &self.left[place]);
        let (tally, own) = (&self.tallies[term.term as usize], &self.own[left.own.clone()]);
        let start = example.additions.len();
        let cells = if tally.smoothed.is_empty() {
            let own_share = |cell| own.iter().find(|own| own.0 == cell).map_or(0.0, |own| own.1);
            let others =
                tally.shares.iter().map(|&(cell, authors)| (cell, authors - own_share(cell)));
            example.additions.extend(others.filter(|&(_, authors)| authors > 1e-5));
            example.additions.len() - start
        } else {
            example.additions.extend(own.iter().map(|&(cell, share)| (cell, -share)));
            tally.shares.len()
        };
        let mut constituents = [Constituent::NONE; 2];
        for (constituent, place) in constituents.iter_mut().zip(term.constituents) {
            if let Some(place) = place {
                *constituent = Constituent::of(simd, &self.left[place as usize].summary);
            }
        }
        example.features.push(features(
            simd,
            &left.summary,
            self.terms[term.term as usize].1,
            constituents,
        ));
        example.terms.push(ExampleTerm {
            gain: TermGain::new(simd, &left.summary, cells, &self.corpus.kernels),
            smoothed: term.term,
            additions: start as u32..example.additions.len() as u32,
        });
    }
}

/// The weighting network learns no more from more posts than this.
const MAX_EXAMPLES: usize = 20_000;
/// Past this many posts nearly every term is widespread, and takes a kilobyte, so a third as many are used.
const LARGE_CORPUS: usize = 2_000_000;
/// Of a longer post, only this many words are learned from, so that a few essays cannot take all the time.
const MAX_WORDS: usize = 400;

pub(super) struct TermSample {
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
    /// Its place in [`TermSample::terms`].
    pub term: u32,
    /// The places among the author's terms of the shorter terms inside it.
    pub constituents: [Option<u32>; 2],
}

pub(super) struct SampledPost {
    pub post: usize,
    pub weight: f64,
    /// Places among the author's terms, each once.
    pub terms: Vec<u32>,
}

/// Where a term was last met.
struct LastSeen {
    term: u32,
    author: u32,
    post: u32,
    place: u32,
}

impl TermSample {
    pub fn new(all: &CleanCorpus, postings: &Postings) -> Self {
        let (mut terms, mut seen) = (Vec::new(), HashMap::new());
        let sample =
            all.sample(if all.len() > LARGE_CORPUS { MAX_EXAMPLES / 3 } else { MAX_EXAMPLES });
        let by_author = sample.chunk_by(|a, b| all.author(a.0) == all.author(b.0));
        let authors = by_author.map(|posts| {
            let mut sampled = SampledAuthor::default();
            for &(post, weight) in posts {
                let (author, tokens) = (all.author(post), all.tokens(post));
                let tokens = &tokens[..tokens.len().min(MAX_WORDS)];
                let mut centres = Vec::with_capacity(3 * tokens.len());
                let mut add = |term: Term, constituents| {
                    let last = seen.entry(term).or_insert_with(|| {
                        terms.push(term);
                        LastSeen {
                            term: terms.len() as u32 - 1,
                            author: u32::MAX,
                            post: u32::MAX,
                            place: 0,
                        }
                    });
                    if std::mem::replace(&mut last.author, author) != author {
                        last.place = sampled.terms.len() as u32;
                        sampled.terms.push(AuthorTerm { term: last.term, constituents });
                    }
                    if std::mem::replace(&mut last.post, post as u32) != post as u32 {
                        centres.push(last.place);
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
                sampled.posts.push(SampledPost { post, weight, terms: centres });
            }
            sampled
        });
        Self { authors: authors.collect(), terms }
    }
}
