//! For each term, the posts that use it.

use hashbrown::HashMap;
use smallvec::SmallVec;

use crate::{
    lists::Lists,
    locate::{train::CleanCorpus, train::corpus::CorpusToken},
    text::{pair_key, prefix, prefix_key},
    workers::Workers,
};

/// A term, by the numbers of its words or its prefix.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Term {
    Prefix(u32),
    Word(u32),
    Pair(u32, u32),
}

/// One use of a term: the post, and how it was written there.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Occurrence(u32);

impl Occurrence {
    fn new(post: usize, token: CorpusToken) -> Self {
        Self(
            (post as u32) << 2
                | u32::from(token.is_hashtag()) << 1
                | u32::from(token.is_capitalised()),
        )
    }

    pub fn post(self) -> usize {
        (self.0 >> 2) as usize
    }

    pub fn is_hashtag(self) -> bool {
        self.0 & 2 != 0
    }

    pub fn is_capitalised(self) -> bool {
        self.0 & 1 != 0
    }
}

/// Every list of uses is in order of post, and so of author.
pub(super) struct Postings<'a> {
    posts: &'a CleanCorpus,
    /// For each word, its prefix.
    prefix_of: Vec<Option<u32>>,
    /// For each prefix, a word that has it.
    prefix_words: Vec<u32>,
    prefixes: Lists<Occurrence>,
    words: Lists<Occurrence>,
    /// For each first word, the second words in order. `pair_uses` runs beside it.
    seconds: Lists<u32>,
    pair_uses: Lists<Occurrence>,
}

impl<'a> Postings<'a> {
    pub fn new(posts: &'a CleanCorpus, workers: &Workers) -> Self {
        let vocabulary = posts.vocabulary();
        let (mut numbers, mut prefix_words) = (HashMap::new(), Vec::new());
        let prefix_of: Vec<Option<u32>> = (0..vocabulary.len())
            .map(|word| {
                Some(*numbers.entry(prefix(vocabulary.text(word))?).or_insert_with(|| {
                    prefix_words.push(word as u32);
                    prefix_words.len() as u32 - 1
                }))
            })
            .collect();

        let ((words, prefixes), (seconds, pair_uses)) = workers.join(
            || {
                let uses = by_post(posts).flat_map(|(post, tokens)| {
                    tokens
                        .iter()
                        .map(move |&token| (token.word() as u32, Occurrence::new(post, token)))
                });
                let words = Lists::new(vocabulary.len(), uses.clone());
                let uses =
                    uses.filter_map(|(word, using)| Some((prefix_of[word as usize]?, using)));
                let prefixes = Lists::new(prefix_words.len(), uses);
                (words, prefixes)
            },
            || gather_pairs(posts, workers),
        );
        Self { posts, prefix_of, prefix_words, prefixes, words, seconds, pair_uses }
    }

    pub fn prefix_count(&self) -> usize {
        self.prefix_words.len()
    }

    pub fn word_count(&self) -> usize {
        self.prefix_of.len()
    }

    pub fn prefix_of(&self, word: u32) -> Option<u32> {
        self.prefix_of[word as usize]
    }

    pub fn uses(&self, term: Term) -> &[Occurrence] {
        match term {
            Term::Prefix(prefix) => self.prefixes.of(prefix as usize),
            Term::Word(word) => self.words.of(word as usize),
            Term::Pair(first, second) => {
                let seconds = self.seconds.of(first as usize);
                let start = seconds.partition_point(|&other| other < second);
                let len = seconds[start..].partition_point(|&other| other == second);
                &self.pair_uses.of(first as usize)[start..][..len]
            }
        }
    }

    /// Frees the uses of the prefixes, which [`Self::uses`] may then not be asked for.
    pub fn free_prefix_uses(&mut self) {
        self.prefixes = Lists::default();
    }

    /// The pairs that start with `first`, and their uses.
    pub fn pairs(&self, first: u32) -> impl Iterator<Item = (Term, &[Occurrence])> {
        let mut uses = self.pair_uses.of(first as usize);
        self.seconds.of(first as usize).chunk_by(|a, b| a == b).map(move |run| {
            let own;
            (own, uses) = uses.split_at(run.len());
            (Term::Pair(first, run[0]), own)
        })
    }

    /// A term's one or two words, or its prefix.
    pub fn spelling(&self, term: Term) -> SmallVec<[&'a str; 2]> {
        let text = |word: u32| self.posts.vocabulary().text(word as usize);
        match term {
            Term::Prefix(number) => {
                prefix(text(self.prefix_words[number as usize])).into_iter().collect()
            }
            Term::Word(word) => [text(word)].into_iter().collect(),
            Term::Pair(first, second) => [text(first), text(second)].into(),
        }
    }

    /// The key that a query computes for the term.
    pub fn key(&self, term: Term) -> u64 {
        let key = |word: u32| self.posts.vocabulary().key(word as usize);
        match term {
            Term::Prefix(_) => prefix_key(self.spelling(term)[0]),
            Term::Word(word) => key(word),
            Term::Pair(first, second) => pair_key(key(first), key(second)),
        }
    }
}

fn by_post(posts: &CleanCorpus) -> impl Iterator<Item = (usize, &[CorpusToken])> + Clone {
    (0..posts.len()).map(|post| (post, posts.tokens(post)))
}

fn gather_pairs(posts: &CleanCorpus, workers: &Workers) -> (Lists<u32>, Lists<Occurrence>) {
    const LISTS_PER_JOB: usize = 256;
    let words = posts.vocabulary().len();
    let pairs = by_post(posts)
        .flat_map(|(post, tokens)| tokens.windows(2).map(move |pair| (post, pair[0], pair[1])));
    let seconds =
        pairs.clone().map(|(_, first, second)| (first.word() as u32, second.word() as u32));
    // A pair counts as capitalised or as a hashtag where both its words are.
    let uses = pairs.map(|(post, first, second)| {
        (
            first.word() as u32,
            Occurrence(Occurrence::new(post, first).0 & Occurrence::new(post, second).0),
        )
    });
    let (mut seconds, mut uses) = (Lists::new(words, seconds), Lists::new(words, uses));
    let lists = seconds.iter_mut().zip(uses.iter_mut()).filter(|(seconds, _)| seconds.len() > 1);
    workers.map(lists.collect::<Vec<_>>().chunks_mut(LISTS_PER_JOB), |lists| {
        let mut pairs = Vec::new();
        for (seconds, uses) in lists {
            pairs.extend(
                seconds
                    .iter()
                    .zip(uses.iter())
                    .map(|(&second, using)| u64::from(second) << 32 | u64::from(using.0)),
            );
            pairs.sort_unstable();
            for ((second, using), pair) in
                seconds.iter_mut().zip(uses.iter_mut()).zip(pairs.drain(..))
            {
                (*second, *using) = ((pair >> 32) as u32, Occurrence(pair as u32));
            }
        }
    });
    (seconds, uses)
}
