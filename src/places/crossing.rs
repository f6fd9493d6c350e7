//! "Bleecker and Sullivan": two streets that are named together mean the point where they cross.

use super::{NameMatch, usage::Usage};
use crate::names::{
    Gap, Token,
    table::{NameEntry, NameForm, NameShape, PlaceTable, Record},
};

/// "At the corner of" stands between two names at most.
const MAX_WORDS_BETWEEN: usize = 4;
/// So many places of each name are tried.
const MAX_NAMESAKES: usize = 16;
const EXTENT_KM: f32 = 0.08;

/// Puts a crossing in place of the matches that make it up, from the left. Also drops the plain words
/// that were kept only in case they made one.
pub(super) fn add_crossings(
    table: &PlaceTable<&[u8]>,
    tokens: &[Token],
    matches: &mut Vec<NameMatch>,
) {
    let (mut kept, mut next) = (0, 0);
    while next < matches.len() {
        // Of the names that start at one word, the longest comes last.
        let start = matches[next].tokens.start;
        let end = next + matches[next..].iter().take_while(|it| it.tokens.start == start).count();
        let found = matches[next..end]
            .iter()
            .rev()
            .find_map(|first| crossing(table, tokens, first, &matches[end..]));
        if let Some(found) = found {
            next +=
                matches[next..].iter().take_while(|it| it.tokens.start < found.tokens.end).count();
            (matches[kept], kept) = (found, kept + 1);
            continue;
        }
        for at in std::mem::replace(&mut next, end)..end {
            matches.swap(kept, at);
            kept += usize::from(!matches[kept].is_plain_word);
        }
    }
    matches.truncate(kept);
}

/// Where `first` crosses the nearest of the `later` streets, by its longest name.
fn crossing(
    table: &PlaceTable<&[u8]>,
    tokens: &[Token],
    first: &NameMatch,
    later: &[NameMatch],
) -> Option<NameMatch> {
    let streets = |found: &NameMatch| table.entries(found.namesakes).take(MAX_NAMESAKES);
    let near =
        later.iter().take_while(|it| it.tokens.start <= first.tokens.end + MAX_WORDS_BETWEEN);
    // What follows a comma is the town.
    let is_joined = |second: &&NameMatch| {
        let between =
            tokens.get(first.tokens.end..=second.tokens.start).filter(|it| !it.is_empty());
        between.is_some_and(|between| {
            between.iter().all(|token| !matches!(token.gap, Gap::Comma | Gap::Start))
        })
    };
    let crossings = near.filter(is_joined).filter_map(|second| {
        let mut pairs =
            streets(first).flat_map(|one| streets(second).map(move |other| (one, other.place())));
        pairs.find_map(|(one, other)| {
            Some((second, one, other, table.crossing(one.place(), other)?))
        })
    });
    let (second, one, other, point) =
        crossings.min_by_key(|(it, ..)| (it.tokens.start, !it.tokens.end))?;
    Some(NameMatch {
        tokens: first.tokens.start..second.tokens.end,
        span: first.span.start..second.span.end,
        name: first.name.then(second.name),
        entry: NameEntry::new(one.place(), NameForm::Main, NameShape::Words),
        record: Record { point, ln_extent_km: EXTENT_KM.ln(), ..table.record(one.place())? },
        crossed: Some(other),
        usage: Usage::default(),
        is_plain_word: false,
        ..*first
    })
}
