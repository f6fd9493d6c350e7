//! Composing a name that nobody has written down, in the style of those that are known.
//!
//! A `MapStyle` is learnt for each language that the names are in, when it is first needed. Its
//! `proposer` gets spellings from `ruled` (generic words around a standard `reading`) and from a
//! `joint_sequence` model. A reranker, fitted to the map, then gives each a confidence.

mod align;
mod joint_sequence;
mod letters;
mod orthography;
mod proofread;
mod proposer;
mod reading;
mod ruled;
mod style;

use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use hashbrown::{HashMap, HashSet};

pub(super) use self::reading::{SourceLanguage, kanji_readings};
use self::{
    letters::{
        KnownText, MAX_SYMBOLS, TrainingPair, hash_of, key_of, plain, symbols, without_accent,
    },
    proofread::{own_words, with_words},
    proposer::Conventions,
    reading::{NameReading, Transcriber},
    style::MapStyle,
};
#[cfg(feature = "maintenance")]
pub use self::{proposer::RerankerFeatures, style::RuleFeatures};
use crate::{
    Language, LatLon,
    names::{Script, Writing},
    sort::SortCompact,
    text::pair_key,
    translate::{
        feature::{Feature, FeatureKind},
        spelling::is_generic_word,
        store::{Square, StoredName},
    },
};

/// More pairs of one language teach little more, and an even sample of this many is learnt from.
const MAX_PAIRS: usize = 10_000;
/// The pairs that are read in each language of their script, to see which the map is in.
const LANGUAGE_SAMPLE: usize = 200;
/// One language must lead by this many points, unless there are so many pairs that languages which
/// still tie read the map alike.
const MIN_LEAD: usize = 2;
const ENOUGH_TO_VOTE: usize = 20;

/// A name with its known translation.
#[derive(Clone)]
pub struct KnownPair {
    /// In the map's language.
    pub name: String,
    /// In the target language.
    pub translation: String,
    /// Where the place is.
    pub location: Option<LatLon>,
    /// What it is.
    pub kind: FeatureKind,
}

impl KnownPair {
    /// A pair whose kind is not known.
    pub(super) fn new(name: &str, translation: &str, location: Option<LatLon>) -> Self {
        Self {
            name: name.into(),
            translation: translation.trim().into(),
            location,
            kind: FeatureKind::default(),
        }
    }

    pub(super) fn as_entry<'a>(&'a self, language: &'a Language) -> StoredName<'a> {
        let cell = self.location.map(Square::at);
        StoredName { language: language.as_str(), text: &self.translation, cell, mined: None }
    }
}

/// A name, with all that bears on its spelling.
struct NameToSpell<'a> {
    symbols: &'a [char],
    kind: FeatureKind,
    /// The reading that its feature gives.
    reading: Option<NameReading>,
    /// Whether its language is more than a guess.
    is_sure: bool,
}

/// Composes names in one target language, for one map.
pub struct Composer {
    target: Language,
    writing: Writing,
    from: Option<Language>,
    examples: Vec<(Script, KnownPair)>,
    /// For each script of the examples, the language that clearly reads them best.
    voted: Vec<(Script, SourceLanguage)>,
    drops_accents: bool,
    styles: Mutex<HashMap<SourceLanguage, Arc<OnceLock<Arc<MapStyle>>>>>,
}

impl Composer {
    /// `from` is the names' language, if the caller knows it.
    pub fn new(target: Language, from: Option<Language>, examples: Vec<KnownPair>) -> Self {
        let writing = target.writing().unwrap_or(Writing::Script(Script::LATIN));
        // A phone number or a name in a third script says nothing of spelling.
        let usable = examples.into_iter().filter(|one| writing.uses(Script::of(&one.translation)));
        let examples: Vec<_> = usable.map(|one| (Script::of(&one.name), one)).collect();
        let voted = [Script::HAN, Script::CYRILLIC].into_iter();
        let voted =
            voted.filter_map(|script| Some((script, vote(script, writing, &examples)?))).collect();
        let drops_accents = target.code() == "en" && drop_accents(&examples);
        Self { target, writing, from, examples, voted, drops_accents, styles: Mutex::default() }
    }

