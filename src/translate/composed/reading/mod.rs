//! How a name is read aloud, by its language's own standard.

mod alphabets;
mod chinese;
mod japanese;
mod tongue;

use smallvec::{SmallVec, smallvec};

use self::alphabets::Table;
pub use self::tongue::Tongue;
use super::letters::{Pieces, SYLLABLE_JOINT, is_syllabic};
use crate::names::{Script, han};

/// One way to read a name, in lower case and with its joints marked.
pub struct Reading {
    pub text: String,
    /// That the name is read so. It is 1 where the letters leave no choice.
    pub probability: f32,
    /// A bit for each symbol before which the name may be cut without changing the reading.
    pub edges: u64,
}

/// Reads the names of one language for the readers of one script.
#[derive(Clone, Copy)]
pub struct Reader {
    pub tongue: Tongue,
    output: Output,
}

#[derive(Clone, Copy)]
enum Output {
    Latin,
    /// The name's own letters.
    Unchanged,
    /// Latin letters, respelt.
    Through(&'static Table),
    /// There is no standard, and so no reading.
    None,
}

impl Reader {
    pub fn new(tongue: Tongue, script: Script) -> Self {
        let through = |name| Table::named(name).map_or(Output::None, Output::Through);
        let output = match (tongue, script) {
            _ if tongue.script() == script.family() => Output::Unchanged,
            (_, Script::LATIN) => Output::Latin,
            (Tongue::Japanese, Script::CYRILLIC) => through("ja-Cyrl"),
            (Tongue::Mandarin, Script::CYRILLIC) => through("zh-Cyrl"),
            _ => Output::None,
        };
        Self { tongue, output }
    }

    pub fn keeps_letters(self) -> bool {
        matches!(self.output, Output::Unchanged)
    }

    /// The likeliest readings in the target's script, best first.
    pub fn readings(self, name: &[char]) -> SmallVec<[Reading; 3]> {
        let mut readings = match self.output {
            Output::None => return SmallVec::new(),
            Output::Unchanged => {
                smallvec![Reading {
                    text: name.iter().collect(),
                    probability: 1.0,
                    edges: u64::MAX
                }]
            }
            _ => self.latin_readings(name),
        };
        if let Output::Through(table) = self.output {
            for reading in &mut readings {
                let latin: Vec<char> = reading.text.chars().filter(|&c| c != '\'').collect();
                // Only pinyin has an apostrophe between its syllables.
                reading.text = table.respell(&latin).text.replace(SYLLABLE_JOINT, "");
            }
        }
        readings
    }

    pub fn latin_readings(self, name: &[char]) -> SmallVec<[Reading; 3]> {
        if self.tongue == Tongue::Japanese {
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
        smallvec![Reading { text, probability: 1.0, edges: u64::MAX }]
    }

    /// Each symbol's usual reading in Latin letters, given its neighbours.
    pub fn latin(self, name: &[char]) -> Pieces {
        match self.tongue {
            Tongue::Japanese => japanese::by_letter(name),
            Tongue::Mandarin | Tongue::Cantonese | Tongue::Korean => {
                chinese::by_letter(self.tongue, name)
            }
            Tongue::Alphabet(_, language) => alphabets::by_letter(language, name),
        }
    }

    /// The same in the target's script, if there is a standard for that.
    pub fn by_letter(self, name: &[char]) -> Option<Pieces> {
        let mut pieces = Pieces::default();
        match self.output {
            Output::None => return None,
            Output::Latin => return Some(self.latin(name)),
            Output::Unchanged => name.iter().for_each(|c| pieces.push(c.encode_utf8(&mut [0; 4]))),
            Output::Through(table) => {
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
