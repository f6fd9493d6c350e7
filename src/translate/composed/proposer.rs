//! Proposes spellings for a name from some of the known pairs, and describes each for the reranker.

use hashbrown::{HashMap, HashSet};

use super::{
    align::{AlignmentInput, align},
    joint_sequence::{Speller, Spellings},
    letters::{MAX_SYMBOLS, Symbols, TrainingPair, hash_of, is_in_word, key_of, plain},
    orthography::Orthography,
    reading::{SourceLanguage, Transcriber},
    ruled::{FrameExample, Generics, RuleBook, RuleSpeller},
};
use crate::{
    Language, learn::features, names::Script, text::pair_key, translate::spelling::is_english_word,
};

/// The pairs that decide a map's orthography.
const ORTHOGRAPHY_SAMPLE: usize = 400;
/// With more pairs the first speller has seen most syllables, and the slower second adds little.
const MANY_PAIRS: usize = 4000;
/// A probability this small is as good as none.
const NEGLIGIBLE: f32 = 0.01;
/// A usual fit, in nats a symbol. Taking it off keeps the reranker's weights apart from its bias.
const USUAL_FIT: f32 = -3.0;

features! {
    /// What tells which spelling a map would use.
    RerankerFeatures {
        /// The rules' probability by the name's suffixes, its logarithm, and that by its prefixes.
        suffix,
        log_suffix,
        prefix,
        /// The logarithm of the probability that the stem is read so, times `suffix`.
        reading,
        /// The share of the stem that is known phrases.
        reused,
        /// Its share of the first speller's beam, and of the second's.
        learnt,
        log_learnt,
        respelt,
        log_respelt,
        /// The geometric mean of `suffix` and `learnt`.
        agreement,
        /// `learnt`, times how familiar the name is, and times its unseen symbols.
        learnt_fit,
        learnt_unseen,
        /// The share of its letters that are in words of known translations, and in English words.
        known_words,
        english_words,
        /// For the rules' best spelling and the first speller's: how much more often than usual that
        /// one is right nearby, and for names with the same symbols.
        rules_nearby,
        learnt_nearby,
        rules_by_symbols,
        learnt_by_symbols,

        /// The rest score "none of these".
        none,
        none_by_length,
        none_by_words,
        none_by_fit,
        none_by_unseen,
    }
}

/// What is settled before any pair is counted, and is the same whichever are left out.
pub struct Conventions {
    pub book: RuleBook,
    order: WordOrder,
    pub is_english: bool,
    /// Whether the second speller is used.
    respells: bool,
}

