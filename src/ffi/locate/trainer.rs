use std::ffi::c_void;

use crate::{
    Corpus, GridModel, Method, Settings, Trainer,
    ffi::{boundary::*, callback::Listener, *},
};

/// The options for training a `geolect_grid_model`. Training checks their ranges, and leaves them as
/// they are. While one thread sets one, no other may use the trainer.
#[derive(Default)]
pub struct geolect_trainer {
    settings: Settings,
    has_world: bool,
    threads: usize,
    listener: Listener,
}

impl geolect_trainer {
    fn get<'a>(&self) -> Trainer<'a> {
        let mut trainer = Trainer::default();
        trainer.job.settings = self.settings;
        trainer
            .world(self.has_world)
            .threads(self.threads)
            .on_progress(self.listener.into_callback())
    }
}

/// Trains a model. `trainer` may be NULL, for the defaults. `corpus` stays as it is, so it can be
/// used again. The same posts and options give the same bytes on one machine.
#[unsafe(no_mangle)]
pub extern "C" fn geolect_grid_model_train(
    corpus: Option<&geolect_corpus>,
    trainer: Option<&geolect_trainer>,
    out: Option<&mut *mut geolect_grid_model>,
    error: Option<&mut *mut geolect_error>,
) -> geolect_status {
    create(out, error, || {
        let trainer = trainer.map_or_else(GridModel::trainer, geolect_trainer::get);
        Ok(trainer.train_corpus(required(corpus, "corpus")?.0.clone())?.into())
    })
}

/// As `geolect_grid_model_train`, and also learns the names in `gazetteer`. `corpus` may then be small,
/// or NULL. The model's region is the trainer's bounds, or else wherever the posts or places are.
#[unsafe(no_mangle)]
pub extern "C" fn geolect_grid_model_train_with_gazetteer(
    corpus: Option<&geolect_corpus>,
    gazetteer: Option<&geolect_gazetteer>,
    trainer: Option<&geolect_trainer>,
    out: Option<&mut *mut geolect_grid_model>,
    error: Option<&mut *mut geolect_error>,
) -> geolect_status {
    create(out, error, || {
        let trainer = trainer.map_or_else(GridModel::trainer, geolect_trainer::get);
        let trainer = trainer.gazetteer(&required(gazetteer, "gazetteer")?.0);
        Ok(trainer.train_corpus(corpus.map_or_else(Corpus::new, |corpus| corpus.0.clone()))?.into())
    })
}

/// Makes a trainer with the default options.
#[unsafe(no_mangle)]
pub extern "C" fn geolect_trainer_new() -> Box<geolect_trainer> {
    Box::default()
}

/// The most cells for the adaptive method, from 1 to 2,048. The default is 128.
#[unsafe(no_mangle)]
pub extern "C" fn geolect_trainer_set_cells(trainer: Option<&mut geolect_trainer>, cells: usize) {
    set(trainer, |it| it.settings.cells = cells);
}

/// Drops the posts outside `bounds`.
#[unsafe(no_mangle)]
pub extern "C" fn geolect_trainer_set_bounds(
    trainer: Option<&mut geolect_trainer>,
    bounds: geolect_bounds,
    error: Option<&mut *mut geolect_error>,
) -> geolect_status {
    run(error, || {
        required(trainer, "trainer")?.settings.bounds = Some(bounds.get()?);
        Ok(())
    })
}

/// Keeps only the terms that this many authors used. The default, 2, keeps anyone from probing a
/// model for where one person wrote a phrase. The paper's method has 1.
#[unsafe(no_mangle)]
pub extern "C" fn geolect_trainer_set_min_authors(
    trainer: Option<&mut geolect_trainer>,
    authors: usize,
) {
    set(trainer, |it| it.settings.min_authors = authors);
}

/// Says that the posts without an author are by many people, who are then inferred. No mention is
/// kept. Otherwise those posts count as one person's, and a corpus of them is refused with
/// `GEOLECT_ERROR_TOO_LITTLE_DATA`.
#[unsafe(no_mangle)]
pub extern "C" fn geolect_trainer_set_anonymous(
    trainer: Option<&mut geolect_trainer>,
    anonymous: bool,
) {
    set(trainer, |it| it.settings.anonymous = anonymous);
}

/// Whether to copy the region's towns, and well-known names from beyond it, from the built-in atlas.
/// That is the default, unless the library was built without one.
#[unsafe(no_mangle)]
pub extern "C" fn geolect_trainer_set_atlas(trainer: Option<&mut geolect_trainer>, atlas: bool) {
    set(trainer, |it| it.settings = it.get().atlas(atlas).job.settings);
}

/// Makes the whole globe the model's region, with every place of the built-in atlas beside those of the
/// gazetteer. It needs the atlas and the adaptive method, and takes no bounds.
#[unsafe(no_mangle)]
pub extern "C" fn geolect_trainer_set_world(trainer: Option<&mut geolect_trainer>, world: bool) {
    set(trainer, |it| it.has_world = world);
}

/// Keeps mentions that fewer than three authors used. They point to one person's neighbourhood, so
/// leave this off for a model that is shipped.
#[unsafe(no_mangle)]
pub extern "C" fn geolect_trainer_set_keep_rare_mentions(
    trainer: Option<&mut geolect_trainer>,
    keep: bool,
) {
    set(trainer, |it| it.settings.keep_rare_mentions = keep);
}

/// Keeps the model's file within `bytes`, by keeping the terms and places that are worth most. The
/// default, 0, is 64 MB for the adaptive method, and no limit for the bigram method.
#[unsafe(no_mangle)]
pub extern "C" fn geolect_trainer_set_max_size(
    trainer: Option<&mut geolect_trainer>,
    bytes: usize,
) {
    set(trainer, |it| it.settings.max_size = (bytes > 0).then_some(bytes));
}

/// Chooses the bigram method, with a copy of `options`. NULL goes back to the adaptive method, which
/// is the default and is more accurate.
#[unsafe(no_mangle)]
pub extern "C" fn geolect_trainer_set_bigram(
    trainer: Option<&mut geolect_trainer>,
    options: Option<&geolect_bigram_options>,
) {
    set(trainer, |it| {
        it.settings.method = options.map_or(Method::Adaptive, |options| Method::Bigram(options.0))
    });
}

/// The default, 0, is one thread for each core. The result is the same for any number.
#[unsafe(no_mangle)]
pub extern "C" fn geolect_trainer_set_threads(
    trainer: Option<&mut geolect_trainer>,
    threads: usize,
) {
    set(trainer, |it| it.threads = threads);
}

/// Has `callback` called with `context` as training goes on. NULL stops that.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn geolect_trainer_set_progress(
    trainer: Option<&mut geolect_trainer>,
    callback: geolect_progress_callback,
    context: *mut c_void,
) {
    set(trainer, |it| it.listener = Listener { callback, context });
}

/// Checks the options as training does, so that you can fail before gathering a large corpus.
#[unsafe(no_mangle)]
pub extern "C" fn geolect_trainer_check(
    trainer: Option<&geolect_trainer>,
    error: Option<&mut *mut geolect_error>,
) -> geolect_status {
    run(error, || Ok(required(trainer, "trainer")?.get().check()?))
}

/// Frees a trainer.
#[unsafe(no_mangle)]
pub extern "C" fn geolect_trainer_free(trainer: Option<Box<geolect_trainer>>) {
    drop(trainer);
}
