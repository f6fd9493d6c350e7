//! Gathering photos, and mining a translator from them.

use std::ffi::c_void;

use crate::{
    GazetteerEntry, Hierarchy, Miner, PhotoSet, TagTranslator,
    ffi::{boundary::*, callback::Listener, memory::*, *},
};

/// The options for mining a `geolect_tag_translator`. Mining leaves them as they are. While one
/// thread sets one, no other may use the miner.
#[derive(Default)]
pub struct geolect_miner {
    hierarchy: Hierarchy,
    gazetteer: Vec<GazetteerEntry>,
    threads: usize,
    listener: Listener,
}

impl geolect_miner {
    fn get(&self) -> Miner<'static> {
        TagTranslator::miner()
            .hierarchy(self.hierarchy.clone())
            .gazetteer(self.gazetteer.iter().cloned())
            .threads(self.threads)
            .on_progress(self.listener.into_callback())
    }
}

/// Mines a translator. `miner` may be NULL, for the defaults. `photos` stays as it is. It fails if
/// the regions form a cycle, or if there is neither a photo nor a gazetteer entry.
#[unsafe(no_mangle)]
pub extern "C" fn geolect_tag_translator_mine(
    photos: Option<&geolect_photo_set>,
    miner: Option<&geolect_miner>,
    out: Option<&mut *mut geolect_tag_translator>,
    error: Option<&mut *mut geolect_error>,
) -> geolect_status {
    create(out, error, || {
        let miner = miner.map_or_else(TagTranslator::miner, geolect_miner::get);
        Ok(miner.mine_set(required(photos, "photos")?.0.clone())?.into())
    })
}

/// Makes a miner with the default options.
#[unsafe(no_mangle)]
pub extern "C" fn geolect_miner_new() -> Box<geolect_miner> {
    Box::default()
}

/// Adds a region that the photographed places lie in. `parent` is empty for a region at the top. Add
/// a name again to give it another parent.
#[unsafe(no_mangle)]
pub extern "C" fn geolect_miner_add_region(
    miner: Option<&mut geolect_miner>,
    name: geolect_text<'_>,
    parent: geolect_text<'_>,
    error: Option<&mut *mut geolect_error>,
) -> geolect_status {
    run(error, || {
        required(miner, "miner")?.hierarchy.add(name.get("name")?, parent.optional("parent")?);
        Ok(())
    })
}

/// Adds known translations, which the translator keeps and prefers to mined ones. After a failure
/// none is added.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn geolect_miner_add_gazetteer(
    miner: Option<&mut geolect_miner>,
    entries: *const geolect_gazetteer_entry<'_>,
    count: usize,
    error: Option<&mut *mut geolect_error>,
) -> geolect_status {
    run(error, || {
        let miner = required(miner, "miner")?;
        // SAFETY: the caller passes `count` entries.
        let entries = unsafe { array(entries, count, "entries") }?;
        miner.gazetteer.extend(each(entries, "entries", geolect_gazetteer_entry::get)?);
        Ok(())
    })
}

/// The default, 0, is one thread for each core. The result is the same for any number.
#[unsafe(no_mangle)]
pub extern "C" fn geolect_miner_set_threads(miner: Option<&mut geolect_miner>, threads: usize) {
    if let Some(miner) = miner {
        miner.threads = threads;
    }
}

/// Has `callback` called with `context` as mining goes on. NULL stops that.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn geolect_miner_set_progress(
    miner: Option<&mut geolect_miner>,
    callback: geolect_progress_callback,
    context: *mut c_void,
) {
    if let Some(miner) = miner {
        miner.listener = Listener { callback, context };
    }
}

/// Checks the regions for a cycle as mining does, so that you can fail before gathering many photos.
#[unsafe(no_mangle)]
pub extern "C" fn geolect_miner_check(
    miner: Option<&geolect_miner>,
    error: Option<&mut *mut geolect_error>,
) -> geolect_status {
    run(error, || Ok(required(miner, "miner")?.hierarchy.check()?))
}

/// Frees a miner.
#[unsafe(no_mangle)]
pub extern "C" fn geolect_miner_free(miner: Option<Box<geolect_miner>>) {
    drop(miner);
}

/// A tagged photo.
#[repr(C)]
pub struct geolect_photo<'a> {
    /// Up to 1,000 tags, in any languages, and in the order that they were typed if that is known.
    pub tags: *const geolect_text<'a>,
    /// The number of `tags`.
    pub tag_count: usize,
    /// Anything that is the same for all of one person's photos, or empty. No model stores it.
    pub author: geolect_text<'a>,
    /// Where it was taken.
    pub location: geolect_lat_lon,
    /// Whether `location` is known. A photo without one still shows which tags go together.
    pub has_location: bool,
}

/// Photos gathered for mining. It keeps about four bytes for each use of a tag. While one thread adds
/// to it, no other may use it.
pub struct geolect_photo_set(pub(super) PhotoSet);

/// Makes a set without photos.
#[unsafe(no_mangle)]
pub extern "C" fn geolect_photo_set_new() -> Box<geolect_photo_set> {
    Box::new(geolect_photo_set(PhotoSet::new()))
}

/// Adds a photo. Blank tags and tags over 300 bytes are passed over, and so is a photo with no
/// other. After a failure the set still holds the earlier photos.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn geolect_photo_set_push(
    photos: Option<&mut geolect_photo_set>,
    photo: Option<&geolect_photo<'_>>,
    error: Option<&mut *mut geolect_error>,
) -> geolect_status {
    run(error, || {
        let (photos, photo) = (required(photos, "photos")?, required(photo, "photo")?);
        // SAFETY: the caller passes `tag_count` tags.
        let tags = unsafe { array(photo.tags, photo.tag_count, "tags") }?;
        let tags = each(tags, "tags", |tag| tag.get("tag"))?;
        let location = geolect_lat_lon::optional(photo.has_location.then_some(&photo.location))?;
        Ok(photos.0.push(tags, location, photo.author.optional("author")?)?)
    })
}

/// The number of photos.
#[unsafe(no_mangle)]
pub extern "C" fn geolect_photo_set_count(photos: Option<&geolect_photo_set>) -> usize {
    photos.map_or(0, |photos| photos.0.len())
}

/// Frees a set of photos.
#[unsafe(no_mangle)]
pub extern "C" fn geolect_photo_set_free(photos: Option<Box<geolect_photo_set>>) {
    drop(photos);
}
