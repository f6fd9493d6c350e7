//! Proposes spellings for a name from some of the known pairs, and describes each for the reranker.

use super::{
    NameToSpell,
    align::{AlignmentInput, align},
    joint_sequence::Speller,
    letters::{MAX_SYMBOLS, Symbols, TrainingPair, key_of, plain_letters, words},
    orthography::Orthography,
    proofread::Vocabulary,
    reading::{SourceLanguage, Transcriber},
    ruled::{FrameExample, Generics, RuleBook, RuleSpeller, RuledSpelling},
};
use crate::{
    Language,
    learn::{features, flag},
    names::Script,
    translate::{feature::FeatureKind, spelling::is_english_word},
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
        /// Its share of the beam that is spelt from the symbols, and of that from their reading.
        by_symbols,
        log_by_symbols,
        by_reading,
        log_by_reading,
        /// The geometric mean of `suffix` and `by_symbols`.
        agreement,
        /// The share of its letters that are in words of known translations, and in English words.
        known_words,
        english_words,
        /// A built-in generic word gave it.
        generic,
        /// It is the whole name, read by its standard.
        standard,

        /// The rest score "none of these".
        none,
        none_by_length,
        /// How familiar the name is to the first speller.
        none_by_fit,
        none_for_venue,
    }
}

/// What is settled before any pair is counted, and is the same whichever are left out.
pub struct Conventions {
    pub book: RuleBook,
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
            transcriber: Transcriber::new(language, target.code(), script),
            generics: Generics::new(language, target.code(), script),
            orthography: Orthography::usual(language),
        };
        let sample = pairs.iter().step_by(pairs.len() / ORTHOGRAPHY_SAMPLE + 1);
        let sample = sample.filter_map(|pair| {
            let stem = book.generic_cut(&pair.name, pair.kind).stem(&pair.name);
            let reading = book.transcriber.readings(stem).into_iter().next()?.text;
            pair.written.find(&plain_letters(&reading))?;
            Some((reading, &pair.written))
        });
        book.orthography = Orthography::learn(language, &sample.collect::<Vec<_>>());
        Self { book, respells: pairs.len() <= MANY_PAIRS }
    }

    pub fn prepare<'a>(&'a self, pairs: &'a [TrainingPair]) -> AlignedPairs<'a> {
        let inputs = [0, 1].map(|speller| {
            let input = |pair: &'a TrainingPair| {
                let symbols = self.symbols_for(speller, &pair.name, pair.kind).unwrap_or_default();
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
    fn symbols_for(&self, speller: usize, name: &[char], kind: FeatureKind) -> Option<Symbols> {
        if speller == 0 {
            return (!self.book.transcriber.is_latin_to_latin()).then(|| name.into());
        }
        let transcriber = self.book.transcriber;
        let cut = (self.respells && transcriber.has_syllables(name))
            .then(|| self.book.generic_cut(name, kind))?;
        let reading = transcriber.latin_readings(cut.stem(name)).into_iter().next()?.text;
        let (before, after) = (&name[..cut.before], &name[name.len() - cut.after..]);
        let symbols = before.iter().copied().chain(reading.chars()).chain(after.iter().copied());
        Some(symbols.collect()).filter(|symbols: &Symbols| symbols.len() <= MAX_SYMBOLS)
    }
}

pub struct Proposer {
    rules: RuleSpeller,
    spellers: [Speller; 2],
    pub vocabulary: Vocabulary,
}

impl Proposer {
    /// Learns from the pairs whose numbers are `kept`.
    pub fn new(prepared: &AlignedPairs<'_>, kept: &dyn Fn(usize) -> bool) -> Self {
        let numbers = (0..prepared.pairs.len()).filter(|&at| kept(at));
        let pairs = numbers.clone().map(|at| (&prepared.pairs[at], &prepared.frame_examples[at]));
        let mut vocabulary = Vocabulary::default();
        pairs.clone().for_each(|pair| vocabulary.add(pair.0));
        let spellers = prepared.inputs.each_ref().map(|(inputs, alignments)| {
            Speller::new(&mut numbers.clone().map(|at| (&inputs[at], &alignments[at])))
        });
        Self { rules: RuleSpeller::new(pairs, &prepared.conventions.book), spellers, vocabulary }
    }

    /// The rules' spellings that are fit to print.
    pub fn by_rule(&self, book: &RuleBook, asked: &NameToSpell<'_>) -> Vec<RuledSpelling> {
        let mut ruled = self.rules.spell(asked, book);
        let is_sound = self.vocabulary.proofreader(asked.symbols, asked.kind, book);
        ruled.retain(|it| is_sound(&it.text));
        ruled
    }

    /// Adds the spellers' proposals to those of [`Self::by_rule`], and describes "none of these".
    pub fn propose(
        &self,
        conventions: &Conventions,
        &NameToSpell { symbols: name, kind, .. }: &NameToSpell<'_>,
        ruled: Vec<RuledSpelling>,
    ) -> (Vec<(String, RerankerFeatures)>, RerankerFeatures) {
        let RuleBook { transcriber, orthography, .. } = conventions.book;
        let is_sound = self.vocabulary.proofreader(name, kind, &conventions.book);
        let mut keys: Vec<u64> = ruled.iter().map(|it| it.key).collect();
        let learnt = [0, 1].map(|at| {
            let spell = |it: Symbols| {
                self.spellers[at].spell(&it, transcriber.by_letter(&it), orthography, &keys)
            };
            conventions.symbols_for(at, name, kind).map(spell).unwrap_or_default()
        });
        let logarithm = |probability: f32| (probability / NEGLIGIBLE).ln_1p();
        let mut spellings = Vec::new();
        for ruled in ruled {
            let [suffix, prefix] = ruled.probabilities;
            let features = RerankerFeatures {
                suffix,
                log_suffix: logarithm(suffix),
                prefix,
                reading: (ruled.reading + NEGLIGIBLE).ln() * suffix,
                reused: ruled.reused,
                generic: flag(ruled.generic_stem.is_some()),
                standard: flag(ruled.is_bare),
                ..RerankerFeatures::default()
            };
            spellings.push((ruled.text, features));
        }
        for (speller, found) in learnt.iter().enumerate() {
            for (text, share) in found.texts.iter().filter(|it| is_sound(&it.0)) {
                let key = key_of(text);
                let at = keys.iter().position(|&same| same == key).unwrap_or(keys.len());
                if at == keys.len() {
                    keys.push(key);
                    spellings.push((text.clone(), RerankerFeatures::default()));
                }
                let (own, shares) = (&mut spellings[at].1, (*share, logarithm(*share)));
                match speller {
                    0 => (own.by_symbols, own.log_by_symbols) = shares,
                    _ => (own.by_reading, own.log_by_reading) = shares,
                }
            }
        }
        for (text, features) in &mut spellings {
            features.agreement = (features.suffix * features.by_symbols).sqrt();
            let share = |is_known: &dyn Fn(&str) -> bool| {
                let known: usize = words(text).filter(|word| is_known(word)).map(str::len).sum();
                known as f32 / words(text).map(str::len).sum::<usize>().max(1) as f32
            };
            features.known_words = share(&|word| self.vocabulary.has(word));
            features.english_words = share(&|word| transcriber.is_english && is_english_word(word));
        }
        let none = RerankerFeatures {
            none: 1.0,
            none_by_length: (name.len() as f32).ln(),
            none_by_fit: learnt[0].fit - USUAL_FIT,
            none_for_venue: flag(kind.is_venue()),
            ..RerankerFeatures::default()
        };
        (spellings, none)
    }
}
