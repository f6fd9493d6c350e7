use self::{geolect_paper_score::*, geolect_translation_method::*};
use crate::{PaperOptions, PaperScore, Source, Target, TranslationMethod, ffi::*};

/// A translator prepared for one language and one map. Any number of threads may query it at once.
/// While one thread sets an option, no other may use it. An option that fails changes nothing.
pub struct geolect_target(pub(super) Target);

/// How a target chooses among candidates.
#[repr(C)]
pub enum geolect_translation_method {
    /// Weighs counts, places, sound, meaning and language, and abstains when unsure: the default.
    GEOLECT_TRANSLATION_RANKED = 0,
    /// The method of Lee, Lee and Hwang (2014), with all its parts.
    GEOLECT_TRANSLATION_PAPER = 1,
    /// A baseline: the candidate that sounds most like the name.
    GEOLECT_TRANSLATION_SOUND = 2,
    /// A baseline: the gazetteer, and nothing from the photos.
    GEOLECT_TRANSLATION_GAZETTEER = 3,
}

/// What the paper's method ranks candidates by.
#[repr(C)]
pub enum geolect_paper_score {
    /// FB: the photos that have both tags.
    GEOLECT_PAPER_FREQUENCY = 0,
    /// SB: that number times the candidate's scarcity.
    GEOLECT_PAPER_SCARCITY = 1,
    /// FB for the regions at the top of the hierarchy or above others, and SB for all other names.
    GEOLECT_PAPER_FREQUENCY_THEN_SCARCITY = 2,
}

impl geolect_target {
    pub(super) fn change(&mut self, change: impl FnOnce(Target) -> Checked<Target>) -> Checked<()> {
        change(self.0.clone()).map(|changed| self.0 = changed)
    }
}

exports!(
    /// Prepares to translate into `language`, a BCP 47 tag such as "en" or "zh-Hant". Of the map's
    /// names, the default method learns from the bilingual ones, and only the paper's pruning needs
    /// the rest. They may be NULL and 0.
    unsafe fn geolect_tag_translator_target(
        translator: &geolect_tag_translator,
        language: geolect_text<'_>,
        map_names: [geolect_place<'_>; count],
    ) -> Created<geolect_target> {
        let translator = &translator.translator;
        let names = each(map_names, "map_names", geolect_place::get)?;
        Ok(geolect_target(translator.target(language.get("language")?.parse()?, &names)?))
    }

    /// Sets the confidence that an answer needs, from 0 (always give the best guess) to 1.
    fn geolect_target_set_min_confidence(
        target: &mut geolect_target,
        min_confidence: f64,
    ) -> Checked<()> {
        target.change(|target| Ok(target.with_min_confidence(min_confidence)?))
    }

    /// `method` is a `geolect_translation_method`. A translator that was cut down has only the default
    /// and the gazetteer.
    fn geolect_target_set_method(target: &mut geolect_target, method: u32) -> Checked<()> {
        let methods = [
            (GEOLECT_TRANSLATION_RANKED as u32, TranslationMethod::Ranked),
            (GEOLECT_TRANSLATION_PAPER as u32, TranslationMethod::Paper(PaperOptions::default())),
            (GEOLECT_TRANSLATION_SOUND as u32, TranslationMethod::Sound),
            (GEOLECT_TRANSLATION_GAZETTEER as u32, TranslationMethod::Gazetteer),
        ];
        target.change(|target| {
            Ok(target.with_method(member(methods, method, "geolect_translation_method")?)?)
        })
    }

    /// Chooses the paper's method with only some of its parts.
    ///
    /// - `score` is a `geolect_paper_score`.
    /// - `pruning` drops a tag that is found at both places of a distant pair of the map's names.
    /// - `hierarchy` translates regions first, and bars their translations from the places below.
    /// - Two names are distant if none of their photos come within `tolerance_km`. It is usually 2.
    fn geolect_target_set_paper_method(
        target: &mut geolect_target,
        score: u32,
        pruning: bool,
        hierarchy: bool,
        tolerance_km: f64,
    ) -> Checked<()> {
        let scores = [
            (GEOLECT_PAPER_FREQUENCY as u32, PaperScore::Frequency),
            (GEOLECT_PAPER_SCARCITY as u32, PaperScore::Scarcity),
            (GEOLECT_PAPER_FREQUENCY_THEN_SCARCITY as u32, PaperScore::FrequencyThenScarcity),
        ];
        target.change(|target| {
            let score = member(scores, score, "geolect_paper_score")?;
            let options = PaperOptions { score, pruning, hierarchy, tolerance_km };
            Ok(target.with_method(TranslationMethod::Paper(options))?)
        })
    }

    /// Answers only from these `count` sources, each a `geolect_source`. By default a target uses all,
    /// or if its translator was cut down, the gazetteer and the photos.
    unsafe fn geolect_target_set_sources(
        target: &mut geolect_target,
        sources: [u32; count],
    ) -> Checked<()> {
        let members: [_; Source::ALL.len()] = std::array::from_fn(|at| {
            (geolect_source::from(Source::ALL[at]) as u32, Source::ALL[at])
        });
        target.change(|target| {
            let sources =
                each(sources, "sources", |&source| member(members, source, "geolect_source"))?;
            Ok(target.with_sources(&sources)?)
        })
    }

    /// Says which language the names are in, where their script and position do not tell: "yue" for
    /// Han characters to be read in Cantonese, say.
    fn geolect_target_set_names_language(
        target: &mut geolect_target,
        language: geolect_text<'_>,
    ) -> Checked<()> {
        target.change(|target| Ok(target.with_names_in(language.get("language")?.parse()?)))
    }

    /// Adds known translations, which win over every other source. Other names are composed in their
    /// style. Each call copies the entries of earlier calls, so pass many at once.
    unsafe fn geolect_target_add_gazetteer(
        target: &mut geolect_target,
        entries: [geolect_gazetteer_entry<'_>; count],
    ) -> Checked<()> {
        target.change(|target| {
            Ok(target.with_gazetteer(each(entries, "entries", geolect_gazetteer_entry::get)?))
        })
    }

    /// Frees a target.
    fn geolect_target_free(target: Box<geolect_target>);
);
