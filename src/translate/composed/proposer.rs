//! Proposes spellings for a name from some of the known pairs, and describes each for the judge.

use hashbrown::HashMap;

use super::{
    Pair,
    judge::{Feature as F, Features},
    learned::{Lesson, Speller, Spellings, align},
    letters::{MAX_SYMBOLS, Symbols, is_in_word, key_of, plain},
    manner::Manner,
    order::Order,
    reading::Reader,
    ruled::{self, Cut, Generics, Rules, Sighting},
};
use crate::translate::spelling::is_english_word;

/// The pairs that decide a map's manner.
const MANNER_SAMPLE: usize = 400;
/// With more pairs the first speller has seen most syllables, and the slower second adds little.
const MANY_PAIRS: usize = 4000;
/// A probability this small is as good as none.
const NEGLIGIBLE: f32 = 0.01;
/// A usual fit, in nats a symbol. Taking it off keeps the judge's weights apart from its bias.
const USUAL_FIT: f32 = -3.0;

/// What is settled before any pair is counted, and is the same whichever are left out.
pub struct Habits {
    pub reader: Reader,
    pub generics: Generics,
    pub manner: Manner,
    order: Order,
    is_english: bool,
    /// Whether the second speller is used.
    respells: bool,
}

/// The slow part of learning from pairs, which is done once.
pub struct Prepared<'a> {
    pairs: &'a [Pair],
    sightings: Vec<Vec<Sighting>>,
    /// For each speller: the lessons and their alignments, if it is used.
    lessons: [(Vec<Lesson<'a>>, Vec<Vec<u8>>); 2],
}

impl Habits {
    pub fn learn(reader: Reader, generics: Generics, is_english: bool, pairs: &[Pair]) -> Self {
        let order = Order::learn(pairs.iter().map(|pair| (&pair.name[..], &pair.written)));
        let mut habits = Self {
            reader,
            generics,
            manner: Manner::usual(reader.tongue),
            order,
            is_english,
            respells: pairs.len() <= MANY_PAIRS,
        };
        let sample = pairs.iter().step_by(pairs.len() / MANNER_SAMPLE + 1).filter_map(|pair| {
            let stem = habits.generic_cut(&pair.name).stem(&pair.name);
            let reading = reader.readings(stem).into_iter().next()?.text;
            pair.written.find(&reading.chars().filter_map(plain).collect::<Vec<_>>())?;
            Some((reading, &pair.written))
        });
        habits.manner = Manner::learn(reader.tongue, &sample.collect::<Vec<_>>());
        habits
    }

    pub fn prepare<'a>(&self, pairs: &'a [Pair]) -> Prepared<'a> {
        let sight =
            |pair: &Pair| ruled::sightings(self.reader, &self.generics, &pair.name, &pair.written);
        let lessons = [0, 1].map(|speller| {
            let lesson = |pair: &'a Pair| {
                let symbols = self.input(speller, &pair.name).unwrap_or_default();
                Lesson { latin: self.reader.latin(&symbols), symbols, written: &pair.written }
            };
            let lessons: Vec<_> = pairs.iter().map(lesson).collect();
            let alignments = align(&lessons);
            (lessons, alignments)
        });
        Prepared { pairs, sightings: pairs.iter().map(sight).collect(), lessons }
    }

    /// What a speller works on. The first has the name. The second has its stem's Latin reading,
    /// so that what a few hundred pairs show of "ye" or "eo" holds for thousands of syllables.
    fn input(&self, speller: usize, name: &[char]) -> Option<Symbols> {
        if speller == 0 {
            return Some(self.order.apply(name));
        }
        let cut =
            (self.respells && self.reader.has_syllables(name)).then(|| self.generic_cut(name))?;
        let reading = self.reader.latin_readings(cut.stem(name)).into_iter().next()?.text;
        let (before, after) = (&name[..cut.before], &name[name.len() - cut.after..]);
        let symbols = before.iter().copied().chain(reading.chars()).chain(after.iter().copied());
        Some(symbols.collect()).filter(|symbols: &Symbols| symbols.len() <= MAX_SYMBOLS)
    }

    /// The cut that takes off the longest built-in generic word, or else nothing.
    fn generic_cut(&self, name: &[char]) -> Cut {
        let edges = self.reader.latin_readings(name).first().map_or(u64::MAX, |best| best.edges);
        let cuts = Cut::all(name, edges, &self.generics).into_iter();
        let generic = cuts.filter(|cut| {
            cut.stem(name).len() > 1 && self.generics.frames.contains_key(&cut.key(name))
        });
        generic.max_by_key(|cut| cut.before + cut.after).unwrap_or(Cut { before: 0, after: 0 })
    }
}

pub struct Proposer {
    pub rules: Rules,
    spellers: [Speller; 2],
    /// The translations that have each word.
    vocabulary: HashMap<u64, u32>,
}

