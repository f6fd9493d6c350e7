//! A translator as one target language sees it.

use std::{cmp::Ordering, sync::OnceLock};

use hashbrown::HashSet;

use super::{
    Candidate, Language, Source, TagTranslator,
    composed::Tongue,
    sighting::Sighting,
    spelling::Profile,
    store::{Pair, Store, Tag, TagId, Tags},
};
use crate::{
    Result,
    names::{Script, Writing},
};

/// That such a tag is Japanese all the same, as 凱旋門 is.
const HAN_ABROAD: f32 = 0.2;

/// A candidate as a method rates it.
#[derive(Clone, Copy)]
pub(super) struct Scored {
    pub tag: Tag,
    pub pair: Pair,
    pub score: f64,
    pub confidence: Option<f64>,
}

impl Scored {
    /// Ties go to the scarcer tag, and then by key, so that the photos' order does not matter.
    pub fn best_first(a: &Self, b: &Self) -> Ordering {
        let rest = |found: &Self| (found.tag.photos, found.tag.key.0);
        b.score.total_cmp(&a.score).then_with(|| rest(a).cmp(&rest(b)))
    }
}

/// A value for each tag, worked out when it is first needed. Room is taken a page at a time, so a
/// few queries on a large translator cost little.
///
/// A query's tag may have the counts and the centre of one place alone. The value must not rest on
/// those, or later answers would depend on which query came first.
pub(super) struct PerTag<T>(Vec<OnceLock<Box<[OnceLock<T>]>>>);

impl<T> PerTag<T> {
    const PAGE: usize = 256;

    pub fn new(tags: Tags<'_>) -> Self {
        Self((0..tags.len().div_ceil(Self::PAGE)).map(|_| OnceLock::new()).collect())
    }

    pub fn get(&self, tag: &Tag, work_out: impl FnOnce() -> T) -> &T {
        let new_page = || (0..Self::PAGE).map(|_| OnceLock::new()).collect();
        let page = self.0[tag.id as usize / Self::PAGE].get_or_init(new_page);
        page[tag.id as usize % Self::PAGE].get_or_init(work_out)
    }
}

pub(super) struct Scope {
    pub translator: TagTranslator,
    pub language: Language,
    pub writing: Writing,
    regions: HashSet<TagId>,
    /// Namesakes are read differently: in Japan, outside the lands of Han, and anywhere else.
    profiles: PerTag<[OnceLock<Box<Profile>>; 3]>,
}

impl Scope {
    pub fn new(translator: TagTranslator, language: Language) -> Result<Self> {
        let tags = translator.store.tags();
        let regions = translator.store.summary.regions.iter();
        Ok(Self {
            regions: regions.filter_map(|r| Some(tags.named(&r.name)?.id)).collect(),
            profiles: PerTag::new(tags),
            writing: language.writing()?,
            language,
            translator,
        })
    }

    pub fn store(&self) -> &Store {
        &self.translator.store
    }

    pub fn tags(&self) -> Tags<'_> {
        self.store().tags()
    }

    pub fn is_region(&self, tag: &Tag) -> bool {
        self.regions.contains(&tag.id)
    }

    /// The tags in the target's script that share a photo with the name.
    pub fn candidates<'a>(&'a self, name: &'a Sighting) -> impl Iterator<Item = (Tag, Pair)> + 'a {
        self.first_candidates(name, usize::MAX)
    }

    /// The same, without the weakest of a name that has very many.
    pub fn leading_candidates<'a>(
        &'a self,
        name: &'a Sighting,
    ) -> impl Iterator<Item = (Tag, Pair)> + 'a {
        self.first_candidates(name, self.tags().leading())
    }

    /// The tags in any script that share a photo with `tag`, but for the weakest of very many.
    pub fn leading_partners(&self, tag: &Tag) -> impl Iterator<Item = (Tag, Pair)> {
        self.tags().partners(tag).take(self.tags().leading())
    }

    fn first_candidates<'a>(
        &'a self,
        name: &'a Sighting,
        limit: usize,
    ) -> impl Iterator<Item = (Tag, Pair)> + 'a {
        name.partners(self.tags(), limit, |tag| {
            self.writing.uses(tag.script)
                && (!self.writing.picks_forms() || self.spelling(tag).is_some())
        })
    }

    /// The most used spelling that the target writes.
    pub fn spelling(&self, tag: &Tag) -> Option<&str> {
        self.tags().record(tag).spellings().find(|text| self.writing.can_write(text))
    }

    pub fn any_spelling(&self, tag: &Tag) -> &str {
        self.tags().record(tag).spellings().next().unwrap_or_default()
    }

    pub fn profile(&self, tag: &Tag) -> &Profile {
        let tongue = tag.centre.map(|at| Tongue::at(at.centre()));
        let (is_in_japan, is_abroad) =
            (tongue == Some(Some(Tongue::Japanese)), tongue == Some(None));
        let by_land = self.profiles.get(tag, Default::default);
        by_land[if is_in_japan { 0 } else { 1 + usize::from(is_abroad) }].get_or_init(|| {
            let mut profile = Box::new(Profile::new(self.any_spelling(tag), self.language.code()));
            profile.is_from_japan = is_in_japan;
            // Japanese names the rest of the world in kana, so there Han alone is Chinese.
            if self.writing == Writing::Japanese && tag.script == Script::HAN && is_abroad {
                profile.form.in_language = HAN_ABROAD;
            }
            profile
        })
    }

    pub fn candidate(&self, name: &Sighting, found: &Scored) -> Candidate {
        Candidate {
            text: self
                .spelling(&found.tag)
                .unwrap_or_else(|| self.any_spelling(&found.tag))
                .to_owned(),
            confidence: found.confidence,
            score: found.confidence.unwrap_or(found.score),
            source: Source::Photos,
            evidence: name.evidence(&found.tag, found.pair),
        }
    }
}
