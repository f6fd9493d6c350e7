//! Spells a name in another alphabet, by tables of rules.
//!
//! `data/spellings.txt` describes the tables, and `data/alphabets.txt` has more. A letter that no
//! table lists gets its Latin letters from `any_ascii`.

use std::sync::LazyLock;

use hashbrown::HashMap;
use smallvec::SmallVec;
use unicode_normalization::char::decompose_canonical;

use super::{
    han::{self, Column},
    is_letter_or_digit, packed,
};

/// The rules of one system, by the first letter that they spell. The longest come first.
pub struct SpellingTable(HashMap<char, Vec<Rule>>);

/// A run of letters becomes `written`, if the letters around it are among `before` and `after`.
struct Rule {
    before: String,
    run: SmallVec<[char; 4]>,
    after: String,
    written: &'static str,
}

static TABLES: LazyLock<HashMap<&str, SpellingTable>> = LazyLock::new(|| {
    let text = [packed::text!("spellings.txt"), packed::text!("alphabets.txt")].join("\n").leak();
    let sections = text.split("\n[").skip(1).filter_map(|section| section.split_once(']'));
    let sections: HashMap<&str, &str> = sections.collect();
    sections.keys().map(|&name| (name, SpellingTable::parse(name, &sections))).collect()
});

impl SpellingTable {
    pub fn named(name: &str) -> Option<&'static Self> {
        TABLES.get(name)
    }

    fn parse(name: &str, sections: &HashMap<&str, &'static str>) -> Self {
        let (mut rules, mut classes) = (HashMap::<_, Vec<Rule>>::new(), Vec::new());
        let mut section = sections.get(name);
        while let Some(text) = section.take() {
            let lines = text.lines().filter(|line| !line.starts_with('#'));
            for entry in lines.flat_map(str::split_whitespace) {
                classes.extend(entry.split_once(':'));
                section = section.or_else(|| sections.get(entry.strip_prefix('+')?));
                let Some((pattern, written)) = entry.split_once('=') else { continue };
                let (before, rest) = pattern.split_once('<').unwrap_or(("", pattern));
                let (run, after) = rest.split_once('>').unwrap_or((rest, ""));
                let [before, after] = [before, after].map(|set| {
                    classes.iter().fold(set.to_owned(), |set, class| set.replace(class.0, class.1))
                });
                let rule = Rule { before, run: run.chars().collect(), after, written };
                let own = rules.entry(rule.run[0]).or_default();
                own.insert(own.partition_point(|it| it.run.len() >= rule.run.len()), rule);
            }
        }
        Self(rules)
    }

    /// Whether it has a rule that starts with this letter.
    pub fn spells(&self, letter: char) -> bool {
        self.0.contains_key(&letter)
    }

    fn rule_at(&self, letters: &[char], at: usize) -> Option<&Rule> {
        let allows = |set: &str, at: usize, edge: char| {
            let neighbour = letters.get(at).copied().filter(|&letter| is_in_word(letter));
            set.is_empty() || set.contains(neighbour.unwrap_or(edge))
        };
        self.0.get(&letters[at])?.iter().find(|rule| {
            letters[at..].starts_with(&rule.run)
                && allows(&rule.before, at.wrapping_sub(1), '^')
                && allows(&rule.after, at + rule.run.len(), '$')
        })
    }
}

/// Whether it belongs to a word. Vowel signs and viramas do, though not all are alphabetic.
pub fn is_in_word(letter: char) -> bool {
    is_letter_or_digit(letter) || matches!(letter, '\'' | '\u{304}' | '\u{900}'..'\u{10a0}')
}

/// A piece of text for each letter of a name.
#[derive(Default)]
pub struct Pieces {
    pub text: String,
    ends: SmallVec<[u16; 24]>,
}

