use std::{ffi::c_void, ops::RangeInclusive};

use crate::{
    BigramOptions, GridModel, Settings, Split, Tuner,
    ffi::{boundary::*, callback::Listener, *},
};

/// The options for the parameter search of Doran, Gokhale and Dagnino (2014). The search checks
/// their ranges. While one thread sets one, no other may use the tuner.
#[derive(Default)]
pub struct geolect_tuner {
    options: BigramOptions,
    grids: Option<RangeInclusive<usize>>,
    split: Split,
    seed: u64,
    settings: Settings,
    threads: usize,
    listener: Listener,
}

/// How a search divides posts into its three parts.
#[repr(C)]
pub enum geolect_split {
    /// Each author's posts stay together, so the errors are those for strangers: the default.
    GEOLECT_SPLIT_AUTHOR = 0,
    /// Posts are dealt out singly, as in the paper. A model then partly recognises its authors.
    GEOLECT_SPLIT_POST = 1,
}

impl geolect_tuner {
    fn get(&self) -> Tuner<'static> {
        let mut tuner = GridModel::tuner().options(self.options).split(self.split).seed(self.seed);
        if let Some(grids) = self.grids.clone() {
            tuner = tuner.grids(grids);
        }
        tuner.job.settings = self.settings;
        tuner.threads(self.threads).on_progress(self.listener.into_callback())
    }
}

/// Searches for the bigram method's g, alpha and d. It trains on 70% of the posts, compares settings
/// on 15%, and tests the winner on the rest. `tuner` may be NULL, for the defaults. `corpus` stays as
/// it is.
#[unsafe(no_mangle)]
pub extern "C" fn geolect_grid_model_tune(
    corpus: Option<&geolect_corpus>,
    tuner: Option<&geolect_tuner>,
    out: Option<&mut *mut geolect_tuning>,
    error: Option<&mut *mut geolect_error>,
) -> geolect_status {
    create(out, error, || {
        let tuner = tuner.map_or_else(GridModel::tuner, geolect_tuner::get);
        Ok(tuner.tune_corpus(required(corpus, "corpus")?.0.clone())?.into())
    })
}

/// Makes a tuner with the default options.
#[unsafe(no_mangle)]
pub extern "C" fn geolect_tuner_new() -> Box<geolect_tuner> {
    Box::default()
}

/// Copies the preprocessing and the language model from `options`. NULL goes back to the defaults.
#[unsafe(no_mangle)]
pub extern "C" fn geolect_tuner_set_options(
    tuner: Option<&mut geolect_tuner>,
    options: Option<&geolect_bigram_options>,
) {
    if let Some(tuner) = tuner {
        tuner.options = options.map(|options| options.0).unwrap_or_default();
    }
}

/// Tries each g from `first` to `last`. The default is the paper's, 5 to 15.
#[unsafe(no_mangle)]
pub extern "C" fn geolect_tuner_set_grids(
    tuner: Option<&mut geolect_tuner>,
    first: usize,
    last: usize,
) {
    if let Some(tuner) = tuner {
        tuner.grids = Some(first..=last);
    }
}

/// `split` is a `geolect_split`.
#[unsafe(no_mangle)]
pub extern "C" fn geolect_tuner_set_split(
    tuner: Option<&mut geolect_tuner>,
    split: u32,
    error: Option<&mut *mut geolect_error>,
) -> geolect_status {
    run(error, || {
        let splits = [
            (geolect_split::GEOLECT_SPLIT_AUTHOR as u32, Split::Author),
            (geolect_split::GEOLECT_SPLIT_POST as u32, Split::Post),
        ];
        required(tuner, "tuner")?.split = member(splits, split, "geolect_split")?;
        Ok(())
    })
}

/// Another seed gives another split. The default is 0.
#[unsafe(no_mangle)]
pub extern "C" fn geolect_tuner_set_seed(tuner: Option<&mut geolect_tuner>, seed: u64) {
    if let Some(tuner) = tuner {
        tuner.seed = seed;
    }
}

/// Lays the grids over `bounds`, and drops the posts outside. By default they span the posts.
#[unsafe(no_mangle)]
pub extern "C" fn geolect_tuner_set_bounds(
    tuner: Option<&mut geolect_tuner>,
    bounds: geolect_bounds,
    error: Option<&mut *mut geolect_error>,
) -> geolect_status {
    run(error, || {
        required(tuner, "tuner")?.settings.bounds = Some(bounds.get()?);
        Ok(())
    })
}

/// As `geolect_trainer_set_min_authors`.
#[unsafe(no_mangle)]
pub extern "C" fn geolect_tuner_set_min_authors(tuner: Option<&mut geolect_tuner>, authors: usize) {
    if let Some(tuner) = tuner {
        tuner.settings.min_authors = authors;
    }
}

/// As `geolect_trainer_set_anonymous`.
#[unsafe(no_mangle)]
pub extern "C" fn geolect_tuner_set_anonymous(tuner: Option<&mut geolect_tuner>, anonymous: bool) {
    if let Some(tuner) = tuner {
        tuner.settings.anonymous = anonymous;
    }
}

/// The default, 0, is one thread for each core. The result is the same for any number.
#[unsafe(no_mangle)]
pub extern "C" fn geolect_tuner_set_threads(tuner: Option<&mut geolect_tuner>, threads: usize) {
    if let Some(tuner) = tuner {
        tuner.threads = threads;
    }
}

/// Has `callback` called with `context` as the search goes on. NULL stops that.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn geolect_tuner_set_progress(
    tuner: Option<&mut geolect_tuner>,
    callback: geolect_progress_callback,
    context: *mut c_void,
) {
    if let Some(tuner) = tuner {
        tuner.listener = Listener { callback, context };
    }
}

/// Checks the options as the search does, so that you can fail before gathering a large corpus.
#[unsafe(no_mangle)]
pub extern "C" fn geolect_tuner_check(
    tuner: Option<&geolect_tuner>,
    error: Option<&mut *mut geolect_error>,
) -> geolect_status {
    run(error, || Ok(required(tuner, "tuner")?.get().check()?))
}

/// Frees a tuner.
#[unsafe(no_mangle)]
pub extern "C" fn geolect_tuner_free(tuner: Option<Box<geolect_tuner>>) {
    drop(tuner);
}
