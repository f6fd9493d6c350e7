//! Alphabets and abugidas, by a national standard where there is one.

use std::sync::LazyLock;

use hashbrown::HashMap;

use crate::{
    names::{Script, latin, packed},
    text::pair_key,
    translate::composed::letters::{Pieces, is_in_word},
};

/// One line of `data/alphabets.txt`, which `tools/tables/alphabets.rs` describes.
pub struct Table {
    name: &'static str,
    letters: &'static str,
    script: Script,
    /// By the hash of each run, and of each beginning of one so that a search knows when to stop.
    entries: HashMap<u64, Option<&'static str>>,
}

static TABLES: LazyLock<Vec<Table>> = LazyLock::new(|| {
    let parse = |line: &'static str| {
        let mut columns = line.split('\t');
        let (name, letters) = (columns.next()?, columns.next()?);
        let mut entries = HashMap::new();
        for (run, written) in columns.next()?.split(' ').filter_map(|entry| entry.split_once('=')) {
            let key = run.chars().fold(0, |key, letter| {
                entries.entry(key).or_insert(None);
                pair_key(key, letter.into())
            });
            entries.insert(key, Some(written));
        }
        Some(Table { name, letters, script: Script::of(letters), entries })
    };
    packed::text!("alphabets.txt").leak().lines().filter_map(parse).collect()
});

impl Table {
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
            let at_start = starts_word.then(|| self.longest(pair_key(0, '^'.into()), &name[at..]));
            let found = self.longest(0, &name[at..]).into_iter().chain(at_start.flatten());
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

    /// The longest run at the start of `rest` that has an entry, and that entry.
    fn longest(&self, mut key: u64, rest: &[char]) -> Option<(usize, &'static str)> {
        let mut found = None;
        for (len, &letter) in (1..).zip(rest) {
            key = pair_key(key, letter.into());
            let Some(&entry) = self.entries.get(&key) else { break };
            let ends_word = rest.get(len).is_none_or(|&next| !is_in_word(next));
            let at_end =
                ends_word.then(|| *self.entries.get(&pair_key(key, '$'.into()))?).flatten();
            found = at_end.or(entry).map(|written| (len, written)).or(found);
        }
        found
    }
}

pub fn by_letter(language: &str, name: &[char]) -> Pieces {
    if let Some(table) = Table::named(language) {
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
/// northern languages drop that at the end of a word.
fn has_inherent_vowel(name: &[char], at: usize) -> bool {
    let place =
        |letter: char| ('\u{900}'..'\u{d80}').contains(&letter).then_some(letter as u32 & 0x7f);
    let next = name[at + 1..].iter().map(|&next| place(next)).find(|&next| next != Some(0x3c));
    matches!(place(name[at]), Some(0x15..=0x39))
        && next.flatten().map_or(name[at] >= '\u{b00}', |next| !(0x3e..=0x4d).contains(&next))
}
