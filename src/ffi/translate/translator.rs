use std::ffi::{c_char, c_void};

use crate::{Language, TagTranslator, ffi::*};

/// Translates place names by the tags that photographers give them in several languages. To use it,
/// make a `geolect_target` for a language.
///
/// It is immutable, so threads may share it. Nothing made from it needs it to stay, except the
/// pointers that `_info` and `_bytes` return.
pub struct geolect_tag_translator {
    pub(super) translator: TagTranslator,
    info: geolect_translator_info,
}

/// What a translator was made from. A record that belongs to its translator.
#[repr(C)]
pub struct geolect_translator_info {
    /// Private.
    storage: Box<geolect_storage>,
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
    /// The only language that it answers in if it was cut down, and otherwise empty.
    pub language: geolect_text<'static>,
}

impl From<TagTranslator> for geolect_tag_translator {
    fn from(translator: TagTranslator) -> Self {
        let (info, mut storage) = (translator.info(), Box::<geolect_storage>::default());
        let info = geolect_translator_info {
            photos: info.photos,
            located_photos: info.located_photos,
            owners: info.owners,
            tags: info.tags,
            pairs: info.pairs,
            regions: info.regions,
            gazetteer_entries: info.gazetteer_entries,
            language: storage.text(info.language.as_ref().map_or("", Language::as_str)),
            storage,
        };
        Self { translator, info }
    }
}

exports!(
    /// A translator without photos. It answers from the atlas, from bilingual names, and by composing.
    fn geolect_tag_translator_world() -> Created<geolect_tag_translator> {
        Ok(TagTranslator::world().into())
    }

    /// Reads a translator's file into memory.
    unsafe fn geolect_tag_translator_load(path: *const c_char) -> Created<geolect_tag_translator> {
        // SAFETY: the caller passes a NUL-terminated path.
        Ok(TagTranslator::load(unsafe { path_of(path) }?)?.into())
    }

    /// Loads a translator from a copy of its file's bytes.
    unsafe fn geolect_tag_translator_from_bytes(
        data: *const c_void,
        len: usize,
    ) -> Created<geolect_tag_translator> {
        // SAFETY: the caller passes `len` bytes.
        let bytes = unsafe { array(data.cast::<u8>(), len, "data") }?;
        Ok(TagTranslator::from_bytes(bytes.to_vec())?.into())
    }

    /// Uses a translator's bytes in place, at any alignment. They must not change until
    /// `release(context)` is called. With a NULL `release`, keep them until the translator and all its
    /// targets are freed, and also any translator that is cut down from those.
    unsafe fn geolect_tag_translator_from_borrowed(
        data: *const c_void,
        len: usize,
        release: geolect_release_callback,
        context: *mut c_void,
        out: Option<&mut *mut geolect_tag_translator>,
        error: Option<&mut *mut geolect_error>,
    ) -> geolect_status {
        // SAFETY: the caller keeps `len` bytes until they are released.
        let bytes = unsafe { Borrowed::new(data, len, release, context) };
        create(out, error, || Ok(TagTranslator::from_bytes(bytes?)?.into()))
    }

    /// Writes the translator to `path` in one step: a failure leaves a file that was there as it was.
    unsafe fn geolect_tag_translator_save(
        translator: &geolect_tag_translator,
        path: *const c_char,
    ) -> Checked<()> {
        let translator = &translator.translator;
        // SAFETY: the caller passes a NUL-terminated path.
        Ok(translator.save(unsafe { path_of(path) }?)?)
    }

    /// The bytes of the translator's file, which live as long as `translator`. Unless `len` is NULL, it
    /// gets their number.
    fn geolect_tag_translator_bytes(
        translator: Option<&geolect_tag_translator>,
        len: Option<&mut usize>,
    ) -> *const u8 {
        lend(translator.map(|handle| handle.translator.as_bytes()), len)
    }

    /// What the translator was made from. The record belongs to `translator`.
    fn geolect_tag_translator_info(
        translator: Option<&geolect_tag_translator>,
    ) -> Option<&geolect_translator_info> {
        translator.map(|handle| &handle.info)
    }

    /// Frees a translator. Its targets stay usable.
    fn geolect_tag_translator_free(translator: Box<geolect_tag_translator>);
);
