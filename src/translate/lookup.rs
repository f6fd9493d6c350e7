//! Asks each source about a name.

use std::sync::{Arc, OnceLock};

use super::{
    answer::{Answer, AnswerStatus, Candidate, DEFAULT_MIN_CONFIDENCE, Source, Sources},
    atlas::{AtlasQuery, MapAgreement, StatedName},
    bilingual::NameForms,
    composed::{Composer, KnownPair},
    finding::{DECISIVE, Finding, RUNNERS_UP, weigh_against},
    gazetteer::{self, KnownNames},
    input::{PlaceName, TranslationMethod},
    paper::Paper,
    photos::{Ranker, RankerWeights, rank_by_sound},
    spelling::{TagProfile, ready_to_print},
    store::{PhotoTag, Square, StoredName},
    tag_view::{LocalTag, TagView},
};
use crate::{
    Language, LatLon,
    names::{Key, Script, Writing},
    sort::SortCompact,
};

/// The photos' candidates that another source's may be found among.
const COMPARED: usize = 16;
/// So many of a tag's cells are enough to tell which place it is used at.
const PHOTOGRAPHED: usize = 32;
/// A composed spelling with less is not worth a reviewer's glance, unless it is the only one.
const MIN_COMPOSED: f64 = 0.02;

/// A name is in the target language if its words give that this probability. The second, lower limit
/// is for English, whose dictionary must agree too.
const PLAINLY_IN_LANGUAGE: f32 = 0.85;
const IN_LANGUAGE: f32 = 0.4;
/// Without spaces, one English word may be there by chance: "tower" in "treptowerpark".
const MOSTLY_ENGLISH: f32 = 0.5;

pub(super) const NAMES_PER_JOB: usize = 64;

/// What a `Target` holds: its settings, and the models that it builds on first use.
#[derive(Clone)]
pub(super) struct NameLookup {
    pub view: Arc<TagView>,
    pub map_names: Arc<[PhotoTag]>,
    /// The pairs in the map's bilingual names.
    pub halves: Arc<[KnownPair]>,
    pub known: Arc<KnownNames>,
    pub method: TranslationMethod,
    pub min_confidence: f64,
    pub sources: Sources,
    pub from: Option<Language>,
    pub learnt: Arc<OnceLock<MapModels>>,
    pub ranker: Arc<OnceLock<Ranker>>,
    pub paper: Arc<OnceLock<Paper>>,
}

/// What the known pairs teach.
pub(super) struct MapModels {
    pub composer: Composer,
    pub agreement: MapAgreement,
}

impl NameLookup {
    pub fn new(view: TagView, map_names: &[PlaceName]) -> Self {
        // What was shipped is what was reviewed, so a cut-down translator adds nothing unasked.
        let is_cut_down = view.store.summary.language.is_some();
        let sources = if is_cut_down { &[Source::Gazetteer, Source::Photos] } else { Source::ALL };
        let halves = map_names.iter().filter_map(|place| {
            let (name, translation) = NameForms::of(&place.name, view.writing).sure_halves()?;
            Some(KnownPair { name, translation, location: place.location })
        });
        let lookup = Self {
            halves: halves.collect(),
            view: Arc::new(view),
            sources: Sources::of(sources),
            from: None,
            learnt: Arc::default(),
            map_names: Arc::default(),
            known: Arc::default(),
            method: TranslationMethod::default(),
            min_confidence: DEFAULT_MIN_CONFIDENCE,
            ranker: Arc::default(),
            paper: Arc::default(),
        };
        lookup.with_map_names(map_names.iter())
    }

    pub fn with_method(self, method: TranslationMethod) -> Self {
        Self { method, paper: Arc::default(), ..self }
    }