    /// Spellings of `name`, which is the feature's or a part of it, with their confidences, best first.
    pub fn compose(
        &self,
        name: &str,
        location: Option<LatLon>,
        feature: &Feature,
    ) -> Vec<(String, f64)> {
        let (script, symbols) = (Script::of(name), symbols(name));
        if !script.has_letters() || !(1..=MAX_SYMBOLS).contains(&symbols.len()) {
            return Vec::new();
        }
        let (mut language, mut is_sure) = self.language(name, script, location);
        let tagged = |it: (&str, _)| SourceLanguage::of_language(&it.0.parse().ok()?, script);
        if let Some(tagged) = feature.readings().find_map(tagged).filter(|_| !is_sure) {
            (language, is_sure) = (tagged, true);
        }
        let style = self.style(language);
        let book = &style.conventions.book;
        // A reading that is tagged for another language is skipped, such as pinyin in Hong Kong.
        let suits = |code: &str| code.is_empty() || ["", code].contains(&language.code);
        let mut given = feature.readings().filter(|it| suits(it.0)).map(|it| it.1);
        let read = |given| Some((given, book.transcriber.given_reading(&symbols, given)?));
        let (given, reading) = given.find_map(read).unzip();
        let is_sure = is_sure || reading.is_some();
        let asked = NameToSpell { symbols: &symbols, kind: feature.kind, reading, is_sure };

        let mut own = own_words(name, book);
        let in_reading = own_words(given.unwrap_or(""), book).into_iter();
        own.extend(in_reading.filter(|it| it.is_ascii() && !is_generic_word(it)));
        let printed = |text: &str| {
            self.in_style(with_words(&style.proposer.vocabulary.with_capitals_mended(text), &own))
        };
        let mut found: Vec<(String, f64)> = Vec::new();
        for (text, confidence) in style.spell(&asked) {
            match found.iter_mut().find(|same| key_of(&same.0) == key_of(&text)) {
                Some(same) => same.1 += f64::from(confidence),
                None => found.push((text, confidence.into())),
            }
        }
        found.retain(|it| self.writing.writes_alone(&it.0));
        found.sort_compact_by(|a, b| b.1.total_cmp(&a.1));
        found.into_iter().map(|(text, p)| (printed(&text), p.min(1.0))).collect()
    }

    /// A name without its accents, if the map leaves them out.
    pub fn in_style(&self, text: String) -> String {
        if self.drops_accents { text.chars().map(without_accent).collect() } else { text }
    }

    /// Whether it has, in all languages together, as many known pairs as a reranker needs.
    pub fn knows_style(&self) -> bool {
        self.examples.len() >= style::MIN_PAIRS
    }

    /// What the reranker is fitted to, for the language of the first known pair.
    #[cfg(feature = "maintenance")]
    pub fn reranker_examples(&self) -> Option<crate::learn::Choices<RerankerFeatures>> {
        let (script, first) = self.examples.first()?;
        let (conventions, pairs) =
            self.pairs_in(self.language(&first.name, *script, first.location).0);
        Some(style::held_out(&conventions.prepare(&pairs)))
    }

    /// The rules' spellings of a name, with what their confidence is made from if no pair is known.
    #[cfg(feature = "maintenance")]
    pub fn by_rule(&self, pair: &KnownPair) -> Vec<(String, RuleFeatures)> {
        let KnownPair { ref name, location, kind, .. } = *pair;
        let ((language, is_sure), symbols) =
            (self.language(name, Script::of(name), location), symbols(name));
        let asked = NameToSpell { symbols: &symbols, kind, reading: None, is_sure };
        let is_spelt = (1..=MAX_SYMBOLS).contains(&symbols.len());
        if is_spelt { self.style(language).by_rule(&asked) } else { Vec::new() }
    }

    fn style(&self, language: SourceLanguage) -> Arc<MapStyle> {
        // Threads that need a style wait for the first to learn it, and those that need another do not.
        let mut styles = self.styles.lock().unwrap_or_else(PoisonError::into_inner);
        let style = styles.entry(language).or_default().clone();
        drop(styles);
        style.get_or_init(|| Arc::new(MapStyle::learn(self.pairs_in(language)))).clone()
    }

