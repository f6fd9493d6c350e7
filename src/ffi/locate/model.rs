use std::ffi::{c_char, c_void};

use crate::{
    GridModel,
    ffi::{boundary::*, file::*, memory::*, *},
};

/// Locates posts from their text, in one region or several.
///
/// It is immutable, so any number of threads may query it at once. Nothing made from it needs it to
/// stay, except the pointers that `_info` and `_bytes` return.
pub struct geolect_grid_model {
    pub(super) model: GridModel,
    pub(super) info: geolect_model_info,
}

impl From<GridModel> for geolect_grid_model {
    fn from(model: GridModel) -> Self {
        Self { info: geolect_model_info::of(&model), model }
    }
}

/// Reads a model file into memory.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn geolect_grid_model_load(
    path: *const c_char,
    out: Option<&mut *mut geolect_grid_model>,
    error: Option<&mut *mut geolect_error>,
) -> geolect_status {
    // SAFETY: the caller passes a NUL-terminated path.
    create(out, error, || Ok(GridModel::load(unsafe { path_of(path) }?)?.into()))
}

/// Loads a model from a copy of its file's bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn geolect_grid_model_from_bytes(
    data: *const c_void,
    len: usize,
    out: Option<&mut *mut geolect_grid_model>,
    error: Option<&mut *mut geolect_error>,
) -> geolect_status {
    create(out, error, || {
        // SAFETY: the caller passes `len` bytes.
        let bytes = unsafe { array(data.cast::<u8>(), len, "data") }?;
        Ok(GridModel::from_bytes(bytes.to_vec())?.into())
    })
}

/// Uses a model's bytes in place, at any alignment: a mapped file, say, or an app's asset. They must
/// not change until `release(context)` is called. With a NULL `release`, keep them until the model
/// is freed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn geolect_grid_model_from_borrowed(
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
#[unsafe(no_mangle)]
pub extern "C" fn geolect_grid_model_within(
    model: Option<&geolect_grid_model>,
    bounds: geolect_bounds,
    out: Option<&mut *mut geolect_grid_model>,
    error: Option<&mut *mut geolect_error>,
) -> geolect_status {
    create(out, error, || Ok(required(model, "model")?.model.within(bounds.get()?)?.into()))
}

/// Writes the model to `path` in one step: a failure leaves a file that was there as it was.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn geolect_grid_model_save(
    model: Option<&geolect_grid_model>,
    path: *const c_char,
    error: Option<&mut *mut geolect_error>,
) -> geolect_status {
    // SAFETY: the caller passes a NUL-terminated path.
    run(error, || Ok(required(model, "model")?.model.save(unsafe { path_of(path) }?)?))
}

/// The bytes of the model's file, which live as long as `model`. Unless `len` is NULL, it gets their
/// number.
#[unsafe(no_mangle)]
pub extern "C" fn geolect_grid_model_bytes(
    model: Option<&geolect_grid_model>,
    len: Option<&mut usize>,
) -> *const u8 {
    lend(model.map(|handle| handle.model.as_bytes()), len)
}

/// A new handle to the cells that the model's region is cut into.
#[unsafe(no_mangle)]
pub extern "C" fn geolect_grid_model_cells(
    model: Option<&geolect_grid_model>,
    out: Option<&mut *mut geolect_cells>,
    error: Option<&mut *mut geolect_error>,
) -> geolect_status {
    create(out, error, || Ok(geolect_cells(required(model, "model")?.model.cells().clone())))
}

/// Frees a model.
#[unsafe(no_mangle)]
pub extern "C" fn geolect_grid_model_free(model: Option<Box<geolect_grid_model>>) {
    drop(model);
}
