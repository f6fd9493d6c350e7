//! A map's features, whose tags help to translate their names.

use super::query::create_answer;
use crate::{Feature, ffi::*};

/// One of a feature's properties, as OpenStreetMap writes them.
#[repr(C)]
pub struct geolect_tag<'a> {
    /// Such as "name:en", "name:ja-Hira" or "highway".
    pub key: geolect_text<'a>,
    /// Its value.
    pub value: geolect_text<'a>,
}

/// A named feature of a map. Its tags give its other names, its readings and its kind.
#[repr(C)]
pub struct geolect_feature<'a> {
    /// Its name and position.
    pub place: geolect_place<'a>,
    /// Any of its properties.
    pub tags: *const geolect_tag<'a>,
    /// The number of `tags`.
    pub tag_count: usize,
}

impl geolect_feature<'_> {
    /// # Safety
    /// It must have `tag_count` tags.
    unsafe fn get(&self) -> Checked<Feature> {
        // SAFETY: the caller promises the array.
        let tags = unsafe { array(self.tags, self.tag_count, "tags") }?;
        let tags = each(tags, "tags", |tag| Ok((tag.key.get("key")?, tag.value.get("value")?)))?;
        Ok(Feature::new(self.place.get()?, tags))
    }
}

exports!(
    /// Learns from the names that a map's features already have in the target's language. Other names are
    /// composed in their style, and a feature of the same name and kind nearby may take one.
    unsafe fn geolect_target_add_map(
        target: &mut geolect_target,
        features: [geolect_feature<'_>; count],
    ) -> Checked<()> {
        target.change(|target| {
            // SAFETY: the caller passes each feature's tags.
            Ok(target.with_map(&each(features, "features", |it| unsafe { it.get() })?))
        })
    }

    /// As `geolect_target_translate`, with the help of the feature's kind and of any reading that it gives.
    unsafe fn geolect_target_translate_feature(
        target: Option<&geolect_target>,
        feature: Option<&geolect_feature<'_>>,
        out: Option<&mut *mut geolect_answer>,
        error: Option<&mut *mut geolect_error>,
    ) -> geolect_status {
        create_answer(out, error, || {
            // SAFETY: the caller passes the feature's tags.
            let feature = unsafe { required(feature, "feature")?.get() }?;
            Ok(required(target, "target")?.0.translate_feature(&feature))
        })
    }

    /// Hides half of a map's own translations, learns from the rest, and measures how many come back. Do
    /// not add the map to the target first.
    unsafe fn geolect_target_evaluate_map(
        target: &geolect_target,
        features: [geolect_feature<'_>; count],
    ) -> Created<geolect_translation_evaluation> {
        // SAFETY: the caller passes each feature's tags.
        Ok(target.0.evaluate_map(&each(features, "features", |it| unsafe { it.get() })?)?.into())
    }
);
