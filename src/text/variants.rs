//! Letters that Unicode keeps apart, and that writers use for one another.

/// For each Han character that has other forms, the one that stands for them all.
pub(crate) struct HanForms {
    /// A bit for each code point below U+A000 that another stands for.
    replaced: [u64; 0xa000 / 64],
    /// The bits set before each of those words.
    ranks: [u16; 0xa000 / 64],
    /// For each bit set, its replacement.
    forms: &'static [u16],
}

// `build.rs` makes both from the first column of `data/han.txt`, at about 13 kB each.
/// The lowest code point stands for a family, in names under the first rules.
pub(crate) static FIRST_FORMS: HanForms = include!(concat!(env!("OUT_DIR"), "/first_forms.rs"));
/// The simplified form does under the second, so that terms read naturally when they are shown.
pub(crate) static SIMPLE_FORMS: HanForms = include!(concat!(env!("OUT_DIR"), "/simple_forms.rs"));

impl HanForms {
    /// Any other letter stands for itself.
    pub fn of(&self, letter: char) -> char {
        let other = self.replacement(letter as usize);
        other.and_then(|code| char::from_u32(code.into())).unwrap_or(letter)
    }

    #[inline(always)]
    pub fn replacement(&self, code: usize) -> Option<u16> {
        let (word, bit) = (*self.replaced.get(code / 64)?, 1 << (code % 64));
        (word & bit != 0).then(|| {
            self.forms
                [usize::from(self.ranks[code / 64]) + (word & (bit - 1)).count_ones() as usize]
        })
    }
}

/// Applies before decomposing, which would make the letters "tm" of ™.
pub(super) fn without_signs(letter: char) -> char {
    if matches!(letter, '™' | '℠') { ' ' } else { letter }
}

/// What a decomposed letter is written as under the second rules, if at all.
pub(super) fn usual_form(letter: char) -> Option<char> {
    Some(match letter {
        // Apostrophes that Unicode classes as letters, as in Камʼянець and Hawaiʻi.
        '\u{2b9}' | '\u{2bb}'..='\u{2bf}' => '\'',
        // Hebrew and Arabic vowel points, the hamza on a letter, and the tatweel.
        '\u{591}'..='\u{5bd}'
        | '\u{5bf}'
        | '\u{5c1}'
        | '\u{5c2}'
        | '\u{5c4}'
        | '\u{5c5}'
        | '\u{5c7}'
        | '\u{610}'..='\u{61a}'
        | '\u{640}'
        | '\u{64b}'..='\u{65f}'
        | '\u{670}' => {
            return None;
        }
        // Arabic, Persian and Urdu keyboards differ in their alef, yeh, kaf, heh and digits.
        '\u{671}' => '\u{627}',
        '\u{649}' | '\u{6cc}' => '\u{64a}',
        '\u{6a9}' | '\u{6aa}' => '\u{643}',
        '\u{629}' | '\u{6c1}' | '\u{6c3}' | '\u{6d5}' => '\u{647}',
        '\u{660}'..='\u{669}' | '\u{6f0}'..='\u{6f9}' => char::from(b'0' + (letter as u8 & 15)),
        'ヶ' => 'ケ',
        'ヵ' => 'カ',
        _ => SIMPLE_FORMS.of(letter),
    })
}

/// The flag that [`is_flag_letter`] follows.
pub(super) const BLACK_FLAG: char = '🏴';

/// The invisible letters that make a black flag Scotland's or Wales's.
pub(super) fn is_flag_letter(letter: char) -> bool {
    matches!(letter, '\u{e0030}'..='\u{e007a}')
}
