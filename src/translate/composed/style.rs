//! All that is learnt from the pairs of one language, and the confidence in a spelling.
//!
//! The confidence is a softmax over a name's spellings and "none of these". With enough pairs it is
//! a reranker, whose weights are fitted to the map: a sixth of the pairs at a time is hidden, and spelt
//! from the rest. With fewer, only the rules spell, under weights that were fitted beforehand.

use std::sync::LazyLock;

use hashbrown::HashMap;

use super::{
    NameToSpell,
    letters::{TrainingPair, is_syllabic, key_of},
    proposer::{AlignedPairs, Conventions, Proposer, RerankerFeatures},
    ruled::{RuleBook, RuledSpelling},
};
use crate::{
    learn::{Choices, Features, features, flag, softmax},
    names::is_in_word,
    translate::feature::KindClass,
};

/// Fewer pairs say too little of a map to fit the reranker to.
pub const MIN_PAIRS: usize = 20;
/// Each pair is spelt without the others of its fold, up to about this many pairs in all.
const FOLDS: usize = 6;
const MAX_HELD_OUT: usize = 2800;
/// One over the variance of the reranker's prior. The bias is left freer, since maps differ most in it.
const PRECISION: f32 = 2.0;
const BIAS_PRECISION: f32 = 0.3;
const NEWTON_STEPS: usize = 6;
/// The names that a map lacks are less like those that it has than those are like each other. This
/// much is added to the score of none, which takes about 0.1 off a middling confidence.
const DOMAIN_SHIFT: f32 = 0.4;
/// A short name is one word, or a stem of this many syllables in Chinese and in Korean.
const SHORT_STEMS: [usize; 2] = [2, 3];
/// Outside Chinese, a town's or a street's name follows the standard if it has at most this many words,
/// or Korean syllables, more than a short name. A stop's may have none more, and most others one.
const STANDARD_SLACK: usize = 4;
/// With this many known names of a feature's kind, the map's style and the standard count alike.
const STYLE_PAIRS: f32 = 3.0;
/// Where the rules answer alone and the language is a guess, this takes their confidence under the
/// default minimum.
const GUESSED: f32 = 0.6;

features! {
    /// What tells whether a spelling by rule is right, where no pair shows the map's style.
    RuleFeatures {
        bias,
        /// The two languages have no standard here, and the name is read a letter at a time.
        no_standard,
        /// A built-in generic word gave it.
        generic,
        /// The logarithm of its probability among the rules' spellings, and of its reading's.
        log_rule,
        log_reading,
        /// The words or syllables beyond a short name's. Each is likelier to be translated than read.
        length,
        cantonese,
        japanese,
        /// It is what the country's standard, or the feature's own reading, gives for a place's name. Of
        /// the features above, it then has only the bias and the logarithms.
        standard,
        /// It is a shop's or a building's name, which often has a meaning to translate.
        business,
    }
}

/// The weights for the rules alone, and those that the reranker starts from.
static WEIGHTS: LazyLock<(RuleFeatures, RerankerFeatures)> = LazyLock::new(|| {
    let rules = Features::parse(include_str!("../../../data/translator/rules.txt"));
    let reranker = Features::parse(include_str!("../../../data/translator/reranker.txt"));
    rules.zip(reranker).expect("the files have each weight")
});

pub struct MapStyle {
    pub conventions: Conventions,
    pub proposer: Proposer,
    /// The known pairs of each class of feature.
    pairs: HashMap<KindClass, f32>,
    reranker: Option<RerankerFeatures>,
}

impl MapStyle {
    pub fn learn((conventions, pairs): (Conventions, Vec<TrainingPair>)) -> Self {
        let prepared = conventions.prepare(&pairs);
        let reranker = (pairs.len() >= MIN_PAIRS).then(|| {
            let precisions =
                RerankerFeatures::from_values(&[PRECISION; RerankerFeatures::NAMES.len()]);
            let precisions = RerankerFeatures { none: BIAS_PRECISION, ..precisions };
            let weights = held_out(&prepared).fit_near(&WEIGHTS.1, &precisions, NEWTON_STEPS);
            RerankerFeatures { none: weights.none + DOMAIN_SHIFT, ..weights }
        });
        let mut counts = HashMap::new();
        pairs.iter().for_each(|pair| *counts.entry(pair.kind.class).or_default() += 1.0);
        Self { proposer: Proposer::new(&prepared, &|_| true), conventions, pairs: counts, reranker }
    }

