//! Asks each source about a name.

use std::sync::{Arc, OnceLock};

use super::{
    answer::{Answer, AnswerStatus, Candidate, DEFAULT_MIN_CONFIDENCE, Source, Sources},
    atlas::{AtlasQuery, MapAgreement, StatedName},
    bilingual::{NameForms, halves},
    composed::{Composer, KnownPair, SourceLanguage},
    feature::{Feature, KindClass},
    finding::{DECISIVE, Finding, RUNNERS_UP, weigh_against},
    gazetteer::{self, KnownNames},
    input::{GazetteerEntry, PlaceName, TranslationMethod},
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
/// A name with more entries in the translator's file is looked up in an index of them.
const CROWDED: usize = 256;
/// A composed spelling with less is not worth a reviewer's glance, unless it is the only one.
const MIN_COMPOSED: f64 = 0.02;

/// A name is in the target language if its words give that this probability. The second, lower limit
/// is for English, whose dictionary must agree too.
const PLAINLY_IN_LANGUAGE: f32 = 0.85;
const IN_LANGUAGE: f32 = 0.4;
/// Without spaces, one English word may be there by chance: "tower" in "treptowerpark".
const MOSTLY_ENGLISH: f32 = 0.5;

/// A map gives its names in two languages as a rule if this share of them, and this many, have two scripts.
const BILINGUAL_SHARE: f64 = 0.5;
const MIN_BILINGUAL: usize = 10;

pub(super) const NAMES_PER_JOB: usize = 64;

/// What a `Target` holds: its settings, and the models that it builds on first use.
#[derive(Clone)]
pub(super) struct NameLookup {
    pub view: Arc<TagView>,
    pub map_names: Arc<[PhotoTag]>,
    /// Those of the map's features whose names have two scripts, and whether that is the map's habit.
    pub in_two_scripts: Arc<[Feature]>,
    pub is_bilingual: bool,
    /// The gazetteer that the target was given, and the translations that the map has.
    pub known: Arc<KnownNames>,
    pub on_map: Arc<KnownNames>,
    /// The gazetteer in the translator's file, once a name has too many entries there to read them all.
    pub stored: Arc<OnceLock<KnownNames>>,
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
        let lookup = Self {
            in_two_scripts: Arc::default(),
            is_bilingual: false,
            on_map: Arc::default(),
            stored: Arc::default(),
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
        let features: Vec<Feature> = map_names.iter().cloned().map(Feature::from).collect();
        lookup.with_map(&features, &|_| true)
    }

    pub fn with_method(self, method: TranslationMethod) -> Self {
        Self { method, paper: Arc::default(), ..self }
    }

    /// Adds to the map's names, and learns the translations of the features that `are_shown`.
    pub fn with_map(mut self, features: &[Feature], are_shown: &dyn Fn(&Feature) -> bool) -> Self {
        let view = self.view.clone();
        let mixed = features.iter().filter(|it| halves(&it.name, view.writing).is_some());
        self.in_two_scripts = self.in_two_scripts.iter().chain(mixed).cloned().collect();
        let count = self.in_two_scripts.len();
        self.is_bilingual |=
            count >= MIN_BILINGUAL && count as f64 >= BILINGUAL_SHARE * features.len() as f64;
        let find = |it: &Feature| {
            self.forms(&it.name, it.location).all().find_map(|it| view.tags().named(it))
        };
        let tagged = features.iter().take_while(|_| view.tags().len() > 0).filter_map(find);
        self.map_names = self.map_names.iter().copied().chain(tagged).collect();

        let mut on_map = Arc::unwrap_or_clone(std::mem::take(&mut self.on_map));
        on_map.extend(&mut features.iter().filter(|it| are_shown(it)).filter_map(|feature| {
            let translation =
                feature.given_name(&view.language).filter(|it| view.writing.can_write(it))?;
            let forms = self.forms(self.name_of(feature), feature.location);
            let pair = KnownPair::new(forms.local(), translation, feature.location);
            Some(KnownPair { kind: feature.kind, ..pair })
        }));
        on_map.measure();
        Self { on_map: Arc::new(on_map), paper: Arc::default(), learnt: Arc::default(), ..self }
    }

    pub fn with_gazetteer(mut self, entries: &mut dyn Iterator<Item = GazetteerEntry>) -> Self {
        let mut known = Arc::unwrap_or_clone(std::mem::take(&mut self.known));
        let serving = entries.filter(|entry| StoredName::from(entry).suits(&self.view.language));
        known.extend(&mut serving.map(|it| {
            let name = self.forms(&it.name, it.location).halves.map(|halves| halves.local);
            KnownPair::new(name.as_ref().unwrap_or(&it.name), &it.translation, it.location)
        }));
        Self { known: Arc::new(known), learnt: Arc::default(), ..self }
    }

    pub fn name_of<'a>(&self, feature: &'a Feature) -> &'a str {
        feature.local_name(self.from.as_ref(), &self.view.language)
    }

    /// Hong Kong and Macau sign their streets in two languages, and their maps do the same.
    fn forms<'a>(&self, name: &'a str, location: Option<LatLon>) -> NameForms<'a> {
        NameForms::of(name, self.view.writing, &|| {
            let stated =
                self.from.as_ref().and_then(|it| SourceLanguage::of_language(it, Script::HAN));
            let language = || stated.or_else(|| SourceLanguage::at(location?, name, Script::HAN));
            self.is_bilingual || language().is_some_and(|it| it.code == "yue")
        })
    }

    pub fn is_cut_down(&self) -> bool {
        self.view.store.summary.language.is_some()
    }

    pub fn answer(&self, feature: &Feature) -> Answer {
        self.look_up(feature, self.sources, 1 + RUNNERS_UP).into_answer(self.min_confidence)
    }

    /// Asks each of `sources` about a name, and gives the first `limit` candidates or more.
    pub fn look_up(&self, feature: &Feature, sources: Sources, limit: usize) -> Finding {
        let location = feature.location.filter(|position| !position.is_null_island());
        let forms = self.forms(self.name_of(feature), location);
        let look_up =
            |limit| self.look_up_forms(&mut forms.all(), location, feature, sources, limit);
        if self.method != TranslationMethod::Ranked {
            return look_up(limit).0;
        }
        let (mut finding, form) = look_up(limit.max(COMPARED));
        // An answer for one side of a dash is dropped if the sides are two places, or make up one name,
        // as they do for a venue or a stop, and outside Latin letters.
        let is_venue_or_stop = feature.kind.is_venue() || feature.kind.class == KindClass::Stop;
        let is_one_name = || is_venue_or_stop || Script::of(forms.whole) != Script::LATIN;
        let is_by_part = forms.may_be_route() && form != forms.whole;
        if is_by_part && (is_one_name() || self.are_two_places(&forms)) {
            finding = Finding::default();
        }
        if sources.has(Source::Name)
            && let Some(half) = forms.candidate(self.view.language.code())
        {
            let is_stated =
                |found: &&Candidate| found.source == Source::Gazetteer && found.score == 1.0;
            let stated = finding.candidates.iter().take_while(is_stated).count();
            let later = finding.candidates.split_off(stated);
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
            self.add_composed(forms.local(), location, feature, &mut finding);
        }

        let rank = |found: &Candidate| {
            let precedence = Source::ALL.iter().position(|&source| source == found.source);
            let is_decisive = found.score >= DECISIVE
                || (found.source == Source::Gazetteer && found.score >= self.min_confidence);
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
        feature: &Feature,
        sources: Sources,
        limit: usize,
    ) -> (Finding, &'a str) {
        let (mut finding, tags) = (Finding::default(), self.view.tags());
        for form in forms {
            let tag = tags.named(form);
            let language = &self.view.language;
            let stored = || tag.into_iter().flat_map(|tag| tags.record(&tag).translations());
            let is_crowded = stored().filter(|it| it.mined.is_none()).nth(CROWDED).is_some();
            let indexed = is_crowded.then(|| self.stored().entries(form, location, language));
            let stored = stored().take_while(|_| !is_crowded).chain(indexed.into_iter().flatten());
            let entries = self.known.entries(form, location, language).chain(stored);
            let mut entries = entries.filter(|entry| sources.has(entry.source())).peekable();
            finding.is_known |= tag.is_some() || entries.peek().is_some();
            finding.add(gazetteer::candidates(entries, language, location), 1.0);
            if sources.has(Source::Gazetteer) && finding.candidates.is_empty() {
                finding.add(self.on_map.lend(form, location, feature.kind), 1.0);
            }
            let ranked = tag.filter(|_| sources.has(Source::Photos));
            let ranked =
                ranked.map_or(Vec::new(), |tag| self.rank_photos(form, tag, location, limit));
            let uses_atlas = sources.has(Source::Atlas) && self.method == TranslationMethod::Ranked;
            let stated = uses_atlas.then(|| self.ask_atlas(form, location, tag)).flatten();
            let typed = ranked.first().filter(|best| best.score >= DEFAULT_MIN_CONFIDENCE);
            finding.is_small_town = stated.as_ref().is_some_and(StatedName::is_small_town);
            let stated = stated
                .filter(|stated| stated.suits(feature.kind.class))
                .filter(|stated| typed.is_none_or(|typed| !stated.yields_to(&typed.text)))
                .map(|stated| stated.candidate(self.learnt().agreement))
                .map(|it| Candidate { text: self.learnt().composer.in_style(it.text), ..it });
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
            let finding = self.look_up(&PlaceName::from(part).into(), sources, 1);
            let answer = finding.into_answer(self.min_confidence);
            let same = (answer.status == AnswerStatus::SameName).then_some(part);
            Key::of(answer.translation().or(same)?)
        };
        let mut identities = forms.listed.iter().filter_map(identity);
        identities.next().is_some_and(|first| identities.any(|other| other != first))
    }

    fn add_composed(
        &self,
        name: &str,
        location: Option<LatLon>,
        feature: &Feature,
        finding: &mut Finding,
    ) {
        // Where it was photographed tells a name's language as well as where it was asked about.
        let centre = || Some(self.view.tags().named(name)?.centre?.centre());
        let composer = &self.learnt().composer;
        let mut spellings = composer.compose(name, location.or_else(centre), feature);
        spellings.truncate(spellings.partition_point(|it| it.1 >= MIN_COMPOSED).max(1));
        let candidates: Vec<_> =
            spellings.into_iter().map(|it| Candidate::new(Source::Composed, it.0, it.1)).collect();
        if let Some(best) = candidates.first() {
            // A composed spelling lowers the atlas's confidence only if the map's style is known, or if it
            // is decisive and the place is a small town.
            let is_firm =
                composer.knows_style() || (finding.is_small_town && best.score >= DECISIVE);
            let open =
                finding.candidates.iter_mut().filter(|it| it.source != Source::Atlas || is_firm);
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
        let tag = || self.view.tags().named(name).filter(|_| sources.has(Source::Photos));
        is_by_words || tag().is_some_and(is_translation)
    }

    fn stored(&self) -> &KnownNames {
        self.stored.get_or_init(|| {
            let mut stored = KnownNames::default();
            stored.extend(&mut self.stored_pairs());
            stored
        })
    }

    /// The gazetteer in the translator's file.
    fn stored_pairs(&self) -> impl Iterator<Item = KnownPair> {
        let (view, tags) = (&*self.view, self.view.tags());
        tags.all().take_while(|_| view.store.summary.gazetteer_entries > 0).flat_map(move |tag| {
            let entries = tags.record(&tag).translations();
            let entries = entries.filter(|it| it.mined.is_none() && it.suits(&view.language));
            entries.map(move |it| {
                KnownPair::new(view.any_spelling(&tag), it.text, it.cell.map(Square::centre))
            })
        })
    }

    /// The first query that needs it gathers every pair that is known.
    fn learnt(&self) -> &MapModels {
        self.learnt.get_or_init(|| {
            let view = &*self.view;
            let halves = self.in_two_scripts.iter().filter_map(|it| {
                let (name, translation) = self.forms(&it.name, it.location).sure_halves()?;
                Some(KnownPair { name, translation, location: it.location, kind: it.kind })
            });
            let given = self.known.pairs.iter().chain(&self.on_map.pairs).cloned();
            let examples: Vec<_> = given.chain(self.stored_pairs()).chain(halves).collect();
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
