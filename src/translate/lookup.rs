//! Asks each source about a name.

use super::{
    AnswerStatus, Candidate, Source, Target, TranslationMethod,
    atlas::{Query, StatedName},
    bilingual::{self, Forms},
    finding::{DECISIVE, Finding, weigh_against},
    gazetteer,
    source::Sources,
    store::{Settled, Square, Tag},
};
use crate::{
    LatLon,
    names::{Key, lookup_forms},
    sort::SortCompact,
};

/// The photos' candidates that another source's may be found among.
const COMPARED: usize = 16;
/// So many of a tag's cells are enough to tell which place it is used at.
const PHOTOGRAPHED: usize = 32;
/// A composed spelling with less is not worth a reviewer's glance, unless it is the only one.
const MIN_COMPOSED: f64 = 0.02;

impl Target {
    /// The first `limit` candidates or more.
    pub(super) fn look_up(
        &self,
        name: &str,
        location: Option<LatLon>,
        sources: Sources,
        limit: usize,
    ) -> Finding {
        let location = location.filter(|position| !position.is_null_island());
        if self.method != TranslationMethod::Ranked {
            return self.look_up_forms(&mut lookup_forms(name), location, sources, limit).0;
        }
        let forms = Forms::of(name, self.scope.writing);
        let (mut finding, form) =
            self.look_up_forms(&mut forms.all(), location, sources, limit.max(COMPARED));
        if forms.may_be_route() && form != forms.whole && self.are_two_places(&forms) {
            finding = Finding::default();
        }
        if let Some(half) =
            sources.has(Source::Name).then(|| bilingual::candidate(&forms, &self.scope)).flatten()
        {
            let settled = finding
                .candidates
                .iter()
                .take_while(|found| found.source == Source::Gazetteer)
                .count();
            let later = finding.candidates.split_off(settled);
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
        let (mut finding, tags) = (Finding::default(), self.scope.tags());
        for form in forms {
            let tag = tags.named(form);
            let stored = tag.into_iter().flat_map(|tag| tags.record(&tag).settled());
            let entries = self.known.of(form).map(Settled::from).chain(stored);
            let mut entries = entries.filter(|entry| sources.has(entry.source())).peekable();
            finding.is_known |= tag.is_some() || entries.peek().is_some();
            finding.add(gazetteer::candidates(entries, self.language(), location), 1.0);
            let ranked = tag.filter(|_| sources.has(Source::Photos));
            let ranked =
                ranked.map_or(Vec::new(), |tag| self.rank_photos(form, tag, location, limit));
            let uses_atlas = sources.has(Source::Atlas) && self.method == TranslationMethod::Ranked;
            let stated = uses_atlas.then(|| self.ask_atlas(form, location, tag)).flatten();
            let typed = ranked.first().filter(|best| best.score >= Self::DEFAULT_MIN_CONFIDENCE);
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
        tag: Option<Tag>,
    ) -> Option<StatedName> {
        let cells = tag.map(|tag| self.scope.tags().record(&tag).footprint.sample(PHOTOGRAPHED));
        let photographed: Vec<LatLon> = cells.into_iter().flatten().map(Square::centre).collect();
        let query = Query { name, location, photographed: &photographed, from: self.from.as_ref() };
        query.answer(self.language())
    }

    /// Whether two of the listed names have different translations.
    fn are_two_places(&self, forms: &Forms<'_>) -> bool {
        let identity = |part: &&str| {
            let answer = self
                .look_up(part, None, self.listing_sources(), 1)
                .into_answer(self.min_confidence);
            Key::of(if answer.status == AnswerStatus::SameName {
                part
            } else {
                answer.translation()?
            })
        };
        let mut identities = forms.listed.iter().filter_map(identity);
        identities.next().is_some_and(|first| identities.any(|other| other != first))
    }

    fn listing_sources(&self) -> Sources {
        Sources::of(&[Source::Gazetteer, Source::Atlas, Source::Photos])
    }

    fn add_composed(&self, name: &str, location: Option<LatLon>, finding: &mut Finding) {
        // Where it was photographed tells a name's language as well as where it was asked about.
        let centre = || Some(self.scope.tags().named(name)?.centre?.centre());
        let composer = &self.learnt().composer;
        let composed = composer.compose(name, location.or_else(centre));
        let spellings = composed
            .into_iter()
            .enumerate()
            .filter(|(at, found)| *at == 0 || found.1 >= MIN_COMPOSED);
        let candidates = spellings
            .map(|(_, (text, confidence))| Candidate::new(Source::Composed, text, confidence));
        let candidates: Vec<Candidate> = candidates.collect();
        if let Some(best) = candidates.first() {
            // Without known pairs, a spelling by rule says nothing against a stated name.
            let is_open = |earlier: &&mut Candidate| {
                earlier.source != Source::Atlas || composer.knows_style()
            };
            finding
                .candidates
                .iter_mut()
                .filter(is_open)
                .for_each(|earlier| weigh_against(earlier, best));
        }
        finding.add(candidates, 1.0 - finding.confidence());
    }
}
