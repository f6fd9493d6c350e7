//! The forms and readings of Han characters, from Unihan.

use std::sync::LazyLock;

/// `tools/tables/han.rs` describes its columns.
static TABLE: LazyLock<String> = LazyLock::new(|| super::packed::text!("han.txt"));

const FIRST: usize = 0x3400;
const END: usize = 0xA000;

/// The bits of a form's usage.
pub const SIMPLIFIED: u8 = 1;
pub const TRADITIONAL: u8 = 2;
pub const JAPANESE: u8 = 4;

/// What the table lists for a family.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Column {
    Mandarin,
    Cantonese,
    Japanese,
    Korean,
    Meanings,
}

/// A character, with its simplified, traditional and Japanese forms.
pub struct Family {
    /// Its line in the table, which is below [`family_count`].
    pub number: usize,
    columns: &'static str,
}

impl Family {
    /// Lower-case readings or words, the commonest first.
    pub fn column(&self, column: Column) -> impl Iterator<Item = &'static str> + use<> {
        self.columns.split('\t').nth(column as usize).unwrap_or("").split_whitespace()
    }
}

struct HanIndex {
    families: Vec<Family>,
    /// Each code point's family, or `u16::MAX`, and its usage.
    forms: Vec<(u16, u8)>,
}

static INDEX: LazyLock<HanIndex> = LazyLock::new(|| {
    let mut index =
        HanIndex { families: Vec::new(), forms: vec![(u16::MAX, u8::MAX); END - FIRST] };
    for (forms, rest) in TABLE.lines().filter_map(|line| line.split_once('\t')) {
        let (usages, columns) = rest.split_once('\t').unwrap_or((rest, ""));
        let number = index.families.len();
        for (form, usage) in forms.chars().zip(usages.bytes()) {
            index.forms[form as usize - FIRST] = (number as u16, usage - b'0');
        }
        index.families.push(Family { number, columns });
    }
    index
});

/// Whether it is in the main blocks of ideographs, which normalising never changes.
pub fn is_unified(letter: char) -> bool {
    matches!(letter, '\u{3400}'..='\u{4dbf}' | '\u{4e00}'..='\u{9fff}')
}

pub fn family(form: char) -> Option<&'static Family> {
    let number = is_unified(form).then(|| INDEX.forms[form as usize - FIRST].0)?;
    INDEX.families.get(usize::from(number))
}

pub fn family_count() -> usize {
    INDEX.families.len()
}

/// Whether a writing uses this form, or nothing is known against it.
pub fn is_used(form: char, usage: u8) -> bool {
    !is_unified(form) || INDEX.forms[form as usize - FIRST].1 & usage != 0
}
