//! Training posts as a stranger would have written them: each with its terms counted as if its
//! author had never posted. The gate learns from these, and the radius is calibrated on them.

use std::{ops::Range, sync::Arc};

use fearless_simd::{Level, Simd, dispatch};

use super::{
    Counts,
    features::{Parent, Shape, features, rank},
    kernels::Parts,
    postings::{Postings, Term, Use},
    sample::{Sample, SampledAuthor},
    tally::{Counter, Summary, Tally},
    worth::Reach,
};
use crate::{lanes::Halves, locate::adaptive::layout::TERMS_PER_POST, workers::Workers};

const TERMS_PER_JOB: usize = 512;
const POSTS_PER_JOB: usize = 256;

pub(super) struct Examples {
    pub posts: Vec<Example>,
    /// The terms of the posts, and for each, [`Tally::smoothed`].
    pub terms: Vec<Term>,
    pub smoothed: Vec<Vec<Parts>>,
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
    pub features: Vec<Halves>,
    /// Cells and numbers of authors to add to terms' smoothed parts, which for the post's own
    /// author are negative.
    pub additions: Vec<(u16, f32)>,
}

pub(super) struct ExampleTerm {
    pub reach: Reach,
    /// Its place in [`Examples::smoothed`].
    pub smoothed: u32,
    pub additions: Range<u32>,
}

impl Examples {
    pub fn new(counts: &Counts, postings: &Postings, sample: Sample, workers: &Workers) -> Self {
        let counted = workers.map(sample.terms.chunks(TERMS_PER_JOB), |terms| {
            let mut counter = counts.counter();
            let counted = terms.iter().map(|&term| {
                let uses = postings.uses(term);
                // A term of one author is unknown without them.
                let tally = if counts.has_one_author(uses) {
                    Tally::default()
                } else {
                    counter.for_leaving_out(uses)
                };
                ((uses, Shape::of(term, &counts.shapes, postings)), tally)
            });
            counted.collect::<Vec<_>>()
        });
        let (terms, tallies): (Vec<_>, Vec<_>) = counted.into_iter().flatten().unzip();

        let posts: usize = sample.authors.iter().map(|author| author.posts.len()).sum();
        let jobs = sample.authors.chunks((POSTS_PER_JOB * sample.authors.len()).div_ceil(posts));
        let posts = workers.map(jobs, |authors| {
            let mut others = LeaveOut {
                counts,
                terms: &terms,
                tallies: &tallies,
                counter: counts.counter(),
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
    counts: &'a Counts<'a>,
    terms: &'a [(&'a [Use], Shape)],
    tallies: &'a [Tally],
    counter: Counter<'a>,
    /// For each of the author's terms.
    left: Vec<Left>,
    own: Vec<(u16, f32)>,
}

/// What is left of a term without the author.
#[derive(Default)]
struct Left {
    summary: Summary,
    /// `None` if the model would not keep it.
    rank: Option<f32>,
    /// The author's shares, in [`LeaveOut::own`].
    own: Range<usize>,
}

impl LeaveOut<'_> {
    fn posts_by(&self, author: &SampledAuthor) -> Range<usize> {
        self.counts.posts.posts_by(self.counts.facts[author.posts[0].post].author)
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
                self.left.push(Left::default());
                continue;
            }
            let uses = &uses[uses.partition_point(|using| using.post() < first_post)..];
            let summary = self.counter.without_author(simd, tally, uses);
            let rank = if self.counts.keeps(shape, summary.authors()) {
                Some(rank(simd, &summary))
            } else {
                None
            };
            self.left.push(Left {
                summary,
                rank,
                own: self.own.len()..self.own.len() + self.counter.own.len(),
            });
            self.own.extend_from_slice(&self.counter.own);
        }
    }

    #[inline(always)]
    fn add_examples<S: Simd>(&self, simd: S, author: &SampledAuthor, examples: &mut Vec<Example>) {
        let own_prior = self.counts.own_prior(self.posts_by(author));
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
                cell: self.counts.facts[sampled.post].cell,
                point: self.counts.posts.location(sampled.post).to_vector().to_f32(),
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
        let mut parents = [Parent::NONE; 2];
        for (parent, place) in parents.iter_mut().zip(term.parents) {
            if let Some(place) = place {
                *parent = Parent::of(simd, &self.left[place as usize].summary);
            }
        }
        example.features.push(features(
            simd,
            &left.summary,
            self.terms[term.term as usize].1,
            parents,
        ));
        example.terms.push(ExampleTerm {
            reach: Reach::new(simd, &left.summary, cells, &self.counts.kernels),
            smoothed: term.term,
            additions: start as u32..example.additions.len() as u32,
        });
    }
}
