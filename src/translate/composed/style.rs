//! All that is learnt from the pairs of one language, and the confidence in a spelling.
//!
//! The confidence is a softmax over a name's spellings and "none of these". With enough pairs it is
//! a reranker, whose weights are fitted to the map: each pair is hidden in turn, and spelt from the
//! others. With fewer, only the rules spell, under weights that were fitted beforehand.

use std::sync::LazyLock;

use hashbrown::HashMap;

use super::{
    letters::{TrainingPair, hash_of, is_in_word, is_syllabic, key_of},
    proposer::{AlignedPairs, Conventions, Proposals, Proposer, RerankerFeatures},
    reading::SourceLanguage,
};
use crate::{
    LatLon,
    learn::{Choices, Features, features, flag, softmax},
    text::pair_key,
};

/// Fewer pairs say too little of a map to fit the reranker to.
pub const MIN_PAIRS: usize = 20;
/// Each pair is spelt without the others of its fold, up to about this many pairs in all.
const FOLDS: usize = 6;
const MAX_HELD_OUT: usize = 2800;
/// One over the variance of the reranker's prior. The bias is left freer, since maps differ most in it.
const PRECISION: f32 = 3.0;
const BIAS_PRECISION: f32 = 0.3;
const NEWTON_STEPS: usize = 6;
/// The names that a map lacks are less like those that it has than those are like each other. This
/// much is added to the score of none, which takes about 0.08 off a middling confidence.
const DOMAIN_SHIFT: f32 = 0.35;
/// A short name is one word, or a stem of this many syllables in Chinese and in Korean.
const SHORT_STEMS: [usize; 2] = [2, 3];
/// Scales the rules' confidence where the name's language is a guess, to under the default minimum.
const GUESSED: f32 = 0.6;

features! {
    /// What tells whether a spelling by rule is right, where no pair shows the map's style.
    RuleFeatures {
        bias,
        /// The language has no standard here, and is read a letter at a time.
        no_standard,
        /// The target is not English, which most standards were made for.
        not_english,
        /// A built-in generic word gave it.
        generic,
        /// The logarithm of its probability among the rules' spellings, and of its reading's.
        log_rule,
        log_reading,
        /// The words or syllables beyond a short name's. Each is likelier to be translated than read.
        length,
        /// It is Chinese without a generic word, and so often a shop's or a foreign name.
        bare_chinese,
        cantonese,
        japanese,
    }
}

/// The weights for the rules alone, and those that the reranker starts from.
static WEIGHTS: LazyLock<(RuleFeatures, RerankerFeatures)> = LazyLock::new(|| {
    let rules = Features::parse(include_str!("../../../data/translator/rules.txt"));
    let reranker = Features::parse(include_str!("../../../data/translator/reranker.txt"));
    rules.zip(reranker).expect("the files have each weight")
});

pub struct MapStyle {
    conventions: Conventions,
    proposer: Proposer,
    reranker: Option<(RerankerFeatures, TrackRecord)>,
}

impl MapStyle {
    pub fn learn((conventions, pairs): (Conventions, Vec<TrainingPair>)) -> Self {
        let prepared = conventions.prepare(&pairs);
        let reranker = (pairs.len() >= MIN_PAIRS).then(|| {
            let (examples, record) = held_out(&prepared);
            let precisions =
                RerankerFeatures::from_values(&[PRECISION; RerankerFeatures::NAMES.len()]);
            let precisions = RerankerFeatures { none: BIAS_PRECISION, ..precisions };
            let weights = examples.fit_near(&WEIGHTS.1, &precisions, NEWTON_STEPS);
            (RerankerFeatures { none: weights.none + DOMAIN_SHIFT, ..weights }, record)
        });
        Self { proposer: Proposer::new(&prepared, &|_| true), conventions, reranker }
    }

