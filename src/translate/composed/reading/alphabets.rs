//! Alphabets and abugidas, by a national standard where there is one.

use std::sync::LazyLock;

use crate::{
    names::{Script, latin, packed},
    translate::{
        composed::letters::{Pieces, is_in_word},
        trie::Trie,
    },
};

/// One line of `data/alphabets.txt`, which `tools/tables/alphabets.rs` describes.
pub struct AlphabetTable {
    name: &'static str,
    letters: &'static str,
    script: Script,
    entries: Trie<&'static str>,
}

static TABLES: LazyLock<Vec<AlphabetTable>> = LazyLock::new(|| {
    let parse = |line: &'static str| {
        let mut columns = line.split('\t');
        let (name, letters) = (columns.next()?, columns.next()?);
        let mut entries = Trie::new();
        for (run, written) in columns.next()?.split(' ').filter_map(|entry| entry.split_once('=')) {
            *entries.slot(run.chars()) = Some(written);
        }
        Some(AlphabetTable { name, letters, script: Script::of(letters), entries })
    };
    packed::text!("alphabets.txt").leak().lines().filter_map(parse).collect()
});

impl AlphabetTable {
    pub fn named(name: &str) -> Option<&'static Self> {
        TABLES.iter().find(|table| table.name == name)
    }

    pub fn languages_in(script: Script) -> impl Iterator<Item = &'static str> {
        TABLES.iter().filter(move |table| table.script == script).map(|table| table.name)
    }

    /// Whether the language has all of a name's Cyrillic letters. No other script has several tables.
    pub fn covers(&self, name: &str) -> bool {
        let letters = name.chars().flat_map(char::to_lowercase);
        letters.filter(|c| ('\u{400}'..'\u{530}').contains(c)).all(|c| self.letters.contains(c))
    }

    pub fn respell(&self, name: &[char]) -> Pieces {
        let (mut pieces, mut at) = (Pieces::default(), 0);
        while at < name.len() {
            let starts_word = at == 0 || !is_in_word(name[at - 1]);
            let at_start = starts_word.then(|| self.longest(Some('^'), &name[at..]));
            let found = self.longest(None, &name[at..]).into_iter().chain(at_start.flatten());
            let Some((len, written)) = found.max_by_key(|found| found.0) else {
                push_letter(&mut pieces, name, at);
                at += 1;
                continue;
            };
            // The letters of a run share its spelling, with what is left over for the first.
            let mut letters = written.chars();
            let spare = written.chars().count().saturating_sub(len);
            for count in [1 + spare].into_iter().chain([1; 8]).take(len) {
                pieces.text.extend(letters.by_ref().take(count));
                pieces.end();
            }
            at += len;
        }
        pieces
    }

    /// The longest run at the start of `rest` that has an entry after `mark`, and that entry.
    fn longest(&self, mark: Option<char>, rest: &[char]) -> Option<(usize, &'static str)> {
        let word = rest.iter().copied().take_while(|&letter| is_in_word(letter));
        let (len, written) =
            self.entries.prefixes(mark.into_iter().chain(word.clone()).chain(['$'])).last()?;
        Some((word.take(len - usize::from(mark.is_some())).count(), written))
    }
}

pub fn by_letter(language: &str, name: &[char]) -> Pieces {
    if let Some(table) = AlphabetTable::named(language) {
        return table.respell(name);
    }
    let mut pieces = Pieces::default();
    (0..name.len()).for_each(|at| push_letter(&mut pieces, name, at));
    pieces
}

/// Adds the piece for a letter that no table lists.
pub fn push_letter(pieces: &mut Pieces, name: &[char], at: usize) {
    let is_leading = |letter: &char| matches!(letter, 'เ'..='ไ' | 'ເ'..='ໄ');
    let letter = name[at];
    match letter {
        // After a Cyrillic consonant it is a letter, which no standard for maps writes.
        '\'' if at > 0 && ('а'..='ґ').contains(&name[at - 1]) => {}
        '\0'..='\u{24f}' | '→' => pieces.text.push(letter),
        // Thai and Lao write some vowels before the consonant that they follow.
        _ if is_leading(&letter) => {}
        _ => pieces.text.push_str(latin(letter)),
    }
    pieces.text.extend(name.get(at.wrapping_sub(1)).filter(|c| is_leading(c)).map(|&c| latin(c)));
    if has_inherent_vowel(name, at) {
        pieces.text.push('a');
    }
    pieces.end();
}

/// The scripts of India share a layout, in which a consonant has an a unless a sign follows it. The
/// northern languages drop that a at the end of a word, and between two syllables that keep their
/// vowels, going from right to left (Ohala's rule of schwa deletion).
fn has_inherent_vowel(name: &[char], at: usize) -> bool {
    /// The last parts of compound names, which the rule treats as words of their own.
    const ENDINGS: [&[char]; 2] = [&['न', 'ग', 'र'], &['म', 'ह', 'ल']];
    const NUKTA: u32 = 0x3c;
    const VIRAMA: u32 = 0x4d;
    let place = |at: usize| {
        name.get(at)
            .filter(|letter| ('\u{900}'..'\u{d80}').contains(letter))
            .map(|&it| it as u32 & 0x7f)
    };
    let after = |at: usize| at + 1 + usize::from(place(at + 1) == Some(NUKTA));
    let is_consonant = |at: usize| matches!(place(at), Some(0x15..=0x39));
    let has_vowel_sign = |at: usize| matches!(place(after(at)), Some(0x3e..VIRAMA));
    let next = after(at);
    if !is_consonant(at) || has_vowel_sign(at) || place(next) == Some(VIRAMA) {
        return false;
    }
    let is_southern = name[at] >= '\u{b00}';
    let starts_ending = ENDINGS.iter().any(|ending| name[at..].starts_with(ending));
    let follows_vowel = !starts_ending && matches!(place(at.wrapping_sub(1)), Some(0x05..VIRAMA));
    let precedes_syllable = || has_vowel_sign(next) || has_inherent_vowel(name, next);
    is_southern
        || (place(next).is_some() && !(follows_vowel && is_consonant(next) && precedes_syllable()))
}
