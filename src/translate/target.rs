use std::{
    fmt,
    sync::{Arc, OnceLock},
};

use hashbrown::{HashMap, HashSet};

use super::{
    Answer, AnswerStatus, Candidate, GazetteerEntry, Language, PlaceName, TagTranslator,
    TranslationMethod, gazetteer,
    paper::Paper,
    ranked::{Ranker, Weights, rank_by_sound},
    scope::Scope,
    sighting::Sighting,
    store::{Settled, Square, Tag},
};
use crate::{
    Error, LatLon, Result,
    names::{Key, lookup_forms},
    workers::{Workers, ranges},
};

const RUNNERS_UP: usize = 3;
pub(super) const NAMES_PER_JOB: usize = 64;

/// A translator prepared for one language and one map, from [`TagTranslator::target`].
///
/// It shares the translator's bytes, and may outlive it. One target serves many threads, and
/// clones are cheap.
#[derive(Clone)]
pub struct Target {
    pub(super) scope: Arc<Scope>,
    map_names: Arc<[Tag]>,
    pub(super) known: Arc<HashMap<Key, Vec<GazetteerEntry>>>,
    method: TranslationMethod,
    min_confidence: f64,
    /// Prepared by the first query, so that changing the method wastes no work.
    prepared: Arc<OnceLock<Prepared>>,
}

enum Prepared {
    Ranked(Box<Ranker>),
    Paper(Box<Paper>),
    Sound,
    Gazetteer,
}

impl Target {
    /// The confidence under which a name is left untranslated, unless another minimum is set.
    pub const DEFAULT_MIN_CONFIDENCE: f64 = 0.6;

    pub(super) fn new(
        translator: TagTranslator,
        language: Language,
        map_names: &[PlaceName],
    ) -> Result<Self> {
        if let Some(only) = translator.info().language.as_ref().filter(|&only| *only != language) {
            let reason = format!("this translator was cut down to {only}, and has no {language}");
            return Err(Error::invalid("language", reason));
        }
        let target = Self {
            scope: Arc::new(Scope::new(translator, language)?),
            map_names: Arc::default(),
            known: Arc::default(),
            method: TranslationMethod::default(),
            min_confidence: Self::DEFAULT_MIN_CONFIDENCE,
            prepared: Arc::default(),
        };
        Ok(target.with_map_names(map_names.iter()))
    }

    /// Changes the method. It fails for a tolerance that is no distance, and for a method that
    /// needs the counts which a cut-down translator has dropped.
    pub fn with_method(self, method: TranslationMethod) -> Result<Self> {
        if let TranslationMethod::Paper(options) = method
            && !(0.0..f64::INFINITY).contains(&options.tolerance_km)
        {
            let reason = format!("{} is not a distance in kilometres", options.tolerance_km);
            return Err(Error::invalid("tolerance", reason));
        }
        if self.is_cut_down()
            && matches!(method, TranslationMethod::Paper(_) | TranslationMethod::Sound)
        {
            let reason =
                "this translator was cut down to its answers, and has no counts to rank again";
            return Err(Error::invalid("method", reason));
        }
        Ok(Self { method, prepared: Arc::default(), ..self })
    }

    /// Sets the confidence that an answer needs, from 0 (always give the best guess) to 1. It has
    /// no effect on a candidate without a confidence.
    pub fn with_min_confidence(self, min_confidence: f64) -> Result<Self> {
        if !(0.0..=1.0).contains(&min_confidence) {
            let reason = format!("{min_confidence} is not between 0 and 1");
            return Err(Error::invalid("minimum confidence", reason));
        }
        Ok(Self { min_confidence, ..self })
    }

    /// Adds to the translator's gazetteer, say the names that the map already has in this language.
    #[must_use]
    pub fn with_gazetteer(mut self, entries: impl IntoIterator<Item = GazetteerEntry>) -> Self {
        let known = Arc::make_mut(&mut self.known);
        // A long street is many features with one name, and each query reads all of a name's entries.
        let mut seen = HashSet::new();
        for entry in entries.into_iter().filter(|entry| !entry.translation.trim().is_empty()) {
            if let Some(key) = self.scope.tags().key(&entry.name)
                && seen.insert((
                    key,
                    entry.location.map(Square::at),
                    entry.language.clone(),
                    Key::of(&entry.translation),
                ))
            {
                known.entry(key).or_default().push(entry);
            }
        }
        self
    }

