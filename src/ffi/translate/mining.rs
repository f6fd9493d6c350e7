//! Gathering photos, and mining a translator from them.

use std::ffi::c_void;

use crate::{GazetteerEntry, Hierarchy, Miner, PhotoSet, TagTranslator, ffi::*};

/// The options for mining a `geolect_tag_translator`. Mining leaves them as they are. While one
/// thread sets one, no other may use the miner.
#[derive(Default)]
pub struct geolect_miner {
    hierarchy: Hierarchy,
    gazetteer: Vec<GazetteerEntry>,
    anonymous: bool,
    threads: usize,
    listener: Listener,
}

impl geolect_miner {
    fn get(&self) -> Miner<'static> {
        TagTranslator::miner()
            .hierarchy(self.hierarchy.clone())
            .gazetteer(self.gazetteer.iter().cloned())
            .anonymous(self.anonymous)
            .threads(self.threads)
            .on_progress(self.listener.into_callback())
    }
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

exports!(
    /// Mines a translator. `miner` may be NULL, for the defaults. `photos` stays as it is. It fails if
    /// the regions form a cycle, or if there is neither a photo nor a gazetteer entry.
    fn geolect_tag_translator_mine(
        photos: &geolect_photo_set,
        miner: Option<&geolect_miner>,
    ) -> Created<geolect_tag_translator> {
        let miner = miner.map_or_else(TagTranslator::miner, geolect_miner::get);
        Ok(miner.mine_set(photos.0.clone())?.into())
    }

    /// Makes a miner with the default options.
    fn geolect_miner_new() -> Box<geolect_miner> {
        Box::default()
    }

    /// Adds a region that the photographed places lie in. `parent` is empty for a region at the top. Add
    /// a name again to give it another parent.
    fn geolect_miner_add_region(
        miner: &mut geolect_miner,
        name: geolect_text<'_>,
        parent: geolect_text<'_>,
    ) -> Checked<()> {
        miner.hierarchy.add(name.get("name")?, parent.optional("parent")?);
        Ok(())
    }

    /// Adds known translations, which the translator keeps and prefers to mined ones. After a failure
    /// none is added.
    unsafe fn geolect_miner_add_gazetteer(
        miner: &mut geolect_miner,
        entries: [geolect_gazetteer_entry<'_>; count],
    ) -> Checked<()> {
        miner.gazetteer.extend(each(entries, "entries", geolect_gazetteer_entry::get)?);
        Ok(())
    }

    /// Says that the photos without an author are by many people. By default they count as one person's.
    /// A translator that is cut down from them keeps no exact position.
    fn geolect_miner_set_anonymous(miner: &mut geolect_miner, anonymous: bool) {
        miner.anonymous = anonymous;
    }

    /// The default, 0, is one thread for each core. The result is the same for any number.
    fn geolect_miner_set_threads(miner: &mut geolect_miner, threads: usize) {
        miner.threads = threads;
    }

    /// Has `callback` called with `context` as mining goes on. NULL stops that.
    unsafe fn geolect_miner_set_progress(
        miner: &mut geolect_miner,
        callback: geolect_progress_callback,
        context: *mut c_void,
    ) {
        miner.listener = Listener { callback, context };
    }

    /// Checks the regions for a cycle as mining does, so that you can fail before gathering many photos.
    fn geolect_miner_check(miner: &geolect_miner) -> Checked<()> {
        Ok(miner.hierarchy.check()?)
    }

    /// Frees a miner.
    fn geolect_miner_free(miner: Box<geolect_miner>);

    /// Makes a set without photos.
    fn geolect_photo_set_new() -> Box<geolect_photo_set> {
        Box::new(geolect_photo_set(PhotoSet::new()))
    }

    /// Adds a photo. Blank tags and tags over 300 bytes are passed over, and so is a photo with no
    /// other. After a failure the set still holds the earlier photos.
    unsafe fn geolect_photo_set_push(
        photos: &mut geolect_photo_set,
        photo: &geolect_photo<'_>,
    ) -> Checked<()> {
        // SAFETY: the caller passes `tag_count` tags.
        let tags = unsafe { array(photo.tags, photo.tag_count, "tags") }?;
        let tags = each(tags, "tags", |tag| tag.get("tag"))?;
        let location = geolect_lat_lon::optional(photo.has_location.then_some(&photo.location))?;
        Ok(photos.0.push(tags, location, photo.author.optional("author")?)?)
    }

    /// The number of photos.
    fn geolect_photo_set_count(photos: Option<&geolect_photo_set>) -> usize {
        photos.map_or(0, |photos| photos.0.len())
    }

    /// Frees a set of photos.
    fn geolect_photo_set_free(photos: Box<geolect_photo_set>);
);
