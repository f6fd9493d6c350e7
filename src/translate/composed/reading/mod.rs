//! How a name is read aloud, by its language's own standard.

mod japanese;
mod language;

use smallvec::{SmallVec, smallvec};

pub(in crate::translate) use self::japanese::kanji_readings;
pub use self::language::SourceLanguage;
use super::letters::{KnownText, SYLLABLE_JOINT, is_unspaced, plain_letters, symbols, words};
use crate::{
    names::{
        Key, Pieces, Script, SpellingTable,
        atlas::Atlas,
        han::{self, Column},
    },
    translate::spelling::{Likeness, TagProfile, is_generic_word},
};

/// The probability that a name is read as a town of that name is.
const AS_IN_ATLAS: f32 = 0.9;
/// A town's English name is a reading of its characters if they account for this much of each other.
const ALIKE: f32 = 0.9;

/// One way to read a name, in lower case and with its joints marked.
#[derive(Clone)]
pub struct NameReading {
    pub text: String,
    /// The probability that the name is read so. It is 1 where the letters leave no choice.
    pub probability: f32,
}

pub type NameReadings = SmallVec<[NameReading; 3]>;

/// Reads the names of one language for the readers of another.
#[derive(Clone, Copy)]
pub struct Transcriber {
    pub language: SourceLanguage,
    /// Whether the target's maps have one accepted way to spell the language.
    pub has_standard: bool,
    pub is_english: bool,
    /// The rules that give Latin letters.
    table: Option<&'static SpellingTable>,
    output: OutputScript,
}

#[derive(Clone, Copy)]
enum OutputScript {
    Latin,
    /// The name's own letters.
    Unchanged,
    /// Latin letters, respelt.
    Through(&'static SpellingTable),
    /// There is no standard, and so no reading.
    None,
}

impl Transcriber {
    /// `target` and `script` are the target language's.
    pub fn new(language: SourceLanguage, target: &str, script: Script) -> Self {
        let named = |suffix| SpellingTable::named(&format!("{}-{suffix}", language.code));
        let output = match script {
            _ if language.script == script.family() => OutputScript::Unchanged,
            Script::LATIN => OutputScript::Latin,
            Script::CYRILLIC => named("Cyrl").map_or(OutputScript::None, OutputScript::Through),
            _ => OutputScript::None,
        };
        let (is_english, usual) = (target == "en", SpellingTable::named(language.code));
        let has_table = named(target).is_some() || (is_english && usual.is_some());
        let has_standard = matches!(output, OutputScript::Latin | OutputScript::Through(_))
            && (has_table || language.is_international());
        let by_script = || SpellingTable::named(str::from_utf8(&language.script.0).ok()?);
        let table = named(target).or(usual).or_else(by_script);
        Self { language, has_standard, is_english, table, output }
    }

    pub fn is_same_script(self) -> bool {
        matches!(self.output, OutputScript::Unchanged)
    }

    /// Whether both languages are written in Latin letters, so that nothing may be respelt.
    pub fn is_latin_to_latin(self) -> bool {
        self.is_same_script() && self.language.script == Script::LATIN
    }

    /// The likeliest readings in the target's script, best first.
    pub fn readings(self, name: &[char]) -> NameReadings {
        match self.output {
            OutputScript::None => SmallVec::new(),
            OutputScript::Unchanged => {
                smallvec![NameReading { text: name.iter().collect(), probability: 1.0 }]
            }
            _ => self.latin_readings(name).into_iter().map(|it| self.respelt(it)).collect(),
        }
    }

    /// A Latin reading in the target's script.
    fn respelt(self, reading: NameReading) -> NameReading {
        let OutputScript::Through(table) = self.output else { return reading };
        let latin: Vec<char> = reading.text.chars().collect();
        let text = Pieces::spell(&latin, Some(table), Column::Mandarin).text;
        // Only pinyin has an apostrophe between its syllables.
        NameReading { text: text.replace([SYLLABLE_JOINT, '\''], ""), ..reading }
    }

    /// A reading that a feature gives of `name`, in kana or in Latin letters, as [`Self::stem_of`] takes it.
    pub fn given_reading(self, name: &[char], given: &str) -> Option<NameReading> {
        let (script, given) = (Script::of(given), symbols(given));
        let text = match (script, self.output) {
            (_, OutputScript::None | OutputScript::Unchanged) => return None,
            (Script::LATIN, OutputScript::Latin) => given.iter().collect(),
            (Script::KANA, _) => japanese::given_reading(name, &given),
            _ => return None,
        };
        Some(NameReading { text, probability: japanese::chance_of_native(name) })
    }

