//! A translator, and its file.

use std::{fmt, path::Path, sync::Arc};

use serde::Serialize;

use super::{
    input::PlaceName,
    lookup::NameLookup,
    mine::Miner,
    store::{Shard, Store, StoreSummary, VERSION},
    tag_view::TagView,
    target::Target,
};
use crate::{Error, FormatError, Language, ModelKind, Result, format::ModelFile};

/// Translates place names by the tags that photographers give them in several languages.
///
/// It is immutable, and clones share its bytes. It holds counts for each tag, pair of tags and
/// rounded position, and no photo or owner.
///
/// ```
/// use geolect::{PhotoSet, TagTranslator};
///
/// let mut photos = PhotoSet::new();
/// photos.push(["熊本城", "Kumamoto Castle", "spring"], None, Some("author 1"))?;
/// photos.push(["travel", "熊本城", "kumamotocastle"], None, Some("author 2"))?;
/// let translator = TagTranslator::miner().mine_set(photos)?;
///
/// let english = translator.target("en".parse()?, &[])?;
/// assert_eq!(english.translate("熊本城").translation(), Some("Kumamoto Castle"));
/// # Ok::<(), geolect::Error>(())
/// ```
#[derive(Clone)]
pub struct TagTranslator {
    store: Arc<Store>,
    info: TranslatorInfo,
}

/// What a translator was made from.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct TranslatorInfo {
    /// The photos mined.
    pub photos: u64,
    /// Those of them that had a position.
    pub located_photos: u64,
    /// The people who took them.
    pub owners: u64,
    /// The tags and gazetteer names that it knows. Spellings of one name count once.
    pub tags: u64,
    /// The pairs of tags that share a photo, or once cut down, the mined translations kept.
    pub pairs: u64,
    /// The regions in its hierarchy.
    pub regions: u64,
    /// The entries in its gazetteer.
    pub gazetteer_entries: u64,
    /// The only language that it answers in, if it was made by [`Target::cut_down`].
    pub language: Option<Language>,
    /// The size of its file.
    pub bytes: u64,
}

impl TagTranslator {
    /// The default settings for mining.
    pub fn miner<'a>() -> Miner<'a> {
        Miner::default()
    }

    /// A translator without photos. It answers from the atlas, from bilingual names, and by
    /// composing, in the style of the pairs that its targets are given.
    ///
    /// ```
    /// let english = geolect::TagTranslator::world().target("en".parse()?, &[])?;
    /// assert_eq!(english.translate("동해고속도로").translation(), Some("Donghae Expressway"));
    /// # Ok::<(), geolect::Error>(())
    /// ```
    pub fn world() -> Self {
        let empty = Shard::default().into_store(StoreSummary::default(), VERSION);
        empty.and_then(Self::new).expect("empty tables are valid")
    }

    /// Reads a file that [`Self::save`] wrote.
    ///
    /// # Errors
    /// If the file cannot be read, is damaged, or is not a translator.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        Self::new(Store::open(ModelFile::load(ModelKind::Translator, path.as_ref())?)?)
    }

    /// Uses a model's bytes in place, from any owner of them: a `Vec`, a mapped file, an app's asset.
    ///
    /// # Errors
    /// If the bytes are damaged, or are not a translator.
    pub fn from_bytes(owner: impl AsRef<[u8]> + Send + Sync + 'static) -> Result<Self> {
        Self::new(Store::open(ModelFile::open(ModelKind::Translator, owner)?)?)
    }

    pub(super) fn new(store: impl Into<Arc<Store>>) -> Result<Self> {
        let store = store.into();
        let summary = &store.summary;
        let language = summary.language.as_deref().map(str::parse).transpose();
        let info = TranslatorInfo {
            photos: summary.photos,
            located_photos: summary.located_photos,
            owners: summary.owners,
            tags: store.tags().len() as u64,
            pairs: summary.pairs,
            regions: summary.regions.len() as u64,
            gazetteer_entries: summary.gazetteer_entries,
            language: language
                .map_err(|_| FormatError::Damaged("its language is no tag".into()))?,
            bytes: store.file.bytes().len() as u64,
        };
        Ok(Self { store, info })
    }

    /// Checks that it can translate anything.
    ///
    /// # Errors
    /// If mining found no pair and had no gazetteer, which most often means misread tags.
    pub fn check_not_empty(&self) -> Result<()> {
        if self.info.pairs > 0 || self.info.gazetteer_entries > 0 {
            return Ok(());
        }
        let reason = "no photo has two tags, so nothing can be translated; \
            if tags are not joined by |, give `tag_separator`";
        Err(Error::TooLittleData(reason.to_owned()))
    }

    /// Writes the model, replacing any file at `path` in one step.
    ///
    /// # Errors
    /// If the file cannot be written.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        self.store.file.save(path.as_ref())
    }

    /// The bytes that [`Self::save`] writes.
    pub fn as_bytes(&self) -> &[u8] {
        self.store.file.bytes()
    }

    /// What it was made from.
    pub fn info(&self) -> &TranslatorInfo {
        &self.info
    }

    /// Prepares to translate into `language`.
    ///
    /// Of `map_names`, the default method learns from the bilingual ones, and only the paper's
    /// pruning (PN) needs the rest.
    ///
    /// # Errors
    /// If the language's script is unknown, or if the translator was cut down to another.
    pub fn target(&self, language: Language, map_names: &[PlaceName]) -> Result<Target> {
        if let Some(only) = self.info.language.as_ref().filter(|&only| *only != language) {
            let reason = format!("this translator was cut down to {only}, and has no {language}");
            return Err(Error::invalid("language", reason));
        }
        Ok(Target(NameLookup::new(TagView::new(self.store.clone(), language)?, map_names)))
    }
}

impl fmt::Debug for TagTranslator {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_tuple("TagTranslator").field(&self.info).finish()
    }
}