    /// Spellings with their confidences, in no order. A spelling may come twice, and then they add up.
    pub fn spell(&self, asked: &NameToSpell<'_>) -> Vec<(String, f32)> {
        let ruled = self.proposer.by_rule(&self.conventions.book, asked);
        let described = describe(&ruled, asked, &self.conventions.book);
        let is_standard = described.iter().any(|it| it.1.standard > 0.0);
        let mut found = confidences(described, RuleFeatures::default(), &WEIGHTS.0);
        let Some(weights) = self.reranker.as_ref().filter(|_| asked.reading.is_none()) else {
            found.iter_mut().filter(|_| !asked.is_sure).for_each(|it| it.1 *= GUESSED);
            return found;
        };
        // The standard holds for a kind of feature until the map shows another style for that kind.
        let is_alike = |class: KindClass| {
            [class, asked.kind.class].contains(&KindClass::Unknown) || class == asked.kind.class
        };
        let alike: f32 = self.pairs.iter().filter(|it| is_alike(*it.0)).map(|it| it.1).sum();
        let share =
            flag(is_standard && alike < MIN_PAIRS as f32) * STYLE_PAIRS / (STYLE_PAIRS + alike);
        found.iter_mut().for_each(|it| it.1 *= share);
        found.retain(|it| it.1 > 0.0);
        let (spellings, none) = self.proposer.propose(&self.conventions, asked, ruled);
        let styled = confidences(spellings, none, weights).into_iter();
        styled.map(|(text, confidence)| (text, confidence * (1.0 - share))).chain(found).collect()
    }

    #[cfg(feature = "maintenance")]
    pub fn by_rule(&self, asked: &NameToSpell<'_>) -> Vec<(String, RuleFeatures)> {
        let book = &self.conventions.book;
        describe(&self.proposer.by_rule(book, asked), asked, book)
    }
}

fn describe(
    ruled: &[RuledSpelling],
    asked: &NameToSpell<'_>,
    book: &RuleBook,
) -> Vec<(String, RuleFeatures)> {
    let (name, kind, transcriber) = (asked.symbols, asked.kind, book.transcriber);
    let (code, class) = (transcriber.language.code, kind.class);
    let (is_chinese, is_business) = (matches!(code, "zh" | "yue"), kind.is_venue());
    let words = name.split(|&symbol| !is_in_word(symbol)).filter(|word| !word.is_empty()).count();
    // In its own letters, a name without a generic word has nothing to translate.
    let useful =
        ruled.iter().filter(|it| !transcriber.is_same_script() || it.generic_stem.is_some());
    let described = useful.map(|ruled| {
        let has_generic = ruled.generic_stem.is_some();
        let length = match ruled.generic_stem.unwrap_or(name.len()) {
            // Chinese and Korean count syllables, and other languages words.
            stem if is_chinese || code == "ko" => {
                stem.saturating_sub(SHORT_STEMS[usize::from(code == "ko")])
            }
            _ => words.saturating_sub(1 + usize::from(has_generic)),
        };
        let slack = match class {
            _ if is_business => None,
            KindClass::Settlement => Some(if is_chinese { 1 } else { STANDARD_SLACK }),
            // Without a known generic word, such a name ends in one that should have been translated.
            _ if is_syllabic(name[0]) && !has_generic && class != KindClass::Stop => None,
            KindClass::Street if !is_chinese => Some(STANDARD_SLACK),
            KindClass::Stop => Some(0),
            _ => Some(1),
        };
        let is_standard = transcriber.has_standard && slack.is_some_and(|slack| length <= slack);
        let shared = RuleFeatures {
            bias: 1.0,
            log_rule: ruled.probabilities[0].max(1e-3).ln(),
            log_reading: ruled.reading.max(1e-3).ln(),
            ..RuleFeatures::default()
        };
        let features = match is_standard || asked.reading.is_some() {
            true => RuleFeatures { standard: 1.0, ..shared },
            false => RuleFeatures {
                no_standard: flag(!transcriber.has_standard && !is_syllabic(name[0])),
                generic: flag(has_generic),
                length: length as f32,
                cantonese: flag(code == "yue"),
                japanese: flag(code == "ja"),
                business: flag(is_business && !has_generic),
                ..shared
            },
        };
        (ruled.text.clone(), features)
    });
    described.collect()
}

fn confidences<F: Features>(
    spellings: Vec<(String, F)>,
    none: F,
    weights: &F,
) -> Vec<(String, f32)> {
    let mut scored: Vec<_> = spellings.into_iter().map(|it| (it.0, it.1.dot(weights))).collect();
    softmax(&mut scored, |spelling| &mut spelling.1, none.dot(weights));
    scored
}

/// Spells known pairs from the others, which gives the examples for the reranker.
pub fn held_out(prepared: &AlignedPairs<'_>) -> Choices<RerankerFeatures> {
    let AlignedPairs { conventions, pairs, .. } = *prepared;
    let mut examples = Choices::default();
    for fold in 0..FOLDS.min((MAX_HELD_OUT * FOLDS).div_ceil(pairs.len())) {
        let others = Proposer::new(prepared, &|at| at % FOLDS != fold);
        for TrainingPair { name, written, kind } in pairs.iter().skip(fold).step_by(FOLDS) {
            let asked = NameToSpell { symbols: name, kind: *kind, reading: None, is_sure: true };
            let ruled = others.by_rule(&conventions.book, &asked);
            let (spellings, none) = others.propose(conventions, &asked, ruled);
            let key = key_of(&written.text);
            examples.push(spellings.iter().map(|it| (it.1, key_of(&it.0) == key)), none, 1.0);
        }
    }
    examples
}
