use std::ffi::{c_char, c_void};

use crate::{GridModel, Limits, ffi::*};

/// Locates posts from their text, in one region or several.
///
/// It is immutable, so any number of threads may query it at once. Nothing made from it needs it to
/// stay, except the pointers that `_info` and `_bytes` return.
pub struct geolect_grid_model {
    pub(super) model: GridModel,
    pub(super) info: geolect_model_info,
    pub(super) min_confidence: Option<f64>,
}

impl geolect_grid_model {
    /// The header promises that the model's `default_max_error_km` stands for the default rules.
    #[inline(always)]
    pub(super) fn limits(&self, max_error_km: f64) -> Checked<Limits> {
        let max_error_km = Some(number(max_error_km, "max_error_km")?)
            .filter(|&km| km != self.info.default_max_error_km);
        Ok(Limits { max_error_km, min_confidence: self.min_confidence })
    }

    /// The model, and the least confidence of the places that it should list.
    pub(super) fn with_least_confidence(&self) -> (&GridModel, f64) {
        (&self.model, self.min_confidence.unwrap_or(Limits::MIN_CONFIDENCE))
    }
}

impl From<GridModel> for geolect_grid_model {
    fn from(model: GridModel) -> Self {
        Self { info: geolect_model_info::of(&model), model, min_confidence: None }
    }
}

exports!(
    /// Reads a model file into memory.
    unsafe fn geolect_grid_model_load(path: *const c_char) -> Created<geolect_grid_model> {
        // SAFETY: the caller passes a NUL-terminated path.
        Ok(GridModel::load(unsafe { path_of(path) }?)?.into())
    }

    /// Loads a model from a copy of its file's bytes.
    unsafe fn geolect_grid_model_from_bytes(
        data: *const c_void,
        len: usize,
    ) -> Created<geolect_grid_model> {
        // SAFETY: the caller passes `len` bytes.
        let bytes = unsafe { array(data.cast::<u8>(), len, "data") }?;
        Ok(GridModel::from_bytes(bytes.to_vec())?.into())
    }

    /// Uses a model's bytes in place, at any alignment: a mapped file, say, or an app's asset. They must
    /// not change until `release(context)` is called. With a NULL `release`, keep them until the model
    /// is freed.
    unsafe fn geolect_grid_model_from_borrowed(
        data: *const c_void,
        len: usize,
        release: geolect_release_callback,
        context: *mut c_void,
        out: Option<&mut *mut geolect_grid_model>,
        error: Option<&mut *mut geolect_error>,
    ) -> geolect_status {
        // SAFETY: the caller keeps `len` bytes until they are released.
        let bytes = unsafe { Borrowed::new(data, len, release, context) };
        create(out, error, || Ok(GridModel::from_bytes(bytes?)?.into()))
    }

    /// A new handle to the model for posts that are known to be from within `bounds`. Its answers and
    /// posteriors lie there, and its default limit is that of the part. It shares the model's bytes.
    fn geolect_grid_model_within(
        model: &geolect_grid_model,
        bounds: geolect_bounds,
    ) -> Created<geolect_grid_model> {
        let geolect_grid_model { model, min_confidence, .. } = model;
        let part = model.within(bounds.get()?)?.into();
        Ok(geolect_grid_model { min_confidence: *min_confidence, ..part })
    }

    /// A new handle to the model, whose `_locate` and `_places` functions take only named places with at
    /// least this confidence, from 0 to 1. An answer that rests on a less sure place is
    /// `GEOLECT_TOO_UNCERTAIN`. Explaining, evaluating and counting keep the default. It shares the
    /// model's bytes.
    fn geolect_grid_model_with_min_confidence(
        model: &geolect_grid_model,
        min_confidence: f64,
    ) -> Created<geolect_grid_model> {
        let model = model.model.clone();
        if !(0.0..=1.0).contains(&min_confidence) {
            return Err(crate::Error::invalid("min_confidence", "it is not from 0 to 1").into());
        }
        Ok(geolect_grid_model { min_confidence: Some(min_confidence), ..model.into() })
    }

    /// Writes the model to `path` in one step: a failure leaves a file that was there as it was.
    unsafe fn geolect_grid_model_save(
        model: &geolect_grid_model,
        path: *const c_char,
    ) -> Checked<()> {
        // SAFETY: the caller passes a NUL-terminated path.
        Ok(model.model.save(unsafe { path_of(path) }?)?)
    }

    /// The bytes of the model's file, which live as long as `model`. Unless `len` is NULL, it gets their
    /// number.
    fn geolect_grid_model_bytes(
        model: Option<&geolect_grid_model>,
        len: Option<&mut usize>,
    ) -> *const u8 {
        lend(model.map(|handle| handle.model.as_bytes()), len)
    }

    /// A new handle to the cells that the model's region is cut into.
    fn geolect_grid_model_cells(model: &geolect_grid_model) -> Created<geolect_cells> {
        Ok(geolect_cells(model.model.cells().clone()))
    }

    /// Frees a model.
    fn geolect_grid_model_free(model: Box<geolect_grid_model>);
);
