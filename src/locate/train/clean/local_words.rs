//! Tells a real place from a mistake by its language: a real place has words of its own.

use std::cell::OnceCell;

use hashbrown::HashMap;

use super::curve::CurveEntry;
use crate::locate::Corpus;

/// A word is a place's own if it is this many times as common there as elsewhere, this many authors
/// use it there, and chance would give that about once in 10⁵ words.
const MIN_LIFT: f64 = 3.0;
const MIN_AUTHORS: f64 = 3.0;
const MIN_LOG_LIKELIHOOD: f64 = 10.0;
/// A real place has at least one use of its own words for each fifty posts.
const MIN_USES_PER_POST: f64 = 0.02;

pub(super) struct LocalWords<'a> {
    corpus: &'a Corpus,
    /// Most corpora have no doubtful place, and never need these.
    weights: OnceCell<PostWeights>,
}

/// Posts weigh as they do in training, so that one prolific author's words stand out nowhere.
struct PostWeights {
    of_post: Vec<f64>,
    of_word: Vec<f64>,
    total: f64,
}

/// A word's use in one place.
#[derive(Default)]
struct LocalUse {
    weight: f64,
    authors: f64,
    last_author: Option<u32>,
}

impl<'a> LocalWords<'a> {
    pub fn new(corpus: &'a Corpus) -> Self {
        Self { corpus, weights: OnceCell::new() }
    }

    pub fn exist_in<'b>(&self, place: impl IntoIterator<Item = &'b CurveEntry>) -> bool {
        let (corpus, weights) =
            (self.corpus, self.weights.get_or_init(|| PostWeights::new(self.corpus)));
        let mut posts: Vec<CurveEntry> = place
            .into_iter()
            .map(|&(_, post)| (corpus.posts[post as usize].author.into(), post))
            .collect();
        posts.sort_unstable();
        let (mut words, mut inside) = (HashMap::<usize, LocalUse>::new(), 0.0);
        for &(_, post) in &posts {
            let (post, weight) = (&corpus.posts[post as usize], weights.of_post[post as usize]);
            inside += weight;
            for token in corpus.tokens_of(post) {
                let word = words.entry(token.word()).or_default();
                word.weight += weight;
                word.authors +=
                    f64::from(word.last_author.replace(post.author) != Some(post.author));
            }
        }
        let by_chance = inside / weights.total;
        let own = words.iter().filter(|&(&word, local)| {
            // Half an author more elsewhere keeps the lift of a word seen only here finite.
            let share = local.weight / (weights.of_word[word] + 0.5 * local.weight / local.authors);
            let lift = share / (1.0 - share) * (1.0 - by_chance) / by_chance;
            let divergence = share * (share / by_chance).ln()
                + (1.0 - share) * ((1.0 - share) / (1.0 - by_chance)).ln();
            lift >= MIN_LIFT
                && local.authors >= MIN_AUTHORS
                && local.authors / share * divergence >= MIN_LOG_LIKELIHOOD
        });
        // Whole numbers add up the same in any order, and the map's order varies.
        let thousandths: u64 = own.map(|(_, local)| (1000.0 * local.weight) as u64).sum();
        thousandths as f64 >= 1000.0 * MIN_USES_PER_POST * inside
    }
}

impl PostWeights {
    fn new(corpus: &Corpus) -> Self {
        let posts_by = super::authors::count_posts(&corpus.posts);
        let of_post: Vec<f64> = corpus
            .posts
            .iter()
            .map(|post| super::weight(posts_by[post.author as usize] as usize))
            .collect();
        let mut of_word = vec![0.0; corpus.vocabulary.len()];
        for (post, weight) in corpus.posts.iter().zip(&of_post) {
            corpus.tokens_of(post).iter().for_each(|token| of_word[token.word()] += weight);
        }
        Self { total: of_post.iter().sum(), of_post, of_word }
    }
}
