//! How a name is read aloud, by its language's own standard.

mod alphabets;
mod chinese;
mod japanese;
mod language;

use smallvec::{SmallVec, smallvec};

use self::alphabets::AlphabetTable;
pub use self::language::SourceLanguage;
use super::letters::{Pieces, SYLLABLE_JOINT, is_syllabic};
use crate::names::{Script, han};

/// One way to read a name, in lower case and with its joints marked.
pub struct NameReading {
    pub text: String,
    /// The probability that the name is read so. It is 1 where the letters leave no choice.
    pub probability: f32,
    /// A bit for each symbol before which the name may be cut without changing the reading.
    pub edges: u64,
}

/// Reads the names of one language for the readers of one script.
#[derive(Clone, Copy)]
pub struct Transcriber {
    pub language: SourceLanguage,
    output: OutputScript,
}

#[derive(Clone, Copy)]
enum OutputScript {
    Latin,
    /// The name's own letters.
    Unchanged,
    /// Latin letters, respelt.
    Through(&'static AlphabetTable),
    /// There is no standard, and so no reading.
    None,
}

impl Transcriber {
    pub fn new(language: SourceLanguage, script: Script) -> Self {
        let through =
            |name| AlphabetTable::named(name).map_or(OutputScript::None, OutputScript::Through);
        let output = match (language, script) {
            _ if language.script() == script.family() => OutputScript::Unchanged,
            (_, Script::LATIN) => OutputScript::Latin,
            (SourceLanguage::Japanese, Script::CYRILLIC) => through("ja-Cyrl"),
            (SourceLanguage::Mandarin, Script::CYRILLIC) => through("zh-Cyrl"),
            _ => OutputScript::None,
        };
        Self { language, output }
    }

    pub fn keeps_letters(self) -> bool {
        matches!(self.output, OutputScript::Unchanged)
    }

    /// The likeliest readings in the target's script, best first.
    pub fn readings(self, name: &[char]) -> SmallVec<[NameReading; 3]> {
        let mut readings = match self.output {
            OutputScript::None => return SmallVec::new(),
            OutputScript::Unchanged => {
                smallvec![NameReading {
                    text: name.iter().collect(),
                    probability: 1.0,
                    edges: u64::MAX
                }]
            }
            _ => self.latin_readings(name),
        };
        if let OutputScript::Through(table) = self.output {
            for reading in &mut readings {
                let latin: Vec<char> = reading.text.chars().filter(|&c| c != '\'').collect();
                // Only pinyin has an apostrophe between its syllables.
                reading.text = table.respell(&latin).text.replace(SYLLABLE_JOINT, "");
            }
        }
        readings
    }

    /// A bit for each symbol before which the name may be cut without changing its reading.
    pub fn edges(self, name: &[char]) -> u64 {
        let readings = (self.language == SourceLanguage::Japanese && !self.keeps_letters())
            .then(|| japanese::readings(name));
        readings.and_then(|all| Some(all.first()?.edges)).unwrap_or(u64::MAX)
    }

    pub fn latin_readings(self, name: &[char]) -> SmallVec<[NameReading; 3]> {
        if self.language == SourceLanguage::Japanese {
            return japanese::readings(name);
        }
        let pieces = self.latin(name);
        let mut text = String::with_capacity(pieces.text.len() + name.len());
        for (at, piece) in pieces.iter().enumerate() {
            let parts_syllables =
                at > 0 && (han::is_unified(name[at]) || han::is_unified(name[at - 1]));
            text.extend(parts_syllables.then_some(SYLLABLE_JOINT));
            text.push_str(piece);
        }
        smallvec![NameReading { text, probability: 1.0, edges: u64::MAX }]
    }

    /// Each symbol's usual reading in Latin letters, given its neighbours.
    pub fn latin(self, name: &[char]) -> Pieces {
        match self.language {
            SourceLanguage::Japanese => japanese::by_letter(name),
            SourceLanguage::Mandarin | SourceLanguage::Cantonese | SourceLanguage::Korean => {
                chinese::by_letter(self.language, name)
            }
            SourceLanguage::Alphabet(_, language) => alphabets::by_letter(language, name),
        }
    }

    /// The same in the target's script, if there is a standard for that.
    pub fn by_letter(self, name: &[char]) -> Option<Pieces> {
        let mut pieces = Pieces::default();
        match self.output {
            OutputScript::None => return None,
            OutputScript::Latin => return Some(self.latin(name)),
            OutputScript::Unchanged => {
                name.iter().for_each(|c| pieces.push(c.encode_utf8(&mut [0; 4])))
            }
            OutputScript::Through(table) => {
                let latin = self.latin(name);
                let respelt = table.respell(&latin.text.chars().collect::<Vec<_>>());
                let mut parts = respelt.iter();
                for piece in latin.iter() {
                    pieces.text.extend(parts.by_ref().take(piece.chars().count()));
                    pieces.end();
                }
            }
        }
        Some(pieces)
    }

    /// Whether a name's Latin reading has much finer parts than the name, and so is worth learning from.
    pub fn has_syllables(self, name: &[char]) -> bool {
        !self.keeps_letters() && name.iter().copied().any(is_syllabic)
    }
}