/// The slow part of learning from pairs, which is done once.
pub struct AlignedPairs<'a> {
    pub conventions: &'a Conventions,
    pub pairs: &'a [TrainingPair],
    frame_examples: Vec<Vec<FrameExample>>,
    /// For each speller: the inputs and their alignments, if it is used.
    inputs: [(Vec<AlignmentInput<'a>>, Vec<Vec<u8>>); 2],
}

impl Conventions {
    pub fn learn(
        language: SourceLanguage,
        target: &Language,
        script: Script,
        pairs: &[TrainingPair],
    ) -> Self {
        let mut book = RuleBook {
            transcriber: Transcriber::new(language, script),
            generics: Generics::new(language, target.code(), script),
            orthography: Orthography::usual(language),
        };
        let sample = pairs.iter().step_by(pairs.len() / ORTHOGRAPHY_SAMPLE + 1);
        let sample = sample.filter_map(|pair| {
            let stem = book.generic_cut(&pair.name).stem(&pair.name);
            let reading = book.transcriber.readings(stem).into_iter().next()?.text;
            pair.written.find(&reading.chars().filter_map(plain).collect::<Vec<_>>())?;
            Some((reading, &pair.written))
        });
        book.orthography = Orthography::learn(language, &sample.collect::<Vec<_>>());
        let (is_english, respells) = (target.code() == "en", pairs.len() <= MANY_PAIRS);
        Self { book, order: WordOrder::learn(pairs), is_english, respells }
    }

    pub fn prepare<'a>(&'a self, pairs: &'a [TrainingPair]) -> AlignedPairs<'a> {
        let inputs = [0, 1].map(|speller| {
            let input = |pair: &'a TrainingPair| {
                let symbols = self.symbols_for(speller, &pair.name).unwrap_or_default();
                let latin = self.book.transcriber.latin(&symbols);
                AlignmentInput { latin, symbols, written: &pair.written }
            };
            let inputs: Vec<_> = pairs.iter().map(input).collect();
            let alignments = align(&inputs);
            (inputs, alignments)
        });
        let frame_examples = pairs.iter().map(|pair| self.book.examples(pair)).collect();
        AlignedPairs { conventions: self, pairs, frame_examples, inputs }
    }

    /// What a speller works on. The first has the name. The second has its stem's Latin reading,
    /// so that what a few hundred pairs show of "ye" or "eo" holds for thousands of syllables.
    fn symbols_for(&self, speller: usize, name: &[char]) -> Option<Symbols> {
        if speller == 0 {
            return Some(self.order.apply(name));
        }
        let transcriber = self.book.transcriber;
        let cut = (self.respells && transcriber.has_syllables(name))
            .then(|| self.book.generic_cut(name))?;
        let reading = transcriber.latin_readings(cut.stem(name)).into_iter().next()?.text;
        let (before, after) = (&name[..cut.before], &name[name.len() - cut.after..]);
        let symbols = before.iter().copied().chain(reading.chars()).chain(after.iter().copied());
        Some(symbols.collect()).filter(|symbols: &Symbols| symbols.len() <= MAX_SYMBOLS)
    }
}

pub struct Proposer {
    pub rules: RuleSpeller,
    spellers: [Speller; 2],
    /// The keys of the translations' words.
    vocabulary: HashSet<u64>,
}

/// A name's spellings.
pub struct Proposals {
    pub spellings: Vec<Proposal>,
    /// The features of the answer that none is right.
    pub none: RerankerFeatures,
    /// The keys of the rules' best spelling and of the first speller's.
    pub leaders: [Option<u64>; 2],
}

pub struct Proposal {
    pub key: u64,
    pub text: String,
    pub features: RerankerFeatures,
}

impl Proposer {
    /// Learns from the pairs whose numbers are `kept`.
    pub fn new(prepared: &AlignedPairs<'_>, kept: &dyn Fn(usize) -> bool) -> Self {
        let numbers = (0..prepared.pairs.len()).filter(|&at| kept(at));
        let pairs = numbers.clone().map(|at| (&prepared.pairs[at], &prepared.frame_examples[at]));
        let vocabulary =
            pairs.clone().flat_map(|pair| words(&pair.0.written.text)).map(key_of).collect();
        let spellers = prepared.inputs.each_ref().map(|(inputs, alignments)| {
            Speller::new(&mut numbers.clone().map(|at| (&inputs[at], &alignments[at])))
        });
        Self {
            rules: RuleSpeller::new(pairs, &prepared.conventions.book.generics),
            spellers,
            vocabulary,
        }
    }