    /// What is left of a whole name's reading without those of its affixes, if it has them. Their first
    /// consonant may differ, since Japanese voices it: 通り is "dōri" after a name.
    pub fn stem_of(self, whole: &NameReading, affixes: [&[char]; 2]) -> Option<NameReading> {
        let known = KnownText::new(&whole.text)?;
        let length = |affix: &[char], has: &dyn Fn(&[char]) -> bool| {
            let readings = self.latin_readings(affix).into_iter();
            readings.map(|it| plain_letters(&it.text)).find(|it| has(it)).map(|it| it.len())
        };
        let start = length(affixes[0], &|it| known.letters.starts_with(it))?;
        let after = length(affixes[1], &|it| known.letters.ends_with(it.get(1..).unwrap_or(it)))?;
        let end = known.letters.len().checked_sub(after).filter(|&end| end > start)?;
        Some(self.respelt(NameReading { text: known.split(start, end)[1].to_owned(), ..*whole }))
    }

    pub fn latin_readings(self, name: &[char]) -> NameReadings {
        let usual =
            || NameReading { text: joined(name, self.latin(name).iter()), probability: 1.0 };
        let mut readings =
            if self.language.code == "ja" { japanese::readings(name) } else { smallvec![usual()] };
        if let Some(text) = self.in_atlas(name) {
            // The usual reading keeps its place if it has the same letters, since it has its joints too.
            let same = readings.iter().position(|it| Key::of(&it.text) == Key::of(&text));
            let text = same.map_or(text, |at| readings.remove(at).text);
            readings.iter_mut().for_each(|it| it.probability *= 1.0 - AS_IN_ATLAS);
            let probability = if readings.is_empty() { 1.0 } else { AS_IN_ATLAS };
            readings.insert(0, NameReading { text, probability });
        }
        readings
    }

    /// How a town of this name is read, where the letters alone do not tell: 蚌埠 is Bengbu.
    fn in_atlas(self, name: &[char]) -> Option<String> {
        let is_open = match self.language.script {
            Script::HAN => name.len() > 1,
            script => self.is_english && script.omits_vowels() && name.len() > 2,
        };
        let (atlas, text) = (Atlas::get().filter(|_| is_open)?, name.iter().collect::<String>());
        let towns = atlas.namesakes(&text).map(|it| it.0).filter(|&place| {
            !place.record.kind.is_site()
                && self.language.is_used_at(place)
                && place.names().any(|it| Key::of(it.text) == Key::of(&text))
        });
        towns.map(|place| place.name().to_lowercase()).find_map(|english| {
            if self.language.code != "zh" {
                // A town may be known abroad by another name altogether, or with its district's.
                let is_bare =
                    !english.contains(',') && !words(&english).skip(1).any(is_generic_word);
                let [own, other] = [&text, &english].map(|it| TagProfile::new(it, "en"));
                let is_alike = self.language.script != Script::HAN
                    || Likeness::new(&own, &other).mutual() >= ALIKE;
                return (is_bare && is_alike).then_some(english);
            }
            // A road named after Tibet is Xizang Road, so only the characters' own readings count.
            let letters: String = plain_letters(&english).into_iter().collect();
            let mut rest = letters.as_str();
            let syllables = name.iter().map(|&letter| {
                let all = han::family(letter)?.column(Column::Mandarin);
                let found = all.filter(|it| rest.starts_with(it)).max_by_key(|it| it.len())?;
                rest = &rest[found.len()..];
                Some(found)
            });
            Some(joined(name, syllables.collect::<Option<Vec<_>>>()?.into_iter()))
        })
    }

    /// Each symbol's usual reading in Latin letters, given its neighbours.
    pub fn latin(self, name: &[char]) -> Pieces {
        match self.language.code {
            "ja" => japanese::by_letter(name),
            "yue" => Pieces::spell(name, None, Column::Cantonese),
            "ko" => Pieces::spell(name, None, Column::Korean),
            _ => Pieces::spell(name, self.table, Column::Mandarin),
        }
    }

    /// The same in the target's script, if there is a standard for that.
    pub fn by_letter(self, name: &[char]) -> Option<Pieces> {
        match self.output {
            OutputScript::None => None,
            OutputScript::Latin => Some(self.latin(name)),
            OutputScript::Unchanged => {
                let mut pieces = Pieces::default();
                name.iter().for_each(|c| pieces.push(c.encode_utf8(&mut [0; 4])));
                Some(pieces)
            }
            OutputScript::Through(table) => {
                let latin = self.latin(name);
                let letters: Vec<char> = latin.text.chars().collect();
                Some(Pieces::spell(&letters, Some(table), Column::Mandarin).grouped(&latin))
            }
        }
    }

    /// Whether a name's Latin reading has much finer parts than the name, and so is worth learning from.
    pub fn has_syllables(self, name: &[char]) -> bool {
        !self.is_same_script() && name.iter().copied().any(is_unspaced)
    }
}

/// The pieces of a name's reading, with a joint between the syllables of Han characters.
fn joined<'a>(name: &[char], pieces: impl Iterator<Item = &'a str>) -> String {
    let mut text = String::with_capacity(4 * name.len());
    for (at, piece) in pieces.enumerate() {
        let is_joint = at > 0 && (han::is_unified(name[at]) || han::is_unified(name[at - 1]));
        text.extend(is_joint.then_some(SYLLABLE_JOINT));
        text.push_str(piece);
    }
    text
}
