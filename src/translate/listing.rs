//! Everything that a target is sure of: as a list, and as a small translator.

use super::{
    AnswerStatus, Candidate, FoundName, TagTranslator, Target,
    gazetteer::SAME_PLACE_KM,
    ranked::is_in_target_language,
    store::{Settled, Shard, Square, Summary, Tag},
    target::NAMES_PER_JOB,
};
use crate::{
    Result,
    names::Key,
    sort::SortCompact,
    workers::{Workers, ranges},
};

/// A name is tried at its busiest places, up to this many, to keep its namesakes apart.
const MAX_PLACES: usize = 16;
/// Cells closer than this belong to one place.
const PLACE_KM: f64 = 2.0;

impl Target {
    /// Every name among the tags that gets an answer, the most photographed first, so that places
    /// missing from the map turn up. Tags that are already in the target language are left out.
    pub fn confident_pairs(&self, threads: usize) -> Result<Vec<FoundName>> {
        self.for_each_name(threads, |tag, name| {
            let answer = self.translate(name);
            (answer.status == AnswerStatus::Ok).then(|| FoundName {
                name: name.to_owned(),
                location: tag.centre.map(Square::centre),
                spread_km: tag.centre.map(|_| tag.spread_km()),
                answer,
            })
        })
    }

    /// A translator with only this target's confident pairs and gazetteer, for shipping in an app.
    ///
    /// It keeps each answer's confidence and evidence, and the answers of a name's sixteen busiest
    /// namesakes. It has no runners-up, and any other name is unknown to it.
    pub fn cut_down(&self, threads: usize) -> Result<TagTranslator> {
        if self.is_cut_down() && self.known.is_empty() {
            return Ok(self.scope.translator.clone());
        }
        let mut names = self.for_each_name(threads, |tag, name| {
            let answers = self.mined_answers(tag, name);
            let has_entries =
                self.scope.tags().record(&tag).settled().any(|entry| self.keeps(&entry));
            (has_entries || !answers.is_empty() || self.known.contains_key(&tag.key))
                .then(|| (tag.key, name.to_owned(), answers))
        })?;
        let listed: hashbrown::HashSet<Key> = names.iter().map(|name| name.0).collect();
        let mut added: Vec<_> =
            self.known.iter().filter(|(key, _)| !listed.contains(*key)).collect();
        added.sort_compact_by_key(|(key, _)| key.0);
        names.extend(
            added.into_iter().map(|(&key, entries)| (key, entries[0].name.clone(), Vec::new())),
        );

        let mut summary = Summary {
            language: Some(self.language().to_string()),
            pairs: 0,
            gazetteer_entries: 0,
            regions: Vec::new(),
            ..self.scope.store().summary
        };
        let (tags, mut shard) = (self.scope.tags(), Shard::default());
        for (key, name, answers) in &names {
            let tag = tags.find(*key);
            let stored = tag.into_iter().flat_map(|tag| tags.record(&tag).settled());
            let known = self.known.get(key).into_iter().flatten().map(Settled::from);
            let mined = answers.iter().map(|(cell, best)| Settled {
                language: self.language().as_str(),
                text: best.as_ref().map_or("", |best| &best.text),
                cell: *cell,
                mined: Some(
                    best.as_ref()
                        .map(|best| (best.confidence.unwrap_or(1.0), best.evidence))
                        .unwrap_or_default(),
                ),
            });
            let entries: Vec<_> =
                known.chain(stored).filter(|entry| self.keeps(entry)).chain(mined).collect();
            summary.pairs += answers.iter().filter(|(_, best)| best.is_some()).count() as u64;
            summary.gazetteer_entries +=
                entries.iter().filter(|entry| entry.mined.is_none()).count() as u64;
            shard.push(Tag { key: *key, ..tag.unwrap_or_default() }, &[name], &entries, &[], &[]);
        }
        TagTranslator::new(shard.into_store(summary, self.scope.store().rules)?)
    }

    fn keeps(&self, entry: &Settled<'_>) -> bool {
        entry.language.split('-').next() == Some(self.language().code())
    }

    /// What `work` makes of each tag that could be a name to translate, in order.
    fn for_each_name<T: Send>(
        &self,
        threads: usize,
        work: impl Fn(Tag, &str) -> Option<T> + Send + Sync,
    ) -> Result<Vec<T>> {
        let (scope, tags) = (&*self.scope, self.scope.tags());
        let visit = |id: usize| {
            let tag = tags.get(id as u32)?;
            let record = tags.record(&tag);
            let foreign = record.spellings().find(|text| !scope.writing.can_write(text));
            let is_name = record.settled().next().is_some()
                || (tag.script.has_letters()
                    && (foreign.is_some() || !is_in_target_language(scope, &tag)));
            is_name.then(|| work(tag, foreign.unwrap_or(scope.any_spelling(&tag))))?
        };
        let jobs = ranges(tags.len(), NAMES_PER_JOB);
        let found =
            Workers::new(threads)?.map(jobs, |job| job.filter_map(visit).collect::<Vec<T>>());
        Ok(found.into_iter().flatten().collect())
    }

    /// The photos' confident answer for a name at each of its places, and for no position. A place
    /// without one is listed too, or it would get a neighbour's.
    fn mined_answers(&self, tag: Tag, name: &str) -> Vec<(Option<Square>, Option<Candidate>)> {
        let answer_at = |cell: Option<Square>| {
            let answer =
                self.answer(Some(self.rank_photos(name, tag, cell.map(Square::centre), 1)));
            (cell, answer.best.filter(|_| answer.status == AnswerStatus::Ok))
        };
        let (overall, places) = (answer_at(None), self.busiest_places(&tag));
        let namesakes = places.iter().filter(|_| places.len() > 1);
        let mut answers: Vec<_> = namesakes.map(|&cell| answer_at(Some(cell))).collect();
        let text = |best: &Option<Candidate>| best.as_ref().map(|best| best.text.clone());
        if answers.iter().any(|(_, best)| text(best) != text(&overall.1)) {
            answers.push(overall);
            answers
        } else if overall.1.is_none() {
            Vec::new()
        } else if places.is_empty() || self.scope.is_region(&tag) {
            vec![overall]
        } else {
            // A few positions are enough to tell the place from distant namesakes.
            let kept = spaced(places.into_iter(), SAME_PLACE_KM / 4.0);
            kept.into_iter().map(|cell| (Some(cell), overall.1.clone())).collect()
        }
    }

    fn busiest_places(&self, tag: &Tag) -> Vec<Square> {
        let mut cells: Vec<(Square, u32)> =
            self.scope.tags().record(tag).footprint.iter().collect();
        cells.sort_compact_by_key(|&(_, photos)| std::cmp::Reverse(photos));
        spaced(cells.into_iter().map(|(cell, _)| cell), PLACE_KM)
    }
}

/// The first cells that lie over `km` from those kept before them.
fn spaced(cells: impl Iterator<Item = Square>, km: f64) -> Vec<Square> {
    let mut kept = Vec::new();
    for (cell, at) in cells.map(|cell| (cell, cell.vector())) {
        if kept.iter().all(|&(_, other)| at.distance_km(other) > km) {
            kept.push((cell, at));
        }
        if kept.len() == MAX_PLACES {
            break;
        }
    }
    kept.into_iter().map(|(cell, _)| cell).collect()
}
