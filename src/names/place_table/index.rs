//! Turns the names of places into a table's entries.

use super::{
    Case, Commonness, Drafts, Entry, Filter, NameForm, OrdinaryWords, Record, Role, Side, Spelling,
    Token, Tokens, Tongue,
    drafts::Name,
    layout::{BEGINNING, split_key},
    tokenise,
};
use crate::PlaceKind;

/// The likeliest places of a name are kept, and a query reads no more.
const MAX_NAMESAKES: usize = 200;
/// Or up to twice as many. The filter keeps most misses away.
const ENTRIES_PER_BUCKET: usize = 5;
/// No post spells out a longer name.
pub(crate) const MAX_WORDS: usize = 16;

pub(super) struct Index {
    pub buckets: Vec<u8>,
    pub entries: Vec<u8>,
    pub runs: Vec<u8>,
}

/// A name's usual spelling, and as it is written. They differ where it has "St" or "14th". One word
/// alone is never an abbreviation of another: MT is Montana, and not Mount.
pub(super) fn spellings(tokens: &[Token]) -> [Spelling; 2] {
    let join = |part: fn(&Token) -> Spelling| {
        tokens.iter().map(part).fold(Spelling::default(), Spelling::then)
    };
    let written = join(|token| token.written);
    [if tokens.len() > 1 { join(|token| token.usual) } else { written }, written]
}

/// A name of a place, or a short form made from one.
pub(super) struct Variant<'a> {
    pub text: &'a str,
    pub tokens: &'a [Token],
    pub place: u32,
    pub record: &'a Record,
    pub form: NameForm,
    pub commonness: Commonness,
}

impl Variant<'_> {
    pub fn is_code(&self) -> bool {
        matches!(self.tokens, [word] if word.case == Case::Upper && word.written.len() <= 4)
    }

    fn is_one_word(&self) -> bool {
        self.tokens.len() == 1
    }

    /// Roughly the log odds that a post with these words means the place.
    pub fn promise(&self) -> f32 {
        /// The fame that makes up for one level of commonness.
        const FAME_PER_LEVEL: f32 = 2.6;
        let is_word =
            self.is_one_word() || self.tokens.iter().all(|token| token.case == Case::Lone);
        let level = if is_word { self.commonness.lower } else { 0 };
        self.record.fame() - handicap(self.form) - FAME_PER_LEVEL * f32::from(level)
    }
}

fn handicap(form: NameForm) -> f32 {
    if form == NameForm::Main { 0.0 } else { 2.0 }
}

fn for_each_variant(
    drafts: &Drafts<'_>,
    words: OrdinaryWords<'_>,
    mut each: impl FnMut(&Variant<'_>),
) {
    /// "The" is no café's name, whatever a gazetteer says.
    const HOPELESS: f32 = -9.0;
    let mut has_line = vec![false; drafts.records.len()];
    drafts.lines.iter().for_each(|&(place, _)| has_line[place as usize] = true);
    let mut all = Tokens::new();
    let mut visit = |name: Name<'_>| {
        tokenise(name.text, &mut all);
        let (record, has_line) =
            (&drafts.records[name.place as usize], has_line[name.place as usize]);
        let short =
            shortened(&all, record.kind, has_line).map(|tokens| (tokens, NameForm::Shortened));
        for (tokens, form) in [(&all[..], name.form)].into_iter().chain(short) {
            let written = spellings(tokens)[1];
            let is_number = tokens
                .iter()
                .all(|token| token.case == Case::Digits && token.usual == token.written);
            if written.len() < 2 || is_number || tokens.len() > MAX_WORDS {
                continue;
            }
            let text = &name.text[tokens[0].start..tokens[tokens.len() - 1].end];
            let commonness = words.of_name(tokens, written);
            let variant = Variant { text, tokens, place: name.place, record, form, commonness };
            if variant.promise() > HOPELESS || has_line {
                each(&variant);
            }
        }
    };
    for &name in &drafts.names {
        visit(name);
        // German's umlauts are as often spelt out as dropped.
        let is_german =
            [Tongue::UNKNOWN, Tongue::GERMAN].contains(&drafts.records[name.place as usize].tongue);
        if is_german && !name.text.is_ascii() && name.text.contains(['ä', 'ö', 'ü']) {
            visit(Name {
                text: &name.text.replace('ä', "ae").replace('ö', "oe").replace('ü', "ue"),
                ..name
            });
        }
    }
}

