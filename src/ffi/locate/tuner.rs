//! The search for the bigram method's settings, and its result.

use std::{ffi::c_void, ops::RangeInclusive};

use crate::{
    BigramOptions, GridModel, Settings, Split, TriedSetting, Tuner, Tuning,
    ffi::callback::Listener, ffi::*,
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

exports!(
    /// Searches for the bigram method's g, alpha and d. It trains on 70% of the posts, compares settings
    /// on 15%, and tests the winner on the rest. `tuner` may be NULL, for the defaults. `corpus` stays as
    /// it is.
    fn geolect_grid_model_tune(
        corpus: &geolect_corpus,
        tuner: Option<&geolect_tuner>,
    ) -> Created<geolect_tuning> {
        let tuner = tuner.map_or_else(GridModel::tuner, geolect_tuner::get);
        Ok(tuner.tune_corpus(corpus.0.clone())?.into())
    }

    /// Makes a tuner with the default options.
    fn geolect_tuner_new() -> Box<geolect_tuner> {
        Box::default()
    }

    /// Copies the preprocessing and the language model from `options`. NULL goes back to the defaults.
    fn geolect_tuner_set_options(
        tuner: &mut geolect_tuner,
        options: Option<&geolect_bigram_options>,
    ) {
        tuner.options = options.map(|options| options.0).unwrap_or_default();
    }

    /// Tries each g from `first` to `last`. The default is the paper's, 5 to 15.
    fn geolect_tuner_set_grids(tuner: &mut geolect_tuner, first: usize, last: usize) {
        tuner.grids = Some(first..=last);
    }

    /// `split` is a `geolect_split`.
    fn geolect_tuner_set_split(tuner: &mut geolect_tuner, split: u32) -> Checked<()> {
        let splits = [
            (geolect_split::GEOLECT_SPLIT_AUTHOR as u32, Split::Author),
            (geolect_split::GEOLECT_SPLIT_POST as u32, Split::Post),
        ];
        tuner.split = member(splits, split, "geolect_split")?;
        Ok(())
    }

    /// Another seed gives another split. The default is 0.
    fn geolect_tuner_set_seed(tuner: &mut geolect_tuner, seed: u64) {
        tuner.seed = seed;
    }

    /// Lays the grids over `bounds`, and drops the posts outside. By default they span the posts.
    fn geolect_tuner_set_bounds(tuner: &mut geolect_tuner, bounds: geolect_bounds) -> Checked<()> {
        tuner.settings.bounds = Some(bounds.get()?);
        Ok(())
    }

    /// As `geolect_trainer_set_min_authors`.
    fn geolect_tuner_set_min_authors(tuner: &mut geolect_tuner, authors: usize) {
        tuner.settings.min_authors = authors;
    }

    /// As `geolect_trainer_set_anonymous`.
    fn geolect_tuner_set_anonymous(tuner: &mut geolect_tuner, anonymous: bool) {
        tuner.settings.anonymous = anonymous;
    }

    /// The default, 0, is one thread for each core. The result is the same for any number.
    fn geolect_tuner_set_threads(tuner: &mut geolect_tuner, threads: usize) {
        tuner.threads = threads;
    }

    /// Has `callback` called with `context` as the search goes on. NULL stops that.
    unsafe fn geolect_tuner_set_progress(
        tuner: &mut geolect_tuner,
        callback: geolect_progress_callback,
        context: *mut c_void,
    ) {
        tuner.listener = Listener { callback, context };
    }

    /// Checks the options as the search does, so that you can fail before gathering a large corpus.
    fn geolect_tuner_check(tuner: &geolect_tuner) -> Checked<()> {
        Ok(tuner.get().check()?)
    }

    /// Frees a tuner.
    fn geolect_tuner_free(tuner: Box<geolect_tuner>);

    /// Frees the result of a search.
    fn geolect_tuning_free(tuning: Box<geolect_tuning>);
);
