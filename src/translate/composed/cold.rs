//! Composing without pairs to judge by: the rules alone, trusted as far as was measured beforehand.

use super::{
    letters::{is_in_word, is_syllabic},
    proposer::Habits,
    reading::Tongue,
    ruled::Rules,
};

/// The share of short names that the rules get right, without a generic word and with one. Each
/// was measured on one or two maps of that language, against their makers' English names. None of
/// those had generic words in an alphabet, so those three are unmeasured, as below.
const MEASURED: [(&str, [f32; 2]); 8] = [
    ("zh", [0.45, 0.82]),
    ("yue", [0.42, 0.57]),
    ("ja", [0.97, 0.85]),
    ("ko", [0.55, 0.8]),
    ("el", [0.87, 0.5]),
    ("uk", [0.58, 0.5]),
    ("ka", [0.53, 0.5]),
    ("", [0.1, 0.1]),
];
/// For a standard that was not measured. It is under the default minimum, as such a guess should be.
const UNMEASURED: [f32; 2] = [0.5, 0.5];
/// A short name is one word, or a stem of this many syllables in Chinese and Korean. Each word or syllable more is
/// likelier to be translated than read, and leaves this much of the confidence.
const SHORT_STEMS: [usize; 2] = [2, 3];
const PER_WORD: f32 = 0.65;
/// The same where the name's language is a guess.
const GUESSED: f32 = 0.6;

pub fn spell(habits: &Habits, rules: &Rules, name: &[char], is_sure: bool) -> Vec<(String, f32)> {
    let (reader, tongue) = (habits.reader, habits.reader.tongue);
    let measured = MEASURED.iter().find(|measured| measured.0 == tongue.code());
    let trust = measured.map_or(UNMEASURED, |measured| measured.1);
    let words = name.split(|&symbol| !is_in_word(symbol)).filter(|word| !word.is_empty()).count();
    let mut found = rules.spell(name, reader, &habits.generics, habits.manner);
    // In its own letters, a name without a generic word has nothing to translate.
    found.retain(|ruled| !reader.keeps_letters() || ruled.generic_stem.is_some());
    let spellings = found.into_iter().map(|ruled| {
        let further = match ruled.generic_stem.unwrap_or(name.len()) {
            // A Japanese reading has its own probability, which falls with its length.
            stem if is_syllabic(name[0]) && tongue != Tongue::Japanese => {
                stem.saturating_sub(SHORT_STEMS[usize::from(tongue == Tongue::Korean)])
            }
            _ => words.saturating_sub(1 + usize::from(ruled.generic_stem.is_some())),
        };
        let confidence = trust[usize::from(ruled.generic_stem.is_some())]
            * ruled.probabilities[0]
            * ruled.reading.sqrt()
            * PER_WORD.powi(further as i32);
        (ruled.text, if is_sure { confidence } else { confidence * GUESSED })
    });
    spellings.collect()
}