/// A name's spellings.
pub struct Proposals {
    pub spellings: Vec<Proposal>,
    /// The features of the answer that none is right.
    pub none: Features,
    /// The keys of the rules' best spelling and of the first speller's.
    pub leaders: [Option<u64>; 2],
}

impl Proposals {
    /// The features of each spelling, and then of none.
    pub fn answers(&self) -> Vec<Features> {
        self.spellings.iter().map(|one| one.features).chain([self.none]).collect()
    }
}

pub struct Proposal {
    pub key: u64,
    pub text: String,
    pub features: Features,
}

impl Proposer {
    /// Learns from the pairs whose numbers are `kept`.
    pub fn new(habits: &Habits, prepared: &Prepared<'_>, kept: &dyn Fn(usize) -> bool) -> Self {
        let numbers = (0..prepared.pairs.len()).filter(|&at| kept(at));
        let pairs = numbers.clone().map(|at| {
            let Pair { name, written, .. } = &prepared.pairs[at];
            (&name[..], written, &prepared.sightings[at][..])
        });
        let mut vocabulary = HashMap::new();
        let all_words = pairs.clone().flat_map(|pair| words(&pair.1.text));
        all_words.for_each(|word| *vocabulary.entry(key_of(word)).or_default() += 1);
        let spellers = prepared.lessons.each_ref().map(|(lessons, alignments)| {
            Speller::new(&mut numbers.clone().map(|at| (&lessons[at], &alignments[at])))
        });
        Self { rules: Rules::new(pairs, &habits.generics), spellers, vocabulary }
    }

    pub fn propose(&self, habits: &Habits, name: &[char]) -> Proposals {
        let mut ruled = self.rules.spell(name, habits.reader, &habits.generics, habits.manner);
        let learnt: [Spellings; 2] = std::array::from_fn(|at| {
            let spell = |symbols: Symbols| {
                self.spellers[at].spell(
                    &symbols,
                    habits.reader.by_letter(&symbols).as_ref(),
                    habits.manner,
                )
            };
            habits.input(at, name).map(spell).unwrap_or_default()
        });
        let best_ruled =
            ruled.iter().max_by(|a, b| a.probabilities[0].total_cmp(&b.probabilities[0]));
        let leaders =
            [best_ruled.map(|best| best.key), learnt[0].texts.first().map(|best| key_of(&best.0))];

        let logarithm = |probability: f32| (probability / NEGLIGIBLE).ln_1p();
        let mut spellings: Vec<Proposal> = Vec::new();
        for ruled in ruled.drain(..) {
            let [by_suffix, by_prefix] = ruled.probabilities;
            let features = Features::with(&[
                (F::Suffix, by_suffix),
                (F::LogSuffix, logarithm(by_suffix)),
                (F::Prefix, by_prefix),
                (F::Reading, (ruled.reading + NEGLIGIBLE).ln() * by_suffix),
                (F::Reused, ruled.reused),
            ]);
            spellings.push(Proposal { key: ruled.key, text: ruled.text, features });
        }
        for (found, [plain, log]) in
            learnt.iter().zip([[F::Learnt, F::LogLearnt], [F::Respelt, F::LogRespelt]])
        {
            for (text, share) in &found.texts {
                let key = key_of(text);
                let at = spellings.iter().position(|same| same.key == key).unwrap_or_else(|| {
                    spellings.push(Proposal {
                        key,
                        text: text.clone(),
                        features: Features::with(&[]),
                    });
                    spellings.len() - 1
                });
                (spellings[at].features[plain], spellings[at].features[log]) =
                    (*share, logarithm(*share));
            }
        }
        spellings.retain(|spelling| spelling.key != 0);
        let (fit, unseen) = (learnt[0].fit - USUAL_FIT, learnt[0].unseen.min(2) as f32);
        for Proposal { text, features, .. } in &mut spellings {
            features[F::Agreement] = (features[F::Suffix] * features[F::Learnt]).sqrt();
            features[F::LearntFit] = features[F::Learnt] * fit;
            features[F::LearntUnseen] = features[F::Learnt] * unseen;
            let share = |is_known: &dyn Fn(&str) -> bool| {
                let known: usize = words(text).filter(|word| is_known(word)).map(str::len).sum();
                known as f32 / words(text).map(str::len).sum::<usize>().max(1) as f32
            };
            features[F::KnownWords] = share(&|word| self.vocabulary.contains_key(&key_of(word)));
            features[F::EnglishWords] = share(&|word| habits.is_english && is_english_word(word));
        }
        let none = Features::with(&[
            (F::None, 1.0),
            (F::NoneByLength, (name.len() as f32).ln()),
            (F::NoneByWords, (name.split(|&symbol| !is_in_word(symbol)).count() as f32).ln()),
            (F::NoneByFit, fit),
            (F::NoneByUnseen, unseen),
        ]);
        Proposals { spellings, none, leaders }
    }
}

fn words(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.split(|letter| !is_in_word(letter)).filter(|word| !word.is_empty())
}