    /// Adds to the map's names.
    pub(super) fn with_map_names<'a>(self, names: impl Iterator<Item = &'a PlaceName>) -> Self {
        let find = |place: &PlaceName| lookup_forms(&place.name).find_map(|form| self.find(form));
        let map_names = self.map_names.iter().copied().chain(names.filter_map(find)).collect();
        Self { map_names, prepared: Arc::default(), ..self }
    }

    /// The language translated into.
    pub fn language(&self) -> &Language {
        &self.scope.language
    }

    /// Translates a name, from all the photos that have it.
    pub fn translate(&self, name: &str) -> Answer {
        self.translate_at(name, None)
    }

    /// Translates a name. Given a position, it leaves out the photos of the name's namesakes.
    pub fn translate_at(&self, name: &str, location: Option<LatLon>) -> Answer {
        self.answer(self.rank(name, location, 1 + RUNNERS_UP))
    }

    /// Translates names in order, on `threads` threads (0 for one for each core).
    pub fn translate_batch(&self, names: &[PlaceName], threads: usize) -> Result<Vec<Answer>> {
        let translate = |place: &PlaceName| self.translate_at(&place.name, place.location);
        let jobs = ranges(names.len(), NAMES_PER_JOB);
        let answers = Workers::new(threads)?
            .map(jobs, |job| names[job].iter().map(translate).collect::<Vec<_>>());
        Ok(answers.into_iter().flatten().collect())
    }

    /// Every candidate that the method rates, best first, however unlikely.
    pub fn candidates(&self, name: &str, location: Option<LatLon>) -> Vec<Candidate> {
        self.rank(name, location, usize::MAX).unwrap_or_default()
    }

    pub(super) fn is_cut_down(&self) -> bool {
        self.scope.translator.info().language.is_some()
    }

    pub(super) fn answer(&self, ranked: Option<Vec<Candidate>>) -> Answer {
        let is_known = ranked.is_some();
        let mut ranked = ranked.into_iter().flatten();
        let best = ranked.next();
        let status = match best.as_ref().map(|best| best.confidence) {
            None if is_known => AnswerStatus::NoCandidate,
            None => AnswerStatus::UnknownName,
            Some(Some(confidence)) if confidence < self.min_confidence => {
                AnswerStatus::TooUncertain
            }
            Some(_) => AnswerStatus::Ok,
        };
        Answer { status, best, runners_up: ranked.take(RUNNERS_UP).collect() }
    }

    pub(super) fn find(&self, name: &str) -> Option<Tag> {
        self.scope.tags().named(name)
    }

    /// The first `limit` candidates or more, or `None` for an unknown name.
    pub(super) fn rank(
        &self,
        name: &str,
        location: Option<LatLon>,
        limit: usize,
    ) -> Option<Vec<Candidate>> {
        let location = location.filter(|position| !position.is_null_island());
        let mut found: Option<Vec<Candidate>> = None;
        for form in lookup_forms(name) {
            if found.as_ref().is_none_or(Vec::is_empty) {
                found = self.rank_form(form, location, limit).or(found);
            }
        }
        found
    }

    fn rank_form(
        &self,
        name: &str,
        location: Option<LatLon>,
        limit: usize,
    ) -> Option<Vec<Candidate>> {
        let key = self.scope.tags().key(name)?;
        let (tag, known) = (self.find(name), self.known.get(&key));
        let stored = tag.into_iter().flat_map(|tag| self.scope.tags().record(&tag).settled());
        let entries = known.into_iter().flatten().map(Settled::from).chain(stored);
        let mut ranked =
            gazetteer::candidates(entries, (self.language(), self.scope.writing), location);
        let settled = ranked.first().and_then(|best| Key::of(&best.text));
        for mined in tag.map(|tag| self.rank_photos(name, tag, location, limit)).unwrap_or_default()
        {
            if settled.is_some() && Key::of(&mined.text) == settled {
                ranked[0].evidence = mined.evidence;
            } else {
                ranked.push(mined);
            }
        }
        (tag.is_some() || known.is_some()).then_some(ranked)
    }

    /// The first `limit` candidates that the photos give for `name`, whose tag is `tag`.
    pub(super) fn rank_photos(
        &self,
        name: &str,
        tag: Tag,
        location: Option<LatLon>,
        limit: usize,
    ) -> Vec<Candidate> {
        let scope = &*self.scope;
        let sighting = Sighting::near(scope.tags(), tag, location, scope.is_region(&tag));
        let prepared = self.prepared.get_or_init(|| match self.method {
            TranslationMethod::Ranked => {
                Prepared::Ranked(Box::new(Ranker::new(scope, Weights::fitted())))
            }
            TranslationMethod::Paper(options) => {
                Prepared::Paper(Box::new(Paper::new(scope, options, &self.map_names)))
            }
            TranslationMethod::Sound => Prepared::Sound,
            TranslationMethod::Gazetteer => Prepared::Gazetteer,
        });
        let ranked = match prepared {
            Prepared::Ranked(ranker) => ranker.rank(scope, name, &sighting),
            Prepared::Paper(paper) => paper.rank(scope, &sighting, limit),
            Prepared::Sound => rank_by_sound(scope, &sighting),
            Prepared::Gazetteer => Vec::new(),
        };
        ranked.iter().take(limit).map(|found| scope.candidate(&sighting, found)).collect()
    }
}

impl fmt::Debug for Target {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("Target")
            .field("language", &self.language().as_str())
            .field("method", &self.method)
            .field("min_confidence", &self.min_confidence)
            .finish_non_exhaustive()
    }
}
