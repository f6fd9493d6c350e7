//! Undoes the changes that grammar makes to a name: "u Zagrebu", "в Москве", "부산에서", "بالرياض".
//!
//! Any few letters may be cut from a word's end. A wrong cut seldom spells a place, and only the cuts
//! that marked texts have shown to be real are tried.

use std::sync::LazyLock;

use crate::names::Spelling;

const LONGEST_ENDING: usize = 4;
/// An ending that replaces one of the name's own is at most this long.
const LONGEST_REPLACEMENT: usize = 2;
/// How names end in the dictionary, for Latin, Greek, Cyrillic, and Hebrew and Arabic letters.
const OWN_ENDINGS: [&str; 4] = ["a o e y ka", "α η ο ος", "а я о ь ы ая ий ый ое ые", "ا يا ة"];
/// The words of one letter that Arabic and Hebrew join to the next: "and", "in", "to", "from", "the".
const PREFIXES: &str = "وبلفكاובלמהשכ";

/// A set of affixes, with one bit for each by its key. About one in thirty that it lacks passes too.
#[derive(Clone, Copy)]
pub struct Affixes<'a>(pub &'a [u8; Affixes::BYTES]);

impl Affixes<'_> {
    /// The size of the set.
    pub const BYTES: usize = 2048;

    /// The byte and the bit of an affix.
    #[inline]
    pub fn place_of(key: u64) -> (usize, u8) {
        ((key >> 35) as usize % Self::BYTES, 1 << (key >> 32 & 7))
    }

    #[inline]
    fn has(self, affix: Spelling) -> bool {
        let (byte, bit) = Self::place_of(affix.key());
        self.0[byte] & bit != 0
    }
}

/// Calls `each` with every spelling that `word` could be a form of, and the letters that were cut.
#[inline]
pub(super) fn plain_forms(
    word: &str,
    whole: Spelling,
    affixes: Affixes<'_>,
    mut each: impl FnMut(Spelling, Spelling),
) {
    let mut each = |plain, affix| {
        if affixes.has(affix) {
            each(plain, affix)
        }
    };
    static ENDINGS: LazyLock<[Vec<Spelling>; 4]> =
        LazyLock::new(|| OWN_ENDINGS.map(|list| list.split(' ').map(Spelling::of).collect()));
    // Shorter stems spell too many places by chance.
    let (own_endings, least_stem) = match word.chars().next_back().unwrap_or_default() {
        ..'\u{370}' => (&ENDINGS[0][..], 3),
        '\u{370}'..'\u{400}' => (&ENDINGS[1][..], 4),
        '\u{400}'..'\u{530}' => (&ENDINGS[2][..], 3),
        '\u{590}'..'\u{700}' => (&ENDINGS[3][..], 3),
        _ => (&[][..], 4),
    };
    let (mut stems, mut stem) = ([Spelling::default(); LONGEST_ENDING], Spelling::default());
    for letter in word.chars() {
        stems = [stem, stems[0], stems[1], stems[2]];
        stem.push(letter);
    }
    for (cut, &stem) in stems.iter().enumerate().take_while(|(_, stem)| stem.len() >= least_stem) {
        let ending = whole.after(stem);
        if stem.len() > 3 || !word.is_char_boundary(1) {
            each(stem, ending);
        }
        if cut < LONGEST_REPLACEMENT {
            own_endings.iter().for_each(|&own| each(stem.then(own), ending.then(own)));
        }
    }
    let mut prefix = Spelling::default();
    let is_prefix = |&letter: &char| !letter.is_ascii() && PREFIXES.contains(letter);
    for letter in
        word.chars().take(3.min(whole.len().saturating_sub(least_stem))).take_while(is_prefix)
    {
        prefix.push(letter);
        each(whole.after(prefix), prefix);
        // After "to", the article loses its first letter.
        if letter == 'ل' {
            each(Spelling::of("ا").then(whole.after(prefix)), prefix);
        }
    }
}