    /// Adds to the map's names.
    pub fn with_map_names<'a>(self, names: impl Iterator<Item = &'a PlaceName>) -> Self {
        let (tags, writing) = (self.view.tags(), self.view.writing);
        let find =
            |it: &PlaceName| NameForms::of(&it.name, writing).all().find_map(|it| tags.named(it));
        let map_names = self.map_names.iter().copied().chain(names.filter_map(find)).collect();
        Self { map_names, paper: Arc::default(), ..self }
    }

    pub fn is_cut_down(&self) -> bool {
        self.view.store.summary.language.is_some()
    }

    pub fn answer(&self, name: &str, location: Option<LatLon>) -> Answer {
        self.look_up(name, location, self.sources, 1 + RUNNERS_UP).into_answer(self.min_confidence)
    }

    /// Asks each of `sources` about a name, and gives the first `limit` candidates or more.
    pub fn look_up(
        &self,
        name: &str,
        location: Option<LatLon>,
        sources: Sources,
        limit: usize,
    ) -> Finding {
        let location = location.filter(|position| !position.is_null_island());
        let forms = NameForms::of(name, self.view.writing);
        if self.method != TranslationMethod::Ranked {
            return self.look_up_forms(&mut forms.all(), location, sources, limit).0;
        }
        let (mut finding, form) =
            self.look_up_forms(&mut forms.all(), location, sources, limit.max(COMPARED));
        if forms.may_be_route() && form != forms.whole && self.are_two_places(&forms) {
            finding = Finding::default();
        }
        if sources.has(Source::Name)
            && let Some(half) = forms.candidate(self.view.language.code())
        {
            let is_stated = |found: &&Candidate| found.source == Source::Gazetteer;
            let later = finding
                .candidates
                .split_off(finding.candidates.iter().take_while(is_stated).count());
            finding.add([half], 1.0);
            finding.add(later, 1.0);
        }
        let is_settled =
            finding.candidates.first().is_some_and(|first| first.source == Source::Gazetteer);
        let has_half = finding.candidates.iter().any(|found| found.source == Source::Name);
        finding.is_same = !is_settled
            && !has_half
            && forms.halves.is_none()
            && self.is_in_target_language(forms.local(), sources, &finding);
        if finding.is_same {
            finding.candidates.clear();
        } else if sources.has(Source::Composed) && !(is_settled && finding.confidence() >= DECISIVE)
        {
            self.add_composed(forms.local(), location, &mut finding);
        }

        let rank = |found: &Candidate| {
            let precedence = Source::ALL.iter().position(|&source| source == found.source);
            let is_decisive = found.source == Source::Gazetteer || found.score >= DECISIVE;
            (!is_decisive, precedence.filter(|_| is_decisive), (1.0 - found.score).to_bits())
        };
        finding.candidates.sort_compact_by_key(rank);
        finding.is_same |= finding.candidates.first().is_some_and(|best| {
            let is_sure = best.source != Source::Gazetteer && best.score >= self.min_confidence;
            is_sure && best.text.to_lowercase() == forms.whole.to_lowercase()
        });
        finding
    }

    /// What the sources that list names have for the first form that has a candidate, and that form.
    fn look_up_forms<'a>(
        &self,
        forms: &mut dyn Iterator<Item = &'a str>,
        location: Option<LatLon>,
        sources: Sources,
        limit: usize,
    ) -> (Finding, &'a str) {
        let (mut finding, tags) = (Finding::default(), self.view.tags());
        for form in forms {
            let tag = tags.named(form);
            let stored = tag.into_iter().flat_map(|tag| tags.record(&tag).translations());
            let entries = self.known.of(form).map(StoredName::from).chain(stored);
            let mut entries = entries.filter(|entry| sources.has(entry.source())).peekable();
            finding.is_known |= tag.is_some() || entries.peek().is_some();
            finding.add(gazetteer::candidates(entries, &self.view.language, location), 1.0);
            let ranked = tag.filter(|_| sources.has(Source::Photos));
            let ranked =
                ranked.map_or(Vec::new(), |tag| self.rank_photos(form, tag, location, limit));
            let uses_atlas = sources.has(Source::Atlas) && self.method == TranslationMethod::Ranked;
            let stated = uses_atlas.then(|| self.ask_atlas(form, location, tag)).flatten();
            let typed = ranked.first().filter(|best| best.score >= DEFAULT_MIN_CONFIDENCE);
            let stated = stated
                .filter(|stated| typed.is_none_or(|typed| !stated.yields_to(&typed.text)))
                .map(|stated| stated.candidate(self.learnt().agreement));
            let room = 1.0 - stated.as_ref().map_or(0.0, |stated| stated.score);
            finding.add(stated, 1.0);
            finding.add(ranked, room);
            if !finding.candidates.is_empty() {
                return (finding, form);
            }
        }
        (finding, "")
    }

    fn ask_atlas(
        &self,
        name: &str,
        location: Option<LatLon>,
        tag: Option<PhotoTag>,
    ) -> Option<StatedName> {
        let cells = tag.map(|tag| self.view.tags().record(&tag).footprint.sample(PHOTOGRAPHED));
        let photographed: Vec<LatLon> = cells.into_iter().flatten().map(Square::centre).collect();
        let query =
            AtlasQuery { name, location, photographed: &photographed, from: self.from.as_ref() };
        query.answer(&self.view.language)
    }

    /// Whether two of the listed names have different translations.
    fn are_two_places(&self, forms: &NameForms<'_>) -> bool {
        let sources = Sources::of(&[Source::Gazetteer, Source::Atlas, Source::Photos]);
        let identity = |&part: &&str| {
            let answer = self.look_up(part, None, sources, 1).into_answer(self.min_confidence);
            Key::of(
                answer
                    .translation()
                    .or((answer.status == AnswerStatus::SameName).then_some(part))?,
            )
        };
        let mut identities = forms.listed.iter().filter_map(identity);
        identities.next().is_some_and(|first| identities.any(|other| other != first))
    }

    fn add_composed(&self, name: &str, location: Option<LatLon>, finding: &mut Finding) {
        // Where it was photographed tells a name's language as well as where it was asked about.
        let centre = || Some(self.view.tags().named(name)?.centre?.centre());
        let composer = &self.learnt().composer;
        let mut spellings = composer.compose(name, location.or_else(centre));
        spellings.truncate(spellings.partition_point(|it| it.1 >= MIN_COMPOSED).max(1));
        let candidates: Vec<_> =
            spellings.into_iter().map(|it| Candidate::new(Source::Composed, it.0, it.1)).collect();
        if let Some(best) = candidates.first() {
            // Without known pairs, a spelling by rule says nothing against a stated name.
            let is_open = |earlier: &&mut Candidate| {
                earlier.source != Source::Atlas || composer.knows_style()
            };
            let open = finding.candidates.iter_mut().filter(is_open);
            open.for_each(|earlier| weigh_against(earlier, best));
        }
        finding.add(candidates, 1.0 - finding.confidence());
    }

    /// Whether a name needs no translating, unless the atlas knows better.
    fn is_in_target_language(&self, name: &str, sources: Sources, finding: &Finding) -> bool {
        let (writing, code) = (self.view.writing, self.view.language.code());
        let is_overruled = |found: &Candidate| {
            found.source == Source::Atlas
                && found.score >= DECISIVE
                && letters(&found.text) != letters(name)
        };
        if !writing.can_write(name) || finding.candidates.iter().any(is_overruled) {
            return false;
        }
        if let Some(from) = &self.from {
            let is_foreign =
                |own: Writing| writing.script() == Script::LATIN && own.script() != Script::LATIN;
            // On a map in another script, a name in Latin letters is a brand's, the same everywhere.
            if from.code() == code || from.writing().is_ok_and(is_foreign) {
                return true;
            }
            if from.writing().is_ok_and(|own| own.script() == writing.script())
                && !writing.script().is_shared()
            {
                return false;
            }
        }
        if writing.is_own(name) {
            return true;
        }
        let form = TagProfile::new(name, code).form;
        let is_by_words = match code {
            "en" if form.has_foreign_word || form.has_foreign_letter => false,
            "en" => {
                form.seems_native
                    && (form.fluency >= MOSTLY_ENGLISH || name.contains(' '))
                    && (form.in_language >= IN_LANGUAGE
                        || (form.is_common_word && !form.has_language))
            }
            _ => form.has_language && form.in_language >= PLAINLY_IN_LANGUAGE,
        };
        // The photos may show that the name is itself a translation.
        let is_translation = |tag| self.ranker().needs_no_translation(&self.view, name, &tag);
        is_by_words
            || (sources.has(Source::Photos)
                && self.view.tags().named(name).is_some_and(is_translation))
    }

    /// The first query that needs it gathers every pair that is known.
    fn learnt(&self) -> &MapModels {
        self.learnt.get_or_init(|| {
            let (view, tags) = (&*self.view, self.view.tags());
            let given = self.known.entries.iter().map(|it| (&*it.name, StoredName::from(it)));
            let has_entries = view.store.summary.gazetteer_entries > 0;
            let stored = tags.all().take_while(|_| has_entries).flat_map(|tag| {
                tags.record(&tag).translations().map(move |entry| (view.any_spelling(&tag), entry))
            });
            let usable =
                |entry: &StoredName<'_>| entry.mined.is_none() && entry.suits(&view.language);
            let examples =
                given.chain(stored).filter(|pair| usable(&pair.1)).map(|(name, entry)| KnownPair {
                    name: NameForms::of(name, view.writing).local().to_owned(),
                    translation: entry.text.to_owned(),
                    location: entry.cell.map(Square::centre),
                });
            let examples: Vec<_> = examples.chain(self.halves.iter().cloned()).collect();
            let agreement = MapAgreement::measure(&examples, &view.language);
            let composer = Composer::new(view.language.clone(), self.from.clone(), examples);
            MapModels { composer, agreement }
        })
    }

    /// The first `limit` candidates that the photos give for `name`, whose tag is `tag`.
    fn rank_photos(
        &self,
        name: &str,
        tag: PhotoTag,
        location: Option<LatLon>,
        limit: usize,
    ) -> Vec<Candidate> {
        let view = &*self.view;
        let local = match self.method {
            TranslationMethod::Ranked => LocalTag::roughly_near(view, tag, location),
            _ => LocalTag::near(view, tag, location),
        };
        let ranked = match self.method {
            TranslationMethod::Ranked => self.ranker().rank(view, name, &local),
            TranslationMethod::Paper(options) => {
                let paper = self.paper.get_or_init(|| Paper::new(view, options, &self.map_names));
                paper.rank(view, &local, limit)
            }
            TranslationMethod::Sound => rank_by_sound(view, &local),
            TranslationMethod::Gazetteer => Vec::new(),
        };
        let candidate = |found| {
            let mut candidate = view.candidate(&local, found);
            if self.method == TranslationMethod::Ranked {
                let (own, name) = (view.profile(&found.tag), view.profile(&tag));
                candidate.text = ready_to_print(&candidate.text, own, name, view.language.code());
            }
            candidate
        };
        ranked.iter().take(limit).map(candidate).collect()
    }

    fn ranker(&self) -> &Ranker {
        self.ranker.get_or_init(|| Ranker::new(&self.view, RankerWeights::fitted()))
    }
}

/// A name without its capitals, spaces and punctuation, which a tag may have lost.
fn letters(name: &str) -> String {
    name.to_lowercase().replace(|letter: char| !letter.is_alphanumeric(), "")
}
