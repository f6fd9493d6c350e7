//! Every name that a target is sure of. A translator that is cut down holds these and no others.

use super::{
    Answer, AnswerStatus, FoundName, Source, Target,
    photos::is_in_target_language,
    store::{Square, Tag},
    target::NAMES_PER_JOB,
};
use crate::{
    Result,
    sort::SortCompact,
    workers::{Workers, ranges},
};

/// A name is tried at its busiest places, up to this many, to keep its namesakes apart.
const MAX_PLACES: usize = 16;
/// Cells closer than this belong to one place.
const PLACE_KM: f64 = 2.0;

/// A name that has an answer somewhere.
pub(super) struct Listed {
    pub tag: Tag,
    pub name: String,
    /// Its answer without a position.
    pub overall: Option<Answer>,
    /// Its places, the busiest first, each with its answer.
    pub places: Vec<(Square, Option<Answer>)>,
}

impl Target {
    /// Every name among the tags that a photo or the gazetteer translates, the most photographed
    /// first, so that places missing from the map turn up. A name comes again for each namesake
    /// with another translation. Tags that are already in the target language are left out.
    pub fn confident_pairs(&self, threads: usize) -> Result<Vec<FoundName>> {
        let mut found = Vec::new();
        for Listed { tag, name, overall, places } in self.list(threads)? {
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

    pub(super) fn list(&self, threads: usize) -> Result<Vec<Listed>> {
        let (scope, tags) = (&*self.scope, self.scope.tags());
        let visit = |id: usize| {
            let tag = tags.get(id as u32)?;
            let record = tags.record(&tag);
            let foreign = record.spellings().find(|text| !scope.writing.can_write(text));
            let is_name = record.settled().next().is_some()
                || (tag.script.has_letters()
                    && (foreign.is_some() || !is_in_target_language(scope, &tag)));
            is_name.then(|| self.listed(tag, foreign.unwrap_or(scope.any_spelling(&tag))))?
        };
        let jobs = ranges(tags.len(), NAMES_PER_JOB);
        let found =
            Workers::new(threads)?.map(jobs, |job| job.filter_map(visit).collect::<Vec<_>>());
        Ok(found.into_iter().flatten().collect())
    }

    fn listed(&self, tag: Tag, name: &str) -> Option<Listed> {
        // A spelling can be composed for any tag, a cat's name as well as a place's.
        let answer_at = |cell: Option<Square>| {
            let answer = self.translate_at(name, cell.map(Square::centre));
            let best = answer.best.as_ref().filter(|_| answer.status == AnswerStatus::Ok)?;
            (best.source == Source::Gazetteer || best.evidence.photos > 0).then_some(answer)
        };
        let record = self.scope.tags().record(&tag);
        let mut cells: Vec<(Square, u32)> = record.footprint.iter().collect();
        cells.sort_compact_by_key(|&(_, photos)| std::cmp::Reverse(photos));
        let mut cells = spaced(cells.into_iter().map(|(cell, _)| cell));
        cells.extend(record.settled().filter_map(|entry| entry.cell));

        let overall = answer_at(None);
        let at = |&cell: &Square| {
            (cell, if cells.len() > 1 { answer_at(Some(cell)) } else { overall.clone() })
        };
        let places: Vec<_> = cells.iter().map(at).collect();
        let has_answer = overall.is_some() || places.iter().any(|place| place.1.is_some());
        has_answer.then(|| Listed { tag, name: name.to_owned(), overall, places })
    }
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
