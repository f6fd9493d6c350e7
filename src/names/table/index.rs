//! Turns the names of places into a table's entries.

use super::{
    NameEntry, NameForm, NameShape, Record, Side, TableBuilder,
    filter::BloomFilter,
    layout::{BEGINNING, split_key},
};
use crate::names::{
    Abbreviations, Case, Gap, Spelling, Token,
    key::respellings,
    short_names::{GenericWords, SplitName},
};

/// The most prominent places of a name are kept, and a query reads no more.
const MAX_NAMESAKES: usize = 200;
/// Or up to twice as many. The filter keeps most misses away.
const ENTRIES_PER_BUCKET: usize = 6;
/// One word in fifty that is no name then passes the filter.
const FILTER_BITS_PER_KEY: usize = 9;
/// No post spells out a longer name.
pub(crate) const MAX_WORDS: usize = 16;

pub(super) struct NameIndex {
    pub buckets: Vec<u8>,
    pub entries: Vec<u8>,
    pub filter: Vec<u8>,
}

/// Splits names, and keeps its buffers from one to the next.
pub(super) struct NameSplitter {
    tokens: Vec<Token>,
    /// Each token with its abbreviation spelt out.
    usual: Vec<Spelling>,
    abbreviations: Abbreviations,
}

impl NameSplitter {
    pub fn new() -> Self {
        Self { tokens: Vec::new(), usual: Vec::new(), abbreviations: Abbreviations::all() }
    }

    /// Returns the name's usual spelling.
    pub fn split(&mut self, name: &str) -> Spelling {
        Token::read_name(name, &mut self.tokens);
        self.usual.clear();
        self.usual.extend(self.tokens.iter().map(|token| self.abbreviations.usual(token, name)));
        spellings(&self.tokens, &self.usual)[0]
    }
}

/// A name's usual spelling, and as it is written. They differ where it has "St" or "14th". One word
/// alone is never an abbreviation of another: MT is Montana, and not Mount.
fn spellings(tokens: &[Token], usual: &[Spelling]) -> [Spelling; 2] {
    let written =
        tokens.iter().map(|token| token.spelling).fold(Spelling::default(), Spelling::then);
    let usual = usual.iter().copied().fold(Spelling::default(), Spelling::then);
    [if tokens.len() > 1 { usual } else { written }, written]
}

fn shape(tokens: &[Token]) -> NameShape {
    let is_cut = |token: &Token| token.gap > Gap::Dash;
    match tokens {
        [word] if word.case == Case::Upper && word.spelling.len() <= 4 => NameShape::Capitals,
        [_] => NameShape::OneWord,
        _ if tokens[1..].iter().any(is_cut) => NameShape::Punctuated,
        _ => NameShape::Words,
    }
}

/// The keys that are gathered for an index.
#[derive(Default)]
struct IndexKeys {
    /// Each name's, with its entry.
    names: Vec<(u64, u64)>,
    filtered: Vec<u64>,
}

impl IndexKeys {
    fn add(&mut self, tokens: &[Token], usual: &[Spelling], place: u32, form: NameForm) {
        let [whole, written] = spellings(tokens, usual);
        let is_number =
            |(token, &usual): (&Token, _)| token.case == Case::Digits && token.spelling == usual;
        if written.len() < 2 || tokens.len() > MAX_WORDS || tokens.iter().zip(usual).all(is_number)
        {
            return;
        }
        let entry = NameEntry::new(place, form, shape(tokens));
        self.names.push((whole.key(), entry.0));
        self.names.extend((written != whole).then(|| (written.key(), entry.0)));
        let mut beginning = Spelling::default();
        for &word in &usual[..usual.len() - 1] {
            beginning = beginning.then(word);
            self.filtered.push(beginning.key() ^ BEGINNING);
        }
    }

    fn of(builder: &TableBuilder<'_>) -> Self {
        let mut has_line = vec![false; builder.records.len()];
        builder.lines.iter().for_each(|&(place, _)| has_line[place as usize] = true);
        let (mut keys, mut splitter, generic) =
            (Self::default(), NameSplitter::new(), GenericWords::new());
        for name in &builder.names {
            let (kind, has_line) =
                (builder.records[name.place as usize].kind, has_line[name.place as usize]);
            let mut add = |text: &str| {
                splitter.split(text);
                let NameSplitter { tokens, usual, .. } = &splitter;
                keys.add(tokens, usual, name.place, name.form);
                generic.shorten(&SplitName { tokens, usual, kind, has_line }, |part, form| {
                    let form = if form == NameForm::Main { name.form } else { form };
                    keys.add(&tokens[part.clone()], &usual[part], name.place, form);
                });
            };
            add(name.text);
            respellings(name.text).for_each(|text| add(&text));
        }
        keys
    }
}

pub(super) fn build(builder: &TableBuilder<'_>) -> NameIndex {
    let IndexKeys { mut names, mut filtered } = IndexKeys::of(builder);
    names.sort_unstable();
    let bucket_count = (names.len() / ENTRIES_PER_BUCKET / 2 + 1).next_power_of_two();
    let (mut starts, mut entries) =
        (vec![0u32; bucket_count + 1], Vec::with_capacity(NameEntry::BYTES * names.len()));
    let mut ranked = Vec::new();
    for namesakes in names.chunk_by(|a, b| a.0 == b.0) {
        let (bucket, check) = split_key(namesakes[0].0, bucket_count);
        filtered.push(namesakes[0].0);
        rank(namesakes, &builder.records, &mut ranked);
        entries.extend(ranked.iter().flat_map(|&(_, entry)| NameEntry(entry).pack(check)));
        starts[bucket + 1] += ranked.len() as u32;
    }
    (1..starts.len()).for_each(|bucket| starts[bucket] += starts[bucket - 1]);
    NameIndex {
        buckets: starts.into_iter().flat_map(u32::to_le_bytes).collect(),
        entries,
        filter: BloomFilter::build(filtered, FILTER_BITS_PER_KEY),
    }
}

/// How much less prominent a place is under a name of this form.
fn handicap(form: NameForm) -> u8 {
    match form {
        NameForm::Main => 0,
        NameForm::Translation | NameForm::Alternate => 2,
        NameForm::Shortened | NameForm::Adjective | NameForm::Code => 3,
    }
}

/// Orders the places of one name, each once, with the most prominent first.
fn rank(namesakes: &[(u64, u64)], records: &[Record], ranked: &mut Vec<(u64, u64)>) {
    /// In New York, Chelsea is the neighbourhood. Paris is still not the café.
    const OUTSIDE_HANDICAP: f32 = 5.0;
    ranked.clear();
    for same_place in namesakes.chunk_by(|a, b| NameEntry(a.1).place() == NameEntry(b.1).place()) {
        let entries = same_place.iter().map(|&(_, entry)| NameEntry(entry));
        let entry = entries.min_by_key(|entry| handicap(entry.form())).unwrap_or(NameEntry(0));
        let record = &records[entry.place() as usize];
        let outside = if record.side == Side::Outside { OUTSIDE_HANDICAP } else { 0.0 };
        let standing = record.expected_prominence() - f32::from(handicap(entry.form())) - outside;
        ranked.push((((100.0 - standing) * 1e3) as u64, entry.0));
    }
    ranked.sort_unstable();
    ranked.truncate(MAX_NAMESAKES);
}
