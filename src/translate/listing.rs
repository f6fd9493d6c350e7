//! Lists every name that a target is sure of, and cuts a translator down to those.

use hashbrown::HashMap;

use super::{
    answer::{Answer, AnswerStatus, Evidence, FoundName, Source},
    input::PlaceName,
    lookup::{NAMES_PER_JOB, NameLookup},
    store::{PhotoTag, Shard, Square, Store, StoreSummary, StoredName},
};
use crate::{
    Result,
    names::Key,
    sort::SortCompact,
    workers::{Workers, ranges},
};

/// A name is tried at its busiest places, up to this many, to keep its namesakes apart.
const MAX_PLACES: usize = 16;
/// A chain's branches may have an entry each, and a name is tried at only so many of them.
const MAX_LISTED_ENTRIES: usize = 256;
/// Cells closer than this belong to one place.
const PLACE_KM: f64 = 2.0;

/// A name that has an answer somewhere.
struct ListedName {
    tag: PhotoTag,
    name: String,
    /// Its answer without a position.
    overall: Option<Answer>,
    /// Its places, the busiest first, each with its answer.
    places: Vec<(Square, Option<Answer>)>,
}

pub(super) fn confident_pairs(lookup: &NameLookup, threads: usize) -> Result<Vec<FoundName>> {
    let mut found = Vec::new();
    for ListedName { tag, name, overall, places } in list(lookup, threads)? {
        let start = found.len();
        let overall =
            overall.map(|answer| (tag.centre, tag.centre.map(|_| tag.spread_km()), answer));
        let namesakes =
            places.into_iter().filter_map(|(cell, answer)| Some((Some(cell), None, answer?)));
        for (cell, spread_km, answer) in overall.into_iter().chain(namesakes) {
            let is_repeat =
                |earlier: &FoundName| earlier.answer.translation() == answer.translation();
            if !found[start..].iter().any(is_repeat) {
                let location = cell.map(Square::centre);
                found.push(FoundName { name: name.clone(), location, spread_km, answer });
            }
        }
    }
    Ok(found)
}

fn list(lookup: &NameLookup, threads: usize) -> Result<Vec<ListedName>> {
    let (view, tags) = (&*lookup.view, lookup.view.tags());
    let visit = |id: usize| {
        let tag = tags.get(id as u32)?;
        let record = tags.record(&tag);
        let foreign = record.spellings().find(|text| !view.writing.can_write(text));
        let is_name = record.translations().next().is_some()
            || (tag.script.has_letters()
                && (foreign.is_some() || !view.is_in_target_language(&tag)));
        is_name.then(|| listed(lookup, tag, foreign.unwrap_or(view.any_spelling(&tag))))?
    };
    let jobs = ranges(tags.len(), NAMES_PER_JOB);
    let found = Workers::new(threads)?.map(jobs, |job| job.filter_map(visit).collect::<Vec<_>>());
    Ok(found.into_iter().flatten().collect())
}

fn listed(lookup: &NameLookup, tag: PhotoTag, name: &str) -> Option<ListedName> {
    // A spelling can be composed for any tag, a cat's name as well as a place's.
    let answer_at = |cell: Option<Square>| {
        let answer = lookup
            .answer(&PlaceName { name: name.into(), location: cell.map(Square::centre) }.into());
        let best = answer.best.as_ref().filter(|_| answer.status == AnswerStatus::Ok)?;
        (best.source == Source::Gazetteer || best.evidence.photos > 0).then_some(answer)
    };
    let record = lookup.view.tags().record(&tag);
    let mut cells: Vec<(Square, u32)> = record.footprint.iter().collect();
    cells.sort_compact_by_key(|&(_, photos)| std::cmp::Reverse(photos));
    let mut cells = spaced(cells.into_iter().map(|(cell, _)| cell));
    cells.extend(record.translations().filter_map(|entry| entry.cell).take(MAX_LISTED_ENTRIES));

    let overall = answer_at(None);
    let at = |&cell: &Square| {
        (cell, if cells.len() > 1 { answer_at(Some(cell)) } else { overall.clone() })
    };
    let places: Vec<_> = cells.iter().map(at).collect();
    let has_answer = overall.is_some() || places.iter().any(|place| place.1.is_some());
    has_answer.then(|| ListedName { tag, name: name.to_owned(), overall, places })
}

/// The first cells that lie over [`PLACE_KM`] from those kept before them.
fn spaced(cells: impl Iterator<Item = Square>) -> Vec<Square> {
    let mut kept = Vec::new();
    for (cell, at) in cells.map(|cell| (cell, cell.vector())) {
        if kept.iter().all(|&(_, other)| at.distance_km(other) > PLACE_KM) {
            kept.push((cell, at));
        }
        if kept.len() == MAX_PLACES {
            break;
        }
    }
    kept.into_iter().map(|(cell, _)| cell).collect()
}