    pub fn propose(&self, conventions: &Conventions, name: &[char]) -> Proposals {
        let RuleBook { transcriber, orthography, .. } = conventions.book;
        let ruled = self.rules.spell(name, &conventions.book);
        let learnt: [Spellings; 2] = std::array::from_fn(|at| {
            let spell = |symbols: Symbols| {
                self.spellers[at].spell(
                    &symbols,
                    transcriber.by_letter(&symbols).as_ref(),
                    orthography,
                )
            };
            conventions.symbols_for(at, name).map(spell).unwrap_or_default()
        });
        let best_ruled =
            ruled.iter().max_by(|a, b| a.probabilities[0].total_cmp(&b.probabilities[0]));
        let leaders =
            [best_ruled.map(|best| best.key), learnt[0].texts.first().map(|best| key_of(&best.0))];

        let logarithm = |probability: f32| (probability / NEGLIGIBLE).ln_1p();
        let mut spellings: Vec<Proposal> = Vec::new();
        for ruled in ruled {
            let [by_suffix, by_prefix] = ruled.probabilities;
            let features = RerankerFeatures {
                suffix: by_suffix,
                log_suffix: logarithm(by_suffix),
                prefix: by_prefix,
                reading: (ruled.reading + NEGLIGIBLE).ln() * by_suffix,
                reused: ruled.reused,
                ..RerankerFeatures::default()
            };
            spellings.push(Proposal { key: ruled.key, text: ruled.text, features });
        }
        for (speller, found) in learnt.iter().enumerate() {
            for (text, share) in &found.texts {
                let key = key_of(text);
                let at = spellings.iter().position(|same| same.key == key).unwrap_or_else(|| {
                    spellings.push(Proposal {
                        key,
                        text: text.clone(),
                        features: Default::default(),
                    });
                    spellings.len() - 1
                });
                let (own, shares) = (&mut spellings[at].features, (*share, logarithm(*share)));
                match speller {
                    0 => (own.learnt, own.log_learnt) = shares,
                    _ => (own.respelt, own.log_respelt) = shares,
                }
            }
        }
        spellings.retain(|spelling| spelling.key != 0);
        let (fit, unseen) = (learnt[0].fit - USUAL_FIT, learnt[0].unseen.min(2) as f32);
        for Proposal { text, features, .. } in &mut spellings {
            features.agreement = (features.suffix * features.learnt).sqrt();
            features.learnt_fit = features.learnt * fit;
            features.learnt_unseen = features.learnt * unseen;
            let share = |is_known: &dyn Fn(&str) -> bool| {
                let known: usize = words(text).filter(|word| is_known(word)).map(str::len).sum();
                known as f32 / words(text).map(str::len).sum::<usize>().max(1) as f32
            };
            features.known_words = share(&|word| self.vocabulary.contains(&key_of(word)));
            features.english_words = share(&|word| conventions.is_english && is_english_word(word));
        }
        let none = RerankerFeatures {
            none: 1.0,
            none_by_length: (name.len() as f32).ln(),
            none_by_words: (name.split(|&symbol| !is_in_word(symbol)).count() as f32).ln(),
            none_by_fit: fit,
            none_by_unseen: unseen,
            ..RerankerFeatures::default()
        };
        Proposals { spellings, none, leaders }
    }
}

fn words(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.split(|letter| !is_in_word(letter)).filter(|word| !word.is_empty())
}

/// A word moves if this many pairs, and half of those that start with it, end with one word.
const MIN_PAIRS: u32 = 3;

/// A learnt spelling goes from left to right, so a first word that translations put last, such as
/// улица, is moved there beforehand. This holds the hashes of those words.
struct WordOrder(HashSet<u64>);

impl WordOrder {
    fn learn(pairs: &[TrainingPair]) -> Self {
        let ends = pairs.iter().filter_map(|TrainingPair { name, written, .. }| {
            let first = hash_of(split(name)?.0);
            Some((first, pair_key(first, key_of(written.text.rsplit_once(' ')?.1))))
        });
        let mut counts = HashMap::<u64, u32>::new();
        ends.clone()
            .flat_map(<[u64; 2]>::from)
            .for_each(|key| *counts.entry(key).or_default() += 1);
        let moves = |(first, both): &(u64, u64)| {
            counts[both] >= MIN_PAIRS && 2 * counts[both] >= counts[first]
        };
        Self(ends.filter(moves).map(|(first, _)| first).collect())
    }

    fn apply(&self, name: &[char]) -> Symbols {
        match split(name).filter(|(first, _)| self.0.contains(&hash_of(first))) {
            Some((first, rest)) => [rest, &[' '], first].concat().into(),
            None => name.into(),
        }
    }
}

/// The first word, and the others.
fn split(name: &[char]) -> Option<(&[char], &[char])> {
    name.iter().position(|&symbol| symbol == ' ').map(|at| (&name[..at], &name[at + 1..]))
}
