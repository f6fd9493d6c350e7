use std::{
    fmt,
    sync::{Arc, OnceLock},
};

use super::{
    Answer, Candidate, GazetteerEntry, Language, PlaceName, Source, TagTranslator,
    TranslationMethod,
    bilingual::{Forms, sure_halves},
    composed::Example,
    finding::RUNNERS_UP,
    gazetteer::Known,
    prepared::{Learnt, Prepared},
    scope::Scope,
    source::Sources,
    store::Tag,
};
use crate::{
    Error, LatLon, Result,
    names::lookup_forms,
    workers::{Workers, ranges},
};

pub(super) const NAMES_PER_JOB: usize = 64;

/// A translator prepared for one language and one map, from [`TagTranslator::target`].
///
/// It shares the translator's bytes, and may outlive it. One target serves many threads, and
/// clones are cheap.
#[derive(Clone)]
pub struct Target {
    pub(super) scope: Arc<Scope>,
    pub(super) map_names: Arc<[Tag]>,
    /// The pairs in the map's bilingual names.
    pub(super) halves: Arc<[Example]>,
    pub(super) known: Arc<Known>,
    pub(super) method: TranslationMethod,
    pub(super) min_confidence: f64,
    pub(super) sources: Sources,
    pub(super) from: Option<Language>,
    pub(super) learnt: Arc<OnceLock<Learnt>>,
    /// Prepared by the first query, so that changing the method wastes no work.
    pub(super) prepared: Arc<OnceLock<Prepared>>,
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
        // What was shipped is what was reviewed, so a cut-down translator adds nothing unasked.
        let is_cut_down = translator.info().language.is_some();
        let sources = if is_cut_down { &[Source::Gazetteer, Source::Photos] } else { Source::ALL };
        let scope = Arc::new(Scope::new(translator, language)?);
        let halves = map_names.iter().filter_map(|place| {
            let (name, translation) = sure_halves(Forms::of(&place.name, scope.writing))?;
            Some(Example { name, translation, location: place.location })
        });
        let target = Self {
            halves: halves.collect(),
            scope,
            sources: Sources::of(sources),
            from: None,
            learnt: Arc::default(),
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

    /// Answers only from these sources. By default it uses all, or if its translator was cut down,
    /// the gazetteer and the photos. The paper's methods and the baselines never use any others.
    pub fn with_sources(self, sources: &[Source]) -> Result<Self> {
        if sources.is_empty() {
            return Err(Error::invalid("sources", "there is none to translate from"));
        }
        Ok(Self { sources: Sources::of(sources), ..self })
    }

    /// Says which language the names are in, for those whose script and position do not tell: `yue`
    /// for Han characters to be read in Cantonese, say, or `bg` for Bulgarian's Cyrillic.
    #[must_use]
    pub fn with_names_in(self, language: Language) -> Self {
        Self { from: Some(language), learnt: Arc::default(), ..self }
    }

    /// Adds to the translator's gazetteer, say the names that the map already has in this language.
    /// Names are composed in the style of these, so leave out any that geolect itself gave.
    #[must_use]
    pub fn with_gazetteer(mut self, entries: impl IntoIterator<Item = GazetteerEntry>) -> Self {
        Arc::make_mut(&mut self.known).extend(&self.scope, &mut entries.into_iter());
        Self { learnt: Arc::default(), ..self }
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
        self.look_up(name, location, self.sources, 1 + RUNNERS_UP).into_answer(self.min_confidence)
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
        self.look_up(name, location, self.sources, usize::MAX).candidates
    }

    pub(super) fn is_cut_down(&self) -> bool {
        self.scope.translator.info().language.is_some()
    }

    pub(super) fn find(&self, name: &str) -> Option<Tag> {
        self.scope.tags().named(name)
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
