//! Settles the claims of a table's columns, or of one JSON record's.

use smallvec::SmallVec;

use super::{Claim, Rank, Role, list, remedy};
use crate::io::read::Content;

/// Far more than can play a role. Halves of positions are compared in pairs.
const MAX_CLAIMS: usize = 256;

/// A claim, and what the layout knows its column by.
type Candidate<'a, T> = (&'a Claim, T);
pub(in crate::io) type Candidates<'a, T> = SmallVec<[Candidate<'a, T>; 8]>;

/// The columns to read, the likeliest last. Fails where two are equally likely.
///
/// `fits` tells whether a column's values are positions, if it has any values.
pub(in crate::io) fn choose<'a, T: Copy>(
    mut all: Candidates<'a, T>,
    content: Content,
    fits: impl Fn(&Claim, T) -> Option<bool>,
) -> Result<Candidates<'a, T>, String> {
    all.sort_by_key(|(claim, _)| claim.rank);
    all.truncate(MAX_CLAIMS);
    let of = |role| all.iter().copied().filter(move |(claim, _)| claim.role == role);
    let fit = |(claim, column): Candidate<'a, T>| {
        if claim.must_fit { fits(claim, column) } else { Some(true) }
    };
    let mut chosen = Candidates::new();

    for &role in content.required() {
        let best = likeliest(of(role).map(|it| (it.0.rank, it)));
        chosen.extend(only(&best, content)?);
    }
    // Any id or author column does its job, so a choice among them cannot mislead.
    chosen.extend(of(Role::Id).next().into_iter().chain(of(Role::Author).next()));
    // An empty full text falls back on the text, and an empty author on any other.
    let texts = of(Role::Text).skip(1).filter(|(claim, _)| claim.rank <= Rank::plain(Role::Text));
    chosen.extend(texts.chain(of(Role::Author).skip(1)).filter(|it| !it.0.rank.is_requested()));

    // The halves of a position share the rest of their names, unless an option names one.
    let halves = |role| of(role).filter(move |&half| fit(half) != Some(false));
    let pairs = halves(Role::Lat).flat_map(|lat| halves(Role::Lon).map(move |lon| (lat, lon)));
    let pairs = likeliest(pairs.filter_map(|(lat, lon)| {
        let (differ, ranks) = (lat.0.stem != lon.0.stem, [lat.0.rank, lon.0.rank]);
        (!differ || ranks.into_iter().any(Rank::is_requested))
            .then_some(((differ, ranks), [lat, lon]))
    }));
    for (half, hemisphere) in [Role::NorthSouth, Role::EastWest].into_iter().enumerate() {
        let mut tied: Candidates<'a, T> = pairs.iter().map(|pair| pair[half]).collect();
        tied.dedup_by(|a, b| std::ptr::eq(a.0, b.0));
        let Some(half) = only(&tied, content)? else { break };
        let is_beside =
            |(claim, _): &Candidate<'a, T>| claim.stem.is_empty() || claim.stem == half.0.stem;
        chosen.extend([half].into_iter().chain(of(hemisphere).find(is_beside)));
    }
    if pairs.is_empty() {
        // A column with positions in it is likelier than an empty one.
        let points = of(Role::Point).map(|it| (fit(it), it)).filter(|(fit, _)| *fit != Some(false));
        let best = likeliest(points.map(|(fit, it)| ((fit.is_none(), it.0.rank), it)));
        chosen.extend(only(&best, content)?);
    }
    chosen.reverse();
    Ok(chosen)
}

/// The items that have the lowest key.
fn likeliest<K: Ord, T>(items: impl Iterator<Item = (K, T)>) -> SmallVec<[T; 2]> {
    let (mut lowest, mut tied) = (None, SmallVec::new());
    for (key, item) in items {
        if lowest.as_ref().is_none_or(|lowest| key < *lowest) {
            (lowest, tied) = (Some(key), smallvec::smallvec![item]);
        } else if lowest == Some(key) {
            tied.push(item);
        }
    }
    tied
}

/// Fails if there are several, unless an option named them.
fn only<'a, T: Copy>(
    tied: &[Candidate<'a, T>],
    content: Content,
) -> Result<Option<Candidate<'a, T>>, String> {
    match tied {
        [(first, _), _, ..] if !first.rank.is_requested() => {
            let names = list(tied.iter().map(|(claim, _)| claim.name.as_str()));
            let (noun, remedy) = (first.role.noun(), remedy(first.role, content));
            Err(format!("each of the columns {names} could be the {noun}; {remedy}"))
        }
        _ => Ok(tied.first().copied()),
    }
}