    /// Spellings with their confidences, in no order. `is_sure` says that the language is no guess.
    pub fn spell(
        &self,
        name: &[char],
        location: Option<LatLon>,
        is_sure: bool,
    ) -> Vec<(String, f32)> {
        let Some((weights, record)) = &self.reranker else {
            let mut found = confidences(self.by_rule(name), RuleFeatures::default(), &WEIGHTS.0);
            found.iter_mut().filter(|_| !is_sure).for_each(|spelling| spelling.1 *= GUESSED);
            return found;
        };
        let mut found = self.proposer.propose(&self.conventions, name);
        record.describe(name, location, &mut found);
        confidences(
            found.spellings.into_iter().map(|one| (one.text, one.features)),
            found.none,
            weights,
        )
    }

    pub fn by_rule(&self, name: &[char]) -> Vec<(String, RuleFeatures)> {
        let Conventions { ref book, is_english, .. } = self.conventions;
        let language = book.transcriber.language;
        let words =
            name.split(|&symbol| !is_in_word(symbol)).filter(|word| !word.is_empty()).count();
        let mut found = self.proposer.rules.spell(name, book);
        // In its own letters, a name without a generic word has nothing to translate.
        found.retain(|ruled| !book.transcriber.keeps_letters() || ruled.generic_stem.is_some());
        let described = found.into_iter().map(|ruled| {
            let has_generic = ruled.generic_stem.is_some();
            let length = match ruled.generic_stem.unwrap_or(name.len()) {
                // A Japanese reading has its own probability, which falls with its length.
                stem if is_syllabic(name[0]) && language != SourceLanguage::Japanese => stem
                    .saturating_sub(SHORT_STEMS[usize::from(language == SourceLanguage::Korean)]),
                _ => words.saturating_sub(1 + usize::from(has_generic)),
            };
            let features = RuleFeatures {
                bias: 1.0,
                no_standard: flag(language.code().is_empty()),
                not_english: flag(!is_english && !is_syllabic(name[0])),
                generic: flag(has_generic),
                log_rule: ruled.probabilities[0].max(1e-3).ln(),
                log_reading: ruled.reading.max(1e-3).ln(),
                length: length as f32,
                bare_chinese: flag(
                    !has_generic
                        && matches!(language, SourceLanguage::Mandarin | SourceLanguage::Cantonese),
                ),
                cantonese: flag(language == SourceLanguage::Cantonese),
                japanese: flag(language == SourceLanguage::Japanese),
            };
            (ruled.text, features)
        });
        described.collect()
    }
}

fn confidences<F: Features>(
    spellings: impl IntoIterator<Item = (String, F)>,
    none: F,
    weights: &F,
) -> Vec<(String, f32)> {
    let mut scored: Vec<_> =
        spellings.into_iter().map(|(text, it)| (text, it.dot(weights))).collect();
    softmax(&mut scored, |spelling| &mut spelling.1, none.dot(weights));
    scored
}

/// Spells known pairs from the others. It gives the examples for the reranker, and the track record.
pub fn held_out(prepared: &AlignedPairs<'_>) -> (Choices<RerankerFeatures>, TrackRecord) {
    let AlignedPairs { conventions, pairs, .. } = *prepared;
    let mut tried: Vec<(usize, Proposals)> = Vec::new();
    for fold in 0..FOLDS.min((MAX_HELD_OUT * FOLDS).div_ceil(pairs.len())) {
        let others = Proposer::new(prepared, &|at| at % FOLDS != fold);
        let held_out = (fold..pairs.len()).step_by(FOLDS);
        tried.extend(held_out.map(|at| (at, others.propose(conventions, &pairs[at].name))));
    }
    let outcomes: Vec<(usize, [bool; 2])> = (tried.iter())
        .map(|(at, found)| {
            (*at, found.leaders.map(|key| key == Some(key_of(&pairs[*at].written.text))))
        })
        .collect();
    // The record that describes a pair must not have seen it either.
    let part_of = |at: usize| at / FOLDS % FOLDS;
    let record_without = |part: usize| {
        let mut record = TrackRecord::default();
        let kept = outcomes.iter().filter(|outcome| part_of(outcome.0) != part);
        kept.for_each(|&(at, were_right)| {
            record.add(&pairs[at].name, pairs[at].location, were_right)
        });
        record
    };
    let records: Vec<TrackRecord> = (0..FOLDS).map(record_without).collect();
    let mut examples = Choices::default();
    for (at, mut found) in tried {
        let (pair, key) = (&pairs[at], key_of(&pairs[at].written.text));
        records[part_of(at)].describe(&pair.name, pair.location, &mut found);
        examples.push(
            found.spellings.iter().map(|one| (one.features, one.key == key)),
            found.none,
            1.0,
        );
    }
    (examples, record_without(FOLDS))
}