    /// The language that a name is read in, and whether that is more than a guess.
    fn language(
        &self,
        name: &str,
        script: Script,
        location: Option<LatLon>,
    ) -> (SourceLanguage, bool) {
        let stated = self.from.as_ref().and_then(|from| SourceLanguage::of_language(from, script));
        // The position is not consulted if the target uses the name's script, since no letter changes.
        let by_position =
            || SourceLanguage::at(location.filter(|_| !self.writing.uses(script))?, name, script);
        let voted = self.voted.iter().find(|voted| voted.0 == script).map(|voted| voted.1);
        if let Some(language) = stated.or_else(by_position).or(voted) {
            return (language, true);
        }
        let all = SourceLanguage::all_for(script);
        let mut possible = all.iter().copied().filter(|language| language.can_write(name));
        let first = possible.next();
        (first.unwrap_or(all[0]), all.len() == 1 || (first.is_some() && possible.next().is_none()))
    }

    /// The known pairs in `language`, and what they show of the map's conventions.
    fn pairs_in(&self, language: SourceLanguage) -> (Conventions, Vec<TrainingPair>) {
        let mut seen = HashSet::new();
        let own = self.examples.iter().filter(|(script, one)| {
            script.has_letters() && self.language(&one.name, *script, one.location).0 == language
        });
        let usable = own.filter_map(|(_, one)| {
            let (name, written) = (symbols(&one.name), KnownText::new(&one.translation)?);
            // A name that came twice would be tested on a model that has seen it.
            let is_new = (1..=MAX_SYMBOLS).contains(&name.len()) && seen.insert(hash_of(&name));
            is_new.then_some(TrainingPair { name, written, kind: one.kind })
        });
        let mut pairs: Vec<TrainingPair> = usable.collect();
        // In order of hash, so that the folds and the sample do not depend on the map's order.
        pairs.sort_compact_by_key(|pair| pair_key(hash_of(&pair.name), 0));
        pairs.truncate(MAX_PAIRS);
        (Conventions::learn(language, &self.target, self.writing.script(), &pairs), pairs)
    }
}

/// The language that best fits the names in `script`. It gets a point for each name that it can write,
/// and another if the translation contains its reading.
fn vote(
    script: Script,
    writing: Writing,
    examples: &[(Script, KnownPair)],
) -> Option<SourceLanguage> {
    let own: Vec<&KnownPair> =
        examples.iter().filter(|one| one.0 == script).map(|one| &one.1).collect();
    let sample = own.iter().step_by(own.len() / LANGUAGE_SAMPLE + 1);
    let merit = |language: SourceLanguage| {
        let fits = |one: &&&KnownPair| {
            let name = symbols(&one.name);
            // The first two characters, or all of a word, are seldom a generic one's.
            let start =
                &name[..name.len().min(if script == Script::HAN { 2 } else { MAX_SYMBOLS })];
            let readings = Transcriber::new(language, "en", writing.script()).readings(start);
            let letters = |text: &str| text.chars().filter_map(plain).collect::<String>();
            readings.iter().any(|it| letters(&one.translation).contains(&letters(&it.text)))
        };
        let writable = sample.clone().filter(|one| language.can_write(&one.name));
        writable.clone().count() + writable.filter(fits).count()
    };
    let languages = (!own.is_empty()).then(|| SourceLanguage::all_for(script))?;
    let mut merits: Vec<_> = languages.into_iter().map(|one| (merit(one), one)).collect();
    merits.sort_compact_by_key(|&(merit, _)| usize::MAX - merit);
    let is_clear = merits[0].0 >= merits[1].0 + MIN_LEAD || own.len() >= ENOUGH_TO_VOTE;
    is_clear.then_some(merits[0].1)
}

/// Whether the known translations mostly leave out the accents of names in Latin letters, or hardly ever
/// have any.
fn drop_accents(examples: &[(Script, KnownPair)]) -> bool {
    let drops = |is_latin: bool, share: f32| {
        let all = examples.iter().filter(|it| (it.0 == Script::LATIN) == is_latin);
        let all = all.filter(|it| !it.1.name.is_ascii());
        let plain = all.clone().filter(|one| one.1.translation.is_ascii()).count();
        plain >= style::MIN_PAIRS && plain as f32 > share * all.count() as f32
    };
    drops(true, 0.5) || drops(false, 0.9)
}
