//! The calls that translate.

use std::{fmt, ops::Range, sync::Arc};

use super::{
    answer::{Answer, AnswerStatus, Candidate, DEFAULT_MIN_CONFIDENCE, FoundName, Source, Sources},
    evaluation::{self, TranslationEvaluation},
    feature::Feature,
    input::{GazetteerEntry, GoldName, PlaceName, TranslationMethod},
    listing,
    lookup::{NAMES_PER_JOB, NameLookup},
};
use crate::{
    Error, Language, LatLon, Result, TagTranslator,
    workers::{Workers, ranges},
};

/// A translator prepared for one language and one map, from [`TagTranslator::target`].
///
/// It shares the translator's bytes, and may outlive it. One target serves many threads, and
/// clones are cheap.
#[derive(Clone)]
pub struct Target(pub(super) NameLookup);

impl Target {
    /// The confidence under which a name is left untranslated, unless another minimum is set.
    pub const DEFAULT_MIN_CONFIDENCE: f64 = DEFAULT_MIN_CONFIDENCE;

    /// Changes the method.
    ///
    /// # Errors
    /// For a tolerance that is no distance, and for a method that needs the counts which a cut-down
    /// translator has dropped.
    pub fn with_method(self, method: TranslationMethod) -> Result<Self> {
        if let TranslationMethod::Paper(options) = method
            && !(0.0..f64::INFINITY).contains(&options.tolerance_km)
        {
            let reason = format!("{} is not a distance in kilometres", options.tolerance_km);
            return Err(Error::invalid("tolerance", reason));
        }
        if self.0.is_cut_down()
            && matches!(method, TranslationMethod::Paper(_) | TranslationMethod::Sound)
        {
            let reason =
                "this translator was cut down to its answers, and has no counts to rank again";
            return Err(Error::invalid("method", reason));
        }
        Ok(Self(self.0.with_method(method)))
    }

    /// Sets the confidence that an answer needs, from 0 (always give the best guess) to 1. It has
    /// no effect on a candidate without a confidence.
    ///
    /// # Errors
    /// If it is not between 0 and 1.
    pub fn with_min_confidence(self, min_confidence: f64) -> Result<Self> {
        if !(0.0..=1.0).contains(&min_confidence) {
            let reason = format!("{min_confidence} is not between 0 and 1");
            return Err(Error::invalid("minimum confidence", reason));
        }
        Ok(Self(NameLookup { min_confidence, ..self.0 }))
    }

    /// Answers only from these sources. By default it uses all, or if its translator was cut down,
    /// the gazetteer and the photos. The paper's methods and the baselines never use any others.
    ///
    /// # Errors
    /// If `sources` is empty.
    pub fn with_sources(self, sources: &[Source]) -> Result<Self> {
        if sources.is_empty() {
            return Err(Error::invalid("sources", "there is none to translate from"));
        }
        Ok(Self(NameLookup { sources: Sources::of(sources), ..self.0 }))
    }

    /// Says which language the names are in, for those whose script and position do not tell: `yue`
    /// for Han characters to be read in Cantonese, say, or `bg` for Bulgarian's Cyrillic.
    #[must_use]
    pub fn with_names_in(self, language: Language) -> Self {
        Self(NameLookup { from: Some(language), learnt: Arc::default(), ..self.0 })
    }

    /// Adds to the translator's gazetteer, whose entries win over every other source. Other names
    /// are composed in their style.
    #[must_use]
    pub fn with_gazetteer(self, entries: impl IntoIterator<Item = GazetteerEntry>) -> Self {
        Self(self.0.with_gazetteer(&mut entries.into_iter()))
    }

    /// Learns from the names that a map's features already have in this language, but not from any that
    /// geolect added. Other names are composed in their style, and a feature of the same name and kind
    /// within 50 km may take one. Call [`Self::with_names_in`] first.
    #[must_use]
    pub fn with_map(self, features: &[Feature]) -> Self {
        Self(self.0.with_map(features, &|_| true))
    }

    /// The language translated into.
    pub fn language(&self) -> &Language {
        &self.0.view.language
    }

    /// Translates a name, from all the photos that have it.
    pub fn translate(&self, name: &str) -> Answer {
        self.translate_at(name, None)
    }