/// The sizes of the squares that count as nearby: about 200, 50 and 5 km.
const SQUARES_DEGREES: [f64; 3] = [2.0, 0.5, 0.05];
/// A square's or a symbol's record is shrunk as if it had this many usual pairs too.
const SMOOTHING: f32 = 4.0;

/// Where the rules and the first speller have been right: by place, and by the symbols of the name.
/// One province's names may all come through another language, and a few characters (士, 頓) serve
/// mostly to spell foreign names.
///
/// For each square, symbol and word, it counts the pairs, and those that each method got right.
#[derive(Default)]
pub struct TrackRecord {
    counts: HashMap<u64, [f32; 3]>,
    overall: [f32; 3],
}

impl TrackRecord {
    fn add(&mut self, name: &[char], location: Option<LatLon>, were_right: [bool; 2]) {
        let outcome = [1.0, were_right[0].into(), were_right[1].into()];
        let add =
            |counts: &mut [f32; 3]| counts.iter_mut().zip(outcome).for_each(|(sum, x)| *sum += x);
        add(&mut self.overall);
        squares(location)
            .chain(parts(name))
            .for_each(|key| add(self.counts.entry(key).or_default()));
    }

    fn describe(&self, name: &[char], location: Option<LatLon>, proposals: &mut Proposals) {
        for at in 0..2 {
            let usual = self.overall[1 + at] / self.overall[0].max(1.0);
            let excess = |key: u64| {
                self.counts
                    .get(&key)
                    .map_or(0.0, |own| (own[1 + at] - usual * own[0]) / (own[0] + SMOOTHING))
            };
            let is_leader = |key| Some(key) == proposals.leaders[at];
            if let Some(leader) = proposals.spellings.iter_mut().find(|one| is_leader(one.key)) {
                let by_symbols = parts(name).map(excess).sum::<f32>() / (name.len() as f32).sqrt();
                let (own, found) =
                    (&mut leader.features, (squares(location).map(excess).sum(), by_symbols));
                match at {
                    0 => (own.rules_nearby, own.rules_by_symbols) = found,
                    _ => (own.learnt_nearby, own.learnt_by_symbols) = found,
                }
            }
        }
    }
}

fn squares(location: Option<LatLon>) -> impl Iterator<Item = u64> {
    location.into_iter().flat_map(|at| {
        SQUARES_DEGREES.map(|size| {
            let [row, column] =
                [at.lat(), at.lon()].map(|degrees| (degrees / size).floor().to_bits());
            pair_key(pair_key(row, column), size.to_bits())
        })
    })
}

/// Its symbols, its words, and its first and last two symbols.
fn parts(name: &[char]) -> impl Iterator<Item = u64> {
    let ends = [&name[..name.len().min(2)], &name[name.len().saturating_sub(2)..]];
    let ends = (0..).zip(ends).map(|(end, symbols)| pair_key(hash_of(symbols), end));
    name.chunks(1).chain(name.split(|&symbol| !is_in_word(symbol))).map(hash_of).chain(ends)
}