/// "Greene" for Greene County, 浦东 for 浦东区, and "Bleecker" for a Bleecker Street that can be
/// named with the street that crosses it.
fn shortened(tokens: &[Token], kind: PlaceKind, has_line: bool) -> Option<&[Token]> {
    let is_spare = |token: &Token| match token.role {
        Role::Generic if token.case == Case::Lone => kind != PlaceKind::Country,
        Role::Generic => matches!(
            kind,
            PlaceKind::Region | PlaceKind::County | PlaceKind::District | PlaceKind::Station
        ),
        Role::Street => has_line,
        _ => false,
    };
    match tokens {
        [first, rest @ .., last]
            if has_line && first.role == Role::Direction && !rest.is_empty() && is_spare(last) =>
        {
            Some(rest)
        }
        [rest @ .., last] if is_spare(last) => Some(rest),
        [first, of, rest @ ..] if is_spare(first) && of.role == Role::WeakCue => Some(rest),
        [first, rest @ ..] if is_spare(first) && first.case != Case::Lone => Some(rest),
        _ if kind > PlaceKind::Neighbourhood && kind != PlaceKind::Street => head(tokens),
        _ => None,
    }
}

/// A map lists an institution by its parts and addresses, and people name the whole: "Mercy Hospital" for
/// Mercy Hospital East Wing, and "Parkchester" for Parkchester 12 Union Avenue.
fn head(tokens: &[Token]) -> Option<&[Token]> {
    let is_end = |pair: &[Token]| {
        (pair[0].role == Role::Feature && pair[1].role != Role::Feature)
            || pair[1].case == Case::Digits
    };
    let head = &tokens[..=tokens.windows(2).position(is_end)?];
    let is_proper =
        |token: &Token| token.role == Role::None && token.is_capitalised() && !token.is_common;
    (is_proper(&head[0]) && tokens.len() > head.len() + 1).then_some(head)
}

/// Shows `each` every name that it indexes.
pub(super) fn build(
    drafts: &Drafts<'_>,
    words: OrdinaryWords<'_>,
    each: &mut dyn FnMut(&Variant<'_>),
) -> Index {
    let (mut keyed, mut runs) = (Vec::<(u64, u64)>::with_capacity(drafts.names.len()), Vec::new());
    for_each_variant(drafts, words, |variant| {
        each(variant);
        let entry = Entry::new(
            variant.place,
            variant.form,
            variant.is_code(),
            variant.is_one_word(),
            variant.commonness,
        );
        let [usual, written] = spellings(variant.tokens);
        keyed.push((usual.key(), entry.0));
        if written != usual {
            keyed.push((written.key(), entry.0));
        }
        let mut beginning = Spelling::default();
        for token in &variant.tokens[..variant.tokens.len() - 1] {
            beginning = beginning.then(token.usual);
            runs.push(beginning.key() ^ BEGINNING);
        }
    });
    keyed.sort_unstable();
    let bucket_count = (keyed.len() / ENTRIES_PER_BUCKET / 2 + 1).next_power_of_two();
    let (mut starts, mut entries) =
        (vec![0u32; bucket_count + 1], Vec::with_capacity(8 * keyed.len()));
    let mut ranked = Vec::new();
    for namesakes in keyed.chunk_by(|a, b| a.0 == b.0) {
        let (bucket, check) = split_key(namesakes[0].0, bucket_count);
        runs.push(namesakes[0].0);
        rank(namesakes, &drafts.records, &mut ranked);
        let best = standing_of(ranked[0].0);
        let total: f32 = ranked.iter().map(|&(rank, _)| (standing_of(rank) - best).exp()).sum();
        for &(rank, entry) in &ranked {
            let rivalry = best + total.ln() - standing_of(rank);
            entries.extend(Entry(entry).finish(check, rivalry).0.to_le_bytes());
        }
        starts[bucket + 1] += ranked.len() as u32;
    }
    (1..starts.len()).for_each(|bucket| starts[bucket] += starts[bucket - 1]);
    Index {
        buckets: starts.into_iter().flat_map(u32::to_le_bytes).collect(),
        entries,
        runs: Filter::build(runs, 10),
    }
}

const TOP_STANDING: f32 = 100.0;
const RANKS_PER_STANDING: f32 = 1000.0;

fn standing_of(rank: u64) -> f32 {
    TOP_STANDING - rank as f32 / RANKS_PER_STANDING
}

/// Orders the places of one name, each once, with the likeliest first.
fn rank(namesakes: &[(u64, u64)], records: &[Record], ranked: &mut Vec<(u64, u64)>) {
    /// In New York, Chelsea is the neighbourhood. Paris is still not the café.
    const OUTSIDE_HANDICAP: f32 = 16.0;
    ranked.clear();
    for same_place in namesakes.chunk_by(|a, b| Entry(a.1).place() == Entry(b.1).place()) {
        let entry =
            same_place.iter().map(|&(_, entry)| Entry(entry)).min_by_key(|entry| entry.form());
        let entry = entry.unwrap_or(Entry(same_place[0].1));
        let record = &records[entry.place() as usize];
        let outside = if record.side == Side::Outside { OUTSIDE_HANDICAP } else { 0.0 };
        let standing = record.fame() - handicap(entry.form()) - outside;
        ranked.push((((TOP_STANDING - standing) * RANKS_PER_STANDING) as u64, entry.0));
    }
    ranked.sort_unstable();
    ranked.truncate(MAX_NAMESAKES);
}