/// The grids that a position may be rounded to, in cells of about 550 m. On the coarsest, 28 km, it
/// moves by under 20 km, and so still tells the place from a namesake more than 50 km off.
const GRIDS: [u32; 5] = [50, 20, 8, 3, 1];
/// A pair keeps its exact centre only if this many people typed it.
const MIN_OWNERS: u32 = 3;
const KM_PER_CELL: f64 = 0.56;
/// Two places stay each nearest to its own position if they are this many steps of the grid apart.
const STEPS_APART: f64 = 3.0;

pub(super) fn cut_down(lookup: &NameLookup, threads: usize) -> Result<Store> {
    let (tags, language) = (lookup.view.tags(), &lookup.view.language);
    let listed = list(lookup, threads)?;
    let min_owners =
        if lookup.view.store.summary.has_inferred_owners { u32::MAX } else { MIN_OWNERS };
    let mut names: Vec<(PhotoTag, &str, Vec<StoredName<'_>>)> = Vec::new();
    for one in &listed {
        let stored = tags.record(&one.tag).translations();
        let entries = stored.filter(|entry| entry.mined.is_none() && entry.suits(language));
        let is_region = lookup.view.is_region(&one.tag);
        let entries = entries.chain(mined_entries(one, language.as_str(), is_region, min_owners));
        names.push((disclosed(one, min_owners), &one.name, entries.collect()));
    }
    let mut places: HashMap<u64, u32> = names.iter().map(|name| name.0.key.0).zip(0..).collect();
    for entry in &lookup.known.pairs {
        let key = Key::of_tag(&entry.name).unwrap_or_default();
        let place = *places.entry(key.0).or_insert_with(|| {
            names.push((PhotoTag { key, ..PhotoTag::default() }, &entry.name, Vec::new()));
            names.len() as u32 - 1
        });
        names[place as usize].2.push(entry.as_entry(language));
    }

    let mut shard = Shard::default();
    names.iter().for_each(|(tag, name, entries)| shard.push(*tag, &[name], entries, &[], &[]));
    let count = |source| {
        let entries = names.iter().flat_map(|name| &name.2);
        entries.filter(|entry| entry.source() == source && !entry.text.is_empty()).count() as u64
    };
    let summary = StoreSummary {
        language: Some(language.to_string()),
        pairs: count(Source::Photos),
        gazetteer_entries: count(Source::Gazetteer),
        regions: Vec::new(),
        ..lookup.view.store.summary
    };
    shard.into_store(summary, lookup.view.store.version)
}

/// The tag, without a position that could be one person's home.
fn disclosed(ListedName { tag, overall, .. }: &ListedName, min_owners: u32) -> PhotoTag {
    let best = overall.as_ref().and_then(|answer| answer.best.as_ref());
    if best.is_some_and(|best| best.evidence.owners >= min_owners) {
        return *tag;
    }
    PhotoTag { centre: tag.centre.map(|centre| centre.coarsened(GRIDS[0])), spread_m: 0, ..*tag }
}

/// The photos' answers for a name. A namesake without one is listed too, or it would get a neighbour's.
fn mined_entries<'a>(
    listed: &'a ListedName,
    language: &'a str,
    is_region: bool,
    min_owners: u32,
) -> Vec<StoredName<'a>> {
    let entry = |cell, answer: &'a Option<Answer>| {
        let best = answer.as_ref().and_then(|answer| answer.best.as_ref());
        let best = best.filter(|best| best.source != Source::Gazetteer);
        let mined = best.map(|best| {
            let distance_km =
                best.evidence.distance_km.filter(|_| best.evidence.owners >= min_owners);
            (best.score, Evidence { distance_km, ..best.evidence })
        });
        let text = best.map_or("", |best| &best.text);
        StoredName { language, text, cell, mined: Some(mined.unwrap_or_default()) }
    };
    let overall = entry(None, &listed.overall);
    let places: Vec<StoredName<'a>> =
        listed.places.iter().map(|(cell, answer)| entry(Some(*cell), answer)).collect();
    let is_uniform = places.iter().all(|place| place.text == overall.text);
    if is_uniform && (overall.text.is_empty() || places.is_empty() || is_region) {
        return Some(overall).filter(|overall| !overall.text.is_empty()).into_iter().collect();
    }
    let mut entries = Vec::<StoredName<'a>>::new();
    for (place, (cell, _)) in places.iter().zip(&listed.places) {
        let rivals =
            places.iter().filter(|other| other.text != place.text).filter_map(|other| other.cell);
        let nearest_km =
            rivals.map(|other| other.vector().distance_km(cell.vector())).fold(f64::MAX, f64::min);
        let fits = |&cells: &u32| f64::from(cells) * KM_PER_CELL * STEPS_APART <= nearest_km;
        let cell = Some(cell.coarsened(GRIDS.into_iter().find(fits).unwrap_or(1)));
        if entries.iter().all(|entry| entry.cell != cell) {
            entries.push(StoredName { cell, ..if is_uniform { overall } else { *place } });
        }
    }
    entries.extend((!is_uniform).then_some(overall));
    entries
}
