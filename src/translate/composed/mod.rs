//! Composing a name that nobody has written down, in the style of those that are known.
//!
//! For each language that names are `reading` in, a `Style` is learnt when it is first needed. Its
//! `proposer` gets spellings from the `ruled` and the `learned` methods, and its `judge` gives each
//! a confidence. With too few pairs for that, `cold` has the rules alone.

mod cold;
mod judge;
mod learned;
mod letters;
mod manner;
mod order;
mod poll;
mod proposer;
mod reading;
mod record;
mod ruled;
mod style;

use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use hashbrown::HashSet;

pub(super) use self::reading::Tongue;
use self::{
    letters::{MAX_SYMBOLS, Symbols, Written, hash_of, is_in_word, plain, symbols, without_accent},
    proposer::Habits,
    reading::Reader,
    ruled::Generics,
    style::Style,
};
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
pub(super) struct Example {
    pub name: String,
    pub translation: String,
    pub location: Option<LatLon>,
}

/// The same, ready to learn from.
struct Pair {
    name: Symbols,
    written: Written,
    location: Option<LatLon>,
}

pub(super) struct Composer {
    language: Language,
    writing: Writing,
    from: Option<Language>,
    examples: Vec<(Script, Example)>,
    /// For each script of the examples, the language that clearly reads them best.
    voted: Vec<(Script, Tongue)>,
    drops_accents: bool,
    styles: Mutex<Vec<(Tongue, Arc<OnceLock<Style>>)>>,
}

impl Composer {
    /// `from` is the names' language, if the caller knows it.
    pub fn new(
        language: Language,
        writing: Writing,
        from: Option<Language>,
        examples: Vec<Example>,
    ) -> Self {
        // A phone number or a name in a third script says nothing of spelling.
        let usable = examples.into_iter().filter(|one| writing.uses(Script::of(&one.translation)));
        let examples: Vec<_> = usable.map(|one| (Script::of(&one.name), one)).collect();
        let voted = [Script::HAN, Script::CYRILLIC].into_iter();
        let voted =
            voted.filter_map(|script| Some((script, vote(script, writing, &examples)?))).collect();
        let drops_accents = writing.script() == Script::LATIN && drop_accents(&examples);
        Self { language, writing, from, examples, voted, drops_accents, styles: Mutex::default() }
    }

    /// Spellings of `name` with their confidences, best first.
    pub fn compose(&self, name: &str, location: Option<LatLon>) -> Vec<(String, f64)> {
        let (script, symbols) = (Script::of(name), symbols(name));
        if !script.has_letters() || !(1..=MAX_SYMBOLS).contains(&symbols.len()) {
            return Vec::new();
        }
        let (tongue, is_sure) = self.tongue(name, script, location);
        let style = {
            let mut styles = self.styles.lock().unwrap_or_else(PoisonError::into_inner);
            let known = styles.iter().find(|style| style.0 == tongue).map(|style| style.1.clone());
            known.unwrap_or_else(|| {
                let style = Arc::<OnceLock<Style>>::default();
                styles.push((tongue, style.clone()));
                style
            })
        };
        let mut found = style.get_or_init(|| self.learn(tongue)).spell(&symbols, location, is_sure);
        found.retain(|(text, _)| self.writing.can_write(text));
        found.sort_compact_by(|a, b| b.1.total_cmp(&a.1));
        let printed = |text| match with_own_words(text, name) {
            text if self.drops_accents => text.chars().map(without_accent).collect(),
            text => text,
        };
        found.into_iter().map(|(text, p)| (printed(text), p.into())).collect()
    }

    /// Whether it has enough known pairs to judge its spellings by.
    pub fn knows_style(&self) -> bool {
        self.examples.len() >= style::MIN_PAIRS
    }

    /// The language that a name is read in, and whether that is more than a guess.
    fn tongue(&self, name: &str, script: Script, location: Option<LatLon>) -> (Tongue, bool) {
        let stated = self.from.as_ref().and_then(|from| Tongue::of_language(from, script));
        let by_position = location.filter(|_| script == Script::HAN).and_then(Tongue::at);
        let voted = self.voted.iter().find(|voted| voted.0 == script).map(|voted| voted.1);
        if let Some(tongue) = stated.or(by_position).or(voted) {
            return (tongue, true);
        }
        let all = Tongue::all_for(script);
        let mut possible = all.iter().copied().filter(|tongue| tongue.can_write(name));
        let first = possible.next();
        (first.unwrap_or(all[0]), all.len() == 1 || (first.is_some() && possible.next().is_none()))
    }

    fn learn(&self, tongue: Tongue) -> Style {
        let mut seen = HashSet::new();
        let own = self.examples.iter().filter(|(script, one)| {
            script.has_letters() && self.tongue(&one.name, *script, one.location).0 == tongue
        });
        let mut pairs: Vec<Pair> = own
            .filter_map(|(_, one)| {
                let (name, written) = (symbols(&one.name), Written::new(&one.translation)?);
                // A name that came twice would be judged by a model that has seen it.
                let is_new = (1..=MAX_SYMBOLS).contains(&name.len()) && seen.insert(hash_of(&name));
                is_new.then_some(Pair { name, written, location: one.location })
            })
            .collect();
        // In order of hash, so that the folds and the sample do not depend on the map's order.
        pairs.sort_compact_by_key(|pair| pair_key(hash_of(&pair.name), 0));
        pairs.truncate(MAX_PAIRS);
        let (code, script) = (self.language.code(), self.writing.script());
        let generics = Generics::new(tongue, code, script);
        Style::learn(
            Habits::learn(Reader::new(tongue, script), generics, code == "en", &pairs),
            &pairs,
        )
    }
}

/// The language whose readings begin most of the translations of names in `script`.
fn vote(script: Script, writing: Writing, examples: &[(Script, Example)]) -> Option<Tongue> {
    let own: Vec<&Example> =
        examples.iter().filter(|one| one.0 == script).map(|one| &one.1).collect();
    let sample = own.iter().step_by(own.len() / LANGUAGE_SAMPLE + 1);
    let merit = |tongue: Tongue| {
        let fits = |one: &&&Example| {
            let name = symbols(&one.name);
            // The first two characters, or all of a word, are seldom a generic one's.
            let start =
                &name[..name.len().min(if script == Script::HAN { 2 } else { MAX_SYMBOLS })];
            let readings = Reader::new(tongue, writing.script()).readings(start);
            let letters = |text: &str| text.chars().filter_map(plain).collect::<String>();
            readings
                .iter()
                .any(|reading| letters(&one.translation).contains(&letters(&reading.text)))
        };
        let writable = sample.clone().filter(|one| tongue.can_write(&one.name));
        writable.clone().count() + writable.filter(fits).count()
    };
    let mut merits: Vec<_> = (!own.is_empty())
        .then(|| Tongue::all_for(script))?
        .into_iter()
        .map(|one| (merit(one), one))
        .collect();
    merits.sort_compact_by_key(|&(merit, _)| usize::MAX - merit);
    // Languages that read a large map alike may as well be taken for the first.
    let is_clear = merits[0].0 >= merits[1].0 + MIN_LEAD || own.len() >= 10 * MIN_LEAD;
    is_clear.then_some(merits[0].1)
}

/// Whether the known translations mostly leave out the accents of names in Latin letters.
fn drop_accents(examples: &[(Script, Example)]) -> bool {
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
