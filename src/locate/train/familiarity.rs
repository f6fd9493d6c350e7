//! Builds the table that tells a foreign text, and sets its cut on posts as strangers would write them.

use std::cmp::Reverse;

use super::{Cleaned, Trial, calibrate::weighted_rank};
use crate::{
    Settings,
    locate::familiarity::{Familiarity, TOP_LEVEL, entry, score, slot},
    sort::SortCompact,
    text::is_mark,
};

/// The share of the region's own posts that are called foreign.
const REJECTED_SHARE: f64 = 0.02;
/// The cut is at least this many usual levels below 0, so that one unknown word beside a usual one,
/// which scores −0.71 of them, never makes a text foreign.
const LEAST_CUT: f32 = 0.75;
/// With fewer words or trials, too little is known of the language to call any text foreign.
const MIN_WORDS: usize = 100;
const MIN_TRIALS: usize = 50;
/// A word loses its slot to a commoner one. With these, nearly all losers are rare words.
const SLOTS_PER_WORD: usize = 4;
/// Added to each word's authors, so that a word without any has a logarithm.
const PSEUDO_AUTHORS: f32 = 0.5;

pub(super) fn learn(
    posts: &Cleaned,
    settings: &Settings,
    trials: &[Trial],
    max_bytes: usize,
) -> Familiarity<Vec<u8>> {
    let (vocabulary, authors) = (posts.vocabulary(), count_authors(posts));
    let scale = f32::from(TOP_LEVEL) / (posts.authors() as f32 / PSEUDO_AUTHORS).ln_1p();
    let level = |word: usize, authors: u32| {
        let is_kept =
            settings.keeps(vocabulary.text(word).starts_with('@'), posts.people(authors as usize));
        if is_kept { ((authors as f32 / PSEUDO_AUTHORS).ln_1p() * scale).round() as u16 } else { 0 }
    };
    let mut known: Vec<_> = (0..vocabulary.len())
        .filter(|&word| level(word, authors[word]) > 0)
        .map(|word| (Reverse(authors[word]), word))
        .collect();
    let len = (SLOTS_PER_WORD * known.len()).min(max_bytes / size_of::<u16>());
    if known.len().min(len) < MIN_WORDS || trials.len() < MIN_TRIALS {
        return Familiarity::default();
    }
    known.sort_unstable();
    let mut slots = vec![[0; 2]; len];
    for &(Reverse(authors), word) in known.iter().rev() {
        let key = vocabulary.key(word);
        slots[slot(key, len)] = entry(key, level(word, authors)).to_le_bytes();
    }

    let mut table = Familiarity { slots: slots.into_flattened(), ..Familiarity::default() };
    let view = table.map(Vec::as_slice);
    let as_stranger = |trial: &Trial| -> (Vec<u64>, Vec<u16>) {
        let words = posts.tokens(trial.post).iter().map(|token| token.word());
        let words = words.filter(|&word| !is_mark(vocabulary.text(word).as_bytes()));
        let key_and_level = |word: usize| {
            let key = vocabulary.key(word);
            (key, if view.level(key) > 0 { level(word, authors[word] - 1) } else { 0 })
        };
        words.map(key_and_level).unzip()
    };
    let texts: Vec<_> = trials.iter().map(as_stranger).collect();
    let levels = texts.iter().flat_map(|(_, levels)| levels);
    let usual_level = levels.clone().map(|&level| u64::from(level)).sum::<u64>() as f32
        / levels.count().max(1) as f32;
    let mut scores: Vec<_> = (texts.iter().zip(trials))
        .map(|((keys, levels), trial)| {
            (score(keys, usual_level, |place, _| levels[place]), trial.weight)
        })
        .collect();
    scores.sort_compact_by(|a, b| a.0.total_cmp(&b.0));
    let cut = scores[weighted_rank(scores.iter().map(|score| score.1), REJECTED_SHARE)].0;
    (table.usual_level, table.cut) = (usual_level, cut.min(-LEAST_CUT * usual_level));
    table
}

/// The number of authors who used each word.
fn count_authors(posts: &Cleaned) -> Vec<u32> {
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