impl Pieces {
    /// Spells lower-case letters by `table`, and the rest in Latin letters. Han characters get their
    /// first reading in `column`.
    pub fn spell(name: &[char], table: Option<&SpellingTable>, column: Column) -> Self {
        static SYLLABARIES: LazyLock<&SpellingTable> = LazyLock::new(|| &TABLES["syllabaries"]);
        // The rules see Hangul as its jamo, and most katakana as hiragana.
        let (mut letters, mut are_last) = (SmallVec::<[_; 32]>::new(), SmallVec::<[_; 32]>::new());
        for &letter in name {
            match letter {
                '가'..='힣' => decompose_canonical(letter, |jamo| letters.push(jamo)),
                'ウ' | 'オ' => letters.push(letter),
                'ァ'..='ヶ' => letters.extend(char::from_u32(letter as u32 - 0x60)),
                _ => letters.push(letter),
            }
            are_last.resize(letters.len() - 1, false);
            are_last.push(true);
        }
        let (mut pieces, mut at) = (Self::default(), 0);
        while at < letters.len() {
            let is_syllabary = matches!(letters[at], '\u{1100}'..'\u{1200}' | 'ぁ'..='ー');
            let table = if is_syllabary { Some(*SYLLABARIES) } else { table };
            let rule = table.and_then(|table| table.rule_at(&letters, at));
            let (len, written) = rule.map_or((1, ""), |rule| (rule.run.len(), rule.written));
            if rule.is_none() {
                push_letter(&mut pieces.text, &letters, at, column);
            }
            // The letters of a run share its spelling, with what is left over for the first.
            let (spare, mut written) =
                (written.chars().count().saturating_sub(len), written.chars());
            for offset in 0..len {
                pieces.text.extend(written.by_ref().take(if offset == 0 { 1 + spare } else { 1 }));
                if are_last[at + offset] {
                    pieces.push("");
                }
            }
            at += len;
        }
        pieces
    }

    /// Makes a piece of this, and of what was added to `text` since the last.
    pub fn push(&mut self, piece: &str) {
        self.text.push_str(piece);
        self.ends.push(self.text.len() as u16);
    }

    pub fn get(&self, at: usize) -> &str {
        &self.text
            [at.checked_sub(1).map_or(0, |before| self.ends[before].into())..self.ends[at].into()]
    }

    pub fn iter(&self) -> impl Iterator<Item = &str> {
        (0..self.ends.len()).map(|at| self.get(at))
    }

    /// One piece for each of `sources`, whose characters these are the pieces of.
    pub fn grouped(&self, sources: &Self) -> Self {
        let (mut grouped, mut parts) = (Self::default(), self.iter());
        for source in sources.iter() {
            grouped.text.extend(parts.by_ref().take(source.chars().count()));
            grouped.push("");
        }
        grouped
    }
}

/// Lower-case ASCII letters and digits, each with the place of the letter that it came from.
#[derive(Default)]
pub struct Romanised {
    pub latin: SmallVec<[u8; 96]>,
    pub origins: SmallVec<[u8; 96]>,
}

impl Romanised {
    pub fn new(letters: &[char]) -> Self {
        let mut out = Self::default();
        for (piece, at) in Pieces::spell(letters, None, Column::Mandarin).iter().zip(0..) {
            out.latin.extend(piece.chars().flat_map(|letter| latin(letter).bytes()));
            out.origins.resize(out.latin.len(), at);
        }
        out
    }
}

/// Adds a letter that no rule spells.
fn push_letter(text: &mut String, name: &[char], at: usize, column: Column) {
    let is_leading = |letter: &char| matches!(letter, 'เ'..='ไ' | 'ເ'..='ໄ');
    let (letter, before) = (name[at], name.get(at.wrapping_sub(1)));
    let reading = || han::family(letter)?.column(column).next();
    match letter {
        // After a Cyrillic consonant it is a letter, which no standard for maps writes.
        '\'' if before.is_some_and(|before| ('а'..='ґ').contains(before)) => {}
        '\0'..='\u{24f}' | '\u{1e00}'..'\u{1f00}' | '→' => text.push(letter),
        // Thai and Lao write some vowels before the consonant that they follow.
        _ if is_leading(&letter) => {}
        _ => text.push_str(reading().unwrap_or_else(|| latin(letter))),
    }
    text.extend(before.filter(|letter| is_leading(letter)).map(|&letter| latin(letter)));
    text.extend(has_inherent_vowel(name, at).then_some('a'));
}

/// A letter in lower-case Latin letters and digits, without regard to its neighbours.
fn latin(letter: char) -> &'static str {
    /// The lines, and where each starts.
    static TABLE: LazyLock<(String, Vec<u32>)> = LazyLock::new(|| {
        let lines = packed::text!("latin.txt");
        let ends = lines.bytes().zip(1..).filter(|&(byte, _)| byte == b'\n').map(|(_, end)| end);
        let starts = std::iter::once(0).chain(ends).collect();
        (lines, starts)
    });
    let (lines, starts) = &*TABLE;
    match starts.get(letter as usize..) {
        Some(&[start, next, ..]) => &lines[start as usize..next as usize - 1],
        _ => "",
    }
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