    /// Translates a name. Given a position, it leaves out the photos of the name's namesakes.
    pub fn translate_at(&self, name: &str, location: Option<LatLon>) -> Answer {
        self.0.answer(&PlaceName { name: name.into(), location }.into())
    }

    /// Translates a feature's name, with the help of its kind and of any reading that it gives. A name
    /// that a person gave it in this language comes back as it is.
    pub fn translate_feature(&self, feature: &Feature) -> Answer {
        let Some(given) = feature.given_name(self.language()) else {
            return self.0.answer(feature);
        };
        let best = Some(Candidate::new(Source::Gazetteer, given.into(), 1.0));
        Answer { status: AnswerStatus::Ok, best, runners_up: Vec::new() }
    }

    /// Translates names in order, on `threads` threads (0 for one for each core).
    ///
    /// # Errors
    /// If the threads cannot be started.
    pub fn translate_batch(&self, names: &[PlaceName], threads: usize) -> Result<Vec<Answer>> {
        let features: Vec<Feature> = names.iter().cloned().map(Feature::from).collect();
        self.translate_features(&features, threads)
    }

    /// As [`Self::translate_batch`], for features.
    ///
    /// # Errors
    /// If the threads cannot be started.
    pub fn translate_features(&self, features: &[Feature], threads: usize) -> Result<Vec<Answer>> {
        let translate = |job: Range<usize>| {
            features[job].iter().map(|it| self.translate_feature(it)).collect::<Vec<_>>()
        };
        let answers = Workers::new(threads)?.map(ranges(features.len(), NAMES_PER_JOB), translate);
        Ok(answers.into_iter().flatten().collect())
    }

    /// Every candidate that the method rates, best first, however unlikely.
    pub fn candidates(&self, name: &str, location: Option<LatLon>) -> Vec<Candidate> {
        let feature = PlaceName { name: name.into(), location }.into();
        self.0.look_up(&feature, self.0.sources, usize::MAX).candidates
    }

    /// Every name among the tags that a photo or the gazetteer translates, the most photographed
    /// first, so that places missing from the map turn up. A name comes again for each namesake
    /// with another translation. Tags that are already in the target language are left out.
    ///
    /// # Errors
    /// If the threads cannot be started.
    pub fn confident_pairs(&self, threads: usize) -> Result<Vec<FoundName>> {
        listing::confident_pairs(&self.0, threads)
    }

    /// A translator with only what [`Self::confident_pairs`] lists, and the gazetteer.
    ///
    /// It keeps each answer's confidence and counts, and the answers of a name's sixteen busiest
    /// namesakes. It has no runners-up, and any other name is unknown to it. Where a name was
    /// photographed is rounded to about 28 km, or as finely as its namesakes need. Only a pair that
    /// three or more authors typed also keeps the centre of its photos.
    ///
    /// # Errors
    /// If the threads cannot be started.
    pub fn cut_down(&self, threads: usize) -> Result<TagTranslator> {
        if self.0.is_cut_down() && self.0.known.pairs.is_empty() {
            return TagTranslator::new(self.0.view.store.clone());
        }
        TagTranslator::new(listing::cut_down(&self.0, threads)?)
    }

    /// Measures every method on `gold`, whose names join the map's names for PN.
    ///
    /// # Errors
    /// If no gold name has an accepted translation.
    pub fn evaluate(&self, gold: &[GoldName]) -> Result<TranslationEvaluation> {
        let features: Vec<Feature> = gold.iter().map(|it| it.place.clone().into()).collect();
        let lookup = self.0.clone().with_map(&features, &|_| true);
        evaluation::evaluate(&lookup, &features.iter().zip(gold.to_vec()).collect::<Vec<_>>())
    }

    /// Hides half of a map's own translations, learns from the rest, and measures how many come back.
    /// Features of one name are hidden together. Do not give the map to [`Self::with_map`] first.
    ///
    /// # Errors
    /// If the hidden half has no name in this language.
    pub fn evaluate_map(&self, features: &[Feature]) -> Result<TranslationEvaluation> {
        evaluation::evaluate_map(&self.0, features)
    }
}

impl fmt::Debug for Target {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("Target")
            .field("language", &self.language().as_str())
            .field("method", &self.0.method)
            .field("min_confidence", &self.0.min_confidence)
            .finish_non_exhaustive()
    }
}
