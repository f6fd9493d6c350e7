//! What a target works out for its first query, and keeps.

use super::{
    Candidate, Target, TranslationMethod,
    atlas::MapAgreement,
    bilingual::Forms,
    composed::{Composer, Example},
    paper::Paper,
    photos::{Ranker, Weights, rank_by_sound, ready_to_print},
    sighting::Sighting,
    store::{Settled, Square, Tag},
};
use crate::LatLon;

/// What the known pairs teach.
pub(super) struct Learnt {
    pub composer: Composer,
    pub agreement: MapAgreement,
}

/// The method that ranks the photos' tags.
pub(super) enum Prepared {
    Ranked(Box<Ranker>),
    Paper(Box<Paper>),
    Sound,
    Gazetteer,
}

impl Target {
    /// The first query that needs it gathers every pair that is known.
    pub(super) fn learnt(&self) -> &Learnt {
        self.learnt.get_or_init(|| {
            let (scope, tags) = (&*self.scope, self.scope.tags());
            let given = self.known.entries.iter().map(|entry| (&*entry.name, Settled::from(entry)));
            let has_entries = scope.translator.info().gazetteer_entries > 0;
            let stored = tags.all().take_while(|_| has_entries).flat_map(|tag| {
                tags.record(&tag).settled().map(move |entry| (scope.any_spelling(&tag), entry))
            });
            let usable =
                |entry: &Settled<'_>| entry.mined.is_none() && entry.suits(&scope.language);
            let examples =
                given.chain(stored).filter(|pair| usable(&pair.1)).map(|(name, entry)| Example {
                    name: Forms::of(name, scope.writing).local().to_owned(),
                    translation: entry.text.to_owned(),
                    location: entry.cell.map(Square::centre),
                });
            let examples: Vec<_> = examples.chain(self.halves.iter().cloned()).collect();
            let agreement = MapAgreement::measure(&examples, scope);
            let composer =
                Composer::new(scope.language.clone(), scope.writing, self.from.clone(), examples);
            Learnt { composer, agreement }
        })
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
        let near = if self.method == TranslationMethod::Ranked {
            Sighting::roughly_near
        } else {
            Sighting::near
        };
        let sighting = near(scope.tags(), tag, location, scope.is_region(&tag));
        let prepared = self.prepared();
        let ranked = match prepared {
            Prepared::Ranked(ranker) => ranker.rank(scope, name, &sighting),
            Prepared::Paper(paper) => paper.rank(scope, &sighting, limit),
            Prepared::Sound => rank_by_sound(scope, &sighting),
            Prepared::Gazetteer => Vec::new(),
        };
        let candidate = |found| {
            let mut candidate = scope.candidate(&sighting, found);
            if self.method == TranslationMethod::Ranked {
                let (own, name) = (scope.profile(&found.tag), scope.profile(&tag));
                candidate.text = ready_to_print(&candidate.text, own, name, scope.language.code());
            }
            candidate
        };
        ranked.iter().take(limit).map(candidate).collect()
    }

    /// Whether the photos show that `name` is itself a translation into the target language.
    pub(super) fn is_translation(&self, name: &str) -> bool {
        self.find(name).is_some_and(|tag| {
            matches!(self.prepared(), Prepared::Ranked(ranker) if ranker.needs_no_translation(&self.scope, name, &tag))
        })
    }

    fn prepared(&self) -> &Prepared {
        let scope = &*self.scope;
        self.prepared.get_or_init(|| match self.method {
            TranslationMethod::Ranked => {
                Prepared::Ranked(Box::new(Ranker::new(scope, Weights::fitted())))
            }
            TranslationMethod::Paper(options) => {
                Prepared::Paper(Box::new(Paper::new(scope, options, &self.map_names)))
            }
            TranslationMethod::Sound => Prepared::Sound,
            TranslationMethod::Gazetteer => Prepared::Gazetteer,
        })
    }
}
