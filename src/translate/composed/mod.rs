//! Composing a name that nobody has written down, in the style of those that are known.
//!
//! A `MapStyle` is learnt for each language that the names are in, when it is first needed. Its
//! `proposer` gets spellings from `ruled` (generic words around a standard `reading`) and from a
//! `joint_sequence` model. A reranker, fitted to the map, then gives each a confidence.

mod align;
mod joint_sequence;
mod letters;
mod orthography;
mod proposer;
mod reading;
mod ruled;
mod style;

use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use hashbrown::{HashMap, HashSet};

pub(super) use self::reading::SourceLanguage;
use self::{
    letters::{
        KnownText, MAX_SYMBOLS, TrainingPair, hash_of, is_in_word, plain, symbols, without_accent,
    },
    proposer::Conventions,
    reading::Transcriber,
    style::MapStyle,
};
#[cfg(feature = "maintenance")]
pub use self::{proposer::RerankerFeatures, style::RuleFeatures};
use crate::{
    Language, LatLon,
    names::{Key, Script, Writing},
    sort::SortCompact,
    text::pair_key,
};

/// More pairs of one language teach little more, and an even sample of this many is learnt from.
const MAX_PAIRS: usize = 10_000;
/// The pairs that are read in each language of their script, to see which the map is in.
const LANGUAGE_SAMPLE: usize = 200;
/// This many of them must fit one language better than any other.
const MIN_LEAD: usize = 2;

/// A name with its known translation.
#[derive(Clone)]
pub struct KnownPair {
    /// In the map's language.
    pub name: String,
    /// In the target language.
    pub translation: String,
    /// Where the place is.
    pub location: Option<LatLon>,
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
        let drops_accents = writing.script() == Script::LATIN && drop_accents(&examples);
        Self { target, writing, from, examples, voted, drops_accents, styles: Mutex::default() }
    }

    /// Spellings of `name` with their confidences, best first.
    pub fn compose(&self, name: &str, location: Option<LatLon>) -> Vec<(String, f64)> {
        let (script, symbols) = (Script::of(name), symbols(name));
        if !script.has_letters() || !(1..=MAX_SYMBOLS).contains(&symbols.len()) {
            return Vec::new();
        }
        let (language, is_sure) = self.language(name, script, location);
        let mut found = self.style(language).spell(&symbols, location, is_sure);
        found.retain(|(text, _)| self.writing.can_write(text));
        found.sort_compact_by(|a, b| b.1.total_cmp(&a.1));
        let printed = |text| match with_own_words(text, name) {
            text if self.drops_accents => text.chars().map(without_accent).collect(),
            text => text,
        };
        found.into_iter().map(|(text, p)| (printed(text), p.into())).collect()
    }

    /// Whether it has enough known pairs to fit the reranker to.
    pub fn knows_style(&self) -> bool {
        self.examples.len() >= style::MIN_PAIRS
    }

    /// What the reranker is fitted to, for the language of the first known pair.
    #[cfg(feature = "maintenance")]
    pub fn reranker_examples(&self) -> Option<crate::learn::Choices<RerankerFeatures>> {
        let (script, first) = self.examples.first()?;
        let (conventions, pairs) =
            self.pairs_in(self.language(&first.name, *script, first.location).0);
        Some(style::held_out(&conventions.prepare(&pairs)).0)
    }

    /// The rules' spellings of a name, with what their confidence is made from if no pair is known.
    #[cfg(feature = "maintenance")]
    pub fn by_rule(&self, name: &str, location: Option<LatLon>) -> Vec<(String, RuleFeatures)> {
        let (language, _) = self.language(name, Script::of(name), location);
        let symbols = Some(symbols(name)).filter(|it| (1..=MAX_SYMBOLS).contains(&it.len()));
        symbols.map_or(Vec::new(), |symbols| self.style(language).by_rule(&symbols))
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
        let by_position = location.filter(|_| script == Script::HAN).and_then(SourceLanguage::at);
        let voted = self.voted.iter().find(|voted| voted.0 == script).map(|voted| voted.1);
        if let Some(language) = stated.or(by_position).or(voted) {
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
        let mut pairs: Vec<TrainingPair> = own
            .filter_map(|(_, one)| {
                let (name, written) = (symbols(&one.name), KnownText::new(&one.translation)?);
                // A name that came twice would be tested on a model that has seen it.
                let is_new = (1..=MAX_SYMBOLS).contains(&name.len()) && seen.insert(hash_of(&name));
                is_new.then_some(TrainingPair { name, written, location: one.location })
            })
            .collect();
        // In order of hash, so that the folds and the sample do not depend on the map's order.
        pairs.sort_compact_by_key(|pair| pair_key(hash_of(&pair.name), 0));
        pairs.truncate(MAX_PAIRS);
        (Conventions::learn(language, &self.target, self.writing.script(), &pairs), pairs)
    }
}

/// The language whose readings begin most of the translations of names in `script`.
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
            let readings = Transcriber::new(language, writing.script()).readings(start);
            let letters = |text: &str| text.chars().filter_map(plain).collect::<String>();
            readings
                .iter()
                .any(|reading| letters(&one.translation).contains(&letters(&reading.text)))
        };
        let writable = sample.clone().filter(|one| language.can_write(&one.name));
        writable.clone().count() + writable.filter(fits).count()
    };
    let languages = (!own.is_empty()).then(|| SourceLanguage::all_for(script))?;
    let mut merits: Vec<_> = languages.into_iter().map(|one| (merit(one), one)).collect();
    merits.sort_compact_by_key(|&(merit, _)| usize::MAX - merit);
    // Languages that read a large map alike may as well be taken for the first.
    let is_clear = merits[0].0 >= merits[1].0 + MIN_LEAD || own.len() >= 10 * MIN_LEAD;
    is_clear.then_some(merits[0].1)
}

/// Whether the known translations mostly leave out the accents of names in Latin letters.
fn drop_accents(examples: &[(Script, KnownPair)]) -> bool {
    let accented = examples.iter().filter(|one| one.0 == Script::LATIN && !one.1.name.is_ascii());
    let plain = accented.clone().filter(|one| one.1.translation.is_ascii()).count();
    plain >= style::MIN_PAIRS && 2 * plain > accented.count()
}

/// Gives back their capitals and accents to the words that the name already had in these letters.
fn with_own_words(text: String, name: &str) -> String {
    let is_kept = |letter: char| is_in_word(letter) && letter < '\u{250}';
    let own: Vec<&str> = name
        .split(|letter| !is_kept(letter))
        .filter(|word| word.contains(char::is_uppercase))
        .collect();
    if own.is_empty() {
        return text;
    }
    let restore = |piece: &'_ str| {
        let word = piece.trim_end_matches(|letter| !is_kept(letter));
        let is_same = |own: &&&str| Key::of(own) == Key::of(word);
        [own.iter().find(is_same).unwrap_or(&word), &piece[word.len()..]].concat()
    };
    text.split_inclusive(|letter| !is_kept(letter)).map(restore).collect()
}
