//! The search for the bigram method's settings, and its result.

use std::{ffi::c_void, ops::RangeInclusive};

use crate::{
    BigramOptions, GridModel, Settings, Split, TriedSetting, Tuner, Tuning,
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
    /// Each author's posts stay together, so the errors are those for new authors: the default.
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
    set(tuner, |it| it.options = options.map(|options| options.0).unwrap_or_default());
}

/// Tries each g from `first` to `last`. The default is the paper's, 5 to 15.
#[unsafe(no_mangle)]
pub extern "C" fn geolect_tuner_set_grids(
    tuner: Option<&mut geolect_tuner>,
    first: usize,
    last: usize,
) {
    set(tuner, |it| it.grids = Some(first..=last));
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
    set(tuner, |it| it.seed = seed);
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
    set(tuner, |it| it.settings.min_authors = authors);
}

/// As `geolect_trainer_set_anonymous`.
#[unsafe(no_mangle)]
pub extern "C" fn geolect_tuner_set_anonymous(tuner: Option<&mut geolect_tuner>, anonymous: bool) {
    set(tuner, |it| it.settings.anonymous = anonymous);
}

/// The default, 0, is one thread for each core. The result is the same for any number.
#[unsafe(no_mangle)]
pub extern "C" fn geolect_tuner_set_threads(tuner: Option<&mut geolect_tuner>, threads: usize) {
    set(tuner, |it| it.threads = threads);
}

/// Has `callback` called with `context` as the search goes on. NULL stops that.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn geolect_tuner_set_progress(
    tuner: Option<&mut geolect_tuner>,
    callback: geolect_progress_callback,
    context: *mut c_void,
) {
    set(tuner, |it| it.listener = Listener { callback, context });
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

/// One point of a search, and how it did.
#[repr(C)]
pub struct geolect_tried_setting {
    /// The paper's g.
    pub grid: usize,
    /// The paper's alpha.
    pub alpha: f64,
    /// The paper's d.
    pub diameter: usize,
    /// The mean error on the held-out posts.
    pub mean_error_km: f64,
}

impl From<TriedSetting> for geolect_tried_setting {
    fn from(TriedSetting { grid, alpha, diameter, mean_error_km, .. }: TriedSetting) -> Self {
        Self { grid, alpha, diameter, mean_error_km }
    }
}

/// The result of a search. A record, which you free with `geolect_tuning_free`.
#[repr(C)]
pub struct geolect_tuning {
    /// Private.
    storage: Box<geolect_storage>,
    /// The box that the grids cover.
    pub bounds: geolect_bounds,
    /// The number of posts that the language models were trained on.
    pub training_posts: usize,
    /// The number of posts that the settings were compared on.
    pub held_out_posts: usize,
    /// The number of posts that the winner was tested on.
    pub test_posts: usize,
    /// Every setting tried, in order of g, then d, then alpha.
    pub tried: *const geolect_tried_setting,
    /// The number of `tried`.
    pub tried_count: usize,
    /// The setting with the least error.
    pub best: geolect_tried_setting,
    /// The winner's options, for `geolect_trainer_set_bigram`. They belong to this record.
    pub options: *const geolect_bigram_options,
    /// The winner's test errors.
    pub test: *const geolect_distances,
    /// The test errors at the winner's g and alpha, for each d from 1 to `best.grid`.
    pub test_by_diameter: *const *const geolect_distances,
    /// The test errors at the paper's own g = 8, alpha = 0.9 and d = 8.
    pub test_at_paper_settings: *const geolect_distances,
    /// The test errors of always answering with the middle of the training posts.
    pub test_constant: *const geolect_distances,
    /// That answer's mean error on the held-out posts.
    pub held_out_constant_km: f64,
    /// The posts that were left out before the split, for each reason that applied.
    pub dropped: *const geolect_dropped,
    /// The number of `dropped`.
    pub dropped_count: usize,
}

impl From<Tuning> for geolect_tuning {
    fn from(tuning: Tuning) -> Self {
        let mut storage = Box::<geolect_storage>::default();
        let keep =
            |storage: &mut geolect_storage, errors| storage.one(Some(geolect_distances(errors)));
        let (tried, tried_count) = storage.list(tuning.tried, |_, tried| tried.into());
        let (dropped, dropped_count) = geolect_dropped::list(&mut storage, tuning.dropped);
        Self {
            bounds: tuning.bounds.into(),
            training_posts: tuning.training_posts,
            held_out_posts: tuning.held_out_posts,
            test_posts: tuning.test_posts,
            tried,
            tried_count,
            best: tuning.best.into(),
            options: storage.one(Some(geolect_bigram_options(tuning.options))),
            test: keep(&mut storage, tuning.test),
            test_by_diameter: storage.list(tuning.test_by_diameter, keep).0,
            test_at_paper_settings: keep(&mut storage, tuning.test_at_paper_settings),
            test_constant: keep(&mut storage, tuning.test_constant),
            held_out_constant_km: tuning.held_out_constant_km,
            dropped,
            dropped_count,
            storage,
        }
    }
}

/// Frees the result of a search.
#[unsafe(no_mangle)]
pub extern "C" fn geolect_tuning_free(tuning: Option<Box<geolect_tuning>>) {
    drop(tuning);
}
