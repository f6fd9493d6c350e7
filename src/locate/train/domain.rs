//! Builds the domain filter, and sets its cut so that few posts by new authors fail it.

use std::cmp::Reverse;

use super::{CleanCorpus, Prediction, calibrate::weighted_rank};
use crate::{
    Settings,
    locate::domain::{DomainFilter, TOP_LEVEL, entry, score, slot},
    sort::SortCompact,
    text::is_mark,
};

/// The share of the region's own posts that are called foreign.
const REJECTED_SHARE: f64 = 0.02;
/// The cut is at least this many usual levels below 0, so that one unknown word beside a usual one,
/// which scores −0.71 of them, never makes a text foreign.
const LEAST_CUT: f32 = 0.75;
/// With fewer words or held-out predictions, too little is known of the language to call any text foreign.
const MIN_WORDS: usize = 100;
const MIN_PREDICTIONS: usize = 50;
/// A word loses its slot to a commoner one. With these, nearly all losers are rare words.
const SLOTS_PER_WORD: usize = 4;
/// Added to each word's authors, so that a word without any has a logarithm.
const PSEUDO_AUTHORS: f32 = 0.5;

/// How many authors of a region used each word.
pub(super) struct WordFrequencies<'a> {
    posts: &'a CleanCorpus,
    settings: Settings,
    authors: Vec<u32>,
    words_kept: usize,
    table: DomainFilter<Vec<u8>>,
}

impl<'a> WordFrequencies<'a> {
    pub fn new(posts: &'a CleanCorpus, settings: Settings, max_bytes: usize) -> Self {
        let mut used = Self {
            posts,
            settings,
            authors: count_authors(posts),
            words_kept: 0,
            table: DomainFilter::default(),
        };
        let words =
            used.authors.iter().enumerate().map(|(word, &authors)| (Reverse(authors), word));
        let mut kept: Vec<_> =
            words.filter(|&(Reverse(authors), word)| used.level(word, authors) > 0).collect();
        kept.sort_compact_by(Ord::cmp);
        let len = (SLOTS_PER_WORD * kept.len()).min(max_bytes / size_of::<u16>());
        let mut slots = vec![[0; 2]; len];
        for &(Reverse(authors), word) in kept.iter().take(len).rev() {
            let key = posts.vocabulary().key(word);
            slots[slot(key, len)] = entry(key, used.level(word, authors)).to_le_bytes();
        }
        (used.words_kept, used.table.slots) = (kept.len().min(len), slots.into_flattened());
        used
    }

    fn level(&self, word: usize, authors: u32) -> u16 {
        let is_mention = self.posts.vocabulary().text(word).starts_with('@');
        let ln = |authors: f32| (authors / PSEUDO_AUTHORS).ln_1p();
        if !self.settings.keeps(is_mention, self.posts.people(authors as usize)) {
            return 0;
        }
        (f32::from(TOP_LEVEL) * ln(authors as f32) / ln(self.posts.authors() as f32)).round() as u16
    }

    /// The key of each word of a post, and the level that it would have without the post's author.
    pub fn without_author(&self, post: usize) -> (Vec<u64>, Vec<u16>) {
        let (vocabulary, table) = (self.posts.vocabulary(), self.table.map(Vec::as_slice));
        let words = self.posts.tokens(post).iter().map(|token| token.word());
        let key_and_level = |word: usize| {
            let key = vocabulary.key(word);
            (key, if table.level(key) > 0 { self.level(word, self.authors[word] - 1) } else { 0 })
        };
        words.filter(|&word| !is_mark(vocabulary.text(word).as_bytes())).map(key_and_level).unzip()
    }

    /// The table, with the cut that rejects few of the held-out predictions' posts.
    pub fn calibrated(self, predictions: &[Prediction]) -> DomainFilter<Vec<u8>> {
        if self.words_kept < MIN_WORDS || predictions.len() < MIN_PREDICTIONS {
            return DomainFilter { cut: f32::MIN, ..self.table };
        }
        let texts: Vec<_> =
            predictions.iter().map(|prediction| self.without_author(prediction.post)).collect();
        let levels = texts.iter().flat_map(|(_, levels)| levels);
        let usual_level = levels.clone().map(|&level| u64::from(level)).sum::<u64>() as f32
            / levels.count().max(1) as f32;
        let mut scores: Vec<_> = (texts.iter().zip(predictions))
            .map(|((keys, levels), prediction)| {
                (score(keys, usual_level, |at, _| levels[at]), prediction.weight)
            })
            .collect();
        scores.sort_compact_by(|a, b| a.0.total_cmp(&b.0));
        let cut = scores[weighted_rank(scores.iter().map(|score| score.1), REJECTED_SHARE)].0;
        DomainFilter { usual_level, cut: cut.min(-LEAST_CUT * usual_level), ..self.table }
    }
}

/// The number of authors who used each word.
fn count_authors(posts: &CleanCorpus) -> Vec<u32> {
    let mut words = vec![(0, u32::MAX); posts.vocabulary().len()];
    for post in 0..posts.len() {
        let author = posts.author(post);
        for token in posts.tokens(post) {
            let (authors, last) = &mut words[token.word()];
            *authors += u32::from(std::mem::replace(last, author) != author);
        }
    }
    words.into_iter().map(|(authors, _)| authors).collect()
}
